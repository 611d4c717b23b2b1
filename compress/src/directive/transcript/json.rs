//! JSON read in place, so that what is kept can be copied byte for byte.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::directive::DirectiveError;

/// One line of a JSON Lines file.
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) value: Value,
}

pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>, DirectiveError> {
    let numbered = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    numbered
        .map(|(number, text)| {
            let value = parse(text).map_err(|error| syntax_error(number, &error))?;
            Ok(Line { number, text, value })
        })
        .collect()
}

/// Parses JSON as JavaScript writes it: output cut inside an emoji leaves half a surrogate pair.
pub(super) fn parse(text: &str) -> serde_json::Result<Value> {
    static ESCAPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})")
            .expect("the pattern is valid")
    });
    serde_json::from_str(text).or_else(|_| {
        serde_json::from_str(&ESCAPE.replace_all(text, |found: &Captures| match found.get(1) {
            Some(_) => r"\ufffd".to_owned(),
            None => found[0].to_owned(),
        }))
    })
}

pub(super) fn syntax_error(line: usize, error: &serde_json::Error) -> DirectiveError {
    if error.is_eof() {
        return DirectiveError::CutOff { line };
    }
    let message = error.to_string();
    let problem = message.split(" at line ").next().unwrap_or_default();
    DirectiveError::Malformed { line, problem: format!("{problem} at column {}", error.column()) }
}

/// A string member, or `""`.
pub(super) fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    object[key].as_str().unwrap_or_default()
}

/// The elements of an array, or none.
pub(super) fn elements(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// The source text of each member of an object.
pub(super) fn raw_members(object: &str) -> BTreeMap<String, &str> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(object).unwrap_or_default();
    members.into_iter().map(|(key, raw)| (key, raw.get())).collect()
}

/// The source text of each element of an array.
pub(super) fn raw_elements(array: &str) -> Option<Vec<&str>> {
    let elements: Vec<&RawValue> = serde_json::from_str(array).ok()?;
    Some(elements.into_iter().map(RawValue::get).collect())
}

/// `object` with the members changed for which `change(key, source)` gives new source text.
pub(super) fn edit_members(object: &str, change: impl Fn(&str, &str) -> Option<String>) -> String {
    let mut edits: Vec<_> = raw_members(object)
        .into_iter()
        .filter_map(|(key, raw)| Some((span(object, raw), change(&key, raw)?)))
        .collect();
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    let mut edited = object.to_owned();
    for (span, source) in edits {
        edited.replace_range(span, &source);
    }
    edited
}

/// Where `part`, which must be a slice of `whole`, lies in it.
pub(super) fn span(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
