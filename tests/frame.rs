//! What every command shares: global options, errors and exit statuses.

use insta::assert_snapshot;

use crate::support::Sandbox;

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
