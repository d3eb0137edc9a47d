//! What to tell someone whose dice cannot be read.

use super::Dice;

/// Other rollers' signs that have one spelling of ours, or several that the DM must choose between.
const RESPELLINGS: [(&str, &str); 7] =
    [("w", "d"), ("x", "*"), ("rr", "ro"), ("r", "ro"), ("b", "kh"), ("keep", "kh"), ("drop", "dl")];

/// A sentence that gives the right spelling.
pub fn advice(text: &str) -> String {
    let text = text.trim_start_matches(['/', '!']).to_lowercase();
    let bare = text.trim_start_matches("roll ").trim_start_matches("r ").trim_matches(['[', ']', ' ', '.']);
    let after_dice = bare
        .split_once('d')
        .map_or("", |(_, rest)| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()));
    if after_dice.starts_with(['!', 'e']) || after_dice == "x" {
        return "Exploding dice cannot be rolled here. Dice are written like `2d6+3` or `4d6kh3`.".to_owned();
    }
    let respelt = RESPELLINGS.iter().map(|(theirs, ours)| bare.replace(' ', "").replace(theirs, ours));
    let first_word = bare.split(' ').next().map(str::to_owned);
    let mut candidates =
        [bare.to_owned(), bare.replace(' ', "")].into_iter().chain(respelt).chain(first_word);
    match candidates.find_map(|candidate| candidate.parse::<Dice>().ok().filter(|dice| !dice.is_fixed())) {
        Some(dice) if dice.to_string().contains("ro") => {
            format!("Did you mean `{dice}`, which rerolls once?")
        }
        Some(dice) => format!("Did you mean `{dice}`?"),
        None => "Dice are written like `2d6+3`, `4d6kh3`, `d20 adv`, `2d6ro<=2` or `2d6min3`.".to_owned(),
    }
}
