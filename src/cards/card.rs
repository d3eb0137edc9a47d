//! A small document of paragraphs and tables. It holds plain text only, so a user's words never become markup.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use crate::rules::Tier;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Card {
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "value", rename_all = "lowercase")]
pub enum Section {
    Title(String),
    /// Drawn in its tier's colour, where there is colour.
    Indicator(#[serde(serialize_with = "bars")] Tier, String),
    Text(String),
    /// A paragraph that starts with a name in bold. The text may have several lines.
    Named(String, String),
    /// It starts a part of a stat block, and may have some words beside it.
    Heading(String, String),
    List(Vec<String>),
    Table(Table),
    /// Lines in the `.enc` syntax.
    Code(String),
    /// Lines of our own that must stay aligned.
    Chart(Vec<String>),
}

/// The first row is its header. The first `text_columns` are aligned left, and the figures after them right.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Table {
    pub rows: Vec<Vec<String>>,
    pub text_columns: usize,
}

impl Card {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { sections: vec![Section::Title(title.into())] }
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.sections.push(Section::Text(text.into()));
    }

    /// An empty list is left out.
    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<String> = items.into_iter().collect();
        self.sections.extend((!items.is_empty()).then_some(Section::List(items)));
    }

    pub fn table(&mut self, text_columns: usize, rows: Vec<Vec<String>>) {
        self.sections.push(Section::Table(Table { rows, text_columns }));
    }

    pub fn followed_by(mut self, other: Option<Self>) -> Self {
        self.sections.extend(other.into_iter().flat_map(|other| other.sections));
        self
    }

    /// Tables are padded, because some editors show Markdown as it is written.
    pub fn markdown(&self) -> String {
        let section = |section: &Section| match section {
            Section::Title(text) => format!("**{}**", escape(text)),
            Section::Indicator(_, text) | Section::Text(text) => escape(text),
            Section::Named(name, text) => {
                let lines: Vec<String> = text.lines().map(escape).collect();
                format!("**{}.** {}", escape(name), lines.join("  \n")).trim_end().to_owned()
            }
            Section::Heading(heading, lead) => {
                format!("---\n\n*{}* {}", escape(heading), escape(lead)).trim_end().to_owned()
            }
            Section::List(items) => {
                items.iter().map(|item| format!("- {}", escape(item))).collect::<Vec<_>>().join("\n")
            }
            Section::Code(code) => format!("```enc\n{code}\n```"),
            Section::Chart(lines) => format!("```text\n{}\n```", lines.join("\n")),
            Section::Table(table) => table.markdown(),
        };
        self.sections.iter().map(section).collect::<Vec<_>>().join("\n\n")
    }

    pub fn plain(&self) -> String {
        self.sections.iter().map(|section| section.plain().join("\n")).collect::<Vec<_>>().join("\n\n")
    }
}

impl Section {
    pub fn plain(&self) -> Vec<String> {
        match self {
            Self::Title(text) | Self::Indicator(_, text) | Self::Text(text) | Self::Code(text) => {
                text.lines().map(str::to_owned).collect()
            }
            Self::Named(name, text) => {
                format!("{name}. {text}").trim_end().lines().map(str::to_owned).collect()
            }
            Self::Heading(heading, lead) => vec![format!("{heading}  {lead}").trim_end().to_owned()],
            Self::List(items) | Self::Chart(items) => items.clone(),
            Self::Table(table) => table
                .padded(str::to_owned)
                .iter()
                .map(|cells| cells.join("  ").trim_end().to_owned())
                .collect(),
        }
    }
}

impl Table {
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.rows.first().map_or(0, Vec::len)).rev() {
            if self.rows.len() > 1 && self.rows[1..].iter().all(|row| row[column].is_empty()) {
                self.rows.iter_mut().for_each(|row| _ = row.remove(column));
                self.text_columns -= usize::from(column < self.text_columns);
            }
        }
        self
    }

    fn markdown(&self) -> String {
        let mut rows = self.padded(escape);
        let rule = |(column, cell): (usize, &String)| match "-".repeat(cell.width().saturating_sub(1).max(1))
        {
            dashes if column < self.text_columns => format!("{dashes}-"),
            dashes => format!("{dashes}:"),
        };
        if let Some(header) = rows.first() {
            rows.insert(1, header.iter().enumerate().map(rule).collect());
        }
        rows.iter().map(|cells| format!("| {} |", cells.join(" | "))).collect::<Vec<_>>().join("\n")
    }

    fn padded(&self, write: fn(&str) -> String) -> Vec<Vec<String>> {
        let mut rows: Vec<Vec<String>> =
            self.rows.iter().map(|row| row.iter().map(|cell| write(cell)).collect()).collect();
        for column in 0..rows.first().map_or(0, Vec::len) {
            let width = rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|cell| cell.width())
                .max()
                .unwrap_or_default();
            for cell in rows.iter_mut().filter_map(|row| row.get_mut(column)) {
                let padding = " ".repeat(width - cell.width());
                cell.insert_str(if column < self.text_columns { cell.len() } else { 0 }, &padding);
            }
        }
        rows
    }
}

fn bars<S: serde::Serializer>(tier: &Tier, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_u8(tier.bars())
}

/// Keeps plain text from being read as Markdown.
pub fn escape(text: &str) -> String {
    let starts_like_a_block =
        text.split(' ').next().is_some_and(|first| first.chars().all(|mark| "#+-".contains(mark)));
    let mut escaped = String::with_capacity(text.len());
    for (index, letter) in text.char_indices() {
        if "\\`*_[]<>|~&$".contains(letter) || (index == 0 && starts_like_a_block) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

/// A row of cells from anything that can be shown.
macro_rules! cells {
    ($($cell:expr),*) => { vec![$($cell.to_string()),*] };
}
pub(crate) use cells;
