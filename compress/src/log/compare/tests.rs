use proptest::prelude::*;

use super::*;
use crate::log::{Adapter, InputLimit, Log, Source, analyze, seeded};

fn read(text: &str) -> Analysis {
    analyze(&Log::new(&Source::new(text, InputLimit::DEFAULT).unwrap()), Adapter::Auto)
}

/// The states, then what is gone, then any doubt.
#[track_caller]
fn check(earlier: &str, run: &str, expected: &str) {
    let found = compare(&read(run), &Exit::default(), &read(earlier));
    let doubt = found.doubt.map(|doubt| format!(" {doubt:?}")).unwrap_or_default();
    let told = format!("{:?} fixed {} gone {}", found.states, found.fixed.len(), found.not_run);
    assert_eq!(told + &doubt, expected);
}

fn pytest(failures: &[(&str, &str)], passed: usize) -> String {
    let report = |(name, message): &(&str, &str)| {
        format!("_____ {name} _____\ntests/test_a.py:4: in {name}\n    check()\nE   {message}\n")
    };
    let reports: String = failures.iter().map(report).collect();
    format!(
        "===== FAILURES =====\n{reports}===== {} failed, {passed} passed in 1s =====\n",
        failures.len()
    )
}

#[test]
fn a_test_that_fails_in_another_way_is_new() {
    let earlier = pytest(&[("test_a", "assert 1 == 2"), ("test_b", "KeyError: 'x'")], 3);
    for (message, expected) in [
        ("assert 1 == 2", "[Known] fixed 1 gone 0"),
        ("assert 3 == 2", "[New] fixed 1 gone 0"),
        ("assert -1 == 2", "[New] fixed 1 gone 0"),
        ("KeyError: 'x'", "[New] fixed 1 gone 0"),
    ] {
        check(&earlier, &pytest(&[("test_a", message)], 4), expected);
    }
}

#[test]
fn a_test_that_did_not_run_is_not_fixed() {
    let earlier = pytest(&[("test_a", "assert 1 == 2"), ("test_b", "assert 0")], 3);
    check(&earlier, &pytest(&[("test_a", "assert 1 == 2")], 0), "[Known] fixed 0 gone 1");
    check(&earlier, "===== 4 passed, 1 skipped in 1s =====\n", "[] fixed 0 gone 2");
    check(&earlier, "===== 5 passed in 1s =====\n", "[] fixed 2 gone 0");
    let named = "tests/test_a.py::test_b PASSED [100%]\n===== 1 passed in 1s =====\n";
    check(&earlier, named, "[] fixed 1 gone 1");
}

#[test]
fn a_run_that_is_not_understood_is_in_doubt() {
    let known = pytest(&[("test_a", "assert 1 == 2")], 3);
    let gate = "FAIL Required test coverage of 90% not reached. Total coverage: 71.00%\n";
    check(&known, &format!("{known}{gate}"), "[Known] fixed 0 gone 0 Incomplete");
    check(&known, &known.replace("1 failed", "2 failed"), "[Known] fixed 0 gone 0 Uncounted");
    check("error: no such file\n", "error: no such file\n", "[Known] fixed 0 gone 0 Unrecognised");
    check(&known, "building\n", "[] fixed 0 gone 1 Unrecognised");
}

#[test]
fn findings_are_counted_and_may_move() {
    let finding =
        |line: u32| format!("src/a.ts({line},5): error TS2304: Cannot find name 'tax'.\n");
    let other = "src/b.ts(1,1): error TS2304: Cannot find name 'tax'.\n";
    let earlier = finding(3) + other;
    check(&earlier, &finding(9), "[Known] fixed 1 gone 0");
    check(&earlier, &(finding(9) + &finding(12)), "[Known, New] fixed 0 gone 1");
}

#[test]
fn a_report_is_a_baseline_for_a_log() {
    let report = r#"<testsuite name="pytest" tests="2" failures="1">
        <testcase classname="tests.test_a" name="test_a"><failure message="assert 1 == 2">tests/test_a.py:4: in test_a
    check()
E   assert 1 == 2</failure></testcase>
        <testcase classname="tests.test_a" name="test_b"><flakyFailure message="slow"/></testcase>
        </testsuite>"#;
    let run = pytest(&[("test_a", "assert 1 == 2"), ("test_b", "TimeoutError")], 0);
    check(report, &run, "[Known, Flaky] fixed 0 gone 0");
}

/// Test `number` as one of three runners reports it, with what `noise` makes of times and places.
fn noisy_report(runner: usize, number: usize, noise: u32) -> String {
    let (line, small) = (noise % 900 + 1, noise % 60);
    let message = [
        format!("got {number} from <Cart at 0x7f{noise:08x}> and Cart@{:07x}", noise % 0xfff_ffff),
        format!("cannot open /tmp/run-{noise}/case{small}/data.json for {number}"),
        format!("at 2026-03-01T10:{small:02}:07.{line}Z, {number} took {line} ms"),
        format!(
            "127.0.0.1:{} refused pid {noise}, in /home/u{small}/shop/a.py:{line}",
            1024 + line
        ),
    ][number % 4]
        .clone();
    match runner {
        0 => format!(
            "_____ test_{number} _____\ntests/test_a.py:{line}: in test_{number}\n    check()\nE   ValueError: {message}\n"
        ),
        1 => format!("--- FAIL: Test{number} (0.{small:02}s)\n    a_test.go:{line}: {message}\n"),
        _ => format!(
            "---- t{number} stdout ----\n\nthread 't{number}' ({noise}) panicked at src/a.rs:{line}:5:\n{message}\n\n"
        ),
    }
}

fn noisy_run(runner: usize, tests: &[(usize, u32)]) -> Analysis {
    let reports: String =
        tests.iter().map(|&(number, noise)| noisy_report(runner, number, noise)).collect();
    let count = tests.len();
    read(&match runner {
        0 => format!("===== FAILURES =====\n{reports}===== {count} failed in 1s =====\n"),
        1 => format!("{reports}FAIL\nFAIL\tshop\t0.01s\n"),
        _ => format!(
            "failures:\n\n{reports}test result: FAILED. 0 passed; {count} failed; 0 ignored\n"
        ),
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_reshuffled_retimed_copy_has_nothing_new_and_nothing_fixed(
        runner in 0..3usize,
        order in Just(Vec::from_iter(0..8usize)).prop_shuffle(),
        noise in prop::collection::vec(any::<u32>(), 16),
    ) {
        let earlier = noisy_run(runner, &Vec::from_iter((0..8).zip(noise.iter().copied())));
        let run = noisy_run(runner, &Vec::from_iter(order.into_iter().zip(noise[8..].iter().copied())));
        let found = compare(&run, &Exit::default(), &earlier);
        prop_assert_eq!(found.states, [State::Known; 8]);
        prop_assert_eq!((found.fixed.len(), found.not_run), (0, 0));

        let fingerprints = |analysis: &Analysis| {
            std::collections::BTreeSet::from_iter(analysis.failures.iter().map(fingerprint))
        };
        prop_assert_eq!(fingerprints(&run).len(), 8);
        prop_assert_eq!(fingerprints(&run), fingerprints(&earlier));
    }
}
