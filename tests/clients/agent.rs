//! Starts a pinned copy of a client, with a home of its own and a key that opens nothing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::json;

use crate::support::{Sandbox, path_with_reckon, project_root};

const MODEL_URL: &str = "http://127.0.0.1:8399";
const KEY: &str = "stand-in";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Client {
    Claude,
    Codex,
    Gemini,
}

impl Client {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Claude => "claude",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
        }
    }

    fn program(self) -> PathBuf {
        let tools = env::var_os("RECKON_TOOLS").expect("RECKON_TOOLS, as .ci/run sets it");
        let packages = Path::new(&tools).join("clients/node_modules");
        let processor = if cfg!(target_arch = "aarch64") { "arm64" } else { "x64" };
        match self {
            Self::Claude => {
                packages.join(format!("@anthropic-ai/claude-code-linux-{processor}/claude"))
            }
            _ => packages.join(".bin").join(self.name()),
        }
    }
}

pub(super) struct Agent<'a> {
    client: Client,
    sandbox: &'a Sandbox,
}

impl<'a> Agent<'a> {
    pub(super) fn new(client: Client, sandbox: &'a Sandbox) -> Self {
        let (path, settings) = match client {
            Client::Claude => (
                ".claude/settings.json",
                json!({ "permissions": { "allow": ["Bash"] } }).to_string(),
            ),
            Client::Codex => (
                ".codex/config.toml",
                format!(
                    "model_provider = 'stand-in'\nsandbox_mode = 'danger-full-access'\n\
                     check_for_update_on_startup = false\nanalytics.enabled = false\n\
                     projects.'{}'.trust_level = 'trusted'\n\
                     [model_providers.stand-in]\nname = 'stand-in'\nbase_url = '{MODEL_URL}/v1'\n",
                    sandbox.root().display()
                ),
            ),
            Client::Gemini => (
                ".gemini/settings.json",
                json!({
                    "security": { "auth": { "selectedType": "gemini-api-key" } },
                    "privacy": { "usageStatisticsEnabled": false },
                    "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
                })
                .to_string(),
            ),
        };
        let path = sandbox.home().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, settings).unwrap();
        Self { client, sandbox }
    }

    /// Has the model run a command in a new conversation, and gives the request that follows.
    pub(super) fn run(&self, shell_command: &str) -> String {
        self.last_request(shell_command, None, "RUN the tests")
    }

    /// Sends a message, and gives the request that holds it.
    pub(super) fn say(&self, conversation: Option<&str>, message: &str) -> String {
        self.last_request("", conversation, message)
    }

    /// The id and the file of the one conversation so far.
    pub(super) fn only_conversation(&self) -> (String, PathBuf) {
        let folder =
            if self.client == Client::Claude { ".claude/projects" } else { ".codex/sessions" };
        let mut path = self.sandbox.home().join(folder);
        while path.is_dir() {
            let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path());
            path = entries.min_by_key(|entry| entry.is_dir()).unwrap();
        }
        let name = path.file_stem().unwrap().to_str().unwrap();
        (name[name.len() - 36..].to_owned(), path)
    }

    fn last_request(
        &self,
        shell_command: &str,
        conversation: Option<&str>,
        message: &str,
    ) -> String {
        let requests = self.sandbox.home().join("requests.jsonl");
        fs::write(&requests, "").unwrap();
        let mut command = self.sandbox.program("unshare");
        command.args(["-rn", "python3"]).arg(project_root().join("tests/clients/stand_in.py"));
        command.arg(&requests).arg(shell_command).arg(self.client.program());
        command.env("PATH", path_with_reckon()).env("PYTHONDONTWRITEBYTECODE", "1");
        self.configure(&mut command, conversation);
        let output = self.sandbox.run(command.arg(message), "").success();
        let requests = fs::read_to_string(requests).unwrap();
        requests.lines().last().unwrap_or_else(|| panic!("no request: {output}")).to_owned()
    }

    fn configure(&self, command: &mut Command, conversation: Option<&str>) {
        let resume = |word| conversation.map(|id| [word, id]).into_iter().flatten();
        match self.client {
            Client::Claude => command
                .envs([("ANTHROPIC_BASE_URL", MODEL_URL), ("ANTHROPIC_API_KEY", KEY)])
                .envs([
                    ("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"),
                    ("DISABLE_AUTOUPDATER", "1"),
                ])
                .args(resume("--resume"))
                .args(["--permission-mode", "acceptEdits", "-p"]),
            // The flag stands for the user's word in `/hooks`, which needs a terminal.
            Client::Codex => {
                command.args(["exec", "--dangerously-bypass-hook-trust"]).args(resume("resume"))
            }
            Client::Gemini => command
                .envs([("GOOGLE_GEMINI_BASE_URL", MODEL_URL), ("GEMINI_API_KEY", KEY)])
                .env("GEMINI_CLI_TRUST_WORKSPACE", "true")
                .args(["--model", "gemini-2.5-pro", "--yolo", "-p"]),
        };
    }
}
