//! `reckon init`.

use std::fs;

use insta::assert_snapshot;

use crate::support::{Output, Sandbox, path_with_reckon};

fn init(sandbox: &Sandbox, args: &[&str]) -> Output {
    sandbox.run(sandbox.command(&[&["init"], args].concat()).env("PATH", path_with_reckon()), "")
}

#[test]
fn each_client_is_set_up_once_and_left_as_it_was_found() {
    let sandbox = Sandbox::with_files(&[("a.py", "")]);
    let status = || sandbox.git(&["status", "--porcelain", "--untracked-files=all"]);
    let mut told = String::new();
    for client in ["claude", "codex", "gemini", "cursor", "vscode"] {
        init(&sandbox, &[client, "--dry-run"]).success();
        assert_eq!(status(), "");
        told += &init(&sandbox, &[client]).to_string();
        let again = init(&sandbox, &[client, "--json"]).success().json();
        assert!(again["files"].as_array().unwrap().iter().all(|file| file["action"] == "keep"));
        init(&sandbox, &[client, "--remove"]).success();
        assert_eq!(status(), "");

        init(&sandbox, &[client, "--user"]).success();
        assert_eq!(status(), "");
    }
    assert_snapshot!(told, @r"
    Wrote to .claude/settings.json: the hook, indexing at start.
    Wrote to .mcp.json: the MCP server.
    Next: Start Claude Code anew, trust the folder, and approve the MCP server when it asks.
    Wrote to .codex/hooks.json: the hook, indexing at start.
    Wrote to .codex/config.toml: the MCP server.
    Next: Start Codex anew and trust the folder, or it will not read .codex/.
    Next: Trust the hooks with /hooks. Until then, Codex skips them and says nothing.
    Wrote to .gemini/settings.json: the hook, indexing at start, the MCP server.
    Next: Start Gemini CLI anew, and trust the folder.
    Wrote to .cursor/mcp.json: the MCP server.
    Next: Turn the server on in Cursor's MCP settings. There is no hook for Cursor.
    Wrote to .vscode/mcp.json: the MCP server.
    Next: Start the server when VS Code asks. There is no hook for VS Code.
    ");
    for file in
        [".claude/settings.json", ".claude.json", ".codex/hooks.json", ".gemini/settings.json"]
    {
        assert!(
            fs::read_to_string(sandbox.home().join(file)).unwrap().contains("reckon"),
            "{file}"
        );
    }
}

#[test]
fn everything_else_in_a_file_stays() {
    let gemini = "\u{feff}{\r\n\t// Ours.\r\n\t\"hooks\": {\r\n\t\t\"AfterTool\": [\r\n\t\t\t{ \"hooks\": [{ \"command\": \"lint; reckon hook\" }] }\r\n\t\t]\r\n\t},\r\n\t\"n\": 1.50\r\n}\r\n";
    let codex = "# Ours.\nmodel = \"m\"\n\n[mcp_servers.other]\ncommand = \"other\"\n";
    for (client, path, text) in
        [("gemini", ".gemini/settings.json", gemini), ("codex", ".codex/config.toml", codex)]
    {
        let sandbox = Sandbox::with_files(&[(path, text)]);
        init(&sandbox, &[client]).success();
        assert!(sandbox.read(path).contains("Ours.") && sandbox.read(path).contains("mcp\""));
        init(&sandbox, &[client, "--remove"]).success();
        assert_eq!(sandbox.read(path), text);
    }
}

#[test]
fn replacing_the_output_is_turned_on_and_off() {
    let sandbox = Sandbox::repository();
    for (args, count) in [(&["claude", "--replace"][..], 2), (&["claude"], 0)] {
        init(&sandbox, args).success();
        let settings = sandbox.read(".claude/settings.json");
        assert_eq!(settings.matches("reckon hook").count(), 3);
        assert_eq!(settings.matches("--replace").count(), count);
        assert!(!settings.contains("permissions"));
    }
}

#[test]
fn a_file_that_cannot_be_used_leaves_all_unchanged() {
    let sandbox = Sandbox::with_files(&[(".mcp.json", "{\"mcpServers\": []}")]);
    assert_snapshot!(init(&sandbox, &["claude"]), @r"
    [stderr]
    error: cannot use $ROOT/.mcp.json: `mcpServers` is not an object
    hint: Mend the file and try again. Nothing was changed.
    [exit 2]
    ");
    assert!(!sandbox.path(".claude").exists());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(sandbox.home(), sandbox.path(".gemini")).unwrap();
        assert_eq!(init(&sandbox, &["gemini", "--json"]).json()["error"]["code"], "path-refused");
    }
}
