//! Lines of any tool that prove a working folder or a checkout, or say that the log is cut.

use super::{Line, Scan};
use crate::log::Folder;
use crate::log::text::Mark;

pub(super) fn notice(scan: &mut Scan<'_, '_>, line: Line<'_>) {
    if scan.mark(line.at) == Mark::Step {
        scan.leave_folder();
    }
    let after = |heads: &[&str]| heads.iter().find_map(|head| line.text.strip_prefix(head));
    match line.first_byte() {
        b'>' => script_banner(scan, line.text),
        b'm' | b'g' | b'n' if line.starts_with_any(&["make", "gmake", "ninja"]) => {
            if let Some((_, path)) = line.text.split_once(": Entering directory ") {
                scan.enter(Folder::Path(path.trim_matches(['\'', '`']).into()));
            } else if line.text.contains(": Leaving directory ") {
                scan.leave_folder();
            }
        }
        b'W' | b'I' | b'R' | b'B' => {
            let root = after(&["Working directory is ", "Building in workspace "])
                .or_else(|| {
                    after(&["Initialized empty Git repository in "])?.strip_suffix("/.git/")
                })
                .or_else(|| Some(after(&["Running on "])?.split_once(" in ")?.1));
            if let Some(root) = root.map(|it| it.trim_matches('\'')).filter(|it| is_absolute(it)) {
                scan.checkout_root(root);
            }
        }
        b'J' | b'T' | b'[' | b'S' => scan.found.cut_off |= line.starts_with_any(CUT_OFF),
        _ => {}
    }
}

const CUT_OFF: &[&str] = &[
    "Job's log exceeded limit of",
    "The job exceeded the maximum log length",
    "The log length has exceeded the limit",
    "This step has been truncated due to its large size",
    "[output clipped, log limit",
];

pub(super) fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/', ..] | [_, b':', b'/' | b'\\', ..])
}

/// Enters a folder that a runner names as its root.
pub(super) fn enter_root(scan: &mut Scan<'_, '_>, path: &str) {
    if is_absolute(path) {
        scan.checkout_root(path);
        scan.enter(Folder::Path(path.into()));
    }
}

/// `> nx run name:task`, and `> name@1.0.0 task` with or without a folder after it.
fn script_banner(scan: &mut Scan<'_, '_>, text: &str) {
    if let Some((project, _)) = text.strip_prefix("> nx run ").and_then(|it| it.split_once(':')) {
        return scan.enter(Folder::Workspace(project.into()));
    }
    let mut words = text.splitn(4, ' ').skip(1);
    let Some((name, version)) = words.next().and_then(|package| package.rsplit_once('@')) else {
        return;
    };
    if name.is_empty() || !version.bytes().next().is_none_or(|byte| byte.is_ascii_digit()) {
        return;
    }
    match (words.next(), words.next()) {
        (Some(_), Some(path)) => enter_root(scan, path),
        (Some(_), None) => scan.enter(Folder::Workspace(name.into())),
        _ => {}
    }
}
