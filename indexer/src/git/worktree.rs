//! Reading the working tree without following a link or blocking on a FIFO.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::Path;

use cap_fs_ext::{DirExt, FollowSymlinks, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::{Dir, File, OpenOptions};

use super::{Repo, WorkFile};

/// Why a tracked file's content is not available.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is not in the working tree.
    #[error("the file is not in the working tree")]
    Absent,
    /// The file, or a folder on the way to it, is a symbolic link.
    #[error("the path goes through a symbolic link")]
    Symlink,
    /// The path is a folder, a FIFO or a device.
    #[error("not a regular file")]
    Special,
    /// The file is over the caller's limit.
    #[error("the file is too large")]
    TooLarge,
    /// Any other failure, such as a missing permission.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Repo {
    /// The file's content as it is now, if it is a regular file of at most `max_bytes`.
    pub fn read(&self, file: &WorkFile, max_bytes: u64) -> Result<Vec<u8>, ReadError> {
        self.read_path(file.disk_path(), max_bytes)
    }

    /// Whether anything, tracked or not, is at this path below the root.
    /// Fails with [`ReadError::Symlink`] if it is a link or lies behind one, else with [`ReadError::Absent`].
    pub fn probe(&self, path: &str) -> Result<(), ReadError> {
        in_folder_of(&self.root_dir, Path::new(path), |folder, name| {
            match folder.symlink_metadata(name) {
                Ok(metadata) if metadata.is_symlink() => Err(ReadError::Symlink),
                Ok(_) => Ok(()),
                Err(_) => Err(ReadError::Absent),
            }
        })
    }

    pub(crate) fn read_path(&self, path: &Path, max_bytes: u64) -> Result<Vec<u8>, ReadError> {
        let file = in_folder_of(&self.root_dir, path, open_file)?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(ReadError::Special);
        }
        if metadata.len() > max_bytes {
            return Err(ReadError::TooLarge);
        }
        let mut content = Vec::with_capacity(usize::try_from(metadata.len()).unwrap_or(0));
        // The file may grow while it is read.
        let length = file.take(max_bytes.saturating_add(1)).read_to_end(&mut content)?;
        if length as u64 > max_bytes { Err(ReadError::TooLarge) } else { Ok(content) }
    }
}

/// Opens a regular file at a relative path below `root`, which need not be a repository, with no
/// symbolic link on the way.
pub fn open_beneath(root: &Path, path: &Path) -> Result<std::fs::File, ReadError> {
    let root = Dir::open_ambient_dir(root, cap_std::ambient_authority())?;
    let file = in_folder_of(&root, path, open_file)?;
    if file.metadata()?.is_file() { Ok(file.into_std()) } else { Err(ReadError::Special) }
}

/// Opens each folder by handle, so that none can be swapped for a link after it was checked.
fn in_folder_of<T>(
    root: &Dir,
    path: &Path,
    action: impl FnOnce(&Dir, &OsStr) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let mut names = path.iter();
    let file_name = names.next_back().ok_or(ReadError::Absent)?;
    let mut folder: Option<Dir> = None;
    for name in names {
        let parent = folder.as_ref().unwrap_or(root);
        folder =
            Some(parent.open_dir_nofollow(name).map_err(
                |error| match parent.symlink_metadata(name) {
                    Ok(metadata) if metadata.is_file() => ReadError::Absent,
                    _ => explain(parent, name, error),
                },
            )?);
    }
    action(folder.as_ref().unwrap_or(root), file_name)
}

fn open_file(folder: &Dir, name: &OsStr) -> Result<File, ReadError> {
    let mut options = OpenOptions::new();
    options.read(true).follow(FollowSymlinks::No).nonblock(true);
    folder.open_with(name, &options).map_err(|error| explain(folder, name, error))
}

/// Platforms disagree on the error for a refused link, so look at what is there.
fn explain(folder: &Dir, name: &OsStr, error: io::Error) -> ReadError {
    match folder.symlink_metadata(name) {
        Ok(metadata) if metadata.is_symlink() => ReadError::Symlink,
        _ if error.kind() == io::ErrorKind::NotFound => ReadError::Absent,
        _ => ReadError::Io(error),
    }
}
