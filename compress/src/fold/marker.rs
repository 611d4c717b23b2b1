//! Markers, which stand for text that was left out, and the pieces of text behind them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::FoldError;
use crate::store::ContentId;

pub(super) const OPENING: &str = "<<ccr:";
const CLOSING: &str = ">>";

/// The name of a stored piece: the first 24 hex digits of its SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct PieceId([u8; PieceId::BYTES]);

/// `<<ccr:HASH,KIND,SIZE>>`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marker {
    id: PieceId,
    kind: PieceKind,
    size: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum PieceKind {
    Str,
    Hunk,
    File,
    Context,
    Rows,
}

/// Whether a rendering may leave text out. It may not when there is nowhere to store it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Markers {
    Allowed,
    Forbidden,
}

/// The texts that the markers of one rendering stand for.
#[derive(Debug, Default)]
pub(super) struct Pieces<'a>(FxHashMap<PieceId, Cow<'a, str>>);

impl PieceId {
    const BYTES: usize = 12;

    pub(super) fn of(bytes: &[u8]) -> Self {
        Self::from_hex(&ContentId::of(bytes).prefix(2 * Self::BYTES)).unwrap_or(Self([0; 12]))
    }

    fn from_hex(digits: &str) -> Option<Self> {
        let is_digit = |byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f');
        if digits.len() != 2 * Self::BYTES || !digits.bytes().all(is_digit) {
            return None;
        }
        u128::from_str_radix(digits, 16).ok()?.to_be_bytes().last_chunk().copied().map(Self)
    }
}

/// Reads 24 lowercase hex digits, or a whole marker.
impl FromStr for PieceId {
    type Err = FoldError;

    fn from_str(text: &str) -> Result<Self, FoldError> {
        let id = Self::from_hex(text).or_else(|| whole_marker(text));
        id.ok_or_else(|| FoldError::MalformedId { given: text.chars().take(80).collect() })
    }
}

impl fmt::Display for PieceId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.0.iter().fold(0u128, |number, &byte| number << 8 | u128::from(byte));
        write!(formatter, "{number:024x}")
    }
}

impl Marker {
    pub(super) fn new(kind: PieceKind, text: &str) -> Self {
        Self { id: PieceId::of(text.as_bytes()), kind, size: text.len() }
    }
}

impl fmt::Display for Marker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{OPENING}{},{},{}{CLOSING}", self.id, self.kind.name(), self.size)
    }
}

impl PieceKind {
    const ALL: [Self; 5] = [Self::Str, Self::Hunk, Self::File, Self::Context, Self::Rows];

    fn name(self) -> &'static str {
        match self {
            Self::Str => "str",
            Self::Hunk => "hunk",
            Self::File => "file",
            Self::Context => "ctx",
            Self::Rows => "rows",
        }
    }
}

impl<'a> Pieces<'a> {
    pub(super) fn add(&mut self, marker: Marker, text: impl Into<Cow<'a, str>>) {
        self.0.insert(marker.id, text.into());
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub(super) fn get(&self, id: PieceId) -> Option<&str> {
        self.0.get(&id).map(AsRef::as_ref)
    }

    /// The pieces whose markers occur in `text`.
    pub(super) fn named_in(mut self, text: &str) -> Self {
        Self(scan(text).filter_map(|id| self.0.remove_entry(&id)).collect())
    }

    pub(super) fn sorted(&self) -> Vec<(PieceId, &str)> {
        let mut pieces: Vec<_> = self.0.iter().map(|(id, text)| (*id, text.as_ref())).collect();
        pieces.sort_unstable_by_key(|(id, _)| *id);
        pieces
    }
}

/// Every marker in `text`, in its full form or as `<<ccr:HASH>>`.
pub(super) fn scan(text: &str) -> impl Iterator<Item = PieceId> {
    text.match_indices(OPENING).filter_map(|(start, _)| Some(leading_marker(&text[start..])?.0))
}

/// The piece named by `text`, if it is one marker and nothing else.
pub(super) fn whole_marker(text: &str) -> Option<PieceId> {
    leading_marker(text).filter(|(_, rest)| rest.is_empty()).map(|(id, _)| id)
}

fn leading_marker(text: &str) -> Option<(PieceId, &str)> {
    let (digits, mut rest) = text.strip_prefix(OPENING)?.split_at_checked(2 * PieceId::BYTES)?;
    if let Some(details) = rest.strip_prefix(',') {
        let after_kind =
            PieceKind::ALL.iter().find_map(|kind| details.strip_prefix(kind.name()))?;
        let size = after_kind.strip_prefix(',')?;
        rest = size.trim_start_matches(|character: char| character.is_ascii_digit());
        if rest.len() == size.len() {
            return None;
        }
    }
    Some((PieceId::from_hex(digits)?, rest.strip_prefix(CLOSING)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_the_start_of_the_sha256_with_the_kind_and_size() {
        let marker = Marker::new(PieceKind::Context, "abc");
        assert_eq!(marker.to_string(), "<<ccr:ba7816bf8f01cfea414140de,ctx,3>>");
    }

    #[test]
    fn the_scanner_takes_both_forms_and_nothing_else() {
        let hash = "00a816bf8f01cfea414140de";
        let check = |template: &str| {
            let text = template.replace('H', hash);
            scan(&text).map(|id| id.to_string()).collect::<Vec<_>>()
        };
        assert_eq!(check("a <<ccr:H>> b <<<ccr:H,rows,12>>>"), [hash, hash]);
        for near_miss in ["<<ccr:H", "<<ccr:H0>>", "<<ccr:H,row,1>>", "<<ccr:H,str,>>", "<<ccr:é>>"]
        {
            assert_eq!(check(near_miss), [""; 0], "{near_miss}");
        }
        assert!(hash.to_uppercase().parse::<PieceId>().is_err());
        assert!(hash.replacen('0', "+", 1).parse::<PieceId>().is_err());
    }
}
