//! Prints JSON lists, patches and repetitive text in fewer bytes.
//!
//! A fold is a pure function from text and [`Settings`] to a rendering. Whatever it leaves out is
//! replaced by a marker, which [`PieceStore::get`] turns back into the bytes of the input. A
//! rendering is used only if it is smaller and reads back as the input.

mod budget;
mod diff;
mod input;
mod json;
mod lines;
mod marker;
mod pieces;
mod repeat;
mod settings;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

pub use budget::ByteBudget;
pub use diff::Overview;
pub use input::InputKind;
pub use pieces::PieceStore;
pub use settings::{
    CrushSettings, LinePatterns, PathPatterns, PatternError, RankSettings, Settings,
};

use crate::store::StoreError;
use input::Input;
use marker::{Markers, Pieces};

/// What to print in place of some input.
#[derive(Debug)]
#[non_exhaustive]
pub struct Compaction<'a> {
    /// What the input was taken for.
    pub kind: InputKind,
    /// The folded text, or the input itself if no fold helped.
    pub text: Cow<'a, str>,
    /// Whether the end of the text was cut off to fit a budget.
    pub is_cut: bool,
    /// For a patch that was cut, what the whole of it touches.
    pub overview: Option<Overview>,
    /// Why nothing could be stored. The text then has no markers, and leaves nothing out.
    pub store_error: Option<StoreError>,
}

/// Why a budget could not be met or a piece could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum FoldError {
    #[error("{given:?} is neither a marker nor its 24 lowercase hex digits")]
    #[non_exhaustive]
    MalformedId { given: String },
    #[error("nothing is stored under {id}")]
    #[non_exhaustive]
    UnknownId { id: String },
    #[error("a budget of {bytes} bytes has no room for a marker")]
    BudgetTooSmall { bytes: usize },
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// A folded text, and the pieces of input that its markers stand for.
#[derive(Debug, Default)]
struct Rendering<'a> {
    text: String,
    pieces: Pieces<'a>,
}

/// Folds `text`, storing what its markers stand for.
pub fn compact<'a>(text: &'a str, settings: &Settings, store: &PieceStore) -> Compaction<'a> {
    let input = Input::parse(text);
    let mut folded = input.fold(settings, Markers::Allowed);
    let store_error = folded.as_ref().and_then(|folded| store.put(&folded.pieces).err());
    if store_error.is_some() {
        folded = input.fold(settings, Markers::Forbidden);
    }
    let text = folded.map_or(Cow::Borrowed(text), |folded| Cow::Owned(folded.text));
    Compaction { kind: input.kind(), text, is_cut: false, overview: None, store_error }
}

/// [`compact`], then a cut at a line with the overflow behind a marker. It fails, rather than lose
/// the overflow, if nothing can be stored.
pub fn compact_within<'a>(
    text: &'a str,
    settings: &Settings,
    store: &PieceStore,
    budget: ByteBudget,
) -> Result<Compaction<'a>, FoldError> {
    let input = Input::parse(text);
    let (mut fitted, mut is_cut) = budget::fit(&input, settings, Markers::Allowed, budget);
    let mut store_error = None;
    if let Err(error) = store.put(&fitted.pieces) {
        (fitted, is_cut) = budget::fit(&input, settings, Markers::Forbidden, budget);
        if is_cut {
            return Err(error.into());
        }
        store_error = Some(error);
    }
    let overview = input.patch().filter(|_| is_cut).map(Overview::of);
    Ok(Compaction { kind: input.kind(), text: fitted.text.into(), is_cut, overview, store_error })
}

/// `text` indented, in chunks, with every token as it was written. `None` if it is not JSON.
pub fn indent_json(text: &str) -> Option<impl Iterator<Item = String>> {
    json::token::minify(input::without_byte_order_mark(text)).ok().map(json::token::indent)
}

impl FoldError {
    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::MalformedId { .. } => "invalid-hash",
            Self::UnknownId { .. } => "hash-not-found",
            Self::BudgetTooSmall { .. } => "invalid-budget",
            Self::Store(error) => error.code(),
        }
    }

    /// The next step for the user.
    pub fn hint(&self) -> String {
        match self {
            Self::MalformedId { .. } => "give the HASH of a <<ccr:HASH,KIND,SIZE>> marker".into(),
            Self::UnknownId { .. } => {
                "run this where the marker was printed, or compact the input again".into()
            }
            Self::BudgetTooSmall { .. } => format!("allow at least {} bytes", ByteBudget::MIN),
            Self::Store(StoreError::Io { .. }) => {
                "check the permissions of .reckon/ and the free disk space".into()
            }
            Self::Store(error) => error.hint(),
        }
    }
}
