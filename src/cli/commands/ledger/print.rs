//! The ledger for people, and for spreadsheets.

use super::statement::{Change, LeftOut, Statement};
use crate::cards::indicator::range;
use crate::cards::{Table, cells};
use crate::cli::terminal;
use crate::text::{cell_text, joined, signed, thousands};

impl Statement {
    pub fn balances(&self) -> String {
        const BAR: usize = 10;
        let mut rows = vec![cells!["Character", "Class", "Progress", "Level", "XP", "To go"]];
        for one in &self.characters {
            let name = joined(
                [
                    Some(one.name.clone()),
                    one.title.clone(),
                    one.left.as_ref().map(|date| format!("left {date}")),
                ]
                .iter()
                .flatten(),
                ", ",
            );
            let bar = one
                .progress
                .map(|progress| (progress * BAR as f64) as usize)
                .map(|full| "▰".repeat(full) + &"▱".repeat(BAR - full));
            let to_go = one.next_level_xp.zip(one.xp).map(|(next, xp)| thousands(next - xp));
            let figures = [one.class.clone(), bar, one.level.map(thousands), one.xp.map(thousands), to_go];
            rows.push(std::iter::once(name).chain(figures.map(Option::unwrap_or_default)).collect());
        }
        terminal::table(Table { rows, text_columns: 3 }.without_empty_columns())
    }

    /// They stand beside the totals, so that no one takes those for the whole truth.
    pub fn caveats(&self) -> String {
        let places = |items: &[LeftOut]| {
            terminal::inert(
                &items
                    .iter()
                    .map(|one| format!("  {}:{}: {}\n", one.file, one.line, one.why))
                    .collect::<String>(),
            )
        };
        let caveats = [
            (!self.complete).then(|| format!("{}\n{}", terminal::alarming("Incomplete: these totals leave something out."), places(&self.left_out))),
            (!self.outside.is_empty()).then(|| format!("Some XP went to other characters.\n{}", places(&self.outside))),
            self.advancement.is_none().then(|| "Levels are as written. Add `advancement xp` or `advancement milestone` to have them follow from play.\n".to_owned()),
        ];
        caveats.into_iter().flatten().collect()
    }

    pub fn features(&self) -> String {
        let with_features =
            self.characters.iter().filter(|one| !one.features.is_empty() && one.left.is_none());
        let lines: String = with_features
            .map(|one| terminal::wrapped(&format!("{}: {}", one.name, one.features.join(", ")), "") + "\n")
            .collect();
        if lines.is_empty() { lines } else { format!("\n{lines}") }
    }

    pub fn history(&self) -> String {
        let mut rows = vec![cells!["Date", "Event", "Who", "New level", "XP each"]];
        for event in &self.history {
            let names = |changes: &[&Change]| {
                if changes.len() == self.characters.len() {
                    "all".to_owned()
                } else {
                    joined(changes.iter().map(|change| &change.name), ", ")
                }
            };
            let changes: Vec<&Change> = event.changes.iter().collect();
            let mut moved: Vec<&Change> =
                changes.iter().copied().filter(|change| change.level != change.level_before).collect();
            moved.sort_by_key(|change| change.level);
            let levels = moved.chunk_by(|one, other| one.level == other.level).map(|same| {
                if same.len() == changes.len() {
                    same[0].level.to_string()
                } else {
                    format!("{} for {}", same[0].level, names(same))
                }
            });
            let gains = changes.iter().filter_map(|change| change.gained);
            let gain =
                gains.clone().min().zip(gains.max()).map(|(least, most)| range(signed(least), signed(most)));
            rows.push(cells![
                event.date,
                event.title,
                names(&changes),
                joined(levels, "; "),
                gain.unwrap_or_default()
            ]);
        }
        if self.history.is_empty() {
            String::new()
        } else {
            format!("\n{}", terminal::table(Table { rows, text_columns: 4 }.without_empty_columns()))
        }
    }

    pub fn csv(&self) -> csv::Result<Vec<u8>> {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record([
            "date",
            "kind",
            "title",
            "character",
            "gained",
            "xp",
            "level",
            "file",
            "line",
        ])?;
        for (event, change) in
            self.history.iter().flat_map(|event| event.changes.iter().map(move |change| (event, change)))
        {
            table.serialize((
                &event.date,
                event.kind,
                cell_text(&event.title),
                cell_text(&change.name),
                change.gained,
                change.xp,
                change.level,
                cell_text(&event.file),
                event.line,
            ))?;
        }
        table.into_inner().map_err(|error| error.into_error().into())
    }
}
