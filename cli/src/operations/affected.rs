//! Naming the tests that a change may break.

use std::path::{Component, Path, PathBuf};

use reckon_compress::log::Runner;
use reckon_diagnose::Options;
use reckon_diagnose::affected::{Affected, Extent, Question, affected};
use reckon_indexer::Progress;

use super::files;
use crate::error::{CliError, CliResult};

pub(crate) const DEFAULT_LIMIT: usize = 20;

/// The runners that a command can be written for, by their names in options.
pub(crate) const RUNNERS: [(&str, Runner); 8] = [
    ("pytest", Runner::Pytest),
    ("vitest", Runner::Vitest),
    ("jest", Runner::Jest),
    ("go", Runner::Go),
    ("cargo", Runner::Cargo),
    ("maven", Runner::Maven),
    ("gradle", Runner::Gradle),
    ("dotnet", Runner::Dotnet),
];

#[derive(Debug)]
pub(crate) struct Request {
    /// Files and folders to take as changed, in place of the change.
    pub(crate) paths: Vec<PathBuf>,
    pub(crate) options: Options,
    /// With a limit, a command runs only so many tests. With none, it runs every file.
    pub(crate) limit: Option<usize>,
    pub(crate) runner: Option<String>,
}

/// Relative paths start at `folder`.
pub(crate) fn run(request: Request, folder: &Path, progress: &dyn Progress) -> CliResult<Affected> {
    let Request { paths, mut options, limit, runner } = request;
    if options.since.is_some() && !paths.is_empty() {
        let hint = "Paths stand in for the change, so leave one or the other out.";
        return Err(CliError::usage("both paths and a revision are given", hint));
    }
    options.limit = limit.unwrap_or(DEFAULT_LIMIT);
    let extent = if limit.is_some() { Extent::Tests } else { Extent::Files };
    let question = Question {
        paths: paths.iter().map(|path| from_root(folder, path)).collect(),
        command: runner.as_deref().map(runner_named).transpose()?.map(|runner| (runner, extent)),
    };
    Ok(affected(folder, &question, &options, progress)?)
}

fn runner_named(name: &str) -> CliResult<Runner> {
    let found = RUNNERS.iter().find(|(known, _)| *known == name).map(|&(_, runner)| runner);
    let hint = || format!("Name one of {}.", RUNNERS.map(|(name, _)| name).join(", "));
    found.ok_or_else(|| CliError::usage(format!("{name:?} is no runner"), hint()))
}

/// A path outside the repository stays absolute, and is then refused as untracked.
fn from_root(folder: &Path, path: &Path) -> String {
    let mut whole = PathBuf::new();
    for component in folder.join(path).components() {
        match component {
            Component::ParentDir => drop(whole.pop()),
            component => whole.push(component),
        }
    }
    whole
        .strip_prefix(files::root_of(folder))
        .unwrap_or(&whole)
        .to_string_lossy()
        .replace('\\', "/")
}
