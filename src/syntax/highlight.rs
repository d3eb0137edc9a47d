//! What kind of thing each word on a line is, for colouring it. The kinds come from the grammar's own rules.

use super::grammar::{self, Node, Pair, Rule};
use super::layout::without_margin;
use super::line::{Line, Statement};
use crate::rules::Condition;
use crate::text::Cols;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Highlight {
    Keyword,
    Comment,
    Number,
    /// A title, a note or a nickname.
    Text,
    Creature,
    /// A character, or a name on a row.
    Person,
    Property,
    /// A trait, an action or a named effect.
    Action,
    /// One of the game's fixed words: a condition, a class, a type of damage.
    Term,
    Turn,
}

/// The highlights are in order, and never overlap.
pub fn highlights(text: &str, line: &Line) -> Vec<(Cols, Highlight)> {
    let text = &*without_margin(text, line.layout.margin.unwrap_or_default());
    let mut painter = Painter { text, painted: Vec::new(), names: Highlight::Creature };
    if line.is_of_party() || matches!(line.statement, Statement::Character(_)) {
        painter.names = Highlight::Person;
    }
    let is_read = !matches!(line.statement, Statement::Blank | Statement::Unreadable);
    let rule = if line.keyword.is_some() { Rule::keyword_line } else { line.context.section.rule() };
    let pairs = is_read.then(|| grammar::parse(rule, &text[..line.layout.code.end])).flatten();
    painter.painted.extend(line.keyword.map(|(_, at)| (at, Highlight::Keyword)));
    for pair in pairs.into_iter().flatten() {
        match line.keyword {
            Some(_) => pair.into_inner().for_each(|part| painter.paint(part)),
            None => painter.paint(pair),
        }
    }
    painter.painted.extend(line.layout.comment.map(|at| (at, Highlight::Comment)));
    painter.painted
}

struct Painter<'a> {
    text: &'a str,
    painted: Vec<(Cols, Highlight)>,
    names: Highlight,
}

impl Painter<'_> {
    fn paint(&mut self, pair: Pair) {
        let whole = match pair.as_rule() {
            Rule::name => self.names,
            Rule::row_name | Rule::recipient | Rule::person | Rule::turn_of => Highlight::Person,
            Rule::text
            | Rule::prose
            | Rule::spell_note
            | Rule::label
            | Rule::roster_label
            | Rule::nickname
            | Rule::table_title
            | Rule::hazard_name => Highlight::Text,
            Rule::value
            | Rule::reversed_value
            | Rule::whole
            | Rule::formula
            | Rule::expression
            | Rule::labelled_expression
            | Rule::bare_figure
            | Rule::d20_bonus
            | Rule::count_of
            | Rule::score => Highlight::Number,
            Rule::count
            | Rule::party_size
            | Rule::times
            | Rule::amount
            | Rule::lone_amount
            | Rule::lone_level
            | Rule::wave_number
            | Rule::table_roll
            | Rule::table_range
            | Rule::written_date => Highlight::Number,
            Rule::effect_name | Rule::modifier_word if pair.as_str().parse::<Condition>().is_ok() => {
                Highlight::Term
            }
            Rule::effect_name
            | Rule::aimed_spell
            | Rule::feature_name
            | Rule::gained
            | Rule::choice
            | Rule::listed_name
            | Rule::chosen_name
            | Rule::ended
            | Rule::improved
            | Rule::pool_name => Highlight::Action,
            Rule::class_name
            | Rule::word
            | Rule::circumstance_word
            | Rule::stage
            | Rule::skill_name
            | Rule::language
            | Rule::option_name
            | Rule::fact_words => Highlight::Term,
            Rule::turn => Highlight::Turn,
            Rule::table_result => {
                let text = " ".repeat(pair.cols().start) + pair.as_str();
                let entries = grammar::parse(Rule::roster_line, &text);
                return entries.into_iter().flatten().for_each(|entry| self.paint(entry));
            }
            Rule::bullet | Rule::unknown | Rule::stray_item | Rule::EOI => return,
            Rule::entry | Rule::hazard_entry | Rule::row | Rule::rested | Rule::levels => {
                return pair.into_inner().for_each(|part| self.paint(part));
            }
            _ => return self.paint_property(pair),
        };
        self.add(pair.cols(), whole);
    }

    /// Its own words are those between its parts: the `hp` of `hp 21`.
    fn paint_property(&mut self, pair: Pair) {
        let Cols { mut start, end } = pair.cols();
        let names = std::mem::replace(&mut self.names, Highlight::Creature);
        for part in pair.into_inner() {
            self.add_words(Cols::new(start, part.cols().start));
            start = part.cols().end;
            self.paint(part);
        }
        self.add_words(Cols::new(start, end));
        self.names = names;
    }

    fn add_words(&mut self, gap: Cols) {
        let text = gap.of(self.text);
        if let (Some(first), Some(last)) = (
            text.find(|letter: char| letter.is_ascii_alphabetic()),
            text.rfind(|letter: char| letter.is_ascii_alphabetic()),
        ) {
            self.add(Cols::new(gap.start + first, gap.start + last + 1), Highlight::Property);
        }
    }

    fn add(&mut self, at: Cols, highlight: Highlight) {
        if at.start < at.end && self.painted.last().is_none_or(|(last, _)| last.end <= at.start) {
            self.painted.push((at, highlight));
        }
    }
}
