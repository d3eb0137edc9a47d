//! What one line of a pasted stat block is.

use crate::import::prose::{Kind, pattern};

pub enum Line {
    Blank,
    /// The label is in lower case.
    Labelled(String, String),
    Scores,
    Section(Option<Kind>),
    Feature(String, String),
    Prose,
}

/// Without Markdown, HTML or typographic minus signs.
pub fn cleaned(raw: &str) -> String {
    let text = pattern!(r"</?[a-zA-Z][^>]*>|&emsp;|&nbsp;|\||::")
        .replace_all(raw, " ")
        .replace(['*', '_', '\\'], "")
        .replace('−', "-");
    let text = pattern!(r"^(?:[\s>#•]|- |\[![\w-]+\][+-]?)+").replace(&text, "");
    let is_rule =
        text.chars().all(|letter| matches!(letter, '-' | ':' | '=' | ' ' | '}')) || text.starts_with("{{");
    if is_rule { String::new() } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }
}

pub fn is_spell_list(text: &str) -> bool {
    pattern!(r"(?i)^(cantrips|at will|\d+/day|\d\w\w[ -]level)[^:.]*:").is_match(text)
}

impl Line {
    /// Labels and scores count only `at_top`, since `Speed Burst.` further down is a feature.
    pub fn of(raw: &str, text: &str, at_top: bool) -> Self {
        let kind = match text.to_lowercase().trim_end_matches(':') {
            "" => return Self::Blank,
            "traits" => Some(Kind::Trait),
            "actions" => Some(Kind::Action),
            "bonus actions" => Some(Kind::Bonus),
            "reactions" => Some(Kind::Reaction),
            "legendary actions" => Some(Kind::Legendary),
            "lair actions" | "mythic actions" | "villain actions" | "regional effects" => None,
            _ => return Self::of_words(raw, text, at_top),
        };
        Self::Section(kind)
    }

    fn of_words(raw: &str, text: &str, at_top: bool) -> Self {
        let label = pattern!(
            r"(?i)^(armou?r class|ac|initiative|hit points|hp|speed|saving throws|saves|skills|gear|senses|languages",
            r"|challenge rating|challenge|cr|proficiency bonus|(?:damage |condition )?(?:resistance|immunit|vulnerabilit)\w*)",
            r"(?::? |:|$)(.*)"
        );
        let scores =
            pattern!(r"(?i)^(?:<ability>|str|dex|con|int|wis|cha|mod|save|score|ability|[\d\s()+–:,-])+$");
        let feature = pattern!(
            r"^([\p{Lu}\d][^\s.:(]*(?: (?:[\p{Lu}\d+][^\s.:(]*|of|the|and|or|in|to|a|an|with|from|on|for|by)){0,6}(?: ?\([^)]*\))*)",
            r"(?:[.!] ?(.*)|: ((?:Melee|Ranged) .*))$"
        );
        // Bold type marks a name even where the words do not.
        let bold =
            pattern!(r"^[>\s]*(?:\*\*\*|\*\*_|_\*\*|\*\*)([^*_]{1,80}?)(?:\.[*_]+|[*_]+\.)").captures(raw);
        let named = feature
            .captures(text)
            .filter(|found| !found[1].starts_with(|first: char| first.is_ascii_digit()));
        if at_top && scores.is_match(text) {
            Self::Scores
        } else if let Some(found) = label.captures(text).filter(|found| {
            at_top && (named.is_none() || !found[2].starts_with(char::is_uppercase) || text.ends_with(" ft."))
        }) {
            Self::Labelled(found[1].to_lowercase(), found[2].trim().to_owned())
        } else if let Some(found) = named {
            Self::Feature(
                found[1].to_owned(),
                found.get(2).or(found.get(3)).map_or("", |words| words.as_str()).to_owned(),
            )
        } else if let Some((name, words)) = bold.and_then(|_| text.split_once(". ")) {
            Self::Feature(name.to_owned(), words.to_owned())
        } else {
            Self::Prose
        }
    }
}
