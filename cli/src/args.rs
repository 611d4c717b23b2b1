//! The top of the command line. Each command's own options are in its module.

use std::path::PathBuf;

use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  pytest > build.log 2>&1; reckon diagnose build.log
  cargo test 2>&1 | reckon compress - --lines 60
  reckon owner src/cart.py:41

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

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Global {
    /// Run as if started in DIR
    #[arg(short = 'C', global = true, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub(crate) folder: Option<PathBuf>,
    /// Print the result, or the error, as JSON
    #[arg(long, global = true)]
    pub(crate) json: bool,
    /// When to print colour and terminal links
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub(crate) color: clap::ColorChoice,
    /// Fold the output of the list commands that reckon.toml names
    #[arg(long, global = true)]
    pub(crate) compact: bool,
    /// Print diagnoses, lists and patches whole
    #[arg(long, global = true)]
    pub(crate) full: bool,
}
