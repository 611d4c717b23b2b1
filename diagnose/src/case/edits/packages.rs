//! In a monorepo, work on a package that the failure does not reach is no evidence.

use reckon_resolver::Package;

use crate::case::{Calls, Role};
use crate::project::{Project, folder_of};

/// The packages of so many of the nearest files count as reached.
const MAX_NEAREST_FILES: usize = 40;

pub(super) struct Packages<'a> {
    project: &'a Project<'a>,
    /// `None` if the failure leads to no code outside the tests, so that any package may be at fault.
    reached: Option<Vec<Package>>,
}

impl<'a> Packages<'a> {
    pub(super) fn reached(project: &'a Project, calls: &Calls) -> Self {
        let nearest = calls.files().into_iter().take(MAX_NEAREST_FILES);
        let paths: Vec<_> = nearest.map(|file| project.graph.path(file)).collect();
        let reaches_product = !paths.iter().all(|path| project.graph.is_test_code(path));
        let mut reached: Vec<_> = paths.iter().filter_map(|path| project.package(path)).collect();
        reached.dedup();
        Self { project, reached: (reaches_product && !reached.is_empty()).then_some(reached) }
    }

    /// Whether a changed file may bear on the failure. One that is reached vouches for its package.
    pub(super) fn admit(&mut self, path: &str, is_reached: bool) -> bool {
        let (Some(reached), Some(package)) = (&mut self.reached, self.project.package(path)) else {
            return true;
        };
        let is_known = reached.iter().any(|member| is_or_holds(&package, member));
        // A folder of templates may hold another ecosystem's manifest, and is then no package.
        let is_resource = Role::of(self.project, path) == Role::Data
            && reached.iter().any(|member| {
                member.ecosystem != package.ecosystem
                    && path.starts_with(folder_of(&member.manifest))
            });
        reached.extend((is_reached && !is_known).then_some(package));
        is_reached || is_known || is_resource
    }
}

/// A workspace's root has the lock file and the settings of its members.
fn is_or_holds(package: &Package, member: &Package) -> bool {
    let (folder, member_folder) = (folder_of(&package.manifest), folder_of(&member.manifest));
    folder == member_folder
        || (package.ecosystem == member.ecosystem
            && member_folder.starts_with(folder)
            && (folder.is_empty() || member_folder[folder.len()..].starts_with('/')))
}
