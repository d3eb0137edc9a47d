//! The spells that come with the program.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::definition::{Origin, SpellBlock};
use super::page::Page;
use crate::rules::Edition;
use crate::text::key;

type Pages = HashMap<String, Page<SpellBlock>>;

impl SpellBlock {
    pub fn built_in(name: &str, edition: Edition) -> Option<Arc<Self>> {
        static OF_2014: LazyLock<Pages> = LazyLock::new(|| index(include_str!("data/spells-5.1.enc")));
        static OF_2024: LazyLock<Pages> = LazyLock::new(|| index(include_str!("data/spells-5.2.1.enc")));
        let pages = if edition == Edition::Of2014 { &OF_2014 } else { &OF_2024 };
        let page = pages.get(&key(name))?;
        Some(page.read(|lines| Self::new(page.name.to_owned(), Origin::BuiltIn(edition), lines)))
    }
}

fn index(data: &'static str) -> Pages {
    Page::split(data, "spell").into_iter().map(|page| (key(page.name), page)).collect()
}
