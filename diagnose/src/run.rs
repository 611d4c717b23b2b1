//! The two entry points: a whole log, or one location.

use std::panic::resume_unwind;
use std::path::Path;
use std::thread::{self, ScopedJoinHandle};

use reckon_compress::log::{Log, analyze};
use reckon_indexer::git::Repo;
use reckon_indexer::{Index, IndexError, IndexState, Progress, Refresh};
use reckon_resolver::{Reference, Resolver, Scope};

use crate::findings::Findings;
use crate::graph::Graph;
use crate::location::RECENT_COMMITS;
use crate::project::Project;
use crate::relations::Implicated;
use crate::{
    DiagnoseError, Diagnosis, Location, Options, Ownership, PartialReason, Reported, Status,
    Unresolved, drift, places, suspects,
};

const SCHEMA_VERSION: u32 = 1;

/// Ties a log's failures to the repository that holds `dir`, first bringing its graph up to date.
pub fn diagnose(
    dir: &Path,
    log: &Log,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Diagnosis, DiagnoseError> {
    mending(options.refresh, |refresh| {
        try_diagnose(dir, log, &Options { refresh, ..options.clone() }, progress)
    })
}

/// Resolves one `PATH:LINE[:COLUMN]`, whose path may be relative to `dir`.
pub fn owner(
    dir: &Path,
    location: &str,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Ownership, DiagnoseError> {
    mending(options.refresh, |refresh| {
        try_owner(dir, location, &Options { refresh, ..options.clone() }, progress)
    })
}

/// Damage to the index may show only when a part of it is read.
fn mending<T>(
    refresh: Refresh,
    attempt: impl Fn(Refresh) -> Result<T, DiagnoseError>,
) -> Result<T, DiagnoseError> {
    match attempt(refresh) {
        Err(DiagnoseError::Index(IndexError::Damaged(_))) if refresh == Refresh::Update => {
            attempt(Refresh::Rebuild)
        }
        result => result,
    }
}

fn try_diagnose(
    dir: &Path,
    log: &Log,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Diagnosis, DiagnoseError> {
    let repo = Repo::discover(dir)?;
    let (snapshot, analysis) = thread::scope(|scope| {
        let analysis = scope.spawn(|| analyze(log, options.adapter));
        (repo.snapshot(), join(analysis))
    });
    let snapshot = snapshot?;

    // History is read beside the graph: neither needs the other.
    thread::scope(|scope| {
        let changes = scope.spawn(|| {
            repo.changes(&snapshot, options.since.as_deref(), options.at.as_deref())
                .inspect(suspects::preload)
        });
        let index = Index::open(&repo, &snapshot, options.refresh, progress)?;
        let mut resolving = reckon_resolver::Options::default();
        (resolving.at, resolving.folders) = (options.at.as_deref(), &analysis.checkout_roots);
        let resolver =
            Resolver::new(&repo, &snapshot, &index, resolving, places::references(&analysis))?;
        let project = Project::new(&snapshot, &resolver, Graph::new(&index), options);

        let findings = Findings::new(&project, log, &analysis);
        let paths = findings.location_paths();
        let (repo, snapshot) = (&repo, &snapshot);
        let recent = scope.spawn(move || {
            repo.recent_commits(
                snapshot,
                &paths.iter().map(String::as_str).collect::<Vec<_>>(),
                RECENT_COMMITS,
            )
        });
        let mut locations = findings.locations();
        let changes = join(changes)?;
        let (suspects, mut notes) = suspects::rank(&project, &findings, &changes);
        notes.splice(..0, drift::note(&project, &findings));
        for (location, recent) in locations.iter_mut().zip(join(recent)) {
            location.set_recent(&project, &recent);
        }

        let mut diagnosis = Diagnosis {
            schema_version: SCHEMA_VERSION,
            status: if findings.has_location() { Status::Resolved } else { Status::Unresolved },
            reasons: Vec::new(),
            artifact_id: None,
            freshness: resolver.freshness(),
            outcome: analysis.outcome,
            suspects,
            failures: findings.failures(),
            failing_tests: findings.failing_tests(),
            locations,
            unresolved: findings.unresolved(),
            omitted: findings.omitted(),
            notes,
            root: repo.root().to_owned(),
            remote_url: repo.remote_url(),
            uncommitted_files: snapshot.uncommitted_paths().map(str::to_owned).collect(),
        };
        let cut_relations = diagnosis.locations.iter().any(|location| !location.omitted.is_none());
        let reservations = [
            (analysis.cut_off, PartialReason::OmittedInput),
            (findings.places.doubtful_count > 0, PartialReason::UnresolvedReference),
            (index.state() != IndexState::Fresh, PartialReason::StaleGraph),
            (findings.exceeds_limit() || cut_relations, PartialReason::Limit),
        ];
        reservations
            .into_iter()
            .filter(|(holds, _)| *holds)
            .for_each(|(_, reason)| diagnosis.reserve(reason));
        project.verify()?;
        Ok(diagnosis)
    })
}

fn try_owner(
    dir: &Path,
    location: &str,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Ownership, DiagnoseError> {
    let (path, line, column) =
        parse(location).ok_or_else(|| DiagnoseError::NotALocation(location.to_owned()))?;
    let repo = Repo::discover(dir)?;
    let snapshot = repo.snapshot()?;
    let index = Index::open(&repo, &snapshot, options.refresh, progress)?;
    let folder = dir.canonicalize().ok().map(|dir| dir.to_string_lossy().into_owned());
    let scope = folder.as_deref().map(Scope::Folder);
    let mut reference = Reference::new(path);
    (reference.line, reference.column, reference.scope) = (Some(line), column, scope);
    let mut resolving = reckon_resolver::Options::default();
    resolving.at = options.at.as_deref();
    let resolver = Resolver::new(&repo, &snapshot, &index, resolving, [reference])?;
    let project = Project::new(&snapshot, &resolver, Graph::new(&index), options);

    let reported = Reported {
        path: project.clean(path),
        line: Some(line),
        column,
        log_line: None,
        evidence: None,
    };
    let (status, location, unresolved) = match resolver.resolve(&reference) {
        Ok(resolved) => {
            let mut location = Location::new(&project, reported, &resolved, &Implicated::default());
            for recent in repo.recent_commits(&snapshot, &[resolved.file.path()], RECENT_COMMITS) {
                location.set_recent(&project, &recent);
            }
            (Status::Resolved, Some(location), None)
        }
        Err(refusal) => (
            Status::Unresolved,
            None,
            Some(Unresolved { reported, reason: refusal.reason, candidates: refusal.candidates }),
        ),
    };
    project.verify()?;
    let (freshness, root) = (resolver.freshness(), repo.root().to_owned());
    Ok(Ownership { schema_version: SCHEMA_VERSION, status, freshness, location, unresolved, root })
}

fn parse(location: &str) -> Option<(&str, u32, Option<u32>)> {
    fn split_number(text: &str) -> Option<(&str, u32)> {
        let (rest, number) = text.rsplit_once(':')?;
        Some((rest, number.parse().ok()?)).filter(|_| !rest.is_empty())
    }
    // A location pasted from a compiler ends in a colon.
    let (rest, last) = split_number(location.trim().trim_end_matches(':'))?;
    Some(split_number(rest).map_or((rest, last, None), |(path, line)| (path, line, Some(last))))
}

fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}
