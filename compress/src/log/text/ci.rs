//! What CI services add to a log: timestamps, stream ids, marks and the edges of steps.

/// What a CI service says about a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::log) enum Mark {
    None,
    Error,
    Warning,
    /// A step starts here.
    Step,
    /// The step before ended well.
    StepPassed,
    /// The step before failed.
    StepFailed,
    /// What follows is clean-up.
    Cleanup,
}

impl Mark {
    /// Whether no tool's output runs on across this row.
    pub(in crate::log) fn is_edge(self) -> bool {
        !matches!(self, Self::None | Self::Error | Self::Warning)
    }
}

/// A row's mark, and the length of the prefix that gives it.
pub(super) fn mark(text: &str) -> (Mark, usize) {
    let starts = |heads: &[&str]| heads.iter().any(|head| text.starts_with(head));
    let mark = match text.as_bytes().first() {
        Some(b'#') if text.starts_with("##[") => return command(text),
        Some(b'$') if text.starts_with("$ ") => Mark::Step,
        // Travis quotes a command of several lines whole, so its verdict can stand alone.
        Some(b'T' | b'"') if starts(&["The command \"", "\" exited with ", "\" failed and "]) => {
            match text.trim_end().rsplit_once(" exited with ") {
                Some((_, "0.")) => Mark::StepPassed,
                Some(_) => Mark::StepFailed,
                None => Mark::None,
            }
        }
        Some(b'T') if text.starts_with("The job exceeded the maximum") => Mark::StepFailed,
        Some(b'N') if text.starts_with("No output has been received in") => Mark::StepFailed,
        Some(b'E') if starts(&["ERROR: Job failed", "ERROR: script returned exit code"]) => {
            Mark::StepFailed
        }
        Some(b'E') if text.starts_with("Exited with code exit status") => Mark::StepFailed,
        Some(b'E') if text.starts_with("Executing \"step_script\"") => Mark::Step,
        Some(b'B') if text.starts_with("Build step '") && text.ends_with("as failure") => {
            Mark::StepFailed
        }
        Some(b'[') if starts(&["[Pipeline] sh", "[Pipeline] bat", "[Pipeline] powershell"]) => {
            Mark::Step
        }
        Some(b'[' | b'P' | b'R' | b'U' | b'C' | b's') if starts(CLEANUP) => Mark::Cleanup,
        _ => Mark::None,
    };
    (mark, 0)
}

const CLEANUP: &[&str] = &[
    "Post job cleanup.",
    "Cleaning up orphan processes",
    "Running after_script",
    "Uploading artifacts for failed job",
    "Cleaning up project directory",
    "[Pipeline] { (Declarative: Post Actions)",
    "[Pipeline] End of Pipeline",
    "store build cache",
];

/// A logging command of GitHub Actions or Azure Pipelines.
fn command(text: &str) -> (Mark, usize) {
    let Some((name, rest)) = text.split_once(']') else { return (Mark::None, 0) };
    let ends_step = ["exit code", "exited with code", "was canceled", "maximum execution time"];
    match name {
        "##[error" if ends_step.iter().any(|words| rest.contains(words)) => (Mark::StepFailed, 0),
        "##[error" => (Mark::Error, name.len() + 1),
        "##[warning" => (Mark::Warning, name.len() + 1),
        "##[group" if rest.starts_with("Run ") => (Mark::Step, 0),
        "##[section" if rest.starts_with("Starting: ") => (Mark::Step, 0),
        _ => (Mark::None, 0),
    }
}

/// Whether this is a marker that the service's own viewer would hide.
pub(super) fn is_framing(text: &str) -> bool {
    ["travis_fold:", "travis_time:", "section_start:", "section_end:"]
        .iter()
        .any(|marker| text.starts_with(marker))
}

/// A line without the timestamp, stream id or job and step names that a service put before it.
pub(super) fn without_stamp(line: &str) -> &str {
    let stamped = match line.as_bytes().first() {
        Some(b'[') => after_timestamp(&line[1..]).and_then(|rest| rest.strip_prefix(']')),
        Some(0xef) => after_timestamp(line.trim_start_matches('\u{feff}')),
        _ => after_timestamp(line),
    };
    let Some(rest) = stamped.filter(|rest| rest.is_empty() || rest.starts_with(' ')) else {
        return line;
    };
    match rest.as_bytes() {
        // GitLab's stream id, where `+` continues the line before.
        [_, b'0'..=b'9', b'0'..=b'9', b'O' | b'E', b' ' | b'+', ..] => &rest[5..],
        [_, b'0'..=b'9', b'0'..=b'9', b'O' | b'E'] | [] => "",
        _ => &rest[1..],
    }
}

/// What follows the job and step columns of `gh run view --log`.
pub(super) fn after_columns(line: &str) -> Option<&str> {
    let rest = line.splitn(3, '\t').nth(2)?.trim_start_matches('\u{feff}');
    after_timestamp(rest).map(|_| rest)
}

/// What follows `12:34:56 `, as Jenkins and many tools print it.
pub(super) fn after_clock(line: &str) -> Option<&str> {
    after_shape(line, "00:00:00 ")
}

/// What follows `[12:34:56] `.
pub(super) fn after_bracketed_clock(line: &str) -> Option<&str> {
    after_shape(line, "[00:00:00] ")
}

fn after_timestamp(text: &str) -> Option<&str> {
    let rest = after_shape(text, "0000-00-00T00:00:00")?;
    rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').strip_prefix('Z')
}

/// What follows a start of the given shape, in which `0` is any digit.
fn after_shape<'a>(text: &'a str, shape: &str) -> Option<&'a str> {
    let fits = |(byte, wanted): (u8, u8)| byte == wanted || wanted == b'0' && byte.is_ascii_digit();
    text.bytes().zip(shape.bytes()).all(fits).then(|| text.get(shape.len()..))?
}
