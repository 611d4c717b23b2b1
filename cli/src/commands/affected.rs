//! `reckon affected`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use reckon_diagnose::Options;

use super::Outcome;
use super::progress::Bar;
use super::values::positive;
use crate::context::Context;
use crate::error::CliResult;
use crate::operations::affected::{self, RUNNERS, Request};
use crate::render::{self, Editor};

const EXAMPLES: &str = "\
Examples:
  reckon affected --since origin/main
  reckon affected src/cart.py --json
  reckon affected --runner pytest | sh";

/// Name the tests that a change may break, the likeliest first
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Files or folders to take as changed [default: the branch and uncommitted edits]
    #[arg(value_name = "PATH", value_hint = clap::ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
    /// The change is what came after this revision [default: where the branch began]
    #[arg(long, value_name = "REV")]
    since: Option<String>,
    /// The most tests to name; files are always named in full [default: 20 tests]
    #[arg(long, value_name = "N", value_parser = positive())]
    limit: Option<usize>,
    /// Print a command that runs those files, or with --limit only those tests
    #[arg(long, value_name = "NAME", value_parser = PossibleValuesParser::new(RUNNERS.map(|(name, _)| name)))]
    runner: Option<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let Args { paths, since, limit, runner } = args;
    let mut options = Options::default();
    options.since = since;
    let wants_command = runner.is_some() && !context.json;
    let editor = Editor::chosen(std::env::var("RECKON_EDITOR").ok().as_deref())?;
    let request = Request { paths, options, limit, runner };
    let answer = affected::run(request, context.folder(), &Bar::new(context))?;
    if !wants_command {
        context.print_styled(&render::affected(&answer, editor.as_ref(), context.screen()))?;
        return Ok(Outcome::Done);
    }
    answer.notes.iter().for_each(|note| context.note(note));
    match &answer.command {
        Some(command) => context.print(&format!("{command}\n"))?,
        None => context.note("No test of this runner is affected."),
    }
    Ok(Outcome::Done)
}
