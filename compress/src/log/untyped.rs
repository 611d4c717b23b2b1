//! The account of a failure that no adapter explains.

use super::adapter::{Ending, Findings, Report, Role, template};
use super::{FailureKind, Log, Outcome, select};

/// How many errors of no known format stand in for the failure.
const MAX_FAILURES: usize = 5;
/// How many rows under an error may belong to it.
const REACH: usize = 12;
/// How the lines start that follow an error whatever it was.
#[rustfmt::skip]
const ADVICE: &[&str] = &[
    "To fix this", "For more information", "For help", "See ", "Run ", "Try ", "Usage:", "usage:",
    "note: This error originates", "hint: See above", "A complete log", "Oh no!", "All done!", "</",
];
/// Labels that stand before every row of an error, and not only the first.
const ROW_LABELS: &[&str] = &["npm error", "npm ERR!"];
/// How a tool starts the error that it stops at. A logger puts a time or a place first.
#[rustfmt::skip]
const VERDICTS: &[&str] =
    &["error: ", "Error: ", "ERROR: ", "fatal: ", "FATAL ERROR: ", "error[", "npm error", "npm ERR!"];

/// Makes failures of the last exceptions or error lines, which are the best account there is.
pub(super) fn explain(log: &Log, found: &mut Findings) {
    let mut reports = std::mem::take(&mut found.incidents);
    reports.retain(|report| found.steps.around(report.head).is_some());
    // What a run survived does not explain why it was then refused or stopped.
    if reports.is_empty() || found.endings.values().any(|&ending| ending != Ending::Relayed) {
        reports = errors(log, found);
    }
    found.reports = reports.split_off(reports.len().saturating_sub(MAX_FAILURES));

    let is_verdict = |report: &Report| {
        let text = log.body(report.head).trim_ascii_start();
        report.kind == FailureKind::Other && VERDICTS.iter().any(|start| text.starts_with(start))
    };
    if !found.steps.is_green_job && found.reports.iter().any(is_verdict) {
        found.outcome = Outcome::Failed;
    }
}

fn errors(log: &Log, found: &Findings) -> Vec<Report> {
    let mut rows = select::loose_errors(log, found);
    let is_relayed = |row: &usize| found.endings.get(row) == Some(&Ending::Relayed);
    // npm starts every row of one long error with the same label.
    let continues = |row: usize| {
        row.checked_sub(1)
            .is_some_and(|above| shares_label(log, found, above, row) && !is_relayed(&above))
    };
    rows.retain(|&row| !continues(row));
    if !rows.iter().all(is_relayed) {
        rows.retain(|row| !is_relayed(row));
    }
    rows.truncate(MAX_FAILURES);
    rows.sort_unstable();
    let report = |row: usize| {
        let row =
            (row..row + REACH).find(|&row| !unlabelled(log.body(row)).is_empty()).unwrap_or(row);
        let kind = match found.endings.get(&row) {
            Some(Ending::Hung) => FailureKind::Timeout,
            Some(Ending::Killed) => FailureKind::Crash,
            _ => FailureKind::Other,
        };
        let mut report = Report::of_row(kind, row);
        // A gate says all in its one line.
        if found.endings.get(&row) != Some(&Ending::Refused) {
            report.notes = explanation(log, found, row);
        }
        report.last = report.notes.last().copied().unwrap_or(row);
        report.frames.extend(&report.notes);
        report
    };
    rows.into_iter().map(report).collect()
}

/// The rows under an error that go on about it: up to advice, another error or the log's chatter.
fn explanation(log: &Log, found: &Findings, error: usize) -> Vec<usize> {
    let indent = |row| log.body(row).len() - log.body(row).trim_ascii_start().len();
    let is_chatter = |row: usize| {
        let own = template(log.body(row));
        indent(row) <= indent(error) && (1..=2).all(|next| template(log.body(row + next)) == own)
    };
    let belongs = |&row: &usize| {
        let text = unlabelled(log.body(row));
        (matches!(found.roles[row], Role::Unread | Role::Trouble)
            || shares_label(log, found, error, row))
            && !log.mark(row).is_edge()
            && !ADVICE.iter().any(|start| text.starts_with(start))
            && !is_chatter(row)
    };
    let below = error + 1..log.row_count().min(error + 1 + REACH);
    let written = below
        .filter(|&row| log.scope(row) == log.scope(error) && !unlabelled(log.body(row)).is_empty());
    written.take_while(belongs).collect()
}

fn shares_label(log: &Log, found: &Findings, first: usize, second: usize) -> bool {
    let is_labelled = |row: usize| {
        found.roles[row] == Role::Error && ROW_LABELS.iter().any(|it| log.body(row).starts_with(it))
    };
    is_labelled(first) && is_labelled(second)
}

fn unlabelled(row: &str) -> &str {
    ROW_LABELS.iter().find_map(|label| row.strip_prefix(label)).unwrap_or(row).trim_ascii_start()
}
