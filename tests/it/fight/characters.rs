//! A character's class, spells and items, at the table.

use super::Fight;
use crate::support::assert_says;

/// It is Aria's turn, against a foe that every attack hits, that fails every save, and that always hits for 20.
fn fight(edition: u16, aria: &str, block: &str) -> Fight {
    Fight::of(&format!(
        "edition {edition}\nparty\n  Aria: {aria}, hp 90, ac 15\n  Brom: level 5, hp 40, wis 10\ncharacter Aria\n  {block}\n\
         creature Foe\n  cr 1, ac 1, hp 500, save con -50, save dex -50\n  action Club: attack +50, reach 5, 20 bludgeoning\n  \
         action Tap: attack +0, 1\n  action Blast: save dex 99, 40 fire, half\n  action Glare: save wis 10, frightened\n\
         encounter\n  Foe\n  initiative round 1\n  > 20 Aria: hp 90/90\n    10 Foe: hp 500/500\n     5 Brom: hp 40/40\n"
    ))
}

#[test]
fn a_spell_takes_its_casters_dc_and_a_slot_until_none_is_left() {
    let fight = fight(2024, "level 5, wizard", "int 18\n  spells Fireball");
    assert_eq!(fight.events("use Aria Fireball Foe", "save")[0]["dc"], 15);
    fight.play("use Aria Fireball Foe");
    assert_eq!(fight.row("Aria"), "hp 90/90, used third-level slots 2");
    assert_says(&fight.refusal("use Aria Fireball Foe"), &["third-level slots"]);
    assert_says(&fight.refusal("use Aria Magic Missile Foe"), &["no action called"]);
}

#[test]
fn a_roll_that_rests_on_a_typical_score_says_so() {
    let guessed = fight(2024, "level 5, wizard", "spells Fireball");
    assert_says(&guessed.reminders("use Aria Fireball Foe"), &["scores are not written"]);
    assert_eq!(guessed.events("use Foe Glare Aria", "save")[0]["assumed"], true);
    let written = fight(2024, "level 5, wizard", "int 18, wis 12\n  spells Fireball");
    assert_eq!(written.reminders("use Aria Fireball Foe"), "");
    assert_eq!(written.events("use Foe Glare Aria", "save")[0]["roll"]["modifier"], 4);
}

#[test]
fn no_magic_item_or_subclass_is_guessed_at_the_table() {
    let modifier = |block| {
        fight(2024, "level 11, fighter", block).events("use Aria Greatsword Foe", "hit")[0]["roll"]["modifier"].clone()
    };
    assert_eq!(modifier("str 20"), 9);
    assert_eq!(modifier("str 20\n  items +2 Greatsword"), 11);
}

#[test]
fn evasion_and_uncanny_dodge_come_at_their_levels() {
    let left = |level: u8, words: &str| {
        let fight = fight(2024, &format!("level {level}, rogue"), "dex 18");
        fight.play(words);
        fight.hp("Aria")[0]
    };
    assert_eq!([left(6, "use Foe Blast Aria"), left(7, "use Foe Blast Aria")], [50, 70]);
    assert_eq!([left(5, "damage Aria 20"), left(5, "damage Aria 20 --react Aria")], [70, 80]);
    assert_eq!(left(4, "damage Aria 20 --react Aria"), 70);
}

#[test]
fn indomitable_adds_the_level_only_in_2024() {
    let second = |edition| {
        let saves = fight(edition, "level 9, fighter", "dex 10")
            .events("use Foe Blast Aria --with Indomitable", "save");
        saves[1]["roll"]["modifier"].clone()
    };
    assert_eq!([second(2014), second(2024)], [0, 9]);
}

#[test]
fn a_paladins_aura_helps_their_own_saves_once_and_a_friends() {
    let fight = fight(2024, "level 6, paladin", "wis 10, cha 16");
    fight.play("use Aria Aura of Protection Brom");
    let modifier =
        |name: &str| fight.events(&format!("use Foe Glare {name}"), "save")[0]["roll"]["modifier"].clone();
    assert_eq!([modifier("Aria"), modifier("Brom")], [6, 3]);
}

#[test]
fn a_2014_smite_grows_with_its_slot() {
    let fight = fight(2014, "level 5, paladin", "str 16");
    let rolls = fight.events("use Aria Longsword Foe --with Divine_Smite --slot 2 --seed 3", "roll");
    assert_eq!(
        (&rolls[1]["dice"], fight.row("Aria").as_str()),
        (&"3d8".into(), "hp 90/90, used second-level slots")
    );
}

#[test]
fn a_weapons_mastery_is_only_for_those_who_have_it() {
    let row = |edition, class: &str| {
        let fight = fight(edition, &format!("level 3, {class}"), "str 16\n  items Maul");
        fight.play("use Aria Maul Foe --seed 3");
        fight.row("Foe").contains("prone")
    };
    assert_eq!([row(2024, "fighter"), row(2014, "fighter"), row(2024, "cleric")], [true, false, false]);
}

#[test]
fn hunters_mark_adds_its_die_once_however_it_was_cast() {
    let fight = fight(2024, "level 5, ranger", "dex 18, wis 14");
    fight.play("use Aria Favored Enemy Foe");
    let rolls = fight.events("use Aria Longbow Foe --seed 3", "roll");
    assert_eq!(rolls.iter().filter(|roll| roll["dice"] == "1d6").count(), 1, "{rolls:?}");
}

#[test]
fn stunning_strike_costs_focus_and_death_ward_holds_once() {
    let monk = fight(2024, "level 5, monk", "dex 18, wis 16");
    monk.play("use Aria Unarmed Strike Foe --with Stunning_Strike --seed 3");
    assert_says(&(monk.row("Foe") + &monk.row("Aria")), &["stunned", "used focus"]);
    monk.play("add Brom Death Ward");
    monk.play("damage Brom 45");
    assert_eq!(monk.row("Brom"), "hp 1/40");
}

#[test]
fn extra_damage_has_the_weapons_type_and_a_smite_leaves_the_weapon_as_it_was() {
    let taken = |aria: &str, items: &str, words: &str| {
        let text = fight(2014, aria, items).text().replace("cr 1,", "cr 1, immune nonmagical piercing,");
        let blows = Fight::of(&text).events(&format!("use Aria Rapier Foe {words}"), "damage");
        let harmful = blows.iter().filter(|own| own["amount"] != 0);
        harmful.map(|own| own["damage_type"].to_string()).collect::<String>()
    };
    assert_eq!(taken("level 5, rogue", "items Rapier", "--advantage"), "");
    assert_eq!(taken("level 5, rogue", "items +1 Rapier", "--advantage"), r#""piercing""#);
    assert_eq!(taken("level 5, paladin", "items Rapier", "--with Divine_Smite"), r#""radiant""#);
}

#[test]
fn a_caster_with_levels_of_fighter_has_a_weapon_and_its_extra_attack() {
    let fight = fight(2024, "fighter 5 / wizard 6", "str 16");
    assert_eq!(fight.events("use Aria Multiattack Foe", "hit").len(), 2);
}

#[test]
fn bardic_inspiration_lasts_as_long_as_its_edition_says() {
    for (edition, round) in [(2014, 101), (2024, 601)] {
        let fight = fight(edition, "level 5, bard", "cha 16");
        assert_eq!(fight.events("use Aria Bardic Brom", "effect-applied")[0]["round"], round);
    }
}

#[test]
fn a_spells_name_in_a_save_never_stands_in_for_its_damage() {
    let fight = fight(2024, "level 5, wizard", "int 16");
    assert_says(&fight.refusal("save Foe dex 15 Fireball by Aria"), &["Give the damage of Fireball"]);
    fight.play("save Foe dex 15 Fireball 8d1 fire half");
    assert_eq!(fight.row("Foe"), "hp 492/500");
    assert_says(&fight.play("add Brom Aid by Aria"), &["Aid also heals"]);
}
