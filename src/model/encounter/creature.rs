//! An entry in a roster, resolved to a creature.

use std::sync::Arc;

use super::hidden;
use super::naming::Naming;
use crate::bestiary::{Origin, StatBlock};
use crate::content::{Amount, Figures};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::model::Definitions;
use crate::model::definitions::{scaling, unknown_name};
use crate::model::report::Report;
use crate::rules::Xp;
use crate::syntax::vocabulary::OF_CREATURE;
use crate::syntax::{Entry, Property, Side, unknown_property};
use crate::text::{Cols, FileId, Span, Word};

#[derive(Clone, Debug, Default)]
pub struct CreatureEntry {
    /// This spans the whole entry.
    pub at: Span,
    pub name: String,
    /// The name as it was typed, with its place.
    pub written: Option<Word>,
    pub nickname: Option<Word>,
    pub count: Amount,
    pub side: Side,
    /// An index into its encounter's waves.
    pub wave: usize,
    /// How many `phase` lines stand above it.
    pub phase: usize,
    pub block: Option<Arc<StatBlock>>,
    /// The stat block came by `like`, so the name is its own.
    pub borrows: bool,
    /// The stat block as it was before a `scale`.
    pub unscaled: Option<Arc<StatBlock>>,
    pub figures: Figures,
    /// Each one of the creatures is worth this much.
    pub xp: Xp,
    pub lair: bool,
    pub minor: bool,
    pub group: bool,
    pub hidden: bool,
    pub surprised: bool,
    /// Its line has words that only the DM reads, so it must not be written anew.
    pub has_remark: bool,
}

impl CreatureEntry {
    /// What they are worth together: with every count at its least, and at its most.
    pub fn total_xp<'a>(creatures: impl Iterator<Item = &'a Self>) -> (Xp, Xp) {
        creatures.fold((Xp(0), Xp(0)), |(least, most), one| {
            (least + one.xp * one.count.least(), most + one.xp * one.count.most())
        })
    }

    /// What it is called at the table.
    pub fn label(&self) -> &str {
        self.nickname.as_ref().map_or(&self.name, |nickname| &nickname.text)
    }

    /// `None` if it is left out, which the report then explains.
    pub(in crate::model) fn read(
        line: usize,
        entry: &Entry,
        naming: Naming,
        definitions: &Definitions,
        report: &mut Report,
    ) -> Option<Self> {
        let clean = report.is_clean(|report| {
            report.add_faults(line, &entry.faults);
            entry
                .properties
                .iter()
                .filter(|property| !naming.remarks.iter().any(|remark| remark.at == property.at))
                .filter_map(|property| misplaced(&property.value, property.at, definitions))
                .for_each(|fault| report.add(fault.on_line(line)));
        });
        let (name, block) = clean.then(|| stat_block(line, entry, &naming, definitions, report))??;
        if naming.found.is_none()
            && !entry.quoted
            && let Some(own) = &naming.name
        {
            let doubt = hidden::check_name(line, own, entry.has("cr") || entry.has("like"), definitions);
            if !report.is_clean(|report| doubt.into_iter().for_each(|doubt| report.add(doubt))) {
                return None;
            }
        }
        let unscaled = block.clone().filter(|_| entry.has("scale"));
        let properties = entry.properties.iter().map(|own| (own.at.on(line), &own.value));
        let block = scaling::apply(block, properties, true, definitions, report)?;
        let inherited = block.as_ref().map(|block| block.figures.clone()).unwrap_or_default();
        let figures = inherited.with(entry.properties.iter().map(|property| &property.value));
        let lair = entry.property("lair");
        let in_lair = if lair.is_some() && !entry.has("xp") { figures.lair_xp } else { None };
        let broken = block
            .as_ref()
            .filter(|block| definitions.is_broken(block) && !entry.has("cr") && !entry.has("xp"));
        let (Some(xp), None) = (in_lair.or(figures.xp), broken) else {
            report.add(without_xp(entry.mark().on(line), &name, broken.map(AsRef::as_ref)));
            return None;
        };
        let creature = Self {
            at: entry.at.on(line),
            name,
            has_remark: naming.is_partial || !naming.remarks.is_empty(),
            hidden: entry.has("hidden") || naming.is_remarked("hidden"),
            written: naming.name,
            nickname: entry.nickname.clone().or(naming.display_name),
            count: naming.count,
            side: Side::Enemy,
            wave: 0,
            phase: 0,
            surprised: entry.has("surprised"),
            block,
            unscaled,
            borrows: entry.has("like"),
            figures,
            xp,
            lair: lair.is_some(),
            minor: entry.has("minor"),
            group: entry.has("group"),
        };
        creature.check_group_xp(entry, &inherited, report);
        Some(creature)
    }

    /// Published adventures print `4 goblins (200 XP)`, meaning all four.
    fn check_group_xp(&self, entry: &Entry, inherited: &Figures, report: &mut Report) {
        let Some(written) = entry.property("xp") else { return };
        let others = entry
            .properties
            .iter()
            .map(|property| &property.value)
            .filter(|property| property.name() != "xp");
        let (usual, count) = (inherited.with(others).xp.unwrap_or_default(), self.count.most());
        if count > 1 && usual > Xp(0) && usual * count == self.xp {
            let message =
                format!("This counts {} XP for each of the {count}, but it looks like their total", self.xp);
            report.add(
                Diagnostic::new(Code::GroupXp, written.at.on(self.at.line), message)
                    .help(format!("`xp` is for one creature, which is usually worth {usual}."))
                    .rewrite(written.at, Property::Xp(usual).to_string()),
            );
        }
    }
}

fn misplaced(property: &Property, at: Cols, definitions: &Definitions) -> Option<Diagnostic> {
    match property {
        Property::Joined(_) | Property::Left(_) => {
            Some(unknown_property(&Word { text: property.name().to_owned(), at }, "a creature", OF_CREATURE))
        }
        Property::Level(_) | Property::Start(_) => Some(
            Diagnostic::at(Code::UnknownProperty, at, "A level is for characters, and this is a creature")
                .help("Move it under `party` or `allies`, or give it a `cr` in place of the level."),
        ),
        Property::Classes(classes) if definitions.knows(&classes.first()?.name.text) => Some(
            Diagnostic::at(
                Code::UnknownProperty,
                at,
                format!(
                    "{} is read as a property of the creature before it",
                    quoted(&classes.first()?.name.text)
                ),
            )
            .help("Give it a line of its own, or put a count before it, as in `2 Orc, 1 Ogre`.")
            .rewrite(classes.first()?.name.at, format!("1 {}", classes.first()?.name.text)),
        ),
        Property::Classes(classes) => {
            Some(unknown_property(&classes.first()?.name, "a creature", OF_CREATURE))
        }
        Property::Gear(_) | Property::Options(..) => {
            Some(unknown_property(&Word { text: property.to_string(), at }, "a creature", OF_CREATURE))
        }
        Property::Unknown(text) => Some(unknown_property(text, "a creature", OF_CREATURE)),
        _ => None,
    }
}

/// Gives the entry's name, and the stat block that it starts from, if any.
fn stat_block(
    line: usize,
    entry: &Entry,
    naming: &Naming,
    definitions: &Definitions,
    report: &mut Report,
) -> Option<(String, Option<Arc<StatBlock>>)> {
    if let Some(like) = entry.like() {
        let block = unknown_name::find_like(line, like, definitions, report)?;
        return Some((naming.name.as_ref().map_or(&block.name, |name| &name.text).clone(), Some(block)));
    }
    let cr = entry.find(|property| if let Property::Cr(cr) = property { Some(cr) } else { None });
    let problem = match (&naming.name, &naming.found, cr) {
        (Some(name), Some(found), _) => {
            unknown_name::note_source(line, name, &found.block, definitions, report);
            return Some((found.block.name.clone(), Some(Arc::clone(&found.block))));
        }
        (Some(name), None, _) => match count_or_label(line, entry, name, definitions) {
            Some(ambiguous) => ambiguous,
            None if entry.has("cr") || entry.has("xp") => return Some((name.text.clone(), None)),
            None => unknown_name::unknown_creature(line, entry, name, definitions, report),
        },
        (None, _, Some(cr)) => return Some((format!("CR {cr} creature"), None)),
        (None, _, None) if entry.has("xp") => return Some(("Creature".to_owned(), None)),
        (None, _, None) => Diagnostic::new(Code::MissingName, entry.at.on(line), "This needs a creature's name")
            .help("Write a name like `2 Wolf`, or a stand-in like `2x cr 1/4`. Properties go on their creature's own line."),
    };
    report.add(problem);
    None
}

/// `Goblin 2` is two goblins, or the second one.
pub(in crate::model) fn count_or_label(
    line: usize,
    entry: &Entry,
    name: &Word,
    definitions: &Definitions,
) -> Option<Diagnostic> {
    let (kind, number) = name.text.rsplit_once(' ')?;
    let number: u32 = number.parse().ok()?;
    let kind = Naming::find(entry, kind, definitions)?.spelling;
    let (count, label) = (format!("{number} {kind}"), format!("{kind} \"{kind} {number}\""));
    let ambiguous = Diagnostic::new(
        Code::AmbiguousCount,
        name.at.on(line),
        format!("The {number} in {} could be a count or a label", quoted(&name.text)),
    )
    .help(format!("Write `{count}` for a count, or `{label}` for a label."));
    let ambiguous = if entry.count.is_none() { ambiguous.rewrite(entry.name_at, count) } else { ambiguous };
    Some(ambiguous.rewrite(entry.name_at, label))
}

fn without_xp(at: Span, name: &str, broken: Option<&StatBlock>) -> Diagnostic {
    match broken.map(|block| &block.origin) {
        Some(Origin::Written(block)) => {
            let message = format!(
                "{} is not counted, because its stat block on {} has an error",
                quoted(name),
                block.seen_from(&FileId::default())
            );
            Diagnostic::new(Code::BrokenCreature, at, message)
        }
        _ => Diagnostic::new(
            Code::MissingCr,
            at,
            format!("The stat block for {} has no challenge rating", quoted(name)),
        )
        .help("Give it a `cr` or an `xp`, here or in its `creature` block."),
    }
}
