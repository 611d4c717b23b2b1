//! `reckon compact` and `reckon retrieve`.

mod list;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use reckon_compress::fold::{self, ByteBudget, FoldError, InputKind, Overview, PieceStore};
use reckon_compress::log::{InputLimit, Source};
use reckon_compress::redact;
use serde::{Deserialize, Serialize};

pub(crate) use list::print_list;

use super::Outcome;
use crate::config::{Config, Output, Stages};
use crate::context::Context;
use crate::error::{CliError, CliResult, from_library_error};

from_library_error!(FoldError);

const SCHEMA_VERSION: u32 = 1;
const DEFAULT_BYTE_BUDGET: usize = 16_384;
const INPUT_HINT: &str = "Give a file within --max-input-bytes, which goes up to 67108864.";

const COMPACT_EXAMPLES: &str = "\
Examples:
  pip list --format json | reckon compact
  git diff main | reckon compact --rank
  reckon compact results.json --crush";

const RETRIEVE_EXAMPLES: &str = "\
Examples:
  reckon retrieve 5d41402abc4b2a76b9719d91
  reckon retrieve '<<ccr:5d41402abc4b2a76b9719d91,hunk,812>>' --raw";

/// Fold a JSON list or a patch, keeping what is left out retrievable
#[derive(Debug, clap::Args)]
#[command(after_help = COMPACT_EXAMPLES)]
pub(crate) struct CompactArgs {
    /// A JSON list, a unified diff or other text; - is standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    stages: Stages,
    /// Remove credentials and control bytes from the input first
    #[arg(long, conflicts_with = "full")]
    redact: bool,
    /// Refuse input larger than this; at most 64 MiB
    #[arg(long, value_name = "N", default_value_t = InputLimit::DEFAULT.bytes())]
    max_input_bytes: u64,
}

/// Print what a marker stands for
#[derive(Debug, clap::Args)]
#[command(after_help = RETRIEVE_EXAMPLES)]
pub(crate) struct RetrieveArgs {
    /// The 24 hex digits of a marker, or the whole marker
    hash: String,
    /// Print the exact bytes, with credentials and control bytes
    #[arg(long)]
    raw: bool,
}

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
    content: String,
    total_bytes: usize,
    next_offset: Option<usize>,
}

pub(crate) fn run_compact(args: CompactArgs, context: &Context) -> CliResult<Outcome> {
    let reader = context.open(&args.file)?;
    let source = InputLimit::new(args.max_input_bytes)
        .and_then(|limit| Source::read(reader, limit))
        .map_err(|error| CliError::new(error.code(), &error, INPUT_HINT))?;
    // These two rewrite the input anyway. Otherwise, what is not UTF-8 is echoed.
    let converted = (context.json || args.redact).then(|| from_utf16(source.bytes())).flatten();
    let Some(text) = converted.as_deref().or_else(|| str::from_utf8(source.bytes()).ok()) else {
        if args.redact {
            return Err(not_text());
        }
        context.print_bytes(source.bytes())?;
        return Ok(Outcome::Done);
    };
    let text = if args.redact { Cow::Owned(redact::clean(text)) } else { Cow::Borrowed(text) };
    if context.json {
        print_as_json(&text, context)?;
    } else if context.full {
        context.print_bytes(text.as_bytes())?;
    } else {
        print_folded(&text, &Config::load(context.root())?.output, args.stages, context)?;
    }
    Ok(Outcome::Done)
}

pub(crate) fn run_retrieve(args: RetrieveArgs, context: &Context) -> CliResult<Outcome> {
    let RetrieveArgs { hash, raw } = args;
    let request = RetrieveRequest { hash, raw, offset: 0, byte_budget: Some(usize::MAX) };
    let result = retrieve(&request, context.root())?;
    if context.json {
        context.print_json(&result)?;
    } else if raw {
        context.print_bytes(result.content.as_bytes())?;
    } else {
        context.print(&result.content)?;
    }
    Ok(Outcome::Done)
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

fn print_folded(text: &str, output: &Output, stages: Stages, context: &Context) -> CliResult<()> {
    let store = piece_store(output, context.root());
    let compaction = fold::compact(text, &output.folds(stages), &store);
    if let Some(error) = &compaction.store_error {
        context.warn(not_stored(error));
    }
    context.print(&compaction.text)
}

/// The text after a UTF-16 byte-order mark, which is what `>` writes in Windows PowerShell.
fn from_utf16(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let (encoding, mark) = Encoding::for_bom(bytes).filter(|(encoding, _)| *encoding != UTF_8)?;
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..])
}

/// JSON is indented. Any other text is wrapped whole, so that it parses too.
fn print_as_json(text: &str, context: &Context) -> CliResult<()> {
    match fold::indent_json(text) {
        Some(mut chunks) => chunks.try_for_each(|chunk| context.print_json_text(&chunk)),
        None if text.is_empty() => Ok(()),
        None => context.print_json_indented(
            &serde_json::json!({ "schemaVersion": SCHEMA_VERSION, "content": text }),
        ),
    }
}

fn piece_store(output: &Output, root: &Path) -> PieceStore {
    PieceStore::new(root).keeping(output.retrieve_max_age)
}

fn not_stored(error: &impl std::fmt::Display) -> String {
    format!("nothing was put behind a marker: {error}")
}

fn not_text() -> CliError {
    CliError::new("not-utf8", "the input is not UTF-8", "Convert it first, for one with iconv.")
}
