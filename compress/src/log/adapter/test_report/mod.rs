//! Test reports: JUnit XML and TRX.
//!
//! A report is read in two steps. [`rows`] turns the XML into the text that a person wants to see,
//! in which a row of ours marks each test:
//!
//! ```text
//! [failed test] adds(int)[2]    shop.CartTest
//! org.opentest4j.AssertionFailedError: expected: <6> but was: <5>
//! [passed test] isEmpty()    shop.CartTest
//! [end of report] 1 failed, 1 passed, 0 skipped
//! ```
//!
//! [`TestReport`] then reads those rows like any log, so budgets, redaction and retention need to
//! know nothing of XML.

mod case;
mod identity;
mod junit;
mod reader;
pub(in crate::log) mod teamcity;
mod trx;
mod xml;

pub(super) use reader::TestReport;

use case::Rows;

const OUTPUT: &str = "[its output]";
const SUITE_OUTPUT: &str = "[output of the suites]";
const END: &str = "[end of report] ";
const END_OF_TEST: &str = "[end of test]";
const BROKEN: &str = "[broken report] ";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Verdict {
    #[default]
    Passed,
    Failed,
    FailedSuite,
    /// It failed, and then passed on a retry.
    Flaky,
    Skipped,
}

impl Verdict {
    const ALL: [Self; 5] =
        [Self::Passed, Self::Failed, Self::FailedSuite, Self::Flaky, Self::Skipped];

    const fn mark(self) -> &'static str {
        match self {
            Self::Passed => "[passed test] ",
            Self::Failed => "[failed test] ",
            Self::FailedSuite => "[failed suite] ",
            Self::Flaky => "[flaky test] ",
            Self::Skipped => "[skipped test] ",
        }
    }
}

fn is_marked(row: &str) -> bool {
    let marks = Verdict::ALL.map(Verdict::mark).into_iter().chain([
        OUTPUT,
        SUITE_OUTPUT,
        END,
        END_OF_TEST,
        BROKEN,
    ]);
    row.starts_with('[') && marks.into_iter().any(|mark| row.starts_with(mark.trim_ascii_end()))
}

/// Whether text that starts so is a report.
pub(in crate::log) fn is_report(head: &str) -> bool {
    xml::root(head).is_some_and(|root| matches!(&*root, "testsuites" | "testsuite" | "TestRun"))
}

/// The rows that show `text`, each with its line from 1, if it is a report.
///
/// What follows the report, or the place where its XML breaks, is passed on as it is.
pub(in crate::log) fn rows(text: &str) -> Option<Vec<(u32, String)>> {
    let (result, (cases, output)) = match &*xml::root(text)? {
        "testsuites" | "testsuite" => {
            let mut report = junit::JUnit::default();
            (xml::read(text, &mut report), report.finish())
        }
        "TestRun" => {
            let mut report = trx::Trx::default();
            (xml::read(text, &mut report), report.finish())
        }
        _ => return None,
    };
    let mut rows = Rows::default();
    cases.into_iter().for_each(|case| rows.case(case));
    rows.output(SUITE_OUTPUT, output);
    let Err(stop) = result else {
        rows.end(text.lines().count() as u32);
        return Some(rows.rows);
    };
    let line = stop.line.min(text.lines().count() as u32);
    match &stop.problem {
        Some(problem) => rows.broken(line, problem),
        None => rows.end(line),
    }
    for (line, rest) in (stop.line..).zip(text[stop.offset..].lines()) {
        rows.push(line, rest.to_owned());
    }
    Some(rows.rows)
}
