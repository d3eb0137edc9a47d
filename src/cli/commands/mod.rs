//! One file for each command.

mod check;
mod monsters;
mod roll;
mod show;

use super::{Failure, Outcome, Status, terminal};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rate each encounter, and explain its XP
    Show(show::Show),
    /// Find mistakes
    Check(check::Check),
    /// Roll initiative into a file, or roll some dice
    Roll(roll::Roll),
    /// Search the built-in monsters
    Monsters(monsters::Monsters),
    /// Run the language server, for an editor
    Lsp {
        /// Accepted for editors that pass it: standard input and output are always used
        #[arg(long)]
        stdio: bool,
    },
    /// Say where the built-in monsters come from
    Credits,
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Show(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Roll(command) => command.run(),
            Self::Monsters(command) => command.run(),
            Self::Credits => terminal::print(crate::bestiary::CREDITS).map(|()| Status::Fine),
            Self::Lsp { .. } => match crate::lsp::serve() {
                Ok(true) => Ok(Status::Fine),
                Ok(false) => Ok(Status::BadInput),
                Err(error) => Err(Failure::unusable(format!("The language server cannot start: {error}."))),
            },
        }
    }
}
