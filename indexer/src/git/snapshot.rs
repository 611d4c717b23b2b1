//! The tracked files as they are in the working tree. Every warm command pays for this, so a
//! file whose size and times are as git recorded them costs one `lstat` and is not opened.

use std::fmt::Write;
use std::path::Path;

use gix::bstr::{BStr, ByteSlice};
use gix::index::entry::{Flags, Mode, Stage, Stat, stat};
use gix::index::{Entry, extension};
use rayon::prelude::*;

use super::compare::{Difference, differences, unstaged};
use super::error::cause_of;
use super::{BlobId, GitError, Head, ReadError, Repo};

/// A touched file larger than this is identified by its size and time instead of being hashed.
const MAX_HASHED_BYTES: u64 = 64 << 20;

/// The tracked files at one moment.
#[derive(Debug)]
pub struct Snapshot {
    /// What is checked out.
    pub head: Head,
    /// Whether any tracked file differs from `head`, staged or not.
    pub dirty: bool,
    /// Sorted by path, one for each path.
    pub files: Vec<WorkFile>,
    /// Git's ids for the staged folders, with which a comparison skips equal ones.
    pub(super) staged_trees: Option<extension::Tree>,
    /// How `files` differ from `head`.
    pub(super) uncommitted: Vec<Difference>,
}

/// One tracked path.
#[derive(Debug, Clone)]
pub struct WorkFile {
    /// Relative to the root, with `/`. A byte that is not UTF-8 is written as `%XX`.
    pub path: String,
    /// The id of the content in the working tree. Git's staged id unless the kind is `Regular`.
    pub blob: BlobId,
    /// The size in bytes.
    pub size: u64,
    /// Whether the working tree differs from what is staged.
    pub modified: bool,
    /// What is at the path.
    pub kind: FileKind,
    /// The real name, where `path` had to escape it.
    raw_path: Option<Box<Path>>,
}

/// What the working tree holds at a tracked path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A regular file.
    Regular,
    /// A symbolic link, or something behind one.
    Symlink,
    /// Another repository.
    Submodule,
    /// Nothing: deleted, or outside a sparse checkout.
    Absent,
    /// A folder, FIFO or device.
    Special,
    /// Something that cannot be read.
    Unreadable,
}

impl Snapshot {
    /// The tracked file at exactly this path.
    pub fn get(&self, path: &str) -> Option<&WorkFile> {
        self.files.get(self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok()?)
    }

    /// The paths whose content differs from `head`, deleted ones included, sorted.
    pub fn uncommitted_paths(&self) -> impl Iterator<Item = &str> {
        self.uncommitted.iter().map(|difference| difference.path.as_str())
    }

    /// Whether a tracked path starts as this one does, whose first character is a dot. Case is
    /// ignored, as the disks of Windows and macOS ignore it.
    pub(crate) fn has_hidden_file(&self, start: &str) -> bool {
        let mut starts = self.with_prefix(".").iter().filter_map(|it| it.path.get(..start.len()));
        starts.any(|it| it.eq_ignore_ascii_case(start))
    }

    /// The tracked files whose path starts with `prefix`.
    pub fn with_prefix(&self, prefix: &str) -> &[WorkFile] {
        let rest = &self.files[self.files.partition_point(|file| file.path.as_str() < prefix)..];
        &rest[..rest.partition_point(|file| file.path.starts_with(prefix))]
    }
}

impl WorkFile {
    pub(super) fn disk_path(&self) -> &Path {
        self.raw_path.as_deref().unwrap_or(Path::new(&self.path))
    }

    fn staged(path: &BStr, entry: &Entry, kind: FileKind) -> Self {
        let raw_path = if path.is_utf8() { None } else { path.to_path().ok().map(Box::from) };
        Self {
            path: printable(path),
            blob: BlobId(entry.id),
            size: 0,
            modified: false,
            kind,
            raw_path,
        }
    }
}

impl Repo {
    /// Lists the tracked files and finds out which have changed.
    pub fn snapshot(&self) -> Result<Snapshot, GitError> {
        let git = self.git();
        // Git does not verify the checksum on reading either.
        let skip_checksum = true;
        let options = gix::index::decode::Options { thread_limit: Some(1), ..Default::default() };
        let mut index = gix::index::File::at_or_default(
            git.index_path(),
            git.object_hash(),
            skip_checksum,
            options,
        )
        .map_err(|error| GitError::TrackedFiles(cause_of(&error)))?;

        let mut files = Vec::new();
        (index.entries().par_iter().with_min_len(256))
            .map(|entry| self.examine(entry, &index))
            .collect_into_vec(&mut files);
        if index.is_sparse() {
            files.retain(|file| !file.path.ends_with('/'));
            for folder in index.entries().iter().filter(|entry| entry.mode.is_sparse()) {
                files.extend(files_outside_checkout(&git, folder.path(&index), folder.id));
            }
        }
        // Git's order is ours already, except for escaped names and sparse folders.
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files.dedup_by(|a, b| a.path == b.path);

        let (head, staged_trees) = (self.head(), index.remove_tree());
        let mut snapshot =
            Snapshot { head, dirty: false, files, staged_trees, uncommitted: Vec::new() };
        // Without a commit or its trees, only unstaged edits are known.
        let since_head =
            snapshot.head.commit().and_then(|id| differences(&git, id, &snapshot).ok());
        snapshot.uncommitted = since_head.unwrap_or_else(|| unstaged(&index, &snapshot));
        snapshot.dirty = match snapshot.head {
            Head::Unborn => !snapshot.files.is_empty(),
            _ => !snapshot.uncommitted.is_empty(),
        };
        Ok(snapshot)
    }

    fn examine(&self, entry: &Entry, index: &gix::index::State) -> WorkFile {
        let mut file = WorkFile::staged(entry.path(index), entry, FileKind::Regular);
        if entry.mode.is_submodule() {
            return WorkFile { kind: FileKind::Submodule, ..file };
        }
        let found = self.look_at(file.disk_path());
        file.size = found.as_ref().map_or(0, |found| found.size);
        if entry.mode == Mode::SYMLINK && found.is_some() {
            return WorkFile { kind: FileKind::Symlink, ..file };
        }
        let stat = found.and_then(|found| found.regular);
        if stat.is_some_and(|stat| is_untouched(entry, &stat, index)) {
            return file;
        }

        let (hash, staged) = (index.object_hash(), file.blob);
        match self.read(&file, MAX_HASHED_BYTES) {
            Ok(content) => {
                let blob = BlobId::of(hash, &content);
                if blob != staged && !staged.matches_without_crlf(&content) {
                    file.blob = blob;
                }
            }
            Err(ReadError::TooLarge) => {
                file.blob = BlobId::of(hash, format!("{stat:?}").as_bytes())
            }
            Err(ReadError::Absent) => file.kind = FileKind::Absent,
            Err(ReadError::Symlink) => file.kind = FileKind::Symlink,
            Err(ReadError::Special) => file.kind = FileKind::Special,
            Err(ReadError::Io(_)) => file.kind = FileKind::Unreadable,
        }
        file.modified = match file.kind {
            FileKind::Regular => file.blob != staged || entry.stage() != Stage::Unconflicted,
            FileKind::Absent => !entry.flags.contains(Flags::SKIP_WORKTREE),
            _ => true,
        };
        file
    }
}

/// Whether the file is certainly what git staged. One written in the same instant as the index may not be.
fn is_untouched(entry: &Entry, stat: &Stat, index: &gix::index::State) -> bool {
    // Some git builds record whole seconds, and Windows has no inode or change time to compare.
    let options = stat::Options {
        use_nsec: entry.stat.mtime.nsecs != 0,
        trust_ctime: cfg!(unix),
        ..Default::default()
    };
    entry.stage() == Stage::Unconflicted
        && entry.stat.matches(stat, options)
        && !entry.stat.is_racy(index.timestamp(), options)
}

/// A sparse index has one entry for a whole folder. Its files still count when a path must be unique.
fn files_outside_checkout(
    git: &gix::Repository,
    folder: &BStr,
    tree: gix::ObjectId,
) -> Vec<WorkFile> {
    let Ok(index) = git.index_from_tree(&tree) else { return Vec::new() };
    let absent = |entry: &Entry| {
        let path = [folder.as_bytes(), entry.path(&index).as_bytes()].concat();
        WorkFile::staged(path.as_bstr(), entry, FileKind::Absent)
    };
    index.entries().iter().map(absent).collect()
}

/// A name from git as text, keeping different names different.
pub(super) fn printable(name: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(name) {
        return text.to_owned();
    }
    let mut text = String::new();
    for chunk in <[u8]>::utf8_chunks(name) {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "%{byte:02X}");
        }
    }
    text
}
