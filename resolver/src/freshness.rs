//! Which state of the repository a result describes.

use reckon_indexer::git::{Head, Snapshot};
use reckon_indexer::{Index, IndexState};
use serde::Serialize;

/// How the index, `HEAD` and the working tree compare.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Freshness {
    /// Whether the index describes the tracked files as they are.
    pub state: IndexState,
    /// The commit that was checked out when the index was last refreshed.
    pub indexed_head: Option<String>,
    /// The commit that is checked out.
    pub current_head: Option<String>,
    /// Whether a tracked file differs from that commit.
    pub dirty: bool,
    /// Why `HEAD` cannot be read, if it cannot. There is no history then.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub head_problem: Option<String>,
}

impl Freshness {
    /// Compares an index with the snapshot that it was opened with.
    pub(crate) fn of(index: &Index, snapshot: &Snapshot) -> Self {
        Self {
            state: index.state(),
            indexed_head: index.indexed_head().map(str::to_owned),
            current_head: snapshot.head.commit().map(|id| id.to_string()),
            dirty: snapshot.dirty,
            head_problem: match &snapshot.head {
                Head::Unreadable(cause) => Some(cause.clone()),
                _ => None,
            },
        }
    }
}
