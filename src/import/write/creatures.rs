//! The stat blocks of an import. One may build on another that comes later, so they are completed at the end.

use std::collections::HashMap;

use super::block::Block;
use super::inheritance::{Whole, inherit};
use super::{Output, names};
use crate::bestiary::look_up;
use crate::import::record::Base;
use crate::rules::Edition;
use crate::syntax::block_name;
use crate::text::{key, readings};

pub struct WrittenBlock {
    pub name: String,
    /// The lines below its header. Empty while it is waiting for its base.
    pub text: String,
    pub init_proficiency: Option<i32>,
    pub heir: Option<Box<Heir>>,
}

pub struct Heir {
    pub place: String,
    pub base: Base,
    pub block: Block,
}

impl Output {
    /// The index of the imported stat block that a name leads to.
    pub(super) fn own(&self, name: &str) -> Option<usize> {
        readings(name).iter().find_map(|key| self.by_key.get(key)).copied()
    }

    /// Each after its base. This loops rather than recurses, since a chain can be very long.
    pub(super) fn complete_heirs(&mut self) {
        let mut wholes = HashMap::new();
        for start in 0..self.creatures.len() {
            let (mut chain, mut next) = (Vec::new(), Some(start));
            while let Some((index, heir)) =
                next.and_then(|index| Some((index, self.creatures[index].heir.take()?)))
            {
                // `Wolf`, as a change to `Wolf`, starts from the built-in one.
                next = self.own(&names::tidy(&heir.base.name)).filter(|&base| base != index);
                chain.push((index, *heir, next));
            }
            let is_a_circle = chain.iter().any(|(index, ..)| Some(*index) == next);
            if is_a_circle && let Some((.., heir, _)) = chain.last() {
                let message = format!(
                    "This builds on {}, which builds on it. Give one of them its own figures.",
                    heir.base.name
                );
                self.fail(&heir.place.clone(), message);
                chain.last_mut().into_iter().for_each(|(_, heir, base)| {
                    heir.block.doubt(&format!("Builds on: {}", std::mem::take(&mut heir.base.name)));
                    *base = None;
                });
            }
            for (index, heir, base) in chain.into_iter().rev() {
                self.complete(index, heir, base, &mut wholes);
            }
        }
    }

    fn complete(
        &mut self,
        index: usize,
        heir: Heir,
        own_base: Option<usize>,
        wholes: &mut HashMap<usize, Whole>,
    ) {
        let Heir { place, base, mut block } = heir;
        let named = names::tidy(&base.name);
        let from = match own_base {
            Some(at) => {
                let WrittenBlock { name, text, init_proficiency, .. } = &self.creatures[at];
                let whole = wholes.entry(at).or_insert_with(|| Whole::own(name, text, *init_proficiency));
                Some((name.clone(), whole.clone()))
            }
            None => look_up(&readings(&named), base.edition.unwrap_or_default())
                .map(|found| (found.spelling, Whole::built_in(&found.block, base.edition))),
        };
        let WrittenBlock { name, init_proficiency, .. } = &self.creatures[index];
        let name = name.clone();
        if let Some((spelling, from)) = from {
            let own = Whole::own(&name, &block.text(), *init_proficiency);
            // `like` would lead to the file's edition, whose lists are not those that were replaced.
            let is_elsewhere =
                own_base.is_none() && base.edition.is_some_and(|named| named != Edition::default());
            let like = (!is_elsewhere || base.replaced.is_empty()).then(|| block_name(&spelling));
            wholes.insert(index, inherit(&mut block, own, &base, from, like));
        } else if !named.is_empty() {
            block.lead_with(&format!("like {}", block_name(&named)));
            if !base.replaced.is_empty() || !base.removed.is_empty() {
                block.doubt(&format!(
                    "What it takes away from {named}: `like` keeps whatever is not written over."
                ));
            }
            base.removed.iter().for_each(|(_, feature)| block.comment(&format!("Without: {feature}")));
            self.missing.insert(named);
        }
        self.creatures[index].text = self.keep(&place, &name, block);
    }

    pub(super) fn define_creature(&mut self, creature: WrittenBlock) {
        self.by_key.insert(key(&creature.name), self.creatures.len());
        self.creatures.push(creature);
    }
}
