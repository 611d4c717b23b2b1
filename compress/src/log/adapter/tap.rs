//! TAP, from `node:test`, node-tap, tape or any other runner.

use super::jest::script_path;
use super::message::names_exception;
use super::{Cue, Line, Reader, Report, Role, Scan, message};
use crate::log::frame::frames_in;
use crate::log::{Counts, Outcome, Runner, TestId};

/// How many rows of comments may belong to one result.
const MAX_COMMENT_ROWS: usize = 40;
/// How far above a result the comment with its test's name, or its file's output, is sought.
const MAX_ROWS_ABOVE: usize = 500;
/// The rows of a YAML block that say nothing of what went wrong.
#[rustfmt::skip]
const FRAMING: &[&str] = &[
    "---", "...", "duration_ms:", "type:", "failureType:", "error: |", "name: ", "operator:",
    "exitCode:", "signal: ~",
];

#[derive(Default)]
pub(super) struct Tap {
    /// The number of results that the outermost plan, `1..3`, promises before or after them.
    planned: Option<u32>,
    /// The outermost results so far.
    results: Counts,
}

impl Reader for Tap {
    fn cues(&self) -> &'static [Cue] {
        &[Cue::Starts("ok "), Cue::Starts("not ok "), Cue::Starts("1.."), Cue::Starts("# failed ")]
    }

    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize> {
        let mut unused = 0;
        let Counts { failed, passed, skipped } = &mut self.results;
        let (end, count) = if let Some(title) = line.text.strip_prefix("not ok ") {
            (
                failure(scan, line, name(title))?,
                if title.contains("# TODO") { skipped } else { failed },
            )
        } else if let Some(title) = line.text.strip_prefix("ok ") {
            let is_skipped = title.to_ascii_lowercase().contains("# skip");
            (pass(scan, line, title)?, if is_skipped { skipped } else { passed })
        } else if let Some(planned) = line.text.strip_prefix("1..") {
            let planned = planned.parse().ok()?;
            self.planned = if line.indent == 0 { Some(planned) } else { self.planned };
            (scan.routine(line)?, &mut unused)
        } else {
            // node-tap counts at each level of nesting, and its results say the same.
            return line.text.contains(" test").then(|| scan.routine(line))?;
        };
        *count += u32::from(line.indent == 0);
        self.close_plan(scan, line);
        Some(end)
    }
}

impl Tap {
    /// A plan whose results have all come, and none failed, proves success.
    fn close_plan(&mut self, scan: &mut Scan<'_, '_>, line: Line<'_>) {
        let Counts { failed, passed, skipped } = self.results;
        if self.planned == Some(failed + passed + skipped) {
            *self = Self::default();
            // `node:test` and tape go on to give counts of their own.
            if failed == 0 && passed > 0 && !scan.line(line.at + 1).text.starts_with("# tests") {
                scan.summary(line, Outcome::Passed);
            }
        }
    }
}

fn name(title: &str) -> &str {
    title.trim_start_matches(|c: char| c.is_ascii_digit()).trim_start_matches([' ', '-'])
}

/// `ok 3 - title`
fn pass(scan: &mut Scan<'_, '_>, line: Line<'_>, title: &str) -> Option<usize> {
    if !title.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_suite = scan.lines(line.at + 1..line.at + 4).any(|it| it.text == "type: 'suite'");
    if is_suite || title.contains(" # ") {
        return scan.routine(line);
    }
    scan.passed(line, || TestId::named(name(title)))
}

/// `not ok 3 - title`, then a YAML block or comments.
fn failure(scan: &mut Scan<'_, '_>, line: Line<'_>, title: &str) -> Option<usize> {
    let end = scan.until(line.at + 1, |it| {
        let is_comment = it.text.starts_with("# ")
            && it.at < line.at + MAX_COMMENT_ROWS
            && !it.starts_with_any(&["# Subtest", "# tests"]);
        it.indent <= line.indent && !is_comment && !it.is_blank()
            || it.starts_with_any(&["ok ", "not ok ", "# Subtest"])
            || scan.line(it.at - 1).text == "..." && scan.line(it.at - 1).indent == line.indent + 2
    });
    let block: Vec<Line<'_>> = scan.lines(line.at + 1..end).collect();
    let has = |start: &str| block.iter().any(|it| it.text.starts_with(start));
    let above = scan.lines(line.at.saturating_sub(4)..line.at);
    let has_failed_parts =
        above.into_iter().any(|it| it.indent > line.indent && it.text.starts_with("# failed "));
    if title.contains("# TODO") || has("failureType: 'subtestsFailed'") || has_failed_parts {
        return scan.set_role(line.at..end, Role::Aside);
    }
    if block.iter().any(|it| it.text == "at:") {
        let report = node_tap_check(scan, line, &block);
        return scan.file(report, end);
    }
    if has("error: 'test failed'") && script_path(title).is_some() {
        let report = unloaded_file(scan, line, title);
        return scan.file(report, end);
    }
    let mut report = Report::of_test(TestId::named(title), line.at);
    let mut text = Vec::new();
    // tape's results are single assertions, under a comment that names their test.
    if has("operator: ")
        && !has("failureType: ")
        && let Some(comment) = comment_above(scan, line)
    {
        (report.test, report.head) = (Some(TestId::named(&comment.text[2..])), comment.at);
        text.push(line);
    }
    let (mut declared, mut stack) = (None, None);
    for &row in &block {
        stack = stack.filter(|&indent| row.indent > indent);
        if row.text.starts_with("location: ") {
            declared = frames_in(row.text).next().map(|frame| (row.at, frame.path));
        } else if frames_in(row.text).next().is_some() {
            report.frames.push(row.at);
        } else if row.text.starts_with("stack:") {
            stack = Some(row.indent);
        } else if stack.is_none() && !row.starts_with_any(FRAMING) {
            // The value of `expected: |-` is on the rows below.
            text.push(Line { text: row.text.strip_suffix(" |-").unwrap_or(row.text), ..row });
        }
    }
    message::fill(&mut report, text.into_iter());
    if let (Some((at, file)), Some(test)) = (declared, &mut report.test) {
        report.frames.push(at);
        (test.file, test.runner) = (Some(file), Some(Runner::NodeTest));
    }
    scan.file(report, end)
}

/// node-tap's results are single assertions or errors, inside the subtest that they belong to.
fn node_tap_check(scan: &Scan<'_, '_>, line: Line<'_>, block: &[Line<'_>]) -> Report {
    let mut above = scan.lines(line.at.saturating_sub(MAX_ROWS_ABOVE)..line.at);
    let subtest = above.rfind(|it| it.indent < line.indent);
    let title = subtest.and_then(|it| it.text.strip_prefix("# Subtest: "));
    let mut report = Report::of_test(
        TestId::named(title.unwrap_or(name(&line.text["not ok ".len()..]))),
        line.at,
    );
    let (mut key, mut text) = ("", vec![line]);
    for &row in block {
        if row.indent <= line.indent + 2 {
            key = row.text.split(':').next().unwrap_or_default();
        }
        match key {
            "stack" => report.frames.extend(frames_in(row.text).next().map(|_| row.at)),
            "diff" if row.text.starts_with(['-', '+']) => text.push(row),
            "found" | "wanted" | "pattern" => text.push(row),
            _ => {}
        }
    }
    message::fill(&mut report, text.into_iter());
    report
}

fn comment_above<'a>(scan: &Scan<'a, '_>, line: Line<'_>) -> Option<Line<'a>> {
    let mut above = scan.lines(line.at.saturating_sub(MAX_ROWS_ABOVE)..line.at);
    above.rfind(|it| it.indent == line.indent && it.text.starts_with("# "))
}

/// `node:test` reports a file that throws while it loads as a test. What it threw is in the
/// comments above.
fn unloaded_file(scan: &Scan<'_, '_>, line: Line<'_>, file: &str) -> Report {
    let above = scan.lines(line.at.saturating_sub(MAX_ROWS_ABOVE)..line.at).rev();
    let mut comments: Vec<Line<'_>> = above.take_while(|it| it.text.starts_with('#')).collect();
    comments.reverse();
    let mut report = Report::of_suite(TestId::whole_file(file).run_by(Runner::NodeTest), line.at);
    let error =
        comments.iter().find(|it| names_exception(it.text) || it.text.starts_with("# Error"));
    report.message.push(error.unwrap_or(&line).at);
    report
        .frames
        .extend(comments.iter().filter(|it| frames_in(it.text).next().is_some()).map(|it| it.at));
    report
}
