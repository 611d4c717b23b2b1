//! `.reckon/`: private, ignored by git, and never reached through a link.
//!
//! The store of logs and the index both live there and know nothing of each other, so the folder is
//! made here. This crate is plumbing between them, outside the promise of compatibility.
#![doc(hidden)]

mod private;

use std::fs::{self, FileType};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// The folder's name, in the root of a repository.
pub const FOLDER: &str = ".reckon";
/// How the name of a file starts until it is complete.
pub const TEMPORARY: &str = ".tmp";

/// Why a path in the folder cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} is a symbolic link or an unexpected kind of file", path.display())]
    Unsafe { path: PathBuf },
    #[error("cannot use {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
}

/// Creates `root/.reckon/` and its `.gitignore`, where they are missing.
pub fn create(root: &Path) -> Result<(), Error> {
    let home = root.join(FOLDER);
    create_private(&home)?;
    // A power cut can leave the file empty, and git would then offer to commit the logs.
    let ignore = home.join(".gitignore");
    if !exists_as(&ignore, FileType::is_file)?
        || fs::metadata(&ignore).map_err(at(&ignore))?.len() == 0
    {
        write_atomically(&home, ".gitignore", b"*\n")?;
    }
    Ok(())
}

/// Creates one folder that only its owner can enter, unless it is there.
pub fn create_private(path: &Path) -> Result<(), Error> {
    match private::create_folder(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            exists_as(path, FileType::is_dir).map(drop)
        }
        result => result.map(|()| hand_over(path)).map_err(at(path)),
    }
}

/// Gives what root has just made to the owner of its folder. Root often works in another user's
/// checkout, as in a container, and that user could otherwise neither use nor delete it.
pub fn hand_over(path: &Path) {
    #[cfg(unix)]
    if let (Ok(own), Some(Ok(folder))) =
        (fs::symlink_metadata(path), path.parent().map(fs::metadata))
    {
        use std::os::unix::fs::{MetadataExt, lchown};
        // A second link could be one to any file of root's.
        if own.uid() == 0 && folder.uid() != 0 && (own.is_dir() || own.nlink() == 1) {
            // Where this is not allowed, the file still serves root.
            let _ = lchown(path, Some(folder.uid()), Some(folder.gid()));
        }
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// Writes a private file, which appears whole or not at all.
pub fn write_atomically(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), Error> {
    // tempfile creates files with mode 0600, and removes them again on an error.
    let file = tempfile::Builder::new().prefix(TEMPORARY).tempfile_in(folder);
    let mut file = file.map_err(at(folder))?;
    file.as_file_mut().write_all(bytes).map_err(at(folder))?;
    // The kernel's own stamp is too coarse to order two quick writes.
    file.as_file().set_modified(SystemTime::now()).map_err(at(folder))?;
    hand_over(file.path());
    let path = folder.join(name);
    file.persist(&path).map(drop).map_err(|failure| failure.error).map_err(at(&path))
}

/// Whether the path exists. A link, or a kind of file that is not `expected`, is an error.
pub fn exists_as(path: &Path, expected: fn(&FileType) -> bool) -> Result<bool, Error> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if expected(&metadata.file_type()) => Ok(true),
        Ok(_) => Err(Error::Unsafe { path: path.to_owned() }),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(at(path)(error)),
    }
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| Error::Io { path: path.to_owned(), cause }
}
