//! `reckon compact-directive` and `reckon trim-directive`.

use super::Outcome;
use crate::context::Context;
use crate::error::{CliError, CliResult};

/// Compact the middle of a conversation by a directive
#[derive(Debug, clap::Args)]
pub(crate) struct CompactArgs {}

pub(crate) fn run_compact(_args: CompactArgs, _context: &Context) -> CliResult<Outcome> {
    Err(CliError::usage("this command is not available", "See `reckon --help`."))
}

/// Trim a whole conversation by a directive
#[derive(Debug, clap::Args)]
pub(crate) struct TrimArgs {}

pub(crate) fn run_trim(_args: TrimArgs, _context: &Context) -> CliResult<Outcome> {
    Err(CliError::usage("this command is not available", "See `reckon --help`."))
}
