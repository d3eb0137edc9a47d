//! The players' screen as the editor runs it, from text that need not be saved.

use std::collections::HashMap;
use std::io;
use std::net::Ipv4Addr;

use serde::Deserialize;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tower_lsp_server::ls_types::Uri;

use super::open::Open;
use crate::tracker::{self, LastPlayed, Screen};
use crate::view::{self, Address, Hosts};

pub const METHOD: &str = "enc/screen";

#[derive(Deserialize)]
pub struct Params {
    pub uri: Option<Uri>,
    #[serde(default)]
    pub line: usize,
    #[serde(default)]
    pub audience: Audience,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    #[default]
    Computer,
    Network,
    /// The screen is stopped.
    Nobody,
}

pub struct Showing {
    pub audience: Audience,
    pub address: Address,
    screen: watch::Sender<Screen>,
    server: JoinHandle<io::Result<()>>,
    /// The document with the fight that was last played in.
    followed: Option<Uri>,
    fights: HashMap<Uri, LastPlayed>,
}

impl Showing {
    pub fn start(audience: Audience) -> io::Result<Self> {
        let host = if audience == Audience::Network { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        let listener = view::listen(host.into(), None)?;
        let address = Address::of(listener.local_addr()?);
        let (screen, shown) = watch::channel(Screen::default());
        let hosts = Hosts { is_local: host.is_loopback(), names: Vec::new() };
        let server = tokio::spawn(view::serve(listener, hosts, shown));
        Ok(Self { audience, address, screen, server, followed: None, fights: HashMap::new() })
    }

    /// Returns once its port is free again.
    pub async fn stop(self) {
        self.server.abort();
        _ = self.server.await;
    }

    /// Turns to the fight at a line, or else to the one under way in that document.
    pub fn turn_to(&mut self, open: &Open, line: usize) {
        let encounters = &open.file.analysis.encounters;
        let is_shown = |&index: &usize| encounters[index].is_running() || encounters.len() == 1;
        let here = tracker::at_line(&open.file, line).ok().filter(is_shown);
        let encounter = here.or_else(|| encounters.iter().rposition(|own| own.is_running()));
        self.fights.insert(open.uri.clone(), LastPlayed::new(&open.file, encounter));
        self.followed = Some(open.uri.clone());
        self.look(open);
    }

    /// A fight in a document that it has not seen before was not played in just now.
    pub fn look(&mut self, open: &Open) {
        let fights = self.fights.entry(open.uri.clone()).or_insert_with(|| LastPlayed::new(&open.file, None));
        if fights.look(&open.file) {
            self.followed = Some(open.uri.clone());
        }
        if self.followed.as_ref() != Some(&open.uri) {
            return;
        }
        let screen = fights.encounter.map_or(Some(Screen::default()), |index| Screen::of(&open.file, index));
        if let Some(screen) = screen.filter(|screen| *screen != *self.screen.borrow()) {
            self.screen.send_replace(screen);
        }
    }
}
