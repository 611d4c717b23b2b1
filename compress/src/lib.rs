//! Makes text small, recoverably: logs, JSON lists, diffs and conversations.
//!
//! This crate knows nothing of git, parsers or the network, and starts no process.

pub mod directive;
pub mod fold;
pub mod log;
pub mod redact;
pub mod store;
