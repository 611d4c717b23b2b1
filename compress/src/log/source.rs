//! Input as it was given, within a size limit.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

const MIB: u64 = 1 << 20;

/// The most input that is accepted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct InputLimit(u64);

impl InputLimit {
    /// 16 MiB.
    pub const DEFAULT: Self = Self(16 * MIB);
    /// 64 MiB, the most that can be asked for.
    pub const MAX: Self = Self(64 * MIB);

    /// A limit from one byte to [`InputLimit::MAX`].
    pub fn new(bytes: u64) -> Result<Self, InputError> {
        if (1..=Self::MAX.0).contains(&bytes) { Ok(Self(bytes)) } else { Err(InputError::BadLimit) }
    }

    /// The limit in bytes.
    pub const fn bytes(self) -> u64 {
        self.0
    }
}

/// A piece of a process's output. It may end anywhere, even inside a word.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Where the process wrote it.
    pub stream: Stream,
    /// What it wrote.
    pub text: String,
}

/// An output stream of a process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stream {
    /// Standard output.
    Stdout,
    /// Standard error.
    Stderr,
}

/// The bytes of a log, in any encoding. This is what is hashed and retained.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Source(Vec<u8>);

impl Source {
    /// Takes bytes that are in memory already.
    pub fn new(bytes: impl Into<Vec<u8>>, limit: InputLimit) -> Result<Self, InputError> {
        let bytes = bytes.into();
        if bytes.len() as u64 > limit.0 {
            Err(InputError::TooLarge { limit })
        } else {
            Ok(Self(bytes))
        }
    }

    /// Reads to the end, or gives up one byte past the limit.
    pub fn read(reader: impl Read, limit: InputLimit) -> Result<Self, InputError> {
        // Pages that are reserved but never written cost nothing, and spare the copies of growing.
        let mut bytes = Vec::with_capacity(limit.0 as usize + 1);
        reader.take(limit.0 + 1).read_to_end(&mut bytes).map_err(InputError::Unreadable)?;
        Self::new(bytes, limit)
    }

    /// Joins events in their order, as `2>&1` would have.
    pub fn from_events(
        events: impl IntoIterator<Item = Event>,
        limit: InputLimit,
    ) -> Result<Self, InputError> {
        Self::new(events.into_iter().map(|event| event.text).collect::<String>(), limit)
    }

    /// Reads events as JSON Lines. The limit applies to the JSON.
    pub fn read_events(reader: impl Read, limit: InputLimit) -> Result<Self, InputError> {
        let json = Self::read(reader, limit)?;
        let (json, ..) = encoding_rs::UTF_8.decode(json.bytes());
        let events: Result<Vec<Event>, _> =
            serde_json::Deserializer::from_str(&json).into_iter().collect();
        Self::from_events(events.map_err(InputError::BadEvent)?, limit)
    }

    /// Whether it starts like an archive or a program. Text with a NUL must be marked as UTF-16.
    pub fn is_binary(&self) -> bool {
        encoding_rs::Encoding::for_bom(&self.0).is_none()
            && self.0.iter().take(512).any(|&byte| byte == 0)
    }

    /// The bytes as given.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Why input was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message says it")]
pub enum InputError {
    #[error("the input is larger than the limit of {} bytes", limit.0)]
    TooLarge { limit: InputLimit },
    #[error("the input limit must be from 1 to {} bytes", InputLimit::MAX.0)]
    BadLimit,
    #[error("cannot read the input: {0}")]
    Unreadable(io::Error),
    #[error("not a valid event: {0}")]
    BadEvent(serde_json::Error),
    #[error("lines {start} to {end} are not in this log, which has {lines}")]
    BadRange { start: u32, end: u32, lines: u32 },
    #[error("cannot unpack the input: {0}")]
    BadArchive(io::Error),
    #[error("the input holds no log and no test report")]
    NoLogs,
    #[error("the input holds more than {} files", super::intake::MAX_MEMBERS)]
    TooManyFiles,
    #[error("the next character does not fit in so few bytes")]
    NoRoom,
}

impl InputError {
    /// A stable name for programs.
    pub fn code(&self) -> &'static str {
        match self {
            Self::TooLarge { .. } => "input-too-large",
            Self::BadLimit => "invalid-limit",
            Self::Unreadable(_) => "unreadable-input",
            Self::BadEvent(_) => "invalid-event",
            Self::BadRange { .. } => "invalid-range",
            Self::BadArchive(_) => "invalid-archive",
            Self::NoLogs => "no-logs",
            Self::TooManyFiles => "too-many-files",
            Self::NoRoom => "budget-too-small",
        }
    }

    /// The next step for the user.
    pub fn hint(&self) -> String {
        match self {
            Self::TooLarge { limit } if *limit != InputLimit::MAX => format!(
                "pass --any-size to keep what matters of it, or raise --max-input-bytes, up to {}",
                InputLimit::MAX.0
            ),
            Self::TooLarge { .. } | Self::BadLimit => {
                "for a larger log, pass --any-size; a zip file this large must be unpacked first"
                    .into()
            }
            Self::Unreadable(_) => "give the path of a log file, or `-` for standard input".into(),
            Self::BadEvent(_) => {
                r#"write one {"stream":"stdout"|"stderr","text":"..."} a line"#.into()
            }
            Self::BadRange { start, lines, .. } if start > lines => {
                "start at a line that the log has, or check its id with `reckon compress list`"
                    .into()
            }
            Self::BadRange { .. } => "lines count from 1, and the start comes first".into(),
            Self::BadArchive(_) => "download it again, or unpack it and name the folder".into(),
            Self::NoLogs => {
                "name the files: only .log, .txt, .out, .err, .tap, .xml and .trx are sought".into()
            }
            Self::TooManyFiles => "name the folder that holds only the logs or reports".into(),
            Self::NoRoom => "allow at least 4 bytes".into(),
        }
    }

    pub(super) fn in_archive(self) -> Self {
        match self {
            Self::Unreadable(error) => Self::BadArchive(error),
            error => error,
        }
    }
}
