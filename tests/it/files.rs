//! Files as they are really saved, and what happens when one cannot be read or written.

use serde_json::json;

use crate::support::{Folder, assert_says, each};

const TEXT: &str = "party\n  Zoë: level 2\nencounter Café\n  Ogre: init fixed 5\n";
const ROWS: &str = "  initiative round 1\n     5 Ogre: hp 68/68\n     ? Zoë\n";

#[test]
fn every_encoding_and_line_end_is_read_and_written_back() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    for (encode, ending) in
        encodings.into_iter().flat_map(|encode| ["\n", "\r\n", "\r"].map(|ending| (encode, ending)))
    {
        let folder = Folder::with(&[]);
        folder.write("a.enc", encode(&TEXT.replace('\n', ending)));
        assert_eq!(folder.enc(&["roll", "a.enc", "--json"]).json()["title"], "Café");
        assert_eq!(
            std::fs::read(folder.path("a.enc")).unwrap(),
            encode(&format!("{TEXT}{ROWS}").replace('\n', ending))
        );
    }
}

#[test]
fn a_folder_is_searched_in_order_without_what_is_ignored_or_binary() {
    let files = [
        ("b/z.enc", TEXT),
        ("a.ENC", TEXT),
        ("old/x.enc", "2 Oger"),
        (".gitignore", "old/"),
        ("keys.enc", "Salted__\0\u{1}"),
        ("notes.txt", "2 Oger"),
    ];
    let folder = Folder::with(&files);
    let shown = folder.enc(&["show", "--json"]);
    assert_eq!(
        (shown.status, each(&shown.json()["encounters"], "file")),
        (0, json!(["a.ENC", format!("b{}z.enc", std::path::MAIN_SEPARATOR)]))
    );
    let named = folder.enc(&["show", "keys.enc", "a.ENC"]);
    assert_eq!((named.status, named.out.contains("Café")), (2, true));
    assert_says(&named.err, &["keys.enc is a binary file"]);
}

#[test]
fn a_file_past_the_limit_is_refused_and_never_rewritten() {
    let large = "2 wolves\n".repeat(4 << 20);
    let folder = Folder::with(&[("a.enc", &large)]);
    for command in ["check", "fmt", "roll"] {
        let refused = folder.enc(&[command, "a.enc"]);
        assert_eq!(refused.status, 1);
        assert_says(&(refused.out + &refused.err), &["limit of 32 MiB"]);
    }
    assert!(folder.read("a.enc") == large);
}

#[test]
fn a_read_only_file_is_left_as_it_was() {
    let folder = Folder::with(&[("a.enc", TEXT)]);
    let mut permissions = folder.path("a.enc").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("a.enc"), permissions).unwrap();
    let refused = folder.enc(&["roll", "a.enc"]);
    assert_eq!((refused.status, refused.out.as_str(), folder.read("a.enc").as_str()), (2, "", TEXT));
    assert_says(&refused.err, &["a.enc cannot be written: it is read-only"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_file_as_it_was() {
    let text = format!("{TEXT}{}", "# padding\n".repeat(500));
    let folder = Folder::with(&[("a.enc", &text)]);
    let limited = folder.in_shell("trap '' XFSZ; ulimit -f 1; exec \"$0\" roll a.enc");
    assert_eq!((limited.status, folder.read("a.enc")), (2, text));
    assert_eq!(folder.root().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_stays_one() {
    let folder = Folder::with(&[("real.enc", TEXT)]);
    std::os::unix::fs::symlink("real.enc", folder.path("link.enc")).unwrap();
    folder.enc(&["roll", "link.enc"]).ok();
    assert_eq!(
        (folder.path("link.enc").is_symlink(), folder.read("real.enc")),
        (true, format!("{TEXT}{ROWS}"))
    );
}

/// The size limit's signal kills the program in the middle of its write.
#[cfg(unix)]
#[test]
fn a_kill_during_a_write_leaves_the_file_as_it_was() {
    let text = format!("{TEXT}{}", "# padding\n".repeat(500));
    let folder = Folder::with(&[("a.enc", &text)]);
    let killed = folder.in_shell("ulimit -c 0; ulimit -f 1; \"$0\" roll a.enc; echo $?");
    assert!(killed.out.trim().parse::<i32>().unwrap() > 128, "{}", killed.out);
    assert_eq!(
        (
            folder.read("a.enc"),
            folder.enc(&["show", "--json"]).json()["encounters"].as_array().unwrap().len()
        ),
        (text, 1)
    );
    folder.enc(&["roll", "a.enc"]).ok();
    assert_eq!(folder.root().read_dir().unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_closed_pipe_is_no_fault_and_a_full_disk_is_one() {
    let folder =
        Folder::with(&[("a.enc", &format!("party 4x level 3\n{}", "encounter\n  Ogre\n".repeat(600)))]);
    assert_eq!(folder.in_shell("\"$0\" show a.enc | head -c 1").err, "");
    let full = folder.in_shell("\"$0\" show a.enc > /dev/full");
    assert_eq!(full.status, 2);
    assert_says(&full.err, &["No space left"]);
}

#[cfg(target_os = "linux")]
#[test]
fn each_limit_gives_its_error_under_a_memory_cap() {
    let rows = "encounter\n  2000 Rat\n  Wolf\n  initiative\n  1 Wolf\n".to_owned();
    let brackets = format!("encounter\n  Rat: hp {}1{}\n", "(".repeat(4_000), ")".repeat(4_000));
    let small = [
        "encounter\n  10001 Rat\n",
        "odds\n  1001d6\n",
        "odds\n  d1001\n",
        "odds\n  1000d1000\n",
        "encounter\n  Rat: xp 99999999999999999999\n",
    ];
    for text in ["#\n".repeat(17 << 20), "x".repeat(5 << 20), rows, brackets]
        .into_iter()
        .chain(small.map(str::to_owned))
    {
        let refused =
            Folder::with(&[("a.enc", &text)]).in_shell("ulimit -v 400000; \"$0\" check a.enc --format short");
        assert_eq!(refused.status, 1, "{}", refused.err);
        assert_says(&(refused.out + &refused.err), &["limit"]);
    }
}

#[test]
fn the_largest_sums_do_not_overflow() {
    let text = format!(
        "edition 2014\nparty 10000x level 20\nencounter\n{}",
        "  10000 Rat: xp 100000000, hp 1000000\n".repeat(500)
    );
    let shown = crate::support::encounter(&text);
    assert_eq!(shown["award"]["xp"], 500_u64 * 10_000 * 100_000_000);
}
