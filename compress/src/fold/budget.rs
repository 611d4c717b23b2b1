//! Cuts a rendering to a byte budget, with the input that it did not reach behind one marker.

use super::input::{Input, Shape};
use super::marker::{Marker, Markers, PieceKind, Pieces};
use super::{FoldError, Rendering, Settings, diff, lines, repeat};

/// Room for the overflow line of any input, and a line break before it.
const OVERFLOW_LINE_BYTES: usize = 96;

/// The most bytes that a compaction may have, markers included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteBudget(usize);

impl ByteBudget {
    /// The smallest budget: one marker and a little text.
    pub(super) const MIN: usize = 128;

    /// Refuses a budget under 128 bytes.
    pub fn new(bytes: usize) -> Result<Self, FoldError> {
        if bytes < Self::MIN { Err(FoldError::BudgetTooSmall { bytes }) } else { Ok(Self(bytes)) }
    }
}

/// The rendering of `input` within `budget`, and whether it had to be cut.
pub(super) fn fit<'a>(
    input: &'a Input<'_>,
    settings: &Settings,
    markers: Markers,
    ByteBudget(budget): ByteBudget,
) -> (Rendering<'a>, bool) {
    let structured = input.fold_structure(settings, markers);
    let is_structured = structured.is_some();
    let Rendering { text, pieces } = structured.unwrap_or_default();
    let uncollapsed = match &input.shape {
        _ if is_structured => &text,
        Shape::Json { minified } if input.text.len() > budget => minified.as_ref(),
        _ => input.text,
    };
    let collapsed = input.collapse_repeats(uncollapsed, settings);
    let whole = collapsed.as_deref().unwrap_or(uncollapsed);
    if whole.len() <= budget {
        return (Rendering { text: whole.to_owned(), pieces }, false);
    }

    let room = &whole[..whole.floor_char_boundary(budget - OVERFLOW_LINE_BYTES)];
    let shown = room.rfind('\n').map_or(room, |end| &room[..=end]);
    let expanded = collapsed.as_ref().map(|_| repeat::expand(shown));
    // Only whole lines can be notes, so a first line that was cut stands for itself.
    let reached = expanded.as_deref().filter(|_| shown.ends_with('\n')).unwrap_or(shown);
    let (kind, overflow) = match &input.shape {
        Shape::Json { .. } if is_structured => (PieceKind::Rows, input.text),
        Shape::Json { minified } => (PieceKind::Str, &minified[reached.len()..]),
        Shape::Patch(patch) if is_structured => {
            (PieceKind::File, diff::unreached(patch.text, reached, &pieces).unwrap_or(patch.text))
        }
        Shape::Patch(_) => (PieceKind::File, &input.text[reached.len()..]),
        Shape::Text | Shape::Broken => (PieceKind::Str, &input.text[reached.len()..]),
    };
    (with_overflow(shown, pieces, kind, overflow), true)
}

fn with_overflow<'a>(
    shown: &str,
    pieces: Pieces<'a>,
    kind: PieceKind,
    overflow: &'a str,
) -> Rendering<'a> {
    let marker = Marker::new(kind, overflow);
    let mut pieces = pieces.named_in(shown);
    pieces.add(marker, overflow);
    let line_break = if shown.ends_with('\n') { "" } else { "\n" };
    let line_count = lines::count(overflow);
    let text = format!("{shown}{line_break}@@ overflow {marker} ({line_count} lines) @@\n");
    Rendering { text, pieces }
}
