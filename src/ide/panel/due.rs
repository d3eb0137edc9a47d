//! What the DM must not forget on this turn.

use serde::Serialize;

use super::buttons::{self, Button};
use crate::combat::{Id, Life, Restorer};
use crate::content::FeatureKind;
use crate::describe;
use crate::model::Encounter;
use crate::text::{capitalised, counted};
use crate::tracker::Tracker;

#[derive(Debug, Serialize)]
pub struct Due {
    text: String,
    buttons: Vec<Button>,
}

pub fn all(tracker: &Tracker, encounter: &Encounter) -> Vec<Due> {
    let mut all = Vec::from_iter(wave(encounter, tracker.fight.round));
    let Some(actor) = tracker.fight.turn() else { return all };
    all.extend(saves(tracker, actor));
    let is_a_monster = |&id: &Id| !tracker.battle[id].sheet.is_character && !tracker.battle[id].is_out();
    for id in (0..tracker.fight.rows.len()).filter(is_a_monster) {
        all.extend(recharges(tracker, id, id == actor));
        if id != actor {
            let left = counted(tracker.battle[id].legendary_left.max(0) as u64, "legendary use");
            all.extend(out_of_turn(tracker, id, FeatureKind::Legendary, &format!("has {left} left")));
        }
        if tracker.battle[id].is_enemy != tracker.battle[actor].is_enemy {
            all.extend(out_of_turn(tracker, id, FeatureKind::Reaction, "has its reaction"));
        }
    }
    all
}

fn wave(encounter: &Encounter, round: i32) -> Option<Due> {
    let wave = encounter.waiting_wave()?;
    let (name, own) = (encounter.wave_name(wave), &encounter.waves[wave]);
    let when = match own.round {
        Some(due) if due > round => format!("comes in round {due}"),
        Some(_) => "is due".to_owned(),
        None if encounter.due_phase().is_some() => "is due".to_owned(),
        None if own.is_phase => "begins when the enemies are down".to_owned(),
        None => "is waiting".to_owned(),
    };
    let buttons = vec![Button::new(&format!("Bring in {name}"), "join")];
    Some(Due { text: format!("{} {when}.", capitalised(&name)), buttons })
}

/// Only a player's, since a creature's are rolled for it.
fn saves(tracker: &Tracker, actor: Id) -> Vec<Due> {
    let one = &tracker.battle[actor];
    let (name, mut all) = (one.name, Vec::new());
    if let Life::Dying { successes, failures } = one.life {
        all.push(Due {
            text: format!("{name} must make a death save, with {successes} made and {failures} failed."),
            buttons: vec![Button::new("Death save", format!("deathsave {name}"))],
        });
    }
    for active in one.effects.iter().filter(|own| one.sheet.is_character && !own.skips_a_save) {
        let (effect, Some(save)) = (&active.effect.name, active.effect.save_ends) else { continue };
        let dc = if save.dc.is_fixed() { format!(", DC {},", save.dc) } else { String::new() };
        all.push(Due {
            text: format!(
                "{name} makes {}{dc} against {effect} as this turn ends.",
                describe::a_save(save.ability)
            ),
            buttons: vec![Button::new("Saved", format!("remove {name}: {effect}"))],
        });
    }
    all
}

fn recharges(tracker: &Tracker, id: Id, has_the_turn: bool) -> Vec<Due> {
    let one = &tracker.battle[id];
    let mut all = Vec::new();
    for (resource, &spent) in one.sheet.resources.iter().zip(&one.spent) {
        let Restorer::Recharge(least) = resource.restored_by else { continue };
        let state = match least {
            _ if spent == 0 && has_the_turn => "is ready".to_owned(),
            _ if spent == 0 => continue,
            6 => "recharges on a 6, as its turn starts".to_owned(),
            _ => format!("recharges on {least}–6, as its turn starts"),
        };
        all.push(Due { text: format!("{}'s {} {state}.", one.name, resource.name), buttons: Vec::new() });
    }
    all
}

fn out_of_turn(tracker: &Tracker, id: Id, kind: FeatureKind, what: &str) -> Option<Due> {
    let open = buttons::usable(tracker, id)
        .filter(|own| own.kind == kind && tracker.battle.can_afford(id, own).is_ok());
    let buttons: Vec<Button> = open.map(|action| buttons::usage(tracker, id, action)).collect();
    (!buttons.is_empty()).then(|| Due { text: format!("{} {what}.", tracker.battle.name(id)), buttons })
}
