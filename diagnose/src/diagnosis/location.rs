//! A place that a log names, with its context or the reason why it was refused.

use reckon_indexer::git::{Commit, HistoryCut};
use reckon_indexer::{Confidence, EdgeKind, SymbolId};
use reckon_resolver::{Match, Owner, Package, Reason, Snippet};
use serde::Serialize;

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
    /// The last three commits to the file or, from [`owner`](crate::owner), to the owner's lines.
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
    /// A caller's callers, or a dependency's dependencies, within [`Options::depth`](crate::Options::depth).
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub further: Vec<Relation>,
    #[serde(skip)]
    pub(crate) id: SymbolId,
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

impl OmittedRelations {
    /// Whether every relation is listed.
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

impl Location {
    /// The column in `file`. One that is reported for a compiled file says nothing of its source.
    #[doc(hidden)]
    pub fn column(&self) -> Option<u32> {
        self.reported.column.filter(|_| self.matched != Match::SourceMap)
    }
}
