//! What the crate's tests share.

use std::fs;
use std::process::Command;

use proptest::test_runner::{Config, RngSeed, TestRunner};
use reckon_indexer::git::{Repo, Snapshot};

/// A repository in a temporary folder.
pub(crate) struct Project {
    _folder: tempfile::TempDir,
    pub(crate) repo: Repo,
    pub(crate) snapshot: Snapshot,
}

impl Project {
    /// Each file is `path` or `path = content`.
    pub(crate) fn new(files: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for file in files {
            let (path, content) = file.split_once(" = ").unwrap_or((file, ""));
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        for args in [["init", "-q"], ["add", "."]] {
            let mut git = Command::new("git");
            git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
            assert!(git.args(args).current_dir(&folder).status().unwrap().success());
        }
        let repo = Repo::discover(&folder).unwrap();
        Self { snapshot: repo.snapshot().unwrap(), repo, _folder: folder }
    }
}

/// Runs the same cases every time. `PROPTEST_CASES` asks for more of them.
pub(crate) fn seeded() -> TestRunner {
    TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}
