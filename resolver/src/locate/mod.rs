//! From a reported path to a tracked path, by what the log and the repository prove.

mod build_output;
mod files;
mod installed;
mod jvm;
mod relative;
mod roots;
mod scope;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::RefCell;

use reckon_indexer::git::{FileKind, ReadError, Repo, Snapshot};
use reckon_paths::external_from;
use rustc_hash::{FxHashMap, FxHashSet};

use self::files::Files;
use self::roots::Roots;
use crate::manifest::Manifests;
use crate::path::{ReportedPath, ancestors, before_suffix, extension, join};
use crate::{Match, Reason, Reference, Refusal};

/// How many distinct references of one log are studied for what they prove about the others.
const MAX_STUDIED_REFERENCES: usize = 10_000;

/// How many tracked files are compared with a log's paths to learn its roots. Thousands can share a name.
const MAX_LEARNING_COMPARISONS: usize = 100_000;

/// After so many comparisons, a name that more than `FEW_NAMESAKES` files share is no longer searched for.
const MAX_COMPARISONS: usize = 5_000_000;
const FEW_NAMESAKES: usize = 4;

/// No file system has longer paths.
const MAX_PATH_BYTES: usize = 4096;

/// A tracked path and what tied it to the reference.
type Located<'a> = Result<(&'a str, Match), Refusal>;

/// What is known about the repository, apart from any log.
pub(crate) struct Layout<'a> {
    repo: &'a Repo,
    snapshot: &'a Snapshot,
    files: Files<'a>,
    pub(crate) manifests: Manifests<'a>,
}

impl<'a> Layout<'a> {
    /// `paths` are sorted, and are those that were tracked when the log was made.
    pub(crate) fn new(repo: &'a Repo, snapshot: &'a Snapshot, paths: Vec<Cow<'a, str>>) -> Self {
        Self {
            repo,
            snapshot,
            files: Files::new(paths, repo.ignores_case()),
            manifests: Manifests::new(repo, snapshot),
        }
    }
}

/// Locates the references of one log.
pub(crate) struct Locator<'a> {
    pub(crate) layout: Layout<'a>,
    roots: Roots,
    /// The repository's folders that the log states as working folders.
    working_folders: Vec<String>,
    /// The packages whose tests ran, as the `./` paths of Rust backtraces show.
    backtrace_folders: FxHashSet<String>,
    /// The places that the log names beyond doubt, among files that share a name.
    witnessed: FxHashMap<String, FxHashSet<Option<u32>>>,
    workspaces: scope::Workspaces,
    jvm_packages: RefCell<FxHashMap<String, Option<String>>>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new<'r>(
        layout: Layout<'a>,
        folders: &[String],
        references: impl IntoIterator<Item = Reference<'r>>,
    ) -> Self {
        let mut seen = FxHashSet::default();
        let studied: Vec<(Reference, ReportedPath)> = (references.into_iter())
            .filter(|reference| reference.path.len() <= MAX_PATH_BYTES)
            .map(|reference| (reference, ReportedPath::parse(reference.path)))
            .filter(|(reference, path)| {
                layout.files.namesake_count(&path.text) > 0 && seen.insert(*reference)
            })
            .take(MAX_STUDIED_REFERENCES)
            .collect();
        let folders = folders
            .iter()
            .filter(|folder| folder.len() <= MAX_PATH_BYTES)
            .take(MAX_STUDIED_REFERENCES);
        let folders: Vec<ReportedPath> =
            folders.map(|folder| ReportedPath::parse_folder(folder)).collect();

        let scopes = studied.iter().filter_map(|(reference, _)| reference.scope?.folder());
        let stated = distinct_absolute(folders.iter().cloned().chain(scopes));
        let mut paths = distinct_absolute(studied.iter().map(|(_, path)| path.clone()));
        let mut room = MAX_LEARNING_COMPARISONS;
        paths.retain(|path| {
            let left = room.checked_sub(layout.files.namesake_count(&path.text));
            left.inspect(|&left| room = left).is_some()
        });
        let mut locator = Self {
            roots: Roots::learn(&layout, &stated, &paths),
            layout,
            working_folders: Vec::new(),
            backtrace_folders: FxHashSet::default(),
            witnessed: FxHashMap::default(),
            workspaces: scope::Workspaces::default(),
            jvm_packages: RefCell::default(),
        };
        locator.working_folders =
            folders.iter().filter_map(|folder| locator.tracked_folder(folder)).collect();
        locator.working_folders.sort();
        locator.working_folders.dedup();
        locator.gather_witnesses(&studied);
        locator
    }

    pub(crate) fn locate(&self, reference: &Reference) -> Located<'_> {
        if reference.path.len() > MAX_PATH_BYTES {
            return Err(Reason::NotFound.into());
        }
        let path = ReportedPath::parse(reference.path);
        let files = &self.layout.files;
        if files.compared() > MAX_COMPARISONS && files.namesake_count(&path.text) > FEW_NAMESAKES {
            return self.without_search(reference, &path).ok_or_else(|| Reason::Ambiguous.into());
        }
        match reference.jvm_package {
            Some(package) if !path.text.contains('/') => self.jvm_frame(reference, &path, package),
            _ if path.is_absolute() => self.absolute(&path),
            _ => self.relative(reference, &path),
        }
    }

    fn gather_witnesses(&mut self, studied: &[(Reference, ReportedPath)]) {
        let mut witnessed = FxHashMap::<String, FxHashSet<Option<u32>>>::default();
        let mut backtrace_folders = FxHashSet::default();
        for (reference, path) in studied {
            // Leave the references themselves their share.
            if self.layout.files.compared() > MAX_COMPARISONS / 2 {
                break;
            }
            if is_rust_backtrace(path) {
                if let [only] = self.layout.files.ending_in(path)[..] {
                    backtrace_folders.extend(before_suffix(only, &path.text).map(str::to_owned));
                }
            } else if self.layout.files.namesake_count(&path.text) > 1
                && let Ok((file, _)) = self.locate(reference)
            {
                witnessed.entry(file.to_owned()).or_default().extend([reference.line, None]);
            }
        }
        (self.witnessed, self.backtrace_folders) = (witnessed, backtrace_folders);
    }

    /// The file at the very place that the path and its root or folder spell out.
    fn without_search(&self, reference: &Reference, path: &ReportedPath) -> Option<(&str, Match)> {
        let at = |folder, rest, how| Some((self.layout.files.get(&join(folder, rest)?)?, how));
        if path.is_absolute() {
            return self
                .roots
                .over(path)
                .into_iter()
                .find_map(|(base, rest, how)| at(base, rest, how));
        }
        let folders = reference.scope.map(|scope| self.folders_of(scope));
        match folders.as_deref().unwrap_or(&self.working_folders) {
            _ if reference.jvm_package.is_some() => None,
            [] if !path.climbs() => at("", &path.text, Match::Exact),
            [folder] => at(folder, &path.text, Match::Folder),
            _ => None,
        }
    }

    fn absolute(&self, path: &ReportedPath) -> Located<'_> {
        let mounts = self.roots.over(path);
        let tracked = |&(folder, rest, how)| {
            Some((self.layout.files.get_as(&join(folder, rest)?, path)?, how))
        };
        if let Some(found) = mounts.iter().find_map(tracked) {
            return Ok(found);
        }
        if let Some(outside) = self.outside_project(path) {
            return outside;
        }
        match mounts.first() {
            Some((folder, rest, _)) => Err(join(folder, rest)
                .map_or(Reason::Traversal, |path| self.why_missing(&path))
                .into()),
            // Compilers name their own headers from their own folder, as in `/usr/bin/../include/`.
            None if path.climbs() => {
                match join("", &path.text).as_deref().and_then(external_from) {
                    Some(_) => Err(Reason::External.into()),
                    None => Err(Reason::Traversal.into()),
                }
            }
            None => match &self.roots.lone_readings(&self.layout, path)[..] {
                [] if self.roots.are_known() => Err(Reason::External.into()),
                [] => Err(Reason::NotFound.into()),
                [only] => Ok((only.file, Match::Suffix)),
                several => Err(Reason::Ambiguous.about(several.iter().map(|reading| reading.file))),
            },
        }
    }

    /// The verdict on a path in a dependency or a standard library; `None` for any other.
    fn outside_project(&self, path: &ReportedPath) -> Option<Located<'_>> {
        external_from(&path.text)?;
        Some(match self.layout.sources_of_installed(path)[..] {
            [] => Err(Reason::External.into()),
            [only] => Ok((only, Match::InstalledCopy)),
            ref several => Err(Reason::Ambiguous.about(several.iter().copied())),
        })
    }

    /// The one of several fitting files that the log names beyond doubt elsewhere, at the same line.
    fn witness<'f>(&self, candidates: &[&'f str], line: Option<u32>) -> Option<&'f str> {
        let mut seen = candidates
            .iter()
            .filter(|file| self.witnessed.get(**file).is_some_and(|lines| lines.contains(&line)));
        seen.next().filter(|_| seen.next().is_none()).copied()
    }

    /// `None` if nothing fits.
    fn choose<'f>(
        &self,
        candidates: &[&'f str],
        line: Option<u32>,
        how: Match,
    ) -> Option<Located<'f>> {
        Some(match candidates {
            [] => return None,
            [only] => Ok((only, how)),
            several => (self.witness(several, line).map(|file| (file, Match::Corroborated)))
                .ok_or_else(|| Reason::Ambiguous.about(several.iter().copied())),
        })
    }

    /// Why a path inside the repository is not a tracked file.
    fn why_missing(&self, path: &str) -> Reason {
        let holder = ancestors(path)
            .find_map(|folder| self.layout.snapshot.get(folder.trim_end_matches('/')));
        if holder.is_some_and(|file| file.kind == FileKind::Submodule) {
            return Reason::External;
        }
        match self.layout.repo.probe(path) {
            Err(ReadError::Symlink) => Reason::Symlink,
            Ok(()) if self.layout.snapshot.get(path).is_none() => Reason::Untracked,
            _ => Reason::NotFound,
        }
    }
}

/// A Rust backtrace prints paths from the running package's folder, and the compiler from the workspace's.
fn is_rust_backtrace(path: &ReportedPath) -> bool {
    path.dotted && extension(&path.text) == "rs"
}

fn distinct_absolute(paths: impl Iterator<Item = ReportedPath>) -> Vec<ReportedPath> {
    let mut seen = FxHashSet::default();
    paths
        .filter(|path| path.is_absolute() && !path.climbs() && seen.insert(path.text.clone()))
        .collect()
}
