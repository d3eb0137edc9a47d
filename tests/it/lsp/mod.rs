//! The language server, over the protocol.

mod actions;
mod addresses;
mod background;
mod campaign;
mod capabilities;
mod changes;
mod completion;
mod hints;
mod names;
mod publishing;
mod session;
mod structure;
mod typing;

const FORD: &str = "party\n  Aria: level 3\n  3x level 3\n\nencounter Ford\n  4 Goblin Warrior\n  Goblin Boss \"Snik\"\n  Mire Hag: cr 2\n";
