//! Everyone in an encounter, one by one, under the name that their row has.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::{CreatureEntry, Encounter};
use crate::bestiary::{self, StatBlock};
use crate::content::{Figures, Initiative};
use crate::syntax::Side;
use crate::text::key;

pub const MOST_ROWS: usize = 2_000;

pub struct Lineup<'a> {
    pub combatants: Vec<LineupMember<'a>>,
}

#[derive(Clone, Debug)]
pub struct LineupMember<'a> {
    pub name: String,
    /// The name without its number.
    pub kind: &'a str,
    pub source: Source,
    pub block: Option<&'a Arc<StatBlock>>,
    pub figures: &'a Figures,
    pub hidden: bool,
    pub surprised: bool,
    pub initiative: Initiative,
    /// The later wave that it waits in. `None` if it is there from the start.
    pub wave: Option<usize>,
}

/// An index into one of the encounter's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Character(usize),
    Creature(usize),
    Hazard(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Here,
    ToCome,
    /// The fight has begun, and someone after them on their side has a row. So theirs was deleted.
    Gone,
    /// They are the last of an entry that has rows. Theirs was deleted, or else the count was raised.
    LikelyGone,
}

impl<'a> Lineup<'a> {
    /// Takes every uncertain count at its largest. It gives `None` past the limit of rows.
    pub fn fullest(encounter: &'a Encounter) -> Option<Self> {
        Self::of(encounter, |_, creature| creature.count.most())
    }

    /// `count` gives the number for each of the encounter's creatures. `None` past the limit of rows.
    pub fn of(encounter: &'a Encounter, count: impl Fn(usize, &CreatureEntry) -> u32) -> Option<Self> {
        let first_wave = encounter.first_wave();
        let combatant = |kind: &'a str, source, figures: &'a Figures, level| LineupMember {
            name: kind.to_owned(),
            kind,
            source,
            block: None,
            figures,
            hidden: false,
            surprised: false,
            initiative: figures.initiative(level),
            wave: None,
        };
        let creatures = encounter.creatures.iter().enumerate().flat_map(|(index, creature)| {
            let wave = Some(creature.wave).filter(|&wave| creature.side == Side::Enemy && wave > first_wave);
            let one = LineupMember {
                wave,
                block: creature.block.as_ref(),
                hidden: creature.hidden,
                surprised: creature.surprised,
                ..combatant(creature.label(), Source::Creature(index), &creature.figures, None)
            };
            std::iter::repeat_n(one, count(index, creature) as usize)
        });
        let hazards = encounter.hazards.iter().enumerate().filter(|(_, hazard)| hazard.acts);
        let hazards = hazards.map(|(index, hazard)| LineupMember {
            hidden: hazard.hidden,
            ..combatant(&hazard.name, Source::Hazard(index), &hazard.figures, None)
        });
        let characters = encounter.characters.iter().enumerate().flat_map(|(index, character)| {
            let one =
                combatant(character.label(), Source::Character(index), &character.figures, character.level);
            character.names().map(move |name| LineupMember {
                surprised: encounter.surprised.contains(&name),
                name,
                block: character.block.as_ref(),
                ..one.clone()
            })
        });
        let mut combatants: Vec<_> = characters.chain(creatures).chain(hazards).take(MOST_ROWS + 1).collect();
        (combatants.len() <= MOST_ROWS).then(|| {
            number(&mut combatants);
            Self { combatants }
        })
    }

    /// Which combatant each row's name means. No two rows get the same one.
    ///
    /// A row keeps its name when the roster changes under it: `Wolf` is still the first wolf when a second is added,
    /// `Wolf 3` is still one of them when they are cut to two, and `Goblin 1` is the same goblin in the other edition.
    pub fn seat(&self, names: &[&str]) -> Vec<Option<usize>> {
        let mut free: HashMap<String, usize> = HashMap::new();
        for (index, combatant) in self.combatants.iter().enumerate() {
            free.insert(key(&combatant.name), index);
        }
        let names: Vec<String> = names.iter().map(|name| key(name)).collect();
        let mut seats: Vec<Option<usize>> = names.iter().map(|name| free.remove(name)).collect();
        if seats.contains(&None) {
            self.seat_by_kind(&names, &mut seats);
        }
        seats
    }

    /// What has become of each, going by who else has a row.
    pub fn presence(&self, seats: &[Option<usize>], encounter: &Encounter) -> Vec<Presence> {
        let side = |place: usize| match self.combatants[place].source {
            Source::Creature(index) => Some(encounter.creatures[index].side),
            _ => None,
        };
        let (seated, mut last) =
            (seats.iter().flatten().copied().collect::<HashSet<usize>>(), HashMap::new());
        for &place in &seated {
            last.entry(side(place)).and_modify(|own: &mut usize| *own = place.max(*own)).or_insert(place);
        }
        let presence = |place: usize| match last.get(&side(place)) {
            _ if seated.contains(&place) => Presence::Here,
            _ if side(place).is_none() || !encounter.is_fought() => Presence::ToCome,
            Some(&last) if last > place => Presence::Gone,
            Some(&last) if self.combatants[last].source == self.combatants[place].source => {
                Presence::LikelyGone
            }
            _ => Presence::ToCome,
        };
        (0..self.combatants.len()).map(presence).collect()
    }

    fn seat_by_kind(&self, names: &[String], seats: &mut [Option<usize>]) {
        let mut taken: HashSet<usize> = seats.iter().flatten().copied().collect();
        let mut used_names: HashSet<&String> =
            names.iter().zip(&*seats).filter(|(_, seat)| seat.is_some()).map(|(name, _)| name).collect();
        let mut by_kind = HashMap::<String, Vec<usize>>::new();
        for (index, combatant) in
            self.combatants.iter().enumerate().filter(|(_, combatant)| !combatant.is_character())
        {
            for kind in bestiary::other_names(combatant.kind).map(key).chain([key(combatant.kind)]) {
                by_kind.entry(kind).or_default().push(index);
            }
        }
        for (name, seat) in
            names.iter().zip(seats).filter(|(name, seat)| seat.is_none() && used_names.insert(name))
        {
            let (kind, number) = split_number(name);
            let Some(kin) = by_kind.get(kind) else { continue };
            // A name with no number can only be the first of its kind, which was once the only one.
            let own_place = kin.get(number.map_or(0, |number| number.saturating_sub(1)));
            let any_place = if number.is_some() { &kin[..] } else { &[] };
            *seat = own_place.into_iter().chain(any_place).copied().find(|index| taken.insert(*index));
        }
    }
}

impl LineupMember<'_> {
    pub fn is_character(&self) -> bool {
        matches!(self.source, Source::Character(_))
    }
}

/// `Wolf 2` to `Wolf` and 2.
pub fn split_number(name: &str) -> (&str, Option<usize>) {
    name.rsplit_once(' ')
        .and_then(|(kind, number)| Some((kind, Some(number.parse().ok()?))))
        .unwrap_or((name, None))
}

/// Numbers several of a kind in roster order, passing over any name that someone already has.
fn number(combatants: &mut [LineupMember]) {
    let mut totals = HashMap::<String, usize>::new();
    for combatant in combatants.iter() {
        *totals.entry(key(&combatant.name)).or_default() += 1;
    }
    let (mut characters_seen, mut last_numbers) = (HashSet::new(), HashMap::<String, usize>::new());
    for combatant in combatants {
        let kind = key(&combatant.name);
        if totals.get(&kind) == Some(&1) || (combatant.is_character() && characters_seen.insert(kind.clone()))
        {
            continue;
        }
        let last = last_numbers.entry(kind.clone()).or_default();
        *last = (*last + 1..)
            .find(|number| !totals.contains_key(&format!("{kind} {number}")))
            .unwrap_or_default();
        combatant.name = format!("{} {last}", combatant.name);
    }
}
