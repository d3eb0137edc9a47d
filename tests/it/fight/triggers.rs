//! Features that answer by themselves. Each is a line of data, whatever it is called.

use super::Fight;
use super::duel::{fresh, mode, with};
use crate::support::{assert_says, enc, problems, show};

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
    assert_says(&fight.row("Imp"), &["hp 23/30"]);
    assert_eq!(fight.row("Ogre"), "hp 40/40, used Sneak Attack this turn");
    fight.play("use Ogre Club Imp --advantage");
    assert_says(&fight.row("Imp"), &["hp 21/30"]);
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
fn the_dm_is_reminded_of_a_burst_once_as_its_owner_falls() {
    let fight = fresh("trait Burst: when slain, save dex 99, emanation 10, 6 fire");
    assert_eq!(fight.reminders("damage Ogre 39"), "");
    assert_says(&fight.reminders("damage Ogre 1"), &["Ogre's Burst may apply now", "`use Ogre Burst NAMES`"]);
    fight.play("use Ogre Burst Imp");
    assert_eq!(fight.row("Imp"), "hp 24/30");
    assert_eq!(fight.reminders("damage Ogre 1"), "");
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
fn an_aura_catches_an_enemy_within_it_and_reminds_the_dm_when_no_one_has_a_place() {
    let aura = "trait Reek: when enemy turn starts, emanation 10, 3 poison";
    for (place, left) in [(10, 27), (15, 30)] {
        let fight = with(aura, ["hp 40/40, at 0", &format!("hp 30/30, at {place}")]);
        fight.turns(2);
        assert_says(&fight.row("Imp"), &[&format!("hp {left}/30")]);
    }
    let fight = fresh(aura);
    assert_eq!(fight.reminders("next"), "");
    assert_says(&fight.reminders("next"), &["Ogre's Reek may apply now", "`use Ogre Reek Imp`"]);
    assert_eq!(fight.row("Imp"), "hp 30/30");
    fight.play("use Ogre Reek Imp");
    assert_eq!(fight.row("Imp"), "hp 27/30");
}

#[test]
fn a_trait_answers_the_end_of_an_enemys_turn_and_not_its_start() {
    let fight =
        with("trait Chill: when enemy turn ends, emanation 5, 3 cold", ["hp 40/40, at 0", "hp 30/30, at 5"]);
    fight.play("next");
    assert_says(&fight.row("Imp"), &["hp 27/30"]);
    fight.play("next");
    assert_says(&fight.row("Imp"), &["hp 27/30"]);
}

#[test]
fn a_burst_hurts_only_those_who_are_known_to_be_near() {
    for (place, left) in [(10, 24), (15, 30)] {
        let rows = ["hp 1/40, at 0", &format!("hp 30/30, at {place}")];
        let fight = with("trait Burst: when slain, emanation 10, 6 fire", rows);
        fight.play("damage Ogre 1");
        assert_says(&fight.row("Imp"), &[&format!("hp {left}/30")]);
    }
}

#[test]
fn absorption_heals_for_its_own_type_of_damage_alone() {
    let fight = with("trait Fire Absorption\n  immune fire", ["hp 20/40", "hp 30/30"]);
    fight.play("damage Ogre 5 fire");
    assert_eq!(fight.row("Ogre"), "hp 25/40");
    fight.play("damage Ogre 5 cold");
    assert_eq!(fight.row("Ogre"), "hp 20/40");
}

#[test]
fn a_bloodied_trait_starts_at_half_hit_points() {
    for (hp, expected) in [("hp 21/40", "straight"), ("hp 20/40", "advantage")] {
        let fight = with("trait Bloodied Frenzy", [hp, "hp 30/30"]);
        assert_eq!(mode(&fight, "use Ogre Club Imp", "hit"), expected);
        assert_eq!(mode(&fight, "use Imp Hex Ogre", "save"), expected);
    }
}

#[test]
fn a_relentless_trait_holds_only_against_a_small_blow() {
    for (damage, left) in [(7, "hp 1/40"), (8, "hp 0/40")] {
        let fight =
            with("trait Relentless: when dropping if damage-7-or-less, survive", ["hp 5/40", "hp 30/30"]);
        fight.play(&format!("damage Ogre {damage}"));
        assert_says(&fight.row("Ogre"), &[left]);
    }
}

#[test]
fn a_swarm_regains_nothing() {
    for (line, row) in [("trait Swarm", "hp 20/40"), ("", "hp 25/40")] {
        let fight = with(line, ["hp 20/40", "hp 30/30"]);
        fight.play("heal Ogre 5");
        assert_eq!(fight.row("Ogre"), row);
    }
}

#[test]
fn a_trait_can_make_a_hit_critical_or_make_it_miss() {
    let fight = fresh("trait Finisher: when attacking if target-hurt, critical");
    assert_eq!(fight.events("use Ogre Club Imp --seed 2", "hit")[0]["critical"], false);
    assert_eq!(fight.events("use Ogre Club Imp --seed 2", "hit")[0]["critical"], true);
    let fight = fresh("trait Wind Wall: when attacked if not melee, miss");
    assert_eq!(fight.events("use Imp Dart Ogre --seed 2", "miss").len(), 1);
    assert_eq!(fight.events("use Imp Sting Ogre --seed 2", "hit").len(), 1);
}

#[test]
fn a_trait_with_a_chance_fires_on_the_high_faces() {
    let mut seen = [false; 2];
    for seed in 1..=8 {
        let fight = fresh("trait Rage: when damaged, chance 1/2, self effect Raging (ac -1)");
        let roll = &fight.events(&format!("damage Ogre 1 --seed {seed}"), "chance")[0]["roll"];
        assert_eq!(fight.row("Ogre").contains("Raging"), roll == 2);
        seen[usize::from(roll == 2)] = true;
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
fn words_with_a_moment_are_shown_at_that_moment_alone() {
    let fight = fresh("trait Omen: when turn starts\n    text: A crow lands.");
    assert_eq!(fight.reminders("next"), "Yours to play, from Ogre's Omen: A crow lands.\n");
    assert_eq!(fight.reminders("next"), "");
}

#[test]
fn the_words_below_an_also_wait_for_its_moment() {
    let fight = fresh("action Mark: 1 force\n    also: when turn starts\n    text: The mark glows.");
    assert_eq!(fight.reminders("use Ogre Mark Imp"), "");
    assert_says(&fight.reminders("next"), &["The mark glows."]);
}

#[test]
fn an_action_says_what_is_left_to_the_dm_but_not_its_details() {
    let fight =
        fresh("action Curse: 1 necrotic\n    text: The target must lie.\n    detail: It smells of soot.");
    assert_eq!(
        fight.reminders("use Ogre Curse Imp"),
        "Yours to play, from Ogre's Curse: The target must lie.\n"
    );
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

#[test]
fn damage_is_added_up_over_one_turn_and_answered_as_that_turn_ends() {
    for (second, row) in [(4, "hp 31/40"), (5, "hp 30/40, prone")] {
        let fight = fresh("trait Reel: when damaged, after 10 damage, self effect prone");
        fight.play("damage Ogre 5");
        fight.play(&format!("damage Ogre {second}"));
        assert!(!fight.row("Ogre").contains("prone"));
        fight.play("next");
        assert_eq!(fight.row("Ogre"), row);
    }
}

#[test]
fn damage_that_the_dm_enters_comes_from_whoever_has_the_turn() {
    let fight = with("trait Gloat: when damaged if target-prone, heal 2", ["hp 40/40", "hp 30/30, prone"]);
    fight.play("damage Ogre 5");
    assert_eq!(fight.row("Ogre"), "hp 37/40");
    fight.play("next");
    fight.play("damage Ogre 5");
    assert_eq!(fight.row("Ogre"), "hp 32/40");
}

#[test]
fn an_aura_catches_an_ally_only_if_it_says_so() {
    for (clause, left) in [(", friend or foe", "hp 27/30"), ("", "hp 30/30")] {
        for stage in ["turn starts", "enemy turn ends"] {
            let aura = format!("trait Heat: when {stage}, emanation 5, 3 fire{clause}");
            let text = with(&aura, ["hp 40/40, at 0", "hp 30/30, at 5"]).text();
            let fight = Fight::of(&text.replace("  allies\n    Imp", "  Imp"));
            fight.play("next");
            assert_says(&fight.row("Imp"), &[left]);
        }
    }
}
