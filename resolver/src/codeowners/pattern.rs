//! CODEOWNERS patterns, translated to plain globs.

use std::cell::OnceCell;

use globset::{GlobBuilder, GlobMatcher};

/// A longer pattern matches nothing.
const MAX_PATTERN_BYTES: usize = 1024;

/// One rule's pattern.
pub(super) struct Pattern {
    glob: String,
    /// Whether a match on a folder covers all that is in it.
    covers_folders: bool,
    /// Text that every matching path holds. It spares compiling nearly all rules of a large file.
    literal: String,
    matcher: OnceCell<Option<GlobMatcher>>,
}

impl Pattern {
    /// As in gitignore, a `/` anywhere but at the end anchors the pattern. Unlike there, `docs/*`
    /// stops at one level, and a line with `!`, a range or a leading `\#` is invalid.
    pub(super) fn github(pattern: &str) -> Option<Self> {
        let has_range =
            pattern.match_indices('[').any(|(start, _)| !pattern[..start].ends_with('\\'));
        if has_range || pattern.starts_with('!') || pattern.starts_with("\\#") {
            return None;
        }
        let anchored = pattern.trim_end_matches('/').contains('/') || pattern == "/";
        Some(Self::new(pattern, anchored, !pattern.ends_with("/*")))
    }

    /// Only a leading `/` anchors the pattern, and only a final `/` makes it a folder.
    pub(super) fn gitlab(pattern: &str) -> Self {
        // Ruby's `fnmatch` gives `**` its meaning only before a `/`.
        let pattern = pattern
            .strip_suffix("/**")
            .map_or_else(|| pattern.to_owned(), |folder| format!("{folder}/*"));
        Self::new(&pattern, pattern.starts_with('/'), false)
    }

    pub(super) fn matches(&self, path: &str) -> bool {
        if self.glob.len() > MAX_PATTERN_BYTES || !path.contains(&self.literal) {
            return false;
        }
        let compile = || {
            GlobBuilder::new(&self.glob).literal_separator(true).backslash_escape(true).build().ok()
        };
        self.matcher
            .get_or_init(|| compile().map(|glob| glob.compile_matcher()))
            .as_ref()
            .is_some_and(|matcher| {
                let mut folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
                matcher.is_match(path)
                    || self.covers_folders && folders.any(|folder| matcher.is_match(folder))
            })
    }

    fn new(pattern: &str, anchored: bool, covers_folders: bool) -> Self {
        let body = pattern.trim_start_matches('/');
        let before_ranges = body.split('[').next().unwrap_or_default();
        let pieces = before_ranges.split(['*', '?', '\\']).map(|piece| piece.trim_matches('/'));
        let literal = pieces.max_by_key(|piece| piece.len()).unwrap_or_default().to_owned();
        // Neither host knows `{a,b}`.
        let body =
            body.replace("\\{", "{").replace("\\}", "}").replace('{', "\\{").replace('}', "\\}");
        let glob = [
            if anchored { "" } else { "**/" },
            &body,
            if pattern.ends_with('/') { "**" } else { "" },
        ]
        .concat();
        Self { glob, covers_folders, literal, matcher: OnceCell::new() }
    }
}
