//! Setting an agent's client up to use reckon, and undoing that.

mod clients;
mod json_settings;
mod toml_settings;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use serde::Serialize;

pub(crate) use self::clients::Client;
use self::clients::{Entries, SettingsFile};
use super::files;
use crate::error::{CliError, CliResult};

const SCHEMA_VERSION: u32 = 1;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Request {
    pub(crate) client: Client,
    pub(crate) scope: Scope,
    pub(crate) goal: Goal,
    pub(crate) is_dry_run: bool,
}

/// Whose settings to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Project,
    User,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Add { replaces_output: bool },
    Remove,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Initialised {
    schema_version: u32,
    pub(crate) dry_run: bool,
    pub(crate) files: Vec<Written>,
    /// What the user must still do.
    pub(crate) next_steps: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Written {
    pub(crate) path: PathBuf,
    pub(crate) action: Action,
    /// What reckon keeps in the file, in words.
    pub(crate) holds: String,
    /// `None` if no file is left.
    #[serde(skip)]
    text: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Action {
    Create,
    Update,
    Delete,
    Keep,
}

/// Works out every file before it writes any, so that one which cannot be read leaves all as they were.
pub(crate) fn run(request: Request, root: &Path) -> CliResult<Initialised> {
    let settings = request.client.settings(request.scope, root)?;
    let planned = settings.iter().map(|file| plan(file, request, root));
    let files = planned.collect::<CliResult<Vec<_>>>()?;
    for file in files.iter().filter(|it| it.action != Action::Keep && !request.is_dry_run) {
        write(file).map_err(|error| CliError::io("write", &file.path, &error))?;
    }
    let mut next_steps = Vec::new();
    if request.goal != Goal::Remove {
        next_steps.extend(
            (!is_on_path()).then(|| "Put reckon on the PATH that the client has.".to_owned()),
        );
        next_steps.extend(request.client.next_steps(request.scope).iter().map(|&it| it.to_owned()));
    }
    Ok(Initialised {
        schema_version: SCHEMA_VERSION,
        dry_run: request.is_dry_run,
        files,
        next_steps,
    })
}

fn plan(file: &SettingsFile, request: Request, root: &Path) -> CliResult<Written> {
    let path = &file.path;
    // A link in a cloned project could lead to any file of the user's.
    let mut steps = path.ancestors().take_while(|it| *it != root);
    if request.scope == Scope::Project && steps.any(Path::is_symlink) {
        let message = format!("{} is behind a symbolic link", path.display());
        return Err(CliError::new("path-refused", message, "Replace the link, or give --user."));
    }
    let old = match fs::read_to_string(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.map_err(|error| CliError::io("read", path, &error))?),
    };
    let whole = old.as_deref().unwrap_or_default();
    let (mark, body) = whole.split_at(whole.len() - whole.trim_start_matches('\u{feff}').len());
    let edited = match &file.entries {
        Entries::Json(entries) => json_settings::edit(body, entries, request.goal),
        Entries::TomlServer => toml_settings::edit(body, request.goal),
    };
    let edited = edited.map_err(|cause| {
        let message = format!("cannot use {}: {cause}", path.display());
        CliError::new(
            "invalid-settings",
            message,
            "Mend the file and try again. Nothing was changed.",
        )
    })?;
    let is_bare = matches!(edited.split_whitespace().collect::<String>().as_str(), "" | "{}");
    let action = match (&old, is_bare) {
        _ if edited == body => Action::Keep,
        (None, true) => Action::Keep,
        (None, false) => Action::Create,
        (Some(_), true) => Action::Delete,
        (Some(_), false) => Action::Update,
    };
    let text = (!is_bare).then(|| format!("{mark}{edited}"));
    Ok(Written { path: path.clone(), action, holds: file.entries.description(), text })
}

/// The file appears whole or not at all, and keeps its permissions and any link that leads to it.
fn write(file: &Written) -> io::Result<()> {
    let path = file.path.canonicalize().unwrap_or_else(|_| file.path.clone());
    let folder = files::folder_of(&path);
    let Some(text) = &file.text else {
        fs::remove_file(&path)?;
        // This fails, as it should, unless the folder is now empty.
        let _ = fs::remove_dir(folder);
        return Ok(());
    };
    fs::create_dir_all(folder)?;
    let mut temporary =
        tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(metadata) = fs::metadata(&path) {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    io::Write::write_all(&mut temporary, text.as_bytes())?;
    temporary.persist(&path).map(drop).map_err(|failure| failure.error)
}

fn is_on_path() -> bool {
    let program = format!("reckon{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|it| it.join(&program).is_file())
}
