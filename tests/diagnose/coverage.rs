//! `--coverage`.

use serde_json::{Value, json};

use super::{diagnose, rows};
use crate::support::Sandbox;

/// The graph cannot tell which of the three runs.
const STEPS: &str = "\
def wash(load):
    return load + 1

def spin(load):
    return load + 2

def dry(load):
    return load + 3

def run(number):
    return [wash, spin, dry][number](0)
";
const TESTS: &str = "from steps import run\n\ndef test_one():\n    assert run(1) == 0\n\ndef test_two():\n    run(0)\n";
const LOG: &str =
    "=== FAILURES ===\n___ test_one ___\ntest_steps.py:4: in test_one\nE   assert 2 == 0\n";
const LCOV: &str = "\
TN:test_one\nSF:/ci/app/steps.py\nDA:2,0\nDA:5,1\nDA:11,1\nend_of_record
TN:test_two\nSF:/ci/app/steps.py\nDA:2,1\nDA:5,0\nDA:11,1\nend_of_record\n";

fn with_coverage(steps: &str, coverage: impl AsRef<[u8]>) -> Value {
    let sandbox = Sandbox::with_files(&[("steps.py", steps), ("test_steps.py", TESTS)]);
    sandbox.write("covered", coverage);
    diagnose(&sandbox, LOG, &["--coverage", "covered"])
}

fn names(found: &Value) -> Vec<String> {
    rows(&found["suspects"], &["/owner/symbol"])
        .into_iter()
        .filter(|name| ["wash", "spin", "dry", "run"].contains(&name.as_str()))
        .collect()
}

#[test]
fn only_what_the_failing_test_ran_is_left() {
    let [one, two] = ["test_steps.py::test_one|run", "test_steps.py::test_two|run"];
    let contexts =
        json!({ "1": [""], "2": [two], "4": [""], "5": [one], "7": [""], "11": [one, two] });
    let report = json!({ "files": { "steps.py": { "contexts": contexts } } }).to_string();
    // coverage.py wrote this file for the same project.
    let database = include_bytes!("steps.coverage");
    for coverage in
        [LCOV.as_bytes(), LCOV.replace('\n', "\r\n").as_bytes(), report.as_bytes(), database]
    {
        let found = with_coverage(STEPS, coverage);
        assert_eq!(names(&found), ["spin", "run"]);
        // A reason is given only if it adds to the score, so this fails if a fit had no coverage.
        assert!(found["suspects"][0]["reasons"].to_string().contains("was run by 1"), "{found:#}");
    }
}

#[test]
fn coverage_that_cannot_help_is_left_out_with_a_note() {
    for (steps, coverage, expected) in [
        (
            format!("import os\n{STEPS}").replace("os\n", "os\n\n"),
            LCOV.to_owned(),
            "steps.py is from another version",
        ),
        (STEPS.to_owned(), LCOV.replace("TN:test_", "#"), "of the whole run"),
        (STEPS.to_owned(), LCOV.replace("test_one", "test_three"), "none of the failing tests"),
    ] {
        let found = with_coverage(&steps, coverage);
        assert!(found["notes"].to_string().contains(expected), "{}", found["notes"]);
        assert_eq!(names(&found).len(), 4);
    }
}

#[test]
fn a_file_of_another_format_is_an_error() {
    let sandbox = Sandbox::with_files(&[("coverage.xml", "<coverage/>")]);
    insta::assert_snapshot!(sandbox.reckon_with_stdin(&["diagnose", "-", "--coverage", "coverage.xml"], LOG), @r"
    [stderr]
    error: cannot use coverage.xml as coverage: it is no data file or JSON report of coverage.py, and no LCOV file
    hint: Give the coverage of each test, such as the .coverage file of `pytest --cov --cov-context=test`.
    [exit 2]
    ");
}
