//! Renaming, across a campaign. The result is read back before it is offered.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Mention, Symbol, mention_at, mentions_of, mentions_on, references};
use crate::bestiary::DataFile;
use crate::diagnostic::{Severity, quoted};
use crate::model::{Encounter, File, Person, Refusal, Scope};
use crate::text::{Cols, Edit, Location, Position, counted, key, list};

/// A warning names no more lines than this.
const MOST_PLACES: usize = 5;

/// Where it is defined, if that can be changed.
pub fn renamable<'a>(file: &File, symbol: &'a Symbol) -> Result<&'a Location, Refusal> {
    let library = file.analysis.definitions.library.as_ref();
    match symbol {
        Symbol::BuiltIn(DataFile::Classes | DataFile::Options(_), name) => {
            Err(Refusal(format!("{name} is built in, and keeps its name. Copy it for homebrew.")))
        }
        Symbol::BuiltIn(_, name) => Err(Refusal(format!(
            "{name} is built in, and keeps its name. Give it a nickname in quotes, or copy it for homebrew."
        ))),
        Symbol::Written(at) if library.is_some_and(|own| at.file.path().starts_with(&own.folder)) => {
            Err(Refusal(
                "It is in your library, where other campaigns may need this name. Copy it here first."
                    .to_owned(),
            ))
        }
        Symbol::Written(at) => Ok(at),
    }
}

pub struct Renamed {
    /// The edits for each file.
    pub edits: Vec<Vec<Edit>>,
    /// A sentence for the DM about lines that could not be read, and so still have the old name.
    pub warning: Option<String>,
}

/// `files` are all that can see the symbol. The new name is put in quotes if it would be misread without.
/// It is refused if it is taken, or if quotes do not help.
pub fn rename(files: &[&File], symbol: &Symbol, new_name: &str) -> Result<Renamed, Refusal> {
    let first = files.first().ok_or_else(|| Refusal("There is no file to rename it in.".to_owned()))?;
    let (defined, new_name) = (renamable(first, symbol)?, new_name.trim().trim_matches('"'));
    let mentions: Vec<Vec<Mention>> = files.iter().map(|file| mentions_of(file, symbol).collect()).collect();
    for in_quotes in [false, true] {
        let edits_of = |(file, mentions): (&&File, &Vec<Mention>)| {
            mentions.iter().map(|mention| edit(file, mention, new_name, in_quotes)).collect()
        };
        let edits: Vec<Vec<Edit>> = files.iter().zip(&mentions).map(edits_of).collect();
        let renamed = all_edited(files, &edits);
        let start =
            Position { column: defined.span.cols.start + usize::from(in_quotes), ..defined.span.start() };
        let home = renamed.iter().find(|file| *file.id() == defined.file);
        let Some(new) = home.and_then(|file| mention_at(file, start)) else { continue };
        let reads_back = |(file, edits): (&File, &Vec<Edit>)| {
            let places = references(file, &new.symbol);
            places.len() == edits.len()
                && places.iter().all(|&at| file.document.slice(at).starts_with(new_name))
        };
        if renamed.iter().zip(&edits).all(reads_back)
            && files.iter().zip(&renamed).all(|(old, new)| is_as_good(new, old))
        {
            let old_home = files.iter().find(|file| *file.id() == defined.file);
            let warning = old_home
                .and_then(|file| passed_over(&renamed, &file.document.slice(defined.span), &new.symbol));
            return Ok(Renamed { edits, warning });
        }
    }
    Err(Refusal(format!(
        "{} cannot be used: that name is taken, or would be read as something else.",
        quoted(new_name)
    )))
}

fn edit(file: &File, mention: &Mention, new_name: &str, in_quotes: bool) -> Edit {
    let (line, whole) = (mention.at.line, mention.whole);
    let text = file.document.line_text(line);
    let number = Cols::new(mention.at.cols.end, whole.end).of(&text);
    let fight = file.analysis.encounter_at(line).and_then(|encounter| encounter.fight.as_ref());
    let means_several =
        |person: &Person| person.line == line && person.name.at == whole && person.rows.len() > 1;
    let is_plural = number.is_empty() && fight.is_some_and(|fight| fight.people.iter().any(means_several));
    let ending = if is_plural { "s" } else { number };
    let is_quoted = text[..whole.start].matches(['"', '“', '”', '„']).count() % 2 == 1;
    let quote = if in_quotes && !is_quoted { "\"" } else { "" };
    Edit::replace(whole.on(line), format!("{quote}{new_name}{ending}{quote}"))
}

/// Names the lines that have an error, and the old name in them.
fn passed_over(renamed: &[File], old_name: &str, symbol: &Symbol) -> Option<String> {
    let mut places = Vec::new();
    for file in renamed {
        let errors = file.analysis.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        for number in errors.map(|error| error.span.line).collect::<BTreeSet<_>>() {
            let Some(line) = file.document.line(number) else { continue };
            // The new name may have the old one in it.
            let mut code = line.layout.code.on(number);
            let mut words = String::new();
            for mention in mentions_on(file, number).into_iter().filter(|mention| mention.symbol == *symbol) {
                words += &file.document.slice(Cols::new(code.cols.start, mention.at.cols.start).on(number));
                code.cols.start = mention.at.cols.end;
            }
            if key(&(words + &file.document.slice(code))).contains(&key(old_name)) {
                let name = file.id().path().file_name().unwrap_or_default().to_string_lossy();
                places.push(format!(
                    "line {} of {}",
                    number + 1,
                    if name.is_empty() { "this file" } else { &name }
                ));
            }
        }
    }
    let more = places.len().saturating_sub(MOST_PLACES);
    places.truncate(MOST_PLACES);
    places.extend((more > 0).then(|| counted(more as u64, "more line")));
    (!places.is_empty()).then(|| {
        format!("{} is still on {}, where an error is in the way.", quoted(old_name), list(places, "and"))
    })
}

/// The campaign takes all the edits at once, since each file's meaning depends on the others'.
fn all_edited(files: &[&File], edits: &[Vec<Edit>]) -> Vec<File> {
    let mut documents: Vec<_> = files.iter().map(|file| file.document.clone()).collect();
    documents.iter_mut().zip(edits).for_each(|(document, edits)| document.apply(edits));
    let old = files.first().and_then(|file| file.scope.campaign.clone());
    let changes =
        files.iter().zip(&documents).map(|(file, document)| (file.id().clone(), Some(Ok(document.clone()))));
    let campaign = old.as_ref().and_then(|campaign| campaign.with(changes)).map(Arc::new).or(old);
    files
        .iter()
        .zip(documents)
        .map(|(file, document)| {
            File::new(document, Scope { campaign: campaign.clone(), ..file.scope.clone() })
        })
        .collect()
}

fn is_as_good(new: &File, old: &File) -> bool {
    let problems = |file: &File| {
        file.analysis.diagnostics.iter().filter(|one| one.code.severity() <= Severity::Warning).count()
    };
    let figures = |encounter: &Encounter| (encounter.award(), encounter.budget);
    problems(new) <= problems(old)
        && new.analysis.encounters.iter().map(figures).eq(old.analysis.encounters.iter().map(figures))
}
