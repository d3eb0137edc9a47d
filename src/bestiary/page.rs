//! One block of a built-in data file. Start-up reads none of them: each is parsed when it is first needed.

use std::sync::{Arc, OnceLock};

use crate::syntax::{Document, Flavor, Line};

pub(super) struct Page<T> {
    pub name: &'static str,
    pub text: &'static str,
    read: OnceLock<Arc<T>>,
}

impl<T> Page<T> {
    /// Gives a page for each line that starts with `keyword`.
    pub fn split(data: &'static str, keyword: &str) -> Vec<Self> {
        let header = format!("\n{keyword} ");
        let starts: Vec<usize> =
            data.match_indices(&header).map(|(at, _)| at + 1).chain([data.len()]).collect();
        let page = |text: &'static str| Self {
            name: text[keyword.len()..].split(['\n', ':']).next().unwrap_or_default().trim(),
            text,
            read: OnceLock::new(),
        };
        starts.windows(2).map(|ends| page(&data[ends[0]..ends[1]])).collect()
    }

    pub fn read(&self, from_lines: impl FnOnce(&[&Line]) -> T) -> Arc<T> {
        self.read_as(|| self.text.to_owned(), from_lines)
    }

    /// This is for a page that needs other text around it.
    pub fn read_as(&self, text: impl FnOnce() -> String, from_lines: impl FnOnce(&[&Line]) -> T) -> Arc<T> {
        let parse = || {
            let document = Document::new(&text(), Flavor::Enc);
            let lines: Vec<&Line> =
                document.statements(0..document.line_count()).map(|(_, line)| line).collect();
            Arc::new(from_lines(&lines))
        };
        Arc::clone(self.read.get_or_init(parse))
    }
}
