//! The table fold: a list of objects as one header and a CSV record for each row.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::list::List;
use super::{decode, token};
use crate::fold::marker::{self, Marker, Markers, PieceKind, Pieces};
use crate::fold::{Rendering, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Null,
    Str,
    Num,
    Bool,
    Json,
}

/// The table for `list`, if it is smaller than `array`, its minified text, and decodes to it.
pub(super) fn fold<'a>(
    array: &str,
    list: &List<'a>,
    settings: &Settings,
    markers: Markers,
) -> Option<Rendering<'a>> {
    // Every field costs a separator, so a sparse list is refused before it is written out.
    let fields = list.rows.len().checked_mul(list.keys.len())?;
    if fields == 0 || fields >= array.len() || list.object_count() < list.rows.len() {
        return None;
    }
    let kinds = column_kinds(list)?;
    let order = column_order(list)?;
    let names: FxHashSet<_> =
        list.keys.iter().map(|key| token::unescape(key).unwrap_or(Cow::Borrowed(key))).collect();
    if names.len() < list.keys.len() {
        return None;
    }

    let columns: Vec<_> = order
        .iter()
        .map(|&key| format!("{}:{}", column_name(list.keys[key]), kinds[key].name()))
        .collect();
    let mut text = format!("[{}]{{{}}}\n", list.rows.len(), columns.join(","));
    text.reserve(array.len());
    let mut pieces = Pieces::default();
    for row in &list.rows {
        let mut cells = list.cells(row).iter().peekable();
        if cells.peek().is_none() && order.len() == 1 {
            // CSV readers skip blank lines.
            text += "\"\"";
        }
        for &key in &order {
            match cells.next_if(|cell| cell.key == key).map(|cell| cell.value) {
                Some(literal) if literal.starts_with('"') => {
                    push_string(&mut text, literal, &mut pieces, settings, markers);
                }
                Some(value) => push_field(&mut text, value),
                None => {}
            }
            text.push(',');
        }
        text.pop();
        text.push('\n');
    }
    let is_sound = text.len() < array.len() && decode::table(&text, &pieces)? == array;
    is_sound.then_some(Rendering { text, pieces })
}

impl Kind {
    fn of(value: &str) -> Self {
        match value.as_bytes().first() {
            Some(b'"') => Self::Str,
            Some(b'[' | b'{') => Self::Json,
            Some(b't' | b'f') => Self::Bool,
            Some(b'n') => Self::Null,
            _ => Self::Num,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Str => "str",
            Self::Num => "num",
            Self::Bool => "bool",
            Self::Json => "json",
        }
    }
}

/// The kind of each key, or `None` if one has two.
fn column_kinds(list: &List<'_>) -> Option<Vec<Kind>> {
    let mut kinds = vec![Kind::Null; list.keys.len()];
    for cell in list.rows.iter().flat_map(|row| list.cells(row)) {
        match (kinds[cell.key], Kind::of(cell.value)) {
            (Kind::Null, kind) => kinds[cell.key] = kind,
            (known, kind) if kind != known && kind != Kind::Null => return None,
            _ => {}
        }
    }
    Some(kinds)
}

/// An order of the keys that every row follows, the first seen coming first where there is a
/// choice. Rows that disagree, or a row that repeats a key, make a cycle and give `None`.
fn column_order(list: &List<'_>) -> Option<Vec<usize>> {
    let mut followers = vec![Vec::new(); list.keys.len()];
    let mut waiting_for = vec![0usize; list.keys.len()];
    for pair in list.rows.iter().flat_map(|row| list.cells(row).windows(2)) {
        let (key, follower) = (pair[0].key, pair[1].key);
        if followers[key].last() != Some(&follower) {
            followers[key].push(follower);
            waiting_for[follower] += 1;
        }
    }
    let mut ready: BinaryHeap<_> =
        (0..list.keys.len()).filter(|&key| waiting_for[key] == 0).map(Reverse).collect();
    let mut order = Vec::with_capacity(list.keys.len());
    while let Some(Reverse(key)) = ready.pop() {
        order.push(key);
        for &follower in &followers[key] {
            waiting_for[follower] -= 1;
            if waiting_for[follower] == 0 {
                ready.push(Reverse(follower));
            }
        }
    }
    (order.len() == list.keys.len()).then_some(order)
}

fn column_name(literal: &str) -> &str {
    let name = token::inside(literal);
    let needs_quotes = |character: char| ",:{}\\".contains(character) || character.is_control();
    if name.is_empty() || name.contains(needs_quotes) { literal } else { name }
}

fn push_string<'a>(
    table: &mut String,
    literal: &'a str,
    pieces: &mut Pieces<'a>,
    settings: &Settings,
    markers: Markers,
) {
    let start = table.len();
    if settings.bare_strings && can_be_bare(token::inside(literal)) {
        *table += token::inside(literal);
    } else {
        push_field(table, literal);
    }
    if markers == Markers::Forbidden || literal.len() <= settings.long_cell_bytes {
        return;
    }
    // The stored text does not record an unusual escape such as `\u0041`, so that cell stays.
    let is_recoverable =
        |text: &Cow<'_, str>| matches!(text, Cow::Borrowed(_)) || token::escape(text) == literal;
    let Some(text) = token::unescape(literal).filter(is_recoverable) else { return };
    let marker = Marker::new(PieceKind::Str, &text);
    let field = format!("\"\"\"{marker}\"\"\"");
    if field.len() < table.len() - start {
        table.replace_range(start.., &field);
        pieces.add(marker, text);
    }
}

fn can_be_bare(text: &str) -> bool {
    let is_special = |character: char| matches!(character, ',' | '\\') || character.is_control();
    !(text.is_empty()
        || text == "null"
        || text.trim() != text
        || text.contains(is_special)
        || text.contains(marker::OPENING))
}

/// Appends one RFC 4180 field. Minified JSON holds no line break.
fn push_field(table: &mut String, value: &str) {
    if !value.bytes().any(|byte| matches!(byte, b'"' | b',')) {
        *table += value;
        return;
    }
    table.push('"');
    // Each copy after the first starts again at the quote that ended the last, doubling it.
    let mut start = 0;
    for quote in memchr::memchr_iter(b'"', value.as_bytes()) {
        *table += &value[start..=quote];
        start = quote;
    }
    *table += &value[start..];
    table.push('"');
}
