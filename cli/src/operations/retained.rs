//! Retaining a log, and reading, listing and deleting those that are retained.

use std::path::Path;
use std::thread;

use jiff::Timestamp;
use reckon_compress::log::{self, Excerpt, InputLimit, ReadOptions, Source};
use reckon_compress::store::{ContentId, Entry, Retention, Store, StoreError};
use serde::Serialize;

use crate::config::Config;
use crate::error::CliResult;

const SCHEMA_VERSION: u32 = 1;
const LARGE_STORAGE_MIB: u64 = 200;

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Read {
    schema_version: u32,
    artifact_id: ContentId,
    #[serde(flatten)]
    pub(crate) excerpt: Excerpt,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Deleted {
    schema_version: u32,
    pub(crate) deleted: Vec<ContentId>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Listed {
    pub(crate) artifact_id: ContentId,
    pub(crate) bytes: u64,
    pub(crate) retained_at: String,
}

pub(crate) fn read(prefix: Option<&str>, options: ReadOptions, root: &Path) -> CliResult<Read> {
    let (source, artifact_id) = load(prefix, root)?;
    Ok(Read { schema_version: SCHEMA_VERSION, artifact_id, excerpt: log::read(&source, options)? })
}

pub(crate) fn delete(id: &str, root: &Path) -> CliResult<Deleted> {
    let id = id.parse()?;
    Store::logs(root).delete(&id)?;
    Ok(Deleted { schema_version: SCHEMA_VERSION, deleted: vec![id] })
}

/// The latest comes first.
pub(crate) fn list(root: &Path) -> CliResult<Vec<Listed>> {
    Ok(Store::logs(root).list()?.into_iter().map(Listed::from).collect())
}

pub(crate) fn prune(retention: Retention, root: &Path) -> CliResult<Deleted> {
    let deleted = Store::logs(root).prune(retention)?.iter().map(|entry| entry.id).collect();
    Ok(Deleted { schema_version: SCHEMA_VERSION, deleted })
}

impl From<Entry> for Listed {
    fn from(entry: Entry) -> Self {
        let stored_at = Timestamp::try_from(entry.stored_at).unwrap_or_default();
        Self { artifact_id: entry.id, bytes: entry.bytes, retained_at: format!("{stored_at:.0}") }
    }
}

/// What became of a log's source.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Retained {
    #[serde(skip)]
    pub(crate) id: Option<ContentId>,
    /// Why it could not be written, though that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    not_retained: Option<String>,
    /// That the retained logs have grown large, or that their cap could not be applied.
    #[serde(skip_serializing_if = "Option::is_none")]
    storage_warning: Option<String>,
}

impl Retained {
    pub(crate) fn warnings(&self) -> impl Iterator<Item = &String> {
        self.not_retained.iter().chain(&self.storage_warning)
    }
}

/// Does `work` while another thread hashes and stores the source.
pub(crate) fn with_retention<T>(
    source: &Source,
    retain: bool,
    root: &Path,
    work: impl FnOnce() -> T,
) -> CliResult<(T, Retained)> {
    let mut retained = Ok(Retained::default());
    let result = thread::scope(|scope| {
        if retain {
            scope.spawn(|| retained = store(source, root));
        }
        work()
    });
    Ok((result, retained?))
}

/// Keeps the commands that default to the last log from answering for an earlier one.
pub(crate) fn note_miss(root: &Path) {
    // The user is being told of a greater trouble.
    let _ = Store::logs(root).miss();
}

/// A full or read-only disk must not cost the user the answer, so it is only a warning. Storage
/// that has been tampered with is an error.
fn store(source: &Source, root: &Path) -> CliResult<Retained> {
    match Store::logs(root).put(source.bytes()) {
        Ok(id) => {
            let storage_warning = bound_storage(source, root).unwrap_or_else(|error| {
                Some(format!("no cap on retained logs was applied: {error}"))
            });
            Ok(Retained { id: Some(id), not_retained: None, storage_warning })
        }
        Err(error @ StoreError::Io { .. }) => {
            note_miss(root);
            let not_retained = Some(format!("the log was not retained: {error}; {}", error.hint()));
            Ok(Retained { not_retained, ..Retained::default() })
        }
        Err(error) => Err(error.into()),
    }
}

/// Applies the cap of `reckon.toml`, which spares the `latest` log. With none, it may give advice.
fn bound_storage(latest: &Source, root: &Path) -> CliResult<Option<String>> {
    let store = Store::logs(root);
    if let Some(cap) = Config::load(root)?.logs.max_total_bytes {
        let mut retention = Retention::default();
        retention.max_total_bytes = Some(cap.max(latest.bytes().len() as u64));
        store.prune(retention)?;
        return Ok(None);
    }
    let mib = store.list()?.iter().map(|entry| entry.bytes).sum::<u64>() >> 20;
    Ok((mib >= LARGE_STORAGE_MIB).then(|| {
        format!(
            "retained logs take {mib} MiB; run `reckon compress prune`, or set logs.max_total_bytes in reckon.toml"
        )
    }))
}

/// The retained log whose id starts with `prefix`, or else the one compressed last.
pub(crate) fn load(prefix: Option<&str>, root: &Path) -> CliResult<(Source, ContentId)> {
    let store = Store::logs(root);
    let id = store.find_or_latest(prefix)?;
    Ok((Source::new(store.get(&id)?, InputLimit::MAX)?, id))
}
