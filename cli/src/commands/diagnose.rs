//! `reckon diagnose` and `reckon compress diagnose`.

use super::Outcome;
use crate::context::Context;
use crate::error::{CliError, CliResult};

/// Tie a retained log to the code that caused its failure
#[derive(Debug, clap::Args)]
pub(crate) struct RetainedArgs {}

pub(crate) fn run_retained(_args: RetainedArgs, _context: &Context) -> CliResult<Outcome> {
    Err(CliError::usage("this command is not available", "See `reckon --help`."))
}
