//! Resistances, immunities and vulnerabilities, in either edition's wording.

use super::{CONDITIONS, DAMAGE_TYPES, DRACONIC_TYPES, Result, without_markup};

#[derive(Debug, PartialEq, Eq)]
pub struct Defence {
    /// `resist`, `immune` or `vulnerable`.
    pub keyword: &'static str,
    pub qualifiers: &'static [&'static str],
    /// Damage types and conditions.
    pub against: Vec<&'static str>,
    pub only_if: Option<&'static str>,
}

/// Endings that narrow a defence, with their qualifiers and tag.
const LIMITS: &[(&str, &[&str], Option<&str>)] = &[
    (" from nonmagical weapons", &["nonmagical"], None),
    (" from nonmagical weapons that aren't silvered", &["nonmagical", "nonsilvered"], None),
    (" from nonmagical weapons that aren't adamantine", &["nonmagical", "nonadamantine"], None),
    (" from nonmagical attacks (from stoneskin)", &["nonmagical"], Some("stoneskin")),
    (" from magic weapons wielded by good creatures", &["magical"], Some("good-wielder")),
    (
        " damage from weapons wielded by creatures under the effect of a bless spell",
        &[],
        Some("blessed-wielder"),
    ),
    (" (with mind blank)", &[], Some("mind-blank")),
    (" (except from its vampire master)", &[], Some("not-master")),
];

/// Reads the items of one list, gathering those that always hold into its first defence.
pub fn read<'a>(keyword: &'static str, items: impl IntoIterator<Item = &'a str>) -> Result<Vec<Defence>> {
    let mut plain = Defence { keyword, qualifiers: &[], against: Vec::new(), only_if: None };
    let mut defences = Vec::new();
    for text in items {
        let defence = item(keyword, &without_markup(text).trim().to_lowercase())?;
        if defence.qualifiers.is_empty() && defence.only_if.is_none() {
            plain.against.extend(defence.against);
        } else {
            defences.push(defence);
        }
    }
    if let Some((_, twice)) =
        plain.against.iter().enumerate().find(|(at, word)| plain.against[..*at].contains(word))
    {
        return Err(format!("`{twice}` is listed twice"));
    }
    if !plain.against.is_empty() {
        defences.insert(0, plain);
    }
    Ok(defences)
}

fn item(keyword: &'static str, text: &str) -> Result<Defence> {
    let tagged = |types: &[&'static str], tag| {
        Ok(Defence { keyword, qualifiers: &[], against: types.to_vec(), only_if: Some(tag) })
    };
    if text == "damage from spells" {
        return tagged(&DAMAGE_TYPES, "spell");
    }
    if text.starts_with("damage type chosen for the draconic origin") {
        return tagged(&DRACONIC_TYPES, "chosen");
    }
    let (list, qualifiers, only_if) = LIMITS
        .iter()
        .find_map(|&(ending, qualifiers, tag)| Some((text.strip_suffix(ending)?, qualifiers, tag)))
        .unwrap_or((text, &[], None));
    let against = list
        .split([' ', ','])
        .filter(|word| !matches!(*word, "" | "and"))
        .map(|word| DAMAGE_TYPES.into_iter().chain(CONDITIONS).find(|known| *known == word))
        .collect::<Option<_>>()
        .ok_or_else(|| format!("unknown defence `{text}`"))?;
    Ok(Defence { keyword, qualifiers, against, only_if })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_qualifier_covers_only_its_own_item() {
        let defences =
            read("resist", ["Cold", "piercing and slashing from nonmagical weapons", "fire"]).unwrap();
        assert_eq!(defences[0].against, ["cold", "fire"]);
        assert!(defences[0].qualifiers.is_empty());
        assert_eq!(defences[1].against, ["piercing", "slashing"]);
        assert_eq!(defences[1].qualifiers, ["nonmagical"]);
    }

    #[test]
    fn an_unknown_limit_is_an_error() {
        assert!(read("immune", ["fire while submerged"]).is_err());
    }

    #[test]
    fn a_repeated_item_is_an_error() {
        assert!(read("immune", ["blinded", "charmed", "blinded"]).is_err());
    }
}
