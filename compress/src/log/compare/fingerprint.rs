//! What stays the same when one failure happens again, on another day or another machine.

use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use crate::log::{Failure, TestId};
use crate::redact;
use crate::store::ContentId;

/// What differs between two runs of the same failure. Other numbers are values that the test got,
/// and a test that gets another value has failed in another way.
const VOLATILE: &[&str] = &[
    // Temporary paths, up to the space or quote that ends them.
    r#"(?:[A-Za-z]:)?(?:[/\\][\w.~-]+)*[/\\]+(?:[Tt]e?mp|var/folders)[/\\][^\s'"`]*"#,
    // The folders of other absolute paths. The file's name stays.
    r#"(?P<kept>^|[\s'"(=]|file://)(?:[A-Za-z]:)?(?:[/\\]+[\w.@+~-]+){2,}[/\\]+"#,
    // Positions, and the gutter of quoted source.
    r"(?P<file>\.[A-Za-z]\w*)(?::\[?|\()\d+(?::\d+|, ?\d+)*",
    r"\b[Ll]ines? \d+|^[ >]*\d+ *(?:\||│)",
    // Dates, clocks and durations.
    r"\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d[\d:.,]*Z?|\b\d\d?:\d\d:\d\d[\d.,]*",
    r"\b\d+(?:\.\d+)? ?(?:ns|us|µs|ms|s|secs?|seconds?|milliseconds?)\b",
    // Addresses, identity hashes, UUIDs, epoch times and long ids.
    r"0x[0-9A-Fa-f]{6,}|@[0-9a-f]{5,8}\b|\b[0-9A-Fa-f]{8}-[0-9A-Fa-f-]{27}|\b1\d{9}(?:\d{3})*(?:\.\d+)?\b",
    // Ports, and the numbers of processes and threads.
    r"(?:localhost|127\.0\.0\.1|\[?::1\]?):\d+|\b(?:pid|PID|port|goroutine|[Tt]hread)[ =:#-]+\d+|==\d+==",
    r"' \(\d+\) panicked|\[REDACTED\]#\d+",
];

static NOISE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!("(?-u){}", VOLATILE.join("|"))).ok());

/// A failure without what varies from run to run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Signature {
    /// The words of the test's name, or else the file of a finding.
    pub(super) subject: String,
    /// The lines of the message.
    pub(super) lines: Vec<String>,
}

impl Signature {
    pub(super) fn of(failure: &Failure) -> Self {
        // A redacted copy of a log must do as a baseline, and a hash must not give a secret away.
        let message = redact::clean(&failure.message);
        let lines = message.lines().map(stable).filter(|line| !line.is_empty()).collect();
        let subject = match (&failure.test, &failure.suite) {
            (Some(test), _) => name_of(test),
            (None, Some(suite)) => path_end(&suite.name),
            (None, None) => {
                failure.frames.first().map(|it| path_end(&it.frame.path)).unwrap_or_default()
            }
        };
        Self { subject, lines }
    }
}

/// Sixteen hexadecimal digits that a failure keeps when lines move, and whatever the times,
/// addresses and temporary paths in its message.
pub fn fingerprint(failure: &Failure) -> String {
    let Signature { subject, lines } = Signature::of(failure);
    let suite = failure.test.iter().flat_map(|test| &test.suite).cloned();
    let parts = Vec::from_iter(suite.chain([subject]).chain(lines));
    ContentId::of(parts.join("\n").as_bytes()).prefix(16)
}

pub(super) fn name_of(test: &TestId) -> String {
    let case = test.case.as_deref().unwrap_or_default();
    stable(&redact::clean(&format!("{} {case}", test.name)))
}

/// A relative path whole, and of an absolute one what is the same in every checkout.
pub(super) fn path_end(path: &str) -> String {
    let parts: Vec<_> = path.split(['/', '\\']).filter(|part| *part != ".").collect();
    let is_absolute = parts.first().is_some_and(|first| first.is_empty() || first.ends_with(':'));
    parts[if is_absolute { parts.len() - 1 } else { 0 }..].join("/")
}

fn stable(line: &str) -> String {
    let replacement = |found: &Captures<'_>| match (found.name("kept"), found.name("file")) {
        (Some(kept), _) | (_, Some(kept)) => kept.as_bytes().to_vec(),
        _ if found[0].starts_with(b"[REDACTED]") => redact::PLACEHOLDER.into(),
        _ if found[0].ends_with(b" panicked") => b"' panicked".to_vec(),
        _ => Vec::new(),
    };
    let bytes = line.as_bytes();
    let rest = NOISE.as_ref().map_or(bytes.into(), |noise| noise.replace_all(bytes, replacement));
    String::from_utf8_lossy(&rest).split_whitespace().collect::<Vec<_>>().join(" ")
}
