//! Carrying a file and line from the commit that a log came from to today's working tree.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::compare::{Difference, differences};
use super::history::History;
use super::text::{Fate, LineMap};
use super::versions::{Version, Versions};
use super::{GitError, Repo, Snapshot};

/// Another commit, seen from the working tree.
pub struct Past<'a> {
    snapshot: &'a Snapshot,
    versions: Versions<'a>,
    differences: Vec<Difference>,
    routes: RefCell<FxHashMap<String, Option<Route>>>,
}

/// Why a place in another commit has no counterpart today.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lost {
    /// The file was deleted.
    File,
    /// The line was deleted or rewritten.
    Line,
    /// The file did not have that many lines.
    OutOfRange,
    /// The file has changed, and its lines cannot be compared: it is binary, too large, or not in this clone.
    Incomparable,
}

/// Where a changed file is today.
struct Route {
    path: String,
    /// The old number of lines, and where they went.
    lines: Option<(usize, LineMap)>,
}

impl Repo {
    /// Compares the commit that `revision` names with the working tree.
    pub fn past<'a>(
        &'a self,
        snapshot: &'a Snapshot,
        revision: &str,
    ) -> Result<Past<'a>, GitError> {
        let history = History::new(self);
        let differences = differences(&history.git, history.find(revision)?, snapshot)?;
        Ok(Past {
            snapshot,
            versions: Versions::new(self, snapshot),
            differences,
            routes: RefCell::default(),
        })
    }
}

impl Past<'_> {
    /// The paths that were tracked then, sorted.
    pub fn paths(&self) -> Vec<String> {
        let unchanged =
            self.snapshot.files.iter().filter(|file| self.difference(&file.path).is_none());
        let changed = self.differences.iter().filter(|difference| difference.old.is_some());
        let mut paths: Vec<String> = unchanged
            .map(|file| &file.path)
            .chain(changed.map(|difference| &difference.path))
            .cloned()
            .collect();
        paths.sort();
        paths
    }

    /// Today's path and line for those of then. Lines count from 1.
    pub fn carry(&self, path: &str, line: Option<u32>) -> Result<(String, Option<u32>), Lost> {
        let Some(difference) = self.difference(path) else { return Ok((path.to_owned(), line)) };
        let mut routes = self.routes.borrow_mut();
        let route = routes.entry(path.to_owned()).or_insert_with(|| self.route(difference));
        let route = route.as_ref().ok_or(Lost::File)?;
        let Some(line) = line else { return Ok((route.path.clone(), None)) };
        let (line_count, map) = route.lines.as_ref().ok_or(Lost::Incomparable)?;
        if line == 0 || line as usize > *line_count {
            return Err(Lost::OutOfRange);
        }
        match map.fate(line - 1) {
            Fate::MovedTo(line) => Ok((route.path.clone(), Some(line + 1))),
            Fate::ReplacedIn(_) => Err(Lost::Line),
        }
    }

    fn difference(&self, path: &str) -> Option<&Difference> {
        Difference::find(&self.differences, path)
    }

    fn route(&self, difference: &Difference) -> Option<Route> {
        let old = Version { path: &difference.path, blob: difference.old? };
        let new = match difference.new {
            Some(blob) => Version { blob, ..old },
            None => {
                self.versions.renamed(old, self.differences.iter().filter_map(Difference::added))?
            }
        };
        let texts = self.versions.text(old).zip(self.versions.text(new));
        Some(Route {
            path: new.path.to_owned(),
            lines: texts.map(|(old, new)| (old.line_count(), old.carry_to(&new))),
        })
    }
}
