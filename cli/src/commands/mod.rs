//! One module a command: its arguments, and the request and result it shares with MCP.

pub(crate) mod compact;
mod completions;
pub(crate) mod compress;
pub(crate) mod diagnose;
pub(crate) mod directive;
pub(crate) mod index;
mod mcp;
mod owner;

use std::path::Path;

use crate::context::Context;
use crate::error::CliResult;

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
    Owner(owner::Args),
    Index(index::Args),
    Compact(compact::CompactArgs),
    Retrieve(compact::RetrieveArgs),
    CompactDirective(directive::CompactArgs),
    TrimDirective(directive::TrimArgs),
    Mcp(mcp::Args),
    Completions(completions::Args),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> CliResult<Outcome> {
        match self {
            Self::Diagnose(args) => diagnose::run(args, context),
            Self::Compress(args) => compress::run(args, context),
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

/// Where a temporary file must be, to be renamed to `path`.
fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
