//! The SRD's twelve classes. Each is its table, which is generated, and its rules and guesses, which are not.

use std::sync::{Arc, LazyLock};

use super::definition::{ClassBlock, Origin};
use super::page::Page;
use crate::rules::Edition;

impl ClassBlock {
    pub fn built_in(name: &str, edition: Edition) -> Option<Arc<Self>> {
        static OF_2014: LazyLock<Vec<Page<ClassBlock>>> =
            LazyLock::new(|| Page::split(include_str!("data/classes-5.1.enc"), "class"));
        static OF_2024: LazyLock<Vec<Page<ClassBlock>>> =
            LazyLock::new(|| Page::split(include_str!("data/classes-5.2.1.enc"), "class"));
        let pages = if edition == Edition::Of2014 { &OF_2014 } else { &OF_2024 };
        let table = pages.iter().find(|page| page.name.eq_ignore_ascii_case(name))?;
        let text = || {
            let features = Page::<Self>::split(include_str!("data/class-features.enc"), "class");
            let own = features.iter().find(|page| page.name == table.name);
            format!("{}{}", table.text, own.map_or("", |page| page.text))
        };
        Some(table.read_as(text, |lines| {
            Self::new(table.name.to_owned(), Origin::BuiltIn(edition), lines, edition)
        }))
    }
}
