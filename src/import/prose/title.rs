//! A feature's name, the usage notes in its brackets, and the named options that it offers.

use super::{Clause, Passage, Result, number, optional_number, pattern};

#[derive(Debug, PartialEq, Eq)]
pub struct Title {
    pub name: String,
    pub usage: Vec<Clause>,
}

/// Gives the passage with its title read, or one passage for each option that it offers.
pub fn split(passage: &Passage) -> Result<Vec<(Title, Passage)>> {
    let Passage { kind, name, text } = passage;
    let title = title(name)?;
    let (lead, options) = text.split_once('\n').unwrap_or((text, ""));
    let in_sequence = lead.contains("as detailed below");
    if !in_sequence && !lead.contains("uses one of the following") {
        return Ok(vec![(title, Passage { kind: *kind, name: name.clone(), text: text.clone() })]);
    }
    // Each step of a sequence comes once, while a choice keeps the usage of the whole.
    let usage = if in_sequence { vec![Clause::Uses { count: 1, in_lair: None }] } else { title.usage };
    let lead = lead.trim_end_matches([':', '.']);
    let options: Vec<_> = options.lines().filter(|line| !line.trim().is_empty()).collect();
    if options.is_empty() {
        return Err("it announces options, but none follow".to_owned());
    }
    options
        .into_iter()
        .map(|line| {
            let option = pattern!(r"^((?:[A-Z][a-z]+ ?){1,3})\. (.+)").captures(line);
            let option = option.ok_or_else(|| format!("an option has no name: `{line}`"))?;
            let passage =
                Passage { kind: *kind, name: option[1].to_owned(), text: format!("{lead}. {}", &option[2]) };
            Ok((Title { name: option[1].to_owned(), usage: usage.clone() }, passage))
        })
        .collect()
}

fn title(printed: &str) -> Result<Title> {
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
    Ok(Title { name: name.to_owned(), usage })
}

fn note(text: &str) -> Result<Option<Clause>> {
    Ok(Some(
        if let Some(found) = pattern!(r"(?i)^Recharges?:? (\d)(?: ?[-–—−] ?6| or 6)?$").captures(text) {
            Clause::Recharge(number(&found[1])?)
        } else if pattern!(r"(?i)^(Recharges? (after|on) a |1/)Short( or Long)? Rest$").is_match(text) {
            Clause::RechargeOnRest
        } else if let Some(found) =
            pattern!(r"(?i)^(\d+)(?:/| per )(?:Day|Long Rest)(?:, or (\d+)/Day in Lair)?$").captures(text)
        {
            Clause::Uses { count: number(&found[1])?, in_lair: optional_number(found.get(2))? }
        } else if let Some(found) = pattern!(r"(?i)^Costs (\d) Actions?$").captures(text) {
            Clause::LegendaryCost(number(&found[1])?)
        } else if let Some(name) = text.strip_prefix("Requires ") {
            Clause::Requires(name.to_owned())
        } else if pattern!(r" Form( Only)?$|^1/Turn$").is_match(text) {
            return Ok(None);
        } else {
            return Err(format!("unknown note `{text}`"));
        },
    ))
}
