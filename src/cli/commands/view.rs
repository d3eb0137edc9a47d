//! `enc view`

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, Status, choose, terminal};
use crate::disk::Stored;
use crate::tracker::{self, Screen};
use crate::view::{self, Hosts};

const USUAL_PORT: u16 = 5020;

/// The file is looked at all the time. The rest of its campaign is read again this often.
const CAMPAIGN_PAUSE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  enc view ford.enc\n  enc view ford.enc --host 0.0.0.0")]
pub struct View {
    /// The file with the fight. The page follows it each time it is saved
    file: PathBuf,
    /// Which encounter: its title, part of it, or its number. Otherwise whichever fight is under way
    #[arg(long, value_name = "TITLE")]
    encounter: Option<String>,
    /// The address to listen on. With 0.0.0.0, phones and a TV on your network can see the page
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,
    /// The port to listen on. Otherwise 5020, or any other if that is taken
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Also answer to this name, such as laptop.local
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
}

fn address(text: &str) -> Result<IpAddr, &'static str> {
    let local = text.eq_ignore_ascii_case("localhost").then_some(Ipv4Addr::LOCALHOST.into());
    local.or(text.parse().ok()).ok_or("write an address in numbers, like 192.168.1.20 or 0.0.0.0")
}

impl View {
    pub fn run(self) -> Outcome {
        let input = Input::read(&self.file)?;
        if input.is_standard_input() {
            return Err(Failure::unusable(
                "The screen follows a file as it is saved, so it needs a file's name.",
            ));
        } else if self.encounter.is_some() {
            choose::encounter(&input, self.encounter.as_deref())?;
        }
        let bind = |port| TcpListener::bind((self.host, port));
        let failure =
            |error| Failure::unusable(format!("The screen cannot be served on {}: {error}.", self.host));
        let listener =
            self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(failure)?;
        let bound = listener.local_addr().map_err(failure)?;
        let shown = if self.host.is_unspecified() {
            SocketAddr::new(Ipv4Addr::LOCALHOST.into(), bound.port())
        } else {
            bound
        };
        terminal::print(&format!("The players' screen is at http://{shown}/\n"))?;
        if self.host.is_unspecified() {
            terminal::print(&format!(
                "Other devices reach it at this computer's address on your network, with :{} after it.\n",
                bound.port()
            ))?;
        }
        terminal::print("It follows the file each time you save. Press Ctrl+C to stop.\n")?;
        let hosts = Hosts { is_local: self.host.is_loopback(), names: self.allow_host };
        let mut follower = Follower { path: self.file, encounter: self.encounter, seen: None, trouble: None };
        view::serve(listener, hosts, move || follower.look()).map(|()| Status::Fine).map_err(failure)
    }
}

struct Follower {
    path: PathBuf,
    encounter: Option<String>,
    seen: Option<(Vec<u8>, Instant)>,
    /// What the DM was last told, so that it is said once.
    trouble: Option<String>,
}

impl Follower {
    fn look(&mut self) -> Option<Screen> {
        // While an editor saves, the file may be missing or empty for a moment.
        let bytes =
            Stored::read(&self.path).ok().map(|stored| stored.bytes).filter(|bytes| !bytes.is_empty())?;
        if self.seen.as_ref().is_some_and(|(seen, when)| *seen == bytes && when.elapsed() < CAMPAIGN_PAUSE) {
            return None;
        }
        self.seen = Some((bytes, Instant::now()));
        let screen = self.screen();
        let trouble = screen.as_ref().err().map(|failure| failure.message.clone());
        if trouble != self.trouble
            && let Some(message) = &trouble
        {
            terminal::remark(&format!("The screen stays as it is. {}\n", terminal::inert(message)));
        }
        self.trouble = trouble;
        screen.ok()
    }

    /// Of several encounters, one that was only rolled ahead of time is not shown.
    fn screen(&self) -> Outcome<Screen> {
        let input = Input::read(&self.path)?;
        let encounters = &input.file.analysis.encounters;
        let has_started =
            |&index: &usize| encounters[index].fight.as_ref().is_some_and(|fight| fight.turn().is_some());
        let index = match (&self.encounter, (0..encounters.len()).filter(has_started).count()) {
            (None, 0) if encounters.len() != 1 => return Ok(Screen::default()),
            (wanted, _) => choose::fight(&input, wanted.as_deref())?,
        };
        Screen::of(&input.file, index).ok_or_else(|| {
            let refusal = tracker::readable(&input.file, index).err().map(|refused| refused.message);
            Failure::bad_input(refusal.unwrap_or_default())
        })
    }
}
