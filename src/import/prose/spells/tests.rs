//! Invented casters, in both editions' wording. Figures are compared in their written form.

use super::*;
use crate::import::prose::Edition::{Srd51, Srd521};
use crate::import::prose::written;

const PREPARED: &str = "The goose is an 11th-level spellcaster. Its spellcasting ability is Wisdom (spell save \
    DC 15, +6 to hit with spell attacks).\n- Cantrips (at will): light, fire bolt\n- 1st level (4 slots): cure \
    wounds, healing word\n- 2nd level (3 slots): silence\n- 3rd level (1 slot): fireball*\n* A footnote.";

fn read(edition: Edition, kind: Kind, text: &str) -> Casting {
    let title = Title { name: "Trick".to_owned(), usage: vec![Clause::Recharge(5)] };
    let usual = Caster::new([0, 0, 0, 1, 3, 4]).as_in("using Charisma (spell save DC 12)");
    spells(edition, &title, &Passage { kind, name: title.name.clone(), text: text.to_owned() }, &usual)
}

fn written(clauses: &[Clause]) -> String {
    clauses.iter().map(written::clause).collect::<Vec<_>>().join(", ")
}

fn lines(casting: &Casting) -> Vec<String> {
    casting
        .spells
        .iter()
        .map(|cast| format!("{:?} {}: {}", cast.kind, cast.name, written(&cast.clauses)))
        .collect()
}

#[test]
fn prepared_spells_spend_slots_and_cantrips_grow() {
    let casting = read(Srd51, Kind::Trait, PREPARED);
    assert_eq!(
        lines(&casting),
        [
            "Action Fire Bolt: attack +6, range 120, 3d10 magical fire",
            "Action Cure Wounds: reach 5, heal 1d8+3, cost 1 first-level slots",
            "Bonus Healing Word: range 60, heal 1d4+3, cost 1 first-level slots",
            "Action Fireball: save dex 15, range 150, sphere 20, 8d6 magical fire, half, cost 1 third-level slots",
        ]
    );
    assert_eq!(
        casting.pools,
        [Pool { name: "first-level slots", size: 4 }, Pool { name: "third-level slots", size: 1 }]
    );
}

#[test]
fn a_stated_level_adds_dice_or_targets() {
    let text = "The goose casts one of the following spells (spell save DC 17): **At Will:** _Shapechange_ (no \
        fish, fear, or fowl), _Scorching Ray_ (level 4 version) **2/Day Each:** _Cure Wounds_ (level 3 version)";
    assert_eq!(
        lines(&read(Srd521, Kind::Action, text)),
        [
            "Action Scorching Ray: attack +9, range 120, targets 5, 2d6 magical fire",
            "Action Cure Wounds: reach 5, heal 6d8+4, uses 2",
        ]
    );
}

#[test]
fn a_feature_that_casts_one_spell_has_its_figures() {
    let own = |text| written(&read(Srd521, Kind::Legendary, text).own);
    assert_eq!(
        own("The goose casts the _Fear_ spell, using the same spellcasting ability as Spellcasting."),
        "save wis 12, cone 30, frightened for 1 minute, concentration"
    );
    assert_eq!(
        own("The goose casts Shatter (level 3 version) twice, using Wisdom (spell save DC 14)."),
        "save con 14, range 60, sphere 10, 4d8 magical thunder, 4d8 magical thunder, half"
    );
}

#[test]
fn a_choice_gives_its_limit_to_the_first_known_spell() {
    let casting = read(Srd521, Kind::Bonus, "The goose casts Bless, Cure Wounds, or Healing Word.");
    assert_eq!(lines(&casting), ["Bonus Cure Wounds: reach 5, heal 2d8+4, recharge 5"]);
}

#[test]
fn other_features_name_only_known_spells() {
    let spells = read(Srd51, Kind::Trait, PREPARED).spells;
    let named = |text| with_spells_named(text, &spells);
    assert_eq!(named("It uses Spellcasting to cast _Fire Bolt_ (level 2 version)."), "It uses Fire Bolt.");
    assert_eq!(named("It uses Spellcasting to cast Fog Cloud."), "It uses Spellcasting to cast Fog Cloud.");
    assert_eq!(named("It casts a cantrip."), "It uses Fire Bolt.");
}

#[test]
fn what_cannot_be_read_gives_no_spell() {
    for text in [
        "At will: delayed blast fireball, ((",
        "At will: light\n1st-5th level (2 5th-level slots): hex, fireball",
        "99999999999/day: fireball",
    ] {
        assert_eq!(read(Srd51, Kind::Trait, text), Casting::default(), "{text}");
    }
    assert_eq!(cast(Srd51, "fireball", Kind::Trait, &Caster::default()), None, "it has no DC");
}

#[test]
fn a_text_cut_anywhere_is_read_without_a_panic() {
    let text = format!("{PREPARED} — it casts Fear (level 0 version), é (spell save DC 99999999999)");
    for (offset, _) in text.char_indices() {
        for half in [&text[..offset], &text[offset..]] {
            with_spells_named(half, &read(Srd521, Kind::Action, half).spells);
        }
    }
}
