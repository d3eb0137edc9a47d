//! The files in a folder that `enc` reads.

use std::path::{Path, PathBuf};

/// In order of name, without hidden files and whatever `.gitignore` names.
pub fn search(folder: &Path) -> impl Iterator<Item = Result<PathBuf, ignore::Error>> + use<> {
    let is_ours = |path: &Path| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("enc")) && path.is_file()
    };
    let walk = ignore::WalkBuilder::new(folder).require_git(false).sort_by_file_path(Path::cmp).build();
    walk.map(|entry| entry.map(ignore::DirEntry::into_path))
        .filter(move |found| found.as_deref().ok().is_none_or(is_ours))
}
