//! Holds the figures of a reading against the words of its source, to catch a miscopied one.

use std::collections::BTreeSet;

use enc::content::{Clause, Feature, Modifier, Number, RiderKind};
use enc::import::prose::{pattern, plain};

use crate::readings::Reading;

/// What has been found wrong in one edition.
#[derive(Default)]
pub struct Faults {
    messages: BTreeSet<String>,
    /// Each is a reading's place, and what it excuses.
    used_excuses: BTreeSet<(String, String)>,
}

impl Faults {
    pub fn add(&mut self, message: String) {
        self.messages.insert(message);
    }

    /// Reports something that a reading has and its source lacks, unless the reading excuses it.
    pub fn not_in_source<T>(&mut self, reading: &Reading<T>, owner: &str, what: &str) {
        if reading.excused.iter().any(|own| own == what) {
            self.used_excuses.insert((reading.place.clone(), what.to_owned()));
        } else {
            self.add(format!(
                "{}: {owner}: `{what}` is not in the source. If it is right, add `# Not in the source: {what}: why`",
                reading.place
            ));
        }
    }

    pub fn check_figures<T>(&mut self, reading: &Reading<T>, owner: &str, feature: &Feature, source: &str) {
        let source = pattern!(r"(\d) ?([+-]) ?(\d)").replace_all(&plain(source), "$1$2$3").into_owned();
        let printed =
            pattern!(r"\b\d*d\d+(?:[+-]\d+\b)?|dc (?:of |is )?\d+|(?: |\()[+-]\d+\b").find_iter(&source);
        let printed: Vec<String> = printed.map(|figure| spelled(figure.as_str())).collect();
        let clauses = [feature].into_iter().chain(&feature.also).flat_map(|part| &part.clauses);
        for figure in clauses.flat_map(figures).filter(|figure| !printed.contains(figure)) {
            self.not_in_source(reading, owner, &figure);
        }
    }

    /// An excuse that is not needed would hide a later slip.
    pub fn check_excuses<T>(&mut self, readings: &[Reading<T>]) {
        for reading in readings {
            for what in &reading.excused {
                if !self.used_excuses.contains(&(reading.place.clone(), what.clone())) {
                    self.add(format!("{}: `{what}` needs no excuse", reading.place));
                }
            }
        }
    }

    pub fn into_result(self) -> Result<(), String> {
        if self.messages.is_empty() { Ok(()) } else { Err(Vec::from_iter(self.messages).join("\n")) }
    }
}

/// Gives a printed figure as [`figures`] would.
fn spelled(printed: &str) -> String {
    match printed.trim_start_matches([' ', '(']) {
        dc if dc.starts_with("dc") => dc.replace("of ", "").replace("is ", ""),
        die if die.starts_with('d') => format!("1{die}"),
        other => other.to_owned(),
    }
}

/// Its attack bonus, its DCs and its dice, as in `+5`, `dc 13` and `2d6+3`.
fn figures(clause: &Clause) -> Vec<String> {
    let (mut dcs, mut dice): (Vec<Number>, Vec<String>) = (Vec::new(), Vec::new());
    match clause {
        Clause::Attack(bonus) if bonus.is_fixed() => return vec![format!("{:+}", bonus.fixed)],
        Clause::SpellAttack(bonus) => return vec![format!("{bonus:+}")],
        Clause::Save(save, _) | Clause::OwnSave(save) => dcs.push(save.dc),
        Clause::SpellDc(dc) => dcs.push(*dc),
        Clause::Dc(dc) => dcs.push((*dc).into()),
        Clause::Damage(damage) => dice.push(damage.dice.to_string()),
        Clause::Heal(own, _) | Clause::Reduce(own, _) => dice.push(own.to_string()),
        Clause::Grows(growth) => dice.push(growth.by.to_string()),
        Clause::Always(modifiers) => dice.extend(modifiers.iter().filter_map(dice_of)),
        Clause::Effect { effect, .. } => {
            dcs.extend(effect.dcs());
            dice.extend(effect.modifiers.iter().filter_map(dice_of));
        }
        Clause::Rider(rider) => match &rider.kind {
            RiderKind::Damage(damage) => dice.push(damage.dice.to_string()),
            RiderKind::Drain(_, own) | RiderKind::Heal(own, _) | RiderKind::Temp(own, _) => {
                dice.push(own.to_string())
            }
            _ => {}
        },
        _ => {}
    }
    let dcs = dcs.into_iter().filter(|dc| dc.is_fixed()).map(|dc| format!("dc {}", dc.fixed));
    let rolled =
        dice.iter().filter(|own| own.contains('d')).map(|own| own.trim_start_matches(['+', '-']).to_owned());
    dcs.chain(rolled).collect()
}

fn dice_of(modifier: &Modifier) -> Option<String> {
    match modifier {
        Modifier::Bonus { amount, .. } => Some(amount.to_string()),
        Modifier::Recurring(own) => Some(own.dice.to_string()),
        _ => None,
    }
}
