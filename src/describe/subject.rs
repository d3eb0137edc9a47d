//! A stat block or an entry, with its parts in the words that stat blocks use.

use std::sync::LazyLock;

use strum::VariantArray;

use crate::bestiary::{Origin, StatBlock};
use crate::content::{self, Defence, DefenceKind, Figures, LegendaryUses, Movement, Sense};
use crate::model::CreatureEntry;
use crate::rules::{Ability, Xp};
use crate::text::{capitalised, joined, list};

#[derive(Clone, Copy, PartialEq)]
pub struct Subject<'a> {
    pub name: &'a str,
    pub figures: &'a Figures,
    pub xp: Option<Xp>,
    pub block: Option<&'a StatBlock>,
}

impl<'a> Subject<'a> {
    pub fn of_block(block: &'a StatBlock) -> Self {
        Self { name: &block.name, figures: &block.figures, xp: block.figures.xp, block: Some(block) }
    }

    pub fn of_entry(creature: &'a CreatureEntry) -> Self {
        let block = creature.block.as_deref();
        Self { name: &creature.name, figures: &creature.figures, xp: Some(creature.xp), block }
    }

    /// An entry with no stat block has nothing but its figures.
    pub fn content(&self) -> &'a content::Creature {
        static BLANK: LazyLock<content::Creature> = LazyLock::new(content::Creature::default);
        self.block.map_or(&BLANK, |block| &block.content)
    }

    pub fn is_built_in(&self) -> bool {
        self.block.is_some_and(|block| matches!(block.origin, Origin::BuiltIn(_)))
    }

    pub fn initiative(&self) -> i32 {
        self.figures.initiative(None).modifier
    }

    /// Whether a tool that goes by CR alone would give it other XP. Those tools give 10 for CR 0.
    pub fn has_own_xp(&self) -> bool {
        self.xp != self.figures.cr.map(|cr| cr.xp().max(Xp(10)))
    }

    pub fn hit_dice(&self) -> Option<String> {
        self.figures.hp.as_ref()?.dice.as_deref().map(super::spaced)
    }

    pub fn scores(&self) -> Vec<Option<i32>> {
        Ability::VARIANTS.iter().map(|&ability| self.figures.score(ability)).collect()
    }

    pub fn size(&self) -> String {
        capitalised(self.content().size.as_deref().unwrap_or_default())
    }

    pub fn creature_type(&self) -> &'a str {
        self.content().creature_type.as_deref().unwrap_or_default()
    }

    pub fn is_swarm(&self) -> bool {
        self.content().is_swarm
    }

    /// `fey`, `swarm of beasts`.
    pub fn kind(&self) -> String {
        match self.creature_type() {
            kind if !self.is_swarm() => kind.to_owned(),
            "" => "swarm".to_owned(),
            kind @ ("undead" | "fey") => format!("swarm of {kind}"),
            "monstrosity" => "swarm of monstrosities".to_owned(),
            kind => format!("swarm of {kind}s"),
        }
    }

    /// `Medium fey`.
    pub fn sort(&self) -> String {
        capitalised(format!("{} {}", self.size(), self.kind()).trim())
    }

    /// `30 ft.`, `Fly 60 ft. (hover)`.
    pub fn speeds(&self) -> Vec<String> {
        let hover = if self.content().hovers { " (hover)" } else { "" };
        let speed = |&(movement, feet): &(Movement, i32)| match movement {
            Movement::Walk => format!("{feet} ft."),
            Movement::Fly => format!("Fly {feet} ft.{hover}"),
            other => format!("{} {feet} ft.", capitalised(&other.to_string())),
        };
        let mut speeds: Vec<String> = self.content().speeds.iter().map(speed).collect();
        // Walking has no label, so it comes first.
        speeds.sort_by_key(|speed| speed.starts_with(char::is_alphabetic));
        speeds
    }

    pub fn saves(&self) -> impl Iterator<Item = (Ability, i32)> + use<'a> {
        self.content().saves.iter().copied()
    }

    /// Gives `Perception +4`.
    pub fn skills(&self) -> Vec<String> {
        self.content()
            .skills
            .iter()
            .map(|(skill, bonus)| format!("{} {bonus:+}", capitalised(skill)))
            .collect()
    }

    /// Gives `Darkvision 60 ft.`, and last its passive Perception.
    pub fn senses(&self) -> Vec<String> {
        let own = self
            .content()
            .senses
            .iter()
            .filter(|(sense, _)| !matches!(sense, Sense::Telepathy | Sense::PassivePerception));
        let passive = self.content().passive_perception(self.figures.score(Ability::Wisdom));
        own.map(|(sense, feet)| format!("{} {feet} ft.", capitalised(&sense.to_string())))
            .chain(passive.map(|score| format!("Passive Perception {score}")))
            .collect()
    }

    pub fn languages(&self) -> Vec<String> {
        let telepathy = self.content().senses.iter().filter(|(sense, _)| *sense == Sense::Telepathy);
        self.content()
            .languages
            .iter()
            .cloned()
            .chain(telepathy.map(|(_, feet)| format!("telepathy {feet} ft.")))
            .collect()
    }

    /// One item for each line, so that a qualifier stays with its own types.
    pub fn damage_defences(&self, kind: DefenceKind) -> Vec<String> {
        // The 2014 books put those with a qualifier last, after a semicolon.
        let mut defences: Vec<_> = self.defences(kind).filter(|defence| !defence.damage.is_empty()).collect();
        defences.sort_by_key(|defence| !defence.qualifiers.is_empty());
        defences.into_iter().map(|defence| qualified(defence, &defence.damage)).collect()
    }

    pub fn condition_immunities(&self) -> Vec<String> {
        let defences = self.defences(DefenceKind::Immune).filter(|defence| !defence.conditions.is_empty());
        defences.map(|defence| qualified(defence, &defence.conditions)).collect()
    }

    fn defences(&self, kind: DefenceKind) -> impl Iterator<Item = &'a Defence> + use<'a> {
        self.content().defences.iter().filter(move |defence| defence.kind == kind)
    }

    /// `Legendary Action Uses: 3 (4 in Lair).`
    pub fn legendary_uses(&self) -> Option<String> {
        let LegendaryUses { uses, in_lair } = self.content().legendary_uses?;
        let uses = in_lair.map_or(uses.to_string(), |more| format!("{uses} ({more} in Lair)"));
        Some(format!("Legendary Action Uses: {uses}."))
    }
}

/// `Piercing, Slashing from nonmagical attacks that aren't silvered`.
fn qualified(defence: &Defence, against: &[impl ToString]) -> String {
    let mut text = joined(against.iter().map(|one| capitalised(&one.to_string())), ", ");
    if !defence.qualifiers.is_empty() {
        let (magic, metals): (Vec<_>, Vec<_>) =
            defence.qualifiers.iter().map(ToString::to_string).partition(|word| word.ends_with("magical"));
        text += &format!(" from {}", joined(magic.iter().map(String::as_str).chain(["attacks"]), " "));
        if !metals.is_empty() {
            let metals = metals.iter().map(|metal| metal.trim_start_matches("non"));
            text += &format!(" that aren't {}", list(metals, "or"));
        }
    }
    text.extend(
        defence.circumstance.iter().map(|word| format!(" (if {})", word.to_string().replace('-', " "))),
    );
    text
}
