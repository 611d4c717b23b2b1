//! Finds modules as Node and bundlers do: relative paths, `tsconfig` paths, and the packages of a workspace.

use super::manifests::ARROW;
use crate::facts::Header;
use crate::languages::paths::{file_name, folder, folders_above, join};
use crate::languages::{Imports, Module};
use crate::link::{Project, Source};
use crate::name::Name;

const MODULE: Name = Name::of("<javascript module>");
const PACKAGE: Name = Name::of("<npm package>");
/// In the order of preference.
const EXTENSIONS: [&str; 11] =
    [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".d.mts", ".d.cts"];
/// Folders that a build fills from `src`.
const OUTPUT_FOLDERS: [&str; 8] = ["dist", "lib", "build", "out", "esm", "cjs", "es", "types"];
const MAX_CONFIGS: usize = 8;

pub(super) struct NodeImports;

impl Imports for NodeImports {
    fn resolve<'w>(
        &self,
        project: &mut Project<'w>,
        from: &'w Source,
        specifier: &str,
    ) -> Option<Module<'w>> {
        let found = if specifier.starts_with('.') {
            let path = join(folder(&from.path), specifier)?;
            module_at(project, &path).or_else(|| {
                let manifest = project.file(&join(&path, "package.json")?)?;
                package_entry(project, manifest, ".")
            })
        } else {
            configured(project, from, specifier).or_else(|| in_workspace(project, from, specifier))
        };
        found.map(Module::File)
    }

    fn publish(&self, path: &str, header: &Header, keys: &mut Vec<Name>) {
        if file_name(path) == "package.json" {
            keys.extend(header.setting("name").map(|name| PACKAGE.with(Name::of(name))));
        } else if let (stem, Some(_)) = split_extension(path) {
            keys.push(MODULE.with_all(stem.split('/')));
        }
    }
}

/// The source of the module at `path`, whatever extension it is imported with, or of the folder's index.
fn module_at<'w>(project: &mut Project<'w>, path: &str) -> Option<&'w Source> {
    let key = MODULE.with_all(split_extension(path).0.split('/'));
    [key, MODULE.with_all(path.split('/')).with(Name::of("index"))].into_iter().find_map(|key| {
        project.any_publishers(key).into_iter().min_by_key(|source| split_extension(&source.path).1)
    })
}

/// The path without its extension, and the rank of that.
fn split_extension(path: &str) -> (&str, Option<usize>) {
    let mut stems = EXTENSIONS
        .iter()
        .enumerate()
        .rev()
        .filter_map(|(rank, it)| Some((path.strip_suffix(it)?, Some(rank))));
    stems.next().unwrap_or((path, None))
}

/// Through the nearest `tsconfig`, and those that it extends or refers to.
fn configured<'w>(project: &mut Project<'w>, from: &Source, specifier: &str) -> Option<&'w Source> {
    let names = folders_above(&from.path)
        .flat_map(|above| ["tsconfig.json", "jsconfig.json"].map(|name| join(above, name)));
    let mut configs = vec![names.flatten().find_map(|path| project.file(&path))?];
    for position in 0..MAX_CONFIGS {
        let Some(config) = configs.get(position).copied() else { break };
        let others = config
            .bindings
            .header
            .settings_named("extends")
            .filter_map(|other| join(folder(&config.path), other));
        configs.extend(others.filter_map(|path| {
            project.file(&path).or_else(|| project.file(&format!("{path}.json")))
        }));
    }
    let base = configs
        .iter()
        .find_map(|config| join(folder(&config.path), config.bindings.header.setting("baseUrl")?));
    let mapped = configs.iter().flat_map(|config| {
        let start = base.as_deref().unwrap_or(folder(&config.path));
        targets(config, "paths", specifier)
            .into_iter()
            .filter_map(move |target| join(start, &target))
    });
    mapped
        .chain(base.as_deref().and_then(|base| join(base, specifier)))
        .find_map(|path| module_at(project, &path))
}

fn in_workspace<'w>(
    project: &mut Project<'w>,
    from: &Source,
    specifier: &str,
) -> Option<&'w Source> {
    if specifier.starts_with('#') {
        let manifest = folders_above(&from.path)
            .find_map(|above| project.file(&join(above, "package.json")?))?;
        return targets(manifest, "imports", specifier)
            .iter()
            .find_map(|target| source_of(project, manifest, target));
    }
    let name_end = specifier
        .match_indices('/')
        .nth(usize::from(specifier.starts_with('@')))
        .map_or(specifier.len(), |(at, _)| at);
    let (name, subpath) = specifier.split_at_checked(name_end)?;
    let manifests = project.publishers(PACKAGE.with(Name::of(name)), from);
    manifests
        .into_iter()
        .find_map(|manifest| package_entry(project, manifest, &format!(".{subpath}")))
}

fn package_entry<'w>(
    project: &mut Project<'w>,
    manifest: &Source,
    subpath: &str,
) -> Option<&'w Source> {
    let candidates = targets(manifest, "exports", subpath).into_iter().chain([subpath.to_owned()]);
    candidates.into_iter().find_map(|target| source_of(project, manifest, &target))
}

/// A package's entries name what its build writes, so the source is looked for first.
fn source_of<'w>(project: &mut Project<'w>, manifest: &Source, target: &str) -> Option<&'w Source> {
    let inner: Vec<_> = target
        .split('/')
        .skip_while(|part| *part == "." || OUTPUT_FOLDERS.contains(part))
        .collect();
    let inner = inner.join("/");
    let candidates = [format!("src/{inner}"), target.to_owned(), inner];
    candidates
        .iter()
        .find_map(|candidate| module_at(project, &join(folder(&manifest.path), candidate)?))
}

/// Where a map of patterns sends the specifier, the most specific pattern first.
fn targets(manifest: &Source, map: &str, specifier: &str) -> Vec<String> {
    let mut entries: Vec<_> = manifest
        .bindings
        .header
        .settings_named(map)
        .filter_map(|entry| entry.split_once(ARROW))
        .collect();
    entries.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.find('*').unwrap_or(usize::MAX)));
    let matching =
        entries.into_iter().filter_map(|(pattern, target)| match pattern.split_once('*') {
            Some((prefix, suffix)) => {
                Some(target.replace('*', specifier.strip_prefix(prefix)?.strip_suffix(suffix)?))
            }
            None => (pattern == specifier).then(|| target.to_owned()),
        });
    matching.collect()
}
