//! Says where a fight will not start as the DM may expect: fresh after all, from a state in doubt, or with someone dead.

use std::collections::HashMap;

use super::{Day, History, Step};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::analysis::Surroundings;
use crate::model::campaign::Fights;
use crate::model::report::Report;
use crate::model::{Encounter, Source};
use crate::syntax::{Document, RowItem, Side, Statement, written_name};
use crate::text::{Edit, key};

pub(in crate::model) fn check(
    history: History,
    fights: Option<&Fights>,
    around: &Surroundings,
    report: &mut Report,
) {
    let (document, all) = (around.document, history.encounters);
    let has_earlier_files = fights.is_some_and(|fights| fights.latest_outside(around.file).is_some());
    let first = all.first().map_or(usize::MAX, Encounter::line);
    let opens_the_file = history.days.first().filter(|day| day.line < first).and_then(|day| day.carry_over);
    let of_first = all.first().filter(|one| !one.is_fought() && history.before(one).earlier.is_none());
    let of_first =
        of_first.filter(|one| history.named_by(one).is_none()).and_then(|one| one.carry_over.as_ref());
    for line in opens_the_file.into_iter().chain(of_first.map(|own| own.line)).filter(|_| !has_earlier_files)
    {
        report.add(
            Diagnostic::new(
                Code::NotCarried,
                document.start_of(line),
                "No fight comes before this, so nothing carries over",
            )
            .help("It starts from the campaign's latest played fight that has initiative rows."),
        );
    }
    for (index, encounter) in all.iter().enumerate() {
        check_source(encounter, history, report);
        let follows_one = index > 0 && (all[index - 1].is_fought() || all[index - 1].played.is_some());
        if encounter.is_ahead() && (follows_one || encounter.fight.is_some()) {
            check_start(encounter, index.checked_sub(1).map(|above| &all[above]), history, document, report);
        }
    }
    history.days.iter().for_each(|day| check_rests(day, history, document, report));
    check_the_dead(history, fights, around, report);
}

/// A line under a rest changes what a fight left, so it needs one.
fn check_rests(day: &Day, history: History, document: &Document, report: &mut Report) {
    let of_day = &history.encounters[day.encounters.clone()];
    if day.carry_over.is_some() || of_day.iter().any(|one| one.carry_over.is_some()) {
        return;
    }
    let mut first_rows = HashMap::new();
    for row in of_day.iter().filter(|one| one.is_fought()).flat_map(Encounter::rows) {
        first_rows.entry(key(&row.name)).or_insert(row.line);
    }
    for (line, name) in day.rests.iter().flat_map(|rest| &rest.rows) {
        if first_rows.get(&key(name)).is_none_or(|first| first > line) {
            let message =
                format!("{name} has no row in a fight before this rest, so this line changes nothing");
            report.add(
                Diagnostic::new(Code::NotCarried, document.start_of(*line), message)
                    .help("Write it on their row in the next fight, once that is rolled."),
            );
        }
    }
}

fn check_source(encounter: &Encounter, history: History, report: &mut Report) {
    let Some((line, from)) =
        encounter.carry_over.as_ref().and_then(|own| Some((own.line, own.from.as_ref()?)))
    else {
        return;
    };
    if history.named_by(encounter).is_none() {
        let titles = history.encounters.iter().filter_map(|one| one.title.as_deref());
        let likely = report.wants_suggestions().then(|| crate::text::nearest(&from.text, titles)).flatten();
        let message = format!("No other encounter in this file is called {}", quoted(&from.text));
        report.add(Diagnostic::new(Code::NotCarried, from.at.on(line), message).suggest(likely));
    }
}

/// `above` is the encounter just above it.
fn check_start(
    encounter: &Encounter,
    above: Option<&Encounter>,
    history: History,
    document: &Document,
    report: &mut Report,
) {
    let (past, at, day) =
        (history.before(encounter), document.start_of(encounter.line()), history.day_of(encounter));
    let earlier = past.earlier.map(|earlier| history.through(earlier)).unwrap_or_default();
    if let Some(line) = past.steps.iter().chain(&earlier).copied().find_map(Step::unreadable) {
        let message =
            format!("What the party arrives with is not known, because of an error below line {}", line + 1);
        report.add(
            Diagnostic::new(Code::NotCarried, at, message)
                .help("Initiative cannot be rolled here until that is mended."),
        );
    }
    let Some(above) = above else { return };
    let is_same_day = day.is_some_and(|day| day.line < above.line());
    if above.played.is_none() {
        // No one takes a turn in a room with only a trap, so nothing else shows that the party has been there.
        if is_same_day
            && !above.is_fought()
            && above.side(Side::Enemy).next().is_none()
            && above.has_worn_characters()
        {
            let message = format!(
                "{} is not marked as played, so what it cost does not carry over",
                quoted(above.name())
            );
            report.add(
                Diagnostic::new(Code::StartsFresh, at, message)
                    .help("Use `end` there, and then `carry` here."),
            );
        }
    } else if is_same_day && !above.is_fought() {
        let message = format!(
            "{} was played without initiative rows, so what it cost does not carry over",
            quoted(above.name())
        );
        report.add(Diagnostic::new(Code::StartsFresh, at, message));
    } else if encounter.starts_fresh_after(above, history) && encounter.fight.is_some() {
        let day = document.insert_above(above.line(), &format!("{}day", document.indentation(above.line())));
        report.add(
            Diagnostic::new(
                Code::StartsFresh,
                at,
                format!("The party starts fresh, whatever {} cost them", quoted(above.name())),
            )
            .help("With `carry over` here, or a `day` above both, they start from what it left.")
            .fix(format!("Carry over from {}", above.name()), [encounter.add_line(document, "carry over")])
            .guess("Start a day above both", [day]),
        );
    }
}

impl Encounter {
    fn starts_fresh_after(&self, above: &Self, history: History) -> bool {
        history.day_of(self).is_none() && self.carry_over.is_none() && above.has_worn_characters()
    }

    fn has_worn_characters(&self) -> bool {
        self.rows().iter().any(|row| matches!(row.source, Some(Source::Character(_))) && row.is_worn)
    }

    /// The edit that writes a line at its top.
    pub fn add_line(&self, document: &Document, text: &str) -> Edit {
        let first = self.line();
        match document.line(first).and_then(|header| header.keyword()) {
            Some(_) => document
                .insert_below(first, &format!("{}{text}", document.body_indentation(self.lines.clone()))),
            None => document.insert_above(first, &format!("{}{text}", document.indentation(first))),
        }
    }
}

/// Each death is pointed out in the next encounter that has the character, and in any that is rolled.
fn check_the_dead(history: History, fights: Option<&Fights>, around: &Surroundings, report: &mut Report) {
    // By name: where they died, and the line below which they are dead.
    let elsewhere = fights.into_iter().flat_map(|fights| fights.deaths_outside(around.file));
    let mut dead: HashMap<String, (String, usize)> =
        elsewhere.map(|(name, place)| (name, (place, 0))).collect();
    for fought in history.in_order(history.encounters) {
        let rows = fought.fight.iter().flat_map(|fight| &fight.rows);
        for row in rows.filter(|row| matches!(row.source, Some(Source::Character(_)))) {
            if row.is_dead {
                dead.entry(key(&row.name)).or_insert_with(|| (quoted(fought.name()), fought.line()));
            } else if !dead.is_empty() {
                dead.remove(&key(&row.name));
            }
        }
    }
    for (line, name) in history.days.iter().flat_map(|day| &day.rests).flat_map(|rest| &rest.rows) {
        let is_raised = matches!(around.document.line(*line).map(|own| &own.statement), Some(Statement::Rested(row))
            if row.items.iter().any(|item| matches!(item.value, RowItem::Hp { current: 1.., .. })));
        if is_raised && dead.get(&key(name)).is_some_and(|(_, since)| since < line) {
            dead.remove(&key(name));
        }
    }
    let mut untold = dead.clone();
    for encounter in history.encounters.iter().filter(|one| !dead.is_empty() && one.is_ahead()) {
        for name in encounter.characters.iter().flat_map(|one| one.names()) {
            let own = key(&name);
            let Some((place, since)) = dead.get(&own) else { continue };
            let is_next = *since <= encounter.line() && untold.remove(&own).is_some();
            let row = encounter.fight.iter().flat_map(|fight| &fight.rows).find(|row| key(&row.name) == own);
            if is_next || row.is_some_and(|row| !row.is_dead) {
                let absent = encounter.add_line(around.document, &format!("absent {}", written_name(&name)));
                let at = around.document.start_of(encounter.line());
                report.add(
                    Diagnostic::new(Code::DeadCharacter, at, format!("{name} died in {place}, and still counts here"))
                        .help(format!("Write `left` and the date on their line. If they were raised, write `{name}: hp 1` under a rest."))
                        .fix(format!("Mark {name} as absent"), [absent].into_iter().chain(row.map(|row| around.document.remove_line(row.line)))),
                );
            }
        }
    }
}
