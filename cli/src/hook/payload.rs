//! What each client says of a shell command.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;

use serde_json::Value;

/// The event of a command that has just ended is sought in this much of the end of a Codex rollout.
const ROLLOUT_TAIL_BYTES: u64 = 512 << 10;

pub(super) enum Event {
    /// The client has started.
    Start,
    Ran(Ran),
}

/// The client, and for Claude Code which of its two events this is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sender {
    ClaudeSuccess,
    ClaudeFailure,
    Codex,
    Gemini,
}

/// A shell command that has ended.
pub(super) struct Ran {
    pub(super) sender: Sender,
    pub(super) command: String,
    /// Where it started, from the client's folder.
    pub(super) folder: PathBuf,
    pub(super) exit_code: Option<i64>,
    /// The output, which the client may have cut.
    pub(super) text: String,
    /// A file in which the client has saved all of it.
    pub(super) saved_at: Option<PathBuf>,
}

impl Event {
    /// `None` for any other event or tool, and for a command that the user interrupted.
    pub(super) fn of(payload: Value) -> Option<Self> {
        let event = payload["hook_event_name"].as_str()?;
        if event == "SessionStart" {
            return Some(Self::Start);
        }
        let (input, response) = (&payload["tool_input"], &payload["tool_response"]);
        let sender = match (event, payload["tool_name"].as_str()?) {
            _ if payload["is_interrupt"] == true || response["interrupted"] == true => return None,
            ("PostToolUseFailure", "Bash") => Sender::ClaudeFailure,
            ("PostToolUse", "Bash") if response.is_string() => Sender::Codex,
            ("PostToolUse", "Bash") => Sender::ClaudeSuccess,
            ("AfterTool", "run_shell_command") => Sender::Gemini,
            _ => return None,
        };
        let (exit_code, text) = match sender {
            Sender::ClaudeFailure => {
                let error = text_of(&payload["error"]);
                let (first, rest) = error.split_once('\n').unwrap_or((error, ""));
                let code = first.strip_prefix("Exit code ").and_then(|it| it.trim().parse().ok());
                (code, if code.is_some() { rest } else { error }.to_owned())
            }
            Sender::ClaudeSuccess => {
                let streams = [text_of(&response["stdout"]), text_of(&response["stderr"])];
                (Some(0), streams.join("\n"))
            }
            Sender::Codex => {
                let (code, recorded) = recorded_by_codex(&payload).unzip();
                let given = text_of(response);
                let fuller = recorded.filter(|recorded| recorded.len() > given.len());
                (code.flatten(), fuller.unwrap_or_else(|| given.to_owned()))
            }
            Sender::Gemini => {
                let for_model = text_of(&response["llmContent"]);
                let mut last_lines = for_model.lines().rev().take(6);
                let code =
                    last_lines.find_map(|line| line.strip_prefix("Exit Code: ")?.parse().ok());
                // In a terminal, what is displayed is a list of styled cells.
                (code, response["returnDisplay"].as_str().unwrap_or(for_model).to_owned())
            }
        };
        Some(Self::Ran(Ran {
            sender,
            command: input["command"].as_str()?.to_owned(),
            folder: text_of(input.get("dir_path").unwrap_or(&input["workdir"])).into(),
            exit_code,
            text,
            saved_at: response["persistedOutputPath"].as_str().map(PathBuf::from),
        }))
    }
}

impl Sender {
    pub(super) fn event_name(self) -> &'static str {
        match self {
            Self::ClaudeSuccess | Self::Codex => "PostToolUse",
            Self::ClaudeFailure => "PostToolUseFailure",
            Self::Gemini => "AfterTool",
        }
    }
}

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Codex's payload has no exit code, and of a slow command only the last chunk. Its rollout has both.
fn recorded_by_codex(payload: &Value) -> Option<(Option<i64>, String)> {
    let (path, id) = (payload["transcript_path"].as_str()?, payload["tool_use_id"].as_str()?);
    let length = std::fs::metadata(path).ok().filter(|it| it.is_file())?.len();
    let (mut file, mut tail) = (File::open(path).ok()?, Vec::new());
    file.seek(SeekFrom::Start(length.saturating_sub(ROLLOUT_TAIL_BYTES))).ok()?;
    file.read_to_end(&mut tail).ok()?;
    let tail = String::from_utf8_lossy(&tail);
    let mut lines =
        tail.lines().rev().filter(|line| line.contains("item_completed") && line.contains(id));
    lines.find_map(|line| {
        let event: Value = serde_json::from_str(line).ok()?;
        let item = Some(&event["payload"]["item"]).filter(|item| item["id"] == id)?;
        Some((item["exit_code"].as_i64(), item["aggregated_output"].as_str()?.to_owned()))
    })
}
