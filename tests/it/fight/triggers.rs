//! Features that answer by themselves. Each is a line of data, whatever it is called.

use super::Fight;
use crate::support::{assert_says, each, enc, problems, show};

/// An Ogre with one more line, against an Imp that always hits it and that it always hits. It is the Imp's turn.
fn with(line: &str, rows: [&str; 2]) -> Fight {
    Fight::of(&format!(
        "creature Ogre\n  cr 2, ac 1, hp 40, dex 10, con 10, wis 10\n  action Club: attack +40, reach 5, 4 bludgeoning\n  {line}\n\
         creature Imp\n  cr 1, ac 1, hp 30, con 10, resist nonmagical bludgeoning\n  action Sting: attack +40, reach 5, 2 piercing\n  \
         action Dart: attack +40, range 30, 2 fire\n  action Blast: save dex 99, 8 magical fire, half\n  action Hex: save wis 99, blinded\n\
         encounter\n  Ogre\n  Imp\n  initiative\n  > 20 Imp: {}\n    10 Ogre: {}\n",
        rows[1], rows[0]
    ))
}

fn fresh(line: &str) -> Fight {
    with(line, ["hp 40/40", "hp 30/30"])
}

fn mode(fight: &Fight, words: &str, event: &str) -> String {
    fight.events(words, event)[0]["roll"]["edge"].as_str().unwrap().to_owned()
}

#[test]
fn a_trait_gives_its_attacks_advantage_only_while_its_condition_holds() {
    let fight = fresh("trait Scent of Blood: when attacking if target-hurt, advantage");
    assert_eq!(mode(&fight, "use Ogre Club Imp", "hit"), "straight");
    assert_eq!(mode(&fight, "use Ogre Club Imp", "hit"), "advantage");
}

#[test]
fn a_trait_hinders_attacks_on_its_owner() {
    let fight = fresh("trait Blur: when attacked if not melee, disadvantage");
    assert_eq!(mode(&fight, "use Imp Dart Ogre", "hit"), "disadvantage");
    assert_eq!(mode(&fight, "use Imp Sting Ogre", "hit"), "straight");
}

#[test]
fn pack_tactics_waits_for_the_dm_to_say_that_an_ally_is_there() {
    let fight = fresh("trait Pack Tactics");
    assert_eq!(mode(&fight, "use Ogre Club Imp", "hit"), "straight");
    assert_eq!(mode(&fight, "use Ogre Club Imp --if ally-adjacent", "hit"), "advantage");
}

#[test]
fn a_trait_with_its_own_trigger_takes_nothing_from_the_library() {
    assert_eq!(mode(&fresh("trait Magic Resistance"), "use Imp Blast Ogre", "save"), "advantage");
    let changed = fresh("trait Magic Resistance: when saving if wis, advantage");
    assert_eq!(mode(&changed, "use Imp Blast Ogre", "save"), "straight");
    assert_eq!(mode(&changed, "use Imp Hex Ogre", "save"), "advantage");
}

#[test]
fn extra_damage_is_part_of_the_hit_and_comes_once_a_turn() {
    let fight = with("trait Sneak Attack: 7 if sneak-attack", ["hp 40/40", "hp 30/30, concentrating"]);
    fight.play("use Ogre Club Imp --disadvantage --if ally-adjacent --seed 3");
    assert_says(&fight.row("Imp"), &["hp 28/30"]);
    fight.play("add Imp concentrating");
    assert_eq!(fight.events("use Ogre Club Imp --advantage", "concentration-check").len(), 1);
    assert_says(&fight.row("Imp"), &["hp 19/30"]);
    assert_eq!(fight.row("Ogre"), "hp 40/40, used Sneak Attack this turn");
    fight.play("use Ogre Club Imp --advantage");
    assert_says(&fight.row("Imp"), &["hp 17/30"]);
    fight.play("next");
    assert_eq!(fight.row("Ogre"), "hp 40/40");
}

#[test]
fn a_smite_is_spent_only_when_the_dm_asks() {
    let fight = fresh("trait Smite: when hitting, 9 radiant, uses 1");
    fight.play("use Ogre Club Imp");
    assert_eq!([fight.row("Ogre"), fight.row("Imp")], ["hp 40/40", "hp 28/30"]);
    fight.play("use Ogre Club Imp --with smite");
    assert_eq!([fight.row("Ogre"), fight.row("Imp")], ["hp 40/40, used Smite", "hp 17/30"]);
    assert_says(&fight.refusal("use Ogre Club Imp --with Smit"), &["Did you mean `Smite`?"]);
}

#[test]
fn a_trait_strikes_back_at_whoever_hits_it() {
    let fight = fresh("trait Spines: when hit if melee, 3 piercing");
    fight.play("use Imp Dart Ogre");
    assert_eq!(fight.row("Imp"), "hp 30/30");
    fight.play("use Imp Sting Ogre");
    assert_eq!(fight.row("Imp"), "hp 27/30");
}

#[test]
fn a_trait_answers_one_type_of_damage() {
    let fight = fresh("trait Dread of Fire: when damaged if fire, self effect Shaken (ac -1)");
    fight.play("damage Ogre 3 cold");
    assert_eq!(fight.row("Ogre"), "hp 37/40");
    fight.play("damage Ogre 3 fire");
    assert_eq!(fight.row("Ogre"), "hp 34/40, Shaken (ac -1)");
}

#[test]
fn a_trait_keeps_its_owner_standing_once() {
    let fight = fresh("trait Stubborn: when dropping, survive, uses 1");
    fight.play("damage Ogre 50");
    assert_eq!(fight.row("Ogre"), "hp 1/40, used Stubborn");
    fight.play("damage Ogre 1");
    assert_says(&fight.row("Ogre"), &["hp 0/40"]);
}

#[test]
fn a_burst_is_rolled_for_the_dm_as_its_owner_falls() {
    let fight = fresh("trait Burst: when slain, save dex 12, emanation 10, 6 fire");
    assert!(fight.events("damage Ogre 39", "unapplied").is_empty());
    assert_eq!(each(&fight.events("damage Ogre 1", "unapplied").into(), "amount"), serde_json::json!([6]));
    assert!(fight.events("damage Ogre 1", "unapplied").is_empty());
}

#[test]
fn a_trait_acts_as_its_owners_turn_ends() {
    let fight = with("trait Mend: when turn ends, heal 5", ["hp 20/40", "hp 30/30"]);
    fight.play("next");
    assert_eq!(fight.row("Ogre"), "hp 20/40");
    fight.play("next");
    assert_eq!(fight.row("Ogre"), "hp 25/40");
}

#[test]
fn two_traits_that_answer_each_other_come_to_an_end() {
    let text = fresh("trait Echo: when damaged, 1 thunder")
        .text()
        .replace("Imp\n  cr 1", "Imp\n  trait Echo: when damaged, 1 thunder\n  cr 1");
    assert_eq!(Fight::of(&text).events("use Imp Sting Ogre", "damage").len(), 9);
}

#[test]
fn a_trigger_that_could_do_nothing_is_pointed_out() {
    for (line, says) in [
        ("trait A: advantage", "`advantage` does nothing without `when attacking`"),
        ("trait A: when saving, 2d6 fire", "`2d6 fire` cannot happen `when saving`"),
        ("trait A: when atacking, advantage", "Did you mean `attacking`?"),
        ("action A: attack +5, 1d6 fire if target-pron", "Did you mean `target-prone`?"),
        ("action A: attack +str, 1d6 fire", "`attack +str` needs a number"),
        ("action A: save dex, 1d6 fire", "`save dex` needs a number"),
    ] {
        let checked = enc(&["check", "-", "--strict"], &format!("creature Hag: cr 1\n  {line}\n"));
        assert_eq!(checked.status, 1, "{line}");
        assert_says(&(checked.out + &checked.err), &[says]);
    }
}

#[test]
fn the_library_is_a_clean_file() {
    assert_eq!(problems(&show(include_str!("../../../src/bestiary/data/traits.enc"))), [""; 0]);
}

#[test]
fn a_rogue_has_evasion_at_the_table() {
    let text = |level| {
        fresh("")
            .text()
            .replace("creature Ogre", &format!("party\n  Pip: level {level}, rogue, hp 50\ncreature Ogre"))
            + "     5 Pip\n"
    };
    for (level, left) in [(6, "hp 42/50"), (7, "hp 46/50")] {
        let fight = Fight::of(&text(level));
        fight.play("use Imp Blast Pip");
        assert_eq!(fight.row("Pip"), left);
    }
}
