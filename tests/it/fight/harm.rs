use super::{CAST, Fight};
use crate::support::assert_says;

#[test]
fn defences_halve_stop_and_double() {
    for (change, hp) in [
        ("7 fire", 49),
        ("9 poison", 52),
        ("4 radiant", 44),
        ("9 slashing", 48),
        ("9 magical slashing", 43),
        ("15 fire half", 49),
        ("7", 45),
    ] {
        let (told, typed) =
            (Fight::with(["", "hp 52/52", ""]), Fight::with(["", &format!("hp 52/52 -{change}"), ""]));
        told.play(&format!("damage hag {change}"));
        typed.play("apply");
        assert_eq!(
            [told.row("Hag"), typed.row("Hag")],
            [format!("hp {hp}/52"), format!("hp {hp}/52")],
            "{change}"
        );
    }
}

#[test]
fn temporary_hit_points_go_first_count_toward_concentration_and_do_not_add_up() {
    let fight = Fight::with(["temp 20, concentrating", "", "hp 38/40, temp 5"]);
    assert_eq!(fight.events("damage Aria 24", "concentration-check")[0]["dc"], 12);
    fight.play("add Brom temp 3");
    fight.play("heal Brom 9");
    assert_eq!([fight.row("Aria"), fight.row("Brom")], ["hp 26/30, concentrating", "hp 40/40, temp 5"]);
}

#[test]
fn a_character_drops_makes_death_saves_and_gets_up_or_dies() {
    for (start, words, end) in [
        ("hp 3/30", "damage Aria 32", "hp 0/30, saves 0/0"),
        ("hp 3/30", "damage Aria 33", "hp 0/30, dead"),
        ("hp 0/30", "apply", "hp 0/30, saves 0/0"),
        ("hp 0/30, saves 1/1", "damage Aria 1", "hp 0/30, saves 1/2"),
        ("hp 0/30, stable", "damage Aria 1", "hp 0/30, saves 0/1"),
        ("hp 0/30, saves 2/1", "deathsave Aria 10", "hp 0/30, stable"),
        ("hp 0/30, saves 2/1", "deathsave Aria 9", "hp 0/30, saves 2/2"),
        ("hp 0/30, saves 2/1", "deathsave Aria 1", "hp 0/30, dead"),
        ("hp 0/30, saves 2/2", "deathsave Aria 20", "hp 1/30, prone"),
        ("hp 0/30, saves 2/2", "heal Aria 4", "hp 4/30, prone"),
        ("hp 0/30, dead", "heal Aria 1 --force", "hp 1/30, prone"),
    ] {
        let fight = Fight::with([start, "", ""]);
        fight.play(words);
        assert_eq!(fight.row("Aria"), end, "{start}: {words}");
    }
    assert_says(&Fight::with(["hp 0/30, dead", "", ""]).refusal("heal Aria 5"), &["Aria is dead", "--force"]);
}

#[test]
fn several_are_hurt_at_once_by_range_number_or_plural() {
    let start = "encounter\n  3 goblins\n  initiative\n  > 9 Goblin Warrior 1\n    8 Goblin Warrior 2\n    7 Goblin Warrior 3\n";
    for (names, hurt) in [
        ("Goblin 1-2", [1, 1, 0]),
        ("Goblin Warrior 1, 3", [1, 0, 1]),
        ("goblins", [1, 1, 1]),
        ("goblin 3 goblin 3", [0, 0, 1]),
    ] {
        let (told, typed) = (
            Fight::of(start),
            Fight::of(&format!("{start}    damage 4: {}\n", names.replace("3 g", "3, g"))),
        );
        told.play(&format!("damage {names} 4"));
        typed.play("apply");
        assert_eq!(told.text(), typed.text());
        assert_eq!(
            [1, 2, 3].map(|number| i32::from(told.row(&format!("Goblin Warrior {number}")) == "hp 6/10")),
            hurt,
            "{names}"
        );
    }
    assert_says(&Fight::of(start).refusal("damage Goblin 7"), &["could be", "Goblin Warrior 3"]);
    assert_says(&Fight::of(start).refusal("damage Goblin 7 4"), &["Goblin 7"]);
}

#[test]
fn with_no_hit_points_written_down_damage_is_kept_as_a_tally() {
    let fight = Fight::of(&format!("{CAST}  initiative\n  > 9 Cade: -3\n    8 Hag\n"));
    fight.play("damage Cade 5 fire");
    fight.turns(2);
    assert_eq!(fight.row("Cade"), "-3, -5 fire");
    fight.play("add Cade hp 20/20");
    fight.play("apply");
    assert_eq!(fight.row("Cade"), "hp 12/20");
}

#[test]
fn a_missing_comma_or_bracket_never_gives_a_wrong_number() {
    for (typed, meant) in [("hp 30/52-4", "hp 26/52"), ("hp 30/52 prone -4", "hp 26/52, prone")] {
        let fight = Fight::with(["", typed, ""]);
        fight.play("apply");
        assert_eq!(fight.row("Hag"), meant);
    }
    for typed in
        ["hp 30/52 - 4", "hp 52-4", "ac +2", "hp +5", "speed -10", "attack +2", "save dex +2", "str +2"]
    {
        assert_says(&Fight::with(["", typed, ""]).refusal("apply"), &["Nothing was changed"]);
        Fight::with(["", "", ""]).refusal(&format!("add Hag {typed}"));
    }
    for typed in ["prone-3", "took 7", "poisoned 3 rounds", "prone and blinded", "prnoe"] {
        assert_eq!(
            Fight::with(["", "", ""]).events(&format!("add Hag {typed}"), "warning").len(),
            1,
            "{typed}"
        );
    }
}

#[test]
fn regeneration_heals_as_the_turn_starts_unless_it_was_stopped() {
    for (more, row, after) in [
        ("", "hp 20/50, -5 cold", "hp 25/50"),
        ("", "hp 20/50, -5 fire", "hp 15/50"),
        ("", "hp 5/50, -5", "hp 0/50"),
        (", from 0", "hp 5/50, -5", "hp 10/50, prone"),
        (", from 0", "hp 5/50, -5 acid", "hp 0/50, dead"),
    ] {
        let block =
            format!("creature Grue\n  cr 1, hp 50\n  trait Regeneration: heal 10, unless acid fire{more}\n");
        let fight = Fight::of(&format!(
            "{block}encounter\n  Wolf\n  Grue\n  initiative\n  > 9 Wolf\n    8 Grue: {row}\n"
        ));
        fight.play("next");
        assert_eq!(fight.row("Grue"), after, "{row}{more}");
    }
}

#[test]
fn a_defence_with_an_if_is_applied_where_that_is_known_and_is_otherwise_pointed_out() {
    let fight =
        super::duel::fresh("resist fire if magical, vulnerable cold if soaked, immune blinded if masked");
    fight.play("use Imp Dart Ogre");
    fight.play("use Imp Blast Ogre");
    assert_eq!(fight.row("Ogre"), "hp 34/40");
    assert!(fight.events("damage Ogre 1 acid", "skipped").is_empty());
    assert_says(
        &fight.play("damage Ogre 1 cold"),
        &["vulnerability, which holds only if soaked", "hp 32/40"],
    );
    fight.play("add Ogre soaked");
    assert_says(&fight.play("damage Ogre 1 cold"), &["hp 30/40"]);
    assert_says(&fight.play("use Imp Hex Ogre"), &["immunity, which holds only if masked"]);
}

#[test]
fn each_part_of_a_blow_is_magical_or_halved_on_its_own() {
    for (blow, lost) in [
        ("10 slashing, 3 magical necrotic", 8),
        ("10 nonmagical slashing, 3 necrotic", 8),
        ("10 magical slashing, 3 necrotic", 13),
        ("10 piercing, 12 cold half", 16),
        ("10 piercing, 12 cold --saved Hag", 11),
    ] {
        let fight = Fight::with(["", "", ""]);
        fight.play(&format!("damage Hag {blow}"));
        assert_eq!(fight.hp("Hag")[0], 52 - lost, "{blow}");
    }
}
