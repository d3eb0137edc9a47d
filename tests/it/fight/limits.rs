//! A stat block that would keep the program busy, or that could never act, is refused or pointed out.

use super::Fight;
use crate::support::{assert_says, enc, problems, show};

fn with(lines: &str) -> String {
    format!(
        "party\n  Ana: level 5, ac 1, hp 1000000\ncreature Hag\n  cr 1, hp 99\n  {lines}\nencounter\n  Hag\n  initiative\n  > 9 Hag\n    5 Ana\n"
    )
}

#[test]
fn a_move_of_too_many_dice_is_refused() {
    for lines in [
        "multiattack 10000 Claw\n  action Claw: attack +5, 1000d1000 slashing",
        "multiattack 10000 Claw\n  action Claw: 1 slashing",
    ] {
        let fight = Fight::of(&with(lines));
        assert_says(&fight.refusal("use Hag Multiattack"), &["limit of 100,000 dice"]);
    }
    let fight = Fight::of(&with("multiattack 100 Claw\n  action Claw: attack +5, 100d6 slashing"));
    assert_eq!(fight.events("use Hag Multiattack Ana", "cast").len(), 101);
}

#[test]
fn a_simulated_fight_of_too_many_dice_is_refused() {
    let run = enc(&["sim", "-"], "party 100x level 20, hp 1000000\nencounter\n  100 Tarrasque: hp 1000000\n");
    assert_eq!(run.status, 1);
    assert_says(&run.err, &["limit of 500,000 dice"]);
}

#[test]
fn a_long_chain_of_likes_stops_at_the_limit() {
    let link =
        |number: usize| format!("creature M{}\n  like M{number}\n  action A{number}: 1 fire\n", number + 1);
    let text = |length| format!("creature M0: cr 1\n{}", (0..length).map(link).collect::<String>());
    assert_eq!(problems(&show(&text(200))), [""; 0]);
    assert_eq!(problems(&show(&text(4_000)))[0], "limit@602");
}

#[test]
fn actions_that_use_each_other_are_pointed_out() {
    assert_eq!(
        problems(&show(&with("action A: use B\n  action B: use A"))),
        ["doubtful-action@5", "doubtful-action@6"]
    );
    let too_deep = with("action A: use B\n  action B: use C\n  action C: use D\n  action D: 1 fire");
    assert_eq!(problems(&show(&too_deep)), ["doubtful-action@5"]);
}

#[test]
fn every_multiattack_can_be_used_also_as_a_step() {
    let routines: String = (1..=5).map(|count| format!("multiattack {count} Jab\n  ")).collect();
    let fight = Fight::of(&with(&format!("{routines}action Jab: 1 fire\n  bonus Flurry: use Multiattack 2")));
    assert_eq!(fight.events("use Hag Multiattack 5 Ana", "damage").len(), 5);
    assert_eq!(fight.events("use Hag Flurry Ana", "damage").len(), 2);
}
