//! Retaining a log, and reading, listing and deleting those that are retained.

use std::path::Path;
use std::thread;

use jiff::Timestamp;
use reckon_compress::log::search::{self, Found, Search};
use reckon_compress::log::{self, Excerpt, InputLimit, ReadOptions, Source};
use reckon_compress::store::{ContentId, Entry, Retention, Store, StoreError};
use serde::Serialize;

use crate::config::Config;
use crate::error::{CliError, CliResult};

const SCHEMA_VERSION: u32 = 1;
const LARGE_STORAGE_MIB: u64 = 200;
pub(crate) const DEFAULT_GREP_CONTEXT: u32 = 2;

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
pub(crate) struct Searched {
    schema_version: u32,
    artifact_id: ContentId,
    #[serde(flatten)]
    pub(crate) found: Found,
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

/// Searches the lines that `options` would read, within its budget.
pub(crate) fn grep(
    prefix: Option<&str>,
    pattern: &str,
    context: Option<u32>,
    options: ReadOptions,
    root: &Path,
) -> CliResult<Searched> {
    let pattern = regex::Regex::new(pattern).map_err(|error| {
        let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
        let hint = r"Write a regular expression, with \ before a bracket that stands for itself.";
        CliError::usage(format!("the pattern is not valid: {cause}"), hint)
    })?;
    let search = Search {
        pattern,
        start_line: options.start.line,
        end_line: options.end_line,
        context: context.unwrap_or(DEFAULT_GREP_CONTEXT),
        bytes: options.bytes,
        redact: options.view == log::View::Redacted,
    };
    let (source, artifact_id) = load(prefix, root)?;
    let found = search::search(&source, &search);
    Ok(Searched { schema_version: SCHEMA_VERSION, artifact_id, found })
}

/// The logs that the hook retained. They lie apart, so that its cap never deletes one of the user's.
pub(crate) fn hook_store(root: &Path) -> Store {
    Store::new(root, "hook")
}

pub(crate) fn delete(id: &str, root: &Path) -> CliResult<Deleted> {
    let id = id.parse()?;
    let was_the_hooks = hook_store(root).delete(&id).is_ok();
    match Store::logs(root).delete(&id) {
        Err(StoreError::NotFound { .. }) if was_the_hooks => {}
        result => result?,
    }
    Ok(Deleted { schema_version: SCHEMA_VERSION, deleted: vec![id] })
}

/// The latest comes first.
pub(crate) fn list(root: &Path) -> CliResult<Vec<Listed>> {
    Ok(Store::logs(root).list()?.into_iter().map(Listed::from).collect())
}

pub(crate) fn prune(retention: Retention, root: &Path) -> CliResult<Deleted> {
    let removed = [Store::logs(root).prune(retention)?, hook_store(root).prune(retention)?];
    let deleted = removed.iter().flatten().map(|entry| entry.id).collect();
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
    let mut store = Store::logs(root);
    let id = match store.find_or_latest(prefix) {
        Err(StoreError::NotFound { prefix }) => {
            store = hook_store(root);
            store.find(&prefix)?
        }
        found => found?,
    };
    Ok((Source::new(store.get(&id)?, InputLimit::MAX)?, id))
}
