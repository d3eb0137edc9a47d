//! A change of form: a `like` on the row of someone who is in the party or the roster.

use std::sync::Arc;

use super::FightRow;
use crate::bestiary::StatBlock;
use crate::content::{Creature, Effect, Feature, Modifier};
use crate::model::Character;
use crate::rules::{Ability, Consequence, Edition};
use crate::syntax::{Row, RowItem};

const OF_THE_MIND: [Ability; 3] = [Ability::Intelligence, Ability::Wisdom, Ability::Charisma];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// The current and the maximum hit points that it has of its own, which take damage first.
    pub hit_points: Option<(i32, i32)>,
    /// The AC that its bearer has without it.
    pub own_ac: Option<i32>,
}

impl Creature {
    /// The feature by which it takes another body of its own accord, such as Wild Shape.
    pub fn shape_changing(&self) -> Option<&Feature> {
        let changes = |feature: &&Feature| feature.has(|clause| clause.effect().is_some_and(keeps_its_mind));
        self.features.iter().map(Arc::as_ref).find(changes)
    }
}

fn keeps_its_mind(effect: &Effect) -> bool {
    effect.modifiers.contains(&Modifier::Consequence(Consequence::NewBody))
}

impl FightRow {
    /// Gives a row that was read in its own form the figures of another.
    pub(super) fn take_form(
        &mut self,
        block: Arc<StatBlock>,
        written: &Row,
        character: Option<&Character>,
        edition: Edition,
    ) {
        let effects = || {
            written.items.iter().enumerate().filter_map(|(place, item)| match &item.value {
                RowItem::Effect(effect) => Some(self.effect_at(place, effect)),
                _ => None,
            })
        };
        let is_forced =
            effects().any(|own| own.modifiers.contains(&Modifier::Consequence(Consequence::NewForm)));
        let is_own_doing =
            !is_forced && (effects().any(keeps_its_mind) || self.creature.shape_changing().is_some());
        let mut figures = block.figures.with(written.properties());
        (figures.hp, figures.cr, figures.xp) = (self.figures.hp.clone(), self.figures.cr, self.figures.xp);
        for ability in OF_THE_MIND.into_iter().filter(|_| is_own_doing) {
            let own = self.figures.score(ability).or(self.creature.figures.score(ability));
            figures.scores[ability as usize] = own.or(figures.score(ability));
        }
        let left = written.find(|item| {
            if let RowItem::Form { current, max } = item { Some((*current, *max)) } else { None }
        });
        // The 2024 Wild Shape gives temporary hit points instead, which its own rule does.
        let whole = block.figures.max_hp().filter(|_| edition == Edition::Of2014 || !is_own_doing);
        self.form = Some(Form { hit_points: left.or(whole.map(|max| (max, max))), own_ac: self.figures.ac });
        self.creature = match character.filter(|_| is_own_doing) {
            Some(character) => Arc::clone(&character.at_the_table(&figures, Some(&block)).creature),
            None => Arc::clone(&block.content),
        };
        (self.status.ac, self.figures, self.block) = (figures.ac, figures, Some(block));
    }
}
