//! The work that may have broken a build: uncommitted edits, the branch's commits, then recent ones.
//!
//! Listing it reads only commits and trees. Lines are compared later, for the files that matter.

use gix::ObjectId;
use gix::bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::branch::Base;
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
    base: Option<Base>,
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
        let since = since.map(|name| history.find(name).map(|id| (name, id))).transpose()?;
        let until = until.map(|revision| history.find(revision)).transpose()?;
        let versions = Versions::new(self, snapshot);
        let mut changes =
            Changes { repo: self, versions, snapshot, changes: Vec::new(), base: None, cut: None };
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
        changes.put_branch_first();
        Ok(changes)
    }
}

impl Change {
    /// The paths that it touched, as they were named then, sorted.
    #[doc(hidden)]
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.path.as_str())
    }

    /// Whether it touched the file at `path`.
    #[doc(hidden)]
    pub fn touches(&self, path: &str) -> bool {
        Difference::find(&self.files, path).is_some()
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

    /// What the branch was compared with.
    #[doc(hidden)]
    pub fn base(&self) -> Option<&Base> {
        self.base.as_ref()
    }

    /// Why commits that should be listed are not.
    pub fn cut(&self) -> Option<HistoryCut> {
        self.cut
    }

    fn add_commits(
        &mut self,
        history: &mut History,
        head: ObjectId,
        since: Option<(&str, CommitId)>,
    ) -> Result<(), GitError> {
        let found = match since {
            Some((name, id)) => history.branch(Base::Named(name.to_owned()), &[id.0], head)?,
            None => history.current_branch(head)?,
        };
        self.base = found.base;
        self.cut = found.is_cut.then_some(HistoryCut::Limit);
        let mut branch = found.commits;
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
            if let Some(files) = own_differences(history, id, origin)? {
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
            // Before the branch, each merge is one change, so its other parents are not visited.
            let followed = if origin == Origin::Recent { 1 } else { usize::MAX };
            for &parent in history.node(id)?.parents.iter().take(followed) {
                if queued.insert(parent) {
                    queue.push(parent, &*history.node(parent)?);
                }
            }
        }
        Ok(())
    }

    /// The walk goes by date, but a commit of the base may be dated later than the branch's.
    fn put_branch_first(&mut self) {
        self.changes.sort_by_key(|change| change.origin);
        let commits = self.changes.iter_mut().filter(|change| change.commit.is_some());
        (0..).zip(commits).for_each(|(age, change)| change.age = age);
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

/// What the commit itself changed. A root has nothing to differ from. On the branch, a merge is
/// told by the commits that it brings in, unless a shallow clone lacks those.
fn own_differences(
    history: &mut History,
    id: ObjectId,
    origin: Origin,
) -> Result<Option<Vec<Difference>>, GitError> {
    let node = history.node(id)?;
    let Some((&parent, merged)) = node.parents.split_first() else { return Ok(None) };
    if origin == Origin::Branch && !merged.iter().all(|&id| history.is_shallow_edge(id)) {
        return Ok(None);
    }
    let parent_tree = history.node(parent)?.tree;
    let mut files = tree_differences(&history.git, Some(parent_tree), Some(node.tree), |_| true)?;
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(Some(files))
}
