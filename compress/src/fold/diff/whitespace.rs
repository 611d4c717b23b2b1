//! Decides whether a hunk changes only whitespace that cannot matter. In doubt, it says no.

use std::collections::VecDeque;
use std::ops::Range;

use super::hunk::{Hunk, LineKind};
use super::layout::{Layout, Spacing};
use crate::redact::PLACEHOLDER;

/// Two characters that are one token together and two with a space between them.
const COMPOUND_OPERATORS: [&str; 31] = [
    "++", "--", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=", "->", "=>", "<-", "::", ":=", "..", "//", "/*", "*/", "**", "??", "?.", "&^",
];

pub(super) fn is_whitespace_only(hunk: &Hunk<'_>, layout: Layout) -> bool {
    if hunk.added == 0 || hunk.added != hunk.removed {
        return false;
    }
    let layout = layout.within(hunk.body());
    let mut removed = VecDeque::new();
    for (kind, line) in hunk.lines() {
        let text = line[1..].trim_end_matches(['\r', '\n']);
        match kind {
            // A pair that straddles context is a moved line.
            LineKind::Context if !removed.is_empty() => return false,
            // Two different secrets look the same once they are redacted.
            LineKind::Removed if text.contains(PLACEHOLDER) => return false,
            LineKind::Removed => removed.push_back(text),
            LineKind::Added => match removed.pop_front() {
                Some(old) if is_respaced(old, text, layout) => {}
                _ => return false,
            },
            LineKind::Context | LineKind::Note => {}
        }
    }
    true
}

/// Walks both lines together, judging each gap between two visible characters.
fn is_respaced(old: &str, new: &str, layout: Layout) -> bool {
    let (mut old_rest, mut new_rest) = (old, new);
    let mut previous = None;
    // Only a parser could pair these up, so all that lies between may be a string or a regex.
    let literals = [between_outermost(old, &['"', '\'', '`']), between_outermost(old, &['/'])];
    // `#define F (x)` and `#define F(x)` are different macros.
    let may_add_gaps = layout.spacing == Spacing::Free && !old.trim_start().starts_with('#');
    loop {
        let gap_start = old.len() - old_rest.len();
        let (old_gap, next) = take_gap_and_character(&mut old_rest);
        let (new_gap, new_next) = take_gap_and_character(&mut new_rest);
        let is_harmless = old_gap == new_gap
            || match (previous, next) {
                _ if literals.iter().any(|literal| literal.contains(&gap_start)) => false,
                (Some('\\'), _) => false,
                (_, None) => layout.free_line_ends,
                (None, Some(_)) => layout.free_indentation,
                _ if !old_gap.is_empty() && !new_gap.is_empty() => layout.spacing != Spacing::Exact,
                (Some(left), Some(right)) => may_add_gaps && !would_join(left, right),
            };
        if next != new_next || !is_harmless {
            return false;
        }
        if next.is_none() {
            return true;
        }
        previous = next;
    }
}

/// The offsets at which a gap is after the first of the `delimiters` and before the last.
fn between_outermost(line: &str, delimiters: &[char]) -> Range<usize> {
    let ends = line.find(delimiters).zip(line.rfind(delimiters));
    ends.map_or(0..0, |(first, last)| first + 1..last + 1)
}

/// Only ASCII spaces make a gap: a no-break space is a character like any other.
fn take_gap_and_character<'a>(rest: &mut &'a str) -> (&'a str, Option<char>) {
    let mut characters = rest.trim_ascii_start().chars();
    let gap = &rest[..rest.len() - characters.as_str().len()];
    let character = characters.next();
    *rest = characters.as_str();
    (gap, character)
}

fn would_join(left: char, right: char) -> bool {
    let is_word = |character: char| {
        character.is_alphanumeric() || matches!(character, '_' | '$' | '"' | '\'')
    };
    (is_word(left) && is_word(right))
        || (left.is_ascii_digit() && right == '.')
        || (left == '.' && right.is_ascii_digit())
        || COMPOUND_OPERATORS.iter().any(|operator| operator.chars().eq([left, right]))
}
