//! Decides whether a list command prints JSON, the compact form or its normal output.

use std::env;

use serde::Serialize;

use super::print_folded;
use crate::config::{Config, Stages};
use crate::context::Context;
use crate::error::{CliError, CliResult};
use crate::operations::compact::fold_whole;

/// Prints the rows of a list command if JSON or the compact form is wanted. `false` leaves them to
/// the command's normal output. `command` is its words joined by `-`.
pub(crate) fn print_list(
    context: &Context,
    command: &str,
    rows: &[impl Serialize],
) -> CliResult<bool> {
    if context.json {
        return context.print_json_indented(&rows).map(|()| true);
    }
    if context.full {
        return Ok(false);
    }
    let output = Config::load(context.root())?.output;
    let is_wanted = context.compact || (output.compact_for_agents && caller_is_agent(context));
    if !is_wanted || !output.compact_commands.iter().any(|listed| listed == command) {
        return Ok(false);
    }
    let list = serde_json::to_string(rows)
        .map_err(|error| CliError::new("internal", error, "Run it with --full."))?;
    let line = list + "\n";
    print_folded(&fold_whole(&line, &output, Stages::default(), context.root()), context)
        .map(|()| true)
}

/// Editor extensions export `CLAUDECODE` into terminals that people type in, too.
fn caller_is_agent(context: &Context) -> bool {
    env::var_os("RECKON_AGENT").is_some_and(|name| !name.is_empty())
        || (env::var_os("CLAUDECODE").is_some_and(|flag| flag == "1")
            && !context.stdout_is_terminal)
}
