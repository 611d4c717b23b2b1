//! One failure, diagnosed in every kind of checkout.

use serde_json::{Value, json};

use super::{clone, refusal};
use crate::support::Sandbox;

const CART: &str = "def total(prices):\n    return sum(prices)\n";
const LOG: &str = "Traceback (most recent call last):\n  File \"/ci/shop/src/cart.py\", line 2, in total\nTypeError: no\n";

/// Two commits, the second of which breaks `total`.
fn project_with(init_options: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.git(&[&["init", "-q", "-b", "main"], init_options].concat());
    sandbox.write("src/cart.py", CART);
    sandbox.write("web/app.py", "def serve():\n    pass\n");
    sandbox.commit("Start");
    sandbox.edit("src/cart.py", "sum(prices)", "sum(prices, '')");
    sandbox.commit("Break");
    sandbox
}

fn project() -> Sandbox {
    project_with(&[])
}

/// Diagnoses `LOG`, which must resolve to `total`, and checks the commits shown and whether the tree is dirty.
#[track_caller]
fn check(sandbox: &Sandbox, options: &[&str], subjects: &[&str], dirty: bool) -> Value {
    let result = sandbox
        .reckon_with_stdin(&[&["diagnose", "-", "--json"], options].concat(), LOG)
        .success()
        .json();
    let location = &result["locations"][0];
    let recent: Vec<&Value> =
        location["recent"].as_array().unwrap().iter().map(|commit| &commit["subject"]).collect();
    assert_eq!(
        json!([
            location["file"],
            location["owner"]["symbol"],
            recent,
            result["freshness"]["state"],
            result["freshness"]["dirty"]
        ]),
        json!(["src/cart.py", "total", subjects, "fresh", dirty]),
        "{result:#}"
    );
    result
}

#[test]
fn a_subfolder_a_detached_head_and_a_linked_worktree() {
    let sandbox = project();
    check(&sandbox, &["-C", "web"], &["Break", "Start"], false);
    sandbox.git(&["worktree", "add", "-q", "--detach", "../linked", "HEAD~"]);
    check(&sandbox, &["-C", "../linked"], &["Start"], false);
    check(&sandbox, &[], &["Break", "Start"], false);
}

#[test]
fn sha256_ids() {
    let sandbox = project_with(&["--object-format=sha256"]);
    let result = check(&sandbox, &[], &["Break", "Start"], false);
    assert_eq!(result["freshness"]["currentHead"], sandbox.git(&["rev-parse", "HEAD"]));
    sandbox.edit("src/cart.py", "''", "None");
    check(&sandbox, &[], &["Break", "Start"], true);
}

#[test]
fn other_formats_of_gits_index() {
    for option in ["--split-index", "--index-version=4"] {
        let sandbox = project();
        sandbox.git(&["update-index", option]);
        check(&sandbox, &[], &["Break", "Start"], false);
    }
}

#[test]
fn an_unborn_head() {
    let sandbox = Sandbox::repository();
    sandbox.write("src/cart.py", CART);
    assert_eq!(refusal(&sandbox, "src/cart.py:2"), "untracked");
    sandbox.git(&["add", "--intent-to-add", "."]);
    assert_eq!(check(&sandbox, &[], &[], true)["freshness"]["currentHead"], Value::Null);
}

#[test]
fn a_staged_edit_is_dirty_and_a_touched_file_is_not() {
    let sandbox = project();
    sandbox.write("src/cart.py", sandbox.read("src/cart.py"));
    check(&sandbox, &[], &["Break", "Start"], false);
    sandbox.git(&["mv", "web/app.py", "web/main.py"]);
    check(&sandbox, &[], &["Break", "Start"], true);
}

#[test]
fn a_merge_in_conflict() {
    let sandbox = project();
    for (switch, body) in [(["-c", "topic"], "listen()"), (["-q", "main"], "wait()")] {
        sandbox.git(&[&["switch"], &switch[..]].concat());
        sandbox.edit("web/app.py", "pass", body);
        sandbox.commit("Compete");
    }
    assert_eq!(sandbox.run(sandbox.program("git").args(["merge", "topic"]), "").status, Some(1));
    check(&sandbox, &[], &["Break", "Start"], true);
    let marker = sandbox.reckon(&["owner", "web/app.py:2"]).success();
    assert!(marker.stdout.contains("<<<<<<<"), "{marker}");
}

#[test]
fn autocrlf_changes_nothing() {
    let origin = project();
    let sandbox = clone(&origin, &["--config=core.autocrlf=true"]);
    let checked_out = sandbox.read("src/cart.py");
    assert!(checked_out.contains("\r\n"));
    sandbox.write("src/cart.py", checked_out);
    let [converted, plain] =
        [&sandbox, &origin].map(|sandbox| check(sandbox, &[], &["Break", "Start"], false));
    assert_eq!(converted, plain);
}

#[test]
fn shallow_and_partial_clones() {
    let origin = project();
    check(&clone(&origin, &["--filter=blob:none"]), &[], &["Break", "Start"], false);
    for (option, subjects, cause) in
        [("--depth=1", &["Break"][..], "shallow"), ("--filter=tree:0", &[], "unreadable")]
    {
        let result = check(&clone(&origin, &[option]), &[], subjects, false);
        assert!(result.to_string().contains(cause), "{result:#}");
    }
}

#[test]
fn a_sparse_checkout() {
    for index in ["--sparse-index", "--no-sparse-index"] {
        let sandbox = project();
        sandbox.git(&["sparse-checkout", "set", index, "src"]);
        check(&sandbox, &[], &["Break", "Start"], false);
        assert_eq!(refusal(&sandbox, "web/app.py:1"), "not-indexed");
    }
}

#[test]
fn a_submodule_is_a_repository_of_its_own() {
    let (inner, outer) = (project(), project());
    let url = inner.root().to_str().unwrap();
    outer.git(&["-c", "protocol.file.allow=always", "submodule", "add", "-q", url, "inner"]);
    outer.edit("src/cart.py", "''", "None");
    outer.commit("Add a submodule");
    check(&outer, &[], &["Add a submodule", "Break", "Start"], false);
    assert_eq!(refusal(&outer, "inner/src/cart.py:2"), "external");
    check(&outer, &["-C", "inner"], &["Break", "Start"], false);
}

#[test]
fn reftable_gives_files_and_names_why_there_is_no_history() {
    // Made by hand, since git has this format only from 2.45. These are the parts that reckon looks at.
    let sandbox = project();
    sandbox.git(&["config", "core.repositoryFormatVersion", "1"]);
    sandbox.git(&["config", "extensions.refStorage", "reftable"]);
    sandbox.write(".git/HEAD", "ref: refs/heads/.invalid\n");
    let result = check(&sandbox, &[], &[], false);
    assert!(result.to_string().contains("reftable"), "{result:#}");
}

#[test]
#[cfg(target_os = "linux")]
fn file_names_that_are_not_utf8() {
    use std::os::unix::ffi::OsStrExt;
    let sandbox = project();
    for (name, function) in [(b"caf\xe9.py", "acute"), (b"caf\xe8.py", "grave")] {
        std::fs::write(
            sandbox.root().join(std::ffi::OsStr::from_bytes(name)),
            format!("def {function}(): pass\n"),
        )
        .unwrap();
    }
    sandbox.commit("Add menus");
    check(&sandbox, &[], &["Break", "Start"], false);
    assert!(sandbox.reckon(&["owner", "caf%E9.py:1"]).success().stdout.contains("acute"));
}

#[test]
fn unusable_repositories_say_what_to_do() {
    let (bare, damaged) = (Sandbox::new(), project());
    bare.git(&["init", "-q", "--bare"]);
    damaged
        .write(".git/index", "not an index, though long enough to be taken for the start of one");
    for (sandbox, code) in [
        (Sandbox::new(), "not-a-repository"),
        (bare, "no-working-tree"),
        (damaged, "unreadable-repository"),
    ] {
        let output = sandbox.reckon(&["index", "--json"]);
        assert_eq!(
            (output.status, &output.json()["error"]["code"]),
            (Some(2), &json!(code)),
            "{output}"
        );
    }
}
