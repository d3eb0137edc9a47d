//! `enc import`

use std::io;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::Serialize;

use crate::cli::{Failure, Outcome, Status, files, terminal};
use crate::disk::{self, Stored, Unreadable};
use crate::import::{self, Output, Remark, Summary};
use crate::text::{Encoding, counted, list};

const ENDINGS: [&str; 8] = ["json", "yml", "yaml", "csv", "tsv", "txt", "md", "markdown"];
const WORKBOOKS: [&str; 5] = ["xlsx", "xlsm", "xls", "ods", "numbers"];
/// No more remarks than this are listed of each kind. `--json` has them all.
const MOST_LISTED: usize = 20;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  enc import homebrew.json -o bestiary.enc\n  enc import book.json --library\n  enc import monsters.csv\n  enc import vault/ -o vault.enc\n  enc import characters/ -o party.enc"
)]
pub struct Import {
    /// Files or folders, or - for standard input. The format is told from the content
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write this file instead of printing
    #[arg(short, long, value_name = "FILE", group = "target")]
    output: Option<PathBuf>,
    /// Write it to your library, which every campaign sees, under the name of the first path
    #[arg(long, group = "target")]
    library: bool,
    /// Replace the file if it exists
    #[arg(long, requires = "target")]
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
        let in_library = self.library.then(|| library_file(&self.paths)).transpose()?;
        let target = in_library.as_deref().or(self.output.as_deref()).filter(|path| *path != Path::new("-"));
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
            Some(path) if !text.is_empty() => files::write(path, &text, self.force)?,
            None if !self.json => terminal::print_bytes(text.as_bytes())?,
            _ => {}
        }
        let written = in_library.filter(|_| !text.is_empty());
        if self.json {
            terminal::print_json(&Imported { text, summary })?;
        } else {
            report(&summary);
        }
        if let Some(path) = written {
            remark_on_library(&path);
        }
        Ok(status)
    }
}

fn library_file(paths: &[PathBuf]) -> Outcome<PathBuf> {
    let folder = disk::library::folder().ok_or_else(|| {
        Failure::unusable(
            "Your home folder is not known. Set ENC_LIBRARY to a folder for the library.".to_owned(),
        )
    })?;
    let first = paths.first().and_then(|path| path.canonicalize().ok()).unwrap_or_default();
    let name = first.file_stem().unwrap_or("imported".as_ref()).to_string_lossy();
    // A hidden file would be passed over.
    Ok(folder.join(format!("{}.enc", name.trim_start_matches('.'))))
}

/// Loading the library here also spares the next command that work.
fn remark_on_library(path: &Path) {
    let mut text = format!("Wrote {}, which every campaign now sees.\n", terminal::inert(&files::name(path)));
    if let Some(library) = disk::library::load(None) {
        let is_new = |own: &str| library.folder.join(own) == path;
        let mut twice = Vec::new();
        for new in library.creatures("").filter(|own| is_new(own.path())) {
            let mut alike = library.named(new.key);
            if let (Some(first), Some(_)) = (alike.next(), alike.next()) {
                twice.push(format!("{}, from {}", new.name(), first.path()));
            }
        }
        text += &listed("The library has more than one of these, and uses", &twice);
    }
    terminal::remark(&text);
}

/// Returns whether its format is known.
fn file(path: &Path, output: &mut Output) -> Outcome<bool> {
    let name = files::name(path);
    match if path == Path::new("-") { Stored::from(io::stdin()) } else { Stored::read(path) } {
        Ok(Stored { text, bytes, encoding }) => {
            drop(bytes);
            let is_known = import::read(&name, &text, output);
            if is_known && !encoding.is_unicode() {
                remark_on_encoding(&name, &text, encoding);
            }
            Ok(is_known)
        }
        Err(Unreadable::Binary) => Err(Failure::unusable(format!(
            "{name} is not text. If it is a spreadsheet, save it as CSV first."
        ))),
        Err(cause) => Err(Failure::unusable(format!("{name} {cause}."))),
    }
}

/// The older encodings cannot be told apart for certain, so the DM is shown a word to judge by.
fn remark_on_encoding(name: &str, text: &str, encoding: Encoding) {
    let is_gap = |letter: char| letter.is_ascii_whitespace() || letter.is_ascii_punctuation();
    let word: String =
        text.split(is_gap).find(|word| !word.is_ascii()).unwrap_or_default().chars().take(30).collect();
    terminal::remark(&format!(
        "{} is not UTF-8, so it was read as {}. If “{}” looks wrong, save it as UTF-8 and import it again.\n",
        terminal::inert(name),
        encoding.name(),
        terminal::inert(&word)
    ));
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

fn named(path: &Path, output: &mut Output) -> Outcome {
    if !file(path, output)? {
        let message = "No monster or encounter was found, and no character. A spreadsheet needs columns headed Name and CR, and a \
            pasted stat block needs its name, then lines for Armor Class and Hit Points.";
        output.add(&files::name(path), Err(message.to_owned()));
    }
    Ok(Status::Fine)
}

fn folder(path: &Path, output: &mut Output) -> Outcome {
    let is_wanted = |path: &Path| has_ending(path, &ENDINGS) || has_ending(path, &WORKBOOKS);
    let (mut status, mut passed_over, mut workbooks) = (Status::Fine, Vec::new(), Vec::new());
    for found in disk::search_for(path, is_wanted) {
        let found = found.map_err(|(place, cause)| {
            Failure::unusable(format!("{} cannot be searched: {cause}.", files::name(&place)))
        });
        let read = found.and_then(|path| {
            if has_ending(&path, &WORKBOOKS) {
                workbooks.push(files::name(&path));
            } else if !file(&path, output)? {
                passed_over.push(files::name(&path));
            }
            Ok(Status::Fine)
        });
        status = status.max(read.unwrap_or_else(Failure::report));
    }
    for (noun, why, names) in [
        ("file", "with no monster or encounter", passed_over),
        ("spreadsheet", "that must be saved as CSV first", workbooks),
    ] {
        let text = listed(&format!("Passed over {} {why}", counted(names.len() as u64, noun)), &names);
        terminal::remark(&text);
    }
    Ok(status)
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
    text.push('\n');
    for (heading, lines) in [
        (
            "These may hold figures that were not read. Their words are kept, so add any that matter",
            messages(&summary.unread),
        ),
        ("Renamed", messages(&summary.renamed)),
        ("These are only named, so each needs a `cr` or a stat block", summary.missing.clone()),
    ] {
        text += &listed(heading, &lines);
    }
    terminal::remark(&text);
}

/// Empty if there are no lines.
fn listed(heading: &str, lines: &[String]) -> String {
    let mut text = String::from_iter((!lines.is_empty()).then(|| format!("{heading}:\n")));
    text.extend(lines.iter().take(MOST_LISTED).map(|line| format!("  {}\n", terminal::inert(line))));
    text.extend((lines.len() > MOST_LISTED).then(|| format!("  and {} more\n", lines.len() - MOST_LISTED)));
    text
}
