//! A figure in one short line, such as a rating: `▰▰▱ Moderate · 850 of 900 XP`.

use crate::content::Amount;
use crate::model::{Account, Day, Encounter, Ledger, RatedPart, Table};
use crate::rules::{Budget, Difficulty, Reading, Tier, Xp};
use crate::text::joined;

/// VS Code cuts a line's hints off after this many characters.
pub const LONGEST_HINT: usize = 43;

pub fn bars(tier: Tier) -> String {
    (0..3).map(|bar| if bar < tier.bars() { '▰' } else { '▱' }).collect()
}

/// `None` without a rating. `room` is in characters: what matters least is left out until it fits.
pub fn of_encounter(encounter: &Encounter, room: usize) -> Option<String> {
    let rating = encounter.rating.as_ref()?;
    let hardest_part = if rating.parts.len() > 1 { rating.hardest_part() } else { None };
    let wave = hardest_part.map(|part| encounter.wave_name(part.waves.start));
    Some(line(&rating.hardest, rating.easiest.as_ref(), encounter.complete, wave, room))
}

pub fn of_part(part: &RatedPart, complete: bool, room: usize) -> String {
    line(&part.hardest, Some(&part.easiest), complete, None, room)
}

fn line(
    hardest: &Difficulty,
    easiest: Option<&Difficulty>,
    complete: bool,
    wave: Option<String>,
    room: usize,
) -> String {
    let easiest = easiest.unwrap_or(hardest);
    let tier = format!("{} {}", bars(hardest.tier()), range(easiest.tier(), hardest.tier()));
    let xp = format!("{} XP", range(easiest.rated_xp(), hardest.rated_xp()));
    let detailed = if easiest.rated_xp() == hardest.rated_xp() { detailed_xp(hardest) } else { xp.clone() };
    let incomplete = (!complete).then_some("incomplete");
    let over = hardest.over_budget().map(|_| "over budget");
    let (tier, xp, detailed) = (Some(tier.as_str()), Some(xp.as_str()), Some(detailed.as_str()));
    let choices = [
        [tier, detailed, over, wave.as_deref(), incomplete],
        [tier, detailed, over, None, incomplete],
        [tier, xp, over, None, incomplete],
        [tier, xp, None, None, incomplete],
        [tier, None, None, None, incomplete],
    ];
    first_that_fits(choices.iter().map(|parts| joined(parts.iter().flatten(), " · ")), room)
}

fn detailed_xp(difficulty: &Difficulty) -> String {
    let (rated, budget) = (difficulty.rated_xp(), &difficulty.budget);
    match (difficulty.multiplier(), difficulty.reading()) {
        (Some(multiplier), _) => format!("{rated} XP ({} {multiplier})", difficulty.net_xp()),
        (None, Reading::Threshold) => format!("{rated} XP"),
        (None, Reading::Budget) => format!(
            "{rated} of {} XP",
            budget.figure(difficulty.tier()).or(budget.figure(Tier::Low)).unwrap_or_default()
        ),
    }
}

pub fn of_budget(budget: &Budget, room: usize) -> String {
    let named = joined(budget.tiers().map(|(tier, xp)| format!("{tier} {xp}")), " · ");
    let figures = joined(budget.tiers().map(|(_, xp)| xp), " / ");
    let (first, last) =
        (budget.tiers().next().map(|(tier, _)| tier), budget.tiers().next_back().map(|(tier, _)| tier));
    let ends = joined(first.into_iter().chain(last), "–");
    first_that_fits([named, format!("{ends} {figures}"), format!("{figures} XP")], room)
}

/// Gives a line like `level 3 · 1,250 XP · 1,450 to level 4`.
pub fn of_account(ledger: &Ledger, account: &Account, room: usize) -> String {
    let standing = account.today();
    let level = Some(format!("level {}", standing.level));
    let xp = ledger.advancement.counts_xp().then(|| format!("{} XP", standing.xp));
    let to_go =
        ledger.next_level(standing).map(|(next, xp)| format!("{} to level {next}", xp.less(standing.xp)));
    let incomplete = (!ledger.omissions.is_empty()).then(|| "incomplete".to_owned());
    let choices = [
        [&level, &xp, &to_go, &incomplete],
        [&level, &None, &to_go, &incomplete],
        [&level, &None, &None, &incomplete],
    ];
    first_that_fits(choices.iter().map(|parts| joined(parts.iter().copied().flatten(), " · ")), room)
}

/// Gives a line like `1,750 of 4,800 XP for the day`.
pub fn of_day(day: &Day, room: usize) -> String {
    let xp = day
        .budget
        .map_or(format!("{} XP", day.rated_xp), |budget| format!("{} of {budget} XP", day.rated_xp));
    let mark = if day.complete { "" } else { " · incomplete" };
    first_that_fits(
        [format!("{xp} for the day{mark}"), format!("{xp}{mark}"), format!("{} XP{mark}", day.rated_xp)],
        room,
    )
}

/// Gives a line like `none 50% · Low 30% · High 20%`. `None` if no row is rated.
pub fn of_table(table: &Table, room: usize) -> Option<String> {
    let odds = table.tier_odds();
    odds.last()?.0?;
    let name = |tier: Option<Tier>| tier.map_or("none".to_owned(), |tier| tier.to_string());
    let share = |chance: f64| format!("{}%", (chance * 100.0).round().max(1.0));
    let mark = if table.complete { "" } else { " · incomplete" };
    // The easiest outcomes matter least.
    let from = |first: usize| {
        joined(odds[first..].iter().map(|&(tier, chance)| format!("{} {}", name(tier), share(chance))), " · ")
            + mark
    };
    Some(first_that_fits((0..odds.len()).map(from), room))
}

/// `100–250`, or one value if they are the same.
pub fn range<T: PartialEq + std::fmt::Display>(least: T, most: T) -> String {
    if least == most { most.to_string() } else { format!("{least}–{most}") }
}

pub fn xp_range(each: Xp, count: &Amount) -> String {
    range(each * count.least(), each * count.most())
}

/// If none fits, the last is cut short.
pub fn first_that_fits(choices: impl IntoIterator<Item = String>, room: usize) -> String {
    let mut last = String::new();
    for choice in choices {
        if choice.chars().count() <= room {
            return choice;
        }
        last = choice;
    }
    last.chars().take(room.saturating_sub(1)).chain(['…']).collect()
}
