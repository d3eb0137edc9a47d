//! Files that must come to no harm: other programs', those in odd encodings, and those with several writers.

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde_json::json;

use crate::support::{Client, Folder, assert_says, enc};

const SOPS: &str = "\
class: ENC[AES256_GCM,data:Zm9v,iv:c2VjcmV0=,tag:dGFn==,type:str]
raven:
    note: ENC[AES256_GCM,data:abc,iv:x=,type:str]
sops:
    age:
        - recipient: age1xyz
    version: 3.9.0
";
const YAML: &str = "database:\n    port: 5432\n    hosts:\n        - alpha   \n";
const RAILS: &str =
    "Yk3x/Wolf+9dQm0b1ZtR4cr5uV2hLp8sNaE7oTgI6yXcKjW==--3d6KqLmN0pRsTuVw--XyZ0a1B2c3D4e5F6g7H8iQ==";
const FIGHT: &str = "encounter\n  Ogre: hp 900\n  initiative round 1\n  >  5 Ogre: hp 900/900\n";
const HIT: [&str; 5] = ["play", "a.enc", "damage", "Ogre", "1"];

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.path(name)).unwrap()
}

fn is_hit(text: &str, times: usize) -> bool {
    text.contains(&format!("hp {}/900", 900 - times))
}

#[test]
fn a_search_passes_over_other_programs_files_with_one_remark() {
    let mut files = Vec::from([SOPS, YAML, RAILS].map(|text| text.as_bytes().to_vec()));
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..500 {
        let mut block = vec![0; 16];
        random.fill_bytes(&mut block);
        files.push(block);
    }
    let folder = Folder::with(&[("ours.enc", "4   Goblins")]);
    for (number, content) in files.iter().enumerate() {
        folder.write(&format!("{number}.enc"), content);
    }
    for command in ["fmt", "check", "show"] {
        let run = folder.enc(&[command, "."]);
        assert_eq!((run.status, run.err.matches("Passed over 0.enc, 1.enc").count()), (0, 1), "{}", run.err);
    }
    for (number, content) in files.iter().enumerate() {
        assert_eq!(&bytes(&folder, &format!("{number}.enc")), content);
    }
    assert_eq!(folder.read("ours.enc"), "4 Goblin\n");
}

#[test]
fn no_command_writes_to_another_programs_file_even_by_name() {
    let with_a_roster = format!("encounter\n    Ogre\n# {}", SOPS.lines().next().unwrap());
    for text in [SOPS, YAML, RAILS, &with_a_roster] {
        let folder = Folder::with(&[("a.enc", text)]);
        let formatted = folder.enc(&["fmt", "a.enc"]);
        assert_eq!(formatted.status, 0);
        assert_says(&formatted.err, &["Passed over a.enc"]);
        assert_ne!(folder.enc(&["roll", "a.enc"]).status, 0);
        assert_ne!(folder.enc(&["play", "a.enc", "next"]).status, 0);
        assert_eq!(folder.read("a.enc"), text);
        assert_eq!(enc(&["fmt", "-"], text).ok(), text);
        let options = json!({"options": {"tabSize": 2, "insertSpaces": true}});
        assert_eq!(Client::editing(text).ask("formatting", options), json!([]));
    }
}

#[test]
fn a_search_still_finds_the_mistake_in_a_file_that_has_nothing_else() {
    for text in ["2 Oger", "Ogre: init 15", "edition 2015", "Aria: level 3"] {
        assert_eq!(Folder::with(&[("a.enc", text)]).enc(&["check", "--strict"]).status, 1, "{text}");
    }
}

#[test]
fn an_encrypted_file_is_no_part_of_a_campaign() {
    let secrets = format!("award: ENC[AES256_GCM,data:abc]\n{SOPS}");
    let campaign = "advancement xp\nparty\n  Aria: wizard\n";
    let folder = Folder::with(&[("campaign.enc", campaign), ("secrets.enc", &secrets)]);
    assert_eq!(folder.enc(&["ledger", "--json"]).json()["complete"], true);
}

#[test]
fn one_stray_byte_costs_no_other_letter_its_bytes() {
    let mixed = |text: &str| [b"# caf\xE9\n", text.as_bytes()].concat();
    let folder = Folder::with(&[]);
    folder.write("a.enc", mixed("Encounter Voilà\n    2 wolves\n    note: déjà là\n    Ogre \"Là bas\"\n"));
    folder.enc(&["fmt"]).ok();
    assert_eq!(
        bytes(&folder, "a.enc"),
        mixed("Encounter Voilà\n  2 Wolf\n  note: déjà là\n  Ogre \"Là bas\"\n")
    );
}

#[test]
fn a_move_that_would_cut_a_letter_in_two_is_refused() {
    let text = b"# caf\xE9\nencounter\n  Voil\xC3\xA0: cr 1, hp 9\n  initiative round 1\n  > 5 Voil\xC3\xA0: hp 9/9\n";
    let folder = Folder::with(&[]);
    folder.write("a.enc", text);
    let refused = folder.enc(&["play", "a.enc", "damage", "VoilÃ", "1"]);
    assert_says(&refused.err, &["mixes UTF-8 with an older encoding"]);
    assert_eq!((refused.status, bytes(&folder, "a.enc")), (2, text.to_vec()));
}

#[test]
fn older_encodings_are_read_and_written_back() {
    let western =
        ["Café", "Zoë’s “last” stand", "Größe", "Niño – año", "Æsir på ø", "½ × 3", "Þórr", "Ação…"];
    let cases = western.map(|title| (encoding_rs::WINDOWS_1252, title)).into_iter().chain([
        (encoding_rs::WINDOWS_1251, "Засада гоблинов у старого брода через реку"),
        (encoding_rs::SHIFT_JIS, "古い橋のそばでゴブリンがまちぶせしている"),
    ]);
    for (encoding, title) in cases {
        let saved =
            |roster: &str| encoding.encode(&format!("encounter {title}\n  {roster}\n")).0.into_owned();
        let folder = Folder::with(&[]);
        folder.write("a.enc", saved("2 wolves"));
        assert_eq!(folder.enc(&["show", "--json"]).json()["encounters"][0]["title"], title);
        folder.enc(&["fmt"]).ok();
        assert_eq!(bytes(&folder, "a.enc"), saved("2 Wolf"));
    }
}

#[test]
fn racing_writers_lose_nothing() {
    let folder = Folder::with(&[("a.enc", FIGHT)]);
    let writer = || {
        let runs: Vec<_> = (0..20).map(|_| folder.enc(&HIT)).collect();
        for refused in runs.iter().filter(|run| run.status != 0) {
            assert_says(&refused.err, &["a.enc cannot be written: something else changed it"]);
        }
        runs.iter().filter(|run| run.status == 0).count()
    };
    let hits: usize = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(writer)).into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert!(hits >= 20 && is_hit(&folder.read("a.enc"), hits), "{hits} hits:\n{}", folder.read("a.enc"));
    assert_eq!(folder.root().read_dir().unwrap().count(), 1);
}

/// The lock holds the move back, so that the save is sure to come between its reading and its writing.
#[cfg(target_os = "linux")]
#[test]
fn a_save_during_a_move_is_kept() {
    let saved = format!("{FIGHT}# Saved.\n");
    for is_by_renaming in [false, true] {
        let folder = Folder::with(&[("a.enc", FIGHT)]);
        let path = folder.path("a.enc").canonicalize().unwrap();
        let held = std::fs::File::open(&path).unwrap();
        held.lock().unwrap();
        let mut command = std::process::Command::new(crate::support::ENC);
        let mut mover =
            command.args(HIT).current_dir(folder.root()).stderr(std::process::Stdio::null()).spawn().unwrap();
        let open_files = format!("/proc/{}/fd", mover.id());
        let is_about_to_write = |link: std::fs::DirEntry| {
            link.path().read_link().is_ok_and(|target| target == path)
                && link.metadata().is_ok_and(|link| !link.permissions().readonly())
        };
        while !std::fs::read_dir(&open_files).into_iter().flatten().flatten().any(is_about_to_write) {
            assert_eq!(mover.try_wait().unwrap(), None, "the move did not wait for the lock");
        }
        folder.write(if is_by_renaming { "new" } else { "a.enc" }, &saved);
        if is_by_renaming {
            std::fs::rename(folder.path("new"), &path).unwrap();
        }
        held.unlock().unwrap();
        assert_eq!((mover.wait().unwrap().code(), folder.read("a.enc")), (Some(2), saved.clone()));
    }
}

#[cfg(unix)]
#[test]
fn hard_links_stay_one_file() {
    let folder = Folder::with(&[("a.enc", FIGHT)]);
    std::fs::hard_link(folder.path("a.enc"), folder.path("b.enc")).unwrap();
    folder.enc(&HIT).ok();
    assert!(is_hit(&folder.read("b.enc"), 1));
    assert_eq!(folder.root().read_dir().unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn the_owner_and_the_permissions_stay() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::with(&[("a.enc", FIGHT)]);
    let path = folder.path("a.enc");
    std::fs::set_permissions(&path, std::fs::Permissions::from_mode(0o640)).unwrap();
    // Only root can give it away. For anyone else, this tests the permissions alone.
    _ = chown(&path, Some(1234), Some(1234));
    let access = || path.metadata().map(|file| (file.uid(), file.gid(), file.mode())).unwrap();
    let before = access();
    folder.enc(&HIT).ok();
    assert_eq!((access(), is_hit(&folder.read("a.enc"), 1)), (before, true));
}

const ESCAPES: &str = "party\n  A\u{1b}[31mria: level 3\nencounter F\u{1b}]0;ord\n  Ogre \"Sn\u{9b}2Jik\"\n\
    # Text with many control codes counts as binary, so here are some more words to go with those three of them.\n";

#[test]
fn an_export_for_people_holds_no_escape_codes() {
    for format in ["csv", "html", "markdown", "obsidian"] {
        let text = enc(&["export", "-", "--to", format], ESCAPES).ok();
        assert!(text.contains("2Jik") && !text.contains(['\u{1b}', '\u{9b}']), "{format}: {text:?}");
    }
}

/// `script` gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_is_sent_no_escape_codes_from_a_file() {
    let folder = Folder::with(&[("a.enc", ESCAPES)]);
    for command in ["export a.enc --to improved-initiative", "show --json", "fmt - < a.enc", "roll - < a.enc"]
    {
        let script = format!("script -qec '\"$ENC\" {command}' /dev/null");
        let shown = folder.in_shell(&format!("ENC=\"$0\" {script}")).ok();
        assert!(
            shown.contains("2Jik") && !shown.contains("\u{1b}]") && !shown.contains('\u{9b}'),
            "{shown:?}"
        );
    }
}
