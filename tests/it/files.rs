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
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" roll a.enc", crate::support::ENC])
        .current_dir(folder.root());
    assert_eq!((crate::support::run(&mut limited, "").status, folder.read("a.enc")), (2, text));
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
