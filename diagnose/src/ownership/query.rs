//! The forms in which a user can ask.

use reckon_resolver::Reference;

#[derive(Clone, Copy)]
pub(super) enum Query<'a> {
    Line {
        path: &'a str,
        line: u32,
        column: Option<u32>,
    },
    Range {
        path: &'a str,
        start: u32,
        end: u32,
    },
    /// A file, a symbol or a test: only the repository can tell which.
    Name(&'a str),
}

impl<'a> Query<'a> {
    /// `None` for a blank, and for a range that ends before it starts.
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        // A location pasted from a compiler ends in a colon.
        let text = text.trim().trim_end_matches(':');
        if let Some((rest, last)) = split_number(text, ':') {
            return Some(match split_number(rest, ':') {
                Some((path, line)) => Self::Line { path, line, column: Some(last) },
                None => Self::Line { path: rest, line: last, column: None },
            });
        }
        let range =
            split_number(text, '-').and_then(|(rest, end)| Some((split_number(rest, ':')?, end)));
        match range {
            Some(((path, start), end)) => {
                (start <= end).then_some(Self::Range { path, start, end })
            }
            None => (!text.is_empty()).then_some(Self::Name(text)),
        }
    }

    /// The place that it is, if it is one.
    pub(super) fn reference(self) -> Reference<'a> {
        let (path, line, column) = match self {
            Self::Line { path, line, column } => (path, Some(line), column),
            Self::Range { path, start, .. } => (path, Some(start), None),
            Self::Name(name) => (name, None, None),
        };
        let mut reference = Reference::new(path);
        (reference.line, reference.column) = (line, column);
        reference
    }
}

fn split_number(text: &str, separator: char) -> Option<(&str, u32)> {
    let (rest, number) = text.rsplit_once(separator)?;
    Some((rest, number.parse().ok()?)).filter(|_| !rest.is_empty())
}
