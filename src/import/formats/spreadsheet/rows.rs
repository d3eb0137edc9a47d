//! Text to rows of cells. A CSV library would let one stray quotation mark swallow the rows below it.

use crate::import::prose::pattern;

pub struct Row {
    /// Counted from 1.
    line: usize,
    pub cells: Vec<String>,
    /// It has a quotation mark that is never closed, and was ended with its line.
    pub is_unclosed: bool,
}

impl Row {
    pub fn place(&self) -> String {
        format!("line {}", self.line)
    }

    /// The rule below a Markdown table's headings is blank too.
    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.trim_matches(['-', ':']).is_empty())
    }
}

pub struct Rows<'a> {
    rest: &'a str,
    delimiter: char,
    line: usize,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: char) -> Self {
        Self { rest: text, delimiter, line: 1 }
    }

    /// A cell may have several lines, but none for which `is_a_row` holds.
    pub fn next(&mut self, is_a_row: impl Fn(&str) -> bool) -> Option<Row> {
        let start = Some(self.rest).filter(|rest| !rest.is_empty())?;
        let mut row = Row { line: self.line, cells: Vec::new(), is_unclosed: false };
        let ends = [self.delimiter, '\n'];
        loop {
            let mut cell = String::new();
            if self.delimiter != '|'
                && let Some(inside) = self.rest.trim_start_matches(' ').strip_prefix('"')
            {
                let is_sound = |&(quoted, after): &(&str, &str)| {
                    let ends_cell =
                        after.trim_start_matches(' ').chars().next().is_none_or(|next| ends.contains(&next));
                    !quoted.contains('\n') || (ends_cell && !quoted.lines().skip(1).any(&is_a_row))
                };
                match closed(inside).filter(is_sound) {
                    Some((quoted, after)) => (cell, self.rest) = (quoted.replace("\"\"", "\""), after),
                    None => row.is_unclosed = true,
                }
            }
            let (plain, after) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
            row.cells.push(unguarded((cell + plain).trim()));
            self.rest = after.strip_prefix(ends).unwrap_or(after);
            if !after.starts_with(self.delimiter) {
                self.line += start[..start.len() - self.rest.len()].matches('\n').count();
                return Some(row);
            }
        }
    }
}

/// What stands before and after the closing quotation mark. Two together stand for one.
fn closed(text: &str) -> Option<(&str, &str)> {
    let mut from = 0;
    loop {
        let at = from + text[from..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some((&text[..at], &text[at + 1..]));
        }
        from = at + 2;
    }
}

/// A `'` keeps a spreadsheet from taking a cell for a formula or a date, and so does `="…"`.
fn unguarded(cell: &str) -> String {
    let is_guarded = |rest: &&str| pattern!(r"^[=+@\t\d-]").is_match(rest);
    let formula = || cell.strip_prefix("=\"")?.strip_suffix('"');
    cell.strip_prefix('\'').filter(is_guarded).or_else(formula).unwrap_or(cell).to_owned()
}
