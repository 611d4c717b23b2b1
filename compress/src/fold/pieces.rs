//! Keeps the text behind markers under `.reckon/`.
//!
//! A piece is normally one file of the store. Creating a file costs as much as folding many
//! kilobytes, so a rendering with very many pieces stores them joined in one pack instead, with a
//! table of contents: the format's name and the pack's id on a line, then `HASH START END` for each
//! piece.

use std::path::Path;
use std::time::Duration;

use super::FoldError;
use super::marker::{PieceId, Pieces};
use crate::store::{ContentId, Retention, Store, StoreError};

const MAX_LOOSE_PIECES: usize = 128;
/// A table of contents that starts otherwise is a later version's, and is passed over.
const PACK_FORMAT: &str = "pack-v1 ";

/// Where markers are resolved. Nothing is created before a marker is printed.
#[derive(Clone, Debug)]
pub struct PieceStore {
    pieces: Store,
    contents: Store,
    max_age: Option<Duration>,
}

impl PieceStore {
    /// The store in `root/.reckon/`, which keeps everything.
    pub fn new(root: &Path) -> Self {
        let (pieces, contents) = (Store::new(root, "pieces"), Store::new(root, "piece-packs"));
        Self { pieces, contents, max_age: None }
    }

    /// Makes each write remove the pieces last written longer ago than `max_age`, if there is one.
    pub fn keeping(self, max_age: Option<Duration>) -> Self {
        Self { max_age, ..self }
    }

    /// The exact text behind a marker or its 24 hex digits, checked against that hash.
    pub fn get(&self, marker: &str) -> Result<String, FoldError> {
        let id: PieceId = marker.parse()?;
        let loose = self.pieces.find(&id.to_string()).and_then(|found| self.pieces.get(&found));
        let bytes = match unless_missing(loose)? {
            Some(bytes) => Some(bytes),
            None => self.get_packed(id)?,
        };
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        text.ok_or_else(|| FoldError::UnknownId { id: id.to_string() })
    }

    pub(super) fn put(&self, pieces: &Pieces<'_>) -> Result<(), StoreError> {
        let pieces = pieces.sorted();
        if pieces.is_empty() {
            return Ok(());
        }
        // Pruning comes first, so that it can never take what is about to be printed.
        if self.max_age.is_some() {
            let retention = Retention { max_age: self.max_age, ..Retention::default() };
            self.contents.prune(retention)?;
            self.pieces.prune(retention)?;
        }
        if pieces.len() > MAX_LOOSE_PIECES {
            return self.put_packed(&pieces);
        }
        pieces.iter().try_for_each(|(_, text)| self.pieces.put(text.as_bytes()).map(drop))
    }

    fn put_packed(&self, pieces: &[(PieceId, &str)]) -> Result<(), StoreError> {
        let mut pack = String::with_capacity(pieces.iter().map(|(_, text)| text.len()).sum());
        let mut contents = String::new();
        for (id, text) in pieces {
            contents += &format!("{id} {} {}\n", pack.len(), pack.len() + text.len());
            pack += text;
        }
        let pack_id = self.pieces.put(pack.as_bytes())?;
        self.contents.put(format!("{PACK_FORMAT}{pack_id}\n{contents}").as_bytes()).map(drop)
    }

    /// One damaged pack must not hide the others, so its error is kept for last.
    fn get_packed(&self, id: PieceId) -> Result<Option<Vec<u8>>, StoreError> {
        let mut outcome = Ok(None);
        for entry in self.contents.list()? {
            match unless_missing(self.get_from_pack(&entry.id, id)).map(Option::flatten) {
                Ok(Some(piece)) => return Ok(Some(piece)),
                Ok(None) => {}
                Err(error) => outcome = Err(error),
            }
        }
        outcome
    }

    fn get_from_pack(
        &self,
        contents: &ContentId,
        id: PieceId,
    ) -> Result<Option<Vec<u8>>, StoreError> {
        let contents = self.contents.get(contents)?;
        let Some((pack_id, start, end)) = look_up(&String::from_utf8_lossy(&contents), id) else {
            return Ok(None);
        };
        let pack = self.pieces.get(&pack_id)?;
        Ok(pack.get(start..end).filter(|piece| PieceId::of(piece) == id).map(<[u8]>::to_vec))
    }
}

fn look_up(contents: &str, id: PieceId) -> Option<(ContentId, usize, usize)> {
    let contents = contents.strip_prefix(PACK_FORMAT)?;
    let (_, after_id) = contents.split_once(&format!("\n{id} "))?;
    let (start, end) = after_id.lines().next()?.split_once(' ')?;
    Some((contents.lines().next()?.parse().ok()?, start.parse().ok()?, end.parse().ok()?))
}

fn unless_missing<T>(result: Result<T, StoreError>) -> Result<Option<T>, StoreError> {
    match result {
        Err(StoreError::NotFound { .. }) => Ok(None),
        result => result.map(Some),
    }
}
