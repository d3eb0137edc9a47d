//! A whole stat block, laid out for use: what it does on its turn comes first.

use strum::VariantArray;

use super::{Owner, Passage, Subject, feature, multiattack, sentence, spells};
use crate::content::{Automation, DefenceKind, Feature, FeatureKind, Pool, slot_level};
use crate::rules::Ability;
use crate::text::{capitalised, joined};

pub struct Printed {
    pub name: String,
    pub sort: String,
    /// These are labelled figures, above the scores and below them.
    pub above: Vec<(&'static str, String)>,
    pub below: Vec<(&'static str, String)>,
    /// Each is like `STR` and `16 (+3)`. There are none if no score is known.
    pub scores: Vec<(String, String)>,
    pub sections: Vec<Section>,
    /// What is said of the creature itself.
    pub words: String,
}

pub struct Section {
    pub heading: &'static str,
    pub lead: String,
    pub passages: Vec<Passage>,
}

impl Printed {
    pub fn of(subject: &Subject) -> Self {
        let figures = subject.figures;
        let initiative = figures.initiative(None);
        let dice = subject.hit_dice().map(|dice| format!(" ({dice})")).unwrap_or_default();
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
            ("Speed", subject.speeds().join(", ")),
        ];
        let saves =
            subject.saves().map(|(ability, bonus)| format!("{} {bonus:+}", capitalised(ability.into())));
        let immunities = [subject.damage_defences(DefenceKind::Immune), subject.condition_immunities()];
        let printing = subject.block.and_then(|block| block.printing());
        let below = [
            ("Saving Throws", joined(saves, ", ")),
            ("Vulnerabilities", subject.damage_defences(DefenceKind::Vulnerable).join("; ")),
            ("Resistances", subject.damage_defences(DefenceKind::Resist).join("; ")),
            ("Immunities", immunities.concat().join("; ")),
            ("Skills", subject.skills().join(", ")),
            ("Senses", subject.senses().join(", ")),
            ("Languages", subject.languages().join(", ")),
            challenge(subject),
            ("Book", joined(printing.map(|one| format!("Its traits and actions are in {}", one.source)), "")),
        ];
        let known = |(_, value): &(&str, String)| !value.is_empty();
        Self {
            name: subject.name.to_owned(),
            sort: subject.sort(),
            above: above.into_iter().filter(known).collect(),
            below: below.into_iter().filter(known).collect(),
            scores: scores(subject),
            sections: sections(subject),
            words: joined(subject.content().words.iter().map(|(_, words)| words), " "),
        }
    }
}

fn challenge(subject: &Subject) -> (&'static str, String) {
    let lair = subject.figures.lair_xp.filter(|lair| Some(*lair) != subject.xp);
    let xp = joined(subject.xp, "") + &joined(lair.map(|xp| format!(", or {xp} in lair")), "");
    match subject.figures.cr {
        Some(cr) => ("CR", format!("{cr} (XP {xp}; PB {:+})", cr.proficiency_bonus())),
        None => ("XP", xp),
    }
}

fn scores(subject: &Subject) -> Vec<(String, String)> {
    let scores = subject.scores();
    let cell = |(ability, score): (&Ability, &Option<i32>)| {
        let score =
            score.map_or("—".to_owned(), |score| format!("{score} ({:+})", Ability::modifier(score)));
        (ability.to_string().to_uppercase(), score)
    };
    if scores.iter().all(Option::is_none) {
        return Vec::new();
    }
    Ability::VARIANTS.iter().zip(&scores).map(cell).collect()
}

fn sections(subject: &Subject) -> Vec<Section> {
    let section = |(kind, heading)| {
        let lead = if kind == FeatureKind::Legendary { subject.legendary_uses() } else { None };
        Section { heading, lead: lead.unwrap_or_default(), passages: passages(subject, kind) }
    };
    let all = [
        (FeatureKind::Action, "Actions"),
        (FeatureKind::Bonus, "Bonus Actions"),
        (FeatureKind::Reaction, "Reactions"),
        (FeatureKind::Legendary, "Legendary Actions"),
        (FeatureKind::Trait, "Traits"),
    ];
    let spells = Section { heading: "Spells", lead: String::new(), passages: spells(subject) };
    all.into_iter()
        .map(section)
        .chain([spells])
        .filter(|one| !one.passages.is_empty() || !one.lead.is_empty())
        .collect()
}

/// One section of a stat block, without its spells.
pub fn passages(subject: &Subject, kind: FeatureKind) -> Vec<Passage> {
    let (owner, creature) = (Owner::of(subject), subject.content());
    let features = creature.written_features().filter(|feature| feature.kind == kind);
    let mut all: Vec<Passage> = features.map(|feature| feature::passage(feature, &owner)).collect();
    let has_lists = !creature.spell_lists.is_empty();
    if kind == FeatureKind::Action {
        all.splice(..0, multiattack::passage(creature, &owner));
    } else if kind == FeatureKind::Trait {
        if has_lists && creature.spellcasting().is_none() {
            let dc = joined(creature.caster().spell_dc, "");
            let listed = creature.features.iter().filter(|own| own.is_derived()).map(|own| own.automation());
            let passage =
                Passage::new(kind, "Spellcasting", format!("Spell save DC {dc}.{}", spells::lists(creature)));
            all.push(Passage {
                automation: listed.fold(Automation::NotNeeded, Automation::and),
                gives_spells: true,
                ..passage
            });
        }
        for Pool { name, size, .. } in
            creature.pools.iter().filter(|pool| !has_lists || slot_level(&pool.name).is_none())
        {
            all.push(Passage::new(
                kind,
                &capitalised(name),
                sentence(&format!("{} has {size} {name} to spend", owner.noun)),
            ));
        }
    }
    all
}

/// Its spells, with its own figures in them. Those that bear on a fight come first.
fn spells(subject: &Subject) -> Vec<Passage> {
    let owner = Owner::of(subject);
    let mut all: Vec<&Feature> =
        subject.content().features.iter().map(|own| &**own).filter(|own| own.is_derived()).collect();
    all.sort_by_cached_key(|own| own.automation() == Automation::NotNeeded);
    all.into_iter().map(|own| feature::passage(own, &owner)).collect()
}
