//! Writing a new file whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;

use crate::bestiary::DataFile;

/// It never overwrites a file, and never leaves half of one behind.
pub fn create(path: &Path, text: &str) -> io::Result<()> {
    std::fs::create_dir_all(path.parent().unwrap_or(path))?;
    let written = std::fs::File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| _ = std::fs::remove_file(path))
}

pub(super) fn cache_folder() -> io::Result<PathBuf> {
    let cache = etcetera::choose_base_strategy().map_err(io::Error::other)?.cache_dir();
    Ok(cache.join(concat!("enc/", env!("CARGO_PKG_VERSION"))))
}

/// Built-in data as a read-only file in the user's cache, since every editor can open a file.
pub fn data_copy(data: DataFile) -> io::Result<PathBuf> {
    let folder = cache_folder()?;
    let (path, text) = (folder.join(data.name()), data.text());
    if std::fs::read(&path).is_ok_and(|found| found == text.as_bytes()) {
        return Ok(path);
    }
    std::fs::create_dir_all(folder)?;
    let mut file = AtomicWriteFile::open(&path)?;
    file.write_all(text.as_bytes())?;
    let mut permissions = file.as_file().metadata()?.permissions();
    permissions.set_readonly(true);
    file.as_file().set_permissions(permissions)?;
    file.commit().map(|()| path)
}
