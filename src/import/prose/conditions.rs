//! The conditions and effects that one sentence gives.

use super::guard;
use super::text::{Result, number, optional_number, spelled, words_from};
use crate::content::{Clause, Duration, Effect, Length, Modified, Modifier, Number, Whose};
use crate::pattern;
use crate::rules::Condition;

/// Gives each condition with its offset in the sentence.
pub fn read(sentence: &str) -> Result<Vec<(usize, Clause)>> {
    let given = pattern!(
        r"\b(?:(?:has|give it) the|be|becomes?|falls?|is|knocked|stable but|and)",
        r"(?: also| magically)? (?P<names><condition>(?:(?:,| and|, and) <condition>)*)(?P<by> by the| target| creature)?",
        r"|can (?P<grapple>grapple) the target|(?:gains?|suffers?) (?:1 |(?:one|1|a) level of )(?P<level>exhaustion)"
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
            Some(names) => words_from(names.as_str()),
            None => vec![Condition::Grappled],
        };
        for name in names {
            let mut effect = Box::new(Effect::of(name).clone());
            match name {
                Condition::Grappled => effect.escape_dc = escape_dc(after)?,
                // It lasts until the target stands up, whatever else the sentence times.
                Condition::Prone => {}
                _ => {
                    effect.duration = duration(after)?;
                    if pattern!(r"^( condition)? \(escape").is_match(after) {
                        effect.escape_dc = escape_dc(after)?;
                    }
                }
            }
            clauses.push((span.start, Clause::Effect { on_self: false, effect }));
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
    let is_given = |name| given.iter().filter_map(Clause::effect).any(|own| own.conditions().contains(name));
    match words_from::<Condition>(&rest).into_iter().find(|name| !is_given(*name)) {
        Some(name) => Err(format!("`{name}` is not accounted for in `{sentence}`")),
        None => Ok(()),
    }
}

/// Gives the modifiers that a sentence sets, as effects that carry the feature's name.
pub fn effects(name: &str, sentence: &str) -> Result<Vec<(usize, Clause)>> {
    let effect = |on_self, modifier| -> Result<Clause> {
        let mut duration = duration(sentence)?;
        if on_self && let Some(Duration::NextTurn { turn_of, .. }) = &mut duration {
            *turn_of = Whose::Bearer;
        }
        let effect =
            Effect { name: name.to_owned(), modifiers: vec![modifier], duration, ..Effect::default() };
        Ok(Clause::Effect { on_self, effect: Box::new(effect) })
    };
    let mut clauses = Vec::new();
    if let Some(found) = pattern!(r"speed decreases by (\d+) feet").captures(sentence) {
        clauses.push(effect(false, bonus(Modified::Speed, -number::<i32>(&found[1])?)?)?);
    }
    if let Some(found) =
        pattern!(r"target (?:gains|takes) a ([+-]\d+) (?:bonus|penalty) to ac\b").captures(sentence)
    {
        clauses.push(effect(false, bonus(Modified::Ac, number(&found[1])?)?)?);
    }
    if let Some(found) = pattern!(r"adds (\d+) to its ac\b").captures(sentence) {
        clauses.push(effect(true, bonus(Modified::Ac, number(&found[1])?)?)?);
    }
    if pattern!(
        r"magically (turns|become) invisible|cast\w* invisibility on itself|have the invisible condition"
    )
    .is_match(sentence)
    {
        clauses.push(effect(true, Modifier::Condition(Condition::Invisible))?);
    }
    Ok(clauses.into_iter().map(|clause| (sentence.len(), clause)).collect())
}

fn bonus(to: Modified, amount: i32) -> Result<Modifier> {
    let amount = format!("{amount:+}").parse().map_err(|_| format!("{amount} is too large a bonus"))?;
    Ok(Modifier::Bonus { to, ability: None, amount, terms: Default::default() })
}

fn escape_dc(text: &str) -> Result<Option<Number>> {
    let found = pattern!(r"\(escape dc (\d+)\)").captures(text);
    Ok(optional_number::<i32>(found.and_then(|found| found.get(1)))?.map(Number::from))
}

/// Reads the first duration in `text`.
pub fn duration(text: &str) -> Result<Option<Duration>> {
    let durations = pattern!(
        r"\b(?:for|lasts?|after|up to) (?P<count>\d+|one|two|three|four|five|six|eight) (?P<unit>round|minute|hour|day)",
        r"|until (?:the )?(?:(?P<end>end)|start|beginning) of (?P<whose>[\w' -]+?) turn\b|until this turn ends"
    );
    let Some(found) = durations.captures(text) else { return Ok(None) };
    if let Some(unit) = found.name("unit").and_then(|unit| unit.as_str().parse().ok()) {
        let count = spelled(&found["count"]).map_or_else(|| number(&found["count"]), Ok)?;
        return Ok(Some(Duration::For(Length { count, unit })));
    }
    let (through, whose) = (found.name("end").is_some(), found.name("whose").map_or("", |own| own.as_str()));
    if whose.is_empty() || (through && matches!(whose, "the" | "this" | "that" | "the current" | "its")) {
        return Ok(Some(Duration::ThisTurn));
    }
    let is_the_bearers = pattern!(r"^(its|their|(the|that) (target|creature)'s)( next)?$").is_match(whose);
    Ok(Some(Duration::NextTurn {
        through,
        turn_of: if is_the_bearers { Whose::Bearer } else { Whose::Source },
    }))
}
