//! A file's encounters and homebrew, in other tools' formats. One file writes each format.
//!
//! Whatever a format cannot hold is counted in [`Losses`], so that nothing is dropped in silence.

mod html;
mod improved_initiative;
mod kobold;
mod losses;
mod markdown;
mod monster;
mod obsidian;
mod printed;
mod selection;
mod sentences;
mod spreadsheet;

use losses::Losses;
pub use selection::Selection;

use crate::diagnostic::quoted;
use crate::model::{Encounter, Lineup, MOST_ROWS};
use crate::text::thousands;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Target {
    Obsidian,
    #[strum(to_string = "Improved Initiative")]
    ImprovedInitiative,
    #[strum(to_string = "Kobold+")]
    KoboldJson,
    #[strum(to_string = "Kobold+")]
    KoboldCsv,
    #[strum(to_string = "the Markdown")]
    Markdown,
    #[strum(to_string = "the spreadsheet")]
    Spreadsheet,
    #[strum(to_string = "the prep sheet")]
    Html,
}

pub struct Export {
    pub text: String,
    /// The second file of Kobold+'s CSV form.
    pub sources: Option<String>,
    /// One line for each kind of thing that the format cannot hold, with its count.
    pub losses: Vec<String>,
}

/// Why nothing can be exported, as a sentence for the DM.
type Written<T = String> = Result<T, String>;

pub fn export(selection: &Selection, target: Target) -> Written<Export> {
    let mut losses = Losses::default();
    let text = match target {
        Target::Obsidian => obsidian::write(selection, &mut losses),
        Target::ImprovedInitiative => improved_initiative::write(selection, &mut losses)?,
        Target::KoboldJson => kobold::json(selection, &mut losses)?,
        Target::KoboldCsv => kobold::monsters_csv(selection, &mut losses)?,
        Target::Markdown => markdown::write(selection, &mut losses),
        Target::Spreadsheet => spreadsheet::write(selection, &mut losses)?,
        Target::Html => html::write(selection, &mut losses)?,
    };
    losses.beyond_encounters(selection);
    let sources = (target == Target::KoboldCsv).then(|| kobold::sources_csv(selection));
    Ok(Export { text, sources, losses: losses.lines() })
}

/// Everyone who may be there, named as the tracker names them.
fn lineup(encounter: &Encounter) -> Written<Lineup<'_>> {
    Lineup::fullest(encounter).ok_or_else(|| {
        let (name, most) = (quoted(encounter.name()), thousands(MOST_ROWS as u64));
        format!("{name} has more than {most} combatants, which is too many to list one by one.")
    })
}
