//! Where the database lives. A repository must not be able to supply it, or point it elsewhere.

use std::fs;
use std::path::PathBuf;

use reckon_home::FOLDER;

use super::{Result, TrackedFiles};
use crate::error::IndexError;

const DATABASE: &str = ".reckon/index.db";
const JOURNAL: &str = ".reckon/index.db-journal";

/// The database's path, if nothing on the way to it is a link or came with the repository.
pub(super) fn check(tracked: &TrackedFiles) -> Result<PathBuf> {
    let root = tracked.repo.root();
    if tracked.snapshot.has_hidden_file(DATABASE) {
        return Err(IndexError::Storage(format!("{DATABASE} is tracked by git")));
    }
    let is_odd = |name, is_right: fn(&fs::Metadata) -> bool| {
        root.join(name).symlink_metadata().is_ok_and(|it| !is_right(&it))
    };
    if is_odd(FOLDER, fs::Metadata::is_dir) {
        return Err(IndexError::Storage(format!("{FOLDER} is a link or a file, not a folder")));
    }
    match [DATABASE, JOURNAL].into_iter().find(|name| is_odd(name, fs::Metadata::is_file)) {
        Some(name) => Err(IndexError::Storage(format!("{name} is not a regular file"))),
        None => Ok(root.join(DATABASE)),
    }
}

/// As [`check`], creating the folder.
pub(super) fn prepare(tracked: &TrackedFiles) -> Result<PathBuf> {
    let path = check(tracked)?;
    reckon_home::create(tracked.repo.root())
        .map_err(|error| IndexError::Storage(error.to_string()))?;
    Ok(path)
}
