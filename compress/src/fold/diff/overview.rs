//! What a patch touches, for a reader who is shown only part of it.

use serde::Serialize;

use super::parse::Patch;
use super::path::printable;

const MAX_FILES: usize = 500;
const MAX_PATH_BYTES: usize = 256;
const MAX_STAT_BYTES: usize = 4096;

/// The files of a patch and the size of their changes.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Overview {
    /// The first 500 paths.
    pub files: Vec<String>,
    /// How many files there are in all.
    pub file_count: usize,
    /// The totals, then added and removed lines by file, in at most 4 KiB.
    pub stat: String,
}

impl Overview {
    pub(in crate::fold) fn of(patch: &Patch<'_>) -> Self {
        let counts: Vec<(usize, usize)> = patch
            .files
            .iter()
            .map(|file| {
                let added = file.hunks.iter().map(|hunk| hunk.added).sum();
                (added, file.changed() - added)
            })
            .collect();
        let added: usize = counts.iter().map(|(added, _)| added).sum();
        let removed: usize = counts.iter().map(|(_, removed)| removed).sum();
        let file_count = patch.files.len();
        let files: Vec<_> =
            patch.files.iter().take(MAX_FILES).map(|file| shortened(&file.path)).collect();

        let more = |listed: usize| format!("... {} more files\n", file_count - listed);
        let mut stat = format!("{file_count} files +{added} -{removed}\n");
        let mut listed = 0;
        for (path, (added, removed)) in files.iter().zip(counts) {
            let line = format!("{path} +{added} -{removed}\n");
            if stat.len() + line.len() + more(listed).len() > MAX_STAT_BYTES {
                break;
            }
            stat += &line;
            listed += 1;
        }
        if listed < file_count {
            stat += &more(listed);
        }
        Self { files, file_count, stat }
    }
}

fn shortened(path: &str) -> String {
    let path = printable(path);
    match path.len().checked_sub(MAX_PATH_BYTES) {
        None | Some(0) => path,
        Some(excess) => format!("...{}", &path[path.ceil_char_boundary(excess)..]),
    }
}
