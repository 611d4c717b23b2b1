//! A Go package is a folder, and `go.mod` says what the folders below it are called.

use crate::facts::Header;
use crate::languages::paths::{folder, folders_above};
use crate::languages::{Imports, Module};
use crate::link::{Project, Source};
use crate::name::Name;

const MODULE: Name = Name::of("<go module>");
const PACKAGE: Name = Name::of("<go package>");
/// The tags that hold in the usual CI build.
const DEFAULT_TAGS: [&str; 5] = ["linux", "unix", "amd64", "cgo", "gc"];
const OTHER_PLATFORMS: [&str; 12] = [
    "windows", "darwin", "freebsd", "openbsd", "netbsd", "plan9", "solaris", "js", "wasm", "arm",
    "arm64", "386",
];

pub(super) struct GoImports;

impl Imports for GoImports {
    fn resolve<'w>(
        &self,
        project: &mut Project<'w>,
        from: &'w Source,
        specifier: &str,
    ) -> Option<Module<'w>> {
        let key = [specifier].into_iter().chain(folders_above(specifier)).find_map(|module| {
            let manifest = *project.publishers(MODULE.with(Name::of(module)), from).first()?;
            Some(
                PACKAGE
                    .with_all(folder(&manifest.path).split('/'))
                    .with_all(specifier.strip_prefix(module)?.split('/')),
            )
        })?;
        Some(Module::Package(key))
    }

    /// External tests and programs share a folder with a package without being part of it.
    fn package(&self, path: &str, declared: &str) -> Name {
        let key = PACKAGE.with_all(folder(path).split('/'));
        if declared.ends_with("_test") || declared == "main" {
            key.with_number(0).with(Name::of(declared))
        } else {
            key
        }
    }

    fn is_alternative(&self, source: &Source) -> bool {
        let platform =
            source.path.trim_end_matches(".go").rsplit_once('_').map_or("", |(_, suffix)| suffix);
        OTHER_PLATFORMS.contains(&platform)
            || source.bindings.header.setting("build").is_some_and(|it| !holds_by_default(it))
    }

    fn publish(&self, _path: &str, header: &Header, keys: &mut Vec<Name>) {
        keys.extend(header.setting("module").map(|module| MODULE.with(Name::of(module))));
    }
}

pub(super) fn settings(manifest: &str) -> Vec<(String, String)> {
    let module = manifest
        .lines()
        .find_map(|line| line.trim().strip_prefix("module")?.split_whitespace().next());
    Vec::from_iter(module.map(|path| ("module".to_owned(), path.trim_matches('"').to_owned())))
}

pub(super) fn build_constraint(preamble: &str) -> Option<&str> {
    preamble.lines().find_map(|line| line.strip_prefix("//go:build ")).map(str::trim)
}

/// Parentheses are ignored, which is right for the constraints that people write.
fn holds_by_default(constraint: &str) -> bool {
    constraint.split("||").any(|conjunction| {
        conjunction.split("&&").all(|term| {
            let tag = term.trim_matches([' ', '(', ')', '!']);
            (DEFAULT_TAGS.contains(&tag) || tag.starts_with("go1.")) != term.contains('!')
        })
    })
}

/// The name that a package most likely declares: `yaml` for `gopkg.in/yaml.v3`, `chi` for `go-chi/chi/v5`.
pub(super) fn package_name(path: &str) -> &str {
    let is_version =
        |part: &str| part.strip_prefix('v').is_some_and(|number| number.parse::<u8>().is_ok());
    let last = path.rsplit('/').find(|part| !is_version(part)).unwrap_or(path);
    last.split(['.', '-']).rfind(|word| *word != "go" && !is_version(word)).unwrap_or(last)
}
