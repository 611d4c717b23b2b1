//! Judges a line of unknown format by its words.

use std::hash::Hasher;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use rustc_hash::FxHasher;

/// How bad a line sounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::log) enum Tone {
    Success,
    Plain,
    Trouble,
    Warning,
    Error,
}

/// Parts of words that [`word_tone`] then judges whole. Without the first letter they match both
/// cases, which keeps the search vectorised.
const STEMS: &[&str] = &[
    "rror", "ERR", "fail", "Fail", "FAIL", "atal", "FATAL", "xception", "anic", "PANIC", "warn",
    "Warn", "WARN", "bort", "ABORT", "CRITICAL", "SEVERE",
];

/// Phrases that report an error wherever they stand.
#[rustfmt::skip]
const PHRASES: &[&str] = &[
    "command not found", "o such file or directory", "egmentation fault", "core dumped",
    "undefined reference", "ermission denied", "ut of memory", "OOMKilled", "Killed", "timed out",
    "o space left on device", "onnection refused", "SIGKILL", "SIGSEGV", "SIGABRT", "Sanitizer:",
    "Stack overflow", "is not recognized as", ": *** ", ": Assertion ", "✗", "✖", "✘", "❌",
    "due to -Werror",
    // Those of `ending.rs` that have none of the words above.
    "with no output", "coverage threshold for", "expected minimum coverage", "KeyboardInterrupt !",
    "exiting with code 1", "ould reformat", "Timeout has been", "signal: killed", "(signal: ",
    "Test killed", "\"unexpected\"",
];

/// A word is judged by this much of what stands before it, which keeps a long line linear.
const BEFORE_BYTES: usize = 120;

static SEARCH: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let mut builder = AhoCorasick::builder();
    builder.match_kind(MatchKind::LeftmostFirst);
    builder.build(STEMS.iter().chain(PHRASES)).expect("a few short literals")
});

pub(in crate::log) fn tone(line: &str) -> Tone {
    let line = line.trim_ascii_start();
    if is_success(line) {
        return Tone::Success;
    }
    let mut worst = Tone::Plain;
    for (_, tone) in hits(line) {
        // The first label decides: a warning may well speak of errors.
        if tone >= Tone::Warning {
            return tone;
        }
        worst = worst.max(tone);
    }
    worst
}

/// Where the first word that makes `line` an error starts.
pub(in crate::log) fn error_position(line: &str) -> Option<usize> {
    hits(line).find(|&(_, tone)| tone == Tone::Error).map(|(at, _)| at)
}

fn hits(text: &str) -> impl Iterator<Item = (usize, Tone)> {
    SEARCH.find_iter(text).map(move |hit| {
        if hit.pattern().as_usize() >= STEMS.len() {
            return (hit.start(), Tone::Error);
        }
        let letters = |bytes: &mut dyn Iterator<Item = u8>| {
            bytes.take(60).take_while(u8::is_ascii_alphabetic).count()
        };
        let start = hit.start() - letters(&mut text[..hit.start()].bytes().rev());
        let end = hit.end() + letters(&mut text[hit.end()..].bytes());
        let before = &text[text.ceil_char_boundary(start.saturating_sub(BEFORE_BYTES))..start];
        (start, word_tone(before, &text[start..end], &text[end..]))
    })
}

fn word_tone(before: &str, word: &str, after: &str) -> Tone {
    let is = |words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    let continues = match after.as_bytes() {
        [b'_' | b'/' | b'\\' | b'(' | b'=' | b'0'..=b'9', ..] => true,
        [b'.' | b'-' | b'@', next, ..] => next.is_ascii_alphanumeric(),
        [b':', b':', ..] => true,
        _ => false,
    };
    if continues {
        return Tone::Plain;
    }
    let is_type =
        ["Error", "Exception"].iter().any(|end| word.len() > end.len() && word.ends_with(end));
    if is_type {
        let is_thrown = after.starts_with(": ") || after.is_empty() && !before.contains(' ');
        return if is_thrown { Tone::Error } else { Tone::Plain };
    }
    if before.ends_with(['_', '/', '\\', '-', '$', '=']) || is_negated(before, after) {
        return Tone::Plain;
    }
    let is_label = after.starts_with([':', '[', ']', '!'])
        || before == "npm "
        || after.starts_with(" with exit code")
        || !word.bytes().any(|byte| byte.is_ascii_lowercase())
        || !before.bytes().any(|byte| byte.is_ascii_alphabetic());
    if is(&["warning", "warn"]) {
        let is_counted = before.trim_ascii().parse::<u32>().is_ok() && !after.starts_with(':');
        if is_label && !is_counted { Tone::Warning } else { Tone::Plain }
    } else if is(&[
        "error", "err", "fail", "failed", "failure", "fatal", "panic", "aborted", "critical",
        "severe",
    ]) {
        if is_label { Tone::Error } else { Tone::Trouble }
    } else if is(&[
        "errors",
        "errored",
        "failures",
        "failing",
        "fails",
        "exception",
        "panicked",
        "abort",
        "aborting",
    ]) {
        if after.starts_with(':') { Tone::Error } else { Tone::Trouble }
    } else {
        Tone::Plain
    }
}

/// `0 failed`, `no errors`, `Failures: 0`.
fn is_negated(before: &str, after: &str) -> bool {
    let previous = before.trim_ascii_end().rsplit([' ', '(', ',']).next().unwrap_or_default();
    let count = after.trim_start_matches([':', ' ']);
    matches!(previous, "0" | "no" | "No" | "without" | "expected")
        || count.starts_with('0')
            && !count[1..].starts_with(|c: char| c.is_ascii_alphanumeric() || c == '.' || c == ':')
}

fn is_success(line: &str) -> bool {
    const STARTS: &[&str] =
        &["✓", "✔", "√", "ok ", "PASS ", "PASS:", "[ OK ]", "[       OK ]", "[ RUN      ]"];
    const ENDS: &[&str] = &[" ok", " OK", " PASSED", " passed", "[OK]", "✓", "✔"];
    STARTS.iter().any(|start| line.starts_with(start)) || ENDS.iter().any(|end| line.ends_with(end))
}

/// A hash that is equal for lines which differ only in their numbers.
pub(in crate::log) fn template(line: &str) -> u64 {
    hash_of_words(line, usize::MAX)
}

/// A hash that is equal for lines which start with the same words.
pub(in crate::log) fn opening(line: &str) -> u64 {
    hash_of_words(line, 2)
}

fn hash_of_words(line: &str, count: usize) -> u64 {
    let mut hasher = FxHasher::default();
    let head = &line.as_bytes()[..line.len().min(400)];
    let words = head.split(|byte| !byte.is_ascii_alphanumeric() && byte.is_ascii());
    let words = words.filter(|word| !word.is_empty() && !word.iter().any(u8::is_ascii_digit));
    words.take(count).for_each(|word| hasher.write(word));
    hasher.finish()
}
