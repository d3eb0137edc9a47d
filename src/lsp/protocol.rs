//! Converts our types to the protocol's and back. The protocol counts columns in UTF-16 units, and we count bytes.

use tower_lsp_server::ls_types as lsp;

use super::editor::Editor;
use crate::cards::Card;
use crate::diagnostic::{Diagnostic, Severity};
use crate::ide::Hint;
use crate::syntax::Document;
use crate::text::{Edit, Position, Span};

/// Stands for half a surrogate pair or a stray byte in the editor's text, which a Rust string cannot hold. It is one
/// UTF-16 unit wide, as they are, and Unicode sets it aside for a program's own use.
pub const BROKEN_CHARACTER: char = '\u{FDD0}';

/// A column past the end of its line, or inside a character, moves back to the nearest real place.
pub fn position_in(document: &Document, position: lsp::Position) -> Position {
    let line = position.line as usize;
    let mut units_left = position.character as usize;
    let fits =
        |letter: &char| units_left.checked_sub(letter.len_utf16()).map(|left| units_left = left).is_some();
    Position { line, column: document.line_text(line).chars().take_while(fits).map(char::len_utf8).sum() }
}

pub fn position(document: &Document, position: Position) -> lsp::Position {
    let text = document.line_text(position.line);
    let units = text.get(..position.column).unwrap_or(&text).encode_utf16().count();
    lsp::Position::new(number(position.line), number(units))
}

pub fn number(count: usize) -> u32 {
    count.try_into().unwrap_or(u32::MAX)
}

pub fn range(document: &Document, span: Span) -> lsp::Range {
    lsp::Range::new(position(document, span.start()), position(document, span.end()))
}

pub fn text_edit(document: &Document, edit: Edit) -> lsp::TextEdit {
    let edit = document.with_line_ends(edit);
    lsp::TextEdit::new(
        lsp::Range::new(position(document, edit.start), position(document, edit.end)),
        edit.text,
    )
}

pub fn diagnostic(document: &Document, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    lsp::Diagnostic {
        range: range(document, diagnostic.span),
        severity: Some(match diagnostic.code.severity() {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Info => lsp::DiagnosticSeverity::INFORMATION,
            Severity::Hint => lsp::DiagnosticSeverity::HINT,
        }),
        code: Some(lsp::NumberOrString::String(diagnostic.code.to_string())),
        source: Some("enc".to_owned()),
        message: diagnostic.sentences(),
        ..Default::default()
    }
}

pub fn markup(card: &Card, editor: Editor) -> lsp::MarkupContent {
    match editor.shows_markdown {
        true => lsp::MarkupContent { kind: lsp::MarkupKind::Markdown, value: card.markdown() },
        false => lsp::MarkupContent { kind: lsp::MarkupKind::PlainText, value: card.plain() },
    }
}

pub fn hint(document: &Document, hint: Hint, editor: Editor) -> lsp::InlayHint {
    lsp::InlayHint {
        position: position(document, hint.position),
        label: hint.label.into(),
        padding_left: Some(true),
        padding_right: None,
        kind: None,
        text_edits: None,
        tooltip: hint.tooltip.map(|card| markup(&card, editor).into()),
        data: None,
    }
}

/// A range's end is exclusive, so one that stops at the start of a line leaves that line out.
pub fn lines(range: lsp::Range) -> std::ops::Range<usize> {
    let (first, last) = (range.start.line as usize, range.end.line as usize);
    let end = if range.end.character == 0 { last } else { last + 1 };
    first..end.max(first + 1)
}
