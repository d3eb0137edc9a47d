//! One trait or action: its title, its rolls, and whom it reaches.

use super::outcomes::Outcomes;
use super::{
    Nouns, Owner, Passage, circumstance, modifier, multiattack, sentence, spaced_out, spells, term_names,
    trigger,
};
use crate::content::{
    Amount, BuiltInPool, Capacity, Clause, Feature, FeatureKind, Gain, Number, Response, SavingThrow, Shape,
    Stage, slot_level,
};
use crate::text::{capitalised, counted, joined, list};

/// The number in a feature's last clause of one kind.
macro_rules! figure {
    ($feature:expr, $kind:ident) => {
        $feature.last(|clause| if let Clause::$kind(number) = clause { Some(*number) } else { None })
    };
}

pub fn passage(feature: &Feature, owner: &Owner) -> Passage {
    let (mut played, mut left) = (Vec::new(), Vec::new());
    let parts = feature.all_also().map(|part| (also(part, feature, owner), part));
    for (rule, part) in [(rule(feature, owner), feature)].into_iter().chain(parts) {
        let text = joined(part.text(), " ");
        // A trigger with no figures only leads up to its words.
        if rule.ends_with(':') && !text.is_empty() {
            left.push(format!("{rule} {text}"));
        } else {
            played.push(rule);
            left.push(text);
        }
    }
    let details = feature.all_words().flat_map(|words| words.details.iter().cloned());
    // A spell's details are its summary. Any others only add to the words.
    let has_only_words = played.iter().all(String::is_empty) && left.iter().any(|text| !text.is_empty());
    if has_only_words && feature.casting.is_none() {
        left.extend(details)
    } else {
        played.extend(details)
    }
    let lists = owner.creature.map(|creature| spells::lists_of(feature, creature)).unwrap_or_default();
    Passage {
        gives_spells: !lists.is_empty() || feature.known_spells().len() > 1,
        kind: feature.kind,
        name: feature.name.clone(),
        title: title(feature),
        rule: spaced_out(played) + &lists,
        text: spaced_out(left),
        automation: owner
            .creature
            .map_or_else(|| feature.automation(), |creature| creature.automation(feature)),
    }
}

fn also(part: &Feature, whole: &Feature, owner: &Owner) -> String {
    let kind = match part.kind {
        FeatureKind::Trait => None,
        FeatureKind::Action => Some("as an action".to_owned()),
        FeatureKind::Bonus => Some("as a bonus action".to_owned()),
        FeatureKind::Reaction => Some("as a reaction".to_owned()),
        FeatureKind::Legendary => Some("as a legendary action".to_owned()),
    };
    let notes = notes(part).into_iter().map(|note| match note.strip_prefix("Requires ") {
        Some(effect) if effect == whole.name => "while it lasts".to_owned(),
        Some(effect) => format!("while it bears {effect}"),
        None => note,
    });
    let label =
        joined((!part.name.is_empty()).then(|| part.name.clone()).into_iter().chain(notes).chain(kind), ", ");
    let as_the_whole = Feature { name: whole.name.clone(), casting: whole.casting.clone(), ..part.clone() };
    let limits = part.clauses.iter().filter_map(|clause| remark(clause, &as_the_whole, owner));
    let rule = spaced_out([figures(&as_the_whole, owner)].into_iter().chain(limits));
    if label.is_empty() { rule } else { spaced_out([format!("{}:", capitalised(&label)), rule]) }
}

/// All that its own figures say.
pub fn rule(feature: &Feature, owner: &Owner) -> String {
    let remarks = feature.all_clauses().filter_map(|clause| remark(clause, feature, owner));
    spaced_out([spells::lead(feature), figures(feature, owner)].into_iter().chain(remarks))
}

fn figures(feature: &Feature, owner: &Owner) -> String {
    let nouns = Nouns { owner: &owner.noun, target: trigger::target_noun(feature.stages()) };
    let steps = feature.steps().map(|names| {
        sentence(&format!("{} {}", owner.noun, multiattack::step(&Amount::Fixed(1), names, owner)))
    });
    let mut steps = joined(steps, " ");
    if feature.stages().contains(Stage::AboutToBeHit) && !steps.is_empty() {
        steps = format!("If that makes it miss: {steps}");
    }
    let own_save = figure!(feature, OwnSave).map(|save| {
        format!(
            "{} makes a DC {} {} save. If it fails:",
            capitalised(nouns.owner),
            save.dc,
            save.ability.name()
        )
    });
    let rolls = rolls(feature, nouns);
    let only_if = feature.only_if().map(|own| sentence(&circumstance::limit(own, nouns)));
    let rest = spaced_out([own_save.unwrap_or_default(), rolls, steps, only_if.unwrap_or_default()]);
    let Some(when) = feature.trigger() else { return rest };
    let lead = capitalised(&trigger::lead(feature, when, nouns));
    match trigger::responses(feature) {
        Some(responses) => spaced_out([format!("{lead}, {responses}."), rest]),
        None if rest.is_empty() => format!("{lead}:"),
        // A label such as `Dexterity Saving Throw:` keeps its capital.
        None if rest
            .split('.')
            .next()
            .is_some_and(|first| first.contains("Throw:") || first.contains("Roll:")) =>
        {
            format!("{lead}: {rest}")
        }
        None => format!("{lead}, {}", uncapitalised(&rest, nouns.owner)),
    }
}

fn uncapitalised(text: &str, name: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !text.starts_with(name) => first.to_lowercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

/// The attack, each save, and what follows from them.
fn rolls(feature: &Feature, nouns: Nouns) -> String {
    let (attack, mut whom) = (attack(feature), whom(feature));
    let has_save = feature.has(|clause| matches!(clause, Clause::Save(..)));
    let either_way =
        if attack.is_some() { Some("Hit or Miss:") } else { has_save.then_some("Failure or Success:") };
    // Wherever they are written, a fight gives these whatever is rolled.
    let (regardless, mut staged): (Vec<&Clause>, Vec<&Clause>) = feature.all_clauses().partition(|clause| {
        either_way.is_some() && matches!(clause, Clause::Heal(..) | Clause::Effect { on_self: true, .. })
    });
    // In `4d6 poison, save con 13, half` the damage is what the save is against.
    if let Some(place) = staged.iter().position(|clause| matches!(clause, Clause::Save(..)))
        && attack.is_none()
        && !staged[place + 1..].iter().any(|clause| clause.is_played() || clause.effect().is_some())
    {
        staged[..=place].rotate_right(1);
    }
    let mut text = Vec::from_iter(attack.clone());
    let mut success =
        Vec::from_iter(feature.has(|clause| *clause == Clause::Half).then(|| "Half damage.".to_owned()));
    // Each save starts a stage, which holds what happens when it fails.
    for stage in staged.chunk_by(|_, next| !matches!(next, Clause::Save(..) | Clause::OnSuccess)) {
        let outcomes = |save| Outcomes { feature, nouns, save };
        let (label, said) = match stage[0] {
            Clause::OnSuccess => {
                success.push(outcomes(None).sentences(stage, true));
                continue;
            }
            Clause::Save(save, only_if) => {
                let only_if = only_if.as_ref().map(|own| circumstance::words(own, nouns));
                text.push(saving_throw(*save, whom.take().into_iter().chain(only_if)));
                (Some("Failure:"), outcomes(Some(*save)).sentences(stage, true))
            }
            _ => (attack.as_ref().map(|_| "Hit:"), outcomes(None).sentences(stage, attack.is_some())),
        };
        if !said.is_empty() {
            text.extend(whom.take_if(|_| label.is_none() && !has_save).map(affects));
            text.push(spaced_out([label.unwrap_or_default(), &said]));
        }
    }
    if has_save && feature.has(|clause| *clause == Clause::Response(Response::Survive)) {
        success.push("It stays up with 1 Hit Point.".to_owned());
    }
    if !success.is_empty() {
        text.push(format!("Success: {}", spaced_out(success)));
    }
    if let Some(label) = either_way
        && !regardless.is_empty()
    {
        text.push(format!(
            "{label} {}",
            Outcomes { feature, nouns, save: None }.sentences(&regardless, true)
        ));
    }
    text.extend(whom.map(affects));
    spaced_out(text)
}

fn saving_throw(save: SavingThrow, more: impl Iterator<Item = String>) -> String {
    let dc =
        if save.dc.is_casters { "the spell save DC".to_owned() } else { format!("DC {}", number(save.dc)) };
    format!("{} Saving Throw: {}.", save.ability.name(), joined([dc].into_iter().chain(more), ", "))
}

fn number(number: Number) -> String {
    match number.fixed {
        _ if number.terms.is_empty() => number.fixed.to_string(),
        0 => term_names(number.terms),
        fixed => format!("{fixed} + {}", term_names(number.terms)),
    }
}

fn affects(whom: String) -> String {
    format!("It affects {whom}.")
}

/// Gives `30` or `20/60`.
fn range(feature: &Feature) -> Option<String> {
    feature.last(|clause| match clause {
        Clause::Range { normal, long } => Some(joined([normal].into_iter().chain(long), "/")),
        _ => None,
    })
}

fn title(feature: &Feature) -> String {
    match notes(feature).join("; ") {
        notes if notes.is_empty() => feature.name.clone(),
        notes => format!("{} ({notes})", feature.name),
    }
}

/// Its limits, as they stand in brackets after its name.
fn notes(feature: &Feature) -> Vec<String> {
    let uses = match (figure!(feature, Uses).map(number), figure!(feature, LairUses)) {
        (Some(uses), Some(more)) => Some(format!("{uses}/Day, or {more}/Day in Lair")),
        (Some(uses), None) => Some(format!("{uses}/Day")),
        (None, in_lair) => in_lair.map(|uses| format!("{uses}/Day in Lair")),
    };
    let note = |clause: &Clause| match clause {
        Clause::Recharge(6) => Some("Recharge 6".to_owned()),
        Clause::Recharge(least) => Some(format!("Recharge {least}–6")),
        Clause::RechargeOnRest => Some("Recharges after a Short or Long Rest".to_owned()),
        Clause::RestRestores(uses) => Some(format!("Regains {uses} after a Short Rest")),
        Clause::OnceATurn => Some("1/Turn".to_owned()),
        Clause::OnceARound => Some("1/Round".to_owned()),
        Clause::Cost { amount, pool } if BuiltInPool::named(pool) == Some(BuiltInPool::Legendary) => {
            Some(format!("Costs {amount} Actions"))
        }
        Clause::Requires(name) => Some(format!("Requires {name}")),
        _ => None,
    };
    uses.into_iter().chain(feature.all_clauses().filter_map(note)).collect()
}

fn attack(feature: &Feature) -> Option<String> {
    let bonus = match figure!(feature, Attack)? {
        bonus if bonus.is_casters => "the spell attack bonus".to_owned(),
        bonus if bonus.is_fixed() => format!("{bonus:+}"),
        bonus => number(bonus),
    };
    Some(match (figure!(feature, Reach), range(feature)) {
        (Some(reach), Some(range)) => {
            format!("Melee or Ranged Attack Roll: {bonus}, reach {reach} ft. or range {range} ft.")
        }
        (None, Some(range)) => format!("Ranged Attack Roll: {bonus}, range {range} ft."),
        // The rules give a reach of 5 feet to whatever names no other.
        (reach, None) => format!("Melee Attack Roll: {bonus}, reach {} ft.", reach.unwrap_or(5)),
    })
}

/// Gives `each creature in a 15-foot Cone`. An attack has given its distance already.
fn whom(feature: &Feature) -> Option<String> {
    if trigger::names_its_distance(feature) || (feature.casting.is_some() && !spells::is_aimed(feature)) {
        return None;
    }
    let reach = figure!(feature, Reach).map(|reach| format!("its reach of {reach}"));
    let within = if feature.is_an_attack() { None } else { range(feature).or(reach) };
    let within = within.map(|feet| format!(" within {feet} feet"));
    let willing = if feature.has(|clause| *clause == Clause::Willing) { "willing " } else { "" };
    let area = feature.all_clauses().find_map(area);
    let spares_allies = !feature.stages().is_disjoint(Stage::TurnStarts | Stage::TurnEnds)
        && !feature.has(|clause| *clause == Clause::FriendOrFoe);
    let is_magical =
        |clause: &Clause| matches!(clause, Clause::Damage(own) if own.magical || feature.casting.is_some());
    let has_rays = feature.has(is_magical)
        && area.is_none()
        && !feature.has(|clause| matches!(clause, Clause::Save(..)));
    let several = match figure!(feature, Targets) {
        Some(count @ 2..) if has_rays => {
            Some(format!("up to {count} creatures, striking {count} times in all,"))
        }
        Some(count @ 2..) => Some(format!("up to {count} {willing}creatures")),
        _ => None,
    };
    let words = match (area, several, within) {
        (None, None, None) => return None,
        (None, several, within) => {
            format!("{}{}", several.unwrap_or(format!("one {willing}creature")), within.unwrap_or_default())
        }
        (Some(area), several, within) => format!(
            "{} in {area}{}",
            several.unwrap_or(format!("each {willing}{}", if spares_allies { "enemy" } else { "creature" })),
            within.map(|within| format!(" at a point{within}")).unwrap_or_default()
        ),
    };
    Some(words.trim_end_matches(',').to_owned())
}

fn area(clause: &Clause) -> Option<String> {
    let Clause::Area(shape, feet) = clause else { return None };
    let article = if feet.to_string().starts_with('8') || matches!(feet, 11 | 18) { "an" } else { "a" };
    let radius = if matches!(shape, Shape::Sphere | Shape::Cylinder) { "-radius" } else { "" };
    Some(format!("{article} {feet}-foot{radius} {}", capitalised(&shape.to_string())))
}

fn improved(gain: Gain, amount: Number) -> String {
    let figure = match gain {
        Gain::Attack => "attack rolls",
        Gain::Damage => "the damage",
        Gain::Heal => "the healing",
        Gain::Dc => "the save DC",
        Gain::Half => return "deals half damage to someone who saves".to_owned(),
        Gain::HalfOnMiss => return "deals half damage on a miss".to_owned(),
        Gain::Magical => return "deals magical damage".to_owned(),
        Gain::RerollLowDice => return "rolls a 1 or a 2 on a damage die again, once".to_owned(),
        Gain::RaiseLowDice => return "counts a 1 or a 2 on a damage die as 3".to_owned(),
        Gain::Mastery => return "uses the mastery property".to_owned(),
    };
    format!("adds {} to {figure}", number(amount))
}

/// Says what holds whichever way the rolls go.
fn remark(clause: &Clause, feature: &Feature, owner: &Owner) -> Option<String> {
    let noun = &owner.noun;
    let is_a_spell = feature.casting.is_some();
    Some(sentence(&match clause {
        Clause::Dc(dc) => format!("it calls for a DC {dc} check"),
        Clause::Spellcasting(ability) if !is_a_spell => {
            format!("its spellcasting ability is {}", ability.name())
        }
        Clause::CasterLevel(level) if !is_a_spell => format!("caster level {level}"),
        Clause::SpellDc(dc) if !is_a_spell && !dc.is_casters => format!("spell save DC {}", number(*dc)),
        Clause::SpellAttack(bonus) if !is_a_spell => format!("{bonus:+} to hit with spell attacks"),
        Clause::Concentration if !is_a_spell => format!("it lasts while {noun} maintains Concentration"),
        Clause::Cast(length) if !is_a_spell => format!("casting it takes {length}"),
        Clause::Always(modifiers) => {
            format!("{noun} {}", list(modifiers.iter().map(|own| modifier(own, noun)), "and"))
        }
        Clause::ImmuneAfter { only_on_success: true } => {
            "a creature that makes the save is immune to this for a day".to_owned()
        }
        Clause::ImmuneAfter { only_on_success: false } => {
            "once a creature is rid of this, or makes the save, it is immune for a day".to_owned()
        }
        Clause::Cost { amount, pool } => match BuiltInPool::named(pool) {
            Some(BuiltInPool::HitPoints) => format!("it costs {amount} HP"),
            Some(BuiltInPool::Legendary) => return None,
            None if is_a_spell && slot_level(pool).is_some() => return None,
            None if owner.creature.is_some_and(|own| own.feature(pool).is_some()) => {
                format!("it takes a use of {pool}")
            }
            None if *amount == 1 && slot_level(pool).is_some() => format!("it takes one of its {pool}"),
            None => format!("it costs {amount} {pool}"),
        },
        Clause::Unless(types) => {
            let types = list(types.iter().map(|one| capitalised(one.into())), "or");
            format!("{types} damage stops this the next time")
        }
        Clause::Response(Response::Magical)
            if !feature.stages().contains(Stage::DealingDamage) && !is_a_spell =>
        {
            "this is magical".to_owned()
        }
        Clause::SaveMode(mode, only_if) => {
            let nouns = Nouns { owner: noun, target: "the target" };
            let when = only_if.as_ref().map(|own| circumstance::words(own, nouns)).unwrap_or_default();
            spaced_out([format!("the save has {}", capitalised(&mode.to_string())), when])
        }
        Clause::Holds(Capacity { most, is_exclusive }) => {
            let then = if *is_exclusive { ", and cannot use this on anyone else while it does" } else { "" };
            format!("it can hold {} at a time{then}", counted(most.unsigned_abs().into(), "creature"))
        }
        Clause::HalfOnMiss => "a miss deals half of that first damage, and does nothing else".to_owned(),
        Clause::Graze(dice, terms) => format!("a miss still deals {} damage", super::roll(dice, *terms)),
        Clause::CriticalOn(roll) => format!("{noun} scores a Critical Hit on a roll of {roll} or more"),
        Clause::WithMastery => {
            "all that goes beyond the damage of a hit takes mastery of this weapon".to_owned()
        }
        Clause::Improves(improvement) => {
            let gains = improvement.gains.iter().map(|&(gain, amount)| improved(gain, amount));
            format!("with {}, {noun} {}", improvement.of, list(gains, "and"))
        }
        Clause::FromZero => "this works even at 0 Hit Points".to_owned(),
        _ => return None,
    }))
}
