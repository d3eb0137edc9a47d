//! Invented sources and readings go in, and data or a complaint comes out.

use enc::content::{Creature, FeatureKind, Spell};
use enc::import::prose::Passage;
use enc::tooling::{creature_lines, spell_lines};

use crate::cross_check::Faults;
use crate::model::{Result, SourceBlock, SourceSpell};
use crate::readings::Readings;
use crate::{creatures, spells};

const ZAP: &str = "spell Zap\n  action: attack, 2d6 fire\n";

const PASSAGES: [(&str, &str); 4] = [
    ("Multiattack", "The goose makes two Peck attacks."),
    ("Peck", "Melee Attack Roll: +4, reach 5 ft. Hit: 6 (1d8 + 2) Piercing damage."),
    ("Honk (Recharge 6)", "Wisdom Saving Throw: DC 12. The goose picks a Loud Honk or a soft one."),
    ("Spellcasting", "It casts these (spell save DC 13):\n1st level (2 slots): zap (level 2 version)"),
];

/// Gives the lines of the goose, and then those of its spell.
fn made(readings: &str) -> Result<String> {
    let readings = Readings::of(&[("a.enc".to_owned(), readings.to_owned())])?;
    let mut faults = Faults::default();
    let zap =
        SourceSpell { spell: Spell { level: 1, ..Spell::named("Zap") }, description: "2d6 fire".to_owned() };
    let spells = spells::spells(vec![zap], &readings.spells, &mut faults);
    let passage = |(name, text): (&str, &str)| Passage {
        kind: FeatureKind::Action,
        name: name.into(),
        text: text.into(),
    };
    let goose = SourceBlock {
        name: "Goose".into(),
        creature: Creature::default(),
        passages: PASSAGES.map(passage).into(),
    };
    let creatures = creatures::creatures(vec![goose], &readings.creatures, &spells, &mut faults);
    faults.check_excuses(&readings.creatures);
    faults.into_result()?;
    Ok([creature_lines(&creatures[0].1), spell_lines(&spells[0])].concat().join("\n"))
}

fn with_goose(lines: &str) -> Result<String> {
    made(&format!("{ZAP}creature Goose\n  {}\n", lines.replace('\n', "\n  ")))
}

#[test]
fn a_reading_replaces_its_feature_and_the_rest_is_read_from_the_sentences() {
    let readings =
        "multiattack 1 Peck, 1 Zap\naction Honk: save wis 12, deafened\naction Loud Honk: save wis 12, prone
action Spellcasting\n  detail: It hums.";
    assert_eq!(
        with_goose(readings).unwrap(),
        "pool first-level slots 2
multiattack 1 Peck, 1 Zap
action Peck: attack +4, reach 5, 1d8+2 piercing
action Honk: save wis 12, deafened
action Spellcasting: spell dc 13
  detail: It hums.
spells Zap at level 2
action Loud Honk: save wis 12, prone
level 1
action: attack, 2d6 fire"
    );
}

#[test]
fn a_slip_stops_the_run() {
    for (result, complaint) in [
        (made(""), "Zap has no reading"),
        (made("spell Zap\n  bonus: attack, 2d6 fire"), "a.enc:1: the source casts Zap with `action`"),
        (made("spell Zap\n  action: attack, 3d6 fire"), "Zap: `3d6` is not in the source"),
        (made(&format!("{ZAP}spell Zip\n  action")), "a.enc:3: no spell is named Zip"),
        (made(&format!("{ZAP}creature Goose | Swan\n")), "no creature is named Swan"),
        (with_goose("action Peck: attack +5"), "Goose, Peck: `+5` is not in the source"),
        (with_goose("action Peck: attack +4, 1d8 piercing"), "`1d8` is not in the source"),
        (with_goose("action Honk: prone save ends wis 13"), "`dc 13` is not in the source"),
        (with_goose("action Hiss"), "`action Hiss` is not in the source"),
        (with_goose("bonus Honk"), "`bonus Honk` is not in the source"),
        (with_goose("action Honk\naction Honk"), "Honk has a reading already"),
        (with_goose("action Honk: casts Zip"), "no spell is named `Zip`"),
        (with_goose("action Honk: use Kick"), "no action is named `Kick`"),
        (with_goose("action Honk: 2d6 fyre"), "a.enc:4: "),
        (with_goose("ac 30"), "a reading has only features"),
        (with_goose("# Not in the source: 9d9: why not."), "`9d9` needs no excuse"),
    ] {
        assert!(result.as_ref().is_err_and(|error| error.contains(complaint)), "{complaint}: {result:?}");
    }
}

#[test]
fn a_figure_can_be_excused() {
    let made = with_goose(
        "# Not in the source: +4, 1d4: it pecks as it honks.\naction Honk: attack +4, 1d4 thunder",
    );
    assert!(made.unwrap().contains("action Honk: attack +4, 1d4 thunder"));
}
