//! Ranks the rows that no adapter vouches for.
//!
//! A row is hot if it sounds like an error, lies near such a row or near an end of the failing
//! step, and is unlike the rest of the log. Given the log of a run that passed, a row that is in
//! both is cooler, and one that is new is an alarm of its own.

use rustc_hash::FxHashMap;

use super::cause::Cause;
use crate::log::adapter::{Findings, Role, error_position, opening, template};
use crate::log::{Baseline, Log, Outcome};

/// What is left of a row's heat on the row below, on one indented under it, and on the row above.
const BELOW: f32 = 0.88;
const UNDER: f32 = 0.98;
const ABOVE: f32 = 0.75;
/// The rows over which the heat of a step's end, of its command and of a report falls to a half.
const TAIL_ROWS: f32 = 30.0;
const COMMAND_ROWS: f32 = 3.0;
const REPORT_ROWS: f32 = 60.0;
/// A row is worth half as much with this many bytes, or with this many rows like it.
const LONG: f32 = 800.0;
const COMMON: f32 = 100.0;
/// Rows with more than this many like them are a backdrop: near an error, a few are enough.
const BACKDROP: f32 = 200.0;
/// What is left of the heat of a row that the baseline has too, and the alarm of one that it lacks.
const FAMILIAR: f32 = 0.4;
const NEWS: f32 = 0.5;
/// How compilers say that a build failed for its warnings.
const FATAL_WARNINGS: [&str; 3] = ["-Werror", "treated as errors", "-Xfatal-warnings"];

/// At most `count` rows of at least `least` heat, the hottest first.
pub(super) fn hottest(log: &Log, heat: &[f32], least: f32, count: usize) -> Vec<usize> {
    let hotter = |a: &usize, b: &usize| heat[*b].total_cmp(&heat[*a]).then(b.cmp(a));
    let is_hot = |&row: &usize| heat[row] >= least && !log.body(row).is_empty();
    let mut rows: Vec<usize> = (0..log.row_count()).filter(is_hot).collect();
    if count < rows.len() {
        rows.select_nth_unstable_by(count, hotter);
        rows.truncate(count);
    }
    rows.sort_unstable_by(hotter);
    rows
}

/// The heat of each row.
pub(super) fn of(
    log: &Log,
    found: &Findings,
    causes: &[Cause<'_>],
    baseline: Option<&Baseline>,
) -> Vec<f32> {
    let likeness = likeness(log);
    let mut alarms = alarms(log, found, causes, &likeness);
    let familiar = baseline.map(|baseline| familiar_rows(log, found, baseline)).unwrap_or_default();
    weigh_news(&mut alarms, &familiar, &likeness);
    let mut heat = spread(log, &alarms);
    let has_commands = !found.steps.verdicts.is_empty();
    for (row, heat) in heat.iter_mut().enumerate() {
        match found.steps.around(row) {
            Some(step) => {
                let command = if has_commands { fade(row - step.start, COMMAND_ROWS) } else { 0.0 };
                *heat +=
                    fade(step.end - row, TAIL_ROWS) + 0.4 * command + 0.1 / likeness[row].sqrt();
            }
            None => *heat *= 0.2,
        }
        *heat *=
            fade(log.body(row).len().min(LONG as usize), LONG) / (1.0 + likeness[row] / COMMON);
        if found.roles[row] == Role::Routine || likeness[row] > BACKDROP {
            *heat *= 0.5;
        }
        if familiar.get(row) == Some(&true) {
            *heat *= FAMILIAR;
        }
    }
    heat
}

/// For each row, whether the baseline has it too. A failure's own rows are never familiar.
fn familiar_rows(log: &Log, found: &Findings, baseline: &Baseline) -> Vec<bool> {
    let mut familiar: Vec<bool> = (0..log.row_count()).map(|row| baseline.has(log, row)).collect();
    let mut done = 0;
    for report in found.reports.iter().filter(|report| !report.is_doubtful()) {
        let rows = report.first.max(done)..report.last + 1;
        done = done.max(rows.end);
        familiar.get_mut(rows).unwrap_or_default().fill(false);
    }
    familiar
}

/// A new row says the more, the more of the log is familiar: against another job's log, all is new.
fn weigh_news(alarms: &mut [f32], familiar: &[bool], likeness: &[f32]) {
    let share = familiar.iter().filter(|&&it| it).count() as f32 / familiar.len().max(1) as f32;
    for ((alarm, &is_familiar), likeness) in alarms.iter_mut().zip(familiar).zip(likeness) {
        *alarm =
            if is_familiar { *alarm * FAMILIAR } else { alarm.max(NEWS * share / likeness.sqrt()) };
    }
}

/// How much each row, by itself, says that something went wrong.
fn alarms(log: &Log, found: &Findings, causes: &[Cause<'_>], likeness: &[f32]) -> Vec<f32> {
    let has_report = found.reports.iter().any(|report| !report.is_doubtful());
    let mut errors = (0..log.row_count()).filter(|&row| found.roles[row] == Role::Error);
    let are_warnings_fatal =
        errors.any(|row| FATAL_WARNINGS.iter().any(|words| log.body(row).contains(words)));
    let alarm = |(row, role): (usize, &Role)| match role {
        Role::Error if is_verdict(log.body(row)) => 1.0,
        Role::Error => 0.6,
        Role::Trouble => 0.4,
        Role::Warning if are_warnings_fatal => 0.8,
        Role::Warning if !has_report => 0.2,
        _ => 0.0,
    };
    let mut alarms: Vec<f32> = found.roles.iter().enumerate().map(alarm).collect();
    let reports = || causes.iter().map(|cause| cause.first().report);
    for report in reports().chain(&found.incidents) {
        for &row in report.message.first().into_iter().chain([&report.head]) {
            alarms[row] = 0.8;
        }
    }
    for summary in found.summaries.iter().filter(|summary| summary.outcome == Outcome::Failed) {
        alarms[summary.row] = 0.8;
    }
    for (alarm, likeness) in alarms.iter_mut().zip(likeness) {
        *alarm /= likeness.sqrt();
    }
    let mut done = 0;
    for (index, report) in reports().filter(|report| !report.is_doubtful()).enumerate() {
        for (row, alarm) in
            alarms.iter_mut().enumerate().take(report.last + 1).skip(report.head.max(done))
        {
            *alarm = 1.6 * fade(row - report.head, REPORT_ROWS) * fade(index, 3.0);
        }
        done = done.max(report.last);
    }
    alarms
}

/// Gives each row the heat of the alarms around it.
fn spread(log: &Log, alarms: &[f32]) -> Vec<f32> {
    // Repeated products would end in subnormal numbers, which are slow.
    let cool = |heat: f32, left: f32| if heat < 1e-3 { 0.0 } else { heat * left };
    let mut heat = Vec::with_capacity(alarms.len());
    let (mut carried, mut margin) = (0.0, 0);
    for (row, &alarm) in alarms.iter().enumerate() {
        let text = log.body(row);
        let indent = text.len() - text.trim_ascii_start().len();
        carried = cool(carried, if indent > margin || text.is_empty() { UNDER } else { BELOW });
        if alarm > carried {
            (carried, margin) = (alarm, indent);
        }
        heat.push(carried);
    }
    carried = 0.0;
    for (heat, alarm) in heat.iter_mut().zip(alarms).rev() {
        carried = alarm.max(cool(carried, ABOVE));
        *heat = heat.max(carried);
    }
    heat
}

/// Whether a row reads like a tool's own verdict. A program's logger puts a time and a place first.
fn is_verdict(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let opening = &text[..text.floor_char_boundary(48)];
    error_position(opening).is_some_and(|at| at < 12)
        || text.contains("FAILED")
        || text.contains("error: ")
}

/// For each row, about how many rows are like it, as a whole and in their first words.
fn likeness(log: &Log) -> Vec<f32> {
    let counts = |key: fn(&str) -> u64| {
        let mut keys = FxHashMap::default();
        let mut counts = Vec::new();
        let index_of = |row| {
            let index = *keys.entry(key(log.body(row)) as u32).or_insert(counts.len() as u32);
            counts.resize(counts.len().max(index as usize + 1), 0.0f32);
            counts[index as usize] += 1.0;
            index
        };
        let indexes: Vec<u32> = (0..log.row_count()).map(index_of).collect();
        indexes.into_iter().map(move |index| counts[index as usize])
    };
    counts(template)
        .zip(counts(opening))
        .map(|(whole, start)| (whole * whole * start).cbrt())
        .collect()
}

/// 1 at no distance, and a half at `half`.
fn fade(distance: usize, half: f32) -> f32 {
    half / (half + distance as f32)
}
