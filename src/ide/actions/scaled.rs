//! Writes a scaled creature out as a stat block of its own, for the DM to change further.

use super::Action;
use crate::content::Creature;
use crate::ide::homebrew::insert_block;
use crate::model::{CreatureEntry, File};
use crate::syntax::{BlockKind, Property, Stat, block_name, creature_lines, written_name};
use crate::text::{Edit, joined};

pub(super) fn write_out(file: &File, line: usize) -> Vec<Action> {
    // Another name would leave the rows of a fight with no creature.
    let has_rows = file.analysis.encounter_at(line).is_some_and(|own| own.fight.is_some());
    let entries = file.creatures_on(line).filter(|_| !has_rows).filter_map(|own| of_entry(file, own));
    let errors = |file: &File| file.analysis.diagnostics.iter().filter(|own| own.is_error()).count();
    let all = entries.chain(of_block(file, line));
    all.filter(|(_, edits)| errors(&file.edited(edits.clone())) <= errors(file))
        .map(|(name, edits)| Action::edit(format!("Write out the stat block of {name}"), line, edits))
        .collect()
}

fn of_entry(file: &File, creature: &CreatureEntry) -> Option<(String, Vec<Edit>)> {
    let (unscaled, scaled) = (creature.unscaled.as_ref()?, creature.block.as_ref()?);
    let (entry, line) = (file.document.entry(creature.at)?, creature.at.line);
    let size = if scaled.figures.cr < unscaled.figures.cr { "Lesser" } else { "Greater" };
    let names = [creature.name.clone(), format!("{size} {}", creature.name)];
    let others = ["II", "III", "IV", "V"].map(|mark| format!("{} {mark}", names[1]));
    let name = names.into_iter().chain(others).find(|name| !file.analysis.definitions.knows(name))?;

    let kept =
        entry.properties.iter().filter(|own| !matches!(own.value, Property::Like(_) | Property::Scale(_)));
    let kept = joined(kept.map(|own| file.document.slice(own.at.on(line))), ", ");
    let count = entry.count.as_ref().map(|_| format!("{} ", creature.count)).unwrap_or_default();
    let nickname = entry.nickname.as_ref().map(|own| format!(" \"{}\"", own.text)).unwrap_or_default();
    let colon = if kept.is_empty() { "" } else { ": " };
    let new_entry = format!("{count}{}{nickname}{colon}{kept}", written_name(&name));
    let edits =
        vec![Edit::replace(creature.at, new_entry), insert_block(file, line, &block_text(&name, scaled))?];
    Some((name, edits))
}

/// The block keeps its place, and its comments.
fn of_block(file: &File, line: usize) -> Option<(String, Vec<Edit>)> {
    let document = &file.document;
    let block = document.block_at(line).filter(|block| block.kind == BlockKind::Creature)?;
    let lines = document.own_lines(block);
    let mut stats = document.statements(lines.clone()).flat_map(|(_, own)| own.bare_stats());
    stats.find(|stat| matches!(stat, Stat::Property(Property::Scale(_))))?;
    let scaled = file.stat_block_on(lines.start).filter(|own| !own.has_errors)?;
    let header = document.line(lines.start)?;
    let text =
        block_text(&scaled.name, &scaled).replace('\n', &format!("\n{}", document.indentation(lines.start)));
    let body = document.statements(lines.start + 1..lines.end).map(|(own, _)| document.remove_statement(own));
    let edits =
        std::iter::once(Edit::replace(header.layout.code.on(lines.start), text)).chain(body).collect();
    Some((scaled.name.clone(), edits))
}

fn block_text(name: &str, creature: &Creature) -> String {
    let mut creature = creature.clone();
    // Left in, the XP would stay as it is when the DM changes the CR.
    let of_cr = creature.figures.cr.map(|cr| cr.xp());
    creature.figures.xp.take_if(|xp| Some(*xp) == of_cr);
    format!("creature {}\n  {}", block_name(name), creature_lines(&creature).join("\n  "))
}
