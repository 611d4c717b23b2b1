//! Whole jobs, and failures in no known format.

use insta::assert_snapshot;

use super::{buried, cut, cut_with, repeat};
use crate::log::{Baseline, Exit, Log, Options, Status, compress};

const LINK_CHECK: &str = "\
checking links
2 links are dead
  docs/a.md -> https://gone.test/a
  docs/b.md -> https://gone.test/b
";

#[test]
fn the_failing_step_is_found_under_each_service() {
    for (start, verdict_and_clean_up) in [
        ("##[group]Run ", "##[error]Process completed with exit code 1.\nPost job cleanup.\n"),
        (
            "##[section]Starting: ",
            "##[error]Bash exited with code '1'.\n##[section]Starting: Publish\n",
        ),
        ("$ ", "The command \"./links\" exited with 1.\nstore build cache\n"),
        (
            "Executing \"step_script\" stage ",
            "Running after_script\n{noise}ERROR: Job failed: exit code 1\n",
        ),
        (
            "[Pipeline] sh ",
            "[Pipeline] { (Declarative: Post Actions)\n{noise}ERROR: script returned exit code 1\n",
        ),
    ] {
        let noise = repeat("Error: cannot remove container {n}", 300);
        let log =
            format!("{start}./setup\n{noise}{start}./links\n{LINK_CHECK}{verdict_and_clean_up}");
        let result = cut(&(log.replace("{noise}", &noise) + &noise), 200, 16_384);
        assert!(result.content.contains(&format!("./links\n{LINK_CHECK}")), "{}", result.content);
        assert!(!result.content.contains("container"), "{}", result.content);
        assert_eq!(result.status, Status::Compressed);
    }
}

#[test]
fn a_line_unlike_the_rest_stays_though_it_sounds_harmless() {
    let content = cut(&buried(LINK_CHECK), 200, 16_384).content;
    assert!(content.contains(LINK_CHECK), "{content}");
    assert!(content.lines().count() < 40, "{content}");
}

#[test]
fn a_killed_run_is_told_by_its_end() {
    let log = repeat("tests/test_a.py::test_{n} PASSED", 400) + "tests/test_a.py::test_huge ";
    let exit = Exit { code: None, signal: Some("SIGKILL".into()) };
    let content = cut_with(&log, &Options { exit, ..Options::default() }).content;
    assert!(content.ends_with("test_400 PASSED\ntests/test_a.py::test_huge \n"), "{content}");
}

#[test]
fn a_summary_of_success_does_not_hide_a_later_failure() {
    let log = buried("==== 300 passed in 1.2s ====\n") + "Coverage is 61, below the required 80\n";
    assert!(cut(&log, 10, 4096).content.ends_with("below the required 80\n"));
}

#[test]
fn a_long_line_is_cut_around_its_error() {
    let line = format!("{} error: disk on fire {}\n", "메".repeat(5000), "뉴".repeat(5000));
    let result = cut(&line, 200, 200);
    assert_snapshot!(result.content, @"메메메메메메메메[14949 bytes cut]메메메메메메메메메 error: disk on fire 뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴뉴[14943 bytes cut]");
    assert_eq!((result.status, result.omitted), (Status::Compressed, vec![]));
}

#[test]
fn one_line_of_budget_goes_to_the_error_and_not_to_a_marker() {
    assert_eq!(cut(&buried("error: no disk\n"), 1, 100).content, "error: no disk\n");
}

#[test]
fn no_cut_shows_a_part_of_a_secret() {
    let token = ["gh", "p_", &"Zq7".repeat(12)].concat();
    let fence = |word| format!("-----{word} PRIV{}TE KEY-----\n", 'A');
    let key = fence("BEGIN") + &repeat(&"Zq7".repeat(20), 30) + &fence("END");
    let log =
        format!("error: {} {token} {}\n{key}error: bad key\n", "-".repeat(100), "-".repeat(900));
    for bytes in (20..700).step_by(7) {
        let content = cut(&log, 8, bytes).content;
        assert!(!content.contains("Zq7"), "{content}");
    }
}

#[test]
fn a_green_run_makes_the_line_that_is_new_stand_out() {
    let words = ["port", "tide", "deck", "lane", "fare", "pier", "buoy", "mast", "keel", "hull"];
    let pairs = || words.iter().flat_map(|a| words.iter().map(move |b| (a, b)));
    let alarms: String =
        pairs().map(|(a, b)| format!("error: no {a} {b} probe, going on\n")).collect();
    let chores: String = pairs().map(|(a, b)| format!("{a} {b} is packed\n")).collect();
    let green: Log = [&*alarms, &chores, &chores, &alarms].concat().parse().unwrap();
    let red = [&*alarms, &chores, "the manifest lacks a captain\n", &chores, &alarms].concat();
    let shows_it = |baseline| {
        let options = Options { lines: 30, baseline, ..Options::default() };
        compress(&red.parse().unwrap(), &options).content.contains("lacks a captain")
    };
    assert!(!shows_it(None));
    assert!(shows_it(Some(Baseline::new(&green))));
}

#[test]
fn a_verdict_that_quotes_several_lines_leads_to_its_command() {
    let script = format!("case $JOB in\n{}esac\n", repeat("  job{n}) ./run {n};;", 30));
    let (setup, noise) = (repeat("Error: no cache {n}", 50), repeat("linking part {n}", 200));
    let verdict = format!("The command \"{script}\" exited with 1.\n");
    let log = format!("$ ./setup\n{setup}$ {script}{noise}{LINK_CHECK}{verdict}");
    let content = cut(&log, 20, 2000).content;
    assert!(content.contains(LINK_CHECK) && !content.contains("no cache"), "{content}");
}

#[test]
fn a_warning_is_the_failure_where_warnings_are_errors() {
    let warning = "src/Cart.hs:9:1: Warning:\n    Nothing is done with\n      `total'\n";
    let log = buried(&format!("{warning}{}Failing due to -Werror.\n", repeat("built {n}", 60)));
    let content = cut(&log, 25, 2000).content;
    assert!(content.contains(warning), "{content}");
}

#[test]
fn the_first_of_a_flood_of_failures_in_a_job_is_whole() {
    let report = |name: char| {
        format!(
            "____ test_{name} ____\n\n    def test_{name}():\n        door = open_door()\n>       door.{name}()\nE       AttributeError: no {name} on {}\n\ntest_door.py:{}: AttributeError\n",
            "that door ".repeat(12),
            name as u32,
        )
    };
    let reports: String = ('a'..='z').map(report).collect();
    let log = format!(
        "$ pytest\n=== FAILURES ===\n{reports}=== 26 failed in 1s ===\nThe command \"pytest\" exited with 1.\n"
    );
    let content = cut(&log, 200, 2500).content;
    assert!(content.contains("def test_a():\n        door = open_door()\n>"), "{content}");
}

#[test]
fn a_package_that_is_installed_is_no_test_that_started() {
    let install = "Unpacking curl (7.88.1) ...\nSetting up curl (7.88.1-10) ...\n";
    let log =
        format!("{install}$ make\n{}The command \"make\" exited with 2.\n", buried(LINK_CHECK));
    let content = cut(&log, 20, 2000).content;
    assert!(content.contains(LINK_CHECK) && !content.contains("curl"), "{content}");
}
