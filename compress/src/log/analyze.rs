//! From the rows that the adapters found to typed failures and locations.

use super::adapter::{self, Findings, Purpose, Report, Role};
use super::cause::CauseKeys;
use super::cut::cut_around;
use super::frame::{Frame, frames_in};
use super::place::Places;
use super::{Adapter, Analysis, Failure, Log, Mention, Outcome, Runner, TestId, message, untyped};

/// Locations are sought in this much of a row.
const SEARCHED_BYTES: usize = 8 * 1024;
const EVIDENCE_BYTES: usize = 240;

/// Finds a log's failures, and every location that it names.
pub fn analyze(log: &Log, adapter: Adapter) -> Analysis {
    let mut found = adapter::parse(log, adapter, Purpose::Analysis);
    if found.reports.is_empty() && found.outcome != Outcome::Passed {
        untyped::explain(log, &mut found);
    }
    let mut is_frame = vec![false; log.row_count()];
    for &row in found.reports.iter().flat_map(|report| &report.frames) {
        is_frame[row] = true;
    }
    let other_rows = (0..log.row_count()).filter(|&row| !is_frame[row]);
    let mut keys = CauseKeys::default();
    Analysis {
        adapters: found.adapter_list(),
        counts: found.counts(),
        was_stopped: found.was_stopped(),
        failures: found
            .reports
            .iter()
            .map(|report| failure(log, &found, report, &mut keys))
            .collect(),
        mentions: other_rows.flat_map(|row| mentions(log, &found, row)).collect(),
        checkout_roots: found.checkout_roots,
        outcome: found.outcome,
        cut_off: found.cut_off,
        passed_tests: found.passed,
        flaky_tests: found.flaky.into_iter().map(|flaky| flaky.test).collect(),
    }
}

impl Log {
    /// The line that names a location: trimmed, of bounded length, and redacted if asked.
    pub fn evidence(&self, mention: &Mention, redact: bool) -> String {
        let shown = self.shown_head(mention.row, redact, 2 * SEARCHED_BYTES);
        let text = shown.text.trim();
        cut_around(text, text.find(&mention.frame.path).unwrap_or(0), EVIDENCE_BYTES).into()
    }
}

/// The locations on one row.
pub(super) fn frames<'a>(
    log: &'a Log,
    found: &Findings,
    row: usize,
) -> impl Iterator<Item = Frame> + use<'a> {
    let body = log.body(row);
    let joined = found.joined_frames.get(&row).cloned();
    let searched =
        if joined.is_some() { "" } else { &body[..body.floor_char_boundary(SEARCHED_BYTES)] };
    joined.into_iter().chain(frames_in(searched)).map(move |mut frame| {
        frame.function = frame.function.take().or_else(|| function_above(log, row, &frame));
        frame
    })
}

/// Go and Rust print a frame's function on the row above its path.
fn function_above(log: &Log, row: usize, frame: &Frame) -> Option<String> {
    let (above, text) = (log.body(row.checked_sub(1)?).trim_ascii(), log.body(row).trim_ascii());
    let function = if frame.path.ends_with(".rs") && text.starts_with("at ") {
        adapter::rust_function(above)?
    } else if frame.path.ends_with(".go") && text.starts_with(&frame.path) && !text.contains(": ") {
        let created = above.strip_prefix("created by ").and_then(|it| it.split(' ').next());
        created.or_else(|| Some(above.strip_suffix(')')?.rsplit_once('(')?.0))?
    } else {
        return None;
    };
    Some(function.to_owned())
}

fn mentions<'a>(
    log: &'a Log,
    found: &'a Findings,
    row: usize,
) -> impl Iterator<Item = Mention> + 'a {
    frames(log, found, row).map(move |frame| Mention {
        frame,
        log_line: log.line(row),
        folder: found.folder(row),
        is_warning: matches!(found.roles[row], Role::Warning | Role::Aside | Role::Routine),
        row,
    })
}

fn failure(log: &Log, found: &Findings, report: &Report, keys: &mut CauseKeys) -> Failure {
    Failure {
        kind: report.kind,
        test: report
            .test
            .clone()
            .map(|test| TestId { runner: test.runner.or(Runner::of(report.adapter)), ..test }),
        message: message::text(log, report),
        frames: report.frames.iter().flat_map(|&row| mentions(log, found, row)).collect(),
        folder: found.folder(report.head),
        first_line: log.line(report.first),
        last_line: log.line(report.last),
        suite: report.suite.clone(),
        cause: keys.key(log, report, &Places::of(log, found, report)),
        job: log.job(report.head).map(Into::into),
    }
}
