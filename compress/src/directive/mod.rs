//! Compacts an agent's conversation by a free-text directive.

mod config;

pub use config::{Config, Provider};
