//! Finds the smallest change to the enemies' counts that gives an encounter another tier.
//!
//! Each part is rated on its own, so each is searched on its own: one must land in the tier, and none above it.

use std::collections::BTreeMap;

use super::candidate::is_legendary;
use super::goal::Goal;
use crate::model::{CreatureEntry, Encounter, RatedPart, Rating, Refusal, cautions};
use crate::rules::{Forces, Reading, Xp};
use crate::text::thousands;

/// Counts tried in all, which keeps the wait to a fraction of a second.
const MOST_STEPS: usize = 400_000;
/// An entry grows to at most this many for each character, or else to twice its size.
const MOST_FOR_A_CHARACTER: u64 = 10;
const MOST_IN_AN_ENTRY: u64 = 10_000;

/// Compared in this order, and less is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// An entry that goes takes its name and its properties with it.
    entries_removed: usize,
    cautions: usize,
    creatures: u64,
    entries: usize,
    xp: Xp,
}

impl Cost {
    fn plus(self, other: Self) -> Self {
        Self {
            entries_removed: self.entries_removed + other.entries_removed,
            cautions: self.cautions + other.cautions,
            creatures: self.creatures + other.creatures,
            entries: self.entries + other.entries,
            xp: self.xp + other.xp,
        }
    }

    fn of(creature: &CreatureEntry, count: u32) -> Self {
        let change = count.abs_diff(creature.count.most());
        Self {
            entries_removed: usize::from(count == 0 && change > 0),
            cautions: 0,
            creatures: change.into(),
            entries: usize::from(change > 0),
            xp: creature.xp * change,
        }
    }
}

/// New counts, for the hardest case, of the entries that change.
pub(super) type Counts<'a> = Vec<(&'a CreatureEntry, u32)>;

#[derive(Clone, Default)]
struct Change<'a> {
    cost: Cost,
    counts: Counts<'a>,
    rated: Xp,
}

/// All that the tier and the cautions depend on, so of two changes with the same tally only the cheaper is kept.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    forces: Forces,
    heads: u64,
    trifling: u64,
}

impl Tally {
    fn with(mut self, creature: &CreatureEntry, count: u32) -> Self {
        self.forces.add_enemies(creature.xp, count, creature.minor, creature.phase);
        self.heads += u64::from(count);
        self.trifling +=
            if creature.figures.cr.is_some_and(cautions::is_trifling) { count.into() } else { 0 };
        self
    }
}

/// The best changes to one part.
#[derive(Default)]
struct Options<'a> {
    in_tier: Option<Change<'a>>,
    not_above: Option<Change<'a>>,
    gave_up: bool,
}

pub(super) fn counts<'a>(
    goal: &Goal,
    encounter: &'a Encounter,
    rating: &Rating,
) -> Result<Counts<'a>, Refusal> {
    let steps = MOST_STEPS / rating.parts.len().max(1);
    let parts: Vec<Options> = rating.parts.iter().map(|part| search(goal, encounter, part, steps)).collect();
    let is_long = |total| cautions::are_long_waves(total, &goal.budget) && parts.len() > 1;
    let led_by = |leading: usize| {
        let mut whole = Change::default();
        for (index, part) in parts.iter().enumerate() {
            let change = if index == leading { &part.in_tier } else { &part.not_above }.as_ref()?;
            whole.cost = whole.cost.plus(change.cost);
            whole.counts.extend(&change.counts);
            whole.rated += change.rated;
        }
        whole.cost.cautions += usize::from(is_long(whole.rated) && !is_long(rating.total_xp()));
        Some(whole)
    };
    let best = (0..parts.len()).filter_map(led_by).min_by_key(|whole| whole.cost);
    best.map(|whole| whole.counts).ok_or_else(|| why_not(goal, encounter, rating, &parts))
}

/// Allows ever larger changes, until one is found that nothing larger could better.
fn search<'a>(goal: &Goal, encounter: &'a Encounter, part: &RatedPart, mut steps: usize) -> Options<'a> {
    let enemies: Vec<&CreatureEntry> = encounter.enemies_of(part).collect();
    let now = enemies.iter().fold(Tally::default(), |tally, one| tally.with(one, one.count.most()));
    let largest: u64 = enemies.iter().map(|one| u64::from(most(goal, one))).sum();
    let mut options = Options::default();
    if part.hardest.tier() <= goal.tier {
        options.not_above = Some(Change { rated: part.hardest.rated_xp(), ..Change::default() });
    }
    let mut reach = 1;
    loop {
        let Some(changes) = within(reach, goal, &enemies, &mut steps) else {
            return Options { gave_up: true, ..options };
        };
        for (tally, mut change) in changes.into_iter().filter(|(tally, _)| tally.heads > 0) {
            change.rated = goal.rate(tally.forces).rated_xp();
            let (before, after) = (drawbacks(goal, now), drawbacks(goal, tally));
            change.cost.cautions = before.into_iter().zip(after).filter(|&(was, is)| is && !was).count();
            let in_tier = (change.rated >= goal.floor).then_some(&mut options.in_tier);
            for best in in_tier.into_iter().chain([&mut options.not_above]) {
                if best.as_ref().is_none_or(|best| change.cost < best.cost) {
                    *best = Some(change.clone());
                }
            }
        }
        let is_clean = |best: &Change| best.cost.entries_removed + best.cost.cautions == 0;
        if reach >= largest || options.in_tier.as_ref().is_some_and(is_clean) {
            return options;
        }
        reach *= 2;
    }
}

/// Every way to add and remove up to `reach` creatures that is not above the tier. `None` if the steps run out.
fn within<'a>(
    reach: u64,
    goal: &Goal,
    enemies: &[&'a CreatureEntry],
    steps: &mut usize,
) -> Option<BTreeMap<Tally, Change<'a>>> {
    let mut changes = BTreeMap::from([(Tally::default(), Change::default())]);
    for &enemy in enemies {
        let now = enemy.count.most();
        for (so_far, change) in std::mem::take(&mut changes) {
            let left = u32::try_from(reach - change.cost.creatures).unwrap_or(u32::MAX);
            for count in now.saturating_sub(left)..=now.saturating_add(left).min(most(goal, enemy)) {
                *steps = steps.checked_sub(1)?;
                let (tally, cost) = (so_far.with(enemy, count), change.cost.plus(Cost::of(enemy, count)));
                let is_past = goal.rate(tally.forces).rated_xp() > goal.ceiling;
                if is_past && !goal.is_hardest_tier() {
                    break;
                }
                if changes.get(&tally).is_none_or(|known| cost < known.cost) {
                    let own = (count != now).then_some((enemy, count));
                    let counts = change.counts.iter().copied().chain(own).collect();
                    changes.insert(tally, Change { cost, counts, rated: Xp(0) });
                }
                if is_past && count >= now {
                    break;
                }
            }
        }
    }
    Some(changes)
}

/// The cautions that counts can bring, and passing the High budget where that is a ceiling.
fn drawbacks(goal: &Goal, tally: Tally) -> [bool; 3] {
    let difficulty = goal.rate(tally.forces);
    [
        tally.heads > cautions::most_enemies(&goal.budget),
        tally.trifling > cautions::most_trifling(&goal.budget),
        difficulty.reading() == Reading::Budget && difficulty.over_budget().is_some(),
    ]
}

/// There is only one Snik, and only one lich.
fn is_unique(creature: &CreatureEntry) -> bool {
    creature.count.most() == 1
        && (creature.nickname.is_some() || creature.block.as_deref().is_some_and(is_legendary))
}

fn most(goal: &Goal, creature: &CreatureEntry) -> u32 {
    let now = creature.count.most();
    // A creature that is worth nothing would only game the 2014 multiplier.
    if is_unique(creature) || creature.xp == Xp(0) {
        return now;
    }
    (goal.budget.characters * MOST_FOR_A_CHARACTER).max(2 * u64::from(now)).min(MOST_IN_AN_ENTRY) as u32
}

fn why_not(goal: &Goal, encounter: &Encounter, rating: &Rating, parts: &[Options]) -> Refusal {
    let rate = |enemies: &mut dyn Iterator<Item = (&CreatureEntry, u32)>| {
        goal.rate(enemies.fold(Tally::default(), |tally, (one, count)| tally.with(one, count)).forces)
    };
    let enemies = || rating.parts.iter().flat_map(|part| encounter.enemies_of(part));
    let too_strong = rating.parts.iter().find_map(|part| {
        let weakest = encounter.enemies_of(part).min_by_key(|one| one.xp)?;
        let alone = rate(&mut [(weakest, 1)].into_iter());
        (alone.tier() > goal.tier).then(|| (weakest, alone.tier()))
    });
    let falls_short = |part: &RatedPart| {
        rate(&mut encounter.enemies_of(part).map(|one| (one, most(goal, one)))).tier() < goal.tier
    };
    let reason = match too_strong {
        Some((weakest, tier)) => {
            format!("One {} alone is {tier}. Use a weaker monster, or add allies", weakest.name)
        }
        None if enemies().all(is_unique) => {
            "A named or legendary creature is never doubled. Add another kind of monster".to_owned()
        }
        None if rating.parts.iter().all(falls_short) => format!(
            "It would take more than {} of a kind. Add a stronger monster",
            thousands(enemies().map(|one| most(goal, one)).max().unwrap_or_default())
        ),
        None if parts.iter().any(|part| part.gave_up) => {
            "It has too many entries to try all the ways. Bring it closer by hand first".to_owned()
        }
        None => "Every count of these monsters falls short or goes over. Add a weaker kind to fill the gap"
            .to_owned(),
    };
    Refusal(format!("This cannot be made {} by changing counts. {reason}.", goal.described()))
}
