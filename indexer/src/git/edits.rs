//! Which of a file's lines, as they are today, each change wrote.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use gix::diff::blob::Hunk;

use super::compare::Difference;
use super::text::{Fate, LineMap, Text};
use super::versions::Version;
use super::{Change, Changes};

/// What one change did to one file. Lines are today's and count from 1.
#[derive(Debug)]
#[non_exhaustive]
pub struct Edit<'a> {
    /// The change.
    pub change: &'a Change,
    /// The lines that it wrote and that no later change rewrote.
    pub lines: Vec<RangeInclusive<u32>>,
    /// For each place where it only removed lines, the line above the gap (1 at the top).
    pub deletions: Vec<u32>,
    /// False if the versions cannot be compared: binary, too large, or missing from a partial clone.
    pub lines_known: bool,
}

impl Changes<'_> {
    /// The edits of the file at today's `path`, through renames, the newest first.
    /// Reformatting is left out, and so is a change of which nothing is left.
    pub fn edits(&self, path: &str) -> Vec<Edit<'_>> {
        let Some(file) = self.snapshot.get(path) else { return Vec::new() };
        let versions = &self.versions;
        let mut name = file.path.as_str();
        let mut today = None;
        let mut edits = Vec::new();
        for change in &self.changes {
            let Some(difference) = Difference::find(&change.files, name) else { continue };
            let Some(new) = difference.new.map(|blob| Version { path: &difference.path, blob })
            else {
                continue;
            };
            let old = match difference.old {
                Some(blob) => Some(Version { blob, ..new }),
                None => versions.renamed(new, change.files.iter().filter_map(Difference::deleted)),
            };
            name = old.map_or(name, |old| old.path);
            if change.ignored || old.is_some_and(|old| old.blob == new.blob) {
                continue;
            }
            let today = today.get_or_insert_with(|| {
                versions.text(Version { path, blob: file.blob }).map(Today::new)
            });
            let mut edit =
                Edit { change, lines: Vec::new(), deletions: Vec::new(), lines_known: false };
            let before =
                old.map_or_else(|| Some(Text::new(path, b"").into()), |old| versions.text(old));
            if let (Some(today), Some(before), Some(after)) = (today, before, versions.text(new)) {
                today.claim(&before.changes_to(&after), &after, &mut edit);
            }
            if !(edit.lines_known && edit.lines.is_empty() && edit.deletions.is_empty()) {
                edits.push(edit);
            }
        }
        edits
    }
}

/// Today's text, and which of its lines a newer change has been found to have written.
struct Today {
    text: Arc<Text>,
    claimed: Vec<bool>,
}

impl Today {
    fn new(text: Arc<Text>) -> Self {
        Self { claimed: vec![false; text.line_count()], text }
    }

    /// Fills `edit` with the lines that `hunks`, which end at the text `after`, have become.
    fn claim(&mut self, hunks: &[Hunk], after: &Text, edit: &mut Edit) {
        let map = after.carry_to(&self.text);
        edit.lines_known = true;
        for hunk in hunks {
            if hunk.is_pure_removal() {
                let line =
                    descendants(&map, hunk.after.start.saturating_sub(1)).start.saturating_add(1);
                edit.deletions.push(line.min(self.claimed.len() as u32).max(1));
            }
            let mut previous = 0..0;
            for lines in hunk.after.clone().map(|line| descendants(&map, line)) {
                if std::mem::replace(&mut previous, lines.clone()) != lines {
                    lines.for_each(|line| self.claim_line(line, &mut edit.lines));
                }
            }
        }
        edit.deletions.dedup();
    }

    fn claim_line(&mut self, index: u32, lines: &mut Vec<RangeInclusive<u32>>) {
        let Some(claimed @ false) = self.claimed.get_mut(index as usize) else { return };
        *claimed = true;
        let line = index + 1;
        match lines.last_mut() {
            Some(range) if *range.end() == index => *range = *range.start()..=line,
            _ => lines.push(line..=line),
        }
    }
}

/// The lines that stand where `line` stood. If a real change replaced it, that change has claimed
/// them already; what is left was only reformatted.
fn descendants(map: &LineMap, line: u32) -> Range<u32> {
    match map.fate(line) {
        Fate::MovedTo(line) => line..line + 1,
        Fate::ReplacedIn(hunk) if hunk.before.len() == hunk.after.len() => {
            let line = hunk.after.start + (line - hunk.before.start);
            line..line + 1
        }
        Fate::ReplacedIn(hunk) => hunk.after.clone(),
    }
}
