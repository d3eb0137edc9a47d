//! The lines of an `odds` block.

use std::fmt::{self, Display, Formatter};

use super::grammar::{Node, Pair, Rule};
use super::value::{self, ARMOR_CLASS, BONUS, FIGURE, Quantity, Read};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::dice::Dice;
use crate::rules::{AttackResult, DamageType, RollMode};
use crate::text::nearest;

const USUAL_SIDES: i32 = 6;

const SIDES: Quantity = Quantity { noun: "a die", range: 1..=1_000, example: "on d20" };
const TIMES: Quantity =
    Quantity { noun: "a number of times", range: 0..=1_000, example: "2x attack +4 vs ac 12" };
const CRITICAL: Quantity = Quantity { noun: "a roll for a critical hit", range: 2..=20, example: "crit 19" };
const NEED: Quantity =
    Quantity { noun: "a total", range: -1_000_000_000..=1_000_000_000, example: "need 20" };

#[derive(Clone, Debug, PartialEq)]
pub struct OddsLine {
    pub label: Option<String>,
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// `10 dice`
    Pool(Dice),
    /// `pass 3+` or `fail 5+`
    Keep(Keep),
    /// `x2`
    Multiply(Dice),
    Attack(D20Step),
    Save(D20Step),
    Roll(Dice),
    Need(i32),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keep {
    pub successes: bool,
    pub needed: i32,
    pub sides: i32,
    pub rerolls_ones: bool,
    pub rerolls_failed: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct D20Step {
    pub times: i32,
    pub bonus: i32,
    /// The AC or the DC.
    pub against: i32,
    pub damage: Vec<(Dice, Option<DamageType>)>,
    pub half: bool,
    pub advantage: bool,
    pub disadvantage: bool,
    pub critical_from: i32,
}

impl D20Step {
    pub fn mode(&self) -> RollMode {
        RollMode::of(self.advantage, self.disadvantage)
    }
}

pub(super) fn read(line: &Pair) -> Read<OddsLine> {
    let label = line.child(Rule::label).map(|label| label.as_str().trim_end().to_owned());
    let pair = value::required(line.clone().into_inner().find(|part| part.as_rule() != Rule::label), line)?;
    let step = match pair.as_rule() {
        Rule::dice_pool => Step::Pool(dice(&pair)?),
        Rule::multiplier => Step::Multiply(dice(&pair)?),
        Rule::plain_roll => {
            let expression = value::required(pair.child(Rule::labelled_expression), &pair)?;
            Step::Roll(value::dice(&value::raw(&expression), Code::InvalidValue)?)
        }
        Rule::need => Step::Need(NEED.of(&pair)?),
        Rule::keep => Step::Keep(keep(&pair)?),
        Rule::attack_step => Step::Attack(d20_step(&pair)?),
        Rule::save_step => Step::Save(d20_step(&pair)?),
        _ => return Err(unknown_step(&pair)),
    };
    Ok(OddsLine { label, step })
}

fn dice(pair: &Pair) -> Read<Dice> {
    value::dice(&value::raw(&value::required(pair.child(Rule::expression), pair)?), Code::InvalidValue)
}

fn keep(pair: &Pair) -> Read<Keep> {
    let mut keep = Keep {
        successes: pair.has(Rule::passes),
        needed: FIGURE.of(pair)?,
        sides: USUAL_SIDES,
        ..Keep::default()
    };
    for part in pair.clone().into_inner() {
        match part.as_rule() {
            Rule::die_size => keep.sides = SIDES.of(&part)?,
            Rule::reroll_ones => keep.rerolls_ones = true,
            Rule::reroll_failed => keep.rerolls_failed = true,
            Rule::stray_item => return Err(misplaced(&part, "`on d20`, `reroll 1s` and `reroll failed`")),
            _ => {}
        }
    }
    Ok(keep)
}

fn d20_step(pair: &Pair) -> Read<D20Step> {
    let is_attack = pair.as_rule() == Rule::attack_step;
    let mut step = D20Step { times: 1, critical_from: AttackResult::CRITICAL_FACE, ..D20Step::default() };
    let fitting = if is_attack {
        "damage, `advantage`, `disadvantage` and `crit 19`"
    } else {
        "damage, `half`, `advantage` and `disadvantage`"
    };
    for part in pair.clone().into_inner() {
        match part.as_rule() {
            Rule::repeats => step.times = TIMES.of(&part)?,
            Rule::d20_bonus => step.bonus = BONUS.read(&value::raw(&part))?,
            Rule::against => {
                step.against = if is_attack { ARMOR_CLASS.of(&part)? } else { FIGURE.of(&part)? }
            }
            Rule::advantage => step.advantage = true,
            Rule::disadvantage => step.disadvantage = true,
            Rule::halves if !is_attack => step.half = true,
            Rule::critical if is_attack => step.critical_from = CRITICAL.of(&part)?,
            Rule::step_damage => {
                let damage_type =
                    part.child(Rule::word).map(|word| super::feature::damage_type(&word)).transpose()?;
                step.damage.push((dice(&part)?, damage_type));
            }
            _ => return Err(misplaced(&part, fitting)),
        }
    }
    Ok(step)
}

fn misplaced(part: &Pair, fitting: &str) -> Diagnostic {
    let known = ["advantage", "disadvantage", "half", "reroll 1s", "reroll failed"]
        .into_iter()
        .filter(|word| fitting.contains(word));
    Diagnostic::at(
        Code::UnknownProperty,
        part.cols(),
        format!("{} has no meaning in this step", quoted(part.as_str())),
    )
    .suggest(nearest(part.as_str(), known))
    .help(format!("It can have {fitting}, each after a comma."))
}

fn unknown_step(pair: &Pair) -> Diagnostic {
    let steps = [
        "10 dice",
        "pass 3+",
        "fail 5+",
        "x2",
        "attack +4 vs ac 12, 1d6+2",
        "save +2 vs dc 13, 3d6, half",
        "roll 1d4",
        "need 20",
    ];
    let typed = pair.as_str().to_lowercase();
    let meant = steps
        .iter()
        .find(|step| step.split(' ').next().is_some_and(|word| word.len() > 2 && typed.contains(word)));
    let examples = meant.map_or_else(|| crate::text::list(steps.map(quoted), "or"), |step| quoted(step));
    Diagnostic::at(Code::InvalidValue, pair.cols(), format!("{} is not a step", quoted(pair.as_str())))
        .help(format!("Write one step on each line, like {examples}."))
}

impl Display for OddsLine {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        self.label.iter().try_for_each(|label| write!(out, "{label}: "))?;
        match &self.step {
            Step::Pool(dice) => write!(out, "{dice} dice"),
            Step::Multiply(dice) => write!(out, "x{}{dice}", if dice.is_fixed() { "" } else { " " }),
            Step::Roll(dice) => write!(out, "roll {dice}"),
            Step::Need(total) => write!(out, "need {total}"),
            Step::Attack(step) => step.write(out, "attack", "ac"),
            Step::Save(step) => step.write(out, "save", "dc"),
            Step::Keep(keep) => {
                write!(out, "{} {}+", if keep.successes { "pass" } else { "fail" }, keep.needed)?;
                let sides = format!(" on d{}", keep.sides);
                flags(
                    out,
                    [
                        (keep.sides != USUAL_SIDES, &sides),
                        (keep.rerolls_ones, ", reroll 1s"),
                        (keep.rerolls_failed, ", reroll failed"),
                    ],
                )
            }
        }
    }
}

impl D20Step {
    fn write(&self, out: &mut Formatter<'_>, verb: &str, figure: &str) -> fmt::Result {
        flags(out, [(self.times != 1, &format!("{}x ", self.times))])?;
        write!(out, "{verb} {:+} vs {figure} {}", self.bonus, self.against)?;
        for (dice, damage_type) in &self.damage {
            write!(out, ", {dice}")?;
            damage_type.iter().try_for_each(|damage_type| write!(out, " {damage_type}"))?;
        }
        let critical =
            (self.critical_from != AttackResult::CRITICAL_FACE, &*format!(", crit {}", self.critical_from));
        flags(
            out,
            [
                (self.half, ", half"),
                (self.advantage, ", advantage"),
                (self.disadvantage, ", disadvantage"),
                critical,
            ],
        )
    }
}

fn flags<const N: usize>(out: &mut Formatter<'_>, all: [(bool, &str); N]) -> fmt::Result {
    all.into_iter().filter(|&(is_set, _)| is_set).try_for_each(|(_, text)| out.write_str(text))
}
