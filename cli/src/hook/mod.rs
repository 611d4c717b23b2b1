//! The front end that an agent's client calls after each shell command.
//!
//! It must never get in the way, so every trouble ends in silence. The cheap tests come first, since
//! most commands are no failing run.

mod command;
mod history;
mod output;
mod payload;
mod reply;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use reckon_compress::log::{
    Adapter, Analysis, Exit, FailureKind, InputLimit, Log, Outcome, analyze,
};
use reckon_indexer::{Progress, Refresh};
use serde_json::Value;

use self::command::Command;
use self::output::Output;
use self::payload::{Event, Ran};
use crate::operations::diagnose::{self, Diagnosed, Effort, Subject};
use crate::operations::{files, index};
use crate::wire;

/// Room for the largest log twice, as Gemini CLI sends it.
const MAX_PAYLOAD_BYTES: u64 = 2 * InputLimit::MAX.bytes();
/// How long the index may take to come up to date, and then a diagnosis without it.
const INDEX_DEADLINE: Duration = Duration::from_millis(2500);
const ANSWER_DEADLINE: Duration = Duration::from_millis(2500);
/// What a diagnosis may take on top, once the index is ready.
const GRACE: Duration = Duration::from_millis(500);
const DIAGNOSIS_BYTES: usize = 6000;

/// What to do with a long failing output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LongOutput {
    Keep,
    Replace,
}

/// A build or a test run that failed.
struct Failed {
    ran: Ran,
    output: Output,
    analysis: Analysis,
    root: PathBuf,
}

/// The reply to a payload, if there is anything to say. `folder` stands in for a missing `cwd`.
pub(crate) fn answer(payload: impl Read, folder: &Path, long_output: LongOutput) -> Option<Value> {
    let mut bytes = Vec::new();
    payload.take(MAX_PAYLOAD_BYTES).read_to_end(&mut bytes).ok()?;
    let payload = wire::parse(&bytes).ok()?;
    let folder = payload["cwd"].as_str().map_or(folder, Path::new).to_owned();
    match Event::of(payload)? {
        Event::Start => {
            let request = index::Request { refresh: Refresh::Update, import: None, export: None };
            index::run(&request, &folder, &()).ok().and(None)
        }
        Event::Ran(ran) => after_command(ran, &folder, long_output),
    }
}

fn after_command(ran: Ran, folder: &Path, long_output: LongOutput) -> Option<Value> {
    let command = Command::parse(&ran.command, &folder.join(&ran.folder));
    if !command.may_build {
        return None;
    }
    let root = files::root_of(&command.folder).to_owned();
    let is_green = ran.exit_code == Some(0) && command.tells_its_status;
    let Some(failed) = (!is_green).then(|| Failed::of(ran, &command, &root)).flatten() else {
        history::forget(&command, &root);
        return None;
    };
    let mut diagnosed = failed.diagnose();
    let has_news = diagnosed.as_ref().is_some_and(|it| reply::adds_to_log(&it.diagnosis, &failed));
    let (id, since_last) = history::record(&command, &failed);
    diagnosed = diagnosed.filter(|_| has_news);
    diagnosed.iter_mut().for_each(|it| it.diagnosis.artifact_id = id);
    reply::compose(&failed, diagnosed.as_ref(), since_last, id, long_output)
}

impl Failed {
    /// A pipe hides the exit code, so the text decides.
    fn of(mut ran: Ran, command: &Command, root: &Path) -> Option<Self> {
        let output = Output::fullest(&mut ran, command)?;
        ran.exit_code = ran.exit_code.filter(|&code| code != 0 && command.tells_its_status);
        if ran.exit_code.is_none() && !output.sounds_like_failure() {
            return None;
        }
        let analysis = analyze(&Log::new(&output.source), Adapter::Auto);
        let is_typed = analysis.failures.iter().any(|failure| failure.kind != FailureKind::Other);
        let is_of_a_runner = analysis.adapters.iter().any(|&it| it != Adapter::Generic);
        let has_failed = analysis.outcome == Outcome::Failed || ran.exit_code.is_some();
        let is_a_run = is_typed || is_of_a_runner || output.is_cut && ran.exit_code.is_some();
        (has_failed && is_a_run).then(|| Self { ran, output, analysis, root: root.to_owned() })
    }

    fn exit(&self) -> Exit {
        Exit { code: self.ran.exit_code, signal: None }
    }

    /// If the index is not ready in time, the answer comes from the log and the change alone.
    fn diagnose(&self) -> Option<Diagnosed> {
        self.diagnose_within(Effort::Brief, INDEX_DEADLINE)
            .or_else(|| self.diagnose_within(Effort::Hurried, ANSWER_DEADLINE))
    }

    /// A thread that overruns, as when another process holds the index, is left to end with this one.
    fn diagnose_within(&self, effort: Effort, time: Duration) -> Option<Diagnosed> {
        let source = self.output.source.clone();
        let mut request = diagnose::Request::new(Subject::New { source, retain: false });
        (request.effort, request.exit) = (effort, self.exit());
        request.max_output_bytes = DIAGNOSIS_BYTES;
        let (root, deadline) = (self.root.clone(), Deadline(Instant::now() + time));
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(diagnose::run(request, &root, &deadline).ok()).is_ok());
        receiver.recv_timeout(time + GRACE).ok().flatten()
    }
}

struct Deadline(Instant);

impl Progress for Deadline {
    fn is_cancelled(&self) -> bool {
        Instant::now() > self.0
    }
}
