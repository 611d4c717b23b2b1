//! The files that builds write, which git does not track.

use reckon_paths::external_from;

use super::{Locator, MAX_PATH_BYTES};
use crate::Reference;
use crate::path::{ReportedPath, ancestors, join};

/// A path of another machine is tried from at most this many of its folders.
const MAX_DEPTH: usize = 8;

const BUILD_FOLDERS: &[&str] =
    &["bin", "build", "coverage", "dist", "generated", "lib", "obj", "out", "target", "tmp"];

/// Whether a folder of this name usually holds what a build made.
pub(super) fn is_build_folder(name: &str) -> bool {
    BUILD_FOLDERS.contains(&name) || name.starts_with('.')
}

impl Locator<'_> {
    /// The paths in the repository that a reference may mean, tracked or not, the likeliest first.
    pub(crate) fn places_on_disk(&self, reference: &Reference) -> Vec<String> {
        let path = ReportedPath::parse(reference.path);
        if path.text.len() > MAX_PATH_BYTES || external_from(&path.text).is_some() {
            return Vec::new();
        }
        if !path.is_absolute() {
            let scoped = reference.scope.map(|scope| self.folders_of(scope)).unwrap_or_default();
            let folders =
                scoped.iter().chain(&self.working_folders).map(String::as_str).chain([""]);
            return folders.take(MAX_DEPTH).filter_map(|folder| join(folder, &path.text)).collect();
        }
        let mounts = self.roots.over(&path);
        if !mounts.is_empty() || self.roots.are_known() {
            return mounts.iter().filter_map(|(folder, rest, _)| join(folder, rest)).collect();
        }
        // A log of compiled frames alone does not show where its checkout was.
        let endings =
            ancestors(&path.text).skip(1).take(MAX_DEPTH).map(|it| &path.text[it.len()..]);
        let mut places: Vec<_> = endings.filter_map(|ending| join("", ending)).collect();
        places.reverse();
        places
    }
}
