//! From a working folder, workspace member or Go package to the repository's folders.

use std::cell::OnceCell;

use super::Locator;
use crate::manifest::is_manifest;
use crate::path::{
    ReportedPath, before_suffix, extension, file_name, folder_name, folder_of, join,
};
use crate::{Match, Scope};

/// The names by which the repository's packages go, read when a log first uses one.
#[derive(Default)]
pub(super) struct Workspaces {
    members: OnceCell<Vec<Member>>,
    go_modules: OnceCell<Vec<Member>>,
}

struct Member {
    name: String,
    folder: String,
}

impl Scope<'_> {
    pub(super) fn folder(self) -> Option<ReportedPath> {
        match self {
            Scope::Folder(folder) => Some(ReportedPath::parse_folder(folder)),
            Scope::Workspace(_) | Scope::GoPackage(_) => None,
        }
    }
}

impl Locator<'_> {
    /// The folders that `scope` may be. None if it is not a part of this repository.
    pub(super) fn folders_of(&self, scope: Scope) -> Vec<String> {
        match scope {
            Scope::Folder(folder) => {
                self.tracked_folder(&ReportedPath::parse_folder(folder)).into_iter().collect()
            }
            Scope::Workspace(name) => self.workspace_folders(name),
            Scope::GoPackage(import_path) => {
                self.go_package_folder(import_path).into_iter().collect()
            }
        }
    }

    /// The repository's folder for one that a log states. Inside the checkout it need not hold a
    /// tracked file: compilers are often started in `build/`.
    pub(super) fn tracked_folder(&self, folder: &ReportedPath) -> Option<String> {
        if folder.is_absolute() {
            self.roots.over(folder).into_iter().find_map(|(base, rest, _)| join(base, rest))
        } else {
            join("", &folder.text).filter(|folder| self.layout.files.has_folder(folder))
        }
    }

    /// With `-trimpath`, Go prints `example.com/shop/cart/cart.go`.
    pub(super) fn by_go_import_path(&self, path: &ReportedPath) -> Option<(&str, Match)> {
        if extension(&path.text) != "go" || self.layout.files.get(&path.text).is_some() {
            return None;
        }
        let file = self.in_go_modules(&path.text).find_map(|path| self.layout.files.get(&path))?;
        Some((file, Match::GoPackage))
    }

    fn workspace_folders(&self, name: &str) -> Vec<String> {
        let members = self.workspaces.members.get_or_init(|| self.members());
        let folders_where = |fits: &dyn Fn(&Member) -> bool| {
            let mut folders: Vec<String> = members
                .iter()
                .filter(|member| fits(member))
                .map(|member| member.folder.clone())
                .collect();
            folders.dedup();
            Some(folders).filter(|folders| !folders.is_empty())
        };
        // Gradle writes the folder `lib/core` as `:lib:core`, and Turborepo the root as `//`.
        let as_folder = ReportedPath::parse_folder(name.replace(':', "/").trim_matches('/')).text;
        folders_where(&|member| member.name == name)
            .or_else(|| self.layout.files.has_folder(&as_folder).then(|| vec![as_folder.clone()]))
            .or_else(|| {
                folders_where(&|member| {
                    member.name.replace('-', "_") == name || file_name(&member.name) == name
                })
            })
            .or_else(|| {
                folders_where(&|member| before_suffix(&member.folder, &as_folder).is_some())
            })
            .or_else(|| {
                folders_where(&|member| {
                    name.starts_with('@') && folder_name(&member.folder) == file_name(name)
                })
            })
            .unwrap_or_default()
    }

    fn members(&self) -> Vec<Member> {
        let manifests = &self.layout.manifests;
        let member = |path: &str| {
            let name = match file_name(path) {
                "project.json" => manifests.nx_project_name(path),
                name if is_manifest(name) => manifests.read(path).and_then(|package| package.name),
                _ => return None,
            };
            Some(Member { name: name.unwrap_or_default(), folder: folder_of(path).to_owned() })
        };
        self.layout.files.iter().filter_map(member).collect()
    }

    fn go_package_folder(&self, import_path: &str) -> Option<String> {
        // A test binary's package is printed as `shop/cart_test [shop/cart.test]`.
        let import_path = import_path.split(' ').next().unwrap_or_default();
        let spellings = [
            Some(import_path),
            import_path.strip_suffix("_test"),
            import_path.strip_suffix(".test"),
        ];
        spellings.into_iter().flatten().find_map(|import_path| {
            let as_folder = format!("{import_path}/");
            let in_module =
                self.in_go_modules(&as_folder).find(|folder| self.layout.files.has_folder(folder));
            in_module.or_else(|| self.folder_ending(&as_folder))
        })
    }

    /// Without `go.mod`, the longest tracked folder in which an import path ends.
    fn folder_ending(&self, import_folder: &str) -> Option<String> {
        let mut endings =
            import_folder.match_indices('/').map(|(slash, _)| &import_folder[slash + 1..]);
        let is_package = |folder: &&str| !folder.is_empty() && self.layout.files.has_folder(folder);
        self.go_modules().is_empty().then(|| endings.find(is_package))?.map(str::to_owned)
    }

    /// The repository paths that an import path can stand for, the innermost module first.
    fn in_go_modules<'s>(&'s self, import_path: &'s str) -> impl Iterator<Item = String> + 's {
        self.go_modules().iter().filter_map(move |module| {
            Some(format!(
                "{}{}",
                module.folder,
                import_path.strip_prefix(&module.name)?.strip_prefix('/')?
            ))
        })
    }

    fn go_modules(&self) -> &[Member] {
        self.workspaces.go_modules.get_or_init(|| {
            let packages = self
                .layout
                .files
                .named("go.mod")
                .filter_map(|path| self.layout.manifests.read(path));
            let mut modules: Vec<Member> = packages
                .filter_map(|package| {
                    Some(Member {
                        name: package.name?,
                        folder: folder_of(&package.manifest).to_owned(),
                    })
                })
                .collect();
            modules
                .sort_by_key(|module| (std::cmp::Reverse(module.name.len()), module.folder.len()));
            modules
        })
    }
}
