//! A creature's figures, laid out like a stat block.

use strum::VariantArray;

use super::Card;
use crate::bestiary::{Origin, StatBlock};
use crate::content;
use crate::content::{FeatureKind, Figures, InitiativeBasis};
use crate::model::CreatureEntry;
use crate::rules::{Ability, Level, Xp};
use crate::syntax::Stat;
use crate::text::{capitalised, joined, thousands};

/// An entry: its stat block, with whatever the entry overrides.
pub fn creature(creature: &CreatureEntry) -> Card {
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
    let blank = content::Creature::default();
    let own = block.map_or(&blank, |block| &block.content);
    let line =
        |label: &str, items: String| (!items.is_empty()).then(|| capitalised(&format!("{label}{items}")));
    let speeds = line("", joined(Stat::speeds(own), ", "));
    card.list(defences(figures).into_iter().chain([initiative(figures, None)]).chain(speeds));
    scores(&mut card, figures, own);
    let bare_traits = own
        .features
        .iter()
        .filter(|feature| feature.kind == FeatureKind::Trait && feature.clauses.is_empty());
    let traits = line("Traits: ", joined(bare_traits.map(|feature| &feature.name), ", "));
    let resistances = line("", joined(own.defences.iter().cloned().map(Stat::Defence), ", "));
    card.list(
        resistances.into_iter().chain(traits).chain(Stat::features(own).filter_map(|stat| ability(&stat))),
    );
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
        .creature_type
        .as_deref()
        .map(|kind| if block.is_swarm { format!("swarm ({kind})") } else { kind.to_owned() });
    Some(capitalised(&joined(block.size.as_deref().into_iter().chain(kind.as_deref()), " ")))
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

fn scores(card: &mut Card, figures: &Figures, own: &content::Creature) {
    let known: Vec<(Ability, i32)> =
        Ability::VARIANTS.iter().filter_map(|&ability| Some((ability, figures.score(ability)?))).collect();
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
                    format!("{:+}", own.written_save(ability).unwrap_or(Ability::modifier(score)))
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
        _ => Some(capitalised(&stat.to_string())),
    }
}
