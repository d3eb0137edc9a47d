//! `cargo bench --bench speed`: keystrokes beside ruff's language server, and growing files and campaigns.
//! It needs `ruff` on PATH, and Linux for the memory figures. `docs/performance.md` has the results.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a benchmark that cannot run should stop"
)]

#[path = "../tests/it/support/mod.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod support;

mod measure;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use measure::{median, peak_mib, run};
use serde_json::json;
use support::{Client, ENC, Folder, at};

const EDITS: usize = 300;
const KNOWN: &str = "encounter Room @\n  3 Goblin Warrior\n  Thing @: cr 2\n\n";
const UNKNOWN: &str = "encounter Room @\n  3 Gloop @ Warrior\n  Thing @ of Gloom\n\n";
const PARTY: &str = "party 4x level 3\n";

fn main() {
    println!("Keystroke to diagnostics, median of {EDITS}");
    let is_fast = [(100, 1.0), (1_000, 1.0), (10_000, 0.5)].map(|(lines, share)| beside_ruff(lines, share));
    println!("\nFrom 10,000 lines to 100,000");
    let grows_slowly = [KNOWN, UNKNOWN].map(growth);
    let stays_flat = long_session();
    println!("\nA campaign");
    campaign();
    println!("\nWith no library, and with 5,000 monsters in it");
    let bears_a_library = library();
    assert!(
        is_fast == [true; 3] && grows_slowly == [true; 2] && stays_flat && bears_a_library,
        "missed: {is_fast:?} {grows_slowly:?} {stays_flat} {bears_a_library}"
    );
}

fn rooms(block: &str, lines: usize) -> String {
    (0..lines / 4).map(|room| block.replace('@', &room.to_string())).collect()
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

fn start_enc() -> Client {
    Client::in_folder(Folder::with(&[]))
}

fn start_ruff() -> Client {
    let mut ruff = Command::new("ruff");
    ruff.arg("server").stderr(Stdio::null());
    Client::spawn(ruff, Folder::with(&[]), json!({}))
}

/// Whether a keystroke takes at most `share` of ruff's time, with no slower a start and no more memory.
fn beside_ruff(lines: usize, share: f64) -> bool {
    let [our_start, their_start] =
        [start_enc, start_ruff].map(|start| median((0..9).map(|_| timed(start).1).collect()));
    let mut clients = [start_enc(), start_ruff()];
    clients[0].open("a.enc", &(rooms(KNOWN, lines) + PARTY));
    clients[1].open("a.py", &rooms("def room_@(level):\n  3 * level\n  return level\n\n", lines));
    let [ours, theirs] = median_keystrokes(&mut clients, lines / 8 * 4 + 1, EDITS);
    let [our_memory, their_memory] = clients.map(|client| peak_mib(client.server.id()).unwrap_or_default());
    println!(
        "{lines:>7} lines: enc {ours:.2?}, start {our_start:.1?}, {our_memory} MiB; ruff {theirs:.2?}, start {their_start:.1?}, {their_memory} MiB"
    );
    ours <= theirs.mul_f64(share) && our_start <= their_start && our_memory <= their_memory
}

/// Whether opening, a keystroke and memory grow at most 12-fold, and what the editor asks for hardly at all.
fn growth(block: &str) -> bool {
    let [small, large] = [10_000, 100_000].map(|lines| {
        let (mut clients, text, line) = ([start_enc()], rooms(block, lines) + PARTY, lines / 2 + 1);
        let open = |_| {
            let mut client = start_enc();
            timed(|| (client.open("a.enc", &text), client.diagnostics())).1
        };
        let opening = median((0..3).map(open).collect());
        clients[0].open("a.enc", &text);
        let [keystroke] = median_keystrokes(&mut clients, line, 15);
        let [client] = &mut clients;
        let screen = json!({"range": {"start": at(line, 0), "end": at(line + 50, 0)}});
        let cursor = json!({"position": at(line, 6)});
        let [hints, hover, completion] = [("inlayHint", &screen), ("hover", &cursor), ("completion", &cursor)]
            .map(|(method, params)| median((0..50).map(|_| timed(|| client.ask(method, params.clone())).1).collect()));
        let memory = peak_mib(client.server.id()).unwrap_or_default();
        let names = if block == KNOWN { "known" } else { "unknown" };
        println!("{lines:>7} lines, {names} names: open {opening:.2?}, keystroke {keystroke:.1?}, {memory} MiB; hints {hints:.2?}, hover {hover:.2?}, completion {completion:.2?}");
        [opening, keystroke, Duration::from_secs(memory), hints, hover, completion]
    });
    small
        .into_iter()
        .zip(large)
        .zip([12, 12, 12, 2, 2, 2])
        .all(|((small, large), most)| large <= small * most)
}

fn long_session() -> bool {
    let mut clients = [start_enc()];
    let peaks = [1_000, 100_000].map(|edits| {
        clients[0].open("a.enc", &(rooms(KNOWN, 100) + PARTY));
        median_keystrokes(&mut clients, 49, edits);
        peak_mib(clients[0].server.id()).unwrap_or_default()
    });
    println!("\nAfter 1,000 edits {} MiB, and after 100,000 more {} MiB", peaks[0], peaks[1]);
    peaks[1] <= peaks[0] + 1
}

/// The clients take turns, so that a busy machine slows them alike. Each changes the digit in column 2 of `line`.
fn median_keystrokes<const N: usize>(clients: &mut [Client; N], line: usize, edits: usize) -> [Duration; N] {
    let mut times = [(); N].map(|()| Vec::new());
    clients.iter_mut().for_each(|client| _ = client.diagnostics());
    for edit in 0..edits {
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
    let [alone, _, among] = median_keystrokes(&mut clients, 1, EDITS);
    println!("A keystroke in a small file: {alone:.2?} with no other file, {among:.2?} among 2,000");
}

/// Whether the library at most doubles start-up and a keystroke. Its monsters are the built-in ones, under new names.
fn library() -> bool {
    let source = include_str!("../src/bestiary/data/srd-5.2.1.enc");
    let blocks = source.split("\ncreature ").skip(1).cycle().take(5_000).enumerate();
    let blocks: Vec<_> =
        blocks.map(|(number, own)| own.replacen('\n', &format!(" of Book {number}x\n"), 1)).collect();
    let folders = [Folder::with(&[]), Folder::with(&[])];
    for (number, book) in blocks.chunks(500).enumerate() {
        folders[1].write(&format!(".library/{number}.enc"), format!("creature {}", book.join("\ncreature ")));
    }
    let text = |name: &str| format!("encounter\n  3 {name}\n{PARTY}");
    println!(
        "  The first start, which makes its catalogue: {:.2?}",
        timed(|| folders[1].enc(&["monsters", "x"])).1
    );
    let start = |folder: &Folder, name: &str| {
        let (mut command, scratch) = (folder.command(), Folder::with(&[]));
        command.arg("lsp");
        timed(|| {
            let mut client = Client::spawn(command, scratch, json!({}));
            client.open("a.enc", &text(name));
            client.diagnostics();
            client
        })
    };
    let mut holds = true;
    for (what, names) in
        [("A known name", ["Aboleth", "Aboleth of Book 0x"]), ("An unknown name", ["Gobl"; 2])]
    {
        let starts: Vec<_> = (0..31).map(|_| [0, 1].map(|own| start(&folders[own], names[own]).1)).collect();
        let starts = [0, 1].map(|own| median(starts.iter().map(|pair| pair[own]).collect()));
        let mut clients = [0, 1].map(|own| start(&folders[own], names[own]).0);
        clients.iter_mut().for_each(|client| client.change((1, 2), (1, 3), "3"));
        let keys = median_keystrokes(&mut clients, 1, EDITS);
        println!("  {what}: start to diagnostics {starts:.1?}, keystroke {keys:.2?}");
        holds &= starts[1] <= starts[0] * 2 && keys[1] <= keys[0] * 2;
    }
    holds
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
