//! Corrections to the transcribed stat blocks, and the means of applying any correction.

use enc::rules::Edition;

use crate::model::Result;

/// The entry's name in the source, the wrong text and the right text.
pub type Erratum = (&'static str, &'static str, &'static str);

/// These match an entry's JSON, written without spaces.
const SRD_5_1: &[Erratum] = &[
    // XP that disagrees with the CR.
    ("Brass Dragon Wyrmling", r#""xp":100"#, r#""xp":200"#),
    ("Deep Gnome (Svirfneblin)", r#""xp":50"#, r#""xp":100"#),
    ("Dretch", r#""xp":25"#, r#""xp":50"#),
    ("Riding Horse", r#""xp":25"#, r#""xp":50"#),
    // Figures that differ from the printed ones.
    ("Adult Brass Dragon", r#""burrow":"40 ft.""#, r#""burrow":"30 ft.""#),
    ("Basilisk", r#""value":12"#, r#""value":15"#),
    ("Blink Dog", r#""passive_perception":10"#, r#""passive_perception":13"#),
    ("Crocodile", r#""swim":"20 ft.""#, r#""swim":"30 ft.""#),
    ("Cult Fanatic", r#""hit_points":22"#, r#""hit_points":33"#),
    ("Cult Fanatic", "6d8-5", "6d8+6"),
    ("Giant Wasp", r#","swim":"50 ft.""#, ""),
    ("Gynosphinx", "+9 to hit, reach", "+8 to hit, reach"),
    ("Hunter Shark", r#""darkvision""#, r#""blindsight""#),
    ("Iron Golem", r#""min_value":5"#, r#""min_value":6"#),
    ("Kraken", "+7 to hit, reach 5 ", "+17 to hit, reach 5 "),
    ("Kraken", "+7 to hit, reach 30 ", "+17 to hit, reach 30 "),
    // Omissions.
    ("Black Pudding", r#"charmed"},"#, r#"charmed"},{"index":"deafened"},"#),
    ("Ice Devil", r#""damage_immunities":["#, r#""damage_immunities":["cold","#),
    ("Ice Devil", "Wall of Ice", "Wall of Ice (Recharge 6)"),
    (
        "Spy",
        r#""proficiencies":["#,
        r#""proficiencies":[{"value":4,"proficiency":{"index":"skill-sleight-of-hand","name":"Skill: Sleight of Hand"}},"#,
    ),
    (
        "Werewolf, Human Form",
        r#""proficiencies":["#,
        r#""proficiencies":[{"value":3,"proficiency":{"index":"skill-stealth","name":"Skill: Stealth"}},"#,
    ),
    // A limit that the JSON keeps with the spell, and not with the trait.
    ("Dust Mephit", "Innate Spellcasting", "Innate Spellcasting (1/Day)"),
    ("Ice Mephit", "Innate Spellcasting", "Innate Spellcasting (1/Day)"),
    ("Magma Mephit", "Innate Spellcasting", "Innate Spellcasting (1/Day)"),
    ("Steam Mephit", "Innate Spellcasting", "Innate Spellcasting (1/Day)"),
    // A second Blinded that stands for Deafened.
    ("Flying Sword", r#"charmed"},{"index":"blinded""#, r#"charmed"},{"index":"deafened""#),
    ("Ochre Jelly", r#"charmed"},{"index":"blinded""#, r#"charmed"},{"index":"deafened""#),
    ("Rug of Smothering", r#"charmed"},{"index":"blinded""#, r#"charmed"},{"index":"deafened""#),
    ("Shambling Mound", r#"blinded"},{"index":"blinded""#, r#"blinded"},{"index":"deafened""#),
    ("Shrieker", r#"blinded"},{"index":"blinded""#, r#"blinded"},{"index":"deafened""#),
    ("Violet Fungus", r#"blinded"},{"index":"blinded""#, r#"blinded"},{"index":"deafened""#),
    // Averages that disagree with their dice.
    ("Assassin", "13 (4d6)", "14 (4d6)"),
    ("Giant Rat (Diseased)", "3 (1d4 + 2)", "4 (1d4 + 2)"),
    // The name that people type.
    ("Deep Gnome (Svirfneblin)", "Deep Gnome (Svirfneblin)", "Deep Gnome"),
];

/// These match a stat block's Markdown, with its ability table on one line and ASCII minus signs.
const SRD_5_2_1: &[Erratum] = &[
    // XP that disagrees with the CR.
    ("Archmage", "XP 8,000", "XP 8,400"),
    // XP written the other way round.
    ("Gold Dragon Wyrmling", "700 XP", "XP 700"),
    ("Silver Dragon Wyrmling", "450 XP", "XP 450"),
    ("White Dragon Wyrmling", "450 XP", "XP 450"),
    ("Young White Dragon", "2,300 XP", "XP 2,300"),
    // A hyphen from the end of a line.
    ("Druid", "Long-strider", "Longstrider"),
    // A missing heading.
    ("Medusa", "**_Petrifying Gaze", "#### Bonus Actions\n**_Petrifying Gaze"),
    // Ability tables with repeated or missing cells.
    ("Ancient Red Dragon", "DEX DEX", "DEX"),
    ("Ancient Red Dragon", "CON 29 CON 29 +9 +9 INT INT", "CON 29 +9 +9 INT"),
    ("Ancient Red Dragon", "WIS WIS", "WIS"),
    ("Ancient Red Dragon", "CHA 27 CHA 27 +8 +8 +8 +8", "CHA 27 +8 +8"),
    ("Remorhaz", "DEX DEX", "DEX"),
    ("Remorhaz", "CON 21 CON 21 +5 +5 INT INT", "CON 21 +5 +5 INT"),
    ("Remorhaz", "WIS WIS", "WIS"),
    ("Remorhaz", "CHA 5 CHA 5 -3 -3 -3 -3", "CHA 5 -3 -3"),
    ("Will-o'-Wisp", "STR -5 -5 DEX DEX", "STR 1 -5 -5 DEX"),
    ("Young White Dragon", "INT 6 -2 2", "INT 6 -2 -2"),
];

/// The errata not yet applied. Each must fit exactly once, so a change upstream cannot pass unseen.
pub struct Pending(Vec<Erratum>);

impl Pending {
    pub fn new(edition: Edition) -> Self {
        Self::of(match edition {
            Edition::Of2014 => SRD_5_1,
            Edition::Of2024 => SRD_5_2_1,
        })
    }

    pub fn of(errata: &[Erratum]) -> Self {
        Self(errata.to_vec())
    }

    pub fn apply(&mut self, name: &str, mut text: String) -> Result<String> {
        for (_, wrong, right) in self.0.extract_if(.., |(entry, ..)| *entry == name) {
            match text.matches(wrong).count() {
                1 => text = text.replace(wrong, right),
                count => return Err(format!("{name}: the erratum `{wrong}` fits {count} times")),
            }
        }
        Ok(text)
    }

    pub fn finish(self) -> Result<()> {
        self.0
            .first()
            .map_or(Ok(()), |(name, ..)| Err(format!("an erratum names `{name}`, which is missing")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pending() -> Pending {
        Pending(vec![("Mire Hag", "AC 51", "AC 15")])
    }

    #[test]
    fn an_erratum_corrects_only_its_own_entry() {
        let mut errata = pending();
        assert_eq!(errata.apply("Bog Wisp", "AC 51".into()).unwrap(), "AC 51");
        assert_eq!(errata.apply("Mire Hag", "AC 51".into()).unwrap(), "AC 15");
        assert!(errata.finish().is_ok());
    }

    #[test]
    fn an_erratum_must_fit_exactly_once() {
        assert!(pending().apply("Mire Hag", "AC 15".into()).is_err());
        assert!(pending().apply("Mire Hag", "AC 51, AC 51".into()).is_err());
        assert!(pending().finish().is_err());
    }
}
