//! Follows a frame in compiled JavaScript to the line that it was made from.
//!
//! Only `FILE.map` beside the compiled file is read, and only inside the repository. The compiled
//! file, which git seldom tracks, is never opened.

use std::cell::RefCell;
use std::io::Read;
use std::path::Path;

use oxc_sourcemap::{SourceMap, Token};
use reckon_indexer::git::{Repo, open_beneath};
use rustc_hash::FxHashMap;

use crate::path::{ReportedPath, extension, folder_of, join};

/// The maps of one log are read up to this size together.
const MAX_BYTES: u64 = 64 << 20;

#[derive(Default)]
pub(crate) struct SourceMaps {
    /// By the compiled file's path. `None` if it has no map that can be read.
    maps: RefCell<FxHashMap<String, Option<Map>>>,
    bytes_read: RefCell<u64>,
}

struct Map {
    /// From the repository's root. `None` for one outside it.
    sources: Vec<Option<String>>,
    /// In the order of the compiled text. Their lines and columns count from 0.
    tokens: Vec<Token>,
}

pub(crate) fn may_be_compiled(path: &str) -> bool {
    matches!(extension(path), "js" | "mjs" | "cjs")
}

impl SourceMaps {
    /// The source's path and line. With no line given, the one source of the whole file.
    pub(crate) fn follow(
        &self,
        repo: &Repo,
        compiled: &str,
        line: Option<u32>,
        column: Option<u32>,
    ) -> Option<(String, Option<u32>)> {
        let mut maps = self.maps.borrow_mut();
        let map =
            maps.entry(compiled.into()).or_insert_with(|| self.read(repo, compiled)).as_ref()?;
        let Some(line) = line else {
            return map
                .sources
                .first()
                .filter(|_| map.sources.len() == 1)?
                .clone()
                .map(|it| (it, None));
        };
        let token = map.token_at(line.checked_sub(1)?, column.unwrap_or(0).saturating_sub(1))?;
        let source = map.sources.get(token.get_source_id()? as usize)?.clone()?;
        Some((source, Some(token.get_src_line().checked_add(1)?)))
    }

    fn read(&self, repo: &Repo, compiled: &str) -> Option<Map> {
        let file = open_beneath(repo.root(), Path::new(&format!("{compiled}.map"))).ok()?;
        let (mut bytes_read, size) = (self.bytes_read.borrow_mut(), file.metadata().ok()?.len());
        *bytes_read = bytes_read.checked_add(size).filter(|&total| total <= MAX_BYTES)?;
        let mut text = String::new();
        file.take(size).read_to_string(&mut text).ok()?;
        let map = SourceMap::from_json_string(text.trim_start_matches('\u{feff}')).ok()?;
        let source_root = map.get_source_root().unwrap_or_default();
        let sources = map.get_sources().map(|source| source_path(compiled, source_root, source?));
        let mut tokens: Vec<Token> = map.get_tokens().collect();
        tokens.sort_by_key(|token| (token.get_dst_line(), token.get_dst_col()));
        Some(Map { sources: sources.collect(), tokens })
    }
}

impl Map {
    /// The last token that starts at or before the column, or else the first of the line.
    fn token_at(&self, line: u32, column: u32) -> Option<&Token> {
        let after = self
            .tokens
            .partition_point(|it| (it.get_dst_line(), it.get_dst_col()) <= (line, column));
        let near = [after.checked_sub(1), Some(after)].into_iter().flatten();
        near.filter_map(|index| self.tokens.get(index)).find(|it| it.get_dst_line() == line)
    }
}

fn source_path(compiled: &str, source_root: &str, source: &str) -> Option<String> {
    // webpack names a source from the project's folder, which usually holds the output folder.
    if source.starts_with("webpack:") {
        let project = folder_of(folder_of(compiled).trim_end_matches('/'));
        return join(project, &ReportedPath::parse(source).text);
    }
    let gap = if source_root.is_empty() { "" } else { "/" };
    let path = ReportedPath::parse(&format!("{source_root}{gap}{source}"));
    join(folder_of(compiled), &path.text).filter(|_| !path.is_absolute())
}
