//! What a reader tells of a run besides its failures: its start, its other results and its end.

use super::findings::Flaky;
use super::scan::MAX_REPORTS;
use super::{Line, Purpose, Report, Scan, Summary};
use crate::log::{Adapter, Counts, FailureKind, Outcome, TestId};

/// Past this many, tests that pass are not named. It bounds memory.
const MAX_PASSED: usize = 200_000;

/// What has started in a stream and not yet ended.
#[derive(Default)]
pub(super) struct Progress {
    is_running: bool,
    test: Option<RunningTest>,
}

struct RunningTest {
    at: usize,
    adapter: Adapter,
    /// Reads the test from its line. Nearly every test ends, and then nobody asks.
    name: fn(&str) -> Option<TestId>,
}

impl Scan<'_, '_> {
    /// Notes that the reader's runner printed this log, though nothing may have failed.
    pub(super) fn recognised(&mut self) {
        self.found.adapters.insert(self.adapter);
    }

    /// Takes the line with which a run starts. The log then has not passed without its summary.
    pub(super) fn started(&mut self, line: Line<'_>) -> Option<usize> {
        self.progress.is_running = true;
        self.recognised();
        self.routine(line)
    }

    /// Notes that `line` starts a test, which is to blame if the run stops before its result.
    pub(super) fn begin_test(&mut self, line: Line<'_>, name: fn(&str) -> Option<TestId>) {
        self.progress.is_running = true;
        self.progress.test = Some(RunningTest { at: line.at, adapter: self.adapter, name });
    }

    /// Notes a result of the test with this title. An empty title is that of any test.
    pub(super) fn end_test(&mut self, title: &str) {
        let own = self.progress.test.as_ref().filter(|test| test.adapter == self.adapter);
        if own.is_some_and(|test| self.line(test.at).text.contains(title)) {
            self.progress.test = None;
        }
    }

    /// Notes that the run stopped at `line`, so the test that was running will have no result.
    pub(super) fn interrupted(&mut self, line: Line<'_>) {
        self.abandon_test(self.row(line.at));
    }

    /// Notes the end of the stream.
    pub(super) fn finish(&mut self) {
        self.found.has_unfinished_run |= self.progress.is_running;
        self.abandon_test(self.last_row());
    }

    /// Takes a line that says that a test passed. Only analysis asks which.
    pub(super) fn passed(
        &mut self,
        line: Line<'_>,
        test: impl FnOnce() -> TestId,
    ) -> Option<usize> {
        if self.found.purpose == Purpose::Analysis && self.found.passed.len() < MAX_PASSED {
            self.found.passed.push(test());
        }
        self.routine(line)
    }

    /// Takes a line that says that a test passed on a retry. Its failed tries then do not count.
    pub(super) fn flaky(&mut self, line: Line<'_>, test: TestId) -> Option<usize> {
        self.retry(line, Flaky { test, row: self.row(line.at), has_passed: true })
    }

    /// Takes a line that says that a test is tried again. It is flaky unless a report of it follows.
    pub(super) fn retried(&mut self, line: Line<'_>, test: TestId) -> Option<usize> {
        self.retry(line, Flaky { test, row: self.row(line.at), has_passed: false })
    }

    /// Takes a verdict on a run.
    pub(super) fn summary(&mut self, line: Line<'_>, outcome: Outcome) -> Option<usize> {
        if outcome == Outcome::Failed {
            self.interrupted(line);
        }
        self.close(Summary { row: self.row(line.at), outcome, has_counts: false });
        Some(line.at + 1)
    }

    /// Takes a line that counts a run's results.
    pub(super) fn counts(&mut self, line: Line<'_>, outcome: Outcome) -> Option<usize> {
        self.close(Summary { row: self.row(line.at), outcome, has_counts: true });
        Some(line.at + 1)
    }

    /// Adds a run's counts to those of the log.
    pub(super) fn tally(&mut self, more: Counts) {
        let Counts { failed, passed, skipped } = self.sum().get_or_insert_default();
        *failed = failed.saturating_add(more.failed);
        *passed = passed.saturating_add(more.passed);
        *skipped = skipped.saturating_add(more.skipped);
    }

    fn retry(&mut self, line: Line<'_>, flaky: Flaky) -> Option<usize> {
        if self.found.flaky.len() < MAX_REPORTS {
            self.found.flaky.push(flaky);
        }
        self.routine(line)
    }

    fn close(&mut self, summary: Summary) {
        self.progress = Progress::default();
        self.found.summaries.push(summary);
    }

    fn abandon_test(&mut self, last_row: usize) {
        let Some(RunningTest { at, adapter, name }) = self.progress.test.take() else { return };
        if let Some(test) = name(self.line(at).text)
            && self.found.unfinished.len() < MAX_REPORTS
        {
            let report = Report::of_test(test, self.row(at));
            self.found.unfinished.push(Report {
                adapter,
                kind: FailureKind::Crash,
                last: last_row,
                ..report
            });
        }
    }
}
