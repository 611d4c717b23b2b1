//! JSON as source text. Nothing here converts a value, so numbers and escapes stay as written.

use std::borrow::Cow;

use crate::fold::lines;

/// Input nested deeper than this is passed through.
const MAX_DEPTH: usize = 128;

/// Why a text is not one JSON value.
#[derive(Debug, PartialEq, Eq)]
pub(in crate::fold) enum NotJson {
    /// It is cut short, too deep, or goes wrong only after its first line.
    Broken,
    /// It never looked like one JSON value: a log that starts `[INFO]`, or JSON Lines.
    OtherText,
}

/// What the grammar allows at a point.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    Value,
    FirstElement,
    Key,
    FirstKey,
    Colon,
    CommaOrClose,
}

/// Checks that `text` is one JSON value, and removes the whitespace between its tokens.
pub(in crate::fold) fn minify(text: &str) -> Result<Cow<'_, str>, NotJson> {
    let text = text.trim_matches(|character| u8::try_from(character).is_ok_and(is_space));
    let bytes = text.as_bytes();
    let mut minified = String::new();
    let mut closers = Vec::new();
    let mut expect = Expect::Value;
    let (mut at, mut copied) = (0, 0);
    while let Some(&byte) = bytes.get(at) {
        if is_space(byte) {
            minified += &text[copied..at];
            at += bytes[at..].iter().take_while(|&&byte| is_space(byte)).count();
            copied = at;
            continue;
        }
        let step = match (expect, byte) {
            (Expect::CommaOrClose, _) if closers.is_empty() => return Err(NotJson::OtherText),
            (Expect::Value | Expect::FirstElement, b'[' | b'{') => {
                if closers.len() == MAX_DEPTH {
                    return Err(NotJson::Broken);
                }
                closers.push(if byte == b'[' { b']' } else { b'}' });
                Some((1, if byte == b'[' { Expect::FirstElement } else { Expect::FirstKey }))
            }
            (Expect::FirstElement | Expect::FirstKey | Expect::CommaOrClose, b']' | b'}') => {
                (closers.pop() == Some(byte)).then_some((1, Expect::CommaOrClose))
            }
            (Expect::CommaOrClose, b',') if closers.last() == Some(&b'}') => Some((1, Expect::Key)),
            (Expect::CommaOrClose, b',') | (Expect::Colon, b':') => Some((1, Expect::Value)),
            (Expect::Key | Expect::FirstKey, b'"') => {
                checked_string_len(&bytes[at..]).map(|len| (len, Expect::Colon))
            }
            (Expect::Value | Expect::FirstElement, _) => {
                checked_scalar_len(&bytes[at..]).map(|len| (len, Expect::CommaOrClose))
            }
            _ => None,
        };
        let Some((len, next)) = step else {
            let is_past_first_line = at >= lines::first(text).len();
            return Err(if is_past_first_line { NotJson::Broken } else { NotJson::OtherText });
        };
        at += len;
        expect = next;
    }
    if text.is_empty() {
        Err(NotJson::OtherText)
    } else if !closers.is_empty() {
        Err(NotJson::Broken)
    } else if copied == 0 {
        Ok(Cow::Borrowed(text))
    } else {
        Ok(Cow::Owned(minified + &text[copied..]))
    }
}

/// The elements of a minified array.
pub(super) fn elements(array: &str) -> impl Iterator<Item = &str> {
    let mut rest = inside(array);
    std::iter::from_fn(move || take_value(&mut rest))
}

/// The key literals and values of a minified object.
pub(super) fn members(object: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut rest = inside(object);
    std::iter::from_fn(move || Some((take_value(&mut rest)?, take_value(&mut rest)?)))
}

/// The string literals at any depth of a minified value, without its keys.
pub(super) fn string_values(mut value: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        loop {
            let (literal, rest) = split_string(&value[value.find('"')?..])?;
            value = rest;
            if !rest.starts_with(':') {
                return Some(literal);
            }
        }
    })
}

/// Splits after the string literal that `text` starts with.
pub(super) fn split_string(text: &str) -> Option<(&str, &str)> {
    text.split_at_checked(string_len(text.as_bytes()))
}

/// What lies between the quotes of a string, or the brackets of an array or object.
pub(super) fn inside(value: &str) -> &str {
    value.get(1..value.len().saturating_sub(1)).unwrap_or_default()
}

/// The text of a string literal, or `None` if it holds a lone surrogate.
pub(super) fn unescape(literal: &str) -> Option<Cow<'_, str>> {
    if literal.contains('\\') {
        serde_json::from_str::<String>(literal).ok().map(Cow::Owned)
    } else {
        Some(Cow::Borrowed(inside(literal)))
    }
}

/// The usual literal for `text`: only quotes, backslashes and control characters are escaped.
pub(super) fn escape(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Minified JSON with one member a line. It comes in chunks, as indentation can multiply the size.
pub(in crate::fold) fn indent(minified: Cow<'_, str>) -> impl Iterator<Item = String> {
    const CHUNK_BYTES: usize = 1 << 16;
    let new_line = |chunk: &mut String, depth: usize| {
        chunk.push('\n');
        chunk.extend(std::iter::repeat_n("  ", depth));
    };
    let (mut at, mut depth) = (0, 0);
    std::iter::from_fn(move || {
        let mut chunk = String::new();
        while at < minified.len() && chunk.len() < CHUNK_BYTES {
            let len = match &minified.as_bytes()[at..] {
                [b'[', b']', ..] | [b'{', b'}', ..] => 2,
                [b'[' | b'{' | b']' | b'}' | b',' | b':', ..] => 1,
                scalar => value_len(scalar),
            };
            let token = &minified[at..at + len];
            at += len;
            if matches!(token, "]" | "}") {
                depth -= 1;
                new_line(&mut chunk, depth);
            }
            chunk += token;
            depth += usize::from(matches!(token, "[" | "{"));
            if matches!(token, "[" | "{" | ",") || at == minified.len() {
                new_line(&mut chunk, depth);
            } else if token == ":" {
                chunk.push(' ');
            }
        }
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// Removes the leading value, and the separator after it, from minified JSON.
fn take_value<'a>(text: &mut &'a str) -> Option<&'a str> {
    let (value, rest) = text.split_at_checked(value_len(text.as_bytes()))?;
    *text = rest.get(1..).unwrap_or_default();
    (!value.is_empty()).then_some(value)
}

fn value_len(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'"' => at += string_len(&bytes[at..]) - 1,
            b',' | b':' | b']' | b'}' if depth == 0 => break,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    at
}

fn string_len(bytes: &[u8]) -> usize {
    let mut at = 1;
    loop {
        at = skip_plain(bytes, at);
        match bytes.get(at) {
            Some(b'"') => return at + 1,
            Some(_) => at += 2,
            None => return bytes.len(),
        }
    }
}

fn checked_string_len(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at = skip_plain(bytes, at);
        at += match bytes.get(at..)? {
            [b'"', ..] => return Some(at + 1),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => 2,
            [b'\\', b'u', rest @ ..] if rest.get(..4)?.iter().all(u8::is_ascii_hexdigit) => 6,
            _ => return None,
        };
    }
}

/// The first quote, backslash or control byte from `at` on. Most strings are too short for
/// `memchr` to pay, so this tests eight bytes at a time in a register.
fn skip_plain(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let below = |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word;
    let equal = |word: u64, byte: u8| below(word ^ (ONES * u64::from(byte)), 1);
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk) {
        let word = u64::from_le_bytes(*chunk);
        let found = (below(word, b' ') | equal(word, b'"') | equal(word, b'\\')) & (ONES << 7);
        if found != 0 {
            return at + found.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    let is_plain = |byte: &&u8| !matches!(byte, ..b' ' | b'"' | b'\\');
    at + bytes.iter().skip(at).take_while(is_plain).count()
}

fn checked_scalar_len(bytes: &[u8]) -> Option<usize> {
    let word = |word: &str| bytes.starts_with(word.as_bytes()).then_some(word.len());
    match bytes.first()? {
        b'"' => checked_string_len(bytes),
        b't' => word("true"),
        b'f' => word("false"),
        b'n' => word("null"),
        _ => checked_number_len(bytes),
    }
}

fn checked_number_len(bytes: &[u8]) -> Option<usize> {
    let after_digits = |start: usize| {
        let count = bytes.iter().skip(start).take_while(|byte| byte.is_ascii_digit()).count();
        (count > 0).then_some(start + count)
    };
    let mut at = usize::from(bytes.first() == Some(&b'-'));
    at = if bytes.get(at) == Some(&b'0') { at + 1 } else { after_digits(at)? };
    if bytes.get(at) == Some(&b'.') {
        at = after_digits(at + 1)?;
    }
    if matches!(bytes.get(at), Some(b'e' | b'E')) {
        at = after_digits(at + 1 + usize::from(matches!(bytes.get(at + 1), Some(b'+' | b'-'))))?;
    }
    Some(at)
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}
