//! OpenAI chat messages.

use serde_json::Value;

use super::message_list::Message;
use super::pairing::{Draft, Due};
use super::{content, json};
use crate::directive::DirectiveError;
use crate::directive::node::{Node, Role};

/// Whether only this format could hold the message.
pub(super) fn recognises(message: &Value) -> bool {
    matches!(json::text(message, "role"), "developer" | "tool" | "function")
        || message["tool_calls"].is_array()
        || message["function_call"].is_object()
}

pub(super) fn read(messages: &[Message]) -> Result<Vec<Draft>, DirectiveError> {
    (1..).zip(messages).map(|(seq, message)| draft(seq, message)).collect()
}

fn draft(seq: usize, message: &Message) -> Result<Draft, DirectiveError> {
    let value = message.value;
    let plain =
        |role| Draft::new(message.line, Node::new(seq, role, content::render(&value["content"])));
    let result = |id: String| Draft { answers: vec![id], ..plain(Role::Tool) };
    Ok(match json::text(value, "role") {
        "system" | "developer" => {
            let mut draft = plain(Role::System);
            draft.node.stands_alone = true;
            draft
        }
        "user" => plain(content::author(&value["content"])),
        "assistant" => assistant(seq, message)?,
        "tool" => result(json::text(value, "tool_call_id").to_owned()),
        // The old form has no ids: the function's name ties a result to its call.
        "function" => result(json::text(value, "name").to_owned()),
        role => return Err(message.malformed(format!("unknown role {role:?}"))),
    })
}

fn assistant(seq: usize, message: &Message) -> Result<Draft, DirectiveError> {
    let value = message.value;
    let mut pieces = vec![content::render(&value["content"]), content::render(&value["refusal"])];
    if value["audio"].is_object() {
        pieces.push("[audio]".to_owned());
    }
    let mut calls = Vec::new();
    for call in json::elements(&value["tool_calls"]) {
        let (tool, arguments) = match call.get("custom") {
            Some(custom) if custom.is_object() => (custom, "input"),
            _ => (&call["function"], "arguments"),
        };
        pieces.push(content::render_call(json::text(tool, "name"), &tool[arguments]));
        calls.push((json::text(call, "id").to_owned(), Due::Directly));
    }
    if let Some(name) = value["function_call"]["name"].as_str() {
        pieces.push(content::render_call(name, &value["function_call"]["arguments"]));
        calls.push((name.to_owned(), Due::Directly));
    }
    let body = content::join(pieces);
    if body.is_empty() && value["content"].is_null() {
        return Err(message.malformed("an assistant message has neither content nor calls"));
    }
    Ok(Draft { calls, ..Draft::new(message.line, Node::new(seq, Role::Assistant, body)) })
}
