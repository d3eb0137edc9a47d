//! Reads a request as a DM types it: `damage Goblin 1-2 7 fire`.

mod amounts;
mod completion;
mod save;

pub use completion::completions;

use super::naming::{LONGEST_NAME, distinct, first_name, name_of, rows, rows_and_text, split};
use super::refused::{Reason, Refused, did_you_mean, misnamed, misused, not_understood};
use super::rows::{readable, sheets};
use super::verb::{Request, Rulings, Verb};
use crate::combat::{Id, Sheet};
use crate::content::ActionId;
use crate::diagnostic::quoted;
use crate::model::{Encounter, Fight, File, RowNames, Source};
use crate::syntax::RowItem;
use crate::text::{key, list, nearest};

/// Each verb, and what follows it.
pub const VERBS: [(&str, &str); 15] = [
    ("init", "NAME N"),
    ("next", ""),
    ("damage", "NAMES N [TYPE] [, N TYPE] [critical]"),
    ("save", "NAMES ABILITY DC [DAMAGE TYPE] [half] [EFFECT]"),
    ("heal", "NAMES N"),
    ("add", "NAMES EFFECT"),
    ("remove", "NAMES EFFECT"),
    ("use", "NAME ACTION [TARGETS]"),
    ("deathsave", "NAME [ROLL]"),
    ("fled", "NAMES"),
    ("apply", ""),
    ("sort", ""),
    ("join", "[MONSTER]"),
    ("carry", ""),
    ("end", ""),
];

const MOST_WORDS: usize = 200;

impl Request {
    /// Flags may follow the words, as in the terminal. They add to `rulings`.
    pub fn read(
        file: &File,
        encounter: usize,
        typed: &[String],
        mut rulings: Rulings,
    ) -> Result<Self, Refused> {
        let text = format!(" {}", typed.join(" "));
        let mut parts = text.split(" --");
        let mut words = vec![parts.next().unwrap_or_default().to_owned()];
        for part in parts {
            let (flag, rest) = part.split_once([' ', '=']).unwrap_or((part, ""));
            let (switch, list) = match flag {
                "force" => (Some(&mut rulings.force), &mut words),
                "players" => (Some(&mut rulings.players), &mut words),
                "advantage" => (Some(&mut rulings.advantage), &mut words),
                "disadvantage" => (Some(&mut rulings.disadvantage), &mut words),
                "if" => (None, &mut rulings.circumstances),
                "with" => (None, &mut rulings.with),
                "react" => (None, &mut rulings.react),
                "slot" => {
                    let level = rest.trim().parse().ok().filter(|level| (1..=9).contains(level));
                    rulings.slot = Some(
                        level.ok_or_else(|| misused("After --slot comes a level from 1 to 9.".to_owned()))?,
                    );
                    continue;
                }
                "saved" => (None, &mut rulings.saved),
                "failed" => (None, &mut rulings.failed),
                _ => {
                    return Err(misused(format!(
                        "{} is not an option in a fight.",
                        quoted(&format!("--{flag}"))
                    )));
                }
            };
            switch.into_iter().for_each(|switch| *switch = true);
            list.push(if flag == "with" { rest.trim().trim_matches('"') } else { rest.trim() }.to_owned());
        }
        let request = Self { verb: Verb::read(file, encounter, &words)?, rulings };
        request
            .idle_flag()
            .map_or(Ok(request), |(flag, verbs)| Err(misused(format!("--{flag} goes only with {verbs}."))))
    }

    /// One that this verb would ignore, and the verbs that it is for.
    fn idle_flag(&self) -> Option<(&'static str, &'static str)> {
        let (rulings, uses) =
            (&self.rulings, matches!(self.verb, Verb::Use { .. } | Verb::Befall { is_a_hazard: true, .. }));
        let harms = uses
            || matches!(self.verb, Verb::Befall { .. })
            || matches!(&self.verb, Verb::Change { parts, .. } if parts.iter().all(|own| !own.change.heals));
        let flags = [
            (rulings.advantage && !uses, "advantage", "`use`"),
            (rulings.disadvantage && !uses, "disadvantage", "`use`"),
            (!rulings.circumstances.is_empty() && !uses, "if", "`use`"),
            (!rulings.with.is_empty() && !uses, "with", "`use`"),
            (rulings.slot.is_some() && !uses, "slot", "`use`"),
            (
                !rulings.react.is_empty() && !harms && !matches!(self.verb, Verb::Next | Verb::Apply),
                "react",
                "`use`, `save`, `damage`, `apply` and `next`",
            ),
            (!rulings.saved.is_empty() && !harms, "saved", "`use`, `save` and `damage`"),
            (!rulings.failed.is_empty() && !harms, "failed", "`use`, `save` and `damage`"),
        ];
        flags.into_iter().find_map(|(is_idle, flag, verbs)| is_idle.then_some((flag, verbs)))
    }
}

impl Verb {
    fn read(file: &File, encounter: usize, words: &[String]) -> Result<Self, Refused> {
        let words = split(words);
        let (verb, rest) =
            words.split_first().map_or((String::new(), &[][..]), |(verb, rest)| (verb.to_lowercase(), rest));
        let Some((_, usage)) = VERBS.iter().find(|(known, _)| *known == verb) else {
            let known = || VERBS.iter().map(|&(known, _)| known);
            let help = nearest(&verb, known()).map_or_else(
                || format!(" Try {}.", list(known(), "or")),
                |likely| did_you_mean(Some(likely)),
            );
            return Err(Refused::new(
                Reason::UnknownVerb,
                format!("{} is not something to do in a fight.{help}", quoted(&verb)),
            ));
        };
        if words.len() > MOST_WORDS {
            return Err(not_understood(format!("That is past the limit of {MOST_WORDS} words.")));
        }
        let wrong = || misused(format!("Write it like `{}`.", format!("{verb} {usage}").trim_end()));
        let (encounter, fight) = readable(file, encounter)?;
        let names = RowNames::of(fight);
        match (verb.as_str(), rest) {
            ("next", []) => Ok(Self::Next),
            ("apply", []) => Ok(Self::Apply),
            ("sort", []) => Ok(Self::Sort),
            ("end", []) => Ok(Self::End),
            ("carry", []) => Ok(Self::Carry),
            ("init", [name @ .., score]) if !name.is_empty() => {
                let score = score
                    .parse()
                    .ok()
                    .filter(|score: &i32| (-999..=999).contains(score))
                    .ok_or_else(wrong)?;
                Ok(Self::Score { row: names.one(&name_of(name)).map_err(misnamed)?, score })
            }
            ("join", _) => Ok(Self::Join((!rest.is_empty()).then(|| rest.join(" ")))),
            ("damage" | "heal", _) => {
                let (who, amounts) = rest.split_at(amounts::start(rest).ok_or_else(wrong)?);
                let (parts, []) = amounts::read(amounts, verb == "heal", true).ok_or_else(wrong)?? else {
                    return Err(wrong());
                };
                Ok(Self::Change { rows: distinct(rows(&names, who)?), parts })
            }
            ("save", _) => save::read(file, fight, &names, rest).ok_or_else(wrong)?,
            ("fled", [_, ..]) => Ok(Self::Add {
                rows: distinct(rows(&names, rest)?),
                items: full_items("fled", file, fight, &names)?,
            }),
            ("add", [_, _, ..]) => {
                let (rows, text) = rows_and_text(&names, rest)?;
                Ok(Self::Add { rows, items: full_items(&text, file, fight, &names)? })
            }
            ("remove", [_, _, ..]) => {
                rows_and_text(&names, rest).map(|(rows, name)| Self::Remove { rows, name })
            }
            ("use", [_, ..]) if let Some(sprung) = hazard(encounter, fight, &names, rest) => sprung,
            ("use", [_, ..]) => {
                action(&names, &sheets(&file.document, encounter, fight), rest, |id| &fight.rows[id].name)
            }
            ("deathsave", [_, ..]) => death_save(&names, rest),
            _ => Err(wrong()),
        }
    }
}

fn items(text: &str) -> Result<Vec<RowItem>, Refused> {
    RowItem::parse_all(text).map_err(|fault| not_understood(fault.sentences()))
}

/// The same, with all that the bare name of a spell stands for.
fn full_items(text: &str, file: &File, fight: &Fight, names: &RowNames) -> Result<Vec<RowItem>, Refused> {
    let mut items = items(text)?;
    for item in &mut items {
        if let RowItem::Effect(effect) = item
            && let Some(implied) = fight.implied_by(effect, names, &file.analysis.definitions)
        {
            **effect = implied;
        }
    }
    Ok(items)
}

/// A trap or an event has one thing to do, so its name is enough. It needs no row.
fn hazard(
    encounter: &Encounter,
    fight: &Fight,
    names: &RowNames,
    words: &[&str],
) -> Option<Result<Verb, Refused>> {
    let named = |words: &[&str]| {
        (1..=words.len().min(LONGEST_NAME)).rev().find_map(|length| {
            let (name, all) = (key(&name_of(&words[..length])), 0..encounter.hazards.len());
            let row = names.one(&name).ok();
            let source = row.and_then(|row| fight.rows[row].source);
            let is_it = |&index: &usize| match source {
                Some(source) => source == Source::Hazard(index),
                None => key(&encounter.hazards[index].name) == name,
            };
            Some(({ all }.find(is_it)?, row, length))
        })
    };
    let (index, row, length) = named(words)?;
    let feature = Box::new(encounter.hazards[index].action()?.clone());
    // Its name may be given again, as that of its action.
    let rest = &words[length..];
    let rest = &rest[named(rest).filter(|again| again.0 == index).map_or(0, |again| again.2)..];
    let rest = &rest[usize::from(rest.len() > 1 && ["on", "at"].contains(&rest[0]))..];
    Some(rows(names, rest).map(|targets| Verb::Befall {
        feature,
        source: row,
        is_a_hazard: true,
        targets: distinct(targets),
    }))
}

fn action<'a>(
    names: &RowNames,
    sheets: &[Sheet],
    words: &[&str],
    name: impl Fn(Id) -> &'a String,
) -> Result<Verb, Refused> {
    let lengths = |words: &[&str]| (1..=words.len().min(LONGEST_NAME)).rev();
    let actors: Vec<_> = lengths(words)
        .filter_map(|length| Some((names.one(&name_of(&words[..length])).ok()?, &words[length..])))
        .collect();
    for &(actor, rest) in &actors {
        for length in lengths(rest) {
            if let Some(action) = action_named(&sheets[actor], &name_of(&rest[..length])) {
                let targets = &rest[length..];
                let is_joined = targets.len() > 1 && ["on", "at"].contains(&targets[0]);
                return Ok(Verb::Use {
                    actor,
                    action,
                    targets: rows(names, &targets[usize::from(is_joined)..])?,
                });
            }
        }
    }
    let Some(&(actor, rest)) = actors.first() else {
        first_name(names, words, &mut Vec::new())?;
        return Err(not_understood(
            "Only one can act at a time. Write it like `use NAME ACTION [TARGETS]`.".to_owned(),
        ));
    };
    let known = || {
        sheets[actor]
            .actions
            .iter()
            .filter(|action| action.does_anything() && !action.repeats_a_name())
            .map(|action| action.name)
    };
    let likely = lengths(rest)
        .find_map(|length| nearest(&name_of(&rest[..length]), known()).map(|likely| (length, likely)));
    let typed = quoted(&name_of(&rest[..likely.map_or(rest.len().min(1), |(length, _)| length)]));
    let message = match (likely, known().next()) {
        (_, None) => format!(
            "{} has no actions written down. Roll at the table, and enter the result with `damage NAME N`.",
            name(actor)
        ),
        (Some((_, likely)), _) => {
            format!("{} has no action called {typed}.{}", name(actor), did_you_mean(Some(likely)))
        }
        _ if rest.is_empty() => format!("Which action? {} has {}.", name(actor), list(known(), "and")),
        _ => format!("{} has no action called {typed}, only {}.", name(actor), list(known(), "and")),
    };
    Err(Refused::new(Reason::UnknownAction, message))
}

/// By its name, or by words or a start that only one action has. `legendary Bite` tells two of one name apart.
fn action_named(sheet: &Sheet, name: &str) -> Option<ActionId> {
    let (wanted, all) = (key(name), 0..sheet.actions.len());
    let own = |index: usize| key(sheet.actions[index].name);
    let with_kind = |index: usize| format!("{} {}", sheet.actions[index].kind, own(index));
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut fitting = all.clone().filter(|&index| fits(&own(index)));
        fitting.next().filter(|&first| fitting.all(|other| own(other) == own(first)))
    };
    all.clone()
        .find(|&index| own(index) == wanted || with_kind(index) == wanted)
        .or_else(|| only(&|own| format!(" {own} ").contains(&format!(" {wanted} "))))
        .or_else(|| only(&|own| !wanted.contains(' ') && wanted.len() > 1 && own.starts_with(&wanted)))
        .map(ActionId)
}

fn death_save(names: &RowNames, words: &[&str]) -> Result<Verb, Refused> {
    let whole = names.one(&name_of(words));
    let rolled = words.split_last().and_then(|(last, name)| Some((name, last.parse::<i32>().ok()?)));
    let rolled = if whole.is_ok() { None } else { rolled };
    match rolled {
        Some((name, natural @ 1..=20)) => {
            Ok(Verb::DeathSave { row: names.one(&name_of(name)).map_err(misnamed)?, natural: Some(natural) })
        }
        Some((_, other)) => Err(not_understood(format!("A d20 cannot show {other}."))),
        None => Ok(Verb::DeathSave { row: whole.map_err(misnamed)?, natural: None }),
    }
}
