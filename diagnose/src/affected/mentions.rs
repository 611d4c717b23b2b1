//! Searches the source for names that the graph has no edges to: constants, files, and what is gone.

use aho_corasick::AhoCorasick;
use rayon::prelude::*;
use reckon_indexer::conventions::comment_lines;
use reckon_indexer::decode_text;
use reckon_indexer::git::{Repo, Snapshot, WorkFile};

use crate::case::{is_import, stands_alone};
use crate::project::{FileText, extension};

const MAX_FILE_BYTES: u64 = 2 << 20;

/// A name to look for.
pub(super) struct Wanted {
    pub(super) text: String,
    /// Only files with this extension or a kindred one are searched. `None` for all source.
    pub(super) extension: Option<String>,
}

/// A line that holds a wanted name as a whole word.
pub(super) struct Mention<'a> {
    /// The name's position among the wanted.
    pub(super) wanted: usize,
    pub(super) path: &'a str,
    pub(super) line: u32,
    pub(super) is_import: bool,
    /// Whether a quote or a slash stands beside it, as beside a part of a path.
    pub(super) is_in_path: bool,
}

pub(super) fn find<'a>(repo: &Repo, snapshot: &'a Snapshot, wanted: &[Wanted]) -> Vec<Mention<'a>> {
    let Ok(finder) = AhoCorasick::new(wanted.iter().map(|it| &it.text)) else { return Vec::new() };
    let admits = |name: &Wanted, path: &str| {
        name.extension.as_deref().is_none_or(|own| family(own) == family(extension(path)))
    };
    let search = |file: &'a WorkFile| {
        let bytes = repo.read(file, MAX_FILE_BYTES).unwrap_or_default();
        if !finder.is_match(&bytes) {
            return Vec::new();
        }
        let text = FileText::new(decode_text(&bytes).unwrap_or_default().into_owned());
        let whole = text.whole();
        let found = finder.find_overlapping_iter(whole).filter(|it| {
            stands_alone(whole, it.start(), it.len())
                && admits(&wanted[it.pattern().as_usize()], &file.path)
        });
        let mentions = found.map(|it| {
            let line = text.line_at(it.start());
            let edges = ['"', '\'', '`', '/'];
            Mention {
                wanted: it.pattern().as_usize(),
                path: &file.path,
                line,
                is_import: is_import(text.line(line)) || text.line(line).contains("require"),
                is_in_path: whole[..it.start()].ends_with(edges)
                    && whole[it.end()..].starts_with(edges),
            }
        });
        mentions.collect()
    };
    let is_searched = |file: &&WorkFile| {
        wanted.iter().any(|name| admits(name, &file.path))
            && comment_lines(&file.path, "").is_some()
    };
    snapshot.files.par_iter().filter(is_searched).flat_map_iter(search).collect()
}

/// One extension for all those of languages that use each other's names.
pub(super) fn family(extension: &str) -> &str {
    match extension {
        "js" | "jsx" | "mjs" | "cjs" | "tsx" | "mts" | "cts" | "vue" | "svelte" | "astro" => "ts",
        "h" | "hh" | "hpp" | "hxx" | "cc" | "cpp" | "cxx" => "c",
        "kt" | "scala" => "java",
        "pyi" => "py",
        "exs" => "ex",
        other => other,
    }
}
