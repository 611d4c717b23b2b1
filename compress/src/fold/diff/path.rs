//! Works out a file's path from its header lines.

use std::borrow::Cow;

use crate::fold::lines;

const NO_FILE: &str = "/dev/null";

/// The names that the lines of one header give.
#[derive(Default)]
pub(super) struct Names<'a> {
    /// The two paths of `diff --git`, where they can be told apart.
    command: Option<(&'a str, &'a str)>,
    /// A path that never has a prefix: the target of a rename or copy, or of a combined diff.
    exact: Option<&'a str>,
    old: Option<&'a str>,
    new: Option<&'a str>,
}

impl<'a> Names<'a> {
    pub(super) fn read(&mut self, line: &'a str) {
        let line = lines::content(line);
        // A tab ends the name: `diff -u` puts a date after it.
        let side = |opening| line.strip_prefix(opening)?.split('\t').next();
        let exact = ["rename to ", "copy to ", "diff --cc ", "diff --combined "]
            .iter()
            .find_map(|opening| line.strip_prefix(opening));
        self.command = self.command.or(line.strip_prefix("diff --git ").and_then(split_paths));
        self.exact = self.exact.or(exact);
        self.old = self.old.or(side("--- "));
        self.new = self.new.or(side("+++ "));
    }

    /// The new path, or the old one for a deletion.
    pub(super) fn path(&self) -> String {
        if let Some(exact) = self.exact {
            return unquote(exact).into_owned();
        }
        let existing = |name: Option<&'a str>| name.filter(|name| *name != NO_FILE).map(unquote);
        let old = existing(self.old.filter(|old| *old != NO_FILE).or(self.command.map(|it| it.0)));
        let new = existing(self.new.filter(|new| *new != NO_FILE).or(self.command.map(|it| it.1)));
        let Some(path) = new.as_deref().or(old.as_deref()) else { return String::new() };
        // The two sides never share a prefix, so an `a/` on both is a real folder.
        let is_shared =
            old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| old.get(..2) == new.get(..2));
        if is_shared { path } else { without_prefix(path) }.to_owned()
    }
}

/// Outside a rename both paths are equally long, which is the only way to split ones with spaces.
fn split_paths(paths: &str) -> Option<(&str, &str)> {
    let halves = paths.split_at_checked(paths.len() / 2);
    halves.and_then(|(old, new)| Some((old, new.strip_prefix(' ')?))).or(paths.split_once(' '))
}

/// git's default and mnemonic prefixes.
fn without_prefix(path: &str) -> &str {
    path.strip_prefix(['a', 'b', 'c', 'i', 'o', 'w'])
        .and_then(|rest| rest.strip_prefix('/'))
        .unwrap_or(path)
}

/// Undoes C-style quoting, as in `"caf\303\251.txt"`.
fn unquote(name: &str) -> Cow<'_, str> {
    let Some(quoted) = name.strip_prefix('"').and_then(|name| name.strip_suffix('"')) else {
        return Cow::Borrowed(name);
    };
    let mut bytes = Vec::with_capacity(quoted.len());
    let mut rest = quoted.as_bytes();
    loop {
        let byte;
        (byte, rest) = match rest {
            [b'\\', high @ b'0'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', rest @ ..] => {
                ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), rest)
            }
            [b'\\', escaped, rest @ ..] => {
                let control = b"abtnvfr".iter().zip(7..).find(|(letter, _)| *letter == escaped);
                (control.map_or(*escaped, |(_, byte)| byte), rest)
            }
            [byte, rest @ ..] => (*byte, rest),
            [] => return Cow::Owned(String::from_utf8_lossy(&bytes).into_owned()),
        };
        bytes.push(byte);
    }
}

/// `path` with its control characters escaped, so that it stays on one line.
pub(super) fn printable(path: &str) -> String {
    let mut text = String::with_capacity(path.len());
    for character in path.chars() {
        if character.is_control() {
            text.extend(character.escape_default());
        } else {
            text.push(character);
        }
    }
    text
}
