//! Each request's answer in the protocol's types, from what [`crate::ide`] says.

pub mod actions;
pub mod arguments;
pub mod completion;
pub mod navigation;
pub mod run;
pub mod status;
pub mod symbols;
pub mod table;
pub mod tokens;
