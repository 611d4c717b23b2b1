use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use proptest::prelude::*;

use super::*;
use crate::log::seeded;

fn list_of(texts: &[String]) -> String {
    array(texts.iter().map(|text| serde_json::json!({ "description": text }).to_string()))
}

fn long_texts(seed: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{seed}{number}{}", ".".repeat(200))).collect()
}

fn store_texts(texts: &[String], store: &PieceStore) -> Vec<String> {
    let list = list_of(texts);
    marker::scan(&compact(&list, &Settings::default(), store).text)
        .map(|id| id.to_string())
        .collect()
}

fn stored_files(root: &Path) -> Vec<std::path::PathBuf> {
    let folders = ["pieces", "piece-packs"].map(|name| root.join(".reckon").join(name));
    let entries = folders.iter().flat_map(fs::read_dir).flatten().flatten();
    entries.filter(|entry| entry.file_name().len() == 64).map(|entry| entry.path()).collect()
}

#[test]
fn only_the_printed_rendering_is_stored() {
    let root = tempfile::tempdir().unwrap();
    let store = PieceStore::new(root.path());
    compact(&patch("a.rs", &["+a\n"]), &eager(), &store);
    assert!(!root.path().join(".reckon").exists());

    let rows = long_texts("", 50).into_iter().map(|text| format!(r#"{{"status":0,"a":"{text}"}}"#));
    let input = array(rows);
    let crush =
        Some(CrushSettings { size_threshold_bytes: 0, variance_sigma: 0.0, ..Default::default() });
    let text = compact(&input, &Settings { crush, ..Settings::default() }, &store).text;
    assert_eq!((marker::scan(&text).count(), stored_files(root.path()).len()), (11, 11));
}

#[test]
fn without_a_store_nothing_is_left_out() {
    let root = tempfile::tempdir().unwrap();
    fs::write(root.path().join(".reckon"), "in the way").unwrap();
    let store = PieceStore::new(root.path());
    let input = list_of(&long_texts("", 9));
    let compaction = compact(&input, &eager(), &store);
    assert!(compaction.text.starts_with("[9]{") && !compaction.text.contains("<<ccr:"));
    assert_eq!(compaction.store_error.unwrap().code(), "unsafe-storage");

    let within = |bytes| compact_within(&input, &eager(), &store, ByteBudget::new(bytes).unwrap());
    assert_eq!(within(4000).unwrap().text, compaction.text);
    assert_eq!(within(1000).unwrap_err().code(), "unsafe-storage");
}

#[test]
fn old_pieces_go_only_when_an_age_is_set() {
    let root = tempfile::tempdir().unwrap();
    let store = PieceStore::new(root.path());
    let old =
        [1, 200].map(|count| store_texts(&long_texts(&count.to_string(), count), &store).remove(0));
    let day = Duration::from_secs(86_400);
    for path in stored_files(root.path()) {
        let file = fs::File::options().append(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - 2 * day).unwrap();
    }
    let recent = store_texts(&long_texts("recent", 1), &store).remove(0);
    assert!(old.iter().all(|id| store.get(id).is_ok()));

    store_texts(&long_texts("new", 1), &store.clone().keeping(Some(day)));
    assert_eq!(old.map(|id| store.get(&id).unwrap_err().code()), ["hash-not-found"; 2]);
    assert!(store.get(&recent).is_ok());
}

#[test]
fn a_damaged_pack_is_reported_and_hides_no_other() {
    let root = tempfile::tempdir().unwrap();
    let store = PieceStore::new(root.path());
    let whole = store_texts(&long_texts("whole", 200), &store).remove(0);
    let earlier_files = stored_files(root.path());
    assert_eq!(earlier_files.len(), 2);
    let damaged = store_texts(&long_texts("damaged", 200), &store).remove(0);
    for path in stored_files(root.path()).iter().filter(|path| !earlier_files.contains(path)) {
        fs::write(path, "cut short").unwrap();
    }
    assert_eq!(store.get(&damaged).unwrap_err().code(), "damaged-artifact");
    assert!(store.get(&whole).unwrap().starts_with("whole0"));
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn every_marker_retrieves_its_bytes(seed in "(?s).{0,20}", count in 100..160usize) {
        let root = tempfile::tempdir().unwrap();
        let store = PieceStore::new(root.path());
        let texts = long_texts(&seed, count);
        let ids = store_texts(&texts, &store);
        prop_assert_eq!(ids.iter().map(|id| store.get(id).unwrap()).collect::<Vec<_>>(), texts);
    }
}
