//! What the DM is told of, because the rows do not say enough to play it.

use schemars::JsonSchema;
use serde::Serialize;

use super::dm::Dm;
use crate::combat::{Action, ActiveEffect, Battle, Id, Moment, Prompt};
use crate::content::{Circumstance, Feature, FeatureKind, Modifier, Spell, Timing};
use crate::describe::{self, Owner};
use crate::text::{joined, list};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Reminder {
    /// Whose feature or effect it is about.
    pub actor: String,
    pub feature: String,
    pub text: String,
}

impl Reminder {
    pub(super) fn of_feature(battle: &Battle<Dm>, action: &Action, moment: &Moment, prompt: Prompt) -> Self {
        let (actor, name) = (battle.name(moment.owner), action.name);
        let rule = action.feature.map(|own| describe::rule(own, &Owner::called(actor))).unwrap_or_default();
        let target = match moment.other {
            _ if !action.is_aimed() || action.guard != 0 => String::new(),
            Some(other) => format!(" {}", battle.name(other)),
            None => " NAMES".to_owned(),
        };
        let command = format!("`use {actor} {name}{target}`");
        let text = match prompt {
            Prompt::Text => format!("Yours to play, from {actor}'s {name}: {}", joined(&action.text, " ")),
            Prompt::Available => format!("While it lasts, {actor} has {name}: {command}."),
            Prompt::Rule if let Some(spells @ [_, _, ..]) = action.feature.map(|own| own.known_spells()) => {
                let spells = list(spells.iter().map(|spell| &spell.name), "or");
                format!(
                    "Yours to play, from {actor}'s {name}: {spells}. It is paid for. To have a spell played, name it in place of {name}."
                )
            }
            Prompt::Rule => format!("Yours to play, from {actor}'s {name}: {rule}"),
            Prompt::Unknown(word) if action.is_a_response() || moment.using.is_some() => {
                let word =
                    if *word == Circumstance::SneakAttack { &Circumstance::AllyAdjacent } else { word };
                format!(
                    "{actor}'s {name} was left out. It applies {}: give `--if {word}`.",
                    describe::circumstance(word, actor)
                )
            }
            Prompt::Passed if action.is_a_response() || moment.using.is_some() => match action.kind {
                FeatureKind::Reaction => format!(
                    "{actor} could have taken its reaction, {name}. {rule} To play it, give `--react {}`.",
                    one_argument(actor)
                ),
                _ if !action.is_a_response() && !action.adds_to_a_hit() => {
                    format!("{actor} can use {name}. {rule} Play it with {command}.")
                }
                _ => format!(
                    "{actor} could have used {name}. {rule} To play it, give `--with {}`.",
                    one_argument(name)
                ),
            },
            Prompt::Passed if action.kind == FeatureKind::Reaction => {
                format!("{actor} can take its reaction, {name}. {rule} Play it with {command}.")
            }
            Prompt::PerhapsHit if action.guard != 0 => {
                let ac = battle[moment.owner]
                    .status
                    .ac
                    .map_or(format!("{:+}", action.guard), |ac| (ac + action.guard).to_string());
                format!(
                    "If that was a hit, {actor}'s {name} could have made its AC {ac}. Spend it with {command}."
                )
            }
            Prompt::PerhapsHit if action.is_a_response() && action.kind == FeatureKind::Reaction => format!(
                "If that was a hit, {actor} could have taken its reaction, {name}. {rule} To play it, give `--react {}`.",
                one_argument(actor)
            ),
            Prompt::PerhapsHit if !action.has_figures() => {
                format!("If that was a hit, {actor}'s {name} may apply. {rule}")
            }
            Prompt::PerhapsHit => {
                format!("If that was a hit, {actor}'s {name} may apply. {rule} Play it with {command}.")
            }
            Prompt::Passed | Prompt::Unknown(_) | Prompt::WhoIsNear => {
                format!("{actor}'s {name} may apply now. {rule} Play it with {command}.")
            }
        };
        Self { actor: actor.to_owned(), feature: name.to_owned(), text }
    }

    pub(super) fn of_hazard(name: &str, action: &Feature) -> Self {
        let text = format!(
            "{name}: {} Play it with `use {name} NAMES`.",
            describe::rule(action, &Owner::called(name))
        );
        Self { actor: name.to_owned(), feature: action.name.clone(), text }
    }

    pub(super) fn of_guesses(actor: &str, action: &str) -> Self {
        let text = format!(
            "{actor}'s scores are not written, so {action} has typical figures. They go on {actor}'s line, like `int 18`."
        );
        Self { actor: actor.to_owned(), feature: action.to_owned(), text }
    }

    /// `part` is one of the spell's later rules. With none, it is about the spell's own words.
    pub(super) fn of_spell(bearer: &str, spell: &Spell, part: Option<&Feature>) -> Self {
        let (name, owner) = (&spell.feature.name, Owner::called(bearer));
        let words = match part {
            Some(part) => describe::passage(part, &owner).plain(),
            None => joined(&spell.feature.words.text, " "),
        };
        Self {
            actor: bearer.to_owned(),
            feature: name.clone(),
            text: format!("Yours to play, from {name} on {bearer}: {words}"),
        }
    }

    /// There is none if the event says it all: the DC is known, and a failure changes nothing.
    pub(super) fn of_save(battle: &Battle<Dm>, bearer: Id, active: ActiveEffect) -> Option<Self> {
        let (actor, effect, save) = (battle.name(bearer), active.effect, active.effect.save_ends?);
        let mut sentences = Vec::new();
        if !save.dc.is_fixed() {
            let caster = active.source.map_or("the caster", |source| battle.name(source));
            let save = describe::a_save(save.ability);
            sentences.push(format!("{actor} must make {save} against {caster}'s spell save DC. If it succeeds: `remove {actor} {}`.", effect.name));
        }
        for modifier in &effect.modifiers {
            match modifier {
                Modifier::Then(next) => sentences.push(format!(
                    "If {actor} fails the save against {}: `add {actor} {next}`.",
                    effect.name
                )),
                Modifier::Recurring(own) if own.timing == Timing::FailedSave => sentences.push(format!(
                    "Yours to play, from {}: {actor} {}.",
                    effect.name,
                    describe::modifier(modifier, "its source")
                )),
                _ => {}
            }
        }
        (!sentences.is_empty()).then(|| Self {
            actor: actor.to_owned(),
            feature: effect.name.clone(),
            text: sentences.join(" "),
        })
    }
}

/// A shell would split a name of several words.
fn one_argument(name: &str) -> String {
    if name.contains([' ', '\'']) { format!("\"{name}\"") } else { name.to_owned() }
}
