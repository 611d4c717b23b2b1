//! Compacts an agent's conversation by a free-text directive.
//!
//! A model judges what still matters; this module checks its answer and applies it. Parse a
//! [`Transcript`], prepare a [`Job`], and run it against a [`Model`]. The model is sent redacted
//! text, while whatever it leaves untouched keeps its original text.

mod audit;
mod caller;
mod checkpoint;
mod compact;
mod config;
mod error;
mod job;
mod manifest;
mod model;
mod node;
mod prompt;
#[cfg(test)]
mod tests;
mod transcript;
mod trim;

use serde::{Deserialize, Serialize};

pub use audit::Audit;
pub use caller::Watcher;
pub use config::{Config, Provider};
pub use error::DirectiveError;
pub use job::{Job, Outcome};
pub use model::{Model, ModelError, Prompt, Replies, Reply};
pub use transcript::{Format, Origin, Transcript};

/// The two ways to apply a directive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Command {
    /// Summarize the middle, and leave the opening and the recent turns alone.
    Compact,
    /// Edit every node through a manifest, leaving one checkpoint.
    Trim,
}

/// The user's words on what still matters: never blank, and with secrets redacted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Directive(String);

impl Directive {
    /// Refuses blank text.
    pub fn new(text: &str) -> Result<Self, DirectiveError> {
        match crate::redact::clean(text).trim() {
            "" => Err(DirectiveError::BlankDirective),
            text => Ok(Self(text.to_owned())),
        }
    }

    fn as_str(&self) -> &str {
        &self.0
    }
}
