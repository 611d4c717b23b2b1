//! Why a diagnosis could not be made.

use reckon_indexer::git::GitError;
use reckon_indexer::{IndexError, WrapsIndexError};

/// A diagnosis that could not be made. A log that explains nothing is a result, not an error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DiagnoseError {
    /// The repository, or a revision that the caller named, cannot be read.
    #[error(transparent)]
    Git(#[from] GitError),
    /// The graph cannot be read or built.
    #[error(transparent)]
    Index(#[from] IndexError),
    /// The argument of [`owner`](crate::owner) is neither a place nor a name.
    #[error("{0:?} is not a location")]
    NotALocation(String),
    /// A path that the caller named has no tracked file.
    #[error("git tracks no file at {0:?}")]
    NotTracked(String),
    /// Not even a diagnosis with empty lists fits the output budget.
    #[error("an output budget of {limit} bytes is too small for any diagnosis")]
    BudgetTooSmall {
        /// The budget that was given.
        limit: usize,
        /// The size of the smallest diagnosis.
        needed: usize,
    },
}

impl DiagnoseError {
    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Git(error) => error.code(),
            Self::Index(error) => error.code(),
            Self::NotALocation(_) => "invalid-location",
            Self::NotTracked(_) => "untracked-path",
            Self::BudgetTooSmall { .. } => "budget-too-small",
        }
    }

    /// The next step for the user.
    pub fn hint(&self) -> String {
        match self {
            Self::Git(error) => error.hint(),
            Self::Index(error) => error.hint(),
            Self::NotALocation(_) => {
                "Give a name, a test's id, a file, PATH:LINE or PATH:LINE-LINE.".to_owned()
            }
            Self::NotTracked(_) => {
                "Check the path, or track a new file with `git add -N`.".to_owned()
            }
            Self::BudgetTooSmall { needed, .. } => {
                format!("Allow at least {needed} bytes of output.")
            }
        }
    }
}

impl WrapsIndexError for DiagnoseError {
    fn index_error(&self) -> Option<&IndexError> {
        match self {
            Self::Index(error) => Some(error),
            _ => None,
        }
    }
}
