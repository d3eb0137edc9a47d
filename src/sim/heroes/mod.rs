//! A stat block for a character of whom little is known beyond a class and a level.

use crate::bestiary::{ClassPath, Figures, StatBlock};
use crate::rules::{Ability, Edition, Level};

const CLASSES: &str = include_str!("classes.txt");

/// For those with no class, in turn.
pub(super) const USUAL_PARTY: [&str; 4] = ["fighter", "cleric", "rogue", "wizard"];

/// `own` has what the DM wrote, which wins. `path` gives the hit die and the saves. `None` for a class that is not built in.
pub(super) fn hero(
    class: &str,
    path: &ClassPath,
    level: Level,
    edition: Edition,
    own: &Figures,
) -> Option<StatBlock> {
    let main: Ability = section(class)?.lines().next()?.trim().parse().ok()?;
    let lines = lines(class, level.get(), edition);
    let usual_score = [16, 18, 20][usize::from(level.get() / 4).min(2)];
    let plain = lines.iter().copied().filter(|line| !line.contains('{'));
    let figures = own.or(&StatBlock::of_lines(
        class,
        edition,
        [&*format!("{main} {usual_score}")].into_iter().chain(plain),
    )
    .figures);
    let modifier = |ability| figures.score(ability).map_or(0, Ability::modifier);
    let (number, proficiency) = (i32::from(level.get()), level.proficiency_bonus());
    let fillings = [
        ("{mod}", format!("{:+}", modifier(main))),
        ("{attack}", format!("{:+}", modifier(main) + proficiency)),
        ("{dc}", (8 + modifier(main) + proficiency).to_string()),
        ("{level}", number.to_string()),
        ("{half}", ((number + 1) / 2).to_string()),
        ("{cantrip}", (1 + (number + 1) / 6).to_string()),
        ("{pool}", (5 * number).to_string()),
        ("{dex}", format!("{:+}", modifier(Ability::Dexterity))),
    ];
    let filled = lines
        .iter()
        .map(|line| fillings.iter().fold(line.to_string(), |line, (name, value)| line.replace(name, value)));
    let saves =
        path.saves.iter().map(|&ability| format!("save {ability} {:+}", modifier(ability) + proficiency));
    let die = path.hit_die.unwrap_or(8);
    let hp = (die + (number - 1) * (die / 2 + 1) + number * modifier(Ability::Constitution)).max(1);
    let all: Vec<String> = filled.chain(saves).chain([format!("hp {hp}")]).collect();
    let block = StatBlock::of_lines(class, edition, all.iter().map(String::as_str));
    Some(StatBlock { figures: figures.or(&block.figures), ..block })
}

/// From just after its name.
fn section(class: &str) -> Option<&'static str> {
    CLASSES
        .split("\nclass ")
        .find_map(|section| section.strip_prefix(class).filter(|rest| rest.starts_with(char::is_whitespace)))
}

fn lines(class: &str, level: u8, edition: Edition) -> Vec<&'static str> {
    let holds = |line: &'static str| {
        let (first, rest) = line.trim().split_once(' ')?;
        let (levels, text) = if first.len() == 4 && first.starts_with("20") {
            rest.split_once(' ').filter(|_| first == edition.to_string())?
        } else {
            (first, rest)
        };
        let (least, most) = levels
            .split_once('-')
            .unwrap_or(levels.strip_suffix('+').map_or((levels, levels), |least| (least, "20")));
        (least.parse().ok()?..=most.parse().ok()?).contains(&level).then_some(text)
    };
    let own = section(class).into_iter().flat_map(|section| section.lines().skip(1)).filter_map(holds);
    own.flat_map(|text| match text.strip_prefix("use ") {
        Some(others) => others.split(", ").flat_map(|other| lines(other, level, edition)).collect(),
        None => vec![text],
    })
    .collect()
}
