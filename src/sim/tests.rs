//! The built-in figures, held against published ones and against the manual.

use super::heroes::hero;
use super::repertoire::Repertoire;
use crate::bestiary::{Bestiary, ClassPath, Figures};
use crate::combat::Sheet;
use crate::rules::{Edition, Level};
use crate::syntax::FeatureKind;

const LEVELS: [i64; 4] = [1, 5, 11, 17];

/// A class's AC, hit points, attack bonus and damage a round at each of `LEVELS`, rounded. They are Tom Dunn's figures
/// for the 2014 classes: see `CREDITS.md`.
const BASELINES: [(&str, [[i32; 4]; 4]); 12] = [
    ("barbarian", [[15, 15, 5, 10], [15, 53, 7, 23], [15, 110, 9, 29], [17, 201, 11, 37]]),
    ("bard", [[14, 9, 5, 8], [15, 31, 7, 17], [15, 64, 9, 32], [17, 97, 11, 46]]),
    ("cleric", [[18, 9, 5, 8], [18, 31, 7, 17], [19, 64, 9, 34], [19, 97, 11, 47]]),
    ("druid", [[15, 10, 5, 8], [16, 36, 7, 17], [16, 75, 9, 32], [18, 114, 11, 46]]),
    ("fighter", [[16, 12, 5, 10], [16, 42, 7, 25], [18, 98, 9, 41], [18, 183, 11, 47]]),
    ("monk", [[16, 10, 5, 12], [17, 36, 7, 28], [18, 75, 9, 34], [20, 114, 11, 42]]),
    ("paladin", [[16, 12, 5, 10], [16, 42, 7, 27], [18, 87, 9, 45], [18, 132, 11, 56]]),
    ("ranger", [[14, 12, 5, 8], [16, 42, 7, 22], [17, 87, 9, 30], [17, 132, 11, 40]]),
    ("rogue", [[14, 10, 5, 10], [16, 36, 7, 18], [17, 75, 9, 30], [17, 114, 11, 40]]),
    ("sorcerer", [[14, 7, 5, 7], [15, 25, 7, 18], [17, 52, 9, 34], [18, 79, 11, 47]]),
    ("warlock", [[13, 9, 5, 9], [14, 31, 7, 24], [14, 64, 9, 44], [15, 97, 11, 58]]),
    ("wizard", [[14, 7, 5, 8], [15, 25, 7, 18], [17, 52, 9, 33], [17, 79, 11, 46]]),
];

fn built_in(class: &str, level: i64, edition: Edition) -> crate::bestiary::StatBlock {
    hero(
        class,
        &ClassPath::built_in(class, edition).unwrap(),
        Level::new(level).unwrap(),
        edition,
        &Figures::default(),
    )
    .unwrap()
}

#[test]
fn every_line_of_every_class_is_read_and_used() {
    for (class, edition) in BASELINES
        .iter()
        .map(|(class, _)| class)
        .flat_map(|class| [Edition::Of2014, Edition::Of2024].map(|edition| (class, edition)))
    {
        for level in 1..=20 {
            let block = built_in(class, level, edition);
            let own = Repertoire::of(&Sheet::of_creature(&block.figures, Some(&block), false));
            assert!(
                !block.has_errors && own.left_out.is_empty() && !own.actions.is_empty(),
                "{class} {level}: {:?}",
                own.left_out
            );
        }
    }
}

/// A baseline's damage is a day's average, so it lies between what a class can always do and its best turn.
#[test]
fn the_classes_are_near_their_baselines() {
    for (class, rows) in BASELINES {
        for (level, [ac, hp, attack, damage]) in LEVELS.into_iter().zip(rows) {
            let block = built_in(class, level, Edition::Of2014);
            let sheet = Sheet::of_creature(&block.figures, Some(&block), false);
            assert_eq!(block.figures.ac, Some(ac), "{class} {level}");
            assert_eq!(
                sheet.actions.iter().filter_map(|action| action.attack).max(),
                Some(attack),
                "{class} {level}"
            );
            assert!(
                (hp..=hp * 112 / 100).contains(&block.figures.max_hp().unwrap()),
                "{class} {level}: {:?}",
                block.figures.hp
            );
            let helpless = Sheet { ac: Some(0), saves: [Some(-99); 6], ..Sheet::default() };
            let (own, worth) =
                (Repertoire::of(&sheet), Repertoire::appraise(&sheet, &helpless, 0.0, Edition::Of2014));
            let is_free = |&&index: &&usize| {
                sheet.actions[index].uses.is_none() && sheet.actions[index].costs.is_empty()
            };
            let best =
                |indices: Vec<&usize>| indices.into_iter().map(|&index| worth[index]).fold(0.0, f32::max);
            let mean = |dice: &crate::dice::Dice| (dice.min() + dice.max()) as f32 / 2.0;
            let riders: f32 =
                own.riders.iter().map(|&rider| mean(&sheet.actions[rider].outright.damage[0].dice)).sum();
            let attacks = sheet.actions[0].steps.first().map_or(1, |step| step.count.most()) as f32;
            let extras = riders
                + best(own.bonus_actions.iter().collect())
                + best(own.free.iter().collect())
                + 3.5 * attacks * own.boons.len() as f32;
            let (least, most) = (
                best(own.actions.iter().filter(is_free).collect()),
                best(own.actions.iter().collect()) + extras,
            );
            assert!(
                (least * 0.9..=most * 1.3).contains(&(damage as f32)),
                "{class} {level}: {damage} is not within {least} to {most}"
            );
        }
    }
}

#[test]
fn the_manual_says_how_much_of_the_bestiary_is_simulated() {
    let rows = [Edition::Of2014, Edition::Of2024].map(|edition| {
        let mut counts = [[0; 2]; 3];
        for block in Bestiary::of(edition).all() {
            let sheet = Sheet::of_creature(&block.figures, Some(&block), false);
            let left_out = Repertoire::of(&sheet).left_out;
            for action in &sheet.actions {
                let column = match action.kind {
                    FeatureKind::Action => 0,
                    FeatureKind::Trait => 2,
                    _ => 1,
                };
                counts[column][0] += usize::from(!left_out.iter().any(|name| name == action.name));
                counts[column][1] += 1;
            }
        }
        let cells = counts
            .map(|[used, all]| format!("{}% of {}", used * 100 / all, crate::text::thousands(all as u64)));
        format!("| {edition} | {} |\n", cells.join(" | "))
    });
    assert!(
        rows.iter().all(|row| include_str!("../../docs/simulator.md").contains(row.trim_end())),
        "{}",
        rows.concat()
    );
}
