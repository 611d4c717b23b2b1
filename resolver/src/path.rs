//! Paths as text. A *folder* is written with its final `/`, and the repository's root is the empty
//! string, so that joining is concatenation and a prefix always ends on a whole component.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

/// A reported path in one spelling, whatever platform or tool printed it.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct ReportedPath {
    /// With `/` between components and no `.` among them. An absolute path starts with `/`, even before a drive.
    pub(crate) text: String,
    /// Printed on Windows, where case does not matter.
    pub(crate) windows: bool,
    /// Began with `./`.
    pub(crate) dotted: bool,
}

impl ReportedPath {
    pub(crate) fn parse(printed: &str) -> Self {
        let path = without_url(printed);
        let path = path.strip_prefix(r"\\?\").unwrap_or(&path);
        let has_drive = matches!(
            path.trim_start_matches('/').as_bytes(),
            [letter, b':'] | [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic()
        );
        let absolute = has_drive || path.starts_with(['/', '\\']);
        let mut text = String::with_capacity(path.len() + 1);
        for component in path.split(['/', '\\']).filter(|component| !matches!(*component, "" | "."))
        {
            if absolute || !text.is_empty() {
                text.push('/');
            }
            text.push_str(component);
        }
        Self {
            text,
            windows: has_drive || path.contains('\\'),
            dotted: path.starts_with("./") || path.starts_with(".\\"),
        }
    }

    pub(crate) fn parse_folder(printed: &str) -> Self {
        let mut folder = Self::parse(printed);
        if !folder.text.is_empty() {
            folder.text.push('/');
        }
        folder
    }

    pub(crate) fn is_absolute(&self) -> bool {
        self.text.starts_with('/')
    }

    /// Whether it has a `..` component.
    pub(crate) fn climbs(&self) -> bool {
        self.text.split('/').any(|component| component == "..")
    }

    /// A part of this path in a form that equals the same part of another.
    pub(crate) fn comparable<'a>(&self, part: &'a str) -> Cow<'a, str> {
        if self.windows { Cow::Owned(part.to_ascii_lowercase()) } else { Cow::Borrowed(part) }
    }
}

pub(crate) fn file_name(path: &str) -> &str {
    &path[folder_of(path).len()..]
}

pub(crate) fn folder_of(path: &str) -> &str {
    path.rfind('/').map_or("", |slash| &path[..=slash])
}

pub(crate) fn folder_name(folder: &str) -> &str {
    file_name(folder.trim_end_matches('/'))
}

pub(crate) fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// The folders that hold `path`, from the innermost to the empty string. A folder holds itself.
pub(crate) fn ancestors(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

pub(crate) fn depth(path: &str) -> usize {
    path.split('/').filter(|component| !component.is_empty()).count()
}

/// What comes before `suffix`, if `path` ends in it on a whole component.
pub(crate) fn before_suffix<'a>(path: &'a str, suffix: &str) -> Option<&'a str> {
    path.strip_suffix(suffix).filter(|folder| folder.is_empty() || folder.ends_with('/'))
}

/// `relative` from `folder`, with each `..` applied. `None` if that leaves the repository, even for a moment.
pub(crate) fn join(folder: &str, relative: &str) -> Option<String> {
    let mut components: Vec<&str> = folder.split_terminator('/').collect();
    for component in relative.split('/') {
        if component == ".." {
            components.pop()?;
        } else {
            components.push(component);
        }
    }
    Some(components.join("/"))
}

/// The path in a `file:` URL, or in one that a bundler or development server made up for a source file.
fn without_url(printed: &str) -> Cow<'_, str> {
    let Some((scheme, rest)) = printed.split_once(":/") else { return Cow::Borrowed(printed) };
    let after_host = rest
        .strip_prefix('/')
        .map_or(rest, |rest| rest.split_once('/').map_or("", |(_, path)| path));
    let path = after_host.split(['?', '#']).next().unwrap_or_default();
    let path = match scheme {
        "file" if rest.get(2..3) == Some(":") => rest.to_owned(),
        "file" => format!("/{path}"),
        "webpack" | "webpack-internal" => {
            path.rsplit_once("/./").map_or(path, |(_, source)| source).to_owned()
        }
        "http" | "https" if rest.starts_with("/localhost") || rest.starts_with("/127.0.0.1") => {
            path.strip_prefix("@fs").unwrap_or(path).to_owned()
        }
        _ => return Cow::Borrowed(printed),
    };
    Cow::Owned(percent_decode_str(&path).decode_utf8_lossy().into_owned())
}
