//! Patterns, numbers, and the plain form of text that every pattern expects.

use std::str::FromStr;

use regex::{Match, Regex};

use strum::VariantNames;

use crate::rules::{Condition, DamageType};

/// An error says what could not be read. Only the bestiary's generator shows it.
pub type Result<T> = std::result::Result<T, String>;

pub const ABILITIES: [&str; 6] = ["str", "dex", "con", "int", "wis", "cha"];

/// Joins its literals into a regex that is compiled once.
#[doc(hidden)]
#[macro_export]
macro_rules! pattern {
    ($($part:literal),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::import::prose::compile(concat!($($part),+)));
        &*PATTERN
    }};
}

/// Compiles a constant pattern, in which `<type>`, `<condition>`, `<ability>` and `<dice>` stand for those words.
pub fn compile(source: &str) -> Regex {
    let mut source = source
        .replace("<type>", &format!("(?:{})", DamageType::VARIANTS.join("|")))
        .replace("<condition>", &format!("(?:{})", Condition::VARIANTS.join("|")))
        .replace("<ability>", "(?:strength|dexterity|constitution|intelligence|wisdom|charisma)")
        .replace("<dice>", r"\d+d\d+(?: ?[+-] ?\d+)?")
        // ASCII classes are all that the patterns need, and they compile much faster.
        .replace(r"\w", "[0-9A-Za-z]")
        .replace(r"\d", "[0-9]")
        .replace(r"\b", r"(?-u:\b)");
    loop {
        let compiled = Regex::new(&source);
        debug_assert!(compiled.is_ok(), "{compiled:?}");
        match compiled {
            Ok(regex) => return regex,
            // A bad constant fails the tests. In a release it must not end the server, so it matches nothing.
            Err(_) => source = r"[^\s\S]".to_owned(),
        }
    }
}

/// Gives lower case on one line, without emphasis, and with full stops only at the ends of sentences.
pub fn plain(text: &str) -> String {
    let text = text.replace(['*', '_'], "").replace(['−', '–'], "-").replace('’', "'");
    let text = text.replace('—', ", ").replace("--", ", ");
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let text = pattern!(r"\bft\.( [A-Z]|$)").replace_all(&text, "feet.$1");
    pattern!(r"\bft\b\.?").replace_all(&text, "feet").to_lowercase()
}

pub fn sentences(plain: &str) -> impl Iterator<Item = &str> + Clone {
    plain.split('.').map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// Reads a number that may have a sign or thousands separators.
pub fn number<T: FromStr>(text: &str) -> Result<T> {
    text.replace(',', "").parse().map_err(|_| format!("`{text}` is not a number"))
}

/// Reads `one` to `eight`.
pub fn spelled<T: From<u8>>(word: &str) -> Option<T> {
    let words = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
    words.into_iter().zip(1..).find(|(name, _)| *name == word).map(|(_, count)| T::from(count))
}

pub fn optional_number<T: FromStr>(found: Option<Match>) -> Result<Option<T>> {
    found.map(|found| number(found.as_str())).transpose()
}

/// Gives each word of `text` that names a `T`, such as a condition.
pub fn words_from<T: FromStr>(text: &str) -> Vec<T> {
    text.split([' ', ',']).filter_map(|word| word.parse().ok()).collect()
}
