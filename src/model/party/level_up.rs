//! Hit points that were written for a lower level than a character has now.

use super::Character;
use crate::bestiary::Origin;
use crate::content::HitPoints;
use crate::diagnostic::{Code, Diagnostic};
use crate::model::analysis::Surroundings;
use crate::model::report::Report;
use crate::rules::Level;
use crate::syntax::{Entry, Property, Stat};
use crate::text::{Edit, Span};

/// `start` is the level that the ledger has them start at.
pub(super) fn check(
    character: &Character,
    entry: &Entry,
    start: Option<Level>,
    around: &Surroundings,
    report: &mut Report,
) {
    let Some((level, (points, at))) = character.level.zip(written(character, entry, around)) else { return };
    let Some(then) = points.level.or(start).filter(|&then| then < level) else { return };
    let Some((before, now)) = character.usual_hit_points(then).zip(character.usual_hit_points(level)) else {
        return;
    };
    // Without an `at level`, a figure that is high enough has most likely been raised by hand.
    if points.level.is_none() && points.max >= now {
        return;
    }
    let gain = now - before;
    let write = |gain: i32| {
        let current = points.current.map(|current| current + gain);
        Property::Hp(HitPoints { current, level: Some(level), ..(points.max + gain).into() }).to_string()
    };
    let message =
        format!("{} is level {level} now, and these hit points may be from level {then}", character.label());
    let mut hint = Diagnostic::new(Code::OldHitPoints, at.unwrap_or(character.at), message);
    hint = match at {
        Some(at) => hint
            .help(format!(
                "The usual gain is {gain}. Write the player's own figure, with `at level {level}` after it."
            ))
            .fix(format!("Add the usual {gain} hit points"), [Edit::replace(at, write(gain))])
            .fix(format!("Keep them as they are for level {level}"), [Edit::replace(at, write(0))]),
        None => {
            hint.help(format!("With the usual gain, their `character` block would say `{}`.", write(gain)))
        }
    };
    report.add(hint);
}

/// Their hit points, and where those stand if that is in this file.
fn written(character: &Character, entry: &Entry, around: &Surroundings) -> Option<(HitPoints, Option<Span>)> {
    if let Some(own) = entry.property("hp")
        && let Property::Hp(points) = &own.value
    {
        return Some((points.clone(), Some(own.at.on(character.at.line))));
    }
    let block = character.own.as_ref()?;
    let lines = match &block.origin {
        Origin::Written(at) if at.file == *around.file => around.document.block_at(at.span.line),
        _ => None,
    };
    let mut lines = around.document.statements(lines.map(|block| block.lines.clone()).unwrap_or_default());
    let at = lines.find_map(|(number, line)| {
        let stat = line.stats().iter().find(|stat| matches!(stat.value, Stat::Property(Property::Hp(_))))?;
        Some(stat.at.on(number))
    });
    Some((block.figures.hp.clone()?, at))
}
