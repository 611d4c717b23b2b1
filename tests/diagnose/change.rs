//! Everyday slips that are not in a function's body, each amid other work.

use insta::assert_snapshot;
use serde_json::Value;

use super::{diagnose, rows};
use crate::support::Sandbox;

const MAIL: &str = "\
import slugger
from pathlib import Path

GREETING = \"Dear\"

def render(name):
    page = Path(\"templates/letter.html\").read_text()
    return page.format(greeting=GREETING, name=tidy(name))

def tidy(name):
    \"\"\"Strips it.\"\"\"
    return name.strip()

def postage(grams):
    return grams // 20
";

const TESTS: &str = "\
from mail import postage, render, tidy

def test_letter():
    assert render(\"Ada\") == \"<p>Dear Ada, thank you for writing</p>\"

def test_postage():
    assert postage(40) == 2
";

/// A branch with work that breaks nothing.
fn post_office() -> Sandbox {
    let sandbox = Sandbox::with_files(&[
        ("mail.py", MAIL),
        ("test_mail.py", TESTS),
        ("templates/letter.html", "<p>{greeting} {name}, thank you for writing</p>"),
        ("pyproject.toml", "[project]\nname = \"mail\"\ndependencies = [\n  \"slugger>=2\",\n]\n"),
        (".github/workflows/ci.yml", "on: push\n"),
        ("README.md", "Letters\n"),
    ]);
    sandbox.git(&["switch", "-qc", "work"]);
    sandbox.edit("mail.py", "// 20", "// 25");
    sandbox.edit("mail.py", "Strips it.", "Strips the name.");
    sandbox.edit(".github/workflows/ci.yml", "push", "pull_request");
    sandbox.edit("README.md", "Letters", "Letters and parcels");
    sandbox.commit("Raise the weight limit");
    sandbox
}

fn pytest_log(report: &str) -> String {
    format!(
        "===== FAILURES =====\n_____ test_letter _____\ntest_mail.py:4: in test_letter\n{report}\n===== 1 failed, 1 passed in 0.01s =====\n"
    )
}

fn wrong_letter(text: &str) -> String {
    pytest_log(&format!("E   assert '<p>{text}</p>' == '<p>Dear Ada, thank you for writing</p>'"))
}

fn first(found: &Value) -> String {
    rows(&found["suspects"], &["/file", "/line", "/changed"]).remove(0)
}

#[test]
fn each_kind_of_slip_is_the_first_suspect() {
    let import_error = "Traceback (most recent call last):\n  File \"mail.py\", line 1, in <module>\n    import slugger\nModuleNotFoundError: No module named 'slugger'\n";
    let unknown_name = "mail.py:8: in render\nE   NameError: name 'tidy' is not defined";
    for (path, old, new, log, expected) in [
        (
            "templates/letter.html",
            "{name}, thank",
            "{name} thank",
            wrong_letter("Dear Ada thank you for writing"),
            "templates/letter.html 1",
        ),
        (
            "mail.py",
            "\"Dear\"",
            "\"Hello\"",
            wrong_letter("Hello Ada, thank you for writing"),
            "mail.py 4",
        ),
        ("mail.py", "def tidy", "def trimmed", pytest_log(unknown_name), "mail.py 10"),
        ("pyproject.toml", "  \"slugger>=2\",\n", "", import_error.to_owned(), "pyproject.toml 3"),
        (
            "test_mail.py",
            "\"<p>Dear Ada",
            "\"<p>Dear Ann",
            pytest_log(
                "E   assert '<p>Dear Ada, thank you for writing</p>' == '<p>Dear Ann, thank you for writing</p>'",
            ),
            "test_mail.py 4",
        ),
    ] {
        let sandbox = post_office();
        sandbox.edit(path, old, new);
        assert_eq!(first(&diagnose(&sandbox, log, &[])), format!("{expected} uncommitted"));
    }
}

#[test]
fn a_reader_gets_the_edit_and_every_changed_file() {
    let sandbox = post_office();
    sandbox.edit("templates/letter.html", "{name}, thank", "{name} thank");
    sandbox.write("notes.txt", "");
    let log = wrong_letter("Dear Ada thank you for writing");
    assert_snapshot!(sandbox.reckon_with_stdin(&["diagnose", "-", "--limit", "1"], log), @r#"
    1 failed, 1 passed

    ✗ test_letter  test_mail.py:4
        assert '<p>Dear Ada thank you for writing</p>' == '<p>Dear Ada, thank you for writing</p>'
      > assert render("Ada") == "<p>Dear Ada, thank you for writing</p>"

    Likely cause  templates/letter.html:1  (strong, uncommitted)
      - <p>{greeting} {name}, thank you for writing</p>
      + <p>{greeting} {name} thank you for writing</p>
      the edit and the message both have `, thank you for writing</p>`; named by render

    Compared  1 commit since main, and uncommitted edits
    Also changed  README.md, mail.py, .github/workflows/ci.yml
    Untracked  notes.txt
    Rerun  pytest test_mail.py::test_letter
    The log  reckon compress read cc0ce938 --start 2
    "#);
}

#[test]
fn a_deleted_file_is_a_suspect() {
    let sandbox = post_office();
    sandbox.git(&["rm", "-q", "templates/letter.html"]);
    let log = pytest_log(
        "mail.py:7: in render\nE   FileNotFoundError: No such file: 'templates/letter.html'",
    );
    assert_eq!(first(&diagnose(&sandbox, log, &[])), "templates/letter.html 1 uncommitted");
}

#[test]
fn an_untracked_file_is_named_but_not_opened() {
    let sandbox = post_office();
    sandbox.write("conftest.py", "raise KeyError('never' + 'shown')\n");
    sandbox.write("ignored.py", "");
    sandbox.write(".git/info/exclude", "ignored.py\n");
    let found = diagnose(&sandbox, pytest_log("conftest.py:1: in setup\nE   KeyError: 'x'"), &[]);
    assert_eq!(first(&found), "conftest.py 1 untracked");
    assert_eq!(rows(&found["change"]["untracked"], &[""]), ["conftest.py"]);
    assert!(!found.to_string().contains("never"), "{found}");
}

#[test]
fn comments_and_workflows_fail_no_assertion_and_the_branch_is_cleared() {
    let found = diagnose(&post_office(), wrong_letter("Dear  Ada"), &[]);
    let changed = rows(&found["suspects"], &["/owner/symbol", "/changed"]);
    assert!(
        changed.iter().all(|row| row.ends_with(" -") || row == "postage branch"),
        "{changed:?}"
    );
    assert!(changed[0].ends_with(" -"), "{changed:?}");
    assert!(found["notes"][0].as_str().unwrap().starts_with("Nothing in the change"), "{found}");
}

#[test]
fn a_changed_declaration_is_the_suspect_and_its_uses_are_listed() {
    let sandbox = post_office();
    sandbox.edit("mail.py", "def render(name)", "def render(name, title)");
    sandbox.write("app.py", "from mail import render\n\ndef main():\n    render(\"Ada\")\n");
    sandbox.git(&["add", "app.py"]);
    let error = |place| {
        format!(
            "{place}: error: Missing positional argument \"title\" in call to \"render\"  [call-arg]\n"
        )
    };
    let found = diagnose(&sandbox, error("test_mail.py:4") + &error("app.py:4"), &[]);
    assert_eq!(first(&found), "mail.py 6 uncommitted");
    assert_eq!(
        rows(&found["suspects"][0]["uses"], &["/file", "/line"]),
        ["test_mail.py 4", "app.py 4"]
    );
}

#[test]
fn findings_on_changed_lines_come_first() {
    let finding = |line| format!("mail.py:{line}:1: E501 Line too long ({line}0 > 8)\n");
    let found = diagnose(&post_office(), (1..=15).map(finding).collect::<String>(), &[]);
    assert_eq!(rows(&found["failures"], &["/line"])[..2], ["11", "15"]);
}

#[test]
fn the_exit_code_alone_is_enough_to_suspect_the_change() {
    let sandbox = post_office();
    let found = diagnose(&sandbox, "checking postage\nstopped\n", &["--exit-code", "1"]);
    assert_eq!(first(&found), "mail.py 15 branch");
}

#[test]
fn a_product_file_may_be_called_spec() {
    let sandbox = Sandbox::fixture("python");
    sandbox.git(&["mv", "src/shop/pricing.py", "src/shop/spec.py"]);
    sandbox.edit("src/shop/cart.py", "shop.pricing", "shop.spec");
    sandbox.git(&["commit", "-qam", "Start the project", "--amend"]);
    let found = diagnose(&sandbox, sandbox.read("build.log"), &[]);
    assert_eq!(rows(&found["suspects"], &["/owner/symbol"])[0], "bulk_discount");
}

#[test]
fn the_odd_failure_outlasts_a_flood() {
    let flood = (0..12).map(|case| format!("_____ test_letter[{case}] _____\nmail.py:7: in render\nE   OSError: disk {case} is down\n"));
    let odd = "_____ test_postage _____\nmail.py:15: in postage\nE   TypeError: no weight\n";
    let log = format!(
        "===== FAILURES =====\n{}{odd}===== 13 failed in 1s =====\n",
        flood.collect::<String>()
    );
    let found = diagnose(&post_office(), log, &[]);
    assert_eq!(rows(&found["failures"], &["/cause", "/count"])[..3], ["1 12", "2 1", "1 12"]);
}

#[test]
fn a_line_that_moved_is_shown_at_both_ends() {
    let sandbox = Sandbox::with_files(&[
        ("mail.py", "def render(\n    name,\n    greeting,\n):\n    return greeting + name\n"),
        ("test_mail.py", &TESTS.replace("postage, render, tidy", "render")),
    ]);
    sandbox.edit("mail.py", "    name,\n    greeting,\n", "    greeting,\n    name,\n");
    let diff = diagnose(&sandbox, wrong_letter("AdaDear"), &[])["suspects"][0]["diff"].take();
    assert_eq!(diff["old"], serde_json::json!(["    name,", "    greeting,"]));
    assert_eq!(diff["new"], serde_json::json!(["    greeting,", "    name,"]));
}

#[test]
fn a_file_that_the_runner_loads_or_that_lies_beside_a_stray_manifest_is_a_suspect() {
    let sandbox = post_office();
    sandbox.write("templates/starter.gemspec", "");
    sandbox.commit("Add a template of a gem");
    sandbox.edit("templates/letter.html", "{name}, thank", "{name} thank");
    let log = wrong_letter("Dear Ada thank you for writing");
    assert_eq!(first(&diagnose(&sandbox, log, &[])), "templates/letter.html 1 uncommitted");

    sandbox.git(&["checkout", "."]);
    sandbox.write("conftest.py", "");
    let found = diagnose(&sandbox, wrong_letter("Hello"), &[]);
    assert!(rows(&found["suspects"], &["/file"]).contains(&"conftest.py".to_owned()), "{found:#}");
}
