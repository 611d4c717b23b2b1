//! Recent commits and branches, against git's own answers on generated histories.

use std::fmt::Write;

use reckon_indexer::git::{HistoryCut, Origin};

use super::{clone, open};
use crate::support::Sandbox;

const FILES: [&str; 7] = ["a", "a.b", "d/a", "d/b", "d/e/a", "d-e/a", "z"];

/// One commit for `git fast-import`. Commits are named by their `mark`, which is also their message.
fn commit(mark: usize, time: usize, parents: &[usize], files: &[(&str, Option<usize>)]) -> String {
    let mut text = format!("commit refs/heads/main\nmark :{mark}\n");
    writeln!(
        text,
        "committer Test <test@example.com> {} +0000\ndata <<END\n{mark}\nEND",
        1_700_000_000 + time
    )
    .unwrap();
    for (parent, keyword) in parents.iter().zip(["from", "merge", "merge"]) {
        writeln!(text, "{keyword} :{parent}").unwrap();
    }
    for (path, content) in files {
        match content {
            Some(content) => {
                writeln!(text, "M 644 inline {path}\ndata <<END\n{content}\nEND").unwrap()
            }
            None => writeln!(text, "D {path}").unwrap(),
        }
    }
    text
}

fn import(sandbox: &Sandbox, commits: &str) {
    sandbox
        .run(sandbox.program("git").args(["fast-import", "--quiet", "--force"]), commits)
        .success();
    sandbox.git(&["reset", "-q", "--hard"]);
}

/// Sixty commits with merges, reverts, deletions and equal times.
fn tangled_history(seed: u64) -> Sandbox {
    let mut state = seed;
    let mut below = |bound: usize| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    let mut commits = commit(1, 0, &[], &FILES.map(|path| (path, Some(0))));
    for mark in 2..=60_usize {
        let mut parents: Vec<usize> =
            (0..=below(3) / 2).map(|_| mark.saturating_sub(1 + below(4)).max(1)).collect();
        parents.dedup();
        let edit = (FILES[below(FILES.len())], Some(below(4)).filter(|&content| content < 3));
        commits += &commit(mark, mark / 3, &parents, &[edit]);
    }
    let sandbox = Sandbox::repository();
    import(&sandbox, &commits);
    sandbox
}

/// Each file's recent subjects, and why the walk stopped if it did.
fn recent(sandbox: &Sandbox, paths: &[&str]) -> Vec<(String, Option<HistoryCut>)> {
    let (repo, snapshot) = open(sandbox);
    let found = repo.recent_commits(&snapshot, paths, 3).into_iter();
    found
        .map(|found| {
            (
                found.commits.iter().map(|commit| &*commit.subject).collect::<Vec<_>>().join("\n"),
                found.cut,
            )
        })
        .collect()
}

#[track_caller]
fn check_against_git_log(sandbox: &Sandbox) {
    let expected = FILES.map(|path| (sandbox.git(&["log", "-3", "--format=%s", "--", path]), None));
    assert_eq!(recent(sandbox, &FILES), expected);
}

#[test]
fn recent_commits_are_those_of_git_log() {
    for seed in 0..8 {
        check_against_git_log(&tangled_history(seed));
    }
}

#[test]
fn remembered_walks_change_no_answer() {
    let sandbox = Sandbox::repository();
    let edit =
        |mark: usize| (FILES[if mark.is_multiple_of(70) { mark / 70 } else { 0 }], Some(mark));
    let mut commits = commit(1, 0, &[], &FILES.map(|path| (path, Some(0))));
    commits.extend((2..=300).map(|mark| commit(mark, mark, &[mark - 1], &[edit(mark)])));
    commits += &commit(301, 100, &[100], &[("z", Some(1))]);
    commits += &commit(302, 302, &[300, 301], &[("z", Some(2))]);
    import(&sandbox, &commits);
    sandbox.write(".reckon/.gitignore", "*");
    for revision in ["main~150", "main~150", "main~1", "main", "main~200", "main"] {
        sandbox.git(&["switch", "-q", "--detach", revision]);
        check_against_git_log(&sandbox);
    }
    let mut saved = std::fs::read(sandbox.path(".reckon/history")).unwrap();
    saved[30] ^= 1;
    sandbox.write(".reckon/history", saved);
    check_against_git_log(&sandbox);
}

#[test]
fn a_branch_is_what_git_lists_since_its_base() {
    for seed in 0..8 {
        let sandbox = tangled_history(seed);
        let (repo, snapshot) = open(&sandbox);
        let changes = repo.changes(&snapshot, Some("HEAD~6"), None).unwrap();
        let mut found: Vec<&str> =
            changes.iter().map(|change| &*change.commit.as_ref().unwrap().subject).collect();
        let listed = sandbox.git(&["log", "--no-merges", "--format=%s", "HEAD~6..HEAD"]);
        let mut expected: Vec<&str> = listed.lines().collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected);
        assert!(changes.iter().all(|change| change.origin == Origin::Branch));
    }
}

#[test]
fn a_walk_says_when_it_stopped() {
    let sandbox = Sandbox::repository();
    let mut commits = commit(1, 0, &[], &[("old", Some(0))]);
    commits.extend(
        (2..=5_010).map(|mark| commit(mark, mark, &[mark - 1], &[("busy", Some(mark % 2))])),
    );
    import(&sandbox, &commits);
    let expected =
        [("5010\n5009\n5008".to_owned(), None), (String::new(), Some(HistoryCut::Limit))];
    assert_eq!(recent(&sandbox, &["busy", "old"]), expected);

    let (repo, snapshot) = open(&sandbox);
    let changes = repo.changes(&snapshot, Some("HEAD~300"), None).unwrap();
    assert_eq!((changes.iter().count(), changes.cut()), (200, Some(HistoryCut::Limit)));

    let shallow = clone(&sandbox, &["--depth=2"]);
    assert_eq!(recent(&shallow, &["busy"]), [("5010\n5009".to_owned(), Some(HistoryCut::Shallow))]);
}

#[test]
fn a_remote_url_loses_its_credentials() {
    let sandbox = Sandbox::repository();
    assert_eq!(open(&sandbox).0.remote_url(), None);
    sandbox.git(&["remote", "add", "fork", "git@git.example.com:me/shop.git"]);
    assert_eq!(open(&sandbox).0.remote_url().unwrap(), "git@git.example.com:me/shop.git");
    sandbox.git(&[
        "remote",
        "add",
        "origin",
        &format!("https://ci:{}@git.example.com/a@b/shop", "x".repeat(8)),
    ]);
    assert_eq!(open(&sandbox).0.remote_url().unwrap(), "https://git.example.com/a@b/shop");
    sandbox.git(&["config", "url.ssh://short.test/.insteadOf", "https://"]);
    sandbox.git(&[
        "config",
        "url.git@long.test:.insteadOf",
        "https://ci:xxxxxxxx@git.example.com/",
    ]);
    assert_eq!(open(&sandbox).0.remote_url().unwrap(), "git@long.test:a@b/shop");
}

#[test]
fn a_subject_is_read_in_the_encoding_that_its_commit_names() {
    let sandbox = Sandbox::with_files(&[("a.py", "x = 1\n")]);
    sandbox.write("message", b"Caf\xe9");
    sandbox.git(&[
        "-c",
        "i18n.commitEncoding=ISO-8859-1",
        "commit",
        "-q",
        "--amend",
        "-F",
        "message",
    ]);
    let owner = sandbox.reckon(&["owner", "a.py:1", "--json"]).success().json();
    assert_eq!(owner["location"]["recent"][0]["subject"], "Café");
}
