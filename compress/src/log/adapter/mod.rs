//! Reads runners' formats into typed reports.
//!
//! Each row is offered to the readers in turn. One that knows the row consumes the block that it
//! starts, so the formats of several runners can follow each other in one log. Rows that no reader
//! takes are judged by their wording.

mod cargo;
mod compiler;
mod dotnet;
mod findings;
mod folder;
mod go;
mod go_crash;
mod gradle;
mod jest;
mod maven;
mod merge;
mod message;
mod node;
mod numbered;
mod pytest;
mod python;
mod report;
mod rust_panic;
mod scan;
mod summary;
#[cfg(test)]
mod tests;
mod trace;
mod unittest;
mod vitest;
mod wording;

pub(super) use findings::{Findings, Purpose, Role, Summary};
pub(super) use report::Report;
pub(super) use rust_panic::function as rust_function;
pub(super) use wording::{Tone, error_position, opening, template, tone};

use super::text::Mark;
use super::{Adapter, Log};
use scan::{Line, Scan};

/// One format.
trait Reader {
    /// Reads what `line` starts and returns the position after it, or leaves the line to others.
    fn read<'a>(&mut self, scan: &mut Scan<'a, '_>, line: Line<'a>) -> Option<usize>;
}

/// A new set of readers for `choice`, the most particular first.
fn readers(choice: Adapter) -> Vec<(Adapter, Box<dyn Reader>)> {
    fn new<R: Reader + Default + 'static>() -> Box<dyn Reader> {
        Box::<R>::default()
    }
    let mut readers = vec![
        (Adapter::Pytest, new::<pytest::Pytest>()),
        (Adapter::Pytest, new::<unittest::Unittest>()),
        (Adapter::Go, new::<go::GoTest>()),
        (Adapter::Cargo, new::<cargo::Cargo>()),
        (Adapter::Vitest, new::<vitest::Vitest>()),
        (Adapter::Jest, new::<jest::Jest>()),
        (Adapter::Maven, new::<maven::Maven>()),
        (Adapter::Gradle, new::<gradle::Gradle>()),
        (Adapter::Dotnet, new::<dotnet::Dotnet>()),
        (Adapter::Generic, new::<node::NodeTest>()),
        (Adapter::Generic, new::<numbered::Numbered>()),
        (Adapter::Generic, new::<summary::Summaries>()),
        (Adapter::Generic, new::<python::Tracebacks>()),
        (Adapter::Generic, new::<trace::Traces>()),
        (Adapter::Generic, new::<compiler::Compilers>()),
    ];
    readers.retain(|(adapter, _)| {
        [Adapter::Generic, choice].contains(adapter) || choice == Adapter::Auto
    });
    readers
}

/// The one parse of a log, which both selection and analysis consume.
pub(super) fn parse(log: &Log, choice: Adapter, purpose: Purpose) -> Findings {
    let mut found = Findings::new(log, purpose);
    for (rows, folder) in log.streams() {
        let mut readers = readers(choice);
        let mut scan = Scan::new(log, &rows, &mut found, folder);
        let mut at = 0;
        while at < rows.len() {
            let line = scan.line(at);
            let mut next = None;
            if !line.is_blank() {
                folder::notice(&mut scan, line);
                next = readers.iter_mut().find_map(|(adapter, reader)| {
                    scan.adapter = *adapter;
                    reader.read(&mut scan, line)
                });
            }
            let end = next.map_or(at + 1, |next| next.clamp(at + 1, rows.len()));
            scan.pass(at..end, next.is_some());
            at = end;
        }
    }
    judge_unread_rows(log, &mut found);
    merge::settle(log, &mut found);
    found
}

fn judge_unread_rows(log: &Log, found: &mut Findings) {
    for (row, role) in found.roles.iter_mut().enumerate() {
        if *role != Role::Unread {
            continue;
        }
        *role = match (log.mark(row), tone(log.body(row))) {
            (Mark::Step | Mark::StepPassed | Mark::StepFailed | Mark::Cleanup, _) => continue,
            (Mark::Error, _) | (_, Tone::Error) => Role::Error,
            (Mark::Warning, _) | (_, Tone::Warning) => Role::Warning,
            (_, Tone::Trouble) => Role::Trouble,
            (_, Tone::Success) => Role::Routine,
            (_, Tone::Plain) => continue,
        };
    }
}
