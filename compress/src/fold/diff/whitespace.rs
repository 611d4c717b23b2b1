//! Decides whether a hunk changes only whitespace that cannot matter. In doubt, it says no.

use std::collections::VecDeque;

use super::hunk::{Hunk, LineKind};

/// Two characters that are one token together and two with a space between them.
const COMPOUND_OPERATORS: [&str; 31] = [
    "++", "--", "&&", "||", "==", "!=", "<=", ">=", "<<", ">>", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=", "->", "=>", "<-", "::", ":=", "..", "//", "/*", "*/", "**", "??", "?.", "&^",
];

/// Which whitespace a kind of file ignores.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    free_indentation: bool,
    /// Whether `a=b` and `a = b` are the same. In a shell script, YAML or CSS they may not be.
    free_spacing: bool,
}

/// Follows string literals through the lines of a hunk.
#[derive(Default)]
struct Strings {
    open_quote: Option<char>,
    is_escaped: bool,
    /// Whether the open quote is a `'''` from an earlier line.
    is_long: bool,
}

impl Layout {
    pub(super) fn of(path: &str) -> Self {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        let (free_indentation, free_spacing) = match extension.to_ascii_lowercase().as_str() {
            "c" | "cc" | "cjs" | "cpp" | "cs" | "cts" | "cxx" | "dart" | "go" | "gradle"
            | "groovy" | "h" | "hpp" | "java" | "js" | "json" | "jsonc" | "jsx" | "kt" | "kts"
            | "lua" | "mjs" | "mts" | "php" | "proto" | "rs" | "sql" | "tf" | "toml" | "ts"
            | "tsx" | "zig" => (true, true),
            "csproj" | "css" | "htm" | "html" | "less" | "rb" | "scss" | "svg" | "swift"
            | "xml" => (true, false),
            "py" | "pyi" => (false, true),
            _ => (false, false),
        };
        Self { free_indentation, free_spacing }
    }
}

pub(super) fn is_whitespace_only(hunk: &Hunk<'_>, layout: Layout) -> bool {
    if hunk.added == 0 || hunk.added != hunk.removed {
        return false;
    }
    let mut strings = Strings::default();
    let mut removed = VecDeque::new();
    for (kind, line) in hunk.lines() {
        let text = line[1..].trim_end_matches(['\r', '\n']);
        match kind {
            // A pair that straddles context is a moved line.
            LineKind::Context if !removed.is_empty() => return false,
            LineKind::Context => {
                text.chars().for_each(|character| strings.read(character));
                strings.end_line(text);
            }
            LineKind::Removed => removed.push_back(text),
            LineKind::Added => match removed.pop_front() {
                Some(old) if is_respaced(old, text, layout, &mut strings) => {}
                _ => return false,
            },
            LineKind::Note => {}
        }
    }
    // A string still open may really be one that began above the hunk and closed in it.
    strings.open_quote.is_none()
}

/// Walks both lines together, judging each gap between two visible characters.
fn is_respaced(old: &str, new: &str, layout: Layout, strings: &mut Strings) -> bool {
    let (mut old_rest, mut new_rest) = (old, new);
    let mut previous = None;
    // `#define F (x)` and `#define F(x)` are different macros.
    let free_spacing = layout.free_spacing && !old.trim_start().starts_with('#');
    loop {
        let (old_gap, next) = take_gap_and_character(&mut old_rest);
        let (new_gap, new_next) = take_gap_and_character(&mut new_rest);
        let is_harmless = old_gap == new_gap
            || match (previous, next) {
                _ if strings.open_quote.is_some() => false,
                (Some('\\'), _) => false,
                (_, None) => true,
                (None, Some(_)) => layout.free_indentation,
                _ if !old_gap.is_empty() && !new_gap.is_empty() => true,
                (Some(left), Some(right)) => free_spacing && !would_join(left, right),
            };
        if next != new_next || !is_harmless {
            return false;
        }
        old_gap.chars().chain(next).for_each(|character| strings.read(character));
        if next.is_none() {
            strings.end_line(old);
            return true;
        }
        previous = next;
    }
}

/// Only ASCII spaces make a gap: a no-break space is a character like any other.
fn take_gap_and_character<'a>(rest: &mut &'a str) -> (&'a str, Option<char>) {
    let mut characters = rest.trim_ascii_start().chars();
    let gap = &rest[..rest.len() - characters.as_str().len()];
    let character = characters.next();
    *rest = characters.as_str();
    (gap, character)
}

fn would_join(left: char, right: char) -> bool {
    let is_word = |character: char| {
        character.is_alphanumeric() || matches!(character, '_' | '$' | '"' | '\'')
    };
    (is_word(left) && is_word(right))
        || (left.is_ascii_digit() && right == '.')
        || (left == '.' && right.is_ascii_digit())
        || COMPOUND_OPERATORS.iter().any(|operator| operator.chars().eq([left, right]))
}

impl Strings {
    fn read(&mut self, character: char) {
        if std::mem::take(&mut self.is_escaped) {
            return;
        }
        match (self.open_quote, character) {
            (_, '\\') => self.is_escaped = true,
            (None, '"' | '\'' | '`') => self.open_quote = Some(character),
            (Some(quote), _) if quote == character => self.open_quote = None,
            _ => {}
        }
    }

    /// A lone `'` is an apostrophe or a lifetime, unless it is part of `'''`.
    fn end_line(&mut self, line: &str) {
        self.is_escaped = false;
        if self.open_quote == Some('\'') && !line.contains("'''") && !self.is_long {
            self.open_quote = None;
        }
        self.is_long = self.open_quote == Some('\'');
    }
}
