//! `reckon compress` and the commands on retained logs.

#[cfg(unix)]
use std::fs;
use std::io::Write;
use std::process::Stdio;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::Sandbox;

fn failing_log() -> String {
    let noise: String = (1..=300).map(|n| format!("ok  \tferry.test/p{n}\t0.1s\n")).collect();
    noise
        + "--- FAIL: TestFare (0.00s)\n    fare_test.go:24: got 8, want 4\nFAIL\tferry.test/fare\t0.1s\n"
}

fn retain(sandbox: &Sandbox, log: impl AsRef<[u8]>) -> String {
    let result = sandbox.reckon_with_stdin(&["compress", "-", "--json"], log).success().json();
    result["artifactId"].as_str().unwrap().to_owned()
}

fn retained(sandbox: &Sandbox) -> Vec<String> {
    let list = sandbox.reckon(&["compress", "list", "--json"]).success().json();
    list.as_array()
        .unwrap()
        .iter()
        .map(|it| it["artifactId"].as_str().unwrap().to_owned())
        .collect()
}

fn token() -> String {
    ["gh", "p_", &"Zq7".repeat(12)].concat()
}

#[test]
fn the_content_goes_to_stdout_and_the_account_to_stderr() {
    let sandbox = Sandbox::new();
    sandbox.write("build é.log", failing_log());
    assert_snapshot!(sandbox.reckon(&["compress", "build é.log"]), @r"
    [omitted 1-300]
    --- FAIL: TestFare (0.00s)
        fare_test.go:24: got 8, want 4
    FAIL	ferry.test/fare	0.1s
    [stderr]
    303 lines cut to 4 (104 bytes). Read more: reckon compress read 27dcd6ce20e5 --start N --end N
    ");
    assert_snapshot!(sandbox.reckon(&["compress", "build é.log", "--exit-code", "1", "--json"]), @r#"{"schemaVersion":1,"status":"compressed","artifactId":"27dcd6ce20e5e7905ae9773407d4146ff810d505023b83e9222e3692fe6a21d3","strategy":"smart","adapters":["go"],"exit":{"code":1,"signal":null},"content":"[omitted 1-300]\n--- FAIL: TestFare (0.00s)\n    fare_test.go:24: got 8, want 4\nFAIL\tferry.test/fare\t0.1s\n","source":{"lines":303,"bytes":7780},"redactions":0,"budget":{"usedLines":4,"lineLimit":200,"usedBytes":104,"byteLimit":16384},"fidelity":{"detected":3,"preserved":3,"unpreserved":[]},"omitted":[{"startLine":1,"endLine":300,"bytes":7692}]}"#);
    assert_snapshot!(sandbox.reckon(&["compress", "build é.log", "--lines", "2", "--no-retain"]), @r"
    [omitted 1-302]
    FAIL	ferry.test/fare	0.1s
    [stderr]
    303 lines cut to 2 (42 bytes).
    warning: 2 of 3 signals did not fit, the most important on line 301; raise --lines and --bytes
    ");
}

#[test]
fn a_file_stdin_and_events_give_the_same_result() {
    let (sandbox, log) = (Sandbox::new(), failing_log() + "error: refused " + &token() + "\n");
    sandbox.write("build.log", &log);
    // Events of seven bytes split the token too.
    let event = |(chunk, stream): (&[u8], &str)| {
        format!("{}\n", json!({ "stream": stream, "text": str::from_utf8(chunk).unwrap() }))
    };
    let events: String =
        log.as_bytes().chunks(7).zip(["stdout", "stderr"].into_iter().cycle()).map(event).collect();
    let from_file = sandbox.reckon(&["compress", "build.log", "--json"]).success();
    assert_eq!(sandbox.reckon_with_stdin(&["compress", "-", "--json"], &log), from_file);
    assert_eq!(
        sandbox.reckon_with_stdin(&["compress", "-", "--json", "--events"], events),
        from_file
    );
    assert_eq!(from_file.json()["redactions"], 1);
    assert_eq!(from_file.json()["exit"], json!({ "code": null, "signal": null }));
}

#[test]
fn a_read_is_clean_unless_it_is_asked_not_to_be() {
    let sandbox = Sandbox::new();
    let log = [b"\x1b[31mpush ", token().as_bytes(), b"\r\nn\xe3o\n"].concat();
    retain(&sandbox, &log);
    let read =
        |options: &[&str]| sandbox.reckon(&[&["compress", "read"], options].concat()).success();
    assert_eq!(read(&[]).stdout, "push [REDACTED]\nn\u{fffd}o\n");
    assert_eq!(read(&["--no-redact", "--end", "1"]).stdout, format!("push {}\n", token()));
    assert_eq!(read(&["--raw"]).stdout_bytes, log);
    assert_snapshot!(read(&["--bytes", "16"]), @r"
    push [REDACTED]
    [stderr]
    Continue with --start 2
    ");
    assert_snapshot!(read(&["--offset", "9", "--bytes", "3"]), @r"
    ACT
    [stderr]

    Continue with --start 1 --offset 12
    ");
}

#[test]
fn a_read_that_starts_inside_a_key_hides_it() {
    let sandbox = Sandbox::new();
    let fence = |word| format!("-----{word} PRIV{}TE KEY-----\n", 'A');
    retain(&sandbox, fence("BEGIN") + &("Zq7".repeat(20) + "\n").repeat(3) + &fence("END"));
    let output = sandbox.reckon(&["compress", "read", "--start", "3", "--end", "3"]);
    assert_eq!(output.stdout, "[REDACTED]\n");
}

#[test]
fn logs_are_kept_at_the_root_until_they_are_deleted_or_pruned() {
    let sandbox = Sandbox::with_files(&[("src/a.txt", "")]);
    let [first, second] = ["first\n", "second\n"].map(|log| retain(&sandbox, log));
    sandbox.reckon_with_stdin(&["compress", "-", "--no-retain"], "third\n").success();
    assert_eq!(retained(&sandbox), [second.as_str(), &first]);
    assert_eq!(sandbox.reckon(&["-C", "src", "compress", "read", &first[..6]]).stdout, "first\n");
    assert_eq!(sandbox.git(&["status", "--porcelain"]), "");

    assert_snapshot!(sandbox.reckon(&["compress", "delete", &first[..6]]), @r#"
    [stderr]
    error: "b640e8" is not a whole id
    hint: give all 64 digits, as `reckon compress list` shows them
    [exit 2]
    "#);
    assert_snapshot!(sandbox.reckon(&["compress", "prune"]), @"Deleted 0 logs.");
    assert_snapshot!(sandbox.reckon(&["compress", "prune", "--max-total-bytes", "7"]), @"Deleted 1 log.");
    assert_eq!(retained(&sandbox), [second.as_str()]);
    sandbox.reckon(&["compress", "delete", &second]).success();
    retain(&sandbox, "third\n");
    sandbox.reckon(&["compress", "prune", "--older-than", "0s"]).success();
    assert!(retained(&sandbox).is_empty());
}

#[test]
fn bad_input_is_answered_with_the_next_step() {
    let sandbox = Sandbox::new();
    assert_snapshot!(sandbox.reckon(&["compress", "read"]), @r"
    [stderr]
    error: no log has been retained here yet
    hint: run `reckon compress FILE` first
    [exit 2]
    ");
    assert_snapshot!(sandbox.reckon(&["compress", "gone.log"]), @r"
    [stderr]
    error: cannot read gone.log: No such file or directory (os error 2)
    hint: Check the path. A relative one starts at -C, if given.
    [exit 2]
    ");
    assert_snapshot!(sandbox.reckon_with_stdin(&["compress", "-", "--events"], "plain\n"), @r#"
    [stderr]
    error: not a valid event: expected value at line 1 column 1
    hint: write one {"stream":"stdout"|"stderr","text":"..."} a line
    [exit 2]
    "#);
    assert_snapshot!(sandbox.reckon_with_stdin(&["compress", "-", "--max-input-bytes", "3", "--json"], "four"), @r#"
    {"error":{"code":"input-too-large","message":"the input is larger than the limit of 3 bytes","hint":"pass --any-size to keep what matters of it, or raise --max-input-bytes, up to 67108864"}}
    [exit 2]
    "#);
    assert_snapshot!(sandbox.reckon(&["compress", "-", "--max-input-bytes", "67108865"]), @r"
    [stderr]
    error: the input limit must be from 1 to 67108864 bytes
    hint: for a larger log, pass --any-size; a zip file this large must be unpacked first
    [exit 2]
    ");
    assert!(retained(&sandbox).is_empty());
    assert_snapshot!(sandbox.reckon(&["compress", "-"]), @r"
    [stderr]
    The log is empty. Did the command write to stderr? Capture it with 2>&1.
    ");
    assert_snapshot!(sandbox.reckon(&["compress", "read", "--start", "9"]), @r"
    [stderr]
    error: lines 9 to 9 are not in this log, which has 0
    hint: start at a line that the log has, or check its id with `reckon compress list`
    [exit 2]
    ");
    assert_snapshot!(sandbox.reckon_with_stdin(&["compress", "-", "--no-retain"], b"PK\x03\x04\0\0\x08\0logs/1.txt"), @r"
    [stderr]
    error: cannot unpack the input: invalid Zip archive: Could not find EOCD
    hint: download it again, or unpack it and name the folder
    [exit 2]
    ");
}

#[test]
fn nothing_before_a_subcommand_is_silently_dropped() {
    let sandbox = Sandbox::new();
    retain(&sandbox, "é\n");
    assert_snapshot!(sandbox.reckon(&["compress", "new.log", "diagnose"]), @r"
    [stderr]
    error: a log or an option stands before the subcommand, which would ignore it
    hint: Put options after the subcommand. To diagnose a file, run `reckon diagnose FILE`.
    [exit 2]
    ");
    assert_eq!(sandbox.reckon(&["compress", "--no-redact", "read"]).status, Some(2));
    assert_eq!(sandbox.reckon(&["compress", "--json", "read"]).json()["content"], "é\n");
}

#[test]
fn a_read_never_exceeds_its_bytes() {
    let sandbox = Sandbox::new();
    retain(&sandbox, "é\n");
    assert_snapshot!(sandbox.reckon(&["compress", "read", "--bytes", "1"]), @r"
    [stderr]
    error: the next character does not fit in so few bytes
    hint: allow at least 4 bytes
    [exit 2]
    ");
    assert_eq!(sandbox.reckon(&["compress", "read", "--bytes", "1", "--raw"]).stdout_bytes, [0xc3]);
}

#[test]
fn endless_input_is_refused() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["compress", "-"]);
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let (mut pipe, mebibyte) = (child.stdin.take().unwrap(), vec![b'y'; 1 << 20]);
    let taken = (0..2000).take_while(|_| pipe.write_all(&mebibyte).is_ok()).count();
    drop(pipe);
    assert!((1024..1100).contains(&taken), "{taken} MiB were read");
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

/// Compresses a log of 8 KiB where no file may grow past one block.
#[cfg(unix)]
fn compress_without_room(sandbox: &Sandbox, set_up: &str) -> crate::support::Output {
    let script = format!("ulimit -c 0; ulimit -f 1; {set_up} exec \"$0\" compress - --json");
    sandbox.run(sandbox.program("sh").args(["-c", &script, crate::support::RECKON]), failing_log())
}

#[cfg(unix)]
#[test]
fn a_kill_in_the_middle_of_retaining_leaves_no_half_of_a_log() {
    let sandbox = Sandbox::new();
    let earlier = retain(&sandbox, "earlier\n");
    assert_eq!(compress_without_room(&sandbox, "").status, None);
    assert_eq!(retained(&sandbox), [earlier]);
    retain(&sandbox, failing_log());
    assert_eq!(sandbox.reckon(&["compress", "read", "--raw"]).stdout, failing_log());
}

#[cfg(unix)]
#[test]
fn a_full_disk_costs_the_copy_but_not_the_answer() {
    let sandbox = Sandbox::new();
    let result = compress_without_room(&sandbox, "trap '' XFSZ;").success().json();
    assert!(result["content"].as_str().unwrap().contains("got 8, want 4"));
    assert!(result["notRetained"].as_str().unwrap().starts_with("the log was not retained"));
    assert_eq!(result["artifactId"], json!(null));
    let names =
        fs::read_dir(sandbox.path(".reckon/output")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(names.filter(|name| name != ".missed").collect::<Vec<_>>(), [".format"]);
}

#[cfg(unix)]
#[test]
fn linked_storage_is_refused() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(sandbox.home(), sandbox.path(".reckon")).unwrap();
    assert_snapshot!(sandbox.reckon_with_stdin(&["compress", "-"], "a\n"), @r"
    [stderr]
    error: $ROOT/.reckon is a symbolic link or an unexpected kind of file
    hint: remove it: reckon stores only in plain folders
    [exit 2]
    ");
    assert_eq!(fs::read_dir(sandbox.home()).unwrap().count(), 0);
}

/// A build without optimisation gets a sixteenth of the input; `--release` gets all of it.
#[cfg(target_os = "linux")]
#[test]
fn extreme_logs_fit_a_cap_on_memory_and_processor_time() {
    let scale = if cfg!(debug_assertions) { 1 } else { 16 };
    let one_line = "x".repeat((scale << 20) - 16) + " error: no disk";
    let places: String = (1..=62_500 * scale).map(|n| format!("a.c:{n}: error\n")).collect();
    let script =
        "ulimit -v 1000000; ulimit -t 60; exec \"$0\" compress - --max-input-bytes 33554432";
    for (log, kept) in [(one_line, "error: no disk"), (places, "a.c:1: error\n")] {
        let sandbox = Sandbox::new();
        let output = sandbox
            .run(sandbox.program("sh").args(["-c", script, crate::support::RECKON]), log)
            .success();
        assert!(output.stdout.contains(kept) && output.stdout.len() <= 16_384, "{output}");
    }
}
