//! Time and memory, for every benchmark. Memory is read from `/proc`, and so needs Linux.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// Its time, and its peak memory when last seen.
#[allow(dead_code, reason = "not every benchmark takes one")]
pub fn run(command: &mut Command) -> (Duration, u64) {
    run_to(0, command)
}

/// The same, for a command that must end with this exit status.
pub fn run_to(status: i32, command: &mut Command) -> (Duration, u64) {
    let (started, mut peak) = (Instant::now(), 0);
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        peak = peak_mib(child.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_micros(100));
    }
    assert_eq!(child.wait().unwrap().code(), Some(status), "{command:?}");
    (started.elapsed(), peak)
}

pub fn peak_mib(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()?.div_ceil(1024))
}

#[allow(dead_code, reason = "not every benchmark takes one")]
pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
