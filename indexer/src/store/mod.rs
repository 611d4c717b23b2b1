//! Keeps the index in `.reckon/index.db`, and mends it when it cannot be read.

mod database;
mod invalidate;
mod location;
mod refresh;
mod seal;
mod tracked;
pub(crate) mod transfer;
mod workers;
mod world;

pub(crate) use database::{Database, FileRow, Posting, Status, StoredFacts};
pub(crate) use tracked::{TrackedFiles, stamp};

use crate::error::IndexError;

type Result<T> = std::result::Result<T, IndexError>;

/// The version of the facts. Raise it with any change to what extraction produces, or to the tables: an
/// index of another version is rebuilt, and an export's files are parsed again.
const FORMAT: u32 = 4;

/// How often to try again when the index is damaged, or another process moves it to another state of the tree.
const ATTEMPTS: usize = 4;

/// What opening the index may do to it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refresh {
    /// Bring it up to date, building it if need be.
    Update,
    /// Build it anew.
    Rebuild,
    /// Write nothing.
    Never,
}

/// A stage of indexing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// Reading the files that changed.
    Parsing,
    /// Binding their names.
    Linking,
}

/// Watches indexing, and can stop it. It is called on the thread that opens the index.
pub trait Progress {
    /// `done` of the `total` files of this phase are finished.
    fn advance(&self, _phase: Phase, _done: usize, _total: usize) {}

    /// Whether to give up, leaving the stored index as it was.
    fn is_cancelled(&self) -> bool {
        false
    }
}

impl Progress for () {}

/// How many files a refresh worked on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Files whose content was new.
    pub parsed: usize,
    /// Changed files whose content was known, from earlier or from an export.
    pub reused: usize,
    /// Files whose edges were worked out.
    pub linked: usize,
}

/// A database within a read transaction, so that all answers describe one moment.
pub(crate) struct Opened {
    pub(crate) database: Database,
    pub(crate) status: Option<Status>,
    pub(crate) work: Work,
    pub(crate) unstored: Option<IndexError>,
}

pub(crate) fn open(
    tracked: &TrackedFiles,
    refresh: Refresh,
    seed: &[StoredFacts],
    progress: &dyn Progress,
) -> Result<Opened> {
    if refresh == Refresh::Never {
        return read_only(tracked)
            .map_or_else(|| reading(Database::in_memory()?, Work::default()), Ok);
    }
    match stored(tracked, refresh, seed, progress) {
        Err(problem @ (IndexError::Storage(_) | IndexError::Damaged(_))) => {
            let is_usable =
                |opened: &Opened| refresh == Refresh::Update && opened.describes(tracked);
            let opened = read_only(tracked)
                .filter(is_usable)
                .map_or_else(|| in_memory(tracked, seed, progress), Ok)?;
            Ok(Opened { unstored: Some(problem), ..opened })
        }
        result => result,
    }
}

fn stored(
    tracked: &TrackedFiles,
    refresh: Refresh,
    seed: &[StoredFacts],
    progress: &dyn Progress,
) -> Result<Opened> {
    let path = location::prepare(tracked)?;
    let mut must_erase = refresh == Refresh::Rebuild;
    let mut problem = IndexError::Storage("other processes keep changing it".to_owned());
    for _ in 0..ATTEMPTS {
        let database = Database::open(&path)?;
        reckon_home::hand_over(&path);
        if std::mem::take(&mut must_erase) {
            database.erase()?;
        }
        match brought_up_to_date(database, tracked, seed, progress) {
            Ok(opened) if opened.describes(tracked) => return Ok(opened),
            Ok(_) => {}
            Err(damage @ IndexError::Damaged(_)) => (must_erase, problem) = (true, damage),
            Err(other) => return Err(other),
        }
    }
    Err(problem)
}

fn brought_up_to_date(
    database: Database,
    tracked: &TrackedFiles,
    seed: &[StoredFacts],
    progress: &dyn Progress,
) -> Result<Opened> {
    let opened = reading(database, Work::default())?;
    if opened
        .status
        .as_ref()
        .is_some_and(|status| status.digest == tracked.digest && status.head == tracked.head())
    {
        return Ok(opened);
    }
    let mut database = opened.database;
    database.commit()?;
    let work = refresh::run(&mut database, tracked, seed, progress)?;
    reading(database, work)
}

fn read_only(tracked: &TrackedFiles) -> Option<Opened> {
    let database = Database::open_read_only(&location::check(tracked).ok()?).ok()?;
    reading(database, Work::default()).ok().filter(|opened| opened.status.is_some())
}

pub(crate) fn in_memory(
    tracked: &TrackedFiles,
    seed: &[StoredFacts],
    progress: &dyn Progress,
) -> Result<Opened> {
    brought_up_to_date(Database::in_memory()?, tracked, seed, progress)
}

fn reading(database: Database, work: Work) -> Result<Opened> {
    let status = database.begin_reading()?;
    Ok(Opened { database, status, work, unstored: None })
}

impl Opened {
    pub(crate) fn describes(&self, tracked: &TrackedFiles) -> bool {
        self.status.as_ref().is_some_and(|status| status.digest == tracked.digest)
    }
}
