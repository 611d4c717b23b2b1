//! Transcripts are built from [`Step`]s, and models follow a script.

mod claude_code;
mod codex;
mod compact;
mod manifest;
mod message_lists;
mod properties;
mod trim;

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;

use serde_json::{Value, json};

use super::*;

const FORMATS: [Format; 4] = [Format::OpenAi, Format::Anthropic, Format::ClaudeCode, Format::Codex];

#[derive(Clone, Debug)]
enum Step {
    User(String),
    Assistant(String),
    /// Parallel calls, each as its id and its result.
    Calls(Vec<(String, String)>),
    /// The same, but Claude Code logs an attachment ahead of the results.
    HookedCalls(Vec<(String, String)>),
}

fn user(text: &str) -> Step {
    Step::User(text.to_owned())
}

fn assistant(text: &str) -> Step {
    Step::Assistant(text.to_owned())
}

fn calls(calls: &[(&str, &str)]) -> Step {
    Step::Calls(calls.iter().map(|&(id, result)| (id.to_owned(), result.to_owned())).collect())
}

/// Text that outweighs a checkpoint's header.
fn bulk() -> String {
    "noise ".repeat(80)
}

/// `count` turns of a question, a call and a long answer.
fn turns(count: usize) -> Vec<Step> {
    let turn = |n| {
        let answer = assistant(&format!("answer {n} {}", bulk()));
        [user(&format!("question {n}")), calls(&[(&format!("id{n}"), "ok")]), answer]
    };
    (1..=count).flat_map(turn).collect()
}

fn transcript(format: Format, steps: &[Step]) -> String {
    let items = steps.iter().flat_map(|step| items(format, step));
    match format {
        Format::OpenAi => Value::from_iter(items).to_string(),
        Format::Anthropic => {
            json!({ "system": "Be brief.", "messages": Value::from_iter(items) }).to_string()
        }
        Format::ClaudeCode => json_lines((1_usize..).zip(items).map(|(n, message)| {
            json!({
                "parentUuid": (n > 1).then(|| format!("u{}", n - 1)),
                "sessionId": "old",
                "type": message["role"],
                (if message["role"] == "attachment" { "attachment" } else { "message" }): message,
                "uuid": format!("u{n}"),
            })
        })),
        Format::Codex => {
            json_lines(items.map(|item| json!({ "type": "response_item", "payload": item })))
        }
    }
}

fn items(format: Format, step: &Step) -> Vec<Value> {
    let (role, part, text) = match step {
        Step::User(text) => ("user", "input_text", text),
        Step::Assistant(text) => ("assistant", "output_text", text),
        Step::HookedCalls(calls) if format == Format::ClaudeCode => {
            let mut items = call_items(format, calls);
            items.insert(1, json!({ "role": "attachment", "type": "hook", "for": calls[0].0 }));
            return items;
        }
        Step::Calls(calls) | Step::HookedCalls(calls) => return call_items(format, calls),
    };
    vec![match format {
        Format::Codex => {
            json!({ "type": "message", "role": role, "content": [{ "type": part, "text": text }] })
        }
        _ => json!({ "role": role, "content": text }),
    }]
}

fn call_items(format: Format, calls: &[(String, String)]) -> Vec<Value> {
    let each = |item: &dyn Fn(&str, &str) -> Value| -> Vec<Value> {
        calls.iter().map(|(id, result)| item(id, result)).collect()
    };
    match format {
        Format::OpenAi => {
            let made = each(&|id, _| json!({ "id": id, "function": { "name": "sh", "arguments": id } }));
            let results = each(&|id, text| json!({ "role": "tool", "tool_call_id": id, "content": text }));
            [vec![json!({ "role": "assistant", "tool_calls": made })], results].concat()
        }
        Format::Anthropic | Format::ClaudeCode => {
            let made = each(&|id, _| json!({ "type": "tool_use", "id": id, "name": "sh", "input": id }));
            let results = each(&|id, text| {
                let block = json!({ "type": "tool_result", "tool_use_id": id, "content": text });
                json!({ "role": "user", "content": [block] })
            });
            [vec![json!({ "role": "assistant", "content": made })], results].concat()
        }
        Format::Codex => [
            each(&|id, _| json!({ "type": "function_call", "call_id": id, "name": "sh", "arguments": id })),
            each(&|id, text| json!({ "type": "function_call_output", "call_id": id, "output": text })),
        ]
        .concat(),
    }
}

fn json_lines(lines: impl IntoIterator<Item = Value>) -> String {
    lines.into_iter().map(|line| format!("{line}\n")).collect()
}

/// Gives each prompt id its scripted outcomes in turn, and remembers what it was asked.
#[derive(Default)]
struct Script {
    outcomes: Mutex<HashMap<String, VecDeque<Result<Reply, ModelError>>>>,
    asked: Mutex<Vec<Prompt>>,
}

impl Script {
    fn saying(replies: &[(&str, &str)]) -> Self {
        replies.iter().fold(Self::default(), |script, (id, text)| script.then(id, Ok(reply(text))))
    }

    fn then(self, id: &str, outcome: Result<Reply, ModelError>) -> Self {
        self.outcomes.lock().unwrap().entry(id.to_owned()).or_default().push_back(outcome);
        self
    }

    fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().iter().map(|prompt| prompt.id.clone()).collect()
    }
}

impl Model for Script {
    fn name(&self) -> &str {
        "script"
    }

    fn complete(&self, prompt: &Prompt, _: &dyn Fn() -> bool) -> Result<Reply, ModelError> {
        self.asked.lock().unwrap().push(prompt.clone());
        let next = self.outcomes.lock().unwrap().get_mut(&prompt.id).and_then(VecDeque::pop_front);
        next.unwrap_or(Err(ModelError::Unavailable))
    }
}

fn reply(text: &str) -> Reply {
    Reply { text: text.to_owned(), ..Reply::default() }
}

fn job(command: Command, text: &str, window: Option<usize>) -> Result<Job, DirectiveError> {
    let (transcript, directive) = (Transcript::parse(text.as_bytes())?, Directive::new("less")?);
    Job::new(command, transcript, directive, &Config::default(), window)
}

fn run_job(job: &Job, model: &dyn Model) -> Result<Outcome, DirectiveError> {
    job.run(model, &Audit::new(std::io::sink()), &())
}

fn run(command: Command, text: &str, replies: &[(&str, &str)]) -> Outcome {
    run_job(&job(command, text, None).unwrap(), &Script::saying(replies)).unwrap()
}

/// The conversation as a model sees it, or why no directive can be applied to it.
fn view(text: &str) -> String {
    match job(Command::Trim, text, None) {
        Ok(job) => {
            let nodes: Vec<_> = job.transcript.nodes.iter().map(node::Node::numbered).collect();
            let text = nodes.join("\n").replace(&bulk(), "...");
            text.lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
        }
        Err(error) => format!("{}: {error}", error.code()),
    }
}

/// The new conversation, or the reason for none, then the warnings.
fn report(outcome: &Outcome) -> String {
    let result = outcome.transcript.as_deref().map_or_else(|| outcome.message.clone(), view);
    outcome.warnings.iter().fold(result, |text, warning| format!("{text}\nwarning: {warning}"))
}
