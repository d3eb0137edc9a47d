//! What a stat block says in words, and how much of a feature a fight plays.

use schemars::JsonSchema;
use serde::Serialize;
use strum::{Display, EnumString};

use super::{Clause, Creature, Feature, Stage};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Words {
    /// Each `detail:` says something that changes nothing in a fight without a map.
    pub details: Vec<String>,
    /// Each `text:` is for the DM to play.
    pub text: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum WordsKind {
    Detail,
    Text,
}

/// How much of a feature the tracker plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Automation {
    Full,
    Part,
    None,
    /// It has no bearing on a fight without a map.
    NotNeeded,
}

impl Words {
    pub fn add(&mut self, kind: WordsKind, words: String) {
        match kind {
            WordsKind::Detail => self.details.push(words),
            WordsKind::Text => self.text.push(words),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (WordsKind, &String)> {
        let details = self.details.iter().map(|words| (WordsKind::Detail, words));
        details.chain(self.text.iter().map(|words| (WordsKind::Text, words)))
    }

    pub fn is_empty(&self) -> bool {
        self.details.is_empty() && self.text.is_empty()
    }
}

impl Automation {
    /// What two parts of one feature come to.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::NotNeeded, one) | (one, Self::NotNeeded) => one,
            _ if self == other => self,
            _ => Self::Part,
        }
    }

    pub fn leaves_something_to_the_dm(self) -> bool {
        matches!(self, Self::Part | Self::None)
    }
}

impl Feature {
    /// It is worked out from the figures and the words, so that it cannot claim more than they hold.
    pub fn automation(&self) -> Automation {
        let mut all = self.all_also().map(Self::automation).fold(Automation::NotNeeded, Automation::and);
        if self.has(Clause::is_played) || self.stages().contains(Stage::DealingDamage) {
            all = all.and(Automation::Full);
        }
        let saves = self.all_clauses().filter(|clause| matches!(clause, Clause::Save(..))).count();
        let waits_in_vain =
            self.trigger().is_none() && self.circumstances().any(|word| word.stands_for_a_moment());
        let is_only_a_name = all == Automation::NotNeeded
            && self.all_words().all(Words::is_empty)
            && !self.has(|clause| clause.is_about_casting() || clause.effect().is_some());
        if self.text().next().is_some() || saves > 1 || waits_in_vain || is_only_a_name {
            all = all.and(Automation::None);
        }
        all
    }
}

impl Creature {
    /// A feature that gives spells is played as far as they are.
    pub fn automation(&self, feature: &Feature) -> Automation {
        self.spells_of(feature).map(Feature::automation).fold(feature.automation(), Automation::and)
    }
}
