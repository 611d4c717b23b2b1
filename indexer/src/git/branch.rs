//! Which commits belong to the current branch.

use gix::ObjectId;
use rustc_hash::FxHashSet;

use super::history::{History, MAX_WALKED_COMMITS, Queue};
use super::{CommitId, GitError};

/// Where the default branch is looked for. A remote's comes first, so that unpushed commits count as the branch.
const DEFAULT_BRANCHES: [&str; 8] = [
    "refs/remotes/upstream/HEAD",
    "refs/remotes/origin/HEAD",
    "refs/remotes/origin/main",
    "refs/remotes/origin/master",
    "refs/heads/main",
    "refs/heads/master",
    "refs/heads/trunk",
    "refs/heads/develop",
];

impl History {
    pub(super) fn default_branch(&self) -> Option<CommitId> {
        DEFAULT_BRANCHES.iter().find_map(|name| {
            Some(CommitId(self.git.find_reference(*name).ok()?.peel_to_commit().ok()?.id))
        })
    }

    /// The commits of `git log base..head`, and whether the walk got to the end of them.
    pub(super) fn commits_since(
        &mut self,
        base: ObjectId,
        head: ObjectId,
    ) -> Result<(FxHashSet<ObjectId>, bool), GitError> {
        let mut queue = Queue::default();
        let mut queued = FxHashSet::default();
        for id in [base, head] {
            if queued.insert(id) {
                queue.push(id, &*self.node(id)?);
            }
        }
        let mut in_base = FxHashSet::from_iter([base]);
        let mut own = FxHashSet::default();
        let mut oldest_own = i64::MAX;
        for _ in 0..MAX_WALKED_COMMITS {
            let Some(id) = queue.pop() else { return Ok((own, true)) };
            let node = self.node(id)?;
            if in_base.contains(&id) {
                // A commit as old as one of ours may still turn out to descend from it.
                if node.time < oldest_own && queue.ids().all(|id| in_base.contains(&id)) {
                    return Ok((own, true));
                }
                let mut ancestors = node.parents.clone();
                while let Some(ancestor) = ancestors.pop() {
                    in_base.insert(ancestor);
                    if own.remove(&ancestor) {
                        ancestors.extend(&self.node(ancestor)?.parents);
                    }
                }
            } else {
                own.insert(id);
                oldest_own = oldest_own.min(node.time);
            }
            for &parent in &node.parents {
                if queued.insert(parent) {
                    queue.push(parent, &*self.node(parent)?);
                }
            }
        }
        Ok((own, false))
    }
}
