//! The index's symbols, loaded a file at a time and shared without copying.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::Deref;
use std::rc::Rc;

use reckon_indexer::{Edge, FileId, Index, IndexError, Symbol, SymbolId, TestRole};
use rustc_hash::FxHashMap;

/// A question that cannot be read gets an empty answer, and fails [`Graph::check`].
pub(crate) struct Graph<'a> {
    index: &'a Index,
    outlines: RefCell<FxHashMap<FileId, Rc<Outline>>>,
    error: RefCell<Option<IndexError>>,
}

/// A symbol, with access to the rest of its file.
#[derive(Clone)]
pub(crate) struct Definition {
    outline: Rc<Outline>,
    position: usize,
}

struct Outline {
    path: String,
    is_test_file: bool,
    symbols: Rc<[Symbol]>,
    positions: FxHashMap<SymbolId, usize>,
}

impl<'a> Graph<'a> {
    pub(crate) fn new(index: &'a Index) -> Self {
        Self { index, outlines: RefCell::default(), error: RefCell::default() }
    }

    /// Whether every answer so far was read in full.
    pub(crate) fn check(&self) -> Result<(), IndexError> {
        self.error.take().map_or(Ok(()), Err)
    }

    pub(crate) fn file(&self, path: &str) -> Option<FileId> {
        Some(self.read(self.index.file(path))?.id)
    }

    pub(crate) fn path(&self, file: FileId) -> String {
        self.outline(file).path.clone()
    }

    pub(crate) fn get(&self, id: SymbolId) -> Option<Definition> {
        let outline = self.outline(id.file());
        let position = *outline.positions.get(&id)?;
        Some(Definition { outline, position })
    }

    /// The symbols of a file, in source order.
    pub(crate) fn in_file(&self, file: FileId) -> impl Iterator<Item = Definition> + use<> {
        let outline = self.outline(file);
        (0..outline.symbols.len())
            .map(move |position| Definition { outline: outline.clone(), position })
    }

    /// For each line number up to the last symbol's end, the smallest symbol around it.
    pub(crate) fn line_owners(&self, file: FileId) -> Vec<SymbolId> {
        let outline = self.outline(file);
        let mut symbols: Vec<_> = outline.symbols.iter().skip(1).collect();
        symbols.sort_by_key(|it| Reverse(it.end_line.saturating_sub(it.start_line)));
        let last_line = symbols.iter().map(|it| it.end_line as usize).max().unwrap_or(0);
        let mut owners = vec![file.top_level(); last_line + 1];
        for symbol in symbols {
            let lines = owners.get_mut(symbol.start_line as usize..=symbol.end_line as usize);
            lines.unwrap_or_default().fill(symbol.id);
        }
        owners
    }

    pub(crate) fn named(&self, name: &str) -> Vec<Symbol> {
        self.read(self.index.named(name))
    }

    pub(crate) fn outgoing(&self, id: SymbolId) -> Vec<Edge> {
        self.read(self.index.outgoing(id))
    }

    pub(crate) fn incoming(&self, id: SymbolId) -> Vec<Edge> {
        self.read(self.index.incoming(id))
    }

    pub(crate) fn overriders(&self, id: SymbolId) -> Vec<SymbolId> {
        self.read(self.index.overriders(id)).iter().map(|edge| edge.from).collect()
    }

    fn outline(&self, file: FileId) -> Rc<Outline> {
        let load = || {
            let record = self.read(self.index.record(file));
            let (path, is_current) = record.map(|it| (it.path, it.current)).unwrap_or_default();
            // The lines of a stale record would point at the wrong code.
            let symbols =
                if is_current { self.read(self.index.symbols(file)) } else { Rc::default() };
            let positions =
                symbols.iter().enumerate().map(|(at, symbol)| (symbol.id, at)).collect();
            Rc::new(Outline {
                is_test_file: Index::looks_like_test_code(&path),
                path,
                symbols,
                positions,
            })
        };
        self.outlines.borrow_mut().entry(file).or_insert_with(load).clone()
    }

    fn read<T: Default>(&self, answer: Result<T, IndexError>) -> T {
        answer.unwrap_or_else(|error| {
            self.error.borrow_mut().get_or_insert(error);
            T::default()
        })
    }
}

impl Definition {
    pub(crate) fn path(&self) -> &str {
        &self.outline.path
    }

    pub(crate) fn holds(&self, line: u32) -> bool {
        (self.start_line..=self.end_line).contains(&line)
    }

    pub(crate) fn enclosing(&self) -> Option<Self> {
        let position = *self.outline.positions.get(&self.parent?)?;
        Some(Self { outline: self.outline.clone(), position })
    }

    /// The symbol, then those around it.
    pub(crate) fn lineage(&self) -> impl Iterator<Item = Self> + use<> {
        // The bound only matters for a damaged index, whose parents might form a ring.
        std::iter::successors(Some(self.clone()), Self::enclosing).take(self.outline.symbols.len())
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = &Symbol> {
        self.outline.symbols.iter().filter(|symbol| symbol.parent == Some(self.id))
    }

    pub(crate) fn is_test(&self) -> bool {
        self.test == Some(TestRole::Case)
    }

    /// Whether it is a test, or a helper of tests.
    pub(crate) fn is_test_code(&self) -> bool {
        self.outline.is_test_file || self.lineage().any(|symbol| symbol.test.is_some())
    }
}

impl Deref for Definition {
    type Target = Symbol;

    fn deref(&self) -> &Symbol {
        &self.outline.symbols[self.position]
    }
}
