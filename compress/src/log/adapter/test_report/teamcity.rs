//! TeamCity's service message for a failed test, which many runners print when asked to.

use super::{END_OF_TEST, Verdict};

/// The rows of a report for what follows `##teamcity[testFailed`.
pub(in crate::log) fn failure(attributes: &str) -> Option<String> {
    let (mut name, mut message, mut details, mut values) =
        (None, String::new(), String::new(), String::new());
    let mut rest = attributes;
    while let Some((key, after)) = rest.split_once("='") {
        let value;
        (value, rest) = unescape(after)?;
        match key.trim_ascii() {
            "name" => name = Some(value.replace(char::is_control, " ")),
            "message" => message = value,
            "details" => details = value,
            key @ ("expected" | "actual") => values += &format!("{key}: {value}\n"),
            _ => {}
        }
    }
    let message = if details.contains(&message) { String::new() } else { message + "\n" };
    let (details, mark) = (details.trim_ascii_end(), Verdict::Failed.mark());
    Some(format!("{mark}{}\n{message}{values}{details}\n{END_OF_TEST}\n", name?))
}

/// A value up to its closing quote, and what follows that. `|` is the escape.
fn unescape(text: &str) -> Option<(String, &str)> {
    let (mut value, mut chars) = (String::new(), text.chars());
    loop {
        match chars.next()? {
            '\'' => return Some((value, chars.as_str())),
            '|' => match chars.next()? {
                'n' => value.push('\n'),
                'r' => {}
                escaped => value.push(escaped),
            },
            plain => value.push(plain),
        }
    }
}
