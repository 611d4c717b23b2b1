//! Folding a JSON list or a patch, and retrieving what a fold left out.

use std::borrow::Cow;
use std::path::Path;

use reckon_compress::fold::{self, ByteBudget, FoldError, InputKind, Overview, PieceStore};
use reckon_compress::log::Source;
use reckon_compress::redact;
use serde::{Deserialize, Serialize};

use crate::config::{Config, Output, Stages};
use crate::error::{CliError, CliResult};

pub(crate) const SCHEMA_VERSION: u32 = 1;
const DEFAULT_BYTE_BUDGET: usize = 16_384;

/// How to compact some input under a byte budget.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct CompactRequest {
    pub(crate) byte_budget: Option<usize>,
    pub(crate) rank: bool,
    pub(crate) crush: bool,
    /// On unless it is `false`.
    pub(crate) redact_secrets: Option<bool>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CompactResult {
    schema_version: u32,
    kind: InputKind,
    content: String,
    source_bytes: usize,
    /// Whether `content` ends in an overflow marker.
    cut: bool,
    redactions: usize,
    #[serde(flatten)]
    overview: Option<Overview>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

/// Which part of the text behind a marker to read.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub(crate) struct RetrieveRequest {
    pub(crate) hash: String,
    #[serde(default)]
    pub(crate) raw: bool,
    /// The `nextOffset` of the reply before.
    #[serde(default)]
    pub(crate) offset: usize,
    pub(crate) byte_budget: Option<usize>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RetrieveResult {
    schema_version: u32,
    pub(crate) content: String,
    total_bytes: usize,
    next_offset: Option<usize>,
}

/// Folded text, to print as it is.
pub(crate) struct Folded<'a> {
    pub(crate) text: Cow<'a, str>,
    pub(crate) warning: Option<String>,
}

pub(crate) fn fold_whole<'a>(
    text: &'a str,
    output: &Output,
    stages: Stages,
    root: &Path,
) -> Folded<'a> {
    let compaction = fold::compact(text, &output.folds(stages), &piece_store(output, root));
    Folded { text: compaction.text, warning: compaction.store_error.as_ref().map(not_stored) }
}

pub(crate) fn fold_within<'a>(
    text: &'a str,
    output: &Output,
    stages: Stages,
    root: &Path,
    bytes: usize,
) -> CliResult<Folded<'a>> {
    let (settings, store) = (output.folds(stages), piece_store(output, root));
    let compaction = fold::compact_within(text, &settings, &store, ByteBudget::new(bytes)?)?;
    Ok(Folded { text: compaction.text, warning: compaction.store_error.as_ref().map(not_stored) })
}

/// Folds `source`, then cuts it to the budget. Secrets go first, as a table or a cut can part a
/// value from the name that marks it as one.
pub(crate) fn compact(
    request: &CompactRequest,
    source: &Source,
    root: &Path,
) -> CliResult<CompactResult> {
    let budget = ByteBudget::new(request.byte_budget.unwrap_or(DEFAULT_BYTE_BUDGET))?;
    let output = Config::load(root)?.output;
    let text = str::from_utf8(source.bytes()).map_err(|_| not_text())?;
    let visible = (request.redact_secrets != Some(false)).then(|| redact::strip_controls(text));
    let redacted = visible.as_deref().map(redact::redact);
    let text = redacted.as_ref().map_or(text, |redacted| &redacted.text);

    let settings = output.folds(Stages { rank: request.rank, crush: request.crush });
    let compaction = fold::compact_within(text, &settings, &piece_store(&output, root), budget)?;
    Ok(CompactResult {
        schema_version: SCHEMA_VERSION,
        kind: compaction.kind,
        source_bytes: source.bytes().len(),
        cut: compaction.is_cut,
        redactions: redacted.as_ref().map_or(0, |redacted| redacted.count),
        warning: compaction.store_error.map(|error| not_stored(&error)),
        overview: compaction.overview,
        content: compaction.text.into_owned(),
    })
}

/// Reads a piece. The whole of it is redacted before any cut, so offsets count redacted bytes.
pub(crate) fn retrieve(request: &RetrieveRequest, root: &Path) -> CliResult<RetrieveResult> {
    let budget = request.byte_budget.unwrap_or(DEFAULT_BYTE_BUDGET);
    let stored = PieceStore::new(root).get(&request.hash)?;
    let text = if request.raw { stored } else { redact::clean(&stored) };
    let Some(rest) = text.get(request.offset..) else {
        let message = format!("offset {} is not a place in {} bytes", request.offset, text.len());
        return Err(CliError::usage(message, "Pass the nextOffset of the reply before."));
    };
    let mut page = &rest[..rest.floor_char_boundary(budget)];
    if page.len() < rest.len() {
        page = page.rfind('\n').map_or(page, |end| &page[..=end]);
        if page.is_empty() {
            return Err(FoldError::BudgetTooSmall { bytes: budget }.into());
        }
    }
    Ok(RetrieveResult {
        schema_version: SCHEMA_VERSION,
        content: page.to_owned(),
        total_bytes: text.len(),
        next_offset: (page.len() < rest.len()).then_some(request.offset + page.len()),
    })
}

fn piece_store(output: &Output, root: &Path) -> PieceStore {
    PieceStore::new(root).keeping(output.retrieve_max_age)
}

fn not_stored(error: &impl std::fmt::Display) -> String {
    format!("nothing was put behind a marker: {error}")
}

pub(crate) fn not_text() -> CliError {
    CliError::new("not-utf8", "the input is not UTF-8", "Convert it first, for one with iconv.")
}
