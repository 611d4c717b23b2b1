//! `reckon diagnose` and `reckon compress diagnose`.

use std::path::PathBuf;

use reckon_compress::log::{self, Adapter, Strategy};

use super::Outcome;
use super::input::{ExitArgs, InputArgs, read_baseline};
use super::lookup::LookupArgs;
use super::progress::Bar;
use super::values::{one_of, positive};
use crate::context::Context;
use crate::error::{CliError, CliResult};
use crate::operations::diagnose::{
    self, DEFAULT_OUTPUT_BYTES, Effort, ExcerptBudget, Request, Subject,
};
use crate::render::{self, Format};

const EXAMPLES: &str = "\
Examples:
  pytest > build.log 2>&1; reckon diagnose build.log
  go test ./... 2>&1 | reckon diagnose - --since origin/main
  reckon diagnose ci.log --baseline main.log --fail-on-new
  reckon diagnose ci.log --at 3f2a9c1 --format markdown";

const RETAINED_EXAMPLES: &str = "\
Examples:
  reckon compress build.log; reckon compress diagnose
  reckon compress diagnose 3f2a9c1 --format github";

/// Tie a failing log to the code that caused its failure
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Logs or test reports, also in a folder, a .gz or a .zip; - is standard input
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    report: ReportArgs,
    #[command(flatten, next_help_heading = "Input")]
    input: InputArgs,
    #[command(flatten, next_help_heading = "Excerpt of the log")]
    excerpt: ExcerptArgs,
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
    /// An earlier run, whose failures are known: a log or a report, a retained log's id, or `last`
    #[arg(long, value_name = "FILE|ID|last", value_hint = clap::ValueHint::AnyPath)]
    baseline: Option<PathBuf>,
    /// Exit with 1 if a failure is not in the baseline, or the run is not understood
    #[arg(long, requires = "baseline")]
    fail_on_new: bool,
    /// Coverage of each test: coverage.py's data or JSON with contexts, or LCOV with test names
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    coverage: Option<PathBuf>,
    #[command(flatten)]
    lookup: LookupArgs,
    /// The most bytes to print; the least telling detail goes first
    #[arg(long, value_name = "N", default_value_t = DEFAULT_OUTPUT_BYTES)]
    max_output_bytes: usize,
    /// Also write the features of every candidate to this file, for fitting the weights
    #[arg(long, value_name = "FILE", hide = true)]
    dump_table: Option<PathBuf>,
}

/// Giving any of these adds the compressed log to a diagnosis.
#[derive(Debug, clap::Args)]
struct ExcerptArgs {
    /// Also show the log, cut to this many lines
    #[arg(long, value_name = "N", value_parser = positive())]
    lines: Option<usize>,
    /// Also show the log, cut to this many bytes
    #[arg(long, value_name = "N", value_parser = positive())]
    bytes: Option<usize>,
    /// Also show the log, cut in this way
    #[arg(long, value_parser = one_of(Strategy::ALL, Strategy::name))]
    strategy: Option<Strategy>,
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let Args { files, report, input, excerpt: ExcerptArgs { lines, bytes, strategy } } = args;
    let read = || Ok(Subject::New { source: input.read(files, context)?, retain: input.retain() });
    report.run(read, input.options(), ExcerptBudget { lines, bytes, strategy }, context)
}

pub(crate) fn run_retained(args: RetainedArgs, context: &Context) -> CliResult<Outcome> {
    let RetainedArgs { id, report, exit, adapter, no_redact } = args;
    let mut reading = log::Options::default();
    (reading.exit, reading.adapter, reading.redact) = (exit.exit(), adapter, !no_redact);
    report.run(|| Ok(Subject::Retained(id)), reading, ExcerptBudget::default(), context)
}

impl ReportArgs {
    /// Checks the options before it reads, as a pipe can be read only once.
    fn run(
        self,
        read: impl FnOnce() -> CliResult<Subject>,
        reading: log::Options,
        excerpt: ExcerptBudget,
        context: &Context,
    ) -> CliResult<Outcome> {
        let Self {
            format,
            since,
            baseline,
            fail_on_new,
            coverage,
            lookup,
            max_output_bytes,
            dump_table,
        } = self;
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
        let coverage = coverage.as_deref().map(diagnose::read_coverage).transpose()?;
        let baseline = read_baseline(baseline.as_deref(), context)?;
        let request = Request {
            subject: read()?,
            options,
            exit,
            excerpt,
            max_output_bytes,
            baseline,
            coverage,
            effort: match format {
                _ if dump_table.is_some() => Effort::WithTable,
                Format::Human if !context.json && !context.full => Effort::Brief,
                _ => Effort::Usual,
            },
        };
        let diagnosed = diagnose::run(request, context.root(), &Bar::new(context))?;
        if let Some((path, table)) = dump_table.zip(diagnosed.table.as_ref()) {
            std::fs::write(&path, serde_json::json!(table).to_string())
                .map_err(|error| CliError::io("write", &path, &error))?;
        }
        let text =
            diagnosed.fit(|it| render::diagnosis(it, format, editor.as_ref(), context.screen()))?;
        let printed = context.print_styled(&text);
        diagnosed.retained.warnings().for_each(|warning| context.warn(warning));
        // A closed pipe is a quiet success, which must not hide a new failure.
        if fail_on_new && !diagnosed.diagnosis.baseline.is_some_and(|it| it.has_no_news()) {
            return Ok(Outcome::Negative);
        }
        printed.map(|()| Outcome::Done)
    }
}
