//! Reactions and legendary actions, and how often they can be taken.

use super::Fight;
use super::duel::{fresh, with};
use crate::support::assert_says;

const PARRY: &str = "reaction Parry: when about to be hit if melee, self effect Parry (ac +90)";

#[test]
fn a_parry_turns_one_attack_aside_and_is_gone() {
    let fight = fresh(PARRY);
    fight.play("use Imp Sting Ogre --react Ogre --seed 2");
    assert_eq!(fight.row("Ogre"), "hp 40/40, used reaction");
    fight.play("use Imp Sting Ogre --react Ogre --seed 2");
    assert_eq!(fight.row("Ogre"), "hp 38/40, used reaction");
    fight.play("next");
    assert_eq!(fight.row("Ogre"), "hp 38/40");
}

#[test]
fn a_parry_is_offered_only_when_it_would_have_helped() {
    assert_says(&fresh(PARRY).reminders("use Imp Sting Ogre --seed 2"), &["Parry", "`--react Ogre`"]);
    assert_eq!(fresh(PARRY).reminders("use Imp Dart Ogre --seed 2"), "");
    assert_eq!(fresh(&PARRY.replace("+90", "+2")).reminders("use Imp Sting Ogre --seed 2"), "");
    assert_eq!(with(PARRY, ["hp 40/40, stunned", "hp 30/30"]).reminders("use Imp Sting Ogre --seed 2"), "");
}

#[test]
fn a_natural_20_cannot_be_parried() {
    let fight = fresh(PARRY);
    assert_eq!(fight.events("use Imp Sting Ogre --react Ogre --seed 1", "hit")[0]["roll"]["natural"], 20);
    assert_eq!(fight.row("Ogre"), "hp 38/40");
}

#[test]
fn a_riposte_follows_the_parry_that_made_an_attack_miss() {
    let fight = fresh(&format!("{PARRY}, use Club"));
    fight.play("use Imp Sting Ogre --seed 2");
    assert_eq!(fight.row("Imp"), "hp 30/30");
    fight.play("use Imp Sting Ogre --react Ogre --seed 2");
    assert_eq!(fight.row("Imp"), "hp 28/30");
}

#[test]
fn a_reaction_halves_or_reduces_damage_when_it_is_taken() {
    for (response, left) in [("halve", 36), ("reduce 5", 37), ("reduce 50", 40)] {
        let line = format!("reaction Brace: when taking damage, {response}");
        let fight = fresh(&line);
        fight.play("use Imp Blast Ogre --react Ogre");
        assert_eq!(fight.row("Ogre"), format!("hp {left}/40, used reaction"));
        let fight = fresh(&line);
        fight.play("use Imp Blast Ogre");
        assert_eq!(fight.row("Ogre"), "hp 32/40");
    }
}

#[test]
fn all_of_a_creatures_reactions_share_the_one_use() {
    let fight = fresh("reaction Kick: 1 force\n  reaction Shove: 1 force");
    fight.play("use Ogre Kick Imp");
    assert_says(&fight.refusal("use Ogre Shove Imp"), &["reaction"]);
}

#[test]
fn a_reactive_creature_has_a_reaction_on_every_turn() {
    for (line, status) in [("trait Reactive", 0), ("", 1)] {
        let text = fresh(&format!("reaction Kick: 1 force\n  {line}")).text();
        let fight = Fight::of(
            &text
                .replace("    10 Ogre", "    15 Ana\n    10 Ogre")
                .replace("encounter", "party\n  Ana: level 1\nencounter"),
        );
        fight.play("use Ogre Kick Imp");
        assert_eq!(fight.run("use Ogre Kick Imp").status, 1);
        fight.play("next");
        assert_eq!(fight.run("use Ogre Kick Imp").status, status, "{line}");
    }
}

#[test]
fn an_ooze_splits_in_two_only_for_the_damage_that_splits_it() {
    let fight =
        fresh("reaction Split: when taking damage if slashing and hp-10-or-more, splits\n  immune slashing");
    assert!(fight.events("damage Ogre 3 fire --react Ogre", "split").is_empty());
    assert_eq!(fight.events("damage Ogre 3 slashing --react Ogre", "split").len(), 1);
    assert_eq!(fight.text().matches("hp 18/18").count(), 2, "{}", fight.text());
}

#[test]
fn a_legendary_action_waits_for_someone_elses_turn_and_keeps_to_its_limit() {
    let fight =
        fresh("legendary uses 3\n  legendary Lash: 1 force\n  legendary Glare: 1 psychic, once a round");
    fight.play("use Ogre Glare Imp");
    assert_says(&fight.refusal("use Ogre Glare Imp"), &["Glare"]);
    fight.play("use Ogre Lash Imp");
    fight.play("next");
    assert_says(&fight.refusal("use Ogre Lash Imp"), &["after another's turn"]);
    fight.play("next");
    fight.play("use Ogre Glare Imp");
    assert_eq!(fight.row("Imp"), "hp 27/30");
}

#[test]
fn a_row_can_name_an_action_that_shares_anothers_recharge() {
    let lines = "action Fire: 3 fire, recharge 5\n  action Sleep: blinded, cost 1 Fire";
    let fight = with(lines, ["hp 40/40, used Sleep", "hp 30/30"]);
    assert_says(&fight.refusal("use Ogre Fire Imp"), &["has not recharged"]);
}
