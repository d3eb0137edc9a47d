//! The manual's examples are run, so that it cannot drift from the program.

use std::path::PathBuf;

use crate::support::{Client, Folder, NO_LIBRARY, each, enc, problems, show};

fn pages() -> Vec<PathBuf> {
    let docs = std::fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| {
        path.extension().is_some_and(|ending| ending == "md") && !path.ends_with("diagnostics.md")
    })
    .chain(["README.md".into()])
    .collect()
}

fn fences(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split("```enc\n").skip(1).map(|rest| rest.split("```").next().unwrap())
}

#[test]
fn terminal_examples_print_what_they_show() {
    let cases = trycmd::TestCases::new();
    cases.env("ENC_LIBRARY", NO_LIBRARY);
    for page in pages() {
        cases.case(page);
    }
    cases.run();
}

/// A comment that starts with bars, an arrow or "plays like" shows that line's hint.
#[test]
fn file_examples_are_clean_canonical_and_have_the_hints_that_they_show() {
    let pages: Vec<String> =
        pages().iter().map(|page| std::fs::read_to_string(page).unwrap().replace("\r\n", "\n")).collect();
    let examples: Vec<&str> = pages.iter().flat_map(|page| fences(page)).collect();
    assert!(examples.len() > 3);
    for example in examples {
        assert_eq!(problems(&show(example)), [""; 0], "{example}");
        assert_eq!(enc(&["fmt", "-"], example).ok(), example);
        let hints = Client::editing(example).hints();
        for (line, shown) in example.lines().enumerate().filter_map(|(line, text)| {
            Some((line, &text[text.find(['▰', '▱', '→']).or(text.find("plays like"))?..]))
        }) {
            assert!(hints.contains(&format!("{line}: {shown}")), "{shown} is not among {hints:?}");
        }
    }
}

#[test]
fn the_example_files_are_clean_and_canonical() {
    enc(&["check", "--strict", "examples"], "").ok();
    enc(&["fmt", "--diff", "examples"], "").ok();
}

#[test]
fn the_page_of_diagnostics_is_current_and_each_example_gets_its_code() {
    let page = enc(&["explain"], "").ok();
    assert!(
        std::fs::read_to_string("docs/diagnostics.md").unwrap().replace("\r\n", "\n") == page,
        "run `cargo run -- explain > docs/diagnostics.md`"
    );
    for entry in page.split("\n### ").skip(1) {
        let code = entry.lines().next().unwrap();
        let example = fences(entry).next().expect("an entry needs an example");
        let name = if entry.contains("the example is `campaign.enc`") { "campaign.enc" } else { "a.enc" };
        let callout = format!("> ```enc\n> {example}Wolf\n> ```\n");
        let (name, example) =
            if entry.contains("fence in a callout") { ("a.md", callout.as_str()) } else { (name, example) };
        let folder = match entry.contains("a file of the library") {
            true => Folder::with(&[(".library/a.enc", example), ("campaign.enc", "encounter\n  Mire Hag\n")]),
            false => Folder::with(&[(name, example), ("beside.enc", "encounter\n")]),
        };
        let codes = each(&folder.enc(&["check", "--json"]).json()["diagnostics"], "code");
        assert!(codes.as_array().unwrap().contains(&code.into()), "the example of {code} gives {codes}");
    }
}

#[test]
fn the_first_evening_can_be_followed() {
    let (folder, page) = (Folder::with(&[]), std::fs::read_to_string("docs/first-evening.md").unwrap());
    let steps = page.lines().filter_map(|line| line.strip_prefix("enc ")?.split('#').next());
    let said: Vec<String> =
        steps.map(|step| folder.enc(&step.split_whitespace().collect::<Vec<_>>()).ok()).collect();
    assert!(folder.read("sessions/01.md").contains("Goblin Warrior 1: hp 3/10"));
    assert!(folder.read("ford.html").contains("Marsh Hound") && said.last().unwrap().contains(" 50 "));
}
