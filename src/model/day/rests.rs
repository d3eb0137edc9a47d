//! Reads each `short rest` and `long rest`, with the lines under it that say what the players rolled.

use crate::content::HIT_DICE;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::analysis::Surroundings;
use crate::model::encounter::row_checks::misread;
use crate::model::party::unknown_character;
use crate::model::report::Report;
use crate::model::{Encounter, Party};
use crate::rules::Rest;
use crate::syntax::vocabulary::OF_REST;
use crate::syntax::{Block, BlockKind, Document, Row, RowItem, Statement, unknown_property, what_is_used};
use crate::text::{Word, is_same_name};

#[derive(Clone, Debug)]
pub struct RestBlock {
    pub line: usize,
    pub kind: Rest,
    /// Each line under it, with the name that its character has on a fight's row.
    pub rows: Vec<(usize, String)>,
    pub readable: bool,
}

impl RestBlock {
    /// What is written of one character.
    pub fn items_of<'a>(&self, name: &str, document: &'a Document) -> Vec<&'a RowItem> {
        let rows = self.rows.iter().filter(|(_, own)| is_same_name(own, name));
        let rows = rows.filter_map(|&(line, _)| match &document.line(line)?.statement {
            Statement::Rested(row) => Some(row),
            _ => None,
        });
        rows.flat_map(|row| &row.items).map(|item| &item.value).collect()
    }
}

/// Leaves out those above `first_day`, which get an error.
pub(super) fn read<'a>(
    first_day: Option<usize>,
    encounters: &[Encounter],
    party_for: impl Fn(usize) -> Option<&'a Party>,
    around: &Surroundings,
    report: &mut Report,
) -> Vec<RestBlock> {
    let (document, mut rests) = (around.document, Vec::new());
    for block in document.blocks().iter().filter(|block| block.kind == BlockKind::Rest) {
        let Some(rest) = read_one(block, party_for(block.lines.start), document, report) else { continue };
        if first_day.is_some_and(|day| day < rest.line) {
            rests.push(rest);
            continue;
        }
        let top = encounters.first().map_or(rest.line, |first| first.line().min(rest.line));
        let day = document.insert_above(top, &format!("{}day", document.indentation(top)));
        let message = format!("This {} is in no day, so it changes nothing", rest.kind);
        report.add(
            Diagnostic::new(Code::Misplaced, document.start_of(rest.line), message)
                .help("Under a `day` line, each fight starts from what the last one left, and rests count.")
                .fix("Start a day above the encounters", [day]),
        );
    }
    rests
}

fn read_one(
    block: &Block,
    party: Option<&Party>,
    document: &Document,
    report: &mut Report,
) -> Option<RestBlock> {
    let (line, mut rows) = (block.lines.start, Vec::new());
    let members = party.map(|party| &*party.members).unwrap_or_default();
    let readable = report.is_clean(|report| {
        for (number, own) in document.statements(block.lines.clone()).filter(|(_, own)| own.keyword.is_none()) {
            report.add_faults(number, &own.faults);
            let Statement::Rested(row) = &own.statement else { continue };
            check_items(number, row, report);
            let mut names = members.iter().filter(|one| one.without(&row.name.text).is_some()).flat_map(|one| one.names());
            let first = names.next();
            match first.map(|first| if names.next().is_none() { first } else { row.name.text.clone() }) {
                Some(name) => rows.push((number, name)),
                None => report.add(
                    unknown_character(number, &row.name, members)
                        .help("Under a rest, a line is like `Aria: +11, 2 hit dice`. Monsters need an `encounter` line."),
                ),
            }
        }
    });
    Some(RestBlock { line, kind: document.line(line)?.keyword()?.rest()?, rows, readable })
}

fn check_items(line: usize, row: &Row, report: &mut Report) {
    let heals = row.items.iter().any(|item| matches!(item.value, RowItem::Change(_) | RowItem::Hp { .. }));
    for item in &row.items {
        match &item.value {
            RowItem::Used(used) if !heals && is_same_name(what_is_used(&used.text), HIT_DICE) => report.add(
                Diagnostic::new(
                    Code::NotCarried,
                    item.at.on(line),
                    "This does not say what the hit dice healed",
                )
                .help("Add what the player rolled, like `+11`."),
            ),
            RowItem::Effect(effect) if let Some(doubt) = misread(effect, item.at.on(line)) => report.add(
                doubt.help("Under a rest, a line is like `Aria: +11, regains third-level slots, poisoned`."),
            ),
            RowItem::Hp { .. } | RowItem::Change(_) | RowItem::Temp(_) | RowItem::Effect(_) => {}
            RowItem::Used(_) | RowItem::Regains(_) => {}
            other => {
                let text = Word { text: other.to_string(), at: item.at };
                report.add(unknown_property(&text, "a line under a rest", OF_REST).on_line(line));
            }
        }
    }
}
