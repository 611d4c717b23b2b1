//! Links that open a line in the user's editor.

use std::path::Path;
use std::str::FromStr;

use super::url_path;
use crate::error::{CliError, CliResult};

const EDITORS: [(&str, &str); 4] = [
    ("vscode", "vscode://file{path}:{line}:{column}"),
    ("cursor", "cursor://file{path}:{line}:{column}"),
    ("zed", "zed://file{path}:{line}:{column}"),
    ("file", FILE),
];
/// Each JetBrains IDE has a scheme of its own name.
const JETBRAINS: [&str; 9] = [
    "idea",
    "pycharm",
    "webstorm",
    "phpstorm",
    "goland",
    "clion",
    "rider",
    "rubymine",
    "rustrover",
];
const FILE: &str = "file://{path}";

/// A URL template in which `{path}` is absolute, starts with `/` and is percent-encoded.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Editor(String);

impl Editor {
    /// The editor that the user named, if any. An empty variable names none.
    pub(crate) fn chosen(name: Option<&str>) -> CliResult<Option<Self>> {
        let name = name.filter(|name| !name.is_empty());
        let parse = |name: &str| {
            name.parse().map_err(|hint| CliError::usage(format!("{name:?} is no editor"), hint))
        };
        name.map(parse).transpose()
    }

    /// The editor whose built-in terminal this is, or else plain `file://` links.
    pub(crate) fn of_terminal(variable: impl Fn(&str) -> Option<String>) -> Self {
        let name = match variable("TERM_PROGRAM").as_deref() {
            // Cursor is a fork of VS Code and reports that name.
            Some("vscode") if variable("CURSOR_TRACE_ID").is_some() => "cursor",
            Some("vscode") => "vscode",
            Some("zed") => "zed",
            _ if variable("TERMINAL_EMULATOR").is_some_and(|it| it.contains("JetBrains")) => {
                // Only macOS says which IDE this is, as in `com.jetbrains.PhpStorm`.
                let bundle = variable("__CFBundleIdentifier").unwrap_or_default();
                let bundle = bundle.to_lowercase().replace("intellij", "idea");
                JETBRAINS.into_iter().find(|ide| bundle.contains(ide)).unwrap_or("file")
            }
            _ => "file",
        };
        Self::named(name).unwrap_or_else(|| Self(FILE.to_owned()))
    }

    pub(crate) fn link(&self, root: &Path, file: &str, line: u32, column: Option<u32>) -> String {
        let root = root.to_string_lossy();
        let root = root.trim_start_matches(r"\\?\").replace(std::path::MAIN_SEPARATOR, "/");
        let path = format!("{}/{file}", root.trim_end_matches('/'));
        // The colon of a Windows drive is the one that editors want unescaped.
        let path = match path.split_once(":/").filter(|(drive, _)| drive.len() == 1) {
            Some((drive, rest)) => format!("/{drive}:/{}", url_path(rest)),
            None => url_path(&path),
        };
        self.0
            .replace("{line}", &line.to_string())
            .replace("{column}", &column.unwrap_or(1).to_string())
            .replace("{path}", &path)
    }

    fn named(name: &str) -> Option<Self> {
        if JETBRAINS.contains(&name) {
            return Some(Self(name.to_owned() + "://open?file={path}&line={line}&column={column}"));
        }
        EDITORS.iter().find(|(known, _)| *known == name).map(|(_, url)| Self((*url).to_owned()))
    }
}

impl FromStr for Editor {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(editor) = Self::named(text) {
            return Ok(editor);
        }
        if !text.contains("{path}") {
            let names = [&EDITORS.map(|(name, _)| name)[..], &JETBRAINS].concat().join(", ");
            return Err(format!("use one of {names}, or a URL template with {{path}}"));
        }
        let rest = text.replace("{path}", "").replace("{line}", "").replace("{column}", "");
        if rest.contains(['{', '}']) {
            return Err("a template knows only {path}, {line} and {column}".to_owned());
        }
        if !rest.chars().all(|c| c.is_ascii_graphic()) {
            return Err("percent-encode spaces and other special characters".to_owned());
        }
        Ok(Self(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use insta::assert_snapshot;

    use super::*;

    fn check(editor: &str, root: &str, file: &str) -> String {
        match editor.parse::<Editor>() {
            Ok(editor) => editor.link(Path::new(root), file, 41, Some(7)),
            Err(problem) => problem,
        }
    }

    #[test]
    fn a_path_cannot_leave_its_place_in_the_url() {
        assert_snapshot!(check("idea", "/my work", "é&line=1\x1b\\{line}.py"), @"idea://open?file=/my%20work/%C3%A9%26line%3D1%1B%5C%7Bline%7D.py&line=41&column=7");
        assert_snapshot!(check("vscode", "C:/work/", "a:9.py"), @"vscode://file/C:/work/a%3A9.py:41:7");
    }

    #[test]
    fn templates_are_checked() {
        assert_snapshot!(check("subl://open?url=file://{path}&line={line}", "/w", "a.py"), @"subl://open?url=file:///w/a.py&line=41");
        assert_snapshot!(check("nano", "/w", "a.py"), @"use one of vscode, cursor, zed, file, idea, pycharm, webstorm, phpstorm, goland, clion, rider, rubymine, rustrover, or a URL template with {path}");
        assert_snapshot!(check("x://{path}:{row}", "/w", "a.py"), @"a template knows only {path}, {line} and {column}");
        assert_snapshot!(check("x://{path}\x07", "/w", "a.py"), @"percent-encode spaces and other special characters");
    }

    #[test]
    fn the_terminal_names_its_editor() {
        let jetbrains = ("TERMINAL_EMULATOR", "JetBrains-JediTerm");
        for (variables, name) in [
            (&[("TERM_PROGRAM", "vscode")][..], "vscode"),
            (&[("TERM_PROGRAM", "vscode"), ("CURSOR_TRACE_ID", "1")], "cursor"),
            (&[("TERM_PROGRAM", "zed")], "zed"),
            (&[jetbrains], "file"),
            (&[jetbrains, ("__CFBundleIdentifier", "com.jetbrains.intellij.ce")], "idea"),
            (&[jetbrains, ("__CFBundleIdentifier", "com.jetbrains.PhpStorm")], "phpstorm"),
            (&[("TERM_PROGRAM", "tmux")], "file"),
        ] {
            let variable = |wanted: &str| {
                variables.iter().find(|(name, _)| *name == wanted).map(|(_, it)| (*it).to_owned())
            };
            assert_eq!(Editor::of_terminal(variable), name.parse().unwrap());
        }
    }
}
