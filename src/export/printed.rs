//! What the two formats for reading share: an encounter's stat blocks, and its party's table.

use crate::describe::Subject;
use crate::model::Encounter;
use crate::text::joined;

pub const CREDIT: &str = "Includes material from the System Reference Documents 5.1 and 5.2.1 by Wizards of the \
    Coast LLC (dndbeyond.com/srd), reworded, under CC BY 4.0 (creativecommons.org/licenses/by/4.0).";

/// An encounter's stat blocks, each once. One that an entry changes is another, so that it has the right figures.
pub fn stat_blocks(encounter: &Encounter) -> Vec<Subject<'_>> {
    let mut subjects = Vec::new();
    for monster in encounter.creatures.iter().map(Subject::of_entry) {
        if !subjects.contains(&monster) {
            subjects.push(monster);
        }
    }
    subjects
}

/// For each character present: their name, level and class, AC and hit points.
pub fn party(encounter: &Encounter) -> Vec<[String; 4]> {
    let rows = encounter.characters.iter().flat_map(|one| {
        let level = one.level.map(|level| format!("level {level} {}", one.classes.summary(level)));
        let level = level.unwrap_or_default().trim().to_owned();
        one.names().map(move |name| {
            [name, level.clone(), joined(one.figures.ac, ""), joined(one.figures.max_hp(), "")]
        })
    });
    rows.collect()
}
