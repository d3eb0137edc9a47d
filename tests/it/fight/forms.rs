//! A change of form, and the moves that a DM enters for a player.

use super::Fight;
use crate::support::assert_says;

fn fight(edition: u32) -> Fight {
    let party = "party\n  Ana: level 4, druid, hp 20, ac 13, wis 16\n  Mara: level 7, wizard, hp 30, ac 12";
    let rows = "  initiative\n  > 20 Ana: hp 20/20\n    15 Mara: hp 30/30\n    10 Ogre";
    Fight::of(&format!("edition {edition}\n{party}\nencounter\n  Ogre\n{rows}\n"))
}

#[test]
fn a_2014_wild_shape_is_paid_for_and_takes_damage_and_healing_first() {
    let fight = fight(2014);
    fight.play("add Ana like Brown Bear");
    fight.play("damage Ana 10");
    fight.play("heal Ana 4");
    assert_says(&fight.row("Ana"), &["hp 20/20", "used Wild Shape", "like Brown Bear", "form 28/34"]);
    assert_says(&fight.play("use Ana Bite Ogre"), &["Ana uses Bite"]);
    assert_says(&fight.play("damage Ana 31"), &["back in their own form"]);
    assert_eq!(fight.row("Ana"), "hp 17/20, used Wild Shape");
}

#[test]
fn a_2024_wild_shape_keeps_its_own_hit_points_and_gains_temporary_ones() {
    let fight = fight(2024);
    fight.play("add Ana like Wolf");
    fight.play("damage Ana 10");
    assert_says(&fight.row("Ana"), &["hp 14/20", "like Wolf"]);
    fight.play("remove Ana form");
    assert_eq!(fight.row("Ana"), "hp 14/20, used Wild Shape");
}

#[test]
fn a_polymorph_ends_with_its_spell_and_its_spell_with_the_form() {
    for (ending, hp) in [("remove Mara concentrating", 68), ("damage Ogre 4", 65)] {
        let fight = fight(2024);
        fight.play("save Ogre wis 99 Polymorph by Mara");
        fight.play("add Ogre like Frog");
        assert_says(&fight.refusal("use Ogre Greatclub Ana"), &["no action called"]);
        fight.play(ending);
        assert_eq!((fight.hp("Ogre"), fight.row("Mara")), ([hp, 68], "hp 30/30".to_owned()));
        assert!(!fight.row("Ogre").contains("like"));
    }
}

#[test]
fn a_row_that_has_a_stat_blocks_own_hit_points_only_borrows_it() {
    let fight = Fight::with(["hp 68/68, like Ogre", "", ""]);
    fight.play("damage Aria 8");
    assert_eq!(fight.row("Aria"), "hp 60/68, like Ogre");
}

#[test]
fn a_save_rolls_for_each_and_applies_what_follows() {
    let fight = Fight::with(["", "", ""]);
    fight.play("save Hag, Brom dex 15 10 fire + 4 cold half prone --saved Brom --failed Hag");
    assert_eq!([fight.row("Hag"), fight.row("Brom")], ["hp 43/52, prone", "hp 33/40"]);
    fight.play("save Brom DC 99 wis Hold Person by Aria");
    assert_says(&fight.row("Brom"), &["Hold Person by Aria", "save ends wis 99"]);
    assert_eq!(fight.row("Aria"), "concentrating on Hold Person");
    assert_says(&fight.refusal("save Hag dex 15 8d6 fier"), &["Did you mean `fire`?"]);
}

#[test]
fn several_types_are_one_blow() {
    let fight = Fight::with(["concentrating", "", ""]);
    fight.play("damage Hag 10 slashing, 4 fire and 3 radiant");
    assert_eq!(fight.hp("Hag"), [39, 52]);
    let checks = fight.events("damage Aria 12 slashing, 12 fire", "concentration-check");
    assert_eq!((checks.len(), checks[0]["dc"].as_i64()), (1, Some(12)));
    assert_eq!(fight.events("damage Brom 2d1+1 critical", "damage")[0]["amount"], 5);
}
