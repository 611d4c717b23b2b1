//! The operations that a model answers a trim with: parsed, validated as a whole, then applied.

mod parse;
mod validate;

use std::sync::LazyLock;

use regex::Regex;

use super::node::Node;

/// The reply that keeps a chunk as it is.
pub(super) const NO_CHANGE: &str = "<<NO_CHANGE>>";

/// What a valid manifest does to a chunk.
#[derive(Debug)]
pub(super) struct Edits {
    /// One for each node of the chunk.
    pub(super) fates: Vec<Fate>,
    /// Repairs made and operations skipped.
    pub(super) warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    Kept,
    Removed,
    /// The node with this body.
    Edited(String),
    /// This text, in place of the node and of others that are removed.
    Summary(String),
}

/// Why none of a manifest is applied.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Invalid {
    #[error("line {line} {problem}")]
    Syntax { line: usize, problem: &'static str },
    #[error("node {0} is not in the chunk")]
    UnknownNode(usize),
    #[error("two operations claim node {0}")]
    Conflict(usize),
    #[error("node {result} would be parted from its call in node {call}")]
    PartedCall { call: usize, result: usize },
    #[error("the reply holds an image")]
    Image,
}

/// Works out what `reply` does to `chunk`, which must hold whole call groups.
pub(super) fn edits(reply: &str, chunk: &[Node]) -> Result<Edits, Invalid> {
    let operations = if is_no_change(reply) { Vec::new() } else { parse::operations(reply)? };
    validate::edits(&operations, chunk)
}

pub(super) fn is_no_change(reply: &str) -> bool {
    reply.trim_matches(|c: char| c == '`' || c.is_whitespace()) == NO_CHANGE
}

/// Whether text that should be a conversation is an attempt at a manifest, however misspelt.
pub(super) fn looks_like_manifest(reply: &str) -> bool {
    static MARK: LazyLock<Regex> = LazyLock::new(|| {
        let operation = r"(delete|delete[-_ ]text|rewrite|summari[sz]e)[*`]*:[*` ]*(\[?seq )?[0-9]";
        let delimiter = r"--- ?(content|end) ?---";
        let only_numbered_lines = r"\A[`\s]*([a-z_-]+: *[0-9][0-9, -]*[`\s]*)+\z";
        let pattern =
            format!(r"(?im)^[-*>`0-9. \t]*({operation}|{delimiter})|{only_numbered_lines}");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    MARK.is_match(reply)
}
