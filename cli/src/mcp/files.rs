//! Opens the files that a caller names, and only those beneath the repository's root.

use std::fs::File;
use std::io;
use std::path::{Component, Path};

use cap_fs_ext::{DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::{Dir, OpenOptions};

use crate::error::{CliError, CliResult};

/// Each component is opened from the handle of its parent, so swapping a folder for a link between
/// a check and the open gains nothing.
pub(super) fn open_beneath(root: &Path, named: &Path) -> CliResult<File> {
    let refuse = |why: &str| {
        let hint = format!(
            "Name a regular file inside {}, with no symlink on the way, or pass its content as `text`.",
            root.display()
        );
        CliError::new("path-refused", format!("cannot read {}: {why}", named.display()), hint)
    };
    let mut names = Vec::new();
    for component in named.strip_prefix(root).unwrap_or(named).components() {
        match component {
            Component::Normal(name) => names.push(name),
            Component::CurDir => {}
            Component::ParentDir => return Err(refuse("the path holds `..`")),
            Component::RootDir | Component::Prefix(_) => {
                return Err(refuse("it is outside the repository"));
            }
        }
    }
    let Some((file_name, folders)) = names.split_last() else {
        return Err(refuse("it is not a regular file"));
    };
    let explain = |parent: &Dir, name, error: io::Error| {
        if parent.symlink_metadata(name).is_ok_and(|metadata| metadata.is_symlink()) {
            refuse("there is a symlink on the way")
        } else {
            refuse(&error.to_string())
        }
    };
    let mut dir = Dir::open_ambient_dir(root, cap_std::ambient_authority())
        .map_err(|error| CliError::io("open", root, &error))?;
    for name in folders {
        dir = dir.open_dir_nofollow(name).map_err(|error| explain(&dir, name, error))?;
    }
    // Without `nonblock`, opening a FIFO would wait for a writer.
    let mut options = OpenOptions::new();
    options.read(true).follow(FollowSymlinks::No).nonblock(true);
    let file =
        dir.open_with(file_name, &options).map_err(|error| explain(&dir, file_name, error))?;
    if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
        return Err(refuse("it is not a regular file"));
    }
    Ok(file.into_std())
}
