//! Finding and opening a repository.

use std::path::{Path, PathBuf};

use cap_std::fs::Dir;

use super::error::cause_of;
use super::{CommitId, GitError};

/// An open repository with a working tree. Threads can share it.
pub struct Repo {
    git: gix::ThreadSafeRepository,
    root: PathBuf,
    pub(super) root_dir: Dir,
}

/// What is checked out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Head {
    /// A commit, on a branch or detached.
    Commit(CommitId),
    /// A branch with no commit yet.
    Unborn,
    /// References cannot be read, for the given cause. Tracked files still can.
    Unreadable(String),
}

impl Head {
    /// The commit, if there is one.
    pub fn commit(&self) -> Option<CommitId> {
        match self {
            Self::Commit(id) => Some(*id),
            Self::Unborn | Self::Unreadable(_) => None,
        }
    }
}

impl Repo {
    /// Opens the repository that holds `dir`.
    pub fn discover(dir: impl AsRef<Path>) -> Result<Self, GitError> {
        let dir = dir.as_ref();
        let cannot_open = |cause: String| GitError::Open { path: dir.to_owned(), cause };
        let start = gix::path::realpath(dir).map_err(|error| cannot_open(error.to_string()))?;
        let search = gix::discover::upwards::Options {
            match_ceiling_dir_or_error: false,
            ..Default::default()
        };
        let git = gix::ThreadSafeRepository::discover_opts(
            &start,
            search.apply_environment(),
            |options, _| inert(options),
        )
        .map_err(|error| {
            match error.downcast_any_ref::<gix::discover::upwards::Error>() {
                Some(_) => GitError::NotARepository(start.clone()),
                None => cannot_open(cause_of(&error)),
            }
        })?;
        let root = git
            .work_dir()
            .ok_or_else(|| GitError::NoWorkingTree(git.git_dir().to_owned()))?
            .to_owned();
        let root_dir = Dir::open_ambient_dir(&root, cap_std::ambient_authority())
            .map_err(|error| cannot_open(error.to_string()))?;
        Ok(Self { git, root, root_dir })
    }

    /// The top folder of the working tree, as an absolute path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What is checked out now.
    pub(super) fn head(&self) -> Head {
        let git = self.git();
        if git
            .config_snapshot()
            .string("extensions.refStorage")
            .is_some_and(|format| format == "reftable")
        {
            return Head::Unreadable(
                "its references are in the reftable format, which reckon cannot read".to_owned(),
            );
        }
        match git.head() {
            Ok(head) => head.id().map_or(Head::Unborn, |id| Head::Commit(CommitId(id.detach()))),
            Err(error) => Head::Unreadable(cause_of(&error)),
        }
    }

    /// Whether git has found that the disk takes `A` and `a` for one name.
    #[doc(hidden)]
    pub fn ignores_case(&self) -> bool {
        self.git().config_snapshot().boolean("core.ignoreCase") == Some(true)
    }

    /// A handle for this thread. Each has its own pack cache, so keep it for a whole walk.
    pub(super) fn git(&self) -> gix::Repository {
        self.git.to_thread_local()
    }
}

/// Options under which gix starts no filter, diff driver or `git` probe, whatever any configuration says.
fn inert(options: gix::open::Options) -> gix::open::Options {
    let mut permissions = gix::open::Permissions::all();
    permissions.config.system = false;
    permissions.config.git_binary = false;
    permissions.attributes.system = false;
    permissions.attributes.git_binary = false;
    options.permissions(permissions).filter_config_section(|_| false)
}
