//! Which part of a CI job's log failed.

use std::ops::Range;

use crate::log::Log;
use crate::log::text::Mark;

pub(super) struct Steps {
    /// The rows of each failed step, its verdict last. With no verdicts, all before the clean-up.
    pub(super) failed: Vec<Range<usize>>,
    /// Whether a CI service gave those verdicts.
    pub(super) has_verdicts: bool,
}

impl Steps {
    pub(super) fn of(log: &Log) -> Self {
        let mut failed = Vec::new();
        let (mut start, mut cleanup) = (0, None);
        // A script can echo `$ command` too, so verdicts are the better edges where steps have them.
        let (mut verdict, mut has_passed_step) = (0, false);
        for row in 0..log.row_count() {
            match log.mark(row) {
                Mark::Step if cleanup.is_none() => start = row,
                Mark::Cleanup => cleanup = cleanup.or(Some(row)),
                Mark::StepPassed => (verdict, has_passed_step) = (row + 1, true),
                Mark::StepFailed => {
                    let first = if has_passed_step { verdict } else { start.max(verdict) };
                    // GitLab and Jenkins give their verdict after the clean-up.
                    match cleanup.take().filter(|&cleanup| cleanup > first) {
                        Some(cleanup) => failed.extend([first..cleanup, row..row + 1]),
                        None => failed.push(first..row + 1),
                    }
                    verdict = row + 1;
                }
                _ => {}
            }
        }
        let has_verdicts = !failed.is_empty();
        if !has_verdicts {
            failed.push(0..cleanup.unwrap_or(log.row_count()));
        }
        Self { failed, has_verdicts }
    }

    /// The failed step that holds `row`.
    pub(super) fn around(&self, row: usize) -> Option<&Range<usize>> {
        let step = self.failed.get(self.failed.partition_point(|step| step.end <= row))?;
        step.contains(&row).then_some(step)
    }
}
