//! Reads a part of a log back.

use serde::Serialize;

use super::{InputError, Log, Source, SourceSize};

/// What to read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Where to start.
    pub start: Position,
    /// The last line. Without one, or past the end, it is the log's last.
    pub end_line: Option<u32>,
    /// The most bytes of content. Too few for the first character are an error.
    pub bytes: usize,
    /// In which form.
    pub view: View,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            start: Position { line: 1, offset: 0 },
            end_line: None,
            bytes: 16_384,
            view: View::Redacted,
        }
    }
}

/// A line, and how many bytes of it, in the same view, have been read before.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[expect(missing_docs)]
pub struct Position {
    pub line: u32,
    pub offset: usize,
}

/// The forms in which a log can be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Normalised, with credentials replaced.
    Redacted,
    /// Normalised.
    Unredacted,
    /// The bytes as they were given.
    Raw,
}

/// A part of a log.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Excerpt {
    /// UTF-8, unless the view is raw. Serialising replaces bytes that are not.
    #[serde(serialize_with = "as_text")]
    pub content: Vec<u8>,
    /// The first line in it.
    pub start_line: u32,
    /// The last line in it, which it may hold only a part of.
    pub end_line: u32,
    /// Where to continue, if the bytes ran out.
    pub next: Option<Position>,
    /// How many secrets on these lines were replaced.
    pub redactions: usize,
    /// The size of the whole log.
    pub source: SourceSize,
}

/// Reads whole lines while they fit. Only a line that is too long by itself is split.
pub fn read(source: &Source, options: ReadOptions) -> Result<Excerpt, InputError> {
    let log = Log::new(source);
    let (size, start) = (log.size(), options.start.line);
    let end = options.end_line.unwrap_or(size.lines.max(start));
    if start == 0 || start > end || start > size.lines.max(1) {
        return Err(InputError::BadRange { start, end, lines: size.lines });
    }
    let mut excerpt = Excerpt {
        content: Vec::new(),
        start_line: start,
        end_line: start - 1,
        next: None,
        redactions: 0,
        source: size,
    };
    for line in start..=end.min(size.lines) {
        let (whole, redactions) = line_in_view(source, &log, line, options.view);
        let offset = if line == start { options.start.offset } else { 0 };
        let offset = offset.min(whole.len());
        let offset =
            if options.view == View::Raw { offset } else { character_start(&whole, offset) };
        let room = options.bytes.saturating_sub(excerpt.content.len());
        let mut stop = whole.len();
        if stop - offset > room {
            if !excerpt.content.is_empty() {
                excerpt.next = Some(Position { line, offset });
                break;
            }
            stop = character_start(&whole, offset + room);
            if stop <= offset && options.view == View::Raw {
                stop = offset + room;
            }
            if stop <= offset {
                return Err(InputError::NoRoom);
            }
        }
        excerpt.content.extend_from_slice(&whole[offset..stop]);
        excerpt.redactions += redactions;
        excerpt.end_line = line;
        if stop < whole.len() {
            excerpt.next = Some(Position { line, offset: stop });
            break;
        }
    }
    Ok(excerpt)
}

fn line_in_view(source: &Source, log: &Log, line: u32, view: View) -> (Vec<u8>, usize) {
    if view == View::Raw {
        return (source.bytes()[log.source_span(line..=line)].to_vec(), 0);
    }
    let (mut text, mut redactions) = (String::new(), 0);
    for row in log.rows_of(line..=line) {
        let shown = log.shown(row, view == View::Redacted);
        text.extend([&shown.text, "\n"]);
        redactions += shown.count;
    }
    (text.into_bytes(), redactions)
}

/// The start of the UTF-8 character at `at`. Raw bytes that are not UTF-8 split anywhere.
fn character_start(bytes: &[u8], at: usize) -> usize {
    let is_start = |&at: &usize| bytes.get(at).is_none_or(|byte| byte & 0xc0 != 0x80);
    (at.saturating_sub(3)..=at).rev().find(is_start).unwrap_or(at)
}

fn as_text<S: serde::Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&String::from_utf8_lossy(bytes))
}
