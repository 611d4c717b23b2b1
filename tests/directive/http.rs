//! Both protocols, against a server that fails in the ways real ones do.

use std::io::Read;
use std::net::TcpListener;
use std::time::Duration;

use insta::assert_snapshot;

use super::server::{Answer, Server};
use super::*;
use crate::support::Output;

const PROVIDERS: [&str; 2] = ["openai", "anthropic"];
const KEY: &str = "an-unremarkable-phrase";

fn run(sandbox: &Sandbox, server: &Server, command: &[&str], more: &[&str]) -> Output {
    let mut command = sandbox.command(&args(command, more));
    command.args(["--output", "new.json"]);
    command.env("RECKON_ENDPOINT", server.endpoint()).env("RECKON_API_KEY", KEY);
    let mut output = sandbox.run(&mut command, "");
    output.stderr = output.stderr.replace(&server.address, "HOST");
    output
}

fn trim(sandbox: &Sandbox, server: &Server, more: &[&str]) -> Output {
    run(sandbox, server, &args(&TRIM, &["--context-window", "100000"]), more)
}

/// What both protocols make of the same answers, which must be the same.
fn check(command: &[&str], answers: impl Fn() -> Vec<Answer>) -> String {
    let [openai, anthropic] = PROVIDERS.map(|provider| {
        let (sandbox, server) = (sandbox(8), Server::answering(answers()));
        let output = run(
            &sandbox,
            &server,
            command,
            &["--provider", provider, "--context-window", "100000"],
        );
        assert_eq!(sandbox.path("new.json").exists(), output.stdout.contains("Wrote"));
        let events: Vec<_> = audit(&sandbox).iter().map(|line| line["event"].to_string()).collect();
        format!("{output}[audit] {}", events.join(" ").replace('"', ""))
    });
    assert_eq!(openai, anthropic);
    openai
}

#[test]
fn a_request_is_one_user_message_with_the_key_in_its_header() {
    let expected = [
        ("post /v1/chat/completions ", format!("authorization: bearer {KEY}")),
        ("post /v1/messages ", format!("x-api-key: {KEY}")),
    ];
    for (provider, (start, header)) in PROVIDERS.into_iter().zip(expected) {
        let (sandbox, server) = (sandbox(8), Server::answering([Answer::text("The gist.")]));
        sandbox
            .write("reckon.toml", format!("[directive]\nsummarization_provider = \"{provider}\""));
        run(&sandbox, &server, &COMPACT, &[]).success();
        let [request] = server.requests().try_into().ok().unwrap();
        assert!(request.head.starts_with(start) && request.head.contains(&header));
        assert_eq!(request.head.contains("anthropic-version: "), provider == "anthropic");
        let message = json!({ "role": "user", "content": request.prompt() });
        let body = json!({ "model": "own-model", "messages": [message], "max_tokens": 8192, "stream": false });
        assert_eq!(request.body, body);
        assert!(sandbox.read("new.json").contains("The gist."));
    }
}

#[test]
fn the_audit_record_is_appended_to_and_never_holds_the_key() {
    let sandbox = sandbox(1);
    let answers = [
        Answer::error(401, &format!("Bad key {KEY}")),
        Answer::text(&format!("delete: 2\ndelete-text: 1, {KEY}")),
    ];
    let server = Server::answering(answers);
    assert_snapshot!(trim(&sandbox, &server, &[]), @r"
    [stderr]
    error: the model failed on manifest-1: HOST answered HTTP 401: Bad key [REDACTED]
    hint: Check the endpoint, the provider, the model's name and the key.
    [exit 2]
    ");
    trim(&sandbox, &server, &["--model", "other"]).success();
    let lines = audit(&sandbox).into_iter().map(|mut line| {
        let members = line.as_object_mut().unwrap();
        assert!(["run", "time"].iter().all(|key| members.shift_remove(*key).is_some()));
        members.shift_remove("estimatedInputTokens");
        line.to_string().replace(&server.address, "HOST")
    });
    assert_snapshot!(lines.collect::<Vec<_>>().join("\n"), @r#"
    {"schemaVersion":1,"event":"start","command":"trim","directive":"drop the noise","model":"own-model","format":"openai","transcriptSha256":"382d5acd8f9e670f63e9cd3bba46936eae477e88043e3e8e1f1c537b62bb300d","prompts":1}
    {"schemaVersion":1,"event":"no-reply","prompt":"manifest-1","attempt":1,"message":"HOST answered HTTP 401: Bad key [REDACTED]"}
    {"schemaVersion":1,"event":"error","code":"model-failed","message":"the model failed on manifest-1: HOST answered HTTP 401: Bad key [REDACTED]"}
    {"schemaVersion":1,"event":"start","command":"trim","directive":"drop the noise","model":"other","format":"openai","transcriptSha256":"382d5acd8f9e670f63e9cd3bba46936eae477e88043e3e8e1f1c537b62bb300d","prompts":1}
    {"schemaVersion":1,"event":"reply","prompt":"manifest-1","attempt":1,"text":"delete: 2\ndelete-text: 1, [REDACTED]","isCutOff":false,"hasImage":false,"inputTokens":900,"outputTokens":9}
    {"schemaVersion":1,"event":"end","message":"Trimmed the conversation from about 130 tokens to 47.","replaced":[1,2],"tokensBefore":130,"tokensAfter":47,"warnings":["a fragment was not found in node 1, and was skipped"],"output":"new.json"}
    "#);
}

#[test]
fn passing_failures_are_retried() {
    let manifest = || "delete: 2-15".to_owned();
    assert_snapshot!(check(&TRIM, || vec![Answer::error(529, "Overloaded"), Answer::CutOff(manifest()), Answer::Slow(manifest())]), @r"
    Trimmed the conversation from about 1038 tokens to 172. Wrote new.json.
    [stderr]
    warning: manifest-1: HOST answered HTTP 529: Overloaded; trying again in 0.0 s
    warning: manifest-1: the reply was cut off; trying again in 0.0 s
    [audit] start no-reply reply reply end
    ");
    let dropped = check(&TRIM, || vec![Answer::Dropped, Answer::Text(manifest())]);
    assert!(dropped.ends_with("[audit] start no-reply reply end"), "{dropped}");
}

#[test]
fn lasting_failures_write_nothing() {
    let thrice = |answer: fn() -> Answer| {
        move || vec![answer(), answer(), answer(), Answer::text("delete: 2")]
    };
    assert_snapshot!(check(&TRIM, thrice(|| Answer::error(500, "\u{1b}[2JOops"))), @r"
    [stderr]
    warning: manifest-1: HOST answered HTTP 500: Oops; trying again in 0.0 s
    warning: manifest-1: HOST answered HTTP 500: Oops; trying again in 0.0 s
    error: the model failed on manifest-1: HOST answered HTTP 500: Oops (3 attempts)
    hint: Check the endpoint, the provider, the model's name and the key.
    [exit 2]
    [audit] start no-reply no-reply no-reply error
    ");
    assert_snapshot!(check(&TRIM, thrice(|| Answer::error(200, "Busy"))).lines().last().unwrap(), @"[audit] start no-reply no-reply no-reply error");
    assert_snapshot!(check(&TRIM, thrice(|| Answer::CutOff("delete: 2".into()))).lines().last().unwrap(), @"[audit] start reply reply reply error");
    assert_snapshot!(check(&COMPACT, thrice(|| Answer::CutOff("The goal".into()))), @r"
    [stderr]
    error: the model's reply to summary was cut off at its token limit
    hint: Allow a longer reply: max_tokens in reckon.toml for a summary, --context-window for a trim.
    [exit 2]
    [audit] start reply error
    ");
}

#[test]
fn an_error_without_words_ends_at_its_status() {
    let output = check(&COMPACT, || vec![Answer::error(404, "")]);
    assert!(output.contains("HOST answered HTTP 404\n"), "{output}");
}

#[test]
fn a_silent_server_times_out() {
    let silence =
        check(&args(&COMPACT, &["--timeout", "0.2"]), || (0..3).map(|_| Answer::Silence).collect());
    assert_snapshot!(silence, @r"
    [stderr]
    warning: summary: HOST did not answer within the --timeout of 0.2 s; trying again in 0.5 s
    warning: summary: HOST did not answer within the --timeout of 0.2 s; trying again in 1.0 s
    error: the model failed on summary: HOST did not answer within the --timeout of 0.2 s (3 attempts)
    hint: Check the endpoint, the provider, the model's name and the key.
    [exit 2]
    [audit] start no-reply no-reply no-reply error
    ");
}

#[test]
fn retry_after_is_respected() {
    let busy = Answer::Error(429, "retry-after: 1\r\n".into(), "Slow down".into());
    let server = Server::answering([busy, Answer::text("delete: 2")]);
    trim(&sandbox(1), &server, &[]).success();
    let requests = server.requests();
    assert!(requests[1].arrived - requests[0].arrived >= Duration::from_secs(1));
}

#[test]
fn a_redirect_is_not_followed() {
    let elsewhere = Server::answering([]);
    let location = format!("location: {}/chat/completions\r\n", elsewhere.endpoint());
    let server = Server::answering([Answer::Error(307, location, String::new())]);
    assert_snapshot!(trim(&sandbox(1), &server, &[]), @r"
    [stderr]
    error: the model failed on manifest-1: HOST answered HTTP 307, and redirects are not followed
    hint: Check the endpoint, the provider, the model's name and the key.
    [exit 2]
    ");
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn an_invalid_manifest_costs_one_more_call() {
    let answers = || vec![Answer::text("Sure! I deleted it."), Answer::text("[user] question 8")];
    assert_snapshot!(check(&TRIM, answers), @r"
    Trimmed the conversation from about 1038 tokens to 47. Wrote new.json.
    [stderr]
    warning: the manifest is invalid (line 1 is not an operation), so the model rewrote the text in full
    [audit] start reply reply end
    ");
}

#[test]
fn the_reply_cap_follows_the_provider() {
    let caps = |complaints: &[&str], more| {
        let answers = complaints.iter().map(|complaint| Answer::error(400, complaint));
        let server = Server::answering(answers.chain([Answer::text("delete: 2")]));
        let status = trim(&sandbox(1), &server, more).status;
        let cap = |request: &server::Request| {
            let members = request.body.as_object().unwrap();
            members.iter().find(|(key, _)| key.starts_with("max")).map(|(k, v)| format!("{k}={v}"))
        };
        (server.requests().iter().filter_map(cap).collect::<Vec<_>>().join(" "), status.unwrap())
    };
    assert_eq!(caps(&[], &["--max-reply-tokens", "700"]), ("max_tokens=700".into(), 0));
    let anthropic = "max_tokens: 50000 > 32000, which is the maximum allowed";
    assert_eq!(caps(&[anthropic], &[]), ("max_tokens=50000 max_tokens=32000".into(), 0));
    let renamed = "'max_tokens' is not supported with this model. Use 'max_completion_tokens'.";
    let expected = "max_tokens=50000 max_completion_tokens=50000 max_completion_tokens=900";
    let most = |limit| format!("This model supports at most {limit} completion tokens");
    assert_eq!(caps(&[renamed, &most(900)], &[]), (expected.into(), 0));
    assert_eq!(caps(&[renamed, &most(900), &most(800)], &[]), (expected.into(), 2));
}

#[test]
fn a_cap_leaves_room_for_the_prompt() {
    let complaint =
        "This model's maximum context length is 8192 tokens. However, you requested more";
    let server = Server::answering([Answer::error(400, complaint), Answer::text("The goal")]);
    run(&sandbox(8), &server, &COMPACT, &[]).success();
    let caps: Vec<_> =
        server.requests().iter().map(|it| it.body["max_tokens"].as_u64().unwrap()).collect();
    assert!(caps[0] == 8192 && (2048..4096).contains(&caps[1]), "{caps:?}");

    let server = Server::answering([Answer::text("The goal")]);
    run(&sandbox(8), &server, &COMPACT, &["--context-window", "8192"]).success();
    assert_eq!(server.requests()[0].body["max_tokens"], 4096);
}

#[test]
fn a_prompt_that_the_server_cut_short_is_an_error() {
    let sandbox = sandbox(100);
    assert_snapshot!(trim(&sandbox, &Server::answering([Answer::Skimmed(2048)]), &[]), @r"
    [stderr]
    error: the server read only 2048 tokens of manifest-1, which has at least 8271
    hint: Give the server a larger window (Ollama: OLLAMA_CONTEXT_LENGTH), or trim with its real --context-window.
    [exit 2]
    ");
    trim(&sandbox, &Server::answering([Answer::Skimmed(12_000)]), &[]).success();
}

#[test]
fn a_busy_server_is_not_blamed_on_the_key() {
    let output = check(&COMPACT, || [429, 503, 529].map(|it| Answer::error(it, "Busy")).into());
    assert!(output.contains("HTTP 529: Busy (3 attempts)\nhint: The server is busy"), "{output}");
}

#[test]
fn a_proxy_is_used_or_refused_but_never_bypassed() {
    let (sandbox, server) = (sandbox(8), Server::answering([]));
    // This reaches the same server, but is no loopback address, for which no proxy would be used.
    let endpoint = server.endpoint().replace("127.0.0.1", "0.0.0.0");
    let through = |proxy: &str| {
        let mut command = sandbox.command(&args(&COMPACT, &["--endpoint", &endpoint]));
        sandbox.run(command.env("ALL_PROXY", proxy), "")
    };
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = proxy.local_addr().unwrap();
    let greeting = std::thread::spawn(move || {
        let mut version = [0];
        proxy.accept().unwrap().0.read_exact(&mut version).unwrap();
        version
    });
    assert_eq!(through(&format!("socks5://{address}")).status, Some(2));
    assert!(greeting.is_finished());
    assert_eq!(greeting.join().unwrap(), [5]);

    let refusal = through(&format!("gopher://{address}")).stderr;
    assert!(refusal.contains("ALL_PROXY names no proxy that reckon can use"), "{refusal}");
    assert!(server.requests().is_empty());
}

#[test]
fn a_failed_chunk_does_not_wait_for_the_others() {
    let server = Server::new(|request| match request.prompt().contains("answer 8") {
        true => Answer::error(400, "Too long"),
        false => Answer::Silence,
    });
    let output =
        run(&sandbox(8), &server, &TRIM, &["--context-window", "2048", "--timeout", "86400"]);
    assert_snapshot!(output, @r"
    [stderr]
    error: the model failed on manifest-2: HOST answered HTTP 400: Too long
    hint: Check the endpoint, the provider, the model's name and the key.
    [exit 2]
    ");
}

#[test]
fn what_a_call_needs_is_checked_first() {
    let (sandbox, server) = (sandbox(1), Server::answering([]));
    assert_snapshot!(sandbox.reckon(&TRIM), @r"
    [stderr]
    error: no endpoint is given, and there is no default
    hint: Pass --endpoint URL or set RECKON_ENDPOINT, or be the model yourself with --plan.
    [exit 2]
    ");
    assert_snapshot!(run(&sandbox, &server, &TRIM, &[]), @r"
    [stderr]
    error: the context window of own-model is unknown
    hint: Pass --context-window N, in tokens.
    [exit 2]
    ");
    assert_snapshot!(trim(&sandbox, &server, &["--endpoint", &server.address]), @r"
    [stderr]
    error: the endpoint is not an http or https URL
    hint: Give a base URL such as http://127.0.0.1:8080/v1.
    [exit 2]
    ");
    let with_password = format!("http://me:{KEY}@{}", server.address);
    assert_snapshot!(trim(&sandbox, &server, &["--endpoint", &with_password]), @r"
    [stderr]
    error: the endpoint holds a user name or password
    hint: Take it out of the URL, and put the key in RECKON_API_KEY.
    [exit 2]
    ");
    sandbox.write("new.json", "");
    assert!(trim(&sandbox, &server, &[]).stderr.contains("new.json already exists"));
    sandbox.write("chat.json", json!(messages(1)).to_string());
    assert_snapshot!(trim(&sandbox, &server, &[]), @r"
    [stderr]
    error: the transcript does not name its model
    hint: Pass --model NAME, or set summarization_model in reckon.toml.
    [exit 2]
    ");
    assert!(server.requests().is_empty());
}

#[test]
fn an_output_that_cannot_be_written_costs_no_call() {
    let (sandbox, server) = (sandbox(8), Server::answering([]));
    let endpoint = server.endpoint();
    // Windows says of a name that is too long only that it is not found.
    let too_long = cfg!(unix).then(|| "x".repeat(300));
    let paths = ["nodir/x", "nodir/", "nodir/x/", "nodir/.", "chat.json/x"];
    for path in paths.into_iter().chain(too_long.as_deref()) {
        let output = sandbox.reckon(&args(&COMPACT, &["--endpoint", &endpoint, "--output", path]));
        assert!(output.stderr.starts_with(&format!("error: cannot write {path}: ")), "{output}");
    }
    assert!(server.requests().is_empty());
}
