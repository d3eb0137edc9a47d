//! `enc init`

use std::io::ErrorKind;
use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::{Failure, Outcome, Status, terminal};
use crate::disk;
use crate::model::Campaign;

const FILES: [(&str, &str); 3] = [
    (Campaign::FILE_NAME, include_str!("starter/campaign.txt")),
    ("bestiary/homebrew.enc", include_str!("starter/homebrew.txt")),
    ("sessions/01.md", include_str!("starter/session.txt")),
];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  enc init\n  enc init marsh")]
pub struct Init {
    /// Where to start it. A file that is there already is never changed
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Started {
    created: Vec<String>,
    kept: Vec<String>,
}

impl Init {
    pub fn run(self) -> Outcome {
        let mut started = Started::default();
        for (name, text) in FILES {
            let path = self.folder.join(name);
            let shown = crate::cli::files::name(&path);
            match disk::create(&path, text) {
                Ok(()) => started.created.push(shown),
                Err(error) if error.kind() == ErrorKind::AlreadyExists && path.symlink_metadata().is_ok() => {
                    started.kept.push(shown)
                }
                Err(error) => {
                    return Err(Failure::unusable(format!(
                        "{shown} cannot be written: {}.",
                        disk::cause(&error)
                    )));
                }
            }
            // A campaign that is under way has no use for samples.
            if name == Campaign::FILE_NAME && started.created.is_empty() {
                break;
            }
        }
        if self.json {
            return terminal::print_json(&started).map(|()| Status::Fine);
        }
        let lines = started
            .created
            .iter()
            .map(|name| format!("Created {name}\n"))
            .chain(started.kept.iter().map(|name| format!("Kept {name}, which was there already\n")));
        terminal::print(&terminal::inert(&lines.collect::<String>()))?;
        if !started.created.is_empty() {
            terminal::remark(
                "Put your players in campaign.enc. Then, in that folder, `enc show` rates the first session.\n",
            );
        }
        Ok(Status::Fine)
    }
}
