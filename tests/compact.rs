//! `reckon compact`, `reckon retrieve`, `reckon.toml` and the list commands that share them.

use std::fs;

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Sandbox, project_root};

const LIST: &str = r#"[{"id":7,"name":"parse","ms":null},{"id":8,"name":"emit"},{"id":9,"name":"link","ms":1.50}]"#;

fn compact(sandbox: &Sandbox, options: &[&str], input: &str) -> String {
    sandbox.reckon_with_stdin(&[&["compact"], options].concat(), input).success().stdout
}

fn hashes(output: &str) -> Vec<&str> {
    output.split("<<ccr:").skip(1).map(|rest| &rest[..24]).collect()
}

fn oversized_list() -> String {
    let row = |id| json!({ "id": id, "status": "done", "note": "nothing to report" });
    (1000..1500).map(row).collect::<serde_json::Value>().to_string()
}

/// A repository with a real patch: a lock file, a re-indented file, and a change in wide context.
fn changed_repository() -> (Sandbox, String) {
    let numbered = |line: &str| (1..=12).map(|n| format!("{line} {n}\n")).collect::<String>();
    let sandbox = Sandbox::with_files(&[
        ("Cargo.lock", &numbered("checksum")),
        ("café menu.py", &numbered("# a comment that is worth leaving out, number")),
        ("indent.rs", &numbered("// note")),
    ]);
    sandbox.write("Cargo.lock", numbered("new checksum"));
    sandbox.edit("café menu.py", "number 6\n", "number 6\nprice = 2\n");
    sandbox.write("indent.rs", numbered("    // note"));
    let patch = sandbox.git(&["diff", "-U6"]) + "\n";
    (sandbox, patch)
}

fn documented_sample() -> String {
    let page = fs::read_to_string(project_root().join("docs/configuration.md")).unwrap();
    page.split_once("```toml").unwrap().1.split_once("```").unwrap().0.to_owned()
}

#[test]
fn a_list_folds_from_a_file_or_stdin_without_configuration() {
    let sandbox = Sandbox::new();
    sandbox.write("list.json", LIST);
    let output = sandbox.reckon(&["compact", "list.json"]);
    assert_snapshot!(output, @r#"
    [3]{id:num,name:str,ms:num}
    7,"""parse""",null
    8,"""emit""",
    9,"""link""",1.50
    "#);
    assert_eq!(compact(&sandbox, &["-"], LIST), output.stdout);
    assert!(!sandbox.path(".reckon").exists());
}

#[test]
fn what_cannot_be_folded_is_echoed() {
    let inputs: [&[u8]; 5] =
        [b"", b"\xff\xfe[\0]\0", b"[ 1,\n 2 ]\n", b"[{\"a\":", b"--- a\n+++ b\n@@ -1 +1 @@\n"];
    for input in inputs {
        assert_eq!(
            Sandbox::new().reckon_with_stdin(&["compact"], input).success().stdout_bytes,
            input
        );
    }
}

#[test]
fn json_and_redact_read_utf16() {
    let sandbox = Sandbox::new();
    for (option, text) in [("--json", LIST), ("--json", "café\n"), ("--redact", LIST)] {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let input: Vec<u8> =
                format!("\u{feff}{text}").encode_utf16().flat_map(bytes_of).collect();
            let output = sandbox.reckon_with_stdin(&["compact", option], input).success();
            assert_eq!(output.stdout, compact(&sandbox, &[option], text));
        }
    }
}

#[test]
fn json_outranks_full_and_both_outrank_folding() {
    let (sandbox, patch) = changed_repository();
    sandbox.write("reckon.toml", documented_sample());
    let indented = compact(&sandbox, &["--json", "--full", "--compact"], LIST);
    assert!(
        indented.starts_with("[\n  {\n    \"id\": 7,\n") && indented.contains("\"ms\": 1.50\n")
    );
    assert_eq!(compact(&sandbox, &["--full", "--compact"], &patch), patch);
    assert_eq!(sandbox.reckon_with_stdin(&["compact", "--json"], &patch).json()["content"], patch);
    assert!(!sandbox.path(".reckon").exists());
}

#[test]
fn the_documented_sample_folds_a_patch_from_git() {
    let (sandbox, patch) = changed_repository();
    let sample = documented_sample().replace("passthrough_lines = 50", "passthrough_lines = 5");
    sandbox.write("reckon.toml", format!("\u{feff}{}", sample.replace('\n', "\r\n")));
    sandbox.write("sub/change.patch", &patch);
    let folded =
        sandbox.reckon(&["-C", "sub", "compact", "--rank", "change.patch"]).success().stdout;
    assert_snapshot!(folded.replace('\t', ""), @r#"
    diff --git a/Cargo.lock b/Cargo.lock
    --- a/Cargo.lock
    +++ b/Cargo.lock
    @@ offloaded <<ccr:e4b999581e988deb2d6c42bf,hunk,360>> (25 lines) @@
    diff --git "a/caf\303\251 menu.py" "b/caf\303\251 menu.py"
    --- "a/caf\303\251 menu.py"
    +++ "b/caf\303\251 menu.py"
    @@ trimmed <<ccr:fbfcbcc8799eb49109b8a7f4,ctx,196>> (4 lines) @@
    @@ -5,4 +5,5 @@
     # a comment that is worth leaving out, number 5
     # a comment that is worth leaving out, number 6
    +price = 2
     # a comment that is worth leaving out, number 7
     # a comment that is worth leaving out, number 8
    @@ trimmed <<ccr:0aca81ea27ed1b95d7f7b354,ctx,199>> (4 lines) @@
    diff --git a/indent.rs b/indent.rs
    --- a/indent.rs
    +++ b/indent.rs
    @@ offloaded <<ccr:c020d119b045774752d3014a,hunk,336>> (25 lines) @@
    "#);
    for hash in hashes(&folded) {
        let piece = sandbox.reckon(&["retrieve", hash]).success().stdout;
        assert!(patch.contains(&piece) && folded.contains(&format!(",{}>>", piece.len())));
    }
}

#[test]
fn crush_is_off_until_it_is_enabled_or_asked_for() {
    let (sandbox, list) = (Sandbox::new(), oversized_list());
    let rows_shown = |options: &[&str]| compact(&sandbox, options, &list).matches("done").count();
    assert_eq!((rows_shown(&[]), rows_shown(&["--crush"])), (500, 10));
    sandbox.write("reckon.toml", documented_sample());
    assert_eq!(rows_shown(&[]), 500);
    sandbox.write("reckon.toml", "[output.crush]\nmax_kept = 20");
    assert_eq!((rows_shown(&[]), rows_shown(&["--crush"])), (500, 20));
    sandbox.write("reckon.toml", "[output.crush]\nenabled = true");
    let crushed = compact(&sandbox, &[], &list);
    assert_eq!(sandbox.reckon(&["retrieve", hashes(&crushed)[0]]).stdout, list);
}

#[test]
fn retrieve_redacts_unless_it_is_raw() {
    let sandbox = Sandbox::new();
    let token = format!("{}_{}", "ghp", "a1B2".repeat(9));
    let text = format!("\x1b[31mlog in\x1b[0m with {token} {}", "and so on ".repeat(20));
    let list = json!([{ "text": text }]).to_string();
    let folded = compact(&sandbox, &[], &list);
    let marker = folded.lines().nth(1).unwrap().trim_matches('"');
    assert!(sandbox.reckon(&["retrieve", marker]).stdout.starts_with("log in with [REDACTED] and"));
    assert_eq!(sandbox.reckon(&["retrieve", hashes(marker)[0], "--raw"]).stdout, text);

    let redacted = compact(&sandbox, &["--redact"], &list);
    assert!(
        sandbox.reckon(&["retrieve", hashes(&redacted)[0], "--raw"]).stdout.contains("[REDACTED]")
    );
}

#[test]
fn a_list_command_takes_the_first_rule_that_applies() {
    let code = "def f():\n    pass\n\ndef g():\n    f()\n    f()\n    f()\n";
    let sandbox = Sandbox::with_files(&[("a.py", code)]);
    for log in ["one\n", "two\n", "three\n"] {
        sandbox.reckon_with_stdin(&["compress", "-"], log).success();
    }
    let listed = "output.compact_commands = ['compress-list', 'index-edges']";
    let for_agents = &format!("{listed}\noutput.compact_for_agents = true");
    let unlisted = "output.compact_for_agents = true";
    let cases: [(&str, &[&str], &str, &str); 11] = [
        ("", &["--compact"], "", "normal"),
        (unlisted, &["--compact"], "CLAUDECODE=1", "normal"),
        (listed, &["--compact"], "", "table"),
        (listed, &["--compact", "--full"], "", "normal"),
        (listed, &["--compact", "--full", "--json"], "", "json"),
        (listed, &[], "CLAUDECODE=1", "normal"),
        (for_agents, &[], "CLAUDECODE=1", "table"),
        (for_agents, &[], "CLAUDECODE=0", "normal"),
        (for_agents, &[], "RECKON_AGENT=any", "table"),
        (for_agents, &[], "RECKON_AGENT=", "normal"),
        (for_agents, &["--json"], "CLAUDECODE=1", "json"),
    ];
    for (settings, options, variable, expected) in cases {
        sandbox.write("reckon.toml", settings);
        for words in [["compress", "list"], ["index", "edges"]] {
            let mut command = sandbox.command(&[&words, options].concat());
            let output = sandbox.run(command.envs(variable.split_once('=')), "").success().stdout;
            let form = match output.get(..4) {
                Some("[3]{") => "table",
                Some("[\n  ") => "json",
                _ if output.lines().count() == 3 => "normal",
                _ => &output,
            };
            assert_eq!(form, expected, "{words:?} {options:?} {variable} with {settings}");
        }
    }
}

#[test]
fn bad_hashes_and_oversized_input_are_errors() {
    let sandbox = Sandbox::new();
    assert_snapshot!(sandbox.reckon(&["retrieve", "0123456789abcdef01234567"]), @"
    [stderr]
    error: nothing is stored under 0123456789abcdef01234567
    hint: run this where the marker was printed, or compact the input again
    [exit 2]
    ");
    assert_snapshot!(sandbox.reckon(&["retrieve", "../0123"]), @r#"
    [stderr]
    error: "../0123" is neither a marker nor its 24 lowercase hex digits
    hint: give the HASH of a <<ccr:HASH,KIND,SIZE>> marker
    [exit 2]
    "#);
    assert_snapshot!(sandbox.reckon_with_stdin(&["compact", "--max-input-bytes", "9"], LIST), @"
    [stderr]
    error: the input is larger than the limit of 9 bytes
    hint: Give a file within --max-input-bytes, which goes up to 67108864.
    [exit 2]
    ");
}

#[cfg(unix)]
#[test]
fn a_linked_store_is_refused_and_nothing_is_left_out() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(sandbox.home(), sandbox.path(".reckon")).unwrap();
    let output = sandbox.reckon_with_stdin(&["compact", "--crush"], oversized_list()).success();
    assert_eq!(output.stdout.lines().count(), 501);
    assert!(output.stderr.starts_with("warning: nothing was put behind a marker"));
    assert_eq!(fs::read_dir(sandbox.home()).unwrap().count(), 0);
}

#[test]
fn a_bad_setting_names_its_key() {
    let sandbox = Sandbox::new();
    let settings = [
        "output.repeat_min = -1",
        "output.retrieve_keep_days = 1.5",
        "output.compact_commands = 'index-edges'",
        "output.compact_commands = ['index-edges', 'compress list']",
        "output.noise_patterns = ['[a']",
        "output.diff_rank.max_files = -3",
        "output.diff_rank.priority_patterns = ['ok', '(']",
        "output.crush.rare_status_fraction = 1.5",
        "output.crush.last_fraction = nan",
        "output.crush.last_fraction = 0.8",
        "output.crush.variance_sigma = -1",
        "directive.keep_head_users = 0",
        "directive.summarization_provider = 'other'",
        "\n[outputs]",
        "\n\n[output",
    ];
    let messages = settings.map(|setting| {
        sandbox.write("reckon.toml", setting);
        let output = sandbox.reckon_with_stdin(&["compact"], LIST);
        assert_eq!((output.status, output.stdout.as_str()), (Some(2), ""), "{setting}");
        output.stderr.lines().next().unwrap().replace("error: reckon.toml: ", "")
    });
    assert_snapshot!(messages.join("\n"), @r#"
    output.repeat_min: invalid value: integer `-1`, expected a whole number from 0 up (line 1)
    output.retrieve_keep_days: invalid type: floating point `1.5`, expected a whole number from 0 up (line 1)
    output.compact_commands: invalid type: string "index-edges", expected a sequence (line 1)
    output.compact_commands: unknown command "compress list", expected `compress-list` or `index-edges`
    output.noise_patterns: error parsing glob '[a': unclosed character class; missing ']'
    output.diff_rank.max_files: invalid value: integer `-3`, expected a whole number from 0 up (line 1)
    output.diff_rank.priority_patterns: regex parse error:
    output.crush.rare_status_fraction: 1.5 is not between 0 and 1
    output.crush.last_fraction: NaN is not between 0 and 1
    output.crush.first_fraction: together with last_fraction it is above 1
    output.crush.variance_sigma: -1 is not a number from 0 up
    directive.keep_head_users: invalid value: integer `0`, expected a whole number from 1 up (line 1)
    directive.summarization_provider: unknown provider "other", expected `openai` or `anthropic` (line 1)
    outputs: unknown field `outputs`, expected one of `output`, `logs`, `directive` (line 2)
    unclosed table, expected `]` (line 3)
    "#);
}

#[test]
fn settings_in_another_encoding_are_refused_as_such() {
    let sandbox = Sandbox::new();
    sandbox.write("reckon.toml", b"\xff\xfe#\0");
    assert_snapshot!(sandbox.reckon(&["compact"]), @"
    [stderr]
    error: reckon.toml is not UTF-8, which TOML requires
    hint: Save it again as UTF-8.
    [exit 2]
    ");
}

#[test]
fn a_byte_budget_puts_the_rest_behind_a_marker() {
    let sandbox = Sandbox::new();
    let text = String::from_iter((0..500).map(|number| format!("line {number}\n")));
    let cut = sandbox.reckon_with_stdin(&["compact", "--bytes", "300"], &text).success().stdout;
    assert!(cut.len() <= 300, "{cut}");
    let (shown, overflow) = cut.split_once("@@ overflow ").unwrap();
    let rest = sandbox.reckon(&["retrieve", overflow.split(' ').next().unwrap()]).success().stdout;
    assert_eq!(format!("{shown}{rest}"), text);
}
