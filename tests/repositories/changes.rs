//! Which change wrote which of today's lines, and where a line of another commit is today.

use reckon_indexer::git::Lost;

use super::{clone, open};
use crate::support::Sandbox;

const CART: &str = "one()\ntwo()\nthree()\nfour()\nfive()\nsix()\n";

fn project() -> Sandbox {
    Sandbox::with_files(&[("cart.js", CART)])
}

fn commit_edit(sandbox: &Sandbox, old: &str, new: &str, subject: &str) -> String {
    sandbox.edit("cart.js", old, new);
    sandbox.commit(subject)
}

#[track_caller]
fn check(sandbox: &Sandbox, expected: &[&str]) {
    check_until(sandbox, None, expected);
}

#[track_caller]
fn check_until(sandbox: &Sandbox, until: Option<&str>, expected: &[&str]) {
    let (repo, snapshot) = open(sandbox);
    let changes = repo.changes(&snapshot, None, until).unwrap();
    let mut found = Vec::new();
    for path in changes.paths() {
        for edit in changes.edits(path) {
            let subject = edit.change.commit.as_ref().map_or("-", |commit| &commit.subject);
            let lines = edit.lines.iter().cloned().flatten().map(|line| format!(" {line}"));
            let gaps = edit.deletions.iter().map(|line| format!(" after {line}"));
            let unknown = (!edit.lines_known).then(|| " unknown".to_owned());
            found.push(format!(
                "{:?} {subject} {path}{}",
                edit.change.origin,
                lines.chain(gaps).chain(unknown).collect::<String>()
            ));
        }
    }
    found.extend(changes.cut().map(|cut| format!("{cut:?}")));
    assert_eq!(found, expected);
}

#[test]
fn lines_are_carried_to_today_and_belong_to_their_last_change() {
    let sandbox = project();
    check(&sandbox, &[]);
    commit_edit(&sandbox, "two()\nthree()", "two(2)\nthree(3)", "Older");
    sandbox.git(&["switch", "-qc", "topic"]);
    commit_edit(&sandbox, "three(3)\nfour()\nfive()\n", "three(4)\nfour()\n", "Newer");
    sandbox.edit("cart.js", "one()", "zero()\none()");
    sandbox.write("tax.js", "a()\nb()\n");
    sandbox.git(&["add", "tax.js"]);
    check(
        &sandbox,
        &[
            "Uncommitted - cart.js 1",
            "Branch Newer cart.js 4 after 5",
            "Recent Older cart.js 3",
            "Uncommitted - tax.js 1 2",
        ],
    );
}

#[test]
fn reformatting_renaming_and_ignored_commits_hide_nothing_and_are_no_evidence() {
    let sandbox = project();
    commit_edit(&sandbox, "two()", "two(a,b)", "Fault");
    commit_edit(&sandbox, "one()\ntwo(a,b)", "  one()\ntwo(\n  a,\n  b,\n)", "Format");
    let ignored = commit_edit(&sandbox, "six()", "six();", "Semicolons");
    sandbox.git(&["mv", "cart.js", "basket.js"]);
    sandbox.edit("basket.js", "four()", "four(4)");
    sandbox.commit("Rename");
    sandbox.write(".git-blame-ignore-revs", format!("# Style\r\n{ignored} # all files\r\n"));
    check(&sandbox, &["Recent Rename basket.js 7", "Recent Fault basket.js 2 3 4 5"]);
}

#[test]
fn what_a_branch_merged_from_the_default_branch_is_not_its_own() {
    let sandbox = project();
    sandbox.git(&["branch", "topic"]);
    commit_edit(&sandbox, "one()", "one(1)", "Theirs");
    sandbox.git(&["switch", "-q", "topic"]);
    commit_edit(&sandbox, "six()", "six(6)", "Ours");
    sandbox.git(&["merge", "-q", "--no-edit", "main"]);
    check(&sandbox, &["Branch Ours cart.js 6", "Recent Theirs cart.js 1"]);
}

#[test]
fn what_came_after_the_logs_commit_is_no_evidence() {
    let sandbox = project();
    commit_edit(&sandbox, "two()", "two(2)", "Fault");
    commit_edit(&sandbox, "one()", "zero()\none()", "Later");
    sandbox.git(&["mv", "cart.js", "basket.js"]);
    check_until(&sandbox, Some("HEAD~"), &["Recent Fault basket.js 3"]);
}

#[test]
fn utf16_is_compared_and_counted_as_text() {
    let utf16 = |text: &str| -> Vec<u8> {
        ["\u{feff}", text].concat().encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let sandbox = project();
    sandbox.write("cart.js", utf16(&CART.replace("two()", "two(2)")));
    check(&sandbox, &["Uncommitted - cart.js 2"]);
    assert_eq!(super::refusal(&sandbox, "cart.js:7"), "line-out-of-range");
}

#[test]
fn the_upstream_can_be_the_base() {
    let origin = project();
    commit_edit(&origin, "one()", "one(1)", "Pushed");
    let sandbox = clone(&origin, &[]);
    commit_edit(&sandbox, "six()", "six(6)", "Unpushed");
    let (repo, snapshot) = open(&sandbox);
    let count = |base| repo.changes(&snapshot, Some(base), None).unwrap().iter().count();
    assert_eq!(["@{u}", "main@{upstream}~"].map(count), [1, 2]);
}

#[test]
fn without_a_readable_commit_unstaged_edits_are_the_change() {
    let sandbox = project();
    sandbox.edit("cart.js", "two()", "two(2)");
    sandbox.git(&["update-ref", "-d", "HEAD"]);
    check(&sandbox, &["Uncommitted - cart.js 2"]);
    sandbox.write(".git/refs/heads/main", "damaged");
    check(&sandbox, &["Uncommitted - cart.js 2", "Unreadable"]);
}

#[test]
fn clones_give_what_they_hold() {
    let origin = project();
    origin.git(&["switch", "-qc", "topic"]);
    commit_edit(&origin, "six()", "six(6)", "Topic");
    origin.git(&["switch", "-qc", "pull", "main"]);
    origin.git(&["merge", "-q", "--no-ff", "-m", "Merge", "topic"]);

    check(&clone(&origin, &["--depth=1"]), &["Shallow"]);
    let pull_request = clone(&origin, &["--depth=2"]);
    pull_request.git(&["switch", "-q", "--detach"]);
    pull_request.git(&["remote", "remove", "origin"]);
    check(&pull_request, &["Branch Merge cart.js 6", "Shallow"]);
    check(&clone(&origin, &["--filter=blob:none"]), &["Recent Merge cart.js unknown"]);
    check(&clone(&origin, &["--filter=tree:0"]), &["Unreadable"]);
}

#[test]
fn a_line_of_another_commit_is_carried_or_reported_lost() {
    let sandbox =
        Sandbox::with_files(&[("cart.js", CART), ("same.js", "a()\n"), ("gone.js", "b()\n")]);
    sandbox.git(&["mv", "cart.js", "basket.js"]);
    sandbox.git(&["rm", "-q", "gone.js"]);
    sandbox.commit("Rename");
    sandbox.write("basket.js", "zero()\r\n  one()\r\ntwo(2)\r\nthree()\r\nfive()\r\nsix()\r\n");

    let (repo, snapshot) = open(&sandbox);
    let past = repo.past(&snapshot, "HEAD~").unwrap();
    assert_eq!(past.paths(), ["cart.js", "gone.js", "same.js"]);
    let lines = [1, 2, 3, 4, 5, 7]
        .map(|line| past.carry("cart.js", Some(line)).map(|(_, line)| line.unwrap()));
    assert_eq!(
        lines,
        [Ok(2), Err(Lost::Line), Ok(4), Err(Lost::Line), Ok(5), Err(Lost::OutOfRange)]
    );
    assert_eq!(past.carry("cart.js", None), Ok(("basket.js".to_owned(), None)));
    assert_eq!(past.carry("same.js", Some(1)), Ok(("same.js".to_owned(), Some(1))));
    assert_eq!(past.carry("gone.js", Some(1)), Err(Lost::File));
    assert_eq!(repo.past(&snapshot, "nowhere").err().unwrap().code(), "unknown-revision");
}

#[test]
fn on_the_default_branch_the_last_merge_is_the_newest_change() {
    let sandbox = project();
    sandbox.git(&["switch", "-qc", "old"]);
    commit_edit(&sandbox, "six()", "six(6)", "Written long ago");
    sandbox.git(&["switch", "-q", "main"]);
    commit_edit(&sandbox, "one()", "one(1)", "Newer");
    sandbox.git(&["merge", "-q", "--no-ff", "-m", "Merge", "old"]);
    check(&sandbox, &["Recent Merge cart.js 6", "Recent Newer cart.js 1"]);
}

#[test]
fn a_trial_merge_is_its_pull_request_whatever_the_base() {
    let sandbox = project();
    sandbox.git(&["switch", "-qc", "request"]);
    commit_edit(&sandbox, "six()", "six(6)", "Request");
    sandbox.git(&["switch", "-qc", "release", "main"]);
    commit_edit(&sandbox, "one()", "one(1)", "Release");
    sandbox.git(&["switch", "-q", "--detach"]);
    sandbox.git(&["merge", "-q", "--no-ff", "-m", "Merge", "request"]);
    sandbox.git(&["update-ref", "refs/remotes/pull/1/merge", "HEAD"]);
    check(&sandbox, &["Branch Request cart.js 6", "Recent Release cart.js 1"]);
    sandbox.git(&["switch", "-qc", "combined"]);
    check(&sandbox, &["Branch Release cart.js 1", "Branch Request cart.js 6"]);
}

#[test]
fn in_a_fork_what_upstream_has_is_not_the_branch() {
    let sandbox = project();
    sandbox.git(&["update-ref", "refs/remotes/origin/main", "HEAD"]);
    commit_edit(&sandbox, "one()", "one(1)", "Theirs");
    sandbox.git(&["update-ref", "refs/remotes/upstream/main", "HEAD"]);
    commit_edit(&sandbox, "six()", "six(6)", "Ours");
    check(&sandbox, &["Branch Ours cart.js 6", "Recent Theirs cart.js 1"]);
}
