//! What to say about a row that names no one, or someone who has a row already.

use super::lineup::split_number;
use super::{Encounter, Lineup};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::analysis::Surroundings;
use crate::syntax::{Row, Side};
use crate::text::{key, looks_plural, nearest};

/// `first_line` is that of the first row with this name.
pub(super) fn explain(
    line: usize,
    row: &Row,
    first_line: usize,
    lineup: &Lineup,
    encounter: &Encounter,
    around: &Surroundings,
) -> Diagnostic {
    let (document, name) = (around.document, &row.name.text);
    let at = row.name.at.on(line);
    let mut stranger = if first_line < line {
        Diagnostic::new(
            Code::UnknownCombatant,
            at,
            format!("{} already has a row, on line {}", quoted(name), first_line + 1),
        )
    } else {
        let absent = encounter.absent.iter().any(|absent| key(absent) == key(name));
        let message = if absent {
            format!("{} is absent from this encounter", quoted(name))
        } else {
            format!("No one in this encounter is called {}", quoted(name))
        };
        let others = lineup
            .combatants
            .iter()
            .filter(|other| key(other.kind) != key(split_number(name).0))
            .map(|other| other.name.as_str());
        let may_be_typo = !absent && !around.definitions.knows(name);
        let meant = if may_be_typo { nearest(name, others) } else { None };
        Diagnostic::new(Code::UnknownCombatant, at, message).suggest(meant)
    };
    let last_enemy = encounter.side(Side::Enemy).filter(|enemy| enemy.wave == encounter.first_wave()).last();
    let anchor = last_enemy.map_or(encounter.line(), |enemy| enemy.at.line);
    let indentation = document.indentation_below(anchor);
    let add = |entry: &str| document.insert_below(anchor, &format!("{indentation}{entry}"));
    let (kind, number) = split_number(name);
    let found = around.definitions.find(kind);
    let is_singular = found.as_ref().is_some_and(|found| key(&found.spelling) == key(kind));
    // A misspelt name after a score is no count.
    if (found.is_some() || looks_plural(&key(name)))
        && number.is_none()
        && row.turn.is_none()
        && row.hp_item().is_none()
        && document.line(line).is_some_and(|written| written.keyword.is_none())
    {
        let text = document.line_text(line);
        let entry = text.get(row.score_at.unwrap_or(row.name_at).start..).unwrap_or_default();
        if !entry.starts_with(['?', '-']) {
            stranger = stranger.fix("Move this line to the roster", [add(entry), document.remove_line(line)]);
        }
    }
    if is_singular && first_line == line {
        stranger = stranger.fix(format!("Add one {kind} to the roster"), [add(kind)]);
    }
    stranger.fix("Remove this row", [document.remove_line(line)]).help(
        "Lines under `initiative` are rows: a score, then a name. More monsters go above it, in the roster.",
    )
}
