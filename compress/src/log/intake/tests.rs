use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::log::{Adapter, Analysis, Log, Outcome, analyze, seeded};

const RED: &str =
    "--- FAIL: TestFare (0.00s)\n    fare_test.go:24: got 8, want 4\nFAIL\tferry/fare\t0.1s\n";
const GREEN: &str = "===== 3 passed in 0.1s =====\n";
const RED_REPORT: &str = r#"<testsuite><testcase name="TestFare" classname="ferry/fare"><failure message="got 8, want 4"/></testcase></testsuite>"#;
const GREEN_REPORT: &str = r#"<testsuite><testcase name="a" classname="B"/></testsuite>"#;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut packer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        packer.start_file(*name, SimpleFileOptions::default()).unwrap();
        packer.write_all(bytes).unwrap();
    }
    packer.finish().unwrap().into_inner()
}

fn take(mut bytes: &[u8], limit: u64, oversize: Oversize) -> Result<Source, InputError> {
    let mut intake = Intake::new(InputLimit::new(limit).unwrap(), oversize);
    intake.add(Origin::Alone, &mut bytes)?;
    intake.finish()
}

fn analysis(source: &Source) -> Analysis {
    analyze(&Log::new(source), Adapter::Auto)
}

/// The outcome of these files in one archive, and each failure as `job: test`.
fn read(files: &[(&str, &str)]) -> (Outcome, Vec<String>) {
    let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    let found = analysis(&take(&zip(&files), 1 << 20, Oversize::Refuse).unwrap());
    let failures = found.failures.iter().map(|it| {
        let what = it.test.as_ref().map_or(&it.message, |test| &test.name);
        format!("{}: {what}", it.job.as_deref().unwrap())
    });
    (found.outcome, failures.collect())
}

#[test]
fn a_packed_log_is_the_log() {
    let source = take(&gzip(RED.as_bytes()), 1000, Oversize::Refuse).unwrap();
    assert_eq!(source.bytes(), RED.as_bytes());
}

#[test]
fn a_job_of_github_is_read_once() {
    let job = format!("##[group]Run go test\n{RED}##[error]Process completed with exit code 1.\n");
    let green = "##[group]Run ./configure\nx.c:1:1: error: no such header\nPost job cleanup.\n";
    let files =
        [("0_lint.txt", green), ("1_test (1.22).txt", &job), ("test (1.22)/3_Run.txt", &job)];
    assert_eq!(read(&files), (Outcome::Failed, vec!["test (1.22): TestFare".into()]));
}

#[test]
fn no_file_vouches_for_another() {
    assert_eq!(read(&[("a.log", "Killed\n"), ("b.log", GREEN)]).0, Outcome::Failed);
    assert_eq!(read(&[("a.log", "ERROR lost the lock\n"), ("b.log", GREEN)]).0, Outcome::Unknown);
    assert_eq!(read(&[("a.xml", GREEN_REPORT), ("b.xml", "<testsuite/>")]).0, Outcome::Passed);
    let crash = "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\nKeyError: 1";
    assert_eq!(read(&[("a.log", crash), ("b.log", GREEN)]).1, ["a.log: KeyError: 1"]);
}

#[test]
fn a_test_in_a_log_and_its_report_counts_once() {
    assert_eq!(read(&[("go.log", RED), ("go.xml", RED_REPORT)]).1, ["go.log: TestFare"]);
    assert_eq!(read(&[("a.log", RED), ("b.log", RED)]).1, ["a.log: TestFare", "b.log: TestFare"]);
}

#[test]
fn files_that_are_no_logs_are_passed_over() {
    let others = [
        ("pom.xml", "<project>Error: x</project>"),
        ("a.py", RED),
        (".git/HEAD", RED),
        ("core", "\0\0"),
    ];
    assert_eq!(
        read(&[&others[..], &[("a.xml", GREEN_REPORT)]].concat()),
        (Outcome::Passed, vec![])
    );
    let none = take(&zip(&[("a.py", b"x")]), 1000, Oversize::Refuse);
    assert_eq!(none.unwrap_err().code(), "no-logs");
}

#[test]
fn an_archive_counts_as_it_expands() {
    let large = vec![b'\n'; 100_000];
    for packed in [gzip(&large), zip(&[("a.log", &large)]), zip(&[("a.gz", &gzip(&large))])] {
        assert_eq!(take(&packed, 50_000, Oversize::Refuse).unwrap_err().code(), "input-too-large");
    }
}

#[test]
fn a_cut_archive_is_named_as_the_cause() {
    for packed in [gzip(RED.as_bytes()), zip(&[("a.log", RED.as_bytes())])] {
        let cut = take(&packed[..packed.len() - 9], 1000, Oversize::Refuse);
        assert_eq!(cut.unwrap_err().code(), "invalid-archive");
    }
}

#[test]
fn the_sieve_keeps_a_failure_among_endless_noise() {
    let noise = |n| format!("ok step {n}\nERROR retry {n} of the queue\n");
    let noise: String = (0..20_000).map(noise).collect();
    let log = format!("{noise}{RED}{noise}");
    let utf16 = format!("\u{feff}{log}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [log.into_bytes(), utf16] {
        let found = analysis(&take(&bytes, 64_000, Oversize::Sieve).unwrap());
        assert_eq!(found.failures[0].message, "fare_test.go:24: got 8, want 4");
        assert!(found.cut_off);
    }
}

#[test]
fn an_interrupted_run_has_not_passed_and_names_its_test() {
    let text = "ok  \tferry/dock\t0.1s\n=== RUN   TestFare\n";
    let found = analysis(&Source::new(text, InputLimit::MAX).unwrap().interrupted().unwrap());
    assert_eq!((found.outcome, found.cut_off), (Outcome::Failed, true));
    assert_eq!(found.failures[0].test.as_ref().unwrap().name, "TestFare");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_sieve_accounts_for_each_line_within_the_limit(
        lines in prop::collection::vec("(error: |FAILED |ok |)[a-e]{0,30}", 0..1500),
        limit in 1000..8000u64,
    ) {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let source = take(text.as_bytes(), limit, Oversize::Sieve).unwrap();
        prop_assert!(source.bytes().len() as u64 <= limit);
        let mut next = 0;
        for line in str::from_utf8(source.bytes()).unwrap().lines() {
            let gap = line.strip_prefix("[reckon left out] lines ").and_then(|it| it.split_once(' '));
            if let Some((first, last)) = gap.and_then(|(range, _)| range.split_once('-')) {
                prop_assert_eq!(first.parse::<usize>().unwrap(), next + 1);
                next = last.parse().unwrap();
            } else {
                prop_assert_eq!(line, &lines[next]);
                next += 1;
            }
        }
        prop_assert_eq!(next, lines.len());
    }
}
