//! Puts the diagnosis together: words the reasons, redacts, and fits the output budget. It knows
//! nothing of how features are measured.

mod budget;
mod change;
mod drift;
mod lists;
mod location;
mod relations;
mod suspects;

use reckon_compress::log::{self, Outcome, Source};
use reckon_indexer::git::Recent;
use reckon_indexer::{Index, IndexState, Workspace};

pub(crate) use self::change::notes;
pub(crate) use self::lists::Lists;
pub(crate) use self::location::RECENT_COMMITS;
pub(crate) use self::relations::Implicated;
pub(crate) use self::suspects::suspects;
use crate::case::Case;
use crate::project::Project;
use crate::run::RunFailure;
use crate::{Counts, Diagnosis, Inputs, Location, PartialReason, SCHEMA_VERSION, Status, Suspect};

/// How much of the log is shown unasked, when no failure was recognised in it.
const FALLBACK_LINES: usize = 30;
/// A rerun command is written from so many of the first failures.
const MAX_RERUN_FAILURES: usize = 50;

/// What the earlier steps have made.
pub(crate) struct Parts<'a> {
    pub(crate) lists: Lists<'a>,
    pub(crate) locations: Vec<Location>,
    /// For each location.
    pub(crate) history: Vec<Recent>,
    pub(crate) suspects: Vec<Suspect>,
    pub(crate) notes: Vec<String>,
}

pub(crate) fn recent_commits(workspace: &Workspace, paths: &[String]) -> Vec<Recent> {
    let paths: Vec<_> = paths.iter().map(String::as_str).collect();
    workspace.repo().recent_commits(workspace.snapshot(), &paths, RECENT_COMMITS)
}

pub(crate) fn assemble(
    workspace: &Workspace,
    index: &Index,
    inputs: &Inputs,
    case: &Case,
    parts: Parts,
) -> Diagnosis {
    let Case { project, run, .. } = *case;
    let Parts { lists, mut locations, history, suspects, notes } = parts;
    for (location, recent) in locations.iter_mut().zip(&history) {
        location.set_recent(project, recent);
    }
    let not_a_log = inputs.source.filter(|_| run.failures.is_empty()).and_then(why_not_a_log);
    let hurry = inputs.is_hurried.then(|| {
        "The index was not ready, so this rests on the files near the log and the change. `reckon index` builds it.".to_owned()
    });
    let warnings = [not_a_log.map(str::to_owned), drift::note(project, run), hurry];
    let failures = case.work.most_telling_first(run);
    let mut diagnosis = Diagnosis {
        schema_version: SCHEMA_VERSION,
        status: if lists.has_location() { Status::Resolved } else { Status::Unresolved },
        reasons: Vec::new(),
        artifact_id: None,
        freshness: project.resolver.freshness(),
        outcome: run.outcome,
        suspects,
        failures: lists.failures(&failures),
        failing_tests: lists.failing_tests(),
        locations,
        unresolved: lists.unresolved(),
        omitted: lists.omitted(),
        notes: warnings
            .into_iter()
            .flatten()
            .chain(notes)
            .chain(unstored_note(project, index))
            .collect(),
        counts: run
            .analysis
            .counts
            .map(|it| Counts { failed: it.failed as usize, passed: it.passed as usize }),
        flaky_tests: lists.flaky_tests(),
        baseline: lists.standing(),
        fixed: inputs.baseline.map(|baseline| lists.fixed(baseline)),
        change: change::summary(case),
        rerun: rerun(project, &failures),
        exit: inputs.exit.clone(),
        excerpt: if not_a_log.is_none() { excerpt(inputs, case) } else { None },
        root: workspace.repo().root().to_owned(),
        remote_url: workspace.repo().remote_url(),
        uncommitted_files: project.snapshot.uncommitted_paths().map(str::to_owned).collect(),
    };
    let has_cut_relations = diagnosis.locations.iter().any(|location| !location.omitted.is_none());
    for (holds, reason) in [
        (run.analysis.cut_off, PartialReason::OmittedInput),
        (run.places.doubtful_count > 0, PartialReason::UnresolvedReference),
        (index.state() != IndexState::Fresh, PartialReason::StaleGraph),
        (lists.exceeds_limit() || has_cut_relations, PartialReason::Limit),
    ] {
        if holds {
            diagnosis.reserve(reason);
        }
    }
    diagnosis
}

pub(crate) fn unstored_note(project: &Project, index: &Index) -> Option<String> {
    let cause = project.clean(&index.unstored()?.to_string());
    Some(format!("The index cannot be stored, so each call builds it anew: {cause}."))
}

fn why_not_a_log(source: &Source) -> Option<&'static str> {
    if source.bytes().is_empty() {
        return Some("The log is empty. Capture stderr too, with `2>&1`.");
    }
    source.is_binary().then_some("The input is not text. If it is an archive, unpack it.")
}

/// `None` if redaction would alter the command: it would then run something else.
fn rerun(project: &Project, failures: &[&RunFailure]) -> Option<String> {
    let news = failures.iter().filter(|failure| !failure.is_old());
    let tests = news.take(MAX_RERUN_FAILURES).filter_map(|failure| {
        let id = failure.logged.test.as_ref().or(failure.logged.suite.as_ref())?;
        let name = failure.test.as_ref().map_or(&*id.name, |found| found.name(id));
        Some(log::TestToRun {
            id,
            name: failure.logged.test.is_some().then_some(name),
            file: failure.test_path(),
        })
    });
    log::rerun_command(&Vec::from_iter(tests)).filter(|command| project.clean(command) == *command)
}

/// The compressed log, if it was asked for or is all that there is to show.
fn excerpt(inputs: &Inputs, case: &Case) -> Option<String> {
    let wanted = inputs.excerpt?;
    let is_explained = !case.run.failures.is_empty() || case.run.outcome == Outcome::Passed;
    let mut options = log::Options::default();
    options.lines = match (wanted.is_requested, is_explained) {
        (true, _) => wanted.lines.unwrap_or(options.lines),
        (false, false) => FALLBACK_LINES,
        (false, true) => return None,
    };
    (options.bytes, options.strategy) = (wanted.bytes, wanted.strategy);
    (options.adapter, options.redact) = (case.project.options.adapter, case.project.options.redact);
    options.exit = inputs.exit.clone();
    Some(log::compress(inputs.log, &options).content).filter(|content| !content.trim().is_empty())
}
