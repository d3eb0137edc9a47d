//! A distribution as a few bars.

use super::span;
use crate::odds::Distribution;
use crate::text::percent;

const LONGEST_BAR: f64 = 24.0;

/// The results at each end that together have less than this chance go into the bar beside them.
const TAIL: f64 = 0.001;

pub(super) struct Bar {
    pub least: i64,
    pub most: i64,
    pub chance: f64,
}

/// One for each result if there are few enough, and else for equal stretches of them.
pub(super) fn bars(result: &Distribution, most: usize) -> Vec<Bar> {
    if result.chances.len() <= most {
        return result
            .chances
            .iter()
            .map(|&(value, chance)| Bar { least: value, most: value, chance })
            .collect();
    }
    let (low, high) = (result.percentile(TAIL), result.percentile(1.0 - TAIL));
    let width = (high - low) / most as i64 + 1;
    let last = (high - low) / width;
    let bar = |index: i64| Bar {
        least: if index == 0 { result.least } else { low + index * width },
        most: if index == last { result.most } else { low + (index + 1) * width - 1 },
        chance: 0.0,
    };
    let mut bars: Vec<Bar> = (0..=last).map(bar).collect();
    for &(value, chance) in &result.chances {
        bars[((value - low) / width).clamp(0, last) as usize].chance += chance;
    }
    bars
}

pub(super) fn lines(result: &Distribution, most: usize) -> Vec<String> {
    let bars = bars(result, most);
    let tallest = bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    let labels: Vec<String> = bars.iter().map(|bar| span(bar.least, bar.most)).collect();
    let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or_default().max("Total".len());
    let line = |label: &str, chance: &str, at_least: &str, bar: &str| {
        format!("{label:>width$}  {chance:>6}  {at_least:>8}  {bar}").trim_end().to_owned()
    };
    let rows = bars.iter().zip(&labels).map(|(bar, label)| {
        let eighths = (bar.chance / tallest * LONGEST_BAR * 8.0).round() as usize;
        let drawn = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        line(label, &percent(bar.chance), &percent(result.at_least(bar.least)), &drawn)
    });
    [line("Total", "Chance", "At least", "")].into_iter().chain(rows).collect()
}
