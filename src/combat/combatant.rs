//! How one combatant stands now.

use enumset::EnumSet;

use super::sheet::{ResourceId, Sheet};
use crate::content::{ActionId, Defences, Effect, Modified, Modifier, Status};
use crate::rules::{Condition, Consequence, Edition};
use crate::text::is_same_name;

/// A place among a battle's combatants.
pub type Id = usize;

#[derive(Clone, Debug)]
pub struct Combatant<'a> {
    pub name: &'a str,
    pub sheet: &'a Sheet<'a>,
    /// It fights against the party.
    pub is_enemy: bool,
    /// The maximum before any effect. Someone whose hit points are not written down has none, and never drops.
    pub base_max_hp: Option<i32>,
    pub hp: i32,
    pub temp: i32,
    pub form: Option<Form>,
    pub life: Life,
    pub effects: Vec<ActiveEffect<'a>>,
    pub concentration: Option<Concentration<'a>>,
    pub casting: Option<Casting<'a>>,
    /// How much is spent of each of the sheet's resources.
    pub spent: Vec<i32>,
    pub legendary_left: i32,
    /// Its position, in feet along one line.
    pub at: Option<i32>,
    pub status: Status,
    pub(super) last_effect: EffectId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    Up,
    /// A creature at 0 hit points takes no turns, but the DM may heal it.
    Down,
    Dying {
        successes: i32,
        failures: i32,
    },
    Stable,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Form {
    /// The current and the maximum. Some forms have none of their own.
    pub hit_points: Option<(i32, i32)>,
    pub own_ac: Option<i32>,
    /// It has ended during this battle. The sheet is still the form's, so the AC is taken from here.
    pub is_over: bool,
}

/// Tells one combatant's effects apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EffectId(pub(super) u32);

/// An effect on its bearer.
#[derive(Clone, Copy, Debug)]
pub struct ActiveEffect<'a> {
    /// It gets one when it is put on its bearer.
    pub id: EffectId,
    pub effect: &'a Effect,
    pub source: Option<Id>,
    pub expiry: Option<Expiry>,
    /// Only exhaustion and a drain have more than 1.
    pub level: i32,
    /// The one whose concentration keeps it up.
    pub sustained_by: Option<Id>,
    /// The end of this turn brings no save against it.
    pub skips_a_save: bool,
}

/// The turn that something ends on: as it starts, or with `through`, as it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Expiry {
    pub round: i32,
    pub turn_of: Id,
    pub through: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Concentration<'a> {
    pub on: Option<&'a str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Casting<'a> {
    pub name: &'a str,
    /// There is none for something that the DM only made a note of.
    pub action: Option<ActionId>,
    pub targets: Vec<Id>,
    pub until_round: Option<i32>,
}

impl<'a> Combatant<'a> {
    /// It has nothing spent. With no `hp`, it is unhurt.
    pub fn new(
        name: &'a str,
        sheet: &'a Sheet<'a>,
        is_enemy: bool,
        max_hp: Option<i32>,
        hp: Option<i32>,
    ) -> Self {
        let hp = hp.or(max_hp).unwrap_or(1);
        Self {
            name,
            sheet,
            is_enemy,
            base_max_hp: max_hp,
            hp,
            temp: 0,
            form: None,
            // A character who was set to 0 by hand drops once the battle settles them.
            life: if hp == 0 && !sheet.is_character { Life::Down } else { Life::Up },
            effects: Vec::new(),
            concentration: None,
            casting: None,
            spent: vec![0; sheet.resources.len()],
            legendary_left: sheet.legendary_uses,
            at: None,
            status: Status {
                consequences: sheet.consequences,
                ..Status::base(sheet.ac, max_hp.unwrap_or(1))
            },
            last_effect: EffectId::default(),
        }
    }

    pub fn has(&self, consequence: Consequence) -> bool {
        self.status.consequences.contains(consequence)
    }

    pub fn is(&self, condition: Condition) -> bool {
        self.status.conditions.contains(condition)
    }

    pub fn can_act(&self) -> bool {
        !self.has(Consequence::CannotAct)
    }

    /// Whether its turns are passed over.
    pub fn is_out(&self) -> bool {
        matches!(self.life, Life::Down | Life::Dead) || self.has(Consequence::NoTurns)
    }

    pub fn is_bloodied(&self) -> bool {
        self.base_max_hp.is_some() && self.hp <= self.status.max_hp / 2
    }

    pub fn left_of(&self, resource: ResourceId) -> i32 {
        (self.sheet[resource].size - self.spent[resource.0]).max(0)
    }

    /// The effect of this name, if it bears one.
    pub fn bearing(&self, name: &str) -> Option<&ActiveEffect<'a>> {
        self.effects.iter().find(|active| is_same_name(&active.effect.name, name))
    }

    pub(super) fn effects_with_levels(&self) -> impl Iterator<Item = (&'a Effect, i32)> + Clone {
        self.effects.iter().map(|active| (active.effect, active.level))
    }

    /// The sum of its fixed modifiers to one figure.
    pub(super) fn bonus(&self, figure: Modified) -> i32 {
        Effect::bonus(self.effects_with_levels(), figure)
    }

    /// Its sheet's defences, with those that effects give.
    pub(super) fn defences(&self) -> Defences {
        let mut defences = self.sheet.defences;
        for defence in self.effects.iter().flat_map(|active| active.effect.defences()) {
            defences.add(defence);
        }
        defences
    }

    /// Whether an effect from `source` is the cause of a consequence.
    pub(super) fn has_from(&self, consequence: Consequence, source: Id, edition: Edition) -> bool {
        self.has(consequence)
            && self
                .effects
                .iter()
                .any(|active| active.source == Some(source) && active.brings(consequence, edition))
    }

    /// What its conditions come to for someone who may be able to see it while it is invisible.
    #[inline(always)]
    pub(super) fn as_seen_by(
        &self,
        viewer: &Self,
        id: Id,
        feet: Option<i32>,
        edition: Edition,
    ) -> EnumSet<Consequence> {
        let is_seen = || {
            viewer.has(Consequence::SeesInvisible)
                || feet.is_some_and(|feet| feet.max(1) <= viewer.sheet.senses_the_unseen)
                || self.has_from(Consequence::SeenBySource, id, edition)
        };
        if !self.is(Condition::Invisible) || !is_seen() {
            return self.status.consequences;
        }
        self.consequences_in_sight(edition)
    }

    #[cold]
    fn consequences_in_sight(&self, edition: Edition) -> EnumSet<Consequence> {
        let mut base = Status { consequences: self.sheet.consequences, ..Status::default() };
        base.conditions = self.status.conditions - Condition::Invisible;
        let others =
            self.effects_with_levels().filter(|(own, _)| own.condition != Some(Condition::Invisible));
        base.with(others, self.sheet.defences.conditions | Condition::Invisible, edition).consequences
    }

    /// Brings the status up to date with the effects and the life.
    pub(super) fn refresh(&mut self, edition: Edition) {
        let mut base = Status::base(self.sheet.ac, self.base_max_hp.unwrap_or(1));
        base.consequences = self.sheet.consequences;
        match self.form {
            Some(form) if form.is_over => base.ac = form.own_ac,
            Some(_) if self.sheet.is_character => base.consequences |= Consequence::NoSpells,
            _ => {}
        }
        if self.life != Life::Up {
            base.conditions |= Condition::Unconscious;
        }
        self.status = base.with(self.effects_with_levels(), self.sheet.defences.conditions, edition);
    }

    /// Becomes a copy of `start`, which is the same combatant, without allocating.
    pub(super) fn reset_to(&mut self, start: &Self) {
        self.effects.clear();
        if !start.effects.is_empty() {
            self.effects.extend_from_slice(&start.effects);
        }
        self.spent.copy_from_slice(&start.spent);
        self.casting.clone_from(&start.casting);
        self.form = start.form;
        (self.hp, self.temp, self.life, self.status) = (start.hp, start.temp, start.life, start.status);
        (self.concentration, self.legendary_left) = (start.concentration, start.legendary_left);
        (self.last_effect, self.base_max_hp) = (start.last_effect, start.base_max_hp);
    }
}

impl ActiveEffect<'_> {
    /// Whether it has any of some consequences.
    pub(super) fn brings(&self, wanted: impl Into<EnumSet<Consequence>>, edition: Edition) -> bool {
        let wanted = wanted.into();
        self.effect
            .modifiers
            .iter()
            .any(|own| matches!(own, Modifier::Consequence(own) if wanted.contains(*own)))
            || self.effect.conditions().iter().any(|own| !own.consequences(edition).is_disjoint(wanted))
    }
}
