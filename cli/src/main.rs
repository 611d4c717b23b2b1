//! The `reckon` command: arguments, rendering and the MCP gateway over the library crates.

mod commands;
mod config;
mod context;
mod error;
mod hook;
mod inert;
mod mcp;
mod model;
mod operations;
mod render;
mod wire;

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clap::Parser;

use crate::commands::{Cli, Outcome};
use crate::context::Context;
use crate::error::CliError;
use crate::operations::pipe;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && asks_for_json() => {
            return report(&usage_error(&error), true);
        }
        Err(error) => error.exit(),
    };
    if cli.command.needs_much_memory() {
        release_large_blocks_at_once();
    }
    let json = cli.global.json;
    match Context::new(cli.global).and_then(|context| cli.command.run(&context)) {
        Ok(_) if pipe::was_interrupted() => ExitCode::from(pipe::INTERRUPTED_STATUS),
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Negative) => ExitCode::from(1),
        Err(error) => {
            let status = report(&error, json);
            pipe::drain();
            status
        }
    }
}

/// By default mimalloc keeps freed memory for a second, which is most of a run and a tenth of its peak.
/// Giving it back costs time, so the quick commands do not.
#[expect(unsafe_code, reason = "the allocator's options can only be set through a foreign call")]
fn release_large_blocks_at_once() {
    use libmimalloc_sys::{mi_option_arena_purge_immediate_size, mi_option_set_default};
    const LARGE_KIB: std::ffi::c_long = 512;
    // SAFETY: the call is not thread-safe, and no other thread has started.
    unsafe { mi_option_set_default(mi_option_arena_purge_immediate_size, LARGE_KIB) }
}

/// A program that passed `--json` expects it even when the rest of its arguments are wrong.
fn asks_for_json() -> bool {
    std::env::args_os().take_while(|arg| arg != "--").any(|arg| arg == "--json")
}

fn usage_error(error: &clap::Error) -> CliError {
    let text = error.to_string();
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    CliError::usage(cause, "Run the command with --help to see its options.")
}

/// Shows the error and gives the exit status.
fn report(error: &CliError, json: bool) -> ExitCode {
    if error.is_closed_pipe() {
        return ExitCode::SUCCESS;
    }
    // With the stream itself broken, the status is all that is left to report with.
    let _ = if json {
        writeln!(io::stdout(), "{}", inert::json(&error.to_json()))
    } else {
        let (red, bold) = (AnsiColor::Red.on_default().bold(), Style::new().bold());
        let (message, hint) = (inert::text(&error.message), inert::text(&error.hint));
        writeln!(anstream::stderr(), "{red}error:{red:#} {message}\n{bold}hint:{bold:#} {hint}")
    };
    ExitCode::from(2)
}
