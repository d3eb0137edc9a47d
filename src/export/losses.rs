//! Counts what a format has no place for.

use super::Selection;
use crate::bestiary::Origin;
use crate::describe::Subject;
use crate::model::{CreatureEntry, Encounter};
use crate::syntax::{Keyword, Side, Statement};
use crate::text::counted;

#[derive(Default)]
pub struct Losses {
    /// A noun, the words that follow it, and how many there are.
    counts: Vec<(&'static str, &'static str, u64)>,
}

/// What an encounter can say beyond who is in it. A format names those that it holds, so a new one is counted
/// until a format takes it up.
#[derive(Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Detail {
    Note,
    Hazard,
    Wave,
    Arrival,
    Target,
    Played,
    Absent,
    Fight,
    Ally,
    Neutral,
    Hidden,
    Surprise,
    CarryOver,
    Lair,
    Minor,
    Group,
    FixedInitiative,
    Wounds,
    UncertainCount,
}

impl Detail {
    fn in_encounter(self, encounter: &Encounter) -> (usize, &'static str, &'static str) {
        let entries =
            |has: fn(&CreatureEntry) -> bool| encounter.creatures.iter().filter(|one| has(one)).count();
        let later_waves = encounter.waves.len().saturating_sub(encounter.first_wave() + 1);
        let arrivals = encounter.waves.iter().filter(|wave| wave.round.is_some()).count();
        match self {
            Self::Note => (encounter.notes.len(), "line", " of notes or treasure"),
            Self::Hazard => (encounter.hazards.len(), "line", " for a trap or an event"),
            Self::Wave => (later_waves, "later wave", ", joined to the first"),
            Self::Arrival => (arrivals, "round", " in which a wave arrives"),
            Self::Target => (encounter.target.iter().count(), "`target` line", ""),
            Self::Played => (encounter.played.iter().count(), "`played` line", ""),
            Self::Absent => (encounter.absent.len(), "absence", ""),
            Self::Fight => {
                (encounter.fight.iter().count(), "initiative order", ", with all that happened in the fight")
            }
            Self::Ally => {
                (entries(|one| one.side == Side::Ally), "allied creature", ", tagged but rated as enemies")
            }
            Self::Neutral => {
                (entries(|one| one.side == Side::Neutral), "neutral creature", ", put on a side")
            }
            Self::Hidden => (entries(|one| one.hidden), "`hidden` mark", ""),
            Self::Surprise => {
                (entries(|one| one.surprised) + encounter.surprised.len(), "`surprised` mark", "")
            }
            Self::CarryOver => (encounter.carry_over.iter().count(), "`carry over` line", ""),
            Self::Lair => (entries(|one| one.lair), "`lair` mark", ""),
            Self::Minor => (entries(|one| one.minor), "`minor` mark", ""),
            Self::Group => (entries(|one| one.group), "`group` mark", ""),
            Self::FixedInitiative => {
                (entries(|one| one.figures.initiative(None).fixed.is_some()), "fixed initiative score", "")
            }
            Self::Wounds => (
                entries(|one| one.figures.hp.as_ref().is_some_and(|hp| hp.current.is_some())),
                "figure",
                " for current hit points",
            ),
            Self::UncertainCount => {
                (entries(|one| !one.count.is_certain()), "uncertain count", ", taken at the most")
            }
        }
    }
}

impl Losses {
    /// `noun` takes an `s` for several, and `rest` follows it.
    pub fn add(&mut self, count: impl TryInto<u64>, noun: &'static str, rest: &'static str) {
        let count = count.try_into().unwrap_or(u64::MAX);
        match self.counts.iter_mut().find(|known| (known.0, known.1) == (noun, rest)) {
            Some((.., total)) => *total = total.saturating_add(count),
            None => self.counts.push((noun, rest, count)),
        }
    }

    pub fn details_except(&mut self, held: &[Detail], selection: &Selection) {
        for detail in <Detail as strum::VariantArray>::VARIANTS.iter().filter(|one| !held.contains(one)) {
            for encounter in selection.encounters {
                let (count, noun, rest) = detail.in_encounter(encounter);
                self.add(count, noun, rest);
            }
        }
    }

    pub fn characters(&mut self, selection: &Selection, rest: &'static str) {
        self.add(
            selection.characters().iter().map(|one| u64::from(one.count())).sum::<u64>(),
            "character",
            rest,
        );
    }

    /// Some formats show a party only beside an encounter, and so lose everyone else.
    pub fn characters_without_an_encounter(&mut self, selection: &Selection) {
        let present = || selection.encounters.iter().flat_map(|encounter| encounter.characters.iter());
        for one in selection.characters() {
            if !present().any(|other| other.at == one.at) {
                self.add(one.count(), "character", " in no encounter");
            }
        }
    }

    pub fn lair_xp(&mut self, monster: &Subject) {
        self.add(monster.figures.lair_xp.is_some(), "XP figure", " for a lair");
    }

    /// Some formats hold only one row of figures for a monster.
    pub fn stat_block(&mut self, monster: &Subject) {
        self.add(monster.block.is_some(), "stat block", " cut down to a row, without scores or actions");
    }

    /// No format holds these.
    pub fn beyond_encounters(&mut self, selection: &Selection) {
        let Some(file) = selection.whole_file else { return };
        let is_here = |origin: &Origin| matches!(origin, Origin::Written(place) if place.file == *file.id());
        let classes = file.analysis.definitions.homebrew_classes().filter(|class| is_here(&class.origin));
        self.add(classes.count(), "`class` block", "");
        self.add(file.analysis.days.len(), "`day` line", "");
        self.add(file.analysis.tables.len(), "random table", "");
        self.add(file.analysis.questions.len(), "question", " about odds");
        for (_, line) in file.document.statements(0..file.document.line_count()) {
            self.add(matches!(line.statement, Statement::Award { .. }), "`award` line", "");
            self.add(matches!(line.statement, Statement::Rest(_)), "rest", "");
            self.add(matches!(line.statement, Statement::Character(_)), "`character` block", "");
            self.add(
                line.keyword().and_then(Keyword::option).is_some(),
                "block",
                " for a subclass, a species, a feat or an item",
            );
            let is_a_setting = matches!(
                line.statement,
                Statement::Edition(..) | Statement::Tiers(..) | Statement::Advancement(..)
            );
            self.add(is_a_setting, "line", " that sets the edition or other rules");
            let is_titled = matches!(
                line.statement,
                Statement::Party { title: Some(_), .. } | Statement::Wave { title: Some(_), round: None, .. }
            );
            self.add(is_titled, "title", " of a party or a wave");
        }
        let lines = (0..file.document.line_count()).filter_map(|number| file.document.line(number));
        self.add(lines.filter(|line| line.layout.comment.is_some()).count(), "comment", "");
    }

    pub fn lines(self) -> Vec<String> {
        let found = self.counts.into_iter().filter(|(.., count)| *count > 0);
        found.map(|(noun, rest, count)| counted(count, noun) + rest).collect()
    }
}
