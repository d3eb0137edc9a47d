//! Phrases that look like figures, but are nothing that the feature does to its target in a fight.

use std::sync::LazyLock;

use regex::Regex;

use super::text::compile;

const ASIDES: &[&str] = &[
    // Counted elsewhere.
    r".*\(included in the attacks?\).*",
    r".*the (damage dealt by the wound|extra damage) increases.*",
    // Harm to the creature itself, or to a thing that it made.
    r"^(it|the \w+) takes .* damage (if|when) it (starts|ends) its turn in(side an object| running water| sunlight).*",
    r"^for every .* water.* it takes .*|^the \w+ takes .* damage for every .* water.*",
    r"^if the \w+ takes <type> damage, its speed .*",
    r".*\bregurgitate.*|^if the \w+ dies, .*swallowed.*",
    r".*\bdc (of )?5 ?(\+|plus).*",
    // Slower than any fight.
    r".* damage (at the end of )?every \d+ minutes.*",
    r"hit point maximum (decreases |is reduced )?by \d+ \(<dice>\)",
    r"<dice> (× 10 )?(days|hours|rounds|years)",
    // Dice that are neither damage nor healing.
    r"\brolls? <dice>|\bcalls? <dice>|for <dice> of the",
    r"score (is reduced|decreases) by <dice>|subtracts \d+ \(<dice>\)|\d+ \(<dice>\) temporary hit points",
    // Conditions that are asked about, not given.
    r"\b(if|unless|while) (the [\w ]+?|it) (is|has the|doesn't have the) incapacitated( condition)?",
    r"^if the target is prone, the [\w -]+ can (make|take) [^0-9]*$|immunity to being [\w ]+",
    // What ends an effect.
    r"until it attacks[\w, ]*? or uses [\w ]+",
    // What a successful save spares the target, and where it leaves them.
    r"isn't (flung away or )?knocked prone|^if no unoccupied space .*",
    // Attacks that need an opening, which `use` cannot express.
    r"^(immediately after dealing damage|when the \w+ uses multiattack) .*|^on a miss, [^0-9]*$",
];

/// Gives the sentence without its asides.
pub fn without(sentence: &str) -> String {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| compile(&ASIDES.join("|")));
    PATTERN.replace_all(sentence, "").into_owned()
}
