//! Questions about the graph. Each file is read from the database when it is first needed.

use std::cell::{OnceCell, RefCell};
use std::io::Read;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::error::IndexError;
use crate::facts::OutlineSymbol;
use crate::git::{Repo, Snapshot};
use crate::link::keys;
use crate::name::Name;
use crate::store::{self, FileRow, Opened, Posting, Progress, Refresh, TrackedFiles, Work};
use crate::symbol::{
    Confidence, Edge, EdgeKind, FileId, FileRecord, SkipReason, Symbol, SymbolId, SymbolKey,
    SymbolKind,
};
use crate::test_code::{self, TestCode, TestFile};

type Result<T> = std::result::Result<T, IndexError>;

/// The symbols and relations of a repository, at one moment. Writers wait while it is open, so drop it when done.
///
/// Any question can find the stored index [damaged](IndexError::Damaged). Open it again with [`Refresh::Rebuild`] then.
pub struct Index {
    opened: Opened,
    state: IndexState,
    /// In a stale index, the files whose record still holds.
    still_current: FxHashSet<FileId>,
    outlines: RefCell<FxHashMap<FileId, Rc<FileSymbols>>>,
    edges: RefCell<FxHashMap<FileId, Rc<[Edge]>>>,
    overrides: RefCell<FxHashMap<FileId, Rc<[Edge]>>>,
    test_code: OnceCell<TestCode>,
    test_files: OnceCell<Vec<TestFile>>,
}

/// How the index compares with the working tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum IndexState {
    /// It describes the tracked files as they are.
    Fresh,
    /// Some tracked file has changed since.
    Stale,
    /// There is none that this version can read.
    Missing,
}

/// What the index holds, in numbers.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Summary {
    /// Files with a record, parsed or not.
    pub files: usize,
    /// Symbols, not counting files.
    pub symbols: usize,
    /// Test cases.
    pub tests: usize,
    /// Call edges.
    pub calls: usize,
    /// The files that were not parsed, by path.
    pub skipped: Vec<(String, SkipReason)>,
    /// The files with syntax that their grammar could not read, by path. The rest of each is indexed.
    pub with_errors: Vec<String>,
}

/// A call, with both ends spelled out.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct CallEdge {
    /// The calling file.
    pub file: String,
    /// The line of the call.
    pub line: u32,
    /// The file that defines the callee.
    pub callee_file: String,
    /// The callee's bare name.
    pub callee_name: String,
    /// The line of its name in the definition.
    pub callee_line: u32,
    /// How sure the binding is.
    pub confidence: Confidence,
}

#[derive(Default)]
struct FileSymbols {
    symbols: Rc<[Symbol]>,
    positions: FxHashMap<SymbolKey, usize>,
}

impl Index {
    /// Opens the index of `.reckon/`. Where that cannot be written, it is built in memory: see [`Self::unstored`].
    pub fn open(
        repo: &Repo,
        snapshot: &Snapshot,
        refresh: Refresh,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let tracked = TrackedFiles::new(repo, snapshot)?;
        Self::new(store::open(&tracked, refresh, &[], progress)?, &tracked)
    }

    /// As [`Self::open`], parsing only the files whose content the export does not have.
    pub fn import(
        repo: &Repo,
        snapshot: &Snapshot,
        export: impl Read,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let tracked = TrackedFiles::new(repo, snapshot)?;
        Self::new(
            store::open(&tracked, Refresh::Update, &store::transfer::read(export)?, progress)?,
            &tracked,
        )
    }

    /// An index of only some files, in memory. The stored one is neither read nor waited for.
    #[doc(hidden)]
    pub fn of_part(
        repo: &Repo,
        snapshot: &Snapshot,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<Self> {
        let tracked = TrackedFiles::among(repo, snapshot, is_wanted)?;
        Self::new(store::in_memory(&tracked, &[], &())?, &tracked)
    }

    fn new(opened: Opened, tracked: &TrackedFiles) -> Result<Self> {
        let state = match &opened.status {
            Some(_) if opened.describes(tracked) => IndexState::Fresh,
            Some(_) => IndexState::Stale,
            None => IndexState::Missing,
        };
        let mut rows =
            if state == IndexState::Stale { opened.database.files()? } else { Vec::new() };
        rows.retain(|row| {
            tracked.snapshot.get(&row.path).is_some_and(|file| store::stamp(file) == row.stamp)
        });
        let still_current = rows.into_iter().map(|row| row.id).collect();
        Ok(Self {
            opened,
            state,
            still_current,
            outlines: RefCell::default(),
            edges: RefCell::default(),
            overrides: RefCell::default(),
            test_code: OnceCell::new(),
            test_files: OnceCell::new(),
        })
    }

    /// The bytes of an export, which [`Self::import`] reads in any clone, folder or commit.
    pub fn export(&self) -> Result<Vec<u8>> {
        store::transfer::export(&self.opened.database)
    }

    /// Whether a file is an export of any version, whole or not, judged by its start.
    pub fn is_export(file: impl Read) -> std::io::Result<bool> {
        store::transfer::is_export(file)
    }

    /// How the index compares with the snapshot that it was opened with.
    pub fn state(&self) -> IndexState {
        self.state
    }

    /// The commit that was checked out at the last refresh.
    pub fn indexed_head(&self) -> Option<&str> {
        self.opened.status.as_ref()?.head.as_deref()
    }

    /// What opening the index had to do.
    pub fn work(&self) -> Work {
        self.opened.work
    }

    /// Why `.reckon/` could not be written, if it could not. The index is right all the same.
    pub fn unstored(&self) -> Option<&IndexError> {
        self.opened.unstored.as_ref()
    }

    /// Counts what the index holds.
    pub fn summary(&self) -> Result<Summary> {
        let rows = self.opened.database.files()?;
        let (files, symbols) = (rows.len(), rows.iter().map(|row| row.symbols as usize).sum());
        let mut with_errors: Vec<_> =
            rows.iter().filter(|row| row.has_errors).map(|row| row.path.clone()).collect();
        with_errors.sort_unstable();
        let mut skipped: Vec<_> =
            rows.into_iter().filter_map(|row| Some((row.path, row.facts.err()?))).collect();
        skipped.sort_unstable();
        Ok(Summary {
            files,
            symbols,
            tests: self.test_files()?.iter().map(|file| file.tests as usize).sum(),
            calls: self.opened.database.call_count()? as usize,
            skipped,
            with_errors,
        })
    }

    /// The record of the file at exactly this path.
    pub fn file(&self, path: &str) -> Result<Option<FileRecord>> {
        Ok(self.record(FileId::of(path))?.filter(|record| record.path == path))
    }

    /// The record of a file.
    pub fn record(&self, file: FileId) -> Result<Option<FileRecord>> {
        let current = self.state == IndexState::Fresh || self.still_current.contains(&file);
        Ok(self.opened.database.file(file)?.map(|row| FileRecord {
            id: file,
            path: row.path,
            skipped: row.facts.err(),
            current,
        }))
    }

    /// A file's symbols in source order, the file itself first. None, if it was not parsed as code.
    pub fn symbols(&self, file: FileId) -> Result<Rc<[Symbol]>> {
        Ok(self.outline(file)?.symbols.clone())
    }

    /// A symbol by its id.
    pub fn symbol(&self, id: SymbolId) -> Result<Option<Symbol>> {
        let outline = self.outline(id.file)?;
        Ok(outline
            .positions
            .get(&id.key)
            .and_then(|position| outline.symbols.get(*position))
            .cloned())
    }

    /// The smallest symbol that holds the line, or else the file. `None` if the file was not parsed as code.
    pub fn owner(&self, file: FileId, line: u32) -> Result<Option<Symbol>> {
        let outline = self.outline(file)?;
        let last_begun =
            outline.symbols.partition_point(|symbol| symbol.start_line <= line).saturating_sub(1);
        let parent = |position: &usize| {
            let parent = outline.positions.get(&outline.symbols.get(*position)?.parent?.key)?;
            (parent < position).then_some(*parent)
        };
        let mut around = std::iter::successors(Some(last_begun), parent)
            .filter_map(|position| outline.symbols.get(position));
        Ok(around.find(|symbol| line <= symbol.end_line).or(outline.symbols.first()).cloned())
    }

    /// The symbols with this bare name, or the test blocks with this title, in the order of their identities.
    pub fn named(&self, name: &str) -> Result<Vec<Symbol>> {
        let mut found = Vec::new();
        for file in self.opened.database.posted(Posting::Publishers, keys::symbol(name))? {
            found.extend(self.symbols(file)?.iter().filter(|symbol| symbol.name == name).cloned());
        }
        found.sort_unstable_by(|one, other| one.identity.cmp(&other.identity));
        Ok(found)
    }

    /// The edges that leave a symbol, by line.
    pub fn outgoing(&self, symbol: SymbolId) -> Result<Vec<Edge>> {
        let edges = self.edges_of(symbol.file)?;
        let start = edges.partition_point(|edge| edge.from < symbol);
        Ok(edges.iter().skip(start).take_while(|edge| edge.from == symbol).copied().collect())
    }

    /// The edges that reach a symbol, those from its own file first.
    pub fn incoming(&self, symbol: SymbolId) -> Result<Vec<Edge>> {
        self.edges_to(symbol, symbol.usage_key(), |file| self.edges_of(file))
    }

    /// The [`Override`](EdgeKind::Override) edges that reach a symbol. It is cheap however many callers the symbol has.
    pub fn overriders(&self, symbol: SymbolId) -> Result<Vec<Edge>> {
        self.edges_to(symbol, symbol.override_key(), |file| {
            cached(&self.overrides, file, || Ok(self.opened.database.overrides(file)?.into()))
        })
    }

    /// Whether the path is spelled as test code usually is, in any language.
    pub fn looks_like_test_code(path: &str) -> bool {
        test_code::looks_like_test_code(path)
    }

    /// Whether the file is a test, or a helper or the data of tests. It need not have a record.
    #[doc(hidden)]
    pub fn is_test_code(&self, path: &str) -> Result<bool> {
        Ok(self.test_code()?.contains(path))
    }

    /// The files that hold test cases, by path. In Rust, product code is among them.
    #[doc(hidden)]
    pub fn test_files(&self) -> Result<&[TestFile]> {
        Ok(loaded_once(&self.test_files, || self.opened.database.test_files())?)
    }

    /// Every call, by file and line.
    pub fn call_edges(&self) -> Result<Vec<CallEdge>> {
        let paths: FxHashMap<_, _> =
            self.opened.database.files()?.into_iter().map(|row| (row.id, row.path)).collect();
        let mut calls = Vec::new();
        for (file, path) in &paths {
            for edge in self
                .opened
                .database
                .edges(*file)?
                .into_iter()
                .filter(|edge| edge.kind == EdgeKind::Call)
            {
                let (callee, callee_file) =
                    self.symbol(edge.to)?.zip(paths.get(&edge.to.file)).ok_or_else(dangling)?;
                calls.push(CallEdge {
                    file: path.clone(),
                    line: edge.line,
                    callee_file: callee_file.clone(),
                    callee_name: callee.name,
                    callee_line: callee.name_line,
                    confidence: edge.confidence,
                });
            }
        }
        calls.sort_unstable();
        Ok(calls)
    }

    /// Those in the symbol's own file, and in the files that are listed under `key`.
    fn edges_to(
        &self,
        symbol: SymbolId,
        key: Name,
        edges_of: impl Fn(FileId) -> Result<Rc<[Edge]>>,
    ) -> Result<Vec<Edge>> {
        let mut found = Vec::new();
        for file in
            [symbol.file].into_iter().chain(self.opened.database.posted(Posting::Users, key)?)
        {
            found.extend(edges_of(file)?.iter().filter(|edge| edge.to == symbol));
        }
        Ok(found)
    }

    fn test_code(&self) -> Result<&TestCode> {
        loaded_once(&self.test_code, || self.opened.database.test_code())
    }

    fn edges_of(&self, file: FileId) -> Result<Rc<[Edge]>> {
        cached(&self.edges, file, || Ok(self.opened.database.edges(file)?.into()))
    }

    fn outline(&self, file: FileId) -> Result<Rc<FileSymbols>> {
        cached(&self.outlines, file, || {
            let Some(FileRow { path, facts: Ok(facts), .. }) = self.opened.database.file(file)?
            else {
                return Ok(Rc::default());
            };
            let outline = self.opened.database.outline(facts)?;
            let test_code = self.test_code()?;
            let (is_test_file, may_hold_tests) =
                (test_code.contains(&path), test_code.may_hold_tests(&path));
            let mut positions = FxHashMap::default();
            let mut symbols: Vec<Symbol> = Vec::with_capacity(outline.symbols.len());
            positions.reserve(outline.symbols.len());
            for symbol in outline.symbols {
                let parent = positions.get(&symbol.parent).and_then(|at: &usize| symbols.get(*at));
                let is_within_test_code = parent.map_or(is_test_file, |it| it.is_test_code);
                let mut symbol = placed(symbol, file, &path, may_hold_tests);
                symbol.is_test_code = is_within_test_code || symbol.test.is_some();
                positions.insert(symbol.id.key, symbols.len());
                symbols.push(symbol);
            }
            Ok(Rc::new(FileSymbols { symbols: symbols.into(), positions }))
        })
    }
}

fn loaded_once<T>(cell: &OnceCell<T>, load: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => load().map(|loaded| cell.get_or_init(|| loaded)),
    }
}

fn cached<T: Clone>(
    cache: &RefCell<FxHashMap<FileId, T>>,
    file: FileId,
    load: impl FnOnce() -> Result<T>,
) -> Result<T> {
    if let Some(known) = cache.borrow().get(&file) {
        return Ok(known.clone());
    }
    let loaded = load()?;
    cache.borrow_mut().insert(file, loaded.clone());
    Ok(loaded)
}

/// Adds what depends on the file's path.
fn placed(symbol: OutlineSymbol, file: FileId, path: &str, may_hold_tests: bool) -> Symbol {
    let is_file = symbol.kind == SymbolKind::File;
    let or_path = |name: String| if is_file { path.to_owned() } else { name };
    Symbol {
        id: SymbolId { file, key: symbol.key },
        identity: or_path([path, "::", &symbol.qualified_name, &symbol.suffix].concat()),
        name: or_path(symbol.name),
        qualified_name: or_path(symbol.qualified_name),
        kind: symbol.kind,
        start_line: symbol.start_line,
        name_line: symbol.name_line,
        end_line: symbol.end_line,
        signature: symbol.signature,
        parent: (!is_file).then_some(SymbolId { file, key: symbol.parent }),
        test: symbol.test.filter(|_| may_hold_tests),
        is_test_code: false,
    }
}

fn dangling() -> IndexError {
    IndexError::Damaged("a call leads to no symbol".to_owned())
}
