//! The shapes that git repositories come in, and what reckon reads from them.

mod changes;
mod history;
mod references;
mod shapes;

use reckon_indexer::git::{Repo, Snapshot};

use crate::support::Sandbox;

fn open(sandbox: &Sandbox) -> (Repo, Snapshot) {
    let repo = Repo::discover(sandbox.root()).unwrap();
    let snapshot = repo.snapshot().unwrap();
    (repo, snapshot)
}

/// A fresh clone of `origin`, over a protocol that honours `--depth` and `--filter`.
pub(crate) fn clone(origin: &Sandbox, options: &[&str]) -> Sandbox {
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let (sandbox, url) = (Sandbox::new(), format!("file://{}", origin.root().display()));
    sandbox.git(&[&["clone", "-q"], options, &[&url, "."]].concat());
    sandbox
}

/// Why `reckon owner` refuses a place.
#[track_caller]
pub(crate) fn refusal(sandbox: &Sandbox, place: &str) -> serde_json::Value {
    let output = sandbox.reckon(&["owner", place, "--json"]);
    assert_eq!(output.status, Some(1), "{output}");
    output.json()["unresolved"]["reason"].take()
}
