//! A file's encounters and homebrew, in other tools' formats. One file writes each format.
//!
//! Whatever a format cannot hold is counted in [`Losses`], so that nothing is dropped in silence.

mod html;
mod improved_initiative;
mod kobold;
mod losses;
mod markdown;
mod obsidian;
mod printed;
mod selection;
mod spreadsheet;
mod titles;

use losses::Losses;
pub use selection::Selection;

use crate::content::{Clause, Feature, FeatureKind};
use crate::describe::{self, Owner, Passage, Subject};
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
    check_size(selection, target)?;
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

/// `10000x level 1` is one short line, but most formats write out each of them, and again for each encounter.
fn check_size(selection: &Selection, target: Target) -> Written<()> {
    let (listed, most) = match target {
        Target::KoboldJson | Target::KoboldCsv | Target::Spreadsheet => return Ok(()),
        Target::Obsidian | Target::Markdown => (selection.characters_present(), 100_000),
        Target::Html => (selection.characters_present() + selection.creatures_present(), 100_000),
        // Each has a whole stat block here, and the party is listed once more by itself.
        Target::ImprovedInitiative => {
            let party: u64 = selection.characters().iter().map(|one| u64::from(one.count())).sum();
            (party + selection.characters_present() + selection.creatures_present(), 20_000)
        }
    };
    if listed <= most {
        return Ok(());
    }
    Err(format!(
        "This would list {} combatants one by one, and the limit for {target} is {}. \
        Pick one encounter with --encounter, or lower the counts.",
        thousands(listed),
        thousands(most)
    ))
}

/// Everyone who may be there, named as the tracker names them.
fn lineup(encounter: &Encounter) -> Written<Lineup<'_>> {
    Lineup::fullest(encounter).ok_or_else(|| {
        let (name, most) = (quoted(encounter.name()), thousands(MOST_ROWS as u64));
        format!("{name} has more than {most} combatants, which is too many to list one by one.")
    })
}

/// One section of a stat block for another tool, which has no spells of its own to roll from.
fn with_spells(subject: &Subject, kind: FeatureKind) -> Vec<Passage> {
    let owner = Owner::of(subject);
    let has_dice = |feature: &Feature| {
        feature.has(|own| matches!(own, Clause::Damage(_) | Clause::Heal(..) | Clause::Save(..)))
    };
    let spells =
        subject.content().features.iter().filter(|own| own.is_derived() && own.kind == kind && has_dice(own));
    let notes = Passage::of_notes(&subject.content().words.text).filter(|own| own.kind == kind);
    notes
        .into_iter()
        .chain(describe::passages(subject, kind))
        .chain(spells.map(|spell| describe::passage(spell, &owner)))
        .collect()
}
