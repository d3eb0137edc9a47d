//! The server of the players' screen. `tests/browser` has the tests of the page itself.

#![cfg(unix)]

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use crate::support::{ENC, Folder};

const FIGHT: &str = "encounter\n  Ogre\n  initiative round 1\n  > 9 Ogre\n";
const FOLLOW: &str = "GET /events HTTP/1.1\r\nHost: localhost\r\n\r\n";

struct View {
    server: Child,
    address: String,
    folder: Folder,
    /// The server would stop if it could not print.
    _output: BufReader<ChildStdout>,
}

impl View {
    fn start(most_open_files: usize) -> Self {
        let folder = Folder::with(&[("a.enc", FIGHT)]);
        let script = format!("ulimit -n {most_open_files} && exec \"$0\" view a.enc --port 0");
        let mut command = Command::new("sh");
        command.args(["-c", &script, ENC]).current_dir(folder.root()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let (mut output, mut line) = (BufReader::new(server.stdout.take().unwrap()), String::new());
        output.read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).unwrap().to_owned();
        Self { server, address, folder, _output: output }
    }

    fn send(&self, request: &str) -> BufReader<TcpStream> {
        let patience = Duration::from_secs(60);
        let mut stream = TcpStream::connect_timeout(&self.address.parse().unwrap(), patience).unwrap();
        stream.set_read_timeout(Some(patience)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        BufReader::new(stream)
    }
}

impl Drop for View {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[track_caller]
fn wait_for_round(page: &mut BufReader<TcpStream>, round: u32) {
    let wanted = format!("\"round\":{round}");
    // The server sends a comment now and then, so a screen that never changes would not time out.
    let mut lines = page.lines().map(Result::unwrap).take(20);
    assert!(lines.any(|line| line.contains(&wanted)), "round {round} never came");
}

#[test]
fn stalled_connections_neither_keep_a_player_out_nor_cut_one_off() {
    for most_open_files in [256, 64] {
        let view = View::start(most_open_files);
        let mut early = view.send(FOLLOW);
        wait_for_round(&mut early, 1);
        let stalls = ["", "GET / HTTP/1.1\r\nHost: loc", "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"];
        let _stalled: Vec<_> = stalls.iter().cycle().take(300).map(|request| view.send(request)).collect();
        let mut late = view.send(FOLLOW);
        wait_for_round(&mut late, 1);
        view.folder.write("a.enc", FIGHT.replace("round 1", "round 2"));
        wait_for_round(&mut early, 2);
        wait_for_round(&mut late, 2);
    }
}

#[test]
fn pages_that_are_gone_without_a_word_make_room_for_new_ones() {
    let view = View::start(256);
    let _gone: Vec<_> = (0..300).map(|_| view.send(FOLLOW)).collect();
    wait_for_round(&mut view.send(FOLLOW), 1);
}
