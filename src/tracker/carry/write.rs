//! Writes what is carried into a fight that has yet to begin.

use super::arrival;
use crate::combat::{Event, Log};
use crate::diagnostic::quoted;
use crate::model::{Encounter, FightRow, File, Refusal};
use crate::syntax::{Keyword, Row, RowItem};
use crate::text::{Cols, Edit, is_same_name, joined, list};
use crate::tracker::record::Record;

/// Which rows may be written over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rewrite {
    /// Only if none of the party's rows says anything yet. Otherwise the DM is told which differ.
    Untouched,
    /// The same, and the DM has yet to hear what could not be carried.
    JustRolled,
    All,
}

/// `None` if it starts fresh.
pub fn rows(
    file: &File,
    encounter: &Encounter,
    rewrite: Rewrite,
    record: &mut Record,
) -> Result<Option<Vec<Edit>>, Refusal> {
    let (Some(arrival), Some(fight)) = (arrival(file, encounter)?, &encounter.fight) else { return Ok(None) };
    let (document, mut changes, mut is_untouched) = (&file.document, Vec::new(), true);
    for row in &fight.rows {
        let arriving = arrival.people.iter().find(|one| is_same_name(&one.name, &row.name));
        let Some((arriving, written)) = arriving.zip(row.written(document)) else { continue };
        let (kept, replaced): (Vec<_>, Vec<_>) =
            written.items.iter().partition(|item| is_of_this_fight(&item.value));
        is_untouched &= is_as_rolled(row, written);
        let carried = joined(&arriving.items, ", ");
        if joined(replaced.iter().map(|item| &item.value), ", ") != carried {
            let kept = kept.iter().map(|item| document.slice(item.at.on(row.line)));
            let text = joined(arriving.items.iter().map(ToString::to_string).chain(kept), ", ");
            let end = document.line(row.line).map_or(written.name_at.end, |line| line.layout.code.end);
            let colon = if text.is_empty() { "" } else { ": " };
            let edit =
                Edit::replace(Cols::new(written.name_at.end, end).on(row.line), format!("{colon}{text}"));
            changes.push((arriving, carried, edit));
        }
    }
    if !is_untouched && rewrite != Rewrite::All {
        if !changes.is_empty() {
            let (names, from) =
                (list(changes.iter().map(|(one, ..)| &one.name), "and"), quoted(&arrival.from));
            record.warn(&format!("The rows differ from what {from} left, for {names}. They stay as they are, unless you use `carry`."));
        }
        return Ok(Some(Vec::new()));
    }
    for (one, items, _) in &changes {
        let items = if one.is_fresh() { "nothing lost or spent" } else { items };
        record.hear(Event::Carried { target: &one.name, from: &one.from, items });
    }
    if !changes.is_empty() || arrival.people.is_empty() || rewrite == Rewrite::JustRolled {
        arrival.warnings.iter().for_each(|message| record.warn(message));
    }
    Ok(Some(changes.into_iter().map(|(.., edit)| edit).collect()))
}

fn is_of_this_fight(item: &RowItem) -> bool {
    match item {
        RowItem::Effect(effect) => effect.name.parse() == Ok(Keyword::Surprised),
        other => matches!(other, RowItem::Property(_) | RowItem::At(_)),
    }
}

fn is_as_rolled(row: &FightRow, written: &Row) -> bool {
    let usual = row.figures.hp.as_ref().map(|points| points.current.unwrap_or(points.max));
    let is_usual =
        |item: &RowItem| matches!(item, RowItem::Hp { .. }) && (row.hp == row.max_hp || row.hp == usual);
    written.items.iter().all(|item| is_of_this_fight(&item.value) || is_usual(&item.value))
}

/// When the party doubles back, the text no longer shows the order of the fights, so this writes down which came before.
pub fn link(file: &File, encounter: &Encounter, record: &mut Record) -> Option<Edit> {
    let past = file.analysis.history().before(encounter);
    let mut fought = past.earlier.into_iter().chain(past.steps.iter().filter_map(|step| step.fight()));
    let is_named = encounter.carry_over.as_ref().is_some_and(|own| own.from.is_some());
    let latest = fought
        .clone()
        .next_back()
        .filter(|_| !is_named && fought.any(|one| one.line() > encounter.line()))?;
    let is_its_own = |title: &&String| {
        let all = file.analysis.encounters.iter().filter_map(|one| one.title.as_ref());
        all.filter(|other| is_same_name(other, title)).count() == 1
    };
    let Some(title) = latest.title.as_ref().filter(is_its_own) else {
        let line = latest.line() + 1;
        record.warn(&format!(
            "The next fight will start from the one on line {line}. To start from this one, give that a title of its own, and write `carry over from` and the title here."
        ));
        return None;
    };
    let text = format!("{} from {title}", Keyword::CarryOver);
    Some(
        match encounter
            .carry_over
            .as_ref()
            .and_then(|own| Some(file.document.line(own.line)?.layout.code.on(own.line)))
        {
            Some(old) => Edit::replace(old, text),
            None => encounter.add_line(&file.document, &text),
        },
    )
}
