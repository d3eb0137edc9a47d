//! What the two formats for reading share: stat blocks laid out as the 2024 books do, and a party's table.

use strum::VariantArray;

use super::monster::Monster;
use super::sentences::{Passage, passages};
use crate::content::{DefenceKind, FeatureKind};
use crate::model::Encounter;
use crate::rules::Ability;
use crate::text::{capitalised, joined};

pub const CREDIT: &str = "Includes material from the System Reference Documents 5.1 and 5.2.1 by Wizards of the \
    Coast LLC (dndbeyond.com/srd), reworded, under CC BY 4.0 (creativecommons.org/licenses/by/4.0).";

pub struct Printed {
    pub name: String,
    pub sort: String,
    /// Labelled figures, above the scores and below them.
    pub above: Vec<(&'static str, String)>,
    pub below: Vec<(&'static str, String)>,
    /// `STR` and `16 (+3)`. Empty if none is known.
    pub scores: Vec<(String, String)>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub heading: &'static str,
    pub lead: String,
    pub passages: Vec<Passage>,
}

impl Printed {
    pub fn of(monster: &Monster) -> Self {
        let figures = monster.figures;
        let initiative = figures.initiative(None);
        let dice = monster.hit_dice().map(|dice| format!(" ({dice})")).unwrap_or_default();
        let above = [
            ("AC", joined(figures.ac, "")),
            (
                "Initiative",
                match initiative.fixed {
                    Some(score) => format!("fixed at {score}"),
                    None => format!("{:+} ({})", initiative.modifier, initiative.passive()),
                },
            ),
            ("HP", figures.max_hp().map(|hp| format!("{hp}{dice}")).unwrap_or_default()),
            ("Speed", monster.speeds().join(", ")),
        ];
        let saves =
            monster.saves().map(|(ability, bonus)| format!("{} {bonus:+}", capitalised(ability.into())));
        let immunities = [monster.damage_defences(DefenceKind::Immune), monster.condition_immunities()];
        let printing = monster.block.and_then(|block| block.printing());
        let below = [
            ("Saving Throws", joined(saves, ", ")),
            ("Vulnerabilities", monster.damage_defences(DefenceKind::Vulnerable).join("; ")),
            ("Resistances", monster.damage_defences(DefenceKind::Resist).join("; ")),
            ("Immunities", immunities.concat().join("; ")),
            challenge(monster),
            ("Book", joined(printing.map(|one| format!("Its traits and actions are in {}", one.source)), "")),
        ];
        let known = |(_, value): &(&str, String)| !value.is_empty();
        Self {
            name: monster.name.to_owned(),
            sort: monster.sort(),
            above: above.into_iter().filter(known).collect(),
            below: below.into_iter().filter(known).collect(),
            scores: scores(monster),
            sections: sections(monster),
        }
    }
}

fn challenge(monster: &Monster) -> (&'static str, String) {
    let lair = monster.figures.lair_xp.filter(|lair| Some(*lair) != monster.xp);
    let xp = joined(monster.xp, "") + &joined(lair.map(|xp| format!(", or {xp} in lair")), "");
    match monster.figures.cr {
        Some(cr) => ("CR", format!("{cr} (XP {xp}; PB {:+})", cr.proficiency_bonus())),
        None => ("XP", xp),
    }
}

fn scores(monster: &Monster) -> Vec<(String, String)> {
    let scores = monster.scores();
    let cell = |(ability, score): (&Ability, &Option<i32>)| {
        let score =
            score.map_or("—".to_owned(), |score| format!("{score} ({:+})", Ability::modifier(score)));
        (ability.to_string().to_uppercase(), score)
    };
    Ability::VARIANTS.iter().zip(&scores).filter(|_| scores.iter().any(Option::is_some)).map(cell).collect()
}

fn sections(monster: &Monster) -> Vec<Section> {
    let section = |(kind, heading)| {
        let uses = monster.legendary_uses().filter(|_| kind == FeatureKind::Legendary);
        let lead = uses.unwrap_or_default();
        Section { heading, lead, passages: passages(monster, kind) }
    };
    let all = [
        (FeatureKind::Trait, "Traits"),
        (FeatureKind::Action, "Actions"),
        (FeatureKind::Bonus, "Bonus Actions"),
        (FeatureKind::Reaction, "Reactions"),
        (FeatureKind::Legendary, "Legendary Actions"),
    ];
    all.into_iter().map(section).filter(|one| !one.passages.is_empty() || !one.lead.is_empty()).collect()
}

/// An encounter's stat blocks, each once. One that an entry changes is another, so that it has the right figures.
pub fn cast(encounter: &Encounter) -> Vec<Monster<'_>> {
    let mut cast = Vec::new();
    for monster in encounter.creatures.iter().map(Monster::of_entry) {
        if !cast.contains(&monster) {
            cast.push(monster);
        }
    }
    cast
}

/// For each character present: their name, level and class, AC and hit points.
pub fn party(encounter: &Encounter) -> Vec<[String; 4]> {
    let rows = encounter.characters.iter().flat_map(|one| {
        let level = one.level.map(|level| format!("level {level} {}", one.classes.summary(level)));
        let level = level.unwrap_or_default().trim().to_owned();
        one.names().map(move |name| {
            [name, level.clone(), joined(one.figures.ac, ""), joined(one.figures.max_hp(), "")]
        })
    });
    rows.collect()
}
