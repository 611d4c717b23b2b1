//! Reads what `package.json` and `tsconfig.json` say about where imports lead.

use serde_json::Value;

/// Parts a pattern from its target within one setting.
pub(super) const ARROW: char = '\n';

pub(super) fn settings(text: &str) -> Vec<(String, String)> {
    let manifest = read(text).unwrap_or_default();
    let options = &manifest["compilerOptions"];
    let mut settings = Vec::new();
    let mut add = |key: &str, pattern: &str, value: &Value| {
        let mut targets = Vec::new();
        strings(value, &mut targets);
        settings
            .extend(targets.into_iter().map(|target| (key.to_owned(), [pattern, target].concat())));
    };
    add("name", "", &manifest["name"]);
    add("extends", "", &manifest["extends"]);
    add("baseUrl", "", &options["baseUrl"]);
    for reference in manifest["references"].as_array().into_iter().flatten() {
        add("extends", "", &reference["path"]);
    }
    let has_subpaths = manifest["exports"]
        .as_object()
        .is_some_and(|map| map.keys().any(|key| key.starts_with('.')));
    for (key, map) in [
        ("paths", &options["paths"]),
        ("imports", &manifest["imports"]),
        ("exports", &manifest["exports"]),
    ] {
        for (pattern, targets) in
            map.as_object().into_iter().flatten().filter(|_| key != "exports" || has_subpaths)
        {
            add(key, &format!("{pattern}{ARROW}"), targets);
        }
    }
    for entry in ["source", "exports", "module", "main", "types"]
        .into_iter()
        .filter(|it| *it != "exports" || !has_subpaths)
    {
        add("exports", &format!(".{ARROW}"), &manifest[entry]);
    }
    settings
}

fn read(text: &str) -> Option<Value> {
    let plain = std::io::read_to_string(json_comments::StripComments::new(text.as_bytes())).ok()?;
    // A tsconfig may end its lists with a comma. No setting that is read here holds one.
    let pieces = plain.split(',').enumerate().map(|(position, piece)| {
        let is_separated = position > 0 && !piece.trim_start().starts_with(['}', ']']);
        [if is_separated { "," } else { "" }, piece]
    });
    serde_json::from_str(&pieces.flatten().collect::<String>()).ok()
}

/// Every target, whatever the condition that it is for.
fn strings<'v>(value: &'v Value, found: &mut Vec<&'v str>) {
    match value {
        Value::String(text) => found.push(text),
        Value::Array(items) => items.iter().for_each(|item| strings(item, found)),
        Value::Object(map) => map.values().for_each(|item| strings(item, found)),
        _ => {}
    }
}
