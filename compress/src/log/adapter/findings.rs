//! Everything that the readers learn from one log.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Ending, Report};
use crate::log::frame::Frame;
use crate::log::text::Steps;
use crate::log::{Adapter, Counts, Folder, Log, Outcome, TestId};

/// Who asks, so that compression does not pay for what only analysis needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::log) enum Purpose {
    Selection,
    Analysis,
}

/// What a row is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::log) enum Role {
    /// No reader took it, and its wording tells nothing.
    Unread,
    /// Part of a block that a reader took.
    Read,
    /// A passing test, progress or a tool's boilerplate.
    Routine,
    /// The first row of a warning.
    Warning,
    /// The rest of a warning, or a skipped test.
    Aside,
    /// It speaks of a problem, but may be prose.
    Trouble,
    /// It reports an error, in no known format.
    Error,
}

/// A row that sums up a run.
#[derive(Debug, Clone, Copy)]
pub(in crate::log) struct Summary {
    pub(in crate::log) row: usize,
    pub(in crate::log) outcome: Outcome,
    /// Whether it counts results, or only gives a verdict.
    pub(in crate::log) has_counts: bool,
}

/// A test that passed on a retry.
pub(in crate::log) struct Flaky {
    pub(in crate::log) test: TestId,
    /// The row that says so.
    pub(in crate::log) row: usize,
    /// If not, the log only says that it was retried, and it is flaky unless it is reported to fail.
    pub(super) has_passed: bool,
}

pub(in crate::log) struct Findings {
    pub(super) purpose: Purpose,
    pub(in crate::log) adapters: BTreeSet<Adapter>,
    /// The failures, in the order of the log.
    pub(in crate::log) reports: Vec<Report>,
    /// Exceptions that were printed on the way, and do not seem to have ended anything.
    pub(in crate::log) incidents: Vec<Report>,
    pub(in crate::log) summaries: Vec<Summary>,
    /// The rows that prove that the run failed.
    pub(in crate::log) endings: BTreeMap<usize, Ending>,
    /// Tests that started and have no result. Each report runs to where its runner stopped.
    pub(super) unfinished: Vec<Report>,
    /// Whether a runner started and never came to its summary.
    pub(super) has_unfinished_run: bool,
    /// The sums of the runners' counts, and of the test reports' counts.
    pub(super) logged_counts: Option<Counts>,
    pub(super) reported_counts: Option<Counts>,
    /// Empty unless the purpose is analysis.
    pub(in crate::log) passed: Vec<TestId>,
    pub(in crate::log) flaky: Vec<Flaky>,
    pub(in crate::log) roles: Vec<Role>,
    pub(in crate::log) steps: Steps,
    pub(in crate::log) outcome: Outcome,
    /// For each row, its index in `folders`. Empty unless the purpose is analysis.
    pub(super) folder_of_row: Vec<u32>,
    pub(super) folders: Vec<Option<Folder>>,
    /// Locations that no single row spells.
    pub(in crate::log) joined_frames: FxHashMap<usize, Frame>,
    pub(in crate::log) checkout_roots: Vec<String>,
    pub(in crate::log) cut_off: bool,
}

impl Findings {
    pub(in crate::log) fn was_stopped(&self) -> bool {
        let is_in_report =
            |row: usize| self.reports.iter().any(|it| (it.first..=it.last).contains(&row));
        self.has_unfinished_run
            || self.outcome != Outcome::Passed
                && self.endings.iter().any(|(&row, &ending)| match ending {
                    Ending::Relayed => false,
                    Ending::Refused => true,
                    // A test may tell of a process that it killed.
                    Ending::Hung | Ending::Killed => !is_in_report(row),
                })
    }

    pub(super) fn new(log: &Log, purpose: Purpose) -> Self {
        let (rows, steps) = (log.row_count(), Steps::of(log));
        Self {
            purpose,
            adapters: BTreeSet::new(),
            reports: Vec::new(),
            incidents: Vec::new(),
            summaries: Vec::new(),
            endings: BTreeMap::new(),
            unfinished: Vec::new(),
            has_unfinished_run: false,
            logged_counts: None,
            reported_counts: None,
            passed: Vec::new(),
            flaky: Vec::new(),
            roles: vec![Role::Unread; rows],
            steps,
            outcome: Outcome::Unknown,
            folder_of_row: vec![0; if purpose == Purpose::Analysis { rows } else { 0 }],
            folders: vec![None],
            joined_frames: FxHashMap::default(),
            checkout_roots: Vec::new(),
            cut_off: false,
        }
    }

    /// The last of `rows` that is a summary with this outcome.
    pub(super) fn last_summary(&self, rows: &Range<usize>, outcome: Outcome) -> Option<usize> {
        let before = &self.summaries[..self.summaries.partition_point(|it| it.row < rows.end)];
        let mut within = before.iter().rev().take_while(|it| it.row >= rows.start);
        within.find(|it| it.outcome == outcome).map(|it| it.row)
    }

    /// A log and the report of the same run count the same tests, so the larger sum stands.
    pub(in crate::log) fn counts(&self) -> Option<Counts> {
        let both = self.logged_counts.into_iter().chain(self.reported_counts);
        both.max_by_key(|it| (it.failed, it.passed))
    }

    /// What a relative path on this row starts from.
    pub(in crate::log) fn folder(&self, row: usize) -> Option<Folder> {
        self.folders.get(*self.folder_of_row.get(row)? as usize)?.clone()
    }

    /// The adapters that recognised something, or else the generic one.
    pub(in crate::log) fn adapter_list(&self) -> Vec<Adapter> {
        let runners = self.adapters.iter().copied().filter(|&adapter| adapter != Adapter::Generic);
        let generic = self.adapters.is_empty() || self.adapters.contains(&Adapter::Generic);
        runners.chain(generic.then_some(Adapter::Generic)).collect()
    }
}
