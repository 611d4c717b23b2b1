//! A store's folder: private, ignored by git, versioned, and never reached through a link.

use std::fs::{self, DirBuilder, FileType};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::SystemTime;

use super::error::{AtPath, StoreError};

pub(super) const TEMPORARY: &str = ".tmp";
const FORMAT_FILE: &str = ".format";
const FORMAT: &str = "1\n";

/// Creates the folder and `.reckon/` above it, where they are missing.
pub(super) fn create(folder: &Path) -> Result<(), StoreError> {
    if let Some(home) = folder.parent() {
        create_private(home)?;
        // A power cut can leave the file empty, and git would then offer to commit the logs.
        let ignore = home.join(".gitignore");
        if !is_file(&ignore)? || fs::metadata(&ignore).at(&ignore)?.len() == 0 {
            write_atomically(home, ".gitignore", b"*\n")?;
        }
    }
    create_private(folder)?;
    if !has_format(folder)? {
        write_atomically(folder, FORMAT_FILE, FORMAT.as_bytes())?;
    }
    Ok(())
}

/// Whether the folder exists. One that is a link or has another format is an error.
pub(super) fn check(folder: &Path) -> Result<bool, StoreError> {
    for path in folder.parent().into_iter().chain([folder]) {
        if !exists_as(path, FileType::is_dir)? {
            return Ok(false);
        }
    }
    has_format(folder).map(|_| true)
}

pub(super) fn is_file(path: &Path) -> Result<bool, StoreError> {
    exists_as(path, FileType::is_file)
}

pub(super) fn write_atomically(folder: &Path, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
    // tempfile creates files with mode 0600, and removes them again on an error.
    let mut file = tempfile::Builder::new().prefix(TEMPORARY).tempfile_in(folder).at(folder)?;
    file.as_file_mut().write_all(bytes).at(folder)?;
    // The kernel's own stamp is too coarse to order two quick writes.
    file.as_file().set_modified(SystemTime::now()).at(folder)?;
    let path = folder.join(name);
    file.persist(&path).map(drop).map_err(|failure| failure.error).at(&path)
}

fn create_private(path: &Path) -> Result<(), StoreError> {
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    match builder.create(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            exists_as(path, FileType::is_dir).map(drop)
        }
        result => result.at(path),
    }
}

fn has_format(folder: &Path) -> Result<bool, StoreError> {
    let path = folder.join(FORMAT_FILE);
    if !is_file(&path)? {
        return Ok(false);
    }
    // A power cut can leave the file empty; it is then written again.
    match fs::read(&path).at(&path)?.trim_ascii() {
        b"" => Ok(false),
        format if format == FORMAT.trim().as_bytes() => Ok(true),
        _ => Err(StoreError::OtherFormat { folder: folder.to_owned() }),
    }
}

fn exists_as(path: &Path, expected: fn(&FileType) -> bool) -> Result<bool, StoreError> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if expected(&metadata.file_type()) => Ok(true),
        Ok(_) => Err(StoreError::Unsafe { path: path.to_owned() }),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error).at(path),
    }
}
