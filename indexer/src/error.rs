//! What can go wrong with the index.

use rusqlite::ErrorCode;

/// An index that cannot be built, read or imported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum IndexError {
    /// The stored index is damaged, or was written by another version. Opening it with
    /// [`Refresh::Rebuild`](crate::Refresh::Rebuild) mends it.
    #[error("the index is damaged: {0}")]
    Damaged(String),
    /// The index cannot be kept in `.reckon/`.
    #[error("cannot store the index: {0}")]
    Storage(String),
    /// The file is no export, or a damaged one.
    #[error("cannot import the index: {0}")]
    BadExport(String),
    /// `.reckonignore` holds a pattern that cannot be used.
    #[error("cannot use {0}")]
    BadIgnore(String),
    /// [`Progress::is_cancelled`](crate::Progress::is_cancelled) asked to stop. Nothing was changed.
    #[error("indexing was cancelled")]
    Cancelled,
}

impl IndexError {
    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Damaged(_) => "damaged-index",
            Self::Storage(_) => "index-storage",
            Self::BadExport(_) => "bad-export",
            Self::BadIgnore(_) => "bad-ignore",
            Self::Cancelled => "cancelled",
        }
    }

    /// The next step for the user.
    pub fn hint(&self) -> String {
        String::from(match self {
            Self::Damaged(_) => "Run `reckon index --rebuild`.",
            Self::Storage(_) => {
                "Make .reckon/ an untracked, writable folder on a disk with free space."
            }
            Self::BadExport(_) => {
                "The present index is unchanged. Export it again, or run `reckon index` without --import."
            }
            Self::BadIgnore(_) => "Correct the pattern. The syntax is that of .gitignore.",
            Self::Cancelled => "Run the command again.",
        })
    }
}

impl From<rusqlite::Error> for IndexError {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::{
            CannotOpen, DatabaseBusy, DiskFull, OutOfMemory, PermissionDenied, ReadOnly,
            SystemIoFailure,
        };
        match error.sqlite_error_code() {
            Some(
                CannotOpen | DatabaseBusy | DiskFull | OutOfMemory | PermissionDenied | ReadOnly
                | SystemIoFailure,
            ) => Self::Storage(error.to_string()),
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl From<postcard::Error> for IndexError {
    fn from(error: postcard::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
