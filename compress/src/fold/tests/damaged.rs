use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::rank::numbered_patch;
use super::*;
use crate::log::seeded;

#[track_caller]
fn assert_passes_through(input: &str, kind: InputKind) {
    assert_eq!(Input::parse(input).kind(), kind);
    assert_eq!(fold(input, &eager()).text, input);
}

#[test]
fn broken_json_passes_through_whole() {
    let rows = "  {\"identifier\": 1},\n".repeat(9);
    for ending in ["", "]", "{\"a\": tru}]", "{\"a\": 01}]", "{\"a\": \"\\x\"}]", "{}}", "{\"a"] {
        assert_passes_through(&format!("[\n{rows}{ending}"), InputKind::Broken);
    }
    assert_passes_through("", InputKind::Text);
}

#[test]
fn a_broken_patch_passes_through_whole() {
    let whole = patch("a.lock", &["+the same line again\n".repeat(9), "+last\n".into()]);
    for (old, new) in [
        ("+last\n", ""),
        ("+last\n", "+last\n+more\n"),
        ("+1,9", "+1,8"),
        ("+1,9", "+1,10"),
        ("+1,9", "+1,99999999999999999999999"),
        ("+1,9", "+18446744073709551615,9"),
        ("+101,1", "+x"),
        ("+++ b/a.lock\n", ""),
    ] {
        assert_passes_through(&whole.replace(old, new), InputKind::Broken);
    }
}

#[test]
fn nesting_has_a_limit_and_needs_no_stack() {
    let nested = |depth: usize| {
        let cell = "[".repeat(depth - 2) + &"]".repeat(depth - 2);
        array(vec![format!(r#"{{"nested_value":{cell}}}"#); 3])
    };
    assert!(fold(&nested(128), &eager()).text.starts_with("[3]{"));
    assert_passes_through(&nested(129), InputKind::Broken);
    assert_passes_through(&nested(200_000), InputKind::Broken);
}

#[test]
fn a_list_with_a_key_for_each_row_is_not_written_out() {
    let input = array((0..50_000).map(|key| format!(r#"{{"{key}":0}}"#)));
    assert_passes_through(&input, InputKind::Json);
}

fn sample_list() -> String {
    let row = |id| {
        format!(r#"{{"id":{id}.0e1,"status":"é\n","tags":[true,{{}}],"text":"{:60}"}}"#, id % 3)
    };
    array((0..9).map(row))
}

fn fragment() -> impl Strategy<Value = &'static str> {
    select(&[
        "",
        "\n",
        "\r\n",
        " ",
        "\"",
        "\\",
        ",",
        ":",
        "[",
        "]",
        "{",
        "}",
        "-",
        "+",
        "0",
        "9",
        "é",
        "\\u",
        "\\ud800",
        "null",
        "\u{feff}",
        "\0",
        "@@ -1 +1 @@\n",
        "--- a\n+++ b\n",
        "diff --cc x\n",
        "\\ No newline\n",
        "index 1..2\n",
        "... (repeated 3 times)\n",
        "<<ccr:0123456789abcdef01234567>>",
    ])
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn edited_input_keeps_the_invariants(
        mut text in prop_oneof![
            Just(sample_list()),
            Just(format!(r#"{{"items": {}}}"#, sample_list())),
            numbered_patch().prop_map(|patch| format!("diff --git a/x b/x\nindex 1..2\n{patch}")),
        ],
        edits in prop::collection::vec((any::<Index>(), 0..4usize, fragment()), 0..4),
        bare_strings: bool,
        budget_bytes in ByteBudget::MIN..2000,
    ) {
        for (place, removed, fragment) in edits {
            let start = text.floor_char_boundary(place.index(text.len()));
            text.replace_range(start..text.floor_char_boundary(start + removed), fragment);
        }
        invariants::check(&text, &Settings { bare_strings, ..eager() }, budget_bytes);
    }
}
