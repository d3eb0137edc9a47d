//! The command line: a thin shell that reads files, calls [`crate::ide`] and prints.
//!
//! Results go to standard output, and everything else to standard error.

mod choose;
mod commands;
mod diagnostics;
mod files;
mod json;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

const EXAMPLES: &str = "\
Examples:
  enc show ford.enc                   How hard is it, and why
  enc check                           Mistakes in every file in this folder
  enc roll ford.enc                   Roll initiative into the file
  enc roll 2d6+3                      Roll some dice
  enc init marsh                      Start a campaign in a new folder
  enc ledger marsh                    Its XP and levels
  enc monsters --cr 1/4 --type beast  Find a monster

A file can be as short as this:
  party 4x level 3
  encounter Ambush at the ford
    4 Goblin Warrior
    Goblin Boss

Exit status: 0 fine, 1 the input has errors, 2 wrong usage or a file that cannot be read or written.";

/// Fifth edition encounters in plain text: how hard they are, and who goes first.
#[derive(Parser)]
#[command(name = "enc", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// The worse of two is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine = 0,
    /// The input has errors, a check failed, or the rules refuse.
    BadInput = 1,
    /// Wrong usage, or a file that cannot be read or written.
    Unusable = 2,
}

/// What stopped a command, as a sentence for the DM.
#[derive(Debug)]
struct Failure {
    status: Status,
    message: String,
}

type Outcome<T = Status> = Result<T, Failure>;

impl Failure {
    fn bad_input(message: impl Into<String>) -> Self {
        Self { status: Status::BadInput, message: message.into() }
    }

    fn unusable(message: impl Into<String>) -> Self {
        Self { status: Status::Unusable, message: message.into() }
    }

    fn report(self) -> Status {
        terminal::error(&self.message);
        self.status
    }
}

pub fn run() -> ExitCode {
    let status = Arguments::parse().command.run().unwrap_or_else(Failure::report);
    ExitCode::from(status as u8)
}
