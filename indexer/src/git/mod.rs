//! Tracked files, history and changes, read through gix without starting a process.

mod branch;
mod changes;
mod compare;
mod edits;
mod error;
mod history;
mod id;
mod line_history;
mod past;
mod recent;
mod recent_cache;
mod remote;
mod repo;
mod snapshot;
mod stat;
mod text;
mod tree_diff;
mod untracked;
mod versions;
mod worktree;

#[doc(hidden)]
pub use branch::Base;
pub use changes::{Change, Changes, Origin};
pub use edits::Edit;
#[doc(hidden)]
pub use edits::{Hunk, Removal};
pub use error::GitError;
pub use history::{Commit, HistoryCut};
pub use id::{BlobId, CommitId};
pub use past::{Lost, Past};
pub use recent::Recent;
#[doc(hidden)]
pub use remote::{Hosting, Service};
pub use repo::{Head, Repo};
pub use snapshot::{FileKind, Snapshot, WorkFile};
pub use worktree::{ReadError, open_beneath};
