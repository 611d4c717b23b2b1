//! Decides what becomes of each file and hunk: noise first, then ranking.

use std::cmp::Reverse;

use super::hunk::Hunk;
use super::layout::Layout;
use super::parse::{File, Patch};
use super::whitespace::is_whitespace_only;
use crate::fold::{RankSettings, Settings, lines};

// Hunk scores are in hundredths, so that ties are exact.
const SCORE_PER_CHANGED_LINE: usize = 3;
const MAX_SIZE_SCORE: usize = 30;
const PRIORITY_SCORE: usize = 30;

/// What to do with one file. Printing still shows whatever a marker would not shorten.
pub(super) struct Plan {
    pub(super) file: Fate,
    pub(super) hunks: Vec<Fate>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Shown,
    /// Noise.
    Offloaded,
    /// Outranked.
    Dropped,
}

pub(super) fn show_all(patch: &Patch<'_>) -> Vec<Plan> {
    let plan =
        |file: &File<'_>| Plan { file: Fate::Shown, hunks: vec![Fate::Shown; file.hunks.len()] };
    patch.files.iter().map(plan).collect()
}

pub(super) fn mark_noise(patch: &Patch<'_>, settings: &Settings, plans: &mut [Plan]) {
    for (file, plan) in patch.files.iter().zip(plans).filter(|(file, _)| !file.hunks.is_empty()) {
        if settings.noise.matches(&file.path) {
            plan.file = Fate::Offloaded;
            continue;
        }
        let layout = Layout::of(&file.path);
        for (hunk, fate) in file.hunks.iter().zip(&mut plan.hunks) {
            if is_whitespace_only(hunk, layout) {
                *fate = Fate::Offloaded;
            }
        }
    }
}

pub(super) fn rank(patch: &Patch<'_>, settings: &RankSettings, plans: &mut [Plan]) {
    let mut contenders: Vec<_> =
        patch.files.iter().zip(plans).filter(|(file, plan)| takes_slot(file, plan)).collect();
    // Both sorts are stable, so the earlier of two equals wins.
    contenders.sort_by_cached_key(|(file, plan)| {
        let shown = file.hunks.iter().zip(&plan.hunks).filter(|(_, fate)| **fate == Fate::Shown);
        Reverse(shown.map(|(hunk, _)| hunk.changed()).sum::<usize>())
    });
    for (place, (file, plan)) in contenders.into_iter().enumerate() {
        if place < settings.max_files {
            rank_hunks(file, settings, plan);
        } else {
            plan.file = Fate::Dropped;
        }
    }
}

fn takes_slot(file: &File<'_>, plan: &Plan) -> bool {
    let has_something_shown = plan.hunks.is_empty() || plan.hunks.contains(&Fate::Shown);
    plan.file == Fate::Shown && !file.is_opaque && has_something_shown
}

fn rank_hunks(file: &File<'_>, settings: &RankSettings, plan: &mut Plan) {
    let mut shown: Vec<_> =
        file.hunks.iter().zip(&mut plan.hunks).filter(|(_, fate)| **fate == Fate::Shown).collect();
    let [_first, middle @ .., _last] = shown.as_mut_slice() else { return };
    middle.sort_by_cached_key(|(hunk, _)| Reverse(score(hunk, settings)));
    for (_, fate) in middle.iter_mut().skip(settings.max_hunks_per_file.saturating_sub(2)) {
        **fate = Fate::Dropped;
    }
}

fn score(hunk: &Hunk<'_>, settings: &RankSettings) -> usize {
    let has_priority = hunk.lines().any(|(kind, line)| {
        kind.is_change() && settings.priority.matches(lines::content(&line[1..]))
    });
    let size_score = (SCORE_PER_CHANGED_LINE * hunk.changed()).min(MAX_SIZE_SCORE);
    size_score + if has_priority { PRIORITY_SCORE } else { 0 }
}
