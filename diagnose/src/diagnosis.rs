//! The result of a diagnosis. All of its text is free of control bytes and, by default, redacted.

use std::collections::BTreeSet;
use std::path::PathBuf;

use reckon_compress::log::{FailureKind, Outcome};
use reckon_compress::store::ContentId;
use reckon_indexer::git::{Commit, HistoryCut};
use reckon_indexer::{Confidence, EdgeKind};
use reckon_resolver::{Freshness, Match, Owner, Package, Reason, Snippet};
use serde::Serialize;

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
    /// How the run ended, as far as the log tells.
    pub outcome: Outcome,
    /// The symbols most likely to hold the fault.
    pub suspects: Vec<Suspect>,
    /// What the log says went wrong.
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

/// A symbol that may hold the fault: a static candidate, not proof.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Suspect {
    /// Its tracked file.
    pub file: String,
    /// The line to look at first: the changed one, where there is one.
    pub line: u32,
    /// The symbol, unless the file is not parsed.
    pub owner: Option<Owner>,
    /// How far the evidence singles it out.
    pub strength: Strength,
    /// Why it is suspected.
    pub reasons: Vec<Evidence>,
    /// The identities on a call path from a failing test, or from a frame, to this symbol.
    pub via: Vec<String>,
    /// The same path, for people.
    #[serde(skip)]
    pub via_steps: Vec<Step>,
    /// The commit that changed it.
    pub commit: Option<Commit>,
    /// The text of `line`, trimmed.
    pub text: Option<String>,
    /// Which set of related failures it explains, from 1.
    pub group: u32,
}

/// One symbol on a call path.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Step {
    /// Its qualified name.
    pub name: String,
    /// Its tracked file.
    pub file: String,
    /// The line at which it leads on to the next, or else that of its definition.
    pub line: u32,
}

/// How far the evidence singles a suspect out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Strength {
    /// One of many that fit about as well.
    Weak,
    /// One of a few.
    Moderate,
    /// It fits better than all the others together.
    Strong,
}

/// One reason to suspect a symbol.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// Where the reason comes from.
    pub kind: EvidenceKind,
    /// The reason in plain words.
    pub detail: String,
}

/// The sources of evidence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum EvidenceKind {
    /// A compiler or linter reports an error in it.
    Reported,
    /// It was edited.
    Changed,
    /// It is on a failure's stack.
    Frame,
    /// Failing tests or frames call it.
    Reached,
    /// Few other tests call it.
    Specific,
    /// It shares names or strings with the failure.
    Mentioned,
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

/// A reference as it was given.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Reported {
    /// The path as printed.
    pub path: String,
    /// The line as printed.
    pub line: Option<u32>,
    /// The column as printed.
    pub column: Option<u32>,
    /// The log line that names it, if it comes from a log.
    pub log_line: Option<u32>,
    /// The text of that log line.
    pub evidence: Option<String>,
}

/// A place in the repository, with its context.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Location {
    /// How the log spells it.
    pub reported: Reported,
    /// The tracked file.
    pub file: String,
    /// The line in today's working tree.
    pub line: Option<u32>,
    /// How the path was mapped.
    #[serde(rename = "match")]
    pub matched: Match,
    /// Whether it is a frame or the position of a failure, rather than a warning or other output.
    pub in_failure: bool,
    /// The nearest manifest.
    pub package: Option<Package>,
    /// The smallest enclosing symbol, unless the file is not parsed.
    pub owner: Option<Owner>,
    /// The owners that CODEOWNERS gives the file.
    pub code_owners: Vec<String>,
    /// The tests that reach the owner: nearest first.
    pub tests: Vec<Relation>,
    /// What calls the owner, those in the failure first.
    pub callers: Vec<Relation>,
    /// What the owner calls, those in the failure and near the line first.
    pub dependencies: Vec<Relation>,
    /// How many more of each there are.
    #[serde(skip_serializing_if = "OmittedRelations::is_none")]
    pub omitted: OmittedRelations,
    /// The last three commits to the file.
    pub recent: Vec<Commit>,
    /// Why older commits may be missing from `recent`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recent_cut: Option<HistoryCut>,
    /// The source around the line.
    pub snippet: Option<Snippet>,
}

/// A symbol related to a location's owner.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Relation {
    /// Its stable identity.
    pub identity: String,
    /// Its name.
    pub symbol: String,
    /// Its tracked file.
    pub file: String,
    /// How it is related: for a test, its first step towards the owner.
    pub kind: EdgeKind,
    /// A line in `file`: a caller's or a test's call, or a dependency's definition.
    pub line: u32,
    /// The confidence of the weakest step.
    pub confidence: Confidence,
}

/// How many relations of a location are not listed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct OmittedRelations {
    /// Related tests.
    pub tests: usize,
    /// Whether the search for tests stopped at its bound, so that there may be more still.
    pub tests_cut: bool,
    /// Callers.
    pub callers: usize,
    /// Dependencies.
    pub dependencies: usize,
}

/// A reference that could not be proven to be a tracked file and line.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Unresolved {
    /// How the log spells it.
    pub reported: Reported,
    /// Why it was refused.
    pub reason: Reason,
    /// The files that it might mean.
    pub candidates: Vec<String>,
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
    /// The refusal, if not.
    pub unresolved: Option<Unresolved>,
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

impl OmittedRelations {
    /// Whether every relation is listed.
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}
