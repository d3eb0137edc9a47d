//! `enc import`

use std::io;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::{Failure, Outcome, Status, files, terminal};
use crate::disk::{self, Stored, Unreadable};
use crate::import::{self, Output, Remark, Summary};
use crate::text::{counted, list};

const ENDINGS: [&str; 8] = ["json", "yml", "yaml", "csv", "tsv", "txt", "md", "markdown"];
/// Of each kind of remark. `--json` has them all.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc import homebrew.json -o bestiary.enc\n  enc import monsters.csv\n  enc import vault/ -o vault.enc"
)]
pub struct Import {
    /// Files or folders, or - for standard input. The format is told from the content
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write this file instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long, requires = "output")]
    force: bool,
    /// Print JSON: the text and the summary
    #[arg(long)]
    json: bool,
}

#[derive(Serialize, JsonSchema)]
pub struct Imported {
    text: String,
    summary: Summary,
}

impl Import {
    pub fn run(self) -> Outcome {
        let target = self.output.as_deref().filter(|path| *path != Path::new("-"));
        if let Some(path) = target.filter(|path| !self.force && path.exists()) {
            return Err(Failure::unusable(format!(
                "{} already exists. Add --force to replace it.",
                files::name(path)
            )));
        }
        let (mut output, mut status) = (Output::default(), Status::Fine);
        for path in &self.paths {
            let read = if path.is_dir() { folder(path, &mut output) } else { named(path, &mut output) };
            status = status.max(read.unwrap_or_else(Failure::report));
        }
        let (text, summary) = output.finish();
        if !summary.errors.is_empty() || text.is_empty() {
            status = status.max(Status::BadInput);
        }
        match target {
            Some(path) if !text.is_empty() => save(path, &text, self.force)?,
            None if !self.json => terminal::print_bytes(text.as_bytes())?,
            _ => {}
        }
        if self.json {
            terminal::print_json(&Imported { text, summary })?;
        } else {
            report(&summary);
        }
        Ok(status)
    }
}

/// Returns whether its format is known.
fn file(path: &Path, output: &mut Output) -> Outcome<bool> {
    let name = files::name(path);
    match if path == Path::new("-") { Stored::from(io::stdin()) } else { Stored::read(path) } {
        Ok(Stored { text, bytes, .. }) => {
            drop(bytes);
            Ok(import::read(&name, &text, output))
        }
        Err(Unreadable::Binary) => Err(Failure::unusable(format!(
            "{name} is not text. If it is a spreadsheet, save it as CSV first."
        ))),
        Err(cause) => Err(Failure::unusable(format!("{name} {cause}."))),
    }
}

fn named(path: &Path, output: &mut Output) -> Outcome {
    if !file(path, output)? {
        let message = "No monster or encounter was found. A spreadsheet needs columns headed Name and CR, and a \
            pasted stat block needs its name, then lines for Armor Class and Hit Points.";
        output.add(&files::name(path), Err(message.to_owned()));
    }
    Ok(Status::Fine)
}

fn folder(path: &Path, output: &mut Output) -> Outcome {
    let is_wanted = |path: &Path| {
        path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
    };
    let (mut status, mut passed_over) = (Status::Fine, 0);
    for found in disk::search_for(path, is_wanted) {
        let found = found.map_err(|(place, cause)| {
            Failure::unusable(format!("{} cannot be searched: {cause}.", files::name(&place)))
        });
        match found.and_then(|path| file(&path, output)) {
            Ok(is_known) => passed_over += u64::from(!is_known),
            Err(failure) => status = status.max(failure.report()),
        }
    }
    if passed_over > 0 {
        let name = terminal::inert(&files::name(path));
        terminal::remark(&format!(
            "Passed over {} in {name} with no monster or encounter.\n",
            counted(passed_over, "file")
        ));
    }
    Ok(status)
}

fn save(path: &Path, text: &str, may_replace: bool) -> Outcome<()> {
    let saved = match std::fs::read(path) {
        Ok(old) if may_replace => disk::replace(path, &old, text.as_bytes()),
        _ => disk::create(path, text),
    };
    saved.map_err(|error| {
        Failure::unusable(format!("{} cannot be written: {}.", files::name(path), disk::cause(&error)))
    })
}

fn report(summary: &Summary) {
    for Remark { place, message } in &summary.errors {
        terminal::error(&format!("{place}: {message}"));
    }
    let counts =
        [(summary.monsters, "monster"), (summary.encounters, "encounter"), (summary.characters, "character")];
    let counts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun)).collect();
    let mut text =
        format!("Imported {}.", if counts.is_empty() { "nothing".to_owned() } else { list(counts, "and") });
    if summary.comments > 0 {
        text += &format!(" Kept {} in comments.", counted(summary.comments, "detail"));
    }
    if !summary.errors.is_empty() {
        text += &format!(" Left out {}.", counted(summary.errors.len() as u64, "record"));
    }
    let messages =
        |remarks: &[Remark]| remarks.iter().map(|remark| remark.message.clone()).collect::<Vec<_>>();
    for (heading, lines) in [
        (
            "No figures were taken from these. Search for “Not read”, and add any that matter",
            messages(&summary.unread),
        ),
        ("Renamed", messages(&summary.renamed)),
        ("These are only named, so each needs a `cr` or a stat block", summary.missing.clone()),
    ] {
        text.extend((!lines.is_empty()).then(|| format!("\n{heading}:")));
        text.extend(lines.iter().take(MOST_LISTED).map(|line| format!("\n  {}", terminal::inert(line))));
        text.extend(
            (lines.len() > MOST_LISTED).then(|| format!("\n  and {} more", lines.len() - MOST_LISTED)),
        );
    }
    terminal::remark(&(text + "\n"));
}
