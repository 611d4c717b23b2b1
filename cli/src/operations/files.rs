//! The files that a request names.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path};

use reckon_indexer::git;

use crate::error::{CliError, CliResult, NextStep};

/// The folder that holds `.reckon/`: the root of the repository around `folder`, or else `folder`.
pub(crate) fn root_of(folder: &Path) -> &Path {
    folder.ancestors().find(|dir| dir.join(".git").exists()).unwrap_or(folder)
}

/// Opens a file anywhere, where `-` is stdin.
pub(crate) fn open(path: &Path) -> CliResult<Box<dyn Read + Send>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    Ok(Box::new(file.map_err(|error| CliError::io("read", path, &error))?))
}

/// Opens a file only if it is beneath `root`, with no symlink on the way.
pub(crate) fn open_beneath(root: &Path, named: &Path) -> CliResult<File> {
    git::open_beneath(root, beneath(root, named)?).map_err(|error| refusal(root, named, error))
}

/// `named` from `root`, unless it is spelled to lead out of it.
pub(crate) fn beneath<'a>(root: &Path, named: &'a Path) -> CliResult<&'a Path> {
    let relative = dunce::simplified(named).strip_prefix(root).unwrap_or(named);
    for component in relative.components() {
        match component {
            Component::Normal(_) | Component::CurDir => {}
            Component::ParentDir => return Err(refusal(root, named, "the path holds `..`")),
            Component::RootDir | Component::Prefix(_) => {
                return Err(refusal(root, named, "it is outside the repository"));
            }
        }
    }
    Ok(relative)
}

pub(super) fn refusal(root: &Path, named: &Path, why: impl Display) -> CliError {
    let message = format!("cannot read {}: {why}", named.display());
    CliError::new("path-refused", message, "Name a regular file inside the repository.")
        .with_step(NextStep::NameFileInside(root.to_owned()))
}

/// Where a temporary file must be, to be renamed to `path`.
pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
