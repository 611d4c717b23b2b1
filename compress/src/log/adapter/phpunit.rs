//! PHPUnit, also with `--testdox`.

use super::checks::{self, Entry};
use super::{Cue, Line, Reader, Report, Role, Scan, backtrace, totals};
use crate::log::{Counts, Runner, TestId};

const ENDS: &[&str] = &["FAILURES!", "ERRORS!", "WARNINGS!", "OK, but", "OK (", "Tests: "];
const GUTTER: [char; 5] = ['│', '├', '┊', '┐', '┴'];

#[derive(Default)]
pub(super) struct PhpUnit;

impl Reader for PhpUnit {
    fn cues(&self) -> &'static [Cue] {
        &[
            Cue::Starts("There was "),
            Cue::Starts("There were "),
            Cue::Starts("Tests: "),
            Cue::Starts("OK ("),
            Cue::Starts("✘ "),
        ]
    }

    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize> {
        let text = line.text;
        if let Some(title) = text.strip_prefix("✘ ") {
            testdox(scan, line, title)
        } else if text.starts_with("There w") {
            list(scan, line)
        } else if text.starts_with("OK (") && text.contains(" assertion") {
            totals::file(
                scan,
                line,
                Counts { passed: totals::after(text, "("), ..Counts::default() },
            )
        } else if text.contains(", Assertions: ") {
            let sum = |a, b| totals::after(text, a).saturating_add(totals::after(text, b));
            let (failed, skipped) =
                (sum(", Errors:", ", Failures:"), sum("Skipped:", "Incomplete:"));
            let passed =
                totals::after(text, "Tests:").saturating_sub(failed.saturating_add(skipped));
            totals::file(scan, line, Counts { failed, passed, skipped })
        } else {
            None
        }
    }
}

/// `There were 2 failures:` and its entries. Risky and skipped tests are listed alike.
fn list(scan: &mut Scan<'_, '_>, heading: Line<'_>) -> Option<usize> {
    let start = heading.at + 1;
    let first = scan.lines(start..start + 2).next()?.text.strip_prefix("1) ")?;
    if !first.split(' ').next()?.contains(['\\', ':']) {
        return None;
    }
    let end = scan.block(start, |it| {
        it.text == "--"
            || it.starts_with_any(ENDS)
            || it.text.starts_with("There w") && it.text.ends_with(':')
    });
    if !heading.text.contains(" failure") && !heading.text.contains(" error") {
        return scan.set_role(heading.at..end, Role::Aside);
    }
    for Entry { head, title, body, end } in checks::numbered(scan.lines(start..end)) {
        let mut report = match title.split_once("::") {
            Some((class, name)) => Report::of_test(test_id(class, name), head),
            None => Report::of_suite(TestId::named(title), head),
        };
        backtrace::fill(&mut report, body.into_iter(), backtrace::is_place);
        scan.file(report, end);
    }
    Some(end)
}

fn testdox(scan: &mut Scan<'_, '_>, head: Line<'_>, title: &str) -> Option<usize> {
    let end = scan.until(head.at + 1, |it| !it.text.starts_with(GUTTER));
    if end == head.at + 1 {
        return None;
    }
    let mut report = Report::of_test(test_id("", title), head.at);
    let body = scan.lines(head.at + 1..end);
    let body = body.map(|it| Line { text: it.text.trim_start_matches(GUTTER).trim_ascii(), ..it });
    backtrace::fill(&mut report, body, backtrace::is_place);
    scan.file(report, end)
}

/// From `Shop\CartTest` and `testAdds with data set "three" (3)`. The values are left out.
pub(super) fn test_id(class: &str, name: &str) -> TestId {
    let case_start = name.find(" with data set ").or_else(|| name.find(['@', '#']));
    let (name, case) = name.split_at(case_start.unwrap_or(name.len()));
    let values = case.find("\" (").map(|quote| quote + 1).or_else(|| case.find(" ("));
    let (package, class) = class.rsplit_once(['\\', '.']).unwrap_or(("", class));
    let test = TestId::nested([class, name].into_iter().filter(|it| !it.is_empty()));
    let package = (!package.is_empty()).then(|| package.replace('.', "\\"));
    TestId { package, ..test }
        .run_by(Runner::Phpunit)
        .with_case(&case[..values.unwrap_or(case.len())])
}
