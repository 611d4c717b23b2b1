//! Collapses a run of identical lines into the line and a count.

use super::lines;

const NOTE_OPENING: &str = "... (repeated ";
const NOTE_CLOSING: &str = " times)";

/// `None` if no run is worth collapsing, or if the result would not decode to `text`.
pub(super) fn collapse(text: &str, repeat_min: usize) -> Option<String> {
    let mut collapsed = String::new();
    let (mut rest, mut uncopied) = (text, text);
    while let Some(line) = lines::take(&mut rest) {
        // A note of the input's own could not be told from one of ours.
        if count_in_note(line).is_some() {
            return None;
        }
        let after_first = rest;
        let (mut count, mut last) = (1, line);
        while rest.starts_with(line) || (!rest.is_empty() && rest == lines::content(line)) {
            last = lines::take(&mut rest)?;
            count += 1;
        }
        let repeated_bytes = after_first.len() - rest.len();
        if count < repeat_min || repeated_bytes <= NOTE_OPENING.len() {
            continue;
        }
        let note = format!("{NOTE_OPENING}{count}{NOTE_CLOSING}{}", lines::terminator(last));
        if note.len() < repeated_bytes {
            collapsed += lines::before(uncopied, after_first);
            collapsed += &note;
            uncopied = rest;
        }
    }
    if collapsed.is_empty() {
        return None;
    }
    collapsed += uncopied;
    (expand(&collapsed) == text).then_some(collapsed)
}

/// Undoes [`collapse`], on its result or on whole lines from the start of it.
pub(super) fn expand(collapsed: &str) -> String {
    let mut text = String::with_capacity(collapsed.len());
    let mut previous = "";
    for line in lines::split(collapsed) {
        if let Some(count) = count_in_note(line) {
            text.extend(std::iter::repeat_n(previous, count.saturating_sub(2)));
            text += lines::content(previous);
            text += lines::terminator(line);
        } else {
            text += line;
        }
        previous = line;
    }
    text
}

fn count_in_note(line: &str) -> Option<usize> {
    lines::content(line.strip_prefix(NOTE_OPENING)?).strip_suffix(NOTE_CLOSING)?.parse().ok()
}
