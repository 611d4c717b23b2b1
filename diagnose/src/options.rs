//! What a caller can choose.

use reckon_compress::log::Adapter;
use reckon_indexer::Refresh;

/// The settings of a diagnosis. Start from the default.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Options {
    /// The most entries in each list.
    pub limit: usize,
    /// The lines of source on each side of a location.
    pub context: u32,
    /// How many calls deep [`owner`](crate::owner) lists callers and dependencies.
    pub depth: usize,
    /// Whether to bring the graph up to date first.
    pub refresh: Refresh,
    /// The revision that the change starts from, instead of the default branch.
    pub since: Option<String>,
    /// The revision that the log was produced at, if not the working tree.
    pub at: Option<String>,
    /// The formats to look for in the log.
    pub adapter: Adapter,
    /// Whether to redact credentials. Control bytes are always removed.
    pub redact: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            limit: 10,
            context: 2,
            depth: 1,
            refresh: Refresh::Update,
            since: None,
            at: None,
            adapter: Adapter::Auto,
            redact: true,
        }
    }
}
