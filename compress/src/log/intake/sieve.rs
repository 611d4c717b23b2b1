//! Keeps what matters of input of any size, in one pass and in bounded memory.
//!
//! The start and the end of a log always stay, since commands and summaries are there. Between
//! them, a line that sounds like an error stays with the lines around it, which hold its test's
//! name and its trace. A noisy log repeats one error a million times, so each wording is kept only
//! a few times, and a rare error late in the log still finds room.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use rustc_hash::FxHashMap;

use crate::log::adapter::{Tone, opening, template, tone};
use crate::log::text::{FILE_MARK, GAP_MARK, is_step_edge};
use crate::redact::{has_controls, push_visible};

/// The lines kept on each side of an error, and the same once half of the room is spent.
const WIDE_CONTEXT: usize = 80;
const NARROW_CONTEXT: usize = 4;
/// How often errors are kept that differ only in numbers, and that start with the same words.
const PER_TEMPLATE: u32 = 5;
const PER_OPENING: u32 = 500;
const MAX_LINE_BYTES: usize = 64 * 1024;
/// More than the line that marks a gap takes.
const GAP_BYTES: usize = 80;

pub(super) struct Sieve {
    /// The room for the start, and that for the start and the errors together.
    head_room: usize,
    room: usize,
    tail_room: usize,
    kept: Vec<u8>,
    /// The lines that have been read and not yet judged, each ended by a newline.
    tail: VecDeque<u8>,
    /// The judged lines since the last one that was kept, as far as an error may still want them.
    recent: VecDeque<Vec<u8>>,
    /// How many lines were judged, and the number of the last one that was kept.
    judged: u64,
    last_kept: u64,
    /// How many more lines the last error keeps.
    following: usize,
    templates: FxHashMap<u64, u32>,
    openings: FxHashMap<u64, u32>,
}

impl Sieve {
    /// What it keeps stays within `limit`, unless that is too small for a line and a mark.
    pub(super) fn new(limit: usize) -> Self {
        Self {
            head_room: limit / 16,
            room: limit / 2,
            tail_room: limit / 4,
            kept: Vec::new(),
            tail: VecDeque::new(),
            recent: VecDeque::new(),
            judged: 0,
            last_kept: 0,
            following: 0,
            templates: FxHashMap::default(),
            openings: FxHashMap::default(),
        }
    }

    pub(super) fn pour(&mut self, mut reader: impl BufRead) -> io::Result<()> {
        let max_line = MAX_LINE_BYTES.min(self.tail_room / 2).max(1);
        let mut line = Vec::new();
        // A longer line is broken, and not cut: it may be a whole log whose lines end in `\r`.
        while reader.by_ref().take(max_line as u64).read_until(b'\n', &mut line)? > 0 {
            if !line.ends_with(b"\n") {
                line.push(b'\n');
            }
            self.tail.extend(&line);
            while self.tail.len() > self.tail_room {
                line.clear();
                self.tail.read_until(b'\n', &mut line)?;
                line = self.judge(line);
            }
            line.clear();
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.mark_gap(self.judged + 1);
        self.kept.extend(self.tail);
        self.kept
    }

    /// Keeps the line or holds it back, and gives a buffer to use again.
    fn judge(&mut self, line: Vec<u8>) -> Vec<u8> {
        self.judged += 1;
        let has_room = self.kept.len() + line.len() + GAP_BYTES <= self.room;
        let is_head = self.last_kept + 1 == self.judged && self.kept.len() < self.head_room;
        let context = if has_room && !is_head { self.context_wanted_by(&line) } else { None };
        if !has_room || !is_head && context.is_none() && self.following == 0 {
            self.recent.push_back(line);
            let is_full = self.recent.len() > WIDE_CONTEXT;
            return is_full.then(|| self.recent.pop_front()).flatten().unwrap_or_default();
        }
        let context = context.unwrap_or(0);
        let mut spare = self.room - self.kept.len() - line.len() - GAP_BYTES;
        let fits =
            |above: &&Vec<u8>| spare.checked_sub(above.len()).map(|left| spare = left).is_some();
        let above = self.recent.iter().rev().take(context).take_while(fits).count();
        self.mark_gap(self.judged - above as u64);
        let unwanted = self.recent.len() - above;
        self.kept.extend(self.recent.drain(..).skip(unwanted).flatten());
        self.kept.extend(&line);
        self.last_kept = self.judged;
        self.following = context.max(self.following.saturating_sub(1));
        line
    }

    /// How many lines on each side are kept with this one, if it is to be kept.
    fn context_wanted_by(&mut self, line: &[u8]) -> Option<usize> {
        let printed = String::from_utf8_lossy(line);
        let (mut text, mut visible) = (printed.trim_ascii_end(), String::new());
        if has_controls(text) {
            push_visible(text, &mut visible);
            text = &visible;
        }
        if text.starts_with(FILE_MARK) {
            return Some(0);
        }
        let is_edge = is_step_edge(text);
        if !is_edge && !matches!(tone(text), Tone::Error | Tone::Trouble) && !is_failure_sign(text)
        {
            return None;
        }
        let openings = self.openings.entry(opening(text)).or_default();
        if *openings == PER_OPENING {
            return None;
        }
        let repeats = self.templates.entry(template(text)).or_default();
        if *repeats == PER_TEMPLATE {
            return None;
        }
        (*repeats, *openings) = (*repeats + 1, *openings + 1);
        Some(match 2 * self.kept.len() < self.room {
            _ if is_edge => 0,
            true if *openings < PER_OPENING / 10 => WIDE_CONTEXT,
            _ => NARROW_CONTEXT,
        })
    }

    /// Says which lines were dropped before the line of this number.
    fn mark_gap(&mut self, next: u64) {
        let (first, last) = (self.last_kept + 1, next - 1);
        if first <= last {
            self.kept.extend(format!("{GAP_MARK}lines {first}-{last} of the input\n").bytes());
        }
    }
}

/// Runners that mark a failure with no word for it.
fn is_failure_sign(text: &str) -> bool {
    let text = text.trim_ascii_start();
    ["E   ", "not ok ", "● ", "Traceback ("].iter().any(|start| text.starts_with(start))
}
