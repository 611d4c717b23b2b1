//! One place in the repository with its context, for a person.

use reckon_diagnose::{Location, Ownership, Relation, Unresolved};
use reckon_indexer::git::HistoryCut;
use reckon_indexer::{Confidence, IndexState};
use reckon_resolver::{ManifestProblem, Owner, Package, Reason, Snippet};

use super::paint::{BOLD, DIM, FAILED, PLAIN, Painter};
use super::words;

pub(super) fn ownership(answer: &Ownership, painter: &Painter<'_>) -> String {
    let resolved = answer.location.iter().flat_map(|it| lines(it, painter));
    let resolved = resolved.chain(entries("holds", held(answer, painter), painter));
    let told = if answer.is_about_name { unknown_name } else { refusal };
    let refused = answer.unresolved.iter().flat_map(|it| told(it, painter));
    let is_stale = answer.freshness.state != IndexState::Fresh;
    let caveat = is_stale.then(|| painter.text(DIM, words::STALE_INDEX));
    let notes = answer.notes.iter().map(|note| painter.text(DIM, note));
    resolved.chain(refused).chain(notes).chain(caveat).map(|line| line + "\n").collect()
}

pub(super) fn lines(location: &Location, painter: &Painter<'_>) -> Vec<String> {
    let mut heading = painter.place(&location.file, location.line, location.column());
    if let Some((name, owner)) = words::symbol(location.owner.as_ref()).zip(location.owner.as_ref())
    {
        let is_title = owner.symbol.contains(' ');
        let name = if is_title { format!("\"{name}\"") } else { name.to_owned() };
        let name = painter.symbol(BOLD, &name, &location.file, owner.start_line);
        heading += &format!("  in {name}");
    }
    if let Some(line) = location.reported.line.filter(|&line| Some(line) != location.line) {
        heading += &painter.text(DIM, &format!("  (line {line} when the log was printed)"));
    }
    let mut lines = vec![heading];
    if let Some(source) = &location.snippet {
        lines.extend(snippet(source, location.line, painter));
    }
    for (label, list) in context(location, painter) {
        lines.extend(entries(label, list, painter));
    }
    lines
}

/// One line each, with the label before the first.
fn entries(label: &str, list: Vec<String>, painter: &Painter<'_>) -> Vec<String> {
    let labels = [label].into_iter().chain(std::iter::repeat(""));
    let line = |(label, entry)| format!("  {} {entry}", painter.text(DIM, &format!("{label:10}")));
    labels.zip(list).map(line).collect()
}

fn held(answer: &Ownership, painter: &Painter<'_>) -> Vec<String> {
    let file = answer.location.as_ref().map_or("", |location| &location.file);
    let entry = |owner: &Owner| {
        let name = words::one_line(words::symbol(Some(owner)).unwrap_or_default(), 80);
        let lines = painter.text(DIM, &format!("{}-{}", owner.start_line, owner.end_line));
        format!("{}  {lines}", painter.symbol(PLAIN, &name, file, owner.start_line))
    };
    answer.symbols.iter().map(entry).collect()
}

fn unknown_name(refusal: &Unresolved, painter: &Painter<'_>) -> Vec<String> {
    let verdict = match (refusal.reason, refusal.candidates.is_empty()) {
        (Reason::Ambiguous, _) => "several symbols have this name; give one of these",
        (_, true) => "no tracked file, symbol or test has this name",
        (_, false) => "no tracked file, symbol or test has this name; these are nearest",
    };
    let name = painter.text(BOLD, &words::one_line(&refusal.reported.path, 200));
    let candidates = refusal.candidates.iter().map(|it| format!("  {}", painter.text(PLAIN, it)));
    [format!("{name}  {verdict}")].into_iter().chain(candidates).collect()
}

pub(super) fn refusal(refusal: &Unresolved, painter: &Painter<'_>) -> Vec<String> {
    let reported = painter.text(BOLD, &words::one_line(&words::reported(&refusal.reported), 200));
    let heading = format!("{reported}  {} ({})", refusal.reason.explanation(), refusal.reason);
    let candidates = refusal
        .candidates
        .iter()
        .filter(|it| **it != refusal.reported.path)
        .map(|file| format!("  {}", painter.place(file, None, None)));
    [heading].into_iter().chain(candidates).collect()
}

/// Numbered lines with the reported one marked, and without blank ones at either end.
pub(super) fn snippet(
    snippet: &Snippet,
    marked: Option<u32>,
    painter: &Painter<'_>,
) -> Vec<String> {
    let mut numbered: Vec<(u32, &str)> = (snippet.start_line..).zip(snippet.text.lines()).collect();
    let is_padding =
        |&(number, text): &(u32, &str)| text.trim().is_empty() && Some(number) != marked;
    while numbered.pop_if(|line| is_padding(line)).is_some() {}
    let width = numbered.last().map_or(0, |(number, _)| number.to_string().len());
    let margin = shared_indentation(numbered.iter().map(|(_, text)| *text));
    let line = |(number, text): (u32, &str)| {
        let text = text.strip_prefix(margin).unwrap_or(text);
        let (mark, gutter, style) =
            if Some(number) == marked { ('>', FAILED, BOLD) } else { (' ', DIM, PLAIN) };
        let gutter = painter.text(gutter, &format!("{mark} {number:width$} │"));
        format!("  {gutter} {}", painter.quote(style, text)).trim_end().to_owned()
    };
    numbered.into_iter().skip_while(is_padding).map(line).collect()
}

fn shared_indentation<'a>(lines: impl Iterator<Item = &'a str>) -> &'a str {
    let written = lines.filter(|line| !line.trim().is_empty());
    let indentations = written.map(|line| &line[..line.len() - line.trim_start().len()]);
    indentations.min_by_key(|indentation| indentation.len()).unwrap_or_default()
}

fn context(location: &Location, painter: &Painter<'_>) -> [(&'static str, Vec<String>); 6] {
    let commits = location.recent.iter().map(|commit| {
        let day = commit.authored_at.split('T').next().unwrap_or_default();
        let stamp = painter.text(DIM, &format!("{} {day}", words::short_commit(commit)));
        format!("{stamp} {}", painter.quote(PLAIN, &commit.subject))
    });
    let cut = location.recent_cut.map(|cut| painter.text(DIM, history_cut(cut)));
    let owners = (!location.code_owners.is_empty()).then(|| location.code_owners.join(" "));
    let omitted = location.omitted;
    [
        ("called by", relations(&location.callers, omitted.callers, false, painter)),
        ("calls", relations(&location.dependencies, omitted.dependencies, false, painter)),
        ("tested by", relations(&location.tests, omitted.tests, omitted.tests_cut, painter)),
        ("package", location.package.iter().map(|it| package(it, painter)).collect()),
        ("owners", owners.iter().map(|owners| painter.text(PLAIN, owners)).collect()),
        ("history", commits.chain(cut).collect()),
    ]
}

/// With `is_cut`, there may be even more than `omitted`.
fn relations(
    relations: &[Relation],
    omitted: usize,
    is_cut: bool,
    painter: &Painter<'_>,
) -> Vec<String> {
    let mut entries: Vec<_> = relations.iter().flat_map(|it| tree(it, painter)).collect();
    if omitted > 0 {
        let bound = if is_cut { "at least " } else { "" };
        let count = painter.text(DIM, &format!("and {bound}{omitted} more"));
        let last = entries.pop().map(|last| last + "  ").unwrap_or_default();
        entries.push(last + &count);
    }
    entries
}

fn tree(top: &Relation, painter: &Painter<'_>) -> Vec<String> {
    let further = top.further.iter().flat_map(|it| tree(it, painter));
    [relation(top, painter)].into_iter().chain(further.map(|line| format!("  {line}"))).collect()
}

fn relation(relation: &Relation, painter: &Painter<'_>) -> String {
    let Relation { symbol, file, line, .. } = relation;
    let doubt = match relation.confidence {
        Confidence::High => String::new(),
        Confidence::Medium => painter.text(DIM, "  likely"),
        Confidence::Low => painter.text(DIM, "  possibly"),
    };
    let name = painter.symbol(PLAIN, &words::one_line(symbol, 80), file, *line);
    format!("{name}  {}{doubt}", painter.place(file, Some(*line), None))
}

fn package(package: &Package, painter: &Painter<'_>) -> String {
    let name = package.name.as_deref().unwrap_or(match package.problem {
        Some(ManifestProblem::Malformed) => "(malformed manifest)",
        Some(ManifestProblem::Unreadable) => "(unreadable manifest)",
        _ => "(unnamed)",
    });
    format!("{}  {}", painter.text(PLAIN, name), painter.place(&package.manifest, None, None))
}

fn history_cut(cut: HistoryCut) -> &'static str {
    match cut {
        HistoryCut::Limit => "older commits were not searched",
        HistoryCut::Shallow => "cut short by a shallow clone",
        _ => "older commits cannot be read",
    }
}
