//! Finds lines in a log.

use regex::Regex;
use serde::Serialize;

use super::cut::cut_around;
use super::{Log, Source, SourceSize};

/// A longer line is cut, around its match if it has one.
const MAX_LINE_BYTES: usize = 500;

/// What to look for, and where.
#[derive(Debug, Clone)]
pub struct Search {
    pub pattern: Regex,
    pub start_line: u32,
    pub end_line: Option<u32>,
    /// The lines to show on each side of a match.
    pub context: u32,
    /// The most bytes of content.
    pub bytes: usize,
    /// If so, the pattern sees only the redacted text, so that it cannot probe for a secret.
    pub redact: bool,
}

/// The result of [`search`].
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    /// As `grep -n` prints it: `12:` starts a match, `13-` its context, and `--` parts two groups.
    pub content: String,
    /// How many lines match, and how many of them are in the content.
    pub matches: usize,
    pub shown: usize,
    /// The line of the first match that did not fit.
    pub next_line: Option<u32>,
    pub source: SourceSize,
}

/// Shows the matches in order while they fit, and counts the rest.
pub fn search(source: &Source, search: &Search) -> Found {
    let log = Log::new(source);
    let rows = log.rows_of(search.start_line..=search.end_line.unwrap_or(log.size().lines));
    let matches: Vec<_> =
        rows.filter(|&row| search.pattern.is_match(&log.shown(row, search.redact).text)).collect();
    let mut found = Found {
        content: String::new(),
        matches: matches.len(),
        shown: 0,
        next_line: None,
        source: log.size(),
    };
    let context = search.context as usize;
    let mut unshown = 0;
    for (number, &row) in matches.iter().enumerate() {
        let start = row.saturating_sub(context).max(unshown);
        let next_match = matches.get(number + 1).copied().unwrap_or(log.row_count());
        let end = row.saturating_add(context).saturating_add(1).min(next_match);
        let gap = if number > 0 && start > unshown && context > 0 { "--\n" } else { "" };
        let room = search.bytes.saturating_sub(found.content.len());
        let mut group = gap.to_owned();
        for it in start..end {
            group += &numbered(&log, it, it == row, search);
            if group.len() > room {
                break;
            }
        }
        // The first match is shown even if its context is not, so that paging always gets on.
        if group.len() > room && number == 0 {
            group = numbered(&log, row, true, search);
            group.truncate(group.floor_char_boundary(room));
        }
        if group.len() > room {
            found.next_line = Some(log.line(row));
            break;
        }
        found.content += &group;
        found.shown += 1;
        unshown = end;
    }
    found
}

fn numbered(log: &Log, row: usize, is_match: bool, search: &Search) -> String {
    let text = log.shown(row, search.redact).text;
    let at = search.pattern.find(&text).map_or(0, |found| found.start());
    let mark = if is_match { ':' } else { '-' };
    format!("{}{mark}{}\n", log.line(row), cut_around(&text, at, MAX_LINE_BYTES))
}
