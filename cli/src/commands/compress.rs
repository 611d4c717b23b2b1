//! `reckon compress` and the commands on retained logs.

use super::{Outcome, diagnose};
use crate::context::Context;
use crate::error::{CliError, CliResult};

/// Cut a log to a budget without losing the failure
#[derive(Debug, clap::Args)]
#[command(subcommand_negates_reqs = true)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    Diagnose(diagnose::RetainedArgs),
}

pub(crate) fn run(args: Args, context: &Context) -> CliResult<Outcome> {
    match args.action {
        Some(Action::Diagnose(args)) => diagnose::run_retained(args, context),
        None => Err(CliError::usage("this command is not available", "See `reckon --help`.")),
    }
}
