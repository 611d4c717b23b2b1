//! What a command printed, in a form made for one inline snapshot.

use std::fmt;
use std::path::Path;

/// Displays as stdout, then stderr and the exit status if they say anything, with the sandbox's
/// folder spelled `$ROOT`.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Output {
    pub(crate) stdout: String,
    pub(crate) stdout_bytes: Vec<u8>,
    pub(crate) stderr: String,
    /// `None` when a signal ended the command.
    pub(crate) status: Option<i32>,
    root: String,
}

impl Output {
    pub(super) fn new(output: std::process::Output, root: &Path) -> Self {
        Self {
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stdout_bytes: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
            status: output.status.code(),
            root: root.display().to_string(),
        }
    }

    /// The text as it would be on Unix, so that one snapshot serves all systems.
    fn portable(&self, text: &str) -> String {
        let text = text.replace(&self.root, "$ROOT");
        if cfg!(unix) {
            return text;
        }
        let text = text.replace(&format!("/{}", self.root.replace('\\', "/")), "$ROOT");
        let not_found = std::io::Error::from_raw_os_error(2).to_string();
        let text = text.replace(&not_found, "No such file or directory (os error 2)");
        let is_path = |word: &str| word.starts_with(['$', '.']);
        let words = text.split_inclusive([' ', '\n']);
        words
            .map(|word| if is_path(word) { word.replace('\\', "/") } else { word.to_owned() })
            .collect()
    }

    /// Asserts that the command exited with 0.
    #[track_caller]
    pub(crate) fn success(self) -> Self {
        assert_eq!(self.status, Some(0), "{self}");
        self
    }

    /// Stdout, parsed.
    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        match serde_json::from_str(&self.stdout) {
            Ok(value) => value,
            Err(error) => panic!("stdout is not JSON ({error}):\n{self}"),
        }
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, text) in [("", &self.stdout), ("[stderr]\n", &self.stderr)] {
            if !text.is_empty() {
                let end = if text.ends_with('\n') { "" } else { "\n" };
                write!(f, "{heading}{}{end}", self.portable(text))?;
            }
        }
        match self.status {
            Some(0) => Ok(()),
            Some(code) => writeln!(f, "[exit {code}]"),
            None => writeln!(f, "[killed]"),
        }
    }
}
