//! `reckon compress read`, `list`, `delete` and `prune`.

use std::time::Duration;

use jiff::{Span, SpanRelativeTo};
use reckon_compress::log::search::Found;
use reckon_compress::log::{Position, ReadOptions, View};
use reckon_compress::store::Retention;

use crate::commands::Outcome;
use crate::commands::compact::print_list;
use crate::commands::values::positive;
use crate::context::Context;
use crate::error::CliResult;
use crate::operations::retained::{self, Deleted, Listed, Read, Searched};

/// Read or search lines of a retained log
#[derive(Debug, clap::Args)]
pub(super) struct ReadArgs {
    /// The log's id or a unique start of it [default: the log compressed last]
    id: Option<String>,
    /// The first line
    #[arg(long, value_name = "N", default_value_t = 1)]
    start: u32,
    /// The last line [default: the log's last]
    #[arg(long, value_name = "N")]
    end: Option<u32>,
    /// Print only the lines that match this regular expression; exit with 1 if none does
    #[arg(long, value_name = "PATTERN", allow_hyphen_values = true, conflicts_with_all = ["raw", "offset"])]
    grep: Option<String>,
    /// Lines to show on each side of a match [default: 2 lines]
    #[arg(long, value_name = "N", requires = "grep")]
    context: Option<u32>,
    /// The most bytes to print
    #[arg(long, value_name = "N", default_value_t = ReadOptions::default().bytes, value_parser = positive())]
    bytes: usize,
    /// Skip this many bytes of the first line, to continue a very long one
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: usize,
    /// Print the original bytes, with their control codes and credentials
    #[arg(long)]
    raw: bool,
    /// Leave credentials in the output
    #[arg(long)]
    no_redact: bool,
}

/// Delete a retained log
#[derive(Debug, clap::Args)]
pub(super) struct DeleteArgs {
    /// All 64 digits of the log's id
    id: String,
}

/// Delete retained logs by age or total size
#[derive(Debug, clap::Args)]
#[command(after_help = "With neither option, logs older than 7 days are deleted.")]
pub(super) struct PruneArgs {
    /// Delete logs older than this, such as 12h or 30d
    #[arg(long, value_name = "AGE", value_parser = parse_age)]
    older_than: Option<Duration>,
    /// Delete the oldest logs until the rest fit in this many bytes
    #[arg(long, value_name = "N")]
    max_total_bytes: Option<u64>,
}

pub(super) fn run_read(args: &ReadArgs, context: &Context) -> CliResult<Outcome> {
    let view = match args {
        ReadArgs { raw: true, .. } => View::Raw,
        ReadArgs { no_redact: true, .. } => View::Unredacted,
        _ => View::Redacted,
    };
    let mut options = ReadOptions::default();
    options.start = Position { line: args.start, offset: args.offset };
    (options.end_line, options.bytes, options.view) = (args.end, args.bytes, view);
    let (id, root) = (args.id.as_deref(), context.root());
    match &args.grep {
        Some(pattern) => {
            print_matches(&retained::grep(id, pattern, args.context, options, root)?, context)
        }
        None => {
            print_lines(&retained::read(id, options, root)?, view, context).map(|()| Outcome::Done)
        }
    }
}

fn print_matches(result: &Searched, context: &Context) -> CliResult<Outcome> {
    let Found { content, matches, shown, next_line, .. } = &result.found;
    if context.json {
        context.print_json(result)?;
    } else {
        context.print(content)?;
        if let Some(line) = next_line {
            context
                .note(format_args!("{shown} of {matches} matches. Continue with --start {line}"));
        } else if *matches == 0 {
            context.note("No line matches.");
        }
    }
    Ok(if *matches > 0 { Outcome::Done } else { Outcome::Negative })
}

fn print_lines(result: &Read, view: View, context: &Context) -> CliResult<()> {
    if context.json {
        return context.print_json(result);
    }
    match view {
        View::Raw => context.print_bytes(&result.excerpt.content)?,
        _ => context.print(&String::from_utf8_lossy(&result.excerpt.content))?,
    }
    match result.excerpt.next {
        Some(Position { line, offset: 0 }) => {
            context.note(format_args!("Continue with --start {line}"))
        }
        Some(Position { line, offset }) => {
            context.note(format_args!("\nContinue with --start {line} --offset {offset}"))
        }
        None => {}
    }
    Ok(())
}

pub(super) fn run_list(context: &Context) -> CliResult<()> {
    let rows = retained::list(context.root())?;
    if print_list(context, "compress-list", &rows)? {
        return Ok(());
    }
    if rows.is_empty() {
        context.note("No log is retained here. `reckon compress FILE` retains one.");
    }
    let line = |row: &Listed| {
        format!("{}  {}  {:>8} bytes\n", row.artifact_id, row.retained_at, row.bytes)
    };
    context.print(&rows.iter().map(line).collect::<String>())
}

pub(super) fn run_delete(args: &DeleteArgs, context: &Context) -> CliResult<()> {
    print_deleted(&retained::delete(&args.id, context.root())?, context)
}

pub(super) fn run_prune(args: &PruneArgs, context: &Context) -> CliResult<()> {
    let default_age = args.max_total_bytes.is_none().then_some(Duration::from_hours(7 * 24));
    let mut retention = Retention::default();
    retention.max_age = args.older_than.or(default_age);
    retention.max_total_bytes = args.max_total_bytes;
    print_deleted(&retained::prune(retention, context.root())?, context)
}

fn print_deleted(result: &Deleted, context: &Context) -> CliResult<()> {
    match result.deleted.len() {
        _ if context.json => context.print_json(result),
        1 => context.print("Deleted 1 log.\n"),
        count => context.print(&format!("Deleted {count} logs.\n")),
    }
}

fn parse_age(text: &str) -> Result<Duration, String> {
    let age =
        text.parse::<Span>().and_then(|span| span.to_duration(SpanRelativeTo::days_are_24_hours()));
    age.and_then(Duration::try_from)
        .map_err(|_| "give a number and a unit, such as 30m, 12h or 7d".into())
}
