//! Invented monsters, in both editions' wording. Figures are compared in their written form.

use super::*;
use crate::import::prose::written;

fn actions() -> Vec<Action> {
    vec![
        Action::new("Peck", "Melee Attack Roll: +4"),
        Action::new("Barbed Spur", "Melee Attack Roll: +4"),
        Action::new("Quill", "Ranged Attack Roll: +4"),
        Action::new("Honk", "Wisdom Saving Throw: DC 12"),
    ]
}

#[track_caller]
fn check(kind: Kind, text: &str, expected: &str) {
    let clauses = figures(kind, "Trick", text, &actions()).unwrap();
    assert_eq!(clauses.iter().map(written::clause).collect::<Vec<_>>().join(", "), expected);
}

#[track_caller]
fn check_hit(hit: &str, expected: &str) {
    let text = format!("Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: {hit}");
    check(Kind::Action, &text, &format!("attack +4, reach 5, {expected}"));
}

#[track_caller]
fn check_multiattack(text: &str, expected: &[&str]) {
    assert_eq!(
        multiattack(text, &actions()).unwrap().iter().map(written::routine).collect::<Vec<_>>(),
        expected
    );
}

fn parts(name: &str, text: &str) -> Result<Vec<(Title, Passage)>> {
    split(&Passage { kind: Kind::Action, name: name.to_owned(), text: text.to_owned() })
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
fn occasional_damage_is_tagged() {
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
        "1d8 cold, 1d4 cold if ongoing",
    );
}

#[test]
fn a_demand_on_the_target_tags_everything() {
    check(
        Kind::Bonus,
        "Strength Saving Throw: DC 11, one creature Grappled by the goose. Failure: 9 (2d8) Thunder damage, and \
         the target has the Deafened condition for 2 hours. Success: Half damage.",
        "save str 11, 2d8 thunder if target-grappled, half, deafened for 2 hours if target-grappled",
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
        "save cha 10, poisoned for 3 minutes save ends cha 10, stunned for 3 minutes save ends cha 10",
    );
}

#[test]
fn a_second_failure_has_its_own_ending() {
    check(
        Kind::Action,
        "Wisdom Saving Throw: DC 14, each creature in a 25-foot Cone. First Failure: The target has the Charmed \
         condition until the end of its next turn. Second Failure: The target has the Stunned condition and \
         repeats the save at the end of each of its turns. After 1 minute, it succeeds automatically.",
        "save wis 14, cone 25, charmed for 1 round, stunned for 1 minute save ends wis 14 if second-failure",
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
    check(Kind::Trait, "A creature that touches the goose takes 2 (1d4) cold damage.", "1d4 cold if touched");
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
        assert!(figures(Kind::Action, "Trick", text, &actions()).is_err(), "{text}");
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
        assert!(multiattack(text, &actions()).is_err(), "{text}");
    }
}

#[test]
fn notes_become_clauses() {
    let title = |name| parts(name, "").map(|mut parts| parts.remove(0).0);
    assert_eq!(title("Honk (Recharge 4–6)").unwrap().usage, [Clause::Recharge(4)]);
    assert_eq!(
        title("Honk (2/Day, or 5/Day in Lair)").unwrap().usage,
        [Clause::Uses { count: 2, in_lair: Some(5) }]
    );
    assert_eq!(title("Honk (Goose Form Only)").unwrap(), Title { name: "Honk".to_owned(), usage: vec![] });
    assert!(title("Honk (Twice a Week)").is_err());
}

#[test]
fn options_become_features() {
    let text = "The goose uses one of the following calls.\nLow Honk. It booms.\nHigh Honk. It squeals.";
    let options = parts("Calls (Recharge 6)", text).unwrap();
    assert_eq!(options.iter().map(|(title, _)| &title.name).collect::<Vec<_>>(), ["Low Honk", "High Honk"]);
    assert!(options.iter().all(|(title, _)| title.usage == [Clause::Recharge(6)]));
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
