use serde_json::json;

use super::Fight;
use crate::support::{assert_says, each};

#[test]
fn a_refusal_names_what_failed_and_can_be_overruled() {
    for (hag, words, reason, says) in [
        ("stunned", "Claw Aria", "cannot-act", "Hag is stunned"),
        ("casting Ritual until round 3", "Claw Aria", "casting", "still casting Ritual"),
        ("used Hex", "Hex Aria", "spent", "no uses left"),
        ("used Breath", "Breath Aria", "spent", "not recharged"),
        ("", "Rend Aria", "requires", "requires Frenzied"),
        ("hp 5/52", "Hex Aria", "cost", "costs 5 hp"),
        ("used spite", "Frenzy", "cost", "costs 2 spite, and Hag has 1"),
        ("legendary 0/2", "Lash Aria", "cost", "costs 1 legendary"),
        ("at 0", "Zap Aria", "out-of-range", "65 feet away"),
        ("", "Claw Aria Brom", "too-many-targets", "1 target at most"),
        ("charmed by Aria", "Claw Aria", "charmed", "charmed by Aria"),
    ] {
        let (fight, words) = (Fight::with(["at 65, -1", hag, ""]), format!("use Hag {words}"));
        assert_says(&fight.refusal(&words), &[says, "--force"]);
        assert_eq!(fight.events(&words, "refused")[0]["reason"], reason);
        assert_eq!(fight.events(&format!("{words} --force"), "overruled")[0]["reason"], reason);
    }
}

#[test]
fn an_action_is_validated_paid_for_and_resolved_in_that_order() {
    let fight = Fight::with(["", "", ""]);
    let events = each(&fight.run("use Hag Hex Brom --json").json()["events"], "event");
    assert_eq!(
        events,
        json!(["validated", "cost", "cost", "cast", "concentration-started", "effect-applied"])
    );
    assert_eq!(fight.row("Hag"), "hp 47/52, concentrating on Hex, used Hex");
    assert_eq!(fight.row("Brom"), "Hexed (ac -2, concentration) by Hag until round 11");
}

#[test]
fn an_attack_is_held_against_ac_with_effects_and_a_critical_hit_rolls_its_dice_twice() {
    let (fight, mut seen) = (Fight::with(["", "", "Shield (ac +2)"]), std::collections::BTreeSet::new());
    for seed in 0..30 {
        let played =
            fight.run(&format!("use Hag Claw Brom --advantage --dry-run --json --seed {seed}")).json();
        let (attack, dice) = (&played["events"][2], &played["events"][3]["rolls"]);
        let natural = attack["roll"]["natural"].as_i64().unwrap();
        assert!(natural >= attack["roll"]["dropped"].as_i64().unwrap());
        let faces: Vec<i64> =
            dice.as_array().into_iter().flatten().map(|die| die["face"].as_i64().unwrap()).collect();
        assert_eq!(faces.len(), [0, 2, 4][usize::from(natural >= 13) + usize::from(natural == 20)]);
        let damage = if faces.is_empty() { 0 } else { faces.iter().sum::<i64>() + 3 };
        assert_eq!(played["fight"]["order"][2]["hp"], 40 - damage);
        seen.insert(faces.len());
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn conditions_and_distance_give_advantage_and_disadvantage() {
    for (aria, hag, action, edge) in [
        ("prone", "", "Claw", "advantage"),
        ("prone", "", "Zap", "disadvantage"),
        ("restrained", "blinded", "Claw", "straight"),
        ("invisible", "", "Claw", "disadvantage"),
        ("at 45", "at 0", "Zap", "disadvantage"),
        ("at 30", "at 0", "Zap", "straight"),
    ] {
        let played = Fight::with([aria, hag, ""]).run(&format!("use Hag {action} Aria --json")).json();
        assert_eq!(played["events"][2]["roll"]["edge"], edge, "{aria}, {hag}, {action}");
    }
}

#[test]
fn a_save_halves_the_damage_and_stops_the_effect() {
    let fight = Fight::with(["", "", ""]);
    fight.play("use Hag Breath Aria Brom --saved Aria --failed Brom");
    assert_eq!(
        [fight.row("Aria"), fight.row("Brom"), fight.row("Hag")],
        ["hp 26/30", "hp 31/40, prone", "used Breath"]
    );
}

#[test]
fn a_turn_starts_with_recharges_and_legendary_uses() {
    let mut outcomes = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let fight = Fight::with(["", "used Breath, used Hex, legendary 0/2", ""]);
        let recharged =
            fight.events(&format!("next --seed {seed}"), "recharge")[0]["roll"].as_i64().unwrap() >= 5;
        assert_eq!(
            fight.row("Hag"),
            format!("{}used Hex, legendary 2/2", if recharged { "" } else { "used Breath, " })
        );
        outcomes.insert(recharged);
    }
    assert_eq!(outcomes.len(), 2);
}

#[test]
fn a_casting_time_passes_before_the_action_resolves() {
    let fight = Fight::with(["", "", ""]);
    fight.play("next");
    fight.play("use Hag Ritual Brom");
    fight.turns(5);
    assert_eq!([fight.row("Hag"), fight.row("Brom")], ["casting Ritual on Brom until round 3", ""]);
    fight.turns(1);
    assert_eq!([fight.row("Hag"), fight.row("Brom")], ["", "hp 33/40"]);
}

#[test]
fn classes_and_built_in_monsters_act_alike_and_legendary_resistance_stops_an_effect() {
    let fight = Fight::of(
        "class Warden\n  level 1: Snare\n  action Snare: save str 99, restrained\nparty\n  Aria: warden 3, ac 1, hp 500\n\
         encounter\n  Adult Red Dragon\n  initiative\n  > 9 Aria\n    8 Adult Red Dragon: used Legendary Resistance 2\n",
    );
    assert_says(&fight.play("use Aria Snare dragon"), &["Legendary Resistance, and has 0 left"]);
    fight.play("use Aria Snare dragon");
    assert_eq!(fight.row("Adult Red Dragon"), "used Legendary Resistance 3, restrained by Aria");
    assert_eq!(fight.play("use dragon multiattack Aria").matches("uses Rend").count(), 3);
    assert_says(&fight.play("use dragon breath"), &["DC 21 Dex save", "Yours to apply"]);
    assert_says(&fight.refusal("use dragon Rned Aria"), &["Did you mean `Rend`?"]);
}

#[test]
fn what_is_left_out_is_said_and_a_ruling_that_bears_on_nothing_is_refused() {
    let fight = Fight::of(
        "creature Elk\n  cr 1, hp 9\n  action Hooves: 3 if target-prone, 2 if charging\n  action Bellow\n\
         encounter\n  Elk\n  Wolf\n  initiative\n  > 9 Elk\n    8 Wolf\n",
    );
    assert_says(
        &fight.play("use Elk Hooves Wolf --if charging"),
        &["Left out of Hooves: 3 damage if target-prone", "takes 2"],
    );
    assert_says(&fight.play("use Elk Bellow"), &["no figures"]);
    assert_says(&fight.refusal("use Elk Hooves Wolf --if chraging"), &["Did you mean `charging`?"]);
    assert_says(&fight.refusal("use Elk Hooves Wolf --saved Elk"), &["not among the targets"]);
}
