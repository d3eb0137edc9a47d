//! Where the cursor is. A half-typed line seldom parses as what it will become, so this looks at the words before it.

use crate::content::{FeatureKind, OptionKind, WordsKind};
use crate::syntax::{BlockKind, Document, Keyword, Line, Section, Statement};
use crate::text::{Cols, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// The start of a line.
    Statement {
        monsters: bool,
    },
    CountedMonster(u32),
    Like,
    Edition,
    /// After a keyword that takes one word from a list.
    Argument(Keyword),
    Start,
    ClassLine,
    Target,
    Member,
    Combatant,
    CreatureProperty,
    CharacterProperty,
    HazardProperty,
    Stat {
        first: bool,
    },
    Step {
        first: bool,
    },
    StepDetail,
    /// The start of an item in a `character` block.
    CharacterStat {
        first: bool,
    },
    Option(OptionKind),
    Clause,
    Stage,
    Circumstance,
    Modifier,
    Trait,
    Spell,
    SpellLine,
    Sense,
    Skill,
    RowItem,
    RestItem,
    Surprised,
    /// The title of an encounter.
    Title,
    Cr,
    Init,
    DamageType,
    Defence,
    CreatureType,
    Size,
}

/// The place, and the part of it that is typed already.
pub(super) fn find(document: &Document, at: Position) -> Option<(Cols, Place)> {
    let (line, text) = (document.line(at.line)?, document.line_text(at.line));
    let before = text.get(line.layout.code.start.min(at.column)..at.column)?;
    if line.layout.comment.is_some_and(|comment| at.column > comment.start)
        || before.matches(['"', '“', '”']).count() % 2 == 1
    {
        return None;
    }
    let (typed, place) = match line.keyword.filter(|(_, word)| at.column > word.end) {
        Some((keyword, word)) => {
            after_keyword(keyword, text[word.end..at.column].trim_start_matches([':', ' ', '\t']), line, at)?
        }
        None => in_body(line.context.section, before, line, at)?,
    };
    let is_of_a_character =
        document.block_at(at.line).is_some_and(|block| block.kind == BlockKind::Character);
    let place = match place {
        Place::Stat { first } if is_of_a_character => Place::CharacterStat { first },
        _ => place,
    };
    Some((Cols::new(at.column - typed.len(), at.column), place))
}

fn after_keyword<'a>(keyword: Keyword, rest: &'a str, line: &Line, at: Position) -> Option<(&'a str, Place)> {
    match keyword {
        Keyword::Edition => Some((rest, Place::Edition)),
        Keyword::Tiers | Keyword::Advancement => Some((rest, Place::Argument(keyword))),
        Keyword::Award => {
            Some((last_item(rest.rsplit_once("to ")?.1).rsplit(" and ").next()?, Place::Member))
        }
        Keyword::Target => Some((rest, Place::Target)),
        Keyword::Character => Some((rest, Place::Member)),
        Keyword::Surprised => Some((last_item(rest), Place::Surprised)),
        Keyword::CarryOver => Some((rest.strip_prefix("from ")?, Place::Title)),
        Keyword::Absent => Some((last_item(rest), Place::Member)),
        Keyword::Trap | Keyword::Event if rest.contains(',') => {
            in_item(last_item(rest), Place::HazardProperty)
        }
        Keyword::Creature if rest.contains(':') => in_item(last_item(rest), Place::Stat { first: false }),
        Keyword::Party if rest.contains([' ', ',']) && !line.entries().is_empty() => {
            in_item(last_item(rest).rsplit("x ").next()?, Place::CharacterProperty)
        }
        Keyword::Monsters | Keyword::Allies | Keyword::Neutral => in_body(Section::Roster, rest, line, at),
        _ => None,
    }
}

fn in_body<'a>(section: Section, before: &'a str, line: &Line, at: Position) -> Option<(&'a str, Place)> {
    let (item, is_first) = (last_item(before), !before.contains([':', ',', ';', '(']));
    let (first_word, rest) =
        before.split_once(' ').map_or((before, None), |(first, rest)| (first, Some(rest.trim_start())));
    // With no argument yet, these are not keywords to the grammar.
    match (first_word.parse(), rest) {
        (Ok(Keyword::Target), Some(rest)) if is_first && !rest.contains(' ') => {
            return Some((rest, Place::Target));
        }
        (Ok(Keyword::Surprised), Some("")) => return Some(("", Place::Surprised)),
        (Ok(keyword @ (Keyword::Tiers | Keyword::Advancement)), Some(rest)) if is_first => {
            return Some((rest, Place::Argument(keyword)));
        }
        _ => {}
    }
    match section {
        Section::Roster => in_roster(before, line, at),
        Section::Table | Section::Rest
            if is_first && rest.is_none() && !before.starts_with(char::is_numeric) =>
        {
            let is_a_name = section == Section::Rest && before.starts_with(char::is_uppercase);
            Some((before, if is_a_name { Place::Member } else { Place::Statement { monsters: false } }))
        }
        Section::Table => {
            let Statement::TableRow(row) = &line.statement else { return None };
            let typed =
                before.get(before.len().checked_sub(at.column.checked_sub(row.result.at.start)?)?..)?;
            // With no count before it, it may as well be plain words.
            in_roster(typed, line, at).filter(|(_, place)| !matches!(place, Place::Statement { .. }))
        }
        Section::Rest => in_item(item, Place::RestItem).filter(|_| !is_first),
        Section::Party if is_first && rest.is_none() => Some((before, Place::Statement { monsters: false })),
        Section::Party if is_first && first_word.starts_with(|first: char| first.is_ascii_digit()) => {
            in_item(rest?, Place::CharacterProperty)
        }
        Section::Party if is_first => None,
        Section::Party => in_item(item, Place::CharacterProperty),
        Section::Rows if is_first => match before.trim_start_matches(['>', ' ']).split_once(' ') {
            Some((_, name)) => Some((name.trim_start(), Place::Combatant)),
            None => before
                .chars()
                .all(char::is_alphabetic)
                .then_some((before, Place::Statement { monsters: false })),
        },
        Section::Stats | Section::Class | Section::Spell
            if first_word.trim_end_matches(':').parse::<WordsKind>().is_ok() && before.contains(':') =>
        {
            None
        }
        Section::Stats
            if first_word.trim_end_matches(':').eq_ignore_ascii_case("spells") && rest.is_some() =>
        {
            let typed = if is_first { rest? } else { item };
            (!typed.starts_with(|first: char| first.is_ascii_digit()) && !typed.starts_with("at "))
                .then_some((typed, Place::Spell))
        }
        Section::Stats | Section::Class
            if is_first && first_word.eq_ignore_ascii_case("trait") && rest.is_some() =>
        {
            Some((rest?, Place::Trait))
        }
        _ if section != Section::Odds
            && before.rfind('(') > before.rfind(')')
            && !item.contains(['+', '-'])
            && !item.starts_with(|first: char| first.is_ascii_digit()) =>
        {
            Some((item, Place::Modifier))
        }
        Section::Rows => in_item(item, Place::RowItem),
        Section::Stats | Section::Class | Section::Spell
            if before.contains(':')
                && (first_word.trim_end_matches(':').parse::<FeatureKind>().is_ok()
                    || first_word.starts_with("also")) =>
        {
            in_item(item, Place::Clause)
        }
        Section::Stats => match first_word.parse::<OptionKind>() {
            Ok(kind) if kind.is_listed() && !is_first => Some((without_bonus(item), Place::Option(kind))),
            _ => in_item(item, Place::Stat { first: is_first }),
        },
        Section::Class => rest.is_none().then_some((before, Place::ClassLine)),
        Section::Spell => in_item(item, Place::SpellLine),
        Section::Odds => {
            let place =
                if before.contains(',') { Place::StepDetail } else { Place::Step { first: is_first } };
            item.chars().all(char::is_alphabetic).then_some((item, place))
        }
    }
}

fn in_roster<'a>(before: &'a str, line: &Line, at: Position) -> Option<(&'a str, Place)> {
    let entry = line.entries().iter().rfind(|entry| entry.at.start <= at.column);
    let count = entry.and_then(|entry| {
        entry.count.as_ref().filter(|count| count.at.start == entry.at.start && count.at.end < at.column)
    });
    let own = entry
        .and_then(|entry| before.get(before.len().checked_sub(at.column - entry.at.start)?..))
        .unwrap_or(before);
    // Until a name follows it, a number is not yet known to be the count.
    let (number, after) = own
        .split_once(' ')
        .filter(|(first, _)| count.is_some() || first.starts_with(|digit: char| digit.is_ascii_digit()))
        .unzip();
    let name = after.unwrap_or(own).trim_start_matches([' ', '*', '[']).rsplit('|').next()?;
    let figure = name.rsplit(' ').nth(1).filter(|word| word.eq_ignore_ascii_case("cr"));
    match (number, figure) {
        _ if name.contains([':', ',', ';', '(']) => in_item(last_item(name), Place::CreatureProperty),
        (_, Some(_)) => Some((name.rsplit(' ').next()?, Place::Cr)),
        (Some(_), _) => Some((name, Place::CountedMonster(count.map_or(1, |count| count.amount.most())))),
        (None, _) => (!name.starts_with(|digit: char| digit.is_ascii_digit()))
            .then_some((name, Place::Statement { monsters: true })),
    }
}

/// In a list, an item's first word decides what can follow it.
fn in_item(item: &str, at_start: Place) -> Option<(&str, Place)> {
    let Some((first, rest)) = item.split_once(' ') else {
        let may_be_word = item.chars().next().is_none_or(char::is_alphabetic);
        return may_be_word.then_some((item, at_start));
    };
    let (rest, last_word) = (rest.trim_start(), item.rsplit(' ').next()?);
    let is_amount = first.trim_start_matches('-').starts_with(|digit: char| digit.is_ascii_digit());
    match (first.to_ascii_lowercase().as_str(), at_start) {
        ("like", _) => Some((rest, Place::Like)),
        (word, Place::CharacterProperty | Place::Stat { .. }) if let Ok(kind) = word.parse() => {
            Some((without_bonus(rest), Place::Option(kind)))
        }
        (_, Place::Clause) if item.contains("if ") => Some((last_word, Place::Circumstance)),
        ("when", Place::Clause) => Some((rest, Place::Stage)),
        ("casts", Place::Clause) => Some((rest.rsplit(" or ").next()?, Place::Spell)),
        ("concentrating", Place::RowItem) => Some((rest.strip_prefix("on ")?, Place::Spell)),
        (_, Place::RowItem) if item.contains(" by ") => Some((item.rsplit(" by ").next()?, Place::Combatant)),
        ("resist" | "immune" | "vulnerable", _) => Some((last_word, Place::Defence)),
        (_, Place::Clause | Place::RowItem | Place::HazardProperty) if is_amount => {
            Some((last_word, Place::DamageType))
        }
        _ if rest.contains(' ') => None,
        ("cr", _) => Some((rest, Place::Cr)),
        ("init", _) if !rest.starts_with(['+', '-']) => Some((rest, Place::Init)),
        ("start", _) => Some((rest, Place::Start)),
        ("type", _) => Some((rest, Place::CreatureType)),
        ("senses", _) => Some((rest, Place::Sense)),
        ("skill", _) => Some((rest, Place::Skill)),
        ("size", _) => Some((rest, Place::Size)),
        _ => None,
    }
}

/// What follows the `+1` in `+1 Longsword`.
fn without_bonus(name: &str) -> &str {
    name.strip_prefix('+').and_then(|rest| rest.split_once(' ')).map_or(name, |(_, plain)| plain)
}

fn last_item(text: &str) -> &str {
    text.rsplit([':', ',', ';', '(']).next().unwrap_or(text).trim_start()
}
