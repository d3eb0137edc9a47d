//! `enc ledger`

mod print;
pub mod statement;

use std::path::{Path, PathBuf};

use statement::Statement;

use crate::cli::diagnostics::{self, Format};
use crate::cli::files::{self, Input};
use crate::cli::{Failure, Outcome, Status, terminal};
use crate::model::Campaign;
use crate::project::campaign_folder;
use crate::text::list;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  enc ledger\n  enc ledger marsh/ --csv > xp.csv")]
pub struct Ledger {
    /// A campaign's folder, or any file in it
    #[arg(default_value = ".")]
    path: PathBuf,
    /// Print the history as CSV, with a row for each character in each event
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Ledger {
    pub fn run(self) -> Outcome {
        let input = Input::read(&keeper(&self.path)?)?;
        let statement = Statement::of(&input);
        if self.json {
            terminal::print_json(&statement)?;
        } else if self.csv {
            terminal::print_bytes(&statement.csv().map_err(|error| Failure::unusable(error.to_string()))?)?;
            terminal::remark(&statement.caveats());
        } else {
            terminal::print(
                &[statement.balances(), statement.caveats(), statement.features(), statement.history()]
                    .concat(),
            )?;
        }
        if !self.json && input.file.analysis.has_errors() {
            terminal::remark(&format!("\n{}", diagnostics::render(&input, Format::Full)));
        }
        Ok(if statement.complete { input.status() } else { Status::BadInput })
    }
}

/// The file to read the ledger through: the one named, or else a folder's campaign, or else its only file with a party.
fn keeper(path: &Path) -> Outcome<PathBuf> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    if let Some(folder) =
        path.canonicalize().ok().and_then(|full| Some(campaign_folder(&full.join("any"))?.to_owned()))
    {
        return Ok(files::relative(&folder.join(Campaign::FILE_NAME)));
    }
    let mut keepers = Vec::new();
    files::for_each(&[path.to_owned()], |input| {
        let keeps_one =
            input.file.scope.campaign.as_ref().map_or(!input.file.analysis.parties.is_empty(), |campaign| {
                campaign.file() == input.file.id()
            });
        keepers.extend(keeps_one.then_some(input.name));
        Ok(Status::Fine)
    })?;
    match keepers.as_slice() {
        [only] => Ok(only.into()),
        [] => Err(Failure::unusable(format!(
            "There is no campaign in {}. `enc init` starts one.",
            path.display()
        ))),
        several => Err(Failure::unusable(format!(
            "Name the file whose ledger you want: {}.",
            list(several.iter().take(10), "or")
        ))),
    }
}
