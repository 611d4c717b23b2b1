//! Which files differ between two trees.

use std::cmp::Ordering;

use gix::ObjectId;
use gix::objs::tree::EntryRef;
use gix::objs::{FindExt, TreeRefIter};

use super::compare::Difference;
use super::snapshot::printable;
use super::{BlobId, GitError};

/// A few small trees that hold each other many times can describe billions of files.
const MAX_DIFFERING_PATHS: usize = 250_000;

/// The differences from `old` to `new`, in no order. `None` is an empty tree.
///
/// Equal folders are never opened. Nor are those that `wanted` declines: it is asked about each
/// path that differs, a folder's with a final `/`.
pub(super) fn tree_differences(
    git: &gix::Repository,
    old: Option<ObjectId>,
    new: Option<ObjectId>,
    wanted: impl Fn(&str) -> bool,
) -> Result<Vec<Difference>, GitError> {
    let mut found = Vec::new();
    let mut folders = vec![(String::new(), old, new)];
    let (mut old_buffer, mut new_buffer) = (Vec::new(), Vec::new());
    let mut differing = 0;
    while let Some((prefix, old, new)) = folders.pop() {
        let mut olds = entries(git, old, &mut old_buffer)?.peekable();
        let mut news = entries(git, new, &mut new_buffer)?.peekable();
        loop {
            let order = match (olds.peek(), news.peek()) {
                (Some(old), Some(new)) => old.cmp(new),
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            let (old, new) = (olds.next_if(|_| order.is_le()), news.next_if(|_| order.is_ge()));
            let Some(entry) = new.or(old) else { break };
            if old == new {
                continue;
            }
            differing += 1;
            if differing > MAX_DIFFERING_PATHS {
                return Err(GitError::History("a commit changes too many files".to_owned()));
            }
            let (old, new) =
                (old.map(|entry| entry.oid.to_owned()), new.map(|entry| entry.oid.to_owned()));
            let is_folder = entry.mode.is_tree();
            let path =
                [prefix.as_str(), &printable(entry.filename), if is_folder { "/" } else { "" }]
                    .concat();
            match wanted(&path) {
                true if is_folder => folders.push((path, old, new)),
                true => found.push(Difference { path, old: old.map(BlobId), new: new.map(BlobId) }),
                false => {}
            }
        }
    }
    Ok(found)
}

fn entries<'a>(
    git: &gix::Repository,
    tree: Option<ObjectId>,
    buffer: &'a mut Vec<u8>,
) -> Result<impl Iterator<Item = EntryRef<'a>> + use<'a>, GitError> {
    let entries = match tree.filter(|id| !id.is_empty_tree()) {
        Some(id) => git.objects.find_tree_iter(&id, buffer)?,
        None => TreeRefIter::from_bytes(&[], git.object_hash()),
    };
    Ok(entries.map_while(Result::ok))
}
