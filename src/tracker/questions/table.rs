//! Asks what the table decides while an action is under way: the players' saves, and anyone's reaction.

use super::{Answers, Choice, FAILED, Question, QuestionKind, ROLL_FOR_THEM, SAVED, Topic, YES};
use crate::combat::Id;
use crate::model::{Fight, Source};
use crate::tracker::verb::{Request, Verb};

/// Something that a move has settled without the DM's word.
#[derive(Clone, Debug)]
pub enum Assumption {
    /// We rolled a save, which `throw` puts in words.
    Save { target: String, throw: String },
    /// A feature with a price was not used, though it would have mattered.
    Passed { actor: String, feature: String, rule: String, is_a_reaction: bool },
}

/// The earliest comes first, since its answer may do away with the others.
pub(super) fn first_question(
    fight: &Fight,
    request: &Request,
    assumptions: &[Assumption],
    answers: &Answers,
) -> Option<Question> {
    let (user, targets): (Option<Id>, _) = match &request.verb {
        Verb::Use { actor, targets, .. } => (Some(*actor), targets),
        Verb::Befall { targets, .. } => (None, targets),
        _ => return None,
    };
    let rulings = &request.rulings;
    let rolls_their_own = |name: &String| {
        let mut rows = targets.iter().map(|&id| &fight.rows[id]);
        let is_a_player =
            rows.any(|row| row.name == *name && matches!(row.source, Some(Source::Character(_))));
        let is_settled =
            [&answers.rolled_for, &rulings.saved, &rulings.failed].iter().any(|all| all.contains(name));
        is_a_player && !is_settled && !rulings.players
    };
    let is_open =
        |name: &String, agreed: &[String]| !answers.declined.contains(name) && !agreed.contains(name);
    assumptions.iter().find_map(|assumption| match assumption {
        Assumption::Save { target, throw } if rolls_their_own(target) => {
            let mut savers = Vec::new();
            for other in assumptions {
                if let Assumption::Save { target, throw: own } = other
                    && own == throw
                    && rolls_their_own(target)
                    && !savers.contains(target)
                {
                    savers.push(target.clone());
                }
            }
            Some(who_saved(savers, throw))
        }
        Assumption::Passed { actor, feature, rule, is_a_reaction: true }
            if is_open(actor, &rulings.react) =>
        {
            Some(yes_or_no(
                format!("Does {actor} react with {feature}?"),
                rule,
                Topic::Reaction(actor.clone()),
            ))
        }
        Assumption::Passed { actor, feature, rule, is_a_reaction: false }
            if is_open(feature, &rulings.with) && user.is_some_and(|id| fight.rows[id].name == *actor) =>
        {
            Some(yes_or_no(format!("Does {actor} use {feature}?"), rule, Topic::Extra(feature.clone())))
        }
        _ => None,
    })
}

fn who_saved(savers: Vec<String>, throw: &str) -> Question {
    let answer = |label: &str, names: &[String]| Choice {
        detail: String::new(),
        ..Choice::of_group(label, names.to_vec())
    };
    let (prompt, kind, mut choices) = match &savers[..] {
        [one] => (
            format!("Did {one} make the {throw}?"),
            QuestionKind::One,
            vec![answer(SAVED, &savers), answer(FAILED, &[])],
        ),
        _ => (
            format!("Who made the {throw}?"),
            QuestionKind::Several,
            savers.iter().map(|name| Choice::new(name, "")).collect(),
        ),
    };
    choices.push(answer(ROLL_FOR_THEM, &[]));
    Question { prompt, kind, choices, topic: Topic::Saves(savers) }
}

fn yes_or_no(prompt: String, rule: &str, topic: Topic) -> Question {
    Question {
        prompt,
        kind: QuestionKind::One,
        choices: vec![Choice::new("No", ""), Choice::new(YES, rule)],
        topic,
    }
}
