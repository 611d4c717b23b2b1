//! Opens the files that a caller names, and only those beneath the repository's root.

use std::fs::File;
use std::path::{Component, Path};

use reckon_indexer::git;

use crate::error::{CliError, CliResult};

pub(super) fn open_beneath(root: &Path, named: &Path) -> CliResult<File> {
    let refuse = |why: &str| {
        let hint = format!(
            "Name a regular file inside {}, with no symlink on the way, or pass its content as `text`.",
            root.display()
        );
        CliError::new("path-refused", format!("cannot read {}: {why}", named.display()), hint)
    };
    let relative = named.strip_prefix(root).unwrap_or(named);
    for component in relative.components() {
        match component {
            Component::Normal(_) | Component::CurDir => {}
            Component::ParentDir => return Err(refuse("the path holds `..`")),
            Component::RootDir | Component::Prefix(_) => {
                return Err(refuse("it is outside the repository"));
            }
        }
    }
    git::open_beneath(root, relative).map_err(|error| refuse(&error.to_string()))
}
