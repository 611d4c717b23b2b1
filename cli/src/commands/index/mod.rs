//! `reckon index`: builds, checks and moves the call graph.

mod export;
mod report;

use std::io::Read;
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use reckon_indexer::git::{GitError, Repo, Snapshot};
use reckon_indexer::{Index, IndexError, IndexState, Phase, Progress, Refresh};

use self::report::Report;
use super::Outcome;
use super::compact::print_list;
use crate::context::Context;
use crate::error::{CliError, CliResult, from_library_error};

from_library_error!(GitError, IndexError);

const EXAMPLES: &str = "\
Examples:
  reckon index                          build the index, or take in what changed
  reckon index --check                  exit with 1 if it is stale or missing
  reckon index --export reckon.index    save it for a CI cache
  reckon index --import reckon.index    start from that, parsing only what differs
  reckon index edges                    list every call";

/// Build or update the index of symbols, calls and tests
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub(crate) struct Args {
    #[command(subcommand)]
    list: Option<List>,
    /// Write nothing, and exit with 1 if the index is stale or missing
    #[arg(long, conflicts_with_all = ["rebuild", "export", "import"])]
    check: bool,
    /// Discard the index and build it anew
    #[arg(long, conflicts_with = "import")]
    rebuild: bool,
    /// Also save the index to FILE, which must be new or an earlier export
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Start from an export, parsing only the files that differ
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
enum List {
    /// List every call edge, one JSON object a line
    Edges,
}

/// Shows indexing on a terminal.
pub(crate) struct Bar(ProgressBar);

impl Bar {
    pub(crate) fn new(context: &Context) -> Self {
        Self(context.progress_bar("Indexing"))
    }
}

impl Progress for Bar {
    fn advance(&self, phase: Phase, done: usize, total: usize) {
        // A few files take less time than drawing them would.
        const MIN_FILES: usize = 50;
        if total < MIN_FILES {
            return;
        }
        if done == 1 {
            self.0.set_length(total as u64);
            self.0.set_message(if phase == Phase::Parsing { "Parsing" } else { "Linking" });
        }
        self.0.set_position(done as u64);
    }
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let repo = Repo::discover(context.folder())?;
    if let Some(List::Edges) = args.list {
        return edges(&repo, context);
    }
    args.export.as_deref().map(export::check_target).transpose()?;
    let refresh = match args {
        Args { check: true, .. } => Refresh::Never,
        Args { rebuild: true, .. } => Refresh::Rebuild,
        _ => Refresh::Update,
    };
    let import = args.import.map(|path| context.open(&path)).transpose()?;
    let report = update(&repo, refresh, import, args.export.as_deref(), &Bar::new(context))?;
    if context.json {
        context.print_json(&report)?;
    } else {
        context.print(&report.describe(refresh))?;
        if let Some(path) = &args.export {
            context.note(format_args!("Exported to {}.", path.display()));
        }
    }
    Ok(if report.state == IndexState::Fresh { Outcome::Done } else { Outcome::Negative })
}

/// The operation that MCP shares. [`Refresh::Never`] is a check.
pub(crate) fn report(repo: &Repo, refresh: Refresh, progress: &dyn Progress) -> CliResult<Report> {
    update(repo, refresh, None, None, progress)
}

fn update(
    repo: &Repo,
    refresh: Refresh,
    import: Option<Box<dyn Read>>,
    export: Option<&Path>,
    progress: &dyn Progress,
) -> CliResult<Report> {
    let snapshot = repo.snapshot()?;
    let index = match import {
        Some(import) => Index::import(repo, &snapshot, import, progress)?,
        None => Index::open(repo, &snapshot, refresh, progress)?,
    };
    let read = |index: &Index| {
        Ok((Report::new(index, &snapshot)?, export.map(|_| index.export()).transpose()?))
    };
    let (index, (report, exported)) = match refresh {
        Refresh::Never => read(&index).map(|answer| (index, answer))?,
        _ => mending(index, repo, &snapshot, progress, read)?,
    };
    match (export.zip(exported), index.unstored()) {
        (Some((path, bytes)), _) => export::write(path, &bytes)?,
        // An index that is neither stored nor exported is of no use.
        (None, Some(problem)) => {
            return Err(CliError::new(problem.code(), problem, problem.hint()));
        }
        (None, None) => {}
    }
    Ok(report)
}

fn edges(repo: &Repo, context: &Context) -> CliResult<Outcome> {
    let snapshot = repo.snapshot()?;
    let bar = Bar::new(context);
    let index = Index::open(repo, &snapshot, Refresh::Update, &bar)?;
    // The index is dropped before printing, so that a slow reader holds up no other process.
    let (_, edges) = mending(index, repo, &snapshot, &bar, Index::call_edges)?;
    drop(bar);
    if !print_list(context, "index-edges", &edges)? {
        let lines = edges.iter().filter_map(|edge| serde_json::to_string(edge).ok());
        context.print_json_text(&lines.map(|line| line + "\n").collect::<String>())?;
    }
    Ok(Outcome::Done)
}

/// Asks a question of the index, rebuilding it if that finds it damaged.
fn mending<T>(
    index: Index,
    repo: &Repo,
    snapshot: &Snapshot,
    progress: &dyn Progress,
    ask: impl Fn(&Index) -> Result<T, IndexError>,
) -> Result<(Index, T), IndexError> {
    match ask(&index) {
        Err(IndexError::Damaged(_)) => {
            drop(index);
            let rebuilt = Index::open(repo, snapshot, Refresh::Rebuild, progress)?;
            ask(&rebuilt).map(|answer| (rebuilt, answer))
        }
        answer => Ok((index, answer?)),
    }
}
