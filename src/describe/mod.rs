//! Stat blocks, features and spells as a DM reads them. The hover, the terminal, the reminders and every export use these.
//!
//! Sentences are written from the figures, so what is shown is what a fight plays. The importer reads them back. No
//! number is made up to fill a usual phrase: what the figures do not say is left unsaid.

mod circumstance;
mod effect;
mod feature;
mod multiattack;
mod outcomes;
mod spells;
mod stat_block;
mod subject;
mod trigger;

pub use effect::{figure_name, modifier};
pub use feature::{passage, rule};
pub use spells::{spell_facts, spell_passage};
pub use stat_block::{Printed, Section, passages};
pub use subject::Subject;

use crate::content::{Automation, Circumstance, Creature, FeatureKind, Term, Terms};
use crate::dice::Dice;
use crate::rules::Ability;
use crate::text::{capitalised, is_same_name, joined};

/// A feature in words.
#[derive(Clone, Debug)]
pub struct Passage {
    pub kind: FeatureKind,
    pub name: String,
    /// The name, with its limits in brackets.
    pub title: String,
    /// What its figures and its `detail:` lines say.
    pub rule: String,
    /// Its `text:` lines.
    pub text: String,
    pub automation: Automation,
    gives_spells: bool,
}

impl Passage {
    /// A creature's own `text:`, for a format that has a place only for features.
    pub fn of_notes(text: &[String]) -> Option<Self> {
        (!text.is_empty()).then(|| Self::new(FeatureKind::Trait, "Notes", text.join(" ")))
    }

    fn new(kind: FeatureKind, name: &str, rule: String) -> Self {
        let (name, title) = (name.to_owned(), name.to_owned());
        Self {
            kind,
            name,
            title,
            rule,
            text: String::new(),
            automation: Automation::Full,
            gives_spells: false,
        }
    }

    /// All that it says.
    pub fn plain(&self) -> String {
        self.rule_and(&self.text)
    }

    /// The same, with a mark on whatever the tracker does not play.
    pub fn marked(&self) -> String {
        let left = match self.automation {
            _ if !self.text.is_empty() => format!("Not automated: {}", self.text),
            Automation::None => "Not automated.".to_owned(),
            Automation::Part if !self.gives_spells => "Partly automated.".to_owned(),
            Automation::Part => "Not every spell is fully automated.".to_owned(),
            Automation::Full | Automation::NotNeeded => String::new(),
        };
        self.rule_and(&left)
    }

    /// Words after a list of spells start a line, or they would run into the last name.
    fn rule_and(&self, words: &str) -> String {
        if self.rule.contains('\n') && !words.is_empty() {
            format!("{}\n{words}", self.rule)
        } else {
            spaced_out([&self.rule, words])
        }
    }
}

/// Whoever a feature belongs to.
pub struct Owner<'a> {
    /// Such as `the hag`.
    noun: String,
    creature: Option<&'a Creature>,
}

impl<'a> Owner<'a> {
    pub fn of(subject: &Subject<'a>) -> Self {
        let name = subject.name.to_lowercase();
        let head = name.split(" of ").next().and_then(|head| head.split([',', '(']).next());
        let last = head.and_then(|head| head.split_whitespace().next_back());
        let noun = last
            .filter(|word| word.chars().all(|letter| letter.is_ascii_alphabetic() || "-'’".contains(letter)));
        Self { noun: format!("the {}", noun.unwrap_or("creature")), creature: Some(subject.content()) }
    }

    /// Someone of whom only the name is known.
    pub fn called(noun: &str) -> Self {
        Self { noun: noun.to_owned(), creature: None }
    }

    fn are_attacks(&self, names: &[String]) -> bool {
        let features = || self.creature.into_iter().flat_map(|creature| &creature.features);
        let is_an_attack = |name: &String| {
            features().any(|own| is_same_name(&own.name, name) && own.is_an_attack() && own.casting.is_none())
        };
        names.iter().all(is_an_attack)
    }
}

/// What the two people in a sentence are called.
#[derive(Clone, Copy)]
struct Nouns<'a> {
    owner: &'a str,
    target: &'a str,
}

/// The words for what follows an `if`, such as `if the target is Prone`.
pub fn circumstance(circumstance: &Circumstance, owner: &str) -> String {
    circumstance::words(circumstance, Nouns { owner, target: "the target" })
}

/// The words for an `only if`, such as `it works only if the target is Prone`.
pub fn limit(circumstance: &Circumstance, owner: &str) -> String {
    circumstance::limit(circumstance, Nouns { owner, target: "the target" })
}

fn sentence(words: &str) -> String {
    format!("{}.", capitalised(words))
}

/// Joins those that are not empty.
fn spaced_out(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let parts: Vec<_> = parts.into_iter().collect();
    joined(parts.iter().map(AsRef::as_ref).filter(|part| !part.is_empty()), " ")
}

/// Gives `2d6 + 3`.
fn spaced(dice: &Dice) -> String {
    dice.to_string().replace('+', " + ").replace('-', " - ").trim().to_owned()
}

/// Gives `5 (1d6 + 2)`. Dice such as `2d6kh1` have no average that a stat block would print.
fn roll(dice: &Dice, terms: Terms) -> String {
    match dice.average() {
        _ if !terms.is_empty() && dice.is_fixed() && dice.max() == 0 => term_names(terms),
        _ if !terms.is_empty() => format!("{} + {}", spaced(dice), term_names(terms)),
        _ if dice.is_fixed() => dice.max().to_string(),
        Some(average) => format!("{average} ({})", spaced(dice)),
        None => spaced(dice),
    }
}

/// Gives `1 Hit Point`, or `5 (1d6 + 2) Hit Points`.
fn hit_points(dice: &Dice, terms: Terms) -> String {
    match roll(dice, terms) {
        one if one == "1" => "1 Hit Point".to_owned(),
        amount => format!("{amount} Hit Points"),
    }
}

/// Gives `an Intelligence save`.
pub fn a_save(ability: Ability) -> String {
    format!("{} {} save", if ability == Ability::Intelligence { "an" } else { "a" }, ability.name())
}

fn term_names(terms: Terms) -> String {
    let name = |(term, times): (Term, i32)| {
        let name = match term {
            Term::Mod => "the spellcasting modifier".to_owned(),
            Term::Finesse => "the higher of the Strength and Dexterity modifiers".to_owned(),
            Term::Slot => "the slot's level".to_owned(),
            Term::Prof => "the proficiency bonus".to_owned(),
            Term::Level => "the level".to_owned(),
            Term::Damage => "the damage taken".to_owned(),
            ability => format!("the {} modifier", ability.to_string().parse().map_or("", Ability::name)),
        };
        if times > 1 { format!("{times} × {name}") } else { name }
    };
    joined(terms.iter().map(name), " + ")
}
