//! A reader's view of one stream, and its way to file what it finds.

use std::ops::Range;

use super::progress::Progress;
use super::{Findings, Report, Role, Tone, tone};
use crate::log::frame::Frame;
use crate::log::text::Mark;
use crate::log::{Adapter, Counts, Folder, Log};

/// Past this many reports, failures are only rows with an error. It bounds memory.
pub(super) const MAX_REPORTS: usize = 50_000;
/// A block whose closing line never comes owns this many rows.
const MAX_OPEN_ROWS: usize = 100;
/// After this many such blocks in a stream, no closing line is sought further, to stay linear.
const MAX_OPEN_BLOCKS: usize = 16;
const MAX_ROOTS: usize = 256;

#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    /// Its position in the stream.
    pub(super) at: usize,
    /// Its text, trimmed at both ends.
    pub(super) text: &'a str,
    pub(super) indent: usize,
}

impl Line<'_> {
    pub(super) fn is_blank(self) -> bool {
        self.text.is_empty()
    }

    pub(super) fn first_byte(self) -> u8 {
        self.text.as_bytes().first().copied().unwrap_or(0)
    }

    pub(super) fn starts_with_any(self, heads: &[&str]) -> bool {
        heads.iter().any(|head| self.text.starts_with(head))
    }

    /// Whether it is nothing but `rule`, at least `count` times.
    pub(super) fn is_rule(self, rule: u8, count: usize) -> bool {
        self.text.len() >= count && self.text.bytes().all(|byte| byte == rule)
    }
}

pub(super) struct Scan<'a, 'f> {
    log: &'a Log,
    rows: &'a [u32],
    pub(super) found: &'f mut Findings,
    /// The adapter whose reader has the turn.
    pub(super) adapter: Adapter,
    /// The adapter that was asked for.
    pub(super) choice: Adapter,
    pub(super) progress: Progress,
    open_blocks: usize,
    stream_folder: u32,
    folder: u32,
}

impl<'a, 'f> Scan<'a, 'f> {
    pub(super) fn new(
        log: &'a Log,
        rows: &'a [u32],
        found: &'f mut Findings,
        folder: Option<&Folder>,
        choice: Adapter,
    ) -> Self {
        let mut scan = Self {
            log,
            rows,
            found,
            adapter: Adapter::Generic,
            choice,
            progress: Progress::default(),
            open_blocks: 0,
            stream_folder: 0,
            folder: 0,
        };
        if let Some(folder) = folder {
            scan.enter(folder.clone());
            scan.stream_folder = scan.folder;
        }
        scan
    }

    /// The line at a position. Past the end there are blank lines.
    #[inline]
    pub(super) fn line(&self, at: usize) -> Line<'a> {
        let body = self.log.body(self.row(at));
        let text = body.trim_ascii_start();
        Line { at, text, indent: body.len() - text.len() }
    }

    /// The lines in a range that are not blank.
    pub(super) fn lines(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = Line<'a>> {
        range.map(|at| self.line(at)).filter(|line| !line.is_blank())
    }

    /// The first position from `start` that `ends` a block. A CI step's edge always does.
    pub(super) fn until(&self, start: usize, mut ends: impl FnMut(Line<'a>) -> bool) -> usize {
        let is_end = |&at: &usize| self.mark(at).is_edge() || ends(self.line(at));
        (start..self.rows.len()).find(is_end).unwrap_or(self.rows.len()).max(start)
    }

    /// The end of a block that only a closing line ends, if that line comes.
    pub(super) fn closing(
        &mut self,
        start: usize,
        mut closes: impl FnMut(Line<'a>) -> bool,
    ) -> Option<usize> {
        let reach =
            if self.open_blocks < MAX_OPEN_BLOCKS { usize::MAX } else { start + MAX_OPEN_ROWS };
        let mut is_closed = false;
        let end = self.until(start, |line| {
            is_closed = closes(line);
            is_closed || line.at >= reach
        });
        self.open_blocks += usize::from(!is_closed);
        is_closed.then_some(end)
    }

    /// The same for a failure, which counts even if its runner was cut off. What follows may then
    /// be another tool's, so the block is short, and the errors in it stay errors of their own.
    pub(super) fn block(&mut self, start: usize, closes: impl FnMut(Line<'a>) -> bool) -> usize {
        self.closing(start, closes).unwrap_or_else(|| {
            let end = self.until(start, |line| line.at >= start + MAX_OPEN_ROWS);
            for at in start..end {
                if tone(self.line(at).text) == Tone::Error {
                    self.set_role(at..at + 1, Role::Error);
                }
            }
            end
        })
    }

    /// Runs `read` as if the stream stopped at `end`.
    pub(super) fn up_to(&mut self, end: usize, read: impl FnOnce(&mut Self)) {
        let all = self.rows;
        self.rows = &all[..end.min(all.len())];
        read(self);
        self.rows = all;
    }

    /// The end of the lines after `head` that are blank or indented further.
    pub(super) fn indented_under(&self, head: Line<'_>) -> usize {
        self.until(head.at + 1, |line| !line.is_blank() && line.indent <= head.indent)
    }

    /// The sum that the counts in these rows add to.
    pub(super) fn sum(&mut self) -> &mut Option<Counts> {
        match self.log.file(self.row(0)).is_test_report {
            true => &mut self.found.reported_counts,
            false => &mut self.found.logged_counts,
        }
    }

    pub(super) fn mark(&self, at: usize) -> Mark {
        self.log.mark(self.row(at))
    }

    pub(super) fn role(&self, at: usize) -> Role {
        self.found.roles.get(self.row(at)).copied().unwrap_or(Role::Read)
    }

    pub(super) fn set_role(&mut self, range: Range<usize>, role: Role) -> Option<usize> {
        for &row in self.rows.iter().take(range.end).skip(range.start) {
            self.found.roles[row as usize] = role;
        }
        Some(range.end)
    }

    /// Takes a line that tells nothing.
    pub(super) fn routine(&mut self, line: Line<'_>) -> Option<usize> {
        self.set_role(line.at..line.at + 1, Role::Routine)
    }

    pub(super) fn warning(&mut self, range: Range<usize>) -> Option<usize> {
        self.set_role(range.clone(), Role::Aside);
        self.set_role(range.start..range.start + 1, Role::Warning);
        Some(range.end)
    }

    /// Files a report whose block stops before `end`.
    pub(super) fn file(&mut self, mut report: Report, end: usize) -> Option<usize> {
        report.last = self.lines(report.first..end).next_back().map_or(report.head, |line| line.at);
        for at in report.first..report.head {
            if matches!(self.role(at), Role::Unread) {
                self.set_role(at..at + 1, Role::Read);
            }
        }
        if self.found.reports.len() >= MAX_REPORTS {
            self.set_role(report.head..report.head + 1, Role::Error);
            return Some(end);
        }
        report.adapter = self.adapter;
        // A reader may count on a line that never came, since a stream can end anywhere.
        let last = self.rows.len().saturating_sub(1);
        report.positions().for_each(|at| *at = self.row((*at).min(last)));
        self.found.reports.push(report);
        Some(end)
    }

    /// Gives a line the location that it only spells together with another.
    pub(super) fn join_frame(&mut self, at: usize, frame: Frame) {
        self.found.joined_frames.insert(self.row(at), frame);
    }

    /// Relative paths start at `folder` from here on.
    pub(super) fn enter(&mut self, folder: Folder) {
        self.folder = self.intern(folder);
    }

    pub(super) fn leave_folder(&mut self) {
        self.folder = self.stream_folder;
    }

    /// Relative paths start at `folder` on these lines, whatever holds around them.
    pub(super) fn place(&mut self, positions: impl Iterator<Item = usize>, folder: Folder) {
        let folder = self.intern(folder);
        for at in positions {
            let row = self.row(at);
            if let Some(slot) = self.found.folder_of_row.get_mut(row) {
                *slot = folder;
            }
        }
    }

    pub(super) fn checkout_root(&mut self, path: &str) {
        let roots = &mut self.found.checkout_roots;
        if roots.len() < MAX_ROOTS && !roots.iter().any(|root| root == path) {
            roots.push(path.to_owned());
        }
    }

    /// Moves past a range, which a reader has or has not `read`.
    pub(super) fn pass(&mut self, range: Range<usize>, read: bool) {
        for &row in &self.rows[range] {
            let role = &mut self.found.roles[row as usize];
            if read && *role == Role::Unread {
                *role = Role::Read;
            }
            if let Some(slot @ 0) = self.found.folder_of_row.get_mut(row as usize) {
                *slot = self.folder;
            }
        }
    }

    /// The row of the stream's last line.
    pub(super) fn last_row(&self) -> usize {
        self.rows.last().map_or(0, |&row| row as usize)
    }

    pub(super) fn row(&self, at: usize) -> usize {
        self.rows.get(at).map_or(usize::MAX, |&row| row as usize)
    }

    fn intern(&mut self, folder: Folder) -> u32 {
        self.found.folders.push(Some(folder));
        self.found.folders.len() as u32 - 1
    }
}
