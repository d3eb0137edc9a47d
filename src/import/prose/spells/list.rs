//! A feature's lists of spells, each under the limit that heads it.

use regex::Captures;

use super::name::{FindSpell, known};
use crate::content::{Clause, FeatureKind, KnownSpell, Pool, SpellLimit, SpellList, slot_pool};
use crate::import::prose::title::Part;
use crate::pattern;

#[derive(Default)]
pub struct Listing {
    pub lists: Vec<SpellList>,
    /// The slots that they are paid from.
    pub pools: Vec<Pool>,
    /// All the words that are not in a list.
    pub rest: String,
}

pub fn lists(part: &Part, find: FindSpell) -> Listing {
    let heading = pattern!(
        r"(?i)(?:cantrips \(at will\)|at[ -]will|(?P<daily>\d{1,2})/(?:day|long rest)(?: each)?",
        r"|1st(?: ?[-–] ?[2-9]\w\w)?[ -]level \((?P<pact_slots>\d) (?P<pact_level>[1-9])\w\w[ -]level slots?\)",
        r"|(?P<level>[1-9])(?:st|nd|rd|th)[ -]level \((?:(?P<slots>\d{1,2}) slots?|at will)\)):"
    );
    let text = unadorned(&part.text);
    let mut sections = heading.split(&text);
    let lead = sections.next().unwrap_or_default();
    let lists = Vec::from_iter(in_the_lead(lead, part, find));
    let mut listing = Listing { lists, pools: Vec::new(), rest: lead.to_owned() };
    for (found, section) in heading.captures_iter(&text).zip(sections) {
        // The list ends with its line or its sentence, so that a footnote cannot run into it.
        let line = pattern!(r"^[ \t]*(?:\([^()]*\)|,[ \t]*\n|\n[a-z]|[^.\n])*")
            .find(section)
            .map_or("", |line| line.as_str());
        let (spells, is_whole) = spells(line, find);
        let (limit, slots) = limit(&found);
        listing.pools.extend(slots);
        listing.rest += &if is_whole {
            format!("\n{}", &section[line.len()..])
        } else {
            format!("\n{}{section}", &found[0])
        };
        if !spells.is_empty() {
            listing.lists.push(SpellList { limit, spells });
        }
    }
    listing
}

/// Drops emphasis. A star after a name becomes a note, if the footnote says that the spell is already cast.
fn unadorned(text: &str) -> String {
    let mut text = text.replace('’', "'");
    if pattern!(r"\*\s*[^*\n]+ on (it|him|her)self before combat").is_match(&text) {
        text = pattern!(r"(\w)\*(,|\n)").replace_all(&text, "$1 (cast before combat)$2").into_owned();
    }
    text.replace(['*', '_'], "")
}

/// Reads `can cast blur and fly at will`, and `can innately cast sleep` under a daily limit.
fn in_the_lead(lead: &str, part: &Part, find: FindSpell) -> Option<SpellList> {
    if part.kind != FeatureKind::Trait || !part.name.contains("Spellcasting") {
        return None;
    }
    let found = pattern!(r"can cast ([^.:]+?) at will|can innately cast ([^.,:(]+?)(?:[,(.]| as an? \d)")
        .captures(lead)?;
    let uses =
        part.usage.iter().find_map(|own| if let Clause::Uses(uses) = own { Some(uses.fixed) } else { None });
    let names = found.get(1).or(found.get(2))?.as_str().trim();
    let names = if find(names).is_some() { names.to_owned() } else { names.replace(" and ", ", ") };
    let (mut spells, _) = spells(&names, find);
    if let ([only], Some(level)) =
        (&mut spells[..], pattern!(r"as an? ([1-9])\w\w[ -]level spell\b").captures(lead))
    {
        only.level = level[1].parse().ok();
    }
    let are_all_known = !spells.is_empty() && spells.iter().all(|spell| find(&spell.name).is_some());
    are_all_known.then(|| SpellList { limit: uses.map_or(SpellLimit::AtWill, SpellLimit::PerDay), spells })
}

/// Gives the spells, and whether they are all that the line has.
fn spells(line: &str, find: FindSpell) -> (Vec<KnownSpell>, bool) {
    let entries = pattern!(r"(?:[^,(]|\([^)]*\))+").find_iter(line);
    let entries =
        entries.map(|entry| entry.as_str().trim_matches([' ', '\n', '-', '•']).trim_start_matches("and "));
    let entries: Vec<&str> = entries.filter(|entry| !entry.is_empty()).collect();
    // What follows a heading that is not understood must not take the limit of the one before.
    let names = entries.iter().take_while(|entry| !pattern!(r"^(?:[^(]|\([^)]*\))*:").is_match(entry));
    let spells: Vec<_> = names.filter_map(|name| known(&name.replace('\n', " "), find)).collect();
    let is_whole = spells.len() == entries.len();
    (spells, is_whole)
}

fn limit(heading: &Captures) -> (SpellLimit, Option<Pool>) {
    let figure = |name| heading.name(name).and_then(|own| own.as_str().parse::<u8>().ok());
    let (level, slots) = (figure("level").or(figure("pact_level")), figure("slots").or(figure("pact_slots")));
    match (figure("daily"), level.and_then(slot_pool), slots) {
        (Some(uses), ..) => (SpellLimit::PerDay(uses.into()), None),
        (_, Some(name), Some(slots)) => (SpellLimit::Slots, Some(Pool::new(name, slots.into()))),
        _ => (SpellLimit::AtWill, None),
    }
}
