//! Which symbols the change touched, and at which lines.

use reckon_indexer::git::{Change, Changes, Edit, Origin};
use reckon_indexer::{FileId, SymbolId};
use rustc_hash::FxHashMap;

use super::model;
use crate::project::Project;

/// Comparing versions is slow, so only this many files are: those nearest the failure.
const MAX_COMPARED_FILES: usize = 60;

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
    files.sort_by(|a, b| b.2.total_cmp(&a.2));
    let skipped_files = crate::fit::keep(&mut files, MAX_COMPARED_FILES);

    let mut symbols = FxHashMap::default();
    for (path, file, _) in files {
        for edit in changes.edits(path) {
            let recency = model::recency(edit.change, has_own_work);
            for (symbol, touch) in by_symbol(project, file, &edit, recency) {
                symbols.entry(symbol).or_insert(touch);
            }
        }
    }
    Touched { symbols, skipped_files }
}

fn by_symbol<'a>(
    project: &Project,
    file: FileId,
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
    let written = edit.lines.iter().cloned().flatten().map(|line| (line, false));
    for (line, is_removal) in written.chain(edit.deletions.iter().map(|&line| (line, true))) {
        let symbol = project.graph.at(file, line);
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
