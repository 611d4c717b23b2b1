//! `cargo test` and nextest. rustc's diagnostics are read with the other compilers'.

use std::ops::Range;

use super::report::Standing;
use super::{Line, Reader, Report, Role, Scan, message, rust_panic};
use crate::log::frame::{Frame, frames_in};
use crate::log::{FailureKind, Outcome, Runner, TestId};

const PROGRESS: &[&str] = &["Compiling ", "Checking ", "Downloaded ", "Downloading ", "Fresh "];
const EPILOGUES: &[&str] = &[
    "error: test failed",
    "error: test run failed",
    "error: doctest failed",
    "error: could not compile",
    "error: aborting due to",
];

#[derive(Default)]
pub(super) struct Cargo {
    /// The test binary that is running, and its root file if that is an integration test.
    binary: Option<String>,
    file: Option<String>,
    is_testing: bool,
    /// How many reports had been filed when the binary started.
    first_report: usize,
}

impl Reader for Cargo {
    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize> {
        let text = line.text;
        if let Some(thread) = rust_panic::thread(line) {
            // A test that is expected to panic prints the same.
            let mut report = Report::doubtful(FailureKind::Crash, line.at);
            report.test = Some(self.test_id(thread));
            if text.ends_with("has overflowed its stack") {
                // It aborts the whole binary, so no list will name the test.
                report.standing = Standing::Full;
                report.test = report.test.filter(|_| {
                    self.is_testing && !matches!(thread, "main" | "<unknown>" | "<unnamed>")
                });
            }
            let end = rust_panic::fill(scan, &mut report, line, usize::MAX);
            return scan.file(report, end);
        }
        if let Some(title) = text.strip_suffix(" --- FAILED") {
            return scan.file(Report::listed(self.test_id(title), line.at), line.at + 1);
        }
        match line.first_byte() {
            b't' => self.progress(scan, line),
            b'-' => {
                let title = text.strip_prefix("---- ")?.strip_suffix(" stdout ----")?;
                let end = scan.block(line.at + 1, ends_output);
                let report = Report::of_test(self.test_id(title), line.at);
                if let Some(frame) = doctest_frame(title) {
                    place_doctest(scan, line.at..end, &frame);
                }
                failure(scan, report, line.at + 1..end)
            }
            b'f' if text == "failures:" => {
                let end = scan.until(line.at + 1, |it| it.indent != line.indent + 4);
                for at in line.at + 1..end {
                    scan.file(Report::listed(self.test_id(scan.line(at).text), at), at + 1);
                }
                Some(end)
            }
            b's' if text == "successes:" => {
                let end =
                    scan.closing(line.at, |it| it.starts_with_any(&["failures:", "test result:"]))?;
                scan.set_role(line.at..end, Role::Aside)
            }
            b'e' if line.starts_with_any(EPILOGUES)
                || text.ends_with(" target failed:")
                || text.ends_with(" targets failed:") =>
            {
                self.name_target(scan, text);
                scan.recognised();
                scan.summary(line, Outcome::Failed)
            }
            b'r' if text.starts_with("running ")
                && (text.ends_with(" tests") || text.ends_with(" test")) =>
            {
                (self.is_testing, self.first_report) = (true, scan.found.reports.len());
                scan.started(line)
            }
            b'o' | b'F' if matches!(text, "ok" | "FAILED") => {
                scan.end_test("");
                None
            }
            b'R' if line.indent > 0 && text.starts_with("Running ") => self.running(scan, line),
            b'D' if text.starts_with("Doc-tests ") => {
                *self = Self::default();
                scan.routine(line)
            }
            _ if line.indent > 0 && line.starts_with_any(PROGRESS) => scan.routine(line),
            _ => nextest(scan, line),
        }
    }
}

impl Cargo {
    /// `Running tests/cart.rs (target/debug/deps/cart-0123)`, or only the binary.
    fn running(&mut self, scan: &mut Scan<'_, '_>, line: Line<'_>) -> Option<usize> {
        let target = line.text.strip_prefix("Running ")?;
        let binary = target.rsplit_once("deps")?.1.strip_prefix(['/', '\\'])?.split('-').next()?;
        self.binary = Some(binary.to_owned());
        let file = target.split_once(" (").map(|(file, _)| file);
        self.file = file.filter(|file| !file.starts_with("unittests")).map(Into::into);
        scan.routine(line)
    }

    /// Tells the binary's failures what ``error: test failed, to rerun pass `--lib` `` says.
    fn name_target(&mut self, scan: &mut Scan<'_, '_>, text: &str) {
        let Some((_, target)) = text.split_once("to rerun pass ") else { return };
        let reports = &mut scan.found.reports;
        let first = std::mem::replace(&mut self.first_report, reports.len());
        let tests = reports.iter_mut().skip(first).filter_map(|report| report.test.as_mut());
        for test in tests.filter(|test| test.runner == Some(Runner::Cargo)) {
            test.target = Some(target.trim_matches(['`', '\'']).to_owned());
        }
    }

    fn progress(&self, scan: &mut Scan<'_, '_>, line: Line<'_>) -> Option<usize> {
        let text = line.text.strip_prefix("test ")?;
        if text.ends_with(" ...") || text.contains(" has been running for over ") {
            scan.begin_test(line, running_test);
            return scan.routine(line);
        }
        let (title, verdict) = text.rsplit_once(" ... ")?;
        let title = title
            .trim_end_matches(" - should panic")
            .trim_end_matches(" - compile fail")
            .trim_end_matches(" - compile");
        scan.end_test(title);
        match verdict.split([' ', ',']).next()? {
            "FAILED" => scan.file(Report::listed(self.test_id(title), line.at), line.at + 1),
            "ok" => scan.passed(line, || self.test_id(title)),
            "ignored" => scan.routine(line),
            _ => {
                // What the test or its crash printed follows on the line.
                scan.begin_test(line, running_test);
                None
            }
        }
    }

    fn test_id(&self, title: &str) -> TestId {
        let test = TestId { package: self.binary.clone(), ..test_id(title) };
        // A test in a module may be in any file under the binary's root.
        let file = self.file.clone().filter(|_| test.suite.is_empty());
        TestId { file: test.file.clone().or(file), ..test }.run_by(Runner::Cargo)
    }
}

fn running_test(line: &str) -> Option<TestId> {
    Some(test_id(line.split(' ').nth(1)?).run_by(Runner::Cargo))
}

/// From `module::name`, rstest's `name::case_1`, or a doctest's `src/lib.rs - item (line 3)`.
fn test_id(title: &str) -> TestId {
    if let Some((file, _)) = title.split_once(" - ") {
        return TestId { name: title.to_owned(), ..TestId::default() }.in_file(Some(file));
    }
    let is_case = |&at: &usize| title[at + 7..].starts_with(|c: char| c.is_ascii_digit());
    let (path, case) = title.split_at(title.find("::case_").filter(is_case).unwrap_or(title.len()));
    TestId::nested(path.split("::")).with_case(case)
}

/// Before edition 2024, a panic in a doctest has the file's name but a line of the generated program.
fn place_doctest(scan: &mut Scan<'_, '_>, block: Range<usize>, doctest: &Frame) {
    const MAX_GENERATED_LINES: u32 = 50;
    scan.join_frame(block.start, doctest.clone());
    let is_generated = |frame: Frame| {
        frame.path == doctest.path && frame.line < doctest.line.min(Some(MAX_GENERATED_LINES))
    };
    let panic = scan.lines(block).find(|it| it.text.contains(" panicked at "));
    if let Some(panic) = panic.filter(|it| frames_in(it.text).any(is_generated)) {
        scan.join_frame(panic.at, doctest.clone());
    }
}

/// The place in `src/lib.rs - item (line 3)`. The panic itself is in a temporary file.
fn doctest_frame(title: &str) -> Option<Frame> {
    let (file, item) = title.split_once(" - ")?;
    let (number, _) = item.rsplit_once("(line ")?.1.split_once(')')?;
    Some(Frame::new(file, Some(number.parse().ok()?), None))
}

fn ends_output(line: Line<'_>) -> bool {
    line.text.starts_with("---- ") && line.text.ends_with(" stdout ----")
        || line.text == "failures:"
        || line.text.starts_with("test result: ")
}

/// Reads a test's captured output: the last panic in it, or else the error that it returned.
fn failure(scan: &mut Scan<'_, '_>, mut report: Report, output: Range<usize>) -> Option<usize> {
    let is_panic = |line: &Line<'_>| rust_panic::thread(*line).is_some();
    if let Some(panic) = scan.lines(output.clone()).rfind(is_panic) {
        // A thread that the test joined panicked first.
        let mut cause = Report::new(report.kind, report.head);
        if let Some(first) = scan.lines(output.start..panic.at).find(is_panic) {
            rust_panic::fill(scan, &mut cause, first, panic.at);
        }
        report.causes.extend(cause.message.first());
        report.frames = cause.frames;
        rust_panic::fill(scan, &mut report, panic, output.end);
    } else {
        let labels = ["Error: ", "error", "note: test did not panic"];
        let error = scan.lines(output.clone()).find(|line| line.starts_with_any(&labels));
        let start = error.map_or(output.end.saturating_sub(6).max(output.start), |line| line.at);
        let is_harness =
            |line: &Line<'_>| line.starts_with_any(&["running ", "test ", "stdout ─", "stderr ─"]);
        message::fill(&mut report, scan.lines(start..output.end).filter(|line| !is_harness(line)));
        let places = scan.lines(start..output.end).filter(|line| line.text.starts_with("--> "));
        report.frames.extend(places.map(|line| line.at));
    }
    // What `#[should_panic]` expected says more than the panic that came.
    if let Some(note) =
        scan.lines(output.clone()).find(|it| it.text.starts_with("note: panic did not contain"))
    {
        report.message = (note.at..scan.indented_under(note).min(note.at + 3)).collect();
        report.notes.clear();
    }
    if scan.found.joined_frames.contains_key(&scan.row(report.head)) {
        report.frames.push(report.head);
    }
    scan.file(report, output.end)
}

/// The status and the test in `FAIL [ 1.099s] (5/34) crate::binary module::name`.
fn nextest_status(line: Line<'_>) -> Option<(&str, &str, &str)> {
    if !line.first_byte().is_ascii_uppercase() {
        return None;
    }
    let bracket = line.text.bytes().take(16).position(|byte| byte == b'[')?;
    let (status, rest) = line.text.split_at(bracket);
    let (_, test) = rest.split_once("s] ")?;
    let test = test.strip_prefix('(').and_then(|it| it.split_once(") ")).map_or(test, |(_, it)| it);
    let (binary, name) = test.trim_ascii_start().split_once(' ')?;
    Some((status.strip_suffix(' ')?, binary, name.trim_ascii_start()))
}

fn nextest(scan: &mut Scan<'_, '_>, line: Line<'_>) -> Option<usize> {
    let (status, binary, name) = nextest_status(line)?;
    let test =
        || TestId { package: Some(binary.to_owned()), ..test_id(name) }.run_by(Runner::Nextest);
    if status.ends_with("SLOW") {
        scan.begin_test(line, |text| {
            let (_, binary, name) = nextest_status(Line { at: 0, text, indent: 0 })?;
            Some(
                TestId { package: Some(binary.to_owned()), ..test_id(name) }
                    .run_by(Runner::Nextest),
            )
        });
    } else {
        scan.end_test(name);
    }
    let kind = match status.rsplit(' ').next()? {
        _ if status.starts_with("FLAKY ") => return scan.flaky(line, test()),
        "PASS" | "LEAK" if status.starts_with("TRY ") => return scan.flaky(line, test()),
        "PASS" | "LEAK" => return scan.passed(line, test),
        "SKIP" | "SLOW" | "START" => return scan.routine(line),
        "FAIL" | "FAIL+LEAK" | "LEAK-FAIL" | "XFAIL" => FailureKind::Test,
        "TIMEOUT" | "TMT" => FailureKind::Timeout,
        "ABORT" | "ABRT" | "SEGV" | "SIGABRT" | "SIGSEGV" | "SIGKILL" | "SIGBUS" | "SIGILL" => {
            FailureKind::Crash
        }
        _ => return None,
    };
    let end = scan.block(line.at + 1, |it| {
        nextest_status(it).is_some()
            || it.starts_with_any(&["Cancel", "error: test run", "warning: "]) && it.indent <= 3
            || matches!(it.text, "────────────" | "------------")
    });
    if scan.lines(line.at + 1..end).next().is_none() {
        return scan.file(Report { kind, ..Report::listed(test(), line.at) }, end);
    }
    failure(scan, Report { kind, ..Report::of_test(test(), line.at) }, line.at + 1..end)
}
