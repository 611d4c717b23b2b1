//! Stored values carry a checksum, since SQLite does not notice damage inside a blob.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::Result;
use crate::error::IndexError;

pub(super) fn seal(value: &impl Serialize) -> Result<Vec<u8>> {
    let mut bytes = postcard::to_stdvec(value)?;
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    Ok(bytes)
}

pub(super) fn unseal<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    match bytes.split_last_chunk() {
        Some((body, checksum)) if xxh3_64(body).to_le_bytes() == *checksum => {
            Ok(postcard::from_bytes(body)?)
        }
        _ => Err(mismatch()),
    }
}

pub(super) fn mismatch() -> IndexError {
    IndexError::Damaged("a checksum does not match".to_owned())
}
