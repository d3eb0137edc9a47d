//! What to ask the DM, so that nothing is assumed.
//!
//! A move is worked out afresh after each answer, with the same dice, until it has nothing left to ask.

mod scores;
mod table;
mod targets;

use jiff::civil::Date;
pub use scores::enter_scores;
use serde::Serialize;
pub(super) use table::Assumption;

use super::verb::{Request, Rulings, Verb};
use super::{Outcome, Refused, readable};
use crate::dice::Roller;
use crate::model::File;

const SAVED: &str = "Saved";
const FAILED: &str = "Failed";
const ROLL_FOR_THEM: &str = "Roll for them";
const SEVERAL: &str = "Several targets…";
const YES: &str = "Yes";

#[derive(Clone, Debug, Serialize)]
pub struct Question {
    pub prompt: String,
    pub kind: QuestionKind,
    pub choices: Vec<Choice>,
    #[serde(skip)]
    topic: Topic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum QuestionKind {
    One,
    Several,
    Number,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Choice {
    pub label: String,
    pub detail: String,
    /// Among several, it is a whole answer by itself.
    #[serde(skip)]
    pub is_whole: bool,
    /// The rows that it stands for.
    #[serde(skip)]
    names: Vec<String>,
}

#[derive(Clone, Debug)]
enum Topic {
    Targets,
    Circumstance,
    Saves(Vec<String>),
    Reaction(String),
    Extra(String),
    DeathSave,
    Score(String),
}

/// They name rows and never number them, since the text may change while the DM thinks.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    targets: Option<Vec<String>>,
    wants_several: bool,
    rulings: Rulings,
    /// Those whose saves are rolled for them.
    rolled_for: Vec<String>,
    /// The reactions and features that were turned down, by their owner's name or their own.
    declined: Vec<String>,
    /// The inner one is `None` if the die is ours to roll.
    death_save: Option<Option<i32>>,
    /// Someone who was passed over has no score.
    scores: Vec<(String, Option<i32>)>,
    has_stopped: bool,
    /// The last answer, if it was not the number that was asked for.
    slip: Option<String>,
}

pub enum Progress {
    Ask(Question),
    Done(Outcome),
}

impl Choice {
    pub fn new(label: &str, detail: impl Into<String>) -> Self {
        Self {
            label: label.to_owned(),
            detail: detail.into(),
            is_whole: false,
            names: vec![label.to_owned()],
        }
    }

    fn of_group(label: &str, names: Vec<String>) -> Self {
        Self { label: label.to_owned(), detail: names.join(", "), is_whole: true, names }
    }
}

impl Question {
    fn number(prompt: String, topic: Topic, answers: &Answers) -> Self {
        let slip = answers.slip.as_ref().map(|slip| format!("{slip} ")).unwrap_or_default();
        Self { prompt: slip + &prompt, kind: QuestionKind::Number, choices: Vec::new(), topic }
    }
}

impl Answers {
    /// Takes the labels that were picked, or what was typed, and returns whether the move goes on. `None` calls it off.
    pub fn take(&mut self, question: Question, answer: Option<Vec<String>>) -> bool {
        let Some(answer) = answer else {
            // The scores that were typed are not lost.
            self.has_stopped = true;
            return self.scores.iter().any(|(_, score)| score.is_some());
        };
        let is = |label: &str| answer.iter().any(|own| own == label);
        let picked = question.choices.into_iter().filter(|choice| is(&choice.label));
        let names: Vec<String> = picked.flat_map(|choice| choice.names).collect();
        match question.topic {
            Topic::Targets if is(SEVERAL) => self.wants_several = true,
            Topic::Targets | Topic::Circumstance if names.is_empty() => return false,
            Topic::Targets => self.targets = Some(names),
            Topic::Circumstance => self.rulings.circumstances.extend(names),
            Topic::Saves(savers) if is(ROLL_FOR_THEM) => self.rolled_for.extend(savers),
            Topic::Saves(savers) => {
                let (saved, failed): (Vec<_>, Vec<_>) =
                    savers.into_iter().partition(|one| names.contains(one));
                self.rulings.saved.extend(saved);
                self.rulings.failed.extend(failed);
            }
            Topic::Reaction(actor) if is(YES) => self.rulings.react.push(actor),
            Topic::Extra(feature) if is(YES) => self.rulings.with.push(feature),
            Topic::Reaction(name) | Topic::Extra(name) => self.declined.push(name),
            Topic::DeathSave => self.death_save = self.number(&answer, 1..=20),
            Topic::Score(name) => {
                let score = self.number(&answer, -999..=999);
                self.scores.extend(score.map(|score| (name, score)));
            }
        }
        true
    }

    /// An empty answer is one without a number. A wrong one is none, so the question comes again.
    fn number(&mut self, answer: &[String], range: std::ops::RangeInclusive<i32>) -> Option<Option<i32>> {
        let typed = answer.first().map_or("", |typed| typed.trim());
        let number = typed.parse().ok().filter(|number| range.contains(number));
        let is_wrong = number.is_none() && !typed.is_empty();
        self.slip = is_wrong.then(|| format!("{} cannot be rolled.", crate::diagnostic::quoted(typed)));
        (!is_wrong).then_some(number)
    }

    fn add_to(&self, rulings: &mut Rulings) {
        let own = self.rulings.clone();
        rulings.circumstances.extend(own.circumstances);
        rulings.saved.extend(own.saved);
        rulings.failed.extend(own.failed);
        rulings.react.extend(own.react);
        rulings.with.extend(own.with);
    }
}

/// As [`super::play`], but it asks where that would assume.
pub fn play_asking(
    file: &File,
    encounter: usize,
    mut request: Request,
    answers: &Answers,
    seed: u64,
    today: Date,
) -> Result<Progress, Refused> {
    answers.add_to(&mut request.rulings);
    let (own, fight) = readable(file, encounter)?;
    if let Some(question) = targets::fill_in(file, own, fight, &mut request, answers)? {
        return Ok(Progress::Ask(question));
    }
    let outcome = super::play(file, encounter, &request, &mut Roller::seeded(seed), today)?;
    if let Verb::DeathSave { row, natural: natural @ None } = &mut request.verb
        && !request.rulings.players
    {
        let Some(rolled) = answers.death_save else {
            let prompt = format!("{}'s death save, or nothing to have it rolled", fight.rows[*row].name);
            return Ok(Progress::Ask(Question::number(prompt, Topic::DeathSave, answers)));
        };
        *natural = rolled;
        return super::play(file, encounter, &request, &mut Roller::seeded(seed), today).map(Progress::Done);
    }
    let question = table::first_question(fight, &request, &outcome.record.assumptions, answers);
    Ok(question.map_or(Progress::Done(outcome), Progress::Ask))
}
