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

/// About `width` bytes of `text`: its start, its error, and the other side of a comparison.
pub(super) fn cut(text: &str, width: usize) -> Cow<'_, str> {
    if text.len() <= width.saturating_add(SLACK) {
        return Cow::Borrowed(text);
    }
    let second =
        SECOND_SIDES.iter().find_map(|side| text.find(side)).filter(|_| width >= SECOND_SIDE_BYTES);
    let error = error_position(text).filter(|_| second.is_none());
    let mut windows = around(error.unwrap_or(0), width);
    windows.extend(second.map(|at| at..at + SECOND_SIDE_BYTES));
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
