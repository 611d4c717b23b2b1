//! What a reference resolves to, and each way in which it is refused.

use serde_json::{Value, json};

use super::refusal;
use crate::support::Sandbox;

const CART: &str = "RATE = 2\n\nclass Cart:\n    def total(self):\n        return RATE\n";

fn project() -> Sandbox {
    Sandbox::with_files(&[
        ("shop/pyproject.toml", "[project]\nname = 'shop'\n"),
        ("shop/src/cart.py", CART),
        ("shop/src/util.py", "pass\n"),
        ("shop/notes.txt", "one\n"),
        ("tools/util.py", "pass\n"),
        ("generated/api.py", "pass\n"),
        (".reckonignore", "generated/\n"),
    ])
}

#[track_caller]
fn location(sandbox: &Sandbox, args: &[&str]) -> Value {
    sandbox.reckon(&[&["owner", "--json"], args].concat()).success().json()["location"].take()
}

#[test]
fn the_owner_is_the_smallest_symbol_the_file_or_nothing() {
    let sandbox = project();
    for (place, identity) in [
        ("shop/src/cart.py:5", json!("shop/src/cart.py::Cart.total")),
        ("shop/src/cart.py:3", json!("shop/src/cart.py::Cart")),
        ("shop/src/cart.py:1", json!("shop/src/cart.py")),
        // Where a compiler reports an unexpected end of file.
        ("shop/src/cart.py:6:1", json!("shop/src/cart.py")),
        ("shop/notes.txt:1", Value::Null),
    ] {
        let location = location(&sandbox, &[place]);
        assert_eq!(location["owner"]["identity"], identity, "{place}");
        assert_eq!(location["package"]["name"], "shop");
    }
}

#[test]
fn each_refusal_names_its_reason() {
    let sandbox = project();
    sandbox.write("draft.py", "pass\n");
    std::fs::remove_file(sandbox.path("shop/notes.txt")).unwrap();
    for (place, reason) in [
        ("util.py:1", "ambiguous"),
        ("../work/shop/src/cart.py:1", "traversal"),
        ("draft.py:1", "untracked"),
        ("/app/node_modules/x/shop/src/cart.py:1", "external"),
        ("shop/src/basket.py:1", "not-found"),
        ("shop/notes.txt:1", "not-found"),
        ("generated/api.py:1", "not-indexed"),
        ("shop/src/cart.py:6", "line-out-of-range"),
    ] {
        assert_eq!(refusal(&sandbox, place), reason, "{place}");
    }
}

#[test]
fn a_stale_index_gives_no_owner_for_a_changed_file() {
    let sandbox = project();
    sandbox.reckon(&["index"]).success();
    sandbox.write("shop/src/cart.py", format!("\n\n{CART}"));
    sandbox.write("new.py", "pass\n");
    sandbox.commit("Move the lines");
    let log = "shop/src/cart.py:5: error\ntools/util.py:1: error\nnew.py:1: error\n";
    let args = ["diagnose", "-", "--json", "--no-refresh"];
    let result = sandbox.reckon_with_stdin(&args, log).success().json();
    let owners = [0, 1].map(|place| &result["locations"][place]["owner"]["symbol"]);
    assert_eq!(
        json!([result["freshness"]["state"], owners, result["unresolved"][0]["reason"]]),
        json!(["stale", [null, "tools/util.py"], "not-indexed"])
    );
    assert_eq!(result["freshness"]["indexedHead"], sandbox.git(&["rev-parse", "HEAD~"]));
}

#[test]
fn a_log_from_another_commit_is_carried_to_today() {
    let sandbox = project();
    sandbox.git(&["mv", "shop/src/cart.py", "shop/src/basket.py"]);
    sandbox.git(&["rm", "-q", "shop/notes.txt"]);
    sandbox.commit("Rename");
    sandbox.edit("shop/src/basket.py", "RATE = 2", "import os\nRATE = 3");
    let log = "/ci/shop/src/cart.py:5: error\n/ci/shop/src/cart.py:1: error\n\
               /ci/shop/src/cart.py:9: error\n/ci/shop/notes.txt:1: error\n";
    let args = ["diagnose", "-", "--json", "--at", "HEAD~"];
    let result = sandbox.reckon_with_stdin(&args, log).success().json();
    let found = &result["locations"][0];
    assert_eq!(
        json!([found["reported"]["line"], found["file"], found["line"], found["owner"]["symbol"]]),
        json!([5, "shop/src/basket.py", 6, "total"])
    );
    let reasons = [0, 1, 2].map(|place| &result["unresolved"][place]["reason"]);
    assert_eq!(reasons, ["line-removed", "line-out-of-range", "file-removed"]);
}

#[test]
fn the_remote_decides_how_codeowners_is_read() {
    let sandbox = project();
    sandbox.write("CODEOWNERS", "\u{feff}* @all\r\nsrc/*.py @python\r\n");
    sandbox.commit("Name owners");
    sandbox.git(&["remote", "add", "origin", "unset"]);
    for (remote, owner) in [
        ("git@github.example.com:shop/shop.git", "@all"),
        ("https://gitlab.example.com/shop/shop.git", "@python"),
    ] {
        sandbox.git(&["remote", "set-url", "origin", remote]);
        assert_eq!(location(&sandbox, &["shop/src/cart.py:1"])["codeOwners"], json!([owner]));
    }
}
