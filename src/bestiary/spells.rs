//! The spells that come with the program.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::definition::{Origin, SpellBlock};
use super::page::Page;
use crate::rules::Edition;
use crate::text::{is_same_name, key};

/// One edition's spells.
pub struct Spellbook {
    edition: Edition,
    pages: Vec<Page<SpellBlock>>,
    by_name: HashMap<String, usize>,
}

impl SpellBlock {
    /// Tries the edition's spells, and then the other's. A wizard's name may come first, as in `Melf's Acid Arrow`.
    pub fn built_in(name: &str, edition: Edition) -> Option<Arc<Self>> {
        let renamed = NAMED_FOR_A_WIZARD.iter().find(|(own, _)| is_same_name(own, name));
        let name = renamed.map_or(name, |&(_, in_the_srd)| in_the_srd);
        Spellbook::of(edition).find(name).or_else(|| Spellbook::of(edition.other()).find(name))
    }
}

/// The books' names for the spells that the SRD renames.
const NAMED_FOR_A_WIZARD: [(&str, &str); 17] = [
    ("Bigby's Hand", "Arcane Hand"),
    ("Drawmij's Instant Summons", "Instant Summons"),
    ("Evard's Black Tentacles", "Black Tentacles"),
    ("Leomund's Secret Chest", "Secret Chest"),
    ("Leomund's Tiny Hut", "Tiny Hut"),
    ("Melf's Acid Arrow", "Acid Arrow"),
    ("Mordenkainen's Faithful Hound", "Faithful Hound"),
    ("Mordenkainen's Magnificent Mansion", "Magnificent Mansion"),
    ("Mordenkainen's Private Sanctum", "Private Sanctum"),
    ("Mordenkainen's Sword", "Arcane Sword"),
    ("Nystul's Magic Aura", "Arcanist's Magic Aura"),
    ("Otiluke's Freezing Sphere", "Freezing Sphere"),
    ("Otiluke's Resilient Sphere", "Resilient Sphere"),
    ("Otto's Irresistible Dance", "Irresistible Dance"),
    ("Rary's Telepathic Bond", "Telepathic Bond"),
    ("Tasha's Hideous Laughter", "Hideous Laughter"),
    ("Tenser's Floating Disk", "Floating Disk"),
];

impl Spellbook {
    pub fn of(edition: Edition) -> &'static Self {
        static OF_2014: LazyLock<Spellbook> =
            LazyLock::new(|| Spellbook::index(Edition::Of2014, include_str!("data/spells-5.1.enc")));
        static OF_2024: LazyLock<Spellbook> =
            LazyLock::new(|| Spellbook::index(Edition::Of2024, include_str!("data/spells-5.2.1.enc")));
        if edition == Edition::Of2014 { &OF_2014 } else { &OF_2024 }
    }

    fn index(edition: Edition, source: &'static str) -> Self {
        let pages: Vec<Page<SpellBlock>> = Page::split(source, "spell");
        let by_name = pages.iter().enumerate().map(|(place, page)| (key(page.name), place)).collect();
        Self { edition, pages, by_name }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.pages.iter().map(|page| page.name)
    }

    pub fn all(&self) -> impl Iterator<Item = Arc<SpellBlock>> {
        self.pages.iter().map(|page| self.block(page))
    }

    fn find(&self, name: &str) -> Option<Arc<SpellBlock>> {
        Some(self.block(&self.pages[*self.by_name.get(&key(name))?]))
    }

    fn block(&self, page: &Page<SpellBlock>) -> Arc<SpellBlock> {
        page.read(|lines| SpellBlock::new(page.name.to_owned(), Origin::BuiltIn(self.edition), lines))
    }
}
