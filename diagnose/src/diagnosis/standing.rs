//! How a run compares with an earlier one.

use reckon_compress::log::compare::Doubt;
use serde::Serialize;

/// How many failures have each state, listed or not.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Standing {
    /// Those that the baseline lacks.
    pub new: usize,
    /// Those that it has too.
    pub known: usize,
    /// Those whose tests passed on a retry in the baseline.
    pub flaky: usize,
    /// The baseline's failures that are gone although their tests ran.
    pub fixed: usize,
    /// Those that are gone with no proof that their tests ran.
    pub not_run: usize,
    /// Why the run may have failed for more than this.
    pub doubt: Option<Doubt>,
}

/// A failure of the baseline that is gone.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Fixed {
    /// Its test, or else the first line of its message.
    pub name: String,
    /// The fingerprint that it had.
    pub fingerprint: String,
}

impl Standing {
    /// Whether all that went wrong is known to have gone wrong before.
    pub fn has_no_news(&self) -> bool {
        self.new == 0 && self.doubt.is_none()
    }
}
