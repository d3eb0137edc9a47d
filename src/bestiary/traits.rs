//! The library of traits. A trait with no `when` of its own takes its rule from the one of its name here.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use super::page::Page;
use crate::content::{Creature, Effect, Feature, FeatureKind};
use crate::rules::Edition;
use crate::syntax::{RowItem, Stat, lower};
use crate::text::{is_same_name, key};

pub const LIBRARY: &str = include_str!("data/traits.enc");

const TRAIT: &str = "  trait";
const NAMED_EFFECTS: &str =
    "burning (1d4 fire each turn), fled (away, no turns, no actions, no bonus actions, no reactions)";
const SURPRISE_2014: &str =
    "surprised (no actions, no bonus actions, no reactions, no speed) through round 1";
const SURPRISE_2024: &str = "surprised (disadvantage on initiative) through round 1";

pub(super) fn add_rules(creature: &mut Creature) {
    for feature in &mut creature.features {
        if feature.kind == FeatureKind::Trait
            && feature.rule.is_none()
            && feature.trigger().is_none()
            && feature.known_spells().is_empty()
            && let Some(rule) = library_trait(&feature.name)
        {
            Arc::make_mut(feature).rule = Some(rule);
        }
    }
}

/// Every trait in the library, in its order.
pub fn library_names() -> impl Iterator<Item = &'static str> {
    Page::<Feature>::split(LIBRARY, TRAIT).into_iter().map(|page| page.name)
}

/// The effect that a name such as `burning` stands for, on a row that gives it no brackets.
pub fn library_effect(name: &str, edition: Edition) -> Option<&'static Effect> {
    static ALL: LazyLock<[Vec<RowItem>; 2]> = LazyLock::new(|| {
        [SURPRISE_2014, SURPRISE_2024]
            .map(|own| RowItem::parse_all(&format!("{NAMED_EFFECTS}, {own}")).unwrap_or_default())
    });
    let all = ALL[usize::from(edition == Edition::Of2024)].iter();
    let mut effects =
        all.filter_map(|item| if let RowItem::Effect(own) = item { Some(&**own) } else { None });
    effects.find(|effect| is_same_name(&effect.name, name))
}

pub fn library_trait(name: &str) -> Option<Arc<Feature>> {
    static PAGES: LazyLock<HashMap<String, Page<Feature>>> = LazyLock::new(|| {
        Page::split(LIBRARY, TRAIT).into_iter().map(|page| (key(page.name), page)).collect()
    });
    let page = PAGES.get(&key(name))?;
    Some(page.read_as(
        || format!("creature X\n{}", page.text),
        |lines| {
            let stats: Vec<&Stat> = lines.iter().flat_map(|line| line.bare_stats()).collect();
            lower::creature(None, stats.into_iter())
                .features
                .pop()
                .map(Arc::unwrap_or_clone)
                .unwrap_or_default()
        },
    ))
}
