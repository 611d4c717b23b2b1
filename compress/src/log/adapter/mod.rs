//! Reads runners' formats into typed reports.
//!
//! Each row is offered to the readers in turn. One that knows the row consumes the block that it
//! starts, so the formats of several runners can follow each other in one log. Rows that no reader
//! takes are judged by their wording.

mod abort;
mod ava;
mod backtrace;
mod bazel;
mod bun;
mod cargo;
mod catch2;
mod checks;
mod comparison;
mod compiler;
mod ctest;
mod dart;
mod deno;
mod doctest;
mod dotnet;
mod ending;
mod exunit;
mod findings;
mod folder;
mod gcc;
mod ginkgo;
mod go;
mod go_crash;
mod gradle;
mod gtest;
mod jest;
mod junit_console;
mod karma;
mod linker;
mod make;
mod maven;
mod merge;
mod message;
mod minitest;
mod namesakes;
mod node;
mod numbered;
mod outcome;
mod pest;
mod phpunit;
mod pre_commit;
mod progress;
mod pytest;
mod pytest_report;
mod python;
mod report;
mod rspec;
mod rust_panic;
mod sanitizer;
mod scalatest;
mod scan;
mod split_diagnostic;
mod summary;
mod table;
mod tap;
pub(super) mod test_report;
mod test_unit;
#[cfg(test)]
mod tests;
mod totals;
mod trace;
mod uncaught;
mod unittest;
mod uvu;
mod vitest;
mod wording;
mod wrapped;
mod xctest;

pub(super) use comparison::{is_heading, is_legend, value_on};
pub(super) use ending::Ending;
pub(super) use findings::{Findings, Purpose, Role, Summary};
pub(super) use report::Report;
pub(super) use rust_panic::function as rust_function;
pub use table::Adapter;
pub(super) use wording::{Tone, error_position, opening, template, tone};

use rayon::prelude::*;

use super::Log;
use super::text::{INTERRUPTED_MARK, LINES_PER_THREAD, Mark};
use scan::{Line, Scan};

/// Past this many, a line that ends a run is only an error. It bounds memory.
const MAX_ENDINGS: usize = 10_000;

/// One format. To add one, give it a file here and a row in `table.rs`.
trait Reader {
    /// The rows that it is offered. With none, it is offered all, which every log pays for.
    fn cues(&self) -> &'static [Cue] {
        &[]
    }

    /// Whether a cue has shown that its runner is running, so that it wants the other rows too.
    fn is_following(&self) -> bool {
        false
    }

    /// Reads what `line` starts and returns the position after it, or leaves the line to others.
    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize>;
}

/// How a row starts or ends, without its indent.
#[derive(Clone, Copy)]
enum Cue {
    Starts(&'static str),
    Ends(&'static str),
}

/// The one parse of a log, which both selection and analysis consume.
pub(super) fn parse(log: &Log, choice: Adapter, purpose: Purpose) -> Findings {
    let mut found = Findings::new(log, purpose);
    for (rows, folder) in log.streams() {
        let mut scan = Scan::new(log, &rows, &mut found, folder, choice);
        table::read(&mut scan, 0..rows.len());
        scan.finish();
    }
    judge_unread_rows(log, &mut found);
    outcome::settle(log, &mut found);
    found
}

fn judge_unread_rows(log: &Log, found: &mut Findings) {
    let roles = found.roles.par_iter().enumerate().with_min_len(LINES_PER_THREAD);
    let tones: Vec<_> =
        roles.map(|(row, &it)| (it == Role::Unread).then(|| tone(log.body(row)))).collect();
    for (row, (role, tone)) in found.roles.iter_mut().zip(tones).enumerate() {
        let mark = log.mark(row);
        if mark == Mark::Gap {
            found.cut_off = true;
            if log.body(row) == INTERRUPTED_MARK {
                found.endings.insert(row, Ending::Hung);
                *role = Role::Error;
            }
        }
        let Some(tone) = tone else { continue };
        *role = match (mark, tone) {
            (Mark::Step | Mark::StepPassed | Mark::Cleanup | Mark::File | Mark::Gap, _) => continue,
            (Mark::StepFailed, _) => Role::Unread,
            (Mark::Error, _) | (_, Tone::Error) => Role::Error,
            (Mark::Warning, _) | (_, Tone::Warning) => Role::Warning,
            (_, Tone::Trouble) => Role::Trouble,
            (_, Tone::Success) => Role::Routine,
            (_, Tone::Plain) => continue,
        };
        let may_end = mark == Mark::StepFailed
            || matches!(role, Role::Error | Role::Trouble) && found.steps.around(row).is_some();
        if may_end
            && found.endings.len() < MAX_ENDINGS
            && let Some(ending) = Ending::of(log.body(row))
        {
            found.endings.insert(row, ending);
            *role = Role::Error;
        }
    }
}
