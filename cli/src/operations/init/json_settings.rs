//! Adds reckon to a JSON file of settings, or takes it out. All else stays, comments and layout too.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Value, json};

use super::Goal;
use super::clients::{Hook, JsonEntries};

const SERVER: &str = "reckon";
const REPLACE: &str = " --replace";

/// The new text, or what is wrong with the old.
pub(super) fn edit(text: &str, entries: &JsonEntries, goal: Goal) -> Result<String, String> {
    let root = CstRootNode::parse(text, &ParseOptions::default()).map_err(|it| it.to_string())?;
    match goal {
        Goal::Add { replaces_output } => {
            let settings = root.object_value_or_create().ok_or("it is not a JSON object")?;
            for hook in &entries.hooks {
                let events =
                    settings.object_value_or_create("hooks").ok_or("`hooks` is not an object")?;
                let groups = events.array_value_or_create(hook.event);
                let groups = groups.ok_or_else(|| format!("`{}` is not a list", hook.event))?;
                add_hook(&groups, hook, replaces_output && hook.matcher.is_some());
            }
            if let Some((member, server)) = &entries.server {
                let servers = settings.object_value_or_create(member);
                let servers = servers.ok_or_else(|| format!("`{member}` is not an object"))?;
                // One that is there may have been adjusted.
                if servers.get(SERVER).is_none() {
                    servers.append(SERVER, input(server));
                }
            }
        }
        Goal::Remove => root.object_value().iter().for_each(|settings| remove(settings, entries)),
    }
    Ok(root.to_string())
}

fn add_hook(groups: &CstArray, hook: &Hook, replaces_output: bool) {
    let option = if replaces_output { REPLACE } else { "" };
    let known: Vec<_> = groups.elements().iter().flat_map(own_handlers).collect();
    for (handler, old) in &known {
        let new = old.replace(REPLACE, "") + option;
        handler
            .get("command")
            .filter(|_| new != *old)
            .inspect(|it| it.set_value(new.as_str().into()));
    }
    if known.is_empty() {
        let mut handler = json!({ "type": "command", "command": format!("reckon hook{option}") });
        for (name, value) in hook.options.as_object().into_iter().flatten() {
            handler[name] = value.clone();
        }
        groups.append(input(&match hook.matcher {
            Some(matcher) => json!({ "matcher": matcher, "hooks": [handler] }),
            None => json!({ "hooks": [handler] }),
        }));
    }
}

/// Also takes out each list and object that held nothing else.
fn remove(settings: &CstObject, entries: &JsonEntries) {
    let mut has_removed = false;
    let events = settings.object_value("hooks").filter(|_| !entries.hooks.is_empty());
    for event in events.iter().flat_map(CstObject::properties) {
        let Some(groups) = event.array_value() else { continue };
        let ours: Vec<_> =
            groups.elements().into_iter().filter(|it| !own_handlers(it).is_empty()).collect();
        for group in &ours {
            own_handlers(group).into_iter().for_each(|(handler, _)| handler.remove());
            if handlers(group).is_empty() {
                group.clone().remove();
            }
        }
        has_removed |= !ours.is_empty();
        if !ours.is_empty() && groups.elements().is_empty() {
            event.remove();
        }
    }
    if has_removed {
        remove_if_empty(settings, "hooks");
    }
    if let Some((member, _)) = entries.server
        && let Some(server) = settings.object_value(member).and_then(|it| it.get(SERVER))
    {
        server.remove();
        remove_if_empty(settings, member);
    }
}

fn remove_if_empty(settings: &CstObject, member: &str) {
    let is_empty = settings.object_value(member).is_some_and(|it| it.properties().is_empty());
    if let Some(property) = settings.get(member).filter(|_| is_empty) {
        property.remove();
    }
}

fn handlers(group: &CstNode) -> Vec<CstNode> {
    group
        .as_object()
        .and_then(|it| it.array_value("hooks"))
        .map(|it| it.elements())
        .unwrap_or_default()
}

/// The handlers that run `reckon hook` and nothing else, by whatever path, each with its command.
fn own_handlers(group: &CstNode) -> Vec<(CstObject, String)> {
    let with_command = |handler: &CstNode| {
        let command = handler.to_serde_value()?["command"].as_str()?.to_owned();
        let program = command.trim_end_matches(REPLACE).strip_suffix(" hook")?;
        let name = program.trim_matches(['"', '\'']).rsplit(['/', '\\']).next()?;
        let is_ours = matches!(name, "reckon" | "reckon.exe") && !program.contains([';', '&', '|']);
        is_ours.then_some((handler.as_object()?, command.clone()))
    };
    handlers(group).iter().filter_map(with_command).collect()
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(items) => CstInputValue::Array(items.iter().map(input).collect()),
        Value::Object(members) => CstInputValue::Object(
            members.iter().map(|(name, it)| (name.clone(), input(it))).collect(),
        ),
    }
}
