//! The files that a command is given.

use std::io;
use std::path::{Path, PathBuf};

use super::{Failure, Outcome, Status, terminal};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::disk::{self, Stored, Unreadable};
use crate::model::{File, Scope};
use crate::project::Project;
use crate::syntax::{Document, Flavor};
use crate::text::{Encoding, FileId, Span, counted, list, splits_a_letter};

const FOREIGN: &str = "in which no party, encounter or creature was found";

/// One of the ways to make a [`File`].
type Analyse = fn(Document, Scope) -> File;

/// A file as it was read.
pub struct Input {
    /// Messages call the input by this name.
    pub name: String,
    /// `None` for standard input.
    path: Option<PathBuf>,
    bytes: Vec<u8>,
    encoding: Encoding,
    pub file: File,
}

/// Visits each file that `paths` name or hold, in order. One that cannot be read is reported and stops no other.
pub fn for_each(paths: &[PathBuf], visit: impl FnMut(Input) -> Outcome) -> Outcome {
    for_each_as(paths, File::new, visit)
}

pub fn for_each_as(paths: &[PathBuf], analyse: Analyse, mut visit: impl FnMut(Input) -> Outcome) -> Outcome {
    let (mut status, mut project, mut passed_over) = (Status::Fine, Project::default(), Vec::new());
    for path in paths {
        let in_folder = path.is_dir();
        for found in if in_folder { disk::search(path).collect() } else { vec![Ok(path.clone())] } {
            let visited =
                match found.as_deref().map(|found| (found, Input::try_read(found, &mut project, analyse))) {
                    // A note with no `enc` fence is none of our business.
                    Ok((_, Ok(input))) if in_folder && input.is_only_prose() => Status::Fine,
                    Ok((_, Ok(input))) if in_folder && input.is_foreign() => {
                        passed_over.push(input.name);
                        Status::Fine
                    }
                    Ok((path, Err(Unreadable::Binary))) if in_folder => {
                        passed_over.push(name(path));
                        Status::Fine
                    }
                    Ok((_, Ok(input))) => visit(input)?,
                    Ok((path, Err(cause))) => unreadable(path, &cause).report(),
                    Err((place, cause)) => {
                        Failure::unusable(format!("{} cannot be searched: {cause}.", name(place))).report()
                    }
                };
            status = status.max(visited);
        }
    }
    remark_on_foreign(&passed_over);
    Ok(status)
}

/// One remark, however many files there are.
pub fn remark_on_foreign(names: &[String]) {
    const MOST_NAMED: usize = 5;
    if names.is_empty() {
        return;
    }
    let mut named: Vec<String> = names.iter().take(MOST_NAMED).map(|name| terminal::inert(name)).collect();
    if names.len() > MOST_NAMED {
        named.push(counted((names.len() - MOST_NAMED) as u64, "other file"));
    }
    terminal::remark(&format!("Passed over {}, {FOREIGN}.\n", list(named, "and")));
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") {
        "<stdin>".to_owned()
    } else if path == Path::new(".") {
        path.display().to_string()
    } else {
        path.strip_prefix(".").unwrap_or(path).display().to_string()
    }
}

/// A full path as seen from the current folder, if it is inside that.
pub fn relative(path: &Path) -> PathBuf {
    let here = Path::new(".").canonicalize().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).to_owned()
}

/// A file with nothing in it, as if it were in the current folder. It has that folder's campaign, if there is one.
pub fn empty_file_here() -> File {
    File::new(Document::new("", Flavor::Enc), Project::default().scope(identity(Path::new("-"))))
}

/// The same however the path was spelled. A link to a file belongs to the folder that the link is in.
fn identity(path: &Path) -> FileId {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    FileId::new(&folder.canonicalize().unwrap_or_default().join(path.file_name().unwrap_or_default()))
}

fn unreadable(path: &Path, cause: &Unreadable) -> Failure {
    Failure::unusable(format!("{} {cause}.", name(path)))
}

impl Input {
    pub fn read(path: &Path) -> Outcome<Self> {
        Self::try_read(path, &mut Project::default(), File::new).map_err(|cause| unreadable(path, &cause))
    }

    /// For a file that a command made, which counts as coming from standard input.
    pub fn unsaved(file: File) -> Self {
        Self { name: name(Path::new("-")), path: None, bytes: Vec::new(), encoding: Encoding::UTF_8, file }
    }

    fn try_read(given: &Path, project: &mut Project, analyse: Analyse) -> Result<Self, Unreadable> {
        let path = Some(given.to_owned()).filter(|path| path != Path::new("-"));
        let flavor = Flavor::of(given).unwrap_or(Flavor::Enc);
        let read = match path.as_deref().map_or_else(|| Stored::from(io::stdin()), Stored::read) {
            Ok(Stored { bytes, text, encoding }) => match Document::within_limits(&text, flavor) {
                Ok(document) => Ok((bytes, encoding, document)),
                Err(limit) => Err(limit.to_string()),
            },
            Err(limit @ Unreadable::TooLarge) => Err(limit.to_string()),
            Err(cause) => return Err(cause),
        };
        let id = path.as_deref().map(identity).unwrap_or_default();
        let (bytes, encoding, file) = match read {
            Ok((bytes, encoding, document)) => {
                let scope = project.scope_of(id, &document);
                (bytes, encoding, analyse(document, scope))
            }
            // Like every other limit, these are diagnostics.
            Err(limit) => {
                let mut empty = File::new(Document::new("", flavor), project.scope(id));
                let limit = Diagnostic::new(Code::Limit, Span::default(), format!("This file {limit}"));
                empty.analysis.diagnostics.push(limit.help("Split it into several files."));
                (Vec::new(), Encoding::UTF_8, empty)
            }
        };
        Ok(Self { name: name(given), path, bytes, encoding, file })
    }

    pub fn is_standard_input(&self) -> bool {
        self.path.is_none()
    }

    fn is_only_prose(&self) -> bool {
        self.file.document.flavor == Flavor::Markdown
            && self.file.document.blocks().is_empty()
            && self.file.analysis.diagnostics.is_empty()
    }

    /// An `.enc` file that says something, but nothing that we understand. An `enc` fence is plainly meant for us.
    pub fn is_foreign(&self) -> bool {
        let document = &self.file.document;
        document.flavor == Flavor::Enc
            && document.statements(0..document.line_count()).next().is_some()
            && !self.file.is_ours()
    }

    pub fn status(&self) -> Status {
        if self.file.analysis.has_errors() { Status::BadInput } else { Status::Fine }
    }

    pub fn drop_cautions(&mut self) {
        self.file.analysis.diagnostics.retain(|diagnostic| diagnostic.code.severity() != Severity::Hint);
    }

    /// Writes the text as it now is, in the encoding that it came in: all of it or none.
    /// What came from standard input goes to standard output.
    pub fn save(&self) -> Outcome<()> {
        let failed = |cause: &str| {
            Failure::unusable(format!("{} cannot be written: {cause}. It is as it was.", self.name))
        };
        let bytes = self.new_bytes().map_err(failed)?;
        match &self.path {
            None => terminal::print_bytes(&bytes),
            Some(_) if bytes == self.bytes => Ok(()),
            Some(path) => {
                disk::replace(path, &self.bytes, &bytes).map_err(|error| failed(&disk::cause(&error)))
            }
        }
    }

    /// An error says why writing them would do harm.
    fn new_bytes(&self) -> Result<Vec<u8>, &'static str> {
        let text = self.file.document.text();
        let old_text = self.encoding.read(&self.bytes);
        if text == old_text {
            return Ok(self.bytes.clone());
        }
        if !self.file.is_ours() {
            return Err("it looks like another program's file");
        }
        let bytes = self
            .encoding
            .encode(&text)
            .ok_or("its encoding lacks a character that is needed, so save it as UTF-8 first")?;
        if self.encoding.is_unicode() {
            return Ok(bytes);
        }
        // Some older encodings have two ways to write one character.
        if self.encoding.encode(&old_text).as_ref() != Some(&self.bytes) {
            return Err("some of its characters would be changed, so save it as UTF-8 first");
        }
        if splits_a_letter(&self.bytes, &bytes) {
            return Err(
                "it mixes UTF-8 with an older encoding, so mend its accents and save it as UTF-8 first",
            );
        }
        Ok(bytes)
    }
}

/// For a file that a command makes, as with `-o`.
pub fn write(path: &Path, text: &str, may_replace: bool) -> Outcome<()> {
    let written = if may_replace && path.exists() {
        std::fs::read(path).and_then(|old| disk::replace(path, &old, text.as_bytes()))
    } else {
        disk::create(path, text)
    };
    written.map_err(|error| {
        Failure::unusable(format!("{} cannot be written: {}.", name(path), disk::cause(&error)))
    })
}
