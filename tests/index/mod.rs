//! `reckon index`: what it records, what it parses again, and how it moves between clones.

mod incremental;
mod transfer;

use serde_json::{Value, json};

use crate::support::Sandbox;

const PRICES: &str = "def price():\n    return 1\n";
const CART: &str = "from prices import price\n\ndef total():\n    return price()\n";

fn shop() -> Sandbox {
    Sandbox::with_files(&[
        ("prices.py", PRICES),
        ("cart.py", CART),
        ("other.py", "def other(): ...\n"),
    ])
}

/// Runs `reckon index`, and gives how many files it parsed, reused and linked.
fn work(sandbox: &Sandbox, options: &[&str]) -> Value {
    let report = sandbox.reckon(&[&["index", "--json"], options].concat()).success().json();
    json!([report["parsed"], report["reused"], report["linked"]])
}

fn edges(sandbox: &Sandbox) -> String {
    sandbox.reckon(&["index", "edges"]).success().stdout
}

#[test]
fn edges_are_json_lines() {
    insta::assert_snapshot!(edges(&shop()), @r#"
    {"file":"cart.py","line":4,"calleeFile":"prices.py","calleeName":"price","calleeLine":1,"confidence":"high"}
    "#);
}

#[test]
fn every_file_that_is_not_parsed_has_a_reason() {
    let sandbox = shop();
    sandbox.write("README.md", "# Shop\n");
    sandbox.write("german.ts", "<?xml version=\"1.0\"?>\n<TS/>\n");
    sandbox.write("packed.js", "call();".repeat(400));
    sandbox.write("huge.py", "x = 1\n".repeat(800_000));
    sandbox.write("object.py", b"\0\x01\x02");
    sandbox.write("gone.py", "");
    sandbox.commit("Add odd files");
    std::fs::remove_file(sandbox.path("gone.py")).unwrap();
    insta::assert_snapshot!(sandbox.reckon(&["index"]), @r"
    The index is fresh: 9 files, 3 symbols, 0 tests, 1 call.
    Parsed 3, reused 0, linked 3.
    Recorded but not parsed: 2 no-grammar, 1 binary, 1 minified, 1 oversized, 1 absent.
      gone.py (absent)
      huge.py (oversized)
      object.py (binary)
      packed.js (minified)
    ");
}

#[test]
fn files_with_syntax_errors_are_counted() {
    let sandbox = shop();
    sandbox.write("other.py", "def other(): ...\n\ndef broken(:\n");
    let text = sandbox.reckon(&["index"]).success().stdout;
    assert!(text.contains("Syntax errors in 1 file, such as other.py."), "{text}");
    let report = sandbox.reckon(&["index", "--json"]).json();
    assert_eq!(report["parsedWithErrors"], json!(["other.py"]));
}

#[test]
fn check_writes_nothing_and_tells_missing_from_stale() {
    let sandbox = shop();
    insta::assert_snapshot!(sandbox.reckon(&["index", "--check"]), @r"
    There is no index. Run `reckon index`.
    [exit 1]
    ");
    assert!(!sandbox.path(".reckon").exists());
    work(&sandbox, &[]);
    sandbox.reckon(&["index", "--check"]).success();
    assert_eq!(sandbox.git(&["status", "--porcelain"]), "");

    sandbox.edit("prices.py", "1", "2");
    let stored = std::fs::read(sandbox.path(".reckon/index.db")).unwrap();
    insta::assert_snapshot!(sandbox.reckon(&["index", "--check"]), @r"
    The index is stale. Run `reckon index`.
    [exit 1]
    ");
    assert_eq!(std::fs::read(sandbox.path(".reckon/index.db")).unwrap(), stored);
}

#[test]
fn an_edit_costs_only_what_it_can_affect() {
    let sandbox = shop();
    assert_eq!(work(&sandbox, &[]), json!([3, 0, 3]));
    assert_eq!(work(&sandbox, &[]), json!([0, 0, 0]));
    sandbox.edit("prices.py", "def price", "def added(): ...\n\ndef price");
    assert_eq!(work(&sandbox, &[]), json!([1, 0, 1]));
    assert!(edges(&sandbox).contains(r#""calleeLine":3"#));
    sandbox.edit("prices.py", "def price", "def renamed");
    assert_eq!(work(&sandbox, &[]), json!([1, 0, 2]));
    assert_eq!(edges(&sandbox), "");
    sandbox.git(&["checkout", "-q", "."]);
    assert_eq!(work(&sandbox, &[]), json!([0, 1, 2]));
    assert_eq!(work(&sandbox, &["--rebuild"]), json!([3, 0, 3]));
}

#[test]
fn reckonignore_leaves_files_out() {
    let sandbox = shop();
    sandbox.write("vendor/.reckonignore", "*.py\n!kept.py\n");
    sandbox.write("vendor/kept.py", CART);
    sandbox.write("vendor/dropped.py", CART);
    sandbox.commit("Add a vendor");
    sandbox.write(".reckonignore", "\u{feff}/cart.py\r\n");
    let callers = edges(&sandbox);
    assert!(callers.lines().count() == 1 && callers.contains("vendor/kept.py"), "{callers}");

    sandbox.write(".reckonignore", "# first\n{a\n");
    insta::assert_snapshot!(sandbox.reckon(&["index"]), @r"
    [stderr]
    error: cannot use .reckonignore: line 2: error parsing glob '{a': unclosed alternate group; missing '}' (maybe escape '{' with '[{]'?)
    hint: Correct the pattern. The syntax is that of .gitignore.
    [exit 2]
    ");
}

#[test]
fn source_as_editors_save_it_gives_the_same_graph() {
    let expected = edges(&shop());
    let utf16 =
        |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    type Saving<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let variants: [Saving; 4] = [
        &|text| text.replace('\n', "\r\n").into(),
        &|text| format!("\u{feff}{text}").into(),
        &|text| [text.as_bytes(), b"# caf\xe9\n"].concat(),
        &utf16,
    ];
    for saved in variants {
        let sandbox = shop();
        sandbox.write("prices.py", saved(PRICES));
        sandbox.write("cart.py", saved(CART));
        assert_eq!(edges(&sandbox), expected);
    }
}

#[test]
fn outside_a_repository_and_before_a_commit() {
    insta::assert_snapshot!(Sandbox::new().reckon(&["index"]), @r"
    [stderr]
    error: $ROOT is not inside a git repository
    hint: Run reckon inside the project's checkout, or name it with `-C DIR`. `reckon compress` works anywhere.
    [exit 2]
    ");
    insta::assert_snapshot!(Sandbox::repository().reckon(&["index"]), @r"
    The index is fresh: 0 files, 0 symbols, 0 tests, 0 calls.
    Only tracked files are indexed. Add some with `git add`.
    Parsed 0, reused 0, linked 0.
    ");
}
