//! Reads a spell list into its entries, each with the limit that heads it.

use regex::Captures;

use super::Pool;
use crate::import::prose::pattern;
use crate::import::prose::text::plain;

#[rustfmt::skip]
const SLOTS: [&str; 9] = [
    "first-level slots", "second-level slots", "third-level slots", "fourth-level slots", "fifth-level slots",
    "sixth-level slots", "seventh-level slots", "eighth-level slots", "ninth-level slots",
];

#[derive(Clone)]
pub enum Limit {
    AtWill,
    Daily(u32),
    Slots(Pool),
}

/// The entries are in lower case, and keep their notes in brackets.
pub fn entries(text: &str) -> Vec<(String, Limit)> {
    // A line's end also ends an entry, or a footnote would run into the last one.
    let text = plain(&text.replace('\n', ", "));
    let heading = pattern!(
        r"(?:cantrips \(at will\)|at will|(?P<daily>\d+)/day(?: each)?",
        r"|(?P<level>[1-9])(?:st|nd|rd|th)[ -]level \((?P<slots>\d+) slots?\)):"
    );
    let mut entries = Vec::new();
    for (found, list) in heading.captures_iter(&text).zip(heading.split(&text).skip(1)) {
        let Some(limit) = limit(&found) else { continue };
        let names = pattern!(r"(?:[^,(]|\([^)]*\))+").find_iter(list).map(|name| name.as_str());
        // What follows a heading that is not understood must not take the limit of the one before.
        let names = names.take_while(|name| !name.contains(':'));
        entries.extend(names.map(|name| (name.trim_matches([' ', '-', '•', '.']).to_owned(), limit.clone())));
    }
    entries
}

fn limit(heading: &Captures) -> Option<Limit> {
    if let Some(daily) = heading.name("daily") {
        return daily.as_str().parse().ok().map(Limit::Daily);
    }
    let Some((level, slots)) = heading.name("level").zip(heading.name("slots")) else {
        return Some(Limit::AtWill);
    };
    let name = SLOTS.get(level.as_str().parse::<usize>().ok()?.checked_sub(1)?)?;
    Some(Limit::Slots(Pool { name, size: slots.as_str().parse().ok()? }))
}
