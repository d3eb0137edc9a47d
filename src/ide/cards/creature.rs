//! A creature's figures, laid out like a stat block.

use strum::VariantArray;

use super::Card;
use crate::bestiary::{Figures, InitiativeBasis, Origin, StatBlock};
use crate::model::Creature;
use crate::rules::{Ability, Level, Xp};
use crate::syntax::{FeatureKind, Stat};
use crate::text::{capitalised, joined, thousands};

/// An entry: its stat block, with whatever the entry overrides.
pub fn creature(creature: &Creature) -> Card {
    let title = creature
        .nickname
        .as_ref()
        .map_or(creature.name.clone(), |nickname| format!("{} ({})", nickname.text, creature.name));
    let like = creature
        .block
        .as_ref()
        .filter(|block| block.name != creature.name)
        .map(|block| format!("like {}", block.name));
    card(title, like, &creature.figures, Some(creature.xp), creature.block.as_deref())
}

pub fn stat_block(block: &StatBlock) -> Card {
    card(block.name.clone(), None, &block.figures, block.figures.xp, Some(block))
}

fn card(
    title: String,
    like: Option<String>,
    figures: &Figures,
    xp: Option<Xp>,
    block: Option<&StatBlock>,
) -> Card {
    let mut card = Card::titled(title);
    let lair = figures
        .lair_xp
        .filter(|&lair| Some(lair) != xp)
        .map(|lair| format!(" ({lair} in its lair)"))
        .unwrap_or_default();
    let summary = [
        figures.cr.map(|cr| format!("CR {cr}")),
        xp.map(|xp| format!("{xp} XP{lair}")),
        block.and_then(sort),
        like,
        block.map(|block| origin(&block.origin)),
    ];
    card.text(joined(summary.iter().flatten(), " · "));
    let details = block.map(|block| block.details.as_slice()).unwrap_or_default();
    let each = |label: &str, pick: fn(&Stat) -> Option<String>| {
        Some(joined(details.iter().filter_map(pick), ", "))
            .filter(|items| !items.is_empty())
            .map(|items| capitalised(&format!("{label}{items}")))
    };
    let speeds = each("", |stat| matches!(stat, Stat::Speed(..) | Stat::Hover).then(|| stat.to_string()));
    card.list(defences(figures).into_iter().chain([initiative(figures, None)]).chain(speeds));
    scores(&mut card, figures, details);
    let traits = each("Traits: ", |stat| match stat {
        Stat::Feature(feature) if feature.kind == FeatureKind::Trait && feature.clauses.is_empty() => {
            Some(feature.name.text.clone())
        }
        _ => None,
    });
    let resistances = each("", |stat| matches!(stat, Stat::Defence(_)).then(|| stat.to_string()));
    card.list(resistances.into_iter().chain(traits).chain(details.iter().filter_map(ability)));
    if let Some(printing) = block.and_then(StatBlock::printing) {
        let reprint = printing.reprint.map(|reprint| format!(" {reprint}")).unwrap_or_default();
        card.text(format!(
            "Only these figures are built in. Its traits and actions are in the book.{reprint}"
        ));
    }
    card
}

/// `Small fey`, `Medium swarm (beast)`.
fn sort(block: &StatBlock) -> Option<String> {
    let kind = block
        .creature_type()
        .map(|kind| if block.is_swarm() { format!("swarm ({kind})") } else { kind.to_owned() });
    Some(capitalised(&joined(block.size().into_iter().chain(kind.as_deref()), " ")))
        .filter(|sort| !sort.is_empty())
}

pub(super) fn origin(origin: &Origin) -> String {
    match origin {
        Origin::BuiltIn(edition) => format!("{edition} SRD"),
        Origin::Published(printing) => printing.source.to_owned(),
        Origin::Written(_) => "homebrew".to_owned(),
    }
}

/// `AC 15 · HP 10 (3d6)`, as far as they are known.
pub(super) fn defences(figures: &Figures) -> Option<String> {
    let hp = figures.hp.as_ref().map(|points| {
        let current = points.current.map(|current| format!("{} of ", thousands(current))).unwrap_or_default();
        let dice = points.dice.as_ref().map(|dice| format!(" ({dice})")).unwrap_or_default();
        format!("HP {current}{}{dice}", thousands(points.max))
    });
    Some(joined(figures.ac.map(|ac| format!("AC {ac}")).into_iter().chain(hp), " · "))
        .filter(|text| !text.is_empty())
}

pub(super) fn initiative(figures: &Figures, level: Option<Level>) -> String {
    let initiative = figures.initiative(level);
    let assumed = if initiative.basis == InitiativeBasis::Assumed { ", assumed" } else { "" };
    match initiative.fixed {
        Some(score) => format!("Initiative fixed at {score}"),
        None => format!("Initiative {:+}{assumed} (passive {})", initiative.modifier, initiative.passive()),
    }
}

fn scores(card: &mut Card, figures: &Figures, details: &[Stat]) {
    let known: Vec<(Ability, i32)> =
        Ability::VARIANTS.iter().filter_map(|&ability| Some((ability, figures.score(ability)?))).collect();
    let written_save = |wanted| {
        details.iter().find_map(|stat| {
            if let Stat::Save(ability, bonus) = stat { (*ability == wanted).then_some(*bonus) } else { None }
        })
    };
    let row = |label: &str, cell: &dyn Fn(Ability, i32) -> String| {
        std::iter::once(label.to_owned())
            .chain(known.iter().map(|&(ability, score)| cell(ability, score)))
            .collect()
    };
    if !known.is_empty() {
        card.table(
            1,
            vec![
                row("", &|ability, _| ability.to_string().to_uppercase()),
                row("Score", &|_, score| score.to_string()),
                row("Modifier", &|_, score| format!("{:+}", Ability::modifier(score))),
                row("Save", &|ability, score| {
                    format!("{:+}", written_save(ability).unwrap_or(Ability::modifier(score)))
                }),
            ],
        );
    }
}

/// One line for whatever has figures of its own.
fn ability(stat: &Stat) -> Option<String> {
    match stat {
        Stat::Feature(feature) => match feature.kind {
            FeatureKind::Trait if feature.clauses.is_empty() => None,
            FeatureKind::Trait | FeatureKind::Action => Some(feature.to_string()),
            FeatureKind::Bonus => Some(format!("Bonus action, {feature}")),
            FeatureKind::Reaction => Some(format!("Reaction, {feature}")),
            FeatureKind::Legendary => Some(format!("Legendary, {feature}")),
        },
        Stat::Multiattack(_) | Stat::LegendaryUses { .. } | Stat::Pool { .. } => {
            Some(capitalised(&stat.to_string()))
        }
        _ => None,
    }
}
