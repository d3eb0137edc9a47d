//! The library's folder, and the catalogue of it that is kept in the user's cache so that start-up stays quick.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

use super::{Stored, cache_folder, search};
use crate::model::{Catalogue, Library};
use crate::syntax::{Document, Flavor};

/// It need not exist.
pub fn folder() -> Option<PathBuf> {
    let folder = match std::env::var_os("ENC_LIBRARY").filter(|chosen| !chosen.is_empty()) {
        Some(chosen) => PathBuf::from(chosen),
        None => etcetera::choose_base_strategy().ok()?.config_dir().join("enc").join("library"),
    };
    folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok()
}

/// The library as it now is, if there is one. It is `known` again if no file has changed.
pub fn load(known: Option<Arc<Library>>) -> Option<Arc<Library>> {
    let folder = folder().filter(|folder| folder.is_dir())?;
    // A folder that cannot be searched stays in the list, so that reading it reports the cause.
    let paths: Vec<PathBuf> = search(&folder).map(|found| found.unwrap_or_else(|(path, _)| path)).collect();
    let stamps = paths
        .iter()
        .map(|path| (path, path.metadata().and_then(|own| Ok((own.modified()?, own.len()))).ok()));
    // Another release may lay its catalogue out differently.
    let stamp = hash((env!("CARGO_PKG_VERSION"), stamps.collect::<Vec<_>>()));
    if let Some(known) = known.filter(|known| known.stamp == stamp) {
        return Some(known);
    }
    let cache = cache_folder().map(|cache| cache.join(format!("library-{:016x}", hash(&folder))));
    if let Some(cached) = cache.as_ref().ok().and_then(|cache| open(cache, &folder, stamp)) {
        return Some(Arc::new(cached));
    }
    let (listings, text) = catalogue(&folder, &paths).finish();
    // Without a cache, each start is slower and nothing else is lost.
    _ = cache.and_then(|cache| save(&cache, stamp, &listings, &text));
    let fetch = move |start: usize, length| Some(text.get(start..)?.get(..length)?.to_owned());
    Some(Arc::new(Library::new(&folder, stamp, listings, Box::new(fetch))))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn catalogue(folder: &Path, paths: &[PathBuf]) -> Catalogue {
    let mut catalogue = Catalogue::default();
    for path in paths {
        let content = Stored::read(path).map_err(|cause| cause.to_string()).and_then(|stored| {
            Document::within_limits(&stored.text, Flavor::of(path).unwrap_or(Flavor::Enc))
                .map_err(|limit| limit.to_string())
        });
        catalogue.add(path.strip_prefix(folder).unwrap_or(path), content);
    }
    catalogue
}

/// Its first line has the stamp, and the lengths of the listings and the text that follow.
fn save(cache: &Path, stamp: u64, listings: &str, text: &str) -> io::Result<()> {
    std::fs::create_dir_all(cache.parent().unwrap_or(cache))?;
    let mut file = AtomicWriteFile::open(cache)?;
    write!(file, "{stamp} {} {}\n{listings}{text}", listings.len(), text.len())?;
    file.commit()
}

/// The file stays open, so a newer catalogue that takes its name cannot change what this one reads.
fn open(cache: &Path, folder: &Path, stamp: u64) -> Option<Library> {
    let mut file = BufReader::new(File::open(cache).ok()?);
    let mut header = String::new();
    file.read_line(&mut header).ok()?;
    let numbers: Vec<u64> = header.split_whitespace().flat_map(str::parse).collect();
    let &[own_stamp, listed, of_text] = numbers.as_slice() else { return None };
    let text_start = listed.checked_add(header.len() as u64)?;
    if own_stamp != stamp || text_start.checked_add(of_text) != Some(file.get_ref().metadata().ok()?.len()) {
        return None;
    }
    let mut listings = String::with_capacity(listed as usize);
    file.by_ref().take(listed).read_to_string(&mut listings).ok()?;
    let file = Mutex::new(file.into_inner());
    let fetch = move |start: usize, length: usize| {
        let mut file = file.lock().ok()?;
        file.seek(SeekFrom::Start(text_start.checked_add(start as u64)?)).ok()?;
        io::read_to_string(Read::by_ref(&mut *file).take(length as u64)).ok()
    };
    Some(Library::new(folder, stamp, listings, Box::new(fetch)))
}
