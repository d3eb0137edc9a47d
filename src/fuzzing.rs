//! What must hold for any text at all. The targets in `fuzz/` call these, starting from the texts in `fuzz/seeds/`.

use crate::cancel::Cancel;
use crate::diagnostic::{Code, Diagnostic};
use crate::dice::{Dice, Roller};
use crate::ide::{self, HintKinds};
use crate::import;
use crate::model::{File, Scope};
use crate::odds::Plan;
use crate::syntax::{Document, Flavor, highlights};
use crate::text::Position;
use crate::tracker::{self, Verb};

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
    _ = tracker::play(&file, 0, &Verb::Next.into(), &mut Roller::seeded(1), jiff::civil::Date::ZERO);
}

/// Formatting settles at once, and never refuses its own output.
pub fn formatter(text: &str) {
    let file = open(text);
    if let Ok(edits) = ide::format(&file) {
        assert_eq!(ide::format(&file.edited(edits)), Ok(Vec::new()));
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

/// What comes out has no error, but for monsters that the source only names.
pub fn importers(text: &str) {
    let mut output = import::Output::default();
    import::read("fuzz", text, &mut output);
    let file = File::new(Document::new(&output.finish().0, Flavor::Enc), Scope::default());
    let is_a_fault = |error: &&Diagnostic| error.is_error() && error.code != Code::UnknownCreature;
    assert_eq!(file.analysis.diagnostics.iter().find(is_a_fault), None, "{}", file.document.text());
}

#[test]
fn the_seeds_and_whatever_was_found_pass() {
    for (folder, checks) in
        [("dice", &[dice as fn(&str)][..]), ("enc", &[grammar, formatter]), ("import", &[importers])]
    {
        let seeds: Vec<_> = std::path::Path::new("fuzz/seeds").join(folder).read_dir().unwrap().collect();
        assert!(!seeds.is_empty());
        for seed in seeds {
            let text = std::fs::read_to_string(seed.unwrap().path()).unwrap();
            checks.iter().for_each(|check| check(&text));
        }
    }
}
