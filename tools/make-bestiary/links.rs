//! Checks that every name in a creature leads to something.

use std::sync::Arc;

use enc::content::{Creature, Spell};

pub fn faults(creature: &Creature, find_spell: impl Fn(&str) -> Option<Arc<Spell>>) -> Vec<String> {
    let mut faults = Vec::new();
    let listed = creature.spell_lists.iter().flat_map(|list| &list.spells);
    for spell in listed.chain(creature.features.iter().flat_map(|feature| feature.known_spells())) {
        if find_spell(&spell.name).is_none() {
            faults.push(format!("no spell is named `{}`", spell.name));
        }
    }
    for (index, feature) in creature.features.iter().enumerate() {
        if creature.features[..index]
            .iter()
            .any(|other| (other.kind, &other.name) == (feature.kind, &feature.name))
        {
            faults.push(format!("two features are named `{}`", feature.name));
        }
    }
    let caster = creature.spellcasting().map_or("no feature", |feature| &feature.name);
    if !creature.spell_lists.is_empty() && !caster.ends_with("Spellcasting") {
        faults.push(format!("its lists of spells would belong to {caster}"));
    }
    let mut whole = creature.clone();
    whole.add_spells(find_spell);
    for name in whole.actions().iter().flat_map(|action| &action.steps).flat_map(|step| &step.unlinked) {
        faults.push(format!("no action is named `{name}`"));
    }
    faults
}
