//! The order in which each strategy spends the budget.

use std::ops::Range;

use super::cause::{self, Cause, Form, Member};
use super::failures::{self, Depth, until_full};
use super::heat;
use super::neighbours::{self, REACH};
use super::page::{Page, Size};
use super::signals::{self, LooseSignals};
use crate::log::adapter::{Findings, Report};

use crate::log::{FailureKind, Log, Options, Outcome, SignalKind, Strategy};

/// How many summaries come before the failures.
const KEY_SUMMARIES: usize = 3;
/// With more causes than this, a job's first failure is shown whole before the others are named.
const MANY_CAUSES: usize = 10;
const SUMMARY_WIDTH: usize = 200;
/// A run that passed, and printed no summary, is told by this many last rows.
const PASSED_TAIL: usize = 5;

/// A stray exception explains a failure if no more rows than this follow it.
const LAST_WORDS: usize = 10;

/// The rest of a report is shown only while the whole answer stays this small.
const SMALL_ANSWER: Size = Size { lines: 70, bytes: 3584 };

/// The least heat of a row that is shown beside an explanation, and in want of one.
const HOT: f32 = 0.2;
const WARM: f32 = 0.07;

pub(super) struct Plan<'a> {
    log: &'a Log,
    found: &'a Findings,
    options: &'a Options,
    loose: LooseSignals,
    causes: Vec<Cause<'a>>,
    /// Where a row is cut, unless there is room to spare.
    width: usize,
}

impl<'a> Plan<'a> {
    pub(super) fn new(log: &'a Log, found: &'a Findings, options: &'a Options) -> Self {
        let loose = LooseSignals::of(log, found, options.baseline.as_ref());
        let width = (options.bytes / 48).clamp(170, 400);
        let mut plan = Self { log, found, options, loose, causes: cause::group(log, found), width };
        if plan.has_passed() {
            // A test that passes may print what it likes.
            plan.loose.errors.truncate(if found.summaries.is_empty() { PASSED_TAIL } else { 0 });
        } else if plan.is_explained() {
            let is_near = |&row: &usize| {
                found
                    .reports
                    .iter()
                    .any(|it| (it.first.saturating_sub(REACH)..=it.last + REACH).contains(&row))
            };
            plan.loose.warnings.retain(is_near);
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
        if self.has_passed() {
            self.show_passed(page);
        } else if self.is_explained() && !self.found.steps.is_job {
            self.show_explained(page);
        } else {
            self.show_by_heat(page);
        }
        self.show_context(page);
        self.show_each(page, &self.loose.warnings);
        self.close_small_gaps(page);
    }

    fn show_passed(&mut self, page: &mut Page<'_>) {
        self.show_failures(page);
        self.show_each(page, &self.loose.errors);
        let end = self.found.steps.failed.last().map_or(0, |step| step.end);
        let tail = if self.loose.summaries.is_empty() { PASSED_TAIL } else { 0 };
        until_full((0..end).rev().take(tail), |row| page.squeeze(row, self.width));
    }

    fn show_explained(&mut self, page: &mut Page<'_>) {
        self.show_failures(page);
        for depth in [Depth::Checks, Depth::Source, Depth::Trace] {
            self.deepen(page, depth);
        }
        self.show_each(page, &self.loose.errors);
        page.within(SMALL_ANSWER, |page| {
            self.deepen(page, Depth::Block);
            self.show_each(page, &neighbours::unknown(self.log, self.found, page));
        });
    }

    /// For a failure that no adapter explains, and for what a job's failing step says around one.
    fn show_by_heat(&mut self, page: &mut Page<'_>) {
        let (log, found, limit) = (self.log, self.found, page.limit);
        let is_sure = found.reports.iter().any(|report| !report.is_doubtful());
        if is_sure && self.causes.len() > MANY_CAUSES {
            self.show_first_whole(page);
        }
        page.within(if is_sure { limit } else { page.share(3) }, |page| {
            self.show_failures(page);
            self.deepen(page, Depth::Checks);
            self.deepen(page, Depth::Source);
        });
        page.within(page.share(8), |page| self.show_each(page, &self.loose.errors));
        self.show_context(page);
        self.show_each(page, &self.loose.warnings);
        let least = if self.is_explained() { HOT } else { WARM };
        let heat = heat::of(log, found, &self.causes, self.options.baseline.as_ref());
        let hottest = heat::hottest(log, &heat, least, limit.lines.saturating_mul(4));
        until_full(hottest.iter(), |&row| page.offer(row, 2 * self.width));
        // No signal is left out while there is room.
        if !is_sure {
            self.show_failures(page);
        }
        self.show_each(page, &self.loose.errors);
        if page.is_empty() {
            self.show_ends(page);
        }
        let mut shown = hottest;
        shown.retain(|&row| page.has(row));
        until_full(shown.into_iter(), |row| page.squeeze(row, 8 * self.width));
    }

    /// A flood of failures would fill the page with headings, of which none can be understood.
    fn show_first_whole(&mut self, page: &mut Page<'_>) {
        page.within(page.share(6), |page| self.show_failures(page));
        let first = Vec::from_iter(self.causes.first().map(Cause::first));
        page.within(page.share(2), |page| {
            for depth in [Depth::Checks, Depth::Source, Depth::Trace, Depth::Block] {
                failures::deepen(page, self.log, self.found, &first, depth, self.width);
            }
        });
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

    /// Whether a runner's or a compiler's reports account for each failed step.
    fn is_explained(&self) -> bool {
        let Findings { reports, steps, .. } = self.found;
        let is_explained = |step: &Range<usize>| {
            let explains = |report: &Report| {
                let ended_it = !report.is_doubtful() || report.last + LAST_WORDS >= step.end;
                report.kind != FailureKind::Other && !report.message.is_empty() && ended_it
            };
            let later = &reports[reports.partition_point(|report| report.first < step.start)..];
            later.iter().take_while(|report| report.first < step.end).any(explains)
        };
        self.options.exit.signal.is_none() && steps.failed.iter().all(is_explained)
    }

    fn show_failures(&mut self, page: &mut Page<'_>) {
        let summaries = &self.loose.summaries;
        let (key, rest) = summaries.split_at(KEY_SUMMARIES.min(summaries.len()));
        // In a very small budget, one summary leaves room for one failure.
        let affordable = 1 + page.limit.lines.min(page.limit.bytes / 64) / 16;
        for &row in key.iter().take(affordable) {
            page.squeeze(row, SUMMARY_WIDTH);
        }
        failures::tell(page, self.log, self.found, &mut self.causes, self.width);
        until_full(key.iter().chain(rest), |&row| page.show([row], SUMMARY_WIDTH));
        page.within(page.share(6), |page| self.show_each(page, &self.loose.errors));
        failures::expand(page, &mut self.causes, self.width);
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
        until_full(rows.iter(), |&row| page.offer(row, self.width));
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
            if !page.offer(row, width) {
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
