//! The front door: one reference in, a tracked file and its owner out.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};

use reckon_indexer::git::{FileKind, GitError, Lost, Past, ReadError, Repo, Snapshot, WorkFile};
use reckon_indexer::{FileId, FileRecord, Index, IndexError};
use rustc_hash::FxHashMap;

use crate::codeowners::CodeOwners;
use crate::locate::{Layout, Locator};
use crate::source::{Extent, MAX_SOURCE_BYTES, read_text};
use crate::source_map::{SourceMaps, may_be_compiled};
use crate::{Freshness, Match, Owner, Package, Reason, Reference, Refusal};

/// What is known about where a log was made.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The revision that was checked out, if it is not the working tree.
    pub at: Option<&'a str>,
    /// The checkout roots and working folders that the log states.
    pub folders: &'a [String],
}

/// Resolves the references of one log.
pub struct Resolver<'a> {
    repo: &'a Repo,
    snapshot: &'a Snapshot,
    index: &'a Index,
    locator: Locator<'a>,
    past: Option<Past<'a>>,
    source_maps: SourceMaps,
    code_owners: OnceCell<CodeOwners>,
    checked: RefCell<FxHashMap<String, Result<TrackedFile, Reason>>>,
    index_error: RefCell<Option<IndexError>>,
}

/// A regular file that git tracks and the index has recorded. Only the resolver's checks make one.
#[derive(Debug, Clone)]
pub struct TrackedFile {
    record: FileRecord,
    /// `None` if the file is too large or cannot be read.
    extent: Option<Extent>,
}

/// A reference that was tied to the repository.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Resolved {
    /// The file as it is today.
    pub file: TrackedFile,
    /// Today's line, if the reference has one.
    pub line: Option<u32>,
    /// What tied the path to the file.
    pub matched: Match,
    /// `None` if the file was not parsed, or has changed since an index that was not refreshed.
    pub owner: Option<Owner>,
}

impl TrackedFile {
    /// Relative to the repository's root.
    pub fn path(&self) -> &str {
        &self.record.path
    }

    /// The file's id in the index.
    pub fn id(&self) -> FileId {
        self.record.id
    }
}

impl<'a> Resolver<'a> {
    /// `references` are all those of the log: together they show where its checkout was.
    pub fn new<'r>(
        repo: &'a Repo,
        snapshot: &'a Snapshot,
        index: &'a Index,
        options: Options,
        references: impl IntoIterator<Item = Reference<'r>>,
    ) -> Result<Self, GitError> {
        let past = options.at.map(|revision| repo.past(snapshot, revision)).transpose()?;
        let paths = match &past {
            Some(past) => past.paths().into_iter().map(Cow::Owned).collect(),
            None => snapshot.files.iter().map(|file| Cow::Borrowed(&*file.path)).collect(),
        };
        Ok(Self {
            repo,
            snapshot,
            index,
            locator: Locator::new(Layout::new(repo, snapshot, paths), options.folders, references),
            past,
            source_maps: SourceMaps::default(),
            code_owners: OnceCell::new(),
            checked: RefCell::default(),
            index_error: RefCell::default(),
        })
    }

    /// Today's file, line and owner for a reference.
    pub fn resolve(&self, reference: &Reference) -> Result<Resolved, Refusal> {
        if let Some(source) = self.through_source_map(reference) {
            return Ok(source);
        }
        let (path, matched) = self.locator.locate(reference)?;
        let refuse = |reason: Reason| reason.about([path]);
        let (today, line) = self.carry(path, reference.line).map_err(refuse)?;
        let file = self.tracked(&today)?;
        if line.zip(file.extent).is_some_and(|(line, extent)| !extent.holds(line, reference.column))
        {
            return Err(refuse(Reason::LineOutOfRange));
        }
        Ok(Resolved { owner: self.owner(&file, line), file, line, matched })
    }

    /// The file at exactly this path of the working tree.
    pub fn tracked(&self, path: &str) -> Result<TrackedFile, Refusal> {
        let file = self.snapshot.get(path).ok_or(Reason::NotFound)?;
        let mut checked = self.checked.borrow_mut();
        let verdict = checked.entry(file.path.clone()).or_insert_with(|| self.check(file));
        verdict.clone().map_err(|reason| reason.about([path]))
    }

    /// The file's text, not redacted. `None` if it is binary, too large or unreadable.
    pub fn source(&self, file: &TrackedFile) -> Option<String> {
        read_text(self.repo, self.snapshot.get(file.path())?)
    }

    /// [`Self::source`] of [`Self::tracked`], with the file read once instead of twice.
    #[doc(hidden)]
    pub fn text_at(&self, path: &str) -> Option<String> {
        let file = self.snapshot.get(path).filter(|file| file.kind == FileKind::Regular)?;
        self.answer(self.index.file(path))?;
        read_text(self.repo, file)
    }

    /// [`Self::package`] for any path, whether or not a file is there.
    #[doc(hidden)]
    pub fn package_at(&self, path: &str) -> Option<Package> {
        self.locator.layout.manifests.nearest(path)
    }

    /// The package of the nearest tracked manifest.
    pub fn package(&self, file: &TrackedFile) -> Option<Package> {
        self.package_at(file.path())
    }

    /// The users and teams that CODEOWNERS gives the file.
    pub fn code_owners(&self, file: &TrackedFile) -> Vec<String> {
        self.code_owners.get_or_init(|| CodeOwners::load(self.repo, self.snapshot)).of(file.path())
    }

    /// How far the index and the working tree agree.
    pub fn freshness(&self) -> Freshness {
        Freshness::of(self.index, self.snapshot)
    }

    /// Fails if the index could not answer a question. The answers given so far are then incomplete.
    pub fn verify(&self) -> Result<(), IndexError> {
        self.index_error.take().map_or(Ok(()), Err)
    }

    /// The maps on disk are today's, so they say nothing of a log from another commit.
    fn through_source_map(&self, reference: &Reference) -> Option<Resolved> {
        if self.past.is_some() || !may_be_compiled(reference.path) {
            return None;
        }
        let Reference { line, column, .. } = *reference;
        let places = self.locator.places_on_disk(reference);
        let (path, line) =
            places.iter().find_map(|it| self.source_maps.follow(self.repo, it, line, column))?;
        let file = self.tracked(&path).ok()?;
        let has_line = line.zip(file.extent).is_none_or(|(line, extent)| extent.holds(line, None));
        has_line.then(|| Resolved {
            owner: self.owner(&file, line),
            file,
            line,
            matched: Match::SourceMap,
        })
    }

    fn carry<'p>(
        &self,
        path: &'p str,
        line: Option<u32>,
    ) -> Result<(Cow<'p, str>, Option<u32>), Reason> {
        let Some(past) = &self.past else { return Ok((path.into(), line)) };
        let (path, line) = past.carry(path, line).map_err(|lost| match lost {
            Lost::File => Reason::FileRemoved,
            Lost::Line => Reason::LineRemoved,
            Lost::OutOfRange => Reason::LineOutOfRange,
            _ => Reason::Incomparable,
        })?;
        Ok((path.into(), line))
    }

    fn check(&self, file: &WorkFile) -> Result<TrackedFile, Reason> {
        match file.kind {
            FileKind::Submodule => return Err(Reason::External),
            FileKind::Symlink => return Err(Reason::Symlink),
            FileKind::Absent if !file.modified => return Err(Reason::NotIndexed),
            _ => {}
        }
        let extent = match self.repo.read(file, MAX_SOURCE_BYTES) {
            Ok(content) => Some(Extent::of(&content)),
            Err(ReadError::Symlink) => return Err(Reason::Symlink),
            Err(ReadError::Absent | ReadError::Special) => return Err(Reason::NotFound),
            Err(_) => None,
        };
        let record = self.answer(self.index.file(&file.path)).ok_or(Reason::NotIndexed)?;
        Ok(TrackedFile { record, extent })
    }

    fn owner(&self, file: &TrackedFile, line: Option<u32>) -> Option<Owner> {
        let id = file.record.current.then_some(file.id())?;
        let symbol = match line {
            Some(line) => self.index.owner(id, line),
            None => self.index.symbol(id.top_level()),
        };
        self.answer(symbol).as_ref().map(Owner::from)
    }

    /// Keeps an error for [`Self::verify`], so that it is not mistaken for a refusal.
    fn answer<T>(&self, result: Result<Option<T>, IndexError>) -> Option<T> {
        result.unwrap_or_else(|error| {
            self.index_error.borrow_mut().get_or_insert(error);
            None
        })
    }
}
