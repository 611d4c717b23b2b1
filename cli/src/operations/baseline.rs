//! Finding the earlier run that a run is compared with.

use std::path::{Path, PathBuf};

use reckon_compress::log::intake::Oversize;
use reckon_compress::log::{InputLimit, Source};
use reckon_compress::store::{ContentId, Store};

use super::input::{Bounds, Input};
use super::retained;
use crate::error::{CliError, CliResult, NextStep};

const LAST: &str = "last";

/// Where the earlier run is.
#[derive(Debug)]
pub(crate) enum Baseline {
    Read(Source),
    /// The log that was retained before the one in hand.
    Last,
}

impl Baseline {
    /// A file of that name wins over an id. `as_input` says which files may be opened.
    pub(crate) fn named(
        name: &Path,
        as_input: fn(PathBuf) -> Input,
        root: &Path,
    ) -> CliResult<Self> {
        let is_id = |text: &&str| text.len() >= 4 && text.bytes().all(|it| it.is_ascii_hexdigit());
        if name == Path::new(LAST) {
            Ok(Self::Last)
        } else if let Some(id) = name.to_str().filter(is_id).filter(|_| !name.exists()) {
            Ok(Self::Read(retained::load(Some(id), root)?.0))
        } else {
            let bounds = Bounds { limit: InputLimit::MAX, oversize: Oversize::Sieve };
            Ok(Self::Read(as_input(name.to_owned()).read_logs(bounds, root)?))
        }
    }

    /// Call it before `run` is retained.
    ///
    /// `last` passes over `run` itself, so that asking twice about one log gives one answer. If
    /// nothing else is retained, an earlier run printed just the same.
    pub(crate) fn read(self, run: &Source, root: &Path) -> CliResult<Source> {
        match self {
            Self::Read(source) => Ok(source),
            Self::Last => {
                let (own, entries) = (ContentId::of(run.bytes()), Store::logs(root).list()?);
                let entry = entries.iter().find(|entry| entry.id != own).or(entries.first());
                let entry = entry.ok_or_else(|| {
                    let hint = "Diagnose or compress the earlier run first, or name its file.";
                    CliError::new("no-baseline", "no earlier log is retained", hint)
                        .with_step(NextStep::RetainLog)
                })?;
                Ok(retained::load(Some(&entry.id.to_string()), root)?.0)
            }
        }
    }
}
