//! `reckon diagnose` and `reckon compress diagnose`.

use std::path::{Path, PathBuf};

use reckon_compress::log::{self, Adapter, Exit, Log, Source, Strategy};
use reckon_diagnose::{DiagnoseError, Diagnosis, PartialReason};
use reckon_indexer::Progress;

use super::Outcome;
use super::compress::{ExitArgs, InputArgs, load, one_of, positive, with_retention};
use super::index::Bar;
use super::owner::LookupArgs;
use crate::context::Context;
use crate::error::{CliError, CliResult, from_library_error};
use crate::render::{self, Format, Report};

from_library_error!(DiagnoseError);

pub(crate) const DEFAULT_OUTPUT_BYTES: usize = 16_384;
/// How much of the log is shown unasked, when no failure was recognised in it.
const FALLBACK_LINES: usize = 30;
/// An excerpt gets a third of the output budget, so that it still fits once it is quoted or escaped.
const EXCERPT_SHARE: usize = 3;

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
    #[command(flatten)]
    exit: ExitArgs,
    /// The runner whose format to read; the generic one always runs too
    #[arg(long, default_value = "auto", value_parser = one_of(Adapter::ALL, Adapter::name))]
    adapter: Adapter,
    /// Leave credentials in the output
    #[arg(long)]
    no_redact: bool,
}

#[derive(Debug, clap::Args)]
struct ReportArgs {
    /// Who or what reads the output; for JSON, give --json instead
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
    let RetainedArgs { id, report, exit, adapter, no_redact } = args;
    let mut reading = log::Options::default();
    (reading.exit, reading.adapter, reading.redact) = (exit.exit(), adapter, !no_redact);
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
        let mut diagnosis = reckon_diagnose::diagnose(root, &log, &options, progress)?;
        // A step after the last test, such as a coverage check, can fail a run that says it passed.
        if exit.signal.is_some() || exit.code.is_some_and(|code| code != 0) {
            diagnosis.outcome = log::Outcome::Failed;
        }
        let mut reading = log::Options::default();
        (reading.adapter, reading.redact) = (options.adapter, options.redact);
        reading.exit = exit.clone();
        let excerpt = match not_a_log(&source).filter(|_| diagnosis.failures.is_empty()) {
            Some(why) => {
                diagnosis.notes.insert(0, why.to_owned());
                None
            }
            None => excerpt.cut(&log, &diagnosis, reading, max_output_bytes / EXCERPT_SHARE),
        };
        Ok((diagnosis, excerpt))
    };
    let (result, retained) = with_retention(&source, retain, root, work)?;
    let (mut diagnosis, excerpt) = result?;
    diagnosis.artifact_id = known_id.or(retained.id);
    Ok(Diagnosed { diagnosis, exit, excerpt, not_retained: retained.problem, max_output_bytes })
}

fn not_a_log(source: &Source) -> Option<&'static str> {
    if source.bytes().is_empty() {
        return Some("The log is empty. Capture stderr too, with `2>&1`.");
    }
    source.is_binary().then_some("The input is not text. If it is an archive, unpack it.")
}

impl Diagnosed {
    /// The fullest rendering within the output budget.
    pub(crate) fn fit(&self, render: impl Fn(Report<'_>) -> String) -> CliResult<String> {
        let (exit, not_retained) = (&self.exit, self.not_retained.as_deref());
        let fit = |diagnosis: &Diagnosis, excerpt| {
            diagnosis.fit(self.max_output_bytes, |diagnosis| {
                render(Report { diagnosis, exit, excerpt, not_retained })
            })
        };
        match fit(&self.diagnosis, self.excerpt.as_deref()) {
            Err(_) if self.excerpt.is_some() => {
                let mut without_excerpt = self.diagnosis.clone();
                without_excerpt.reserve(PartialReason::ContextBudget);
                Ok(fit(&without_excerpt, None)?)
            }
            fitted => Ok(fitted?),
        }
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
        if excerpt != ExcerptBudget::default()
            && !matches!(format, Format::Human | Format::Markdown)
        {
            let hint =
                "Leave out --lines, --bytes and --strategy, or run `reckon compress` as well.";
            return Err(CliError::usage(
                "this format has no place for an excerpt of the log",
                hint,
            ));
        }
        let editor = lookup.editor()?;
        let log::Options { adapter, redact, exit, .. } = reading;
        let mut options = lookup.options();
        (options.since, options.adapter, options.redact) = (since, adapter, redact);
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
        mut cutting: log::Options,
        max_bytes: usize,
    ) -> Option<String> {
        let is_explained =
            !diagnosis.failures.is_empty() || diagnosis.outcome == log::Outcome::Passed;
        let lines = match (*self == Self::default(), is_explained) {
            (true, true) => return None,
            (true, false) => FALLBACK_LINES,
            (false, _) => self.lines.unwrap_or(cutting.lines),
        };
        cutting.lines = lines;
        cutting.bytes = self.bytes.unwrap_or(cutting.bytes).min(max_bytes);
        cutting.strategy = self.strategy.unwrap_or_default();
        Some(log::compress(log, &cutting).content).filter(|content| !content.trim().is_empty())
    }
}
