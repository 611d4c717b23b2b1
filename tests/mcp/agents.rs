//! The calls that agents are told of, and the ways in which their clients really send them.

use insta::assert_snapshot;
use serde_json::json;

use super::client::Client;
use crate::support::Sandbox;

#[test]
fn a_diagnosis_is_the_short_text_and_leads_on_by_calls() {
    let sandbox = Sandbox::broken_shop();
    let printed = sandbox.reckon(&["diagnose", "build.log"]).success().stdout;
    let mut client = Client::start(&sandbox);
    let reply = client.text(json!({ "operation": "diagnose", "artifactPath": "build.log" }), false);
    let (diagnosis, call) = reply.split_once("The log  ").unwrap();
    assert!(printed.starts_with(diagnosis), "{reply}");

    let mut call: serde_json::Value = serde_json::from_str(call).unwrap();
    (call["grep"], call["contextLines"]) = (json!("^E +assert"), json!(0));
    assert_eq!(client.call(call)["content"], "19:E       assert 2000 == 1700\n");
    let again = json!({ "operation": "diagnose", "artifactPath": "build.log", "baseline": "last" });
    assert!(client.text(again, false).contains("nothing new, 1 known"));
    let affected = client.call(json!({ "operation": "affected", "runner": "pytest" }));
    assert_eq!(affected["command"], "pytest tests/test_cart.py tests/test_receipt.py");
    let owner =
        client.call(json!({ "operation": "owner", "location": "bulk_discount", "depth": 2 }));
    assert_eq!(owner["location"]["callers"][0][6][0][1], "Cart.subtotal");
    let outside = json!({ "operation": "diagnose", "text": "a", "baseline": sandbox.home() });
    assert!(client.refusal(outside).starts_with("path-refused"));
}

#[test]
fn strings_stand_for_other_types_and_empty_ones_for_nothing() {
    let sandbox = Sandbox::broken_shop();
    let mut client = Client::start(&sandbox);
    let events = r#"[{"stream":"stdout","text":"5"}]"#;
    for (loose, strict) in [
        (
            json!({ "operation": "compress", "artifactPath": "build.log", "text": "", "hash": "", "lineBudget": "5", "retain": "false" }),
            json!({ "operation": "compress", "artifactPath": "build.log", "lineBudget": 5, "retain": false }),
        ),
        (
            json!({ "operation": "compress", "events": events }),
            json!({ "operation": "compress", "text": "5" }),
        ),
        (
            json!({ "operation": "compress", "text": "", "artifactPath": "" }),
            json!({ "operation": "compress", "events": [] }),
        ),
        (
            json!({ "operation": "index", "text": "", "check": "true" }),
            json!({ "operation": "index", "check": true }),
        ),
        (
            json!({ "operation": "compact", "text": "[1]", "rank": "true" }),
            json!({ "operation": "compact", "text": "[1]", "rank": true }),
        ),
    ] {
        assert_eq!(client.call(loose), client.call(strict));
    }
}

#[test]
fn every_request_gets_a_reply() {
    let sandbox = Sandbox::new();
    let mut client = Client::start(&sandbox);
    let replies = [
        r#"{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"reckon","arguments":{"operation":"compress","text":"\ude80"}}}"#,
        r#"{"jsonrpc":"2.0","id":"a","method":"tools/call","params":{"#,
        r#"{"method":"ping","params":{"id":1,},,"id":8}"#,
        r#"{"jsonrpc":"2.0","id":9}"#,
        "hello",
        "[]",
    ]
    .map(|line| {
        client.send(&line);
        let reply = client.receive();
        format!("{} {}", reply["id"], reply["error"]["code"])
    });
    assert_snapshot!(replies.join(", "), @r#"7 null, "a" -32700, 8 -32700, 9 -32600, null -32700, null -32600"#);
    assert!(client.finish().is_empty());
}

#[test]
fn a_long_plan_comes_in_pages() {
    let sandbox = Sandbox::new();
    let turn = |n| json!({ "role": if n % 2 == 0 { "user" } else { "assistant" }, "content": "é, ok ".repeat(900) });
    sandbox.write("chat.json", json!(Vec::from_iter((0..10).map(turn))).to_string());
    let mut call = json!({ "operation": "directive", "directiveAction": "trim", "directive": "x", "artifactPath": "chat.json" });
    let mut client = Client::start(&sandbox);
    let whole = client.call(call.clone());
    let mut joined = String::new();
    for page in 1..=whole["pages"].as_u64().unwrap() {
        call["page"] = page.into();
        let reply = client.call(call.clone());
        assert!(reply.to_string().len() < 22_000 && reply["inputHash"] == whole["inputHash"]);
        joined.extend(
            reply["prompts"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()),
        );
    }
    assert_eq!(joined, whole["prompts"][0]["text"]);
    call["page"] = 99.into();
    assert!(client.refusal(call).contains("no page 99"));
}
