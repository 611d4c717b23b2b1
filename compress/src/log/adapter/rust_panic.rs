//! A Rust panic and its backtrace.

use super::{Line, Report, Scan, message};

/// A message has no end mark. Without a backtrace or a note after it, it stops here.
const MAX_MESSAGE_ROWS: usize = 200;

/// The name of the thread, if `line` says that one panicked or overflowed its stack.
pub(super) fn thread(line: Line<'_>) -> Option<&str> {
    // With `--nocapture` the panic follows `test name ... ` on its line.
    let text = match line.text.strip_prefix("test ") {
        Some(rest) => rest.split_once(" ... ")?.1,
        None => line.text,
    };
    let (name, rest) = text.strip_prefix("thread '")?.split_once("' ")?;
    (rest.contains("panicked at ") || rest.ends_with("has overflowed its stack")).then_some(name)
}

/// Reads the panic at `head` into `report`, and returns its end, which is at most `limit`.
pub(super) fn fill(
    scan: &Scan<'_, '_>,
    report: &mut Report,
    head: Line<'_>,
    limit: usize,
) -> usize {
    let is_after = |line: Line<'_>| {
        line.at >= limit.min(head.at + MAX_MESSAGE_ROWS)
            || thread(line).is_some()
            || matches!(line.text, "FAILED" | "ok" | "failures:")
            || line.starts_with_any(&["stack backtrace:", "note: run with", "test ", "error: "])
            || line.is_blank() && limit == usize::MAX
    };
    // Before Rust 1.73 the message was quoted on the first line.
    let start = head.at + usize::from(head.text.ends_with(':'));
    let mut end = scan.until(head.at + 1, is_after);
    message::fill(report, scan.lines(start..end));
    report.frames.push(head.at);
    if scan.line(end).text == "stack backtrace:" {
        let is_place = |line: Line<'_>| line.text.starts_with("at ");
        let frames = end + 1;
        end = scan.until(frames, |line| !is_place(line) && function(line.text).is_none());
        report
            .frames
            .extend(scan.lines(frames..end).filter(|line| is_place(*line)).map(|line| line.at));
    }
    end + usize::from(scan.line(end).text.starts_with("note: "))
}

/// The function in `3: crate::name` or `3: 0x55d0 - crate::name::h0123456789abcdef`.
pub(in crate::log) fn function(text: &str) -> Option<&str> {
    let (number, name) = text.trim_ascii_start().split_once(": ")?;
    number.parse::<u32>().ok()?;
    let name = name.trim_ascii_start();
    let name = name.split_once(" - ").filter(|_| name.starts_with("0x")).map_or(name, |(_, it)| it);
    Some(name.rsplit_once("::h").filter(|(_, hash)| hash.len() == 16).map_or(name, |(it, _)| it))
}
