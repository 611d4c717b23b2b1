//! Splits a patch into files and the text between them, such as commit messages.

use super::hunk::{self, Hunk};
use super::path::Names;
use crate::fold::lines;

/// Lines that git may put between `diff --git` and `---`, besides `index`.
const EXTENDED_HEADERS: [&str; 10] = [
    "old mode ",
    "new mode ",
    "deleted file mode ",
    "new file mode ",
    "similarity index ",
    "dissimilarity index ",
    "rename from ",
    "rename to ",
    "copy from ",
    "copy to ",
];

/// A parsed patch. Its files, each after its preamble, and the epilogue make up the whole input.
pub(in crate::fold) struct Patch<'a> {
    pub(in crate::fold) text: &'a str,
    pub(super) files: Vec<File<'a>>,
    pub(super) epilogue: &'a str,
}

pub(super) struct File<'a> {
    /// What lies between the previous file and this one.
    pub(super) preamble: &'a str,
    /// The header and the hunks.
    pub(super) text: &'a str,
    pub(super) header: &'a str,
    /// The new path, or the old one for a deletion.
    pub(super) path: String,
    pub(super) hunks: Vec<Hunk<'a>>,
    /// A binary or combined diff. Its body is left unread, as the next file's preamble.
    pub(super) is_opaque: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub(in crate::fold) enum NotPatch {
    /// It has a file header, but some hunk does not agree with its counts.
    Broken,
    OtherText,
}

impl<'a> Patch<'a> {
    pub(in crate::fold) fn parse(text: &'a str) -> Result<Self, NotPatch> {
        let mut files = Vec::new();
        let mut has_stray_hunk = false;
        let mut after_file = text;
        let mut rest = text;
        while !rest.is_empty() {
            if starts_file(rest) {
                let preamble = lines::before(after_file, rest);
                files.push(File::take(preamble, &mut rest).ok_or(NotPatch::Broken)?);
                after_file = rest;
            } else {
                has_stray_hunk |= rest.starts_with(hunk::HEADER_OPENING);
                lines::take(&mut rest);
            }
        }
        match (files.is_empty(), has_stray_hunk) {
            (true, _) => Err(NotPatch::OtherText),
            (false, true) => Err(NotPatch::Broken),
            (false, false) => Ok(Self { text, files, epilogue: after_file }),
        }
    }
}

impl<'a> File<'a> {
    pub(super) fn changed(&self) -> usize {
        self.hunks.iter().map(Hunk::changed).sum()
    }

    /// All the hunks.
    pub(super) fn body(&self) -> &'a str {
        &self.text[self.header.len()..]
    }

    fn take(preamble: &'a str, rest: &mut &'a str) -> Option<Self> {
        let start = *rest;
        let mut names = Names::default();
        let is_combined = starts_combined(rest);
        let mut has_hunks = false;
        if rest.starts_with("diff ") {
            names.read(lines::take(rest)?);
        }
        if !is_combined {
            while is_extended_header(lines::first(rest)) {
                names.read(lines::take(rest)?);
            }
            has_hunks = rest.starts_with("--- ");
        }
        if has_hunks {
            if !starts_unified(rest) {
                return None;
            }
            names.read(lines::take(rest)?);
            names.read(lines::take(rest)?);
        }
        let header = lines::before(start, rest);
        let is_binary = rest.starts_with("Binary files ") || rest.starts_with("GIT binary patch");

        let mut hunks = Vec::new();
        while has_hunks && rest.starts_with(hunk::HEADER_OPENING) {
            hunks.push(Hunk::take(rest)?);
        }
        // A change just past the last hunk means that its counts were too low. Two dashes start
        // a mail signature or the next file instead.
        if has_hunks && rest.starts_with(['+', '-']) && !rest.starts_with("--") {
            return None;
        }
        let is_opaque = is_combined || (is_binary && !has_hunks);
        let text = lines::before(start, rest);
        Some(Self { preamble, text, header, path: names.path(), hunks, is_opaque })
    }
}

/// `index 1a2b..3c4d`, perhaps with a mode.
pub(super) fn is_index_line(line: &str) -> bool {
    let is_id = |id: &str| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    line.strip_prefix("index ")
        .and_then(|rest| rest.split_ascii_whitespace().next()?.split_once(".."))
        .is_some_and(|(old, new)| is_id(old) && is_id(new))
}

fn is_extended_header(line: &str) -> bool {
    line.starts_with("index ") || EXTENDED_HEADERS.iter().any(|header| line.starts_with(header))
}

fn starts_file(text: &str) -> bool {
    if text.starts_with("diff ") {
        text.starts_with("diff --git ")
            || starts_combined(text)
            || starts_unified(&text[lines::first(text).len()..])
    } else {
        starts_unified(text)
    }
}

fn starts_combined(text: &str) -> bool {
    text.starts_with("diff --cc ") || text.starts_with("diff --combined ")
}

fn starts_unified(mut text: &str) -> bool {
    ["--- ", "+++ ", hunk::HEADER_OPENING]
        .iter()
        .all(|opening| text.starts_with(opening) && lines::take(&mut text).is_some())
}
