//! One hunk of a unified diff.

use std::fmt;

use crate::fold::lines;

pub(super) const HEADER_OPENING: &str = "@@ -";

pub(super) struct Hunk<'a> {
    /// The header line and the body.
    pub(super) text: &'a str,
    pub(super) header: Header<'a>,
    pub(super) added: usize,
    pub(super) removed: usize,
}

/// `@@ -old +new @@ function`
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Header<'a> {
    pub(super) old: Span,
    pub(super) new: Span,
    /// What follows the second `@@`: the function name and the line terminator.
    pub(super) tail: &'a str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) start: u64,
    pub(super) count: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Context,
    Removed,
    Added,
    /// `\ No newline at end of file`, which belongs to the line before it.
    Note,
}

impl<'a> Hunk<'a> {
    /// Removes a hunk from the start of `rest`. Its counts say where it ends, as a removed
    /// `-- note` looks like a file header. `None` if the body does not agree with them.
    pub(super) fn take(rest: &mut &'a str) -> Option<Self> {
        let start = *rest;
        let header = Header::parse(lines::take(rest)?)?;
        let (mut left, mut added, mut removed) = (header, 0, 0);
        while left.old.count > 0 || left.new.count > 0 || rest.starts_with('\\') {
            let kind = LineKind::of(lines::take(rest)?)?;
            left = left.after(kind)?;
            added += usize::from(kind == LineKind::Added);
            removed += usize::from(kind == LineKind::Removed);
        }
        Some(Self { text: lines::before(start, rest), header, added, removed })
    }

    pub(super) fn changed(&self) -> usize {
        self.added + self.removed
    }

    pub(super) fn body(&self) -> &'a str {
        &self.text[lines::first(self.text).len()..]
    }

    /// The lines of the body, with their prefixes and terminators.
    pub(super) fn lines(&self) -> impl Iterator<Item = (LineKind, &'a str)> + use<'a> {
        lines::split(self.body()).filter_map(|line| Some((LineKind::of(line)?, line)))
    }
}

impl<'a> Header<'a> {
    pub(super) fn parse(line: &'a str) -> Option<Self> {
        let (old, rest) = Span::parse(line.strip_prefix(HEADER_OPENING)?)?;
        let (new, rest) = Span::parse(rest.strip_prefix('+')?)?;
        Some(Self { old, new, tail: rest.strip_prefix("@@")? })
    }

    /// The header of what remains after one line, or `None` if the counts had no room for it.
    pub(super) fn after(self, kind: LineKind) -> Option<Self> {
        let old = self.old.after(matches!(kind, LineKind::Context | LineKind::Removed))?;
        let new = self.new.after(matches!(kind, LineKind::Context | LineKind::Added))?;
        Some(Self { old, new, ..self })
    }

    /// The header of the part of this hunk that comes before `later`, a remainder of it.
    pub(super) fn until(mut self, later: Self) -> Self {
        self.old.count -= later.old.count;
        self.new.count -= later.new.count;
        self
    }
}

impl fmt::Display for Header<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { old, new, tail } = self;
        write!(formatter, "@@ -{},{} +{},{} @@{tail}", old.start, old.count, new.start, new.count)
    }
}

impl Span {
    fn parse(text: &str) -> Option<(Self, &str)> {
        let (numbers, rest) = text.split_once(' ')?;
        let (start, count) = numbers.split_once(',').unwrap_or((numbers, "1"));
        Some((Self { start: start.parse().ok()?, count: count.parse().ok()? }, rest))
    }

    fn after(self, has_line: bool) -> Option<Self> {
        let step = u64::from(has_line);
        Some(Self { start: self.start.checked_add(step)?, count: self.count.checked_sub(step)? })
    }
}

impl LineKind {
    pub(super) fn of(line: &str) -> Option<Self> {
        match line.as_bytes() {
            // Mailers and editors strip the space from an empty context line.
            [b' ', ..] | b"\n" | b"\r\n" => Some(Self::Context),
            [b'-', ..] => Some(Self::Removed),
            [b'+', ..] => Some(Self::Added),
            [b'\\', ..] => Some(Self::Note),
            _ => None,
        }
    }

    pub(super) fn is_change(self) -> bool {
        matches!(self, Self::Removed | Self::Added)
    }
}
