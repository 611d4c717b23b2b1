//! What reckon does when the disk, the repository or the input is against it.
#![cfg(unix)]

mod extremes;
mod hostile;
mod storage;

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Output, RECKON, Sandbox};

const LOG: &str = "\
Traceback (most recent call last):
  File \"/ci/shop/src/till.py\", line 4, in pay
  File \"/ci/shop/src/cart.py\", line 2, in total
TypeError: no
";

const DIAGNOSE: &[&str] = &["diagnose", "-", "--json"];

/// `pay` calls `total`, which the second commit breaks.
fn project() -> Sandbox {
    let sandbox = Sandbox::with_files(&[
        ("src/cart.py", "def total(prices):\n    return sum(prices)\n"),
        ("src/till.py", "from .cart import total\n\ndef pay(prices):\n    return total(prices)\n"),
    ]);
    sandbox.edit("src/cart.py", "sum(prices)", "sum(prices, '')");
    sandbox.commit("Break");
    sandbox
}

/// `LOG`, as this command takes it.
fn input_of(args: &[&str]) -> String {
    let payload = json!({
        "hook_event_name": "PostToolUseFailure", "tool_name": "Bash",
        "tool_input": { "command": "python till.py" }, "error": format!("Exit code 1\n{LOG}"),
    });
    if args == ["hook"] { payload.to_string() } else { LOG.to_owned() }
}

/// Checks a diagnosis of `LOG` for what only a sound index and history can give.
#[track_caller]
fn check_right(output: Output) -> Value {
    let result = output.success().json();
    let location = &result["locations"][0];
    assert_eq!(
        json!([
            location["owner"]["symbol"],
            location["callers"][0]["symbol"],
            location["recent"][0]["subject"],
            result["freshness"]["state"]
        ]),
        json!(["total", "pay", "Break", "fresh"]),
        "{result:#}"
    );
    result
}

#[track_caller]
fn check_diagnosis(sandbox: &Sandbox) -> Value {
    check_right(sandbox.reckon_with_stdin(DIAGNOSE, LOG))
}

/// Checks that a command with `--json` failed for this cause, and said what to do.
#[track_caller]
fn check_error(output: &Output, code: &str) {
    let error = &output.json()["error"];
    assert_eq!((output.status, &error["code"]), (Some(2), &json!(code)), "{output}");
    assert!(error["hint"].as_str().is_some_and(|hint| !hint.is_empty()), "{output}");
}

/// `reckon ARGS` after some shell commands, which set its limits.
fn limited(sandbox: &Sandbox, limits: &str, args: &[&str]) -> Command {
    let mut command = sandbox.program("sh");
    command.args(["-c", &format!("ulimit -c 0; {limits}; exec \"$@\""), "sh", RECKON]).args(args);
    command
}
