//! `enc view`

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::cli::files::Input;
use crate::cli::{Failure, Outcome, Status, choose, terminal};
use crate::disk::Stored;
use crate::tracker::{self, LastPlayed, Screen};
use crate::view::{self, Address, Hosts};

/// Asking is simpler than being told, and also works for editors that save by renaming and for network drives.
const PAUSE: Duration = Duration::from_millis(200);

/// The file is looked at all the time. The rest of its campaign is read again this often.
const CAMPAIGN_PAUSE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  enc view ford.enc\n  enc view ford.enc --host 0.0.0.0")]
pub struct View {
    /// The file with the fight. The page follows it each time it is saved
    file: PathBuf,
    /// Which encounter: its title, part of it, or its number. Otherwise the fight that was last played in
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
        let failure =
            |error| Failure::unusable(format!("The screen cannot be served on {}: {error}.", self.host));
        let listener = view::listen(self.host, self.port).map_err(failure)?;
        let address = Address::of(listener.local_addr().map_err(failure)?);
        terminal::print(&format!("The players' screen is at {}\n", address.url))?;
        match address.shared {
            Some(shared) => {
                terminal::print(&format!("Other devices reach it at {}\n{}\n", shared.url, shared.qr))?
            }
            None if self.host.is_unspecified() => {
                terminal::print("Other devices cannot reach it, since this computer is on no network.\n")?
            }
            None => {}
        }
        terminal::print("It follows the file each time you save. Press Ctrl+C to stop.\n")?;
        let hosts = Hosts { is_local: self.host.is_loopback(), names: self.allow_host };
        let fights = LastPlayed::default();
        let mut follower =
            Follower { path: self.file, encounter: self.encounter, fights, seen: None, trouble: None };
        let (sender, screen) = tokio::sync::watch::channel(follower.look().unwrap_or_default());
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(PAUSE);
                if let Some(new) = follower.look().filter(|new| *new != *sender.borrow()) {
                    sender.send_replace(new);
                }
            }
        });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failure)?;
        runtime.block_on(view::serve(listener, hosts, screen)).map(|()| Status::Fine).map_err(failure)
    }
}

struct Follower {
    path: PathBuf,
    encounter: Option<String>,
    fights: LastPlayed,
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
    fn screen(&mut self) -> Outcome<Screen> {
        let input = Input::read(&self.path)?;
        self.fights.look(&input.file);
        let index = match (&self.encounter, self.fights.encounter) {
            (None, Some(index)) => index,
            (None, None) if input.file.analysis.encounters.len() != 1 => return Ok(Screen::default()),
            (wanted, _) => choose::fight(&input, wanted.as_deref())?,
        };
        Screen::of(&input.file, index).ok_or_else(|| {
            let refusal = tracker::readable(&input.file, index).err().map(|refused| refused.message);
            Failure::bad_input(refusal.unwrap_or_default())
        })
    }
}
