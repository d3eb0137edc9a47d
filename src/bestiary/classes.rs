//! The SRD's twelve classes, and the subclasses, species, feats and items that go with them.

use std::sync::{Arc, LazyLock};

use super::definition::{ClassBlock, Origin};
use super::page::Page;
use crate::content::OptionKind;
use crate::rules::Edition;
use crate::text::key;

/// One file has all of these, for both editions.
const OPTIONS: [(OptionKind, &str); 4] = [
    (OptionKind::Subclass, include_str!("data/subclasses.enc")),
    (OptionKind::Species, include_str!("data/species.enc")),
    (OptionKind::Feat, include_str!("data/feats.enc")),
    (OptionKind::Item, include_str!("data/items.enc")),
];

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

/// The lines of a class's rules and guesses, or of an option, as a DM would copy them. With no kind, it is a class.
pub fn class_source(kind: Option<OptionKind>, name: &str) -> Option<&'static str> {
    let Some(kind) = kind else { return rules_of(name) };
    Some(pages(kind, Edition::Of2024).iter().find(|page| page.name == name)?.text)
}

fn rules_of(class: &str) -> Option<&'static str> {
    let pages = Page::<ClassBlock>::split(include_str!("data/class-features.enc"), "class");
    Some(pages.iter().find(|page| page.name.eq_ignore_ascii_case(class))?.text)
}

fn pages(kind: OptionKind, edition: Edition) -> &'static [Page<ClassBlock>] {
    static ALL: LazyLock<[[Vec<Page<ClassBlock>>; 2]; 4]> = LazyLock::new(|| {
        OPTIONS.map(|(kind, data)| std::array::from_fn(|_| Page::split(data, &kind.to_string())))
    });
    &ALL[kind as usize][usize::from(edition == Edition::Of2024)]
}
