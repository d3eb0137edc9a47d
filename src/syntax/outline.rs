//! How lines group into blocks, and the context that this gives each line.

use std::ops::Range;

use super::grammar::Rule;
use super::keyword::Keyword;
use super::line::Line;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    pub kind: BlockKind,
    /// They run from the header up to the next block.
    pub lines: Range<usize>,
    /// In Markdown, this is the heading above the block's fence.
    pub heading: Option<String>,
    /// The same for the same text, wherever it stands.
    pub digest: u64,
    /// Whether any of its lines does.
    pub(super) reaches_far: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// Whatever comes before the first header. It is an encounter if it holds monsters, which takes knowing names.
    Preamble,
    Party,
    Encounter,
    Creature,
    Character,
    /// It may be a subclass, a species, a feat or an item too.
    Class,
    Spell,
    Odds,
    Day,
    Rest,
    Table,
}

impl BlockKind {
    /// Whether it gives a name a meaning.
    pub fn defines(self) -> bool {
        matches!(self, Self::Creature | Self::Character | Self::Class | Self::Spell)
    }
}

/// All that a line's reading depends on, beyond its text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    pub section: Section,
    /// Indented deeper than its block's header.
    pub deeper: bool,
}

/// What a line with no keyword is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Section {
    #[default]
    Roster,
    Party,
    Rows,
    Stats,
    Class,
    Spell,
    Odds,
    Rest,
    Table,
}

impl Section {
    /// The grammar's rule for its lines.
    pub(super) fn rule(self) -> Rule {
        match self {
            Self::Party => Rule::party_line,
            Self::Roster => Rule::roster_line,
            Self::Rows => Rule::row_line,
            Self::Stats => Rule::stat_line,
            Self::Class => Rule::class_line,
            Self::Spell => Rule::spell_line,
            Self::Odds => Rule::odds_line,
            Self::Rest => Rule::rest_line,
            Self::Table => Rule::table_line,
        }
    }
}

/// Walks a file, or one Markdown fence, from the top: ask for each line's context, then push the line as it was read.
pub(super) struct Outline {
    finished: Vec<Block>,
    heading: Option<String>,
    kind: BlockKind,
    start: usize,
    /// `None` in a preamble that is not yet plainly an encounter.
    header_depth: Option<usize>,
    within: Within,
    /// Of the open block so far, and of the last line that was pushed.
    digest: u64,
    last: u64,
    reaches_far: bool,
}

/// The part of an encounter that the walk is in.
#[derive(Clone, Copy)]
enum Within {
    Roster,
    OwnParty { depth: usize },
    Rows { depth: usize, indented: bool, interrupted: bool },
}

impl Outline {
    pub fn new(start: usize, heading: Option<String>) -> Self {
        Self {
            digest: 0,
            last: 0,
            reaches_far: false,
            finished: Vec::new(),
            heading,
            kind: BlockKind::Preamble,
            start,
            header_depth: None,
            within: Within::Roster,
        }
    }

    /// As a walk from the top would be, once it had pushed this block's header.
    pub fn below_header(block: &Block, above: &Line, header: &Line) -> Self {
        let mut outline = Self { last: above.digest, ..Self::new(block.lines.start, None) };
        outline.open(block.kind, block.lines.start, header.layout.depth);
        outline.take_in(header);
        outline
    }

    /// The kind of the open block, if it starts on that line.
    pub fn opened_on(&self, number: usize) -> Option<BlockKind> {
        (self.start == number).then_some(self.kind)
    }

    pub fn context(&self, depth: usize) -> Context {
        let section = match (self.kind, self.within) {
            (BlockKind::Party, _) => Section::Party,
            (BlockKind::Creature | BlockKind::Character, _) => Section::Stats,
            (BlockKind::Odds, _) => Section::Odds,
            (BlockKind::Rest, _) => Section::Rest,
            (BlockKind::Table, _) => Section::Table,
            (BlockKind::Class, _) => Section::Class,
            (BlockKind::Spell, _) => Section::Spell,
            (_, Within::OwnParty { depth: header }) if depth > header => Section::Party,
            // After a note among them, rows go on. Reading `12 Ogre` as twelve ogres would be far worse.
            (_, Within::Rows { depth: header, interrupted, .. }) if depth > header || !interrupted => {
                Section::Rows
            }
            _ => Section::Roster,
        };
        Context { section, deeper: self.header_depth.is_some_and(|header| depth > header) }
    }

    pub fn push(&mut self, number: usize, line: &Line) {
        if !line.layout.is_blank() {
            self.push_statement(number, line);
        }
        self.take_in(line);
    }

    fn take_in(&mut self, line: &Line) {
        (self.digest, self.last) = (mix(self.digest, line.digest), line.digest);
        self.reaches_far |= line.reaches_far();
    }

    fn push_statement(&mut self, number: usize, line: &Line) {
        let depth = line.layout.depth;
        let in_encounter = matches!(self.kind, BlockKind::Encounter | BlockKind::Preamble);
        match line.keyword() {
            None => self.push_plain(line),
            Some(Keyword::Party) if in_encounter && line.context.deeper => {
                self.within = Within::OwnParty { depth }
            }
            Some(Keyword::Party) => self.open(BlockKind::Party, number, depth),
            Some(Keyword::Encounter) => self.open(BlockKind::Encounter, number, depth),
            Some(Keyword::Creature) => self.open(BlockKind::Creature, number, depth),
            Some(Keyword::Character) => self.open(BlockKind::Character, number, depth),
            Some(keyword) if keyword.option().is_some() => self.open(BlockKind::Class, number, depth),
            Some(Keyword::Class) => self.open(BlockKind::Class, number, depth),
            Some(Keyword::Spell) => self.open(BlockKind::Spell, number, depth),
            Some(Keyword::Odds) => self.open(BlockKind::Odds, number, depth),
            Some(Keyword::Day) => self.open(BlockKind::Day, number, depth),
            Some(Keyword::ShortRest | Keyword::LongRest) => self.open(BlockKind::Rest, number, depth),
            Some(Keyword::Table) => self.open(BlockKind::Table, number, depth),
            Some(keyword) if keyword.side().is_some() => match in_encounter {
                true => {
                    (self.header_depth, self.within) = (self.header_depth.or(Some(depth)), Within::Roster)
                }
                false => self.open(BlockKind::Encounter, number, depth),
            },
            Some(Keyword::Initiative) if in_encounter => {
                self.within = Within::Rows { depth, indented: false, interrupted: false }
            }
            Some(keyword) => self.interrupt(matches!(keyword, Keyword::Note | Keyword::Treasure), depth),
        }
    }

    pub fn finish(mut self, end: usize) -> Vec<Block> {
        self.open(BlockKind::Preamble, end, 0);
        self.finished
    }

    fn push_plain(&mut self, line: &Line) {
        match (&mut self.within, line.context.section) {
            (Within::Rows { depth, indented, .. }, Section::Rows) => *indented |= line.layout.depth > *depth,
            (_, Section::Roster) => self.within = Within::Roster,
            _ => {}
        }
        if self.header_depth.is_none() && line.entries().iter().any(|entry| entry.is_plainly_a_creature()) {
            self.header_depth = Some(line.layout.depth);
        }
    }

    fn interrupt(&mut self, is_note: bool, depth: usize) {
        match &mut self.within {
            Within::Rows { indented, interrupted, .. } => *interrupted |= *indented || !is_note,
            Within::OwnParty { depth: header } if is_note && depth > *header => {}
            _ => self.within = Within::Roster,
        }
    }

    fn open(&mut self, kind: BlockKind, start: usize, depth: usize) {
        if start > self.start {
            self.finished.push(Block {
                kind: self.kind,
                lines: self.start..start,
                heading: self.heading.clone(),
                reaches_far: self.reaches_far,
                digest: self
                    .heading
                    .iter()
                    .flat_map(|heading| heading.bytes())
                    .fold(self.digest, |digest, byte| mix(digest, byte.into())),
            });
        }
        // The line above counts too, since a fix that removes a line starts at the end of the one above.
        (self.digest, self.reaches_far) = (self.last, false);
        (self.kind, self.start, self.header_depth, self.within) = (kind, start, Some(depth), Within::Roster);
    }
}

/// Digests are well spread already, so this only has to make their order count.
pub fn mix(digest: u64, next: u64) -> u64 {
    (digest.rotate_left(23) ^ next).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
