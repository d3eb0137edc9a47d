//! Words beside a monster's name. Those with one meaning are read, and the DM is asked about the rest.

use super::hidden::{self, VAGUE_COUNTS};
use super::naming::Naming;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Definitions;
use crate::syntax::vocabulary::OF_CREATURE;
use crate::syntax::{Entry, Line, NUMBER_WORDS};
use crate::text::{Cols, Edit, Word, key, nearest};

const BOOKS: &str = "mm|monster manual|vgm|vgtm|volos|volos guide|volos guide to monsters|mtf|mtof|tome of foes|\
    mordenkainens tome of foes|mpmm|motm|monsters of the multiverse|dmg|phb|srd|basic rules|cos|toa|skt|oota|pota|\
    hotdq|tftyp|rotf|rotfm|vrgr|vrgtr|moot|erlw|appendix|appendix a|appendix b|appendix c|appendix d";

const PAGE_WORDS: [&str; 5] = ["p", "pp", "pg", "page", "pages"];

/// No creature's name goes on with one of these, or with a word that ends in `ing`.
const PHRASE_OPENINGS: &str = "in on at by with from near behind under inside outside around to for and or plus who that \
    which is are will if when each all per asleep awake hidden armed led mounted disguised dressed see";

/// Whether it is a remark wherever it stands: a page reference, or Initiative Tracker's `ally`.
pub(super) fn is_plain(text: &str) -> bool {
    let all: Vec<String> = words(text).filter(|word| word != "see" && word != "the").collect();
    let is_number = |word: &String| word.bytes().all(|byte| byte.is_ascii_digit());
    let (book, pages) = all.split_at(
        all.iter()
            .position(|word| is_number(word) || PAGE_WORDS.contains(&word.as_str()))
            .unwrap_or(all.len()),
    );
    let is_known_book = BOOKS.split('|').any(|own| own == book.join(" "));
    match pages {
        [] => is_known_book || book == ["ally"],
        [first, ..] if is_number(first) => is_known_book && pages.iter().all(is_number),
        [_, numbers @ ..] => {
            !numbers.is_empty() && numbers.iter().all(is_number) && (is_known_book || is_a_title(text))
        }
    }
}

/// Before its page, a book that we do not know has only capitalised words, as in `Tome of Beasts p. 12`.
fn is_a_title(text: &str) -> bool {
    let is_joint = |word: &str| ["see", "of", "the", "to", "a"].contains(&word) || PAGE_WORDS.contains(&word);
    let mut words = text.split(|letter: char| !letter.is_alphabetic() && letter != '\'' && letter != '’');
    words.all(|word| !word.starts_with(char::is_lowercase) || is_joint(word))
}

/// `hpp 40` and `minro` are slips, and no remarks.
pub(super) fn is_near_property(text: &str) -> bool {
    let is_near = |word: &str, shortest: usize| {
        nearest(word, OF_CREATURE.iter().copied().filter(|own| own.len() >= shortest))
            .is_some_and(|own| own != word)
    };
    match words(text).collect::<Vec<_>>().as_slice() {
        [flag] => is_near(flag, 4),
        [name, figure] => figure.parse::<u32>().is_ok() && is_near(name, 0),
        _ => false,
    }
}

/// `keeping guard` and `(asleep)` do. `Lord` and `drake` may be the rest of a name that we do not know.
pub(super) fn starts_a_phrase(text: &str) -> bool {
    let first = text.split(' ').next().unwrap_or_default();
    let is_participle = first.starts_with(char::is_lowercase)
        && first.len() > 5
        && first.ends_with("ing")
        && !first.ends_with("ling");
    !text.starts_with(char::is_alphabetic)
        || is_participle
        || PHRASE_OPENINGS.split(' ').any(|own| own == first)
        || is_plain(text)
}

/// Gives words in lower case and without punctuation, and splits letters from digits.
pub(super) fn words(text: &str) -> impl Iterator<Item = String> + use<> {
    let mut words = Vec::<String>::new();
    let mut last = ' ';
    for letter in key(text).chars() {
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if last.is_alphanumeric() && last.is_numeric() == letter.is_numeric() => {
                word.push(letter)
            }
            _ => words.push(letter.into()),
        }
        last = letter;
    }
    words.into_iter()
}

/// The words in a stretch that follows a name, without the marks that close the name. `None` if there are none.
pub(super) fn between(line: &str, at: Cols) -> Option<Word> {
    let mut text = at.of(line);
    if let Some(after_link) = text.strip_prefix(']') {
        let reference = after_link.strip_prefix('[').and_then(|inside| inside.split_once(']'));
        text = reference.map_or(after_link, |(_, rest)| rest);
    }
    let text = text.trim_start_matches(['*', '_', ' ', '\t']);
    text.contains(char::is_alphanumeric)
        .then(|| Word { text: text.to_owned(), at: Cols::new(at.end - text.len(), at.end) })
}

/// The error for an entry whose other words cannot simply be passed over. `text` is that of its line.
pub(super) fn check(
    number: usize,
    line: &Line,
    text: &str,
    entry: &Entry,
    naming: &Naming,
    definitions: &Definitions,
) -> Option<Diagnostic> {
    let Some(found) = &naming.found else { return plain_label(number, text, entry, naming, definitions) };
    let (name, monster) = (naming.name.as_ref()?, &found.spelling);
    let ask = |words: &Word, doubt: &str, help: String| {
        let message = format!("{} {doubt}", quoted(&words.text));
        Diagnostic::new(Code::AmbiguousRoster, words.at.on(number), message).help(help)
    };
    for words in naming.remarks.iter().chain(&naming.unread) {
        // A name after a comma has a fix of its own.
        if naming.unread.contains(words)
            && definitions.knows(&words.text)
            && words.at.start > entry.name_at.end
        {
            return None;
        }
        let has = |wanted: &[&str]| self::words(&words.text).any(|word| wanted.contains(&word.as_str()));
        let first = self::words(&words.text).find(|word| word != "a").unwrap_or_default();
        if let Some(other) = hidden::companion_in(&words.text, definitions) {
            let help = format!(
                "{monster} was recognised. Give each kind of creature a line of its own, with its count."
            );
            let question = ask(words, "seems to name more creatures, which would not be counted", help);
            let is_all = entry.properties.iter().all(|property| property.value.name().is_empty());
            if !is_all {
                return Some(question);
            }
            let Some(spelling) = other.spelling else { return Some(question) };
            let added = format!("{} {spelling}", other.count.unwrap_or_else(|| entry.amount().to_string()));
            let rest = Cols::new(after_name(text, name), entry.at.end);
            let comment =
                Edit::insert(line.layout.code.on(number).end(), format!(" # {}", rest.of(text).trim()));
            return Some(question.guess(
                format!("Count {added} too"),
                [Edit::replace(rest.on(number), format!(" + {added}")), comment],
            ));
        } else if has(&["ally", "allies", "allied", "friendly", "neutral"]) && !is_plain(&words.text) {
            return Some(ask(
                words,
                "seems to give a side",
                format!("Put {monster} under `allies` or `neutral`, or make these words a comment."),
            ));
        } else if has(&["lair"]) && found.block.figures.lair_xp.is_some() && !entry.has("lair") {
            let question = ask(
                words,
                "may put it in its lair, where it is worth more",
                format!("If it does, write `{monster}: lair`."),
            );
            return Some(question);
        } else if NUMBER_WORDS.contains(&first.as_str()) && entry.count.is_none()
            || has(&VAGUE_COUNTS)
            || has(&["per"])
        {
            return Some(ask(
                words,
                "seems to say how many there are",
                format!("Write the count first, like `3 {monster}`, and any remark after a `#`."),
            ));
        }
    }
    let first = naming.unread.first().filter(|first| !is_near_property(&first.text))?;
    let is_in_name = first.at.start < entry.name_at.end;
    let code = if is_in_name { Code::UnknownCreature } else { Code::UnknownProperty };
    let message = format!("{monster} was recognised, but not {}", quoted(&first.text));
    let unread = Diagnostic::new(code, first.at.on(number), message)
        .help("If that is a remark, make it a comment with `#`.")
        .help(if is_in_name {
            format!("If it is another creature, give it a `cr`, or `like {monster}`.")
        } else {
            format!("A creature's properties are {}.", crate::text::list(OF_CREATURE, "and"))
        });
    Some(unread.guess("Make the rest a comment", comment_out(number, line, text, entry, &naming.unread)))
}

/// A bold label may be a monster that was meant to count, as in `**Goblin Boss:** 2 Goblins`.
pub(super) fn check_label(
    number: usize,
    line: &Line,
    text: &str,
    definitions: &Definitions,
) -> Option<Diagnostic> {
    let label = line.label(text)?;
    let counted = label.text.split_once(' ').filter(|(count, _)| count.parse::<u32>().is_ok());
    let monster = definitions.find(counted.map_or(&label.text, |(_, name)| name))?;
    let is_listed = |entry: &Entry| {
        Naming::of(entry, text, definitions).found.is_some_and(|found| found.block.name == monster.block.name)
    };
    // `**Bandits:** Scout + 2 Thug` only names the group.
    let names_a_group = counted.is_none() && key(&label.text) != key(&monster.spelling);
    if names_a_group || line.entries().iter().any(is_listed) {
        return None;
    }
    let message = format!("{} is read as a label, and would not be counted", quoted(&label.text));
    Some(
        Diagnostic::new(Code::AmbiguousRoster, label.at.on(number), message)
            .help("If it is in the fight, give it a line of its own. If it is only a label, reword it."),
    )
}

/// `Cellar: 2 Ghouls` would be two creatures called Cellar.
fn plain_label(
    number: usize,
    text: &str,
    entry: &Entry,
    naming: &Naming,
    definitions: &Definitions,
) -> Option<Diagnostic> {
    let (label, first) = (naming.name.as_ref()?, naming.unread.first()?);
    let has_colon = text.get(label.at.end..)?.starts_with(':');
    if !has_colon || label.at.start != entry.at.start || !definitions.knows(&first.text) {
        return None;
    }
    let message = format!("{} is no creature, and stands where a name goes", quoted(&label.text));
    let bold = format!("**{}:**", label.text);
    Some(
        Diagnostic::new(Code::UnknownProperty, label.at.on(number), message)
            .help("A label before the monsters is written in bold.")
            .rewrite(Cols::new(label.at.start, label.at.end + 1), bold),
    )
}

/// The column after a name and whatever closes it.
fn after_name(text: &str, name: &Word) -> usize {
    let rest = text.get(name.at.end..).unwrap_or_default();
    let closing = rest.find([' ', ',', ';', ':']).unwrap_or(rest.len());
    name.at.end + if rest.starts_with([']', '*', '_']) { closing } else { 0 }
}

/// Moves these words behind a `#`, and leaves the properties and entries that follow them where they are.
fn comment_out(number: usize, line: &Line, text: &str, entry: &Entry, unread: &[Word]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for words in unread {
        let before = text[..words.at.start].trim_end_matches([' ', ',', ';', ':', '-', '–', '—']);
        let in_brackets =
            before.strip_suffix('(').zip(text.get(words.at.end..).filter(|after| after.starts_with(')')));
        let at = match in_brackets {
            Some((before, _)) => Cols::new(before.trim_end().len(), words.at.end + 1),
            None => Cols::new(before.len().max(entry.at.start), words.at.end),
        };
        edits.push(Edit::replace(at.on(number), ""));
    }
    let comment = crate::text::joined(unread.iter().map(|words| &words.text), ", ");
    // A `#` just before a digit starts no comment, so the space matters.
    edits.push(Edit::insert(line.layout.code.on(number).end(), format!(" # {comment}")));
    edits
}
