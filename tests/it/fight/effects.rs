use super::Fight;
use crate::support::assert_says;

#[test]
fn an_effect_ends_on_the_turn_that_it_names() {
    for (ending, turns) in [
        ("until round 2", 5),
        ("through round 2", 6),
        ("by Aria until round 2", 3),
        ("by Aria through round 2", 4),
        ("until Hag's turn in round 2", 4),
        ("by Aria for 2 rounds", 6),
    ] {
        let fight = Fight::with(["", "", &format!("Ward (ac +1) {ending}")]);
        fight.turns(turns - 1);
        assert!(fight.row("Brom").starts_with("Ward") && !fight.row("Brom").contains("for"), "{ending}");
        assert_says(&fight.turns(1), &["Ward ends on Brom"]);
        assert_eq!(fight.row("Brom"), "", "{ending}");
    }
}

#[test]
fn effects_expire_on_a_turn_that_is_skipped() {
    let fight = Fight::with(["frightened by Hag through round 1", "hp 0/52", ""]);
    assert_says(&fight.turns(1), &["Frightened ends on Aria", "Brom's turn"]);
}

#[test]
fn concentration_takes_its_effects_with_it_however_it_ends() {
    for words in [
        "damage Aria 30",
        "add Aria stunned",
        "remove Aria concentration",
        "add Hag Slow (concentration) by Aria",
    ] {
        let fight = Fight::with(["", "", "Marked by Aria"]);
        fight.play("add Brom Haste (ac +2, concentration) by Aria");
        assert_eq!(fight.row("Aria"), "concentrating on Haste");
        fight.play(words);
        assert_eq!(fight.row("Brom"), "Marked by Aria", "{words}");
    }
}

#[test]
fn saves_are_rolled_for_creatures_and_left_to_players() {
    let fight =
        Fight::with(["blinded save ends wis 1", "blinded save ends wis 1, deafened save ends wis 30", ""]);
    assert_says(
        &fight.turns(2),
        &["Aria must make a DC 1 Wis save", "Hag makes a DC 1 Wis save", "Hag fails a DC 30"],
    );
    assert_eq!(
        [fight.row("Aria"), fight.row("Hag")],
        ["blinded save ends wis 1", "deafened save ends wis 30"]
    );
}

#[test]
fn extra_hit_points_go_with_their_effect_and_that_is_no_damage() {
    let fight = Fight::with(["hp 30/30, concentrating, Aid (hp +5)", "", ""]);
    fight.play("heal Aria 9");
    assert_eq!(fight.row("Aria"), "hp 35/30, concentrating, Aid (hp +5)");
    assert_eq!(fight.play("remove Aria aid"), "Aid ends on Aria.");
    assert_eq!(fight.row("Aria"), "hp 30/30, concentrating");
}

#[test]
fn exhaustion_follows_the_edition() {
    let new = Fight::with(["", "exhaustion 3", ""]);
    new.play("add Hag exhaustion");
    let attack = &new.events("use Hag Zap Brom", "hit")[0]["roll"];
    assert_eq!(
        (new.row("Hag").as_str(), &attack["modifier"], &attack["edge"]),
        ("exhaustion 4", &42.into(), &"straight".into())
    );
    let old = Fight::of(&format!("edition 2014\n{}", new.text()));
    let attack = &old.events("use Hag Zap Brom", "hit")[0]["roll"];
    assert_eq!(
        (old.row("Hag").as_str(), &attack["modifier"], &attack["edge"]),
        ("hp 26/52, exhaustion 4", &50.into(), &"disadvantage".into())
    );
    assert_says(&old.play("add Hag exhaustion 6"), &["Hag dies of exhaustion"]);
}

#[test]
fn what_cannot_be_added_or_removed_is_refused() {
    let fight = Fight::with(["Blessed", "", ""]);
    assert_says(&fight.refusal("add Hag poisoned"), &["immune to being poisoned"]);
    assert_says(&fight.refusal("add Hag Hexed by Arya"), &["Did you mean `Aria`?"]);
    assert_says(&fight.refusal("add Hag Ward (ca +2)"), &["`ca` is not something an effect can do", "`ac`"]);
    assert_says(&fight.refusal("add Hag hp 60/52"), &["maximum of 52"]);
    assert_says(&fight.refusal("remove Aria Blesed"), &["Did you mean `Blessed`?"]);
}

#[test]
fn what_a_creature_gave_itself_ends_when_it_cannot_act() {
    let fight = Fight::with(["", "Rallied (attack +1d4, ends if source is incapacitated)", ""]);
    assert_says(&fight.play("add Hag stunned"), &["Rallied ends on Hag"]);
}
