//! What an effect does while it lasts, and the moment at which it ends.

use super::Fight;
use super::duel::{fresh, mode, with};
use crate::support::assert_says;

/// How many turns end before Brom is rid of an effect that the Hag gives him on her turn. Brom is next, and then Aria.
fn turns_until_gone(duration: &str) -> usize {
    let text = Fight::with(["", "hp 52/52", "hp 40/40"]).text();
    let fight = Fight::of(
        &text.replace("  legendary Lash", &format!("  action Daze: blinded {duration}\n  legendary Lash")),
    );
    fight.play("next");
    fight.play("use Hag Daze Brom");
    let is_gone = |_: &usize| {
        fight.play("next");
        !fight.row("Brom").contains("blinded")
    };
    (1..=6).find(is_gone).unwrap()
}

#[test]
fn each_next_turn_duration_ends_at_its_own_moment() {
    for (duration, turns) in [
        ("until end of turn", 1),
        ("until next turn", 1),
        ("until end of next turn", 2),
        ("until source's next turn", 3),
        ("until end of source's next turn", 4),
    ] {
        assert_eq!(turns_until_gone(duration), turns, "{duration}");
    }
}

#[test]
fn a_dm_can_type_a_duration_that_names_someone() {
    let fight = Fight::with(["", "hp 52/52, blinded until end of Aria's next turn", ""]);
    fight.turns(3);
    assert_says(&fight.row("Hag"), &["blinded"]);
    fight.play("next");
    assert_eq!(fight.row("Hag"), "hp 52/52");
}

#[test]
fn damage_recurs_at_the_moment_that_its_effect_names() {
    for (timing, left) in [
        ("each turn", [30, 27]),
        ("at turn end", [27, 27]),
        ("each source turn", [27, 27]),
        ("at source turn end", [30, 27]),
    ] {
        let fight = with("", ["hp 40/40", &format!("hp 30/30, Acid (3 acid {timing}) by Ogre")]);
        for hp in left {
            fight.play("next");
            assert_says(&fight.row("Imp"), &[&format!("hp {hp}/30")]);
        }
    }
}

#[test]
fn a_restraint_ends_with_the_grapple_that_caused_it_and_no_other() {
    let fight =
        fresh("action Grab: grappled escape 13, restrained escape 13\n  action Web: restrained escape 12");
    fight.play("use Ogre Grab Imp");
    fight.play("remove Imp grappled");
    assert_eq!(fight.row("Imp"), "hp 30/30");
    fight.play("use Ogre Web Imp");
    fight.play("damage Ogre 40");
    assert_says(&fight.row("Imp"), &["restrained"]);
}

#[test]
fn a_condition_inside_an_effect_does_nothing_to_someone_who_is_immune() {
    let row = ["hp 40/40, Sick (poisoned)", "hp 30/30"];
    assert_eq!(mode(&with("", row), "use Ogre Club Imp --seed 2", "hit"), "disadvantage");
    assert_eq!(mode(&with("immune poisoned", row), "use Ogre Club Imp --seed 2", "hit"), "straight");
}

#[test]
fn an_effect_ends_on_its_own_occasion_and_no_other() {
    let moves = [
        ("on damage", "damage Ogre 1"),
        ("on healing", "heal Ogre 1"),
        ("on attack", "use Ogre Club Imp"),
        ("on save", "use Imp Hex Ogre"),
    ];
    for (occasion, _) in moves {
        for (other, words) in moves {
            let fight = with("", [&format!("hp 30/40, Mark (ends {occasion})"), "hp 30/30"]);
            fight.play(words);
            assert_eq!(fight.row("Ogre").contains("Mark"), occasion != other, "{occasion}, {words}");
        }
    }
}

#[test]
fn a_miss_can_deal_half_and_only_damage_that_is_dealt_breaks_a_veil() {
    let lines =
        "action Splash: attack -40, 9 acid, half on miss, blinded\n  action Swing: attack -40, 9 acid";
    let fight = with(lines, ["hp 40/40, Veil (ends on dealing damage)", "hp 30/30"]);
    fight.play("use Ogre Swing Imp --seed 2");
    assert_says(&fight.row("Ogre"), &["Veil"]);
    fight.play("use Ogre Splash Imp --seed 2");
    assert_eq!([fight.row("Ogre"), fight.row("Imp")], ["hp 40/40", "hp 26/30"]);
}

#[test]
fn a_second_failed_save_brings_the_next_stage() {
    for (dc, row) in [(99, "petrified"), (1, "hp 30/30")] {
        let fight =
            with("", ["hp 40/40", &format!("hp 30/30, restrained (then petrified) save ends con {dc}")]);
        fight.play("next");
        assert_says(&fight.row("Imp"), &[row]);
        assert!(!fight.row("Imp").contains("restrained"));
    }
}

#[test]
fn someone_who_has_saved_once_is_spared() {
    for (save, saves_again) in [("--saved", 0), ("--failed", 1)] {
        let fight = fresh("action Roar: save wis 12, emanation 30, frightened, immune after success");
        fight.play(&format!("use Ogre Roar Imp {save} Imp"));
        assert_eq!(fight.events("use Ogre Roar Imp", "save").len(), saves_again);
    }
}

#[test]
fn the_next_stage_has_endings_of_its_own() {
    let fight =
        with("", ["hp 40/40", "hp 30/30, blinded (then unconscious, then ends on damage) save ends con 99"]);
    fight.play("damage Imp 1");
    fight.play("next");
    assert_eq!(fight.row("Imp"), "hp 29/30, unconscious (ends on damage)");
    let fight = with("", ["hp 40/40", "hp 30/30, blinded (then paralyzed, then save ends) save ends con 99"]);
    fight.play("next");
    assert_eq!(fight.row("Imp"), "hp 30/30, paralyzed save ends con 99");
}

#[test]
fn no_one_reaches_someone_who_is_away() {
    let fight = with("action Roar: emanation 30, 3 thunder", ["hp 40/40", "hp 30/30, Banished (away)"]);
    assert_says(&fight.refusal("use Ogre Club Imp"), &["beyond its reach"]);
    assert_says(&fight.refusal("use Imp Sting Ogre"), &["beyond its reach"]);
    assert!(fight.events("use Ogre Roar Imp", "damage").is_empty());
    fight.play("remove Imp Banished");
    assert_eq!(fight.events("use Ogre Roar Imp", "damage").len(), 1);
}

#[test]
fn weakness_hinders_only_the_attacks_that_use_strength() {
    let fight = with("", ["hp 40/40", "hp 30/30, Weak (disadvantage on str attacks)"]);
    assert_eq!(mode(&fight, "use Imp Sting Ogre --seed 2", "hit"), "disadvantage");
    assert_eq!(mode(&fight, "use Imp Dart Ogre --seed 2", "hit"), "straight");
}

#[test]
fn an_immunity_from_an_effect_suspends_a_condition_that_is_there_already() {
    let fight = with("", ["hp 40/40, poisoned, Purity (immune poisoned)", "hp 30/30"]);
    assert_eq!(mode(&fight, "use Ogre Club Imp --seed 2", "hit"), "straight");
    fight.play("remove Ogre Purity");
    assert_eq!(mode(&fight, "use Ogre Club Imp --seed 2", "hit"), "disadvantage");
}

#[test]
fn magic_resistance_helps_with_a_repeated_save_only_against_magic() {
    for (clause, expected) in [(", magical", "advantage"), ("", "straight")] {
        let text = fresh("trait Magic Resistance").text();
        let fight = Fight::of(&text.replace("99, blinded", &format!("99, blinded save ends wis 99{clause}")));
        fight.play("use Imp Hex Ogre");
        fight.play("next");
        assert_eq!(mode(&fight, "next", "save"), expected);
    }
}

#[test]
fn invisibility_does_nothing_against_someone_who_sees_through_it() {
    for (ogre, imp, modes) in [
        ("", "", ["disadvantage", "advantage"]),
        (", Eyes (sees invisible)", "", ["straight", "straight"]),
        ("", ", Spike (seen by source) by Ogre", ["straight", "straight"]),
        (", Eyes (sees invisible)", ", poisoned", ["straight", "disadvantage"]),
    ] {
        let fight = with("", [&format!("hp 40/40{ogre}"), &format!("hp 30/30, invisible{imp}")]);
        assert_eq!(
            ["use Ogre Club Imp --seed 2", "use Imp Sting Ogre --seed 2"]
                .map(|words| mode(&fight, words, "hit")),
            modes
        );
    }
}

#[test]
fn an_effect_can_hinder_concentration_alone_and_end_when_its_source_cannot_act() {
    let bugs = "Bugs (disadvantage on concentration, ends if source is incapacitated) by Ogre";
    let fight =
        with("action Gaze: save con 1, blinded", ["hp 40/40", &format!("hp 30/30, concentrating, {bugs}")]);
    assert_eq!(mode(&fight, "use Ogre Gaze Imp", "save"), "straight");
    assert_eq!(mode(&fight, "damage Imp 1", "concentration-check"), "disadvantage");
    fight.play("add Ogre stunned");
    assert!(!fight.row("Imp").contains("Bugs"));
}

#[test]
fn a_second_stage_that_starts_on_its_bearers_turn_waits_for_the_next_one() {
    let fight = fresh("action Gaze: restrained (then petrified) save ends con 99");
    fight.play("use Ogre Gaze Imp");
    fight.turns(2);
    assert_eq!(fight.row("Imp"), "hp 30/30, restrained (then petrified) by Ogre save ends con 99");
    fight.play("next");
    assert_eq!(fight.row("Imp"), "hp 30/30, petrified by Ogre");
}

#[test]
fn a_short_condition_does_not_cut_a_longer_one_short() {
    let fight = fresh(
        "action Grab: grappled escape 13, restrained escape 13\n  action Bind: restrained until end of turn",
    );
    fight.play("use Ogre Grab Imp");
    fight.play("use Ogre Bind Imp");
    fight.play("next");
    assert_eq!(fight.row("Imp"), "hp 30/30, grappled by Ogre escape 13, restrained by Ogre escape 13");
}

#[test]
fn someone_who_is_swallowed_can_reach_only_their_swallower_and_no_one_reaches_them() {
    let fight = Fight::with(["hp 30/30, Swallowed (inside source) by Hag", "hp 52/52", "hp 40/40"]);
    assert_says(&fight.refusal("use Hag Zap Aria"), &["beyond its reach"]);
    assert_eq!(fight.events("use Hag Breath Aria, Brom", "save").len(), 1);
    let fight = with("", ["hp 40/40", "hp 30/30, Swallowed (inside source) by Ogre"]);
    assert_eq!(fight.events("use Imp Sting Ogre", "hit").len(), 1);
}

#[test]
fn blindsight_finds_the_invisible_as_far_as_it_reaches() {
    for (place, expected) in [(10, "straight"), (15, "advantage")] {
        let fight =
            with("senses blindsight 10", ["hp 40/40, at 0", &format!("hp 30/30, invisible, at {place}")]);
        assert_eq!(mode(&fight, "use Imp Dart Ogre --seed 2", "hit"), expected);
    }
    let fight = with("senses truesight 30", ["hp 40/40", "hp 30/30, invisible"]);
    assert_eq!(mode(&fight, "use Ogre Club Imp --seed 2", "hit"), "straight");
}

#[test]
fn a_charm_is_broken_only_by_its_own_side() {
    let fight = Fight::with(["", "hp 52/52, charmed (ends on harm by source) by Brom", ""]);
    fight.play("use Hag Claw Hag");
    assert_says(&fight.row("Hag"), &["charmed"]);
    fight.play("damage Hag 1");
    assert!(!fight.row("Hag").contains("charmed"));
}
