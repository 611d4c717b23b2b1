//! The tests that a change may break.
//!
//! `seeds` turns each edit into the symbols that it touches, `spread` follows their users back to
//! tests, and `selection` orders those. Where that cannot be done, whole packages are named.

mod command;
mod likeness;
mod mentions;
mod seeds;
mod selection;
mod spread;

use std::collections::BTreeSet;
use std::path::Path;
use std::thread;

use reckon_compress::log::Runner;
use reckon_indexer::git::{self, Changes, Origin};
use reckon_indexer::{Index, Progress, Workspace};
use reckon_resolver::{Freshness, Resolver};
use serde::Serialize;

use self::seeds::Seeds;
use self::selection::Selection;
use crate::case::{Edits, Work};
use crate::pipeline::join;
use crate::project::Project;
use crate::{Change, DiagnoseError, Options, SCHEMA_VERSION, report};

/// The lines of more files than this are not compared: their packages are named instead.
const MAX_COMPARED_FILES: usize = 300;

/// What to ask about.
#[derive(Debug, Clone, Default)]
pub struct Question {
    /// Files and folders, from the repository's root, to take as changed. With none, the change is
    /// the branch and the uncommitted edits, or else the last commit.
    pub paths: Vec<String>,
    /// For which runner to write a command, and what that runs.
    pub command: Option<(Runner, Extent)>,
}

/// What a command runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// Every file that may be affected.
    Files,
    /// Only the tests within the limit.
    Tests,
}

/// The answer of [`affected`].
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Affected {
    pub schema_version: u32,
    pub freshness: Freshness,
    /// `None` if paths were given, or nothing has changed.
    pub change: Option<Change>,
    /// The likeliest first, up to the limit.
    pub tests: Vec<AffectedTest>,
    /// Every file with a test that may break, the likeliest first.
    pub files: Vec<String>,
    /// How many files of tests the repository has.
    pub test_file_count: usize,
    /// What could not be followed, and what was named in its place.
    pub notes: Vec<String>,
    /// For a POSIX shell. `None` if none was asked for, or the runner has nothing to run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    #[serde(skip)]
    pub root: std::path::PathBuf,
}

/// A test that the change may break.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct AffectedTest {
    /// Its function's name, or its title as written.
    pub name: String,
    pub file: String,
    pub line: u32,
    /// The way from the test to the change, in words.
    pub reason: String,
}

/// Names the tests that a change in the repository that holds `dir` may break.
pub fn affected(
    dir: &Path,
    question: &Question,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Affected, DiagnoseError> {
    let workspace = Workspace::open(dir, options.refresh)?;
    let (repo, snapshot) = (workspace.repo(), workspace.snapshot());
    let named = tracked_under(&workspace, &question.paths)?;
    let changes = repo.changes(snapshot, options.since.as_deref(), None)?;
    thread::scope(|scope| {
        let near: Vec<_> = snapshot.uncommitted_paths().map(str::to_owned).collect();
        let looking = scope.spawn(move || repo.untracked(snapshot, &near));
        let untracked = std::cell::LazyCell::new(|| join(looking));
        let asked = Asked { workspace: &workspace, question, options, named, changes: &changes };
        workspace.with_index(progress, |index| asked.answer(index, || (*untracked).clone()))
    })
}

struct Asked<'a> {
    workspace: &'a Workspace,
    question: &'a Question,
    options: &'a Options,
    named: Vec<&'a str>,
    changes: &'a Changes<'a>,
}

impl Asked<'_> {
    fn answer(
        &self,
        index: &Index,
        untracked: impl FnOnce() -> Vec<String>,
    ) -> Result<Affected, DiagnoseError> {
        let (repo, snapshot) = (self.workspace.repo(), self.workspace.snapshot());
        let resolver = Resolver::new(repo, snapshot, index, Default::default(), [])?;
        let project = Project::new(snapshot, &resolver, index, self.options);
        let own = if self.named.is_empty() { own_changes(self.changes) } else { Vec::new() };
        let changed: BTreeSet<_> = own.iter().flat_map(|change| change.paths()).collect();
        let mut compared = Vec::from_iter(changed);
        let uncompared = compared.split_off(compared.len().min(MAX_COMPARED_FILES));

        let mut seeds = Seeds::new(&project);
        let work = Work::new(&project, self.changes);
        Edits::of_changes(&project, &work, &own, &compared)
            .iter()
            .for_each(|it| seeds.add_edit(it));
        self.named.iter().chain(&uncompared).for_each(|path| seeds.add_file(path));
        let seeds = seeds.finish(repo);
        let selection = Selection::new(&project, &seeds, &spread::spread(&project, &seeds.symbols));

        let untracked = if self.named.is_empty() { untracked() } else { Vec::new() };
        let mut notes = selection.notes.clone();
        notes.extend(report::unstored_note(&project, index));
        notes.extend(self.changes.cut().filter(|_| self.named.is_empty()).map(|_| {
            "Not all of the history could be read, so the change may be larger.".to_owned()
        }));
        let answer = Affected {
            schema_version: SCHEMA_VERSION,
            freshness: resolver.freshness(),
            change: (!own.is_empty() || !untracked.is_empty())
                .then(|| Change::new(&project, self.changes, &own, untracked)),
            tests: selection.listed(&project),
            test_file_count: project.graph.test_files().len(),
            notes: notes.iter().map(|note| project.clean(note)).collect(),
            command: (self.question.command)
                .and_then(|(runner, extent)| command::write(&project, &selection, runner, extent)),
            files: selection.files,
            root: repo.root().to_owned(),
        };
        project.verify()?;
        Ok(answer)
    }
}

/// The branch and the uncommitted edits, or else the last commit.
fn own_changes<'a>(changes: &'a Changes) -> Vec<&'a git::Change> {
    let own: Vec<_> = changes.iter().filter(|change| change.origin != Origin::Recent).collect();
    if own.is_empty() { changes.iter().take(1).collect() } else { own }
}

fn tracked_under<'a>(
    workspace: &'a Workspace,
    paths: &[String],
) -> Result<Vec<&'a str>, DiagnoseError> {
    let snapshot = workspace.snapshot();
    let mut found = Vec::new();
    for path in paths {
        let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
        let files = snapshot.get(path).into_iter().chain(snapshot.with_prefix(&folder));
        let count = found.len();
        found.extend(files.map(|file| file.path.as_str()));
        if found.len() == count {
            return Err(DiagnoseError::NotTracked(path.clone()));
        }
    }
    Ok(found)
}
