//! What CI services add to a log: marks, the edges of steps, and lines for their own viewer.

use std::sync::LazyLock;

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
    /// One of several files starts here.
    File,
    /// A part of the input is missing here.
    Gap,
}

/// The starts of the lines that reckon itself puts into its input.
pub(in crate::log) const FILE_MARK: &str = "[reckon file] ";
/// Starts a line that stands for a missing part. No failure is read across it.
pub const GAP_MARK: &str = "[reckon left out] ";
pub(in crate::log) const INTERRUPTED_MARK: &str =
    "[reckon left out] the rest: the run was interrupted";

impl Mark {
    /// Whether no tool's output runs on across this row.
    pub(in crate::log) fn is_edge(self) -> bool {
        !matches!(self, Self::None | Self::Error | Self::Warning)
    }
}

/// What the start of a row says about it.
#[derive(Clone, Copy)]
enum Rule {
    Is(Mark),
    /// The rest of the row decides.
    Ask(fn(&str) -> Mark),
}

/// The first start that matches decides.
const STARTS: &[(&str, Rule)] = &[
    (GAP_MARK, Rule::Is(Mark::Gap)),
    ("$ ", Rule::Is(Mark::Step)),
    // GitHub Actions and Azure Pipelines
    (ERROR, Rule::Ask(error_command)),
    (WARNING, Rule::Is(Mark::Warning)),
    ("##[group]Run ", Rule::Is(Mark::Step)),
    ("##[section]Starting: ", Rule::Is(Mark::Step)),
    ("Post job cleanup.", Rule::Is(Mark::Cleanup)),
    ("Cleaning up orphan processes", Rule::Is(Mark::Cleanup)),
    // Travis quotes a command of several lines whole, so its verdict can stand alone.
    ("The command \"", Rule::Ask(travis_verdict)),
    ("\" exited with ", Rule::Ask(travis_verdict)),
    ("\" failed and ", Rule::Ask(travis_verdict)),
    ("The job exceeded the maximum", Rule::Is(Mark::StepFailed)),
    ("No output has been received in", Rule::Is(Mark::StepFailed)),
    ("store build cache", Rule::Is(Mark::Cleanup)),
    // GitLab
    ("Executing \"step_script\"", Rule::Is(Mark::Step)),
    ("ERROR: Job failed", Rule::Is(Mark::StepFailed)),
    ("Running after_script", Rule::Is(Mark::Cleanup)),
    ("Uploading artifacts for failed job", Rule::Is(Mark::Cleanup)),
    ("Cleaning up project directory", Rule::Is(Mark::Cleanup)),
    // CircleCI
    ("Exited with code exit status", Rule::Is(Mark::StepFailed)),
    // Jenkins
    ("[Pipeline] sh", Rule::Is(Mark::Step)),
    ("[Pipeline] bat", Rule::Is(Mark::Step)),
    ("[Pipeline] powershell", Rule::Is(Mark::Step)),
    ("ERROR: script returned exit code", Rule::Is(Mark::StepFailed)),
    ("Build step '", Rule::Ask(jenkins_verdict)),
    ("[Pipeline] { (Declarative: Post Actions)", Rule::Is(Mark::Cleanup)),
    ("[Pipeline] End of Pipeline", Rule::Is(Mark::Cleanup)),
];

/// Marks that stand before a tool's own line.
const ERROR: &str = "##[error]";
const WARNING: &str = "##[warning]";

/// The rows of [`STARTS`] by their first byte, since every row of a log is looked up.
static BY_FIRST_BYTE: LazyLock<[Vec<(&str, Rule)>; 256]> = LazyLock::new(|| {
    let starting_with =
        |byte| STARTS.iter().filter(move |it| usize::from(it.0.as_bytes()[0]) == byte);
    std::array::from_fn(|byte| starting_with(byte).copied().collect())
});

/// A row's mark, and the length of the prefix that gives it.
pub(super) fn mark(text: &str) -> (Mark, usize) {
    let Some(&first) = text.as_bytes().first() else { return (Mark::None, 0) };
    let rule = BY_FIRST_BYTE[usize::from(first)].iter().find(|(start, _)| text.starts_with(start));
    let mark = match rule {
        Some((_, Rule::Is(mark))) => *mark,
        Some((_, Rule::Ask(ask))) => ask(text),
        None => Mark::None,
    };
    match mark {
        Mark::Error | Mark::Warning => (mark, text.len() - without_mark(text).len()),
        _ => (mark, 0),
    }
}

/// Whether a line, which may still have its timestamp, starts or ends a step.
pub(in crate::log) fn is_step_edge(line: &str) -> bool {
    let after_stamp = line.split_once("Z ").map_or(line, |(_, rest)| rest);
    mark(after_stamp).0.is_edge()
}

pub(super) fn without_mark(text: &str) -> &str {
    text.strip_prefix(ERROR).or_else(|| text.strip_prefix(WARNING)).unwrap_or(text)
}

fn error_command(text: &str) -> Mark {
    let ends_step = ["exit code", "exited with code", "was canceled", "maximum execution time"];
    if ends_step.iter().any(|words| text.contains(words)) { Mark::StepFailed } else { Mark::Error }
}

fn travis_verdict(text: &str) -> Mark {
    match text.trim_end().rsplit_once(" exited with ") {
        Some((_, "0.")) => Mark::StepPassed,
        Some(_) => Mark::StepFailed,
        None => Mark::None,
    }
}

fn jenkins_verdict(text: &str) -> Mark {
    if text.ends_with("as failure") { Mark::StepFailed } else { Mark::None }
}

/// Whether this is a marker that the service's own viewer would hide.
pub(super) fn is_framing(text: &str) -> bool {
    let markers = ["travis_fold:", "travis_time:", "section_start:", "section_end:"];
    markers.iter().any(|marker| text.starts_with(marker)) || is_line_link(text)
}

/// `[21](https://host/run#step:8:22)`, which comes with each line that is copied from a web page.
fn is_line_link(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('[') else { return false };
    let target = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    target.starts_with("](http")
        && target.ends_with(')')
        && target.contains('#')
        && !target.contains(' ')
}
