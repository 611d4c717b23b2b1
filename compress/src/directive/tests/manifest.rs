use super::*;
use crate::directive::manifest::{Fate, edits};

/// Nodes 1 to 7, of which 2 calls 3 and 4.
fn conversation() -> String {
    let first = "error: \"parse_row\" (cached)\nin C:\\tmp (cached)";
    let steps = [
        user("Fix the build"),
        calls(&[("a", first), ("b", "ok")]),
        assistant("A symbol is missing."),
        user("Thanks"),
        assistant("Welcome."),
    ];
    transcript(Format::OpenAi, &steps)
}

fn describe(transcript: &str, reply: &str) -> String {
    let nodes = Transcript::parse(transcript.as_bytes()).unwrap().nodes;
    let edits = match edits(reply, &nodes) {
        Ok(edits) => edits,
        Err(invalid) => return format!("invalid: {invalid}"),
    };
    let changes = nodes.iter().zip(edits.fates).filter_map(|(node, fate)| match fate {
        Fate::Kept => None,
        Fate::Removed => Some(format!("-{}", node.seq)),
        Fate::Edited(body) => Some(format!("{}=<{body}>", node.seq)),
        Fate::Summary(text) => Some(format!("{}~<{text}>", node.seq)),
    });
    let warnings = edits.warnings.iter().map(|warning| format!("({warning})"));
    changes.chain(warnings).collect::<Vec<_>>().join(" ")
}

/// `{` and `}` stand for the delimiters of a content block.
#[track_caller]
fn check(reply: &str, expected: &str) {
    let reply = reply.replace('{', "\n---content---\n").replace('}', "\n---end---\n");
    assert_eq!(describe(&conversation(), &reply), expected);
}

#[test]
fn operations() {
    check("delete: 1, 5-7", "-1 -5 -6 -7");
    check("\r\n\r\ndelete:6 - 7  \r\n \r\ndelete: 6-7\r\n", "-6 -7");
    check("rewrite: 3{failed\n\n  twice}", "3=<failed\n\n  twice>");
    check("summarize: 2-5 \n{It failed.}", "2~<It failed.> -3 -4 -5");
    check("summarize: 5{Gone.}summarize: 5{Gone.}", "5~<Gone.>");
    check("summarize: 5{delete: 1\n<<NO_CHANGE>>}", "5~<delete: 1\n<<NO_CHANGE>>>");
}

#[test]
fn no_change() {
    for reply in ["", " \n", "<<NO_CHANGE>>", "`<<NO_CHANGE>>`\n", "```\n<<NO_CHANGE>>\n```"] {
        check(reply, "");
    }
    check("Sure! <<NO_CHANGE>>", "invalid: line 1 is not an operation");
    check("delete: 1\n<<NO_CHANGE>>", "invalid: line 2 is not an operation");
}

#[test]
fn fragments() {
    let without_cached = "3=<error: \"parse_row\" \nin C:\\tmp >";
    for fragment in ["\"(cached)\"", "(cached)", "\"(cached)", "\"  (cached)\"  "] {
        check(&format!("delete-text: 3, {fragment}"), without_cached);
    }
    check(r#"delete-text: 3, "\"parse_row\"""#, "3=<error:  (cached)\nin C:\\tmp (cached)>");
    check(r#"delete-text: 3, "\"parse_row\""#, "3=<error:  (cached)\nin C:\\tmp (cached)>");
    check(r#"delete-text: 3, "C:\tmp ""#, "3=<error: \"parse_row\" (cached)\nin (cached)>");
    check("delete-text: 1, Fix the\ndelete-text: 1, the build", "1=<>");
    check("delete-text: 1, user", "(a fragment was not found in node 1, and was skipped)");
    check(
        "delete-text: 6, nope\ndelete-text: 6, s",
        "6=<Thank> (a fragment was not found in node 6, and was skipped)",
    );
}

#[test]
fn syntax_errors_void_the_whole_manifest() {
    let check = |reply: &str, problem: &str| {
        check(&format!("delete: 7\n{reply}"), &format!("invalid: line 2 {problem}"));
    };
    check("Here you go:", "is not an operation");
    check("remove: 1", "is not an operation");
    check("```", "is not an operation");
    check("  delete: 1", "is indented");
    check("---end---", "is a stray delimiter");
    check("delete: 6-5", "has a backwards range");
    for numbers in ["", "1,", "+1", "1 2", "one", "1-2-3", "99999999999999999999999"] {
        check(&format!("delete: {numbers}"), "has something else for a node's number");
    }
    check("rewrite: 5-6{x}", "has something else for a node's number");
    check("summarize: 1, 5{x}", "has something else for a node's number");
    check("delete-text: 1", "has no fragment");
    check("delete-text: 1, \" \"", "has an empty fragment");
    check("rewrite: 1\ndelete: 5", "has no content block");
    check("rewrite: 1{ }", "has an empty content block");
    check("rewrite: 1{x", "has a content block that is not closed");
    check("rewrite: 1{x\nrewrite: 5{y}", "has a content block that is not closed");
}

#[test]
fn numbers_must_be_in_the_chunk() {
    check("delete: 0", "invalid: node 0 is not in the chunk");
    check("delete: 1-4294967295", "invalid: node 4294967295 is not in the chunk");
    let gaps = transcript(Format::Codex, &[user("a"), assistant("b")]).replace('\n', "\n\n");
    assert_eq!(describe(&gaps, "delete: 1-3"), "-1 -3");
    assert_eq!(describe(&gaps, "delete: 1-2"), "invalid: node 2 is not in the chunk");
}

#[test]
fn the_gentler_operation_wins() {
    check(
        "delete: 5-6\nrewrite: 6{Ta}",
        "-5 6=<Ta> (several operations claimed node 6; only rewrite was applied)",
    );
    check(
        "delete: 6\nrewrite: 6{Ta}delete-text: 6, s",
        "6=<Thank> (several operations claimed node 6; only delete-text was applied)",
    );
    check("rewrite: 6{Ta}rewrite: 6{Hi}", "invalid: two operations claim node 6");
    check("summarize: 5-6{x}delete: 6", "invalid: two operations claim node 6");
    check("summarize: 5-6{x}summarize: 6-7{y}", "invalid: two operations claim node 6");
}

#[test]
fn calls_and_results_go_together() {
    let went = |seq| format!("(node {seq} went too, to keep calls and results together)");
    check("delete: 2-4", "-2 -3 -4");
    check("delete: 3", &format!("-2 -3 -4 {} {}", went(2), went(4)));
    check("summarize: 4-5{x}", &format!("2~<x> -3 -4 -5 {} {}", went(2), went(3)));
    check("rewrite: 2{Ran sh.}delete: 3-4", "2=<Ran sh.> -3 -4");
    let parted = |seq| format!("invalid: node {seq} would be parted from its call in node 2");
    check("rewrite: 2{Ran sh.}", &parted(3));
    check("rewrite: 2{Ran sh.}delete: 3", &parted(4));
    check("delete: 2\nrewrite: 4{x}", &parted(3));
    check("summarize: 1-2{x}delete: 3", &parted(4));
}

#[test]
fn parallel_calls_in_nodes_of_their_own_widen_as_one_group() {
    let codex = transcript(Format::Codex, &[calls(&[("a", "1"), ("b", "2")]), assistant("Done")]);
    assert_eq!(describe(&codex, "delete: 1, 3"), "-1 -3");
    assert!(describe(&codex, "delete: 3").starts_with("-1 -2 -3 -4 ("));
}

#[test]
fn widening_never_takes_what_a_person_typed() {
    let list = json!([
        { "role": "assistant", "content": [{ "type": "tool_use", "id": "a", "name": "sh" }] },
        { "role": "user", "content": [
            { "type": "tool_result", "tool_use_id": "a" }, { "type": "text", "text": "Stop!" },
        ] },
    ]);
    let expected = "invalid: node 2 would be parted from its call in node 1";
    assert_eq!(describe(&list.to_string(), "delete: 1"), expected);
}

#[test]
fn a_rewrite_that_grows_is_skipped() {
    // "[user] Thanks" has 13 characters, so 14 are allowed.
    check("rewrite: 6{éééééééééééééé}", "6=<éééééééééééééé>");
    let skipped = |seq| format!("(the rewrite of node {seq} is longer than it, and was skipped)");
    check("rewrite: 6{123456789012345}delete: 7", &format!("-7 {}", skipped(6)));
    check(&format!("rewrite: 2{{{}}}", bulk()), &skipped(2));
    check(
        &format!("rewrite: 2{{{}}}delete: 3-4", bulk()),
        "invalid: node 3 would be parted from its call in node 2",
    );
}

#[test]
fn copied_numbers_labels_and_indents_are_taken_out() {
    check("rewrite: 3{[seq 3] [tool] error\n  in tmp\n    deep}", "3=<error\nin tmp\n  deep>");
    check("rewrite: 3{[tool] error\n  in C:\\tmp (cached)}", "3=<error\nin C:\\tmp (cached)>");
    check("summarize: 5{[seq 5] Gone.}", "5~<Gone.>");
    let code = transcript(Format::OpenAi, &[assistant("Run this:\nif a:\n  b")]);
    let rewrite = "rewrite: 1\n---content---\n[seq 1] [assistant] if a:\n  b\n---end---";
    assert_eq!(describe(&code, rewrite), "1=<if a:\n  b>");
}
