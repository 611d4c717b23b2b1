//! ANSI sequences and control characters.
//!
//! A terminal parser would let an unterminated sequence swallow the lines after it, and would keep
//! C1 and bidirectional controls. Here a sequence always ends with its line.

const ESCAPE: u8 = 0x1b;

/// Whether [`push_visible`] might remove something.
pub(crate) fn has_controls(text: &str) -> bool {
    // No early exit, so that the loop is vectorised.
    let (control, wide) = text.bytes().fold((false, false), |(control, wide), byte| {
        (control | is_ascii_control(byte), wide | (byte >= 0x80))
    });
    control || wide && text.chars().any(is_wide_control)
}

/// Appends `text` without its sequences and controls. Tabs and newlines stay.
pub(crate) fn push_visible(text: &str, out: &mut String) {
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|b| is_ascii_control(b) || may_start_wide_control(b))
    {
        let (plain, special) = rest.split_at(at);
        out.push_str(plain);
        let mut chars = special.chars();
        rest = match chars.next() {
            Some('\x1b') => special.get(sequence_len(special.as_bytes())..).unwrap_or_default(),
            Some(c) if !c.is_ascii() && !is_wide_control(c) => {
                out.push(c);
                chars.as_str()
            }
            _ => chars.as_str(),
        };
    }
    out.push_str(rest);
}

fn is_ascii_control(byte: u8) -> bool {
    (byte < 0x20) & (byte != b'\t') & (byte != b'\n') | (byte == 0x7f)
}

fn may_start_wide_control(byte: u8) -> bool {
    matches!(byte, 0xc2 | 0xe2 | 0xef)
}

/// C1 controls, the overrides that reorder text on screen, and the byte-order mark.
fn is_wide_control(c: char) -> bool {
    matches!(c, '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// The length of the sequence whose escape byte starts `bytes`.
fn sequence_len(bytes: &[u8]) -> usize {
    let with_final = |start: usize, last_inner: u8| {
        let inner =
            bytes.iter().skip(start).take_while(|b| (0x20..=last_inner).contains(b)).count();
        let has_final = bytes.get(start + inner).is_some_and(|b| (0x20..0x7f).contains(b));
        start + inner + usize::from(has_final)
    };
    match bytes.get(1) {
        Some(b'[') if bytes.starts_with(JENKINS_NOTE) => {
            let hidden = bytes.iter().skip(1).take_while(|&&b| b != ESCAPE && b.is_ascii_graphic());
            1 + hidden.count()
        }
        Some(b'[') => with_final(2, 0x3f),
        Some(b']' | b'P' | b'X' | b'^' | b'_') => {
            let end = bytes.iter().skip(2).position(|b| matches!(*b, 0x07 | ESCAPE | b'\n'));
            // The terminator is a control or a sequence of its own, and goes as such.
            end.filter(|&end| bytes.get(2 + end) != Some(&b'\n')).map_or(2, |end| 2 + end)
        }
        _ => with_final(1, 0x2f),
    }
}

/// Jenkins hides serialised annotations in its raw logs as concealed text.
const JENKINS_NOTE: &[u8] = b"\x1b[8mha:";
