//! Lines that keep their terminators, so that joining them gives the text back.

pub(super) fn split(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || take(&mut text))
}

/// Removes the first line from `text`.
pub(super) fn take<'a>(text: &mut &'a str) -> Option<&'a str> {
    let (line, rest) = text.split_at(first(text).len());
    *text = rest;
    (!line.is_empty()).then_some(line)
}

pub(super) fn first(text: &str) -> &str {
    memchr::memchr(b'\n', text.as_bytes()).map_or(text, |end| &text[..=end])
}

pub(super) fn count(text: &str) -> usize {
    let is_unterminated = !text.is_empty() && !text.ends_with('\n');
    memchr::memchr_iter(b'\n', text.as_bytes()).count() + usize::from(is_unterminated)
}

/// A line without its terminator.
pub(super) fn content(line: &str) -> &str {
    line.strip_suffix('\n').map_or(line, |line| line.strip_suffix('\r').unwrap_or(line))
}

pub(super) fn terminator(line: &str) -> &str {
    &line[content(line).len()..]
}

/// The part of `text` that comes before its suffix `rest`.
pub(super) fn before<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}
