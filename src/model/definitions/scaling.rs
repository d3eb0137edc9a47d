//! `scale cr 6`, and the `cr` that a DM may have meant as one.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::Definitions;
use crate::bestiary::StatBlock;
use crate::challenge;
use crate::content::Creature;
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::report::Report;
use crate::rules::Cr;
use crate::syntax::Property;
use crate::text::Span;

/// Scaling takes several tries, which is too slow to repeat for each line and each keystroke.
#[derive(Debug, Default)]
pub(super) struct ScaledCache(Mutex<HashMap<ToScale, Option<Arc<Creature>>>>);

type ToScale = (Arc<Creature>, Cr);

/// Gives the stat block as the properties beside its name want it. It is `None` if the report says why.
/// `is_bare` is whether nothing beyond these properties changes it.
pub(in crate::model) fn apply<'a>(
    block: Option<Arc<StatBlock>>,
    properties: impl Iterator<Item = (Span, &'a Property)> + Clone,
    is_bare: bool,
    definitions: &Definitions,
    report: &mut Report,
) -> Option<Option<Arc<StatBlock>>> {
    let scale =
        |(at, own): (Span, &Property)| if let Property::Scale(cr) = own { Some((at, *cr)) } else { None };
    let Some((at, cr)) = properties.clone().find_map(scale) else {
        if let Some(block) = block.as_ref().filter(|_| is_bare) {
            note_only_xp(block, properties, report);
        }
        return Some(block);
    };
    let Some(block) = block else {
        report.add(
            Diagnostic::new(Code::NothingToScale, at, "There is no stat block to scale")
                .help("Name one, as in `like Ogre`, or write only a `cr`."),
        );
        return None;
    };
    let mut cache = definitions.scaled.0.lock().unwrap_or_else(PoisonError::into_inner);
    let scaled = cache
        .entry((Arc::clone(&block.content), cr))
        .or_insert_with(|| challenge::scaled(&block, cr, definitions.edition).map(Arc::new));
    let Some(content) = scaled.clone().filter(|_| !block.has_errors) else {
        let cause = if block.has_errors { "has an error" } else { "needs hit points, and a CR or an attack" };
        let message = format!("{} cannot be scaled, because its stat block {cause}", quoted(&block.name));
        report.add(Diagnostic::new(Code::NothingToScale, at, message));
        return None;
    };
    Some(Some(Arc::new(StatBlock { content, ..StatBlock::clone(&block) })))
}

/// A DM who also writes hit points or an AC knows that the figures are theirs to change.
fn note_only_xp<'a>(
    block: &StatBlock,
    mut properties: impl Iterator<Item = (Span, &'a Property)> + Clone,
    report: &mut Report,
) {
    if properties.clone().any(|(_, own)| matches!(own, Property::Hp(_) | Property::Ac(_))) {
        return;
    }
    let written =
        properties.find_map(|(at, own)| if let Property::Cr(cr) = own { Some((at, *cr)) } else { None });
    if let (Some((at, cr)), Some(own)) = (written, block.figures.cr)
        && cr != own
        && block.figures.hp.is_some()
    {
        let message = format!("This changes only the XP: {} still fights as CR {own}", quoted(&block.name));
        report.add(
            Diagnostic::new(Code::OnlyXp, at, message)
                .help(format!("`scale cr {cr}` changes its hit points, AC and attacks too."))
                .rewrite(at.cols, Property::Scale(cr).to_string()),
        );
    }
}
