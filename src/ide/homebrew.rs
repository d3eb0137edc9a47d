//! Brings a `creature` block to the campaign's bestiary, from one file or from the library.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::quoted;
use crate::model::{Campaign, File, Refusal, Scope};
use crate::syntax::{BlockKind, Document, Flavor, Statement};
use crate::text::{Edit, FileId, Word, joined, key};

pub struct Moved {
    /// This is where the new file goes.
    pub path: PathBuf,
    /// Messages show this path, which starts at the campaign's folder.
    pub shown: String,
    pub text: String,
    /// They take the block out of its old file.
    pub edits: Vec<Edit>,
}

pub enum Copied {
    ToFile(Moved),
    Here(Vec<Edit>),
}

pub fn move_to_bestiary(file: &File, line: usize) -> Result<Moved, Refusal> {
    let (campaign, name, lines) =
        movable(file, line).ok_or_else(|| Refusal("There is no creature block here.".to_owned()))?;
    let document = &file.document;
    let (path, shown) = bestiary_file(campaign, &name.text);
    let text = document.block_text(lines.clone());

    // The empty line above it would be one too many.
    let is_empty = |line: usize| {
        document.line(line).is_some_and(|line| line.layout.is_blank() && line.layout.comment.is_none())
    };
    let first = lines.start.checked_sub(1).filter(|&above| is_empty(above)).unwrap_or(lines.start);
    let edits = vec![document.remove_lines(first..lines.end)];

    let new = read_back(file, (&path, &shown), &text)?;
    let mut rest = document.clone();
    rest.apply_own(edits.clone());
    let rest = File::new(
        rest,
        Scope { campaign: new.scope.campaign.as_ref().map(Arc::clone), ..file.scope.clone() },
    );
    let figures =
        |file: &File| file.analysis.definitions.find(&name.text).map(|found| found.block.figures.clone());
    if figures(&rest) != figures(file) || !rest.has_the_encounters_of(file) {
        return Err(Refusal(format!(
            "Nothing was moved, because {} would have other figures in the bestiary.",
            quoted(&name.text)
        )));
    }
    Ok(Moved { path, shown, text, edits })
}

/// The campaign, and the name and lines of the creature whose block has this line.
pub(super) fn movable(file: &File, line: usize) -> Option<(&Campaign, &Word, Range<usize>)> {
    let campaign = file.scope.campaign.as_deref().filter(|campaign| !campaign.defines(file.id()))?;
    let block = file.document.block_at(line).filter(|block| block.kind == BlockKind::Creature)?;
    let Statement::Creature { name: Some(name), .. } = &file.document.line(block.lines.start)?.statement
    else {
        return None;
    };
    Some((campaign, name, file.document.own_lines(block)))
}

/// Copies a creature of the library, with the creatures and spells that it needs: into the campaign's bestiary, or
/// with no campaign to the end of the file.
pub fn copy_from_library(file: &File, name: &str) -> Result<Copied, Refusal> {
    let definitions = &file.analysis.definitions;
    let mut sources = definitions.library.as_ref().map(|own| own.sources(&key(name))).unwrap_or_default();
    sources.retain(|source| {
        let same_name = |own: &String| key(own) == key(&source.name);
        match source.is_a_spell {
            true => !definitions.homebrew_spells().any(|own| same_name(&own.name)),
            false => !definitions.homebrew().any(|own| same_name(&own.name)),
        }
    });
    let text = joined(sources.iter().map(|source| &source.text), "\n");
    let (after, copied) = match &file.scope.campaign {
        Some(campaign) => {
            let (path, shown) = bestiary_file(campaign, name);
            let after = read_back(file, (&path, &shown), &text)?;
            (after, Copied::ToFile(Moved { path, shown, text, edits: Vec::new() }))
        }
        None => {
            let last = file.document.blocks().last().map(|block| block.lines.start);
            let edits = Vec::from_iter(last.and_then(|line| insert_block(file, line, text.trim_end())));
            (file.edited(edits.clone()), Copied::Here(edits))
        }
    };
    let content =
        |file: &File| file.analysis.definitions.find(name).map(|found| Arc::clone(&found.block.content));
    if content(&after) != content(file) {
        return Err(Refusal(format!(
            "Nothing was copied, because {} builds on a creature or a spell that has a stat block of its own here. Rename that one, or copy this by hand.",
            quoted(name)
        )));
    }
    Ok(copied)
}

/// Puts a new block below the one that has this line, at the same margin.
pub(super) fn insert_block(file: &File, line: usize, text: &str) -> Option<Edit> {
    let (document, block) = (&file.document, file.document.block_at(line)?);
    let (last, _) = document.statements(block.lines.clone()).next_back()?;
    let (first, _) = document.statements(block.lines.clone()).next()?;
    let margin = document.indentation(first);
    let lines =
        std::iter::once("").chain(text.lines()).map(|own| format!("{margin}{own}").trim_end().to_owned());
    Some(document.insert_below(last, &joined(lines, "\n")))
}

/// The path of a creature's own file in the bestiary, and that path from the campaign's folder.
fn bestiary_file(campaign: &Campaign, name: &str) -> (PathBuf, String) {
    let words = key(name);
    let stem =
        joined(words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()), "-");
    let shown =
        format!("{}/{}.enc", Campaign::BESTIARY_FOLDER, if stem.is_empty() { "creature" } else { &stem });
    (campaign.folder().join(&shown), shown)
}

/// A new file of the bestiary, as it would be read.
fn read_back(file: &File, (path, shown): (&Path, &str), text: &str) -> Result<File, Refusal> {
    let id = FileId::new(path);
    if file.scope.campaign.as_ref().is_some_and(|campaign| campaign.document(&id).is_some()) {
        return Err(Refusal(format!("Nothing was done, because {shown} is there already.")));
    }
    let new = File::new(Document::new(text, Flavor::Enc), Scope { file: id, ..file.scope.clone() });
    match new.analysis.diagnostics.iter().find(|one| one.is_error()) {
        Some(error) => Err(Refusal(format!(
            "Nothing was done, because it would have an error in the bestiary. {}",
            error.sentences()
        ))),
        None => Ok(new),
    }
}
