//! A whole file, from its blocks to its meaning.

use std::sync::Arc;

use super::block_cache::{self, CacheEntry, Wanted};
use super::campaign::{Base, Fights, Records, notices};
use super::definitions::homebrew;
use super::encounter::{indentation, roster, titles};
use super::party::{self, Kind};
use super::placement::Placed;
use super::report::Report;
use super::retention::Retention;
use super::{
    Campaign, Character, Day, Definitions, Encounter, History, Ledger, Party, Question, Settings, Table, day,
    placement,
};
use crate::diagnostic::Diagnostic;
use crate::rules::Advancement;
use crate::syntax::{Block, BlockKind, Document, mix};
use crate::text::FileId;

/// All that a file's meaning depends on, beyond its text.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    pub file: FileId,
    /// They hold where neither the file nor its campaign says anything.
    pub defaults: Settings,
    pub campaign: Option<Arc<Campaign>>,
}

impl Scope {
    /// Whether a text means the same in both.
    pub fn gives_the_same_as(&self, other: &Self) -> bool {
        self.defaults == other.defaults
            && match (&self.campaign, &other.campaign) {
                (Some(one), Some(other)) => one.gives_the_same_as(other),
                (one, other) => one.is_none() && other.is_none(),
            }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Analysis {
    pub settings: Settings,
    pub definitions: Arc<Definitions>,
    /// These are the file's parties. An encounter's own party is found on the encounter.
    pub parties: Vec<Arc<Party>>,
    campaign_party: Option<Arc<Party>>,
    pub encounters: Vec<Encounter>,
    pub days: Vec<Day>,
    pub tables: Vec<Table>,
    pub questions: Vec<Question>,
    /// What this file adds to the ledger.
    pub records: Arc<Records>,
    /// `None` without an `advancement` line.
    pub ledger: Option<Arc<Ledger>>,
    /// They are sorted by their place in the file.
    pub diagnostics: Vec<Diagnostic>,
    cache_entries: CacheEntries,
    /// For a file that is read twice, the first reading.
    without_ledger: Option<Box<Self>>,
    /// In a brief analysis, only the diagnostics and the records are complete.
    is_brief: bool,
}

/// There is an entry for the definitions, and one for each party and each encounter.
#[derive(Clone, Debug, Default)]
struct CacheEntries {
    definitions: Option<CacheEntry>,
    parties: Vec<CacheEntry>,
    encounters: Vec<CacheEntry>,
}

/// What every block in a file is read against.
pub(super) struct Surroundings<'a> {
    pub file: &'a FileId,
    pub document: &'a Document,
    pub settings: &'a Settings,
    pub definitions: &'a Arc<Definitions>,
    pub ledger: Option<&'a Ledger>,
}

impl Analysis {
    /// Start from this when only diagnostics and records are wanted. It then leaves out most of the encounters.
    pub fn brief() -> Self {
        Self { is_brief: true, ..Self::default() }
    }

    /// The meaning of a text, which is the same whatever `self` was. That only spares work where the text has not changed.
    ///
    /// Levels come from the ledger, and the ledger from what files record. So a file that keeps a ledger of its own
    /// is read twice: first for its records, which depend on no one's level.
    pub fn update(mut self, document: &Document, scope: &Scope) -> Self {
        let campaign = scope.campaign.as_deref();
        let read = |old: Self, ledger| {
            old.read(
                document,
                &scope.file,
                &scope.defaults,
                campaign.map(Campaign::base),
                ledger,
                campaign.map(Campaign::fights),
            )
        };
        let is_brief = self.is_brief;
        let (old_first, old_second) = match self.without_ledger.take() {
            Some(first) => (*first, self),
            None => (self, Self { is_brief, ..Self::default() }),
        };
        let (old_records, old_party) = (Arc::clone(&old_first.records), old_first.campaign_party.clone());
        let first = read(old_first, campaign.and_then(Campaign::ledger).cloned());
        let is_its_own =
            |own: &&Advancement| first.ledger.as_ref().is_none_or(|ledger| ledger.advancement != **own);
        let Some(own) = first.settings.advancement.as_ref().filter(is_its_own) else { return first };
        let is_unchanged = old_records == first.records && is_same(&old_party, &first.campaign_party);
        let ledger = old_second
            .ledger
            .clone()
            .filter(|ledger| is_unchanged && ledger.advancement == *own)
            .unwrap_or_else(|| {
                let inherited = first.campaign_party.as_deref().map(Records::of_party);
                Arc::new(Ledger::new(own.clone(), inherited.iter().chain([&*first.records])))
            });
        // It is kept only to spare work after an edit.
        let without_ledger = (!is_brief).then_some(first).map(Box::new);
        Self { without_ledger, ..read(old_second, Some(ledger)) }
    }

    pub(super) fn read(
        mut self,
        document: &Document,
        file: &FileId,
        defaults: &Settings,
        base: Option<&Base>,
        ledger: Option<Arc<Ledger>>,
        fights: Option<&Fights>,
    ) -> Self {
        let (mut report, is_brief) = (Report::default(), self.is_brief);
        let inherited = base.filter(|base| base.file != *file);
        let settings =
            Settings::read(document, inherited.map_or(defaults, |base| &base.settings), &mut report);
        let of_kind = |kind| document.blocks().iter().filter(move |block| block.kind == kind);

        // Every block is read against these, so with a change to any of them nothing is kept.
        let defining_blocks = document.blocks().iter().filter(|block| block.kind.defines());
        let digest =
            defining_blocks.fold(0, |digest, block| mix(mix(digest, block.digest), block.lines.start as u64));
        let wanted = Wanted { digest, start: 0, party: None };
        let is_kept = self.settings.has_the_rules_of(&settings)
            && is_same(&self.ledger, &ledger)
            && self.definitions.stands_on(base.map(|base| &base.definitions))
            && self
                .cache_entries
                .definitions
                .as_mut()
                .is_some_and(|cache_entry| cache_entry.renew(&mut self.definitions, wanted, &mut report));
        if !is_kept {
            let (definitions, cache_entry) = CacheEntry::of(wanted, &mut report, |report| {
                definitions(document, file, &settings, base, report)
            });
            self = Self {
                definitions,
                cache_entries: CacheEntries { definitions: Some(cache_entry), ..CacheEntries::default() },
                ..Self::default()
            };
        }
        let Self { definitions, mut parties, mut encounters, mut cache_entries, campaign_party, .. } = self;
        let around = Surroundings {
            file,
            document,
            settings: &settings,
            definitions: &definitions,
            ledger: ledger.as_deref(),
        };
        let campaign_party = campaign_party.or_else(|| inherited?.party(&around));
        let kind = if campaign_party.is_some() { Kind::Extra } else { Kind::Main };

        let blocks: Vec<&Block> = of_kind(BlockKind::Party).collect();
        let wanted: Vec<_> = blocks
            .iter()
            .map(|block| Wanted { digest: block.digest, start: block.lines.start, party: None })
            .collect();
        block_cache::update(
            (&mut parties, &mut cache_entries.parties),
            &wanted,
            &mut report,
            |index, report| {
                Arc::new(Party::read(document.statements(blocks[index].lines.clone()), kind, &around, report))
            },
        );
        let party_for = |line| party_for(&parties, campaign_party.as_ref(), line);

        let placed = placement::encounters(&around, &mut report);
        let wanted: Vec<_> = placed
            .iter()
            .map(|own| Wanted { digest: own.digest(document), start: own.start, party: party_for(own.start) })
            .collect();
        let mut last_present: Arc<[Character]> = Arc::default();
        let mut read = |index: usize, report: &mut Report| {
            let (Placed { block, start, absences }, party) = (&placed[index], wanted[index].party.cloned());
            let lines = *start..block.lines.end;
            let mut encounter =
                roster::read(lines, block.heading.as_deref(), party, absences, &around, report);
            // Each played encounter has the party as it stood that day, which is seldom news.
            if encounter.played.is_some() {
                if encounter.characters != last_present {
                    last_present = encounter.characters;
                }
                encounter.characters = Arc::clone(&last_present);
            }
            encounter
        };
        if is_brief {
            let mut retention = Retention::new(document);
            encounters.clear();
            for index in 0..wanted.len() {
                let encounter = read(index, &mut report);
                if retention.needs(&encounter, &encounters) {
                    encounters.push(encounter);
                }
            }
        } else {
            block_cache::update((&mut encounters, &mut cache_entries.encounters), &wanted, &mut report, read);
        }

        for block in document.blocks().iter().filter(|block| block.kind != BlockKind::Encounter) {
            if let Some(before) =
                block.lines.start.checked_sub(1).and_then(|line| encounter_at(&encounters, line))
            {
                titles::check_header(block, before, &encounters, &around, &mut report);
            }
        }
        for (index, encounter) in encounters.iter().enumerate() {
            indentation::check_own_party(encounter, encounters.get(index + 1), document, &mut report);
        }
        let questions =
            of_kind(BlockKind::Odds).map(|block| Question::read(block, document, &mut report)).collect();
        let own_parties = encounters.iter().filter_map(|encounter| encounter.party.as_ref());
        let members =
            parties.iter().chain(&campaign_party).chain(own_parties).flat_map(|party| party.members.iter());
        let guests = encounters.iter().flat_map(|encounter| encounter.characters.iter());
        party::check_character_blocks(members.chain(guests), &around, &mut report);
        placement::check_fences(document, &mut report);
        placement::check_for_party(&encounters, document, &mut report);
        let days = day::read(&encounters, |line| party_for(line).map(AsRef::as_ref), &around, &mut report);
        day::checks::check(History { encounters: &encounters, days: &days }, fights, &around, &mut report);
        let tables = of_kind(BlockKind::Table)
            .map(|block| Table::read(block, party_for(block.lines.start), &around, &mut report))
            .collect();
        let records = Arc::new(Records::read(
            &parties,
            &encounters,
            |line| party_for(line).map(AsRef::as_ref),
            &around,
            &mut report,
        ));
        let uses_campaign_party = if parties.is_empty() { campaign_party.as_deref() } else { None };
        notices::add(inherited, uses_campaign_party, &records, &around, &mut report);
        Self {
            settings,
            definitions,
            parties,
            campaign_party,
            encounters,
            days,
            tables,
            questions,
            records,
            ledger,
            diagnostics: report.finish(),
            cache_entries,
            without_ledger: None,
            is_brief,
        }
    }

    pub fn encounter_at(&self, line: usize) -> Option<&Encounter> {
        encounter_at(&self.encounters, line)
    }

    /// Gives the encounters that have any of these lines.
    pub fn encounters_on(&self, lines: &std::ops::Range<usize>) -> &[Encounter] {
        let before_the_end =
            &self.encounters[..self.encounters.partition_point(|encounter| encounter.line() < lines.end)];
        &before_the_end[before_the_end.partition_point(|encounter| encounter.lines.end <= lines.start)..]
    }

    pub fn questions_on(&self, lines: &std::ops::Range<usize>) -> &[Question] {
        let before_the_end =
            &self.questions[..self.questions.partition_point(|question| question.lines.start < lines.end)];
        &before_the_end[before_the_end.partition_point(|question| question.lines.end <= lines.start)..]
    }

    pub fn question_at(&self, line: usize) -> Option<&Question> {
        self.questions_on(&(line..line + 1)).first()
    }

    pub fn history(&self) -> History<'_> {
        History { encounters: &self.encounters, days: &self.days }
    }

    pub fn table_at(&self, line: usize) -> Option<&Table> {
        self.tables.iter().find(|table| table.lines.contains(&line))
    }

    /// The encounter at a line, or else the one that a table's row there stands for.
    pub fn roster_at(&self, line: usize) -> Option<&Encounter> {
        self.encounter_at(line).or_else(|| self.table_at(line)?.row_on(line)?.encounter.as_ref())
    }

    pub fn day_on(&self, line: usize) -> Option<&Day> {
        Some(&self.days[self.days.binary_search_by_key(&line, |day| day.line).ok()?])
    }

    /// The party whose header or members may stand on a line.
    pub fn party_at(&self, line: usize) -> Option<&Party> {
        match self.encounter_at(line) {
            Some(encounter) => encounter.party.as_deref().filter(|party| party.kind == Kind::OfEncounter),
            None => self.parties[..self.parties.partition_point(|party| party.line <= line)]
                .last()
                .map(AsRef::as_ref),
        }
    }

    /// The party that an award or a new encounter on a line would be for.
    pub fn party_for(&self, line: usize) -> Option<&Party> {
        party_for(&self.parties, self.campaign_party.as_ref(), line).map(AsRef::as_ref)
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

fn is_same<T>(one: &Option<Arc<T>>, other: &Option<Arc<T>>) -> bool {
    one.as_ref().map(Arc::as_ptr) == other.as_ref().map(Arc::as_ptr)
}

/// The campaign has read its own definitions already, all together, since they may build on each other.
fn definitions(
    document: &Document,
    file: &FileId,
    settings: &Settings,
    base: Option<&Base>,
    report: &mut Report,
) -> Arc<Definitions> {
    let mut definitions = Definitions::of_file(settings, base.map(|base| Arc::clone(&base.definitions)));
    match base.and_then(|base| base.diagnostics.get(file)) {
        Some(diagnostics) => diagnostics.iter().for_each(|diagnostic| report.add(diagnostic.clone())),
        None => homebrew::read(&[(file, document)], &mut definitions, std::slice::from_mut(report)),
    }
    Arc::new(definitions)
}

/// The nearest above, or else the first below, or else the campaign's.
fn party_for<'a>(
    parties: &'a [Arc<Party>],
    of_campaign: Option<&'a Arc<Party>>,
    line: usize,
) -> Option<&'a Arc<Party>> {
    parties.get(parties.partition_point(|party| party.line < line).saturating_sub(1)).or(of_campaign)
}

pub(super) fn encounter_at(encounters: &[Encounter], line: usize) -> Option<&Encounter> {
    encounters
        .get(encounters.partition_point(|encounter| encounter.lines.end <= line))
        .filter(|encounter| encounter.lines.contains(&line))
}
