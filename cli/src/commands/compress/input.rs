//! Taking a log in, and retaining it.

use std::path::Path;
use std::thread;

use reckon_compress::log::{Adapter, Exit, InputLimit, Options, Source};
use reckon_compress::store::{ContentId, Store, StoreError};

use crate::context::Context;
use crate::error::CliResult;

/// The options of every command that takes a log.
#[derive(Debug, clap::Args)]
pub(crate) struct InputArgs {
    #[command(flatten)]
    exit: ExitArgs,
    /// The runner whose format to read; the generic one always runs too
    #[arg(long, default_value = "auto", value_parser = super::one_of(Adapter::ALL, Adapter::name))]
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
    /// Reads FILE, where `-` is stdin.
    pub(crate) fn read(&self, file: &Path, context: &Context) -> CliResult<Source> {
        let limit = InputLimit::new(self.max_input_bytes)?;
        let reader = context.open(file)?;
        Ok(if self.events {
            Source::read_events(reader, limit)?
        } else {
            Source::read(reader, limit)?
        })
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
        !self.events && !self.no_retain && self.max_input_bytes == InputLimit::DEFAULT.bytes()
    }
}

/// What became of a log's source.
#[derive(Debug, Default)]
pub(crate) struct Retained {
    pub(crate) id: Option<ContentId>,
    /// A warning, if it could not be written.
    pub(crate) problem: Option<String>,
}

/// Does `work` while another thread hashes and stores the source.
///
/// A full or read-only disk must not cost the user the answer, so it is only a warning. Storage
/// that has been tampered with is an error.
pub(crate) fn with_retention<T>(
    source: &Source,
    retain: bool,
    root: &Path,
    work: impl FnOnce() -> T,
) -> CliResult<(T, Retained)> {
    let mut stored = None;
    let result = thread::scope(|scope| {
        if retain {
            scope.spawn(|| stored = Some(Store::logs(root).put(source.bytes())));
        }
        work()
    });
    let retained = match stored.transpose() {
        Err(error @ StoreError::Io { .. }) => Retained {
            id: None,
            problem: Some(format!("the log was not retained: {error}; {}", error.hint())),
        },
        stored => Retained { id: stored?, problem: None },
    };
    Ok((result, retained))
}

/// The retained log whose id starts with `prefix`, or else the one compressed last.
pub(crate) fn load(prefix: Option<&str>, root: &Path) -> CliResult<(Source, ContentId)> {
    let store = Store::logs(root);
    let id = store.find_or_latest(prefix)?;
    Ok((Source::new(store.get(&id)?, InputLimit::MAX)?, id))
}
