//! What has been read of a feature so far.

use crate::content::{Circumstance, Clause, SavingThrow};
use crate::import::prose::action::Action;

#[derive(Default)]
pub(super) struct Reader<'a> {
    pub name: &'a str,
    pub is_a_trait: bool,
    /// It is `None` where a mention of an action is not a use of it.
    pub actions: Option<&'a [Action]>,
    pub gives_conditions: bool,
    pub clauses: Vec<Clause>,
    /// The words that pick the target: an attack's heading, or the sentences up to the first figure.
    pub lead: String,
    pub save: Option<SavingThrow>,
    /// The sentence that calls for the save, if it may say that only some targets make it.
    pub rider: Option<String>,
    /// The save has been said to be repeated, so a failure from here on is a later one.
    pub repeats: bool,
    /// What is given apart from the rolls and their outcomes.
    pub remarks: Vec<Clause>,
    /// The outcome being described, and the index of its first clause.
    pub outcome: Outcome,
    pub outcome_start: usize,
}

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) enum Outcome {
    #[default]
    HitOrFailure,
    Worse(Circumstance),
    /// A success, or something that happens either way.
    Other,
}

impl Reader<'_> {
    pub(super) fn begin(&mut self, outcome: Outcome) {
        self.outcome = outcome;
        self.outcome_start = self.clauses.len();
    }
}
