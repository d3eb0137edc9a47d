//! Small changes to one entry: one more, one fewer, another side, or a stat block of its own.

use super::Action;
use crate::content::Amount;
use crate::ide::homebrew::insert_block;
use crate::model::counts::{is_alone, recount};
use crate::model::{CreatureEntry, Encounter, File};
use crate::syntax::{Document, Entry, Keyword, Section, Side};
use crate::text::{Cols, Edit};

pub(super) fn actions(file: &File, encounter: &Encounter, line: usize) -> Vec<Action> {
    let mut actions = Vec::new();
    for (index, creature) in encounter.creatures_on(line).map(|index| (index, &encounter.creatures[index])) {
        let Some(entry) = file.document.entry(creature.at) else { continue };
        let name = creature.label();
        let mut offer = |title: String, edits: Option<Vec<Edit>>| {
            actions.extend(edits.map(|edits| Action::edit(title, line, edits)))
        };
        // Rows are numbered in roster order, so changing one of two entries of a kind would give a row to the other.
        let keeps_its_rows = encounter.fight.is_none()
            || encounter.creatures.iter().filter(|other| other.label() == name).count() == 1;
        if let (&Amount::Fixed(count), true) = (&creature.count, keeps_its_rows) {
            offer(format!("Add one {name}"), recount(file, creature, entry, count + 1));
            let rows: Vec<_> = encounter.rows_of(index).collect();
            // The highest number goes, unless one of them has no row yet.
            let all_have_rows = rows.len() == count as usize;
            let row =
                if all_have_rows { rows.iter().max_by_key(|row| (row.name.len(), &row.name)) } else { None };
            let has_turn = row.is_some_and(|row| row.has_turn);
            let fewer = if count == 0 || has_turn { None } else { recount(file, creature, entry, count - 1) };
            offer(
                format!("Remove one {name}"),
                fewer.map(|edits| {
                    edits.into_iter().chain(row.map(|row| file.document.remove_line(row.line))).collect()
                }),
            );
        }
        if keeps_its_rows && encounter.complete {
            for (side, role) in
                [(Side::Enemy, "an enemy"), (Side::Ally, "an ally"), (Side::Neutral, "neutral")]
            {
                offer(format!("Make {name} {role}"), switch_side(&file.document, encounter, creature, side));
            }
        }
        if let Some((name, edit)) = copy(file, creature, entry) {
            offer(format!("Copy {name} for homebrew"), Some(vec![edit]));
        }
    }
    actions
}

/// Moves the line below the last of that side, or else under a new header at the end of the roster.
fn switch_side(
    document: &Document,
    encounter: &Encounter,
    creature: &CreatureEntry,
    side: Side,
) -> Option<Vec<Edit>> {
    if side == creature.side || creature.has_remark || !is_alone(document, creature) {
        return None;
    }
    let line = creature.at.line;
    let text = document.line_text(line)[document.line(line)?.layout.indent..].to_owned();
    let statements = document.statements(encounter.lines.clone());
    let mut mates = encounter
        .roster()
        .iter()
        .filter(|other| other.side == side && (side != Side::Enemy || other.wave <= creature.wave));
    let (anchor, new) = match mates.next_back() {
        Some(mate) => (mate.at.line, document.indentation_below(mate.at.line) + &text),
        None if side == Side::Enemy
            && document.line(encounter.line())?.keyword() == Some(Keyword::Encounter) =>
        {
            (encounter.line(), document.body_indentation(encounter.lines.clone()) + &text)
        }
        None => {
            let mut roster = statements
                .filter(|(_, line)| !line.entries().is_empty() && line.context.section == Section::Roster);
            let indentation = document.body_indentation(encounter.lines.clone());
            (roster.next_back()?.0, format!("{indentation}{}\n{indentation}  {text}", side.keyword()))
        }
    };
    Some(match anchor == line {
        true => vec![Edit::replace(Cols::new(0, document.line_text(line).len()).on(line), new)],
        false => vec![document.remove_line(line), document.insert_below(anchor, &new)],
    })
}

/// The copy takes the name that the entry uses, so it replaces the built-in one throughout the file.
fn copy(file: &File, creature: &CreatureEntry, entry: &Entry) -> Option<(String, Edit)> {
    let block = creature.block.as_ref().filter(|_| creature.unscaled.is_none())?;
    let bestiary = block.origin.collection()?.bestiary();
    let name = file.analysis.definitions.find(&entry.like().or(creature.written.as_ref())?.text)?.spelling;
    let body = bestiary.source_of(&block.name)?.trim_end().split_once('\n')?.1.to_owned();
    // Left in, the XP would stay as it is when the DM changes the CR.
    let body =
        block.figures.cr.iter().fold(body, |body, cr| body.replacen(&format!(", xp {},", cr.xp().0), ",", 1));
    let edit = insert_block(file, creature.at.line, &format!("creature {name}\n{body}"))?;
    Some((name, edit))
}
