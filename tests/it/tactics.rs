//! What the simulator's characters and monsters choose to do, and what the forecast says of it.

use serde_json::Value;

use crate::simulator::{figure, sim};
use crate::support::{assert_says, enc};

fn of_character(result: &Value, place: usize, key: &str) -> f64 {
    result["characters"][place][key].as_f64().unwrap()
}

#[test]
fn the_front_line_screens_the_back_from_melee_but_not_from_arrows_or_wings() {
    let lost_behind = |monster: &str| {
        let text = format!(
            "party\n  Wall: level 1, fighter, hp 900\n  Aria: level 1, wizard, hp 900\n\
             creature Foe\n  cr 1, ac 10, hp 60\n  {monster}\nencounter\n  Foe\n"
        );
        of_character(&sim(&text, 200), 1, "hp_lost")
    };
    assert_eq!(lost_behind("action Club: attack +9, reach 5, 5"), 0.0);
    assert!(lost_behind("action Bow: attack +9, range 80, 5") > 2.0);
    assert!(lost_behind("fly 30\n  action Club: attack +9, reach 5, 5") > 2.0);
}

#[test]
fn each_thing_that_keeps_a_real_party_alive_is_used() {
    let with = |line: &str, foes: &str| {
        format!(
            "party\n  Aria: level 9, wizard\n  Brom: level 7, fighter\n\
             character Aria\n  front line\n  spells Fire Bolt{line}\nencounter\n  {foes}\n"
        )
    };
    for (spell, foes) in [
        ("Shield", "2 Tough Boss"),
        ("Counterspell", "Mage"),
        ("Hypnotic Pattern", "3 Owlbear\n  Ogre"),
        ("Hold Monster, Banishment", "2 Hill Giant"),
        ("Spirit Guardians", "6 Bugbear Warrior\n  2 Ogre"),
        ("Cure Wounds", "3 Owlbear"),
    ] {
        let [without, with] =
            [String::new(), format!(", {spell}")].map(|line| figure(&with(&line, foes), "hp_lost"));
        assert!(with < without * 0.98, "{spell}: {with} against {without}");
    }
}

#[test]
fn a_weak_caster_blesses_strong_friends() {
    let [without, with] = ["Fire Bolt", "Fire Bolt, Bless"].map(|spell| {
        let party = "party\n  Aria: level 2, sorcerer\n  3x level 7, fighter";
        figure(&format!("{party}\ncharacter Aria\n  spells {spell}\nencounter\n  4 Knight\n"), "hp_lost")
    });
    assert!(with < without * 0.98, "{with} against {without}");
}

#[test]
fn tactics_read_a_spells_figures_and_not_its_name() {
    let cast = |name: &str| {
        let text = format!(
            "spell {name}\n  level 1, range 60, duration 1 minute, concentration\n  action: save wis, targets 3, paralyzed\n\
             party\n  Aria: level 5, wizard\ncharacter Aria\n  spells {name}\nencounter\n  3 Ogre\n"
        );
        figure(&text, "hp_lost")
    };
    assert_eq!(cast("Fireball"), cast("Quiet Word"));
}

#[test]
fn the_forecast_names_the_worst_harm_and_says_a_partys_assumptions_once() {
    let text = "party\n  Aria: level 5, wizard, hp 9/30\nencounter A\n  Red Dragon Wyrmling\n  Rat\nencounter B\n  Ogre: cr 9\n";
    let said = enc(&["sim", "-", "--seed", "1", "--fights", "200"], text).ok();
    assert_eq!(said.matches("Aria fights as a level 5 wizard").count(), 1);
    assert_says(
        &said,
        &[
            "Most harm: Red Dragon Wyrmling",
            "Aria starts wounded, with 9 of 30",
            "Ogre is rated as CR 9, but fights with",
        ],
    );
    let harm = &sim("party 4x level 5\nencounter\n  Red Dragon Wyrmling\n  Rat\n", 200)["most_harm"];
    assert_eq!((&harm["monster"], &harm["action"]), (&"Red Dragon Wyrmling".into(), &"Fire Breath".into()));
}
