//! `reckon index`: builds, checks and moves the call graph.

use super::Outcome;
use crate::context::Context;
use crate::error::{CliError, CliResult};

/// Build or update the index of symbols, calls and tests
#[derive(Debug, clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_args: Args, _context: &Context) -> CliResult<Outcome> {
    Err(CliError::usage("this command is not available", "See `reckon --help`."))
}
