//! An `odds` block: its steps as one plan. Nothing is worked out here, so typing never waits for it.

use std::ops::Range;

use super::report::Report;
use crate::diagnostic::{Code, Diagnostic};
use crate::odds::{Attack, Extent, Link, Plan, Test};
use crate::syntax::{Block, D20Step, Document, Keep, Statement, Step};

#[derive(Clone, Debug)]
pub struct Question {
    pub lines: Range<usize>,
    pub title: Option<String>,
    /// A chain with one link for each of `steps`. `None` if an error keeps a line out.
    pub plan: Option<Plan>,
    pub steps: Vec<AskedStep>,
    /// This is the number of the `need` line, and the total that it asks for.
    pub need: Option<(usize, i64)>,
}

#[derive(Clone, Copy, Debug)]
pub struct AskedStep {
    pub line: usize,
    /// That an attack hits, or a save fails.
    pub chance: Option<(&'static str, f64)>,
}

impl Question {
    pub const TOO_LARGE: &str = "is past the limit of what can be worked out exactly";

    pub(super) fn read(block: &Block, document: &Document, report: &mut Report) -> Self {
        let mut question =
            Self { lines: block.lines.clone(), title: None, plan: None, steps: Vec::new(), need: None };
        let (mut links, mut extent, mut pool) = (Vec::new(), Extent::NOTHING, None);
        let is_clean = report.is_clean(|report| {
            let mut is_whole = true;
            for (number, line) in document.statements(block.lines.clone()) {
                let at = line.layout.code.on(number);
                let step = match &line.statement {
                    Statement::Step(written) => &written.step,
                    other => {
                        if let Statement::Odds(title) = other {
                            question.title = title.clone().or(block.heading.clone());
                        } else if line.keyword.is_none() {
                            report.add_faults(number, &line.faults);
                            is_whole = false;
                        }
                        continue;
                    }
                };
                let in_chain = matches!(step, Step::Keep(_) | Step::Multiply(_));
                let fault = match (step, pool) {
                    (Step::Need(total), _) => question
                        .need
                        .replace((number, (*total).into()))
                        .map(|_| ("This block already has a `need`", "Keep one of them.")),
                    (_, None) if in_chain => Some((
                        "This step has no dice to work on",
                        "Start the chain with a line like `10 dice`.",
                    )),
                    (Step::Pool(_), None) if links.is_empty() => pool.replace(number).and(None),
                    (_, Some(_)) | (Step::Pool(_), _) if !in_chain => Some((
                        "A chain of dice cannot be summed with anything else",
                        "Start another `odds` block for it.",
                    )),
                    _ => None,
                };
                if let Some((message, help)) = fault {
                    // After a line that cannot be read, a missing pool is no news.
                    if is_whole {
                        report.add(Diagnostic::new(Code::Misplaced, at, message).help(help));
                    }
                } else if let Some((link, plan, chance)) = link(step) {
                    let was_within = extent.is_within_limit();
                    extent = extent.then(link, plan.extent());
                    if was_within && !extent.is_within_limit() {
                        report.add(
                            Diagnostic::new(Code::Limit, at, format!("This {}", Self::TOO_LARGE))
                                .help("Use fewer dice, or smaller ones."),
                        );
                    }
                    links.push((link, plan));
                    question.steps.push(AskedStep { line: number, chance });
                }
            }
        });
        Self { plan: is_clean.then_some(Plan::Chain(links)), ..question }
    }
}

type Chance = Option<(&'static str, f64)>;

fn link(step: &Step) -> Option<(Link, Plan, Chance)> {
    Some(match step {
        Step::Pool(dice) => (Link::ADD, Plan::of(dice).not_negative(), None),
        Step::Multiply(dice) => (Link::Each, Plan::of(dice).not_negative(), None),
        Step::Keep(keep) => (Link::Each, kept(keep), None),
        Step::Roll(dice) => (Link::ADD, Plan::of(dice), None),
        Step::Attack(step) => {
            let attack = Attack {
                bonus: step.bonus,
                ac: step.against,
                mode: step.mode(),
                critical_from: step.critical_from,
            };
            (
                Link::ADD,
                repeated(step, attack.plan(|critical| damage(step, critical, false))),
                Some(("hits", attack.chance_to_hit())),
            )
        }
        Step::Save(step) => {
            let save = Test::saving_throw(step.bonus, step.against, step.mode());
            let saved = if step.half { damage(step, false, true) } else { Plan::fixed(0) };
            (
                Link::ADD,
                repeated(step, save.plan(saved, damage(step, false, false))),
                Some(("fails", save.chance_to_fail())),
            )
        }
        Step::Need(_) => return None,
    })
}

/// What one die becomes.
fn kept(keep: &Keep) -> Plan {
    let rerolled_under =
        (if keep.rerolls_failed { keep.needed } else { 0 }).max(if keep.rerolls_ones { 2 } else { 0 });
    let test =
        Test::die(keep.sides.unsigned_abs(), keep.needed.unsigned_abs(), rerolled_under.unsigned_abs());
    test.plan(Plan::fixed(keep.successes.into()), Plan::fixed((!keep.successes).into()))
}

fn repeated(step: &D20Step, once: Plan) -> Plan {
    if step.times == 1 { once } else { Plan::fixed(step.times.into()).then(Link::Each, once) }
}

/// With no damage written, each hit or failed save counts as 1. As in a fight, each type is halved on its own.
fn damage(step: &D20Step, critical: bool, half: bool) -> Plan {
    if step.damage.is_empty() {
        return Plan::fixed((!half).into());
    }
    let parts = step.damage.iter().map(|(dice, damage_type)| (*damage_type, Plan::damage(dice, critical)));
    Plan::sum(Plan::by_kind(parts).map(|(_, plan)| if half { plan.halved() } else { plan }))
}
