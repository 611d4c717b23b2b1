//! The default form of a reply: the named result, with its small repeated objects as tuples.

use serde_json::Value;

const SHORT_COMMIT: usize = 12;
const RELATION: &[&str] = &["identity", "symbol", "file", "kind", "line", "confidence"];

/// The members that make up the tuple for the object, or each of the objects, under `key`.
fn members_of(key: &str) -> Option<&'static [&'static str]> {
    Some(match key {
        "exit" => &["code", "signal"],
        "budget" => &["usedLines", "lineLimit", "usedBytes", "byteLimit"],
        "fidelity" => &["detected", "preserved", "unpreserved"],
        "omitted" => &["startLine", "endLine", "bytes"],
        "package" => &["name", "manifest", "ecosystem"],
        "owner" => &["identity", "symbol", "kind", "startLine", "endLine", "signature"],
        "tests" | "callers" | "dependencies" => RELATION,
        "recent" => &["commit", "authoredAt", "subject"],
        "freshness" => &["state", "indexedHead", "currentHead"],
        _ => return None,
    })
}

/// Rewrites a compression, a diagnosis or a location in place.
pub(super) fn pack(result: &mut Value) {
    match result {
        Value::Array(items) => items.iter_mut().for_each(pack),
        Value::Object(object) => {
            for (key, value) in object {
                match (members_of(key), value) {
                    (Some(members), Value::Array(items)) => {
                        items.iter_mut().for_each(|item| into_tuple(item, members));
                    }
                    (Some(members), value) => into_tuple(value, members),
                    (None, value) => pack(value),
                }
            }
        }
        _ => {}
    }
}

fn into_tuple(value: &mut Value, members: &[&str]) {
    let Value::Object(object) = value else { return };
    // The same key can hold another shape elsewhere, such as a count for each list.
    if !members.iter().all(|member| object.contains_key(*member)) {
        return;
    }
    let cells = members.iter().map(|&member| match (member, object.remove(member)) {
        ("commit", Some(Value::String(id))) => {
            id.chars().take(SHORT_COMMIT).collect::<String>().into()
        }
        ("unpreserved", Some(Value::Array(signals))) => {
            signals.iter().filter_map(|signal| signal.get("id").cloned()).collect()
        }
        (_, cell) => cell.unwrap_or_default(),
    });
    let mut cells: Vec<Value> = cells.collect();
    // A broken manifest must not pass for one without a name.
    cells.extend(object.remove("problem").filter(|problem| !problem.is_null()));
    if let Some(Value::Array(mut further)) = object.remove("further") {
        further.iter_mut().for_each(|item| into_tuple(item, members));
        cells.push(further.into());
    }
    *value = cells.into();
}
