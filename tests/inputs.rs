//! Input that is more than one small file: several, a folder, too much, or a pipe that breaks.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::Sandbox;

const RED: &str =
    "--- FAIL: TestFare (0.00s)\n    fare_test.go:24: got 8, want 4\nFAIL\tferry/fare\t0.1s\n";

fn noisy(failure: &str) -> String {
    let noise = "ok  \tferry/dock\t0.1s\n".repeat(5000);
    format!("{noise}{failure}{noise}")
}

#[test]
fn several_files_and_a_folder_are_one_log_that_names_them() {
    let sandbox = Sandbox::new();
    let utf16 = format!("\u{feff}{}", RED.replace('\n', "\r\n"));
    sandbox
        .write("on Windows.log", Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes)));
    sandbox.write("reports/é.xml", r#"<testsuite><testcase name="a" classname="B"/></testsuite>"#);
    sandbox.write("reports/style.css", "error { color: red }");
    let compressed = sandbox.reckon(&["compress", "on Windows.log", "reports/"]);
    assert_snapshot!(compressed, @r"
    [reckon file] on Windows.log
    --- FAIL: TestFare (0.00s)
        fare_test.go:24: got 8, want 4
    FAIL	ferry/fare	0.1s
    [reckon file] reports/é.xml
    [passed test] a	B
    [end of report] 0 failed, 1 passed, 0 skipped
    ");
    assert_eq!(sandbox.reckon(&["compress", "read"]).stdout, compressed.stdout);
}

#[test]
fn any_size_keeps_the_failure_and_says_what_it_lacks() {
    let sandbox = Sandbox::with_files(&[("a.go", "package a\n")]);
    for command in ["compress", "diagnose"] {
        let args = [command, "-", "--json", "--any-size", "--max-input-bytes", "20000"];
        let answer = sandbox.reckon_with_stdin(&args, noisy(RED)).success();
        assert_eq!(answer.json()["reasons"][0], "omitted-input", "{answer}");
        assert!(answer.stdout.contains("got 8, want 4"), "{answer}");
    }
}

#[test]
fn a_refusal_is_said_at_once_and_spares_the_writer() {
    let mut command = Sandbox::new().command(&["compress", "-", "--max-input-bytes", "5000"]);
    command.current_dir(std::env::temp_dir()).arg("--no-retain");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut pipe, mut error) = (child.stdin.take().unwrap(), String::new());
    pipe.write_all(noisy("").as_bytes()).unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut error).unwrap();
    assert_eq!(error, "error: the input is larger than the limit of 5000 bytes\n");
    pipe.write_all(noisy("").repeat(20).as_bytes()).unwrap();
    drop(pipe);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[cfg(unix)]
#[test]
fn ctrl_c_answers_for_what_was_read() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["compress", "-", "--strategy", "errors-only"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // The pipe holds less than this, so the handler is in place once it is written.
    let mut pipe = child.stdin.take().unwrap();
    pipe.write_all(noisy(RED).repeat(10).as_bytes()).unwrap();
    sandbox.run(sandbox.program("kill").args(["-INT", &child.id().to_string()]), "").success();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(printed.contains("got 8, want 4") && printed.contains("was interrupted"), "{printed}");
}

#[test]
fn an_earlier_log_does_not_pass_for_one_that_was_refused() {
    let sandbox = Sandbox::new();
    sandbox.reckon_with_stdin(&["compress", "-"], "yesterday\n").success();
    sandbox.reckon_with_stdin(&["compress", "-", "--max-input-bytes", "3"], "today\n");
    assert_snapshot!(sandbox.reckon(&["compress", "read"]), @r"
    [stderr]
    error: the last log that was given could not be retained
    hint: give that log again, or name the one before it, a35eae439adc
    [exit 2]
    ");
    sandbox.reckon_with_stdin(&["compress", "-"], "today\n").success();
    assert_eq!(sandbox.reckon(&["compress", "read"]).stdout, "today\n");
}

#[test]
fn large_storage_is_mentioned_and_a_cap_spares_the_latest_log() {
    let sandbox = Sandbox::new();
    sandbox.reckon_with_stdin(&["compress", "-"], "first\n").success();
    let sparse = std::fs::File::create(sandbox.path(&format!(".reckon/output/{}", "0".repeat(64))));
    sparse.unwrap().set_len(300 << 20).unwrap();
    assert_snapshot!(sandbox.reckon_with_stdin(&["compress", "-"], "second\n"), @r"
    second
    [stderr]
    warning: retained logs take 300 MiB; run `reckon compress prune`, or set logs.max_total_bytes in reckon.toml
    ");
    sandbox.write("reckon.toml", "[logs]\nmax_total_bytes = 1\n");
    assert_eq!(sandbox.reckon_with_stdin(&["compress", "-"], "third\n").stderr, "");
    assert_eq!(sandbox.reckon(&["compress", "list"]).stdout.lines().count(), 1);
    assert_eq!(sandbox.reckon(&["compress", "read"]).stdout, "third\n");
}

#[test]
fn a_compiled_frame_leads_to_its_source_through_a_map_in_the_repository() {
    let source = "type Cents = number;\n\nexport function tax(net: Cents) {\n  throw new Error('no rate');\n}\n";
    let sandbox = Sandbox::with_files(&[("src/tax.ts", source), (".gitignore", "dist\n")]);
    let map = |source: &str| json!({ "version": 3, "names": [], "sources": [source], "mappings": "AAEA;IACE" });
    let located = |frame: &str| {
        let log = format!("Error: no rate\n    at tax ({frame}:2:11)\n");
        let found = sandbox.reckon_with_stdin(&["diagnose", "-", "--json"], log).json();
        let location = &found["locations"][0];
        format!("{} {} {}", location["file"], location["line"], location["match"])
    };
    sandbox.write("dist/tax.js.map", map("../src/tax.ts").to_string());
    for frame in ["dist/tax.js", "file:///ci/shop/dist/tax.js", r"D:\a\shop\dist\tax.js"] {
        assert_eq!(located(frame), r#""src/tax.ts" 4 "source-map""#);
    }
    assert_eq!(located("/ci/shop/node_modules/lib/dist/tax.js"), "null null null");
    sandbox.write("dist/tax.js.map", map("../../work/src/tax.ts").to_string());
    assert_eq!(located("dist/tax.js"), "null null null");
    #[cfg(unix)]
    {
        let outside = sandbox.home().join("tax.js.map");
        std::fs::write(&outside, map("../src/tax.ts").to_string()).unwrap();
        std::os::unix::fs::symlink(outside, sandbox.path("dist/rate.js.map")).unwrap();
        assert_eq!(located("dist/rate.js"), "null null null");
    }
}
