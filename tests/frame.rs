//! What every command shares: global options, errors and exit statuses.

use std::collections::HashSet;
use std::{env, fs};

use insta::assert_snapshot;

use crate::support::{Sandbox, project_root};

#[test]
fn a_wrong_option_is_json_when_json_was_asked_for() {
    assert_snapshot!(Sandbox::new().reckon(&["--json", "index", "--nope"]), @r#"
    {"error":{"code":"invalid-argument","message":"unexpected argument '--nope' found","hint":"Run the command with --help to see its options."}}
    [exit 2]
    "#);
}

#[test]
#[cfg(unix)]
fn a_missing_folder_is_an_error_with_a_next_step() {
    assert_snapshot!(Sandbox::new().reckon(&["-C", "nowhere", "index"]), @r"
    [stderr]
    error: cannot enter nowhere: No such file or directory (os error 2)
    hint: Name an existing folder with -C.
    [exit 2]
    ");
}

/// The subcommands that a help text lists.
pub(crate) fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help")
}

/// A paragraph of help in which the options that an earlier command had are only named.
fn untold(part: &str, told: &mut HashSet<String>) -> Option<String> {
    // The manual has examples of its own.
    if part.starts_with("Examples:") {
        return None;
    }
    let (mut lines, mut repeated) = (Vec::new(), Vec::new());
    for line in part.lines().filter(|line| !line.starts_with("  help ")) {
        let words: Vec<_> = line.split_whitespace().collect();
        match words.first() {
            Some(name) if name.starts_with('-') && !told.insert(words.join(" ")) => {
                repeated.extend((*name != "-h,").then_some(*name));
            }
            _ => lines.push(line.to_owned()),
        }
    }
    if !repeated.is_empty() && !part.starts_with("Global options:") {
        lines.push(format!("      {}", repeated.join(", ")));
    }
    Some(lines.join("\n")).filter(|text| !text.ends_with(':'))
}

#[test]
fn the_reference_is_the_help_text() {
    const MARK: &str = "<!-- The rest is written by tests/frame.rs. -->\n";
    let sandbox = Sandbox::new();
    let (mut reference, mut pending) = (String::new(), vec![Vec::<String>::new()]);
    let mut told = HashSet::new();
    while let Some(words) = pending.pop() {
        let help = sandbox.run(sandbox.command(&[]).args(&words).arg("-h"), "").success().stdout;
        let below: Vec<_> =
            subcommands(&help).map(|it| [&words[..], &[it.into()]].concat()).collect();
        pending.extend(below.into_iter().rev());
        let parts: Vec<_> =
            help.trim_end().split("\n\n").filter_map(|part| untold(part, &mut told)).collect();
        let title = format!("reckon {}", words.join(" "));
        reference +=
            &format!("\n## {}\n\n```text\n{}\n```\n", title.trim_end(), parts.join("\n\n"));
    }
    let path = project_root().join("docs/commands.md");
    let page = fs::read_to_string(&path).unwrap();
    let current = format!("{}{MARK}{reference}", page.split_once(MARK).unwrap().0);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(page == current, "docs/commands.md is stale: run this test with UPDATE_DOCS=1");
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_values() {
    let sandbox = Sandbox::new();
    let script = sandbox.reckon(&["completions", "bash"]).success().stdout;
    let complete = r#"
        try() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _reckon reckon "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}"; }
        try reckon dia
        try reckon compress diagnose --format s
    "#;
    assert_snapshot!(sandbox.run(&mut sandbox.program("bash"), script + complete), @r"
    diagnose
    sarif
    ");
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let sandbox = Sandbox::broken_shop();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = sandbox.command(&["diagnose", "build.log"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
