//! Finds the `enc` fences in a Markdown note, also those inside lists and `>` callouts.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use ropey::Rope;

/// The limit is in bytes. Each fence below a heading has a copy of it.
const LONGEST_HEADING: usize = 500;

/// The lines inside one fence.
#[derive(Clone, Debug)]
pub(super) struct Fence {
    pub first_line: usize,
    /// For each line, the column at which the fence's own text starts: after exactly the `>`s that the fence is in.
    pub margins: Vec<usize>,
    /// The nearest heading above it.
    pub heading: Option<String>,
    /// It has no closing line, because the callout or the list that it is in has ended.
    pub is_cut_short: bool,
}

pub(super) fn fences(rope: &Rope) -> Vec<Fence> {
    let text = without_html(without_lone_returns(rope.to_string()));
    let (mut fences, mut open, mut heading, mut in_heading) = (Vec::new(), None, None::<String>, false);
    for (event, bytes) in
        Parser::new_ext(&text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter()
    {
        match (event, &mut open) {
            (Event::Start(Tag::Heading { .. }), _) => (heading, in_heading) = (Some(String::new()), true),
            (Event::End(TagEnd::Heading(_)), _) => in_heading = false,
            (Event::Text(words) | Event::Code(words), _) if in_heading => {
                heading.get_or_insert_default().push_str(&words)
            }
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) if is_enc(&info) => {
                let heading = heading
                    .as_deref()
                    .map(str::trim)
                    .filter(|heading| !heading.is_empty())
                    .map(|heading| heading[..heading.floor_char_boundary(LONGEST_HEADING)].to_owned());
                open = Some(Fence {
                    first_line: rope.byte_to_line(bytes.start) + 1,
                    margins: Vec::new(),
                    heading,
                    is_cut_short: false,
                });
            }
            (Event::Text(_), Some(fence)) => fence.cover(rope, bytes),
            (Event::End(TagEnd::CodeBlock), open) => fences.extend(open.take().map(|fence| {
                let after = fence.first_line + fence.margins.len();
                let is_closed = rope.byte_to_line(bytes.end.saturating_sub(1)) >= after;
                Fence { is_cut_short: !is_closed && !text[bytes.end..].trim().is_empty(), ..fence }
            })),
            _ => {}
        }
    }
    fences
}

fn is_enc(info: &str) -> bool {
    info.split_whitespace().next().is_some_and(|language| language.eq_ignore_ascii_case("enc"))
}

/// The Markdown parser does not end a line at a lone CR. This keeps every offset as it is.
fn without_lone_returns(text: String) -> String {
    if text.contains('\r') {
        text.split("\r\n").map(|piece| piece.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
    } else {
        text
    }
}

/// A fence right under `<summary>` or `<img>` would count as HTML. Hiding the tags lets it be read; a comment still hides it.
fn without_html(text: String) -> String {
    if text.starts_with('<') || text.contains("\n<") {
        let hide = |line: &str| {
            if line.starts_with('<') && !line.starts_with("<!--") {
                line.replacen('<', "(", 1)
            } else {
                line.to_owned()
            }
        };
        return text.split_inclusive('\n').map(hide).collect();
    }
    text
}

impl Fence {
    /// The text comes in pieces, with gaps where the margins are. The first piece on a line tells its margin.
    fn cover(&mut self, rope: &Rope, bytes: Range<usize>) {
        let last = rope.byte_to_line(bytes.end.saturating_sub(1).max(bytes.start));
        for line in self.first_line + self.margins.len()..=last {
            self.margins.push(bytes.start.saturating_sub(rope.line_to_byte(line)));
        }
    }
}
