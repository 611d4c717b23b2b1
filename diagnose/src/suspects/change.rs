//! Which symbols the change touched, and at which lines.

use std::cell::OnceCell;

use reckon_indexer::git::{Change, Changes, Edit, Origin};
use reckon_indexer::{FileId, Index, SymbolId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::model;
use crate::project::Project;

/// Comparing versions is slow, so only this many files are: those nearest the failure.
const MAX_COMPARED_FILES: usize = 60;
const MAX_UNREACHED_FILES: usize = 24;
const MAX_PACKAGE_FILES: usize = 40;

/// The edits of one symbol by the newest change that touched it.
pub(super) struct Touch<'a> {
    pub(super) change: &'a Change,
    /// Sorted. Empty if the versions of the file cannot be compared.
    pub(super) lines: Vec<u32>,
    /// Whether the change only removed lines, below each of `lines`.
    pub(super) only_removes: bool,
    pub(super) recency: f32,
}

pub(super) struct Touched<'a> {
    pub(super) symbols: FxHashMap<SymbolId, Touch<'a>>,
    /// How many changed files were not compared.
    pub(super) skipped_files: usize,
}

/// Reads the versions of a small change's files, which `changes` keeps. This needs no graph, so it
/// can run while the index opens.
pub(crate) fn preload(changes: &Changes) {
    let paths: Vec<_> = changes.paths().into_iter().filter(|path| !is_prose(path)).collect();
    if paths.len() <= MAX_COMPARED_FILES {
        paths.into_iter().for_each(|path| drop(changes.edits(path)));
    }
}

/// `nearness` says how directly the failures reach a file.
pub(super) fn touched<'a>(
    project: &Project,
    changes: &'a Changes,
    nearness: &FxHashMap<FileId, f32>,
) -> Touched<'a> {
    let has_own_work = changes.iter().any(|change| change.origin != Origin::Recent);
    let files = changes.paths().into_iter().filter(|path| !is_prose(path));
    let mut files: Vec<_> = files
        .filter_map(|path| {
            let file = project.graph.file(path)?;
            Some((path, file, nearness.get(&file).copied().unwrap_or_default()))
        })
        .collect();
    let uncommitted: FxHashSet<_> = project.snapshot.uncommitted_paths().collect();
    files.sort_by_key(|(path, ..)| !uncommitted.contains(path));
    files.sort_by(|a, b| b.2.total_cmp(&a.2));
    let reached_count = files.partition_point(|&(.., near)| near > 0.0);
    let mut packages = Packages::reached(project, nearness);
    let in_reach = files.iter().filter(|&&(path, _, near)| packages.admit(path, near > 0.0));
    let compared: Vec<_> =
        in_reach.take(MAX_COMPARED_FILES.min(reached_count + MAX_UNREACHED_FILES)).collect();
    let skipped_files = files.len() - compared.len();

    let mut symbols = FxHashMap::default();
    for &(path, file, _) in compared {
        let owners = OnceCell::new();
        for edit in changes.edits(path) {
            let owners = owners.get_or_init(|| project.graph.line_owners(file));
            let recency = model::recency(edit.change, has_own_work);
            for (symbol, touch) in by_symbol(project, file, owners, &edit, recency) {
                symbols.entry(symbol).or_insert(touch);
            }
        }
    }
    Touched { symbols, skipped_files }
}

/// The packages that the failure reaches, by their manifests. In a monorepo, work on others is no evidence.
struct Packages<'a> {
    project: &'a Project<'a>,
    by_folder: FxHashMap<String, Option<String>>,
    /// `None` if the failure leads to no code outside the tests, so that any package may be at fault.
    reached: Option<Vec<Option<String>>>,
}

impl<'a> Packages<'a> {
    fn reached(project: &'a Project, nearness: &FxHashMap<FileId, f32>) -> Self {
        let mut files: Vec<_> = nearness.iter().collect();
        files.sort_by(|a, b| b.1.total_cmp(a.1).then(a.0.cmp(b.0)));
        let paths =
            files.iter().take(MAX_PACKAGE_FILES).map(|(file, _)| project.graph.path(**file));
        let paths: Vec<_> = paths.collect();
        let mut packages = Self { project, by_folder: FxHashMap::default(), reached: None };
        if !paths.iter().all(|path| Index::looks_like_test_code(path)) {
            packages.reached = Some(paths.iter().map(|path| packages.of(path)).collect());
        }
        packages
    }

    /// Whether a changed file may bear on the failure. One that is reached vouches for its package.
    fn admit(&mut self, path: &str, is_reached: bool) -> bool {
        let package = self.of(path);
        let Some(reached) = &mut self.reached else { return true };
        let is_known = reached.contains(&package);
        reached.extend((is_reached && !is_known).then_some(package));
        is_reached || is_known
    }

    fn of(&mut self, path: &str) -> Option<String> {
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        self.by_folder
            .entry(folder.to_owned())
            .or_insert_with(|| self.project.manifest(path))
            .clone()
    }
}

fn by_symbol<'a>(
    project: &Project,
    file: FileId,
    owners: &[SymbolId],
    edit: &Edit<'a>,
    recency: f32,
) -> FxHashMap<SymbolId, Touch<'a>> {
    let blank = || Touch { change: edit.change, lines: Vec::new(), only_removes: true, recency };
    let mut touches = FxHashMap::default();
    if !edit.lines_known {
        let vague =
            || Touch { only_removes: false, recency: recency * model::UNKNOWN_LINES, ..blank() };
        let symbols = project
            .graph
            .in_file(file)
            .filter(|symbol| symbol.kind.is_code())
            .map(|symbol| symbol.id);
        touches.extend(symbols.chain([file.top_level()]).map(|symbol| (symbol, vague())));
    }
    let source = project.source(&project.graph.path(file));
    let written = edit.lines.iter().cloned().flatten().filter(|&line| !source.is_blank(line));
    // A function's last statement may have stood below a blank line, which is now outside it.
    let above =
        edit.deletions.iter().filter_map(|&gap| (1..=gap).rfind(|&it| !source.is_blank(it)));
    for (line, is_removal) in written.map(|it| (it, false)).chain(above.map(|it| (it, true))) {
        let symbol = owners.get(line as usize).copied().unwrap_or(file.top_level());
        let touch = touches.entry(symbol).or_insert_with(blank);
        touch.lines.push(line);
        touch.only_removes &= is_removal;
    }
    touches.values_mut().for_each(|touch| touch.lines.sort_unstable());
    touches
}

fn is_prose(path: &str) -> bool {
    [".md", ".rst", ".adoc", "LICENSE", "CHANGELOG", "AUTHORS", ".log"]
        .iter()
        .any(|end| path.ends_with(end))
}
