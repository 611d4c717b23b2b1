//! Shortens an over-long row around what matters in it.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::Range;

use crate::log::adapter::error_position;

/// A cut that saves less than this is not worth its marker.
const SLACK: usize = 32;
const LEAD: usize = 48;
/// What introduces the second side of a comparison, and how much of that side is kept.
const SECOND_SIDES: &[&str] =
    &["but was:", "got:", ", got ", "Actual:", "want:", ", want ", " != "];
const SECOND_SIDE_BYTES: usize = 120;

/// What a cut must keep of a row, besides its start.
#[derive(Debug, Clone, Copy)]
pub(super) enum Focus {
    Error(usize),
    SecondSide(usize),
}

impl Focus {
    pub(super) fn of(text: &str) -> Self {
        let second = SECOND_SIDES.iter().find_map(|side| text.find(side));
        second.map_or_else(|| Self::Error(error_position(text).unwrap_or(0)), Self::SecondSide)
    }

    /// The focus of what is left of the row without its first bytes.
    pub(super) fn after(self, skipped: usize) -> Self {
        match self {
            Self::Error(at) => Self::Error(at.saturating_sub(skipped)),
            Self::SecondSide(at) => Self::SecondSide(at.saturating_sub(skipped)),
        }
    }
}

/// About `width` bytes of `text`: its start, and its focus.
pub(super) fn cut(text: &str, width: usize, focus: impl FnOnce() -> Focus) -> Cow<'_, str> {
    if text.len() <= width.saturating_add(SLACK) {
        return Cow::Borrowed(text);
    }
    let windows = match focus() {
        Focus::Error(at) => around(at, width),
        Focus::SecondSide(_) if width < SECOND_SIDE_BYTES => around(0, width),
        Focus::SecondSide(at) => vec![0..width, at..at + SECOND_SIDE_BYTES],
    };
    join(text, &windows).into()
}

/// About `width` bytes of `text`: its start, and what stands at `position`.
pub(in crate::log) fn cut_around(text: &str, position: usize, width: usize) -> Cow<'_, str> {
    if text.len() <= width + SLACK {
        text.into()
    } else {
        join(text, &around(position, width)).into()
    }
}

fn around(position: usize, width: usize) -> Vec<Range<usize>> {
    if position < 3 * LEAD {
        return std::iter::once(0..width + position.saturating_sub(LEAD)).collect();
    }
    let lead = LEAD.min(width / 4);
    vec![0..lead, position - lead..position + width - lead]
}

fn join(text: &str, windows: &[Range<usize>]) -> String {
    let (mut joined, mut done) = (String::new(), 0);
    for window in windows.iter().chain([&(text.len()..text.len())]) {
        let mut start = text.floor_char_boundary(window.start);
        if start > done + SLACK / 2 {
            let _ = write!(joined, "[{} bytes cut]", start - done);
        } else {
            start = done;
        }
        done = text.floor_char_boundary(window.end).max(start);
        joined.push_str(&text[start..done]);
    }
    joined
}
