//! Running `enc` as a user would.

mod client;
mod cursor;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use client::Client;
pub use cursor::{at, position_in, unmarked};
use serde_json::Value;

pub const ENC: &str = env!("CARGO_BIN_EXE_enc");

pub const NO_LIBRARY: &str = "no-such-library";

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }

    /// Standard output, from a run that must have gone well.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }
}

pub fn run(command: &mut Command, input: &str) -> Run {
    // The library of whoever runs the tests must have no say in them.
    if command.get_envs().all(|(name, _)| name != "ENC_LIBRARY") {
        command.env("ENC_LIBRARY", NO_LIBRARY);
    }
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that does not read its input may be gone already.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().expect("ended by a signal"),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// With `input` on standard input.
pub fn enc(arguments: &[&str], input: &str) -> Run {
    run(Command::new(ENC).args(arguments), input)
}

pub fn show(text: &str) -> Value {
    enc(&["show", "-", "--json"], text).json()
}

/// The first encounter in a text.
pub fn encounter(text: &str) -> Value {
    show(text)["encounters"][0].take()
}

/// One key of every item in a list.
pub fn each(list: &Value, key: &str) -> Value {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.pointer(&format!("/{key}")).cloned().unwrap_or_default())
        .collect()
}

/// Errors and warnings, as `code@line`.
pub fn problems(shown: &Value) -> Vec<String> {
    let is_problem = |one: &&Value| one["severity"] == "error" || one["severity"] == "warning";
    let code = |one: &Value| format!("{}@{}", one["code"].as_str().unwrap(), one["line"]);
    shown["diagnostics"].as_array().unwrap().iter().filter(is_problem).map(code).collect()
}

#[track_caller]
pub fn assert_says(text: &str, pieces: &[&str]) {
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for piece in pieces {
        assert!(squeezed(text).contains(&squeezed(piece)), "{piece:?} is not in:\n{text}");
    }
}

/// A scratch folder to run commands in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn enc(&self, arguments: &[&str]) -> Run {
        run(self.command().args(arguments).current_dir(self.root()), "")
    }

    /// Its library is the folder `.library` in here.
    pub fn command(&self) -> Command {
        let mut command = Command::new(ENC);
        command.env("ENC_LIBRARY", self.path(".library")).env("XDG_CACHE_HOME", self.path(".cache"));
        command
    }

    /// In the script, `$0` is `enc`.
    #[cfg(unix)]
    pub fn in_shell(&self, script: &str) -> Run {
        run(Command::new("sh").args(["-c", script, ENC]).current_dir(self.root()), "")
    }
}
