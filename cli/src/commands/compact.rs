//! `reckon compact` and `reckon retrieve`.

use super::Outcome;
use crate::context::Context;
use crate::error::{CliError, CliResult};

/// Fold a JSON list or a patch, keeping what is left out retrievable
#[derive(Debug, clap::Args)]
pub(crate) struct CompactArgs {}

pub(crate) fn run_compact(_args: CompactArgs, _context: &Context) -> CliResult<Outcome> {
    Err(CliError::usage("this command is not available", "See `reckon --help`."))
}

/// Print what a marker stands for
#[derive(Debug, clap::Args)]
pub(crate) struct RetrieveArgs {}

pub(crate) fn run_retrieve(_args: RetrieveArgs, _context: &Context) -> CliResult<Outcome> {
    Err(CliError::usage("this command is not available", "See `reckon --help`."))
}
