use std::io;
use std::path::{Path, PathBuf};

use super::ContentId;

/// Why the store could not do what was asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum StoreError {
    #[error("no log has been retained here yet")]
    Empty,
    #[error("the last log that was given could not be retained")]
    LatestMissed { earlier: ContentId },
    #[error("nothing is stored under the id {prefix}")]
    NotFound { prefix: String },
    #[error("{} stored ids start with {prefix}", candidates.len())]
    Ambiguous { prefix: String, candidates: Vec<ContentId> },
    #[error("{given:?} is not an id")]
    MalformedId { given: String },
    #[error("{given:?} is not a whole id")]
    PartialId { given: String },
    #[error("the stored file {id} no longer has the content that its name promises")]
    Damaged { id: ContentId },
    #[error("{} is a symbolic link or an unexpected kind of file", path.display())]
    Unsafe { path: PathBuf },
    #[error("{} was written in a format that this version does not know", folder.display())]
    OtherFormat { folder: PathBuf },
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

impl StoreError {
    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Empty | Self::LatestMissed { .. } => "no-artifact",
            Self::NotFound { .. } => "artifact-not-found",
            Self::Ambiguous { .. } => "ambiguous-id",
            Self::MalformedId { .. } | Self::PartialId { .. } => "invalid-id",
            Self::Damaged { .. } => "damaged-artifact",
            Self::Unsafe { .. } => "unsafe-storage",
            Self::OtherFormat { .. } => "storage-format",
            Self::Io { .. } => "storage-io",
        }
    }

    /// The next step for the user.
    pub fn hint(&self) -> String {
        match self {
            Self::Empty => "run `reckon compress FILE` first".into(),
            Self::LatestMissed { earlier } => {
                format!("give that log again, or name the one before it, {}", earlier.prefix(12))
            }
            Self::NotFound { .. } => "`reckon compress list` shows the retained logs".into(),
            Self::Ambiguous { candidates, .. } => {
                let ids: Vec<_> = candidates.iter().take(5).map(|id| id.prefix(16)).collect();
                format!("give more digits, such as {}", ids.join(" or "))
            }
            Self::MalformedId { .. } => "an id is up to 64 hexadecimal digits".into(),
            Self::PartialId { .. } => {
                "give all 64 digits, as `reckon compress list` shows them".into()
            }
            Self::Damaged { .. } => "run the command that stored it again".into(),
            Self::Unsafe { .. } => "remove it: reckon stores only in plain folders".into(),
            Self::OtherFormat { .. } => "upgrade reckon, or remove that folder".into(),
            Self::Io { cause, .. } if cause.kind() == io::ErrorKind::StorageFull => {
                "free some space, for one with `reckon compress prune`, or pass --no-retain".into()
            }
            Self::Io { .. } => "check the folder's permissions, or pass --no-retain".into(),
        }
    }
}

pub(super) trait AtPath<T> {
    fn at(self, path: &Path) -> Result<T, StoreError>;
}

impl<T> AtPath<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, StoreError> {
        self.map_err(|cause| StoreError::Io { path: path.to_owned(), cause })
    }
}
