//! End-to-end tests of the `reckon` binary, one module a topic.
#![allow(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod support;

mod affected;
mod baseline;
mod ci;
mod clients;
mod compact;
mod compress;
mod diagnose;
mod directive;
mod editors;
mod faults;
mod formats;
mod frame;
mod hook;
mod index;
mod init;
mod inputs;
mod layers;
mod mcp;
mod owner;
mod release;
mod repositories;
