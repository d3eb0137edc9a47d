//! Turns a stat block that was pasted from a book or a page into a `creature` block.

use std::ops::Range;

use super::actions::{Action, Work};
use super::{File, Refusal};
use crate::import::{Output, pasted};
use crate::syntax::Flavor;
use crate::text::{Edit, Position};

/// No stat block is longer, in lines.
const LONGEST: usize = 250;
/// The name and the size stand above the Armor Class.
const HEAD: usize = 8;

pub fn offer(file: &File, line: usize) -> Option<Action> {
    around(file, line).map(|_| Action {
        title: "Turn into a creature block".to_owned(),
        line,
        work: Work::TurnIntoCreature,
    })
}

pub fn convert(file: &File, line: usize) -> Result<Vec<Edit>, Refusal> {
    let document = &file.document;
    let lines =
        around(file, line).ok_or_else(|| Refusal("There is no pasted stat block here.".to_owned()))?;
    let texts: Vec<_> = lines.clone().map(|line| document.line_text(line)).collect();
    let mut output = Output::default();
    output.add("", Ok(pasted::monster(&texts.iter().map(AsRef::as_ref).collect::<Vec<&str>>()).into()));
    let (block, summary) = output.finish();
    if let Some(error) = summary.errors.into_iter().next() {
        return Err(Refusal(error.message));
    }
    let is_fenced = || {
        let above =
            (lines.start.saturating_sub(LONGEST)..lines.start).rev().map(|line| document.line_text(line));
        above
            .into_iter()
            .find(|text| text.contains("```"))
            .is_some_and(|fence| fence.trim_end().ends_with("```enc"))
    };
    let text =
        if document.flavor == Flavor::Enc || is_fenced() { block } else { format!("```enc\n{block}```") };
    // In a quotation or a callout, it stays there.
    let margin = if document.flavor != Flavor::Enc && texts[0].starts_with('>') { "> " } else { "" };
    let text = text.lines().map(|line| format!("{margin}{line}")).collect::<Vec<_>>().join("\n");
    Ok(vec![Edit {
        start: Position { line: lines.start, column: 0 },
        end: document.end_of_line(lines.end - 1),
        text,
    }])
}

/// The lines of the stat block that `line` is in. Only those nearby are looked at.
fn around(file: &File, line: usize) -> Option<Range<usize>> {
    let document = &file.document;
    let near = line.saturating_sub(LONGEST)..document.line_count().min(line + HEAD);
    near.clone().rev().find(|&line| pasted::is_armor_class(&document.line_text(line)))?;
    let texts: Vec<_> = (near.start..document.line_count().min(line + LONGEST))
        .map(|line| document.line_text(line))
        .collect();
    let extents = pasted::find(&texts.iter().map(AsRef::as_ref).collect::<Vec<&str>>());
    extents
        .into_iter()
        .map(|found| near.start + found.lines.start..near.start + found.lines.end)
        .find(|lines| lines.contains(&line))
}
