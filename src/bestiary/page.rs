//! One block of a built-in data file. Start-up reads none of them: each is parsed when it is first needed.

use std::sync::{Arc, OnceLock};

use crate::syntax::{Document, Flavor, Line};

pub(super) struct Page<T> {
    pub name: &'static str,
    pub text: &'static str,
    read: OnceLock<Arc<T>>,
}

impl<T> Page<T> {
    /// A page for each line that starts with `keyword`.
    pub fn split(data: &'static str, keyword: &str) -> Vec<Self> {
        let header = format!("\n{keyword} ");
        let starts: Vec<usize> =
            data.match_indices(&header).map(|(at, _)| at + 1).chain([data.len()]).collect();
        let page = |text: &'static str| Self {
            name: text.lines().next().unwrap_or_default()[keyword.len()..].trim(),
            text,
            read: OnceLock::new(),
        };
        starts.windows(2).map(|ends| page(&data[ends[0]..ends[1]])).collect()
    }

    pub fn read(&self, from_lines: impl FnOnce(Vec<&Line>) -> T) -> Arc<T> {
        let parse = || {
            let document = Document::new(self.text, Flavor::Enc);
            Arc::new(from_lines(
                document.statements(0..document.line_count()).map(|(_, line)| line).collect(),
            ))
        };
        Arc::clone(self.read.get_or_init(parse))
    }
}
