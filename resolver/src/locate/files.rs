//! The tracked paths, searchable by their ending.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use rustc_hash::FxHashMap;

use crate::path::{ReportedPath, before_suffix, file_name};

/// The paths that were tracked when the log was made.
pub(super) struct Files<'a> {
    sorted: Vec<Cow<'a, str>>,
    /// Places in `sorted`, by the hash of the file's name in lower case.
    by_name: OnceCell<FxHashMap<u64, Vec<usize>>>,
    compared: Cell<usize>,
    disk_ignores_case: bool,
}

impl<'a> Files<'a> {
    pub(super) fn new(sorted: Vec<Cow<'a, str>>, disk_ignores_case: bool) -> Self {
        Self { sorted, by_name: OnceCell::new(), compared: Cell::new(0), disk_ignores_case }
    }

    pub(super) fn get(&self, path: &str) -> Option<&str> {
        self.first_from(path).filter(|found| *found == path)
    }

    /// Like `get`, but for a path from Windows, or on a disk like those of macOS, a file that differs only in case will do.
    pub(super) fn get_as(&self, path: &str, reported: &ReportedPath) -> Option<&str> {
        self.get(path).or_else(|| {
            let mut alike = (reported.windows || self.disk_ignores_case)
                .then(|| self.named(path))?
                .filter(|found| found.eq_ignore_ascii_case(path));
            alike.next().filter(|_| alike.next().is_none())
        })
    }

    pub(super) fn has_folder(&self, folder: &str) -> bool {
        self.first_from(folder).is_some_and(|found| found.starts_with(folder))
    }

    /// The files with the same name as `path` in any case, sorted.
    pub(super) fn named<'s, 'p>(
        &'s self,
        path: &'p str,
    ) -> impl Iterator<Item = &'s str> + use<'s, 'p, 'a> {
        let (name, places) = (file_name(path), self.places(path));
        self.compared.update(|count| count + places.len());
        (places.iter().map(|&place| &*self.sorted[place]))
            .filter(move |found| file_name(found).eq_ignore_ascii_case(name))
    }

    /// How many files `named` has to look at. It is their number, but for a rare clash of hashes.
    pub(super) fn namesake_count(&self, path: &str) -> usize {
        self.places(path).len()
    }

    /// How many files all searches by name have looked at.
    pub(super) fn compared(&self) -> usize {
        self.compared.get()
    }

    /// The files that end in all of the reported path's components.
    pub(super) fn ending_in(&self, path: &ReportedPath) -> Vec<&str> {
        let suffix = path.comparable(&path.text);
        self.named(&path.text)
            .filter(|found| before_suffix(&path.comparable(found), &suffix).is_some())
            .collect()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.sorted.iter().map(|path| &**path)
    }

    fn places(&self, path: &str) -> &[usize] {
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = FxHashMap::<u64, Vec<usize>>::default();
            for (place, path) in self.sorted.iter().enumerate() {
                by_name.entry(name_hash(path)).or_default().push(place);
            }
            by_name
        });
        by_name.get(&name_hash(path)).map_or(&[], Vec::as_slice)
    }

    fn first_from(&self, path: &str) -> Option<&str> {
        self.sorted.get(self.sorted.partition_point(|found| **found < *path)).map(|found| &**found)
    }
}

/// Spares a lower-case copy of every tracked name.
fn name_hash(path: &str) -> u64 {
    let name = path.bytes().rev().take_while(|&byte| byte != b'/');
    name.fold(0, |hash, byte| hash.wrapping_mul(131).wrapping_add(byte.to_ascii_lowercase().into()))
}
