//! Python's unittest, and the runners built on it: Django's, nose and CPython's.

use super::{Line, Reader, Report, Role, Scan, python};
use crate::log::{Counts, Outcome, Runner, TestId};

#[derive(Default)]
pub(super) struct Unittest;

impl Reader for Unittest {
    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize> {
        if line.is_rule(b'=', 60) {
            return failure(scan, scan.line(line.at + 1));
        }
        if is_count(line) {
            let verdict = scan.lines(line.at + 1..line.at + 3).next()?;
            let counts = counts(line.text, verdict.text)?;
            let outcome = match verdict.text.split(' ').next()? {
                "OK" if counts.passed > 0 => Outcome::Passed,
                "OK" | "NO" => Outcome::Unknown,
                "FAILED" => Outcome::Failed,
                _ => return None,
            };
            scan.recognised();
            scan.tally(counts);
            scan.counts(line, outcome);
            return scan.counts(verdict, outcome);
        }
        if line.text.strip_suffix(" ...").is_some_and(is_title) {
            scan.begin_test(line, |text| Some(test_id(text.strip_suffix(" ...")?)));
            return scan.routine(line);
        }
        if matches!(line.text, "ok" | "FAIL" | "ERROR") || line.text.ends_with(" ... ok") {
            scan.end_test("");
        }
        let title = |verdict| line.text.strip_suffix(verdict).filter(|it: &&str| it.ends_with(')'));
        if let Some(title) = title(" ... ok") {
            scan.passed(line, || test_id(title))
        } else {
            let title = title(" ... FAIL").or_else(|| title(" ... ERROR"))?;
            let test = Some(test_id(title)).filter(is_test)?;
            scan.file(Report::listed(test, line.at), line.at + 1)
        }
    }
}

/// As in `test_add (shop.CartTest)`, and unlike apt's `Unpacking curl (7.88.1) ...`.
fn is_title(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || "._".contains(c))
    };
    let parts = text.strip_suffix(')').and_then(|text| text.split_once(" ("));
    parts.is_some_and(|(name, owner)| is_name(name) && is_name(owner))
}

/// From `Ran 9 tests in 0.1s` and `FAILED (failures=1, errors=2, skipped=3)`.
fn counts(ran: &str, verdict: &str) -> Option<Counts> {
    let total: u32 = ran.split(' ').nth(1)?.parse().ok()?;
    let count = |label: &str| {
        let mut parts = verdict.split(['(', ',', ')']).map(str::trim_ascii);
        parts.find_map(|part| part.strip_prefix(label)?.parse::<u32>().ok()).unwrap_or(0)
    };
    let (failed, skipped) =
        (count("failures=").saturating_add(count("errors=")), count("skipped="));
    Some(Counts { failed, skipped, passed: total.saturating_sub(failed).saturating_sub(skipped) })
}

fn is_count(line: Line<'_>) -> bool {
    line.text.starts_with("Ran ") && line.text.contains(" test")
}

fn failure(scan: &mut Scan<'_, '_>, head: Line<'_>) -> Option<usize> {
    let labels = ["FAIL: ", "ERROR: ", "UNEXPECTED SUCCESS: "];
    let title = labels.iter().find_map(|label| head.text.strip_prefix(label))?;
    // A docstring's first line may stand between the title and the rule.
    let rule = scan.lines(head.at + 1..head.at + 4).find(|line| line.is_rule(b'-', 60))?;
    let end = scan.block(rule.at + 1, |line| line.is_rule(b'=', 60) || is_count(line));
    let end = end - usize::from(end > rule.at + 1 && scan.line(end - 1).is_rule(b'-', 60));
    let test = test_id(title);
    let mut report = if is_test(&test) {
        Report::of_test(test, head.at)
    } else {
        Report::of_suite(suite_id(test), head.at)
    };
    let is_output = |line: &Line<'_>| {
        matches!(line.text, "Stdout:" | "Stderr:") || line.text.contains(">> begin captured")
    };
    let output = scan.lines(rule.at..end).find(is_output).map_or(end, |line| line.at);
    python::fill(scan, &mut report, scan.lines(rule.at + 1..output));
    scan.set_role(head.at - 1..head.at, Role::Routine);
    scan.file(report, end)
}

/// From `name (module.Class.name) (case)`, the older `name (module.Class)`, or a dotted path.
fn test_id(title: &str) -> TestId {
    let Some((name, rest)) = title.split_once(" (") else {
        return TestId::qualified(title).run_by(Runner::Unittest);
    };
    let (path, case) = rest.split_once(')').unwrap_or((rest, ""));
    let owner = path.strip_suffix(name).and_then(|owner| owner.strip_suffix('.')).unwrap_or(path);
    TestId::qualified(&format!("{owner}.{name}")).with_case(case).run_by(Runner::Unittest)
}

/// The module that could not be imported, or the class whose fixture failed.
fn suite_id(test: TestId) -> TestId {
    let is_import = test.suite.iter().any(|class| class == "_FailedTest");
    let owner: Vec<String> = test.package.into_iter().chain(test.suite).collect();
    let name = if is_import { test.name } else { owner.join(".") };
    TestId::named(&name).run_by(Runner::Unittest)
}

/// Failed imports and class fixtures are reported as if they were tests.
fn is_test(test: &TestId) -> bool {
    let is_fixture = test.name.starts_with("setUp") || test.name.starts_with("tearDown");
    !is_fixture
        && !test.package.as_ref().is_some_and(|module| module.starts_with("unittest.loader"))
}
