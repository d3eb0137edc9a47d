//! Which words of an entry are its count, its name and remarks. That takes knowing which names there are.

use super::remark;
use crate::bestiary::Found;
use crate::content::Amount;
use crate::model::Definitions;
use crate::syntax::{Entry, Property};
use crate::text::{Cols, Word, key, looks_plural};

#[derive(Default)]
pub(in crate::model) struct Naming {
    pub name: Option<Word>,
    pub count: Amount,
    pub found: Option<Found>,
    /// The name is only a part of what the grammar took for one.
    pub is_partial: bool,
    /// The `Lookout` of `[[Goblin, Lookout]]`.
    pub display_name: Option<Word>,
    /// Words that are read as being for the DM alone, such as a page reference.
    pub remarks: Vec<Word>,
    /// Words after the name that are neither a property nor a remark.
    pub unread: Vec<Word>,
}

impl Naming {
    /// `line` is the text that the entry is in.
    pub fn of(entry: &Entry, line: &str, definitions: &Definitions) -> Self {
        let mut naming = Self::whole(entry, definitions);
        // In `[[Hobgoblin, Bob], 12, 13, 2, 25]`, the XP is no sign of a creature of the DM's own.
        let is_tracker_list =
            entry.link.as_ref().is_some_and(|link| link.starts_with("[[") && !link.contains("]]"));
        if naming.found.is_none() && !entry.quoted && (!entry.has_own_worth() || is_tracker_list) {
            naming = Self::partial(entry, line, definitions).unwrap_or(naming);
        }
        let is_marked = entry
            .marked_name(line)
            .is_some_and(|marked| entry.link.is_some() || Some(&marked) == naming.name.as_ref());
        let details = entry.properties.iter().filter(|one| {
            matches!(one.value, Property::Classes(_) | Property::Options(..) | Property::Unknown(_))
        });
        let details = details.map(|one| Word { text: one.at.of(line).to_owned(), at: one.at });
        for words in std::mem::take(&mut naming.unread).into_iter().chain(details) {
            // Properties follow a colon, so whatever is unknown there is a mistake.
            let follows_colon = Cols::new(entry.name_at.end, words.at.start).of(line).contains(':');
            if remark::is_plain(&words.text)
                || (is_marked && !follows_colon && !remark::is_near_property(&words.text))
            {
                naming.remarks.push(words);
            } else {
                naming.unread.push(words);
            }
        }
        naming
    }

    /// Reads the name and the count without looking the name up.
    pub fn unlisted(entry: &Entry, number_word_is_count: bool) -> Self {
        match entry.name_with_number_word() {
            Some(whole) if !number_word_is_count => {
                Self { name: Some(whole), count: Amount::Fixed(1), ..Self::default() }
            }
            _ => Self { name: entry.name.clone(), count: entry.amount(), ..Self::default() },
        }
    }

    /// An entry that says what it is worth takes nothing from the list of published monsters.
    pub fn find(entry: &Entry, name: &str, definitions: &Definitions) -> Option<Found> {
        definitions.find(name).filter(|found| found.block.printing().is_none() || !entry.has_own_worth())
    }

    /// Whether a remark has this word in it.
    pub fn is_remarked(&self, wanted: &str) -> bool {
        self.remarks.iter().any(|remark| remark::words(&remark.text).any(|word| word == wanted))
    }

    /// A number word is a count only before a known or plural name: `Two Headed Troll` is one creature.
    fn whole(entry: &Entry, definitions: &Definitions) -> Self {
        let find = |name: &Word| Self::find(entry, &name.text, definitions);
        let whole = entry.name_with_number_word();
        if let Some(found) = whole.as_ref().and_then(find) {
            return Self { name: whole, count: Amount::Fixed(1), found: Some(found), ..Self::default() };
        }
        if let Some(found) = variant(entry, definitions) {
            return Self { found: Some(found), ..Self::unlisted(entry, true) };
        }
        let found = entry.name.as_ref().and_then(find);
        let is_count =
            found.is_some() || entry.name.as_ref().is_some_and(|name| looks_plural(&key(&name.text)));
        Self { found, ..Self::unlisted(entry, is_count) }
    }

    /// A known name at the start of an unknown one, if what follows it is plainly no part of a name.
    fn partial(entry: &Entry, line: &str, definitions: &Definitions) -> Option<Self> {
        let named = |name: Word| {
            let found = definitions.find(&name.text)?;
            Some(Self {
                name: Some(name),
                count: entry.amount(),
                found: Some(found),
                is_partial: true,
                ..Self::default()
            })
        };
        if entry.link.is_some() {
            let (name, display_name) = entry.name_and_display_name(line)?;
            return Some(Self { display_name: Some(display_name), ..named(name)? });
        }
        let marked = entry.marked_name(line);
        let mut candidates = marked.clone().into_iter().chain(entry.name_beginnings(line));
        let naming = candidates.find_map(named)?;
        let (name, found) = (naming.name.as_ref()?, naming.found.as_ref()?);
        let rest = remark::between(line, Cols::new(name.at.end, entry.name_at.end));
        let is_apart = marked.as_ref() == Some(name)
            || key(&name.text) != key(&found.spelling)
            || rest.as_ref().is_none_or(|rest| remark::starts_a_phrase(&rest.text));
        // `Goblin 2` has a question of its own.
        let is_numbered = rest.as_ref().is_some_and(|rest| rest.text.parse::<u32>().is_ok());
        (is_apart && !is_numbered).then(|| Self { unread: Vec::from_iter(rest), ..naming })
    }
}

/// In `[[Green Hag]] (coven)`, the brackets are part of the name.
fn variant(entry: &Entry, definitions: &Definitions) -> Option<Found> {
    let (Some(name), Some(_), Some(class)) = (&entry.name, &entry.link, entry.classes().next()) else {
        return None;
    };
    Naming::find(entry, &format!("{} ({})", name.text, class.name.text), definitions)
}
