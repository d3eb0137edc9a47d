//! `enc show`

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cards;
use crate::challenge::Estimate;
use crate::cli::diagnostics::{self, Format};
use crate::cli::{Failure, Outcome, Status, choose, files, json, terminal};
use crate::diagnostic::quoted;
use crate::text::thousands;

const MOST_LISTED: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc show ford.enc\n  enc show campaign/ --json\n  enc show marsh.enc --encounter \"The ford\""
)]
pub struct Show {
    /// Files or folders, or - for standard input
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Show only this encounter of each file: its title, part of it, or its number
    #[arg(long, value_name = "TITLE")]
    encounter: Option<String>,
    /// Leave out the rule books' advice
    #[arg(long)]
    no_cautions: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize, JsonSchema)]
pub struct Shown {
    encounters: Vec<json::Encounter>,
    days: Vec<json::Day>,
    tables: Vec<json::Table>,
    stat_blocks: Vec<json::StatBlock>,
    diagnostics: Vec<json::Diagnostic>,
}

impl Show {
    pub fn run(self) -> Outcome {
        let (mut shown, mut count, mut listed) = (Shown::default(), 0, 0);
        let wanted = self.encounter.as_deref();
        let status = files::for_each(&self.paths, |mut input| {
            if self.no_cautions {
                input.drop_cautions();
            }
            let all = &input.file.analysis.encounters;
            let chosen =
                wanted.map_or_else(|| (0..all.len()).collect(), |wanted| choose::candidates(all, wanted));
            for encounter in chosen.into_iter().map(|index| &all[index]) {
                if self.json {
                    listed += encounter.characters.iter().map(|one| u64::from(one.count())).sum::<u64>();
                    if listed > MOST_LISTED {
                        return Err(Failure::bad_input(format!(
                            "{}:{}: JSON lists the party for each encounter, and this is past its limit of {} characters. \
                            Pick fewer files, or one encounter with --encounter.",
                            input.name,
                            encounter.line() + 1,
                            thousands(MOST_LISTED)
                        )));
                    }
                    shown.encounters.push(json::Encounter::new(&input, encounter));
                } else {
                    let card = terminal::card(
                        &cards::encounter(encounter),
                        &format!("{}:{}", input.name, encounter.line() + 1),
                    );
                    terminal::print(&format!("{}{card}", if count > 0 { "\n" } else { "" }))?;
                }
                count += 1;
            }
            let days = if wanted.is_none() { &input.file.analysis.days[..] } else { &[] };
            for day in days {
                if self.json {
                    shown.days.push(json::Day::new(day));
                } else {
                    let card = terminal::card(
                        &cards::day(day, &input.file.analysis),
                        &format!("{}:{}", input.name, day.line + 1),
                    );
                    terminal::print(&format!("\n{card}"))?;
                }
            }
            for table in input.file.analysis.tables.iter().filter(|_| wanted.is_none()) {
                if self.json {
                    shown.tables.push(json::Table::new(&input, table));
                } else {
                    let card = terminal::card(
                        &cards::table(table),
                        &format!("{}:{}", input.name, table.lines.start + 1),
                    );
                    terminal::print(&format!("{}{card}", if count > 0 { "\n" } else { "" }))?;
                }
                count += 1;
            }
            let mut estimates = String::new();
            for line in input.file.document.blocks().iter().map(|block| block.lines.start) {
                let Some(block) = input.file.stat_block_on(line).filter(|_| wanted.is_none()) else {
                    continue;
                };
                if self.json {
                    shown.stat_blocks.push(json::StatBlock::new(&input, line, &block));
                } else if let Some(estimate) = Estimate::of(&block, input.file.analysis.settings.edition)
                    && !block.has_errors
                {
                    let cr = block.figures.cr.map(|cr| format!(" is CR {cr}, and")).unwrap_or_default();
                    estimates +=
                        &format!("{}{cr} {}\n", terminal::inert(&block.name), cards::plays_like(estimate));
                }
            }
            if !estimates.is_empty() {
                terminal::print(&format!("{}{estimates}", if count > 0 { "\n" } else { "" }))?;
                count += 1;
            }
            if self.json {
                shown.diagnostics.extend(json::Diagnostic::all(&input));
            } else if !input.file.analysis.diagnostics.is_empty() {
                terminal::remark(&format!("\n{}", diagnostics::render(&input, Format::Full)));
            }
            Ok(input.status())
        })?;
        if self.json {
            terminal::print_json(&shown)?;
        }
        match &self.encounter {
            _ if count > 0 || status == Status::Unusable => {}
            Some(title) => {
                return Err(Failure::unusable(format!(
                    "No encounter has {} in its title, or as its number.",
                    quoted(title)
                )));
            }
            None => terminal::remark("No encounters found. `enc --help` shows what one looks like.\n"),
        }
        Ok(status)
    }
}
