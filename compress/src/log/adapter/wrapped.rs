//! A test that is a whole program, as CTest and Bazel run them. Its output may be in any format.

use std::ops::Range;

use super::report::Standing;
use super::{Report, Role, Scan, Tone, abort, table, tone};
use crate::log::{FailureKind, TestId};

/// How many rows of output of no known format make the message.
const MAX_UNTYPED_ROWS: usize = 3;

/// Files the failure of a wrapped test, and returns the tests that it counts as.
///
/// All readers get the `output`. If they find failed tests in it, those say more than the wrapper's
/// `verdict`, which is dropped. A failure with no name, such as a sanitizer's, gets the verdict's.
pub(super) fn file(
    scan: &mut Scan<'_, '_>,
    mut verdict: Report,
    output: Range<usize>,
) -> Vec<TestId> {
    let before = scan.found.reports.len();
    read(scan, output.clone());
    let head = scan.row(verdict.head);
    let has_ended_badly = verdict.kind != FailureKind::Test;
    let inner = &mut scan.found.reports[before..];
    if inner.iter().any(|report| report.test.is_some()) {
        // A test that was cut short could not say why.
        for report in inner.iter_mut().filter(|it| it.message.is_empty() && has_ended_badly) {
            (report.kind, report.message) = (verdict.kind, vec![head]);
        }
        return inner.iter().filter_map(|report| report.test.clone()).collect();
    }
    let tests = Vec::from_iter(verdict.test.clone());
    let certain = inner.iter().position(|report| !report.is_doubtful());
    if let Some(report) = certain.or(inner.len().checked_sub(1)).map(|index| &mut inner[index]) {
        if report.is_doubtful() {
            report.kind = verdict.kind;
        }
        (report.test, report.standing, report.head) = (verdict.test, Standing::Full, head);
        report.first = report.first.min(head);
        return tests;
    }
    explain(scan, &mut verdict, output.clone());
    if verdict.message.is_empty() && has_ended_badly {
        verdict.message.push(verdict.head);
    }
    scan.file(verdict, output.end);
    tests
}

/// Reads the output as if the log ended with it. The wrapper's own counts are those of the run.
fn read(scan: &mut Scan<'_, '_>, output: Range<usize>) {
    let (counts, summaries) = (*scan.sum(), scan.found.summaries.len());
    let adapter = scan.adapter;
    scan.up_to(output.end, |scan| table::read(scan, output));
    scan.adapter = adapter;
    *scan.sum() = counts;
    scan.found.summaries.truncate(summaries);
}

/// Takes the message from output of no known format: its errors, or else its last rows.
fn explain(scan: &Scan<'_, '_>, report: &mut Report, output: Range<usize>) {
    if abort::fill(scan, report, output.clone()) {
        return;
    }
    let unread = || scan.lines(output.clone()).filter(|it| scan.role(it.at) == Role::Unread);
    let errors = unread().filter(|line| tone(line.text) == Tone::Error);
    report.message.extend(errors.take(MAX_UNTYPED_ROWS).map(|line| line.at));
    if report.message.is_empty() {
        report.message.extend(unread().rev().take(MAX_UNTYPED_ROWS).map(|line| line.at));
        report.message.reverse();
    }
    report.frames.clone_from(&report.message);
}
