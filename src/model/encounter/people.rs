//! Every place where a fight's lines name one of its rows. The checks, references and rename all read this one list.

use std::collections::HashSet;

use super::{Fight, FightRow, Lineup, Misnamed, RowNames};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::report::Report;
use crate::syntax::{Document, Statement};
use crate::text::{Word, key};

#[derive(Clone, Debug)]
pub struct Person {
    pub line: usize,
    pub name: Word,
    /// The indices of the rows that the name means. A plural or a range means several, and a wrong name none.
    pub rows: Vec<usize>,
}

struct Found {
    line: usize,
    name: Word,
    rows: Result<Vec<usize>, Misnamed>,
    /// The code of the diagnostic, should the name be wrong.
    code: Code,
}

/// Reads the people in the order of their lines. `complete` is false if an error keeps someone out, who may be the
/// one that a name means.
pub(super) fn read(
    fight: &Fight,
    lineup: &Lineup,
    complete: bool,
    document: &Document,
    report: &mut Report,
) -> Vec<Person> {
    let names = RowNames::of(fight);
    let mut found = Vec::new();
    for row in &fight.rows {
        found.extend(on_row(row, &names, document));
    }
    let waiting: HashSet<String> = lineup.combatants.iter().map(|one| key(&one.name)).collect();
    for one in found.iter_mut().filter(|one| one.rows.is_err() && waiting.contains(&key(&one.name.text))) {
        one.rows = Ok(Vec::new());
    }
    for &line in &fight.group_changes {
        let Some(Statement::GroupChange(group)) = document.line(line).map(|line| &line.statement) else {
            continue;
        };
        if complete && group.targets.is_empty() {
            let nameless = Diagnostic::new(Code::MissingName, document.start_of(line), "This names no one");
            report.add(nameless.help("Names go after the colon, like `damage 28 fire: Wolf 1-2, Snik`."));
        }
        for (name, rows) in group.targets.iter().zip(names.each(&group.names())) {
            found.push(Found { line, name: name.clone(), rows, code: Code::UnknownCombatant });
        }
    }
    found.sort_by_key(|one| one.line);
    let mut people = Vec::new();
    for Found { line, name, rows, code } in found {
        if complete && let Err(wrong) = &rows {
            report
                .add(Diagnostic::new(code, name.at.on(line), &wrong.message).suggest(wrong.likely.as_ref()));
        }
        people.push(Person { line, name, rows: rows.unwrap_or_default() });
    }
    people
}

fn on_row(row: &FightRow, names: &RowNames, document: &Document) -> Vec<Found> {
    let Some(written) = row.written(document) else { return Vec::new() };
    let find = |name: Word, code| {
        let rows = names.one(&name.text).map(|row| vec![row]);
        Found { line: row.line, name, rows, code }
    };
    let mut found: Vec<Found> =
        written.people.iter().map(|name| find(name.clone(), Code::UnknownCombatant)).collect();
    if let Some(casting) = &written.casting {
        let (_, targets) = names.aimed(casting, |name| row.creature.feature(name).is_some());
        // A spell may be cast on a thing, so this is only a warning.
        found.extend(targets.into_iter().map(|name| find(name, Code::DoubtfulName)));
    }
    found
}
