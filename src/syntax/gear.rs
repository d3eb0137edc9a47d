//! Gear and subclasses on a character's line. To the grammar, `+1 longsword` and `2 daggers` are a count and a name.

use super::entry::Entry;
use super::grammar::{Node, Pair, Rule};
use super::outline::Section;
use super::property::Property;
use super::value::Located;
use super::vocabulary::{FOR_CHARACTERS, OF_CHARACTER};
use crate::rules::CLASSES;
use crate::text::{Cols, nearest, readings};

/// Whether an entry is something that the one before it carries. `line` is the text that both are in.
pub(super) fn is_gear(entry: &Entry, owner: &Entry, section: Section, line: &str) -> bool {
    let Some(name) = &entry.name else { return false };
    let has_level = |one: &Entry| one.has("level") || one.has("start");
    if start(entry, line) < entry.at.start || entry.at.of(line).starts_with('+') {
        return !names_people(&name.text) && (section == Section::Party || owner.has("level"));
    }
    let after_name = line.get(entry.name_at.end..entry.at.end).unwrap_or_default().trim_start();
    section == Section::Party
        && owner.name.is_some()
        && owner.count.is_none()
        && !owner.has("cr")
        && !names_people(&name.text)
        && (after_name.is_empty() || after_name.starts_with([',', ';']))
        && !entry.has_own_worth()
        && !(has_level(entry) && has_level(owner))
}

/// Whatever follows the gear is about its owner too.
pub(super) fn hand_over(gear: Entry, owner: &mut Entry, line: &str) {
    let at = Cols::new(start(&gear, line), gear.name_at.end);
    owner.push(Located { value: Property::Gear(at.of(line).to_owned()), at, figure_at: at });
    gear.properties.into_iter().for_each(|property| owner.push(property));
    owner.faults.extend(gear.faults);
    owner.at = owner.at.through(gear.at);
}

/// `longsword +1` has the shape of a class and its level. `initt +2` is a mistyped property.
pub(super) fn has_a_bonus(classes: &Pair) -> bool {
    let Some(class) = classes.child(Rule::class_level) else { return false };
    let (Some(name), Some(number)) = (class.child(Rule::class_name), class.child(Rule::value)) else {
        return false;
    };
    let properties = OF_CHARACTER.iter().copied().chain(["initiative"]);
    number.as_str().starts_with('+')
        && !names_people(name.as_str())
        && nearest(name.as_str(), properties).is_none()
}

/// In `wizard (Evoker)`, the words in brackets are no class of their own.
pub(super) fn is_a_subclass(classes: &Pair, owner: &Entry, section: Section) -> bool {
    let follows_a_class = match owner.properties.last().map(|last| &last.value) {
        Some(Property::Classes(before)) => {
            section == Section::Party || before.iter().any(|class| names_people(&class.name.text))
        }
        _ => false,
    };
    follows_a_class
        && classes.get_input()[..classes.cols().start].trim_end().ends_with('(')
        && !classes.as_str().contains(|mark: char| mark.is_ascii_digit() || mark == '/')
        && !names_people(classes.as_str())
}

/// In `level 5 +1 longsword`, the grammar takes the sign for what joins two entries.
fn start(entry: &Entry, line: &str) -> usize {
    entry.at.start - usize::from(line[..entry.at.start].ends_with(" +"))
}

fn names_people(name: &str) -> bool {
    let last_word = name.rsplit(' ').next().unwrap_or(name);
    readings(last_word)
        .iter()
        .any(|word| CLASSES.contains(&word.as_str()) || FOR_CHARACTERS.contains(&word.as_str()))
}
