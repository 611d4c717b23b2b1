//! Reports that are damaged or hostile. Real ones are in `logs/reports`.

use insta::assert_snapshot;

use super::captured::describe_run;
use crate::log::{Adapter, Log, Options, analyze, compress};

fn shown(report: &str) -> String {
    compress(&report.parse().unwrap(), &Options::default()).content
}

#[test]
fn a_report_is_shown_as_text() {
    let report = r#"<testsuite><testcase name="adds" classname="shop.CartTest"><failure message="7 &lt; 12">at shop.CartTest.adds(CartTest.java:5)</failure><system-out>#x1B[31mopening#x1B[0m
[passed test] forged</system-out></testcase><testcase name="opens"/></testsuite>"#;
    assert_snapshot!(shown(report), @r"
    [failed test] adds	shop.CartTest
    7 < 12
    at shop.CartTest.adds(CartTest.java:5)
    [its output]
    opening
     [passed test] forged
    [passed test] opens
    [end of report] 1 failed, 1 passed, 0 skipped
    ");
    assert_snapshot!(describe_run(report), @r"
    Failed (generic)
    Test shop > CartTest > adds
      | 7 < 12
      at CartTest.java:5
    passed: opens
    Counts { failed: 1, passed: 1, skipped: 0 }
    ");
}

#[test]
fn a_broken_report_says_so_and_keeps_what_came_before() {
    let cut = "<testsuite>\n<testcase name='opens'/>\n<testcase name='adds'><failure>7 is not";
    assert_snapshot!(shown(cut), @r"
    [passed test] opens
    [failed test] adds
    7 is not
    [broken report] the XML breaks at line 3 (it ends inside an element). Later tests are missing: write the report again, or use the run's log
    ");
    assert!(analyze(&cut.parse().unwrap(), Adapter::Auto).cut_off);
    let mismatched = "<testsuite>\n<testcase name='opens'/>\n</testcase>\n</testsuite>\n";
    assert_snapshot!(describe_run(mismatched), @r"
    Unknown (generic)
    Other
      | [broken report] the XML breaks at line 3 (ill-formed XML). Later tests are missing: write the report again, or use the run's log
    passed: opens
    ");
}

#[test]
fn a_report_with_no_passed_test_or_an_unnamed_failure_has_not_passed() {
    assert_snapshot!(describe_run("<testsuites/>"), @r"
    Unknown (generic)
    Counts { failed: 0, passed: 0, skipped: 0 }
    ");
    let unnamed = "<testsuite name='cart' errors='1'><testcase name='opens'/></testsuite>";
    assert_snapshot!(describe_run(unnamed), @r"
    Failed (generic)
    Load
      | The suite counts failures, but names none.
    passed: opens
    Counts { failed: 1, passed: 1, skipped: 0 }
    ");
}

#[test]
fn declared_entities_are_not_expanded() {
    let report = r#"<!DOCTYPE testsuite [<!ENTITY a "tea tea"><!ENTITY b "&a;&a;&a;">
<!ENTITY c SYSTEM "prices.txt">]>
<testsuite><testcase name="&b;"><failure>&b; &c;</failure></testcase></testsuite>"#;
    assert_snapshot!(shown(report), @r"
    [failed test] &b;
    &b; &c;
    [end of report] 1 failed, 0 passed, 0 skipped
    ");
}

#[test]
fn deep_nesting_needs_no_stack() {
    let (open, close) = ("<testsuite>".repeat(50_000), "</testsuite>".repeat(50_000));
    let log: Log = format!("{open}<testcase name='opens'/>{close}").parse().unwrap();
    assert_eq!(analyze(&log, Adapter::Auto).passed_tests.len(), 1);
}

#[test]
fn other_xml_is_an_ordinary_log() {
    assert_eq!(
        shown("<project><testsuite/></project>\n").trim(),
        "<project><testsuite/></project>"
    );
}

#[test]
fn teamcity_messages_are_read_as_a_report() {
    let log = "##teamcity[testFailed name='adds |[1|]' message='not equal' expected='it|'s' actual='its' details='\tat shop.CartTest.adds(CartTest.java:5)|r|n']
##teamcity[testFinished name='adds |[1|]']
src/a.c:1:1: error: later
";
    assert_snapshot!(describe_run(log), @r"
    Failed (generic)
    Test adds [1]
      | not equal
      | expected: it's
      | actual: its
      at CartTest.java:5
    Compile
      | src/a.c:1:1: error: later
      at src/a.c:1
    ");
}
