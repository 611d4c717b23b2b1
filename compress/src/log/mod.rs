//! Cuts a log to a budget without losing the failure.
//!
//! A [`Source`] is normalised once into a [`Log`]. Adapters read that into reports, from which
//! [`compress`] chooses what to show and [`analyze`] builds typed failures.

mod adapter;
mod analysis;
mod analyze;
mod baseline;
mod cause;
#[doc(hidden)]
pub mod compare;
mod compression;
mod cut;
pub mod frame;
#[doc(hidden)]
pub mod intake;
mod message;
mod place;
mod read;
mod rerun;
mod runner;
#[doc(hidden)]
pub mod search;
mod select;
mod source;
mod text;
mod untyped;

pub use adapter::Adapter;
pub use analysis::{Analysis, Counts, Failure, FailureKind, Folder, Mention, Outcome, TestId};
pub use analyze::analyze;
pub use baseline::Baseline;
pub use cause::CauseKey;
pub use compression::{
    Budget, Compression, Exit, Fidelity, Omitted, Options, Signal, SignalKind, SourceSize, Status,
    Strategy,
};
pub use read::{Excerpt, Position, ReadOptions, View, read};
#[doc(hidden)]
pub use rerun::{TestToRun, rerun_command, test_command};
pub use runner::Runner;
pub use select::compress;
pub use source::{Event, InputError, InputLimit, Source, Stream};
#[doc(hidden)]
pub use text::GAP_MARK;
pub use text::Log;

/// The same cases on every run, and no files left behind.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}
