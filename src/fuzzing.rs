//! What must hold for any text at all. The targets in `fuzz/` call these, and a test replays what they have found.

use crate::cancel::Cancel;
use crate::dice::{Dice, Roller};
use crate::ide::fight::{self, Verb};
use crate::ide::{self, File, HintKinds};
use crate::model::Scope;
use crate::odds::Plan;
use crate::syntax::{Document, Flavor, highlights};
use crate::text::Position;

fn open(text: &str) -> File {
    File::new(
        Document::new(text, if text.contains("```") { Flavor::Markdown } else { Flavor::Enc }),
        Scope::default(),
    )
}

/// Every feature answers, and marks only text that is there.
pub fn grammar(text: &str) {
    let file = open(text);
    for diagnostic in &file.analysis.diagnostics {
        let span = diagnostic.span;
        assert!(
            file.document.line_text(span.line).get(span.cols.start..span.cols.end).is_some(),
            "{diagnostic:?}"
        );
    }
    ide::hints(&file, 0..usize::MAX, HintKinds::default(), &mut |_| None);
    for (number, line) in file.document.statements(0..file.document.line_count()) {
        let at = Position { line: number, column: line.layout.code.end };
        highlights(&file.document.line_text(number), line);
        ide::hover(&file, at, &mut |_| None);
        ide::completions(&file, at, true);
    }
    _ = fight::play(&file, 0, &Verb::Next.into(), &mut Roller::seeded(1), jiff::civil::Date::ZERO);
}

/// Formatting settles at once.
pub fn formatter(text: &str) {
    let file = open(text);
    if let Ok(edits) = ide::format(&file) {
        let again = ide::format(&file.edited(edits));
        assert!(again.as_ref().map_or(true, Vec::is_empty), "{again:?}");
    }
}

/// A roll is within its bounds, and the chances add up to 1.
pub fn dice(text: &str) {
    let Ok(dice) = text.parse::<Dice>() else { return };
    assert!((dice.min()..=dice.max()).contains(&dice.roll(&mut Roller::seeded(1)).total));
    dice.total(2, &mut Roller::seeded(1));
    if let Some(odds) = Some(Plan::of(&dice))
        .filter(|plan| plan.extent().work < 1e6)
        .and_then(|plan| plan.work_out(&Cancel::default()))
    {
        assert_eq!((odds.least, odds.most), (dice.min(), dice.max()));
        assert!((odds.chances.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
    }
}

pub fn importers(_text: &str) {}
