//! What the disk says of a path, in the form in which git records it.

use std::path::Path;

use gix::index::entry::Stat;

use super::Repo;

/// Something that exists. A link is not followed.
pub(super) struct Found {
    pub(super) size: u64,
    /// `None` unless it is a regular file.
    pub(super) regular: Option<Stat>,
}

impl Repo {
    /// gix takes only whole paths, and the kernel would then walk down to the root again for each
    /// of thousands of files.
    #[cfg(unix)]
    pub(super) fn look_at(&self, relative: &Path) -> Option<Found> {
        use gix::index::entry::stat::Time;
        use rustix::fs::{AtFlags, FileType, statat};

        let found = statat(&self.root_dir, relative, AtFlags::SYMLINK_NOFOLLOW).ok()?;
        // Git keeps the low 32 bits of each number, whose own types differ between systems.
        #[allow(clippy::unnecessary_cast)]
        let stat = Stat {
            mtime: Time { secs: found.st_mtime as u32, nsecs: found.st_mtime_nsec as u32 },
            ctime: Time { secs: found.st_ctime as u32, nsecs: found.st_ctime_nsec as u32 },
            dev: found.st_dev as u32,
            ino: found.st_ino as u32,
            uid: found.st_uid,
            gid: found.st_gid,
            size: found.st_size as u32,
        };
        let is_file = FileType::from_raw_mode(found.st_mode).is_file();
        Some(Found { size: found.st_size as u64, regular: is_file.then_some(stat) })
    }

    #[cfg(not(unix))]
    pub(super) fn look_at(&self, relative: &Path) -> Option<Found> {
        let found =
            gix::index::fs::Metadata::from_path_no_follow(&self.root().join(relative)).ok()?;
        Some(Found {
            size: found.len(),
            regular: Stat::from_fs(&found).ok().filter(|_| found.is_file()),
        })
    }
}
