//! `cargo bench --bench speed`: keystrokes beside ruff's language server, and a campaign as it grows.
//! It needs `ruff` on PATH, and Linux for the memory figures. `docs/performance.md` has the results.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a benchmark that cannot run should stop"
)]

#[path = "../tests/it/support/mod.rs"]
#[expect(dead_code, unused_imports, reason = "the tests use the rest")]
mod support;

mod measure;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use measure::{median, peak_mib, run};
use serde_json::json;
use support::{Client, ENC, Folder};

const EDITS: usize = 300;

fn main() {
    println!("Keystroke to diagnostics, median of {EDITS}");
    for lines in [100, 1_000, 10_000] {
        keystrokes(lines);
    }
    println!("\nA campaign");
    campaign();
}

fn keystrokes(lines: usize) {
    let rooms =
        |block: &str| (0..lines / 4).map(|room| block.replace('@', &room.to_string())).collect::<String>();
    let mut ruff = Command::new("ruff");
    ruff.arg("server").stderr(Stdio::null());
    let mut clients =
        [Client::in_folder(Folder::with(&[])), Client::spawn(ruff, Folder::with(&[]), json!({}))];
    clients[0].open(
        "a.enc",
        &(rooms("encounter Room @\n  3 Goblin Warrior\n  Thing @: cr 2\n\n") + "party 4x level 3\n"),
    );
    clients[1].open("a.py", &rooms("def room_@(level):\n  3 * level\n  return level\n\n"));
    let [ours, theirs] = median_keystrokes(&mut clients, lines / 8 * 4 + 1);
    let [our_memory, their_memory] = clients.map(|client| peak_mib(client.server.id()).unwrap_or_default());
    println!("{lines:>7} lines: enc {ours:.2?} in {our_memory} MiB, ruff {theirs:.2?} in {their_memory} MiB");
}

/// The clients take turns, so that a busy machine slows them alike. Each changes the digit in column 2 of `line`.
fn median_keystrokes<const N: usize>(clients: &mut [Client; N], line: usize) -> [Duration; N] {
    let mut times = [(); N].map(|()| Vec::new());
    clients.iter_mut().for_each(|client| _ = client.diagnostics());
    for edit in 0..EDITS {
        for (client, times) in clients.iter_mut().zip(&mut times) {
            let started = Instant::now();
            client.change((line, 2), (line, 3), ["4", "3"][edit % 2]);
            client.diagnostics();
            times.push(started.elapsed());
        }
    }
    times.map(median)
}

fn campaign() {
    const NEXT: &str = "encounter Next week\n  3 Goblin Warrior\n  Mire Hag\n";
    let folders = [0, 200, 2_000].map(sessions);
    for (files, folder) in [200, 2_000].iter().zip(&folders[1..]) {
        let (times, peaks): (Vec<_>, Vec<_>) =
            (0..5).map(|_| run(Command::new(ENC).arg("check").current_dir(folder.root()))).unzip();
        println!(
            "{files:>7} files: enc check {} ms in {} MiB",
            median(times).as_millis(),
            peaks.iter().max().unwrap()
        );
    }
    let mut clients = folders.map(Client::in_folder);
    clients.iter_mut().for_each(|client| client.open("next.enc", NEXT));
    let [alone, _, among] = median_keystrokes(&mut clients, 1);
    println!("A keystroke in a small file: {alone:.2?} with no other file, {among:.2?} among 2,000");
}

/// Notes with a played encounter and an award each.
fn sessions(count: usize) -> Folder {
    let party = "advancement xp\nparty\n  Aria: wizard\n  Brom: fighter\n  Cade: rogue\n  Dara: cleric\n";
    let folder = Folder::with(&[("campaign.enc", party), ("bestiary/hags.enc", "creature Mire Hag: cr 3\n")]);
    for session in 0..count {
        let date = format!("{}-{:02}-{:02}", 2000 + session / 336, session / 28 % 12 + 1, session % 28 + 1);
        let fence =
            format!("```enc\nplayed {date}\n3 wolves\n2 Bandit\nCommoner\naward {date}: 10 xp\n```\n");
        folder.write(
            &format!("{}/{session}.md", session / 100),
            format!("# Session {session}\n\n{}\n{fence}", "What happened that night.\n".repeat(20)),
        );
    }
    folder
}
