//! A JSON array split once into rows and cells, for the table fold and for crush.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::token;

/// The rows of a minified array.
pub(super) struct List<'a> {
    /// Every key literal, in order of first appearance.
    pub(super) keys: Vec<&'a str>,
    pub(super) rows: Vec<Row<'a>>,
    cells: Vec<Cell<'a>>,
}

/// One element. It has cells only if it is an object.
pub(super) struct Row<'a> {
    pub(super) text: &'a str,
    cells: Range<usize>,
}

pub(super) struct Cell<'a> {
    /// An index into [`List::keys`].
    pub(super) key: usize,
    pub(super) value: &'a str,
}

impl<'a> List<'a> {
    pub(super) fn new(elements: impl Iterator<Item = &'a str>) -> Self {
        let mut list = Self { keys: Vec::new(), rows: Vec::new(), cells: Vec::new() };
        let mut key_numbers = FxHashMap::default();
        for text in elements {
            let first_cell = list.cells.len();
            // Rows mostly repeat one key order, so a guess saves most look-ups.
            let mut guess = 0;
            for (literal, value) in token::members(if text.starts_with('{') { text } else { "" }) {
                let key = if list.keys.get(guess) == Some(&literal) {
                    guess
                } else {
                    *key_numbers.entry(literal).or_insert_with(|| {
                        list.keys.push(literal);
                        list.keys.len() - 1
                    })
                };
                list.cells.push(Cell { key, value });
                guess = key + 1;
            }
            list.rows.push(Row { text, cells: first_cell..list.cells.len() });
        }
        list
    }

    pub(super) fn cells(&self, row: &Row<'a>) -> &[Cell<'a>] {
        &self.cells[row.cells.clone()]
    }

    pub(super) fn object_count(&self) -> usize {
        self.rows.iter().filter(|row| row.text.starts_with('{')).count()
    }
}
