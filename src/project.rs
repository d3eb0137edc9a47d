//! The campaigns on disk that the files at hand belong to. Both shells get each file's [`Scope`] from here.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use crate::disk::{self, Stored, Unreadable};
use crate::ide::is_encrypted;
use crate::model::{Campaign, Library, Scope, Settings};
use crate::syntax::{Document, Flavor};
use crate::text::FileId;

pub struct Project {
    defaults: Settings,
    /// The key is the campaign's folder.
    campaigns: HashMap<PathBuf, Loaded>,
}

struct Loaded {
    campaign: Arc<Campaign>,
    /// The disk as it was when it was last read.
    survey: Survey,
}

/// A campaign's files, each with enough to tell when it has changed. Taking one reads none of them.
#[derive(Clone, Default)]
pub struct Survey {
    folder: PathBuf,
    /// Whether every file was read, which only a ledger and `carry over` need. Otherwise only those that define things were.
    whole: bool,
    stamps: BTreeMap<PathBuf, Option<(SystemTime, u64)>>,
}

/// A fresh look at the disk.
pub struct Look {
    library: Option<Arc<Library>>,
    surveys: Vec<Survey>,
}

impl Default for Project {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Project {
    pub fn new(defaults: Settings) -> Self {
        Self {
            defaults: Settings { library: disk::library::load(None), ..defaults },
            campaigns: HashMap::new(),
        }
    }

    /// Finds the nearest campaign at or above a file, and reads it if it is new. The path must be a full one.
    pub fn scope(&mut self, file: FileId) -> Scope {
        let folder = campaign_folder(file.path()).map(Path::to_owned);
        if let Some(folder) = folder.clone().filter(|folder| !self.campaigns.contains_key(folder)) {
            let campaign = Arc::new(Campaign::new(&folder, self.defaults.clone()));
            self.campaigns.insert(folder.clone(), Loaded { campaign, survey: Survey::default() });
            self.absorb(Survey::take(folder, false));
        }
        // A file of the library builds on none of the others.
        let library = self.defaults.library.clone().filter(|own| !file.path().starts_with(&own.folder));
        Scope {
            campaign: folder.and_then(|folder| self.campaign(&folder)),
            file,
            defaults: Settings { library, ..self.defaults.clone() },
        }
    }

    /// As [`Self::scope`], for a file whose text is known. A `carry over` in that needs the whole campaign.
    pub fn scope_of(&mut self, file: FileId, document: &Document) -> Scope {
        let scope = self.scope(file);
        let folder = scope.campaign.as_ref().map(|campaign| campaign.folder().to_owned());
        let is_partial = |folder: &PathBuf| self.campaigns.get(folder).is_some_and(|own| !own.survey.whole);
        if let Some(folder) = folder.filter(is_partial).filter(|_| document.carries_over()) {
            self.absorb(Survey::take(folder, true));
        }
        self.current(&scope)
    }

    /// The same scope with its campaign as that now is. This does not touch the disk.
    pub fn current(&self, scope: &Scope) -> Scope {
        Scope {
            campaign: scope.campaign.as_ref().and_then(|old| self.campaign(old.folder())),
            ..scope.clone()
        }
    }

    /// Takes over a campaign that an unsaved edit has changed.
    pub fn adopt(&mut self, scope: &Scope) {
        if let Some((loaded, campaign)) = scope
            .campaign
            .as_ref()
            .and_then(|campaign| Some((self.campaigns.get_mut(campaign.folder())?, campaign)))
        {
            loaded.campaign = Arc::clone(campaign);
            self.complete(campaign.folder());
        }
    }

    /// Goes back to what is on disk, for a file whose unsaved text is gone.
    pub fn revert(&mut self, scope: &Scope) {
        if let Some(loaded) =
            scope.campaign.as_ref().and_then(|campaign| self.campaigns.get_mut(campaign.folder()))
        {
            let known = loaded.survey.stamps.contains_key(scope.file.path());
            loaded.reread([(scope.file.path(), known)].into_iter());
        }
    }

    /// Forgets every campaign but those in these folders.
    pub fn keep(&mut self, folders: &[&Path]) {
        self.campaigns.retain(|folder, _| folders.contains(&folder.as_path()));
    }

    /// Work for another thread: a fresh look at the library and at every campaign, to give to [`Self::catch_up`].
    pub fn surveyor(&self) -> impl FnOnce() -> Look + use<> {
        let wanted: Vec<_> =
            self.campaigns.iter().map(|(folder, loaded)| (folder.clone(), loaded.survey.whole)).collect();
        let library = self.defaults.library.clone();
        move || Look {
            library: disk::library::load(library),
            surveys: wanted.into_iter().map(|(folder, whole)| Survey::take(folder, whole)).collect(),
        }
    }

    /// With another library, every campaign is forgotten, and is read again when it is next needed.
    pub fn catch_up(&mut self, look: Look) {
        if look.library != self.defaults.library {
            self.defaults.library = look.library;
            self.campaigns.clear();
        }
        look.surveys.into_iter().for_each(|survey| self.absorb(survey));
    }

    /// Reads the files that have changed since the last survey.
    fn absorb(&mut self, survey: Survey) {
        let Some(loaded) =
            self.campaigns.get_mut(&survey.folder).filter(|loaded| survey.whole || !loaded.survey.whole)
        else {
            return;
        };
        let old = std::mem::take(&mut loaded.survey).stamps;
        let changed = survey
            .stamps
            .iter()
            .filter(|&(path, stamp)| old.get(path) != Some(stamp))
            .map(|(path, _)| (path.as_path(), true));
        let gone =
            old.keys().filter(|path| !survey.stamps.contains_key(*path)).map(|path| (path.as_path(), false));
        loaded.reread(changed.chain(gone));
        let folder = survey.folder.clone();
        loaded.survey = survey;
        self.complete(&folder);
    }

    /// Once a campaign turns out to keep a ledger, no level is right until all its files are read.
    fn complete(&mut self, folder: &Path) {
        if self
            .campaigns
            .get(folder)
            .is_some_and(|loaded| loaded.campaign.needs_every_file() && !loaded.survey.whole)
        {
            self.absorb(Survey::take(folder.to_owned(), true));
        }
    }

    fn campaign(&self, folder: &Path) -> Option<Arc<Campaign>> {
        self.campaigns.get(folder).map(|loaded| Arc::clone(&loaded.campaign))
    }
}

impl Loaded {
    /// Each path comes with whether it is still there.
    fn reread<'a>(&mut self, paths: impl Iterator<Item = (&'a Path, bool)>) {
        let content = |path: &Path| match Stored::read(path) {
            Ok(stored) => {
                match Document::within_limits(&stored.text, Flavor::of(path).unwrap_or(Flavor::Enc)) {
                    Ok(document) if may_be_foreign(path) && is_encrypted(&document) => None,
                    read => Some(read.map_err(|limit| limit.to_string())),
                }
            }
            Err(Unreadable::Binary) if may_be_foreign(path) => None,
            Err(cause) => Some(Err(cause.to_string())),
        };
        let changes =
            paths.map(|(path, exists)| (FileId::new(path), exists.then(|| content(path)).flatten()));
        if let Some(campaign) = self.campaign.with(changes) {
            self.campaign = Arc::new(campaign);
        }
    }
}

/// Only an `.enc` file has an innocent reason to be encrypted.
fn may_be_foreign(path: &Path) -> bool {
    Flavor::of(path) == Some(Flavor::Enc) && !path.ends_with(Campaign::FILE_NAME)
}

impl Survey {
    pub fn take(folder: PathBuf, whole: bool) -> Self {
        let searched = if whole { folder.clone() } else { folder.join(Campaign::BESTIARY_FOLDER) };
        let found = searched.is_dir().then(|| disk::search(&searched)).into_iter().flatten();
        // A folder that cannot be searched stays in the list, so that reading it reports the cause.
        let mut paths: Vec<PathBuf> = found.map(|found| found.unwrap_or_else(|(path, _)| path)).collect();
        let others =
            paths.iter().filter(|path| path.ends_with(Campaign::FILE_NAME)).filter_map(|path| path.parent());
        let others: Vec<PathBuf> = others.filter(|other| *other != folder).map(Path::to_owned).collect();
        paths.retain(|path| !others.iter().any(|other| path.starts_with(other)));
        paths.push(folder.join(Campaign::FILE_NAME));
        let stamp = |path: &Path| path.metadata().and_then(|facts| Ok((facts.modified()?, facts.len()))).ok();
        Self { folder, whole, stamps: paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect() }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.stamps.keys().map(PathBuf::as_path)
    }
}

/// The nearest folder above a path that has a campaign's file in it.
pub fn campaign_folder(path: &Path) -> Option<&Path> {
    path.ancestors()
        .skip(1)
        .find(|folder| folder.is_absolute() && folder.join(Campaign::FILE_NAME).symlink_metadata().is_ok())
}
