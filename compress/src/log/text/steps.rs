//! Which part of a CI job's log failed.

use std::ops::Range;

use super::{Log, Mark};

#[derive(Default)]
pub(in crate::log) struct Steps {
    /// The rows of each failed step. With no verdicts, all before the clean-up.
    pub(in crate::log) failed: Vec<Range<usize>>,
    /// The rows in which a CI service says that a step failed.
    pub(in crate::log) verdicts: Vec<usize>,
    /// Whether this is the log of a whole job, and not of one command.
    pub(in crate::log) is_job: bool,
    /// Whether each file is a job that came to its clean-up with no step failed.
    pub(in crate::log) is_green_job: bool,
}

impl Steps {
    pub(in crate::log) fn of(log: &Log) -> Self {
        let files: Vec<_> =
            log.files().iter().map(|it| Self::of_file(log, it.rows.clone())).collect();
        let mut all =
            Self { is_green_job: files.iter().all(|it| it.is_green_job), ..Self::default() };
        // Beside a job that may have failed, one that is known to have passed explains nothing.
        for file in files.into_iter().filter(|it| !it.is_green_job || all.is_green_job) {
            all.failed.extend(file.failed);
            all.verdicts.extend(file.verdicts);
            all.is_job |= file.is_job;
        }
        all
    }

    fn of_file(log: &Log, rows: Range<usize>) -> Self {
        let (mut failed, mut verdicts) = (Vec::new(), Vec::new());
        let (mut start, mut cleanup) = (rows.start, None);
        // A script can echo `$ command` too, so verdicts are the better edges where steps have them.
        let (mut after_verdict, mut has_passed_step) = (rows.start, false);
        for row in rows.clone() {
            match log.mark(row) {
                Mark::Step if cleanup.is_none() => start = row,
                Mark::Cleanup => cleanup = cleanup.or(Some(row)),
                Mark::StepPassed => (after_verdict, has_passed_step) = (row + 1, true),
                Mark::StepFailed => {
                    let is_echoed = log.body(start).starts_with("$ ");
                    let opening = opening_of(log, start..row);
                    let first = match is_echoed {
                        true if has_passed_step => after_verdict,
                        true => command_of(log, after_verdict..opening).unwrap_or(after_verdict),
                        false => start.max(after_verdict),
                    };
                    // GitLab and Jenkins give their verdict after the clean-up.
                    let end = cleanup.take().filter(|&cleanup| cleanup > first);
                    failed.push(first..end.unwrap_or(opening + 1));
                    verdicts.push(row);
                    after_verdict = row + 1;
                }
                _ => {}
            }
        }
        if failed.is_empty() {
            failed.push(rows.start..cleanup.unwrap_or(rows.end));
        }
        let is_green_job = cleanup.is_some() && verdicts.is_empty();
        Self { failed, is_job: has_passed_step || !verdicts.is_empty(), is_green_job, verdicts }
    }

    /// The failed step that holds `row`.
    pub(in crate::log) fn around(&self, row: usize) -> Option<&Range<usize>> {
        let step = self.failed.get(self.failed.partition_point(|step| step.end <= row))?;
        step.contains(&row).then_some(step)
    }
}

/// The row of the command that the verdict after `rows` quotes, or else of the job's script.
fn command_of(log: &Log, rows: Range<usize>) -> Option<usize> {
    let verdict = log.body(rows.end);
    let steps = || rows.clone().rev().filter(|&row| log.mark(row) == Mark::Step);
    let is_quoted = |&row: &usize| {
        let command = log.body(row).strip_prefix("$ ").map(str::trim_ascii);
        command.zip(verdict.split_once('"')).is_some_and(|(it, (_, quote))| quote.starts_with(it))
    };
    steps().find(is_quoted).or_else(|| steps().find(|&row| !log.body(row).starts_with("$ ")))
}

/// The first row of the verdict after `rows`. Travis quotes a command of several lines whole, and
/// that quote is not the last thing that the command printed.
fn opening_of(log: &Log, rows: Range<usize>) -> usize {
    let is_end_of_quote = log.body(rows.end).starts_with('"');
    let mut above = rows.clone().rev().filter(|_| is_end_of_quote);
    above.find(|&row| log.body(row).starts_with("The command \"")).unwrap_or(rows.end)
}
