//! Turns a path and line from a log into a tracked file and its owner, or into a refusal.

mod codeowners;
mod freshness;
mod locate;
mod manifest;
mod owner;
mod path;
mod reference;
mod resolver;
mod source;
mod source_map;
#[cfg(test)]
mod tests;

pub use freshness::Freshness;
pub use manifest::{Ecosystem, ManifestProblem, Package};
pub use owner::Owner;
pub use reference::{Match, Reason, Reference, Refusal, Scope};
pub use resolver::{Options, Resolved, Resolver, TrackedFile};
pub use source::Snippet;
