//! Renaming, across a campaign. The result is read back before it is offered.

use std::sync::Arc;

use super::{Symbol, mention_at, references};
use crate::diagnostic::{Severity, quoted};
use crate::ide::{File, Refusal};
use crate::model::{Encounter, Scope};
use crate::text::{Edit, Location};

/// Where it is defined, if that can be changed.
pub fn renamable(symbol: &Symbol) -> Result<&Location, Refusal> {
    match symbol {
        Symbol::BuiltIn(_, name) => Err(Refusal(format!(
            "{name} is built in, and keeps its name. Give it a nickname in quotes, or copy it for homebrew."
        ))),
        Symbol::Written(at) => Ok(at),
    }
}

/// The edits for each of `files`, which are all that can see the symbol.
/// Refused if the new name is taken, or would be read as something other than a name.
pub fn rename(files: &[&File], symbol: &Symbol, new_name: &str) -> Result<Vec<Vec<Edit>>, Refusal> {
    let (defined, new_name) = (renamable(symbol)?, new_name.trim());
    let edits: Vec<Vec<Edit>> = files
        .iter()
        .map(|file| references(file, symbol).into_iter().map(|at| Edit::replace(at, new_name)).collect())
        .collect();
    let renamed = all_edited(files, &edits);
    let new_symbol = renamed
        .iter()
        .find(|file| *file.id() == defined.file)
        .and_then(|file| mention_at(file, defined.span.start()));
    let reads_back = |(file, edits): (&File, &Vec<Edit>)| {
        let places = new_symbol.as_ref().map(|new| references(file, &new.symbol)).unwrap_or_default();
        places.len() == edits.len() && places.iter().all(|&at| file.document.slice(at) == new_name)
    };
    if renamed.iter().zip(&edits).all(reads_back)
        && files.iter().zip(&renamed).all(|(old, new)| is_as_good(new, old))
    {
        return Ok(edits);
    }
    Err(Refusal(format!(
        "{} cannot be used: that name is taken, or would be read as something else.",
        quoted(new_name)
    )))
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
