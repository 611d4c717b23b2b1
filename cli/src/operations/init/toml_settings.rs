//! Adds reckon's MCP server to Codex's `config.toml`, or takes it out. All else stays.

use toml_edit::{Array, DocumentMut, Item, Table, value};

use super::Goal;

const SERVERS: &str = "mcp_servers";
const SERVER: &str = "reckon";

/// The new text, or what is wrong with the old.
pub(super) fn edit(text: &str, goal: Goal) -> Result<String, String> {
    let mut document: DocumentMut =
        text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    let mut implicit = Table::new();
    implicit.set_implicit(true);
    let servers = document.entry(SERVERS).or_insert(Item::Table(implicit)).as_table_like_mut();
    let servers = servers.ok_or_else(|| format!("`{SERVERS}` is not a table"))?;
    match (goal, servers.contains_key(SERVER)) {
        (Goal::Add { .. }, false) => {
            let members =
                [("command", value("reckon")), ("args", value(Array::from_iter(["mcp"])))];
            let mut server = Table::new();
            server.extend(members);
            servers.insert(SERVER, Item::Table(server));
        }
        (Goal::Remove, true) => drop(servers.remove(SERVER)),
        _ => return Ok(text.to_owned()),
    }
    // The library writes every line end as LF.
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(document.to_string().replace("\r\n", "\n").replace('\n', line_end))
}
