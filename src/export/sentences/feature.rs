//! One trait or action: its title, its rolls, and whom it reaches.

use super::outcomes::Outcomes;
use super::{Owner, Passage, ability_name, multiattack, sentence};
use crate::content::{Amount, Clause, Feature, Shape};
use crate::text::{capitalised, joined, list};

/// The number in a feature's last clause of one kind.
macro_rules! figure {
    ($feature:expr, $kind:ident) => {
        $feature
            .clauses
            .iter()
            .rev()
            .find_map(|clause| if let Clause::$kind(number) = clause { Some(*number) } else { None })
    };
}

pub fn passage(feature: &Feature, owner: &Owner) -> Passage {
    let (attack, mut whom) = (attack(feature), whom(feature));
    let mut text = Vec::new();
    let has_save = feature.clauses.iter().any(|clause| matches!(clause, Clause::Save(_)));
    let either_way =
        if attack.is_some() { Some("Hit or Miss:") } else { has_save.then_some("Failure or Success:") };
    // Wherever they are written, a fight gives these whatever is rolled.
    let (regardless, staged): (Vec<_>, Vec<_>) = feature.clauses.iter().cloned().partition(|clause| {
        either_way.is_some() && matches!(clause, Clause::Heal(..) | Clause::Effect { on_self: true, .. })
    });
    // Each save starts a stage, which holds what happens when it fails.
    for stage in staged.chunk_by(|_, next| !matches!(next, Clause::Save(_))) {
        let save = if let Some(Clause::Save(save)) = stage.first() { Some(*save) } else { None };
        let outcomes = Outcomes { feature, owner, save };
        let label = match (save, &attack) {
            (Some(save), _) => {
                let whom = whom.take().map(|whom| format!(", {whom}")).unwrap_or_default();
                text.push(format!("{} Saving Throw: DC {}{whom}.", ability_name(save.ability), save.dc));
                Some("Failure:")
            }
            (None, Some(_)) => Some("Hit:"),
            (None, None) => None,
        };
        let said = outcomes.sentences(stage, label.is_some());
        if !said.is_empty() {
            text.extend(whom.take_if(|_| label.is_none()).map(affects));
            text.push(joined(label.into_iter().chain([said.as_str()]), " "));
        }
    }
    text.extend(feature.clauses.contains(&Clause::Half).then(|| "Success: Half damage.".to_owned()));
    if let Some(label) = either_way.filter(|_| !regardless.is_empty()) {
        let said = Outcomes { feature, owner, save: None }.sentences(&regardless, true);
        text.push(format!("{label} {said}"));
    }
    text.extend(whom.map(affects));
    text.extend(feature.clauses.iter().filter_map(|clause| remark(clause, owner)));
    Passage { name: title(feature), text: joined(attack.into_iter().chain(text), " ") }
}

fn affects(whom: String) -> String {
    format!("It affects {whom}.")
}

/// `30`, `20/60`.
fn range(feature: &Feature) -> Option<String> {
    feature.clauses.iter().rev().find_map(|clause| match clause {
        Clause::Range { normal, long } => Some(joined([normal].into_iter().chain(long), "/")),
        _ => None,
    })
}

fn title(feature: &Feature) -> String {
    let note = |clause: &Clause| match clause {
        Clause::Recharge(6) => Some("Recharge 6".to_owned()),
        Clause::Recharge(least) => Some(format!("Recharge {least}–6")),
        Clause::RechargeOnRest => Some("Recharges after a Short or Long Rest".to_owned()),
        Clause::Uses(uses) => Some(match figure!(feature, LairUses) {
            Some(more) => format!("{uses}/Day, or {more}/Day in Lair"),
            None => format!("{uses}/Day"),
        }),
        Clause::LairUses(uses) if figure!(feature, Uses).is_none() => Some(format!("{uses}/Day in Lair")),
        Clause::Cost { amount, pool } if pool.eq_ignore_ascii_case("legendary") => {
            Some(format!("Costs {amount} Actions"))
        }
        Clause::Requires(name) => Some(format!("Requires {name}")),
        _ => None,
    };
    match joined(feature.clauses.iter().filter_map(note), "; ") {
        notes if notes.is_empty() => feature.name.clone(),
        notes => format!("{} ({notes})", feature.name),
    }
}

fn attack(feature: &Feature) -> Option<String> {
    let bonus = figure!(feature, Attack)?;
    Some(match (figure!(feature, Reach), range(feature)) {
        (Some(reach), Some(range)) => {
            format!("Melee or Ranged Attack Roll: {bonus:+}, reach {reach} ft. or range {range} ft.")
        }
        (None, Some(range)) => format!("Ranged Attack Roll: {bonus:+}, range {range} ft."),
        // The rules give a reach of 5 feet to whatever names no other.
        (reach, None) => format!("Melee Attack Roll: {bonus:+}, reach {} ft.", reach.unwrap_or(5)),
    })
}

/// `each creature in a 15-foot Cone`. An attack has given its distance already.
fn whom(feature: &Feature) -> Option<String> {
    let reach = figure!(feature, Reach).map(|reach| format!("its reach of {reach}"));
    let within = if feature.is_an_attack() { None } else { range(feature).or(reach) };
    let within = within.map(|feet| format!(" within {feet} feet"));
    let several = figure!(feature, Targets).filter(|count| *count != 1);
    let several = several.map(|count| format!("up to {count} creatures"));
    match (feature.clauses.iter().find_map(area), several, within) {
        (None, None, None) => None,
        (None, several, within) => {
            Some(format!("{}{}", several.as_deref().unwrap_or("one creature"), within.unwrap_or_default()))
        }
        (Some(area), several, within) => Some(format!(
            "{} in {area}{}",
            several.as_deref().unwrap_or("each creature"),
            within.map(|within| format!(" at a point{within}")).unwrap_or_default()
        )),
    }
}

fn area(clause: &Clause) -> Option<String> {
    let Clause::Area(shape, feet) = clause else { return None };
    let article = if feet.to_string().starts_with('8') || matches!(feet, 11 | 18) { "an" } else { "a" };
    match shape {
        Shape::Cone | Shape::Line | Shape::Cube | Shape::Emanation => {
            Some(format!("{article} {feet}-foot {}", capitalised(&shape.to_string())))
        }
        Shape::Sphere | Shape::Cylinder => {
            Some(format!("{article} {feet}-foot-radius {}", capitalised(&shape.to_string())))
        }
    }
}

/// What holds whichever way the rolls go.
fn remark(clause: &Clause, owner: &Owner) -> Option<String> {
    let noun = &owner.noun;
    Some(sentence(&match clause {
        Clause::Use(names) => format!("{noun} {}", multiattack::step(&Amount::Fixed(1), names, owner)),
        Clause::Dc(dc) => format!("it calls for a DC {dc} check"),
        Clause::SpellDc(dc) => format!("spell save DC {dc}"),
        Clause::SpellAttack(bonus) => format!("{bonus:+} to hit with spell attacks"),
        Clause::Concentration => format!("it lasts while {noun} maintains Concentration"),
        Clause::Cast(length) => format!("casting it takes {length}"),
        Clause::Cost { amount, pool } if pool.eq_ignore_ascii_case("hp") => format!("it costs {amount} HP"),
        Clause::Cost { amount, pool } if !pool.eq_ignore_ascii_case("legendary") => {
            format!("it costs {amount} {pool}")
        }
        Clause::Unless(types) => {
            let types = list(types.iter().map(|one| capitalised(&one.to_string())), "or");
            format!("if {noun} takes {types} damage, this trait doesn't function on its next turn")
        }
        Clause::FromZero => "this works even at 0 Hit Points".to_owned(),
        _ => return None,
    }))
}
