//! The `reckon` command: arguments, rendering and the MCP gateway over the library crates.

mod args;
mod commands;
mod config;
mod context;
mod error;
mod inert;
mod mcp;
mod model;
mod render;

use std::process::ExitCode;

use clap::Parser;

use crate::args::Cli;
use crate::commands::Outcome;
use crate::context::Context;
use crate::error::CliError;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && asks_for_json() => {
            return CliError::from(error).report(true);
        }
        Err(error) => error.exit(),
    };
    let json = cli.global.json;
    match Context::new(cli.global).and_then(|context| cli.command.run(&context)) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Negative) => ExitCode::from(1),
        Err(error) => error.report(json),
    }
}

/// A program that passed `--json` expects it even when the rest of its arguments are wrong.
fn asks_for_json() -> bool {
    std::env::args_os().take_while(|arg| arg != "--").any(|arg| arg == "--json")
}
