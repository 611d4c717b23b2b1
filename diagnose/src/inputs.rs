//! All that is known of a run before the repository is opened.

use reckon_compress::log::{self, Analysis, Exit, Log, Source, Strategy};
use reckon_indexer::coverage::Coverage;

/// What a diagnosis starts from. Start from [`Inputs::new`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Inputs<'a> {
    /// Logs and test reports, which have both been read into lines by now.
    pub log: &'a Log,
    /// The bytes that they came from, to tell why nothing could be read in them.
    pub source: Option<&'a Source>,
    /// How the command ended.
    pub exit: Exit,
    /// An earlier run, whose failures are no news.
    pub baseline: Option<&'a Analysis>,
    /// Which lines each test ran.
    pub coverage: Option<&'a Coverage>,
    /// Whether to show the compressed log too.
    pub excerpt: Option<Excerpt>,
    /// Whether to do without the stored index, and parse only the files near the log and the change.
    pub is_hurried: bool,
    /// Whether locations get their callers, tests and history. A short rendering shows none of those.
    pub needs_relations: bool,
    /// Whether to hand back the table of features, for fitting the weights.
    pub dumps_table: bool,
}

/// How to cut the log for showing it beside a diagnosis.
#[derive(Debug, Clone, Copy, Default)]
pub struct Excerpt {
    /// If not, it is shown only when no failure was recognised.
    pub is_requested: bool,
    /// The most lines, if not the default.
    pub lines: Option<usize>,
    /// The most bytes.
    pub bytes: usize,
    /// What to keep.
    pub strategy: Strategy,
}

impl<'a> Inputs<'a> {
    /// A log, and nothing else.
    pub fn new(log: &'a Log) -> Self {
        Self {
            log,
            source: None,
            exit: Exit::default(),
            baseline: None,
            coverage: None,
            excerpt: None,
            is_hurried: false,
            needs_relations: true,
            dumps_table: false,
        }
    }

    /// A step after the last test, such as a coverage check, can fail a run whose log says that it
    /// passed, so the exit has the last word.
    pub(crate) fn outcome(&self, logged: log::Outcome) -> log::Outcome {
        let has_failed = self.exit.signal.is_some() || self.exit.code.is_some_and(|code| code != 0);
        if has_failed { log::Outcome::Failed } else { logged }
    }
}
