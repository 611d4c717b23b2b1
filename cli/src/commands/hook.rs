//! `reckon hook`.

use std::io::{self, IsTerminal};

use super::Outcome;
use crate::context::Context;
use crate::error::CliResult;
use crate::hook::{self, LongOutput};

const ABOUT: &str = "\
An agent's client runs this after each shell command, with a payload on standard input.
`reckon init` sets that up. It always exits with 0.";

/// Give an agent the diagnosis of a command that just failed
#[derive(Debug, clap::Args)]
#[command(after_help = ABOUT)]
pub(crate) struct Args {
    /// Where the client allows it, replace a long failing output by the compressed one
    #[arg(long)]
    replace: bool,
}

pub(crate) fn run(args: &Args, context: &Context) -> CliResult<Outcome> {
    let long_output = if args.replace { LongOutput::Replace } else { LongOutput::Keep };
    if io::stdin().is_terminal() {
        context.note("An agent's client runs this command: see `reckon init --help`.");
    } else if let Some(reply) = hook::answer(io::stdin(), context.folder(), long_output) {
        // A client that has stopped listening must not be told that the hook failed.
        let _ = context.print_json(&reply);
    }
    Ok(Outcome::Done)
}
