//! Whether a sentence's figures are all that they seem: the target's, and with no strings attached.

use super::text::Result;
use crate::pattern;

/// Fails unless the words that lead up to a figure are about the target.
pub fn is_the_targets(before: &str) -> Result<()> {
    let target = pattern!(
        r"^(?:$|\d|(?:it|they|(?:\w+ )?(?:(?:<condition>|other|of those|swallowed|engulfed|thrown|cursed|hostile",
        r"|living|non-?undead|affected|(?:tiny|small|medium|large|huge) or smaller) )*",
        r"(?:targets?|creatures?|humanoid|enemy|enemies|attacker|victim|puller))(?: |,|$))"
    );
    // A name has no article: `and Strahd takes`.
    let bare =
        pattern!(r"(?:[,;] |\band )(\w+) (?:also )?(?:(?:takes?|suffers?) [a-z ]*)?$").captures(before);
    let is_named = bare.is_some_and(|word| {
        !pattern!(r"^(it|they|which|target|and|or|but|plus|is|be|also|then|takes?|taking|suffers?)$")
            .is_match(&word[1])
    });
    if target.is_match(subject(before)) && !is_named {
        Ok(())
    } else {
        Err(format!("cannot tell whom `{}` is about", before.trim()))
    }
}

/// Fails if the words that lead up to a figure pick someone out, as `one ally near the hag` does.
pub fn is_the_owners(before: &str) -> Result<()> {
    match pattern!(r"^(one|an?|another|each|every|any|all|up to) ").is_match(subject(before)) {
        true => Err(format!("cannot tell whom `{}` is about", before.trim())),
        false => Ok(()),
    }
}

/// Once a roll has had its target, fails if the words that lead up to a figure pick out someone anew.
pub fn is_the_same_target(before: &str) -> Result<()> {
    let same = pattern!(
        r"^($|[#\d]|(it|they|the|this|that|target|an engulfed) ",
        r"|(a|each) (target|creature) (that fails (\w+ sav\w+ (throw )?)?|\w+ in this way |grappled by it )?",
        r"($|also |takes |is |begins |becomes |has |must |can't ))"
    );
    if same.is_match(subject(before)) {
        Ok(())
    } else {
        Err(format!("`{}` may be about another creature", before.trim()))
    }
}

/// Gives the words from the subject of the last clause on.
fn subject(before: &str) -> &str {
    let subjects = pattern!(
        r"(?:[,;:] (?:but )?|\b(?:and|then) )(the|this|an?|another|each|every|any|all|one|that (?:creature|target)|it|they)\b"
    );
    let last = subjects.captures_iter(before).last().and_then(|found| found.get(1));
    &before[last.map_or(0, |word| word.start())..]
}

/// Fails if any word may make the figures depend on something. Their last starts at `last`.
///
/// The damage and its own circumstances have been blanked. Limits on the target's size or kind are read apart.
pub fn is_unconditional(sentence: &str, last: usize) -> Result<()> {
    // A later clause has its own conditions.
    let end = pattern!(r"(,|;) (and|but|which|until)\b|;| and (if|the|it|repeats)\b|, when it repeats")
        .find_at(sentence, last);
    let words = &sentence[..end.map_or(sentence.len(), |end| end.start())];
    let harmless = pattern!(
        r"\bif (the target|target|it) is (an? )?((tiny|small|medium|large|huge) or smaller)?",
        r"( ?(non-undead )?creature| ?humanoid)?( other than [\w ]+)?(,|$)",
        r"|^if (it|the target|the creature) fails( the sav\w+( throw)?)?,",
        r"|^if the (target|creature) can see |^when the \w+ dies,",
        r"|^(on a (failed save|failure|fail|hit)|in addition|until th(is|e) (grapple|poison) ends),?|^instead, at the start of each of [\w' -]+ turns",
        r"|\bat the (start|end) of each of [\w' -]+ turns|\bmust (\w+ )?succeed|\bby succeeding|\ba successful dc",
        r"|\bwhile (it has the )?(poisoned|charmed|grappled|frightened|restrained|attached|within|wounded)( in this way)?",
        r"|^while (in the \w+|the [\w-]+ is attached),| instead of the <condition> condition",
        r"|\bif the [\w -]+ isn't already \w+ing",
        r"|\bor half\b.*|\bending the effect .*|\bunless it can breathe water|^until \w+ (\w+ )?takes an action",
        r"|\b(saving throw|cover) against"
    );
    let words = harmless.replace_all(words, "");
    let conditional = pattern!(
        r"^[ ,]*(on|at|in|during|after|before|until|as|upon|for|with|should|provided|the (first|next|second) time)\b",
        r"|\b(if|when|whenever|while|unless|otherwise|each time|every time|extra|once|twice|instead|only|except|against",
        r"|as long as|succe\w+|miss|misses|critical|natural \d+|chance|regardless|either way|by \d+ or more)\b"
    );
    match conditional.find(&words) {
        Some(word) => Err(format!("unknown circumstance `{}` in `{sentence}`", word.as_str())),
        None => Ok(()),
    }
}

/// The same, for only the words that a sentence opens with.
pub fn opens_unconditionally(sentence: &str) -> Result<()> {
    let regenerates =
        pattern!(r"^when the [\w'-]+ turn starts, the [\w'-]+ regains \d+ hit points$").is_match(sentence);
    if !regenerates && pattern!(r"^(if|when|whenever|unless|otherwise|each time)\b").is_match(sentence) {
        is_unconditional(sentence.split_inclusive(',').next().unwrap_or(sentence), 0)?;
    }
    Ok(())
}

/// Fails if a sentence still speaks of an amount of damage, after all that was read has been blanked.
pub fn has_no_other_damage(sentence: &str) -> Result<()> {
    let thresholds = pattern!(r"\d+ (<type> )?damage or (more|less)|\d+ or (more|less) (<type> )?damage");
    let amount = pattern!(
        r"[\d)] ?(points of |magical |extra )*(\w+ )?(damage|dmg)\b|[\d)] ?<type>\b",
        r"|^\d+ [^-]|\btak(es?|ing) (<type> )?damage equal to|\bdamage is doubled|\bdouble damage"
    );
    match amount.find(&thresholds.replace_all(sentence, "")) {
        Some(found) => Err(format!("`{}` is not accounted for in `{sentence}`", found.as_str())),
        None => Ok(()),
    }
}
