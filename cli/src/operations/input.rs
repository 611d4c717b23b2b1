//! Reading the log, or other text, that an operation works on.

use std::io::Read;
use std::path::{Path, PathBuf};

use reckon_compress::log::intake::{self, Intake, Member, Origin, Oversize};
use reckon_compress::log::{Event, InputError, InputLimit, Source};
use walkdir::WalkDir;

use super::{files, pipe};
use crate::error::{CliError, CliResult};

/// Where the input is.
#[derive(Debug)]
pub(crate) enum Input {
    /// Files and folders anywhere, or `-` for standard input.
    Paths(Vec<PathBuf>),
    /// One such file, holding an event on each line.
    EventsFile(PathBuf),
    /// A file or folder that is refused unless it is inside the repository.
    InRepository(PathBuf),
    Text(String),
    Events(Vec<Event>),
}

/// How much input is taken.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bounds {
    pub(crate) limit: InputLimit,
    pub(crate) oversize: Oversize,
}

type Open<'a> = &'a dyn Fn(&Path) -> CliResult<Box<dyn Read>>;

impl Input {
    /// Reads logs and test reports, out of folders and archives too.
    pub(crate) fn read_logs(self, bounds: Bounds, root: &Path) -> CliResult<Source> {
        let mut intake = Intake::new(bounds.limit, bounds.oversize);
        match self {
            Self::Paths(paths) => {
                for path in &paths {
                    let name = (paths.len() > 1).then(|| path.to_string_lossy());
                    if path != Path::new("-") && path.is_dir() {
                        let lead = name.map(|it| format!("{}/", it.trim_end_matches('/')));
                        add_folder(&mut intake, path, &lead.unwrap_or_default(), &pipe::open)?;
                    } else {
                        let origin = name.as_deref().map_or(Origin::Alone, Origin::Named);
                        intake.add(origin, &mut pipe::open(path)?)?;
                    }
                }
            }
            Self::InRepository(path) => {
                let open = |path: &Path| Ok(Box::new(files::open_beneath(root, path)?) as _);
                // Not even the names in a folder behind a link are listed.
                let whole = root.join(files::beneath(root, &path)?);
                let has_link = whole.ancestors().take_while(|it| *it != root).any(Path::is_symlink);
                match whole.is_dir() && !has_link {
                    true => add_folder(&mut intake, &whole, "", &open)?,
                    false => intake.add(Origin::Alone, &mut open(&path)?)?,
                }
                if intake.is_empty() {
                    return Err(files::refusal(
                        root,
                        &path,
                        "not a regular file of text, and holds no log",
                    ));
                }
            }
            Self::Text(text) => intake.add(Origin::Alone, &mut text.as_bytes())?,
            events => return events.read(bounds.limit, root),
        }
        let source = intake.finish()?;
        Ok(if pipe::was_interrupted() { source.interrupted()? } else { source })
    }

    /// Reads one text as it is.
    pub(crate) fn read(self, limit: InputLimit, root: &Path) -> CliResult<Source> {
        Ok(match self {
            Self::Paths(_) => {
                return self.read_logs(Bounds { limit, oversize: Oversize::Refuse }, root);
            }
            Self::EventsFile(path) => Source::read_events(pipe::open(&path)?, limit)?,
            Self::InRepository(path) => Source::read(files::open_beneath(root, &path)?, limit)?,
            Self::Text(text) => Source::new(text, limit)?,
            Self::Events(events) => Source::from_events(events, limit)?,
        })
    }
}

/// Adds the logs in a folder, each by its path in it after `lead`.
fn add_folder(intake: &mut Intake, folder: &Path, lead: &str, open: Open<'_>) -> CliResult<()> {
    let found = files_under(folder)?;
    let relative = |file: &PathBuf| {
        file.strip_prefix(folder).unwrap_or(file).to_string_lossy().replace('\\', "/")
    };
    for Member { index, name } in intake::logs_among(&Vec::from_iter(found.iter().map(relative))) {
        intake.add(Origin::Found(&format!("{lead}{name}")), &mut open(&found[index])?)?;
    }
    Ok(())
}

/// The regular files, with no link followed and no hidden folder entered.
fn files_under(folder: &Path) -> CliResult<Vec<PathBuf>> {
    let is_visible = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut found = Vec::new();
    for (count, entry) in WalkDir::new(folder).into_iter().filter_entry(is_visible).enumerate() {
        let entry = entry.map_err(|error| CliError::io("read", folder, &error.into()))?;
        if count > intake::MAX_MEMBERS {
            return Err(InputError::TooManyFiles.into());
        } else if entry.file_type().is_file() {
            found.push(entry.into_path());
        }
    }
    Ok(found)
}
