//! What a changed file is for, as far as its path tells.

use reckon_indexer::conventions::comment_lines;

use crate::project::{Project, extension, file_name, folder_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Code,
    TestCode,
    /// A fixture or a snapshot.
    TestData,
    /// A template, a schema, or another file that the product reads.
    Data,
    /// A manifest or a lock file.
    Dependencies,
    /// The settings of a tool.
    Settings,
    Workflow,
    Prose,
}

const PROSE_EXTENSIONS: [&str; 6] = ["md", "mdx", "rst", "adoc", "log", "po"];
const PROSE_NAMES: [&str; 8] =
    ["LICENSE", "CHANGE", "AUTHORS", "CONTRIBUT", "NEWS", "NOTICE", "README", "CODEOWNERS"];
const PROSE_FOLDERS: [&str; 4] = ["doc/", "docs/", ".changeset/", "changelog"];
const WORKFLOWS: [&str; 8] = [
    ".github/",
    ".gitlab",
    ".circleci/",
    ".buildkite/",
    ".travis",
    "azure-pipelines",
    "Jenkinsfile",
    ".gitignore",
];
const DEPENDENCY_NAMES: [&str; 7] =
    [".lock", "-lock.", "go.sum", "requirements", "constraints", "-workspace.", "versions.toml"];
const SETTINGS_EXTENSIONS: [&str; 9] =
    ["toml", "ini", "cfg", "conf", "yaml", "yml", "json", "xml", "properties"];

impl Role {
    pub(crate) fn of(project: &Project, path: &str) -> Self {
        let name = file_name(path);
        let is_code = comment_lines(path, "").is_some();
        if WORKFLOWS.iter().any(|start| path.starts_with(start)) {
            Self::Workflow
        } else if project.graph.is_test_code(path) {
            if is_code { Self::TestCode } else { Self::TestData }
        } else if is_code {
            if name.starts_with('.') || name.contains(".config.") {
                Self::Settings
            } else {
                Self::Code
            }
        } else if is_prose(path) {
            Self::Prose
        } else {
            Self::of_other_file(project, path)
        }
    }

    /// Settings lie beside a manifest. The same formats deeper in a package are its data.
    fn of_other_file(project: &Project, path: &str) -> Self {
        let name = file_name(path);
        let manifest = project.package(path).map(|package| package.manifest).unwrap_or_default();
        let is_beside_manifest = folder_of(path) == folder_of(&manifest) || !path.contains('/');
        if manifest == path || DEPENDENCY_NAMES.iter().any(|part| name.contains(part)) {
            Self::Dependencies
        } else if name.starts_with('.')
            || (is_beside_manifest
                && (SETTINGS_EXTENSIONS.contains(&extension(path)) || !name.contains('.')))
        {
            Self::Settings
        } else {
            Self::Data
        }
    }

    pub(crate) fn is_code(self) -> bool {
        matches!(self, Self::Code | Self::TestCode)
    }

    pub(crate) fn configures(self) -> bool {
        matches!(self, Self::Dependencies | Self::Settings | Self::Workflow)
    }
}

pub(super) fn is_prose(path: &str) -> bool {
    let name = file_name(path);
    PROSE_EXTENSIONS.contains(&extension(path))
        || (comment_lines(path, "").is_none()
            && (PROSE_NAMES.iter().any(|start| name.starts_with(start))
                || PROSE_FOLDERS.iter().any(|start| path.starts_with(start))))
}
