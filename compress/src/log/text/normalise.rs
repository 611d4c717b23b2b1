//! The steps from source bytes to rows.

use std::ops::Range;
use std::sync::OnceLock;

use super::decode::Decoded;
use super::lines::Lines;
use super::writer::{Origin, Writer};
use super::{FILE_MARK, File, Log, Row, prefix};
use crate::log::adapter::test_report;
use crate::redact::Redactor;

/// Markdown indents a block this far. Less may be a runner's own, as in a part of Jest's output.
const MIN_MARGIN: usize = 4;

pub(super) fn normalise(source: &[u8]) -> Log {
    let decoded = Decoded::new(source);
    let mut lines = Lines::new(&decoded);
    let mut writer = Writer::with_capacity(decoded.text().len() + 1, lines.len());
    let mut files = Vec::new();
    for part in parts(&decoded) {
        let first_row = writer.rows.len();
        let scope = part.name.map_or(0, |name| writer.start_file(part.lines.start as u32, name));
        let report = test_report::rows(part.text);
        match &report {
            Some(rows) => write_report(rows, part.lines.start as u32, scope, &mut writer),
            None => write_log(&mut lines, part.lines, scope, &mut writer),
        }
        files.push(File { rows: first_row..writer.rows.len(), is_test_report: report.is_some() });
    }
    Log {
        text: writer.text,
        rows: writer.rows,
        line_ends: decoded.line_ends,
        scopes: writer.scopes.list,
        files,
        key_bodies: OnceLock::new(),
        redactor: Redactor::default(),
    }
}

/// One file of the source, without the line that names it.
struct Part<'a> {
    name: Option<&'a str>,
    /// Counted from 0.
    lines: Range<usize>,
    text: &'a str,
}

/// There is always at least one.
fn parts<'a>(decoded: &'a Decoded<'_>) -> Vec<Part<'a>> {
    let (text, line_count) = (decoded.text(), decoded.line_ends.len());
    if !text.starts_with(FILE_MARK) {
        return vec![Part { name: None, lines: 0..line_count, text }];
    }
    let mut headings: Vec<_> = decoded
        .spans()
        .enumerate()
        .filter(|(_, span)| text[span.clone()].starts_with(FILE_MARK))
        .collect();
    headings.push((line_count, text.len()..text.len()));
    let mut parts = Vec::new();
    for [(line, heading), (next_line, next)] in headings.array_windows() {
        let body = text[heading.end..next.start].split_once('\n').map_or("", |(_, body)| body);
        let name = Some(&text[heading.start + FILE_MARK.len()..heading.end]);
        parts.push(Part { name, lines: line + 1..*next_line, text: body });
    }
    parts
}

fn write_report(rows: &[(u32, String)], lines_before: u32, scope: u16, writer: &mut Writer) {
    for (line, row) in rows {
        writer.push_decoded(Origin { line: lines_before + line, scope, prefix: "" }, row);
    }
}

fn write_log(lines: &mut Lines<'_>, range: Range<usize>, scope: u16, writer: &mut Writer) {
    let first_row = writer.rows.len();
    if scope != 0 {
        range.clone().for_each(|index| lines.set_scope(index, scope));
    }
    prefix::peel(lines, range.clone(), &mut writer.scopes);
    range.for_each(|index| writer.write(lines, index));
    hide_margin(&writer.text, &mut writer.rows[first_row..]);
}

/// A log that was pasted as a block is indented throughout, which adapters must not see.
fn hide_margin(text: &str, rows: &mut [Row]) {
    let lines = rows.iter().map(|row| &text[row.start as usize..row.end as usize]);
    let written = lines.filter(|line| !line.trim_ascii().is_empty());
    let mut indents = written.map(|line| line.len() - line.trim_start_matches(' ').len());
    let least = indents.try_fold(usize::MAX, |least, it| (it >= MIN_MARGIN).then(|| it.min(least)));
    let Some(margin) = least.and_then(|least| u8::try_from(least).ok()) else { return };
    let is_indented = |row: &&mut Row| row.end - row.start > u32::from(margin);
    rows.iter_mut().filter(is_indented).for_each(|row| row.prefix = row.prefix.max(margin));
}
