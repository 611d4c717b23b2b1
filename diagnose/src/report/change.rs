//! What was compared, and what a reader should know of the change.

use std::collections::BTreeSet;

use reckon_indexer::git::{self, Base, Changes, Head, HistoryCut, Origin};

use crate::case::{Case, EditKind};
use crate::evidence::Gathered;
use crate::project::Project;
use crate::rank::Ranking;
use crate::{Change, Strength};

/// If all that changed is together less likely than this, the change is said to be beside the point.
const UNLIKELY: f32 = 0.25;
/// Nor is that said if one of so many first suspects has changed.
const LEADING_SUSPECTS: usize = 3;

/// `None` if there is no failure to explain, or nothing has changed.
pub(super) fn summary(case: &Case) -> Option<Change> {
    let own: Vec<_> = case.work.changes.iter().filter(|change| case.work.is_own(change)).collect();
    if case.symptoms.is_empty() || (own.is_empty() && case.edits.untracked.is_empty()) {
        return None;
    }
    Some(Change::new(case.project, case.work.changes, &own, case.edits.untracked.clone()))
}

impl Change {
    /// `own` are those of `changes` that count.
    pub(crate) fn new(
        project: &Project,
        changes: &Changes,
        own: &[&git::Change],
        untracked: Vec<String>,
    ) -> Self {
        let files: BTreeSet<_> = own.iter().flat_map(|change| change.paths()).collect();
        Self {
            compared: project.clean(&compared(changes, own)),
            files: files.into_iter().map(str::to_owned).collect(),
            untracked,
        }
    }
}

fn compared(changes: &Changes, own: &[&git::Change]) -> String {
    let mut parts = Vec::new();
    let commits = match own.iter().filter(|change| change.origin == Origin::Branch).count() {
        0 => None,
        1 => Some("1 commit".to_owned()),
        count => Some(format!("{count} commits")),
    };
    parts.extend(commits.map(|commits| match changes.base() {
        Some(Base::Named(base)) => format!("{commits} since {base}"),
        _ => format!("the pull request's {commits}"),
    }));
    let last =
        own.iter().find(|change| change.origin == Origin::Recent).and_then(|it| it.commit.as_ref());
    parts.extend(last.map(|commit| format!("the last commit, {:.8}", commit.id.to_string())));
    parts.extend(
        own.iter()
            .any(|it| it.origin == Origin::Uncommitted)
            .then(|| "uncommitted edits".to_owned()),
    );
    if parts.is_empty() { "the working tree".to_owned() } else { parts.join(", and ") }
}

/// Sentences on how far the change explains the failure, and on what of it could not be read.
pub(crate) fn notes(case: &Case, evidence: &Gathered, ranking: &Ranking) -> Vec<String> {
    if case.symptoms.is_empty() {
        return Vec::new();
    }
    let mut notes = Vec::from_iter(verdict(case, evidence, ranking).map(str::to_owned));
    notes.extend(
        evidence.sources.iter().filter_map(|source| Some(case.project.clean(source.note()?))),
    );
    notes.extend(case.work.changes.cut().map(|cut| match (cut, &case.project.snapshot.head) {
        (_, Head::Unreadable(cause)) => {
            format!("The history is not known: {}.", case.project.clean(cause))
        }
        (HistoryCut::Limit, _) => {
            "The change has too many commits: only the newest were read.".to_owned()
        }
        (HistoryCut::Shallow, _) => {
            "The clone is shallow: commits beyond its edge were not read.".to_owned()
        }
        _ => "The history cannot be read in full, so some changes are not known.".to_owned(),
    }));
    notes.extend(match case.edits.skipped_files {
        0 => None,
        1 => Some("1 changed file far from the failure was not compared.".to_owned()),
        count => Some(format!("{count} changed files far from the failure were not compared.")),
    });
    notes
}

fn verdict(case: &Case, evidence: &Gathered, ranking: &Ranking) -> Option<&'static str> {
    let first = ranking.entries.first()?;
    if !first.is_tied {
        return Some("Nothing leads from the failure to the first suspect: it is a guess.");
    }
    let group = &ranking.groups[first.group];
    let changed = evidence.candidates.iter().filter(|it| {
        it.changed() > 0.0 && evidence.table.is_tied_to_any(it.number, &group.failures)
    });
    let likelihood: f32 = changed.map(|it| group.likelihoods[it.number]).sum();
    if likelihood >= UNLIKELY || evidence.candidates[first.candidate].changed() > 0.0 {
        return None;
    }
    let mut runners_up = ranking.entries.iter().take(LEADING_SUSPECTS);
    let has_changed_runner_up =
        runners_up.any(|it| it.is_tied && evidence.candidates[it.candidate].changed() > 0.0);
    let is_new = case.symptoms.iter().all(|symptom| {
        symptom.test.as_ref().is_some_and(|test| {
            case.work.wrote(test.path(), symptom.test_line().unwrap_or(test.name_line))
        })
    });
    if is_new {
        Some(
            "The failing check is new, and seems to reproduce a fault that is older than the change.",
        )
    } else if has_changed_runner_up {
        None
    } else if case
        .edits
        .all
        .iter()
        .any(|edit| edit.weight > 0.0 && edit.kind != EditKind::Untracked)
    {
        Some("Nothing in the change seems to bear on this failure. It may have failed before.")
    } else {
        (first.strength < Strength::Strong).then_some(
            "No change lies near the failure, so the suspects rest on the graph and the log alone.",
        )
    }
}
