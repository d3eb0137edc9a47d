//! What a release read and printed, later releases must read and print too. `tests/frozen/README.md` has the rules.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Client, ENC, enc, run};

fn sets() -> Vec<(PathBuf, Value)> {
    let folders = Path::new("tests/frozen")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir());
    let read = |folder: PathBuf| {
        (serde_json::from_slice(&std::fs::read(folder.join("promises.json")).unwrap())
            .map(|promises| (folder, promises)))
        .unwrap()
    };
    let sets: Vec<_> = folders.map(read).collect();
    assert!(!sets.is_empty());
    sets
}

/// Keys may be added. With `exact` off, only the kinds of the values must be the same.
fn assert_holds(promised: &Value, found: &Value, exact: bool, place: &str) {
    match (promised, found) {
        (Value::Object(promised), Value::Object(found)) => {
            for (key, value) in promised {
                let is_wording = ["message", "help", "text", "why"].contains(&key.as_str());
                let own = found.get(key).unwrap_or_else(|| panic!("{place} lost {key}"));
                assert_holds(value, own, exact && !is_wording, &format!("{place}.{key}"));
            }
        }
        (Value::Array(promised), Value::Array(found)) => {
            assert!(!exact || promised.len() == found.len(), "{place} has another length");
            promised.iter().zip(found).for_each(|(one, other)| assert_holds(one, other, exact, place));
        }
        (Value::Number(one), Value::Number(other)) => assert!(
            !exact || (one.as_f64().unwrap() - other.as_f64().unwrap()).abs() < 1e-9,
            "{place}: {other}, not {one}"
        ),
        (Value::String(one), Value::String(other)) => {
            assert!(!exact || *one == other.replace('\\', "/"), "{place}: {other}, not {one}")
        }
        _ => assert!(
            promised == found || (!exact && (promised.is_null() || found.is_null())),
            "{place}: {found}, not {promised}"
        ),
    }
}

#[test]
fn frozen_commands_on_frozen_files_give_the_frozen_json() {
    for (folder, promises) in sets() {
        for promise in promises["commands"].as_array().unwrap() {
            let words: Vec<&str> =
                promise["run"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
            let done = run(Command::new(ENC).args(&words).current_dir(&folder), "");
            assert_eq!(json!(done.status), promise["exit"], "{words:?}: {}", done.err);
            if !promise["json"].is_null() {
                assert_holds(&promise["json"], &done.json(), promise["exact"] == true, &words.join(" "));
            }
        }
    }
}

#[test]
fn frozen_flags_codes_and_server_commands_are_still_there() {
    let (client, explained) = (Client::editing(""), enc(&["explain"], "").ok());
    for (_, promises) in sets() {
        for (command, flags) in promises["flags"].as_object().unwrap() {
            let help = enc(&[command, "--help"], "").ok();
            let known: Vec<&str> = help.split([' ', ',', '\n']).collect();
            flags
                .as_array()
                .unwrap()
                .iter()
                .for_each(|flag| assert!(known.contains(&flag.as_str().unwrap()), "{command} lost {flag}"));
        }
        for code in promises["codes"].as_array().unwrap() {
            assert!(explained.contains(&format!("### {}\n", code.as_str().unwrap())), "{code}");
        }
        let commands = client.capabilities["executeCommandProvider"]["commands"].as_array().unwrap();
        promises["server_commands"]
            .as_array()
            .unwrap()
            .iter()
            .for_each(|command| assert!(commands.contains(command), "{command}"));
    }
}

#[test]
fn frozen_settings_still_switch_their_hints_off() {
    for (folder, promises) in sets() {
        let mut client = Client::editing(&std::fs::read_to_string(folder.join("everything.enc")).unwrap());
        let all = client.hints().len();
        for settings in promises["hint_settings"].as_array().unwrap() {
            client.notify("workspace/didChangeConfiguration", json!({"settings": {"enc": settings}}));
            assert!(client.hints().len() < all, "{settings}");
        }
    }
}
