//! The order in which each strategy spends the budget.

use super::cause::{self, Cause, Form, Member};
use super::failures::{self, Depth, until_full};
use super::heat;
use super::page::{Page, Size};
use super::signals::{self, LooseSignals};
use super::steps::Steps;
use crate::log::adapter::Findings;
use crate::log::{FailureKind, Log, Options, Outcome, SignalKind, Strategy};

/// How many summaries come before the failures.
const KEY_SUMMARIES: usize = 3;
const SUMMARY_WIDTH: usize = 200;
/// A run that passed, and printed no summary, is told by this many last rows.
const PASSED_TAIL: usize = 5;

pub(super) struct Plan<'a> {
    log: &'a Log,
    found: &'a Findings,
    options: &'a Options,
    steps: Steps,
    loose: LooseSignals,
    causes: Vec<Cause<'a>>,
    /// Where a row is cut, unless there is room to spare.
    width: usize,
}

impl<'a> Plan<'a> {
    pub(super) fn new(log: &'a Log, found: &'a Findings, options: &'a Options) -> Self {
        let steps = Steps::of(log);
        let loose = LooseSignals::of(log, found, &steps);
        let width = (options.bytes / 48).clamp(170, 400);
        let mut plan =
            Self { log, found, options, steps, loose, causes: cause::group(log, found), width };
        if plan.has_passed() {
            // A test that passes may print what it likes.
            plan.loose.errors.truncate(if found.summaries.is_empty() { PASSED_TAIL } else { 0 });
        }
        plan
    }

    pub(super) fn signals(&self) -> Vec<(SignalKind, usize, bool)> {
        signals::all(&self.loose, &self.causes)
    }

    pub(super) fn fill(&mut self, page: &mut Page<'_>) {
        let (log, options) = (self.log, self.options);
        let may_fit = log.row_count() <= options.lines && log.text_len() / 2 <= options.bytes;
        match options.strategy {
            Strategy::ErrorsOnly => {
                page.bridge_bytes = 0;
                self.loose.warnings.clear();
                self.show_failures(page);
                self.show_each(page, &self.loose.errors);
                self.show_context(page);
            }
            _ if may_fit && page.show(0..log.row_count(), usize::MAX) => {}
            Strategy::HeadTail => self.show_ends(page),
            Strategy::Smart => self.show_smart(page),
        }
    }

    fn show_smart(&mut self, page: &mut Page<'_>) {
        self.show_failures(page);
        self.deepen(page, Depth::Checks);
        self.deepen(page, Depth::Source);
        let full = page.limit;
        let share = |page: &Page<'_>, parts: usize| Size {
            lines: full.lines.min(page.used().lines + full.lines / parts),
            bytes: full.bytes.min(page.used().bytes + full.bytes / parts),
        };
        if self.has_passed() {
            let end = self.steps.failed.last().map_or(0, |step| step.end);
            let tail = if self.loose.summaries.is_empty() { PASSED_TAIL } else { 0 };
            self.show_each(page, &self.loose.errors);
            until_full((0..end).rev().take(tail), |row| page.squeeze(row, self.width));
        } else if self.is_explained() {
            self.deepen(page, Depth::Trace);
            self.show_each(page, &self.loose.errors);
            // The rest of a report is only worth a small answer's while.
            page.limit = Size { lines: full.lines / 3, bytes: full.bytes / 5 };
            self.deepen(page, Depth::Block);
            page.limit = full;
        } else {
            page.limit = share(page, 4);
            self.show_each(page, &self.loose.errors);
            page.limit = full;
            self.show_context(page);
            self.show_each(page, &self.loose.warnings);
            let hottest =
                heat::hottest(self.log, self.found, &self.steps, full.lines.saturating_mul(4));
            until_full(hottest.into_iter(), |row| {
                page.show([row], 2 * self.width) || page.is_empty() && page.squeeze(row, self.width)
            });
        }
        self.show_context(page);
        self.show_each(page, &self.loose.warnings);
        self.close_small_gaps(page);
    }

    fn has_passed(&self) -> bool {
        let exit = &self.options.exit;
        match (self.found.outcome, exit.code) {
            _ if exit.signal.is_some() => false,
            (Outcome::Failed, _) => false,
            (_, Some(code)) => code == 0,
            (outcome, None) => outcome == Outcome::Passed,
        }
    }

    /// Whether the failures account for how the run ended.
    fn is_explained(&self) -> bool {
        let reports = &self.found.reports;
        let explains = |report: &&crate::log::adapter::Report| {
            report.kind != FailureKind::Other && !report.message.is_empty()
        };
        !self.steps.has_verdicts
            && self.options.exit.signal.is_none()
            && reports.iter().any(|it| explains(&it))
    }

    fn show_failures(&mut self, page: &mut Page<'_>) {
        let summaries = &self.loose.summaries;
        let (key, rest) = summaries.split_at(KEY_SUMMARIES.min(summaries.len()));
        // In a very small budget, one summary leaves room for one failure.
        let affordable = 1 + page.limit.lines.min(page.limit.bytes / 64) / 16;
        for &row in key.iter().take(affordable) {
            page.squeeze(row, SUMMARY_WIDTH);
        }
        failures::tell(page, self.found, &mut self.causes, self.width);
        until_full(key.iter().chain(rest), |&row| page.show([row], SUMMARY_WIDTH));
    }

    fn deepen(&self, page: &mut Page<'_>, depth: Depth) {
        let shown = self.causes.iter().filter(|cause| cause.told > 0);
        let members: Vec<&Member<'_>> = match depth {
            Depth::Checks => shown.map(Cause::first).collect(),
            _ => shown.filter(|cause| cause.form == Form::Full).map(Cause::first).collect(),
        };
        failures::deepen(page, self.log, self.found, &members, depth, self.width);
    }

    fn show_each(&self, page: &mut Page<'_>, rows: &[usize]) {
        until_full(rows.iter(), |&row| {
            page.show([row], self.width) || page.is_empty() && page.squeeze(row, self.width)
        });
    }

    /// The rows around each shown signal that the user asked for, the nearest first.
    fn show_context(&self, page: &mut Page<'_>) {
        let Some(context) = self.options.context else { return };
        let mut rows: Vec<usize> = self.signals().into_iter().map(|(_, row, _)| row).collect();
        rows.retain(|&row| page.has(row));
        for distance in 1..=context.min(self.log.row_count()) {
            rows.retain(|&row| {
                page.show(row.checked_sub(distance).into_iter().chain([row + distance]), self.width)
            });
        }
    }

    /// Two rows of the end for each of the start, since that is where runs fail.
    fn show_ends(&self, page: &mut Page<'_>) {
        let mut rows = 0..self.log.row_count();
        let (mut head_is_open, mut tail_is_open) = (true, true);
        for turn in 0usize.. {
            let from_head = head_is_open && (turn % 3 == 1 || !tail_is_open);
            let next = if from_head { rows.next() } else { rows.next_back() };
            let Some(row) = next.filter(|_| head_is_open || tail_is_open) else { return };
            let width = self.width.max(self.options.bytes / 8);
            if !page.show([row], width) && !(page.is_empty() && page.squeeze(row, width)) {
                *if from_head { &mut head_is_open } else { &mut tail_is_open } = false;
            }
        }
    }

    /// A marker for two short rows saves next to nothing, and breaks the reading.
    fn close_small_gaps(&self, page: &mut Page<'_>) {
        for gap in page.gaps().into_iter().filter(|gap| gap.len() <= 2 && gap.start > 0) {
            if gap.clone().map(|row| self.log.text(row).len()).sum::<usize>() <= 64 {
                page.show(gap, self.width);
            }
        }
    }
}
