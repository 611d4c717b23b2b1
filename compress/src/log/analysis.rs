//! What a log says: its failures and every location that it names.

use serde::Serialize;

use super::frame::Frame;
use super::{Adapter, CauseKey, Runner};

/// The result of [`analyze`](super::analyze). Its text is free of control bytes, but not redacted.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The adapters that recognised something.
    pub adapters: Vec<Adapter>,
    /// What failed, in the order of the log. A failure that is printed twice is here once.
    pub failures: Vec<Failure>,
    /// Every location that is no failure's frame: warnings, captured output, summaries.
    pub mentions: Vec<Mention>,
    /// Absolute folders that the log names as its checkout or its working folder.
    pub checkout_roots: Vec<String>,
    /// Whether the run failed, as far as the log tells.
    pub outcome: Outcome,
    /// Whether the log says that a part of it is missing.
    pub cut_off: bool,
    /// Whether a gate, a hang or a kill ended the run, or a runner never came to its summary.
    #[doc(hidden)]
    pub was_stopped: bool,
    /// The tests that the log names as passed. Most runners name them only when asked to.
    #[doc(hidden)]
    pub passed_tests: Vec<TestId>,
    /// The tests that failed and then passed on a retry. They are neither failures nor passed.
    #[doc(hidden)]
    pub flaky_tests: Vec<TestId>,
    /// The sum of the runners' own counts, if the log has any.
    #[doc(hidden)]
    pub counts: Option<Counts>,
}

/// How many tests had each result.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Those that failed or ended in an error.
    pub failed: u32,
    pub passed: u32,
    pub skipped: u32,
}

/// How a run ended.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The log holds a failure, a summary that counts one, or a line that proves one.
    Failed,
    /// The log holds a summary of success, and nothing against it.
    Passed,
    /// Neither.
    #[default]
    Unknown,
}

/// One thing that went wrong.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// What sort of thing.
    pub kind: FailureKind,
    /// The test in which it did.
    pub test: Option<TestId>,
    /// The telling lines of the message, joined by newlines. It may be empty.
    pub message: String,
    /// Its locations, innermost first, and the root cause's before those of what wrapped it.
    pub frames: Vec<Mention>,
    /// What its relative paths start from.
    pub folder: Option<Folder>,
    /// The first log line of its report, from 1.
    pub first_line: u32,
    /// The last one.
    pub last_line: u32,
    /// The test file or class that failed as a whole, if no one test did. Its name is as printed.
    #[doc(hidden)]
    pub suite: Option<TestId>,
    /// What it shares with the other failures of the same cause.
    #[doc(hidden)]
    pub cause: CauseKey,
    /// The job, task or file that printed it, where a prefix or a bundle names one.
    #[doc(hidden)]
    pub job: Option<String>,
}

impl Failure {
    /// The runner that reported it.
    #[doc(hidden)]
    pub fn runner(&self) -> Option<Runner> {
        self.test.as_ref().or(self.suite.as_ref())?.runner
    }
}

/// The sorts of failure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FailureKind {
    /// A test failed.
    Test,
    /// A compiler or type checker refused the code.
    Compile,
    /// A test file could not be collected or imported.
    Load,
    /// A panic, an uncaught exception, a data race or a kill.
    Crash,
    /// Something took too long.
    Timeout,
    /// A linter refused the code.
    Lint,
    /// An error of no known format.
    Other,
}

/// A test, as far as its runner names it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TestId {
    /// Its function's name without suite, parameters or subtest, or its title as printed.
    pub name: String,
    /// The classes, modules or `describe` blocks around it, outermost first.
    pub suite: Vec<String>,
    /// Its file, as printed.
    pub file: Option<String>,
    /// Its JVM or Go package, .NET namespace, Python module or Rust test binary.
    pub package: Option<String>,
    /// The parameters or the subtest that followed the name.
    pub case: Option<String>,
    /// The runner that named it.
    #[doc(hidden)]
    pub runner: Option<Runner>,
    /// The part of the build that ran it: Cargo's `-p shop --lib`, or Gradle's `:shop:test`.
    #[doc(hidden)]
    pub target: Option<String>,
}

/// A location, and where the log names it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mention {
    /// The location.
    pub frame: Frame,
    /// The log line, from 1. [`Log::evidence`](super::Log::evidence) gives its text.
    pub log_line: u32,
    /// What the path starts from, if it is relative.
    pub folder: Option<Folder>,
    /// Whether it belongs to a warning, a skipped test or the like.
    pub is_warning: bool,
    pub(super) row: usize,
}

/// What a log proves about the folder that a relative path starts from.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Folder {
    /// A folder, absolute or relative to the checkout.
    Path(String),
    /// The import path of a Go package.
    GoPackage(String),
    /// The name of a workspace's package or project, as in a Turbo or Nx prefix.
    Workspace(String),
}
