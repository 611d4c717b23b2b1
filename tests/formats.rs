//! One diagnosis in every format, and what holds for all of them.

use std::path::Path;

use insta::assert_snapshot;

use crate::support::{Output, Sandbox};

const FORMATS: [&str; 5] = ["human", "quickfix", "github", "markdown", "sarif"];

/// Its messages hold what a runner, a terminal, an editor or a Markdown page would act on.
const MEDDLING_LOG: &str = "\
Traceback (most recent call last):
  File \"src/shop/cart.py\", line 12, in add
    raise ValueError(\"quantity must be positive\")
ValueError: 100% \x1b]0;title\x07``` <b>@team</b> [a](b) {0} x ##[warning]y, at other.py:3: z
::add-mask::cart
";

fn diagnose(sandbox: &Sandbox, options: &[&str]) -> Output {
    sandbox.reckon(&[&["diagnose", "build.log"], options].concat()).success()
}

fn shop_with_log(log: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::broken_shop();
    sandbox.write("build.log", log);
    sandbox
}

#[test]
fn human() {
    assert_snapshot!(diagnose(&Sandbox::broken_shop(), &["--exit-code", "1", "--limit", "3"]), @r"
    1 failed, 6 passed (exit code 1)

    ✗ test_ten_items_earn_the_bulk_discount  tests/test_cart.py:16
        assert 2000 == 1700
        +  where 2000 = subtotal()
      > assert cart.subtotal() == 1700

    Likely cause  src/shop/pricing.py:10  in bulk_discount  (strong, commit 190995fa)
      - if quantity >= BULK_QUANTITY:
      + if quantity > BULK_QUANTITY:
      shares `bulk`, `discount` with the failure; the test is named after it
      test_ten_items_earn_the_bulk_discount → Cart.subtotal → line_price → bulk_discount

    Compared  the last commit, 190995fa
    Rerun  pytest tests/test_cart.py::test_ten_items_earn_the_bulk_discount
    The log  reckon compress read 4df2144e --start 12
    ");
}

#[test]
fn many_failures_keep_to_one_screen_unless_all_are_asked_for() {
    let error = |line| format!("src/shop/cart.py:{line}: error: Name \"x{line}\" is not defined\n");
    let sandbox = shop_with_log((1..=20).map(error).collect::<String>());
    let brief = diagnose(&sandbox, &[]).stdout;
    assert!(brief.lines().count() <= 45, "{brief}");
    assert!(brief.contains("  and 10 more: raise --limit\n"), "{brief}");
    let full = diagnose(&sandbox, &["--full", "--limit", "20", "--max-output-bytes", "99999"]);
    assert_eq!(full.stdout.matches('✗').count(), 20);
    assert!(!full.stdout.contains("raise --limit"), "{full}");
}

#[test]
fn quickfix() {
    let options =
        ["-C", "tests", "diagnose", "../build.log", "--format", "quickfix", "--limit", "2"];
    assert_snapshot!(Sandbox::broken_shop().reckon(&options), @r"
    test_cart.py:16:1: error: test_ten_items_earn_the_bulk_discount: assert 2000 == 1700 + where 2000 = subtotal()
    ../src/shop/pricing.py:10:1: warning: Suspect 1, bulk_discount (strong, commit 190995fa): line 10 changed in the last commit; shares `bulk`, `discount` with the failure; reached from the failure, through line_price; the test is named after it - if quantity >= BULK_QUANTITY: + if quantity > BULK_QUANTITY:
    ");
}

#[test]
fn github() {
    assert_snapshot!(diagnose(&Sandbox::broken_shop(), &["--format", "github", "--limit", "2"]), @r"
    ::error file=tests/test_cart.py,line=16,title=test_ten_items_earn_the_bulk_discount::test_ten_items_earn_the_bulk_discount: assert 2000 == 1700%0A+  where 2000 = subtotal()
    ::warning file=src/shop/pricing.py,line=10,title=Suspect 1%2C bulk_discount (strong%2C commit 190995fa)::Suspect 1, bulk_discount (strong, commit 190995fa): line 10 changed in the last commit; shares `bulk`, `discount` with the failure; reached from the failure, through line_price; the test is named after it%0A- if quantity >= BULK_QUANTITY:%0A+ if quantity > BULK_QUANTITY:
    reckon: Rerun: pytest tests/test_cart.py::test_ten_items_earn_the_bulk_discount
    ");
}

#[test]
fn github_gets_no_more_annotations_than_it_shows() {
    let error = |line| format!("src/shop/cart.py:{line}: error: Name \"x{line}\" is not defined\n");
    let sandbox = shop_with_log((1..=14).map(error).collect::<String>());
    let printed = diagnose(&sandbox, &["--format", "github", "--limit", "50"]).stdout;
    assert_eq!(printed.matches("::error ").count(), 10);
    assert_snapshot!(printed.lines().last().unwrap(), @"reckon: Not annotated: 9 more.");
}

#[test]
fn markdown() {
    let sandbox = Sandbox::broken_shop();
    let options = ["--format", "markdown", "--limit", "2"];
    assert_snapshot!(diagnose(&sandbox, &options), @r#"
    ## 1 failed, 6 passed

    ### What failed

    - `test_ten_items_earn_the_bulk_discount` at [`tests/test_cart.py:16`](https://github.com/example/shop/blob/190995fafcded665a449342f183ad5cabafa872f/tests/test_cart.py#L16)

    ```text
    assert 2000 == 1700
    +  where 2000 = subtotal()
    ```

    ### Suspects

    1. `bulk_discount` at [`src/shop/pricing.py:10`](https://github.com/example/shop/blob/190995fafcded665a449342f183ad5cabafa872f/src/shop/pricing.py#L10) (strong, commit 190995fa)
        ```diff
        - if quantity >= BULK_QUANTITY:
        + if quantity > BULK_QUANTITY:
        ```
        - shares `bulk`, `discount` with the failure
        - the test is named after it
        - `test_ten_items_earn_the_bulk_discount` → `Cart.subtotal` → `line_price` → `bulk_discount`
        - see the diff of [`190995fa`](https://github.com/example/shop/commit/190995fafcded665a449342f183ad5cabafa872f)

    ### The change

    Compared: the last commit, 190995fa.

    ### Rerun

    ```text
    pytest tests/test_cart.py::test_ten_items_earn_the_bulk_discount
    ```

    ### Where

    [`tests/test_cart.py:16`](https://github.com/example/shop/blob/190995fafcded665a449342f183ad5cabafa872f/tests/test_cart.py#L16) in `test_ten_items_earn_the_bulk_discount`

    ```text
        14 │ def test_ten_items_earn_the_bulk_discount(cart):
        15 │     cart.add("PEN", 10)
      > 16 │     assert cart.subtotal() == 1700
    ```
    "#);
    sandbox.edit("src/shop/pricing.py", "490", "500");
    let printed = diagnose(&sandbox, &options).stdout;
    assert!(printed.contains("test_cart.py#L16") && !printed.contains("pricing.py#L"), "{printed}");
}

#[test]
fn sarif() {
    let sarif = diagnose(&Sandbox::broken_shop(), &["--format", "sarif", "--limit", "1"]).json();
    let results = sarif["runs"][0]["results"].as_array().unwrap();
    assert_snapshot!(results.iter().map(|it| format!("{it}\n")).collect::<String>(), @r#"
    {"ruleId":"failure","level":"error","message":{"text":"test_ten_items_earn_the_bulk_discount: assert 2000 == 1700\n+  where 2000 = subtotal()"},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"tests/test_cart.py","uriBaseId":"%SRCROOT%"},"region":{"startLine":16,"startColumn":1,"endLine":17,"endColumn":1}}}],"partialFingerprints":{"reckon/v1":"e7084d85c323ea01"}}
    {"ruleId":"suspect","level":"warning","message":{"text":"Suspect 1, bulk_discount (strong, commit 190995fa): line 10 changed in the last commit; shares `bulk`, `discount` with the failure; reached from the failure, through line_price; the test is named after it\n- if quantity >= BULK_QUANTITY:\n+ if quantity > BULK_QUANTITY:"},"locations":[{"physicalLocation":{"artifactLocation":{"uri":"src/shop/pricing.py","uriBaseId":"%SRCROOT%"},"region":{"startLine":10,"startColumn":1,"endLine":11,"endColumn":1}}}],"partialFingerprints":{"reckon/v1":"c23b2dc07570017d"}}
    "#);
}

#[test]
#[ignore = "needs check-jsonschema, and the schema in RECKON_TOOLS"]
fn sarif_is_valid_against_its_schema() {
    let schema = Path::new(&std::env::var("RECKON_TOOLS").unwrap()).join("sarif-2.1.0.json");
    let sandbox = Sandbox::broken_shop();
    let mut check = sandbox.program("check-jsonschema");
    check.args(["--regex-variant", "python", "--schemafile"]).arg(schema);
    let logs =
        [&sandbox.read("build.log"), MEDDLING_LOG, "", "src/shop/cart.py:1:0: error: x\nKilled\n"];
    for (number, log) in logs.iter().enumerate() {
        sandbox.write("build.log", log);
        sandbox.write(&format!("{number}.json"), diagnose(&sandbox, &["--format", "sarif"]).stdout);
        check.arg(format!("{number}.json"));
    }
    assert_eq!(sandbox.run(&mut check, "").success().stdout, "ok -- validation done\n");
}

#[test]
fn log_text_stays_text() {
    let sandbox = shop_with_log(MEDDLING_LOG);
    let mut quoting = String::new();
    for format in FORMATS {
        let mut options = vec!["--format", format, "--limit", "1"];
        options.extend(matches!(format, "human" | "markdown").then_some("--lines=9"));
        let printed = diagnose(&sandbox, &options).stdout;
        let is_own = |line: &str| format == "github" && line.contains(" file=src/shop/");
        let is_command = |line: &str| line.trim_start().starts_with("::") && !is_own(line);
        assert!(!printed.contains("##[") && !printed.contains(['\x1b', '\x07']), "{printed}");
        assert!(!printed.lines().any(is_command), "{printed}");
        let start = printed.find("100%").unwrap();
        let end = start + printed[start..].find(" z").unwrap();
        quoting += &format!("{format}: {}\n", &printed[start..end]);
        if format == "markdown" {
            assert!(printed.contains("````text\nValueError"), "{printed}");
        }
    }
    assert_snapshot!(quoting, @r"
    human: 100% ``` <b>@team</b> [a](b) {0} x # [warning]y, at other.py:3:
    quickfix: 100% ``` <b>@team</b> [a](b) {0} x # [warning]y, at other.py: 3:
    github: 100%25 ``` <b>@team</b> [a](b) {0} x # [warning]y, at other.py:3:
    markdown: 100% ``` <b>@team</b> [a](b) {0} x # [warning]y, at other.py:3:
    sarif: 100% ``` <b>@team</b> [a] (b) {{0}} x #\u0023[warning]y, at other.py:3:
    ");
}

#[test]
fn the_output_budget_holds_in_every_format() {
    let sandbox = Sandbox::broken_shop();
    let formats = FORMATS.map(|format| vec!["--format", format]);
    for options in
        formats.into_iter().chain([vec!["--json"], vec!["--color", "always", "--lines", "20"]])
    {
        let whole = diagnose(&sandbox, &options).stdout.len();
        let budget = (whole - 1).to_string();
        let cut = diagnose(&sandbox, &[&options[..], &["--max-output-bytes", &budget]].concat());
        assert!(cut.stdout.len() < whole && cut.stdout.contains("pricing.py"), "{cut}");
    }
}

#[test]
fn a_log_with_no_known_failure_is_shown_instead() {
    let steps: String = (1..=60).map(|step| format!("step {step} of the deployment\n")).collect();
    let sandbox = shop_with_log(steps + "the cluster said no\n");
    let printed = diagnose(&sandbox, &["--exit-code", "3"]).stdout;
    assert!(printed.contains("│ the cluster said no") && printed.lines().count() < 45, "{printed}");
    assert_snapshot!(diagnose(&sandbox, &["--signal", "SIGTERM", "--lines", "3"]), @r"
    The run failed, but no failure was recognised (signal SIGTERM)

    Possible cause  src/shop/pricing.py:10  in bulk_discount  (moderate, commit 190995fa)
      - if quantity >= BULK_QUANTITY:
      + if quantity > BULK_QUANTITY:

    From the log
      │ [omitted 1-59]
      │ step 60 of the deployment
      │ the cluster said no

    Nothing leads from the failure to the first suspect: it is a guess.
    Compared  the last commit, 190995fa
    The log  reckon compress read bb004491
    ");
}

#[test]
fn the_exit_code_outweighs_a_summary_that_says_passed() {
    let sandbox = shop_with_log("===== 3 passed in 0.10s =====\nCoverage 71% is under the floor\n");
    assert!(diagnose(&sandbox, &["--exit-code", "0"]).stdout.starts_with("Nothing failed"));
    let printed = diagnose(&sandbox, &["--exit-code", "1"]).stdout;
    assert!(printed.contains("The run failed") && printed.contains("│ Coverage 71%"), "{printed}");
    let retained = sandbox.reckon(&["compress", "diagnose", "--exit-code", "1"]).success();
    assert_eq!(retained.stdout, printed);
}

#[test]
fn bad_input_gets_an_answer_or_a_next_step() {
    assert_snapshot!(diagnose(&shop_with_log(""), &[]), @r"
    No failure was recognised in this log

    The log is empty. Capture stderr too, with `2>&1`.
    The log  reckon compress read e3b0c442
    ");
    assert_snapshot!(diagnose(&shop_with_log((0..=255).cycle().take(5000).collect::<Vec<u8>>()), &[]), @r"
    No failure was recognised in this log

    The input is not text. If it is an archive, unpack it.
    The log  reckon compress read 8026e5c9
    ");
    assert_snapshot!(Sandbox::new().reckon_with_stdin(&["diagnose", "-"], "error: x\n"), @r"
    [stderr]
    error: $ROOT is not inside a git repository
    hint: Run reckon inside the project's checkout, or name it with `-C DIR`. `reckon compress` works anywhere.
    [exit 2]
    ");
    let sandbox = Sandbox::broken_shop();
    assert_snapshot!(sandbox.reckon(&["compress", "diagnose"]), @r"
    [stderr]
    error: no log has been retained here yet
    hint: run `reckon compress FILE` first
    [exit 2]
    ");
    assert_snapshot!(sandbox.reckon(&["diagnose", "build.log", "--json", "--format", "github"]), @r#"
    {"error":{"code":"invalid-argument","message":"--json and --format are both given","hint":"Leave one out."}}
    [exit 2]
    "#);
    assert_snapshot!(sandbox.reckon(&["diagnose", "build.log", "--lines=5", "--format=github"]), @r"
    [stderr]
    error: this format has no place for an excerpt of the log
    hint: Leave out --lines, --bytes and --strategy, or run `reckon compress` as well.
    [exit 2]
    ");
    assert_snapshot!(sandbox.reckon(&["diagnose", "build.log", "--max-output-bytes", "10"]), @r"
    [stderr]
    error: an output budget of 10 bytes is too small for any diagnosis
    hint: Allow at least 126 bytes of output.
    [exit 2]
    ");
}

#[test]
fn one_step_and_two_steps_agree() {
    let sandbox = Sandbox::broken_shop();
    sandbox.reckon(&["compress", "build.log", "--lines", "3"]).success();
    assert_eq!(sandbox.reckon(&["compress", "diagnose"]), diagnose(&sandbox, &[]));
}
