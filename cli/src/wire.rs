//! JSON as clients really send it.

use regex::{Captures, Regex};
use serde_json::Value;

/// An escaped backslash, a pair of surrogates, or one surrogate alone.
const ESCAPES: &str =
    r"(?i-u)\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})";

/// Parses a message whose text may be cut inside a character. JavaScript writes such a half as a lone
/// surrogate, which no Rust string can hold, so it becomes U+FFFD.
pub(crate) fn parse(message: &[u8]) -> serde_json::Result<Value> {
    let text = String::from_utf8_lossy(message);
    let text = text.trim_start_matches('\u{feff}');
    serde_json::from_str(text).or_else(|error| {
        let mend = |found: &Captures<'_>| match found.get(1) {
            Some(_) => r"\ufffd".to_owned(),
            None => found[0].to_owned(),
        };
        let escapes = Regex::new(ESCAPES).map_err(|_| error)?;
        serde_json::from_str(&escapes.replace_all(text, mend))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_lone_surrogate_is_replaced() {
        let parsed = super::parse(br#""\ude80 \ud83d\ude80 \\ud83d \uD83D""#).unwrap();
        assert_eq!(parsed, "\u{fffd} 🚀 \\ud83d \u{fffd}");
    }
}
