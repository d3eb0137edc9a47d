//! Asks what must be known before an action starts: whom it is for, and which of its choices is meant.

use super::{Answers, Choice, Question, QuestionKind, SEVERAL, Topic};
use crate::combat::{Action, Attempt, Id, Life};
use crate::dice::Roller;
use crate::model::{Encounter, Fight, File, Source};
use crate::rules::Consequence;
use crate::tracker::naming::distinct;
use crate::tracker::refused::misnamed;
use crate::tracker::verb::{Request, Verb};
use crate::tracker::{Dm, Refused, Tracker, sheets};

/// Gives the request the targets that the DM has picked, or gives the question that is still open.
pub(super) fn fill_in(
    file: &File,
    encounter: &Encounter,
    fight: &Fight,
    request: &mut Request,
    answers: &Answers,
) -> Result<Option<Question>, Refused> {
    let (Verb::Use { targets, .. } | Verb::Befall { targets, .. }) = &mut request.verb else {
        return Ok(None);
    };
    let (sheets, mut roller) = (sheets(&file.document, encounter, fight), Roller::seeded(0));
    let mut tracker = Tracker::read(file, fight, &sheets, Dm::new(&request.rulings), &mut roller);
    tracker.apply_pending();
    if let Some(names) = &answers.targets {
        let rows: Result<_, _> = names.iter().map(|name| tracker.names.one(name).map_err(misnamed)).collect();
        *targets = distinct(rows?);
    }
    Ok(match &request.verb {
        Verb::Befall { feature, targets, .. } if targets.is_empty() => {
            Some(who_is_caught(&tracker, &feature.name, None, true))
        }
        &Verb::Use { actor, action, ref targets } => {
            let attempt = Attempt { actor, action, targets };
            let action = tracker.battle.action(&attempt);
            let is_refused = tracker.battle.can_afford(actor, action).is_err()
                && !request.rulings.force
                && request.rulings.slot.is_none();
            if is_refused {
                None
            } else if targets.is_empty() && is_for_others(action) {
                Some(for_whom(&tracker, actor, action, answers.wants_several))
            } else {
                which_choice(&tracker, &attempt)
            }
        }
        _ => None,
    })
}

fn is_for_others(action: &Action) -> bool {
    action.is_harmful() || action.needs_a_target() || (action.is_aimed() && action.furthest().is_some())
}

fn for_whom(tracker: &Tracker, actor: Id, action: &Action, wants_several: bool) -> Question {
    let is_for_enemies = tracker.battle[actor].is_enemy != action.is_harmful();
    let spared = action.is_harmful().then_some(actor);
    if action.area.is_some() {
        return who_is_caught(tracker, action.name, spared, is_for_enemies);
    }
    let mut choices: Vec<Choice> =
        present(tracker, spared, is_for_enemies).into_iter().map(|id| choice(tracker, id)).collect();
    let takes_several = action.most_targets() != Some(1);
    choices.extend((takes_several && !wants_several).then(|| Choice::new(SEVERAL, "")));
    Question {
        prompt: format!("{}: {} on whom?", tracker.battle.name(actor), action.name),
        kind: if wants_several { QuestionKind::Several } else { QuestionKind::One },
        choices,
        topic: Topic::Targets,
    }
}

fn who_is_caught(tracker: &Tracker, name: &str, spared: Option<Id>, enemies_first: bool) -> Question {
    let all = present(tracker, spared, enemies_first && spared.is_some());
    let side = |are_enemies: bool| {
        let own = all.iter().filter(|&&id| tracker.battle[id].is_enemy == are_enemies);
        let names: Vec<String> = own.map(|&id| tracker.battle.name(id).to_owned()).collect();
        (names.len() > 1)
            .then(|| Choice::of_group(if are_enemies { "All the enemies" } else { "The whole party" }, names))
    };
    let first_side = all.first().and_then(|&id| side(tracker.battle[id].is_enemy));
    Question {
        prompt: format!("Who is caught by {name}?"),
        kind: QuestionKind::Several,
        choices: first_side.into_iter().chain(all.iter().map(|&id| choice(tracker, id))).collect(),
        topic: Topic::Targets,
    }
}

/// Those who can be a target, the likelier side first and the fallen last on each.
fn present(tracker: &Tracker, spared: Option<Id>, enemies_first: bool) -> Vec<Id> {
    let is_here = |&id: &Id| {
        let is_a_hazard = matches!(tracker.fight.rows[id].source, Some(Source::Hazard(_)));
        let one = &tracker.battle[id];
        let is_gone = matches!(one.life, Life::Dead | Life::Down) || one.has(Consequence::NoTurns);
        Some(id) != spared && !is_gone && (!is_a_hazard || one.base_max_hp.is_some())
    };
    let mut all: Vec<Id> = (0..tracker.fight.rows.len()).filter(is_here).collect();
    all.sort_by_key(|&id| {
        (tracker.battle[id].is_enemy != enemies_first, tracker.battle[id].life != Life::Up)
    });
    all
}

fn choice(tracker: &Tracker, id: Id) -> Choice {
    let one = &tracker.battle[id];
    let hp = one.base_max_hp.map(|_| format!("hp {}/{}", one.hp, one.status.max_hp));
    let ac = one.status.ac.map(|ac| format!("AC {ac}"));
    Choice::new(one.name, crate::text::joined([hp, ac].iter().flatten(), " · "))
}

fn which_choice(tracker: &Tracker, attempt: &Attempt) -> Option<Question> {
    let words = tracker.battle.open_choices(attempt);
    (words.len() > 1).then(|| Question {
        prompt: format!("{}: which one?", tracker.battle.action(attempt).name),
        kind: QuestionKind::One,
        choices: words.iter().map(|word| Choice::new(&word.to_string(), "")).collect(),
        topic: Topic::Circumstance,
    })
}
