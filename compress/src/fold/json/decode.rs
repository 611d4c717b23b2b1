//! Reads a table back, as the guard on the fold. It shares no CSV code with the writer.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use super::token;
use crate::fold::marker::{self, Pieces};

type Reader = csv::Reader<Cursor<Vec<u8>>>;

thread_local! {
    /// Building a reader takes far longer than reading a small table, and an object may wrap very many.
    static READER: RefCell<Reader> = RefCell::new(
        csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(Cursor::default()),
    );
}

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

    READER.with_borrow_mut(|reader| {
        *reader.get_mut() = Cursor::new(records.into());
        reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let array = rows(reader, row_count.parse().ok()?, &columns, pieces);
        *reader.get_mut() = Cursor::default();
        array
    })
}

fn rows(
    reader: &mut Reader,
    row_count: usize,
    columns: &[Column],
    pieces: &Pieces<'_>,
) -> Option<String> {
    let mut record = csv::StringRecord::new();
    let mut array = String::with_capacity(2 * reader.get_ref().get_ref().len());
    array.push('[');
    for _ in 0..row_count {
        if !reader.read_record(&mut record).ok()? || record.len() != columns.len() {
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
    (!reader.read_record(&mut record).ok()?).then_some(array)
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
