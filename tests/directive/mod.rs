//! `reckon compact-directive` and `reckon trim-directive`, with the caller as the model.

mod http;
mod server;

use std::fs;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::Sandbox;

const TRIM: [&str; 3] = ["trim-directive", "chat.json", "drop the noise"];
const COMPACT: [&str; 3] = ["compact-directive", "chat.json", "drop the noise"];

fn messages(turns: usize) -> Vec<Value> {
    let turn = |n| {
        let answer = format!("answer {n}{}", " noise".repeat(80));
        let question = json!({ "role": "user", "content": format!("question {n}") });
        [question, json!({ "role": "assistant", "content": answer })]
    };
    (1..=turns).flat_map(turn).collect()
}

fn sandbox(turns: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let chat = json!({ "model": "own-model", "messages": messages(turns) });
    sandbox.write("chat.json", format!("{chat}\n"));
    sandbox
}

fn args<'a>(command: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [command, more].concat()
}

/// Plans `command` and saves `replies.json` with an answer to its first prompt.
fn answer(sandbox: &Sandbox, command: &[&str], text: &str) {
    let plan = sandbox.reckon(&args(command, &["--plan", "--json"])).success().json();
    let id = plan["prompts"][0]["id"].as_str().unwrap();
    let replies = json!({ "inputHash": plan["inputHash"], "replies": { id: text } });
    sandbox.write("replies.json", replies.to_string());
}

fn audit(sandbox: &Sandbox) -> Vec<Value> {
    let record = sandbox.read(".reckon/directives/audit.jsonl");
    record.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn files(sandbox: &Sandbox) -> Vec<String> {
    let entries = fs::read_dir(sandbox.root()).unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_plan_and_its_reply_need_no_model() {
    let sandbox = sandbox(1);
    let original = sandbox.read("chat.json");
    let plan = sandbox.reckon(&args(&TRIM, &["--plan"])).success();
    assert!(
        plan.stdout.starts_with("inputHash: ") && plan.stdout.contains("[seq 1] [user] question 1")
    );
    assert_eq!(files(&sandbox), ["chat.json"]);

    answer(&sandbox, &TRIM, "delete: 2");
    let apply = |more| sandbox.reckon(&args(&args(&TRIM, &["--reply", "replies.json"]), more));
    let piped = apply(&[]);
    assert_snapshot!(piped, @r#"
    {"model":"own-model","messages":[{"role":"user","content":"Checkpoint by reckon trim-directive, under the directive: \"drop the noise\"\nWhat is missing below was left out on purpose. Do not rebuild it or ask for it.\n\n[user] question 1"}]}
    [stderr]
    Trimmed the conversation from about 130 tokens to 47.
    "#);
    assert_snapshot!(apply(&["--output", "é new.json"]), @"Trimmed the conversation from about 130 tokens to 47. Wrote é new.json.");
    assert_eq!(sandbox.read("é new.json"), piped.stdout);
    assert_eq!(apply(&["--json"]).json()["transcript"], piped.stdout);
    assert_snapshot!(apply(&["--json", "--output", "other.json"]), @r#"{"schemaVersion":1,"format":"openai","status":"changed","message":"Trimmed the conversation from about 130 tokens to 47.","replaced":[1,2],"tokensBefore":130,"tokensAfter":47,"warnings":[],"output":"other.json"}"#);
    assert_snapshot!(apply(&["--output", "chat.json"]), @r"
    [stderr]
    error: chat.json already exists
    hint: Name a new file: no transcript is ever overwritten.
    [exit 2]
    ");
    assert_eq!(sandbox.read("chat.json"), original);

    sandbox.edit("chat.json", "question", "query");
    assert_snapshot!(apply(&["--output", "stale.json"]), @r"
    [stderr]
    error: the replies were made for other input
    hint: Use the plan's transcript, command, directive and context window, or plan again.
    [exit 2]
    ");
    sandbox.write("replies.json", "delete: 2");
    assert_snapshot!(apply(&["--output", "stale.json"]), @r#"
    [stderr]
    error: the replies are malformed: expected value at line 1 column 1
    hint: Write {"inputHash":"<from the plan>","replies":{"<prompt id>":"<answer>"}}.
    [exit 2]
    "#);
    assert!(!sandbox.path("stale.json").exists());
}

#[test]
fn with_nothing_to_do_a_pipe_still_gets_the_conversation() {
    let sandbox = sandbox(6);
    assert_snapshot!(sandbox.reckon(&args(&COMPACT, &["--output", "new.json"])), @"Nothing to compact: no middle lies between the protected turns (6 in all).");
    let chat = sandbox.read("chat.json");
    let piped = sandbox.reckon_with_stdin(&["compact-directive", "-", "less"], &chat).success();
    assert!(piped.stdout == chat && piped.stderr.starts_with("Nothing to compact: "));
    assert_eq!(files(&sandbox), ["chat.json"]);
}

#[test]
fn the_repository_sets_the_protected_turns_but_never_the_endpoint() {
    let sandbox = sandbox(4);
    sandbox.write(
        "reckon.toml",
        "[directive]\nkeep_head_users = 1\nkeep_tail_users = 2\nmax_tokens = 99\n",
    );
    let plan = sandbox.reckon(&args(&COMPACT, &["--plan", "--json"])).json();
    let prompt = plan["prompts"][0]["text"].as_str().unwrap();
    assert_eq!((prompt.matches("question").count(), prompt.contains("question 2")), (1, true));
    assert_eq!(plan["prompts"][0]["maxTokens"], 99);

    let server = server::Server::answering([]);
    sandbox.write("reckon.toml", format!("[directive]\nendpoint = \"{}\"\n", server.endpoint()));
    assert_snapshot!(sandbox.reckon(&TRIM), @r"
    [stderr]
    error: reckon.toml: directive.endpoint: unknown field `endpoint`, expected one of `keep_head_users`, `keep_tail_users`, `max_tokens`, `summarization_provider`, `summarization_model` (line 2)
    hint: Correct that setting, or remove it: every setting is optional.
    [exit 2]
    ");
    assert!(server.requests().is_empty());
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let sandbox = sandbox(1);
    assert_snapshot!(sandbox.reckon(&["trim-directive", "chat.json", " "]), @r#"
    [stderr]
    error: the directive is blank
    hint: Say what matters, such as "keep only the parser work".
    [exit 2]
    "#);
    sandbox.write("chat.json", "{\"type\":\"session_meta\",\"payload\":{}}\n{\"type\":\"resp");
    assert_snapshot!(sandbox.reckon(&args(&TRIM, &["--output", "new.json"])), @r"
    [stderr]
    error: the transcript is cut off at line 2
    hint: Wait if the agent is still writing; otherwise use a copy without the broken end.
    [exit 2]
    ");
    sandbox.write("chat.json", [0x28, 0xb5, 0x2f, 0xfd, 0]);
    assert_eq!(
        sandbox.reckon(&args(&TRIM, &["--json"])).json()["error"]["code"],
        "malformed-transcript"
    );
    assert_eq!(files(&sandbox), ["chat.json"]);
}

#[test]
fn a_fork_is_named_after_its_file() {
    let sandbox = Sandbox::new();
    let line = |(n, message): (usize, Value)| {
        let (parent, kind) = (n.checked_sub(1).map(|n| n.to_string()), &message["role"]);
        let line = json!({ "parentUuid": parent, "uuid": n.to_string(), "sessionId": "old", "type": kind, "message": message });
        format!("{line}\n")
    };
    sandbox.write("old.jsonl", messages(1).into_iter().enumerate().map(line).collect::<String>());
    let command = ["trim-directive", "old.jsonl", "less"];
    answer(&sandbox, &command, "delete: 2");
    for output in [".", "named.jsonl"] {
        let more = ["--reply", "replies.json", "--json", "--output", output];
        let result = sandbox.reckon(&args(&command, &more)).success().json();
        let fork = sandbox.read(&format!("{}.jsonl", result["sessionId"].as_str().unwrap()));
        assert_eq!(serde_json::from_str::<Value>(&fork).unwrap()["sessionId"], result["sessionId"]);
    }
    assert!(sandbox.path("named.jsonl").exists());
}

#[test]
fn a_packed_rollout_is_read_and_written() {
    use ruzstd::encoding::{CompressionLevel, compress_to_vec};
    let sandbox = Sandbox::new();
    let frame = |message| {
        let line = format!("{}\n", json!({ "type": "response_item", "payload": message }));
        compress_to_vec(line.as_bytes(), CompressionLevel::Fastest)
    };
    sandbox.write("old.jsonl.zst", messages(1).into_iter().flat_map(frame).collect::<Vec<_>>());
    let command = ["trim-directive", "old.jsonl.zst", "less"];
    answer(&sandbox, &command, "delete: 2");
    sandbox
        .reckon(&args(&command, &["--reply", "replies.json", "--output", "new.jsonl.zst"]))
        .success();
    assert_eq!(fs::read(sandbox.path("new.jsonl.zst")).unwrap()[..2], [0x28, 0xb5]);
    let plan = sandbox.reckon(&["trim-directive", "new.jsonl.zst", "less", "--plan"]).success();
    assert!(plan.stdout.contains("[seq 3] [checkpoint]") && !plan.stdout.contains("noise"));
}
