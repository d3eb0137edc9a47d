//! Chooses monsters that belong together, reach a goal and earn no caution.

use std::collections::BTreeSet;

use super::candidate::{Candidate, is_legendary, needs_water, swims};
use super::circles::{Circle, Circles};
use super::goal::Goal;
use super::themes;
use crate::dice::Roller;
use crate::model::{CreatureEntry, Refusal, cautions};
use crate::rules::{Forces, Xp};
use crate::text::{counted, thousands};

/// A monster that is worth less than this share of the strongest would only pad the XP.
const WEAKEST_SHARE: u32 = 20;
const CHARACTERS_FOR_A_LEADER: u64 = 8;
/// For a huge party, the counts of the first follower are sampled.
const MOST_COUNTS_TRIED: u32 = 16;
/// Far more than anyone runs, and well within the limit of an entry.
const MOST_CREATURES: u64 = 1000;

/// What to add to the given creatures, with the strongest first.
#[derive(Clone)]
pub(super) struct Roster {
    pub title: Option<&'static str>,
    pub added: Vec<(Candidate, u32)>,
    rated: Xp,
    /// Things that a DM would rather not have, though no caution names them.
    blemishes: usize,
}

impl Roster {
    /// An entry for each kind that is added.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.added.iter().map(|(monster, count)| match count {
            1 => monster.name().to_owned(),
            _ => format!("{count} {}", monster.name()),
        })
    }
}

/// `locked` are the names of given creatures whose count is not ours to raise.
pub(super) fn roster(
    goal: &Goal,
    circles: &Circles,
    locked: &[&str],
    roller: &mut Roller,
) -> Result<Roster, Refusal> {
    let search = Search { goal, given: circles.given, locked };
    let alone = goal.rate(search.forces(&[]));
    if !circles.given.is_empty() && alone.tier() > goal.tier {
        return Err(Refusal(format!(
            "What you asked for is already {} on its own, at {} XP, and {} ends at {} XP for this party. Ask for less, or for a harder target.",
            alone.tier(),
            alone.rated_xp(),
            goal.tier,
            goal.ceiling
        )));
    }
    if alone.rated_xp() > goal.ceiling {
        return Ok(Roster { title: None, added: Vec::new(), rated: alone.rated_xp(), blemishes: 0 });
    }
    let mut second_best = Vec::new();
    // Reading stat blocks is most of the work, so a theme's are read only when it is drawn.
    let themed =
        shuffled(themes::all().collect(), roller).into_iter().filter_map(|theme| circles.of_theme(theme));
    if let Some(roster) = search.first_good(themed.chain([circles.of_the_same()]), &mut second_best, roller) {
        return Ok(roster);
    }
    // Fitting company for the given creatures matters more than the last of the budget.
    let has_company = second_best.iter().any(|roster| roster.blemishes == 0 && roster.title.is_some());
    let by_type = if has_company && !circles.given.is_empty() { Vec::new() } else { circles.by_type() };
    let good = search.first_good(shuffled(by_type, roller).into_iter(), &mut second_best, roller);
    good.or_else(|| best(second_best)).ok_or_else(|| search.why_not(circles))
}

fn best(rosters: Vec<Roster>) -> Option<Roster> {
    rosters.into_iter().min_by_key(|roster| (roster.blemishes, std::cmp::Reverse(roster.rated)))
}

fn take_any<T>(items: &mut Vec<T>, roller: &mut Roller) -> Option<T> {
    let count = u32::try_from(items.len()).ok().filter(|&count| count > 0)?;
    Some(items.swap_remove(roller.die(count) as usize - 1))
}

fn shuffled<T>(mut items: Vec<T>, roller: &mut Roller) -> Vec<T> {
    std::iter::from_fn(|| take_any(&mut items, roller)).collect()
}

/// A leader with followers makes the better fight, so it usually wins. Then the number of kinds is drawn,
/// since there are far more ways to mix three than one.
fn pick(mut rosters: Vec<Roster>, roller: &mut Roller) -> Option<Roster> {
    let is_led = |roster: &Roster| matches!(roster.added.as_slice(), [(_, 1), _, ..]);
    if rosters.iter().any(is_led) && roller.die(4) > 1 {
        rosters.retain(is_led);
    }
    let sizes: BTreeSet<usize> = rosters.iter().map(|roster| roster.added.len()).collect();
    let size = take_any(&mut sizes.into_iter().collect(), roller)?;
    rosters.retain(|roster| roster.added.len() == size);
    take_any(&mut rosters, roller)
}

type Added<'a> = [(&'a Candidate, u32)];

struct Search<'a> {
    goal: &'a Goal,
    given: &'a [&'a CreatureEntry],
    locked: &'a [&'a str],
}

impl Search<'_> {
    /// One with no blemish and near the top, from the first circle that has any. Each other circle's best is kept.
    fn first_good(
        &self,
        mut circles: impl Iterator<Item = Circle>,
        second_best: &mut Vec<Roster>,
        roller: &mut Roller,
    ) -> Option<Roster> {
        let is_good = |roster: &Roster| roster.blemishes == 0 && self.goal.is_near_the_top(roster.rated);
        circles.find_map(|circle| {
            let (good, others) = self.rosters(&circle).into_iter().partition(is_good);
            second_best.extend(best(others));
            pick(good, roller)
        })
    }

    /// All that reach the goal with at most one kind of leader and two of follower.
    fn rosters(&self, circle: &Circle) -> Vec<Roster> {
        let leaders = circle.leaders.iter().filter(|leader| self.may_add(leader));
        let most_leaders = self.goal.budget.characters.div_ceil(CHARACTERS_FOR_A_LEADER).min(3) as u32;
        let heads = leaders.flat_map(|leader| (1..=most_leaders).map(move |count| vec![(leader, count)]));
        let mut rosters = Vec::new();
        for head in std::iter::once(Vec::new()).chain(heads) {
            let follows = |one: &&Candidate| head.iter().all(|(leader, _)| one.xp < leader.xp);
            let followers: Vec<_> =
                circle.followers.iter().filter(follows).filter(|one| self.may_add(one)).collect();
            rosters.extend(self.judge(circle, &head));
            for (index, &first) in followers.iter().enumerate() {
                let most = self.most_of(first, &head);
                let with_first = |count| [head.as_slice(), &[(first, count)]].concat();
                rosters.extend(self.judge(circle, &with_first(most)));
                for count in (1..=most).step_by(most.div_ceil(MOST_COUNTS_TRIED).max(1) as usize) {
                    let so_far = with_first(count);
                    for &second in &followers[index + 1..] {
                        let last = (second, self.most_of(second, &so_far));
                        rosters.extend(self.judge(circle, &[so_far.as_slice(), &[last]].concat()));
                    }
                }
            }
        }
        rosters
    }

    fn may_add(&self, monster: &Candidate) -> bool {
        !cautions::outmatches(monster.cr, &self.goal.budget) && !self.locked.contains(&monster.name())
    }

    fn forces(&self, added: &Added) -> Forces {
        let mut forces = Forces::default();
        self.given.iter().for_each(|one| forces.add_enemies(one.xp, one.count.most(), one.minor, 0));
        added.iter().for_each(|&(one, count)| forces.add_enemies(one.xp, count, false, 0));
        forces
    }

    /// How many more enemies there may be before a caution.
    fn room(&self, added: &Added) -> u64 {
        let counts =
            self.given.iter().map(|one| one.count.most()).chain(added.iter().map(|&(_, count)| count));
        let most = cautions::most_enemies(&self.goal.budget).min(MOST_CREATURES);
        most.saturating_sub(counts.map(u64::from).sum())
    }

    /// The same for those of CR 0.
    fn room_for_trifling(&self, added: &Added) -> u64 {
        let given = self.given.iter().map(|one| (one.figures.cr, one.count.most()));
        let all = given.chain(added.iter().map(|&(one, count)| (Some(one.cr), count)));
        let trifling = all.filter(|(cr, _)| cr.is_some_and(cautions::is_trifling));
        cautions::most_trifling(&self.goal.budget)
            .saturating_sub(trifling.map(|(_, count)| u64::from(count)).sum())
    }

    fn room_for(&self, monster: &Candidate, added: &Added) -> u64 {
        let room = self.room(added);
        if cautions::is_trifling(monster.cr) { room.min(self.room_for_trifling(added)) } else { room }
    }

    /// The most of one monster that can join without passing the ceiling. More is never easier, so this bisects.
    fn most_of(&self, monster: &Candidate, added: &Added) -> u32 {
        let (so_far, mut fits, mut too_many) =
            (self.forces(added), 0, self.room_for(monster, added) as u32 + 1);
        while too_many - fits > 1 {
            let (mut forces, count) = (so_far, fits.midpoint(too_many));
            forces.add_enemies(monster.xp, count, false, 0);
            if self.goal.rate(forces).rated_xp() <= self.goal.ceiling {
                fits = count;
            } else {
                too_many = count;
            }
        }
        fits
    }

    /// `None` if it misses the goal, adds a caution or puts a fish on land.
    fn judge(&self, circle: &Circle, added: &Added) -> Option<Roster> {
        let rated = self.goal.rate(self.forces(added)).rated_xp();
        let Some((&(last, last_count), others)) = added.split_last() else {
            let is_enough = !self.given.is_empty() && rated >= self.goal.floor;
            return is_enough.then(|| Roster { title: circle.title, added: Vec::new(), rated, blemishes: 0 });
        };
        let fits = (1..=self.room_for(last, others)).contains(&u64::from(last_count));
        if !fits || !(self.goal.floor..=self.goal.ceiling).contains(&rated) {
            return None;
        }
        let given_kinds: BTreeSet<&str> = self
            .given
            .iter()
            .map(|one| one.block.as_ref().map_or(&one.name, |block| &block.name).as_str())
            .collect();
        let new_kinds = added.iter().filter(|(one, _)| !given_kinds.contains(one.name())).count();

        let given_blocks = self.given.iter().filter_map(|one| one.block.as_deref());
        let blocks = given_blocks.chain(added.iter().map(|(one, _)| &*one.block));
        if (new_kinds > 0 && given_kinds.len() + new_kinds > cautions::MOST_STAT_BLOCKS)
            || (blocks.clone().any(needs_water) && !blocks.clone().all(swims))
        {
            return None;
        }

        let strongest =
            self.given.iter().map(|one| one.xp).chain(added.iter().map(|(one, _)| one.xp)).max()?;
        let legends = blocks.filter(|block| is_legendary(block)).count();
        let blemishes = [
            added.iter().any(|(one, _)| cautions::is_trifling(one.cr)),
            added.iter().any(|(one, _)| one.xp * WEAKEST_SHARE < strongest),
            added.iter().any(|&(one, count)| is_legendary(&one.block) && (count > 1 || legends > 1)),
            // They share nothing but a type.
            circle.title.is_none() && new_kinds > 1,
        ];
        Some(Roster {
            title: circle.title,
            added: added.iter().map(|&(one, count)| (one.clone(), count)).collect(),
            rated,
            blemishes: blemishes.into_iter().filter(|&is_there| is_there).count(),
        })
    }

    fn why_not(&self, circles: &Circles) -> Refusal {
        let (goal, edition) = (self.goal, self.goal.budget.edition);
        let kind = circles.kind.unwrap_or("monster");
        let company =
            if circles.kind.is_none() && !self.given.is_empty() { " of the same type as yours" } else { "" };
        let all: Vec<Candidate> = circles.by_type().into_iter().flat_map(|circle| circle.followers).collect();
        let allowed = all.iter().filter(|one| self.may_add(one));
        let fits = |one: &Candidate| self.goal.rate(self.forces(&[(one, 1)])).rated_xp() <= goal.ceiling;
        let most = cautions::most_enemies(&goal.budget).min(MOST_CREATURES);
        let at_most = |one: &Candidate| goal.rate(self.forces(&[(one, self.room(&[]) as u32)])).rated_xp();
        let reason = match (all.iter().min_by_key(|one| one.xp), allowed.clone().max_by_key(|one| one.xp)) {
            (None, _) => format!("The {edition} bestiary has no {kind} that would fit in"),
            (Some(weakest), _) if self.given.is_empty() && !allowed.clone().any(fits) => format!(
                "No {kind} is weak enough: the weakest is {}, at CR {} and {} XP",
                weakest.name(),
                weakest.cr,
                goal.rate(self.forces(&[(weakest, 1)])).rated_xp()
            ),
            (_, Some(strongest)) if self.room(&[]) > 0 && at_most(strongest) < goal.floor => format!(
                "No {kind}{company} is strong enough without a CR above the party's level: the strongest is {}, and it would take more than {} enemies",
                strongest.name(),
                thousands(most)
            ),
            _ if self.given.is_empty() => format!(
                "Every {kind} that was tried falls short or goes over, in a group of at most {}",
                counted(most, "creature")
            ),
            _ => format!(
                "What you asked for comes to {} XP, and no {kind} that belongs with it makes up the rest without going over or adding a caution",
                goal.rate(self.forces(&[])).rated_xp()
            ),
        };
        Refusal(format!("This cannot be made {}. {reason}.", goal.described()))
    }
}
