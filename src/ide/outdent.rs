//! Moves a header back to its margin as it is typed.
//!
//! Every editor keeps the last line's indentation, and an indented `party` or `creature` means something else. Their
//! own rules for indenting cannot tell the cases apart, and Helix has none that act on a line being typed.
//!
//! It also indents the lines below a header if the editor did not. VS Code skips its rule for Enter whenever its
//! colouring has fallen behind the typing.

use std::borrow::Cow;

use crate::syntax::{Block, BlockKind, Document, Flavor, Keyword, Section};
use crate::text::{Cols, Edit};

const STEP: usize = 2;

/// The lines that were empty when the DM began to type on them. No other line is ever moved.
#[derive(Clone, Copy, Debug)]
pub struct Typing {
    /// Those above it are settled, so a header that the DM indents again stays where they put it.
    first: usize,
    /// The cursor is on this line.
    last: usize,
    /// Indentation was last taken away from this line, so none is given back to it.
    unindented: Option<usize>,
}

impl Typing {
    /// What is being typed once the editor has made `edit` in `document`.
    pub fn after(typing: Option<Self>, document: &Document, edit: &Edit) -> Option<Self> {
        let number = edit.start.line;
        let indent = document.indentation(number).len();
        let text = document.line_text(number);
        let so_far = text.get(indent..).unwrap_or_default().trim();
        let (added, removed) = (edit.text.matches('\n').count(), edit.end.line.checked_sub(number)?);
        let is_only_space =
            edit.text.trim_matches(|letter: char| letter.is_whitespace() || letter == '>').is_empty();
        // Several lines at once are pasted, unless they are a snippet in place of its first word.
        if added > 0 && !is_only_space && (so_far.is_empty() || !so_far.chars().all(char::is_alphabetic)) {
            return None;
        }
        let Self { mut first, last, mut unindented } = match typing {
            Some(typing) if (typing.first.saturating_sub(1)..=typing.last).contains(&number) => typing,
            _ if so_far.is_empty() => Self { first: number, last: number, unindented: None },
            _ => return None,
        };
        let is_in_indentation = is_only_space && added + removed == 0 && edit.end.column <= indent;
        let shrinks = edit.start.column + edit.text.len() < edit.end.column;
        if so_far.is_empty() {
            first = first.min(number);
        } else if is_in_indentation && !shrinks && header(document, number, false).is_some() {
            first = first.max(number + 1);
        }
        if is_in_indentation && shrinks {
            unindented = Some(number);
        }
        Some(Self { first, last: (last + added).checked_sub(removed)?, unindented })
    }

    /// The edits that put each header in its place, with the lines that were typed under it meanwhile.
    pub fn outdent(&mut self, document: &Document) -> Vec<Edit> {
        let mut moved = Cow::Borrowed(document);
        for number in self.first..=self.last {
            let edits = self.shift(&moved, number).unwrap_or_default();
            if !edits.is_empty() {
                moved.to_mut().apply(&edits);
            }
        }
        let Cow::Owned(moved) = moved else {
            // The next key may show that the lines above need indenting after all.
            if !document.line(self.last).is_some_and(|line| line.layout.is_blank()) {
                self.first = self.first.max(self.last);
            }
            return Vec::new();
        };
        (self.first..=self.last)
            .filter_map(|number| indent_to(document, number, width(&moved, number)?))
            .collect()
    }

    fn shift(&self, document: &Document, number: usize) -> Option<Vec<Edit>> {
        let keyword = header(document, number, number < self.last);
        let own = width(document, number)?;
        let wanted = match keyword {
            Some(keyword) => reference(document, number, keyword)
                .and_then(|line| width(document, line))
                .map_or(own, |wanted| wanted.min(own)),
            None if is_closing_fence(document, number) => 0,
            None => return None,
        };
        // While it is indented, `creature Imp` is still read as an entry.
        let line = document.line(number)?;
        let lists_its_members = line.keyword.is_some() && !line.entries().is_empty();
        let has_body = keyword.is_some_and(|keyword| keyword != Keyword::Day && keyword.rest().is_none())
            && !lists_its_members;
        if own == wanted && !(has_body && self.is_level_with_next(document, number)) {
            return None;
        }
        let mut edits = Vec::from_iter(indent_to(document, number, wanted));
        // An empty line stays empty, unless the cursor has just come to it from a line that moves.
        let has_text = |line: usize| !document.line_text(line).is_empty();
        let moves = |&below: &usize| has_text(below) || (below == self.last && has_text(below - 1));
        for below in (number + 1..=self.last).filter(moves) {
            let Some(deeper) = width(document, below).and_then(|width| width.checked_sub(own)) else { break };
            edits.extend(indent_to(
                document,
                below,
                wanted + if has_body && deeper == 0 { STEP } else { deeper },
            ));
        }
        Some(edits)
    }

    /// Whether the editor has left the statement below this line at the same depth.
    fn is_level_with_next(&self, document: &Document, number: usize) -> bool {
        let next = number + 1;
        next <= self.last
            && self.unindented != Some(next)
            && document.statements(next..next + 1).next().is_some()
            && width(document, next) == width(document, number)
    }
}

/// The keyword of a line that is surely a header. Until it is finished, `Party` may yet become `Party Guest`.
fn header(document: &Document, number: usize, is_finished: bool) -> Option<Keyword> {
    let (line, text) = (document.line(number)?, document.line_text(number));
    let code = text.get(line.layout.indent..)?;
    let keyword = Keyword::starting(code)?;
    let (word, rest) = code
        .split_at_checked(keyword.to_string().len())
        .filter(|_| keyword.rest().is_some())
        .unwrap_or_else(|| code.split_at(code.find([' ', ':']).unwrap_or(code.len())));
    let is_read_so = line.keyword() == Some(keyword);
    let is_lower_case = word.starts_with(char::is_lowercase);
    // In a stat block, `spell dc 13` is a misplaced figure and not a new spell.
    let may_be_a_figure = keyword == Keyword::Spell
        && matches!(line.context.section, Section::Stats | Section::Class)
        && rest.trim_start().chars().next().is_none_or(char::is_lowercase);
    // These words also start a character's own lines, such as `subclass Evoker` and `character 2: level 3`.
    let has_a_name = rest.trim_start().starts_with(char::is_uppercase);
    let follows_gap = number
        .checked_sub(1)
        .and_then(|above| document.line(above))
        .is_none_or(|above| above.layout.is_blank());
    let is_sure = if may_be_a_figure {
        false
    } else if keyword.rest().is_some() {
        is_read_so
    } else if keyword == Keyword::Character || keyword.option().is_some() {
        is_lower_case && has_a_name && (follows_gap || keyword == Keyword::Character)
    } else if keyword.starts_block() {
        (is_finished || !rest.is_empty())
            && (is_lower_case || (is_read_so && (is_finished || keyword == Keyword::Encounter)))
    } else {
        is_read_so
            && (keyword.side().is_some() || keyword == Keyword::Initiative)
            && (is_finished || !rest.trim().is_empty())
    };
    is_sure.then_some(keyword)
}

/// The line that a header should be level with. `None` if it belongs where it is.
fn reference(document: &Document, number: usize, keyword: Keyword) -> Option<usize> {
    let above = number.checked_sub(1)?;
    let block: &Block = document.block_at(above)?;
    let mut statements = document.statements(block.lines.start..number);
    let (first, opening) = statements.next()?;
    if !keyword.starts_block() {
        let has_body = opening.keyword() == Some(Keyword::Encounter);
        return if has_body { statements.next().map(|(line, _)| line) } else { Some(first) };
    }
    let follows_gap = document.line(above)?.layout.is_blank();
    let stays = keyword == Keyword::Party
        && !follows_gap
        && match block.kind {
            // Above the monsters, it is the encounter's own party.
            BlockKind::Encounter => statements.all(|(_, line)| line.entries().is_empty()),
            // It may be the label of a step.
            BlockKind::Odds => true,
            _ => false,
        };
    (!stays).then_some(first)
}

/// Four columns deep, it would not close its fence.
fn is_closing_fence(document: &Document, number: usize) -> bool {
    document.flavor == Flavor::Markdown
        && ["```", "~~~"].contains(&document.line_text(number).trim_start_matches([' ', '\t', '>']))
}

/// Measures a line's indentation in bytes, after any margin of a Markdown list or callout.
fn width(document: &Document, number: usize) -> Option<usize> {
    let layout = document.line(number)?.layout;
    layout.indent.checked_sub(layout.margin?)
}

/// Touches only the start of the indentation, so that a cursor after it stays with its text.
fn indent_to(document: &Document, number: usize, wanted: usize) -> Option<Edit> {
    let (own, margin) = (width(document, number)?, document.line(number)?.layout.margin?);
    let removed = Cols::new(margin, margin + own.saturating_sub(wanted));
    (own != wanted).then(|| Edit::replace(removed.on(number), " ".repeat(wanted.saturating_sub(own))))
}
