//! The last commits of many files in one walk, each list as `git log -- FILE` gives it.

use gix::ObjectId;
use rustc_hash::FxHashMap;

use super::history::{History, MAX_WALKED_COMMITS, Queue};
use super::recent_cache::{RecentCache, Remembered};
use super::tree_diff::tree_differences;
use super::{Commit, GitError, Head, HistoryCut, Repo, Snapshot};

/// A shorter walk is as quick as saving its result.
const MIN_CACHED_WALK: usize = 50;

/// The last commits that touched one file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recent {
    /// The newest first.
    pub commits: Vec<Commit>,
    /// Why there may be others that were not found.
    pub cut: Option<HistoryCut>,
}

impl Repo {
    /// For each of `paths`, in order, its last `count` commits. Renames are not followed.
    pub fn recent_commits(&self, snapshot: &Snapshot, paths: &[&str], count: usize) -> Vec<Recent> {
        let head = match snapshot.head {
            Head::Commit(head) => head,
            Head::Unborn => return vec![Recent::default(); paths.len()],
            Head::Unreadable(_) => {
                return vec![
                    Recent { commits: Vec::new(), cut: Some(HistoryCut::Unreadable) };
                    paths.len()
                ];
            }
        };
        let mut sorted = paths.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        let cache = RecentCache::load(self, snapshot);
        let (found, visited) = Walk::new(History::new(self), &cache, &sorted, count).run(head.0);
        if visited >= MIN_CACHED_WALK {
            let lasting = sorted.iter().zip(&found).filter_map(|(path, recent)| {
                Some((path.to_string(), recent.lasting(head.0, count)?))
            });
            cache.save(self, snapshot, lasting.collect());
        }
        paths
            .iter()
            .filter_map(|path| found.get(sorted.binary_search(path).ok()?).cloned())
            .collect()
    }
}

impl Recent {
    /// `None` if a fetch could change the answer.
    fn lasting(&self, head: ObjectId, count: usize) -> Option<Remembered> {
        matches!(self.cut, None | Some(HistoryCut::Limit)).then(|| Remembered {
            head: head.as_slice().to_vec(),
            count,
            commits: self.commits.iter().map(|commit| commit.id.0.as_slice().to_vec()).collect(),
            reached_limit: self.cut.is_some(),
        })
    }
}

/// Files are numbered by their place in `paths`. Each follows its own route through merges.
struct Walk<'a> {
    history: History,
    paths: &'a [&'a str],
    count: usize,
    /// For each file, what an earlier walk found.
    remembered: Vec<Option<&'a Remembered>>,
    found: Vec<Recent>,
    queue: Queue,
    /// For each queued commit, the files whose route leads to it, in order.
    waiting: FxHashMap<ObjectId, Vec<usize>>,
}

impl<'a> Walk<'a> {
    fn new(history: History, cache: &'a RecentCache, paths: &'a [&'a str], count: usize) -> Self {
        let found = vec![Recent::default(); paths.len()];
        let remembered = paths
            .iter()
            .map(|path| cache.get(path).filter(|earlier| earlier.count == count))
            .collect();
        Self {
            history,
            paths,
            count,
            remembered,
            found,
            queue: Queue::default(),
            waiting: FxHashMap::default(),
        }
    }

    /// Each file's commits, and how many were visited.
    fn run(mut self, head: ObjectId) -> (Vec<Recent>, usize) {
        let every_file: Vec<usize> = (0..self.paths.len()).collect();
        if self.enqueue(head, &every_file).is_err() {
            self.cut(&every_file, HistoryCut::Unreadable);
        }
        let mut visited = 0;
        while let Some(id) = self.queue.pop() {
            let mut files = self.waiting.remove(&id).unwrap_or_default();
            files.retain(|&file| {
                self.found[file].commits.len() < self.count && self.recall(file, id).is_none()
            });
            visited += 1;
            if visited > MAX_WALKED_COMMITS {
                self.cut(&files, HistoryCut::Limit);
            } else if !files.is_empty() && self.visit(id, files.clone()).is_err() {
                self.cut(&files, HistoryCut::Unreadable);
            }
        }
        (self.found, visited)
    }

    /// Completes a file's list from an earlier walk, if that began at `id` and no other route is open.
    fn recall(&mut self, file: usize, id: ObjectId) -> Option<()> {
        let earlier = self.remembered[file].filter(|earlier| earlier.head == id.as_slice())?;
        if self.waiting.values().any(|files| files.binary_search(&file).is_ok()) {
            return None;
        }
        let found = &mut self.found[file];
        let describe =
            |id: &Vec<u8>| self.history.describe(ObjectId::try_from(id.as_slice()).ok()?).ok();
        let older: Option<Vec<Commit>> =
            earlier.commits.iter().take(self.count - found.commits.len()).map(describe).collect();
        found.commits.extend(older?);
        if earlier.reached_limit && found.commits.len() < self.count {
            found.cut.get_or_insert(HistoryCut::Limit);
        }
        Some(())
    }

    /// Git's simplification: a file follows the first parent in which it is the same, and only that
    /// one. If there is none, the commit touched it.
    fn visit(&mut self, id: ObjectId, mut files: Vec<usize>) -> Result<(), GitError> {
        let node = self.history.node(id)?;
        if self.history.is_shallow_edge(id) {
            self.cut(&files, HistoryCut::Shallow);
        }
        if node.parents.is_empty() {
            files = self.differing(None, node.tree, &files)?;
        }
        for &parent in &node.parents {
            let parent_tree = self.history.node(parent)?.tree;
            let differing = self.differing(Some(parent_tree), node.tree, &files)?;
            files.retain(|file| differing.binary_search(file).is_err());
            self.enqueue(parent, &files)?;
            files = differing;
        }
        if files.is_empty() {
            return Ok(());
        }
        let commit = self.history.describe(id)?;
        for &file in &files {
            // With skewed clocks a commit can be reached again after its visit.
            if !self.found[file].commits.contains(&commit) {
                self.found[file].commits.push(commit.clone());
            }
        }
        node.parents.iter().try_for_each(|&parent| self.enqueue(parent, &files))
    }

    fn differing(
        &self,
        old: Option<ObjectId>,
        new: ObjectId,
        files: &[usize],
    ) -> Result<Vec<usize>, GitError> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let first_from =
            |path: &str| files.get(files.partition_point(|&file| self.paths[file] < path)).copied();
        let wanted = |path: &str| {
            first_from(path).is_some_and(|file| {
                if path.ends_with('/') {
                    self.paths[file].starts_with(path)
                } else {
                    self.paths[file] == path
                }
            })
        };
        let differences = tree_differences(&self.history.git, old, Some(new), wanted)?;
        let mut differing: Vec<usize> =
            differences.iter().filter_map(|found| first_from(&found.path)).collect();
        differing.sort_unstable();
        Ok(differing)
    }

    fn enqueue(&mut self, id: ObjectId, files: &[usize]) -> Result<(), GitError> {
        if files.is_empty() {
            return Ok(());
        }
        let node = self.history.node(id)?;
        let waiting = self.waiting.entry(id).or_default();
        if waiting.is_empty() {
            self.queue.push(id, &node);
        }
        waiting.extend(files);
        waiting.sort();
        waiting.dedup();
        Ok(())
    }

    fn cut(&mut self, files: &[usize], cause: HistoryCut) {
        for &file in files {
            self.found[file].cut.get_or_insert(cause);
        }
    }
}
