//! Cutting a log to a budget.

use std::path::Path;

use reckon_compress::log::{self, Compression, Log, Options, Source};
use reckon_diagnose::PartialReason;
use serde::Serialize;

use super::baseline::Baseline;
use super::retained::{Retained, with_retention};
use crate::error::CliResult;

#[derive(Debug)]
pub(crate) struct Request {
    pub(crate) source: Source,
    pub(crate) options: Options,
    /// A run that passed, whose lines are no news.
    pub(crate) baseline: Option<Baseline>,
    /// Whether to keep the source under `.reckon/`.
    pub(crate) retain: bool,
}

/// A compression, and what became of its source.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Compressed {
    #[serde(flatten)]
    pub(crate) compression: Compression,
    /// As a diagnosis has them. Only `omitted-input` can apply.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) reasons: Vec<PartialReason>,
    #[serde(flatten)]
    pub(crate) retained: Retained,
}

pub(crate) fn run(request: Request, root: &Path) -> CliResult<Compressed> {
    let Request { source, mut options, baseline, retain } = request;
    let baseline = baseline.map(|baseline| baseline.read(&source, root)).transpose()?;
    options.baseline = baseline.map(|earlier| log::Baseline::new(&Log::new(&earlier)));
    // Reading the lines keeps every core busy, so the source is stored during the later steps.
    let log = Log::new(&source);
    let work = || log::compress(&log, &options);
    let (mut compression, retained) = with_retention(&source, retain, root, work)?;
    compression.artifact_id = retained.id;
    let reasons = Vec::from_iter(log.has_gaps().then_some(PartialReason::OmittedInput));
    Ok(Compressed { compression, reasons, retained })
}
