//! `reckon mcp`.

use super::Outcome;
use crate::context::Context;
use crate::error::CliResult;

const EXAMPLES: &str = "\
Examples:
  claude mcp add reckon -- reckon mcp
  codex mcp add reckon -- reckon mcp";

/// Serve an agent over the Model Context Protocol, on standard input and output
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {}

pub(crate) fn run(Args {}: Args, context: &Context) -> CliResult<Outcome> {
    if context.stdout_is_terminal {
        context.note("Waiting for an MCP client. An agent starts this command: see --help.");
    }
    crate::mcp::serve(context.root())?;
    Ok(Outcome::Done)
}
