//! Which file something is in.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::Span;

/// A file is known by its full path. Text that is in no file, such as standard input, has the empty one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(Arc<Path>);

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub file: FileId,
    pub span: Span,
}

impl FileId {
    pub fn new(path: &Path) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn at(&self, span: Span) -> Location {
        Location { file: self.clone(), span }
    }
}

impl Default for FileId {
    fn default() -> Self {
        Self::new(Path::new(""))
    }
}

/// The name alone, as messages give it.
impl fmt::Display for FileId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.file_name().unwrap_or_default().display().fmt(formatter)
    }
}

impl Location {
    /// `line 4`, or `line 4 of campaign.enc` in a message about another file.
    pub fn seen_from(&self, file: &FileId) -> String {
        let line = self.span.line + 1;
        if self.file == *file { format!("line {line}") } else { format!("line {line} of {}", self.file) }
    }
}
