//! Tracked files, history and changes, read through gix without starting a process.

mod compare;
mod error;
mod id;
mod repo;
mod snapshot;
mod worktree;

pub use error::GitError;
pub use id::{BlobId, CommitId};
pub use repo::{Head, Repo};
pub use snapshot::{FileKind, Snapshot, WorkFile};
pub use worktree::ReadError;
