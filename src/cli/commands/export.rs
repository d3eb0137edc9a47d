//! `enc export`

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::diagnostics::{self, Format};
use crate::cli::files::{self, Input};
use crate::cli::{Failure, Outcome, Status, choose, terminal};
use crate::export::{Selection, Target, export};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc export ford.enc --to html -o ford.html\n  enc export marsh.enc --to obsidian --encounter \"The ford\""
)]
pub struct Export {
    /// A file, or - for standard input
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    to: To,
    /// Write this file, in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Overwrite it if it exists
    #[arg(long)]
    force: bool,
    /// Export only this encounter, by title or number
    #[arg(long, value_name = "TITLE")]
    encounter: Option<String>,
    /// Print JSON: the text, and what the format cannot hold
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Exported {
    text: String,
    losses: Vec<String>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum To {
    /// A note for the Initiative Tracker and Fantasy Statblocks plugins
    Obsidian,
    /// Creatures, characters and saved encounters
    ImprovedInitiative,
    /// Your own monsters for Kobold+: JSON, or two CSV files if the output ends in .csv
    Kobold,
    /// Ratings and stat blocks, to read
    Markdown,
    /// A spreadsheet, with a row for each entry
    Csv,
    /// A prep sheet to print
    Html,
}

impl Export {
    pub fn run(self) -> Outcome {
        let input = Input::read(&self.file)?;
        if input.status() != Status::Fine {
            terminal::remark(&diagnostics::render(&input, Format::Full));
            return Err(Failure::bad_input(format!("{} has errors, so nothing was exported.", input.name)));
        }
        let only =
            self.encounter.as_deref().map(|title| choose::encounter(&input, Some(title))).transpose()?;
        let title = if input.is_standard_input() { None } else { self.file.file_stem() };
        let title = title.map_or("enc".into(), |stem| stem.to_string_lossy());
        let selection = Selection::new(&input.file, &title, only);
        if selection.is_empty() {
            return Err(Failure::bad_input(format!(
                "There is no encounter, creature or party in {}.",
                input.name
            )));
        }
        let target = self.target();
        let exported = export(&selection, target).map_err(Failure::bad_input)?;
        match self.output.as_deref().filter(|path| *path != Path::new("-")) {
            None if self.json => {}
            None => terminal::print_bytes(exported.text.as_bytes())?,
            Some(path) => {
                let mut outputs = vec![(path.to_owned(), &exported.text)];
                outputs.extend(exported.sources.as_ref().map(|text| (sources_beside(path), text)));
                // Both are checked first, so that a refusal leaves no half of a pair.
                outputs.iter().try_for_each(|(path, _)| self.may_write(path))?;
                for (path, text) in &outputs {
                    files::write(path, text, self.force)?;
                    terminal::remark(&format!("Wrote {}.\n", terminal::inert(&files::name(path))));
                }
            }
        }
        if self.json {
            terminal::print_json(&Exported { text: exported.text, losses: exported.losses })?;
        } else if !exported.losses.is_empty() {
            terminal::remark(&format!("What {target} cannot hold:\n  {}\n", exported.losses.join("\n  ")));
        }
        Ok(Status::Fine)
    }

    fn target(&self) -> Target {
        let ending = self.output.as_deref().and_then(Path::extension);
        match self.to {
            To::Obsidian => Target::Obsidian,
            To::ImprovedInitiative => Target::ImprovedInitiative,
            To::Kobold if ending.is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) => {
                Target::KoboldCsv
            }
            To::Kobold => Target::KoboldJson,
            To::Markdown => Target::Markdown,
            To::Csv => Target::Spreadsheet,
            To::Html => Target::Html,
        }
    }

    fn may_write(&self, path: &Path) -> Outcome<()> {
        let problem = match path.canonicalize().ok() {
            None => return Ok(()),
            found if found == self.file.canonicalize().ok() => {
                "is the file being exported. Pick another name"
            }
            Some(found) if !found.is_file() => "is not a file. Give -o the name of one",
            _ if self.force => return Ok(()),
            _ => "exists already. Add --force to overwrite it",
        };
        Err(Failure::unusable(format!("{} {problem}.", files::name(path))))
    }
}

fn sources_beside(monsters: &Path) -> PathBuf {
    let mut name = monsters.file_stem().unwrap_or_default().to_owned();
    name.push("-sources.csv");
    monsters.with_file_name(name)
}
