//! What one function has of the failures' words.

use std::ops::RangeInclusive;

use crate::case::words::{Lexicon, Term};
use crate::project::FileText;

/// What starts a branch, in any of the languages. These are the first terms of the lexicon.
pub(super) const BRANCHES: [&str; 12] = [
    "if", "elif", "elsif", "else", "unless", "case", "when", "for", "while", "catch", "except",
    "rescue",
];

#[derive(Default)]
pub(crate) struct Document {
    /// Sorted, each with how often it occurs.
    pub(crate) terms: Vec<(Term, u16)>,
    /// Each occurrence in its body with its line, in order.
    pub(crate) places: Vec<(u32, Term)>,
    /// How many words it has in all.
    pub(crate) length: u32,
    pub(crate) branches: u32,
}

impl Document {
    /// Searches a function's own lines, and the comment above them.
    pub(super) fn of(
        text: &FileText,
        own_lines: &[RangeInclusive<u32>],
        lexicon: &Lexicon,
    ) -> Self {
        let (mut places, mut length) = (Vec::new(), 0);
        for line in own_lines.iter().cloned().flatten() {
            length += lexicon.search(text.line(line), |term| places.push((line, term)));
        }
        let mut found: Vec<Term> = places.iter().map(|&(_, term)| term).collect();
        let branches = found.iter().filter(|term| term.position() < BRANCHES.len()).count() as u32;
        let start = own_lines.first().map_or(1, |lines| *lines.start());
        if let Some(first) = (1..start).rev().take_while(|&line| is_comment(text.line(line))).last()
        {
            length += lexicon.search(text.lines(first..=start - 1), |term| found.push(term));
        }
        found.sort_unstable();
        let runs = found.chunk_by(|a, b| a == b);
        let terms =
            runs.map(|run| (run[0], u16::try_from(run.len()).unwrap_or(u16::MAX))).collect();
        Self { terms, places, length, branches }
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with(['/', '*', '#'])
}
