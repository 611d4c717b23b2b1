//! The few files worth parsing when there is no time to index them all.

use reckon_compress::log::Analysis;
use reckon_indexer::git::{Change, Changes, Origin, Snapshot, WorkFile};
use rustc_hash::FxHashSet;

use crate::project::{file_name, folder_of};

/// About half a second's work.
const MAX_BYTES: u64 = 3 << 20;
const MAX_FILES: usize = 400;

/// The files that the failures name, then those of the change, then their neighbours.
pub(crate) fn files<'a>(
    snapshot: &'a Snapshot,
    analysis: &Analysis,
    changes: &Changes,
) -> FxHashSet<&'a str> {
    let mut printed = FxHashSet::default();
    for failure in &analysis.failures {
        let frames = failure.frames.iter().map(|it| &it.frame.path);
        let test_file = failure.test.iter().chain(&failure.suite).filter_map(|it| it.file.as_ref());
        printed.extend(frames.chain(test_file).map(|path| path.replace('\\', "/")));
    }
    let names: FxHashSet<_> = printed.iter().map(|path| file_name(path)).collect();
    let is_named = |file: &&WorkFile| {
        names.contains(file_name(&file.path))
            && printed.iter().any(|path| path.ends_with(&file.path) || file.path.ends_with(path))
    };
    let newest = changes.iter().filter(|it| it.origin != Origin::Recent || it.age == 0);
    let changed = newest.flat_map(Change::paths).filter_map(|path| snapshot.get(path));
    let first: Vec<_> = snapshot.files.iter().filter(is_named).chain(changed).collect();
    let folders: FxHashSet<_> = first.iter().map(|file| folder_of(&file.path)).collect();
    let neighbours = snapshot.files.iter().filter(|file| folders.contains(folder_of(&file.path)));

    let (mut chosen, mut room) = (FxHashSet::default(), MAX_BYTES);
    for file in first.iter().copied().chain(neighbours) {
        if chosen.len() < MAX_FILES && file.size <= room && chosen.insert(file.path.as_str()) {
            room -= file.size;
        }
    }
    chosen
}
