//! Which files of a folder or an archive are logs.

use rustc_hash::FxHashSet;

/// A file with no extension counts too, as containers name their streams so.
const EXTENSIONS: &[&str] = &["log", "txt", "out", "err", "tap", "xml", "trx", "gz", "zip"];

/// A file to read.
#[derive(Debug, PartialEq, Eq)]
pub struct Member {
    /// Its position among the paths.
    pub index: usize,
    /// What its failures call their job.
    pub name: String,
}

/// The logs among relative paths with `/` in them, in the order of their numbers and names.
///
/// GitHub's download has each job twice: whole as `2_test.txt`, and step by step under `test/`.
/// Only the first is read.
pub fn logs_among(paths: &[String]) -> Vec<Member> {
    let jobs: FxHashSet<String> = paths.iter().filter_map(|path| whole_job(path)).collect();
    let mut members = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        let is_hidden = path.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
        let extension = file.rsplit_once('.').map(|(_, it)| it.to_ascii_lowercase());
        let is_log = !file.is_empty() && extension.is_none_or(|it| EXTENSIONS.contains(&&*it));
        if is_log && !is_hidden && !jobs.contains(folder) {
            members.push(Member { index, name: whole_job(path).unwrap_or_else(|| path.clone()) });
        }
    }
    members.sort_by_cached_key(|member| {
        let path = &paths[member.index];
        let (folder, file) = path.rsplit_once('/').unwrap_or(("", path));
        (folder, numbered(file).map(|(number, _)| number), file)
    });
    members
}

/// `logs/test` for `logs/2_test.txt`.
fn whole_job(path: &str) -> Option<String> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    Some(format!("{folder}{}", numbered(file)?.1.strip_suffix(".txt")?))
}

fn numbered(file: &str) -> Option<(i32, &str)> {
    let (number, name) = file.split_once('_')?;
    Some((number.parse().ok()?, name))
}
