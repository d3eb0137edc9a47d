//! What a hit does beyond its damage, and actions that strike several times.

use super::Fight;
use super::duel::{fresh, mode, with};
use crate::support::{Client, assert_says};

#[test]
fn a_drained_maximum_falls_by_the_damage_taken_and_adds_up() {
    let fight = fresh("action Touch: attack +40, 3 cold, 5 necrotic, drain hp necrotic");
    fight.play("use Ogre Touch Imp");
    fight.play("use Ogre Touch Imp");
    fight.play("heal Imp 30");
    assert_eq!(fight.hp("Imp"), [20, 20]);
}

#[test]
fn a_drain_needs_its_save_to_fail() {
    for (save, maximum) in [("--saved", 30), ("--failed", 25)] {
        let fight = fresh("action Touch: attack +40, 5 necrotic, save con 10, drain hp");
        fight.play(&format!("use Ogre Touch Imp {save} Imp"));
        assert_eq!(fight.hp("Imp"), [25, maximum]);
    }
}

#[test]
fn a_maximum_or_a_score_of_0_is_death() {
    for drain in ["drain hp 15", "drain con 5"] {
        let fight = fresh(&format!("action Touch: {drain}"));
        assert!(fight.events("use Ogre Touch Imp", "death").is_empty());
        assert_eq!(fight.events("use Ogre Touch Imp", "death").len(), 1, "{drain}");
    }
}

#[test]
fn a_raised_maximum_is_the_one_that_is_shown() {
    let fight = fresh("action Aid: willing, effect Aid (hp +5), heal 5");
    fight.play("use Ogre Aid Imp");
    assert_says(&fight.run("heal Imp 9").ok(), &["Imp   35/35"]);
    assert_says(
        &Client::editing(&fight.text().replace("hp 35/30", "hp 35/30, -1")).hints().concat(),
        &["34/35"],
    );
    fight.play("remove Imp Aid");
    assert_eq!(fight.row("Imp"), "hp 30/30");
}

#[test]
fn a_leech_regains_what_was_taken_and_nothing_on_a_miss() {
    let fight = with(
        "action Bite: attack +40, 8 bludgeoning, leech\n  action Snap: attack -40, 8 cold, leech",
        ["hp 20/40", "hp 30/30"],
    );
    fight.play("use Ogre Snap Imp --seed 2");
    assert_eq!(fight.row("Ogre"), "hp 20/40");
    fight.play("use Ogre Bite Imp");
    assert_eq!([fight.row("Ogre"), fight.row("Imp")], ["hp 24/40", "hp 26/30"]);
}

#[test]
fn temporary_hit_points_do_not_add_up() {
    let fight = with("action Ward: self temp 6", ["hp 40/40, temp 4", "hp 30/30"]);
    fight.play("use Ogre Ward");
    fight.play("use Ogre Ward");
    assert_eq!(fight.row("Ogre"), "hp 40/40, temp 6");
}

#[test]
fn a_rider_keeps_to_its_circumstance() {
    let line = "action Word: dies if target-hp-20-or-less";
    assert!(with(line, ["hp 40/40", "hp 21/30"]).events("use Ogre Word Imp", "death").is_empty());
    assert_eq!(with(line, ["hp 40/40", "hp 20/30"]).events("use Ogre Word Imp", "death").len(), 1);
}

#[test]
fn a_size_limit_is_seen_from_the_stat_block() {
    for (size, row) in [("medium", "hp 29/30, prone"), ("small", "hp 29/30")] {
        let fight = fresh(&format!("action Trip: attack +40, 1 cold, prone if target-{size}-or-smaller"));
        fight.play("use Ogre Trip Imp");
        assert_eq!(fight.row("Imp").replace(" by Ogre", ""), row);
    }
}

#[test]
fn an_action_ends_only_the_conditions_that_it_names() {
    let fight = with(
        "action Cleanse: willing, ends poisoned or charmed",
        ["hp 40/40", "hp 30/30, poisoned, blinded"],
    );
    fight.play("use Ogre Cleanse Imp");
    assert_eq!(fight.row("Imp"), "hp 30/30, blinded");
}

const SWALLOW: &str = "action Gulp: only if target-held, ends grappled, \
    effect Swallowed (blinded, restrained, 3 acid each source turn, ends with source)\n  \
    also: when damaged if damage-10-or-more, self save con 99, frees Swallowed";

#[test]
fn only_someone_held_is_swallowed_and_a_hard_blow_brings_them_up() {
    assert_says(&fresh(SWALLOW).refusal("use Ogre Gulp Imp"), &["Gulp"]);
    let fight = with(SWALLOW, ["hp 40/40", "hp 30/30, grappled by Ogre"]);
    fight.play("use Ogre Gulp Imp");
    fight.play("next");
    fight.play("damage Ogre 9");
    assert_says(&fight.row("Imp"), &["hp 27/30, Swallowed"]);
    fight.play("damage Ogre 10");
    assert_eq!(fight.row("Imp"), "hp 27/30, prone");
}

#[test]
fn every_ray_is_fired() {
    let fight = fresh("action Rays: attack +40, range 60, targets 3, 2 magical fire");
    assert_eq!(fight.events("use Ogre Rays Imp", "hit").len(), 3);
    assert_eq!(fight.row("Imp"), "hp 24/30");
}

#[test]
fn a_multiattack_can_be_a_step() {
    let fight = fresh("multiattack 2 Club\n  legendary uses 1\n  legendary Frenzy: use Multiattack");
    assert_eq!(fight.events("use Ogre Frenzy Imp", "hit").len(), 2);
}

#[test]
fn a_multiattack_moves_on_from_someone_who_drops_or_else_stops() {
    for (targets, brom) in [("Aria", "hp 40/40"), ("Aria, Brom", "hp 20/40")] {
        let text = Fight::with(["hp 5/30", "hp 52/52", "hp 40/40"]).text();
        let fight = Fight::of(&text.replace("2 Claw", "3 Zap"));
        fight.play(&format!("use Hag Multiattack {targets}"));
        assert_says(&fight.row("Aria"), &["hp 0/30", "saves 0/0"]);
        assert_eq!(fight.row("Brom"), brom);
    }
}

#[test]
fn a_hold_has_room_for_only_so_many() {
    let hag = |limit: &str| {
        let text = Fight::with(["hp 30/30", "hp 52/52", "hp 40/40"]).text();
        let fight = Fight::of(&text.replace("10 force", &format!("10 force, grappled, {limit}")));
        fight.play("use Hag Zap Aria");
        fight
    };
    for (limit, row) in [("holds 1", "hp 30/40"), ("holds 2", "hp 30/40, grappled by Hag")] {
        let fight = hag(limit);
        fight.play("use Hag Zap Brom");
        assert_eq!(fight.row("Brom"), row);
    }
    let fight = hag("holds only 1");
    assert_says(&fight.refusal("use Hag Zap Brom"), &["holding someone else"]);
    fight.play("use Hag Zap Aria");
    fight.play("remove Aria grappled");
    fight.play("use Hag Zap Brom");
}

#[test]
fn an_action_can_hinder_its_own_save_and_be_magical() {
    let fight = fresh("action Gaze: save wis 12, blinded, save has disadvantage if target-hurt");
    assert_eq!(mode(&fight, "use Ogre Gaze Imp", "save"), "straight");
    fight.play("damage Imp 1");
    assert_eq!(mode(&fight, "use Ogre Gaze Imp", "save"), "disadvantage");
    for (clause, expected) in [(", magical", "advantage"), ("", "straight")] {
        let fight = fresh(&format!("trait Magic Resistance\n  action Gaze: save wis 12, blinded{clause}"));
        assert_eq!(mode(&fight, "use Ogre Gaze Ogre", "save"), expected);
    }
}

#[test]
fn a_rider_can_wait_for_the_blow_that_fells_its_target() {
    for (hp, is_blinded) in [(6, false), (5, true), (0, false)] {
        let text = Fight::with([&format!("hp {hp}/30"), "", ""]).text();
        let fight = Fight::of(&text.replace("1 force", "5 force, blinded if target-felled"));
        fight.play("use Hag Lash Aria");
        assert_eq!(fight.row("Aria").contains("blinded"), is_blinded, "{hp}");
    }
}

#[test]
fn an_attack_still_hits_someone_who_is_immune_to_its_save() {
    let fight = fresh("action Bite: attack +40, 2 cold, save con 12, poisoned, immune after success");
    fight.play("use Ogre Bite Imp --saved Imp");
    assert!(fight.events("use Ogre Bite Imp", "save").is_empty());
    assert_says(&fight.row("Imp"), &["hp 26/30"]);
}

#[test]
fn the_dm_is_told_of_a_choice_of_damage_and_can_make_it() {
    let fight = fresh("action Orb: 3 fire or cold");
    assert_says(&fight.play("use Ogre Orb Imp"), &["`--if cold`", "takes 3 fire"]);
    assert_eq!(fight.events("use Ogre Orb Imp --if cold", "damage")[0]["damage_type"], "cold");
}

#[test]
fn a_venom_takes_hold_only_if_it_is_what_fells_the_target() {
    for (hp, is_blinded) in [(3, false), (4, true), (8, true), (9, false)] {
        let text = Fight::with([&format!("hp {hp}/30"), "", ""]).text();
        let fight =
            Fight::of(&text.replace("1 force", "3 piercing, 5 poison, blinded if target-felled-by-poison"));
        fight.play("use Hag Lash Aria");
        assert_eq!(fight.row("Aria").contains("blinded"), is_blinded, "{hp}");
    }
}

#[test]
fn barbs_hurt_only_whoever_is_grappling_their_owner() {
    for (items, left) in [("hp 40/40, grappled by Imp", "hp 27/30"), ("hp 40/40", "hp 30/30")] {
        let fight =
            with("trait Barbs: when turn starts, only if target-holding, 3 piercing", [items, "hp 30/30"]);
        fight.play("next");
        assert_eq!(fight.row("Imp"), left);
    }
}
