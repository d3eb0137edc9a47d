//! Finding a stat block, a class or a character's block by name: the file's own first, then the campaign's,
//! then the library's, then the built-in ones.

mod blocks;
mod feature_checks;
pub(super) mod homebrew;
mod library;
pub(super) mod scaling;
pub(super) mod unknown_name;

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

pub use library::{Catalogue, Library};
use scaling::ScaledCache;

use super::Settings;
use super::party::ResolvedCache;
use crate::bestiary::{self, ClassBlock, Found, Origin, SpellBlock, Spellbook, StatBlock};
use crate::content::OptionKind;
use crate::rules::{CLASSES, Edition};
use crate::syntax::mix;
use crate::text::{key, readings};

#[derive(Clone, Debug, Default)]
pub struct Definitions {
    pub edition: Edition,
    creatures: HashMap<String, Homebrew>,
    classes: HashMap<String, Arc<ClassBlock>>,
    spells: HashMap<String, Arc<SpellBlock>>,
    /// There is one for each kind of option.
    options: [HashMap<String, Arc<ClassBlock>>; 4],
    characters: HashMap<String, Arc<StatBlock>>,
    campaign: Option<Arc<Definitions>>,
    pub library: Option<Arc<Library>>,
    /// Its file belongs to a campaign, or it is the campaign's own.
    is_in_a_campaign: bool,
    /// This is a hash of the text of all that it defines itself.
    digest: u64,
    resolved: Arc<ResolvedCache>,
    scaled: Arc<ScaledCache>,
}

#[derive(Clone, Debug)]
struct Homebrew {
    block: Arc<StatBlock>,
    /// An error leaves its XP in doubt.
    broken: bool,
}

impl Definitions {
    pub(super) fn of_file(settings: &Settings, campaign: Option<Arc<Self>>) -> Self {
        let (edition, library) = (settings.edition, settings.library.clone());
        Self { edition, library, is_in_a_campaign: campaign.is_some(), campaign, ..Self::default() }
    }

    pub(super) fn of_campaign(settings: &Settings) -> Self {
        Self { is_in_a_campaign: true, ..Self::of_file(settings, None) }
    }

    /// It changes whenever a name could mean something else.
    pub fn digest(&self) -> u64 {
        let of_library = self.library.as_ref().map_or(0, |library| library.stamp);
        self.layers().fold(of_library, |digest, layer| mix(digest, layer.digest))
    }

    /// The files that define nothing share their campaign's, since a character is the same in all of them.
    pub(super) fn resolved(&self) -> &ResolvedCache {
        match &self.campaign {
            Some(campaign) if self.digest == 0 && self.edition == campaign.edition => &campaign.resolved,
            _ => &self.resolved,
        }
    }

    /// The `character` block for someone of this name.
    pub fn character(&self, name: &str) -> Option<Arc<StatBlock>> {
        let mut layers = self.layers().filter(|layer| !layer.characters.is_empty());
        layers.find_map(|layer| layer.characters.get(&key(name))).cloned()
    }

    /// One with an error counts as unknown, and so is named as not simulated.
    pub fn option(&self, kind: OptionKind, name: &str) -> Option<Arc<ClassBlock>> {
        let own = |layer: &Self| {
            let all = &layer.options[kind as usize];
            let by_another_name =
                || all.values().filter(|own| own.is_called(name)).min_by_key(|own| &own.name);
            all.get(&key(name)).or_else(by_another_name).cloned()
        };
        let found =
            self.layers().find_map(own).or_else(|| ClassBlock::built_in_option(kind, name, self.edition));
        found.filter(|block| !block.has_errors)
    }

    pub fn option_names(&self, kind: OptionKind) -> BTreeSet<&str> {
        let own = self.layers().flat_map(|layer| layer.options[kind as usize].values());
        own.map(|block| block.name.as_str())
            .chain(bestiary::option_names(kind).map(|name| -> &str { name }))
            .collect()
    }

    pub(super) fn stands_on(&self, campaign: Option<&Arc<Self>>) -> bool {
        self.campaign.as_ref().map(Arc::as_ptr) == campaign.map(Arc::as_ptr)
    }

    /// It also finds a name by its plural, and at the end of a sentence.
    pub fn find(&self, name: &str) -> Option<Found> {
        self.find_as_written(name).or_else(|| self.find_as_written(name.strip_suffix('.')?))
    }

    fn find_as_written(&self, name: &str) -> Option<Found> {
        let keys = readings(name);
        let homebrew = |keys: &[String]| {
            self.layers()
                .find_map(|layer| keys.iter().find_map(|key| layer.creatures.get(key)))
                .map(|own| Arc::clone(&own.block))
                .or_else(|| keys.iter().find_map(|key| Some(self.in_library(key)?.block)))
        };
        if let Some(block) = homebrew(&keys) {
            return Some(Found { spelling: block.name.clone(), block });
        }
        // Homebrew that replaces Goblin Warrior is also what `Goblin` means.
        let found = bestiary::look_up(&keys, self.edition)?;
        let replaced =
            (found.spelling != found.block.name).then(|| homebrew(&[key(&found.block.name)])).flatten();
        Some(Found { block: replaced.unwrap_or(found.block), ..found })
    }

    fn in_library(&self, key: &str) -> Option<Homebrew> {
        self.library.as_ref()?.find(key, self.edition)
    }

    pub fn is_from_library(&self, block: &StatBlock) -> bool {
        let Origin::Written(at) = &block.origin else { return false };
        self.library.as_ref().is_some_and(|library| at.file.path().starts_with(&library.folder))
    }

    /// Homebrew comes before the built-in spells.
    pub fn spell(&self, name: &str) -> Option<Arc<SpellBlock>> {
        self.homebrew_spell(name).or_else(|| SpellBlock::built_in(name, self.edition))
    }

    fn homebrew_spell(&self, name: &str) -> Option<Arc<SpellBlock>> {
        self.layers().find_map(|layer| layer.spells.get(&key(name))).cloned()
    }

    pub fn homebrew_spells(&self) -> impl Iterator<Item = &Arc<SpellBlock>> {
        self.layers().flat_map(|layer| layer.spells.values())
    }

    pub fn spell_names(&self) -> impl Iterator<Item = &str> {
        let built_in = Spellbook::of(self.edition).names().map(|name| -> &str { name });
        self.homebrew_spells().map(|block| block.name.as_str()).chain(built_in)
    }

    pub fn knows(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub(super) fn is_broken(&self, block: &Arc<StatBlock>) -> bool {
        if self.is_from_library(block) {
            return self.in_library(&key(&block.name)).is_some_and(|own| own.broken);
        }
        let layers = self.layers().filter(|layer| !layer.creatures.is_empty());
        layers
            .filter_map(|layer| layer.creatures.get(&key(&block.name)))
            .any(|own| own.broken && Arc::ptr_eq(&own.block, block))
    }

    /// The file's and then the campaign's, each in no particular order.
    pub fn homebrew(&self) -> impl Iterator<Item = &Arc<StatBlock>> {
        self.layers().flat_map(|layer| layer.creatures.values()).map(|own| &own.block)
    }

    pub fn homebrew_classes(&self) -> impl Iterator<Item = &Arc<ClassBlock>> {
        self.layers().flat_map(|layer| layer.classes.values())
    }

    /// The names that one might be a slip for. Of the library's thousands, only those with its first letters are.
    pub fn names_near(&self, name: &str) -> impl Iterator<Item = &str> {
        let start: String = key(name).chars().take(2).collect();
        let own = self.library.iter().flat_map(move |library| library.creatures(&start));
        self.names().chain(own.map(|listing| listing.name()))
    }

    /// Every creature's name that can be found, but for the library's. Many come more than once.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = bestiary::names(self.edition).map(|name| -> &str { name });
        let mut own: Vec<&str> = self.homebrew().map(|block| block.name.as_str()).collect();
        own.sort_unstable();
        own.into_iter().chain(built_in)
    }

    /// Gives its name in lower case, and its block if we have one. Also finds the class in `half-elf wizard` and in `fighters`.
    pub fn class(&self, name: &str) -> Option<(String, Option<Arc<ClassBlock>>)> {
        let find = |key: String| match self.layers().find_map(|layer| layer.classes.get(&key)) {
            Some(block) => Some((block.name.to_lowercase(), Some(Arc::clone(block)))),
            None => CLASSES
                .contains(&key.as_str())
                .then(|| (key.clone(), ClassBlock::built_in(&key, self.edition))),
        };
        std::iter::once(name).chain(name.split(' ')).flat_map(readings).find_map(find)
    }

    pub fn class_names(&self) -> Vec<String> {
        let names =
            self.homebrew_classes().map(|block| block.name.to_lowercase()).chain(CLASSES.map(str::to_owned));
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.campaign.as_deref())
    }
}
