//! The encounters that the rule books rate themselves.

use serde_json::json;

use crate::support::{assert_says, enc, encounter};

#[test]
fn the_six_examples_of_srd_5_2_1() {
    let examples = [
        ("4x level 1", "Bugbear Warrior", 200, "low", [200, 300, 400], "low"),
        ("4x level 1", "2 Giant Wasp", 200, "low", [200, 300, 400], "low"),
        ("4x level 1", "6 Giant Rat", 150, "low", [200, 300, 400], "trivial"),
        ("5x level 3", "2 Druid\n9 Stirge", 1125, "moderate", [750, 1125, 2000], "moderate"),
        ("5x level 3", "Wight\nWarhorse Skeleton\n6 Skeleton", 1100, "moderate", [750, 1125, 2000], "low"),
        (
            "6x level 15",
            "2 Adult Red Dragon\n2 Fire Giant",
            46_000,
            "high",
            [19_800, 32_400, 46_800],
            "moderate",
        ),
    ];
    for (party, monsters, xp, tier, [low, moderate, high], as_thresholds) in examples {
        let text = format!("party {party}\nencounter\n{monsters}\n");
        let difficulty = &encounter(&text)["difficulty"];
        assert_eq!((&difficulty["rated_xp"], &difficulty["tier"]), (&json!(xp), &json!(tier)), "{monsters}");
        assert_eq!(difficulty["budget"], json!({"low": low, "moderate": moderate, "high": high}));
        assert_eq!(encounter(&format!("tiers threshold\n{text}"))["difficulty"]["tier"], as_thresholds);
    }
}

#[test]
fn the_four_examples_of_the_2014_rules() {
    let examples = [
        ("Bugbear\n3 Hobgoblin", 500, 2.0, 1000, "hard"),
        ("Manticore", 700, 1.0, 700, "medium"),
        ("Owlbear", 700, 1.0, 700, "medium"),
        ("2 Dire Wolf", 400, 1.5, 600, "medium"),
    ];
    for (monsters, xp, multiplier, adjusted, tier) in examples {
        let rated =
            &encounter(&format!("edition 2014\nparty: 3, 3, 3, 2\nencounter\n{monsters}\n"))["difficulty"];
        assert_eq!(
            json!([rated["enemy_xp"], rated["multiplier"], rated["rated_xp"], rated["tier"]]),
            json!([xp, multiplier, adjusted, tier])
        );
        assert_eq!(rated["budget"], json!({"easy": 275, "medium": 550, "hard": 825, "deadly": 1400}));
    }
}

#[test]
fn the_2014_multipliers_for_small_and_large_parties() {
    for (characters, monsters, multiplier) in
        [(1, 1, 1.5), (2, 1, 1.5), (1, 15, 5.0), (2, 15, 5.0), (6, 1, 0.5)]
    {
        let text = format!("edition 2014\nparty {characters}x level 5\nencounter\n{monsters} Kobold\n");
        assert_eq!(encounter(&text)["difficulty"]["multiplier"], multiplier);
    }
}

#[test]
fn the_three_examples_of_the_lazy_benchmark() {
    // It is only shown where it disagrees with the tier, so each has XP that gives the opposite verdict.
    let examples = [
        ("5x level 4", "4 Ogre: xp 1", "total CR 8 against a limit of 5, may be deadly"),
        ("5x level 5", "4 Ogre: xp 9000", "total CR 8 against a limit of 12, not deadly"),
        ("6x level 8", "3 Horned Devil: xp 1", "total CR 33 against a limit of 24, may be deadly"),
    ];
    for (party, monsters, verdict) in examples {
        assert_says(
            &enc(&["show", "-"], &format!("edition 2014\nparty {party}\nencounter\n{monsters}\n")).ok(),
            &[verdict],
        );
    }
}

#[test]
fn second_opinions_are_given_only_where_they_could_change_a_mind() {
    let opinions = |monsters: &str| {
        let shown = enc(&["show", "-"], &format!("party 4x level 3\nencounter\n{monsters}\n")).ok();
        [shown.contains("Some calculators"), shown.contains("Lazy benchmark")]
    };
    assert_eq!(opinions("Owlbear: xp 800, cr 2"), [false, false]);
    assert_eq!(opinions("13 Wolf: cr 1/8, xp 50"), [true, false]);
    assert_eq!(opinions("4 Dire Wolf"), [false, true]);
    assert_eq!(opinions("8 Dire Wolf"), [false, false]);
}
