//! Replacing a file whole or not at all, and never over someone else's change.
//!
//! A lock keeps our own writers apart. Editors take no lock, so the old content is compared as late as it can be.

use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// Fails if the file no longer holds `old`.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    // A symbolic link must stay one, and renaming would get around a file's being read-only.
    let path = path.canonicalize()?;
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let file = File::options().read(true).write(true).open(&path)?;
    let is_locked = lock(&file)?;
    // Whoever had the lock before may have put another file in this one's place.
    compare(&path, &file, old)?;
    let draft = Draft::write(draft_path(&path, &file, is_locked)?, new, &file.metadata()?)?;
    compare(&path, &file, old)?;
    if !can_stand_in(&draft.file.metadata()?, &file.metadata()?) {
        return overwrite(&file, new).inspect_err(|_| _ = overwrite(&file, old));
    }
    if exchange(&draft.path, &path).is_err() {
        return fs::rename(&draft.path, &path);
    }
    // The old file now has the draft's name, so this sees even a save that came after the last comparison.
    if holds(&File::open(&draft.path)?, old)? {
        _ = File::open(path.parent().unwrap_or(&path)).and_then(|folder| folder.sync_all());
        return Ok(());
    }
    // A still later save would have replaced ours, and must stay.
    if compare(&path, &draft.file, new).is_ok() {
        exchange(&draft.path, &path)?;
    }
    Err(changed())
}

/// Returns false on a drive that has no locks, as some shared ones do not.
fn lock(file: &File) -> io::Result<bool> {
    let started = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(true),
            Err(TryLockError::Error(_)) => return Ok(false),
            Err(TryLockError::WouldBlock) if started.elapsed() > LONGEST_WAIT => {
                return Err(io::Error::other("another program has locked it"));
            }
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
        }
    }
}

/// Fails unless `path` still names this file, and the file holds these bytes.
fn compare(path: &Path, file: &File, bytes: &[u8]) -> io::Result<()> {
    if holds(file, bytes)? && Handle::from_path(path)? == Handle::from_file(file.try_clone()?)? {
        Ok(())
    } else {
        Err(changed())
    }
}

fn holds(mut file: &File, bytes: &[u8]) -> io::Result<bool> {
    let mut found = Vec::with_capacity(bytes.len() + 1);
    file.rewind()?;
    file.take(bytes.len() as u64 + 1).read_to_end(&mut found)?;
    Ok(found == bytes)
}

fn changed() -> io::Error {
    io::Error::other("something else changed it just now, so try again")
}

/// The draft has shown that there is room for this, and is a whole copy if the program is killed halfway.
fn overwrite(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

/// The name goes with the lock, so no two writers share it, and each clears up after one that was killed.
fn draft_path(path: &Path, file: &File, is_locked: bool) -> io::Result<PathBuf> {
    let number = match is_locked {
        true => {
            BuildHasherDefault::<DefaultHasher>::default().hash_one(Handle::from_file(file.try_clone()?)?)
        }
        false => rand::random(),
    };
    Ok(path.with_file_name(format!(".enc-{number:016x}.tmp")))
}

/// The new content, in a hidden file beside the old. Whatever has its name in the end is removed.
struct Draft {
    path: PathBuf,
    file: File,
}

impl Draft {
    fn write(path: PathBuf, bytes: &[u8], original: &Metadata) -> io::Result<Self> {
        let fill = |mut file: &File| {
            copy_owner(original, file);
            // Some drives have one set of permissions for all their files, and refuse any other.
            _ = file.set_permissions(original.permissions());
            file.write_all(bytes)?;
            file.sync_all()
        };
        _ = fs::remove_file(&path);
        if cfg!(target_os = "linux") {
            // There a file can be written before it has a name, so a kill leaves nothing behind.
            let unnamed = AtomicWriteFile::open(&path)?;
            fill(unnamed.as_file())?;
            unnamed.commit()?;
        } else {
            let written = fill(&File::create_new(&path)?);
            written.inspect_err(|_| _ = fs::remove_file(&path))?;
        }
        let draft = Self { file: File::open(&path)?, path };
        // It is about to be the file, and the next writer must wait until this one is done.
        lock(&draft.file)?;
        Ok(draft)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// Only root may give a file away, so [`can_stand_in`] looks at what came of it.
#[cfg(unix)]
fn copy_owner(original: &Metadata, file: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, Some(original.uid()), Some(original.gid()));
}

#[cfg(not(unix))]
fn copy_owner(_: &Metadata, _: &File) {}

/// A new file would leave the old one's hard links behind, and may have another owner.
#[cfg(unix)]
fn can_stand_in(draft: &Metadata, original: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let access = |file: &Metadata| (file.uid(), file.gid(), file.mode());
    original.nlink() <= 1 && access(draft) == access(original)
}

#[cfg(not(unix))]
fn can_stand_in(_: &Metadata, _: &Metadata) -> bool {
    true
}

/// Gives two files each other's names in one step. Not every drive can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
