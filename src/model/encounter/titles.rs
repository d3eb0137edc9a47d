//! Monsters that were typed where a title goes would vanish from the rating. These checks catch them.

use std::sync::Arc;

use super::hidden;
use super::naming::Naming;
use super::{CreatureEntry, Encounter};
use crate::bestiary::{Found, Origin};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::analysis::Surroundings;
use crate::model::report::Report;
use crate::syntax::{Block, BlockKind, Count, Entry, Keyword, Statement, Title};
use crate::text::{Cols, Edit, key, looks_plural, readings};

/// The titles of an encounter and of its waves.
pub(in crate::model) fn check_encounter(encounter: &Encounter, around: &Surroundings, report: &mut Report) {
    let headers = encounter
        .waves
        .iter()
        .enumerate()
        .map(|(index, wave)| (index, wave.line.unwrap_or(encounter.line())));
    for (wave, number) in headers {
        let Some(line) = around.document.line(number) else { continue };
        let (title, of_wave) = match &line.statement {
            Statement::Encounter(Some(title)) => (title, None),
            Statement::Wave { title: Some(title), .. } if wave > 0 => (title, Some(wave)),
            _ => continue,
        };
        let below =
            encounter.roster().iter().filter(|creature| of_wave.is_none_or(|wave| creature.wave == wave));
        check_title(number, title, below, encounter.lines.end, around, report);
    }
}

/// `below` are the creatures that it stands over, and `end` is the line after its block.
pub(in crate::model) fn check_title<'a>(
    number: usize,
    title: &Title,
    below: impl Iterator<Item = &'a CreatureEntry> + Clone,
    end: usize,
    around: &Surroundings,
    report: &mut Report,
) {
    let is_listed = |found: &Found| below.clone().any(|creature| is_one_of(creature, found));
    let is_wave =
        around.document.line(number).is_some_and(|line| matches!(line.statement, Statement::Wave { .. }));
    let is_a_group = |entry: &Entry| {
        is_counted(entry, &title.word.text)
            && entry.name.as_ref().is_some_and(|name| looks_plural(&key(&name.text)))
    };
    let warning = || {
        Diagnostic::new(
            Code::MonstersInTitle,
            title.word.at.on(number),
            format!("{} is read as a title, and is not counted", quoted(&title.word.text)),
        )
        .help("Monsters go on the lines below.")
    };
    let as_entries = title.as_entries();
    if reads_as_unlisted_monsters(title, &as_entries, below.clone(), around) {
        report
            .add(warning().fix("Move the monsters to the next line", move_down(number, title, end, around)));
    } else if !hidden::counted_in(&title.word.text, around.definitions).iter().all(is_listed)
        || as_entries
            .iter()
            .any(|entry| entry.has("xp") && (entry.name.is_none() || below.clone().next().is_none()))
        || (is_wave && below.clone().next().is_none() && as_entries.iter().any(is_a_group))
    {
        let is_a_room =
            around.document.line(number).is_some_and(|line| line.keyword() == Some(Keyword::Encounter));
        let xp = as_entries.iter().find_map(|entry| Some((entry.name.as_ref()?, entry.property("xp")?)));
        report.add(match xp.filter(|_| is_a_room && as_entries.len() == 1) {
            Some((name, xp)) => {
                let trap =
                    format!("{}trap: {}, {}", around.document.indentation_below(number), name.text, xp.value);
                let edits = [
                    Edit::replace(title.word.at.on(number), &name.text),
                    around.document.insert_below(number, &trap),
                ];
                warning().fix("Give the XP to a trap in it", edits)
            }
            None => warning(),
        });
    }
}

/// A published monster that was given its own CR has no stat block to compare.
fn is_one_of(creature: &CreatureEntry, found: &Found) -> bool {
    match &creature.block {
        Some(block) if Arc::ptr_eq(&found.block, block) => true,
        _ => readings(&creature.name).contains(&key(&found.spelling)),
    }
}

fn move_down(number: usize, title: &Title, end: usize, around: &Surroundings) -> [Edit; 2] {
    let text = around.document.line_text(number);
    let head = text[..title.word.at.start].trim_end_matches(|letter: char| !letter.is_alphanumeric());
    let next = around.document.statements(number + 1..end).next();
    let indentation = next
        .map_or(around.document.indentation(number) + "  ", |(next, _)| around.document.indentation(next));
    [
        Edit::replace(Cols::new(head.len(), title.word.at.end).on(number), ""),
        around.document.insert_below(number, &format!("{indentation}{}", title.word.text)),
    ]
}

/// `encounter Bandits` above `4 Thug` is only a title, and so is `encounter Two ogres` above `2 Ogre`.
fn reads_as_unlisted_monsters<'a>(
    title: &Title,
    as_entries: &[Entry],
    below: impl Iterator<Item = &'a CreatureEntry> + Clone,
    around: &Surroundings,
) -> bool {
    let is_alone = below.clone().next().is_none();
    as_entries.iter().any(|entry| {
        let naming = Naming::of(entry, &title.word.text, around.definitions);
        let is_listed = |creature: &CreatureEntry| match &naming.found {
            Some(found) => is_one_of(creature, found),
            None => naming.name.as_ref().is_some_and(|name| key(&name.text) == key(&creature.name)),
        };
        // `Goblins at the gate` is a title.
        let is_monster =
            (naming.found.is_some() && naming.unread.is_empty()) || entry.has("cr") || entry.has("like");
        is_monster && (is_alone || is_counted(entry, &title.word.text)) && !below.clone().any(is_listed)
    })
}

/// The article in `A Ghost` is not a count, and nor is the room's number in `3: Goblins`.
fn is_counted(entry: &Entry, title: &str) -> bool {
    let is_number = |count: &Count| match &count.spelled {
        Some(word) => !["a", "an"].contains(&key(word).as_str()),
        None => {
            !title.get(count.at.end..).is_some_and(|rest| rest.trim_start().starts_with([':', '-', '–', '—']))
        }
    };
    entry.count.as_ref().is_some_and(is_number)
}

/// Without indentation to tell, `Day Hag` and `Creature of the Deep: cr 5` open blocks.
pub(in crate::model) fn check_header(
    block: &Block,
    before: &Encounter,
    encounters: &[Encounter],
    around: &Surroundings,
    report: &mut Report,
) {
    let number = block.lines.start;
    let Some(line) = around.document.line(number) else { return };
    let text = around.document.slice(line.layout.code.on(number));
    let follows_level_roster = || {
        let above = before.roster().last();
        above
            .and_then(|creature| around.document.line(creature.at.line))
            .is_some_and(|above| above.layout.depth == line.layout.depth)
    };
    let is_used = || {
        let mut blocks = encounters
            .iter()
            .flat_map(|encounter| &encounter.creatures)
            .filter_map(|creature| creature.block.as_ref());
        blocks.any(|used| matches!(&used.origin, Origin::Written(at) if at.span.line == number && at.file == *around.file))
    };
    let is_one_line_creature = block.kind == BlockKind::Creature && !line.stats().is_empty();
    let opens_by_accident = block.kind != BlockKind::Encounter
        && around.definitions.knows(text.split(':').next().unwrap_or_default());
    let has_properties = block.kind == BlockKind::Class
        && text.trim_start_matches(char::is_alphabetic).trim_matches([':', ' ']).contains(':');
    if opens_by_accident || has_properties || (is_one_line_creature && follows_level_roster() && !is_used()) {
        let start = line.layout.code.on(number);
        report.add(
            Diagnostic::new(
                Code::MonstersInTitle,
                start,
                format!("{} is read as the start of a block, and is not counted", quoted(&text)),
            )
            .help("If it is a monster in the encounter above, indent it or put a count before it.")
            .fix("Count it as a monster", [Edit::insert(start.start(), "1 ")]),
        );
    }
}
