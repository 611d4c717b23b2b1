//! Settles which reports are failures, and whether the run passed.
//!
//! A run has passed only if a summary says so and nothing speaks against it: no failure, no
//! [`Ending`], no later error, and no run that started and never came to its summary.

use rustc_hash::{FxHashMap, FxHashSet};

use super::namesakes::Namesakes;
use super::report::Standing;
use super::{Ending, Findings, Report, Role, merge};
use crate::log::frame::frames_in;
use crate::log::text::File;
use crate::log::{FailureKind, Log, Outcome};

const TIMEOUTS: &[&str] = &[
    "timed out",
    "Exceeded timeout",
    "Timeout of ",
    "Timeout >",
    "Timeout (>",
    "TimeoutException",
];
/// How many of its last rows tell of a test that stopped with no word on why.
const LAST_WORDS: usize = 3;
/// A log names at most this many unfinished tests, each of which costs a search.
const MAX_UNFINISHED: usize = 32;

pub(super) fn settle(log: &Log, found: &mut Findings) {
    found.summaries.sort_by_key(|summary| summary.row);
    let mut reports = merge::distinct(log, &found.steps, std::mem::take(&mut found.reports));
    drop_flaky(log, found, &mut reports);
    drop_reported_twice(log, &mut reports);
    let mut failures = without_incidents(log, found, reports);
    name_unfinished_tests(log, found, &mut failures);
    failures.sort_by_cached_key(|report| report.first);
    found.incidents.sort_by_cached_key(|report| report.first);
    for report in &mut failures {
        let headline = report.message.first().map_or("", |&row| log.body(row));
        if report.kind == FailureKind::Test && TIMEOUTS.iter().any(|it| headline.contains(it)) {
            report.kind = FailureKind::Timeout;
        }
        found.adapters.insert(report.adapter);
    }
    let failed = failures.iter().filter_map(|report| report.test.as_ref());
    let not_passed: Namesakes<'_> = failed.chain(found.flaky.iter().map(|it| &it.test)).collect();
    found.passed.retain(|test| !not_passed.holds(test));
    found.reports = failures;
    found.outcome = outcome(log, found);
}

/// Each file of the input is a run of its own, whose summary vouches for no other.
fn outcome(log: &Log, found: &Findings) -> Outcome {
    let mut has_failed = !found.reports.is_empty() || !found.steps.verdicts.is_empty();
    let (mut has_proof, mut has_doubt) = (false, found.has_unfinished_run);
    for File { rows, .. } in log.files() {
        let last_pass = found.last_summary(rows, Outcome::Passed);
        // With retries, the first try has a summary too, which the last one overrules.
        let overruled = last_pass.filter(|_| !found.flaky.is_empty());
        let stands =
            |(&row, &ending): (&usize, &Ending)| ending == Ending::Refused || Some(row) > last_pass;
        has_failed |= found.last_summary(rows, Outcome::Failed) > overruled
            || !found.steps.is_green_job && found.endings.range(rows.clone()).any(stands);
        has_proof |= last_pass.is_some();
        has_doubt |= rows.clone().rfind(|&row| found.roles[row] == Role::Error) > last_pass;
    }
    if has_failed {
        Outcome::Failed
    } else if has_proof && !has_doubt {
        Outcome::Passed
    } else {
        Outcome::Unknown
    }
}

/// Drops from a test report the failures that a log beside it tells too.
fn drop_reported_twice(log: &Log, reports: &mut Vec<Report>) {
    let is_logged = |report: &Report| !log.file(report.head).is_test_report;
    if reports.iter().all(is_logged) {
        return;
    }
    let logged: Vec<_> =
        reports.iter().filter(|it| is_logged(it)).filter_map(|it| it.test.clone()).collect();
    let logged: Namesakes<'_> = logged.iter().collect();
    reports.retain(|it| is_logged(it) || !it.test.as_ref().is_some_and(|test| logged.holds(test)));
}

/// Drops the failed tries of each test that then passed in the same task.
fn drop_flaky(log: &Log, found: &mut Findings, reports: &mut Vec<Report>) {
    if found.flaky.is_empty() {
        return;
    }
    let failed: Namesakes<'_> = reports.iter().filter_map(|it| it.test.as_ref()).collect();
    let mut seen = FxHashSet::default();
    found.flaky.retain(|it| {
        (it.has_passed || !failed.holds(&it.test))
            && seen.insert((log.scope(it.row), it.test.clone()))
    });
    let mut by_task: FxHashMap<usize, Namesakes<'_>> = FxHashMap::default();
    for flaky in &found.flaky {
        by_task.entry(log.scope(flaky.row)).or_default().insert(&flaky.test);
    }
    reports.retain(|report| {
        let flaky = by_task.get(&log.scope(report.head));
        !report.test.as_ref().zip(flaky).is_some_and(|(test, flaky)| flaky.holds(test))
    });
}

/// The failures among `reports`. The others, which ended nothing, become incidents.
fn without_incidents(log: &Log, found: &mut Findings, reports: Vec<Report>) -> Vec<Report> {
    // Probes of a configure script fail by design, in a step that passes.
    let is_forgiven = |report: &Report| {
        let is_test = report.test.is_some() && !report.is_doubtful();
        !is_test && found.steps.around(report.head).is_none()
    };
    let (forgiven, reports): (Vec<_>, Vec<_>) = reports.into_iter().partition(is_forgiven);
    found.incidents = forgiven;
    let (doubtful, mut failures): (Vec<_>, Vec<_>) =
        reports.into_iter().partition(Report::is_doubtful);
    let is_explained = !failures.is_empty();
    let last_summary = |File { rows, .. }: &File| {
        let last_failure = found.last_summary(rows, Outcome::Failed).filter(|_| is_explained);
        (rows.start, found.last_summary(rows, Outcome::Passed).max(last_failure))
    };
    let last_summaries: FxHashMap<_, _> = log.files().iter().map(last_summary).collect();
    for mut report in doubtful {
        report.test = None;
        // A run that went on to its summary survived the exception.
        let survived = last_summaries[&log.file(report.head).rows.start] > Some(report.last);
        let is_echo =
            is_explained && (report.kind == FailureKind::Lint || !has_project_frame(log, &report));
        if survived || is_echo { &mut found.incidents } else { &mut failures }.push(report);
    }
    failures
}

fn has_project_frame(log: &Log, report: &Report) -> bool {
    report.frames.iter().flat_map(|&row| frames_in(log.body(row))).any(|it| !it.looks_external())
}

/// Blames a test that started and has no result for the crash, the kill or the verdict after it.
fn name_unfinished_tests(log: &Log, found: &mut Findings, failures: &mut Vec<Report>) {
    for mut report in std::mem::take(&mut found.unfinished).into_iter().take(MAX_UNFINISHED) {
        let start = report.head;
        let is_later =
            |it: &&mut Report| it.last >= start && log.scope(it.head) == log.scope(start);
        let later = failures.iter_mut().filter(is_later).filter(|it| it.kind != FailureKind::Other);
        if let Some(next) = later.filter(|it| it.first <= report.last).min_by_key(|it| it.first) {
            if next.test.is_none() && matches!(next.kind, FailureKind::Crash | FailureKind::Timeout)
            {
                (next.test, next.heading, next.standing) =
                    (report.test, Some(start), Standing::Full);
                continue;
            }
            if next.kind != FailureKind::Test {
                continue;
            }
        }
        let mut endings = found.endings.range(start..);
        let stop = endings.find(|(_, ending)| matches!(ending, Ending::Hung | Ending::Killed));
        let failed_summaries = found.summaries.iter().filter(|it| it.outcome == Outcome::Failed);
        let verdicts =
            failed_summaries.map(|it| it.row).chain(found.steps.verdicts.iter().copied());
        if let Some((&row, &ending)) = stop {
            (report.message, report.last) = (vec![row], row);
            report.kind =
                if ending == Ending::Hung { FailureKind::Timeout } else { FailureKind::Crash };
        } else if let Some(verdict) = verdicts.filter(|&row| row > start).min() {
            let is_said =
                |&row: &usize| found.roles[row] != Role::Routine && !log.body(row).is_empty();
            report.message = (start + 1..verdict).rev().filter(is_said).take(LAST_WORDS).collect();
            report.message.reverse();
            report.last = verdict - 1;
        } else {
            // The log just stops, which it also does when it is read while the test runs.
            (report.kind, report.message, report.last) = (FailureKind::Timeout, vec![start], start);
            found.incidents.push(report);
            continue;
        }
        failures.push(report);
    }
}
