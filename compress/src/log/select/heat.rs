//! Ranks rows when no adapter explains the failure.
//!
//! A row is hot if it sounds like an error, lies near such a row or near the end of the failing
//! step, and is unlike the rest of the log.

use rustc_hash::FxHashMap;

use super::steps::Steps;
use crate::log::Log;
use crate::log::adapter::{Findings, Role, template};

/// The `count` hottest rows, the hottest first.
pub(super) fn hottest(log: &Log, found: &Findings, steps: &Steps, count: usize) -> Vec<usize> {
    let heat = heat(log, found, steps);
    let hotter = |a: &usize, b: &usize| heat[*b].total_cmp(&heat[*a]).then(b.cmp(a));
    let mut rows: Vec<usize> = (0..log.row_count()).collect();
    if count < rows.len() {
        rows.select_nth_unstable_by(count, hotter);
        rows.truncate(count);
    }
    rows.sort_unstable_by(hotter);
    rows
}

fn heat(log: &Log, found: &Findings, steps: &Steps) -> Vec<f32> {
    let rows = 0..log.row_count();
    let templates: Vec<u64> = rows.clone().map(|row| template(log.body(row))).collect();
    let mut counts: FxHashMap<u64, f32> = FxHashMap::default();
    for &template in &templates {
        *counts.entry(template).or_default() += 1.0;
    }
    let rarity = |row: usize| counts[&templates[row]].powf(-0.5);
    let mut alarm: Vec<f32> = rows
        .clone()
        .map(|row| {
            rarity(row)
                * match found.roles[row] {
                    Role::Error => 1.0,
                    Role::Trouble => 0.5,
                    Role::Warning => 0.2,
                    _ => 0.0,
                }
        })
        .collect();
    for report in found.reports.iter().chain(&found.incidents) {
        alarm[report.head] = 1.0;
    }
    let mut heat = alarm.clone();
    let mut carried = 0.0f32;
    for row in rows.clone() {
        carried = alarm[row].max(carried * 0.88);
        heat[row] = carried;
    }
    for row in rows.rev() {
        carried = alarm[row].max(carried * 0.75);
        let step = steps.around(row);
        let tail = step.map_or(0.0, |step| 1.0 / (1.0 + (step.end - row) as f32 / 30.0));
        let routine = if found.roles[row] == Role::Routine { 0.3 } else { 1.0 };
        heat[row] = (heat[row].max(carried) + tail + 0.05 * rarity(row))
            * routine
            * if step.is_some() { 1.0 } else { 0.2 };
    }
    heat
}
