//! The files in a folder that `enc` reads.

use std::path::{Path, PathBuf};

use crate::syntax::Flavor;

/// Lists files in order of name, without hidden ones and whatever `.gitignore` names. An error is a place and its
/// cause.
pub fn search(folder: &Path) -> impl Iterator<Item = Result<PathBuf, (PathBuf, String)>> + use<> {
    search_for(folder, |path| Flavor::of(path).is_some())
}

/// The same, for other kinds of file.
pub fn search_for(
    folder: &Path,
    is_wanted: fn(&Path) -> bool,
) -> impl Iterator<Item = Result<PathBuf, (PathBuf, String)>> + use<> {
    let walk = ignore::WalkBuilder::new(folder).require_git(false).sort_by_file_path(Path::cmp).build();
    let folder = folder.to_owned();
    walk.filter_map(move |entry| match entry {
        Ok(entry) => {
            let is_file = entry.file_type().is_some_and(|kind| kind.is_file()) || entry.path().is_file();
            (is_wanted(entry.path()) && is_file).then(|| Ok(entry.into_path()))
        }
        Err(error) => {
            let place = if let ignore::Error::WithPath { path, .. } = &error { path } else { &folder };
            Some(Err((place.clone(), error.io_error().map_or(error.to_string(), super::cause))))
        }
    })
}
