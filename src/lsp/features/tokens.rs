//! Semantic tokens.

use std::ops::Range;

use strum::VariantArray;
use tower_lsp_server::ls_types::{SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensLegend};

use crate::lsp::protocol;
use crate::syntax::{Document, Highlight, highlights};

/// It has only the protocol's standard types, which every theme has colours for.
pub fn legend() -> SemanticTokensLegend {
    let kind = |highlight: &Highlight| match highlight {
        Highlight::Keyword => SemanticTokenType::KEYWORD,
        Highlight::Comment => SemanticTokenType::COMMENT,
        Highlight::Number => SemanticTokenType::NUMBER,
        Highlight::Text => SemanticTokenType::STRING,
        Highlight::Creature => SemanticTokenType::CLASS,
        Highlight::Person => SemanticTokenType::VARIABLE,
        Highlight::Property => SemanticTokenType::PROPERTY,
        Highlight::Action => SemanticTokenType::FUNCTION,
        Highlight::Term => SemanticTokenType::ENUM_MEMBER,
        Highlight::Turn => SemanticTokenType::OPERATOR,
    };
    SemanticTokensLegend {
        token_types: Highlight::VARIANTS.iter().map(kind).collect(),
        token_modifiers: Vec::new(),
    }
}

pub fn of_lines(document: &Document, lines: Range<usize>) -> SemanticTokens {
    let (mut data, mut last) = (Vec::new(), tower_lsp_server::ls_types::Position::default());
    for (number, line) in
        lines.map_while(|number| (number < document.line_count()).then(|| (number, document.line(number))))
    {
        for (at, highlight) in
            line.map(|line| highlights(&document.line_text(number), line)).unwrap_or_default()
        {
            let range = protocol::range(document, at.on(number));
            data.push(SemanticToken {
                delta_line: range.start.line - last.line,
                delta_start: range.start.character
                    - if range.start.line == last.line { last.character } else { 0 },
                length: range.end.character - range.start.character,
                token_type: highlight as u32,
                token_modifiers_bitset: 0,
            });
            last = range.start;
        }
    }
    SemanticTokens { result_id: None, data }
}
