//! Reads a multiattack word by word. A word that it does not know might be a restriction, so it is an error.

use super::action::{Action, named};
use super::dice;
use super::text::{Result, plain, sentences, spelled};
use crate::content::{Amount, Attacks};
use crate::pattern;

/// One way to spend the action.
type Routine = Vec<Attacks>;

const ONE: Amount = Amount::Fixed(1);

#[rustfmt::skip]
const FILLER: &[&str] = &[
    "a", "an", "attack", "attacks", "can", "either", "it", "its", "make", "makes", "of", "other",
    "times", "to", "using", "with", "their", "his", "her", "weapon", "throws", "up", "also", "they",
];

pub fn read(text: &str, actions: &[Action]) -> Result<Vec<Routine>> {
    let text = plain(text)
        .replace("thrice", "three times")
        .replace("twice", "two times")
        .replace(" once", " one times");
    let is_any_mix = text.contains("any combination");
    let text =
        without_subjects(&text).replace("two different targets with", "with").replace("; then", " then");
    let text = pattern!(r"(?:makes )?two (\w+) attacks, two (\w+) attacks, or one of each")
        .replace(&text, "makes two $1 or $2 attacks");
    let text = pattern!(r"attacks?,? using any combination of|any combination of").replace(&text, "");
    let only_one = pattern!(r",? only one of (?:which|them) can be (?:with its |an? |its )?([^.]+)");
    let limited = only_one.captures(&text).map(|found| found[1].to_owned());
    let text = only_one.replace(&text, "");
    let text = pattern!(
        r"\bthe [\w -]+? (makes|can|uses)\b| to cast [\w ]+?( \(level \d version\))?(\.| or \(b\))|\([ab]\) "
    )
    .replace_all(&text, "$1$3");
    let text = pattern!(
        r"\(b\)|in any combination|if (it is )?available|if it can\b|it can't make both attacks against [^.]+"
    )
    .replace_all(&text, "");
    // The follow-up's own figures say that it needs a grappled target.
    let text = pattern!(r"if the \w+ is grappling a creature, can also").replace(&text, "");

    let mut main = String::new();
    let mut swaps = Vec::new();
    for sentence in sentences(&text) {
        if sentence.contains("replace") || sentence.contains("in place of") {
            swaps.push(sentence);
        } else {
            main = main + " " + sentence;
        }
    }
    let main = pattern!(r"\bor (?:it )?(makes|uses)\b|\balternatively").replace_all(&main, "|$1");
    let mut routines = Vec::new();
    for text in main.split('|') {
        routines.extend(alternatives(text, actions, is_any_mix)?);
    }
    for sentence in swaps {
        let [routine] = routines.as_mut_slice() else {
            return Err(format!("cannot tell which routine `{sentence}` changes"));
        };
        swap(routine, sentence, actions)?;
    }
    if let Some(name) = limited {
        only_once(&mut routines, &name, actions)
            .ok_or_else(|| format!("cannot tell what limits `{name}`"))?;
    }
    Ok(routines)
}

/// A sentence starts with the creature's name, whatever that is.
fn without_subjects(text: &str) -> std::borrow::Cow<'_, str> {
    let subject = pattern!(r"(^|\. )([\w' -]+?) (makes|attacks|can|uses) ");
    subject.replace_all(text, |found: &regex::Captures| {
        let is_more = |word: &str| {
            count_of(word).is_some()
                || ["if", "then", "uses", "use", "or", "it", "when", "in"].contains(&word)
        };
        let is_a_name = found[2].starts_with("the ") || !found[2].split(' ').any(is_more);
        if is_a_name { format!("{}{} ", &found[1], &found[3]) } else { found[0].to_owned() }
    })
}

/// Applies `only one of which can be a bite`.
fn only_once(routines: &mut [Routine], name: &str, actions: &[Action]) -> Option<()> {
    let (limited, _) = named(&name.split(' ').collect::<Vec<_>>(), actions)?;
    let [steps] = routines else { return None };
    let [step] = steps.as_mut_slice() else { return None };
    let any = Attacks { count: ONE, choices: step.choices.clone() };
    step.choices.retain(|own| *own != limited.name);
    let is_sound = step.count.is_certain() && step.count.most() > 1 && !step.choices.is_empty();
    step.count = Amount::Fixed(step.count.most().checked_sub(1)?);
    steps.push(any);
    is_sound.then_some(())
}

/// Reads `two claw attacks or one bite attack`, as well as a single routine.
fn alternatives(text: &str, actions: &[Action], is_any_mix: bool) -> Result<Vec<Routine>> {
    let count =
        pattern!(r"\bor (one|two|three|four|five|six|seven|eight|\d\w*|an? (?:[\w']+ ){1,4}attack)\b");
    let mut marked = count.replace_all(text, "|$1").into_owned();
    if marked.contains(", |") && !marked.contains(" and ") && !marked.contains(':') {
        marked = pattern!(r", (one|two|three|four) ").replace_all(&marked, ", |$1 ").into_owned();
    }
    let routines =
        marked.split('|').map(|text| routine(text, actions, is_any_mix)).collect::<Result<Vec<_>>>()?;
    // In `A and B or C`, C replaces both if a comma or an `either` says so, or if it is as many attacks.
    let total =
        |steps: &Routine| steps.iter().map(|step| step.count.least() + step.count.most()).sum::<u32>();
    let is_clear = routines.windows(2).all(|pair| total(&pair[0]) == total(&pair[1]))
        || routines.iter().all(|steps| steps.len() == 1)
        || marked.contains(", |")
        || pattern!(r"^[ a-z]*makes either").is_match(&marked);
    if is_clear { Ok(routines) } else { Err(format!("cannot tell what `or` joins in `{}`", text.trim())) }
}

/// With `is_any_mix`, names that are joined by `and` are a choice too.
fn routine(text: &str, actions: &[Action], is_any_mix: bool) -> Result<Routine> {
    let words: Vec<_> = text.split([' ', ',', ':']).filter(|word| !word.is_empty()).collect();
    let mut steps = Routine::new();
    // The count that waits for a name, and the announced total with the index of its first step.
    let (mut count, mut total): (Option<Amount>, _) = (None, None);
    let mut fits: fn(&Action) -> bool = |action| action.melee || action.ranged;
    let (mut rest, mut joiner, mut previous) = (words.as_slice(), "", "");
    while let [word, after @ ..] = rest {
        if let Some((action, length)) = named(rest, actions) {
            match (count.take(), steps.last_mut()) {
                (Some(count), _) => steps.push(Attacks { count, choices: vec![action.name.clone()] }),
                (None, Some(step)) if !["and", "then"].contains(&joiner) || is_any_mix => {
                    step.choices.push(action.name.clone())
                }
                // In `two attacks with its bite and claws`, the count could be for either or for both.
                (None, Some(step)) if joiner == "and" && step.count != ONE => {
                    return Err(format!("`{}` has no count", action.name));
                }
                (None, _) => steps.push(Attacks { count: ONE, choices: vec![action.name.clone()] }),
            }
            (rest, joiner, previous) = (&rest[length..], "", "");
            continue;
        }
        // In `two attacks with a sword or a bow`, neither `a` is a count.
        let is_one =
            matches!(*word, "a" | "an") && count.is_none() && !matches!(previous, "or" | "with" | "using");
        if let Some(next) = count_of(word).or(is_one.then_some(ONE)) {
            // `uses Honk twice` counts the name before it, and `attacks twice with its claws` the name after.
            let looks_back = after.first() == Some(&"times") && after.get(1) != Some(&"with");
            if let Some(step) =
                steps.last_mut().filter(|step| looks_back && count.is_none() && step.count == ONE)
            {
                step.count = next;
                rest = after;
                continue;
            }
            total = count.replace(next).map(|count| (count, steps.len())).or(total);
        } else {
            match *word {
                "use" | "uses" => count = Some(ONE),
                "and" | "or" | "then" => joiner = word,
                "melee" => fits = |action| action.melee,
                "ranged" => fits = |action| action.ranged,
                _ if FILLER.contains(word) => {}
                _ => return Err(format!("unknown word `{word}` in `{}`", text.trim())),
            }
        }
        (rest, previous) = (after, word);
    }
    if let Some(count) = count {
        let choices =
            actions.iter().filter(|action| fits(action)).map(|action| action.name.clone()).collect();
        steps.push(Attacks { count, choices });
    }
    // In `two Claw attacks, or three`, the three are not just any attacks.
    let is_a_bare_count = words.len() == 1 && count_of(words[0]).is_some();
    let adds_up = !is_a_bare_count
        && total.is_none_or(|(total, first)| {
            total.most() == steps[first..].iter().map(|step| step.count.most()).sum::<u32>()
        });
    if !adds_up || steps.is_empty() || steps.iter().any(|step| step.choices.is_empty()) {
        return Err(format!("the attacks of `{}` do not add up", text.trim()));
    }
    Ok(steps)
}

fn count_of(word: &str) -> Option<Amount> {
    if let Some(count) = spelled::<u8>(word).or_else(|| word.parse().ok()) {
        return Some(Amount::Fixed(count.into()));
    }
    let is_a_roll = pattern!(r"^\d{1,2}d\d{1,2}([+-]\d{1,2})?$").is_match(word);
    if is_a_roll { dice::read(word).ok().map(Box::new).map(Amount::Dice) } else { None }
}

/// Applies `it can replace one attack with …` to a routine.
fn swap(steps: &mut Routine, sentence: &str, actions: &[Action]) -> Result<()> {
    let unclear = || format!("cannot tell what `{sentence}` replaces");
    let sentence = &pattern!(r"^in place of its ([\w ]+?)(?: attack)?, it can use (.+)")
        .replace(sentence, "it can replace the $1 attack with $2");
    let found = pattern!(
        r"^(?:it )?can (?:replace (?P<which>one|any|the [\w ]+?)(?: of (?:those|the|its))? attacks? with (?P<with>.+)",
        r"|use (?P<instead>.+) in place of any melee attack)$"
    )
    .captures(sentence)
    .ok_or_else(unclear)?;
    let names = found.name("with").or(found.name("instead")).ok_or_else(unclear)?.as_str();
    let [Attacks { choices: extra, .. }] = &routine(&format!("use {names}"), actions, false)?[..] else {
        return Err(unclear());
    };
    match (found.name("which").map_or("any", |which| which.as_str()), steps.as_mut_slice()) {
        ("any", steps) => steps.iter_mut().for_each(|step| step.choices.extend_from_slice(extra)),
        ("one", [step]) if step.count.is_certain() && step.count.most() > 1 => {
            step.count = Amount::Fixed(step.count.most() - 1);
            let choices = [step.choices.as_slice(), extra].concat();
            steps.push(Attacks { count: ONE, choices });
        }
        (which, steps) => {
            let words: Vec<_> = which.split(' ').skip(1).collect();
            let (action, _) = named(&words, actions).ok_or_else(unclear)?;
            let step = steps.iter_mut().find(|step| step.count == ONE && step.choices == [&*action.name]);
            step.ok_or_else(unclear)?.choices.extend_from_slice(extra);
        }
    }
    Ok(())
}
