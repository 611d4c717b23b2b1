//! The guard on a folded patch: reads it beside its input, resolving markers on the way.

use super::hunk::{Header, LineKind};
use super::parse::is_index_line;
use crate::fold::lines;
use crate::fold::marker::{self, Pieces};

/// A place in the input.
struct Cursor<'a> {
    rest: &'a str,
    /// The line numbers of `rest`, inside a hunk.
    numbers: Option<Header<'a>>,
}

/// The part of `input` that `folded` has not reached: empty when `folded` is the whole rendering.
///
/// `None` unless `folded` holds every line of the input before that, in order and under its true
/// line number, apart from `index` lines.
pub(in crate::fold) fn unreached<'a>(
    input: &'a str,
    folded: &str,
    pieces: &Pieces<'_>,
) -> Option<&'a str> {
    let mut cursor = Cursor { rest: input, numbers: None };
    for line in lines::split(folded) {
        if lines::first(cursor.rest) == line {
            cursor.advance();
            continue;
        }
        cursor.skip_index_lines();
        if let Some(header) = Header::parse(line) {
            cursor.enter_hunk();
            let numbers = cursor.numbers?;
            if (numbers.old.start, numbers.new.start) != (header.old.start, header.new.start) {
                return None;
            }
        } else if lines::first(cursor.rest) == line {
            cursor.advance();
        } else {
            // The last marker on the line: a file's name could look like one too.
            let piece = pieces.get(marker::scan(line).last()?)?;
            if line.starts_with("@@ trimmed ") {
                cursor.enter_hunk();
                cursor.rest.starts_with(piece).then_some(())?;
                lines::split(piece).for_each(|_| cursor.advance());
            } else {
                cursor = Cursor { rest: cursor.rest.strip_prefix(piece)?, numbers: None };
            }
        }
    }
    Some(if lines::split(cursor.rest).all(is_index_line) { "" } else { cursor.rest })
}

impl Cursor<'_> {
    fn advance(&mut self) {
        let Some(line) = lines::take(&mut self.rest) else { return };
        self.numbers = match LineKind::of(line) {
            Some(kind) => self.numbers.and_then(|numbers| numbers.after(kind)),
            None => Header::parse(line),
        };
    }

    /// Steps over the input's hunk header, if one is next.
    fn enter_hunk(&mut self) {
        if Header::parse(lines::first(self.rest)).is_some() {
            self.advance();
        }
    }

    fn skip_index_lines(&mut self) {
        while is_index_line(lines::first(self.rest)) {
            self.advance();
        }
    }
}
