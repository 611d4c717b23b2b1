//! Reads a table back, as the guard on the fold. It shares no CSV code with the writer.

use std::borrow::Cow;

use super::token;
use crate::fold::marker::{self, Pieces};

struct Column {
    /// `"name":`
    label: String,
    holds_strings: bool,
}

/// The minified array that `table` stands for. `None` if it is malformed, or if a cell looks like
/// a marker that is not one of `pieces`.
pub(in crate::fold) fn table(table: &str, pieces: &Pieces<'_>) -> Option<String> {
    let (header, records) = table.split_once('\n')?;
    let (row_count, columns) = header.strip_prefix('[')?.strip_suffix('}')?.split_once("]{")?;
    let columns = parse_columns(columns)?;

    let mut records = records.split_terminator('\n');
    let mut record = Vec::with_capacity(columns.len());
    let mut array = String::with_capacity(2 * table.len());
    array.push('[');
    for _ in 0..row_count.parse::<usize>().ok()? {
        read_record(records.next()?, &mut record)?;
        if record.len() != columns.len() {
            return None;
        }
        array.push('{');
        for (column, field) in columns.iter().zip(&record).filter(|(_, field)| !field.is_empty()) {
            array += &column.label;
            if column.holds_strings && field != "null" {
                push_string(&mut array, field, pieces)?;
            } else {
                array += field;
            }
            array.push(',');
        }
        close(&mut array, "},");
    }
    close(&mut array, "]");
    records.next().is_none().then_some(array)
}

/// Splits one line of RFC 4180. A `csv::Reader` takes far longer to build than a small table takes
/// to read, and an object may wrap a great many of those.
fn read_record<'a>(line: &'a str, fields: &mut Vec<Cow<'a, str>>) -> Option<()> {
    fields.clear();
    let mut rest = line;
    loop {
        let field;
        (field, rest) = match rest.strip_prefix('"') {
            Some(quoted) => split_quoted(quoted).map(|(field, rest)| (field.into(), rest))?,
            None => {
                let (field, rest) = rest.split_at(rest.find([',', '"']).unwrap_or(rest.len()));
                (field.into(), rest)
            }
        };
        fields.push(field);
        if rest.is_empty() {
            // Other CSV readers would skip a blank line.
            return (!line.is_empty()).then_some(());
        }
        rest = rest.strip_prefix(',')?;
    }
}

/// The field whose opening quote came before `rest`, and what follows its closing one.
fn split_quoted(mut rest: &str) -> Option<(String, &str)> {
    let mut field = String::new();
    loop {
        let (text, after_quote) = rest.split_once('"')?;
        field += text;
        let Some(after_pair) = after_quote.strip_prefix('"') else {
            return Some((field, after_quote));
        };
        field.push('"');
        rest = after_pair;
    }
}

fn parse_columns(mut rest: &str) -> Option<Vec<Column>> {
    let mut columns = Vec::new();
    while !rest.is_empty() {
        let (name, after_name) = if rest.starts_with('"') {
            token::split_string(rest).map(|(literal, rest)| (token::inside(literal), rest))?
        } else {
            rest.split_at(rest.find(':')?)
        };
        let kind;
        (kind, rest) = after_name.split_once(',').unwrap_or((after_name, ""));
        columns.push(Column { label: format!("\"{name}\":"), holds_strings: kind == ":str" });
    }
    Some(columns)
}

fn push_string(array: &mut String, field: &str, pieces: &Pieces<'_>) -> Option<()> {
    if !field.starts_with('"') {
        array.extend(["\"", field, "\""]);
    } else if let Some(id) = marker::whole_marker(token::inside(field)) {
        *array += &token::escape(pieces.get(id)?);
    } else {
        *array += field;
    }
    Some(())
}

fn close(array: &mut String, closer: &str) {
    if array.ends_with(',') {
        array.pop();
    }
    *array += closer;
}
