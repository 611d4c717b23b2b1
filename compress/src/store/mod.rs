//! Content-addressed storage under `.reckon/`.
//!
//! A [`Store`] is one folder of files named by their SHA-256. A write is a rename of a complete
//! temporary file, so a kill or a full disk never leaves half an entry, and a read checks the hash.

mod error;
mod folder;
mod id;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use error::StoreError;
pub use id::ContentId;

use error::AtPath;

/// Temporary files older than this belong to a process that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// A file of this name says that something newer than every entry could not be stored.
const MISSED: &str = ".missed";

/// How the name of a label's file starts. The rest is the hash of the label, and it holds an id.
const LABEL: &str = ".label-";

/// One folder of content-addressed files. Nothing is created before the first [`Store::put`].
#[derive(Debug, Clone)]
pub struct Store {
    folder: PathBuf,
}

/// A stored file.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The hash of its content.
    pub id: ContentId,
    /// Its size.
    pub bytes: u64,
    /// When it was last put.
    pub stored_at: SystemTime,
}

/// What [`Store::prune`] may keep. The default keeps everything.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Retention {
    /// Entries put longer ago than this are removed.
    pub max_age: Option<Duration>,
    /// The oldest entries are removed until the rest fit in this size.
    pub max_total_bytes: Option<u64>,
}

impl Store {
    /// The store in `root/.reckon/name/`.
    pub fn new(root: &Path, name: &str) -> Self {
        Self { folder: root.join(reckon_home::FOLDER).join(name) }
    }

    /// The store of retained logs, `root/.reckon/output/`.
    pub fn logs(root: &Path) -> Self {
        Self::new(root, "output")
    }

    /// Stores `bytes`, which become the latest entry even if they were stored before.
    pub fn put(&self, bytes: &[u8]) -> Result<ContentId, StoreError> {
        folder::create(&self.folder)?;
        let id = ContentId::of(bytes);
        folder::write_atomically(&self.folder, &id.to_string(), bytes)?;
        remove(&self.folder.join(MISSED))?;
        Ok(id)
    }

    /// Records that something could not be stored, so that no older entry passes for the latest.
    #[doc(hidden)]
    pub fn miss(&self) -> Result<(), StoreError> {
        match folder::check(&self.folder)? {
            true => folder::write_atomically(&self.folder, MISSED, b""),
            false => Ok(()),
        }
    }

    /// Makes `label` stand for an entry until that is removed, or with `None` for nothing.
    #[doc(hidden)]
    pub fn set_label(&self, label: &str, id: Option<&ContentId>) -> Result<(), StoreError> {
        match id {
            _ if !folder::check(&self.folder)? => Ok(()),
            Some(id) => folder::write_atomically(
                &self.folder,
                &label_file(label),
                id.to_string().as_bytes(),
            ),
            None => remove(&self.folder.join(label_file(label))),
        }
    }

    /// The entry that `label` stands for.
    #[doc(hidden)]
    pub fn labelled(&self, label: &str) -> Option<ContentId> {
        folder::check(&self.folder).ok().and_then(|_| self.target(&label_file(label)))
    }

    fn target(&self, label_file: &str) -> Option<ContentId> {
        let path = self.folder.join(label_file);
        folder::is_file(&path).ok().filter(|&is_file| is_file)?;
        let id = fs::read_to_string(path).ok()?.parse().ok()?;
        self.existing(&id).is_ok().then_some(id)
    }

    /// The bytes of an entry, checked against its id.
    pub fn get(&self, id: &ContentId) -> Result<Vec<u8>, StoreError> {
        let path = self.existing(id)?;
        let bytes = fs::read(&path).at(&path)?;
        if ContentId::of(&bytes) == *id { Ok(bytes) } else { Err(StoreError::Damaged { id: *id }) }
    }

    /// The one entry whose id starts with `prefix`.
    pub fn find(&self, prefix: &str) -> Result<ContentId, StoreError> {
        if prefix.is_empty() || prefix.len() > 64 || !prefix.bytes().all(|b| b.is_ascii_hexdigit())
        {
            return Err(StoreError::MalformedId { given: prefix.to_owned() });
        }
        let prefix = prefix.to_ascii_lowercase();
        let mut matches = self.names()?;
        matches.retain(|name| name.starts_with(&prefix));
        let mut ids: Vec<ContentId> = matches.iter().filter_map(|name| name.parse().ok()).collect();
        ids.sort();
        match ids[..] {
            [] => Err(StoreError::NotFound { prefix }),
            [id] => Ok(id),
            _ => Err(StoreError::Ambiguous { prefix, candidates: ids }),
        }
    }

    /// The entry that `prefix` names, or without one the entry that was put last.
    pub fn find_or_latest(&self, prefix: Option<&str>) -> Result<ContentId, StoreError> {
        if let Some(prefix) = prefix {
            return self.find(prefix);
        }
        let latest = self.list()?.first().map(|entry| entry.id).ok_or(StoreError::Empty)?;
        if folder::is_file(&self.folder.join(MISSED))? {
            return Err(StoreError::LatestMissed { earlier: latest });
        }
        Ok(latest)
    }

    /// Every entry, the latest first.
    pub fn list(&self) -> Result<Vec<Entry>, StoreError> {
        let entry = |name: &String| {
            // An entry that another process has just deleted is simply not listed.
            let metadata = fs::symlink_metadata(self.folder.join(name)).ok()?;
            let (id, stored_at) = (name.parse().ok()?, metadata.modified().ok()?);
            metadata.is_file().then_some(Entry { id, bytes: metadata.len(), stored_at })
        };
        let mut entries: Vec<Entry> = self.names()?.iter().filter_map(entry).collect();
        entries.sort_by_key(|entry| (std::cmp::Reverse(entry.stored_at), entry.id));
        Ok(entries)
    }

    /// Removes one entry.
    pub fn delete(&self, id: &ContentId) -> Result<(), StoreError> {
        remove(&self.existing(id)?)
    }

    /// Removes what `retention` does not keep, and returns it, the latest first.
    pub fn prune(&self, retention: Retention) -> Result<Vec<Entry>, StoreError> {
        let now = SystemTime::now();
        let age = |time: SystemTime| now.duration_since(time).unwrap_or_default();
        let mut total = 0;
        let mut removed = self.list()?;
        removed.retain(|entry| {
            total += entry.bytes;
            retention.max_age.is_some_and(|max| age(entry.stored_at) >= max)
                || retention.max_total_bytes.is_some_and(|max| total > max)
        });
        for entry in &removed {
            remove(&self.folder.join(entry.id.to_string()))?;
        }
        for name in self.names()? {
            let path = self.folder.join(&name);
            let modified = || fs::symlink_metadata(&path).and_then(|metadata| metadata.modified());
            let is_abandoned = name.starts_with(folder::TEMPORARY)
                && modified().is_ok_and(|time| age(time) > ABANDONED_AFTER);
            if is_abandoned || name.starts_with(LABEL) && self.target(&name).is_none() {
                remove(&path)?;
            }
        }
        Ok(removed)
    }

    /// Opens the private file `name` beside the entries for appending, creating it if need be.
    pub fn append(&self, name: &str) -> Result<fs::File, StoreError> {
        folder::create(&self.folder)?;
        let path = self.folder.join(name);
        let mut options = fs::File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        folder::is_file(&path)?;
        let file = options.append(true).create(true).open(&path).at(&path)?;
        reckon_home::hand_over(&path);
        Ok(file)
    }

    fn names(&self) -> Result<Vec<String>, StoreError> {
        if !folder::check(&self.folder)? {
            return Ok(Vec::new());
        }
        let entries = fs::read_dir(&self.folder).at(&self.folder)?;
        Ok(entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect())
    }

    fn existing(&self, id: &ContentId) -> Result<PathBuf, StoreError> {
        let path = self.folder.join(id.to_string());
        if folder::check(&self.folder)? && folder::is_file(&path)? {
            Ok(path)
        } else {
            Err(StoreError::NotFound { prefix: id.to_string() })
        }
    }
}

fn label_file(label: &str) -> String {
    format!("{LABEL}{}", ContentId::of(label.as_bytes()))
}

fn remove(path: &Path) -> Result<(), StoreError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.at(path),
    }
}
