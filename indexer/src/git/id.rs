//! Object ids, in either of git's hash formats.

use std::fmt;

use gix::ObjectId;
use serde::{Serialize, Serializer};

/// Git's id for a file's content.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlobId(pub(super) ObjectId);

/// The id of a commit. It prints and serialises as hexadecimal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CommitId(pub(super) ObjectId);

impl BlobId {
    /// The id as 20 bytes (SHA-1) or 32 (SHA-256).
    pub(crate) fn as_bytes(&self) -> &[u8] {
        self.0.as_slice()
    }

    /// Whether this is the id of `content`, as it is or with the line endings that git would store.
    pub(crate) fn matches(&self, content: &[u8]) -> bool {
        *self == Self::of(self.0.kind(), content) || self.matches_without_crlf(content)
    }

    pub(super) fn of(hash: gix::hash::Kind, content: &[u8]) -> Self {
        // Hashing fails only on a crafted SHA-1 collision, which git refuses to store too.
        Self(
            gix::objs::compute_hash(hash, gix::objs::Kind::Blob, content)
                .unwrap_or_else(|_| hash.null()),
        )
    }

    /// Covers `core.autocrlf` and the `eol` attribute without reading either.
    pub(super) fn matches_without_crlf(&self, content: &[u8]) -> bool {
        use gix::bstr::ByteSlice;
        content.contains_str("\r\n")
            && *self == Self::of(self.0.kind(), &content.replace("\r\n", "\n"))
    }
}

impl fmt::Display for BlobId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl fmt::Display for CommitId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl Serialize for CommitId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
