//! What earlier walks found, kept in `.reckon/history`.
//!
//! A file that is rarely touched makes a walk run to its limit, which costs several times as much
//! as the rest of a diagnosis. The answer for a commit never changes, so a later walk stops as soon
//! as it reaches the commit that an earlier one started from.

use std::collections::BTreeMap;
use std::io::{self, Write};

use cap_fs_ext::DirExt;
use reckon_home::FOLDER;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Repo, Snapshot};

const FILE: &str = "history";

/// Seeds the checksum, so that a file in another format reads as damaged and is replaced.
const FORMAT_VERSION: u64 = 1;

const MAX_ENTRIES: usize = 2_000;
const MAX_BYTES: u64 = 4 << 20;

/// The results of walks, by path.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct RecentCache(BTreeMap<String, Remembered>);

/// One file's last commits, as seen from `head`.
#[derive(Serialize, Deserialize)]
pub(super) struct Remembered {
    pub(super) head: Vec<u8>,
    /// How many commits were asked for.
    pub(super) count: usize,
    pub(super) commits: Vec<Vec<u8>>,
    pub(super) reached_limit: bool,
}

impl RecentCache {
    /// Empty if the file is missing or damaged, or came with the repository.
    pub(super) fn load(repo: &Repo, snapshot: &Snapshot) -> Self {
        let read = || {
            let content = repo.read_path(format!("{FOLDER}/{FILE}").as_ref(), MAX_BYTES).ok()?;
            let (body, checksum) = content.split_last_chunk()?;
            (checksum_of(body) == *checksum).then(|| postcard::from_bytes(body).ok())?
        };
        is_ours(snapshot).then(read).flatten().unwrap_or_default()
    }

    pub(super) fn get(&self, path: &str) -> Option<&Remembered> {
        self.0.get(path)
    }

    /// Saves `entries` with the older ones, if `.reckon/` exists. Failure only costs a later walk its head start.
    pub(super) fn save(
        mut self,
        repo: &Repo,
        snapshot: &Snapshot,
        entries: Vec<(String, Remembered)>,
    ) {
        if self.0.len() + entries.len() > MAX_ENTRIES {
            self.0.clear();
        }
        self.0.extend(entries.into_iter().take(MAX_ENTRIES));
        if is_ours(snapshot) {
            let _ = self.write(repo);
        }
    }

    /// The checksum stands in for an atomic write, and leaves no temporary file after a kill.
    fn write(&self, repo: &Repo) -> io::Result<()> {
        let mut content = postcard::to_stdvec(self).map_err(io::Error::other)?;
        content.extend(checksum_of(&content));
        let folder = repo.root_dir.open_dir_nofollow(FOLDER)?;
        let _ = folder.remove_file(FILE);
        let mut options = cap_std::fs::OpenOptions::new();
        #[cfg(unix)]
        cap_std::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = folder.open_with(FILE, options.write(true).create_new(true))?;
        reckon_home::hand_over(&repo.root().join(FOLDER).join(FILE));
        file.write_all(&content)
    }
}

fn is_ours(snapshot: &Snapshot) -> bool {
    !snapshot.has_hidden_file(&format!("{FOLDER}/{FILE}"))
}

fn checksum_of(body: &[u8]) -> [u8; 8] {
    xxh3_64_with_seed(body, FORMAT_VERSION).to_le_bytes()
}
