//! A stat block. A hover is small, so its attacks come straight after its AC and hit points.

use strum::VariantArray;

use super::{Card, Section};
use crate::bestiary::{Origin, StatBlock};
use crate::content::{self, Figures, InitiativeBasis};
use crate::describe::{self, Printed, Subject};
use crate::model::CreatureEntry;
use crate::rules::{Ability, Level};
use crate::text::{joined, thousands};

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
    let unscaled = creature.unscaled.as_ref().and_then(|block| block.figures.cr);
    let source = joined(like.into_iter().chain(unscaled.map(|cr| format!("scaled from CR {cr}"))), ", ");
    card(title, Some(source).filter(|own| !own.is_empty()), &Subject::of_entry(creature))
}

pub fn stat_block(block: &StatBlock) -> Card {
    card(block.name.clone(), None, &Subject::of_block(block))
}

fn card(title: String, like: Option<String>, subject: &Subject) -> Card {
    let (mut card, printed) = (Card::titled(title), Printed::of(subject));
    let Subject { figures, xp, block, .. } = *subject;
    let lair = figures.lair_xp.filter(|&lair| Some(lair) != xp).map(|lair| format!(" ({lair} in its lair)"));
    let summary = [
        figures.cr.map(|cr| format!("CR {cr}")),
        xp.map(|xp| format!("{xp} XP{}", lair.unwrap_or_default())),
        Some(printed.sort).filter(|sort| !sort.is_empty()),
        like,
        block.map(|block| origin(&block.origin)),
    ];
    card.text(joined(summary.iter().flatten(), " · "));
    let speed = Some(subject.speeds().join(", "))
        .filter(|speeds| !speeds.is_empty())
        .map(|speeds| format!("Speed {speeds}"));
    card.text(joined(defences(figures).into_iter().chain([initiative(figures, None)]).chain(speed), " · "));
    let (spells, features): (Vec<_>, Vec<_>) =
        printed.sections.into_iter().partition(|own| own.heading == "Spells");
    let add = |card: &mut Card, section: describe::Section| {
        if section.heading != "Actions" {
            card.sections.push(Section::Heading(section.heading.to_owned(), section.lead));
        }
        card.sections
            .extend(section.passages.into_iter().map(|own| Section::Named(own.title.clone(), own.marked())));
    };
    features.into_iter().for_each(|section| add(&mut card, section));
    scores(&mut card, figures, subject.content());
    // The summary and the table have given the others.
    let is_new = |(label, _): &&(&str, String)| !["CR", "XP", "Book", "Saving Throws"].contains(label);
    card.list(printed.below.iter().filter(is_new).map(|(label, value)| format!("{label}: {value}")));
    if !printed.words.is_empty() {
        card.text(printed.words);
    }
    spells.into_iter().for_each(|section| add(&mut card, section));
    if let Some(printing) = block.and_then(StatBlock::printing) {
        let reprint = printing.reprint.map(|reprint| format!(" {reprint}")).unwrap_or_default();
        card.text(format!(
            "Only these figures are built in. Its traits and actions are in the book.{reprint}"
        ));
    }
    card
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
    let others = own.saves.iter().filter(|&&(ability, _)| figures.score(ability).is_none());
    card.list(others.map(|(ability, bonus)| format!("{} save {bonus:+}", ability.name())));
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
