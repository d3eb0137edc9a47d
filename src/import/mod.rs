//! Other tools' monsters, encounters and characters, as `.enc`.
//!
//! A reader in [`formats`] fills the neutral records of [`record`] with the source's own words, and [`write`]
//! turns those into figures, with [`prose`] for the sentences. What has no place becomes a comment.

mod formats;
pub mod prose;
mod record;
mod sheet;
mod write;

pub(crate) use formats::pasted;
use record::Record;
pub(crate) use write::{Output, Remark, Summary};

/// Adds all that `text` holds. Returns false, and adds nothing, if it is in no format that is known.
pub(crate) fn read(file: &str, text: &str, output: &mut Output) -> bool {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let within = |place: &str| if place.is_empty() { file.to_owned() } else { format!("{file}, {place}") };
    formats::read(&text, &mut |place, mut record| {
        if let Ok(Record::Encounter(encounter)) = &mut record {
            let placed = encounter.entries.iter_mut().filter(|entry| !entry.place.is_empty());
            placed.for_each(|entry| entry.place = within(&entry.place));
        }
        if let Ok(Record::Monster(monster)) = &mut record
            && monster.is_named_by_its_file
            && let Some((stem, _)) = file.rsplit(['/', '\\']).next().and_then(|name| name.rsplit_once('.'))
        {
            stem.clone_into(&mut monster.name);
        }
        output.add(&within(place), record);
    })
}
