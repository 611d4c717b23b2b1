use insta::assert_snapshot;
use proptest::prelude::*;

use super::rank::{numbered_patch, restored};
use super::*;
use crate::log::seeded;

/// Goes through a real store.
fn fit(input: &str, settings: &Settings, bytes: usize) -> (Folded, Option<Overview>) {
    let root = tempfile::tempdir().unwrap();
    let store = PieceStore::new(root.path());
    let fitted = compact_within(input, settings, &store, ByteBudget::new(bytes).unwrap()).unwrap();
    assert!(fitted.text.len() <= bytes);
    assert_eq!(fitted.is_cut, fitted.text.contains("@@ overflow "));
    let pieces: Vec<_> =
        marker::scan(&fitted.text).map(|id| store.get(&id.to_string()).unwrap()).collect();
    let stored = crate::store::Store::new(root.path(), "pieces").list().unwrap();
    assert!(stored.len() <= pieces.len(), "a piece was stored that nothing names");
    (Folded { text: fitted.text.into_owned(), pieces }, fitted.overview)
}

#[test]
fn text_is_collapsed_then_cut_at_a_line() {
    let input = "waiting\n".repeat(100) + &long_lines("step", 5);
    let (folded, overview) = fit(&input, &Settings::default(), 256);
    assert_snapshot!(folded.shown(), @"
    waiting
    ... (repeated 100 times)
    step 1 ............................................................
    @@ overflow <<ccr:HASH,str,272>> (4 lines) @@
    ");
    assert!(folded.pieces[0].starts_with("step 2") && input.ends_with(&folded.pieces[0]));
    assert!(overview.is_none());
}

#[test]
fn a_first_line_that_is_too_long_is_cut_at_a_character() {
    let (folded, _) = fit(&"é".repeat(100), &Settings::default(), 129);
    assert_eq!(folded.text.lines().next().unwrap().to_owned() + &folded.pieces[0], "é".repeat(100));
}

#[test]
fn a_cut_table_has_the_whole_list_behind_its_marker() {
    let input = array((0..99).map(|id| format!(r#"{{"identifier":{id},"name":"number {id}"}}"#)));
    let (folded, _) = fit(&input, &Settings::default(), 180);
    assert_snapshot!(folded.shown(), @r#"
    [99]{identifier:num,name:str}
    0,"""number 0"""
    1,"""number 1"""
    2,"""number 2"""
    @@ overflow <<ccr:HASH,rows,3644>> (1 lines) @@
    "#);
    assert_eq!(folded.pieces, [input]);
}

#[test]
fn json_loses_its_indentation_before_any_content() {
    let input = format!("[{}1]", " ".repeat(200));
    assert_eq!(fit(&input, &Settings::default(), 128).0.text, "[1]");
    assert_eq!(fit(&input, &Settings::default(), 256).0.text, input);
}

#[test]
fn a_cut_patch_lists_its_files_within_caps_of_their_own() {
    let input: String = (0..600).map(|n| patch(&format!("{n}.rs"), &["-a\n+b\n+c\n"])).collect();
    let overview = fit(&input, &Settings::default(), 1000).1.unwrap();
    assert_eq!((overview.files.len(), overview.file_count), (500, 600));
    assert!(overview.stat.starts_with("600 files +1200 -600\n0.rs +2 -1\n"));
    let (listed, last) = (overview.stat.lines().count() - 2, overview.stat.lines().last().unwrap());
    assert_eq!(last, format!("... {} more files", 600 - listed));
    assert!((4000..=4096).contains(&overview.stat.len()));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_cut_patch_loses_no_line(input in numbered_patch(), bytes in ByteBudget::MIN..3000) {
        let (folded, _) = fit(&input, &eager(), bytes);
        prop_assert!(folded.pieces.iter().all(|piece| input.contains(piece)));
        prop_assert_eq!(restored(&folded.text, &folded.pieces), restored(&input, &[]));
    }
}
