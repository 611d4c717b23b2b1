//! Which files differ between a commit and the working tree.

use rustc_hash::{FxHashMap, FxHashSet};

use super::snapshot::printable;
use super::{BlobId, CommitId, FileKind, GitError, Snapshot, WorkFile};

/// One path whose content differs. `None` means that the path does not exist on that side.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Difference {
    pub(super) path: String,
    pub(super) old: Option<BlobId>,
    pub(super) new: Option<BlobId>,
}

impl Difference {
    /// Looks `path` up in a list that is sorted by path.
    pub(super) fn find<'a>(sorted: &'a [Self], path: &str) -> Option<&'a Self> {
        sorted.get(sorted.binary_search_by(|difference| difference.path.as_str().cmp(path)).ok()?)
    }
}

/// The differences from `commit` to the snapshot, sorted by path.
pub(super) fn differences(
    git: &gix::Repository,
    commit: CommitId,
    snapshot: &Snapshot,
) -> Result<Vec<Difference>, GitError> {
    let root = git.find_commit(commit.0)?.tree_id()?.detach();
    let mut found = Vec::new();
    let mut folders = vec![(String::new(), root, snapshot.staged_trees.as_ref())];
    while let Some((prefix, tree_id, staged)) = folders.pop() {
        let files = snapshot.with_prefix(&prefix);
        if staged.is_some_and(|staged| staged.num_entries.is_some() && staged.id == tree_id)
            && !files.iter().any(|file| file.modified)
        {
            continue;
        }
        let children = staged.into_iter().flat_map(|staged| &staged.children);
        let staged_folders: FxHashMap<&[u8], _> =
            children.map(|child| (child.name.as_slice(), child)).collect();
        // A folder's name is kept with its slash, since a file may since have taken its place.
        let mut committed = FxHashSet::default();
        for entry in git.find_tree(tree_id)?.decode()?.entries {
            let path = format!("{prefix}{}", printable(entry.filename));
            if entry.mode.is_tree() {
                let path = path + "/";
                folders.push((
                    path.clone(),
                    entry.oid.to_owned(),
                    staged_folders.get(&**entry.filename).copied(),
                ));
                committed.insert(path);
                continue;
            }
            let (old, new) =
                (Some(BlobId(entry.oid.to_owned())), snapshot.get(&path).and_then(current_blob));
            if old != new {
                found.push(Difference { path: path.clone(), old, new });
            }
            committed.insert(path);
        }
        let added =
            files.iter().filter(|file| !committed.contains(up_to_child(&file.path, prefix.len())));
        found.extend(added.filter_map(|file| {
            Some(Difference { path: file.path.clone(), old: None, new: Some(current_blob(file)?) })
        }));
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}

/// The differences from what is staged to the snapshot, sorted by path.
pub(super) fn unstaged(index: &gix::index::State, snapshot: &Snapshot) -> Vec<Difference> {
    let difference = |file: &WorkFile| Difference {
        path: file.path.clone(),
        old: index.entry_by_path(file.path.as_str().into()).map(|entry| BlobId(entry.id)),
        new: current_blob(file),
    };
    snapshot.files.iter().filter(|file| file.modified).map(difference).collect()
}

fn current_blob(file: &WorkFile) -> Option<BlobId> {
    (file.kind == FileKind::Regular || !file.modified).then_some(file.blob)
}

/// `path` cut after the first component past `start`, with its slash if it is a folder.
fn up_to_child(path: &str, start: usize) -> &str {
    path[start..].find('/').map_or(path, |slash| &path[..=start + slash])
}
