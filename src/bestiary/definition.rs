//! A creature, a class or a spell, under its name. It may be built in or homebrew.

use std::ops::Deref;
use std::sync::Arc;

use super::printing::Printing;
use super::traits;
use crate::content::{Class, Creature, Spell};
use crate::rules::Edition;
use crate::syntax::{Line, Stat, lower};
use crate::text::Location;

#[derive(Clone, Debug, PartialEq)]
pub struct Definition<T> {
    pub name: String,
    pub origin: Origin,
    pub content: Arc<T>,
    /// Something was left out of it, or of the one that it is like.
    pub has_errors: bool,
}

pub type StatBlock = Definition<Creature>;
pub type ClassBlock = Definition<Class>;
pub type SpellBlock = Definition<Spell>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn(Edition),
    Published(Printing),
    /// The place of the name in its header.
    Written(Location),
}

impl<T> Deref for Definition<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.content
    }
}

impl StatBlock {
    /// `like` is the stat block that this one starts from. Its own stats replace those of the same kind there.
    pub fn new(
        name: String,
        origin: Origin,
        like: Option<&Self>,
        stats: &[&Stat],
        find_spell: impl Fn(&str) -> Option<Arc<SpellBlock>>,
    ) -> Self {
        let mut creature = lower::creature(like.map(Deref::deref), stats.iter().copied());
        traits::add_rules(&mut creature);
        creature.add_spells(|name| find_spell(name).map(|block| Arc::clone(&block.content)));
        Self {
            name,
            origin,
            content: Arc::new(creature),
            has_errors: like.is_some_and(|base| base.has_errors),
        }
    }

    /// A `character` block. Its spells and its figures like `+str` wait for the character's class and level.
    pub fn of_character(name: String, origin: Origin, lines: &[&Line]) -> Self {
        let stats: Vec<&Stat> = lines.iter().flat_map(|line| line.bare_stats()).collect();
        let mut creature = lower::creature(None, stats.into_iter());
        traits::add_rules(&mut creature);
        Self { name, origin, content: Arc::new(creature), has_errors: has_errors(lines) }
    }

    /// Only a published monster has one.
    pub fn printing(&self) -> Option<Printing> {
        if let Origin::Published(printing) = self.origin { Some(printing) } else { None }
    }
}

impl ClassBlock {
    pub fn new(name: String, origin: Origin, lines: &[&Line], edition: Edition) -> Self {
        let mut class = lower::class(lines.iter().flat_map(|line| line.class_items()), edition);
        class.grants.iter_mut().for_each(|grant| traits::add_rules(&mut grant.part));
        Self { name, origin, content: Arc::new(class), has_errors: has_errors(lines) }
    }
}

impl SpellBlock {
    pub fn new(name: String, origin: Origin, lines: &[&Line]) -> Self {
        let spell = lower::spell(&name, lines.iter().flat_map(|line| line.spell_items()));
        Self { name, origin, content: Arc::new(spell), has_errors: has_errors(lines) }
    }
}

fn has_errors(lines: &[&Line]) -> bool {
    lines.iter().flat_map(|line| &line.faults).any(|fault| fault.is_error())
}
