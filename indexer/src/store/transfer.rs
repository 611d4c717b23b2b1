//! Exports: the line `reckon-index 1`, then the format of the facts, the facts, and a checksum.
//!
//! An export holds no path and no edge. It saves the parsing, which is most of the work, and so it
//! serves any clone or commit that shares some files.

use std::io::{self, Read};

use super::seal::{seal, unseal};
use super::{Database, FORMAT, Result, StoredFacts};
use crate::error::IndexError;

const MAGIC: &[u8] = b"reckon-index ";
const VERSION: &[u8] = b"1\n";
const MAX_EXPORT_BYTES: u64 = 4 << 30;

pub(crate) fn export(database: &Database) -> Result<Vec<u8>> {
    Ok([MAGIC, VERSION, &seal(&(FORMAT, database.facts_in_use()?))?].concat())
}

/// Whether a file starts as an export does, even one that was cut off.
pub(crate) fn is_export(file: impl Read) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(MAGIC.len() as u64).read_to_end(&mut start)?;
    Ok(MAGIC.starts_with(&start))
}

/// The facts of a whole, undamaged export. Those of another format are of no use, so their files will be parsed.
pub(crate) fn read(mut export: impl Read) -> Result<Vec<StoredFacts>> {
    let refused = |reason: &str| IndexError::BadExport(reason.to_owned());
    let mut next = |count: u64| {
        let mut bytes = Vec::new();
        export
            .by_ref()
            .take(count)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
            .map_err(|error| refused(&error.to_string()))
    };
    if next(MAGIC.len() as u64)? != MAGIC {
        return Err(refused("the file is not an export of reckon"));
    }
    if next(VERSION.len() as u64)? != VERSION {
        return Err(refused("the export is damaged, or a newer reckon wrote it"));
    }
    let (format, facts): (u32, _) = unseal(&next(MAX_EXPORT_BYTES)?)
        .map_err(|_| refused("the export is damaged or cut off"))?;
    Ok(if format == FORMAT { facts } else { Vec::new() })
}
