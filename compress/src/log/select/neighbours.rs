//! The rows beside a failure that no adapter knows. They may be a part of it that was missed.

use super::page::Page;
use crate::log::Log;
use crate::log::adapter::{Findings, Role, template};

/// How many rows from a failure count as beside it.
pub(super) const REACH: usize = 5;
/// A row with this many like it nearby is the log's ordinary chatter.
const MONOTONOUS: usize = 3;

/// The unknown rows next to what the page shows, up to where the log grows monotonous.
pub(super) fn unknown(log: &Log, found: &Findings, page: &Page<'_>) -> Vec<usize> {
    let is_unknown = |&row: &usize| {
        let own = template(log.body(row));
        let is_alike = |&other: &usize| other != row && template(log.body(other)) == own;
        matches!(found.roles[row], Role::Unread | Role::Trouble | Role::Error)
            && (row.saturating_sub(REACH)..=row + REACH).filter(is_alike).count() < MONOTONOUS
    };
    let mut rows = Vec::new();
    for gap in page.gaps() {
        let mut extend = |outwards: &mut dyn Iterator<Item = usize>| {
            let written = outwards.take(2 * REACH).filter(|&row| !log.body(row).is_empty());
            rows.extend(written.take_while(is_unknown).take(REACH));
        };
        if gap.start > 0 {
            extend(&mut gap.clone());
        }
        if gap.end < log.row_count() {
            extend(&mut gap.rev());
        }
    }
    rows
}
