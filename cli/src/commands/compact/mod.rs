//! `reckon compact` and `reckon retrieve`.

mod list;

use std::borrow::Cow;
use std::path::PathBuf;

use encoding_rs::{Encoding, UTF_8};
use reckon_compress::log::{InputLimit, Source};
use reckon_compress::{fold, redact};

pub(crate) use list::print_list;

use super::Outcome;
use crate::config::{Config, Stages};
use crate::context::Context;
use crate::error::{CliError, CliResult};
use crate::operations::compact::{self, Folded, RetrieveRequest, SCHEMA_VERSION, not_text};
use crate::operations::files;

const INPUT_HINT: &str = "Give a file within --max-input-bytes, which goes up to 67108864.";

const COMPACT_EXAMPLES: &str = "\
Examples:
  pip list --format json | reckon compact
  git diff main | reckon compact --rank --bytes 20000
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
    /// Keep only the main files, hunks and context of a long patch
    #[arg(long)]
    rank: bool,
    /// Keep only the unusual rows, and a sample of the rest, of an oversized list
    #[arg(long)]
    crush: bool,
    /// The most bytes to print, at least 128; the rest goes behind a marker
    #[arg(long, value_name = "N", conflicts_with_all = ["full", "json"])]
    bytes: Option<usize>,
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

pub(crate) fn run_compact(args: CompactArgs, context: &Context) -> CliResult<Outcome> {
    let reader = files::open(&args.file)?;
    let source = InputLimit::new(args.max_input_bytes)
        .and_then(|limit| Source::read(reader, limit))
        .map_err(|error| CliError::new(error.code(), &error, INPUT_HINT))?;
    // These rewrite the input anyway. Otherwise, what is not UTF-8 is echoed.
    let is_rewritten = context.json || args.redact || args.bytes.is_some();
    let converted = is_rewritten.then(|| from_utf16(source.bytes())).flatten();
    let Some(text) = converted.as_deref().or_else(|| str::from_utf8(source.bytes()).ok()) else {
        if args.redact || args.bytes.is_some() {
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
        let stages = Stages { rank: args.rank, crush: args.crush };
        let output = Config::load(context.root())?.output;
        let folded = match args.bytes {
            Some(bytes) => compact::fold_within(&text, &output, stages, context.root(), bytes)?,
            None => compact::fold_whole(&text, &output, stages, context.root()),
        };
        print_folded(&folded, context)?;
    }
    Ok(Outcome::Done)
}

pub(crate) fn run_retrieve(args: RetrieveArgs, context: &Context) -> CliResult<Outcome> {
    let RetrieveArgs { hash, raw } = args;
    let request = RetrieveRequest { hash, raw, offset: 0, byte_budget: Some(usize::MAX) };
    let result = compact::retrieve(&request, context.root())?;
    if context.json {
        context.print_json(&result)?;
    } else if raw {
        context.print_bytes(result.content.as_bytes())?;
    } else {
        context.print(&result.content)?;
    }
    Ok(Outcome::Done)
}

fn print_folded(folded: &Folded<'_>, context: &Context) -> CliResult<()> {
    if let Some(warning) = &folded.warning {
        context.warn(warning);
    }
    context.print(&folded.text)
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
