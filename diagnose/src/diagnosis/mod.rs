//! The result of a diagnosis. All of its text is free of control bytes and, by default, redacted.

mod location;
mod standing;
mod suspect;

use std::collections::BTreeSet;
use std::path::PathBuf;

use reckon_compress::log::compare::State;
use reckon_compress::log::{Exit, FailureKind, Outcome};
use reckon_compress::store::ContentId;
use reckon_resolver::{Freshness, Owner};
use serde::Serialize;

pub use location::{Location, OmittedRelations, Relation, Reported, Unresolved};
pub use standing::{Fixed, Standing};
pub use suspect::{Changed, Diff, Evidence, EvidenceKind, Step, Strength, Suspect, Use};

/// What failed, where, and what probably caused it. Each list has its most telling entry first.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Diagnosis {
    /// The version of this shape.
    pub schema_version: u32,
    /// How complete the diagnosis is.
    pub status: Status,
    /// What keeps it from being [`Status::Resolved`].
    pub reasons: Vec<PartialReason>,
    /// The retained log. Whoever retained it fills this in.
    pub artifact_id: Option<ContentId>,
    /// How the graph relates to the working tree.
    pub freshness: Freshness,
    /// How the run ended, as far as the log and the exit tell.
    pub outcome: Outcome,
    /// The symbols and edits most likely to hold the fault.
    pub suspects: Vec<Suspect>,
    /// What the log says went wrong: one failure of each cause, then the others.
    pub failures: Vec<Failure>,
    /// The failing tests, once each.
    pub failing_tests: Vec<FailingTest>,
    /// The places that the log names, distinct by file and line.
    pub locations: Vec<Location>,
    /// The references that were refused.
    pub unresolved: Vec<Unresolved>,
    /// How many entries the limit and the output budget left out.
    pub omitted: Omitted,
    /// Sentences on what the evidence lacked, such as a change to go on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// How many tests failed and passed, where the runner says so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Counts>,
    /// The tests that failed and then passed on a retry. They are no failures.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flaky_tests: Vec<String>,
    /// How the run compares with the baseline, if one was given.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Standing>,
    /// The baseline's failures that are gone although their tests ran.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<Vec<Fixed>>,
    /// The work that the suspects were sought in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// A command for a POSIX shell that runs the first failing tests again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rerun: Option<String>,
    /// How the command ended, as the caller told.
    pub exit: Exit,
    /// The compressed log, if it was asked for or is all that there is to show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excerpt: Option<String>,
    /// The top folder of the working tree, for links.
    #[serde(skip)]
    pub root: PathBuf,
    /// The repository's remote, for permalinks.
    #[serde(skip)]
    pub remote_url: Option<String>,
    /// The files that differ from `HEAD`, to whose lines no permalink leads.
    #[serde(skip)]
    pub uncommitted_files: BTreeSet<String>,
}

/// The runner's own tally of tests.
#[derive(Debug, Clone, Copy, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// Those that failed.
    pub failed: usize,
    /// Those that passed.
    pub passed: usize,
}

/// What was compared, and the files that differ.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// In words, such as `3 commits since origin/main, and uncommitted edits`.
    pub compared: String,
    /// Every file that it edits, adds or deletes, sorted. Only the output budget cuts this list.
    pub files: Vec<String>,
    /// The files near the failure that git neither tracks nor ignores, sorted.
    pub untracked: Vec<String>,
}

/// How complete a diagnosis is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Every reference was mapped, from the whole log and a fresh graph, and nothing was cut.
    Resolved,
    /// Some locations were found, with reservations.
    Partial,
    /// No location was safe to name.
    Unresolved,
}

/// A reservation about a diagnosis.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PartialReason {
    /// The log says that a part of it is missing.
    OmittedInput,
    /// A reference that is not external was refused.
    UnresolvedReference,
    /// The graph is older than the working tree, or missing.
    StaleGraph,
    /// Detail was shed to fit the output budget.
    ContextBudget,
    /// A list was cut at the limit.
    Limit,
}

/// One thing that went wrong.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// What sort of thing.
    pub kind: FailureKind,
    /// The test in which it did, with its suite and parameters.
    pub name: Option<String>,
    /// The telling lines of its message.
    pub message: String,
    /// The tracked file of its innermost frame in the project, or else of its test.
    pub file: Option<String>,
    /// The line in `file`.
    pub line: Option<u32>,
    /// The column, where the log gives one.
    pub column: Option<u32>,
    /// The log line at which its report starts.
    #[serde(rename = "logLine")]
    pub log_line: u32,
    /// Its cause, from 1. Failures that differ only in numbers or parameters share one.
    pub cause: u32,
    /// How many failures of the log have this cause, listed or not.
    pub count: usize,
    /// The CI job, task or file that printed it, where the input holds several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    /// How it stands to the baseline, if one was given.
    #[doc(hidden)]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<State>,
    /// The same for this failure in any run, wherever its lines have moved.
    pub fingerprint: String,
}

/// A test that failed.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct FailingTest {
    /// Its function's name, or its title as printed.
    pub name: String,
    /// Its tracked file, if that could be proven.
    pub file: Option<String>,
    /// Its function or block, if that could be proven.
    pub owner: Option<Owner>,
}

/// How many entries of a diagnosis's lists are not listed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Omitted {
    /// Suspects shed for the output budget. The ranking has no end, so the limit counts none.
    pub suspects: usize,
    /// Failures.
    pub failures: usize,
    /// Failing tests.
    pub failing_tests: usize,
    /// Locations.
    pub locations: usize,
    /// Refused references.
    pub unresolved: usize,
    /// Changed files.
    #[serde(skip_serializing_if = "is_zero")]
    pub changed_files: usize,
}

/// The answer of [`owner`](crate::owner): exactly one of `location` and `unresolved` is set.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Ownership {
    /// The version of this shape.
    pub schema_version: u32,
    /// [`Status::Resolved`] or [`Status::Unresolved`].
    pub status: Status,
    /// How the graph relates to the working tree.
    pub freshness: Freshness,
    /// The place, if it was proven.
    pub location: Option<Location>,
    /// What it holds, if it is a file, a class or a range.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub symbols: Vec<Owner>,
    /// The refusal, if it was not proven. For a name, the candidates are identities.
    pub unresolved: Option<Unresolved>,
    /// Whether the question was taken for a name, and not for a path.
    #[doc(hidden)]
    #[serde(skip)]
    pub is_about_name: bool,
    /// Sentences on what made the answer slow or incomplete.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// The top folder of the working tree, for links.
    #[serde(skip)]
    pub root: PathBuf,
}

impl Diagnosis {
    /// Records a reservation, once.
    pub fn reserve(&mut self, reason: PartialReason) {
        if let Err(at) = self.reasons.binary_search(&reason) {
            self.reasons.insert(at, reason);
        }
        if self.status == Status::Resolved {
            self.status = Status::Partial;
        }
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}
