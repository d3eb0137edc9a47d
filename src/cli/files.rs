//! Finding, reading and rewriting the user's files.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::{Failure, Outcome, Status};
use crate::diagnostic::{Code, Diagnostic};
use crate::ide::File;
use crate::model::Settings;
use crate::text::{Encoding, Span, Undecodable};

const LARGEST_FILE_MIB: u64 = 32;

/// A file as it was read.
pub struct Input {
    /// As messages name it.
    pub name: String,
    /// `None` for standard input.
    path: Option<PathBuf>,
    bytes: Vec<u8>,
    encoding: Encoding,
    pub file: File,
}

/// Visits each file that `paths` name or hold, in order. One that cannot be read is reported and stops no other.
pub fn for_each(paths: &[PathBuf], mut visit: impl FnMut(Input) -> Outcome) -> Outcome {
    let mut status = Status::Fine;
    for path in paths {
        let in_folder = path.is_dir();
        for found in if in_folder { search(path) } else { vec![Ok(path.clone())] } {
            let visited = match found.and_then(|path| Input::read_text(&path).map(|input| (path, input))) {
                Ok((_, Some(input))) => visit(input)?,
                Ok((_, None)) if in_folder => Status::Fine,
                Ok((path, None)) => not_text(&path).report(),
                Err(failure) => failure.report(),
            };
            status = status.max(visited);
        }
    }
    Ok(status)
}

fn search(folder: &Path) -> Vec<Outcome<PathBuf>> {
    let is_ours = |path: &Path| {
        path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("enc")) && !path.is_dir()
    };
    let walk = ignore::WalkBuilder::new(folder).require_git(false).sort_by_file_path(Path::cmp).build();
    walk.filter_map(|entry| match entry {
        Ok(entry) => is_ours(entry.path())
            .then(|| Ok(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned())),
        Err(error) => {
            Some(Err(Failure::unusable(format!("{} cannot be searched: {error}.", folder.display()))))
        }
    })
    .collect()
}

fn not_text(path: &Path) -> Failure {
    Failure::unusable(format!(
        "{} is a binary file, not text. Encrypted files often end in .enc too.",
        path.display()
    ))
}

impl Input {
    pub fn read(path: &Path) -> Outcome<Self> {
        Self::read_text(path)?.ok_or_else(|| not_text(path))
    }

    /// `None` for a binary file.
    fn read_text(path: &Path) -> Outcome<Option<Self>> {
        let path = Some(path.to_owned()).filter(|path| path != Path::new("-"));
        let name = path.as_ref().map_or("<stdin>".to_owned(), |path| path.display().to_string());
        let limit = LARGEST_FILE_MIB << 20;
        let mut bytes = Vec::new();
        match &path {
            Some(path) => {
                std::fs::File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            }
            None => io::stdin().take(limit + 1).read_to_end(&mut bytes),
        }
        .map_err(|error| Failure::unusable(format!("{name} cannot be read: {}.", cause(&error))))?;
        let too_large = bytes.len() as u64 > limit;
        // Of a file past the limit, only enough is decoded to tell whether it is text.
        let (text, encoding) = match Encoding::decode(if too_large { &bytes[..4096] } else { &bytes }) {
            Err(Undecodable::Binary) => return Ok(None),
            _ if too_large => (String::new(), Encoding::Utf8),
            Err(Undecodable::Damaged) => {
                return Err(Failure::unusable(format!(
                    "{name} has damaged characters in it. Save it again as UTF-8."
                )));
            }
            Ok(decoded) => decoded,
        };
        let mut file = File::new(&text, Settings::default());
        if too_large {
            let message = format!("This file is larger than the limit of {LARGEST_FILE_MIB} MiB");
            file.analysis.diagnostics.push(
                Diagnostic::new(Code::Limit, Span::default(), message).help("Split it into several files."),
            );
        }
        Ok(Some(Self { name, path, bytes, encoding, file }))
    }

    pub fn is_standard_input(&self) -> bool {
        self.path.is_none()
    }

    pub fn status(&self) -> Status {
        if self.file.analysis.has_errors() { Status::BadInput } else { Status::Fine }
    }

    /// Writes the text as it now is, in the encoding that it came in: all of it or none.
    /// What came from standard input goes to standard output.
    pub fn save(&self) -> Outcome<()> {
        let failed = |cause: &str| {
            Failure::unusable(format!("{} cannot be written: {cause}. It is as it was.", self.name))
        };
        let bytes = self.encoding.encode(&self.file.document.text()).ok_or_else(|| {
            failed("its encoding lacks a character that is needed, so save it as UTF-8 first")
        })?;
        match &self.path {
            None => super::terminal::print_bytes(&bytes),
            Some(_) if bytes == self.bytes => Ok(()),
            Some(path) => replace(path, &self.bytes, &bytes).map_err(|error| failed(&cause(&error))),
        }
    }
}

fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    // A symbolic link must stay one, and renaming would get around a file's being read-only.
    let path = path.canonicalize()?;
    if path.metadata()?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = AtomicWriteFile::open(&path)?;
    file.write_all(new)?;
    if std::fs::read(&path)? != old {
        return Err(io::Error::other("something else changed it just now"));
    }
    file.commit()
}

/// The system's words, without its error number.
fn cause(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        io::ErrorKind::IsADirectory => "it is a folder".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
