//! Commits and the bounded, newest-first walk that every history question uses.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};
use gix::ObjectId;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::error::cause_of;
use super::{CommitId, GitError, Repo};

/// No walk visits more commits than this.
pub(super) const MAX_WALKED_COMMITS: usize = 5_000;

const MAX_SUBJECT_CHARS: usize = 200;

/// What a person needs to recognise a commit.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Commit {
    /// The commit's id.
    #[serde(rename = "commit")]
    pub id: CommitId,
    /// The author's date in UTC, as RFC 3339.
    pub authored_at: String,
    /// The message's first paragraph on one line, not redacted.
    pub subject: String,
}

/// Why a walk ended before the history did.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum HistoryCut {
    /// It reached its limit of commits.
    Limit,
    /// It reached the edge of a shallow clone.
    Shallow,
    /// References, a commit or a tree could not be read.
    Unreadable,
}

/// A commit's place in the graph.
pub(super) struct Node {
    pub(super) tree: ObjectId,
    /// Empty at the edge of a shallow clone.
    pub(super) parents: Vec<ObjectId>,
    pub(super) time: i64,
}

/// Reads each commit once.
pub(super) struct History {
    pub(super) git: gix::Repository,
    shallow_edge: FxHashSet<ObjectId>,
    nodes: FxHashMap<ObjectId, Rc<Node>>,
}

impl History {
    pub(super) fn new(repo: &Repo) -> Self {
        let git = repo.git();
        let shallow = git.shallow_commits().ok().flatten();
        let shallow_edge = shallow.iter().flat_map(|commits| commits.iter().copied()).collect();
        Self { git, shallow_edge, nodes: FxHashMap::default() }
    }

    pub(super) fn is_shallow_edge(&self, id: ObjectId) -> bool {
        self.shallow_edge.contains(&id)
    }

    pub(super) fn node(&mut self, id: ObjectId) -> Result<Rc<Node>, GitError> {
        if let Some(node) = self.nodes.get(&id) {
            return Ok(Rc::clone(node));
        }
        let commit = self.git.find_commit(id)?;
        let parents = if self.is_shallow_edge(id) {
            Vec::new()
        } else {
            commit.parent_ids().map(gix::Id::detach).collect()
        };
        let time = commit.committer().map_or(0, |committer| committer.seconds());
        let node = Rc::new(Node { tree: commit.tree_id()?.detach(), parents, time });
        self.nodes.insert(id, Rc::clone(&node));
        Ok(node)
    }

    pub(super) fn describe(&self, id: ObjectId) -> Result<Commit, GitError> {
        let commit = self.git.find_commit(id)?;
        let seconds = commit.author().map_or(0, |author| author.seconds());
        let authored_at = jiff::Timestamp::from_second(seconds).unwrap_or_default().to_string();
        let encoding = commit.decode()?.encoding.and_then(|label| Encoding::for_label(label));
        let summary = commit.message()?.summary();
        let subject = shortened(&encoding.unwrap_or(UTF_8).decode(&summary).0);
        Ok(Commit { id: CommitId(id), authored_at, subject })
    }

    /// The commit that the user means by `revision`.
    pub(super) fn find(&self, revision: &str) -> Result<CommitId, GitError> {
        let spelled_out = self.with_upstream(revision);
        let commit = self
            .git
            .rev_parse_single(spelled_out.as_deref().unwrap_or(revision))
            .and_then(|id| id.object()?.peel_to_commit());
        commit.map(|commit| CommitId(commit.id)).map_err(|error| GitError::UnknownRevision {
            revision: revision.to_owned(),
            cause: cause_of(&error),
        })
    }

    /// Spells `@{upstream}` out, which gix cannot do with the configuration shut off.
    fn with_upstream(&self, revision: &str) -> Option<String> {
        let (branch, rest) =
            ["@{u}", "@{upstream}"].iter().find_map(|mark| revision.split_once(mark))?;
        let branch = match branch {
            "" | "HEAD" => self.git.head_name().ok()??.shorten().to_string(),
            named => named.to_owned(),
        };
        let config = self.git.config_snapshot();
        let setting =
            |key| Some(config.string(format!("branch.{branch}.{key}").as_str())?.to_string());
        let (remote, merge) = (setting("remote")?, setting("merge")?);
        Some(match merge.strip_prefix("refs/heads/") {
            Some(name) if remote != "." => format!("refs/remotes/{remote}/{name}{rest}"),
            _ => format!("{merge}{rest}"),
        })
    }
}

/// Cuts between words, so that half a credential cannot slip past redaction.
fn shortened(subject: &str) -> String {
    match subject.char_indices().nth(MAX_SUBJECT_CHARS) {
        Some((end, _)) => {
            format!("{}…", subject[..end].trim_end_matches(|c: char| !c.is_whitespace()))
        }
        None => subject.to_owned(),
    }
}

/// Commits in the order of `git log`: the newest first, and equal times as they were queued.
#[derive(Default)]
pub(super) struct Queue {
    heap: BinaryHeap<(i64, Reverse<usize>, ObjectId)>,
    pushed: usize,
}

impl Queue {
    pub(super) fn push(&mut self, id: ObjectId, node: &Node) {
        self.heap.push((node.time, Reverse(self.pushed), id));
        self.pushed += 1;
    }

    pub(super) fn pop(&mut self) -> Option<ObjectId> {
        self.heap.pop().map(|(_, _, id)| id)
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = ObjectId> + '_ {
        self.heap.iter().map(|&(_, _, id)| id)
    }
}
