//! The terminal's front end. A command's module has its arguments and prints its result.

mod affected;
mod compact;
mod completions;
mod compress;
mod diagnose;
mod directive;
mod hook;
mod index;
mod init;
mod input;
mod lookup;
mod mcp;
mod owner;
mod progress;
mod values;

use crate::context::{Context, Global};
use crate::error::CliResult;

const EXAMPLES: &str = "\
Examples:
  pytest > build.log 2>&1; reckon diagnose build.log
  cargo test 2>&1 | reckon compress - --lines 60
  reckon owner Cart.total
  reckon init claude

Exit status: 0 done, 1 a negative answer, 2 an error.";

/// Cut a failing log to a budget and tie the failure to the code that caused it
#[derive(Debug, clap::Parser)]
#[command(name = "reckon", bin_name = "reckon", version, after_help = EXAMPLES)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) global: Global,
}

/// How a command that ran to its end exits.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// Status 0, whatever the result says.
    Done,
    /// Status 1: the question was answered with no.
    Negative,
}

// The help text of each command is on its arguments' type.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Diagnose(diagnose::Args),
    Compress(compress::Args),
    Affected(affected::Args),
    Owner(owner::Args),
    Init(init::Args),
    Hook(hook::Args),
    Index(index::Args),
    Compact(compact::CompactArgs),
    Retrieve(compact::RetrieveArgs),
    CompactDirective(directive::CompactArgs),
    TrimDirective(directive::TrimArgs),
    Mcp(mcp::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn needs_much_memory(&self) -> bool {
        matches!(self, Self::Compress(_) | Self::Index(_))
    }

    pub(crate) fn run(self, context: &Context) -> CliResult<Outcome> {
        match self {
            Self::Diagnose(args) => diagnose::run(args, context),
            Self::Compress(args) => compress::run(args, context),
            Self::Affected(args) => affected::run(args, context),
            Self::Init(args) => init::run(args, context),
            Self::Hook(args) => hook::run(&args, context),
            Self::Owner(args) => owner::run(args, context),
            Self::Index(args) => index::run(args, context),
            Self::Compact(args) => compact::run_compact(args, context),
            Self::Retrieve(args) => compact::run_retrieve(args, context),
            Self::CompactDirective(args) => directive::run_compact(args, context),
            Self::TrimDirective(args) => directive::run_trim(args, context),
            Self::Mcp(args) => mcp::run(args, context),
            Self::Completions(args) => completions::run(args, context),
        }
    }
}
