//! Invented monsters, in both editions' wording. Figures are compared in their written form.

use super::text::Result;
use super::{Meaning, Passage, Repertoire, split};
use crate::bestiary::SpellBlock;
use crate::content::FeatureKind as Kind;
use crate::rules::Edition;
use crate::syntax::Stat;
use crate::text::joined;

const ACTIONS: [(&str, &str); 5] = [
    ("Peck", "Melee Attack Roll: +4"),
    ("Barbed Spur", "Melee Attack Roll: +4"),
    ("Quill", "Ranged Attack Roll: +4"),
    ("Honk", "Wisdom Saving Throw: DC 12"),
    ("Spellcasting", "At will: fire bolt, mending"),
];

/// Gives what one more feature of the goose means, with ` | ` between lines. `…` stands for a figure that was left out.
fn read(kind: Kind, name: &str, text: &str) -> Result<String> {
    let parts = |kind, name: &str, text: &str| split(&Passage { kind, name: name.into(), text: text.into() });
    let others: Vec<_> =
        ACTIONS.iter().flat_map(|(name, text)| parts(Kind::Action, name, text).unwrap()).collect();
    let find = |name: &str| SpellBlock::built_in(name, Edition::Of2024).map(|own| own.content.clone());
    let repertoire = Repertoire::new(others.iter(), &find);
    let mut lines = Vec::new();
    for part in parts(kind, name, text)? {
        match repertoire.read(&part)? {
            Meaning::Multiattack(routines) => lines.extend(routines.iter().map(|steps| joined(steps, ", "))),
            Meaning::Pool(pool) => lines.push(Stat::Pool(pool).to_string()),
            Meaning::Spellcasting { clauses, lists, pools, .. } => {
                lines.push(joined(clauses, ", "));
                let stats = lists.into_iter().map(Stat::Spells).chain(pools.into_iter().map(Stat::Pool));
                lines.extend(stats.map(|stat| stat.to_string()));
            }
            Meaning::Figures { clauses, lacks_a_figure } => {
                lines.push(joined(clauses, ", ") + if lacks_a_figure { "…" } else { "" })
            }
        }
    }
    Ok(lines.join(" | "))
}

#[track_caller]
fn check(kind: Kind, text: &str, expected: &str) {
    assert_eq!(read(kind, "Trick", text).unwrap(), expected);
}

#[track_caller]
fn check_hit(hit: &str, expected: &str) {
    let text = format!("Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {hit}");
    check(Kind::Action, &text, &format!("attack +4, reach 5, {expected}"));
}

#[track_caller]
fn check_multiattack(text: &str, expected: &[&str]) {
    assert_eq!(read(Kind::Action, "Multiattack", text).unwrap(), expected.join(" | "));
}

#[test]
fn a_2024_attack() {
    check(
        Kind::Action,
        "_Melee or Ranged Attack Roll:_ −1, reach 10 ft. or range 15/45 ft. _Hit:_ 3 (1d8 − 1) Cold damage plus 2 \
         Acid damage.",
        "attack -1, reach 10, range 15/45, 1d8-1 cold, 2 acid",
    );
}

#[test]
fn a_save_divides_an_attack() {
    check_hit(
        "4 (1d8) cold damage, and the target must make a DC 12 Wisdom saving throw, taking 7 (2d6) psychic or \
         force damage on a failed save, or half as much damage on a successful one.",
        "1d8 cold, save wis 12, 2d6 psychic or force, half",
    );
}

#[test]
fn occasional_damage_has_its_circumstance() {
    check_hit(
        "4 (1d8) cold damage, or 6 (1d12) cold damage if used with two hands, plus 2 (1d4) acid damage.",
        "1d8 cold, or 1d12 cold if two-handed, 1d4 acid",
    );
    check_hit(
        "4 (1d8) cold damage. If the goose moved 15+ feet straight at it, the target takes an extra 7 (2d6) \
         Force damage and has the Prone condition.",
        "1d8 cold, 2d6 force if charging, prone if charging",
    );
    check_hit(
        "4 (1d8) cold damage. Frost clings, and the target takes 2 (1d4) cold damage at the start of each of \
         its turns.",
        "1d8 cold…",
    );
}

#[test]
fn a_demand_on_the_target_holds_for_the_whole_feature() {
    check(
        Kind::Bonus,
        "Strength Saving Throw: DC 11, one creature Grappled by the goose. Failure: 9 (2d8) Thunder damage, and \
         the target has the Deafened condition for 2 hours. Success: Half damage.",
        "save str 11, 2d8 thunder, half, deafened for 2 hours, only if target-held",
    );
}

#[test]
fn a_linked_condition_ends_with_its_anchor() {
    check_hit(
        "The target is grappled (escape DC 9). Until this grapple ends, the target is blinded.",
        "grappled escape 9, blinded escape 9",
    );
    check_hit(
        "The target must succeed on a DC 10 Charisma saving throw or be poisoned for 3 minutes. While poisoned, \
         it is stunned. It can repeat the saving throw at the end of each of its turns.",
        "save cha 10, poisoned for 3 minutes save ends cha 10, stunned (while poisoned)",
    );
}

#[test]
fn a_second_failure_is_left_to_the_words() {
    check(
        Kind::Action,
        "Wisdom Saving Throw: DC 14, each creature in a 25-foot Cone. First Failure: The target has the Charmed \
         condition until the end of its next turn. Second Failure: The target has the Stunned condition and \
         repeats the save at the end of each of its turns. After 1 minute, it succeeds automatically.",
        "save wis 14, cone 25, charmed until end of next turn…",
    );
}

#[test]
fn areas_are_inferred_from_the_2014_wording() {
    let save = "must succeed on a DC 9 Dexterity saving throw or be knocked prone. One that succeeds isn't \
                knocked prone.";
    check(
        Kind::Action,
        &format!("Each creature within 25 ft. of the goose {save}"),
        "save dex 9, emanation 25, prone",
    );
    check(
        Kind::Action,
        &format!("One creature within 25 ft. of the goose {save}"),
        "save dex 9, range 25, prone",
    );
    check(
        Kind::Action,
        &format!("An egg lands at a point within 70 feet. Each creature within 15 feet of that point {save}"),
        "save dex 9, sphere 15, range 70, prone",
    );
}

#[test]
fn traits_keep_only_their_figures() {
    check(Kind::Trait, "The goose regains 4 hit points at the start of its turn.", "heal 4");
    check(Kind::Trait, "A creature that touches the goose takes 2 (1d4) cold damage.", "…");
    check(Kind::Trait, "Its beak deals an extra 2 (1d4) cold damage (included in the attack).", "");
    check(Kind::Trait, "In moonlight the goose is invisible and uses Honk freely.", "");
    check(
        Kind::Trait,
        "It knows hexes (spell save DC 12, +4 to hit with spell attacks).",
        "spell dc 12, spell attack +4",
    );
}

#[test]
fn effects_and_uses() {
    check(Kind::Reaction, "The goose adds 4 to its AC against one arrow.", "self effect Trick (ac +4)");
    check(Kind::Legendary, "The goose makes one spur attack or uses its Honk.", "use Barbed Spur or Honk");
}

#[test]
fn what_is_not_understood_is_an_error() {
    for text in [
        "Melee Attack Roll: +4, reach far. Hit: 4 (1d8) Cold damage.",
        "The target takes 5 (1d8) cold damage.",
        "The target takes 4 (1d8) cold damage if it is wet.",
        "The target takes 4 (1d8) cold damage, or 9 (2d8) cold damage on Tuesdays.",
        "If the moon is full, the target takes 4 (1d8) cold damage.",
        "The target forgets 2d4 words.",
        "The lock has DC 15.",
        "Wisdom Saving Throw: DC 9, one creature. Success: 4 (1d8) Cold damage.",
        "The goose makes one wing attack.",
    ] {
        assert!(read(Kind::Action, "Trick", text).is_err(), "{text}");
    }
}

#[test]
fn multiattacks() {
    check_multiattack(
        "The goose can use its Honk. It then makes three attacks: one with its peck and two with its spurs.",
        &["1 Honk, 1 Peck, 2 Barbed Spur"],
    );
    check_multiattack(
        "The dire goose makes two melee attacks or three ranged attacks.",
        &["2 Peck or Barbed Spur", "3 Quill"],
    );
    check_multiattack("The goose makes 1d6 Peck attacks or uses Honk twice.", &["1d6 Peck", "2 Honk"]);
    check_multiattack(
        "The goose makes four attacks, using Peck or Quill in any combination. It can replace one attack with a \
         use of Honk.",
        &["3 Peck or Quill, 1 Peck or Quill or Honk"],
    );
}

#[test]
fn a_doubtful_multiattack_is_an_error() {
    for text in [
        "The goose makes two Peck attacks if it is angry.",
        "The goose makes three attacks: one with its peck and one with its quill.",
        "The goose makes two Wing attacks.",
    ] {
        assert!(read(Kind::Action, "Multiattack", text).is_err(), "{text}");
    }
}

#[test]
fn notes_become_clauses() {
    let notes = |name| read(Kind::Action, name, "");
    assert_eq!(notes("Honk (Recharge 4–6)").unwrap(), "recharge 4");
    assert_eq!(notes("Honk (2/Day, or 5/Day in Lair; 1/Round)").unwrap(), "uses 2, lair 5, once a round");
    assert_eq!(notes("Honk (Goose Form Only)").unwrap(), "");
    assert!(notes("Honk (Twice a Week)").is_err());
}

#[test]
fn options_become_features() {
    let text = "The goose uses one of the following calls.\nLow Honk. It booms.\nHigh Honk. It uses Peck.";
    assert_eq!(
        read(Kind::Action, "Calls (Recharge 6)", text).unwrap(),
        "recharge 6 | use Peck, cost 1 Low Honk"
    );
}

#[test]
fn a_duration_ends_at_the_right_turn() {
    for (printed, expected) in [
        ("the start of its next turn", "next turn"),
        ("the end of the target's next turn", "end of next turn"),
        ("the start of the goose's next turn", "source's next turn"),
        ("the end of the dire goose's next turn", "end of source's next turn"),
        ("the end of the current turn", "end of turn"),
    ] {
        check_hit(&format!("The target is blinded until {printed}."), &format!("blinded until {expected}"));
    }
}

#[test]
fn a_limit_on_size_covers_only_what_it_is_said_of() {
    check_hit(
        "1 cold damage. If the target is a Small or smaller creature, it is grappled (escape DC 9). Until this \
         grapple ends, the target is restrained.",
        "1 cold, grappled escape 9 if target-small-or-smaller, restrained escape 9 if target-small-or-smaller",
    );
    check_hit(
        "1 cold damage, and the target is knocked prone if it is a Huge or smaller creature.",
        "1 cold, prone if target-huge-or-smaller",
    );
    check(
        Kind::Action,
        "Strength Saving Throw: DC 9, one Large or smaller creature. Failure: 1 Cold damage.",
        "save str 9, 1 cold, only if target-large-or-smaller",
    );
}

#[test]
fn a_restraint_ends_with_a_grapple_that_has_no_dc() {
    check_hit(
        "The target is grappled. Until this grapple ends, the target is restrained.",
        "grappled, restrained (while grappled)",
    );
}

#[test]
fn a_burst_at_death_is_a_trigger() {
    check(
        Kind::Trait,
        "The goose explodes when it dies. Dexterity Saving Throw: DC 9, each creature in a 5-foot Emanation. \
         Failure: 1 Cold damage.",
        "when slain, save dex 9, emanation 5, 1 cold",
    );
}

#[test]
fn lists_of_spells_keep_their_limits_levels_and_notes() {
    check(
        Kind::Trait,
        "The goose is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 15).\n\
         - Cantrips (at will): light, word of geese\n- 1st level (4 slots): mage armor*, hunter’s mark\n\
         * The goose casts these on itself before combat.",
        "spellcasting wis, spell dc 15, caster level 5 | spells at will: Light, Word of Geese | \
         spells Mage Armor (cast before combat), Hunter's Mark | pool first-level slots 4",
    );
    check(
        Kind::Action,
        "(spell save DC 9) **At Will:** _Fly_ (self only, and slowly) **2/Day Each:** _Shatter_ (level 3 version), Web",
        "spell dc 9 | spells at will: Fly (self only, and slowly) | spells 2/day: Shatter at level 3, Web",
    );
    check(
        Kind::Trait,
        "(save DC 9) 1/day: fly (speed: 10), web",
        "spell dc 9 | spells 1/day: Fly (speed: 10), Web",
    );
    check(Kind::Trait, "At will: light\n1/week: hex", " | spells at will: Light");
    check(Kind::Trait, "1st-5th level (2 5th-level slots): hex", " | spells Hex | pool fifth-level slots 2");
}

#[test]
fn a_feature_casts_or_names_only_known_spells() {
    check(
        Kind::Bonus,
        "The goose casts Bless, Shatter (level 3 version), or Web.",
        "casts Bless or Shatter at level 3 or Web",
    );
    check(Kind::Bonus, "The goose casts the _Fear_ spell (spell save DC 9).", "casts Fear, spell dc 9");
    check(Kind::Bonus, "The goose casts a shadow.", "");
    check(Kind::Legendary, "The goose uses Spellcasting to cast Fire Bolt.", "use Fire Bolt");
    check(Kind::Legendary, "The goose casts a cantrip.", "use Fire Bolt");
}

#[test]
fn a_text_cut_anywhere_is_read_without_a_panic() {
    let text = "It casts Fear (level 0 version), é (spell save DC 99999999999) — 999999999999/day: fly ((\nAt will: ï";
    for (offset, _) in text.char_indices() {
        for half in [&text[..offset], &text[offset..]] {
            assert!(!read(Kind::Action, "Trick", half).unwrap_or_default().contains("999"));
        }
    }
}

#[test]
fn regeneration_has_its_limits() {
    let heals = "The goose regains 5 Hit Points at the start of each of its turns";
    check(Kind::Trait, &format!("{heals} if it has at least 1 Hit Point."), "heal 5");
    let stops = "this trait doesn't function on the goose's next turn";
    check(
        Kind::Trait,
        &format!("{heals}. If the goose takes cold damage or damage from soap, {stops}."),
        "heal 5, unless cold",
    );
    check(
        Kind::Trait,
        &format!(
            "{heals}. If the goose takes Cold, Force, or Thunder damage, {stops}. The goose dies only if it \
             starts its turn with 0 Hit Points and doesn't regenerate."
        ),
        "heal 5, unless cold force thunder, from 0",
    );
}
