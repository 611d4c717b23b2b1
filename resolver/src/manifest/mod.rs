//! The package that a file belongs to, by the nearest tracked manifest.

mod name;

use std::cell::RefCell;

use reckon_indexer::git::{Repo, Snapshot};
use rustc_hash::FxHashMap;
use serde::Serialize;

use self::name::{
    assigned_string, declared_project, go_module, json_name, setup_cfg_name, toml_name, word_after,
    xml_text,
};
use crate::path::{ancestors, extension, file_name, folder_name, folder_of};
use crate::source::read_text;

/// A manifest and what it says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Package {
    /// `None` exactly when there is a `problem`.
    pub name: Option<String>,
    /// The manifest's path in the repository.
    pub manifest: String,
    /// The kind of manifest.
    pub ecosystem: Ecosystem,
    /// Why it gives no name.
    pub problem: Option<ManifestProblem>,
}

/// The build system that reads a manifest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ecosystem {
    /// `package.json`.
    Npm,
    /// `pyproject.toml` or `setup.py`.
    Python,
    /// `pom.xml`.
    Maven,
    /// `build.gradle` or `build.gradle.kts`.
    Gradle,
    /// `Cargo.toml`.
    Cargo,
    /// `go.mod`.
    Go,
    /// A `.csproj` file.
    Dotnet,
    /// A `.gemspec` file.
    Rubygems,
    /// `composer.json`.
    Composer,
    /// A `CMakeLists.txt` that declares a project.
    Cmake,
    /// A `meson.build` that declares a project.
    Meson,
    /// `mix.exs`.
    Mix,
    /// `Package.swift`.
    Swift,
    /// `pubspec.yaml`.
    Pub,
    /// `build.sbt`.
    Sbt,
}

/// Why a manifest gives no name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ManifestProblem {
    /// It is not valid JSON, TOML or XML.
    Malformed,
    /// It declares none, or computes it.
    Unnamed,
    /// It is missing from the working tree, a link, or not text.
    Unreadable,
}

/// The repository's manifests, each folder's read once.
pub(crate) struct Manifests<'a> {
    repo: &'a Repo,
    snapshot: &'a Snapshot,
    by_folder: RefCell<FxHashMap<String, Vec<Package>>>,
}

impl<'a> Manifests<'a> {
    pub(crate) fn new(repo: &'a Repo, snapshot: &'a Snapshot) -> Self {
        Self { repo, snapshot, by_folder: RefCell::default() }
    }

    /// Among several manifests in the nearest folder, the one for the file's language wins.
    pub(crate) fn nearest(&self, path: &str) -> Option<Package> {
        let in_folder = ancestors(path)
            .map(|folder| self.in_folder(folder))
            .find(|packages| !packages.is_empty())?;
        in_folder.into_iter().min_by_key(|package| {
            (package.manifest != path, !package.ecosystem.builds(extension(path)))
        })
    }

    /// Whether a folder below the root has a manifest.
    pub(crate) fn is_package(&self, folder: &str) -> bool {
        !folder.is_empty() && !self.in_folder(folder).is_empty()
    }

    pub(crate) fn in_folder(&self, folder: &str) -> Vec<Package> {
        let files = self.snapshot.with_prefix(folder);
        if files.is_empty() {
            return Vec::new();
        }
        let read_all = || {
            let own = files.iter().filter(|file| !file.path[folder.len()..].contains('/'));
            own.filter_map(|file| self.read(&file.path)).collect()
        };
        self.by_folder.borrow_mut().entry(folder.to_owned()).or_insert_with(read_all).clone()
    }

    /// `None` if `path` is no manifest.
    pub(crate) fn read(&self, path: &str) -> Option<Package> {
        let ecosystem = Ecosystem::of(file_name(path))?;
        let name = self.text(path).ok_or(ManifestProblem::Unreadable).and_then(|text| {
            let name = self.declared_name(ecosystem, path, &text)?;
            name.filter(|name| !name.is_empty()).ok_or(ManifestProblem::Unnamed)
        });
        // These have a file in every folder of a project, and only the topmost declares it.
        if matches!(ecosystem, Ecosystem::Cmake | Ecosystem::Meson) && name.is_err() {
            return None;
        }
        Some(Package {
            problem: name.as_ref().err().copied(),
            name: name.ok(),
            manifest: path.to_owned(),
            ecosystem,
        })
    }

    pub(crate) fn nx_project_name(&self, path: &str) -> Option<String> {
        json_name(&self.text(path)?).ok()?
    }

    fn text(&self, path: &str) -> Option<String> {
        read_text(self.repo, self.snapshot.get(path)?)
    }

    /// A `pyproject.toml` may only say how to build, and leave the name to these files.
    fn setuptools_name(&self, folder: &str) -> Option<String> {
        let script = self.text(&format!("{folder}setup.py")).unwrap_or_default();
        let given = script.split_once("setup(").and_then(|(_, call)| assigned_string(call, "name"));
        given.or_else(|| setup_cfg_name(&self.text(&format!("{folder}setup.cfg"))?))
    }

    fn declared_name(
        &self,
        ecosystem: Ecosystem,
        path: &str,
        text: &str,
    ) -> Result<Option<String>, ManifestProblem> {
        let folder = folder_of(path);
        match ecosystem {
            Ecosystem::Npm | Ecosystem::Composer => json_name(text),
            Ecosystem::Rubygems => {
                let by_file = || file_name(path).strip_suffix(".gemspec").map(str::to_owned);
                Ok(assigned_string(text, "name")
                    .filter(|name| !name.contains("#{"))
                    .or_else(by_file))
            }
            Ecosystem::Cmake | Ecosystem::Meson => Ok(declared_project(text)),
            Ecosystem::Mix => Ok(word_after(text, "app: :")),
            Ecosystem::Swift => Ok(word_after(text, "name:")),
            Ecosystem::Pub => Ok(text
                .lines()
                .find(|line| line.starts_with("name:"))
                .and_then(|line| word_after(line, "name:"))),
            Ecosystem::Sbt => Ok(word_after(text, "name :=")),
            Ecosystem::Python => {
                let declared = match extension(path) {
                    "toml" => toml_name(text, &[&["project"], &["tool", "poetry"]])?,
                    _ => None,
                };
                Ok(declared.or_else(|| self.setuptools_name(folder)))
            }
            Ecosystem::Cargo => toml_name(text, &[&["package"]]),
            Ecosystem::Maven => xml_text(text, 1, &["artifactId"]),
            Ecosystem::Go => Ok(go_module(text)),
            Ecosystem::Dotnet => {
                let declared = xml_text(text, 2, &["PackageId", "AssemblyName"])?
                    .filter(|name| !name.contains("$("));
                Ok(declared.or_else(|| file_name(path).strip_suffix(".csproj").map(str::to_owned)))
            }
            Ecosystem::Gradle => {
                let settings = ["", ".kts"]
                    .iter()
                    .find_map(|kts| self.text(&format!("{folder}settings.gradle{kts}")));
                let declared =
                    settings.and_then(|settings| assigned_string(&settings, "rootProject.name"));
                Ok(declared.or_else(|| Some(folder_name(folder).to_owned())))
            }
        }
    }
}

impl Ecosystem {
    fn of(file_name: &str) -> Option<Self> {
        Some(match file_name {
            "package.json" => Self::Npm,
            "pyproject.toml" | "setup.py" => Self::Python,
            "pom.xml" => Self::Maven,
            "build.gradle" | "build.gradle.kts" => Self::Gradle,
            "Cargo.toml" => Self::Cargo,
            "go.mod" => Self::Go,
            name if name.ends_with(".csproj") => Self::Dotnet,
            name if name.ends_with(".gemspec") => Self::Rubygems,
            "composer.json" => Self::Composer,
            "CMakeLists.txt" => Self::Cmake,
            "meson.build" => Self::Meson,
            "mix.exs" => Self::Mix,
            "Package.swift" => Self::Swift,
            "pubspec.yaml" => Self::Pub,
            "build.sbt" => Self::Sbt,
            _ => return None,
        })
    }

    fn builds(self, extension: &str) -> bool {
        let extensions: &[&str] = match self {
            Self::Npm => &["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts", "vue", "svelte"],
            Self::Python => &["py", "pyi", "pyx"],
            Self::Maven | Self::Gradle => &["java", "kt", "scala", "groovy"],
            Self::Cargo => &["rs"],
            Self::Go => &["go"],
            Self::Dotnet => &["cs", "razor", "cshtml"],
            Self::Rubygems => &["rb", "rake", "erb"],
            Self::Composer => &["php"],
            Self::Cmake | Self::Meson => &["c", "h", "cc", "cpp", "cxx", "hh", "hpp"],
            Self::Mix => &["ex", "exs"],
            Self::Swift => &["swift"],
            Self::Pub => &["dart"],
            Self::Sbt => &["scala", "java"],
        };
        extensions.contains(&extension)
    }
}

pub(crate) fn is_manifest(file_name: &str) -> bool {
    Ecosystem::of(file_name).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::Project;

    #[track_caller]
    fn check(files: &[&str], path: &str, expected: &str) {
        let project = Project::new(files);
        let package = Manifests::new(&project.repo, &project.snapshot).nearest(path).unwrap();
        let name = package.name.or(package.problem.map(|problem| format!("{problem:?}"))).unwrap();
        assert_eq!(format!("{} {name}", package.manifest), expected);
    }

    #[test]
    fn each_kind_of_manifest_gives_its_name() {
        check(
            &["package.json = \u{feff}{\"name\": \"@shop/web\"}"],
            "a.ts",
            "package.json @shop/web",
        );
        check(&["pyproject.toml = [tool.poetry]\r\nname = 'shop'"], "a.py", "pyproject.toml shop");
        check(&["setup.py = setup(\n long_name='x',\n name = \"shop\")"], "a.py", "setup.py shop");
        check(&["Cargo.toml = [package]\nname = 'shop'"], "src/a.rs", "Cargo.toml shop");
        check(
            &["go.mod = // the module of\nmodule shop.test/v2 // old"],
            "a.go",
            "go.mod shop.test/v2",
        );
        check(&["api/Shop.Api.csproj = <Project/>"], "api/A.cs", "api/Shop.Api.csproj Shop.Api");
        check(&["core/build.gradle.kts"], "core/A.kt", "core/build.gradle.kts core");
        check(
            &["build.gradle", "settings.gradle = rootProject.name = 'shop'"],
            "A.java",
            "build.gradle shop",
        );
        let pom = "pom.xml = <!DOCTYPE project><project xmlns='urn:x'><parent><artifactId>all</artifactId></parent>\
                   <artifactId>shop</artifactId></project>";
        check(&[pom], "A.java", "pom.xml shop");
    }

    #[test]
    fn what_stands_around_a_name_does_not_hide_it() {
        let settings = "setup.cfg = [tool]\nname = other\n[metadata]\nname = shop";
        check(&["pyproject.toml = [build-system]", settings], "a.py", "pyproject.toml shop");
        let settings = "settings.gradle = // rootProject.name = 'a'\n/*\nrootProject.name = 'b'\n*/\nrootProject.name = 'shop'";
        check(&["build.gradle", settings], "A.java", "build.gradle shop");
        let pom =
            "pom.xml = <project><name>&oslash;l</name><artifactId>shop</artifactId></project>";
        check(&[pom], "A.java", "pom.xml shop");
    }

    #[test]
    fn build_scripts_give_their_names() {
        for (manifest, text) in [
            ("a.gemspec", "Gem::Specification.new { |s| s.name = 'shop' }"),
            ("shop.gemspec", "Gem::Specification.new { |s| s.name = NAME }"),
            ("composer.json", "{\"name\": \"shop\"}"),
            ("CMakeLists.txt", "# project(old)\nadd_project(a)\nPROJECT (\n  shop VERSION 1)"),
            ("meson.build", "project('shop', 'c')"),
            ("mix.exs", "def project, do: [app: :shop]"),
            ("Package.swift", "Package(name: \"shop\", targets: [.target(name: \"a\")])"),
            ("pubspec.yaml", "# name: old\nname: shop"),
            ("build.sbt", "name := \"shop\""),
        ] {
            check(&[&format!("{manifest} = {text}")], "a", &format!("{manifest} shop"));
        }
        let lists = ["CMakeLists.txt = project(shop)", "src/CMakeLists.txt = add_library(a a.c)"];
        check(&lists, "src/a.c", "CMakeLists.txt shop");
    }

    #[test]
    fn a_broken_manifest_is_reported_and_not_skipped() {
        let root = "package.json = {\"name\": \"root\"}";
        check(&[root, "a/package.json = {\"name\":"], "a/src/a.ts", "a/package.json Malformed");
        check(&[root, "a/package.json = []"], "a/src/a.ts", "a/package.json Unnamed");
        check(&["Cargo.toml = [workspace]"], "a.rs", "Cargo.toml Unnamed");
    }

    #[test]
    fn deep_nesting_is_malformed() {
        for (name, open) in [("package.json", "["), ("Cargo.toml", "a={"), ("pom.xml", "<a>")] {
            check(
                &[&format!("{name} = {}", open.repeat(100_000))],
                "a",
                &format!("{name} Malformed"),
            );
        }
    }

    #[test]
    fn the_files_language_chooses_among_neighbours() {
        let files =
            ["package.json = {\"name\": \"web\"}", "pyproject.toml = project.name = 'shop'"];
        check(&files, "shop/a.py", "pyproject.toml shop");
        check(&files, "shop/a.js", "package.json web");
    }
}
