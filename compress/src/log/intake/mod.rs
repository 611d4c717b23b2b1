//! Makes one [`Source`] of whatever was given: several files, archives, or more than the limit.

mod members;
mod sieve;
#[cfg(test)]
mod tests;

use std::io::{self, BufReader, Cursor, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use zip::ZipArchive;

pub use members::{Member, logs_among};

use super::adapter::test_report;
use super::text::{FILE_MARK, INTERRUPTED_MARK};
use super::{InputError, InputLimit, Source};
use sieve::Sieve;

/// A folder or an archive may list this many entries.
pub const MAX_MEMBERS: usize = 50_000;
/// A file is told by this many of its first bytes.
const HEAD_BYTES: u64 = 4096;
/// A CI service zips artifacts that are packed already. Deeper than this lies only mischief.
const MAX_NESTING: usize = 3;
const GZIP: &[u8] = b"\x1f\x8b\x08";
const ZIP: &[u8] = b"PK\x03\x04";

/// What becomes of input beyond the limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Oversize {
    #[default]
    Refuse,
    /// Its start, its end and the lines around its errors are kept.
    Sieve,
}

/// How a file came to be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin<'a> {
    /// It is the whole input, and stays as it is.
    Alone,
    /// The user gave several, and this one by this name.
    Named(&'a str),
    /// It lay in a folder or an archive, and is passed over unless it is text or a test report.
    Found(&'a str),
}

/// The input so far.
pub struct Intake {
    limit: InputLimit,
    oversize: Oversize,
    /// The input, while it is within the limit.
    whole: Vec<u8>,
    sieve: Option<Sieve>,
    files: usize,
    /// How many files were opened, kept or not.
    opened: usize,
}

impl Intake {
    pub fn new(limit: InputLimit, oversize: Oversize) -> Self {
        // Pages that are reserved but never written cost nothing, and spare the copies of growing.
        let whole = Vec::with_capacity(limit.bytes() as usize + 1);
        Self { limit, oversize, whole, sieve: None, files: 0, opened: 0 }
    }

    /// Adds a log, or the logs in a gzip or zip file.
    pub fn add(&mut self, origin: Origin<'_>, reader: &mut dyn Read) -> Result<(), InputError> {
        self.add_nested(origin, reader, 0)
    }

    pub fn is_empty(&self) -> bool {
        self.files == 0
    }

    pub fn finish(self) -> Result<Source, InputError> {
        if self.is_empty() {
            return Err(InputError::NoLogs);
        }
        Source::new(self.sieve.map_or(self.whole, Sieve::finish), InputLimit::MAX)
    }

    fn add_nested(
        &mut self,
        origin: Origin<'_>,
        reader: &mut dyn Read,
        depth: usize,
    ) -> Result<(), InputError> {
        self.opened += 1;
        if self.opened > MAX_MEMBERS {
            return Err(InputError::TooManyFiles);
        }
        let mut head = Vec::new();
        reader.take(HEAD_BYTES).read_to_end(&mut head).map_err(InputError::Unreadable)?;
        // A terminal would be asked again after its end of input.
        let rest = reader.take(if head.len() as u64 == HEAD_BYTES { u64::MAX } else { 0 });
        let mut reader = head.as_slice().chain(rest);
        if depth < MAX_NESTING && head.starts_with(GZIP) {
            let added = self.add_nested(origin, &mut MultiGzDecoder::new(reader), depth + 1);
            return added.map_err(InputError::in_archive);
        } else if depth < MAX_NESTING && head.starts_with(ZIP) {
            return self.add_zip(origin, &mut reader, depth + 1).map_err(InputError::in_archive);
        }
        match origin {
            Origin::Found(name) if !is_log(name, &head) => return Ok(()),
            Origin::Alone => self.pour(&mut reader)?,
            Origin::Named(name) | Origin::Found(name) => {
                let is_mid_line =
                    self.sieve.is_none() && self.whole.last().is_some_and(|&it| it != b'\n');
                let name = name.replace(char::is_control, " ");
                let heading = format!("{}{FILE_MARK}{name}\n", if is_mid_line { "\n" } else { "" });
                self.pour(&mut heading.as_bytes().chain(as_utf8(reader)))?;
            }
        }
        self.files += 1;
        Ok(())
    }

    /// A zip file is read from its end, so it is held in memory.
    fn add_zip(
        &mut self,
        origin: Origin<'_>,
        reader: &mut dyn Read,
        depth: usize,
    ) -> Result<(), InputError> {
        let limit = if self.oversize == Oversize::Sieve { InputLimit::MAX } else { self.limit };
        let packed = Source::read(reader, limit)?;
        let unreadable = |error| InputError::Unreadable(io::Error::from(error));
        let mut archive = ZipArchive::new(Cursor::new(packed.bytes())).map_err(unreadable)?;
        if archive.len() > MAX_MEMBERS {
            return Err(InputError::TooManyFiles);
        }
        let paths: Vec<String> = archive
            .file_names()
            .map(|it| Ok(it?.into()))
            .collect::<Result<_, _>>()
            .map_err(unreadable)?;
        for Member { index, name } in logs_among(&paths) {
            let name = match origin {
                Origin::Alone => name,
                Origin::Named(archive) | Origin::Found(archive) => format!("{archive}/{name}"),
            };
            let mut member = archive.by_index(index).map_err(unreadable)?;
            self.add_nested(Origin::Found(&name), &mut member, depth)?;
        }
        Ok(())
    }

    fn pour(&mut self, reader: &mut dyn Read) -> Result<(), InputError> {
        if let Some(sieve) = &mut self.sieve {
            return sieve.pour(BufReader::new(reader)).map_err(InputError::Unreadable);
        }
        let room = self.limit.bytes() - self.whole.len() as u64;
        let read = reader.take(room + 1).read_to_end(&mut self.whole);
        if read.map_err(InputError::Unreadable)? as u64 <= room {
            return Ok(());
        } else if self.oversize == Oversize::Refuse {
            return Err(InputError::TooLarge { limit: self.limit });
        }
        let everything = as_utf8(Cursor::new(mem::take(&mut self.whole)).chain(reader));
        let sieve = self.sieve.insert(Sieve::new(self.limit.bytes() as usize));
        sieve.pour(BufReader::with_capacity(1 << 16, everything)).map_err(InputError::Unreadable)
    }
}

impl Source {
    /// The same input, ended by a line which says that its reader was interrupted.
    #[doc(hidden)]
    pub fn interrupted(&self) -> Result<Self, InputError> {
        let (text, ..) = encoding_rs::UTF_8.decode(self.bytes());
        let text = text.strip_suffix('\n').unwrap_or(&text);
        Self::new(format!("{text}\n{INTERRUPTED_MARK}\n"), InputLimit::MAX)
    }
}

fn as_utf8(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().strip_bom(true).utf8_passthru(true).build(reader)
}

fn is_log(name: &str, head: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(head);
    let is_xml = name.trim_end_matches(".gz").ends_with(".xml");
    !text.is_empty() && !text.contains('\0') && (!is_xml || test_report::is_report(&text))
}
