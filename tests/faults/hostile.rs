//! A repository that tries to make reckon run, read or write what it should not.

use std::fs;
use std::os::unix::fs::symlink;

use super::{DIAGNOSE, LOG, check_diagnosis, check_error, check_right, input_of, project};
use crate::repositories::refusal;
use crate::support::Sandbox;

const PRIVATE: &str = "def total(prices):\n    return 'private'\n";

#[test]
fn a_committed_index_is_neither_believed_nor_changed() {
    let sandbox = project();
    check_diagnosis(&sandbox);
    sandbox.git(&["add", "--force", ".reckon"]);
    sandbox.commit("Commit the index");
    check_diagnosis(&sandbox);
    assert_eq!(sandbox.git(&["status", "--porcelain"]), "");
    check_error(&sandbox.reckon(&["index", "--json"]), "index-storage");
    assert_eq!(sandbox.reckon(&["index", "--check", "--json"]).json()["state"], "missing");
}

#[test]
fn nothing_is_written_through_a_link_in_storage() {
    for (link, target) in [
        (".reckon", ""),
        (".reckon/output", ""),
        (".reckon/.gitignore", "new"),
        (".reckon/index.db", "new"),
        (".reckon/index.db-journal", "new"),
    ] {
        let sandbox = project();
        fs::create_dir_all(sandbox.path(link).parent().unwrap()).unwrap();
        symlink(sandbox.home().join(target), sandbox.path(link)).unwrap();
        sandbox.reckon(&["index"]);
        sandbox.reckon_with_stdin(&["compress", "-"], LOG);
        check_right(sandbox.reckon_with_stdin(&[DIAGNOSE, &["--no-retain"]].concat(), LOG));
        assert_eq!(fs::read_dir(sandbox.home()).unwrap().count(), 0, "{link}");
    }
}

#[test]
fn a_file_or_folder_swapped_for_a_link_is_not_followed() {
    for swapped in ["src/cart.py", "src"] {
        let sandbox = project();
        sandbox.write("src/cart.py", PRIVATE);
        sandbox.git(&["add", "."]);
        let outside = sandbox.home().join("moved");
        fs::rename(sandbox.path(swapped), &outside).unwrap();
        symlink(outside, sandbox.path(swapped)).unwrap();

        assert_eq!(refusal(&sandbox, "src/cart.py:2"), "symlink");
        let output = sandbox.reckon_with_stdin(DIAGNOSE, LOG).success();
        assert!(!output.stdout.contains("private"), "{output}");
    }
}

#[test]
fn a_committed_link_is_refused() {
    let sandbox = project();
    symlink("src/cart.py", sandbox.path("alias.py")).unwrap();
    symlink("src", sandbox.path("source")).unwrap();
    sandbox.commit("Add links");
    for place in ["alias.py:1", "source/cart.py:1"] {
        assert_eq!(refusal(&sandbox, place), "symlink");
    }
}

#[test]
fn a_fifo_in_place_of_any_file_blocks_nothing() {
    let sandbox = project();
    let swapped = ["src/spare.py", "pyproject.toml", "CODEOWNERS", ".git-blame-ignore-revs"];
    swapped.iter().for_each(|path| sandbox.write(path, "# text\n"));
    sandbox.commit("Add files");
    swapped.iter().for_each(|path| fs::remove_file(sandbox.path(path)).unwrap());
    sandbox.run(sandbox.program("mkfifo").args(swapped), "").success();

    assert_eq!(check_diagnosis(&sandbox)["locations"][0]["package"]["problem"], "unreadable");
    assert_eq!(refusal(&sandbox, "src/spare.py:1"), "not-found");
}

/// A blobless clone with an edit, in which git would run a command at every turn. Each creates `~/ran`.
fn trapped(origin: &Sandbox) -> Sandbox {
    origin.write(".gitattributes", "*.py filter=trap diff=trap\n");
    origin.commit("Add attributes");
    let sandbox = crate::repositories::clone(origin, &["--filter=blob:none"]);
    let trap = "touch ~/ran; cat";
    for scope in ["--local", "--global"] {
        for key in [
            "filter.trap.clean",
            "filter.trap.smudge",
            "diff.trap.textconv",
            "diff.trap.command",
            "diff.external",
            "core.pager",
            "remote.origin.uploadpack",
        ] {
            sandbox.git(&["config", scope, key, trap]);
        }
    }
    sandbox.git(&["config", "core.fsmonitor", "touch ~/ran; false"]);
    sandbox.edit("src/till.py", "total(prices)", "total(prices) + 1");
    sandbox
}

const COMMANDS: [&[&str]; 9] = [
    &["index"],
    DIAGNOSE,
    &["diagnose", "-", "--since", "HEAD~2", "--at", "HEAD~2"],
    &["owner", "src/till.py:4"],
    &["owner", "pay", "--depth", "2"],
    &["diagnose", "-", "--baseline", "last"],
    &["affected", "--since", "HEAD~2"],
    &["init", "claude"],
    &["hook"],
];

#[test]
fn no_filter_or_driver_runs() {
    let origin = project();
    let sandbox = trapped(&origin);
    for args in COMMANDS {
        sandbox.reckon_with_stdin(args, input_of(args)).success();
    }
    assert!(!sandbox.home().join("ran").exists());
    sandbox.git(&["status"]);
    assert!(sandbox.home().join("ran").exists(), "git itself should spring the trap");
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs strace"]
fn no_process_starts_and_no_socket_opens() {
    let origin = project();
    let sandbox = trapped(&origin);
    let trace = sandbox.home().join("trace");
    for args in COMMANDS {
        let mut strace = sandbox.program("strace");
        strace.args(["-f", "-qq", "-e", "trace=%process,%network", "-o"]).arg(&trace);
        sandbox.run(strace.arg(crate::support::RECKON).args(args), input_of(args)).success();
        let calls = fs::read_to_string(&trace).unwrap();
        let harmless = |call: &&str| {
            call.contains("CLONE_THREAD") || call.contains(" exit") || call.contains(" resumed>")
        };
        let others: Vec<&str> = calls.lines().filter(|call| !harmless(call)).collect();
        assert!(matches!(others[..], [own] if own.contains("execve(")), "{others:#?}");
    }
}
