//! What one line of a pasted stat block is.

use crate::content::FeatureKind;
use crate::import::prose::{pattern, without_markup};

pub enum Line {
    Blank,
    /// The label is in lower case.
    Labelled(String, String),
    Scores,
    Section(Option<FeatureKind>),
    Feature(String, String),
    Prose,
}

/// Without Markdown, HTML, typographic minus signs, or what a page adds to a stat block.
pub fn cleaned(raw: &str) -> String {
    let furniture = pattern!(
        r"!\[\[[^\]]*\]\]|!\[[^\]]*\]\([^)]*\)(\{[^}]*\})?|\\(column|page)(break\w*)?\b",
        r"|(Legacy\W*)?This doesn.t reflect the latest.*|^\W*(Legacy|Learn More)\W*$"
    );
    let raw = without_markup(&furniture.replace_all(raw, ""));
    let raw =
        raw.replace("&minus;", "-").replace("&ndash;", "–").replace("&mdash;", "—").replace("&plus;", "+");
    let text = pattern!(r"</?[a-zA-Z][^>]*>|&emsp;|&nbsp;|\||::")
        .replace_all(&raw, " ")
        .replace(['*', '_', '\\'], "")
        .replace('−', "-");
    let text = pattern!(r"^(?:[\s>#•]|- |\[![\w-]+\][+-]?)+").replace(&text, "");
    let stopped = pattern!(
        r"^(Armou?r Class|Hit Points|Saving Throws|Skills|Senses|Languages|(?:Damage|Condition) \w+ies|Damage Resistances)\. |^(Speed|Challenge|AC|HP|CR)\. (\d)"
    );
    let text = stopped.replace(&text, "$1$2 $3");
    let is_rule =
        text.chars().all(|letter| matches!(letter, '-' | ':' | '=' | ' ' | '}')) || text.starts_with("{{");
    if is_rule { String::new() } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }
}

pub fn is_spell_list(text: &str) -> bool {
    pattern!(
        r"(?i)^(cantrips|at will|\d+/(day|week|\w+ rest)|recharge \d|\d\w\w( ?[-–] ?\d\w\w)?[ -]level)[^:.]*:"
    )
    .is_match(text)
}

impl Line {
    /// Labels and scores count only `at_top`, since `Speed Burst.` further down is a feature.
    pub fn of(raw: &str, text: &str, at_top: bool) -> Self {
        if text.is_empty() {
            return Self::Blank;
        }
        let heading = text.trim_end_matches(':').to_lowercase();
        let name = match heading.split_once(" (") {
            Some((name, _)) if heading.ends_with(')') && !heading.contains('.') => name,
            _ => &heading,
        };
        let kind = match name {
            "traits" => Some(FeatureKind::Trait),
            "actions" => Some(FeatureKind::Action),
            "bonus actions" => Some(FeatureKind::Bonus),
            "reactions" => Some(FeatureKind::Reaction),
            "legendary actions" => Some(FeatureKind::Legendary),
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
            at_top
                && (named.is_none()
                    || !found[2].starts_with(char::is_uppercase)
                    || pattern!(r"^[^.]*\d ?ft\.($|[,;])").is_match(text))
        }) {
            Self::Labelled(found[1].to_lowercase(), found[2].trim().to_owned())
        } else if let Some(found) = named {
            Self::Feature(
                found[1].to_owned(),
                found.get(2).or(found.get(3)).map_or("", |words| words.as_str()).to_owned(),
            )
        } else if let Some((name, words)) = bold.and_then(|_| text.split_once(". ")) {
            Self::Feature(name.to_owned(), words.to_owned())
        } else if let Some((name, words)) = loosely_named(text, !at_top && has_a_bold_label(raw)) {
            Self::Feature(name.to_owned(), words.to_owned())
        } else {
            Self::Prose
        }
    }
}

/// Whether a feature's words start with an attack, which never goes on from another feature.
pub fn is_attack(words: &str) -> bool {
    pattern!(r"^(Melee|Ranged)( or| Ranged| [Ww]eapon| [Ss]pell)*( [Aa]ttack|$)").is_match(words)
}

/// A name that is not in title case, told from a short sentence by its own words and by those that follow.
fn loosely_named(text: &str, is_bold: bool) -> Option<(&str, &str)> {
    let found = pattern!(r"^([^.:!(]{1,60}?(?: ?\([^)]*\))*)[.:!] (.+)").captures(text)?;
    let (name, words) = (found.get(1)?.as_str(), found.get(2)?.as_str());
    let bare = name.split('(').next().unwrap_or(name);
    let is_sentence = pattern!(
        r"^(The|An?|It|Its|If|On|Each|This|That|They|He|She|While|When|In|At|Any|Until|After|Otherwise)\b|,",
        r"|\b(is|are|has|have|can|must|takes?|ends?|lasts?)\b|^(Hit|Miss|Trigger|Response)\b|Failure|Success|Saving Throw"
    );
    let opens =
        pattern!(r"^(The|Its?|Each|One|An?|Any|All|Every|If|When|While|As|At|Up to|(?i:<ability>) Saving)\b");
    let is_name = bare.starts_with(char::is_uppercase)
        && bare.split_whitespace().count() <= 5
        && !is_sentence.is_match(bare)
        && !is_spell_list(text);
    (is_attack(words) || (is_name && (opens.is_match(words) || (is_bold && !is_attack(name)))))
        .then_some((name, words))
}

/// `- **Quake:** …`
fn has_a_bold_label(raw: &str) -> bool {
    pattern!(r"^[>\s]*([-•*] +)?\*\*+[^*:]+(:\*\*|\*\*+:)").is_match(raw)
}

/// Whether it gives a size and a type, as `Medium humanoid (orc), lawful evil` does.
pub fn is_sort(text: &str) -> bool {
    pattern!(r"(?i)^(tiny|small|medium|large|huge|gargantuan)( or \w+)? (swarm of \w+ )?[a-z]+ ?[(,]")
        .is_match(text)
}

/// Whether it is flavour, and so no name.
pub fn is_a_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '”']).ends_with(['.', '!', '?']) && text.split(' ').count() > 4
}

/// Whether a line that lacks its full stop could still be the end of a feature, going by its last word.
pub fn could_end_a_feature(text: &str) -> bool {
    let leads_on = pattern!(
        r"\b(the|an?|its|their|his|her|of|with|to|by|on|in|as|or|and|for|from|is|has|have|uses?|using|casts?|takes?|makes?|one|two|three)$"
    );
    pattern!(r"\b[a-z]+$").is_match(text) && !leads_on.is_match(text)
}
