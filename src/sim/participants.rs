//! Who takes part, with whatever the DM did not write filled in.

use std::fmt;
use std::sync::Arc;

use super::typical::typical;
use crate::bestiary::{Origin, StatBlock};
use crate::combat::{Action, Sheet};
use crate::content::{Amount, Clause, Creature, Figures, Initiative};
use crate::model::{
    Basis, Character, Encounter, Fight, Hazard, Lineup, LineupMember, Presence, Source, USUAL_PARTY,
};
use crate::rules::{Cr, Edition};
use crate::syntax::Side;
use crate::text::{is_same_name, list, thousands};

pub const MOST_COMBATANTS: usize = 200;

#[derive(Default)]
pub struct Participants {
    pub edition: Edition,
    /// When a fight is played on, its rows come first, in their order.
    pub members: Vec<Member>,
    pub(super) kinds: Vec<Kind>,
    /// The uncertain ones, by the index of their entry.
    pub(super) counts: Vec<(usize, Amount)>,
    /// The round in which each wave arrives. With none, it waits until the field is clear.
    pub(super) arrivals: Vec<Option<i32>>,
    /// What was filled in for the characters, in the DM's words. It is the same in each of a party's encounters.
    pub of_party: Vec<String>,
    /// The same for everything else.
    pub assumed: Vec<String>,
    pub(super) left_out: Vec<LeftOut>,
}

/// Something that plays no part, or only some.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    /// Whose trait or action it is, if it is one.
    pub owner: Option<String>,
    pub what: String,
}

pub struct Member {
    pub name: String,
    pub role: Role,
    pub(super) kind: usize,
    pub(super) initiative: Initiative,
    pub(super) wave: Option<usize>,
    /// Its entry, and its place among that entry's creatures.
    pub(super) entry: Option<(usize, u32)>,
    pub(super) shares_initiative: bool,
    pub(super) is_surprised: bool,
    /// It is a trap or an event with no initiative, which happens once as the fight starts.
    pub(super) acts_first: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Character,
    Ally,
    Enemy,
    /// A trap or an event, which harms the party and cannot be attacked.
    Hazard,
    /// It has a row, and takes no part.
    Bystander,
}

/// What several members have in common.
#[derive(PartialEq)]
pub(super) struct Kind {
    pub label: String,
    pub role: Role,
    pub figures: Figures,
    pub creature: Arc<Creature>,
    in_lair: bool,
    /// For a character, these are the names of the features and spells that the DM has given them.
    written: Option<Vec<String>>,
}

/// Someone from a row or from the roster.
struct Entrant<'a> {
    name: &'a str,
    source: Option<Source>,
    figures: &'a Figures,
    block: Option<&'a Arc<StatBlock>>,
    wave: Option<usize>,
    is_an_enemy_newcomer: bool,
    is_surprised: bool,
}

impl Participants {
    /// With a fight, it plays on from that. `None` past the limit of combatants.
    pub fn of(encounter: &Encounter, fight: Option<&Fight>, edition: Edition) -> Option<Self> {
        let lineup = Lineup::fullest(encounter)?;
        let rows = fight.map(|fight| fight.rows.as_slice()).unwrap_or_default();
        let seats = lineup.seat(&rows.iter().map(|row| row.name.as_str()).collect::<Vec<_>>());
        let of_rows = rows.iter().map(|row| Entrant {
            name: &row.name,
            source: row.source,
            figures: &row.figures,
            block: row.block.as_ref(),
            wave: None,
            is_an_enemy_newcomer: row.source.is_none() && row.is_enemy,
            is_surprised: false,
        });
        let others = lineup.combatants.iter().zip(lineup.presence(&seats, encounter));
        let others =
            others.filter(|(_, presence)| *presence == Presence::ToCome).map(|(one, _)| Entrant::of(one));
        // The rows of an uncertain count say how many there were.
        let is_settled = |one: &Entrant| matches!(one.source, Some(Source::Creature(index)) if !encounter.creatures[index].count.is_certain() && rows.iter().any(|row| row.source == one.source));
        let mut entrants: Vec<Entrant> = of_rows.chain(others.filter(|one| !is_settled(one))).collect();
        let late = rows.len()..entrants.len();
        let has_begun = fight.is_some_and(|fight| fight.has_begun);
        for (index, hazard) in encounter.hazards.iter().enumerate().filter(|(_, own)| !own.acts && !has_begun)
        {
            entrants.extend(hazard.action().map(|_| Entrant {
                name: &hazard.name,
                source: Some(Source::Hazard(index)),
                figures: &hazard.figures,
                block: None,
                wave: None,
                is_an_enemy_newcomer: false,
                is_surprised: false,
            }));
        }
        if entrants.len() > MOST_COMBATANTS {
            return None;
        }
        let uncertain =
            encounter.creatures.iter().enumerate().filter(|(_, creature)| !creature.count.is_certain());
        let mut all = Self {
            edition,
            counts: uncertain.map(|(index, creature)| (index, creature.count.clone())).collect(),
            arrivals: encounter.waves.iter().map(|wave| wave.round).collect(),
            left_out: encounter
                .hazards
                .iter()
                .filter(|hazard| hazard.action().is_none())
                .map(|hazard| LeftOut { owner: None, what: hazard.name.clone() })
                .collect(),
            ..Self::default()
        };
        let classless = encounter.characters.iter().filter(|one| {
            one.block.is_none() && one.level.is_some_and(|level| one.classes.at(level).is_empty())
        });
        let classless: Vec<String> = classless.flat_map(Character::names).collect();
        for entrant in &entrants {
            all.add(entrant, encounter, &classless);
        }
        for row in rows.iter().filter(|row| row.form.is_some()) {
            all.assumed.push(format!("{} keeps the actions of their form, even once it ends.", row.name));
        }
        for late in entrants[late].iter().filter(|one| fight.is_some() && one.wave.is_none()) {
            all.assumed.push(format!("{} has no row, and joins at once.", late.name));
        }
        Some(all)
    }

    /// One for each kind.
    pub fn sheets(&self) -> Vec<Sheet<'_>> {
        self.kinds.iter().map(Kind::sheet).collect()
    }

    pub fn max_hp(&self, member: usize) -> i32 {
        self.kinds[self.members[member].kind].figures.max_hp().unwrap_or(1).max(1)
    }

    fn add(&mut self, entrant: &Entrant, encounter: &Encounter, classless: &[String]) {
        let (mut entry, mut shares_initiative, mut level) = (None, false, None);
        let kind = match entrant.source {
            Some(Source::Character(index)) => {
                let turn = classless.iter().position(|name| name == entrant.name).unwrap_or_default();
                level = encounter.characters[index].level;
                self.character(entrant, &encounter.characters[index], USUAL_PARTY[turn % USUAL_PARTY.len()])
            }
            Some(Source::Creature(index)) => {
                let creature = &encounter.creatures[index];
                let before = self
                    .members
                    .iter()
                    .filter(|other| other.entry.is_some_and(|(own, _)| own == index))
                    .count();
                (entry, shares_initiative) = (Some((index, before as u32)), creature.group);
                match creature.side {
                    Side::Enemy => self.creature(entrant, creature.label(), Role::Enemy, creature.lair),
                    Side::Ally => self.creature(entrant, creature.label(), Role::Ally, creature.lair),
                    Side::Neutral => self.bystander(format!("{}, who is neutral", creature.label())),
                }
            }
            Some(Source::Hazard(index)) => self.hazard(&encounter.hazards[index]),
            None => {
                let (role, side) =
                    if entrant.is_an_enemy_newcomer { (Role::Enemy, "against") } else { (Role::Ally, "for") };
                note(
                    &mut self.assumed,
                    format!("{} is on no roster, and fights {side} the party.", entrant.name),
                );
                self.creature(entrant, entrant.name, role, false)
            }
        };
        let (role, initiative) = (kind.role, kind.figures.initiative(level));
        let index = self.kinds.iter().position(|known| *known == kind).unwrap_or(self.kinds.len());
        self.kinds.extend((index == self.kinds.len()).then_some(kind));
        self.members.push(Member {
            name: entrant.name.to_owned(),
            role,
            kind: index,
            initiative,
            wave: entrant.wave,
            entry,
            shares_initiative,
            is_surprised: entrant.is_surprised,
            acts_first: matches!(entrant.source, Some(Source::Hazard(index)) if !encounter.hazards[index].acts),
        });
    }

    fn hazard(&mut self, hazard: &Hazard) -> Kind {
        let Some(action) = hazard.action() else { return self.bystander(hazard.name.clone()) };
        let (mut action, label) = (action.clone(), hazard.name.clone());
        if !action.has(|clause| matches!(clause, Clause::Area(..) | Clause::Targets(_))) {
            let catches_all = !hazard.is_trap && action.has(|clause| matches!(clause, Clause::Save(..)));
            action.clauses.extend(catches_all.then_some(Clause::Targets(MOST_COMBATANTS as i32)));
            note(
                &mut self.assumed,
                format!(
                    "{label} catches {}.",
                    if catches_all { "the whole party" } else { "one of the party" }
                ),
            );
        }
        if !hazard.acts {
            note(&mut self.assumed, format!("{label} goes off once, as the fight starts."));
        }
        let creature = Arc::new(Creature { features: vec![Arc::new(action)], ..Creature::default() });
        Kind {
            label,
            role: Role::Hazard,
            figures: hazard.figures.clone(),
            creature,
            in_lair: false,
            written: None,
        }
    }

    fn bystander(&mut self, label: String) -> Kind {
        note(&mut self.left_out, LeftOut { owner: None, what: label.clone() });
        Kind {
            label,
            role: Role::Bystander,
            figures: Figures::default(),
            creature: Arc::default(),
            in_lair: false,
            written: None,
        }
    }

    fn creature(&mut self, entrant: &Entrant, label: &str, role: Role, in_lair: bool) -> Kind {
        let (own, mut creature) =
            (entrant.figures, entrant.block.map(|block| Arc::clone(&block.content)).unwrap_or_default());
        let is_built_in = entrant.block.is_some_and(|block| matches!(block.origin, Origin::BuiltIn(_)));
        let lacks_actions = !is_built_in && !creature.has_an_action();
        let lacks = [(own.ac.is_none(), "AC"), (own.hp.is_none(), "hit points"), (lacks_actions, "attacks")];
        let lacks: Vec<&str> =
            lacks.into_iter().filter_map(|(is_missing, what)| is_missing.then_some(what)).collect();
        if let Some((block, cr)) = entrant.block.zip(own.cr)
            && let Some(printed) = block.figures.cr.filter(|&printed| printed != cr)
            && (own.ac, &own.hp) == (block.figures.ac, &block.figures.hp)
        {
            let name = &block.name;
            note(
                &mut self.assumed,
                format!("{label} is rated as CR {cr}, but fights with the figures of a CR {printed} {name}."),
            );
        }
        let mut figures = own.clone();
        let nearest = || Cr::all().min_by_key(|cr| cr.xp().0.abs_diff(own.xp.unwrap_or_default().0));
        if let Some(cr) = own.cr.or_else(nearest)
            && !lacks.is_empty()
        {
            let usual = typical(cr);
            figures = own.or(&usual.figures);
            note(&mut self.assumed, format!("{label} has the typical {} for CR {cr}.", list(lacks, "and")));
            if lacks_actions {
                let with_actions = Arc::make_mut(&mut creature);
                with_actions.multiattacks.extend(usual.multiattacks);
                with_actions.features.extend(usual.features);
                let what = format!("its own actions (typical ones for CR {cr} stand in)");
                note(&mut self.left_out, LeftOut { owner: Some(label.to_owned()), what });
            }
        }
        Kind { label: label.to_owned(), role, figures, creature, in_lair, written: None }
    }

    fn character(&mut self, entrant: &Entrant, character: &Character, usual_class: &'static str) -> Kind {
        let name = entrant.name;
        let Some(resolved) = character.typical(entrant.figures, entrant.block, usual_class) else {
            return self.bystander(format!("{name}, who has no level"));
        };
        let (figures, mut creature) =
            (resolved.creature.figures.clone(), Creature::clone(&resolved.creature));
        creature.add_higher_slots();
        let (ac, hp) = (figures.ac.unwrap_or_default(), thousands(figures.max_hp().unwrap_or_default()));
        self.of_party.push(format!(
            "{name} fights {}, with AC {ac} and {hp} hit points.",
            character.fights_as(&resolved)
        ));
        if let Basis::StatBlock(block) = &resolved.basis
            && !creature.has_an_action()
        {
            self.of_party.push(format!("{name} never attacks, since {block} has no action."));
        }
        for unknown in resolved.options.iter().filter(|own| !own.is_known) {
            note(&mut self.left_out, LeftOut { owner: Some(name.to_owned()), what: unknown.name.clone() });
        }
        let written = Some(resolved.written_features.clone());
        Kind {
            label: name.to_owned(),
            role: Role::Character,
            figures,
            creature: Arc::new(creature),
            in_lair: false,
            written,
        }
    }
}

impl Role {
    pub(super) fn takes_a_side(self) -> bool {
        !matches!(self, Self::Hazard | Self::Bystander)
    }
}

impl Kind {
    /// Whether an action is one that the DM has put there, and so expects to be played.
    pub fn is_written(&self, action: &Action) -> bool {
        let is_it = |name: &String| action.whole.is_some_and(|own| is_same_name(&own.name, name));
        self.written.as_ref().is_none_or(|names| names.iter().any(is_it))
    }

    fn sheet(&self) -> Sheet<'_> {
        if self.role == Role::Character {
            Sheet::of_character(&self.figures, &self.creature)
        } else {
            Sheet::of_creature(&self.figures, &self.creature, self.in_lair)
        }
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.owner {
            Some(owner) => write!(out, "{owner}: {}", self.what),
            None => out.write_str(&self.what),
        }
    }
}

impl<'a> Entrant<'a> {
    fn of(one: &'a LineupMember) -> Self {
        Self {
            name: &one.name,
            source: Some(one.source),
            figures: one.figures,
            block: one.block,
            wave: one.wave,
            is_an_enemy_newcomer: false,
            is_surprised: one.surprised,
        }
    }
}

pub(super) fn note<T: PartialEq>(notes: &mut Vec<T>, note: T) {
    if !notes.contains(&note) {
        notes.push(note);
    }
}
