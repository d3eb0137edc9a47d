//! Printing. Colour is dropped in a pipe and under `NO_COLOR`, and a user's text never acts on the terminal.

use std::io::{ErrorKind, IsTerminal, Write};

use anstyle::{AnsiColor, Style};

use super::{Failure, Outcome};
use crate::cards::{Card, Section, Table};
use crate::rules::Tier;
use crate::text::Encoding;
pub use crate::text::inert;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// A reader that has gone away, as `head` does, is no failure.
pub fn print(text: &str) -> Outcome<()> {
    written(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// For a file's own bytes, which must pass untouched to anything but a terminal.
pub fn print_bytes(bytes: &[u8]) -> Outcome<()> {
    let mut output = std::io::stdout().lock();
    if output.is_terminal() {
        let text =
            Encoding::decode(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), |(text, _)| text.into());
        return print(&inert(&text.replace("\r\n", "\n").replace('\r', "\n")));
    }
    written(output.write_all(bytes).and_then(|()| output.flush()))
}

/// Coloured on a terminal, and otherwise exact, so that `patch` can apply it.
pub fn print_diff(diff: &str) -> Outcome<()> {
    if !std::io::stdout().is_terminal() {
        return print_bytes(diff.as_bytes());
    }
    let colour = |line: &str| {
        [('+', AnsiColor::Green), ('-', AnsiColor::Red)]
            .into_iter()
            .find(|&(sign, _)| line.starts_with(sign))
            .map(|(_, colour)| colour.into())
    };
    print(
        &diff
            .lines()
            .map(|line| styled(line, Style::new().fg_color(colour(line))) + "\n")
            .collect::<String>(),
    )
}

pub fn print_json(value: &impl serde::Serialize) -> Outcome<()> {
    let json = serde_json::to_string_pretty(value).map_err(|error| Failure::unusable(error.to_string()))?;
    print_bytes((json + "\n").as_bytes())
}

fn written(result: std::io::Result<()>) -> Outcome<()> {
    match result {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::unusable(format!("The result cannot be written: {error}.")))
        }
        _ => Ok(()),
    }
}

/// If standard error is gone too, there is no one left to tell.
pub fn remark(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn error(message: &str) {
    remark(&format!("{} {}\n", alarming("error:"), inert(message)));
}

pub fn alarming(text: &str) -> String {
    styled(text, BOLD.fg_color(Some(AnsiColor::Red.into())))
}

pub fn styled(text: &str, style: Style) -> String {
    format!("{style}{}{style:#}", inert(text))
}

pub fn width() -> usize {
    terminal_size::terminal_size().map_or(100, |(width, _)| usize::from(width.0).clamp(40, 120))
}

/// Lines after the first hang a little deeper.
pub fn wrapped(text: &str, indentation: &str) -> String {
    let hanging = format!("{indentation}  ");
    textwrap::fill(
        &inert(text),
        textwrap::Options::new(width()).initial_indent(indentation).subsequent_indent(&hanging),
    )
}

/// `place` stands beside the title.
pub fn card(card: &Card, place: &str) -> String {
    let mut text = String::new();
    for (index, section) in card.sections.iter().enumerate() {
        let follows_its_kind =
            index > 0 && matches!(card.sections[index - 1], Section::Named(..) | Section::Heading(..));
        let hugs = index < 2
            || matches!(section, Section::Indicator(..))
            || (follows_its_kind && matches!(section, Section::Named(..)));
        text += if hugs { "" } else { "\n" };
        for (row, line) in section.plain().iter().enumerate() {
            let line = match section {
                Section::Title(_) if place.is_empty() => styled(line, BOLD),
                Section::Title(_) => format!("{}  {}", styled(line, BOLD), styled(place, DIM)),
                Section::Indicator(tier, _) => format!("  {}", styled(line, tier_style(*tier))),
                Section::Table(_) | Section::Chart(_) if row == 0 => format!("  {}", styled(line, DIM)),
                Section::Table(_) | Section::Chart(_) | Section::Code(_) => format!("  {}", inert(line)),
                Section::Heading(..) => format!("  {}", styled(line, DIM)),
                Section::Named(name, _) if row == 0 => {
                    wrapped(line, "  ").replacen(&inert(name), &styled(name, BOLD), 1)
                }
                Section::Named(..) => wrapped(line, "    "),
                Section::Text(_) | Section::List(_) => wrapped(line, "  "),
            };
            text += &(line + "\n");
        }
    }
    text
}

pub fn table(table: Table) -> String {
    let lines = Section::Table(table).plain();
    lines
        .iter()
        .enumerate()
        .map(|(row, line)| if row == 0 { styled(line, DIM) } else { inert(line) } + "\n")
        .collect()
}

fn tier_style(tier: Tier) -> Style {
    let colours = [None, Some(AnsiColor::Green), Some(AnsiColor::Yellow), Some(AnsiColor::Red)];
    BOLD.fg_color(colours[usize::from(tier.bars())].map(Into::into))
}
