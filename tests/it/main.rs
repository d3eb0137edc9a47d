//! Tests of the real binary: text in, result out. They are one program, so that they link once.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "helpers fail a test by panicking"
)]

mod bestiary;
mod build;
mod campaign;
mod challenge;
mod characters;
mod commands;
mod day;
mod difficulty;
mod docs;
mod export;
mod fight;
mod files;
mod format;
mod frozen;
mod import;
mod initiative;
mod layers;
mod ledger;
mod library;
mod limits;
mod lsp;
mod mistakes;
mod odds;
mod published;
mod rosters;
mod safety;
mod schema;
mod screen;
mod simulator;
mod spelling;
mod stat_blocks;
mod support;
mod tables;
mod tactics;
mod view;
mod worked_examples;
