//! The groups of monsters from which a roster may be drawn, given those who are in it already.

use super::candidate::{Candidate, is_legendary, is_of_type, needs_water};
use super::themes::{BYSTANDERS, Theme};
use crate::bestiary::{Bestiary, StatBlock};
use crate::model::{CreatureEntry, Definitions};
use crate::rules::CREATURE_TYPES;

pub(super) struct Circle {
    pub title: Option<&'static str>,
    pub leaders: Vec<Candidate>,
    pub followers: Vec<Candidate>,
}

pub(super) struct Circles<'a> {
    pub definitions: &'a Definitions,
    /// The enemies that the DM asked for.
    pub given: &'a [&'a CreatureEntry],
    /// The creature type of all that are added.
    pub kind: Option<&'a str>,
}

impl Circles<'_> {
    /// `None` unless all of the given creatures are part of it.
    pub fn of_theme(&self, theme: Theme) -> Option<Circle> {
        let (mut leaders, mut followers) = (self.named(theme.leaders), self.named(theme.followers));
        let is_in = |monsters: &[Candidate], creature: &CreatureEntry| {
            creature.block.as_ref().is_some_and(|block| monsters.iter().any(|one| one.name() == block.name))
        };
        if !self.given.iter().all(|one| is_in(&leaders, one) || is_in(&followers, one)) {
            return None;
        }
        let given_leaders = self.given.iter().filter(|one| !is_in(&followers, one));
        if let Some(xp) = given_leaders.map(|leader| leader.xp).max() {
            leaders.clear();
            followers.retain(|follower| follower.xp <= xp);
        }
        Some(self.circle(Some(theme.title), leaders, followers))
    }

    /// More of those that were given.
    pub fn of_the_same(&self) -> Circle {
        let names = self.blocks().filter(|block| !is_legendary(block)).map(|block| block.name.as_str());
        let mut seen = std::collections::HashSet::new();
        self.circle(None, Vec::new(), self.named(names.filter(|&name| seen.insert(name))))
    }

    /// One for each creature type that would fit, with those of the water apart from the rest.
    pub fn by_type(&self) -> Vec<Circle> {
        let own: Vec<&str> = self.kind.map_or_else(
            || {
                self.blocks()
                    .filter_map(|block| block.creature_type.as_deref())
                    .flat_map(|own| own.split(" or "))
                    .collect()
            },
            |kind| vec![kind],
        );
        let kinds = if own.is_empty() { CREATURE_TYPES.to_vec() } else { own };
        let all = self
            .named(Bestiary::of(self.definitions.edition).names().filter(|name| !BYSTANDERS.contains(name)));
        let habitats = [false, true]
            .into_iter()
            .filter(|&water| self.given.is_empty() || self.blocks().any(needs_water) == water);
        let circle = |kind: &str, water: bool| {
            let fits = |one: &&Candidate| is_of_type(&one.block, kind) && needs_water(&one.block) == water;
            self.circle(None, Vec::new(), all.iter().filter(fits).cloned().collect())
        };
        habitats.flat_map(|water| kinds.iter().map(move |kind| circle(kind, water))).collect()
    }

    fn blocks(&self) -> impl Iterator<Item = &StatBlock> {
        self.given.iter().filter_map(|creature| creature.block.as_deref())
    }

    fn named<'n>(&self, names: impl IntoIterator<Item = &'n str>) -> Vec<Candidate> {
        names.into_iter().filter_map(|name| Candidate::named(name, self.definitions)).collect()
    }

    fn circle(
        &self,
        title: Option<&'static str>,
        leaders: Vec<Candidate>,
        followers: Vec<Candidate>,
    ) -> Circle {
        let of_the_type = |mut monsters: Vec<Candidate>| {
            monsters.retain(|monster| self.kind.is_none_or(|kind| is_of_type(&monster.block, kind)));
            // The strongest first, which is how a roster is written.
            monsters.sort_by_key(|monster| std::cmp::Reverse(monster.xp));
            monsters
        };
        Circle { title, leaders: of_the_type(leaders), followers: of_the_type(followers) }
    }
}
