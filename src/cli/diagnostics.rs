//! Diagnostics as text: with a snippet for people, or a line each for editors and CI.

use std::fmt::{self, Display};

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents, SourceSpan,
    SpanContents,
};

use super::files::Input;
use super::terminal::{self, inert};
use crate::diagnostic::{Diagnostic, MOST_DETAILED, Severity};
use crate::syntax::Document;
use crate::text::Position;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each with the line that it is about
    #[default]
    Full,
    /// One line each: file:line:column: message
    Short,
    /// Annotations for GitHub Actions
    Github,
}

pub fn render(input: &Input, format: Format) -> String {
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode())
        .with_width(terminal::width())
        .with_context_lines(0);
    let one = |(index, diagnostic): (usize, &Diagnostic)| {
        let (line, column) =
            (diagnostic.span.line + 1, column(&input.file.document, diagnostic.span.start()));
        let (code, severity, sentences) =
            (diagnostic.code, diagnostic.code.severity(), inert(&diagnostic.sentences()));
        let mut text = String::new();
        match format {
            Format::Github => {
                let level =
                    if severity >= Severity::Info { "notice".to_owned() } else { severity.to_string() };
                let file = github_text(&input.name).replace(':', "%3A").replace(',', "%2C");
                format!(
                    "::{level} file={file},line={line},col={column},title={code}::{}\n",
                    github_text(&sentences)
                )
            }
            Format::Full
                if index < MOST_DETAILED
                    && severity != Severity::Hint
                    && handler.render_report(&mut text, &Snippet::new(input, diagnostic)).is_ok() =>
            {
                text + "\n"
            }
            _ => format!("{}:{line}:{column}: {severity}[{code}]: {sentences}\n", inert(&input.name)),
        }
    };
    input.file.analysis.diagnostics.iter().enumerate().map(one).collect()
}

/// Counts columns as people do: in characters, from 1.
pub fn column(document: &Document, position: Position) -> usize {
    document.line_text(position.line).get(..position.column).map_or(0, |before| before.chars().count()) + 1
}

fn github_text(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

/// A diagnostic with its own line as its whole source. miette prints long lines whole, so this trims them.
#[derive(Debug)]
struct Snippet<'a> {
    diagnostic: &'a Diagnostic,
    file: String,
    text: String,
    marked: SourceSpan,
    column: usize,
}

impl<'a> Snippet<'a> {
    fn new(input: &Input, diagnostic: &'a Diagnostic) -> Self {
        const CONTEXT: usize = 60;
        let (document, cols) = (&input.file.document, diagnostic.span.cols);
        let line = document.line_text(diagnostic.span.line);
        let head = |text: &str| {
            text.char_indices().nth(CONTEXT).map_or(inert(text), |(cut, _)| inert(&text[..cut]) + "…")
        };
        let before = line.get(..cols.start).unwrap_or_default();
        let before = before
            .char_indices()
            .nth_back(CONTEXT)
            .map_or(inert(before), |(cut, _)| format!("…{}", inert(&before[cut..])));
        let marked = head(cols.of(&line));
        Self {
            diagnostic,
            file: inert(&input.name),
            marked: (before.len(), marked.len()).into(),
            text: before + &marked + &head(line.get(cols.end..).unwrap_or_default()),
            column: column(document, diagnostic.span.start()) - 1,
        }
    }
}

impl Display for Snippet<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&inert(&self.diagnostic.message))
    }
}

impl std::error::Error for Snippet<'_> {}

impl miette::Diagnostic for Snippet<'_> {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(format!("{}[{}]", self.diagnostic.code.severity(), self.diagnostic.code)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(match self.diagnostic.code.severity() {
            Severity::Error => miette::Severity::Error,
            Severity::Warning => miette::Severity::Warning,
            Severity::Info | Severity::Hint => miette::Severity::Advice,
        })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(inert(self.diagnostic.help.as_ref()?)))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(std::iter::once(LabeledSpan::new_primary_with_span(None, self.marked))))
    }
}

impl miette::SourceCode for Snippet<'_> {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let (whole, line) = ((0, self.text.len()).into(), self.diagnostic.span.line);
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            self.text.as_bytes(),
            whole,
            line,
            self.column,
            1,
        )))
    }
}
