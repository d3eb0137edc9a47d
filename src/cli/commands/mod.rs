//! One file for each command.

mod build;
mod check;
mod export;
mod fmt;
mod import;
mod init;
mod ledger;
mod manual;
mod monsters;
mod odds;
mod play;
mod roll;
mod schema;
mod show;
mod sim;
mod spells;
mod view;

use super::{Failure, Outcome, Status, terminal};
use crate::rules::Edition;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Rate each encounter, and explain its XP
    Show(show::Show),
    /// Find mistakes
    Check(check::Check),
    /// Make up an encounter for a party and a difficulty
    Build(build::Build),
    /// Roll initiative into a file, or roll some dice
    Roll(roll::Roll),
    /// Run a fight: take turns, deal damage, use actions
    Play(play::Play),
    /// Show the fight to the players, in a browser
    View(view::View),
    /// Give the exact odds of dice, attacks and saves
    Odds(odds::Odds),
    /// Play each fight many times, and say how it tends to go
    Sim(sim::Sim),
    /// Show each character's XP and level, and how they got there
    Ledger(ledger::Ledger),
    /// Start a campaign
    Init(init::Init),
    /// Bring in monsters and encounters from other tools
    Import(import::Import),
    /// Tidy files into one spelling and layout
    Fmt(fmt::Fmt),
    /// Search the built-in monsters
    Monsters(monsters::Monsters),
    /// Search the built-in spells
    Spells(spells::Spells),
    /// Print the library of traits, to read or to copy from
    Traits,
    /// Write a prep sheet to print, or another tool's format
    Export(export::Export),
    /// Run the language server, for an editor
    Lsp {
        /// Accepted for editors that pass it: standard input and output are always used
        #[arg(long)]
        stdio: bool,
    },
    /// Say what a diagnostic means
    Explain {
        /// A code like invalid-cr. Without one, all are explained
        #[arg(value_parser = manual::code)]
        code: Option<crate::diagnostic::Code>,
    },
    /// Print a script that completes enc's commands in a shell
    #[command(
        after_help = "Example:\n  enc completions bash > ~/.local/share/bash-completion/completions/enc"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the man page, or write all of them
    #[command(after_help = "Example:\n  enc man ~/.local/share/man/man1")]
    Man {
        /// Where to write a page for each command
        folder: Option<std::path::PathBuf>,
    },
    /// Print the JSON Schema of what --json prints
    Schema(schema::Schema),
    /// Say where the built-in monsters come from
    Credits,
}

fn edition(text: &str) -> Result<Edition, &'static str> {
    text.parse().or(Err("the editions are 2024 and 2014"))
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Show(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Roll(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::View(command) => command.run(),
            Self::Odds(command) => command.run(),
            Self::Sim(command) => command.run(),
            Self::Schema(command) => command.run(),
            Self::Monsters(command) => command.run(),
            Self::Spells(command) => command.run(),
            Self::Traits => terminal::print(crate::bestiary::LIBRARY).map(|()| Status::Fine),
            Self::Export(command) => command.run(),
            Self::Ledger(command) => command.run(),
            Self::Init(command) => command.run(),
            Self::Import(command) => command.run(),
            Self::Fmt(command) => command.run(),
            Self::Explain { code } => manual::explain(code).map(|()| Status::Fine),
            Self::Completions { shell } => manual::completions(shell).map(|()| Status::Fine),
            Self::Man { folder } => manual::man(folder.as_deref()).map(|()| Status::Fine),
            Self::Credits => terminal::print(crate::bestiary::CREDITS).map(|()| Status::Fine),
            Self::Lsp { .. } => match crate::lsp::serve() {
                Ok(true) => Ok(Status::Fine),
                Ok(false) => Ok(Status::BadInput),
                Err(error) => Err(Failure::unusable(format!("The language server cannot start: {error}."))),
            },
        }
    }
}
