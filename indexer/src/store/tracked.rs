//! Which tracked files the index should describe, and a digest that tells whether it does.

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use super::Result;
use crate::error::IndexError;
use crate::git::{ReadError, Repo, Snapshot, WorkFile};
use crate::name::Name;

const IGNORE_FILE: &str = ".reckonignore";
const MAX_IGNORE_BYTES: u64 = 1 << 20;

pub(crate) struct TrackedFiles<'r> {
    pub(super) repo: &'r Repo,
    pub(crate) snapshot: &'r Snapshot,
    /// The tracked files that no `.reckonignore` excludes.
    pub(super) files: Vec<&'r WorkFile>,
    pub(super) digest: u64,
}

impl<'r> TrackedFiles<'r> {
    pub(crate) fn new(repo: &'r Repo, snapshot: &'r Snapshot) -> Result<Self> {
        Self::among(repo, snapshot, |_| true)
    }

    pub(crate) fn among(
        repo: &'r Repo,
        snapshot: &'r Snapshot,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let ignores = ignores(repo, snapshot)?;
        let mut files: Vec<_> = snapshot.files.iter().collect();
        files.retain(|file| is_wanted(&file.path) && !is_ignored(&ignores, &file.path));
        let mut digest = Xxh3::new();
        for file in &files {
            digest.update(file.path.as_bytes());
            digest.update(&[0, file.kind as u8]);
            digest.update(file.blob.as_bytes());
        }
        Ok(Self { repo, snapshot, files, digest: digest.digest() })
    }

    pub(super) fn head(&self) -> Option<String> {
        self.snapshot.head.commit().map(|commit| commit.to_string())
    }
}

/// Changes whenever what is at the file's path does.
pub(crate) fn stamp(file: &WorkFile) -> Name {
    Name::default().with_number(xxh3_64_with_seed(file.blob.as_bytes(), file.kind as u64))
}

/// The rules of each folder that has some, deepest first. The root's count even if they are not tracked.
fn ignores<'r>(repo: &Repo, snapshot: &'r Snapshot) -> Result<Vec<(&'r str, Gitignore)>> {
    let nested = snapshot.files.iter().filter_map(|file| file.path.strip_suffix(IGNORE_FILE));
    let mut folders: Vec<_> = nested.filter(|folder| folder.ends_with('/')).chain([""]).collect();
    folders.sort_by_key(|folder| std::cmp::Reverse(folder.len()));
    let mut ignores = Vec::new();
    for folder in folders {
        let path = [folder, IGNORE_FILE].concat();
        let bad = |error: &dyn std::fmt::Display| IndexError::BadIgnore(format!("{path}: {error}"));
        let bytes = match repo.read_path(path.as_ref(), MAX_IGNORE_BYTES) {
            Err(ReadError::Absent) => continue,
            other => other.map_err(|error| bad(&error))?,
        };
        let mut rules = GitignoreBuilder::new(".");
        for (number, line) in (1..).zip(encoding_rs::UTF_8.decode(&bytes).0.lines()) {
            rules
                .add_line(None, line)
                .map_err(|error| bad(&format_args!("line {number}: {error}")))?;
        }
        ignores.push((folder, rules.build().map_err(|error| bad(&error))?));
    }
    Ok(ignores)
}

fn is_ignored(ignores: &[(&str, Gitignore)], path: &str) -> bool {
    let below =
        ignores.iter().filter_map(|(folder, rules)| Some((path.strip_prefix(folder)?, rules)));
    // The matcher panics on an absolute path, which only a crafted git index can hold.
    let verdicts = below.filter(|(inner, _)| !std::path::Path::new(inner).has_root());
    let mut verdicts =
        verdicts.map(|(inner, rules)| rules.matched_path_or_any_parents(inner, false));
    verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
}
