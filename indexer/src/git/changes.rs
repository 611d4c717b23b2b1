//! The work that may have broken a build: uncommitted edits, the branch's commits, then recent ones.
//!
//! Listing it reads only commits and trees. Lines are compared later, for the files that matter.

use gix::ObjectId;
use gix::bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::compare::{Difference, differences};
use super::history::{History, MAX_WALKED_COMMITS, Queue};
use super::tree_diff::tree_differences;
use super::versions::Versions;
use super::{Commit, CommitId, GitError, Head, HistoryCut, Repo, Snapshot};

const MAX_BRANCH_COMMITS: usize = 200;
const MAX_RECENT_COMMITS: usize = 30;
const MAX_IGNORE_LIST_BYTES: u64 = 1 << 20;

/// What changed lately, the newest first.
pub struct Changes<'a> {
    repo: &'a Repo,
    pub(super) versions: Versions<'a>,
    pub(super) snapshot: &'a Snapshot,
    pub(super) changes: Vec<Change>,
    cut: Option<HistoryCut>,
}

/// One commit, or all uncommitted edits.
#[derive(Debug)]
pub struct Change {
    /// How close it is to the work in hand.
    pub origin: Origin,
    /// `None` for uncommitted edits.
    pub commit: Option<Commit>,
    /// How many listed commits are newer.
    pub age: u32,
    /// How many files it touched.
    pub file_count: usize,
    /// Sorted by path.
    pub(super) files: Vec<Difference>,
    /// Listed in `.git-blame-ignore-revs`, or later than the log: only its renames count.
    pub(super) ignored: bool,
}

/// Where a change comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// Edits since `HEAD`, staged or not.
    Uncommitted,
    /// A commit that the base (by default, the default branch) does not have.
    Branch,
    /// One of the last commits before those.
    Recent,
}

impl Repo {
    /// Lists the changes. With `since`, only those after that revision; with `until`, only those that it has.
    pub fn changes<'a>(
        &'a self,
        snapshot: &'a Snapshot,
        since: Option<&str>,
        until: Option<&str>,
    ) -> Result<Changes<'a>, GitError> {
        let mut history = History::new(self);
        let since = since.map(|revision| history.find(revision)).transpose()?;
        let until = until.map(|revision| history.find(revision)).transpose()?;
        let versions = Versions::new(self, snapshot);
        let mut changes =
            Changes { repo: self, versions, snapshot, changes: Vec::new(), cut: None };
        let files = match until {
            Some(until) => differences(&history.git, until, snapshot)?,
            None => snapshot.uncommitted.clone(),
        };
        if !files.is_empty() {
            changes.changes.push(Change {
                origin: Origin::Uncommitted,
                commit: None,
                age: 0,
                file_count: files.len(),
                files,
                ignored: until.is_some(),
            });
        }
        let readable = match until.or(snapshot.head.commit()) {
            Some(head) => changes.add_commits(&mut history, head.0, since).is_ok(),
            None => snapshot.head == Head::Unborn,
        };
        if !readable {
            changes.cut = Some(HistoryCut::Unreadable);
        }
        Ok(changes)
    }
}

impl<'a> Changes<'a> {
    /// Each change, the newest first.
    pub fn iter(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| !change.ignored)
    }

    /// The tracked files that any change touched, sorted.
    pub fn paths(&self) -> Vec<&'a str> {
        // A file that an ignored change added may be an edited one under a new name.
        let touched = self.changes.iter().flat_map(|change| {
            change.files.iter().filter(|file| !change.ignored || file.old.is_none())
        });
        let mut paths: Vec<&str> =
            touched.filter_map(|file| Some(&*self.snapshot.get(&file.path)?.path)).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }

    /// Why commits that should be listed are not.
    pub fn cut(&self) -> Option<HistoryCut> {
        self.cut
    }

    fn add_commits(
        &mut self,
        history: &mut History,
        head: ObjectId,
        since: Option<CommitId>,
    ) -> Result<(), GitError> {
        let mut branch = match since {
            Some(base) => self.branch_commits(history, base, head)?,
            None => self.commits_off_default_branch(history, head)?,
        };
        let ignored = self.ignored_commits(history);
        let (mut branch_room, mut recent_room) =
            (MAX_BRANCH_COMMITS, since.map_or(MAX_RECENT_COMMITS, |_| 0));
        let mut queue = Queue::default();
        queue.push(head, &*history.node(head)?);
        let mut queued = FxHashSet::from_iter([head]);
        let mut age = 0;
        while recent_room > 0 || !branch.is_empty() {
            let Some(id) = queue.pop() else { break };
            let (origin, room) = if branch.remove(&id) {
                (Origin::Branch, &mut branch_room)
            } else {
                (Origin::Recent, &mut recent_room)
            };
            if (origin, *room) == (Origin::Branch, 0) || queued.len() > MAX_WALKED_COMMITS {
                self.cut = Some(HistoryCut::Limit);
                break;
            }
            if *room == 0 {
                continue;
            }
            if history.is_shallow_edge(id) {
                self.cut = Some(HistoryCut::Shallow);
            }
            if let Some(files) = own_differences(history, id)? {
                let (commit, ignored) = (Some(history.describe(id)?), ignored.contains(&id));
                self.changes.push(Change {
                    origin,
                    commit,
                    age,
                    file_count: files.len(),
                    files,
                    ignored,
                });
                age += 1;
                *room -= 1;
            }
            for &parent in &history.node(id)?.parents {
                if queued.insert(parent) {
                    queue.push(parent, &*history.node(parent)?);
                }
            }
        }
        Ok(())
    }

    fn branch_commits(
        &mut self,
        history: &mut History,
        base: CommitId,
        head: ObjectId,
    ) -> Result<FxHashSet<ObjectId>, GitError> {
        let (commits, complete) = history.commits_since(base.0, head)?;
        if !complete {
            self.cut = Some(HistoryCut::Limit);
        }
        Ok(commits)
    }

    fn commits_off_default_branch(
        &mut self,
        history: &mut History,
        head: ObjectId,
    ) -> Result<FxHashSet<ObjectId>, GitError> {
        // CI checks a pull request out as a detached merge into its target, often with no other reference.
        let merged_into = match history.node(head)?.parents[..] {
            [target, _] => Some(CommitId(target)),
            _ => None,
        };
        match history.default_branch().or(merged_into) {
            Some(base) => self.branch_commits(history, base, head),
            None => Ok(FxHashSet::default()),
        }
    }

    fn ignored_commits(&self, history: &History) -> FxHashSet<ObjectId> {
        let configured = history.git.config_snapshot().string("blame.ignoreRevsFile");
        let configured = configured.as_ref().and_then(|path| path.to_str().ok());
        let mut ids = FxHashSet::default();
        for path in configured.into_iter().chain([".git-blame-ignore-revs"]) {
            let list =
                self.repo.read_path(path.as_ref(), MAX_IGNORE_LIST_BYTES).unwrap_or_default();
            let list = encoding_rs::UTF_8.decode(&list).0;
            let entries = list.lines().filter_map(|line| line.split('#').next());
            ids.extend(
                entries.filter_map(|entry| ObjectId::from_hex(entry.trim().as_bytes()).ok()),
            );
        }
        ids
    }
}

/// What the commit itself changed. A root has nothing to differ from, and a merge is told by the
/// commits that it brings in, unless a shallow clone lacks those.
fn own_differences(
    history: &mut History,
    id: ObjectId,
) -> Result<Option<Vec<Difference>>, GitError> {
    let node = history.node(id)?;
    let Some((&parent, merged)) = node.parents.split_first() else { return Ok(None) };
    if !merged.iter().all(|&id| history.is_shallow_edge(id)) {
        return Ok(None);
    }
    let parent_tree = history.node(parent)?.tree;
    let mut files = tree_differences(&history.git, Some(parent_tree), Some(node.tree), |_| true)?;
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Some(files))
}
