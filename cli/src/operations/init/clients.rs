//! Where each client keeps its settings, and what reckon puts there.

use std::env;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Scope;
use crate::error::{CliError, CliResult};

/// How long a client may wait for the hook, and for the first index.
const HOOK_SECONDS: u32 = 15;
const INDEX_SECONDS: u32 = 120;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Client {
    Claude,
    Codex,
    Gemini,
    Cursor,
    Vscode,
}

pub(super) struct SettingsFile {
    pub(super) path: PathBuf,
    pub(super) entries: Entries,
}

pub(super) enum Entries {
    Json(JsonEntries),
    /// Codex's `[mcp_servers.reckon]`.
    TomlServer,
}

#[derive(Default)]
pub(super) struct JsonEntries {
    pub(super) hooks: Vec<Hook>,
    /// The member that holds the MCP servers, and ours.
    pub(super) server: Option<(&'static str, Value)>,
}

pub(super) struct Hook {
    pub(super) event: &'static str,
    pub(super) matcher: Option<&'static str>,
    /// The members that follow its `type` and `command`.
    pub(super) options: Value,
}

impl Client {
    pub(crate) const ALL: [Self; 5] =
        [Self::Claude, Self::Codex, Self::Gemini, Self::Cursor, Self::Vscode];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
            Self::Cursor => "cursor",
            Self::Vscode => "vscode",
        }
    }

    pub(super) fn settings(self, scope: Scope, root: &Path) -> CliResult<Vec<SettingsFile>> {
        let base = match scope {
            Scope::Project => root.to_owned(),
            Scope::User => env::home_dir().ok_or_else(|| {
                CliError::usage("the home folder is not known", "Set HOME, or leave out --user.")
            })?,
        };
        let moved_to = |variable| {
            env::var_os(variable)
                .filter(|it| scope == Scope::User && !it.is_empty())
                .map(PathBuf::from)
        };
        let file = |path, hooks, server| SettingsFile {
            path,
            entries: Entries::Json(JsonEntries { hooks, server }),
        };
        let server = Some(("mcpServers", json!({ "command": "reckon", "args": ["mcp"] })));
        // The editors start their servers outside the project.
        let in_workspace = json!({
            "type": "stdio", "command": "reckon", "args": ["-C", "${workspaceFolder}", "mcp"],
        });
        Ok(match self {
            Self::Claude => {
                let moved = moved_to("CLAUDE_CONFIG_DIR");
                let servers = match scope {
                    Scope::Project => base.join(".mcp.json"),
                    Scope::User => moved.as_ref().unwrap_or(&base).join(".claude.json"),
                };
                let folder = moved.unwrap_or_else(|| base.join(".claude"));
                vec![
                    file(folder.join("settings.json"), self.hooks(), None),
                    file(servers, vec![], server),
                ]
            }
            Self::Codex => {
                let folder = moved_to("CODEX_HOME").unwrap_or_else(|| base.join(".codex"));
                let config =
                    SettingsFile { path: folder.join("config.toml"), entries: Entries::TomlServer };
                vec![file(folder.join("hooks.json"), self.hooks(), None), config]
            }
            Self::Gemini => {
                let base = moved_to("GEMINI_CLI_HOME").unwrap_or(base);
                vec![file(base.join(".gemini/settings.json"), self.hooks(), server)]
            }
            Self::Cursor => {
                vec![file(
                    base.join(".cursor/mcp.json"),
                    vec![],
                    Some(("mcpServers", in_workspace)),
                )]
            }
            Self::Vscode => {
                let folder = match scope {
                    Scope::Project => base.join(".vscode"),
                    Scope::User if cfg!(target_os = "macos") => {
                        base.join("Library/Application Support/Code/User")
                    }
                    Scope::User => {
                        let variable = if cfg!(windows) { "APPDATA" } else { "XDG_CONFIG_HOME" };
                        moved_to(variable).unwrap_or_else(|| base.join(".config")).join("Code/User")
                    }
                };
                vec![file(folder.join("mcp.json"), vec![], Some(("servers", in_workspace)))]
            }
        })
    }

    fn hooks(self) -> Vec<Hook> {
        let (events, tool, units_per_second): (&[_], _, _) = match self {
            Self::Claude => (&["PostToolUse", "PostToolUseFailure"], "Bash", 1),
            Self::Gemini => (&["AfterTool"], "run_shell_command", 1000),
            _ => (&["PostToolUse"], "Bash", 1),
        };
        let mut start = json!({ "timeout": INDEX_SECONDS * units_per_second });
        if self == Self::Claude {
            start["async"] = true.into();
        }
        let after_command = events.iter().map(|event| Hook {
            event,
            matcher: Some(tool),
            options: json!({ "timeout": HOOK_SECONDS * units_per_second }),
        });
        after_command
            .chain([Hook { event: "SessionStart", matcher: None, options: start }])
            .collect()
    }

    pub(super) fn next_steps(self, scope: Scope) -> &'static [&'static str] {
        match (self, scope) {
            (Self::Claude, Scope::Project) => &[
                "Start Claude Code anew, trust the folder, and approve the MCP server when it asks.",
            ],
            (Self::Claude, Scope::User) => &["Start Claude Code anew."],
            (Self::Codex, Scope::Project) => &[
                "Start Codex anew and trust the folder, or it will not read .codex/.",
                "Trust the hooks with /hooks. Until then, Codex skips them and says nothing.",
            ],
            (Self::Codex, Scope::User) => &[
                "Start Codex anew and trust the hooks with /hooks. Until then, it skips them and says nothing.",
            ],
            (Self::Gemini, _) => &["Start Gemini CLI anew, and trust the folder."],
            (Self::Cursor, _) => {
                &["Turn the server on in Cursor's MCP settings. There is no hook for Cursor."]
            }
            (Self::Vscode, _) => {
                &["Start the server when VS Code asks. There is no hook for VS Code."]
            }
        }
    }
}

impl Entries {
    pub(super) fn description(&self) -> String {
        let (has_hooks, has_server) = match self {
            Self::Json(entries) => (!entries.hooks.is_empty(), entries.server.is_some()),
            Self::TomlServer => (false, true),
        };
        let parts = [
            has_hooks.then_some("the hook, indexing at start"),
            has_server.then_some("the MCP server"),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}
