//! Histograms as a picture for a DM's notes.

use super::{histogram, span, summary};
use crate::odds::Distribution;
use crate::text::{markup_text, percent, thousands};

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 60.0;
const TOP: f64 = 100.0;
const FLOOR: f64 = 270.0;
const MOST_BARS: usize = 60;
const MOST_LABELS: usize = 12;

/// One below the other, each from a title, a result and a need. It has its own background, to read well in any theme.
pub fn svg<'a>(charts: impl ExactSizeIterator<Item = (&'a str, &'a Distribution, Option<i64>)>) -> String {
    let height = HEIGHT * charts.len() as f64;
    let placed = charts.enumerate().map(|(index, (title, result, need))| {
        format!(
            "<g transform=\"translate(0 {})\">\n{}</g>\n",
            HEIGHT * index as f64,
            chart(title, result, need)
        )
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
         font-family=\"sans-serif\" font-size=\"13\" fill=\"#222\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
        placed.collect::<String>()
    )
}

fn chart(title: &str, result: &Distribution, need: Option<i64>) -> String {
    let text = |x: f64, y: f64, style: &str, words: &str| {
        format!("<text x=\"{x:.1}\" y=\"{y:.1}\" {style}>{}</text>\n", markup_text(words))
    };
    let mut svg = text(16.0, 26.0, "font-size=\"17\" font-weight=\"bold\"", title);
    for (row, line) in (0..).zip(summary(result, need)) {
        // The need comes first, in the colour of the bars that meet it.
        let style = if row == 0 && need.is_some() {
            "fill=\"#b85c00\" font-weight=\"bold\""
        } else {
            "fill=\"#444\""
        };
        svg += &text(16.0, 47.0 + 17.0 * f64::from(row), style, &line);
    }
    let bars = histogram::bars(result, MOST_BARS);
    let tallest = bars.iter().map(|bar| bar.chance).fold(0.0, f64::max);
    let width = (WIDTH - LEFT - 24.0) / bars.len() as f64;
    for (y, chance) in [(TOP, tallest), (FLOOR, 0.0)] {
        svg += &text(LEFT - 6.0, y + 4.0, "text-anchor=\"end\"", &percent(chance));
        svg += &format!("<path d=\"M{LEFT} {y}H{}\" stroke=\"#ccc\"/>\n", WIDTH - 24.0);
    }
    for (index, bar) in bars.iter().enumerate() {
        let (x, height) = (LEFT + width * index as f64, (FLOOR - TOP) * bar.chance / tallest);
        let colour = if need.is_some_and(|need| bar.least >= need) { "#d9730d" } else { "#4a78b5" };
        let tip = markup_text(&format!("{}: {}", span(bar.least, bar.most), percent(bar.chance)));
        svg += &format!(
            "<rect x=\"{:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{height:.1}\" fill=\"{colour}\"><title>{tip}</title></rect>\n",
            x + width * 0.05,
            FLOOR - height,
            width * 0.9
        );
        if index % bars.len().div_ceil(MOST_LABELS) == 0 {
            let label = if index == 0 && bar.least < bar.most {
                format!("≤{}", thousands(bar.most))
            } else {
                thousands(bar.least)
            };
            svg += &text(x + width / 2.0, FLOOR + 17.0, "text-anchor=\"middle\"", &label);
        }
    }
    svg
}
