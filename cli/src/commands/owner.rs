//! `reckon owner`, and the options that it shares with a diagnosis.

use reckon_diagnose::Options;
use reckon_indexer::Refresh;

use super::Outcome;
use super::compress::positive;
use super::index::Bar;
use crate::context::Context;
use crate::error::CliResult;
use crate::render::{self, Editor};

const EXAMPLES: &str = "\
Examples:
  reckon owner src/cart.py:41
  reckon owner /home/runner/work/shop/shop/src/cart.py:41:9 --json

Exits with 1 if the location cannot be resolved.";

/// Show the symbol, callers, tests and history of one line
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A path as you or any tool would spell it, and a line
    #[arg(value_name = "PATH:LINE[:COL]", value_hint = clap::ValueHint::FilePath)]
    location: String,
    #[command(flatten)]
    lookup: LookupArgs,
    /// Leave credentials in the output
    #[arg(long)]
    no_redact: bool,
}

/// How to look a location up, and how much to tell of it.
#[derive(Debug, clap::Args)]
pub(super) struct LookupArgs {
    /// The revision that the line numbers come from [default: the working tree]
    #[arg(long, value_name = "REV")]
    at: Option<String>,
    /// The most entries in each list
    #[arg(long, value_name = "N", default_value_t = Options::default().limit, value_parser = positive())]
    limit: usize,
    /// Lines of source to show on each side of a location
    #[arg(long, value_name = "N", default_value_t = Options::default().context)]
    context: u32,
    /// Use the index as it is, even if it is stale or missing
    #[arg(long)]
    no_refresh: bool,
    /// What links open: vscode, cursor, zed, idea, file, or a URL with {path}, {line} and {column}
    #[arg(long, value_name = "NAME|TEMPLATE", env = "RECKON_EDITOR", hide_env_values = true)]
    editor: Option<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let editor = args.lookup.editor()?;
    let mut options = args.lookup.options();
    options.redact = !args.no_redact;
    let answer =
        reckon_diagnose::owner(context.folder(), &args.location, &options, &Bar::new(context))?;
    context.print_styled(&render::ownership(&answer, editor.as_ref(), context))?;
    Ok(if answer.location.is_some() { Outcome::Done } else { Outcome::Negative })
}

impl LookupArgs {
    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.limit = self.limit;
        options.context = self.context;
        options.refresh = if self.no_refresh { Refresh::Never } else { Refresh::Update };
        options.at.clone_from(&self.at);
        options
    }

    pub(super) fn editor(&self) -> CliResult<Option<Editor>> {
        Editor::chosen(self.editor.as_deref())
    }
}
