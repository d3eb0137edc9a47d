//! A folder of files that share a party, homebrew and a ledger.
//!
//! A [`Campaign`] is a value. A changed file gives a new one, which shares whatever that file has no bearing on.

mod base;
mod fights;
mod ledger;
pub(super) mod notices;
mod records;

use std::path::Path;
use std::sync::Arc;

pub(super) use base::Base;
pub use fights::Fights;
use fights::PlayedFight;
pub use ledger::{Account, Ledger, Standing};
pub use records::{Event, Records};

use super::{Analysis, Settings};
use crate::syntax::{Document, Keyword};
use crate::text::FileId;

/// A file's text, or the end of a sentence that says why there is none.
pub type Content = Result<Document, String>;

#[derive(Clone, Debug)]
pub struct Campaign {
    defaults: Settings,
    /// The files that give something to the others, in order of path.
    members: Vec<Arc<Member>>,
    base: Arc<Base>,
    ledger: Option<Arc<Ledger>>,
    fights: Arc<Fights>,
}

#[derive(Clone, Debug)]
struct Member {
    file: FileId,
    content: Content,
    records: Arc<Records>,
    fights: Vec<Arc<PlayedFight>>,
    carries_over: bool,
}

impl Campaign {
    pub const FILE_NAME: &str = "campaign.enc";
    pub const BESTIARY_FOLDER: &str = "bestiary";

    /// Makes a campaign with no files in it yet.
    pub fn new(folder: &Path, defaults: Settings) -> Self {
        let base = Base::read(FileId::new(&folder.join(Self::FILE_NAME)), &defaults, &[]);
        Self { defaults, members: Vec::new(), base: Arc::new(base), ledger: None, fights: Arc::default() }
    }

    pub fn file(&self) -> &FileId {
        &self.base.file
    }

    pub fn folder(&self) -> &Path {
        self.file().path().parent().unwrap_or(Path::new(""))
    }

    pub fn ledger(&self) -> Option<&Arc<Ledger>> {
        self.ledger.as_ref()
    }

    pub fn fights(&self) -> &Fights {
        &self.fights
    }

    /// Whether something in it depends on what was played, in whichever file that was.
    pub fn needs_every_file(&self) -> bool {
        self.ledger.is_some() || self.members.iter().any(|member| member.carries_over)
    }

    pub(super) fn base(&self) -> &Base {
        &self.base
    }

    /// The text of a file that others may point into.
    pub fn document(&self, file: &FileId) -> Option<&Document> {
        self.members[self.place(file).ok()?].content.as_ref().ok()
    }

    /// Whether a file means the same in both.
    pub fn gives_the_same_as(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.base, &other.base)
            && Arc::ptr_eq(&self.fights, &other.fights)
            && self.ledger.as_ref().map(Arc::as_ptr) == other.ledger.as_ref().map(Arc::as_ptr)
    }

    /// The campaign with these files changed, or removed if they have no content. `None` if it is as it was.
    pub fn with(&self, changes: impl IntoIterator<Item = (FileId, Option<Content>)>) -> Option<Self> {
        let (mut next, mut changed, mut has_other_fights) = (None, Vec::new(), false);
        for (file, content) in changes {
            let content = content
                .filter(|content| self.defines(&file) || content.as_ref().ok().is_none_or(feeds_ledger));
            let old = self.place(&file).ok().map(|index| &self.members[index]);
            if old.map(|old| &old.content) != content.as_ref() {
                let records = old.map(|old| Arc::clone(&old.records)).unwrap_or_default();
                let document = content.as_ref().and_then(|content| content.as_ref().ok());
                let old_fights = old.map(|old| &old.fights[..]).unwrap_or_default();
                let fights = document.map(|own| PlayedFight::all(own, old_fights)).unwrap_or_default();
                let carries_over = document.is_some_and(Document::carries_over);
                has_other_fights |= fights != old_fights;
                let member = content.map(|content| Member {
                    file: file.clone(),
                    content,
                    records,
                    fights,
                    carries_over,
                });
                next.get_or_insert_with(|| self.clone()).set(&file, member);
                changed.push(file);
            }
        }
        let mut next = next?;
        let redefined = changed.iter().any(|file| self.defines(file));
        if redefined {
            let defining: Vec<_> = next
                .members
                .iter()
                .filter(|member| self.defines(&member.file))
                .map(|member| (&member.file, &member.content))
                .collect();
            next.base = Arc::new(Base::read(self.file().clone(), &self.defaults, &defining));
            changed = next.members.iter().map(|member| member.file.clone()).collect();
        }
        next.update_ledger(&changed, redefined);
        if has_other_fights {
            next.fights = Arc::new(Fights::new(next.members.iter().map(|one| (&one.file, &one.fights[..]))));
        }
        Some(next)
    }

    /// Whether a file's settings, party, creatures or classes are for all the others too.
    pub fn defines(&self, file: &FileId) -> bool {
        file == self.file()
            || file
                .path()
                .strip_prefix(self.folder())
                .is_ok_and(|inside| inside.starts_with(Self::BESTIARY_FOLDER))
    }

    fn place(&self, file: &FileId) -> Result<usize, usize> {
        self.members.binary_search_by(|member| member.file.cmp(file))
    }

    fn set(&mut self, file: &FileId, member: Option<Member>) {
        let replaced = self.place(file).map_or_else(|place| place..place, |place| place..place + 1);
        self.members.splice(replaced, member.map(Arc::new));
    }

    fn update_ledger(&mut self, changed: &[FileId], mut stale: bool) {
        let Some(advancement) = self.base.settings.advancement.clone() else { return self.ledger = None };
        for file in changed {
            let Ok(index) = self.place(file) else {
                stale = true;
                continue;
            };
            let Member { content, records: old, .. } = &*self.members[index];
            let records = match content {
                Ok(document) => {
                    Analysis::brief()
                        .read(document, file, &self.defaults, Some(&self.base), None, None)
                        .records
                }
                Err(cause) => Arc::new(Records::of_unreadable(file, cause)),
            };
            if records != *old {
                (self.members[index], stale) =
                    (Arc::new(Member { records, ..Member::clone(&self.members[index]) }), true);
            }
        }
        if stale {
            // The campaign's own party comes first, so that its opening balances are the ones that count.
            let (first, rest): (Vec<_>, Vec<_>) =
                self.members.iter().partition(|member| member.file == self.base.file);
            self.ledger = Some(Arc::new(Ledger::new(
                advancement,
                first.into_iter().chain(rest).map(|member| &*member.records),
            )));
        }
    }
}

fn feeds_ledger(document: &Document) -> bool {
    let feeds =
        |keyword: Keyword| keyword.feeds_ledger() || matches!(keyword, Keyword::Party | Keyword::CarryOver);
    document
        .statements(0..document.line_count())
        .any(|(_, line)| line.keyword().is_some_and(feeds) || line.near_ledger_line().is_some())
}
