//! The index's symbols, loaded a file at a time and shared without copying.

use std::cell::RefCell;
use std::ops::{Deref, RangeInclusive};
use std::rc::Rc;

use reckon_indexer::{
    Edge, FileId, Index, IndexError, Symbol, SymbolId, SymbolKind, TestFile, TestRole,
};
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

    /// The smallest symbol around a line. `None` if the file was not parsed.
    pub(crate) fn owner(&self, file: FileId, line: u32) -> Option<Definition> {
        self.get(self.read(self.index.owner(file, line))?.id)
    }

    /// Whether the file is a test, or a helper or the data of tests.
    pub(crate) fn is_test_code(&self, path: &str) -> bool {
        self.read(self.index.is_test_code(path))
    }

    pub(crate) fn test_files(&self) -> &'a [TestFile] {
        self.read(self.index.test_files())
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
            Rc::new(Outline { path, symbols, positions })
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

    /// The symbols directly inside it.
    pub(crate) fn members(&self) -> impl Iterator<Item = &Symbol> {
        self.outline.symbols.iter().filter(|symbol| symbol.parent == Some(self.id))
    }

    /// Whether any symbol of its file has this name.
    pub(crate) fn file_defines(&self, name: &str) -> bool {
        self.outline.symbols.iter().any(|symbol| symbol.name == name)
    }

    /// Its lines without those of the functions inside it.
    pub(crate) fn own_lines(&self) -> Vec<RangeInclusive<u32>> {
        let later = self.outline.symbols.iter().skip(self.position + 1);
        let inside = later.take_while(|symbol| symbol.end_line <= self.end_line);
        let (mut ranges, mut next) = (Vec::new(), self.start_line);
        for inner in inside.filter(|it| it.kind.is_code() && it.start_line > self.name_line) {
            if inner.start_line >= next {
                ranges.push(next..=inner.start_line - 1);
                next = inner.end_line.saturating_add(1);
            }
        }
        ranges.push(next..=self.end_line);
        ranges
    }

    /// The symbols inside it, at any depth.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = Self> + use<> {
        let (outline, id, end_line) = (self.outline.clone(), self.id, self.end_line);
        let later = (self.position + 1..outline.symbols.len())
            .map(move |position| Self { outline: outline.clone(), position });
        later
            .take_while(move |it| it.start_line <= end_line)
            .filter(move |it| it.lineage().any(|around| around.id == id))
    }

    /// A variable counts for an object literal, or an enum constant with a body.
    pub(crate) fn holds_methods(&self) -> bool {
        use SymbolKind::{Class, Enum, Interface, Struct, Trait, Variable};
        matches!(self.kind, Class | Struct | Enum | Interface | Trait | Variable)
    }

    pub(crate) fn is_test(&self) -> bool {
        self.test == Some(TestRole::Case)
    }
}

impl Deref for Definition {
    type Target = Symbol;

    fn deref(&self) -> &Symbol {
        &self.outline.symbols[self.position]
    }
}
