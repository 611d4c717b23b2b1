//! Turns a path and line from a log into a tracked file and its owner, or into a refusal.

mod codeowners;
mod locate;
mod manifest;
mod path;
mod reference;
mod source;
#[cfg(test)]
mod tests;

pub use manifest::{Ecosystem, ManifestProblem, Package};
pub use reference::{Match, Reason, Reference, Refusal, Scope};
pub use source::Snippet;
