use super::*;

fn store() -> (tempfile::TempDir, Store) {
    let root = tempfile::tempdir().unwrap();
    let store = Store::logs(root.path());
    (root, store)
}

fn backdate(path: PathBuf, age: Duration) {
    let file = fs::File::options().append(true).create(true).open(path).unwrap();
    file.set_modified(SystemTime::now() - age).unwrap();
}

#[test]
fn reading_creates_nothing() {
    let (root, store) = store();
    assert_eq!(store.find_or_latest(None).unwrap_err().code(), "no-artifact");
    assert_eq!(store.prune(Retention::default()).unwrap(), []);
    assert!(!root.path().join(".reckon").exists());
}

#[test]
fn putting_again_makes_an_entry_the_latest() {
    let (_root, store) = store();
    let first = store.put(b"abc").unwrap();
    assert_eq!(first.prefix(8), "ba7816bf");
    let second = store.put(b"other").unwrap();
    assert_eq!(store.find_or_latest(None).unwrap(), second);
    store.put(b"abc").unwrap();
    assert_eq!(store.find_or_latest(None).unwrap(), first);
    assert_eq!(store.get(&store.find("BA78").unwrap()).unwrap(), b"abc");
}

#[test]
fn bad_ids_are_told_apart() {
    let (_root, store) = store();
    let digits: Vec<_> = (0..17u8).map(|n| store.put(&[n]).unwrap().prefix(1)).collect();
    let shared = digits.iter().find(|d| digits.iter().filter(|e| e == d).count() > 1).unwrap();
    assert_eq!(store.find(shared).unwrap_err().code(), "ambiguous-id");
    assert_eq!(store.find("../x").unwrap_err().code(), "invalid-id");
    assert_eq!(store.find("0123456789").unwrap_err().code(), "artifact-not-found");
    assert_eq!("abc".parse::<ContentId>().unwrap_err().code(), "invalid-id");
}

#[test]
fn damage_is_noticed_and_mended_by_putting_again() {
    let (_root, store) = store();
    let id = store.put(b"whole").unwrap();
    fs::write(store.folder.join(id.to_string()), "wh").unwrap();
    assert_eq!(store.get(&id).unwrap_err().code(), "damaged-artifact");
    store.put(b"whole").unwrap();
    assert_eq!(store.get(&id).unwrap(), b"whole");
}

#[test]
fn an_emptied_ignore_file_is_written_again() {
    let (root, store) = store();
    let ignore = root.path().join(".reckon/.gitignore");
    store.put(b"a").unwrap();
    fs::write(&ignore, "").unwrap();
    store.put(b"b").unwrap();
    assert_eq!(fs::read(ignore).unwrap(), b"*\n");
}

#[test]
fn a_newer_format_is_left_alone() {
    let (_root, store) = store();
    store.put(b"a").unwrap();
    fs::write(store.folder.join(".format"), "2\n").unwrap();
    assert_eq!(store.put(b"b").unwrap_err().code(), "storage-format");
    assert_eq!(store.list().unwrap_err().code(), "storage-format");
}

#[test]
fn prune_goes_by_age_then_size_and_sweeps_abandoned_writes() {
    let (_root, store) = store();
    let ids = ["old", "middle", "new"].map(|text| store.put(text.as_bytes()).unwrap());
    let day = Duration::from_secs(86_400);
    backdate(store.folder.join(ids[0].to_string()), 3 * day);
    backdate(store.folder.join(".tmpKilled"), day);
    backdate(store.folder.join(".tmpActive"), Duration::ZERO);
    let prune = |max_age, max_total_bytes| {
        let removed = store.prune(Retention { max_age, max_total_bytes }).unwrap();
        removed.iter().map(|entry| entry.id).collect::<Vec<_>>()
    };
    assert_eq!(prune(Some(2 * day), None), [ids[0]]);
    assert_eq!(prune(None, Some(8)), [ids[1]]);
    assert!(!store.folder.join(".tmpKilled").exists());
    assert!(store.folder.join(".tmpActive").exists());
}

#[cfg(unix)]
#[test]
fn storage_is_private_and_ignored_by_git() {
    use std::os::unix::fs::PermissionsExt;
    let (root, store) = store();
    let id = store.put(b"a").unwrap();
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&store.folder), mode(&store.folder.join(id.to_string()))), (0o700, 0o600));
    assert_eq!(fs::read(root.path().join(".reckon/.gitignore")).unwrap(), b"*\n");
}

#[cfg(unix)]
#[test]
fn links_are_refused_at_every_level() {
    let id = ContentId::of(b"a");
    for link in [".reckon".into(), ".reckon/output".into(), format!(".reckon/output/{id}")] {
        let ((root, store), elsewhere) = (store(), tempfile::tempdir().unwrap());
        let link = root.path().join(link);
        fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(elsewhere.path(), &link).unwrap();
        assert_eq!(store.get(&id).unwrap_err().code(), "unsafe-storage");
        assert_eq!(store.put(b"a").is_ok(), link.ends_with(id.to_string()));
        assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 0);
    }
}
