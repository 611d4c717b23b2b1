//! The steps of a diagnosis, in order.
//!
//! Git is read on a second thread wherever the step on this one does not need the answer yet.

use std::cell::LazyCell;
use std::panic::resume_unwind;
use std::path::Path;
use std::thread::{self, ScopedJoinHandle};

use reckon_compress::log::{Analysis, Log, analyze};
use reckon_indexer::git::{Changes, GitError};
use reckon_indexer::{Index, Progress, Workspace};
use reckon_resolver::Resolver;

use crate::case::{Case, Work};
use crate::project::Project;
use crate::rank::{self, Model};
use crate::report::{self, Lists};
use crate::run::{self, Run};
use crate::table::Dump;
use crate::{DiagnoseError, Diagnosis, Inputs, Options, evidence, nearby};

/// A diagnosis, with the table that it was ranked by if [`Inputs::dumps_table`] asked for that.
#[derive(Debug)]
#[non_exhaustive]
pub struct Diagnosed {
    /// The result.
    pub diagnosis: Diagnosis,
    /// The features of every candidate.
    pub table: Option<Dump>,
}

/// Ties a log's failures to the repository that holds `dir`, first bringing its graph up to date.
pub fn diagnose(
    dir: &Path,
    log: &Log,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Diagnosis, DiagnoseError> {
    Ok(diagnose_inputs(dir, &Inputs::new(log), options, progress)?.diagnosis)
}

/// [`diagnose`], with everything that is known of the run.
pub fn diagnose_inputs(
    dir: &Path,
    inputs: &Inputs,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Diagnosed, DiagnoseError> {
    let (workspace, analysis) = thread::scope(|scope| {
        let analysis = scope.spawn(|| analyze(inputs.log, options.adapter));
        (Workspace::open(dir, options.refresh), join(analysis))
    });
    let workspace = workspace?;
    let pipeline = Pipeline { workspace: &workspace, inputs, analysis: &analysis, options };
    if inputs.is_hurried {
        let changes = pipeline.read_changes()?;
        let near = nearby::files(workspace.snapshot(), &analysis, &changes);
        let index = Index::of_part(workspace.repo(), workspace.snapshot(), |it| near.contains(it))?;
        return pipeline.run(&index, || Ok(&changes));
    }
    thread::scope(|scope| {
        let reading = scope.spawn(|| pipeline.read_changes());
        let changes = LazyCell::new(|| join(reading));
        workspace.with_index(progress, |index| {
            pipeline.run(index, || changes.as_ref().map_err(|error| error.clone().into()))
        })
    })
}

struct Pipeline<'a> {
    workspace: &'a Workspace,
    inputs: &'a Inputs<'a>,
    analysis: &'a Analysis,
    options: &'a Options,
}

impl<'a> Pipeline<'a> {
    fn read_changes(&self) -> Result<Changes<'a>, GitError> {
        let (since, until) = (self.options.since.as_deref(), self.options.at.as_deref());
        self.workspace
            .repo()
            .changes(self.workspace.snapshot(), since, until)
            .inspect(Work::preload)
    }

    fn run<'c>(
        &self,
        index: &Index,
        changes: impl FnOnce() -> Result<&'c Changes<'c>, DiagnoseError>,
    ) -> Result<Diagnosed, DiagnoseError> {
        let Self { workspace, inputs, analysis, options } = *self;
        let (repo, snapshot) = (workspace.repo(), workspace.snapshot());
        let mut resolving = reckon_resolver::Options::default();
        (resolving.at, resolving.folders) = (options.at.as_deref(), &analysis.checkout_roots);
        let resolver = Resolver::new(repo, snapshot, index, resolving, run::references(analysis))?;
        let project = Project::new(snapshot, &resolver, index, options);
        let run = Run::new(&project, inputs, analysis);
        let lists = Lists::new(&project, &run);

        let paths = lists.location_paths();
        thread::scope(|scope| {
            let untracked = scope.spawn(|| match options.at {
                // What is lying around today says nothing of another commit.
                Some(_) => Vec::new(),
                None => repo.untracked(snapshot, &paths),
            });
            let with_history = if inputs.needs_relations { paths.as_slice() } else { &[] };
            let history = scope.spawn(move || report::recent_commits(workspace, with_history));
            let locations = lists.locations(inputs.needs_relations);

            let work = Work::new(&project, changes()?);
            let case = Case::new(&project, &run, &work, inputs.coverage, || join(untracked));
            let evidence = evidence::gather(&case);
            let ranking = rank::rank(&evidence.table, Model::fitted());
            let suspects = report::suspects(&case, &evidence, &ranking);
            let notes = report::notes(&case, &evidence, &ranking);

            let parts = report::Parts { lists, locations, history: join(history), suspects, notes };
            let diagnosis = report::assemble(workspace, index, inputs, &case, parts);
            project.verify()?;
            Ok(Diagnosed { diagnosis, table: inputs.dumps_table.then(|| evidence.dump()) })
        })
    }
}

pub(crate) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
}
