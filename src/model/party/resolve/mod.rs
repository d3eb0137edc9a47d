//! The one place where a character gets their figures, features and spells. The tracker and the simulator both ask here.
//!
//! A character is a stack of parts: each class's guesses and rules, their [`options`], and last what is written of them.

mod figures;
mod options;
mod parts;

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

pub use options::Chosen;

use super::Character;
use crate::bestiary::{ClassBlock, StatBlock};
use crate::content::{Creature, Figures, OptionKind};
use crate::model::Definitions;
use crate::rules::{Ability, Level};
use crate::text::joined;
use parts::Part;

/// Characters with no class are taken for these, in turn.
pub const USUAL_PARTY: [&str; 4] = ["fighter", "cleric", "rogue", "wizard"];

/// More than this are forgotten, so that a long session's memory stays flat.
const MOST_KEPT: usize = 128;

#[derive(Debug)]
pub struct Resolved {
    pub creature: Arc<Creature>,
    pub basis: Basis,
    pub options: Vec<Chosen>,
    pub has_typical_spells: bool,
    /// The names of the features and spells that do not come from what is built in.
    pub written_features: Vec<String>,
    /// What the fixed value of each hit die comes to, whatever is written.
    usual_hit_points: i32,
}

/// Where a character's actions come from.
#[derive(Debug)]
pub enum Basis {
    /// The name of the stat block that they are `like`.
    StatBlock(String),
    OwnClasses,
    /// The name of the class whose typical member stands in for them.
    StandIn(String),
}

/// All that a resolved character depends on, beyond the definitions.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Recipe {
    level: Level,
    classes: Vec<(String, Level)>,
    options: Vec<(OptionKind, String)>,
    gear: Vec<String>,
    /// The name of their `character` block.
    own: Option<String>,
    figures: Figures,
    like: Option<(String, Arc<Creature>)>,
    /// It is set for the simulator, which guesses at everything. The class is for someone who has none.
    usual_class: Option<&'static str>,
}

/// Working a character out takes far longer than a keystroke may.
#[derive(Debug, Default)]
pub(in crate::model) struct ResolvedCache(Mutex<HashMap<Recipe, Arc<Resolved>>>);

impl Character {
    /// Their rules, with typical scores and spells. No subclass, feat or magic item is guessed at, since those would
    /// change a roll unasked. `figures` and `block` are their own, or what a row makes of those.
    pub fn at_the_table(&self, figures: &Figures, block: Option<&Arc<StatBlock>>) -> Arc<Resolved> {
        self.resolve(self.recipe(figures, block, None))
    }

    /// The same, with all that is not written taken from a typical member of their class, or else of `usual_class`.
    /// Someone with neither a level nor a stat block cannot be guessed at.
    pub fn typical(
        &self,
        figures: &Figures,
        block: Option<&Arc<StatBlock>>,
        usual_class: &'static str,
    ) -> Option<Arc<Resolved>> {
        (self.level.is_some() || block.is_some())
            .then(|| self.resolve(self.recipe(figures, block, Some(usual_class))))
    }

    /// Completes the sentence "Aria fights …".
    pub fn fights_as(&self, resolved: &Resolved) -> String {
        let level = self.level.unwrap_or(Level::FIRST);
        let class = match &resolved.basis {
            Basis::StatBlock(block) => return format!("like {block}"),
            Basis::OwnClasses => self.classes.summary(level),
            Basis::StandIn(class) => class.clone(),
        };
        let subclasses =
            resolved.options.iter().filter(|own| own.kind == OptionKind::Subclass && own.is_known);
        let subclasses = joined(subclasses.map(|own| &own.name), ", ");
        let words = [
            format!("as a level {level}"),
            class,
            if subclasses.is_empty() { subclasses } else { format!("({subclasses})") },
        ];
        joined(words.iter().filter(|own| !own.is_empty()), " ")
    }

    /// Two characters for whom this is the same fight alike.
    pub fn hash_their_rules(&self, hasher: &mut impl Hasher) {
        (self.recipe(&self.figures, self.block.as_ref(), None), self.definitions.0.digest()).hash(hasher);
    }

    /// What they would have at a level with today's Constitution, if they have a class to go by.
    pub(super) fn usual_hit_points(&self, level: Level) -> Option<i32> {
        let constitution = Ability::Constitution as usize;
        let mut figures = self.figures.clone();
        figures.scores[constitution] =
            self.at_the_table(&figures, None).creature.figures.scores[constitution];
        let then = self.at_level(Some(level));
        (!self.classes.at(level).is_empty()).then(|| then.at_the_table(&figures, None).usual_hit_points)
    }

    fn recipe(
        &self,
        figures: &Figures,
        block: Option<&Arc<StatBlock>>,
        usual_class: Option<&'static str>,
    ) -> Recipe {
        let classes = self.level.map(|level| self.classes.at(level)).unwrap_or_default();
        Recipe {
            level: self.level.unwrap_or(Level::FIRST),
            classes: classes.into_iter().map(|(class, level)| (class.name.clone(), level)).collect(),
            options: self.options.clone(),
            gear: self.gear.clone(),
            own: self.own.as_ref().filter(|own| !own.has_errors).map(|own| own.name.clone()),
            figures: figures.clone(),
            like: block.map(|block| (block.name.clone(), Arc::clone(&block.content))),
            usual_class,
        }
    }

    fn resolve(&self, recipe: Recipe) -> Arc<Resolved> {
        let definitions = &self.definitions.0;
        let mut kept = definitions.resolved().0.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        Arc::clone(
            kept.entry(recipe)
                .or_insert_with_key(|recipe| Arc::new(Resolver::new(recipe, definitions).finish())),
        )
    }
}

/// What is settled about a character before their parts are stacked.
struct Resolver<'a> {
    recipe: &'a Recipe,
    definitions: &'a Definitions,
    /// What their `character` block says, with the options on their line added.
    own: Creature,
    /// Those whose rules they have, in the order taken. A stand-in is the last.
    classes: Vec<(Arc<ClassBlock>, Level)>,
    /// What is typical of their largest class at their whole level: the scores, the armor and the items.
    usual: Creature,
    basis: Basis,
}

impl<'a> Resolver<'a> {
    fn new(recipe: &'a Recipe, definitions: &'a Definitions) -> Self {
        let block = recipe.own.as_ref().and_then(|name| definitions.character(name));
        let mut own = block.map(|block| Creature::clone(&block.content)).unwrap_or_default();
        own.build.options.splice(..0, recipe.options.iter().cloned());
        let mut names = recipe.classes.clone();
        if names.is_empty() {
            let mut subclasses = own.build.names(OptionKind::Subclass);
            let parent =
                subclasses.find_map(|name| definitions.option(OptionKind::Subclass, name)?.parent.clone());
            names.extend(parent.map(|name| (name.to_lowercase(), recipe.level)));
        }
        let inferred = names.first().filter(|_| recipe.classes.is_empty()).map(|(name, _)| name.clone());
        let known = |(name, level): &(String, Level)| Some((definitions.class(name)?.1?, *level));
        let mut classes: Vec<_> = names.iter().filter_map(known).collect();
        let largest = names.iter().rev().max_by_key(|(_, level)| *level);
        let has_guesses = |class: &Arc<ClassBlock>| class.grants.iter().any(|grant| grant.is_typical);
        let mut model = largest.and_then(known).map(|(class, _)| class).filter(has_guesses);
        let mut basis =
            recipe.like.as_ref().map_or(inferred.map_or(Basis::OwnClasses, Basis::StandIn), |(name, _)| {
                Basis::StatBlock(name.clone())
            });
        if let (None, Some(usual_class)) = (&model, recipe.usual_class) {
            let built_in = |name: &str| ClassBlock::built_in(name, definitions.edition);
            model =
                built_in(largest.map_or(usual_class, |(name, _)| name)).or_else(|| built_in(USUAL_PARTY[0]));
            let has_actions = recipe.like.is_some()
                || own.has_an_action()
                || classes.iter().any(|(class, level)| class.granted(*level, false).has_an_action());
            if let Some(model) = model.as_ref().filter(|_| !has_actions) {
                basis = Basis::StandIn(model.name.to_lowercase());
                classes.push((Arc::clone(model), largest.map_or(recipe.level, |(_, level)| *level)));
            }
        }
        let mut usual = model.as_ref().map(|model| model.granted(recipe.level, true)).unwrap_or_default();
        let is_their_own = model.is_some_and(|model| classes.iter().any(|(own, _)| Arc::ptr_eq(own, &model)));
        if recipe.like.is_some() || !is_their_own {
            usual.build.line = None;
            usual
                .build
                .options
                .retain(|(kind, name)| *kind == OptionKind::Item && options::is_worn(name, definitions));
        }
        // A wizard with some levels of fighter still carries a fighter's weapon.
        for (class, level) in classes.iter().filter(|_| recipe.like.is_none() && classes.len() > 1) {
            if !usual.build.options.iter().any(|option| options::is_a_weapon(option, definitions)) {
                let options = class.granted(*level, true).build.options.into_iter();
                usual
                    .build
                    .options
                    .extend(options.filter(|option| options::is_a_weapon(option, definitions)));
            }
        }
        Self { recipe, definitions, own, classes, usual, basis }
    }

    fn guesses_at_everything(&self) -> bool {
        self.recipe.usual_class.is_some()
    }

    fn finish(self) -> Resolved {
        let mut parts = Vec::new();
        for (class, level) in &self.classes {
            let of_class = |is_typical| Part::of(class, *level, is_typical);
            if self.recipe.like.is_none() {
                parts.push(of_class(true));
            }
            parts.push(of_class(false));
        }
        let options = self.add_options(&mut parts);
        let scores = self.scores(&parts);
        let written =
            parts.iter().filter(|part| part.is_written).map(|part| &part.creature).chain([&self.own]);
        let written = written.chain(self.recipe.like.iter().map(|(_, block)| &**block));
        let written_features = written.flat_map(|own| self.names_in(own)).collect();
        let (mut creature, has_typical_spells) = self.stack(parts, scores);
        let usual_hit_points = self.add_figures(&mut creature, scores);
        Resolved {
            creature: Arc::new(creature),
            basis: self.basis,
            options,
            has_typical_spells,
            written_features,
            usual_hit_points,
        }
    }

    fn names_in(&self, part: &Creature) -> Vec<String> {
        let spells = part.spell_lists.iter().flat_map(|list| &list.spells);
        let spells = spells.map(|own| {
            self.definitions.spell(&own.name).map_or(own.name.clone(), |known| known.name.clone())
        });
        part.features.iter().map(|own| own.name.clone()).chain(spells).collect()
    }
}
