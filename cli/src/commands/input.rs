//! The arguments of the commands that take a log.

use std::path::{Path, PathBuf};

use reckon_compress::log::intake::Oversize;
use reckon_compress::log::{Adapter, Exit, InputLimit, Options, Source};

use super::values::one_of;
use crate::context::Context;
use crate::error::{CliError, CliResult};
use crate::operations::baseline::Baseline;
use crate::operations::input::{Bounds, Input};
use crate::operations::retained;

/// The options of every command that takes a log.
#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    #[command(flatten)]
    exit: ExitArgs,
    /// The runner whose format to read; the generic one always runs too
    #[arg(long, default_value = "auto", value_parser = one_of(Adapter::ALL, Adapter::name))]
    adapter: Adapter,
    /// Read JSON Lines of {"stream":"stdout"|"stderr","text":"..."}
    #[arg(long)]
    events: bool,
    /// Do not keep the log under .reckon/output/
    #[arg(long)]
    no_retain: bool,
    /// Leave credentials in the output
    #[arg(long)]
    no_redact: bool,
    /// Refuse a larger log; at most 67108864
    #[arg(long, value_name = "N", default_value_t = InputLimit::DEFAULT.bytes())]
    max_input_bytes: u64,
    /// Of a larger log, keep the start, the end and the lines around errors
    #[arg(long, conflicts_with = "events")]
    any_size: bool,
}

/// How the command ended, which a log does not say.
#[derive(Debug, clap::Args)]
pub(crate) struct ExitArgs {
    /// The exit code of the command that wrote the log
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    exit_code: Option<i64>,
    /// The signal that ended that command
    #[arg(long, value_name = "NAME")]
    signal: Option<String>,
}

impl ExitArgs {
    pub(crate) fn exit(&self) -> Exit {
        Exit { code: self.exit_code, signal: self.signal.clone() }
    }
}

impl InputArgs {
    pub(crate) fn read(&self, paths: Vec<PathBuf>, context: &Context) -> CliResult<Source> {
        let limit = InputLimit::new(self.max_input_bytes)?;
        let oversize = if self.any_size { Oversize::Sieve } else { Oversize::Refuse };
        let input = match &paths[..] {
            [file] if self.events => Input::EventsFile(file.clone()),
            _ if self.events => {
                return Err(CliError::usage("--events takes one file", "Join them first."));
            }
            _ => Input::Paths(paths),
        };
        let source = input.read_logs(Bounds { limit, oversize }, context.root());
        if source.is_err() && self.retain() {
            retained::note_miss(context.root());
        }
        source
    }

    pub(crate) fn retain(&self) -> bool {
        !self.no_retain
    }

    /// The adapter, the exit and the redaction as given, with the default budget.
    pub(crate) fn options(&self) -> Options {
        let mut options = Options::default();
        options.exit = self.exit.exit();
        (options.adapter, options.redact) = (self.adapter, !self.no_redact);
        options
    }

    /// Whether the log is read and retained as by default.
    pub(super) fn has_default_source(&self) -> bool {
        !self.events
            && !self.no_retain
            && !self.any_size
            && self.max_input_bytes == InputLimit::DEFAULT.bytes()
    }
}

pub(super) fn read_baseline(name: Option<&Path>, context: &Context) -> CliResult<Option<Baseline>> {
    name.map(|name| Baseline::named(name, |path| Input::Paths(vec![path]), context.root()))
        .transpose()
}
