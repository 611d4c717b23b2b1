//! Installed copies of the repository's own Python packages, as tox and `pip install .` test them.

use super::Layout;
use crate::manifest::Ecosystem;
use crate::path::{ReportedPath, before_suffix};

/// Folders below a project that hold its import packages.
const SOURCE_FOLDERS: [&str; 4] = ["src/", "lib/", "python/", "Lib/"];

impl Layout<'_> {
    /// The tracked files of which `path` may be the copy under `site-packages`.
    pub(super) fn sources_of_installed(&self, path: &ReportedPath) -> Vec<&str> {
        let installed = ["site-packages/", "dist-packages/"]
            .iter()
            .find_map(|folder| path.text.rsplit_once(folder));
        let Some((_, module)) = installed.filter(|_| !path.climbs()) else { return Vec::new() };
        let module = module.split_once(".egg/").map_or(module, |(_, module)| module);
        let provides = |file: &&str| {
            before_suffix(file, module).is_some_and(|root| self.provides(root, module))
        };
        self.files.named(module).filter(provides).collect()
    }

    /// Whether Python would import `module` from `root` as this project's. A vendored `shop/_vendor/six.py` is not `six`.
    fn provides(&self, root: &str, module: &str) -> bool {
        let holder = SOURCE_FOLDERS.iter().find_map(|folder| before_suffix(root, folder));
        let python_project = |folder| {
            self.manifests
                .in_folder(folder)
                .into_iter()
                .find(|package| package.ecosystem == Ecosystem::Python)
        };
        let project = python_project(root).or_else(|| python_project(holder?));
        if project.is_none() && !holder.unwrap_or(root).is_empty() {
            return false;
        }
        let top = module.split(['/', '.']).next().unwrap_or_default();
        let is_package = self.files.get(&format!("{root}{top}/__init__.py")).is_some();
        let is_namesake = match project.and_then(|project| project.name) {
            Some(name) => {
                name.to_lowercase().replace(['-', '.'], "_").contains(&top.to_lowercase())
            }
            None => module.contains('/'),
        };
        is_package || is_namesake || holder == before_suffix(root, "src/") && holder.is_some()
    }
}
