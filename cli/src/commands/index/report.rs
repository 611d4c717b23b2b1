//! What `reckon index` tells.

use std::collections::BTreeMap;
use std::fmt::Write;

use reckon_indexer::git::Snapshot;
use reckon_indexer::{Index, IndexError, IndexState, Refresh, SkipReason};
use serde::Serialize;

use crate::render::count;

/// How many unparsed source files the report names.
const MAX_NAMED: usize = 10;

/// The state of the index, and what it took to get there.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Report {
    schema_version: u32,
    pub(super) state: IndexState,
    indexed_head: Option<String>,
    current_head: Option<String>,
    dirty: bool,
    files: usize,
    symbols: usize,
    tests: usize,
    calls: usize,
    parsed: usize,
    reused: usize,
    linked: usize,
    /// How many files were not parsed, by reason.
    skip_counts: BTreeMap<SkipReason, usize>,
    /// Those of them that are not merely in another language.
    pub(crate) skipped: Vec<Skipped>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Skipped {
    file: String,
    reason: SkipReason,
}

impl Report {
    pub(super) fn new(index: &Index, snapshot: &Snapshot) -> Result<Self, IndexError> {
        let (summary, work) = (index.summary()?, index.work());
        let mut skip_counts = BTreeMap::new();
        for (_, reason) in &summary.skipped {
            *skip_counts.entry(*reason).or_default() += 1;
        }
        let notable =
            summary.skipped.into_iter().filter(|(_, reason)| *reason != SkipReason::NoGrammar);
        Ok(Self {
            schema_version: 1,
            state: index.state(),
            indexed_head: index.indexed_head().map(str::to_owned),
            current_head: snapshot.head.commit().map(|commit| commit.to_string()),
            dirty: snapshot.dirty,
            files: summary.files,
            symbols: summary.symbols,
            tests: summary.tests,
            calls: summary.calls,
            parsed: work.parsed,
            reused: work.reused,
            linked: work.linked,
            skip_counts,
            skipped: notable.map(|(file, reason)| Skipped { file, reason }).collect(),
        })
    }

    pub(super) fn describe(&self, refresh: Refresh) -> String {
        match self.state {
            IndexState::Missing => return "There is no index. Run `reckon index`.\n".to_owned(),
            IndexState::Fresh => {}
            _ => return "The index is stale. Run `reckon index`.\n".to_owned(),
        }
        let counts = [
            (self.files, "file"),
            (self.symbols, "symbol"),
            (self.tests, "test"),
            (self.calls, "call"),
        ];
        let counts = counts.map(|(number, noun)| count(number, noun));
        let mut text = format!("The index is fresh: {}.\n", counts.join(", "));
        if self.files == 0 {
            text += "Only tracked files are indexed. Add some with `git add`.\n";
        }
        if refresh == Refresh::Never {
            return text;
        }
        let _ = writeln!(
            text,
            "Parsed {}, reused {}, linked {}.",
            self.parsed, self.reused, self.linked
        );
        if !self.skip_counts.is_empty() {
            let counts: Vec<_> = self
                .skip_counts
                .iter()
                .map(|(reason, count)| format!("{count} {}", reason.as_str()))
                .collect();
            let _ = writeln!(text, "Recorded but not parsed: {}.", counts.join(", "));
        }
        for Skipped { file, reason } in self.skipped.iter().take(MAX_NAMED) {
            let _ = writeln!(text, "  {} ({})", crate::inert::text(file), reason.as_str());
        }
        if self.skipped.len() > MAX_NAMED {
            let _ =
                writeln!(text, "  and {} more, which --json lists", self.skipped.len() - MAX_NAMED);
        }
        text
    }
}
