//! `reckon mcp`.

mod agents;
pub(crate) mod client;

use insta::assert_snapshot;
use serde_json::{Value, json};

use self::client::Client;
use crate::support::{RECKON, Sandbox, documented, project_root};

fn diagnose(more: &Value) -> Value {
    let mut call = json!({ "operation": "compress", "compressionAction": "diagnose" });
    call.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    call
}

#[test]
#[ignore = "needs the Python package mcp"]
fn the_official_client_uses_every_operation_in_both_eras_of_the_protocol() {
    let session = |mode| {
        let sandbox = Sandbox::broken_shop();
        let mut python = sandbox.program("python3");
        python.arg(project_root().join("tests/mcp/sdk_client.py")).args([RECKON, mode]);
        sandbox.run(&mut python, "").success().stdout
    };
    let modern = session("auto");
    assert_snapshot!(modern, @r"
    protocol: 2026-07-28
    tools: ['reckon']
    index: fresh
    progress: True
    mistake: invalid-argument
    compress: compressed [1, None]
    diagnose: test_ten_items_earn_the_bulk_discount
    read: collected 7 items
    delete: True
    owner: bulk_discount
    compact: True True
    retrieve: True
    directive: planned changed
    ");
    assert_eq!(session("legacy"), modern.replace("2026-07-28", "2025-11-25"));
}

#[test]
fn there_is_one_small_tool_and_starting_does_no_work() {
    let sandbox = Sandbox::broken_shop();
    let mut client = Client::start(&sandbox);
    let tools = client.request("tools/list", json!({}))["result"]["tools"].take();
    assert_eq!(tools.as_array().unwrap().len(), 1);
    assert!(tools.to_string().len() < 2000, "{} bytes", tools.to_string().len());
    assert_eq!(client.request("tools/call", json!({ "name": "other" }))["error"]["code"], -32602);
    assert!(client.finish().is_empty());
    assert!(!sandbox.path(".reckon").exists());
}

#[test]
fn the_documented_calls_work() {
    let sandbox = Sandbox::broken_shop();
    let mut client = Client::start(&sandbox);
    let calls = documented("agents.md", "json").pop().unwrap();
    let replies = calls.lines().map(|call| client.text(serde_json::from_str(call).unwrap(), false));
    assert_eq!(replies.count(), 5);
}

#[test]
fn replies_are_tuples_by_default() {
    let sandbox = Sandbox::broken_shop();
    let mut client = Client::start(&sandbox);
    let compress = json!({ "operation": "compress", "artifactPath": "build.log", "exitCode": 1, "lineBudget": 2, "strategy": "head-tail" });
    assert_snapshot!(client.text(compress, false), @r#"{"schemaVersion":1,"status":"insufficient-budget","artifactId":"4df2144eadf3af1b66ad41b265f1c2fb68444afc0419aabf38c16c7adfd61cdf","strategy":"head-tail","adapters":["pytest"],"exit":[1,null],"content":"[omitted 1-25]\n========================= 1 failed, 6 passed in 0.04s ==========================\n","source":{"lines":26,"bytes":1189},"redactions":0,"budget":[2,2,96,16384],"fidelity":[4,1,["s2","s3","s4"]],"omitted":[[1,25,1108]]}"#);
    let owner = json!({ "operation": "owner", "location": "src/shop/pricing.py:10", "limit": 1 });
    assert_snapshot!(client.text(owner.clone(), false), @r#"{"schemaVersion":1,"status":"resolved","freshness":["fresh","190995fafcded665a449342f183ad5cabafa872f","190995fafcded665a449342f183ad5cabafa872f"],"location":{"reported":{"path":"src/shop/pricing.py","line":10,"column":null,"logLine":null,"evidence":null},"file":"src/shop/pricing.py","line":10,"match":"folder","inFailure":false,"package":["shop","pyproject.toml","python"],"owner":["src/shop/pricing.py::bulk_discount","bulk_discount","function",9,12,"def bulk_discount(amount: int, quantity: int) -> int"],"codeOwners":["@shop/billing"],"tests":[["tests/test_cart.py::test_ten_items_earn_the_bulk_discount","test_ten_items_earn_the_bulk_discount","tests/test_cart.py","call",16,"high"]],"callers":[["src/shop/pricing.py::line_price","line_price","src/shop/pricing.py","call",17,"high"]],"dependencies":[],"omitted":{"tests":2,"testsCut":true,"callers":0,"dependencies":0},"recent":[["190995fafcde","2026-01-01T02:00:00Z","Tidy the discount rules"],["1aec7a7199f4","2026-01-01T01:00:00Z","Start the project"]],"snippet":{"startLine":8,"text":"\ndef bulk_discount(amount: int, quantity: int) -> int:\n    if quantity > BULK_QUANTITY:\n        return amount * BULK_PERCENT // 100\n    return 0"}},"unresolved":null}"#);
    sandbox.write("pyproject.toml", "[project");
    assert_snapshot!(client.call(owner)["location"]["package"], @r#"[null,"pyproject.toml","python","malformed"]"#);
}

#[test]
fn every_source_gives_what_the_command_prints() {
    let sandbox = Sandbox::broken_shop();
    let printed = sandbox.reckon(&["diagnose", "build.log", "--json"]).success().json();
    let log = sandbox.read("build.log");
    let (start, end) = log.split_at(500);
    let events =
        json!([{ "stream": "stdout", "text": start }, { "stream": "stderr", "text": end }]);
    let mut client = Client::start(&sandbox);
    for (name, source) in [
        ("artifactPath", json!("./build.log")),
        ("artifactPath", json!(sandbox.path("build.log"))),
        ("artifactId", printed["artifactId"].clone()),
        ("text", json!(log)),
        ("events", events),
    ] {
        let call = diagnose(&json!({ name: source, "detailLevel": "standard", "since": null }));
        assert_eq!(client.call(call), printed, "{name}");
    }
    let small = client.text(diagnose(&json!({ "text": log, "maxOutputBytes": 1500 })), false);
    assert!(small.len() <= 1500 && small.contains("bulk_discount"), "{small}");
}

#[test]
fn secrets_come_back_only_on_request() {
    let sandbox = Sandbox::broken_shop();
    let mut client = Client::start(&sandbox);
    let text = "src/shop/cart.py:12: error: DB_PASSWORD=swordfish was refused\n";
    let compressed = client.call(json!({ "operation": "compress", "text": text }));
    let read = |raw| json!({ "operation": "compress", "compressionAction": "read", "artifactId": compressed["artifactId"], "raw": raw });
    for reply in [
        compressed.to_string(),
        client.text(read(false), false),
        client.text(diagnose(&json!({ "text": text })), false),
        client.refusal(json!({ "operation": "compress", "events": text })),
    ] {
        assert!(reply.contains("DB_PASSWORD") && !reply.contains("swordfish"), "{reply}");
    }
    assert_eq!(client.call(read(true))["content"], text);
}

#[test]
fn a_wrong_call_says_how_to_correct_it_and_changes_nothing() {
    let sandbox = Sandbox::broken_shop();
    let mut client = Client::start(&sandbox);
    let refusals = [
        json!({}),
        json!({ "operation": "explain" }),
        json!({ "operation": "compress", "text": "a", "artifactPath": "build.log" }),
        json!({ "operation": "compress", "text": "a", "lines": 5 }),
        json!({ "operation": "compress", "text": "a", "lineBudget": 0 }),
        json!({ "operation": "compress", "text": "a", "exitCode": "one" }),
        json!({ "operation": "compress", "text": "abc", "maxInputBytes": 2 }),
        json!({ "operation": "compress", "compressionAction": "delete", "artifactId": "abc" }),
        diagnose(&json!({})),
        diagnose(&json!({ "artifactId": "abc" })),
        json!({ "operation": "owner", "location": "src/shop/cart.py:9-1" }),
        json!({ "operation": "index", "check": true, "rebuild": true }),
        json!({ "operation": "compact", "text": "[]", "rank": 1 }),
        json!({ "operation": "retrieve" }),
        json!({ "operation": "directive", "text": "[]", "directive": "x" }),
    ];
    assert_snapshot!(refusals.map(|call| client.refusal(call)).join("\n"), @r#"
    invalid-argument | `operation` is missing | Correct the call. For example: {"operation":"diagnose","artifactPath":"build.log"}
    invalid-argument | `operation`: unknown value `explain`, expected one of `diagnose`, `read`, `affected`, `compress`, `owner`, `index`, `compact`, `retrieve`, `directive` | Correct the call. For example: {"operation":"diagnose","artifactPath":"build.log"}
    invalid-argument | give exactly one of `artifactPath`, `text` and `events` | Correct the call. For example: {"operation":"diagnose","artifactPath":"build.log"}
    invalid-argument | `lines` is not an argument of this call | This call takes only: operation, detailLevel, compressionAction, artifactPath, text, events, anySize, maxInputBytes, lineBudget, compressionByteBudget, strategy, contextLines, adapter, redactSecrets, exitCode, signal, retain, baseline.
    invalid-argument | `lineBudget`: invalid value: integer `0`, expected an integer from 1 | Correct the call. For example: {"operation":"diagnose","artifactPath":"build.log"}
    invalid-argument | `exitCode`: invalid type: string "one", expected an integer | Correct the call. For example: {"operation":"diagnose","artifactPath":"build.log"}
    input-too-large | the input is larger than the limit of 2 bytes | Raise maxInputBytes, up to 67108864, or for a log pass anySize: true.
    invalid-id | "abc" is not a whole id | Give all 64 digits of the artifactId.
    invalid-argument | give exactly one of `artifactId`, `artifactPath`, `text` and `events` | Correct the call. For example: {"operation":"diagnose","artifactPath":"build.log"}
    artifact-not-found | nothing is stored under the id abc | Compress the log again to get its artifactId.
    invalid-location | "src/shop/cart.py:9-1" is not a location | Give a name, a test's id, a file, PATH:LINE or PATH:LINE-LINE.
    invalid-argument | give `check` or `rebuild`, not both | Correct the call. For example: {"operation":"index"}
    invalid-argument | rank: invalid type: integer `1`, expected a boolean | Correct the call. For example: {"operation":"compact","artifactPath":"change.diff","rank":true}
    invalid-argument | missing field `hash` | Correct the call. For example: {"operation":"retrieve","hash":"5d41402abc4b2a76b9719d91"}
    invalid-argument | missing field `directiveAction` | Correct the call. For example: {"operation":"directive","directiveAction":"trim","directive":"drop the build output","artifactPath":"session.jsonl"}
    "#);
    let quoting = client.refusal(json!({ "operation": "compress", "events": "é".repeat(9000) }));
    assert!(quoting.len() < 1000 && quoting.contains("expected a sequence"), "{quoting}");
    assert!(!sandbox.path(".reckon").exists());
    assert_eq!(client.call(json!({ "operation": "compress", "text": "a\n" }))["content"], "a\n");
}

#[test]
#[cfg(unix)]
fn only_regular_files_inside_the_repository_are_opened() {
    let sandbox = Sandbox::broken_shop();
    let outside = sandbox.home().join("private.log");
    std::fs::write(&outside, "private").unwrap();
    std::os::unix::fs::symlink(&outside, sandbox.path("link.log")).unwrap();
    std::os::unix::fs::symlink("src", sandbox.path("linked")).unwrap();
    sandbox.run(sandbox.program("mkfifo").arg("pipe"), "").success();
    let mut client = Client::start(&sandbox);
    for (path, why) in [
        (outside.to_str().unwrap(), "outside the repository"),
        ("../home/private.log", "holds `..`"),
        ("link.log", "symbolic link"),
        ("linked/shop/cart.py", "symbolic link"),
        ("pipe", "not a regular file"),
        ("src", "not a regular file"),
        ("missing.log", "not in the working tree"),
    ] {
        let refusal = client.refusal(json!({ "operation": "compress", "artifactPath": path }));
        let message = refusal.split(" | ").nth(1).unwrap();
        assert!(refusal.starts_with("path-refused") && message.contains(why), "{refusal}");
    }
}

#[test]
fn an_edit_between_calls_is_seen() {
    let sandbox = Sandbox::broken_shop();
    let mut client = Client::start(&sandbox);
    let owner = json!({ "operation": "owner", "location": "src/shop/pricing.py:10" });
    assert_eq!(client.call(owner.clone())["location"]["owner"][1], "bulk_discount");
    sandbox.edit("src/shop/pricing.py", "def bulk_discount", "def rebate");
    assert_eq!(client.call(owner)["location"]["owner"][1], "rebate");
}

#[test]
fn a_first_index_reports_progress_and_can_be_cancelled() {
    let sandbox = Sandbox::repository();
    for file in 0..400 {
        let function = |n| format!("def f{file}_{n}(x):\n    return g(x, {n}) + h(x)\n");
        sandbox.write(&format!("m{file}.py"), (0..200).map(function).collect::<String>());
    }
    sandbox.commit("Start the project");
    let mut client = Client::start(&sandbox);
    let call = json!({ "name": "reckon", "arguments": { "operation": "index" }, "_meta": { "progressToken": "p" } });
    let id = client.begin("tools/call", call);
    let update = client.receive();
    assert_eq!(update["method"], "notifications/progress");
    assert_eq!(update["params"]["progressToken"], "p");

    client.notify("notifications/cancelled", json!({ "requestId": id }));
    assert_eq!(client.call(json!({ "operation": "compress", "text": "a\n" }))["content"], "a\n");
    assert!(client.finish().iter().all(|message| message["id"] != id));
    assert_eq!(sandbox.reckon(&["index", "--check", "--json"]).json()["state"], "missing");
}
