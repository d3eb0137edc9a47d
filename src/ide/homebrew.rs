//! Moves a `creature` block to the campaign's bestiary, where every file can use it.

use std::ops::Range;
use std::path::PathBuf;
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

pub fn move_to_bestiary(file: &File, line: usize) -> Result<Moved, Refusal> {
    let (campaign, name, lines) =
        movable(file, line).ok_or_else(|| Refusal("There is no creature block here.".to_owned()))?;
    let document = &file.document;
    let words = key(&name.text);
    let stem =
        joined(words.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()), "-");
    let shown =
        format!("{}/{}.enc", Campaign::BESTIARY_FOLDER, if stem.is_empty() { "creature" } else { &stem });
    let path = campaign.folder().join(&shown);
    let margin = document.indentation(lines.start);
    let without_margin = |line| {
        let text = document.line_text(line);
        format!("{}\n", text.strip_prefix(&margin).unwrap_or(text.trim_start_matches(['>', ' '])))
    };
    let text: String = lines.clone().map(without_margin).collect();

    // The empty line above it would be one too many.
    let is_empty = |line: usize| {
        document.line(line).is_some_and(|line| line.layout.is_blank() && line.layout.comment.is_none())
    };
    let first = lines.start.checked_sub(1).filter(|&above| is_empty(above)).unwrap_or(lines.start);
    let edits = vec![document.remove_lines(first..lines.end)];

    let (id, new_document) = (FileId::new(&path), Document::new(&text, Flavor::Enc));
    if campaign.document(&id).is_some() {
        return Err(Refusal(format!("Nothing was moved, because {shown} is there already.")));
    }
    let new = File::new(new_document, Scope { file: id, ..file.scope.clone() });
    if let Some(error) = new.analysis.diagnostics.iter().find(|one| one.is_error()) {
        return Err(Refusal(format!(
            "Nothing was moved, because it would have an error in the bestiary. {}",
            error.sentences()
        )));
    }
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
    // An award or a setting below it stays, and so does a comment at the margin, which is about what follows.
    let mut end = block.lines.start + 1;
    for number in block.lines.clone().skip(1) {
        let below = file.document.line(number)?;
        if below.keyword.is_some() {
            break;
        } else if !below.layout.is_blank() || (below.layout.comment.is_some() && below.layout.depth > 0) {
            end = number + 1;
        }
    }
    Some((campaign, name, block.lines.start..end))
}
