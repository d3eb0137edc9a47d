//! What the party brings to a fight from the ones before it.
//!
//! Each of them is taken from the last fight that has a row for them. The engine ends that fight and plays the rests
//! since, and what is left is put in a row's words.

mod between;
mod write;

pub(super) use write::{Rewrite, link, rows};

use super::dm::Dm;
use super::rows::{MOST_DICE, spent};
use crate::combat::{Battle, Combatant, Life, Mark};
use crate::diagnostic::quoted;
use crate::dice::Roller;
use crate::model::{Encounter, File, Lineup, Refusal, RestBlock, Scope, Source, Step};
use crate::rules::{Edition, Rest};
use crate::syntax::RowItem;
use crate::text::{is_same_name, list};

pub struct Arrival {
    /// The title of the latest fight.
    pub from: String,
    pub people: Vec<Arriving>,
    /// What could not be carried, or did not happen as the DM may expect.
    pub warnings: Vec<String>,
    /// The last thing before it is a short rest with no line under it, so no hit dice were spent.
    pub follows_an_open_rest: bool,
}

pub struct Arriving {
    pub name: String,
    /// The title of their own latest fight.
    pub from: String,
    pub items: Vec<RowItem>,
}

/// `None` if it starts fresh.
pub fn arrival(file: &File, encounter: &Encounter) -> Result<Option<Arrival>, Refusal> {
    let history = file.analysis.history();
    let past = history.before(encounter);
    let other = (past.carries_over && !past.is_named).then(|| later_file(file, past.earlier)).flatten();
    let (earlier_file, earlier) = match &other {
        Some(other) => (other, other.analysis.history().latest(|one| one.played.is_some())),
        None => (file, past.earlier),
    };
    let earlier = earlier.map(|last| earlier_file.analysis.history().through(last)).unwrap_or_default();
    let earlier = earlier.into_iter().map(|step| (earlier_file, step));
    let steps: Vec<(&File, Step)> = earlier.chain(past.steps.iter().map(|&step| (file, step))).collect();
    let (Some(latest), Some(lineup)) =
        (steps.iter().rev().find_map(|(_, step)| step.fight()), Lineup::fullest(encounter))
    else {
        return Ok(None);
    };
    let mut wanted: Vec<_> =
        lineup.combatants.iter().filter(|one| encounter.is_of_party(one.source)).collect();
    let is_open = |rest: &RestBlock| rest.kind == Rest::Short && rest.rows.is_empty();
    let mut arrival = Arrival {
        from: latest.name().to_owned(),
        people: Vec::new(),
        warnings: Vec::new(),
        follows_an_open_rest: matches!(steps.last(), Some((_, Step::Rest(rest))) if is_open(rest)),
    };
    // Those who were in a fight, and whose row in it was deleted.
    let mut rowless = Vec::new();
    for (place, &(own_file, step)) in steps.iter().enumerate().rev() {
        if wanted.is_empty() {
            break;
        } else if let Some(line) = step.unreadable() {
            let cause = step.fight().map(|fight| own_file.first_error(fight)).unwrap_or_default();
            let place = own_file.id().at(own_file.document.start_of(line)).seen_from(file.id()).to_string();
            return Err(Refusal(format!(
                "What the party arrives with is not known, because of an error below {place}.{cause}"
            )));
        } else if let Some(fought) = step.fight() {
            between::carry(own_file, fought, &steps[place + 1..], &lineup, &mut wanted, &mut arrival);
            let present = fought.characters.iter().flat_map(|one| one.names());
            rowless.extend(
                present
                    .filter(|name| wanted.iter().any(|one| one.name == *name))
                    .map(|name| (name, fought.name())),
            );
        }
    }
    for one in &arrival.people {
        if let Some((name, title)) = rowless.iter().find(|(name, _)| *name == one.name) {
            let (title, from) = (quoted(title), quoted(&one.from));
            arrival.warnings.push(format!("{name} has no row in {title}, and so comes as {from} left them."));
        }
    }
    wanted.retain(
        |one| !matches!(one.source, Source::Character(index) if encounter.characters[index].is_guest),
    );
    if !wanted.is_empty() {
        let names = list(wanted.iter().map(|one| &one.name), "and");
        arrival.warnings.push(format!(
            "Nothing is carried for {names}, with no row in {} or before it.",
            quoted(&arrival.from)
        ));
    }
    Ok(Some(arrival))
}

/// Another file of the campaign, if its latest fight is later than `own`, which is this file's.
fn later_file(file: &File, own: Option<&Encounter>) -> Option<File> {
    let campaign = file.scope.campaign.as_ref()?;
    let (date, other) = campaign.fights().latest_outside(file.id())?;
    if own.is_some_and(|own| own.played.is_none_or(|played| played.date >= *date)) {
        return None;
    }
    Some(File::new(campaign.document(other)?.clone(), Scope { file: other.clone(), ..file.scope.clone() }))
}

impl Arriving {
    /// Their current and maximum hit points, if those are written down.
    pub fn health(&self) -> Option<(i32, i32)> {
        self.items.iter().find_map(|item| {
            if let RowItem::Hp { current, max } = item { Some((*current, (*max)?)) } else { None }
        })
    }

    pub fn is_fresh(&self) -> bool {
        self.items.iter().all(|item| matches!(item, RowItem::Hp { current, max } if Some(*current) == *max))
    }

    pub fn is_dead(&self) -> bool {
        self.items.contains(&RowItem::Dead)
    }
}

impl Arrival {
    /// Gives fresh combatants what they arrive with, for those whom `is_meant` accepts by name.
    pub fn apply<'a>(
        &'a self,
        combatants: Vec<Combatant<'a>>,
        is_meant: impl Fn(&str) -> bool,
        edition: Edition,
        roller: &'a mut Roller,
    ) -> Vec<Combatant<'a>> {
        let mut battle = Battle::new(edition, combatants, roller, Dm::default(), MOST_DICE);
        let find = |battle: &Battle<Dm>, name: &str| {
            battle.combatants().iter().position(|one| !one.is_enemy && is_same_name(one.name, name))
        };
        for one in self.people.iter().filter(|one| is_meant(&one.name)) {
            let Some(id) = find(&battle, &one.name) else { continue };
            for item in &one.items {
                let mark = match item {
                    &RowItem::Hp { current, max } => Mark::HitPoints { current, max },
                    RowItem::Change(change) => {
                        Mark::HitPoints { current: (battle[id].hp - change.amount).max(1), max: None }
                    }
                    RowItem::Temp(points) => Mark::Temp(*points),
                    RowItem::Dead | RowItem::Stable => {
                        battle.restore(id, Mark::HitPoints { current: 0, max: None });
                        Mark::Life(if *item == RowItem::Dead { Life::Dead } else { Life::Stable })
                    }
                    RowItem::Concentrating(on) => Mark::Concentration(on.as_ref().map(|on| on.text.as_str())),
                    RowItem::Used(used)
                        if let Some((resource, count)) = spent(battle[id].sheet, &used.text) =>
                    {
                        Mark::Spent(resource, count)
                    }
                    RowItem::Effect(effect) => {
                        let source = effect.source.as_ref().and_then(|name| find(&battle, name));
                        Mark::Effect(battle.activate(id, effect, source, None, false))
                    }
                    _ => continue,
                };
                battle.restore(id, mark);
            }
            battle.finish_restoring(id);
        }
        battle.combatants().to_vec()
    }
}
