//! Where a published monster is printed.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Printing {
    /// The book and the page, such as `Monster Manual 222`.
    pub source: &'static str,
    /// A sentence about a later printing that has another CR.
    pub reprint: Option<&'static str>,
    /// It is legendary, or someone with a name.
    pub is_one_of_a_kind: bool,
}

impl Printing {
    /// Reads the comments of a block in `published.enc`.
    pub(super) fn of(block: &'static str) -> Self {
        let comments = || block.lines().filter_map(|line| line.strip_prefix("  # "));
        Self {
            source: comments().next().unwrap_or_default(),
            reprint: comments().find(|comment| comment.starts_with("It is CR")),
            is_one_of_a_kind: comments().any(|comment| comment == "One of a kind."),
        }
    }
}
