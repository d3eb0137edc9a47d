//! The order in which fights and rests happened, as far as the text says.
//!
//! That is the order in which they are written, except that `carry over from` puts a fight just after the one that it names.

use jiff::civil::Date;

use super::{Day, RestBlock};
use crate::model::Encounter;
use crate::text::is_same_name;

#[derive(Clone, Copy)]
pub struct History<'a> {
    pub encounters: &'a [Encounter],
    pub days: &'a [Day],
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Fight(&'a Encounter),
    Rest(&'a RestBlock),
}

/// What came before an encounter.
#[derive(Default)]
pub struct Past<'a> {
    /// What happened in its own day, the earliest first.
    pub steps: Vec<Step<'a>>,
    /// Before those comes the campaign's latest fight, which may be in another file.
    pub carries_over: bool,
    /// The latest fight of this file that could be meant by that.
    pub earlier: Option<&'a Encounter>,
    /// The DM has named that one, so no other is meant.
    pub is_named: bool,
}

impl<'a> History<'a> {
    pub fn day_of(self, encounter: &Encounter) -> Option<&'a Day> {
        self.days[..self.days.partition_point(|day| day.line < encounter.line())].last()
    }

    /// The encounter that another's `carry over from` names.
    pub fn named_by(self, encounter: &Encounter) -> Option<&'a Encounter> {
        let title = &encounter.carry_over.as_ref()?.from.as_ref()?.text;
        let is_it = |other: &&Encounter| {
            other.line() != encounter.line()
                && other.title.as_ref().is_some_and(|own| is_same_name(own, title))
        };
        let of_day = self.day_of(encounter).map_or(&[][..], |day| &self.encounters[day.encounters.clone()]);
        of_day.iter().find(is_it).or_else(|| self.encounters.iter().find(is_it))
    }

    /// Those of some encounters that were fought, the earliest first.
    pub fn in_order(self, among: &'a [Encounter]) -> Vec<&'a Encounter> {
        let (mut order, mut linked) = (Vec::new(), Vec::new());
        for fought in among.iter().filter(|one| one.is_fought()) {
            match self.named_by(fought) {
                Some(source) => linked.push((fought, source.line())),
                None => order.push(fought),
            }
        }
        let place_of = |order: &[&Encounter], line| order.iter().rposition(|one| one.line() == line);
        while !linked.is_empty() {
            // One whose source is not among them keeps its place in the text.
            let next =
                linked.iter().position(|&(_, source)| linked.iter().all(|(other, _)| other.line() != source));
            let (fought, source) = linked.remove(next.unwrap_or(0));
            let by_text = || order.iter().rposition(|one| one.line() < fought.line());
            order.insert(place_of(&order, source).or_else(by_text).map_or(0, |place| place + 1), fought);
        }
        order
    }

    /// A fight that has not ended is later than any that has.
    pub fn latest(self, fits: impl Fn(&Encounter) -> bool) -> Option<&'a Encounter> {
        let fought = self.in_order(self.encounters).into_iter().filter(|one| fits(one));
        fought.max_by_key(|one| one.played.map_or(Date::MAX, |played| played.date))
    }

    pub fn before(self, target: &Encounter) -> Past<'a> {
        let (day, named) = (self.day_of(target), self.named_by(target).filter(|named| named.is_fought()));
        let mut fought =
            day.map(|day| self.in_order(&self.encounters[day.encounters.clone()])).unwrap_or_default();
        fought.retain(|one| one.line() != target.line());
        if let Some(named) = named {
            fought.truncate(
                fought.iter().position(|one| one.line() == named.line()).map_or(0, |place| place + 1),
            );
        }
        let first = fought.first().copied();
        let carries_over = day.is_some_and(|day| day.carry_over.is_some())
            || first.map_or(target.carry_over.is_some(), |first| first.carry_over.is_some());
        let named = first.map_or(named, |first| self.named_by(first));
        let is_earlier =
            |one: &Encounter| day.map_or(one.line() != target.line(), |day| one.line() < day.line);
        Past {
            steps: with_rests(fought, day, target.line()),
            carries_over,
            earlier: if carries_over { named.or_else(|| self.latest(is_earlier)) } else { None },
            is_named: named.is_some(),
        }
    }

    /// A fight with all that came before it in its day, and the rests that stand just below the furthest of those.
    pub fn through(self, last: &'a Encounter) -> Vec<Step<'a>> {
        let Some(day) = self.day_of(last) else { return vec![Step::Fight(last)] };
        let of_day = &self.encounters[day.encounters.clone()];
        let mut fought = self.in_order(of_day);
        fought.truncate(fought.iter().position(|one| one.line() == last.line()).map_or(0, |place| place + 1));
        // A rest that ends the day was taken, whichever rooms were skipped.
        let is_last = of_day.iter().filter(|one| one.is_fought()).count() == fought.len();
        let furthest = fought.iter().map(|one| one.line()).max().unwrap_or_default();
        let next = of_day.iter().map(Encounter::line).find(|&line| line > furthest).unwrap_or(usize::MAX);
        let mut steps = with_rests(fought, Some(day), next);
        let end = of_day.last().map_or(0, Encounter::line);
        let closing = day.rests.iter().filter(|rest| is_last && rest.line > end.max(next));
        steps.extend(closing.map(Step::Rest));
        steps
    }
}

/// Each rest counts once: before the first fight that stands below it, or else if it stands above `end`.
fn with_rests<'a>(fought: Vec<&'a Encounter>, day: Option<&'a Day>, end: usize) -> Vec<Step<'a>> {
    let (mut steps, mut rests) = (Vec::new(), day.iter().flat_map(|day| &day.rests).peekable());
    for fight in fought.into_iter().map(Some).chain([None]) {
        while let Some(rest) = rests.next_if(|rest| rest.line < fight.map_or(end, Encounter::line)) {
            steps.push(Step::Rest(rest));
        }
        steps.extend(fight.map(Step::Fight));
    }
    steps
}

impl<'a> Step<'a> {
    pub fn fight(self) -> Option<&'a Encounter> {
        if let Self::Fight(encounter) = self { Some(encounter) } else { None }
    }

    /// The line of its header, if it has an error.
    pub fn unreadable(self) -> Option<usize> {
        match self {
            Self::Fight(own) => (!own.is_readable() || own.broken_definition().is_some()).then(|| own.line()),
            Self::Rest(own) => (!own.readable).then_some(own.line),
        }
    }
}
