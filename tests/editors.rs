//! Terminal links, and the set-ups of docs/editors.md.

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::{Sandbox, documented, path_with_reckon};

/// The target of the first link that `reckon owner` prints.
fn first_link(options: &[&str], variables: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::with_files(&[("é b.py", "x = 1\n")]);
    let mut command = sandbox.command(&[&["owner", "é b.py:1:3"], options].concat());
    let printed = sandbox.run(command.envs(variables.iter().copied()), "").success().to_string();
    printed.split("\x1b]8;;").nth(1).map_or("none", |it| it.split('\x1b').next().unwrap()).into()
}

#[test]
fn links_follow_colour_and_open_the_chosen_editor() {
    let (terminal, variable) = (("TERM_PROGRAM", "vscode"), ("RECKON_EDITOR", "zed"));
    let links = [
        first_link(&["--editor", "idea"], &[]),
        first_link(&["--color=always"], &[("RECKON_EDITOR", "")]),
        first_link(&["--color=always"], &[terminal]),
        first_link(&["--color=always"], &[terminal, variable]),
        first_link(&["--color=always", "--editor", "x://{path}#{line}"], &[terminal, variable]),
    ];
    assert_snapshot!(links.join("\n"), @r"
    none
    file://$ROOT/%C3%A9%20b.py
    vscode://file$ROOT/%C3%A9%20b.py:1:3
    zed://file$ROOT/%C3%A9%20b.py:1:3
    x://$ROOT/%C3%A9%20b.py#1
    ");
}

#[test]
fn json_has_links_once_an_editor_is_named() {
    let sandbox = Sandbox::broken_shop();
    let link = |options: &[&str]| {
        let printed = sandbox.reckon(&[&["diagnose", "build.log", "--json"], options].concat());
        printed.json()["suspects"][0].get("link").cloned()
    };
    let path = sandbox.path("src/shop/pricing.py").display().to_string().replace('\\', "/");
    let expected = format!("cursor://file/{}:10:1", path.trim_start_matches('/'));
    assert_eq!(link(&["--editor", "cursor"]), Some(expected.into()));
    assert_eq!(link(&[]), None);
    assert_snapshot!(sandbox.reckon(&["diagnose", "build.log", "--editor", "nano"]), @r#"
    [stderr]
    error: "nano" is no editor
    hint: use one of vscode, cursor, zed, file, idea, pycharm, webstorm, phpstorm, goland, clion, rider, rubymine, rustrover, or a URL template with {path}
    [exit 2]
    "#);
}

/// Where Vim's cursor lands for the first two entries.
fn jumps_in_vim(sandbox: &Sandbox) -> String {
    let load = documented("editors.md", "vim").remove(0);
    let note = "call writefile([expand('%') .. ' ' .. line('.')], 'jumps', 'a')";
    let mut vim = sandbox.program("vim");
    vim.env("PATH", path_with_reckon()).args(["--clean", "-es"]);
    sandbox.run(&mut vim, format!("{load}{note}\ncnext\n{note}\nqall!\n")).success();
    sandbox.read("jumps")
}

#[test]
#[ignore = "needs Vim"]
fn vim_jumps_to_each_entry() {
    assert_snapshot!(jumps_in_vim(&Sandbox::broken_shop()), @r"
    tests/test_cart.py 16
    src/shop/pricing.py 10
    ");

    let sandbox = Sandbox::with_files(&[("my app/é.py", "def f():\n    g()\n")]);
    let frame = "  File \"my app/é.py\", line 2, in f\n    g()";
    let message = r#"OSError: "a.c" at line 7: b.c:8:9: c.c(10): "d.c", line 11: e.c|12| x"#;
    sandbox.write("build.log", format!("Traceback (most recent call last):\n{frame}\n{message}\n"));
    assert_snapshot!(jumps_in_vim(&sandbox), @r"
    my app/é.py 2
    my app/é.py 2
    ");
}

#[test]
#[ignore = "needs Python"]
fn the_problem_matcher_of_vs_code_reads_every_line() {
    let tasks: Value = serde_json::from_str(&documented("editors.md", "json")[0]).unwrap();
    let task = &tasks["tasks"][0];
    let sandbox = Sandbox::broken_shop();
    let arguments: Vec<_> = task["command"].as_str().unwrap().split(' ').skip(1).collect();
    let printed = sandbox.reckon(&arguments).success().stdout;
    let script =
        "import re, sys\nfor line in sys.stdin: print(*re.match(sys.argv[1], line).groups()[:4])";
    let pattern = task["problemMatcher"]["pattern"]["regexp"].as_str().unwrap();
    let problems = sandbox.run(sandbox.program("python3").args(["-c", script, pattern]), printed);
    let problems = problems.success().stdout;
    assert_snapshot!(problems.lines().take(2).collect::<Vec<_>>().join("\n"), @r"
    tests/test_cart.py 16 1 error
    src/shop/pricing.py 10 1 warning
    ");
}
