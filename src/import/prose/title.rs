//! A feature's name, the usage notes in its brackets, and the named options that it offers.

use super::text::{Result, number, optional_number};
use crate::content::{Clause, FeatureKind, Requirement};
use crate::pattern;

/// A feature as printed. The name still has its bracketed notes.
#[derive(Clone)]
pub struct Passage {
    pub kind: FeatureKind,
    pub name: String,
    pub text: String,
}

/// A feature, or one of the options that it offers, with the notes on its name read.
#[derive(Clone)]
pub struct Part {
    pub kind: FeatureKind,
    pub name: String,
    pub usage: Vec<Clause>,
    pub text: String,
}

impl Part {
    pub fn is_multiattack(&self) -> bool {
        self.name.to_lowercase().starts_with("multiattack")
    }
}

/// Gives the passage with its title read, or one part for each option that it offers.
pub fn split(passage: &Passage) -> Result<Vec<Part>> {
    let Passage { kind, name, text } = passage;
    let (name, usage) = title(name)?;
    let (lead, options) = text.split_once('\n').unwrap_or((text, ""));
    let in_sequence = lead.contains("as detailed below");
    if !in_sequence && !lead.contains("uses one of the following") {
        return Ok(vec![Part { kind: *kind, name, usage, text: text.clone() }]);
    }
    // Each step of a sequence comes once.
    let usage = if in_sequence { vec![Clause::Uses(1.into())] } else { usage };
    let lead = lead.trim_end_matches([':', '.']);
    let options: Vec<_> = options.lines().filter(|line| !line.trim().is_empty()).collect();
    if options.is_empty() {
        return Err("it announces options, but none follow".to_owned());
    }
    let mut parts: Vec<Part> = Vec::new();
    for line in options {
        let option = pattern!(r"^((?:[A-Z][a-z]+ ?){1,3})\. (.+)").captures(line);
        let option = option.ok_or_else(|| format!("an option has no name: `{line}`"))?;
        // The options of a choice share one limit, which the first of them holds.
        let usage = match (parts.first(), &usage[..]) {
            (Some(first), [Clause::Recharge(_) | Clause::RechargeOnRest | Clause::Uses(_)])
                if !in_sequence =>
            {
                vec![Clause::Cost { amount: 1, pool: first.name.clone() }]
            }
            _ => usage.clone(),
        };
        parts.push(Part {
            kind: *kind,
            name: option[1].to_owned(),
            usage,
            text: format!("{lead}. {}", &option[2]),
        });
    }
    Ok(parts)
}

fn title(printed: &str) -> Result<(String, Vec<Clause>)> {
    let name = printed.split(" (").next().unwrap_or(printed).trim();
    if name.is_empty() || name.contains([':', ',', '#']) {
        return Err(format!("`{name}` cannot be a name"));
    }
    let mut usage = Vec::new();
    for brackets in pattern!(r"\((.*?)\)").captures_iter(printed) {
        for text in brackets[1].split("; ") {
            usage.extend(note(text)?);
        }
    }
    Ok((name.to_owned(), usage))
}

fn note(text: &str) -> Result<Vec<Clause>> {
    Ok(vec![if let Some(found) = pattern!(r"(?i)^Recharges?:? (\d)(?: ?[-–—−] ?6| or 6)?$").captures(text)
    {
        Clause::Recharge(number(&found[1])?)
    } else if pattern!(r"(?i)^(Recharges? (after|on) a |1/)Short( or Long)? Rest$").is_match(text) {
        Clause::RechargeOnRest
    } else if let Some(found) =
        pattern!(r"(?i)^(\d+)(?:/| per )(?:Day|Long Rest)(?:, or (\d+)/Day in Lair)?$").captures(text)
    {
        let uses = Clause::Uses(number::<i32>(&found[1])?.into());
        return Ok([uses].into_iter().chain(optional_number(found.get(2))?.map(Clause::LairUses)).collect());
    } else if let Some(found) = pattern!(r"(?i)^Costs (\d) Actions?$").captures(text) {
        Clause::Cost { amount: number(&found[1])?, pool: "legendary".to_owned() }
    } else if let Some(name) = text.strip_prefix("Requires ") {
        Clause::Requires(Requirement::named(name))
    } else if text.eq_ignore_ascii_case("1/Turn") {
        Clause::OnceATurn
    } else if text.eq_ignore_ascii_case("1/Round") {
        Clause::OnceARound
    } else if pattern!(r" Form( Only)?$").is_match(text) {
        return Ok(Vec::new());
    } else {
        return Err(format!("unknown note `{text}`"));
    }])
}

/// Parts a name's bracketed notes into those that we can read, and the others. Each comes in brackets.
pub fn sort_notes(notes: &str) -> (String, String) {
    let each = notes.split(['(', ')', ';']).map(str::trim).filter(|text| !text.is_empty());
    let each = each.flat_map(|text| if note(text).is_ok() { vec![text] } else { text.split(", ").collect() });
    let (known, others): (Vec<_>, Vec<_>) = each.partition(|text| note(text).is_ok());
    let bracketed =
        |all: Vec<&str>, joint| if all.is_empty() { String::new() } else { format!("({})", all.join(joint)) };
    (bracketed(known, "; "), bracketed(others, ", "))
}
