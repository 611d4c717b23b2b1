//! The real clients, against a scripted model in a network namespace that has nothing else.
//!
//! Every check is on the request that the model gets next. `--nocapture` prints their sizes.

mod agent;

use std::fs;

use serde_json::json;

use self::agent::{Agent, Client};
use crate::support::Sandbox;

const TESTS: &str = "python3 -m pytest -p no:cacheprovider";
/// How the diagnosis gives the faulty line, which no frame names.
const FAULT: &str = "src/shop/pricing.py:10  in bulk_discount";

fn is_told_of_a_failure_and_of_nothing_else(client: Client) {
    let sandbox = Sandbox::broken_shop();
    let agent = Agent::new(client, &sandbox);
    let alone = agent.run(TESTS);
    assert!(alone.contains("assert 2000 == 1700") && !alone.contains(FAULT), "{alone}");

    sandbox.reckon(&["init", client.name()]).success();
    let red = agent.run(TESTS);
    // Gemini CLI escapes angle brackets in added context.
    let edit =
        if client == Client::Gemini { "+ if quantity &gt; BULK" } else { "+ if quantity > BULK" };
    assert!(red.contains(FAULT) && red.contains(edit), "{red}");
    let redirected = agent.run(&format!("{TESTS} > new.log 2>&1"));
    assert!(redirected.contains(FAULT), "{redirected}");

    sandbox.edit("src/shop/pricing.py", "quantity > BULK", "quantity >= BULK");
    let green = agent.run(TESTS);
    assert!(green.contains("7 passed") && !green.contains("reckon diagnosed"), "{green}");
    let sizes = [&alone, &red, &redirected, &green].map(String::len);
    println!("{client:?}: bytes without reckon, with it, redirected, green: {sizes:?}");
}

fn resumes_a_smaller_conversation(client: Client) {
    let sandbox = Sandbox::broken_shop();
    sandbox.write("reckon.toml", "[directive]\nkeep_head_users = 1\nkeep_tail_users = 1\n");
    let agent = Agent::new(client, &sandbox);
    agent.say(None, "KEPT-FIRST");
    let (id, original) = agent.only_conversation();
    for message in ["TALK", "TALK again", "KEPT-LAST"] {
        agent.say(Some(&id), message);
    }
    let folder = original.parent().unwrap().to_str().unwrap();
    let shortened = ["compact-directive", "trim-directive"].map(|command| {
        let directive = [command, original.to_str().unwrap(), "drop the detour", "--json"];
        let run = |more: &[&str]| sandbox.reckon(&[&directive, more].concat()).success().json();
        let plan = run(&["--plan"]);
        let prompt = &plan["prompts"][0];
        let detours = prompt["text"].as_str().unwrap().lines().filter(|it| it.contains("DETOUR"));
        let numbers =
            detours.filter_map(|line| Some(line.strip_prefix("[seq ")?.split_once(']')?.0));
        let reply = match command {
            "trim-directive" => format!("delete: {}", Vec::from_iter(numbers).join(", ")),
            _ => "The user said TALK and TALK again.".to_owned(),
        };
        let id = prompt["id"].as_str().unwrap();
        let replies = json!({ "inputHash": plan["inputHash"], "replies": { id: reply } });
        fs::write(sandbox.path("replies.log"), replies.to_string()).unwrap();
        (command, run(&["--reply", "replies.log", "--output", folder]))
    });

    let whole = agent.say(Some(&id), "Go on");
    assert!(whole.contains("DETOUR"));
    for (command, result) in shortened {
        let next = agent.say(result["sessionId"].as_str(), "Go on");
        assert!(next.contains("KEPT-FIRST") && next.contains("KEPT-LAST"), "{command}: {next}");
        assert!(!next.contains("DETOUR") && next.len() < whole.len(), "{command}: {next}");
        let tokens = |field: &str| result[field].as_u64().unwrap() as usize;
        let (reported, real) =
            (4 * (tokens("tokensBefore") - tokens("tokensAfter")), whole.len() - next.len());
        println!(
            "{client:?}, {command}: {} bytes less {real}, reported as {reported}",
            whole.len()
        );
        assert!(
            reported <= real + real / 10,
            "{command} reports {reported} bytes and saves {real}"
        );
    }
}

#[test]
#[ignore = "needs the client"]
fn claude_is_told_of_failures() {
    is_told_of_a_failure_and_of_nothing_else(Client::Claude);
}

#[test]
#[ignore = "needs the client"]
fn codex_is_told_of_failures() {
    is_told_of_a_failure_and_of_nothing_else(Client::Codex);
}

#[test]
#[ignore = "needs the client"]
fn gemini_is_told_of_failures() {
    is_told_of_a_failure_and_of_nothing_else(Client::Gemini);
}

#[test]
#[ignore = "needs the client"]
fn claude_resumes_after_each_directive() {
    resumes_a_smaller_conversation(Client::Claude);
}

#[test]
#[ignore = "needs the client"]
fn codex_resumes_after_each_directive() {
    resumes_a_smaller_conversation(Client::Codex);
}
