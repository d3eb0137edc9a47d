//! The stock sentences of the books, which say nothing beyond the figures that are read from them.
//!
//! Each function takes plain text, in lower case.

use std::sync::LazyLock;

use regex::Regex;

use crate::bestiary::library_trait;
use crate::import::prose::{compile, pattern};

const ROLL: &str = r"\d+ (\([\dd +-]+\) )?(magical )?(<type>( or <type>)* )?damage";
const WHEN: &str = r"(if|when) (used|wielded) with two hands( to make a melee attack)?|if the attack roll had advantage|in melee|at range";
const SIZE: &str = r"(if (the target|it) is (an? )?(\w+ or smaller ?)?(creature)?, )?";
const LASTING: &str = r"( condition)?( \(escape dc \d+\)| for \d+ (round|minute|hour|day)s?| until the (start|end) of [\w' -]{1,30} next turn)?";
const AREA: &str = r"(each creature in (that \w+|the \w+|an? \d+-foot[\w, -]{1,40})|one creature( (the [\w -]{1,30}|it) can see)? within \d+ feet)";

const FIGURES: &[&str] = &[
    r"(melee|ranged|melee or ranged) (weapon |spell )?attack( roll)?: [+-]\d+( to hit)?(,? (or )?(reach|range) [\d/]+ feet)*(, one (target|creature))?",
    r"(hit|failure): ROLL( (WHEN))?(,? (plus|or) ROLL( (WHEN))?)*(, and the target (is|has the) <condition>LASTING)?",
    r"(hit: |failure: )?SIZE(the target|it) (is|has the) <condition>LASTING",
    r"SIZE(the target|it) must succeed on a dc \d+ <ability> saving throw or (be|become|fall) (knocked )?<condition>LASTING",
    r"<ability> saving throw: dc \d+(, AREA)?",
    r"the [\w -]{1,30} uses one of the following [\w ]{1,30}",
    r"the [\w -]{1,30} regains \d+ hit points at the start of (its turn|each of its turns)( if it has at least 1 hit point)?",
    r"if the [\w -]{1,30} takes <type>(,? (or )?<type>)* damage, this trait doesn't function [\w' -]{1,50} next turn",
    r"the [\w -]{1,30} dies only if [\w ]+ and doesn't regenerate",
    r"success: half damage( only)?",
    r"the [\w -]{1,30} (exhales|breathes|spits) [\w -]{1,30} in an? \d+-foot (cone|line( that is \d+ feet wide)?)",
    r"(AREA|the target) must make a dc \d+ <ability> saving throw, taking ROLL on a failed save, or half as much damage on a successful one",
    r"the [\w -]{1,30} (makes (one|a) [\w ]{1,30} attack|uses [a-z]+( [a-z]+)?)",
];

/// Each trait's name or the start of it, the gist of its usual words, and the most words that those come to.
const TRAITS: &[(&str, &str, usize)] = &[
    ("Amorphous", r"as narrow as 1 inch", 19),
    ("Amphibious", r"breathe (both )?air and water\.$", 10),
    ("Blood Frenzy", r"advantage on melee .* all its hit points\.$", 21),
    ("Brave", r"advantage on .* against being frightened\.$", 12),
    ("Devil's Sight", r"magical darkness doesn't impede", 9),
    ("Echolocation", r"blindsight while deafened\.$", 10),
    ("Evasion", r"dexterity saving throw .* no damage .* half damage if it fails", 55),
    ("Fey Ancestry", r"against being charmed, .* to sleep\.$", 23),
    ("Flyby", r"provoke .* flies out of", 18),
    ("Immutable Form", r"alter its form\.$|can't shape-shift\.$", 16),
    ("Keen ", r"advantage on wisdom \(perception\) .* (hearing|sight|smell)\.$", 17),
    ("Legendary Resistance", r"fails a saving throw, .* succeed instead\.$", 15),
    ("Magic Resistance", r"advantage on .* against spells and (other )?magic(al)? effects\.$", 15),
    ("Magic Weapons", r"weapon attacks are magical\.$", 8),
    ("Pack Tactics", r"advantage on (an )?attack roll.* within 5 feet .* incapacitated( condition)?\.$", 39),
    ("Siege Monster", r"double damage to objects", 11),
    ("Spider Climb", r"climb difficult surfaces.* ability check\.$", 21),
    ("Sunlight Sensitivity", r"in sunlight, .* disadvantage on attack rolls.* on sight\.$", 24),
    ("Undead Fortitude", r"5 ?(\+|plus) the damage taken.* radiant .* critical hit.* 1 hit point", 50),
    ("Water Breathing", r"breathe only underwater\.$", 8),
    ("Web Walker", r"ignores movement restrictions", 11),
];

/// For each built-in trait with a rule: its name or the end of it, and what words for that rule cannot do without.
const RULES: &[(&str, &str)] = &[
    (" Absorption", r"\b(regains?|heals?)\b"),
    (" Weapons", r"\bmagical\b"),
    ("Blood Frenzy", r"\badvantage\b.*\ball (of )?(its|their) (hit points|hp)"),
    ("Bloodied Frenzy", r"\badvantage\b.*\bsav"),
    ("Bloodied Fury", r"\badvantage\b.*\bbloodied|bloodied.*\badvantage\b"),
    ("Brave", r"\badvantage\b.*frightened"),
    ("Dark Devotion", r"\badvantage\b.*charmed.*frightened"),
    ("Death Burst", r"\b(dies|killed|destroyed|slain|0 (hit points|hp))\b"),
    ("Death Throes", r"\b(dies|killed|destroyed|slain|0 (hit points|hp))\b"),
    ("Evasion", r"\bdex.*no damage"),
    ("Fey Ancestry", r"\badvantage\b.*charm"),
    ("Legendary Resistance", r"\bsucce"),
    ("Magic Resistance", r"\badvantage\b.*\b(spells?|magic)"),
    ("Pack Tactics", r"\badvantage\b.*\ball(y|ies)\b"),
    ("Reactive", r"reaction.*\b(each|every)\b"),
    ("Reckless", r"\badvantage\b.*\badvantage\b"),
    ("Regeneration", r"\b(start|starts|beginning)\b"),
    ("Sunlight Sensitivity", r"disadvantage.*attack|attack.*disadvantage"),
    ("Swarm", r"can(no|')?t regain"),
    ("Undead Fortitude", r"\bsav.*\b5 ?(\+|plus).*damage"),
];

/// For some of those: the words that would put a limit or a price on the rule.
const LIMITS: &[(&str, &str)] = &[
    ("Brave", LIMIT),
    ("Dark Devotion", LIMIT),
    ("Fey Ancestry", LIMIT),
    ("Legendary Resistance", r"\b(los(e|es|ing)|spend\w*|sacrific\w+)\b[^.]*succe"),
    ("Magic Resistance", LIMIT),
    ("Pack Tactics", r"within \d\d"),
    ("Regeneration", LIMIT),
];

/// Later sentences only add to the rule.
const LIMIT: &str = r"^[^.]*\b(if|while|unless|except|only|provided|as long as|level)\b";

/// Whether a trait has a built-in one's name, and words that say something else.
pub fn is_another_rule(name: &str, text: &str) -> bool {
    static PATTERNS: LazyLock<[Vec<(&str, Regex)>; 2]> = LazyLock::new(|| {
        [RULES, LIMITS].map(|all| all.iter().map(|&(end, own)| (end, compile(own))).collect())
    });
    let Some(built_in) = library_trait(name).filter(|_| !text.is_empty()) else { return false };
    // These are the usual words, and no limit.
    let usual = pattern!(
        r"(if|while|as long as|provided)( that)? [\w' -]{1,30} (1|one) (hit point|hp)|^when [^,]*, if"
    );
    let text = usual.replace(text, "");
    let says = |all: &[(&str, Regex)]| {
        all.iter().find(|(end, _)| built_in.name.ends_with(end)).map(|(_, own)| own.is_match(&text))
    };
    says(&PATTERNS[0]) == Some(false) || says(&PATTERNS[1]) == Some(true)
}

pub fn is_only_figures(sentence: &str) -> bool {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let parts = [("ROLL", ROLL), ("WHEN", WHEN), ("SIZE", SIZE), ("LASTING", LASTING), ("AREA", AREA)];
        let any = parts.iter().fold(FIGURES.join("|"), |any, (name, part)| any.replace(name, part));
        compile(&format!(r"^({any})?\.?$"))
    });
    PATTERN.is_match(sentence)
}

pub fn is_a_usual_trait(name: &str, text: &str) -> bool {
    static GISTS: LazyLock<Vec<Regex>> =
        LazyLock::new(|| TRAITS.iter().map(|(_, gist, _)| compile(gist)).collect());
    let place = TRAITS.iter().position(|(start, ..)| name.starts_with(start));
    place.is_some_and(|place| text.split(' ').count() <= TRAITS[place].2 && GISTS[place].is_match(text))
}

/// Whether it only gives a caster's figures, or leads up to its lists.
pub fn is_about_casting(sentence: &str) -> bool {
    let stock = pattern!(
        r"^(the )?[\w' -]{1,40} is an? \w+[ -]level spellcaster|[\w' -]{1,40} ?casting ability is <ability>",
        r"|[\w' -]{1,40} (has|can (innately )?cast|casts one of) (the )?following (\w+ )?spells( prepared)?",
        r"|(requiring|[\w ]+ (requires|needs)) (no|only)( \w+)? components( to cast its spells)?",
        r"|using <ability> as the spellcasting ability|(spell )?save dc \d+|[+-]\d+ to hit with spell attacks|caster level \d+|\band\b"
    );
    !stock.replace_all(sentence, "").contains(char::is_alphanumeric)
}
