//! Tying a log to the code that caused its failure.

use std::path::Path;

use reckon_compress::log::{Exit, Log, Source, Strategy, analyze};
use reckon_diagnose::table::Dump;
use reckon_diagnose::{Diagnosis, Excerpt, Inputs, diagnose_inputs};
use reckon_indexer::Progress;
use reckon_indexer::coverage::{Coverage, CoverageError};
use serde::Serialize;

use super::baseline::Baseline;
use super::retained::{Retained, load, with_retention};
use crate::error::{CliError, CliResult};

pub(crate) const DEFAULT_OUTPUT_BYTES: usize = 16_384;
/// An excerpt gets a third of the output budget, so that it still fits once it is quoted or escaped.
const EXCERPT_SHARE: usize = 3;

#[derive(Debug)]
pub(crate) struct Request {
    pub(crate) subject: Subject,
    pub(crate) options: reckon_diagnose::Options,
    pub(crate) exit: Exit,
    pub(crate) excerpt: ExcerptBudget,
    pub(crate) max_output_bytes: usize,
    pub(crate) baseline: Option<Baseline>,
    pub(crate) coverage: Option<Coverage>,
    pub(crate) effort: Effort,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// With no index but that of the files near the log and the change.
    Hurried,
    /// Enough for the short text, which has no callers, tests or history of locations.
    Brief,
    Usual,
    /// The table of features is handed back too.
    WithTable,
}

/// The log to diagnose.
#[derive(Debug)]
pub(crate) enum Subject {
    New {
        source: Source,
        retain: bool,
    },
    /// By the start of its id, or else the log compressed last.
    Retained(Option<String>),
}

/// Giving any of these adds the compressed log to a diagnosis.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct ExcerptBudget {
    pub(crate) lines: Option<usize>,
    pub(crate) bytes: Option<usize>,
    pub(crate) strategy: Option<Strategy>,
}

/// A diagnosis, with what is known of its log.
#[derive(Debug)]
pub(crate) struct Diagnosed {
    pub(crate) diagnosis: Diagnosis,
    pub(crate) table: Option<Dump>,
    pub(crate) retained: Retained,
    max_output_bytes: usize,
}

/// A diagnosis with what only its caller knows. It serialises as the result that users see.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Report<'a> {
    #[serde(flatten)]
    pub(crate) diagnosis: &'a Diagnosis,
    #[serde(flatten)]
    pub(crate) retained: &'a Retained,
}

/// Diagnoses a log in the repository at `root`.
pub(crate) fn run(request: Request, root: &Path, progress: &dyn Progress) -> CliResult<Diagnosed> {
    let Request { subject, options, exit, excerpt, max_output_bytes, baseline, coverage, effort } =
        request;
    let (source, retain, known_id) = match subject {
        Subject::New { source, retain } => (source, retain, None),
        Subject::Retained(prefix) => {
            load(prefix.as_deref(), root).map(|(source, id)| (source, false, Some(id)))?
        }
    };
    let baseline = baseline.map(|baseline| baseline.read(&source, root)).transpose()?;
    let baseline = baseline.map(|earlier| analyze(&Log::new(&earlier), options.adapter));
    let (result, retained) = with_retention(&source, retain, root, || {
        let log = Log::new(&source);
        let mut inputs = Inputs::new(&log);
        inputs.source = Some(&source);
        inputs.exit = exit;
        inputs.excerpt = Some(excerpt.within(max_output_bytes / EXCERPT_SHARE));
        inputs.baseline = baseline.as_ref();
        inputs.coverage = coverage.as_ref();
        inputs.is_hurried = effort == Effort::Hurried;
        inputs.needs_relations = effort == Effort::Usual;
        inputs.dumps_table = effort == Effort::WithTable;
        diagnose_inputs(root, &inputs, &options, progress)
    })?;
    let reckon_diagnose::Diagnosed { mut diagnosis, table, .. } = result?;
    diagnosis.artifact_id = known_id.or(retained.id);
    Ok(Diagnosed { diagnosis, table, retained, max_output_bytes })
}

pub(crate) fn read_coverage(path: &Path) -> CliResult<Coverage> {
    Coverage::read(path).map_err(|error| match error {
        CoverageError::Io(error) => CliError::io("read", path, &error),
        error => CliError::new(
            "invalid-coverage",
            format!("cannot use {} as coverage: {error}", path.display()),
            "Give the coverage of each test, such as the .coverage file of `pytest --cov --cov-context=test`.",
        ),
    })
}

impl Request {
    /// A request with every default.
    pub(crate) fn new(subject: Subject) -> Self {
        Self {
            subject,
            options: reckon_diagnose::Options::default(),
            exit: Exit::default(),
            excerpt: ExcerptBudget::default(),
            max_output_bytes: DEFAULT_OUTPUT_BYTES,
            baseline: None,
            coverage: None,
            effort: Effort::Usual,
        }
    }
}

impl Diagnosed {
    /// The fullest rendering within the output budget.
    pub(crate) fn fit(&self, render: impl Fn(Report<'_>) -> String) -> CliResult<String> {
        let retained = &self.retained;
        Ok(self
            .diagnosis
            .fit(self.max_output_bytes, |diagnosis| render(Report { diagnosis, retained }))?)
    }
}

impl ExcerptBudget {
    fn within(&self, max_bytes: usize) -> Excerpt {
        Excerpt {
            is_requested: *self != Self::default(),
            lines: self.lines,
            bytes: self.bytes.unwrap_or(DEFAULT_OUTPUT_BYTES).min(max_bytes),
            strategy: self.strategy.unwrap_or_default(),
        }
    }
}
