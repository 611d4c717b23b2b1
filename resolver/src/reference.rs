//! What a log says about a place, and the ways in which it can be accepted or refused.

use std::fmt;

use serde::Serialize;

const MAX_CANDIDATES: usize = 10;

/// A place as a log reports it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Reference<'a> {
    /// As printed: absolute or relative, Unix or Windows, or a URL.
    pub path: &'a str,
    /// Counted from 1.
    pub line: Option<u32>,
    /// Counted from 1.
    pub column: Option<u32>,
    /// What the log proves about where a relative path starts.
    pub scope: Option<Scope<'a>>,
    /// The package of a JVM frame, whose path is only a file name. Empty for the default package.
    pub jvm_package: Option<&'a str>,
}

impl<'a> Reference<'a> {
    /// A whole file, of which nothing else is known.
    pub fn new(path: &'a str) -> Self {
        Self { path, ..Self::default() }
    }
}

/// The part of the repository that a piece of a log is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scope<'a> {
    /// A working folder: absolute, or relative to the repository's root.
    Folder(&'a str),
    /// A workspace member, by its manifest's name, Nx project name, Gradle path or folder.
    Workspace(&'a str),
    /// A Go import path.
    GoPackage(&'a str),
}

/// What tied a reported path to its file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Match {
    /// The path is the tracked path, or its absolute form in this checkout.
    Exact,
    /// The path and exactly one tracked path end in the same components.
    Suffix,
    /// The path lies under a checkout root that the log states.
    CheckoutRoot,
    /// The path was joined to a working folder that the log states.
    Folder,
    /// The path was joined to the workspace member that printed it.
    Workspace,
    /// The Go package named the folder.
    GoPackage,
    /// The file declares the frame's package.
    JvmPackage,
    /// The path is in an installed copy of one of the repository's Python packages.
    InstalledCopy,
    /// Several files fit, and the log names one of them in full elsewhere.
    Corroborated,
    /// The path is compiled output, whose source map leads to the file.
    SourceMap,
}

/// Why a reference was not resolved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}", reason.explanation())]
#[non_exhaustive]
pub struct Refusal {
    /// The cause.
    pub reason: Reason,
    /// The files that it could be, ten at most.
    pub candidates: Vec<String>,
}

/// The causes of a refusal. Each prints and serialises as its name in kebab case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// Several tracked files fit.
    Ambiguous,
    /// The path has `..` and leaves the repository, or starts from an unknown folder.
    Traversal,
    /// The path is or crosses a symbolic link.
    Symlink,
    /// The file exists, but git does not track it.
    Untracked,
    /// The file belongs to a dependency or a standard library.
    External,
    /// No tracked file fits.
    NotFound,
    /// The file is tracked, but the index has no record of it.
    NotIndexed,
    /// The file has no such line.
    LineOutOfRange,
    /// The line was deleted or rewritten since the log's commit.
    LineRemoved,
    /// The file was deleted since the log's commit.
    FileRemoved,
    /// The file has changed since the log's commit, and that version cannot be read.
    Incomparable,
}

impl Reason {
    /// The stable name for programs.
    pub fn code(self) -> &'static str {
        self.words().0
    }

    /// The cause in plain words.
    pub fn explanation(self) -> &'static str {
        self.words().1
    }

    pub(crate) fn about<'a>(self, candidates: impl IntoIterator<Item = &'a str>) -> Refusal {
        Refusal {
            reason: self,
            candidates: candidates.into_iter().take(MAX_CANDIDATES).map(str::to_owned).collect(),
        }
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Ambiguous => ("ambiguous", "several tracked files fit"),
            Self::Traversal => {
                ("traversal", "`..` leaves the repository or starts from an unknown folder")
            }
            Self::Symlink => ("symlink", "the path goes through a symbolic link"),
            Self::Untracked => {
                ("untracked", "git does not track the file; `git add` it if it is yours")
            }
            Self::External => ("external", "the file is outside the project"),
            Self::NotFound => ("not-found", "no tracked file fits"),
            Self::NotIndexed => {
                ("not-indexed", "the file is ignored, not checked out, or newer than the index")
            }
            Self::LineOutOfRange => ("line-out-of-range", "the file has no such line"),
            Self::LineRemoved => {
                ("line-removed", "the line has been deleted or rewritten since that commit")
            }
            Self::FileRemoved => ("file-removed", "the file has been deleted since that commit"),
            Self::Incomparable => (
                "incomparable",
                "the file has changed, and its version at that commit cannot be read",
            ),
        }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        reason.about([])
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.code())
    }
}

impl Serialize for Reason {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}
