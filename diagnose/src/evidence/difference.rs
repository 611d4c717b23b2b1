//! An edit that is the very difference between the two values of a failed check.
//!
//! If `{0}sec or` became `{0}s or`, and the message has both `3sec or` and `3s or`, no shared word
//! shows that. So each edited line is reduced to the characters that differ, and those are sought in
//! the message together with as many of their neighbours as it has.

use std::ops::Range;

use super::{Candidate, Reason, Sheet, Source};
use crate::EvidenceKind;
use crate::case::{Case, Edit, Field, identifiers};

const MAX_EDITS: usize = 12;
const MAX_LINES: usize = 8;
const MAX_LINE_BYTES: usize = 300;
/// Shorter stretches are in a message by chance, and longer ones say no more.
const CHANCE_BYTES: f32 = 4.0;
const SURE_BYTES: usize = 20;

pub(super) struct Difference<'a> {
    case: &'a Case<'a>,
    /// For each candidate and failure.
    echoes: Vec<Vec<Echo>>,
}

/// How surely a message holds a line's new form, and both of its forms, from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Echo {
    new: f32,
    both: f32,
}

/// One form of a rewritten line.
struct Form {
    line: String,
    /// The bytes that the other form lacks.
    own: Range<usize>,
}

impl<'a> Difference<'a> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        Self { case, echoes: Vec::new() }
    }
}

impl Source for Difference<'_> {
    fn measure(&mut self, sheet: &mut Sheet) {
        let failures = self.case.texts.failures.iter();
        let messages =
            Vec::from_iter(failures.map(|it| with_plain_quotes(it.text(Field::Message))));
        self.echoes = sheet.for_each(|it| {
            let pairs =
                Vec::from_iter(it.edits.iter().take(MAX_EDITS).flat_map(|it| rewritten_lines(it)));
            messages.iter().map(|message| Echo::of(&pairs, message)).collect()
        });
        let echo = |it: &Candidate, failure: usize| self.echoes[it.number][failure];
        // With no other work, a test that was rewritten to fail reproduces a bug.
        let amid_work = self.case.edits.product_weight();
        let weight =
            |it: &Candidate| it.changed() * if it.is_test_code() { amid_work } else { 1.0 };
        sheet.tie(|it, failure| echo(it, failure).both >= 0.5);
        sheet.add_max("edit-is-the-difference", |it, failure| weight(it) * echo(it, failure).both);
        sheet.add_mean("new-form-in-message", |it, failure| {
            f32::from(!it.is_test_code()) * it.changed() * echo(it, failure).new
        });
        sheet.add("words-swapped", |it| {
            f32::from(it.edits.iter().any(|it| is_swap(it))) * weight(it)
        });
    }

    fn explain(&self, candidate: &Candidate, failures: &[usize]) -> Option<Reason> {
        let has_both = failures.iter().any(|&it| self.echoes[candidate.number][it].both >= 0.5);
        has_both.then(|| {
            Reason::new(EvidenceKind::Mentioned, "the message has both the old and the new text")
        })
    }
}

impl Echo {
    fn of(pairs: &[[Form; 2]], message: &str) -> Self {
        let mut best = Self::default();
        for [old, new] in pairs {
            let in_new = new.sureness_in(message);
            if in_new > 0.0 {
                best.new = best.new.max(in_new);
                best.both = best.both.max(in_new.min(old.sureness_in(message)));
            }
        }
        best
    }
}

impl Form {
    /// A neighbour on each side must be there too, or a form that only lacks something would always be.
    fn sureness_in(&self, message: &str) -> f32 {
        let line = self.line.as_str();
        let before = |at: usize| line.floor_char_boundary(at.saturating_sub(1));
        let after = |at: usize| line.ceil_char_boundary((at + 1).min(line.len()));
        let (mut start, mut end) = (before(self.own.start), after(self.own.end));
        if !message.contains(&line[start..end]) {
            return 0.0;
        }
        while start > 0 && end - start < SURE_BYTES && message.contains(&line[before(start)..end]) {
            start = before(start);
        }
        while end < line.len()
            && end - start < SURE_BYTES
            && message.contains(&line[start..after(end)])
        {
            end = after(end);
        }
        let length = (end - start).min(SURE_BYTES) as f32;
        (length / CHANCE_BYTES).ln().max(0.0) / (SURE_BYTES as f32 / CHANCE_BYTES).ln()
    }
}

/// The old and the new form of each line, where an edit replaced as many lines as it wrote.
fn rewritten_lines(edit: &Edit) -> Vec<[Form; 2]> {
    if edit.old.lines.len() != edit.new.lines.len() {
        return Vec::new();
    }
    let pairs = edit.old.text().lines().zip(edit.new.text().lines()).take(MAX_LINES);
    let short = pairs.filter(|(old, new)| old.len().max(new.len()) <= MAX_LINE_BYTES);
    short.filter_map(|(old, new)| forms(old, new)).collect()
}

fn forms(old: &str, new: &str) -> Option<[Form; 2]> {
    let [old, new] = [old, new].map(|line| with_plain_quotes(line.trim()));
    let start = shared_bytes(old.chars(), new.chars());
    let end = shared_bytes(old[start..].chars().rev(), new[start..].chars().rev());
    (old != new).then(|| [old, new].map(|line| Form { own: start..line.len() - end, line }))
}

fn shared_bytes(one: impl Iterator<Item = char>, other: impl Iterator<Item = char>) -> usize {
    one.zip(other).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum()
}

/// A runner prints a string in quotes of its own choice.
fn with_plain_quotes(text: &str) -> String {
    text.replace(['"', '`'], "'")
}

/// Whether both sides have the same words in another order, as when two arguments change places.
pub(super) fn is_swap(edit: &Edit) -> bool {
    let [mut new, mut old] =
        [&edit.new, &edit.old].map(|side| Vec::from_iter(identifiers(side.text())));
    let differs = new != old;
    new.sort_unstable();
    old.sort_unstable();
    differs && new == old
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_must_hold_both_forms_of_what_changed() {
        let pair = [forms(r#"say("{0}sec or so, é")"#, r#"say("{0}s or so, é")"#).unwrap()];
        let holds_both = |message| Echo::of(&pair, message).both >= 0.5;
        assert!(holds_both("left: '3s or so, é' right: '3sec or so, é'"));
        assert!(!holds_both("left: '3s or so, é' right: '4s or so, é'"));
        assert!(!holds_both("no sec, or so"));
    }
}
