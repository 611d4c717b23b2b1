//! Folds for unified diffs: noise removal, then ranking.

mod follow;
mod hunk;
mod layout;
mod overview;
mod parse;
mod path;
mod print;
mod select;
mod whitespace;

pub(super) use follow::unreached;
pub use overview::Overview;
pub(super) use parse::{NotPatch, Patch};

use super::marker::Markers;
use super::{Rendering, Settings, lines};

/// The patch without its noise and outranked parts, or `None` if that is no smaller.
pub(super) fn fold<'a>(
    patch: &Patch<'a>,
    settings: &Settings,
    markers: Markers,
) -> Option<Rendering<'a>> {
    let mut plans = select::show_all(patch);
    if markers == Markers::Allowed {
        select::mark_noise(patch, settings, &mut plans);
    }
    let mut folded = print::print(patch, &plans, 0);
    let rank = settings.rank.as_ref().filter(|rank| {
        let is_on =
            markers == Markers::Allowed && rank.max_files > 0 && rank.max_hunks_per_file > 0;
        is_on && lines::count(&folded.text) > rank.passthrough_lines
    });
    if let Some(rank) = rank {
        select::rank(patch, rank, &mut plans);
        let ranked = print::print(patch, &plans, rank.context_lines);
        if ranked.text.len() < folded.text.len() {
            folded = ranked;
        }
    }
    let is_sound = folded.text.len() < patch.text.len()
        && unreached(patch.text, &folded.text, &folded.pieces) == Some("");
    is_sound.then_some(folded)
}
