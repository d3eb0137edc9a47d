//! The library of traits. A trait with no `when` of its own takes its rule from the one of its name here.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::page::Page;
use crate::content::{Creature, Feature, FeatureKind};
use crate::syntax::Stat;
use crate::text::key;

pub const LIBRARY: &str = include_str!("data/traits.enc");

pub(super) fn add_rules(creature: &mut Creature) {
    for feature in &mut creature.features {
        if feature.kind == FeatureKind::Trait
            && feature.rule.is_none()
            && feature.trigger().is_none()
            && let Some(rule) = library_trait(&feature.name)
        {
            Arc::make_mut(feature).rule = Some(rule);
        }
    }
}

pub fn library_trait(name: &str) -> Option<Arc<Feature>> {
    static PAGES: LazyLock<HashMap<String, Page<Feature>>> = LazyLock::new(|| {
        Page::split(LIBRARY, "  trait").into_iter().map(|page| (key(page.name), page)).collect()
    });
    let page = PAGES.get(&key(name))?;
    Some(page.read_as(
        || format!("creature X\n{}", page.text),
        |lines| match lines.iter().flat_map(|line| line.stats()).map(|stat| &stat.value).next() {
            Some(Stat::Feature(feature)) => Feature::clone(feature),
            _ => Feature::default(),
        },
    ))
}
