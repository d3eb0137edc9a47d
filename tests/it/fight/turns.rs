use super::{CAST, Fight};
use crate::support::{assert_says, enc};

#[test]
fn the_first_turn_marks_the_top_row_and_a_round_keeps_the_layout_and_the_comments() {
    for [margin, mark] in [["    ", "  > "], ["\t\t", "\t\t> "], ["  ", "  > "]] {
        let text = |round, [aria, hag]: [&str; 2]| {
            format!("{CAST}  Initiative round {round}  # dusk\n{aria}18 Aria   # ours\n{hag}12 Hag: HP 52 / 52; Prone\n").replace('\n', "\r\n")
        };
        let fight = Fight::of(&text(1, [margin, margin]));
        for expected in [text(1, [mark, margin]), text(1, [margin, mark]), text(2, [mark, margin])] {
            fight.play("next");
            assert_eq!(fight.text(), expected);
        }
    }
}

#[test]
fn a_corrected_score_moves_its_row_and_the_mark_stays_with_its_own() {
    let fight = Fight::of(&format!(
        "{CAST}  initiative\n  > 12 Hag\n     ? Cade\n    # late\n    15 Aria\n     3 Brom\n"
    ));
    fight.play("next");
    assert!(
        fight.text().ends_with("    # late\n    15 Aria\n    12 Hag\n  >  3 Brom\n     ? Cade\n"),
        "{}",
        fight.text()
    );
}

#[test]
fn the_dead_are_skipped_and_the_dying_are_reminded() {
    let fight = Fight::with(["hp 0/30, dead", "hp 0/52", "hp 0/40, saves 0/1"]);
    assert_says(
        &fight.turns(2),
        &["Brom's turn, in round 1", "Brom must make a death save", "Brom's turn, in round 2"],
    );
    assert_says(&Fight::with(["dead", "hp 0/52", "dead"]).refusal("next"), &["No one is left"]);
}

#[test]
fn a_wave_is_announced_and_joins_without_moving_anyone_else() {
    let fight = Fight::of(
        "encounter\n  Wolf\n  wave 2: round 2\n  2 Wolf\n  wave 3\n  Ogre\n  initiative\n  > 30 Wolf 1\n",
    );
    assert_says(&fight.play("next"), &["Wave 2 is due"]);
    assert_eq!(fight.events("join", "joined").len(), 2);
    assert!(
        fight.text().contains("> 30 Wolf 1\n")
            && fight.row("Wolf 3") == "hp 11/11"
            && fight.text().matches("Ogre").count() == 1
    );
    assert_says(&fight.play("join"), &["Ogre joins on"]);
    assert_says(&fight.refusal("join"), &["No one is waiting"]);
}

#[test]
fn a_summons_joins_and_earns_no_xp_when_the_fight_ends() {
    let fight = Fight::of(
        "advancement xp\nparty\n  Aria: level 1\nencounter\n  Ogre\n  initiative round 3\n  > 9 Ogre: -70\n    3 Aria\n",
    );
    fight.play("join wolf");
    fight.play("join 2 wolves");
    assert_eq!(fight.row("Summoned Wolf 3"), "hp 11/11, like Wolf");
    assert_says(&fight.refusal("join Wlof"), &["Did you mean `Wolf`?"]);
    assert_says(&fight.play("end"), &["after 3 rounds", "450 XP", "Aria reaches level 2"]);
    assert!(
        !fight.text().contains('>') && fight.text().contains(": 450 xp\n") && fight.row("Ogre") == "hp 0/68"
    );
    assert_says(&fight.refusal("next"), &["is over"]);
    fight.play("end");
    assert_eq!(fight.text().matches("played").count(), 1);
}

#[test]
fn a_fight_that_cannot_be_read_is_left_alone_and_its_fault_has_a_fix() {
    for (rows, says) in [
        ("> 9 Hag\n> 8 Aria", "already has the `>`"),
        ("> 9 Hag: hp 60/52", "more than the maximum"),
        ("> 9 Hag: hp -3/52", "stop at 0"),
        ("> 9 Hog", "Hag"),
        ("> 9 Hag\ndamage 3: Hog", "Hag"),
    ] {
        let text = format!("{CAST}  initiative\n{rows}\n");
        assert_says(&Fight::of(&text).refusal("next"), &["Nothing was changed", says]);
        let actions = crate::support::Client::editing(&format!("{}$0\n", text.trim_end())).actions();
        assert_eq!(actions[0]["kind"], "quickfix", "{rows}");
    }
    for slip in [("resist fire", "resist fier"), ("2d6+3 slashing", "2d6+3 slahsing")] {
        let text = Fight::with(["", "", ""]).text().replace(slip.0, slip.1);
        assert_says(&Fight::of(&text).refusal("damage Hag 4 fire"), &["definition of Hag has an error"]);
    }
    assert_says(&Fight::of(CAST).refusal("next"), &["Roll initiative first"]);
    assert_eq!(Fight::with(["", "", ""]).run("nxt").status, 2);
}

#[test]
fn the_fight_that_is_under_way_is_meant_and_standard_input_goes_to_standard_output() {
    let text =
        "encounter A\n  Wolf\n  initiative\n    9 Wolf\nencounter B\n  Wolf\n  initiative\n  > 8 Wolf\n";
    assert_eq!(
        enc(&["play", "-", "damage", "Wolf", "3"], text).ok(),
        text.replace("8 Wolf", "8 Wolf: hp 8/11")
    );
}

#[test]
fn a_players_roll_is_entered_and_those_without_one_are_named_as_the_fight_starts() {
    let fight = Fight::of(&format!("{CAST}  initiative\n    12 Hag\n     ? Aria\n     ? Brom\n"));
    fight.play("init aria 25");
    assert_says(&fight.play("next"), &["Aria's turn", "No initiative yet, and so last: Brom."]);
    assert!(fight.text().ends_with("  > 25 Aria\n    12 Hag\n     ? Brom\n"));
    assert_says(&fight.refusal("add Brom init fixed 9"), &["init NAME N"]);
}

#[test]
fn ending_a_fight_says_so_if_its_xp_misses_the_ledger() {
    let fight = Fight::of("party 4x level 1\nencounter\n  Wolf\n  initiative\n  > 9 Wolf\n");
    fight.0.write("campaign.enc", "advancement xp\nparty\n  Aria\n");
    assert_says(&fight.play("end"), &["goes nowhere"]);
}
