//! The modules of `cli` depend on each other in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::project_root;

/// From the bottom up. A module may use those in the rows above its own, so there is no circle.
const LAYERS: &[&[&str]] = &[
    &["inert", "error", "wire"],
    &["config", "model"],
    &["operations"],
    &["render"],
    &["context", "mcp", "hook"],
    &["commands"],
    &["main"],
];

fn layer_of(module: &str) -> usize {
    let layer = LAYERS.iter().position(|layer| layer.contains(&module));
    layer.unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

#[test]
fn a_module_uses_only_lower_layers() {
    let source = project_root().join("cli/src");
    for file in files_under(&source) {
        let top = file.strip_prefix(&source).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        let text = fs::read_to_string(&file).unwrap();
        for path in text.split("crate::").skip(1) {
            let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            let is_allowed = used == module || layer_of(used) < layer_of(module);
            assert!(is_allowed, "{} uses `{used}`", file.display());
        }
        if layer_of(module) <= layer_of("operations") {
            for library in ["clap::", "rmcp::", "indicatif::"] {
                assert!(!text.contains(library), "{} uses {library}", file.display());
            }
        }
    }
}
