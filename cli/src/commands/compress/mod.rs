//! `reckon compress` and the commands on retained logs.

mod retained;

use std::path::PathBuf;

use reckon_compress::log::{Compression, Options, Status, Strategy};

use super::input::{InputArgs, read_baseline};
use super::values::{one_of, positive};
use super::{Outcome, diagnose};
use crate::context::Context;
use crate::error::{CliError, CliResult};
use crate::operations::compress::{self, Compressed};

/// Cut a log to a budget without losing the failure
#[derive(Debug, clap::Args)]
#[command(subcommand_negates_reqs = true, subcommand_precedence_over_arg = true, after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// Logs or test reports, also in a folder, a .gz or a .zip; - is standard input
    #[arg(required = true, value_name = "FILE", value_hint = clap::ValueHint::AnyPath)]
    files: Vec<PathBuf>,
    /// Lines to show around each signal
    #[arg(long, value_name = "N")]
    context: Option<usize>,
    /// A run that passed, whose lines lose rank: a log, a retained log's id, or `last`
    #[arg(long, value_name = "FILE|ID|last", value_hint = clap::ValueHint::AnyPath)]
    baseline: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    input: InputArgs,
}

const EXAMPLES: &str = "\
Examples:
  pytest > build.log 2>&1; reckon compress build.log --exit-code $?
  cargo test 2>&1 | reckon compress - --lines 60 --bytes 4096
  reckon compress read --start 120 --end 180
  reckon compress read --grep 'KeyError|refused'";

/// How much of a log to keep, and which part.
#[derive(Debug, clap::Args)]
pub(crate) struct BudgetArgs {
    /// The most lines of content, markers included
    #[arg(long, value_name = "N", default_value_t = Options::default().lines, value_parser = positive())]
    lines: usize,
    /// The most bytes of content, markers included
    #[arg(long, value_name = "N", default_value_t = Options::default().bytes, value_parser = positive())]
    bytes: usize,
    /// What to keep
    #[arg(long, default_value = "smart", value_parser = one_of(Strategy::ALL, Strategy::name))]
    strategy: Strategy,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    Diagnose(diagnose::RetainedArgs),
    Read(retained::ReadArgs),
    /// List the retained logs, the latest first
    List,
    Delete(retained::DeleteArgs),
    Prune(retained::PruneArgs),
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let mut options = args.input.options();
    BudgetArgs { lines: options.lines, bytes: options.bytes, strategy: options.strategy } =
        args.budget;
    options.context = args.context;
    // clap's own check would also refuse a global option, as in `compress --json list`.
    let is_bare = args.files.is_empty()
        && args.baseline.is_none()
        && args.input.has_default_source()
        && options == Options::default();
    match args.action {
        Some(_) if !is_bare => {
            return Err(CliError::usage(
                "a log or an option stands before the subcommand, which would ignore it",
                "Put options after the subcommand. To diagnose a file, run `reckon diagnose FILE`.",
            ));
        }
        Some(Action::Diagnose(args)) => return diagnose::run_retained(args, context),
        Some(Action::Read(args)) => return retained::run_read(&args, context),
        Some(Action::List) => retained::run_list(context)?,
        Some(Action::Delete(args)) => retained::run_delete(&args, context)?,
        Some(Action::Prune(args)) => retained::run_prune(&args, context)?,
        None => {
            let baseline = read_baseline(args.baseline.as_deref(), context)?;
            let source = args.input.read(args.files, context)?;
            if source.is_binary() {
                context.warn(
                    "the input is not text; unpack it first, unless it is a .gz or a .zip of logs",
                );
            }
            let request =
                compress::Request { source, options, baseline, retain: args.input.retain() };
            print(&compress::run(request, context.root())?, context)?;
        }
    }
    Ok(Outcome::Done)
}

/// The content alone goes to stdout, so that what a pipe receives is within the budget.
fn print(result: &Compressed, context: &Context) -> CliResult<()> {
    let Compression { status, content, source, budget, fidelity, .. } = &result.compression;
    if context.json {
        context.print_json(result)?;
    } else {
        context.print(content)?;
        if source.bytes == 0 {
            context
                .note("The log is empty. Did the command write to stderr? Capture it with 2>&1.");
        } else if *status != Status::Complete {
            let mut note = format!(
                "{} lines cut to {} ({} bytes).",
                source.lines, budget.used_lines, budget.used_bytes
            );
            if let Some(id) = result.compression.artifact_id {
                note += &format!(
                    " Read more: reckon compress read {} --start N --end N",
                    id.prefix(12)
                );
            }
            context.note(note);
        }
        if let Some(first) = fidelity.unpreserved.first() {
            context.warn(format_args!(
                "{} of {} signals did not fit, the most important on line {}; raise --lines and --bytes",
                fidelity.detected - fidelity.preserved,
                fidelity.detected,
                first.start_line,
            ));
        }
    }
    if !result.reasons.is_empty() {
        context
            .warn("omitted-input: a part of the input was not kept; line numbers count what was");
    }
    result.retained.warnings().for_each(|warning| context.warn(warning));
    Ok(())
}
