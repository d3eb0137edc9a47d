//! Places in a file. Lines count from 0, and columns are byte offsets into a line.

/// A stretch of one line, whichever line that is. Parsed lines hold these, so they survive being moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cols {
    pub start: usize,
    pub end: usize,
}

impl Cols {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The empty stretch at a column, where text can be inserted.
    pub fn point(column: usize) -> Self {
        Self::new(column, column)
    }

    pub fn on(self, line: usize) -> Span {
        Span { line, cols: self }
    }

    /// Spans from the start of this stretch to the end of another.
    pub fn through(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// A cursor just after the last character still counts.
    pub fn touches(self, column: usize) -> bool {
        (self.start..=self.end).contains(&column)
    }

    pub fn of(self, line: &str) -> &str {
        line.get(self.start..self.end).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub line: usize,
    pub cols: Cols,
}

impl Span {
    pub fn start(self) -> Position {
        Position { line: self.line, column: self.cols.start }
    }

    pub fn end(self) -> Position {
        Position { line: self.line, column: self.cols.end }
    }

    pub fn touches(self, position: Position) -> bool {
        self.line == position.line && self.cols.touches(position.column)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A name or a title, and where it stands on its line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    pub at: Cols,
}

impl Word {
    /// One that is to be written, and so stands nowhere yet.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), at: Cols::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub start: Position,
    pub end: Position,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { start: span.start(), end: span.end(), text: text.into() }
    }

    pub fn insert(at: Position, text: impl Into<String>) -> Self {
        Self { start: at, end: at, text: text.into() }
    }
}
