//! AVA 5 and later.

use std::ops::Range;

use super::{Cue, Line, Reader, Report, Scan, backtrace, checks, message, totals, trace};
use crate::log::frame::frames_in;
use crate::log::{Counts, FailureKind, TestId};

const FAILED: &str = "✘ [fail]: ";
const RULE: &str = "─";

#[derive(Default)]
pub(super) struct Ava {
    /// The rows that list a failed test. Each holds its title, and may go on with a message.
    listed: Vec<usize>,
}

impl Reader for Ava {
    fn cues(&self) -> &'static [Cue] {
        &[
            Cue::Starts(FAILED),
            Cue::Starts(RULE),
            Cue::Starts("◌ "),
            Cue::Starts("Uncaught exception in "),
            Cue::Starts("Unhandled rejection in "),
        ]
    }

    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize> {
        if line.text.starts_with(FAILED) {
            self.listed.push(line.at);
            scan.recognised();
            Some(line.at + 1)
        } else if line.text == RULE {
            self.failures(scan, line).or_else(|| summary(scan, line))
        } else if let Some(title) = line.text.strip_prefix("◌ ") {
            let why =
                scan.lines(0..line.at).rev().take(200).find(|it| !it.text.starts_with('◌'))?;
            let (_, file) = why.text.split_once(" pending in ")?;
            let mut report = Report::of_test(test_id(title).in_file(Some(file)), line.at);
            (report.kind, report.message) = (FailureKind::Timeout, vec![why.at]);
            scan.file(report, line.at + 1)
        } else {
            uncaught(scan, line)
        }
    }
}

impl Ava {
    /// Under a rule, each listed test is explained in turn. Nothing but its title marks the start.
    fn failures(&mut self, scan: &mut Scan<'_, '_>, rule: Line<'_>) -> Option<usize> {
        if self.listed.is_empty() {
            return None;
        }
        let end = scan.block(rule.at + 1, |it| it.text == RULE);
        let mut listed = std::mem::take(&mut self.listed).into_iter().peekable();
        let entries = checks::split(scan.lines(rule.at + 1..end), |line| {
            let is_title = |&at: &usize| {
                let rest = scan.line(at).text[FAILED.len()..].strip_prefix(line.text);
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
            };
            line.indent == rule.indent && listed.next_if(is_title).is_some()
        });
        for entry in entries {
            let (head, end) = (entry[0], entry[entry.len() - 1].at + 1);
            let mut report = Report::of_test(test_id(head.text), head.at);
            fill(scan, &mut report, head.at + 1..end);
            scan.file(report, end);
        }
        for at in listed {
            scan.file(Report::listed(test_id(&scan.line(at).text[FAILED.len()..]), at), at + 1);
        }
        Some(end)
    }
}

fn uncaught(scan: &mut Scan<'_, '_>, head: Line<'_>) -> Option<usize> {
    let (_, file) = head.text.split_once(" in ")?;
    super::jest::script_path(file).filter(|_| head.indent > 0)?;
    let end = scan.block(head.at + 1, |it| {
        it.starts_with_any(&["✔", "✘", RULE, "Uncaught exception in", "Unhandled rejection in"])
    });
    let mut report = Report::of_suite(TestId::whole_file(file), head.at);
    fill(scan, &mut report, head.at + 1..end);
    scan.file(report, end)
}

fn fill(scan: &mut Scan<'_, '_>, report: &mut Report, body: Range<usize>) {
    let mut text = Vec::new();
    let (mut place, mut thrown) = (None, None);
    for line in Vec::from_iter(scan.lines(body)) {
        if trace::is_frame(line) || line.text.starts_with("› ") {
            // An error is dumped as an object, and then printed with its stack.
            let is_first = report.frames.is_empty() && trace::is_frame(line);
            thrown = thrown.or(text.last().copied().filter(|_| is_first));
            report.frames.push(line.at);
            // AVA takes the project's folder out of a URL, which leaves a relative path in it.
            let relative =
                line.text.split_once("file://").filter(|(_, path)| !path.starts_with('/'));
            if let Some(frame) = relative.and_then(|(_, path)| frames_in(path).next()) {
                scan.join_frame(line.at, frame);
            }
        } else if text.is_empty() && backtrace::is_place(line) {
            place = Some(line);
        } else if let Some(number) = excerpt_number(line).filter(|_| text.is_empty()) {
            let is_failing = place.is_some_and(|it| it.text.rsplit(':').next() == Some(number));
            report.details.extend(is_failing.then_some(line.at));
        } else {
            text.push(line);
        }
    }
    if report.frames.is_empty() {
        report.frames.extend(place.map(|it| it.at));
    }
    match thrown {
        Some(error) => report.message.push(error.at),
        None if text.iter().any(|it| it.text.starts_with("Difference")) => {
            let is_telling = |it: &&Line<'_>| it.starts_with_any(&["Difference", "- ", "+ "]);
            checks::add(report, None, text.iter().filter(is_telling).copied());
        }
        None if text.len() <= 5 => checks::add(report, None, text.into_iter()),
        None => message::fill(report, text.into_iter()),
    }
}

/// The number in `12:   t.is(a, b);`.
fn excerpt_number(line: Line<'_>) -> Option<&str> {
    line.text.split_once(':').map(|(number, _)| number).filter(|it| it.parse::<u32>().is_ok())
}

/// The rows under the last rule, such as `3 tests failed` and `1 uncaught exception`.
fn summary(scan: &mut Scan<'_, '_>, rule: Line<'_>) -> Option<usize> {
    let mut at = scan.lines(rule.at + 1..rule.at + 3).next()?.at;
    let start = at;
    while let Some((count, what)) = scan.line(at).text.split_once(' ')
        && let Ok(count) = count.parse()
        && ["test", "hook", "un", "known"].iter().any(|word| what.starts_with(word))
    {
        let counts = if what.ends_with(" passed") {
            Counts { passed: count, ..Counts::default() }
        } else if ["skipped", "todo", "known"].iter().any(|word| what.contains(word)) {
            Counts { skipped: count, ..Counts::default() }
        } else {
            Counts { failed: count, ..Counts::default() }
        };
        at = totals::file(scan, scan.line(at), counts)?;
    }
    (at > start).then_some(at)
}

fn test_id(title: &str) -> TestId {
    TestId::nested(title.split(" › "))
}
