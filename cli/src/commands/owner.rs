//! `reckon owner`.

use super::Outcome;
use super::lookup::LookupArgs;
use super::progress::Bar;
use super::values::positive;
use crate::context::Context;
use crate::error::CliResult;
use crate::operations::owner;
use crate::render;

const EXAMPLES: &str = "\
Examples:
  reckon owner src/cart.py:41
  reckon owner Cart.total --depth 3
  reckon owner /home/runner/work/shop/shop/src/cart.py:41:9 --json

Exits with 1 if nothing, or more than one thing, fits.";

/// Show the callers, tests and history of a line or a symbol
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// PATH:LINE[:COL], PATH:LINE-LINE, a file, a symbol's name or identity, or a test's id
    #[arg(value_name = "WHAT", value_hint = clap::ValueHint::FilePath)]
    location: String,
    /// How many calls deep to list callers and dependencies
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = positive())]
    depth: usize,
    #[command(flatten)]
    lookup: LookupArgs,
    /// Leave credentials in the output
    #[arg(long)]
    no_redact: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    let editor = args.lookup.editor()?;
    let mut options = args.lookup.options();
    (options.redact, options.depth) = (!args.no_redact, args.depth);
    let request = owner::Request { location: args.location, options };
    let answer = owner::run(&request, context.folder(), &Bar::new(context))?;
    context.print_styled(&render::ownership(&answer, editor.as_ref(), context.screen()))?;
    Ok(if answer.location.is_some() { Outcome::Done } else { Outcome::Negative })
}
