//! Turns a ranked candidate into a suspect: its line, its edit, its reasons and its call path.

use std::ops::Range;

use reckon_resolver::Snippet;

use crate::case::{Case, Edit, EditKind, Link, Side};
use crate::evidence::{Candidate, Gathered, MIN_REACH, Reason, line_likeness};
use crate::project::Definition;
use crate::rank::{Entry, Ranking};
use crate::{Changed, Diff, Evidence, EvidenceKind, Step, Suspect};

const MAX_REASONS: usize = 4;
/// The most lines on each side of a diff, and of a snippet.
const MAX_DIFF_LINES: u32 = 6;
const MAX_MOVED_LINES: u32 = 4;
const SNIPPET_LINES: u32 = 3;
const MAX_SEARCHED_LINES: usize = 300;

/// The suspects within the limit.
pub(crate) fn suspects(case: &Case, evidence: &Gathered, ranking: &Ranking) -> Vec<Suspect> {
    let entries = ranking.entries.iter().take(case.project.options.limit);
    entries.map(|entry| suspect(case, evidence, ranking, entry)).collect()
}

fn suspect(case: &Case, evidence: &Gathered, ranking: &Ranking, entry: &Entry) -> Suspect {
    let project = case.project;
    let (candidate, failures) =
        (&evidence.candidates[entry.candidate], &ranking.groups[entry.group].failures);
    let (line, edit) = candidate.focus(case, failures);
    let path = call_path(case, candidate, failures);
    let mut reasons = reasons(evidence, ranking, entry);
    let uses = reasons.iter_mut().flat_map(|reason| std::mem::take(&mut reason.uses)).collect();
    let change = edit.and_then(|edit| edit.change);
    let is_readable = edit.is_none_or(|edit| edit.kind != EditKind::Untracked);
    let text = is_readable
        .then(|| project.shown_lines(&project.text(&candidate.path), line..=line).concat());
    Suspect {
        file: candidate.path.clone(),
        line,
        owner: candidate.symbol.as_ref().map(|symbol| project.owner(symbol)),
        strength: entry.strength,
        reasons: reasons
            .iter()
            .map(|it| Evidence { kind: it.kind, detail: project.clean(&it.detail) })
            .collect(),
        via: path.iter().map(|(symbol, _)| project.clean(&symbol.identity)).collect(),
        via_steps: path.iter().map(|(symbol, line)| step(case, symbol, *line)).collect(),
        commit: change.and_then(|change| Some(project.clean_commit(change.commit.as_ref()?))),
        text: text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty()),
        group: entry.group as u32 + 1,
        changed: edit.map(|_| change.map_or(Changed::Untracked, Changed::of)),
        diff: edit
            .filter(|edit| edit.kind == EditKind::Lines)
            .map(|edit| diff(case, &sides(candidate, edit), line)),
        snippet: if edit.is_none() { telling_lines(case, candidate, failures, line) } else { None },
        uses,
    }
}

/// What the sources say, in the order of what they add to the score. That it changed comes first
/// whatever it adds, since the diff beside it would make no sense otherwise.
fn reasons(evidence: &Gathered, ranking: &Ranking, entry: &Entry) -> Vec<Reason> {
    let (candidate, failures) =
        (&evidence.candidates[entry.candidate], &ranking.groups[entry.group].failures);
    let contributions = ranking.contributions(&evidence.table, entry);
    let mut found = Vec::new();
    for (source, contribution) in evidence.sources.iter().zip(contributions) {
        match source.explain(candidate, failures) {
            Some(reason) if reason.kind == EvidenceKind::Changed => {
                found.push((f32::INFINITY, reason))
            }
            Some(reason) if contribution > 0.0 || is_a_way_there(reason.kind) => {
                found.push((contribution, reason))
            }
            _ => {}
        }
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    found.into_iter().map(|(_, reason)| reason).take(MAX_REASONS).collect()
}

/// A reader needs to know how the failure gets to a suspect, even where that adds nothing to its score.
fn is_a_way_there(kind: EvidenceKind) -> bool {
    matches!(
        kind,
        EvidenceKind::Reported
            | EvidenceKind::Frame
            | EvidenceKind::Reached
            | EvidenceKind::Declared
            | EvidenceKind::Named
    )
}

/// The old and the new side of an edit. A line that has moved is two edits, and one alone would mislead.
fn sides(candidate: &Candidate, edit: &Edit) -> [Side; 2] {
    let is_other_half = |other: &&&Edit| {
        other.change.map(std::ptr::from_ref) == edit.change.map(std::ptr::from_ref)
            && other.new.lines.is_empty() == edit.old.lines.is_empty()
            && other.old.lines.is_empty() == edit.new.lines.is_empty()
            && other.new.lines.is_empty() != other.old.lines.is_empty()
            && other.old.lines.start > 0
            && other.new.lines.start.abs_diff(edit.new.lines.start) <= MAX_MOVED_LINES
    };
    let other = candidate.edits.iter().find(is_other_half).filter(|_| edit.old.lines.start > 0);
    let other = other.copied().unwrap_or(edit);
    [(&edit.old, &other.old), (&edit.new, &other.new)].map(|(one, other)| Side {
        file: one.file.clone(),
        lines: one.lines.start.min(other.lines.start)..one.lines.end.max(other.lines.end),
    })
}

fn diff(case: &Case, sides: &[Side; 2], line: u32) -> Diff {
    let [old_lines, new_lines] = sides.each_ref().map(|side| &side.lines);
    let skipped = line.saturating_sub(new_lines.start).saturating_sub(MAX_DIFF_LINES / 2);
    let [old, new] = sides.each_ref().map(|Side { file, lines }| {
        let shown = window(lines, skipped);
        if shown.is_empty() {
            Vec::new()
        } else {
            case.project.shown_lines(file, shown.start..=shown.end - 1)
        }
    });
    let total = old_lines.len() + new_lines.len();
    Diff { omitted_lines: total.saturating_sub(old.len() + new.len()), old, new }
}

/// As many of `lines` as a diff shows, after skipping some if there are more than that.
fn window(lines: &Range<u32>, skipped: u32) -> Range<u32> {
    let start = lines.start + skipped.min((lines.len() as u32).saturating_sub(MAX_DIFF_LINES));
    start..lines.end.min(start + MAX_DIFF_LINES)
}

/// The lines that end at the frame's, or else those around the line most like the failure. A short
/// function is shown whole.
fn telling_lines(
    case: &Case,
    candidate: &Candidate,
    failures: &[usize],
    line: u32,
) -> Option<Snippet> {
    let (first, last) =
        candidate.function().map_or((line, line), |it| (it.name_line.min(line), it.end_line));
    if last.saturating_sub(first) < MAX_DIFF_LINES {
        return case.project.snippet(&candidate.path, first..=last);
    }
    let start = if case.frames().any(|frame| candidate.holds(frame)) {
        (line + 1).saturating_sub(SNIPPET_LINES)
    } else {
        let text = case.project.text(&candidate.path);
        let rated = (first + 1..=last)
            .take(MAX_SEARCHED_LINES)
            .map(|it| (line_likeness(case, failures, text.line(it)), it));
        let best = rated
            .filter(|&(likeness, _)| likeness > 0.0)
            .max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        best?.1 - 1
    };
    let start = start.max(first);
    case.project.snippet(&candidate.path, start..=last.min(start + SNIPPET_LINES - 1))
}

/// The stack down to a frame, then the graph's best path from there. Each symbol comes with the
/// line at which it leads on.
fn call_path(
    case: &Case,
    candidate: &Candidate,
    failures: &[usize],
) -> Vec<(Definition, Option<u32>)> {
    let Some(function) = candidate.function() else { return Vec::new() };
    let weights = failures
        .iter()
        .rev()
        .map(|&failure| (case.calls.reaches[failure].weight(function.id), failure));
    let Some((MIN_REACH.., failure)) = weights.max_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Vec::new();
    };
    let symptom = &case.symptoms[failure];

    let mut links = Vec::new();
    let walked = case.calls.reaches[failure].callers(function.id);
    for link in [Link { symbol: function.id, line: None }].into_iter().chain(walked) {
        links.push(link);
        if let Some(depth) = symptom.frames.iter().rposition(|frame| frame.symbol == link.symbol) {
            let outer = symptom.frames[depth + 1..].iter().filter(|_| !symptom.is_static());
            links.extend(outer.map(|frame| Link { symbol: frame.symbol, line: Some(frame.line) }));
            break;
        }
    }
    // A truncated or asynchronous stack does not go back to its test.
    let test = symptom.test.as_ref().map(|test| test.id);
    links.extend(
        test.filter(|&test| links.iter().all(|link| link.symbol != test))
            .map(|symbol| Link { symbol, line: None }),
    );
    links.dedup_by_key(|link| link.symbol);
    let path: Vec<_> = links
        .iter()
        .rev()
        .filter_map(|link| Some((case.project.graph.get(link.symbol)?, link.line)))
        .collect();
    let has_stranger = path
        .iter()
        .any(|(symbol, _)| symbol.is_test() && Some(symbol.id) != test && test.is_some());
    if path.len() < 2 || has_stranger { Vec::new() } else { path }
}

fn step(case: &Case, symbol: &Definition, line: Option<u32>) -> Step {
    Step {
        name: case.project.clean(&symbol.qualified_name),
        file: symbol.path().to_owned(),
        line: line.unwrap_or(symbol.name_line),
    }
}
