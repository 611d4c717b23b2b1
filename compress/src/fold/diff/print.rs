//! Prints a patch as planned, putting a marker only where it is shorter than what it replaces.

use super::hunk::{Header, Hunk, LineKind};
use super::parse::{File, Patch, is_index_line};
use super::path::printable;
use super::select::{Fate, Plan};
use crate::fold::marker::{Marker, PieceKind, Pieces};
use crate::fold::{Rendering, lines};

/// No marker line is shorter, so less text than this need not even be hashed.
const SHORTEST_MARKER_LINE: usize = 60;

struct Printer<'a> {
    out: Rendering<'a>,
    terminator: &'a str,
    /// Zero keeps all context.
    context_lines: usize,
}

/// A line that can replace some input.
struct StandIn<'a> {
    line: String,
    marker: Marker,
    replaced: &'a str,
}

/// A place between two lines of a hunk.
#[derive(Clone, Copy)]
struct Position<'a> {
    /// The rest of the body.
    rest: &'a str,
    /// The header that this rest would have.
    header: Header<'a>,
}

pub(super) fn print<'a>(patch: &Patch<'a>, plans: &[Plan], context_lines: usize) -> Rendering<'a> {
    let mut printer = Printer {
        out: Rendering { text: String::with_capacity(patch.text.len()), pieces: Pieces::default() },
        terminator: lines::terminator(lines::first(patch.text)),
        context_lines,
    };
    for (file, plan) in patch.files.iter().zip(plans) {
        printer.out.text += file.preamble;
        printer.file(file, plan);
    }
    printer.out.text += patch.epilogue;
    printer.out
}

impl<'a> Printer<'a> {
    fn file(&mut self, file: &File<'a>, plan: &Plan) {
        let header = || lines::split(file.header).filter(|line| !is_index_line(line));
        if plan.file == Fate::Dropped && file.text.len() > SHORTEST_MARKER_LINE {
            let label = format!("dropped file {}", printable(&file.path));
            let size = format!("{} changed lines", file.changed());
            let stand_in = self.stand_in(&label, PieceKind::File, file.text, &size);
            if stand_in.line.len() < header().map(str::len).sum::<usize>() + file.body().len() {
                return self.push(stand_in);
            }
        }
        self.out.text.extend(header());
        if plan.file == Fate::Offloaded && self.replace("offloaded", file.body()) {
            return;
        }

        let (mut hunks, mut body) = (file.hunks.as_slice(), file.body());
        for fates in plan.hunks.chunk_by(|a, b| *a == Fate::Dropped && *b == Fate::Dropped) {
            let (group, text);
            (group, hunks) = hunks.split_at(fates.len());
            (text, body) = body.split_at(group.iter().map(|hunk| hunk.text.len()).sum());
            let is_replaced = match fates {
                [Fate::Shown] => false,
                [Fate::Offloaded] => self.replace("offloaded", text),
                [Fate::Dropped] => self.replace("dropped 1 hunk", text),
                _ => self.replace(&format!("dropped {} hunks", group.len()), text),
            };
            if !is_replaced {
                group.iter().for_each(|hunk| self.hunk(hunk));
            }
        }
    }

    /// Prints a hunk without its excess context. Each stretch that stays gets its own header, or
    /// the line numbers after a trim would be wrong.
    fn hunk(&mut self, hunk: &Hunk<'a>) {
        let start = Position { rest: hunk.body(), header: hunk.header };
        let mut shown_from = start;
        for (from, to) in excess_context(hunk, self.context_lines) {
            let excess = lines::before(from.rest, to.rest);
            if excess.len() <= SHORTEST_MARKER_LINE {
                continue;
            }
            let is_at_start = from.rest.len() == start.rest.len();
            let header_len = |header: Header<'_>| header.to_string().len();
            let header_growth = match (is_at_start, to.rest.is_empty()) {
                (true, _) => header_len(to.header).saturating_sub(header_len(from.header)),
                (false, true) => 0,
                (false, false) => header_len(to.header),
            };
            let size = format!("{} lines", lines::count(excess));
            let stand_in = self.stand_in("trimmed", PieceKind::Context, excess, &size);
            if stand_in.line.len() + header_growth < excess.len() {
                if !is_at_start {
                    self.out.text += &shown_from.header.until(from.header).to_string();
                    self.out.text += lines::before(shown_from.rest, from.rest);
                }
                self.push(stand_in);
                shown_from = to;
            }
        }
        if shown_from.rest.len() == start.rest.len() {
            self.out.text += hunk.text;
        } else if !shown_from.rest.is_empty() {
            self.out.text += &shown_from.header.to_string();
            self.out.text += shown_from.rest;
        }
    }

    /// Puts whole hunks behind a marker, and says whether that was worth it.
    fn replace(&mut self, label: &str, hunks: &'a str) -> bool {
        let size = format!("{} lines", lines::count(hunks));
        let stand_in = self.stand_in(label, PieceKind::Hunk, hunks, &size);
        let is_shorter = stand_in.line.len() < hunks.len();
        if is_shorter {
            self.push(stand_in);
        }
        is_shorter
    }

    fn stand_in(&self, label: &str, kind: PieceKind, replaced: &'a str, size: &str) -> StandIn<'a> {
        let marker = Marker::new(kind, replaced);
        StandIn {
            line: format!("@@ {label} {marker} ({size}) @@{}", self.terminator),
            marker,
            replaced,
        }
    }

    fn push(&mut self, stand_in: StandIn<'a>) {
        self.out.text += &stand_in.line;
        self.out.pieces.add(stand_in.marker, stand_in.replaced);
    }
}

/// Each stretch of unchanged lines that lies more than `context_lines` from every change.
fn excess_context<'a>(hunk: &Hunk<'a>, context_lines: usize) -> Vec<(Position<'a>, Position<'a>)> {
    let mut stretches = Vec::new();
    if context_lines == 0 || hunk.changed() == 0 {
        return stretches;
    }
    let mut position = Position { rest: hunk.body(), header: hunk.header };
    // The start of each line in the current run of unchanged ones.
    let mut run = Vec::new();
    let mut kept_at_front = 0;
    for (kind, line) in hunk.lines() {
        if kind == LineKind::Context {
            run.push(position);
        } else if kind.is_change() {
            let end = run.len().saturating_sub(context_lines);
            if kept_at_front < end {
                stretches.push((run[kept_at_front], run[end]));
            }
            run.clear();
            kept_at_front = context_lines;
        }
        position.rest = &position.rest[line.len()..];
        position.header = position.header.after(kind).unwrap_or(position.header);
    }
    stretches.extend(run.get(kept_at_front).map(|&from| (from, position)));
    stretches
}
