//! Mends what homebrew and copying commonly do to the books' wording.

use regex::Captures;

use super::markup::without_markup;
use super::{dice, heading};
use crate::pattern;
use crate::rules::Ability;

pub fn usual_wording(text: &str) -> String {
    let mut text = without_markup(text)
        .replace("ft .", "ft.")
        .replace(['*', '_', '\u{ad}'], "")
        .replace('−', "-")
        .replace('\u{a0}', " ");
    let mends = [
        (pattern!(r"(Attack|Attack Roll|Hit|Failure|Success): *"), "$1: "),
        (pattern!(r"(\d)(ft|feet)\b"), "$1 $2"),
        (pattern!(r"(\d)['’′]([^s\d]|$)"), "$1 ft.$2"),
        (pattern!(r"(\d)(?:[ -]ft\.?|-? foot) (cone|line|cube|radius|sphere|emanation)"), "$1-foot $2"),
        // Some books have lost their commas, and kept the space on either side.
        (pattern!(r"([a-z\d)])  ([a-z\d])"), "$1, $2"),
        (pattern!(r"\bFail: "), "On a failure, "),
        (
            pattern!(
                r"\b(On a (?:failure|failed save|success|successful save)|Until th(?:is|e) grapple ends) "
            ),
            "$1, ",
        ),
        (pattern!(r"(^|[.,] |\b(?:and|if|If) )target (is|must|takes|has|can)\b"), "${1}the target $2"),
        (pattern!(r"\. Target (is|must|takes|has|can)\b"), ". The target $1"),
        (
            pattern!(r"\bTarget: (DC \d+ \w+ save) or (<condition>)"),
            "The target must succeed on a $1 or be $2",
        ),
        (pattern!(r"\bmust make (DC \d)"), "must make a $1"),
        (pattern!(r"\b(<condition>) (\d+ min)"), "$1 for $2"),
        (pattern!(r"(\d) min\b"), "$1 minute"),
        (
            pattern!(r"\bre-save at end of each of its turns,? success ends effect( on itself)?"),
            "repeat the saving throw at the end of each of its turns, ending the effect on itself on a success",
        ),
        (
            pattern!(r" \(DC (\d+) ((?i:<ability>)) sav(?:e|ing throw) ends\)\."),
            ". It makes a $2 save (DC $1) as each of its turns ends, and a success ends this.",
        ),
        (pattern!(r"\bMed\b"), "Medium"),
        (pattern!(r"\bif used two-handed"), "if used with two hands"),
        (pattern!(r"\b(save|saving throw) taking\b"), "$1, taking"),
        (pattern!(r"\bhalf damage if made\b"), "half damage on a success"),
        (pattern!(r"((?i:<type>)(?: damage)?) \+ (\d+ \(\d)"), "$1 plus $2"),
        (pattern!(r"\bDC(\d)"), "DC $1"),
        (pattern!(r"(\d) ft\b\.? Hit:"), "$1 ft. Hit:"),
        (pattern!(r"(\d),(\d\d\d(?:/| ft| feet))"), "$1$2"),
        // Scanning takes a 1 for a letter. The printed average still checks the dice.
        (pattern!(r"(\d) ?\([lI]d(\d)"), "$1 (1d$2"),
        (pattern!(r"(\d)\((\d+d\d)"), "$1 ($2"),
        (pattern!(r"([\d)] (?i:<type>))(,? (?:plus|and) \d)"), "$1 damage$2"),
        (
            pattern!(r"(\dd\d[\d +-]*\) <type>)([.;]|$|,? (?:and|on|if|at|but|to)\b|,? or (?:half|\d))"),
            "$1 damage$2",
        ),
        (pattern!(r"\b((?i:<ability>) saving throw) \((DC \d+)\)"), "$2 $1"),
    ];
    for (pattern, usual) in mends {
        text = pattern.replace_all(&text, usual).into_owned();
    }
    let text = pattern!(r"(DC \d+) (?i:(str|dex|con|int|wis|cha)[a-z]* sav(?:e|ing throw))\b")
        .replace_all(&text, save);
    let text = heading::usual(text.trim().to_owned());
    let on_a_failure = pattern!(
        r"(?:makes|must make) (a DC \d+ \w+ saving throw), (?:falling|becoming|being) ((?:knocked )?<condition>[^.,]*?)",
        r" on a fail(?:ure|ed save)"
    );
    let text = on_a_failure
        .replace_all(&text, "must succeed on $1 or be $2")
        .replace("or be prone", "or fall prone");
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
