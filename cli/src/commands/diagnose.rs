//! `reckon diagnose` and `reckon compress diagnose`.

use std::path::{Path, PathBuf};

use reckon_compress::log::{self, Adapter, Exit, Log, Source, Strategy};
use reckon_diagnose::{DiagnoseError, Diagnosis};
use reckon_indexer::Progress;

use super::Outcome;
use super::compress::{InputArgs, load, one_of, positive, with_retention};
use super::index::Bar;
use super::owner::LookupArgs;
use crate::context::Context;
use crate::error::{CliError, CliResult, from_library_error};
use crate::render::{self, Format, Report};

from_library_error!(DiagnoseError);

pub(crate) const DEFAULT_OUTPUT_BYTES: usize = 16_384;
/// How much of the log is shown unasked, when no failure was recognised in it.
const FALLBACK_LINES: usize = 30;

const EXAMPLES: &str = "\
Examples:
  pytest > build.log 2>&1; reckon diagnose build.log
  go test ./... 2>&1 | reckon diagnose - --since origin/main
  reckon diagnose ci.log --at 3f2a9c1 --format markdown";

const RETAINED_EXAMPLES: &str = "\
Examples:
  reckon compress build.log; reckon compress diagnose
  reckon compress diagnose 3f2a9c1 --format github";

/// Tie a failing log to the code that caused its failure
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The log, or - for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten, next_help_heading = "Input")]
    input: InputArgs,
    #[command(flatten, next_help_heading = "Excerpt of the log")]
    excerpt: ExcerptBudget,
}

/// Tie a retained log to the code that caused its failure
#[derive(Debug, clap::Args)]
#[command(after_help = RETAINED_EXAMPLES)]
pub(crate) struct RetainedArgs {
    /// The log's id or a unique start of it [default: the log compressed last]
    id: Option<String>,
    #[command(flatten)]
    report: ReportArgs,
    /// The runner whose format to read; the generic one always runs too
    #[arg(long, default_value = "auto", value_parser = one_of(Adapter::ALL, Adapter::name))]
    adapter: Adapter,
    /// Leave credentials in the output
    #[arg(long)]
    no_redact: bool,
}

#[derive(Debug, clap::Args)]
struct ReportArgs {
    /// Who or what reads the output
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Suspect what changed after this revision [default: where the branch began]
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    #[command(flatten)]
    lookup: LookupArgs,
    /// The most bytes to print; the least telling detail goes first
    #[arg(long, value_name = "N", default_value_t = DEFAULT_OUTPUT_BYTES)]
    max_output_bytes: usize,
}

/// Giving any of these adds the compressed log to a diagnosis.
#[derive(Debug, Default, PartialEq, Eq, clap::Args)]
pub(crate) struct ExcerptBudget {
    /// Also show the log, cut to this many lines
    #[arg(long, value_name = "N", value_parser = positive())]
    pub(crate) lines: Option<usize>,
    /// Also show the log, cut to this many bytes
    #[arg(long, value_name = "N", value_parser = positive())]
    pub(crate) bytes: Option<usize>,
    /// Also show the log, cut in this way
    #[arg(long, value_parser = one_of(Strategy::ALL, Strategy::name))]
    pub(crate) strategy: Option<Strategy>,
}

/// What the terminal and MCP ask for.
#[derive(Debug)]
pub(crate) struct Request {
    pub(crate) input: Input,
    pub(crate) options: reckon_diagnose::Options,
    pub(crate) exit: Exit,
    pub(crate) excerpt: ExcerptBudget,
    pub(crate) max_output_bytes: usize,
}

#[derive(Debug)]
pub(crate) enum Input {
    New {
        source: Source,
        retain: bool,
    },
    /// By the start of its id, or else the log compressed last.
    Retained(Option<String>),
}

/// A diagnosis, with what is known of its log.
#[derive(Debug)]
pub(crate) struct Diagnosed {
    diagnosis: Diagnosis,
    exit: Exit,
    excerpt: Option<String>,
    not_retained: Option<String>,
    max_output_bytes: usize,
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let Args { file, report, input, excerpt } = args;
    let read = || Ok(Input::New { source: input.read(&file, context)?, retain: input.retain() });
    report.run(read, input.options(), excerpt, context)
}

pub(crate) fn run_retained(args: RetainedArgs, context: &Context) -> CliResult<Outcome> {
    let RetainedArgs { id, report, adapter, no_redact } = args;
    let mut reading = log::Options::default();
    (reading.adapter, reading.redact) = (adapter, !no_redact);
    report.run(|| Ok(Input::Retained(id)), reading, ExcerptBudget::default(), context)
}

/// Diagnoses a log in the repository at `root`.
pub(crate) fn diagnose(
    request: Request,
    root: &Path,
    progress: &dyn Progress,
) -> CliResult<Diagnosed> {
    let Request { input, options, exit, excerpt, max_output_bytes } = request;
    let (source, retain, known_id) = match input {
        Input::New { source, retain } => (source, retain, None),
        Input::Retained(prefix) => {
            load(prefix.as_deref(), root).map(|(source, id)| (source, false, Some(id)))?
        }
    };
    let work = || -> CliResult<_> {
        let log = Log::new(&source);
        let diagnosis = reckon_diagnose::diagnose(root, &log, &options, progress)?;
        let excerpt = excerpt.cut(&log, &diagnosis, &options, max_output_bytes / 2);
        Ok((diagnosis, excerpt))
    };
    let (result, retained) = with_retention(&source, retain, root, work)?;
    let (mut diagnosis, mut excerpt) = result?;
    diagnosis.artifact_id = known_id.or(retained.id);
    if source.bytes().is_empty() {
        diagnosis.notes = vec!["The log is empty. Capture stderr too, with `2>&1`.".to_owned()];
    } else if diagnosis.failures.is_empty()
        && excerpt.take_if(|excerpt| is_binary(&source, excerpt)).is_some()
    {
        diagnosis.notes = vec!["The input is not text. If it is an archive, unpack it.".to_owned()];
    }
    Ok(Diagnosed { diagnosis, exit, excerpt, not_retained: retained.problem, max_output_bytes })
}

/// UTF-16 has NUL bytes but decodes, and a legacy encoding does not decode but has none.
fn is_binary(source: &Source, excerpt: &str) -> bool {
    excerpt.contains(char::REPLACEMENT_CHARACTER) && source.bytes().contains(&0)
}

impl Diagnosed {
    /// The fullest rendering within the output budget.
    pub(crate) fn fit(&self, render: impl Fn(Report<'_>) -> String) -> CliResult<String> {
        let fit = |excerpt| {
            let (exit, not_retained) = (&self.exit, self.not_retained.as_deref());
            self.diagnosis.fit(self.max_output_bytes, |diagnosis| {
                render(Report { diagnosis, exit, excerpt, not_retained })
            })
        };
        Ok(fit(self.excerpt.as_deref()).or_else(|_| fit(None))?)
    }
}

impl ReportArgs {
    /// Checks the options before it reads, as a pipe can be read only once.
    fn run(
        self,
        read: impl FnOnce() -> CliResult<Input>,
        reading: log::Options,
        excerpt: ExcerptBudget,
        context: &Context,
    ) -> CliResult<Outcome> {
        let Self { format, since, lookup, max_output_bytes } = self;
        if context.json && !matches!(format, Format::Human | Format::Sarif) {
            return Err(CliError::usage("--json and --format are both given", "Leave one out."));
        }
        let editor = lookup.editor()?;
        let log::Options { adapter, redact, exit, .. } = reading;
        let options = reckon_diagnose::Options { since, adapter, redact, ..lookup.options() };
        let request = Request { input: read()?, options, exit, excerpt, max_output_bytes };
        let diagnosed = diagnose(request, context.root(), &Bar::new(context))?;
        let text = diagnosed.fit(|it| render::diagnosis(it, format, editor.as_ref(), context))?;
        context.print_styled(&text)?;
        if let Some(problem) = &diagnosed.not_retained {
            context.warn(problem);
        }
        Ok(Outcome::Done)
    }
}

impl ExcerptBudget {
    /// The compressed log, if it was asked for or is all that there is to show.
    fn cut(
        &self,
        log: &Log,
        diagnosis: &Diagnosis,
        options: &reckon_diagnose::Options,
        max_bytes: usize,
    ) -> Option<String> {
        let defaults = log::Options::default();
        let is_explained =
            !diagnosis.failures.is_empty() || diagnosis.outcome == log::Outcome::Passed;
        let lines = match (*self == Self::default(), is_explained) {
            (true, true) => return None,
            (true, false) => FALLBACK_LINES,
            (false, _) => self.lines.unwrap_or(defaults.lines),
        };
        let mut cutting = defaults;
        cutting.lines = lines;
        cutting.bytes = self.bytes.unwrap_or(cutting.bytes).min(max_bytes);
        cutting.strategy = self.strategy.unwrap_or_default();
        (cutting.adapter, cutting.redact) = (options.adapter, options.redact);
        Some(log::compress(log, &cutting).content).filter(|content| !content.trim().is_empty())
    }
}
