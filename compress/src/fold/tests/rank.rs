use insta::assert_snapshot;
use proptest::prelude::*;

use super::*;
use crate::log::seeded;

fn rank(input: &str, rank: RankSettings) -> Folded {
    let noise = PathPatterns::new(&["*.lock"]).unwrap();
    fold(input, &Settings { rank: Some(rank), noise, ..Settings::default() })
}

fn always() -> RankSettings {
    RankSettings { passthrough_lines: 0, ..RankSettings::default() }
}

/// The lines that give the shape of a patch.
fn outline(folded: &Folded) -> String {
    folded.shown().split_inclusive('\n').filter(|line| line.starts_with(['@', 'd'])).collect()
}

fn added(count: usize) -> String {
    long_lines(" context", 2) + &long_lines("+added", count)
}

#[test]
fn the_files_with_most_changes_stay_in_order() {
    let files = [("small", 1), ("tie-1", 2), ("big.lock", 9), ("tie-2", 2), ("big", 3)];
    let input = files.map(|(path, lines)| patch(path, &[added(lines)])).concat();
    let folded = rank(&input, RankSettings { max_files: 2, ..always() });
    assert_snapshot!(outline(&folded), @"
    @@ dropped file small <<ccr:HASH,file,318>> (1 changed lines) @@
    diff --git a/tie-1 b/tie-1
    @@ -1,2 +1,4 @@ fn f()
    diff --git a/big.lock b/big.lock
    @@ offloaded <<ccr:HASH,hunk,798>> (12 lines) @@
    @@ dropped file tie-2 <<ccr:HASH,file,388>> (2 changed lines) @@
    diff --git a/big b/big
    @@ -1,2 +1,5 @@ fn f()
    ");
    assert_eq!(folded.pieces[0], patch("small", &[added(1)]));
}

#[test]
fn the_ends_stay_and_a_priority_line_beats_any_size() {
    let todo = added(0) + "+// ToDo\n";
    let context_only = added(1) + " // TODO\n";
    let reindented = added(0) + "-x\n+ x\n";
    let hunks =
        [added(1), context_only, added(2), added(10), added(30), todo, reindented, added(1)];
    let input = patch("a.rs", &hunks);
    let with_cap =
        |cap| outline(&rank(&input, RankSettings { max_hunks_per_file: cap, ..always() }));
    assert_snapshot!(with_cap(4), @"
    diff --git a/a.rs b/a.rs
    @@ -1,2 +1,3 @@ fn f()
    @@ dropped 2 hunks <<ccr:HASH,hunk,561>> (10 lines) @@
    @@ -301,2 +301,12 @@ fn f()
    @@ dropped 1 hunk <<ccr:HASH,hunk,2293>> (33 lines) @@
    @@ -501,2 +501,3 @@ fn f()
    @@ offloaded <<ccr:HASH,hunk,178>> (5 lines) @@
    @@ -701,2 +701,3 @@ fn f()
    ");
    assert_snapshot!(with_cap(1), @"
    diff --git a/a.rs b/a.rs
    @@ -1,2 +1,3 @@ fn f()
    @@ dropped 5 hunks <<ccr:HASH,hunk,3907>> (60 lines) @@
    @@ offloaded <<ccr:HASH,hunk,178>> (5 lines) @@
    @@ -701,2 +701,3 @@ fn f()
    ");
}

#[test]
fn trimming_between_changes_splits_the_hunk() {
    let context = |name| long_lines(name, 4);
    let body = [context(" front"), "+a\n+b\n".into(), context(" between"), "-c\n".into()].concat();
    let input = patch("a.rs", &[body + &context(" back") + "\\ No newline at end of file\n"]);
    let folded = rank(&input, RankSettings { context_lines: 1, ..always() });
    assert_snapshot!(folded.shown().replace(&".".repeat(60), "..."), @"
    diff --git a/a.rs b/a.rs
    --- a/a.rs
    +++ b/a.rs
    @@ trimmed <<ccr:HASH,ctx,210>> (3 lines) @@
    @@ -4,2 +4,4 @@ fn f()
     front 4 ...
    +a
    +b
     between 1 ...
    @@ trimmed <<ccr:HASH,ctx,144>> (2 lines) @@
    @@ -8,3 +10,2 @@ fn f()
     between 4 ...
    -c
     back 1 ...
    @@ trimmed <<ccr:HASH,ctx,235>> (4 lines) @@
    ");
    assert!(folded.pieces[2].ends_with("No newline at end of file\n"));
}

#[test]
fn a_marker_is_used_only_where_it_is_shorter() {
    let hunk = " one\n two\n three\n-old\n+new\n four\n five\n six\n";
    let input = patch("a.rs", &[hunk; 3]);
    let folded = rank(&input, RankSettings { max_hunks_per_file: 1, ..always() });
    assert_eq!(folded.text, fold(&input, &Settings::default()).text);
}

#[test]
fn short_patches_and_zero_limits_are_not_ranked() {
    let input = patch("a.rs", &[long_lines(" context", 9) + "+a\n"]);
    let lines_after_noise = input.lines().count() - 1;
    let passing = |passthrough_lines| RankSettings { passthrough_lines, ..always() };
    assert_eq!(rank(&input, passing(lines_after_noise - 1)).pieces.len(), 1);
    for settings in [
        passing(lines_after_noise),
        RankSettings { max_files: 0, ..always() },
        RankSettings { max_hunks_per_file: 0, ..always() },
        RankSettings { context_lines: 0, ..always() },
    ] {
        assert_eq!(rank(&input, settings).pieces.len(), 0);
    }
}

#[test]
fn a_file_name_cannot_break_its_line() {
    let odd = patch("x", &[added(1)]).replace("+++ b/x", r#"+++ "b/x\n@@ -1 +1 @@""#);
    let folded = rank(&(odd + &patch("y", &[added(2)])), RankSettings { max_files: 1, ..always() });
    assert!(folded.text.starts_with(r"@@ dropped file x\n@@ -1 +1 @@ <<ccr:"), "{}", folded.text);
}

/// A patch in which every line of a hunk starts by stating its own old and new number.
pub(super) fn numbered_patch() -> impl Strategy<Value = String> {
    let run = (prop::sample::select(&[' ', ' ', '-', '+']), 1..7usize, 0..70usize);
    let hunk = (1..90u32, prop::collection::vec(run, 1..6));
    let file = (any::<bool>(), prop::collection::vec(hunk, 1..6));
    (prop::collection::vec(file, 1..5), any::<bool>()).prop_map(|(files, is_crlf)| {
        let mut text = String::new();
        for (index, (is_noise, hunks)) in files.into_iter().enumerate() {
            let extension = if is_noise && index > 0 { "lock" } else { "rs" };
            text += &patch(&format!("{index}.{extension}"), &[""; 0]);
            let (mut old, mut new) = (0, 0);
            for (gap, runs) in hunks {
                (old, new) = (old + gap, new + gap);
                let (old_start, new_start, mut body) = (old, new, String::new());
                for (sign, count, width) in runs {
                    for _ in 0..count {
                        body += &format!("{sign}{old} {new} {}\n", "x".repeat(width));
                        (old, new) = (old + u32::from(sign != '+'), new + u32::from(sign != '-'));
                    }
                }
                let (old_count, new_count) = (old - old_start, new - new_start);
                text += &format!("@@ -{old_start},{old_count} +{new_start},{new_count} @@\n{body}");
            }
        }
        if is_crlf { text.replace('\n', "\r\n") } else { text }
    })
}

/// `text` with its markers resolved, without the lines that a fold may drop or rewrite.
pub(super) fn restored(text: &str, pieces: &[String]) -> String {
    let mut pieces = pieces.iter();
    let resolve =
        |line: &str| if line.contains("<<ccr:") { pieces.next().unwrap() } else { line }.to_owned();
    let resolved: String = text.split_inclusive('\n').map(resolve).collect();
    let is_content = |line: &&str| !line.starts_with("@@ -") && !line.starts_with("index ");
    resolved.split_inclusive('\n').filter(is_content).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_kept_line_has_its_true_number_and_the_rest_is_behind_markers(
        input in numbered_patch(),
        (max_files, max_hunks_per_file, context_lines) in (1..4usize, 1..5usize, 0..4usize),
    ) {
        let settings = RankSettings { max_files, max_hunks_per_file, context_lines, ..always() };
        let folded = rank(&input, settings);
        prop_assert!(folded.text.len() < input.len());
        prop_assert_eq!(restored(&folded.text, &folded.pieces), restored(&input, &[]));

        let numbers = |line: &str| -> Vec<u32> {
            line.split(|character: char| !character.is_ascii_digit()).flat_map(str::parse).collect()
        };
        let mut lines = folded.text.lines().peekable();
        while let Some(header) = lines.find(|line| line.starts_with("@@ -")) {
            let [mut old, old_count, mut new, new_count] = numbers(header).try_into().unwrap();
            let end = (old + old_count, new + new_count);
            while let Some(line) = lines.next_if(|line| line.starts_with([' ', '-', '+'])) {
                prop_assert_eq!(numbers(line), [old, new]);
                old += u32::from(!line.starts_with('+'));
                new += u32::from(!line.starts_with('-'));
            }
            prop_assert_eq!((old, new), end);
        }
    }
}

#[test]
fn the_guard_refuses_a_lost_line_and_a_wrong_number() {
    let input = patch("a.rs", &[long_lines(" context", 5) + "+a\n+b\n"]);
    let parsed = Input::parse(&input);
    let Rendering { text, pieces } = parsed.fold(&eager(), Markers::Allowed).unwrap();
    let follow = |text: &str| diff::unreached(&input, text, &pieces);
    assert_eq!(follow(&text), Some(""));
    assert_eq!(follow(&text.replace("+b\n", "")), Some("+b\n"));
    assert_eq!(follow(&text.replace("+a\n", "")), None);
    assert_eq!(follow(&text.replace("@@ -5,", "@@ -4,")), None);
}
