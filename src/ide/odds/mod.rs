//! Odds as a DM sees them: hints on an `odds` block, a histogram for any dice, and what a monster can do to the party.

#[cfg(test)]
mod agreement;
mod dice_at;
mod histogram;
mod svg;
mod threat;

use std::sync::Arc;

pub(super) use dice_at::dice_at;
pub use svg::svg;
pub(super) use threat::threat;

use super::background_job::{BackgroundJob, Finding, Findings};
use crate::cards::{Card, Section};
use crate::dice::Dice;
use crate::model::Question;
use crate::odds::{Distribution, Plan};
use crate::text::{decimal, percent, thousands};

/// Up to this much work is done on the spot. It is about a tenth of a millisecond.
const QUICK_WORK: f64 = 200_000.0;
const READABLE_DENOMINATOR: i128 = 9_999;
const HOVER_BARS: usize = 13;

/// Gives each hint with the number of its line.
pub(super) fn hints(question: &Question, findings: Findings) -> Vec<(usize, String)> {
    let lines = [question.lines.start].into_iter().chain(question.steps.iter().map(|step| step.line));
    let found = of_question(question, findings);
    lines
        .chain(question.need.map(|(line, _)| line))
        .zip(found.iter().flat_map(|found| found.hints.iter().cloned()))
        .collect()
}

pub(super) fn question_card(question: &Question, findings: Findings) -> Option<Card> {
    if question.plan.is_none() || question.steps.is_empty() {
        return None;
    }
    Some(card_or_wait(question.title.as_deref().unwrap_or("Odds"), of_question(question, findings)))
}

pub(super) fn dice_card(dice: &Dice, findings: Findings) -> Card {
    let (title, plan) = (dice.to_string(), Plan::of(dice));
    if !plan.extent().is_within_limit() {
        let mut card = Card::titled(title);
        card.text(format!(
            "From {} to {}. More than that {}.",
            thousands(dice.min()),
            thousands(dice.max()),
            Question::TOO_LARGE
        ));
        return card;
    }
    card_or_wait(&title, find(title.clone(), plan, Vec::new(), None, findings))
}

fn card_or_wait(title: &str, found: Option<Arc<Finding>>) -> Card {
    let waiting = || Card {
        sections: vec![
            Section::Title(title.to_owned()),
            Section::Text("Still working it out. Look again in a moment.".to_owned()),
        ],
    };
    found.map_or_else(waiting, |found| found.card.clone())
}

fn of_question(question: &Question, findings: Findings) -> Option<Arc<Finding>> {
    let chances = question.steps.iter().map(|step| {
        step.chance.map(|(verb, chance)| format!("{verb} {} · ", percent(chance))).unwrap_or_default()
    });
    let (title, need) =
        (question.title.clone().unwrap_or("Odds".to_owned()), question.need.map(|(_, need)| need));
    if question.steps.is_empty() {
        return None;
    }
    find(title, question.plan.clone()?, chances.collect(), need, findings)
}

/// Its hints are for the header, then for each step, which starts with its own of `starts`, and then for the need.
fn find(
    title: String,
    plan: Plan,
    starts: Vec<String>,
    need: Option<i64>,
    findings: Findings,
) -> Option<Arc<Finding>> {
    let (is_quick, asked) = (plan.extent().work <= QUICK_WORK, Arc::new((title, plan, starts, need)));
    let job = BackgroundJob::new(Arc::clone(&asked), move |cancel| {
        let (title, plan, starts, _) = &*asked;
        let mut means = Vec::new();
        let result = plan.work_out_in_steps(cancel, |so_far| means.push(mean(so_far)))?;
        let header = format!("mean {} · {}", decimal(result.mean()), span(result.least, result.most));
        let steps = starts.iter().zip(means).map(|(start, mean)| format!("{start}mean {mean}"));
        let hints = [header].into_iter().chain(steps).chain(need.map(|need| percent(result.at_least(need))));
        Some(Finding { hints: hints.collect(), card: card(title, &result, need, HOVER_BARS) })
    });
    if is_quick { job.run_here() } else { findings(job) }
}

/// The card's histogram has at most `bars` bars.
pub fn card(title: &str, result: &Distribution, need: Option<i64>, bars: usize) -> Card {
    let mut card = Card::titled(title);
    card.list(summary(result, need));
    card.sections
        .extend((result.least < result.most).then(|| Section::Chart(histogram::lines(result, bars))));
    card
}

fn summary(result: &Distribution, need: Option<i64>) -> Vec<String> {
    let between = |low, high| span(result.percentile(low), result.percentile(high));
    let need = need.map(|need| format!("At least {}: {}", thousands(need), percent(result.at_least(need))));
    let middle = format!(
        "Mean {} · standard deviation {} · {}",
        mean(result),
        decimal(result.standard_deviation()),
        span(result.least, result.most)
    );
    let spread = format!(
        "Median {} · middle half {} · 9 in 10 are {}",
        thousands(result.percentile(0.5)),
        between(0.25, 0.75),
        between(0.05, 0.95)
    );
    need.into_iter().chain([middle, spread]).collect()
}

/// Writes a mean like `2.96 (80/27)`. A fraction is left out if its decimal would end soon anyway.
fn mean(result: &Distribution) -> String {
    let fraction = result
        .exact_mean(READABLE_DENOMINATOR)
        .filter(|exact| 10_000 % exact.denom() != 0 && exact.numer().abs() < 1_000_000);
    decimal(result.mean()) + &fraction.map(|exact| format!(" ({exact})")).unwrap_or_default()
}

fn span(least: i64, most: i64) -> String {
    match least {
        _ if least == most => thousands(least),
        ..0 => format!("{} to {}", thousands(least), thousands(most)),
        _ => format!("{}–{}", thousands(least), thousands(most)),
    }
}
