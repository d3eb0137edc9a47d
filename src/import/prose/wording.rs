//! Mends what homebrew and copying commonly do to the books' wording.

use regex::Captures;

use super::dice;
use super::markup::without_markup;
use crate::pattern;
use crate::rules::Ability;

pub fn usual_wording(text: &str) -> String {
    let mut text = without_markup(text)
        .replace("ft .", "ft.")
        .replace(['*', '_', '\u{ad}'], "")
        .replace('−', "-")
        .replace('\u{a0}', " ");
    let mends = [
        (pattern!(r"(Attack|Attack Roll|Hit): *"), "$1: "),
        (pattern!(r"(\d)(ft|feet)\b"), "$1 $2"),
        (pattern!(r"to hit,[, ]*(?:reach )?(\d+ ft)"), "to hit, reach $1"),
        (pattern!(r"(to hit, [^.:]+ ft\.,? one (?:target|creature)), (\d+ \(\d)"), "$1. Hit: $2"),
        (pattern!(r"\bDC(\d)"), "DC $1"),
        (pattern!(r"(\d) ft\b\.? Hit:"), "$1 ft. Hit:"),
        (pattern!(r"(\d),(\d\d\d(?:/| ft| feet))"), "$1$2"),
        // Scanning takes a 1 for a letter. The printed average still checks the dice.
        (pattern!(r"(\d) ?\([lI]d(\d)"), "$1 (1d$2"),
        (pattern!(r"(\d)\((\d+d\d)"), "$1 ($2"),
        (pattern!(r"([\d)] (?i:<type>))(,? (?:plus|and) \d)"), "$1 damage$2"),
        (pattern!(r"\b((?i:<ability>) saving throw) \((DC \d+)\)"), "$2 $1"),
    ];
    for (pattern, usual) in mends {
        text = pattern.replace_all(&text, usual).into_owned();
    }
    let text = pattern!(r"(DC \d+) (?i:(str|dex|con|int|wis|cha)[a-z]* sav(?:e|ing throw))\b")
        .replace_all(&text, save);
    pattern!(r"(Hit: |plus |takes? |taking |Failure: )\(?(<dice>)\)?( (?i:<type>) damage)")
        .replace_all(&text, with_average)
        .trim()
        .to_owned()
}

fn save(found: &Captures) -> String {
    match found[2].parse::<Ability>() {
        Ok(ability) => format!("{} {} saving throw", &found[1], ability.name()),
        Err(_) => found[0].to_owned(),
    }
}

fn with_average(found: &Captures) -> String {
    match dice::read(&found[2]).ok().and_then(|dice| Some((dice.average()?, dice))) {
        Some((average, dice)) => format!("{}{average} ({dice}){}", &found[1], &found[3]),
        None => found[0].to_owned(),
    }
}
