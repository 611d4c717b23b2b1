//! Cuts a log to a budget without losing the failure.

mod analysis;
mod compression;
pub mod frame;
mod source;

pub use analysis::{Adapter, Analysis, Failure, FailureKind, Folder, Mention, Outcome, TestId};
pub use compression::{
    Budget, Compression, Exit, Fidelity, Omitted, Options, Signal, SignalKind, SourceSize, Status,
    Strategy,
};
pub use source::{Event, InputError, InputLimit, Source, Stream};

/// A log's lines, without control bytes.
#[derive(Debug)]
pub struct Log {
    lines: Vec<String>,
}

impl Log {
    /// Decodes and normalises `source`.
    pub fn new(source: &Source) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(source.bytes());
        Self { lines: crate::redact::strip_controls(&text).lines().map(Into::into).collect() }
    }

    /// The normalised text of source lines, counted from 1. It is not redacted.
    pub fn lines(&self, lines: std::ops::RangeInclusive<u32>) -> impl Iterator<Item = &str> {
        lines.filter_map(|line| Some(self.lines.get(line.checked_sub(1)? as usize)?.as_str()))
    }

    /// The line that names a location: trimmed, redacted and of bounded length.
    pub fn evidence(&self, mention: &Mention) -> String {
        let line = self.lines.get(mention.row).map_or("", |line| line.trim());
        crate::redact::clean(line).chars().take(240).collect()
    }
}

impl std::str::FromStr for Log {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Ok(Self::new(&Source::new(text, InputLimit::MAX)?))
    }
}

/// Finds every location that the log names.
pub fn analyze(log: &Log, _adapter: Adapter) -> Analysis {
    let mentions = log.lines.iter().enumerate().flat_map(|(row, line)| {
        let log_line = row as u32 + 1;
        frame::frames_in(line).map(move |frame| Mention {
            frame,
            log_line,
            folder: None,
            is_warning: false,
            row,
        })
    });
    Analysis { mentions: mentions.collect(), ..Analysis::default() }
}

/// The same cases on every run, and no files left behind.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
