//! test-unit, which Ruby bundles.

use super::{Cue, Line, Reader, Report, Role, Scan, backtrace, checks, totals};
use crate::log::{Counts, TestId};

const RULE_BYTES: usize = 40;

#[derive(Default)]
pub(super) struct TestUnit;

impl Reader for TestUnit {
    fn cues(&self) -> &'static [Cue] {
        &[Cue::Starts("=========="), Cue::Ends(" notifications")]
    }

    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize> {
        if line.text.contains(" assertions, ") {
            return summary(scan, line);
        }
        let head = Some(scan.line(line.at + 1)).filter(|_| line.is_rule(b'=', RULE_BYTES))?;
        let (label, title) = head.text.split_once(": ")?;
        let is_failure = matches!(label, "Failure" | "Error");
        let is_aside =
            matches!(label, "Omission" | "Pending" | "Notification") && title.ends_with(")]");
        let test = test_id(title).filter(|_| is_failure || is_aside)?;
        let end = scan.block(head.at + 1, |it| it.is_rule(b'=', RULE_BYTES));
        if is_aside {
            return scan.set_role(line.at..end, Role::Aside);
        }
        let mut report = Report::of_test(test, head.at);
        // The head goes on with the exception, or with the assertion's own message.
        let headline = Some(head).filter(|it| it.text.contains("): "));
        let body: Vec<_> =
            scan.lines(head.at + 1..end).take_while(|it| it.text != "diff:").collect();
        let (source, rest): (Vec<_>, Vec<_>) = body.into_iter().partition(|it| is_source(*it));
        let (frames, text): (Vec<_>, Vec<_>) =
            rest.into_iter().partition(|it| backtrace::is_place(*it));
        report.frames.extend(frames.iter().map(|it| it.at));
        checks::add(&mut report, None, headline.into_iter().chain(text));
        report.details.extend(source.iter().find(|it| it.text.starts_with("=>")).map(|it| it.at));
        scan.file(report, end)
    }
}

/// From `test_adds(Shop::CartTest)` or `test: adds(CartTest)`, which a message may follow.
fn test_id(title: &str) -> Option<TestId> {
    let named = title
        .split_once("): ")
        .map(|(named, _)| named)
        .or_else(|| title.rsplit_once(')').map(|it| it.0))?;
    let (name, class) = named.rsplit_once('(').filter(|(name, _)| name.contains("test"))?;
    Some(TestId::nested(class.split("::").chain([name.trim_start_matches("test: ")])))
}

/// `=> 5:     assert_equal 8, fare`, and the numbered rows around it.
fn is_source(line: Line<'_>) -> bool {
    let number = line.text.trim_start_matches(['=', '>', ' ']).split(':').next();
    line.indent > 0 && number.is_some_and(|it| it.parse::<u32>().is_ok())
}

/// `5 tests, 3 assertions, 2 failures, 1 errors, 0 pendings, 1 omissions, 0 notifications`
fn summary(scan: &mut Scan<'_, '_>, line: Line<'_>) -> Option<usize> {
    let count = |word| totals::before(line.text, word);
    let failed = count(" failures").saturating_add(count(" errors"));
    let skipped = count(" pendings").saturating_add(count(" omissions"));
    let passed = count(" tests").saturating_sub(failed).saturating_sub(skipped);
    totals::file(scan, line, Counts { failed, passed, skipped })
}
