//! All that a stat block says. A character comes to one of these too.

use std::sync::Arc;

use strum::{Display, EnumString};

use super::{
    Amount, Build, Clause, Defence, Feature, FeatureKind, Figures, Number, Sense, SpellList, Values, Words,
};
use crate::rules::Ability;
use crate::text::{is_same_name, key};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Creature {
    pub figures: Figures,
    pub creature_type: Option<String>,
    pub size: Option<String>,
    pub is_swarm: bool,
    /// Each is in feet.
    pub speeds: Vec<(Movement, i32)>,
    pub hovers: bool,
    /// Only the bonuses that are written. The others are the ability's modifier.
    pub saves: Vec<(Ability, i32)>,
    pub skills: Vec<(&'static str, i32)>,
    pub defences: Vec<Defence>,
    pub senses: Vec<(Sense, i32)>,
    pub languages: Vec<String>,
    /// What is said of it, and of none of its features.
    pub words: Words,
    pub legendary_uses: Option<LegendaryUses>,
    pub pools: Vec<Pool>,
    /// Several are a choice.
    pub multiattacks: Vec<Vec<Attacks>>,
    pub multiattack_words: Words,
    pub spell_lists: Vec<SpellList>,
    /// What a character casts with. A creature's figures for that are in its features.
    pub character_values: Option<Values>,
    pub build: Build,
    pub guesses: Guesses,
    /// They are shared with every stat block that is `like` this one.
    pub features: Vec<Arc<Feature>>,
}

/// Which of a character's rolls rest on a typical score, and not on a written one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Guesses {
    /// From Strength to Charisma.
    pub saves: [bool; 6],
    pub attacks_and_dcs: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Movement {
    #[strum(serialize = "speed")]
    Walk,
    Fly,
    Swim,
    Climb,
    Burrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LegendaryUses {
    pub uses: i32,
    pub in_lair: Option<i32>,
}

/// Something that several features can pay with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub name: String,
    pub size: Number,
    /// A short rest brings so many back.
    pub rest_restores: i32,
}

impl Pool {
    /// As [`Self::rest_restores`], it stands for however many there are.
    pub const ALL: i32 = i32::MAX;

    pub fn new(name: impl Into<String>, size: i32) -> Self {
        Self { name: name.into(), size: size.into(), rest_restores: 0 }
    }
}

/// One part of a multiattack: `2 Scimitar or Shortbow`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attacks {
    pub count: Amount,
    pub choices: Vec<String>,
}

impl Creature {
    /// Adds all that `own` says, in place of its counterparts here. The figures are left alone.
    pub fn overlay(&mut self, own: &Self) {
        replace(&mut self.speeds, &own.speeds, |old, new| old.0 == new.0);
        replace(&mut self.saves, &own.saves, |old, new| old.0 == new.0);
        replace(&mut self.defences, &own.defences, |old, new| old == new);
        replace(&mut self.pools, &own.pools, |old, new| key(&old.name) == key(&new.name));
        replace(&mut self.skills, &own.skills, |old, new| old.0 == new.0);
        replace(&mut self.senses, &own.senses, |old, new| old.0 == new.0);
        replace(&mut self.languages, &own.languages, |_, _| true);
        replace(&mut self.spell_lists, &own.spell_lists, |_, _| true);
        replace(&mut self.words.details, &own.words.details, |_, _| true);
        replace(&mut self.words.text, &own.words.text, |_, _| true);
        if !own.multiattacks.is_empty() {
            self.multiattack_words = own.multiattack_words.clone();
        }
        replace(&mut self.multiattacks, &own.multiattacks, |_, _| true);
        replace(&mut self.features, &own.features, |old, new| {
            old.kind == new.kind && key(&old.name) == key(&new.name)
        });
        self.creature_type = own.creature_type.clone().or(self.creature_type.take());
        self.size = own.size.clone().or(self.size.take());
        self.legendary_uses = own.legendary_uses.or(self.legendary_uses);
        replace(&mut self.build.options, &own.build.options, |old, new| old.0 == new.0);
        self.build.armor.extend(&own.build.armor);
        self.build.line = own.build.line.or(self.build.line);
        self.is_swarm |= own.is_swarm;
        self.hovers |= own.hovers;
    }

    /// Fills in every figure that depends on its owner. A feature that needs an unknown one is left out.
    pub fn fill_in(&mut self, values: &Values) {
        self.pools.retain_mut(|pool| pool.size.fill_in(values, None).is_some());
        self.features =
            self.features.iter().filter_map(|feature| feature.filled_in(values, 0)).map(Arc::new).collect();
    }

    pub fn speed(&self, wanted: Movement) -> i32 {
        self.speeds.iter().find(|(movement, _)| *movement == wanted).map_or(0, |&(_, feet)| feet)
    }

    pub fn written_save(&self, wanted: Ability) -> Option<i32> {
        self.saves.iter().rfind(|(ability, _)| *ability == wanted).map(|&(_, bonus)| bonus)
    }

    pub fn feature(&self, name: &str) -> Option<&Feature> {
        self.features.iter().map(Arc::as_ref).find(|feature| is_same_name(&feature.name, name))
    }

    /// Those that have a line of their own, and so are not its spells.
    pub fn written_features(&self) -> impl Iterator<Item = &Arc<Feature>> {
        self.features.iter().filter(|feature| !feature.is_derived())
    }

    pub fn has_an_action(&self) -> bool {
        self.features.iter().any(|feature| feature.kind == FeatureKind::Action)
    }

    /// How many it has in a round. Legendary actions with no number of uses have the usual three.
    pub fn legendary_uses(&self, in_lair: bool) -> i32 {
        const USUAL: i32 = 3;
        let written =
            self.legendary_uses.map_or(0, |own| own.in_lair.filter(|_| in_lair).unwrap_or(own.uses));
        let mut all = self.features.iter().flat_map(|own| own.all_also().chain([&**own]));
        if written == 0 && all.any(|own| own.kind == FeatureKind::Legendary) { USUAL } else { written }
    }

    pub fn has_lair_uses(&self) -> bool {
        self.legendary_uses.is_some_and(|uses| uses.in_lair.is_some())
            || self.features.iter().any(|feature| feature.has(|clause| matches!(clause, Clause::LairUses(_))))
    }

    /// How many things it lists, beyond its figures.
    pub fn parts(&self) -> usize {
        self.speeds.len()
            + self.saves.len()
            + self.defences.len()
            + self.pools.len()
            + self.multiattacks.len()
            + self.languages.len()
            + self.build.options.len()
            + self.build.armor.len()
            + self.words.iter().count()
            + self.multiattack_words.iter().count()
            + self.spell_lists.iter().map(|list| list.spells.len()).sum::<usize>()
            + self.written_features().map(|own| 1 + own.also.len() + own.known_spells().len()).sum::<usize>()
    }
}

fn replace<T: Clone>(all: &mut Vec<T>, own: &[T], is_counterpart: impl Fn(&T, &T) -> bool) {
    all.retain(|old| !own.iter().any(|new| is_counterpart(old, new)));
    all.extend_from_slice(own);
}
