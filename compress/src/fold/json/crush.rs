//! Chooses the rows of an oversized list that stay: the unusual ones, both ends and a sample.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::list::List;
use super::token;
use crate::fold::CrushSettings;

/// Keeps floating-point error from deciding a case that lies exactly on a threshold.
const ROUNDING_SLACK: f64 = 1e-9;

/// A number, and the row that it describes.
type Sample = (usize, f64);

/// The rows to keep, in order, or `None` if the list should stay whole.
pub(super) fn kept_rows<'a>(list: &List<'a>, settings: &CrushSettings) -> Option<Vec<&'a str>> {
    if settings.min_items == 0 || settings.max_kept == 0 || list.object_count() < settings.min_items
    {
        return None;
    }
    let mut keep = vec![false; list.rows.len()];
    keep_errors(list, settings, &mut keep);
    keep_numeric_outliers(list, settings, &mut keep);
    keep_rare_keys(list, settings, &mut keep);
    let has_status = keep_rare_statuses(list, settings, &mut keep);
    if !has_status && !keep.contains(&true) {
        // Nothing says that the rows are alike, so no sample could stand for the rest.
        return None;
    }
    let slots_left = keep_ends(settings, &mut keep);
    keep_even_sample(list, slots_left, &mut keep);

    let kept: Vec<_> =
        list.rows.iter().zip(keep).filter(|(_, keep)| *keep).map(|(row, _)| row.text).collect();
    (kept.len() < list.rows.len()).then_some(kept)
}

fn keep_errors(list: &List<'_>, settings: &CrushSettings, keep: &mut [bool]) {
    for (row, keep) in list.rows.iter().zip(keep) {
        *keep |= token::string_values(row.text).any(|literal| {
            let text = token::unescape(literal).unwrap_or(Cow::Borrowed(literal));
            settings.error_keywords.matches(&text)
        });
    }
}

fn keep_numeric_outliers(list: &List<'_>, settings: &CrushSettings, keep: &mut [bool]) {
    if settings.variance_sigma <= 0.0 {
        return;
    }
    let mut lengths = Vec::with_capacity(list.rows.len());
    let mut columns = vec![Vec::new(); list.keys.len()];
    for (index, row) in list.rows.iter().enumerate() {
        lengths.push((index, row.text.len() as f64));
        for cell in list.cells(row) {
            let number = cell.value.parse::<f64>().ok().filter(|number| number.is_finite());
            columns[cell.key].extend(number.map(|number| (index, number)));
        }
    }
    let columns = columns.iter().filter(|samples| samples.len() >= settings.min_items);
    for samples in columns.chain([&lengths]) {
        for row in outliers(samples, settings.variance_sigma) {
            keep[row] = true;
        }
    }
}

/// The rows whose number is over `sigma` population deviations from the mean.
fn outliers(samples: &[Sample], sigma: f64) -> impl Iterator<Item = usize> {
    // Measuring from the first sample makes a constant column exactly zero, and scaling keeps
    // the squares finite.
    let origin = samples.first().map_or(0.0, |&(_, number)| number);
    let offset = move |&(_, number): &Sample| number / 2.0 - origin / 2.0;
    let scale = samples.iter().map(|sample| offset(sample).abs()).fold(f64::MIN_POSITIVE, f64::max);
    let scaled = move |sample: &Sample| offset(sample) / scale;

    let count = samples.len() as f64;
    let mean = samples.iter().map(scaled).sum::<f64>() / count;
    let variance =
        samples.iter().map(|sample| (scaled(sample) - mean).powi(2)).sum::<f64>() / count;
    let limit = sigma * variance.sqrt() * (1.0 + ROUNDING_SLACK);
    samples.iter().filter(move |sample| (scaled(sample) - mean).abs() > limit).map(|&(row, _)| row)
}

fn keep_rare_keys(list: &List<'_>, settings: &CrushSettings, keep: &mut [bool]) {
    let mut counts = vec![0; list.keys.len()];
    for cell in list.rows.iter().flat_map(|row| list.cells(row)) {
        counts[cell.key] += 1;
    }
    let is_rare =
        |key: usize| is_under(counts[key], list.rows.len(), settings.structural_outlier_fraction);
    for (row, keep) in list.rows.iter().zip(keep) {
        *keep |= list.cells(row).iter().any(|cell| is_rare(cell.key));
    }
}

/// Returns whether any listed field has few enough distinct values to count as a status.
fn keep_rare_statuses(list: &List<'_>, settings: &CrushSettings, keep: &mut [bool]) -> bool {
    let mut has_status = false;
    for field in &settings.status_fields {
        let is_field = |key: &&str| token::unescape(key).is_some_and(|name| name == *field);
        let Some(key) = list.keys.iter().position(is_field) else { continue };
        let statuses = list.rows.iter().enumerate().filter_map(|(index, row)| {
            Some((index, list.cells(row).iter().find(|cell| cell.key == key)?.value))
        });
        let statuses: Vec<_> = statuses.collect();
        let mut counts = FxHashMap::default();
        for &(_, status) in &statuses {
            *counts.entry(status).or_insert(0) += 1;
        }
        if 2 * counts.len() > statuses.len() {
            continue;
        }
        has_status = true;
        for &(row, status) in &statuses {
            keep[row] |= is_under(counts[status], statuses.len(), settings.rare_status_fraction);
        }
    }
    has_status
}

/// Returns how many of `max_kept` slots are left.
fn keep_ends(settings: &CrushSettings, keep: &mut [bool]) -> usize {
    let share = |fraction: f64| (fraction * settings.max_kept as f64 - ROUNDING_SLACK).ceil();
    let first = share(settings.first_fraction) as usize;
    let last = share(settings.last_fraction) as usize;
    keep.iter_mut().take(first).for_each(|keep| *keep = true);
    keep.iter_mut().rev().take(last).for_each(|keep| *keep = true);
    settings.max_kept.saturating_sub(first).saturating_sub(last)
}

fn keep_even_sample(list: &List<'_>, slots: usize, keep: &mut [bool]) {
    let text = |row: usize| list.rows[row].text;
    let mut seen: FxHashSet<_> = (0..keep.len()).filter(|&row| keep[row]).map(text).collect();
    let candidates: Vec<_> = (0..keep.len()).filter(|&row| seen.insert(text(row))).collect();
    let slots = slots.min(candidates.len());
    for slot in 0..slots {
        keep[candidates[slot * candidates.len() / slots]] = true;
    }
}

/// Divides rather than multiplies: `0.2 * 15.0` is a little over 3, but `3.0 / 15.0` is `0.2`.
fn is_under(count: usize, total: usize, fraction: f64) -> bool {
    (count as f64 / total as f64) < fraction
}
