//! `--baseline`, `--fail-on-new` and `compress read --grep`.

use insta::assert_snapshot;

use crate::support::Sandbox;

const OLD: &str = "_____ test_unknown_product_is_rejected _____\ntests/test_cart.py:21: in test_unknown_product_is_rejected\n    cart.add(\"NOPE\")\nE   OSError: DB_PASSWORD=swordfish was refused\n";
const GONE: &str = "_____ test_large_order_ships_free _____\ntests/test_cart.py:11: in test_large_order_ships_free\nE   assert 1 == 2\n";
const NEW: &str = "_____ test_ten_items_earn_the_bulk_discount _____\ntests/test_cart.py:16: in test_ten_items_earn_the_bulk_discount\nE   assert 2000 == 1700\n";

fn log(reports: &[&str]) -> String {
    let (failed, passed) = (reports.len(), 7 - reports.len());
    format!(
        "===== FAILURES =====\n{}===== {failed} failed, {passed} passed in 1s =====\n",
        reports.concat()
    )
}

fn shop() -> Sandbox {
    let sandbox = Sandbox::broken_shop();
    sandbox.write("main.log", log(&[OLD, GONE]));
    sandbox.write("branch.log", log(&[OLD, NEW]));
    sandbox.write("known.log", log(&[OLD]));
    sandbox
}

#[test]
fn new_failures_lead_and_known_ones_take_a_line() {
    let sandbox = shop();
    let compare = |more: &[&str]| {
        sandbox.reckon(&[&["diagnose", "branch.log", "--baseline", "main.log"], more].concat())
    };
    assert_snapshot!(compare(&["--fail-on-new"]), @r"
    2 failed, 5 passed: 1 new, 1 known, 1 fixed

    ✗ test_ten_items_earn_the_bulk_discount  tests/test_cart.py:16
        assert 2000 == 1700
      > assert cart.subtotal() == 1700

    Likely cause  src/shop/pricing.py:10  in bulk_discount  (strong, commit 190995fa)
      - if quantity >= BULK_QUANTITY:
      + if quantity > BULK_QUANTITY:
      shares `bulk`, `discount` with the failure; the test is named after it
      test_ten_items_earn_the_bulk_discount → Cart.subtotal → line_price → bulk_discount

    Known  test_unknown_product_is_rejected
    Fixed  test_large_order_ships_free
    Compared  the last commit, 190995fa
    Rerun  pytest tests/test_cart.py::test_ten_items_earn_the_bulk_discount
    The log  reckon compress read 6d489427 --start 6
    [exit 1]
    ");
    let json = compare(&["--json"]).success().json();
    assert_eq!([0, 1].map(|at| json["failures"][at]["state"].clone()), ["new", "known"]);
    assert_eq!(json["fixed"][0]["name"], "test_large_order_ships_free");

    let results = compare(&["--format", "sarif"]).success().json()["runs"][0]["results"].take();
    assert_eq!([0, 1].map(|at| results[at]["baselineState"].clone()), ["new", "unchanged"]);
    assert_eq!(results[0]["partialFingerprints"]["reckon/v1"], json["failures"][0]["fingerprint"]);
    assert_eq!(compare(&["--format", "github"]).stdout.matches("::error").count(), 1);
}

#[test]
fn the_summary_has_the_new_failures_job_by_job() {
    let sandbox = shop();
    sandbox.write("lint.log", "src/shop/cart.py:3:1: F401 `os` imported but unused\n");
    let args =
        ["diagnose", "branch.log", "lint.log", "--baseline", "main.log", "--format", "markdown"];
    let summary = sandbox.reckon(&args).success().stdout;
    assert_snapshot!(summary.split("### Suspects").next().unwrap(), @r"
    ## 2 failed, 5 passed: 2 new, 1 known, 1 fixed

    ### New failures

    #### `branch.log`

    - `test_ten_items_earn_the_bulk_discount` at [`tests/test_cart.py:16`](https://github.com/example/shop/blob/190995fafcded665a449342f183ad5cabafa872f/tests/test_cart.py#L16)

    ```text
    assert 2000 == 1700
    ```

    #### `lint.log`

    - `Lint error` at [`src/shop/cart.py:3`](https://github.com/example/shop/blob/190995fafcded665a449342f183ad5cabafa872f/src/shop/cart.py#L3)

    ```text
    F401 `os` imported but unused
    ```
    ");
}

#[test]
fn only_known_failures_that_are_understood_pass() {
    let sandbox = shop();
    for (log, more, status) in [
        (log(&[OLD]), &[][..], 0),
        (log(&[OLD]), &["--exit-code", "1"], 0),
        (log(&[OLD]), &["--exit-code", "137"], 1),
        (log(&[OLD]).replace("1 failed", "2 failed"), &[], 1),
        (log(&[OLD]).replace("OSError", "KeyError"), &[], 1),
        ("===== 7 passed in 1s =====\n".to_owned(), &[], 0),
        ("===== 7 passed in 1s =====\n".to_owned(), &["--exit-code", "1"], 1),
        ("the disk is on strike\n".to_owned(), &[], 1),
        (String::new(), &[], 1),
    ] {
        let args = [&["diagnose", "-", "--baseline", "main.log", "--fail-on-new"], more].concat();
        let output = sandbox.reckon_with_stdin(&args, &log);
        assert_eq!(output.status, Some(status), "{log}{more:?}\n{output}");
    }
    let json =
        sandbox.reckon(&["diagnose", "known.log", "--baseline", "main.log", "--json"]).json();
    assert_eq!(json["suspects"], serde_json::json!([]), "a known failure blames nobody");
}

#[test]
fn a_retained_log_or_its_redacted_copy_is_a_baseline() {
    let sandbox = shop();
    let headline = |baseline: &str| {
        let output = sandbox.reckon(&["diagnose", "branch.log", "--baseline", baseline]);
        output.to_string().lines().take(2).collect::<String>()
    };
    assert_eq!(headline("last"), "[stderr]error: no earlier log is retained");
    let id = sandbox.reckon(&["compress", "main.log", "--json"]).json()["artifactId"].take();
    let copy = sandbox.reckon(&["compress", "read"]).success().stdout;
    assert!(!copy.contains("swordfish"));
    sandbox.write("copy.log", copy);
    for baseline in ["last", "last", &id.as_str().unwrap()[..8], "copy.log"] {
        assert_eq!(headline(baseline), "2 failed, 5 passed: 1 new, 1 known, 1 fixed", "{baseline}");
    }
}

#[test]
fn a_green_run_makes_an_unknown_failure_stand_out() {
    let sandbox = Sandbox::new();
    let word = |n: u32| String::from_iter([n / 26, n % 26].map(|it| char::from(b'a' + it as u8)));
    let lines: Vec<_> =
        (0..400).map(|n| format!("{0}: error: probe {0} skipped\n", word(n))).collect();
    sandbox.write("green.log", lines.concat());
    sandbox.write(
        "red.log",
        lines[..200].concat() + "the ledger is out by 3\n" + &lines[200..].concat(),
    );
    let is_kept = |more: &[&str]| {
        let args = [&["compress", "red.log", "--lines", "12", "--exit-code", "1"], more].concat();
        sandbox.reckon(&args).success().stdout.contains("ledger")
    };
    assert!(is_kept(&["--baseline", "green.log"]) && !is_kept(&[]));
}

#[test]
fn grep_searches_the_redacted_log_within_a_budget() {
    let sandbox = shop();
    sandbox.reckon(&["compress", "branch.log"]).success();
    let searches: [&[&str]; 5] = [
        &["^E ", "--context", "1"],
        &["swordfish"],
        &["swordfish", "--no-redact", "--context", "0"],
        &["_____", "--context", "0", "--bytes", "60"],
        &["("],
    ];
    let told = searches
        .map(|it| sandbox.reckon(&[&["compress", "read", "--grep"], it].concat()).to_string());
    assert_snapshot!(told.join("\n"), @r#"
    4-    cart.add("NOPE")
    5:E   OSError: DB_PASSWORD=[REDACTED] was refused
    6-_____ test_ten_items_earn_the_bulk_discount _____
    7-tests/test_cart.py:16: in test_ten_items_earn_the_bulk_discount
    8:E   assert 2000 == 1700
    9-===== 2 failed, 5 passed in 1s =====

    [stderr]
    No line matches.
    [exit 1]

    5:E   OSError: DB_PASSWORD=swordfish was refused

    2:_____ test_unknown_product_is_rejected _____
    [stderr]
    1 of 2 matches. Continue with --start 6

    [stderr]
    error: the pattern is not valid: unclosed group
    hint: Write a regular expression, with \ before a bracket that stands for itself.
    [exit 2]
    "#);
}
