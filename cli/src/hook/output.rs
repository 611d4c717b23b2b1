//! Finds the fullest copy of a command's output, and marks where a client has cut it.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use reckon_compress::log::intake::{Intake, Origin, Oversize};
use reckon_compress::log::{GAP_MARK, InputLimit, Source};

use super::command::Command;
use super::payload::{Ran, Sender};

/// A file that was last written longer ago than this is from an earlier run.
const MAX_FILE_AGE: Duration = Duration::from_secs(120);
/// Each mark of a cut, as the text before and after its number.
const CUT_MARKS: [(&str, &str); 6] = [
    ("... [", " characters truncated] ..."),
    ("... [", " lines truncated] ..."),
    ("…", " tokens truncated…"),
    ("…", " chars truncated…"),
    ("... ", " bytes omitted ..."),
    ("... [", " characters omitted] ..."),
];
/// Codex puts these lines above an output that it has cut.
const PREAMBLES: [&str; 2] = ["Warning: truncated output", "Total output lines: "];
/// Every failing run says one of these, in lower case. A green one that does is merely analysed.
const ALARMS: [&str; 14] = [
    "fail",
    "error",
    "panic",
    "not ok",
    "exception",
    "abort",
    "fault",
    "timed out",
    "killed",
    "assert",
    "✗",
    "✘",
    "✖",
    "×",
];

pub(super) struct Output {
    pub(super) source: Source,
    /// Whether a part is missing, and no file has it.
    pub(super) is_cut: bool,
    /// Whether the model was shown less than this.
    pub(super) is_unseen: bool,
    /// The size of what the client got from the command.
    pub(super) shown_bytes: usize,
}

impl Output {
    pub(super) fn fullest(ran: &mut Ran, command: &Command) -> Option<Self> {
        let text = std::mem::take(&mut ran.text);
        let copy = command.copy.as_ref().and_then(|copy| Some((open_recent(&copy.path)?, copy)));
        let saved = ran.saved_at.as_deref().and_then(open_recent);
        let (file, rest) = match (copy, saved) {
            (Some((file, copy)), _) => (Some(file), (!copy.has_both_streams).then_some(&text)),
            (None, Some(file)) => (Some(file), None),
            (None, None) => (None, Some(&text)),
        };
        let (rest, is_cut) = rest.map(|text| with_gaps(text, ran.sender)).unwrap_or_default();
        let mut intake = Intake::new(InputLimit::DEFAULT, Oversize::Sieve);
        let added = match file {
            Some(file) => {
                let mut both = file.take(InputLimit::MAX.bytes()).chain(rest.as_bytes());
                intake.add(Origin::Alone, &mut both)
            }
            None => intake.add(Origin::Alone, &mut rest.as_bytes()),
        };
        let source = added.and_then(|()| intake.finish()).ok()?;
        let is_unseen = !is_cut && source.bytes().len() > text.len() + 1;
        Some(Self { source, is_cut, is_unseen, shown_bytes: text.len() })
    }

    pub(super) fn sounds_like_failure(&self) -> bool {
        let text = String::from_utf8_lossy(self.source.bytes()).to_ascii_lowercase();
        let is_real = |alarm: &&str| {
            // As in `0 failed`, `Failures: 0` and `Errors: 0`.
            text.match_indices(alarm).any(|(at, _)| {
                let after = text[at..].trim_start_matches(|c: char| c.is_ascii_alphabetic());
                !text[..at].ends_with(" 0 ") && !after.starts_with(": 0")
            })
        };
        self.source.is_binary() || text.contains('\0') || ALARMS.iter().any(is_real)
    }
}

fn open_recent(path: &Path) -> Option<File> {
    let metadata = fs::metadata(path).ok().filter(|it| it.is_file())?;
    let age = metadata.modified().ok()?.elapsed().unwrap_or_default();
    (age < MAX_FILE_AGE).then(|| File::open(path).ok()).flatten()
}

/// The text with our own mark for each of the client's, and whether there was any. A client cuts
/// inside lines, so the halves on either side go too: a frame's number may have lost a digit.
fn with_gaps(text: &str, sender: Sender) -> (String, bool) {
    let (mut lines, mut is_cut, mut drops_next) = (Vec::<&str>::new(), false, false);
    for line in text.lines() {
        if sender == Sender::Codex
            && lines.is_empty()
            && PREAMBLES.iter().any(|it| line.starts_with(it))
        {
            continue;
        }
        match cut_mark(line) {
            Some(mark) => {
                drops_next = mark == line.trim();
                if drops_next {
                    while lines.pop().is_some_and(|above| above.is_empty()) {}
                }
                lines.push(GAP_MARK);
                is_cut = true;
            }
            None if drops_next => drops_next = line.is_empty(),
            None => lines.push(line),
        }
    }
    if !is_cut {
        return (text.to_owned(), false);
    }
    let with_end = |line: &str| match line == GAP_MARK {
        true => format!("{GAP_MARK}what the client cut\n"),
        false => format!("{line}\n"),
    };
    (lines.into_iter().map(with_end).collect(), true)
}

fn cut_mark(line: &str) -> Option<&str> {
    CUT_MARKS.iter().find_map(|(before, after)| {
        let at = line.find(after)?;
        let lead = line[..at].trim_end_matches(|c: char| c.is_ascii_digit() || c == ',');
        let start = lead.strip_suffix(before).filter(|_| lead.len() < at)?.len();
        Some(&line[start..at + after.len()])
    })
}
