//! The append-only record of what was asked, answered and replaced: one JSON object a line.

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};

use super::{DirectiveError, Job, ModelError, Outcome, Prompt, Reply, node};
use crate::redact;

const SCHEMA_VERSION: u32 = 1;

/// The record of one run. Runs may share a file, as each line names its own.
pub struct Audit {
    run: String,
    log: Mutex<Box<dyn Write + Send>>,
}

impl Audit {
    /// Records to `log`, which should be a file opened for appending.
    pub fn new(log: impl Write + Send + 'static) -> Self {
        Self { run: uuid::Uuid::new_v4().to_string(), log: Mutex::new(Box::new(log)) }
    }

    /// Closes a run whose transcript, if any, has reached `output`.
    pub fn end(&self, outcome: &Outcome, output: Option<&str>) -> Result<(), DirectiveError> {
        self.record("end", [json!(outcome), json!({ "output": output })])
    }

    /// Closes a run that failed.
    pub fn error(&self, code: &str, message: &str) -> Result<(), DirectiveError> {
        self.record("error", [json!({ "code": code, "message": message })])
    }

    pub(super) fn start(&self, job: &Job, model: &str) -> Result<(), DirectiveError> {
        let details = json!({
            "command": job.command,
            "directive": job.directive.as_str(),
            "model": model,
            "format": job.transcript.format(),
            "transcriptSha256": job.transcript.sha256,
            "prompts": job.prompts().len(),
        });
        self.record("start", [details])
    }

    pub(super) fn attempt(
        &self,
        prompt: &Prompt,
        attempt: u32,
        outcome: &Result<Reply, ModelError>,
    ) -> Result<(), DirectiveError> {
        let tokens = node::tokens(prompt.text.chars().count());
        let call =
            json!({ "prompt": prompt.id, "attempt": attempt, "estimatedInputTokens": tokens });
        match outcome {
            Ok(reply) => {
                // A caller that is its own model may repeat a secret that it was never sent.
                let text = json!({ "text": redact::redact(&reply.text).text });
                self.record("reply", [call, json!(reply), text])
            }
            Err(error) => self.record("no-reply", [call, json!({ "message": error.to_string() })]),
        }
    }

    fn record<const N: usize>(&self, event: &str, parts: [Value; N]) -> Result<(), DirectiveError> {
        let time = format!("{:.3}", jiff::Timestamp::now());
        let mut line = json!({ "schemaVersion": SCHEMA_VERSION, "run": self.run, "time": time, "event": event });
        for (key, value) in parts.iter().filter_map(Value::as_object).flatten() {
            line[key] = value.clone();
        }
        // One write for each line keeps concurrent runs from interleaving.
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        log.write_all(format!("{line}\n").as_bytes()).map_err(DirectiveError::Audit)
    }
}
