//! A log's lines, normalised once.
//!
//! A *line* is a line of the source, counted from 1. A *row* is a line of normalised text, counted
//! from 0. Most lines give one row; a CI runner's framing gives none, and a JSON message several.

mod ci;
mod decode;
mod lines;
mod machine;
mod normalise;
mod prefix;
mod redraw;
mod scope;
mod steps;
#[cfg(test)]
mod tests;
mod writer;

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;
use std::sync::OnceLock;

pub use ci::GAP_MARK;
pub(super) use ci::{FILE_MARK, INTERRUPTED_MARK, Mark, is_step_edge};
pub(super) use steps::Steps;

use super::{Folder, InputError, InputLimit, Source, SourceSize};
use crate::redact::{self, Redacted, Redactor};

/// Where lines are judged each by itself, threads share them in batches of this many.
pub(super) const LINES_PER_THREAD: usize = 8_192;

/// A log without its encoding, colours, redraws and timestamps.
#[derive(Debug)]
pub struct Log {
    /// Every row, each followed by a newline.
    text: String,
    rows: Vec<Row>,
    /// Where each line ends in the source, after its delimiter.
    line_ends: Vec<u32>,
    /// Scope 0 holds the rows with no label.
    scopes: Vec<scope::Scope>,
    /// One, unless the input was several files.
    files: Vec<File>,
    key_bodies: OnceLock<Vec<Range<usize>>>,
    redactor: Redactor,
}

/// One file of the input.
#[derive(Debug)]
pub(super) struct File {
    pub(super) rows: Range<usize>,
    pub(super) is_test_report: bool,
}

#[derive(Debug, Clone, Copy)]
struct Row {
    start: u32,
    end: u32,
    line: u32,
    /// Which of several interleaved tasks printed it.
    scope: u16,
    /// The length of the prefix that is shown, but that adapters do not see.
    prefix: u8,
    mark: Mark,
}

impl Log {
    /// Decodes and normalises `source`.
    pub fn new(source: &Source) -> Self {
        normalise::normalise(source.bytes())
    }

    /// The normalised text of source lines, counted from 1. It is not redacted.
    pub fn lines(&self, lines: RangeInclusive<u32>) -> impl Iterator<Item = &str> {
        self.rows_of(lines).map(|row| self.text(row))
    }

    /// Whether reckon left out a part of the input before it became this log.
    #[doc(hidden)]
    pub fn has_gaps(&self) -> bool {
        self.rows.iter().any(|row| row.mark == Mark::Gap)
    }

    /// The size of the source.
    pub fn size(&self) -> SourceSize {
        let bytes = self.line_ends.last().copied().unwrap_or(0);
        SourceSize { lines: self.line_ends.len() as u32, bytes }
    }

    /// What numbers this log's secrets. Text that is shown beside the log's own goes through it too.
    #[doc(hidden)]
    pub fn redactor(&self) -> &Redactor {
        &self.redactor
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The size of all rows, with a newline after each.
    pub(super) fn text_len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn rows_of(&self, lines: RangeInclusive<u32>) -> Range<usize> {
        let start = self.rows.partition_point(|row| row.line < *lines.start());
        start..self.rows.partition_point(|row| row.line <= *lines.end())
    }

    /// Where lines lie in the source, delimiters included.
    pub(super) fn source_span(&self, lines: RangeInclusive<u32>) -> Range<usize> {
        let end_of = |line: u32| {
            let end = (line as usize).checked_sub(1).and_then(|index| self.line_ends.get(index));
            end.map_or(0, |&end| end as usize)
        };
        end_of(lines.start().saturating_sub(1))..end_of(*lines.end())
    }

    /// A row as it is shown. Past the last row there is empty text.
    pub(super) fn text(&self, row: usize) -> &str {
        self.rows.get(row).map_or("", |row| &self.text[row.start as usize..row.end as usize])
    }

    /// A row as its tool printed it: without prefix, mark or trailing space.
    #[inline]
    pub(super) fn body(&self, row: usize) -> &str {
        let span = |row: &Row| row.start as usize + usize::from(row.prefix)..row.end as usize;
        self.rows.get(row).map_or("", |row| self.text[span(row)].trim_ascii_end())
    }

    pub(super) fn line(&self, row: usize) -> u32 {
        self.rows.get(row).map_or(0, |row| row.line)
    }

    pub(super) fn mark(&self, row: usize) -> Mark {
        self.rows.get(row).map_or(Mark::None, |row| row.mark)
    }

    pub(super) fn scope(&self, row: usize) -> usize {
        self.rows.get(row).map_or(0, |row| row.scope.into())
    }

    pub(super) fn files(&self) -> &[File] {
        &self.files
    }

    /// The file that holds a row, or else the last.
    pub(super) fn file(&self, row: usize) -> &File {
        &self.files[self.files[1..].partition_point(|file| file.rows.start <= row)]
    }

    /// The name of the job or task that printed a row.
    pub(super) fn job(&self, row: usize) -> Option<&str> {
        self.scopes.get(self.scope(row))?.job.as_deref()
    }

    /// The rows of each task that printed into the log, and the folder that its prefix names.
    pub(super) fn streams(&self) -> Vec<(Vec<u32>, Option<&Folder>)> {
        let mut streams: Vec<_> =
            self.scopes.iter().map(|it| (Vec::new(), it.folder.as_ref())).collect();
        for (index, row) in self.rows.iter().enumerate() {
            streams[usize::from(row.scope)].0.push(index as u32);
        }
        streams
    }

    /// A row as it may leave the crate.
    pub(super) fn shown(&self, row: usize, redact: bool) -> Redacted<'_> {
        self.shown_head(row, redact, usize::MAX)
    }

    /// [`Log::shown`] for the first `limit` bytes of a row.
    pub(super) fn shown_head(&self, row: usize, redact: bool, limit: usize) -> Redacted<'_> {
        let text = self.text(row);
        let text = &text[..text.floor_char_boundary(limit)];
        let Some(row) = self.rows.get(row).filter(|_| redact) else {
            return Redacted { text: Cow::Borrowed(text), count: 0 };
        };
        let start = row.start as usize;
        let bodies = self.key_bodies.get_or_init(|| redact::key_bodies(&self.text));
        let later = &bodies[bodies.partition_point(|body| body.start < start)..];
        let here = later.iter().take_while(|body| body.start < start + text.len());
        self.redactor
            .redact_part(text, here.map(|body| body.start - start..body.end - start).collect())
    }
}

impl FromStr for Log {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Ok(Self::new(&Source::new(text, InputLimit::MAX)?))
    }
}
