//! uvu.

use std::ops::Range;

use super::{Cue, Line, Reader, Report, Role, Scan, checks, message, totals, trace};
use crate::log::{Counts, TestId};

const MAX_MESSAGE_ROWS: usize = 500;

#[derive(Default)]
pub(super) struct Uvu;

impl Reader for Uvu {
    fn cues(&self) -> &'static [Cue] {
        &[Cue::Starts("FAIL  "), Cue::Starts("Total: ")]
    }

    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize> {
        match line.text.strip_prefix("FAIL") {
            Some(title) => failure(scan, line, title),
            None => summary(scan, line),
        }
    }
}

/// `FAIL  suite  "title"`, where the suite may be missing.
fn failure(scan: &mut Scan<'_, '_>, head: Line<'_>, title: &str) -> Option<usize> {
    let (suite, name) = title.strip_suffix('"')?.split_once("  \"")?;
    let names = [suite.trim_ascii(), name].into_iter().filter(|it| !it.is_empty());
    let mut report = Report::of_test(TestId::nested(names), head.at);
    let end = scan.indented_under(head);
    if !scan.lines(head.at..end).any(trace::is_frame)
        && let Some(stack) = stack_below(scan, end)
    {
        // A message of several lines, as Node's `assert` has, is not indented. uvu's own diff follows it.
        let text = scan.lines(head.at + 1..stack.start).take_while(|it| !it.text.starts_with('·'));
        message::fill(&mut report, text);
        report.frames.extend(stack.clone());
        return scan.file(report, stack.end);
    }
    let (frames, text): (Vec<_>, Vec<_>) =
        scan.lines(head.at + 1..end).partition(|it| trace::is_frame(*it));
    report.frames.extend(frames.iter().map(|it| it.at));
    // A diff marks its unchanged rows with dots, and labels each side.
    let is_context =
        |it: &Line<'_>| it.text.starts_with('·') || matches!(it.text, "Actual:" | "Expected:");
    checks::add(&mut report, None, text.into_iter().filter(|it| !is_context(it)));
    scan.file(report, end)
}

fn stack_below(scan: &Scan<'_, '_>, start: usize) -> Option<Range<usize>> {
    let first = scan.until(start, |it| {
        trace::is_frame(it)
            || it.starts_with_any(&["FAIL  ", "Total: "])
            || it.at > start + MAX_MESSAGE_ROWS
    });
    Some(first..scan.until(first, |it| !trace::is_frame(it))).filter(|stack| !stack.is_empty())
}

/// uvu counts no failures: they are what is left of the total.
fn summary(scan: &mut Scan<'_, '_>, total: Line<'_>) -> Option<usize> {
    let count = |offset: usize, label: &str| {
        scan.line(total.at + offset).text.strip_prefix(label)?.trim_ascii().parse::<u32>().ok()
    };
    let (passed, skipped) = (count(1, "Passed:")?, count(2, "Skipped:")?);
    let counts = Counts { failed: count(0, "Total:")?.saturating_sub(passed), passed, skipped };
    totals::file(scan, total, counts);
    let outcome = scan.found.summaries.last()?.outcome;
    scan.counts(scan.line(total.at + 1), outcome);
    scan.set_role(total.at + 2..total.at + 3, Role::Routine)
}
