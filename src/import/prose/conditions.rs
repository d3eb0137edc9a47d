//! The conditions and effects that one sentence gives.

use super::clause::{Condition, Duration, Effect};
use super::text::words_from;
use super::{CONDITIONS, Clause, Ending, Modifier, Result, guard, number, optional_number, pattern};

/// Gives each condition with its offset in the sentence.
pub fn read(sentence: &str) -> Result<Vec<(usize, Clause)>> {
    let given = pattern!(
        r"\b(?:(?:has|give it) the|be|becomes?|falls?|is|knocked|stable but|and)",
        r"(?: also| magically)? (?P<names><condition>(?:(?:,| and|, and) <condition>)*)(?P<by> by the| target| creature)?",
        r"|can (?P<grapple>grapple) the target|gains (?:1 |(?:one|1|a) level of )(?P<level>exhaustion)"
    );
    let mut clauses = Vec::new();
    for found in given.captures_iter(sentence) {
        let span = found.get_match().range();
        let (before, after) = (&sentence[..span.start], &sentence[span.end..]);
        // These ask about a condition, use it to point at someone, or rule it out.
        let asked = pattern!(r"\b(if the target|while it|that|can't|cannot|not|never|won't|no longer) $")
            .is_match(before);
        if asked || found.name("by").is_some_and(|by| by.as_str() != " by the") {
            continue;
        }
        if pattern!(r"^,? or <condition>").is_match(after) {
            return Err(format!("a choice of conditions in `{sentence}`"));
        }
        if found.name("grapple").is_none() && !found[0].starts_with("give it") {
            guard::is_the_targets(before)?;
        }
        let names = match found.name("names").or(found.name("level")) {
            Some(names) => words_from(&CONDITIONS, names.as_str()),
            None => vec!["grappled"],
        };
        for name in names {
            let mut ending = Ending::default();
            match name {
                "grappled" => ending.escape = escape_dc(after)?,
                // It lasts until the target stands up, whatever else the sentence times.
                "prone" => {}
                _ => {
                    ending.duration = duration(after)?;
                    if pattern!(r"^( condition)? \(escape").is_match(after) {
                        ending.escape = escape_dc(after)?;
                    }
                }
            }
            clauses.push((span.start, Clause::Condition(Condition { name, ending, only_if: None })));
        }
    }
    Ok(clauses)
}

/// Fails if a sentence names a condition that is neither among those `given` nor plainly spoken of in passing.
pub fn account_for(sentence: &str, given: &[Clause]) -> Result<()> {
    let in_passing = pattern!(
        r"\b(if|while|unless|until|that|who|can't|cannot|isn't|not|no longer|immune|immunity|against|ends?)\b[^,;]*",
        r"((,|, or|, and) <condition>)*|<condition> (targets?|creatures?)|creatures? <condition> by|<condition> condition ends"
    );
    let rest = in_passing.replace_all(sentence, "");
    let is_given = |name: &str| {
        given.iter().any(|clause| match clause {
            Clause::Condition(condition) => condition.name == name,
            Clause::Effect(effect) => matches!(effect.modifier, Modifier::Condition(own) if own == name),
            _ => false,
        })
    };
    match words_from(&CONDITIONS, &rest).into_iter().find(|name| !is_given(name)) {
        Some(name) => Err(format!("`{name}` is not accounted for in `{sentence}`")),
        None => Ok(()),
    }
}

/// Gives the modifiers that a sentence sets, as effects that carry the feature's name.
pub fn effects(name: &str, sentence: &str) -> Result<Vec<(usize, Clause)>> {
    let effect = |on_self, modifier| -> Result<Clause> {
        let ending = Ending { duration: duration(sentence)?, ..Ending::default() };
        Ok(Clause::Effect(Effect { name: name.to_owned(), on_self, modifier, ending, only_if: None }))
    };
    let mut clauses = Vec::new();
    if let Some(found) = pattern!(r"speed decreases by (\d+) feet").captures(sentence) {
        clauses.push(effect(false, Modifier::Speed(-number::<i32>(&found[1])?))?);
    }
    if let Some(found) =
        pattern!(r"target (?:gains|takes) a ([+-]\d+) (?:bonus|penalty) to ac\b").captures(sentence)
    {
        clauses.push(effect(false, Modifier::Ac(number(&found[1])?))?);
    }
    if let Some(found) = pattern!(r"adds (\d+) to its ac\b").captures(sentence) {
        clauses.push(effect(true, Modifier::Ac(number(&found[1])?))?);
    }
    if pattern!(
        r"magically (turns|become) invisible|cast\w* invisibility on itself|have the invisible condition"
    )
    .is_match(sentence)
    {
        clauses.push(effect(true, Modifier::Condition("invisible"))?);
    }
    Ok(clauses.into_iter().map(|clause| (sentence.len(), clause)).collect())
}

fn escape_dc(text: &str) -> Result<Option<u32>> {
    optional_number(pattern!(r"\(escape dc (\d+)\)").captures(text).and_then(|found| found.get(1)))
}

/// Reads the first duration in `text`. Anything that ends with someone's next turn counts as one round.
pub fn duration(text: &str) -> Result<Option<Duration>> {
    let durations = pattern!(
        r"\b(?:for|lasts?|after|up to) (\d+) (round|minute|hour|day)",
        r"|until the (?:start|end) of [\w' -]+? turn\b"
    );
    let Some(found) = durations.captures(text) else { return Ok(None) };
    let unit =
        found.get(2).and_then(|unit| words_from(&["round", "minute", "hour", "day"], unit.as_str()).pop());
    Ok(Some(match unit {
        Some(unit) => Duration { count: number(&found[1])?, unit },
        None => Duration::ROUND,
    }))
}
