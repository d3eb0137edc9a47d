//! The SRD's twelve classes, and the subclasses, species, feats and items that go with them.

use std::sync::{Arc, LazyLock, OnceLock};

use super::DataFile;
use super::definition::{ClassBlock, Origin};
use super::page::Page;
use crate::content::OptionKind;
use crate::rules::Edition;
use crate::text::key;

impl ClassBlock {
    /// A class is its table, which is generated, and its rules and guesses, which are not.
    pub fn built_in(name: &str, edition: Edition) -> Option<Arc<Self>> {
        static OF_2014: LazyLock<Vec<Page<ClassBlock>>> =
            LazyLock::new(|| Page::split(include_str!("data/classes-5.1.enc"), "class"));
        static OF_2024: LazyLock<Vec<Page<ClassBlock>>> =
            LazyLock::new(|| Page::split(include_str!("data/classes-5.2.1.enc"), "class"));
        let pages = if edition == Edition::Of2014 { &OF_2014 } else { &OF_2024 };
        let table = pages.iter().find(|page| page.name.eq_ignore_ascii_case(name))?;
        let text = || format!("{}{}", table.text, rules_of(table.name).unwrap_or_default());
        Some(table.read_as(text, |lines| {
            Self::new(table.name.to_owned(), Origin::BuiltIn(edition), lines, edition)
        }))
    }

    pub fn built_in_option(kind: OptionKind, name: &str, edition: Edition) -> Option<Arc<Self>> {
        let (pages, wanted) = (pages(kind, edition), key(name));
        let read = |page: &Page<Self>| {
            page.read(|lines| Self::new(page.name.to_owned(), Origin::BuiltIn(edition), lines, edition))
        };
        let by_another_name = || {
            let with_others = pages.iter().filter(|page| page.text.contains("called "));
            with_others.map(read).find(|block| block.is_called(name))
        };
        pages.iter().find(|page| key(page.name) == wanted).map(read).or_else(by_another_name)
    }

    pub fn is_called(&self, name: &str) -> bool {
        let wanted = key(name);
        self.other_names.iter().chain([&self.name]).any(|own| key(own) == wanted)
    }
}

pub fn option_names(kind: OptionKind) -> impl Iterator<Item = &'static str> {
    pages(kind, Edition::Of2024).iter().map(|page| page.name)
}

fn rules_of(class: &str) -> Option<&'static str> {
    let pages = Page::<ClassBlock>::split(DataFile::Classes.text(), "class");
    Some(pages.iter().find(|page| page.name.eq_ignore_ascii_case(class))?.text)
}

fn pages(kind: OptionKind, edition: Edition) -> &'static [Page<ClassBlock>] {
    static ALL: [[OnceLock<Vec<Page<ClassBlock>>>; 2]; 4] = [const { [const { OnceLock::new() }; 2] }; 4];
    let (file, own) = (DataFile::Options(kind), &ALL[kind as usize][usize::from(edition == Edition::Of2024)]);
    own.get_or_init(|| Page::split(file.text(), &file.keyword()))
}
