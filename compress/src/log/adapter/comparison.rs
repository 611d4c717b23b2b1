//! The ways in which assertion libraries print two values: under labels, or as a diff.

use super::Line;

/// The words that introduce a value, in lower case.
#[rustfmt::skip]
const LABELS: &[&str] = &[
    "expected", "expecting", "received", "actual", "but was", "but", "to be", "to equal",
    "to contain", "to match", "left", "right", "got", "wanted", "want", "have", "found", "required",
    "obtained", "should be", "should loosely deep-equal",
];
/// A label is at most this long, as `Expected substring:` is.
const MAX_LABEL_WORDS: usize = 4;

/// The indexes of the lines that introduce the values.
pub(super) struct Sides {
    pub(super) first: usize,
    pub(super) second: Option<usize>,
}

pub(super) fn sides(lines: &[Line<'_>]) -> Option<Sides> {
    let labelled: Vec<(usize, &str)> =
        (0..lines.len()).filter_map(|index| Some((index, label(lines[index].text)?))).collect();
    // `Expected: 5` is surer than `Expected string length 5`, which may only lead up to it.
    let mut sure = labelled.clone();
    sure.retain(|&(index, _)| {
        is_heading(lines[index].text) || value_start(lines[index].text).is_some()
    });
    if let Some(sides) = pair(&sure).or_else(|| pair(&labelled)) {
        return Some(sides);
    }
    // The first value follows the headline. JUnit's second starts wherever the first one ended.
    let starts_second = |line: &Line<'_>| is_heading(line.text) || line.text.contains("> but was:");
    match lines.iter().position(starts_second) {
        Some(second @ 2..) => Some(Sides { first: 0, second: Some(second) }),
        _ => labelled.first().map(|&(first, _)| Sides { first, second: None }),
    }
}

fn pair(labelled: &[(usize, &str)]) -> Option<Sides> {
    let &(first, label) = labelled.first()?;
    let &(second, _) = labelled.iter().find(|&&(_, other)| other != label)?;
    Some(Sides { first, second: Some(second) })
}

fn label(text: &str) -> Option<&'static str> {
    let text = unsigned(text);
    let is_word = |label: &&str| {
        starts_like(text, label)
            && matches!(text.as_bytes().get(label.len()), None | Some(b' ' | b':' | b'\t'))
    };
    // pytest's `Left contains one more item` is an explanation.
    LABELS
        .iter()
        .copied()
        .find(is_word)
        .filter(|label| !text[label.len()..].starts_with(" contains"))
}

/// Vitest gives values of different types the headings `- Expected:` and `+ Received:`.
fn unsigned(text: &str) -> &str {
    if matches!(text, "- Expected:" | "+ Received:") { &text[2..] } else { text }
}

/// Whether `text` is a label alone, whose value is on the lines below.
pub(in crate::log) fn is_heading(text: &str) -> bool {
    let text = unsigned(text);
    let words = text.strip_suffix(':').unwrap_or(text);
    label(text).is_some_and(|label| {
        let is_phrase = words.len() < text.len()
            && words.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b' ')
            && words.split(' ').count() <= MAX_LABEL_WORDS;
        words.len() == label.len() || is_phrase
    })
}

/// Where the value starts in `Expected: value`.
fn value_start(text: &str) -> Option<usize> {
    label(text)?;
    let colon = text.bytes().take(40).position(|byte| byte == b':')?;
    (text[..colon].split_ascii_whitespace().count() <= MAX_LABEL_WORDS).then_some(colon + 1)
}

/// The value on a line of a diff or after a label.
pub(in crate::log) fn value_on(text: &str) -> Option<&str> {
    let value = text.strip_prefix(['-', '+']).or_else(|| Some(&text[value_start(text)?..]))?;
    Some(value.trim_ascii_start())
}

/// Whether `text` says which side of a diff is which, as `- Expected` and `+ actual - expected` do.
pub(in crate::log) fn is_legend(text: &str) -> bool {
    const SIDES: &[&str] = &["expected", "received", "actual", "snapshot", "want", "got", "value"];
    let mut words =
        text.split(|c: char| !c.is_ascii_alphabetic()).filter(|it| !it.is_empty()).peekable();
    text.starts_with(['-', '+'])
        && text.trim_start_matches(['-', '+', ' ']).starts_with(char::is_alphabetic)
        && text.len() < 40
        && !text.contains(['"', '\'', ':', ','])
        && words.peek().is_some()
        && words.all(|word| SIDES.iter().any(|side| word.eq_ignore_ascii_case(side)))
}

/// The indexes of the changed lines of the message's diff, if it has one.
pub(super) fn changes(lines: &[Line<'_>]) -> Vec<usize> {
    let is_change = |&index: &usize| {
        let text = lines[index].text;
        let words = text.trim_start_matches(['+', ' ']);
        text.starts_with(['-', '+'])
            && !is_legend(text)
            && !is_heading(text)
            && !lines[index].starts_with_any(&["---", "+++", "->", "+-"])
            && !(text.starts_with("+  ")
                && (words.starts_with("where ") || words.starts_with("and ")))
    };
    let mut changes: Vec<usize> = (1..lines.len()).filter(is_change).collect();
    // An unchanged line of YAML starts with a dash too, but further in.
    let margin = changes.iter().map(|&index| lines[index].indent).min();
    changes.retain(|&index| Some(lines[index].indent) == margin);
    // With no legend, dashes alone are a list.
    let has_legend = lines.iter().any(|line| is_legend(line.text) || line.text.contains("(-"));
    if !has_legend && changes.iter().all(|&index| lines[index].first_byte() == b'-') {
        return Vec::new();
    }
    let has_words = |&index: &usize| lines[index].text.contains(char::is_alphanumeric);
    if changes.iter().any(has_words) {
        changes.retain(has_words);
    }
    changes
}

/// Whether `text` starts with `lower`, in any case.
pub(super) fn starts_like(text: &str, lower: &str) -> bool {
    let head = text.as_bytes().get(..lower.len());
    head.is_some_and(|head| head.eq_ignore_ascii_case(lower.as_bytes()))
}
