//! What a DM types in a hurry is read rightly, or is pointed out.

use super::Fight;
use crate::support::{assert_says, each, enc, problems, show};

/// The codes and the messages for the Hag's row.
fn doubts(items: &str) -> String {
    let run = Fight::with(["", items, ""]).0.enc(&["check", "a.enc", "--json"]).json();
    ["code", "message", "help"].map(|key| each(&run["diagnostics"], key).to_string()).concat()
}

fn order(fight: &Fight) -> String {
    each(&show(&fight.text())["encounters"][0]["fight"]["order"], "name").to_string().replace('"', "")
}

#[test]
fn a_modifier_without_brackets_never_changes_hit_points() {
    for items in ["Hexed ac -2", "Shield AC +5", "Bane save dex -2", "exhaustion +1", "-7 fire +3 cold"] {
        assert_says(&doubts(items), &["invalid-value"]);
    }
    for (items, left) in [
        ("Hexed -2", 50),
        ("Hexed ac, -2", 50),
        ("exhaustion 1 -2", 50),
        ("-7-3", 42),
        ("40 hp -1", 39),
        ("40/52 HP, -1", 39),
    ] {
        let fight = Fight::with(["", items, ""]);
        fight.play("apply");
        assert_says(&fight.row("Hag"), &[&format!("hp {left}/52")]);
    }
}

#[test]
fn an_end_that_cannot_be_read_is_pointed_out() {
    for end in ["for 1 min", "for 30 seconds", "for 2 turns", "10 rounds", "3rds", "until next time"] {
        assert_says(&doubts(&format!("Bless {end}")), &["never ends"]);
    }
    assert_eq!(doubts("Second Wind, Turn Undead, Final Hour, Hunt for Blood"), "[][][]");
    assert_says(
        &doubts("concentrating on Bless for 1 minute"),
        &["invalid-value", "`concentrating on Bless`"],
    );
    assert_says(&doubts("legendary 5/3"), &["invalid-value"]);
    let fight = Fight::with(["", "Bless (+2 AC) for a minute, Held save ends DC 13 Wis", ""]);
    fight.play("apply");
    assert_says(&fight.row("Hag"), &["Bless (ac +2) until round 11"]);
}

#[test]
fn an_action_can_be_written_as_the_book_has_it() {
    let typed = "creature Hag\n  cr 3\n  action Bite: attack +5 to hit, 7 (1d8 + 3) piercing, save dc 13 con, recharge 5-6, 3/day\n";
    assert_says(
        &enc(&["fmt", "-"], typed).ok(),
        &["attack +5, 1d8+3 piercing, save con 13, recharge 5, uses 3\n"],
    );
}

#[test]
fn loose_ends_in_a_stat_block_are_pointed_out() {
    let found = |lines: &str| problems(&show(&format!("creature Hag: like Ghoul\n  {lines}\n")));
    for lines in
        ["multiattack 2 Clw", "legendary Lash: use Whip", "action Hex: cost 1 mana", "action A\n  action a"]
    {
        assert_says(&found(lines).concat(), &["doubtful-action"]);
    }
    assert_eq!(
        found("multiattack 2 Claws\n  pool mana 2\n  action Hex: cost 1 mana, cost 2 hp\n  bonus Hex"),
        [""; 0]
    );
}

#[test]
fn a_typed_score_takes_its_place_among_equals() {
    let text = "party\n  Aria: level 3, init +5\n  Brom: level 3\nencounter\n  Ogre\n  event: Lair, init fixed 20\n  initiative\n    20 Lair\n    12 Ogre\n     ? Aria\n     ? Brom\n";
    let fight = Fight::of(text);
    fight.play("init Aria 12");
    fight.play("init Brom 20");
    assert_eq!(order(&fight), "[Brom,Lair,Aria,Ogre]");
    let fight = Fight::of(&text.replace("? Aria", "12 Aria").replace("? Brom", "20 Brom"));
    assert_says(&fight.play("next"), &["Brom's turn"]);
    assert_eq!(order(&fight), "[Brom,Lair,Ogre,Aria]", "the two at 12 were already in an order");
}

#[test]
fn effects_change_a_second_roll_for_initiative() {
    let roll = |items: &str, seed: u32| {
        let rolled = Fight::with(["", items, ""])
            .0
            .enc(&["roll", "a.enc", "--json", "--seed", &seed.to_string()])
            .json();
        ["d20", "modifier"].map(|key| rolled["rolls"][0][key].as_i64().unwrap())
    };
    let [d20, modifier] = roll("prone", 1);
    assert_eq!(roll("Gift (init +20, dex +4), exhaustion 2", 1), [d20, modifier + 20 + 2 - 4]);
    let sum = |items| (0..8).map(|seed| roll(items, seed)[0]).sum::<i64>();
    assert!(sum("poisoned") < sum("") && sum("") < sum("invisible"));
}

#[test]
fn a_count_raised_in_the_middle_of_a_fight_is_noticed() {
    let fight = Fight::of("party 4x level 3\nencounter\n  2 Wolf\n  Wolf: hp 40, ac 18\n");
    fight.0.enc(&["roll", "a.enc"]).ok();
    assert_eq!(fight.0.enc(&["check", "a.enc", "--no-cautions", "--strict"]).status, 0);
    let shown = show(&fight.text().replace("  2 Wolf\n", "  3 Wolf\n"));
    assert_says(
        &shown["diagnostics"].to_string(),
        &["Wolf 3 has the hit points of the entry that is now Wolf 4"],
    );
}

#[test]
fn damage_is_halved_for_those_who_saved_and_can_be_a_sum() {
    let fight = Fight::with(["", "", ""]);
    fight.play("damage Aria Brom 15 + 5 fire --saved Brom");
    assert_eq!([fight.row("Aria"), fight.row("Brom")], ["hp 10/30", "hp 30/40"]);
    fight.play("damage Brom 2d1 + 3 fire");
    assert_eq!(fight.row("Brom"), "hp 25/40");
    assert_says(&fight.refusal("damage Aria 5 --saved Hag"), &["not among the targets"]);
}

#[test]
fn wrong_usage_exits_with_2_and_changes_nothing() {
    let fight = Fight::with(["", "", ""]);
    let before = fight.text();
    for words in ["damage Hag", "damage 5 Hag", "next 3", "next --saved Aria", "heal Aria 3 --advantage"] {
        assert_eq!((fight.run(words).status, fight.text()), (2, before.clone()), "{words}");
    }
}

#[test]
fn a_second_name_never_becomes_part_of_an_effect() {
    for words in ["add Aria Brom prone", "add Aria and Brom prone"] {
        let fight = Fight::with(["", "", ""]);
        fight.play(words);
        assert_eq!([fight.row("Aria"), fight.row("Brom")], ["prone"; 2]);
    }
    let fight = Fight::with(["", "", ""]);
    assert_says(&fight.refusal("add Aria Hag Curse"), &["`Aria, Hag Curse`", "`Aria: Hag Curse`"]);
    fight.play("add Aria: Hag Curse");
    assert_eq!(fight.row("Aria"), "Hag Curse");
}

#[test]
fn a_spell_on_no_one_is_pointed_out() {
    assert_says(&doubts("casting Ritual on Arya until round 3"), &["doubtful-name", "`Arya`", "`Aria`"]);
    assert_says(&doubts("casting Ritual on Brom and Zed"), &["doubtful-name", "`Zed`"]);
    assert_says(&doubts("casting Gossip on Arya"), &["`Aria`"]);
    assert_eq!(doubts("casting Ritual on Brom and Aria"), "[][][]");
    assert_eq!(doubts("casting Tea on the stove"), "[][][]");
}

#[test]
fn a_name_with_a_comma_is_quoted_wherever_the_tracker_writes_it() {
    let fight = Fight::of(&Fight::with(["", "", ""]).text().replace("Brom", "\"Brom, the Bold\""));
    fight.play("add Hag Bane by Aria through Brom's turn in round 4");
    fight.play("use Hag Ritual Brom");
    assert_eq!(
        fight.row("Hag"),
        "Bane by Aria through \"Brom, the Bold\"'s turn in round 4, casting Ritual on \"Brom, the Bold\" until round 3"
    );
    assert_says(&fight.turns(7), &["Brom, the Bold takes 7 necrotic"]);
}
