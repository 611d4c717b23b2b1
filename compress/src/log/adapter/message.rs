//! Picks the telling lines out of a message of any length.

use super::{Line, Report};

const MAX_TELLING: usize = 5;
const MAX_DETAILS: usize = 60;

/// How assertion libraries introduce the two sides, in lower case.
#[rustfmt::skip]
const SIDES: &[&str] = &[
    "expected", "expecting", "received", "actual", "but was", "but:", "but ", "to be", "to contain",
    "left:", "right:", "got", "want", "have:", "\"message\":", "message:", "messages:", "error:",
    "+  where", "symbol:", "found:", "required:",
];

/// Fills the report's message, and adds the rest of `lines` to its details, differences first.
pub(super) fn fill<'a>(report: &mut Report, lines: impl Iterator<Item = Line<'a>>) {
    let (mut differences, mut rest) = (Vec::new(), Vec::new());
    let mut announced = true;
    let mut sides_seen: Vec<&str> = Vec::new();
    for line in lines.filter(|line| !line.is_blank()) {
        let side = side(line.text).filter(|side| !sides_seen.contains(side));
        if report.message.len() < MAX_TELLING && (announced || side.is_some()) {
            report.message.push(line.at);
            sides_seen.extend(side);
            announced =
                line.text.ends_with(':') || report.message.len() == 1 && line.text.len() < 8;
        } else if line.text.starts_with(['-', '+', '?']) && differences.len() < MAX_DETAILS {
            differences.push(line.at);
        } else if rest.len() < MAX_DETAILS {
            rest.push(line.at);
        }
    }
    report.details.extend(differences.into_iter().chain(rest));
}

fn side(text: &str) -> Option<&'static str> {
    let starts = |side: &&&str| {
        text.as_bytes()
            .get(..side.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(side.as_bytes()))
    };
    // JUnit's second side starts wherever the first one ended.
    SIDES.iter().find(starts).copied().or_else(|| text.contains("> but was:").then_some("but was"))
}

/// A title without the duration that a runner put after it: `12ms`, `(1.5 s)` or `[< 1 ms]`.
pub(super) fn without_duration(title: &str) -> &str {
    let start = match title.as_bytes().last() {
        Some(b')') => title.rfind(" ("),
        Some(b']') => title.rfind(" ["),
        _ => title.rfind(' '),
    };
    let Some((name, duration)) = start.map(|start| title.split_at(start)) else { return title };
    let duration = duration.trim_matches([' ', '(', ')', '[', ']', '<']);
    let is_duration = duration.starts_with(|c: char| c.is_ascii_digit())
        && duration.ends_with(['s', 'm'])
        && duration.bytes().all(|byte| byte.is_ascii_digit() || b" .,hms".contains(&byte));
    if is_duration { name.trim_ascii_end() } else { title }
}
