//! Settings from `reckon.toml`. This is the only place that reads the file.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use reckon_compress::directive;
use reckon_compress::fold::{CrushSettings, LinePatterns, PathPatterns, RankSettings, Settings};
use serde::Deserialize;

use crate::error::{CliError, CliResult};

const FILE_NAME: &str = "reckon.toml";
/// The commands that print through `print_list`.
const LIST_COMMANDS: [&str; 2] = ["compress-list", "index-edges"];
const MAX_FILE_BYTES: u64 = 1 << 20;
const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// The checked settings of one repository.
#[derive(Debug, Default)]
pub(crate) struct Config {
    pub(crate) output: Output,
    pub(crate) logs: Logs,
    pub(crate) directive: directive::Config,
}

/// The `[logs]` table.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Logs {
    /// The oldest retained logs are deleted until the rest fit in this size.
    pub(crate) max_total_bytes: Option<u64>,
}

/// The `[output]` table.
#[derive(Debug, Default)]
pub(crate) struct Output {
    pub(crate) compact_for_agents: bool,
    pub(crate) compact_commands: Vec<String>,
    /// How long the text behind a marker is kept. `None` is for ever.
    pub(crate) retrieve_max_age: Option<Duration>,
    folds: Settings,
    /// Given only where the file has the table, enabled or not.
    rank: Option<RankSettings>,
    crush: Option<CrushSettings>,
}

/// The lossy stages that a caller asks for on top of those that the file enables.
#[derive(Debug, Default, Clone, Copy)]
pub(crate) struct Stages {
    pub(crate) rank: bool,
    pub(crate) crush: bool,
}

impl Config {
    /// Reads `root/reckon.toml`. Without one, every setting has its default.
    pub(crate) fn load(root: &Path) -> CliResult<Self> {
        let path = root.join(FILE_NAME);
        let unreadable = |error| CliError::io("read", &path, &error);
        let metadata = match path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::default()),
            metadata => metadata.map_err(unreadable)?,
        };
        if !metadata.is_file() || metadata.len() > MAX_FILE_BYTES {
            let message = format!("{FILE_NAME} is not a regular file of at most 1 MiB");
            return Err(CliError::new("invalid-config", message, "Replace it, or remove it."));
        }
        let bytes = std::fs::read(&path).map_err(unreadable)?;
        Self::parse(str::from_utf8(&bytes).map_err(|_| {
            let message = format!("{FILE_NAME} is not UTF-8, which TOML requires");
            CliError::new("invalid-config", message, "Save it again as UTF-8.")
        })?)
    }

    fn parse(text: &str) -> CliResult<Self> {
        // The error's own display quotes the file, which could be a link to a private one.
        let describe = |error: &toml::de::Error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            format!("{} (line {})", error.message(), before.matches('\n').count() + 1)
        };
        let document =
            toml::Deserializer::parse(text).map_err(|error| invalid(&describe(&error)))?;
        let file: File = serde_path_to_error::deserialize(document)
            .map_err(|error| invalid_key(&error.path().to_string(), describe(error.inner())))?;
        Ok(Self { output: file.output.check()?, logs: file.logs, directive: file.directive })
    }
}

impl Output {
    pub(crate) fn folds(&self, stages: Stages) -> Settings {
        let mut folds = self.folds.clone();
        if stages.rank {
            folds.rank = Some(self.rank.clone().unwrap_or_default());
        }
        if stages.crush {
            folds.crush = Some(self.crush.clone().unwrap_or_default());
        }
        folds
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    output: OutputTable,
    logs: Logs,
    directive: directive::Config,
}

// In these tables, a missing key takes the library's default.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OutputTable {
    compact_for_agents: bool,
    compact_commands: Vec<String>,
    retrieve_keep_days: usize,
    long_cell_bytes: Option<usize>,
    repeat_min: Option<usize>,
    bare_strings: Option<bool>,
    wrapped_lists: Option<bool>,
    noise_patterns: Vec<String>,
    diff_rank: Option<RankTable>,
    crush: Option<CrushTable>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RankTable {
    enabled: bool,
    passthrough_lines: Option<usize>,
    max_files: Option<usize>,
    max_hunks_per_file: Option<usize>,
    context_lines: Option<usize>,
    priority_patterns: Option<Vec<String>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct CrushTable {
    enabled: bool,
    min_items: Option<usize>,
    size_threshold_bytes: Option<usize>,
    max_kept: Option<usize>,
    first_fraction: Option<f64>,
    last_fraction: Option<f64>,
    variance_sigma: Option<f64>,
    structural_outlier_fraction: Option<f64>,
    rare_status_fraction: Option<f64>,
    status_fields: Option<Vec<String>>,
    error_keywords: Option<Vec<String>>,
}

/// Copies the keys that a table has into the settings of the same names.
macro_rules! overlay {
    ($settings:ident, $table:ident: $($key:ident),+) => {$(
        if let Some(value) = $table.$key {
            $settings.$key = value;
        }
    )+};
}

impl OutputTable {
    fn check(self) -> CliResult<Output> {
        let is_unknown = |command: &&String| !LIST_COMMANDS.contains(&command.as_str());
        if let Some(command) = self.compact_commands.iter().find(is_unknown) {
            let known = LIST_COMMANDS.join("` or `");
            let problem = format!("unknown command {command:?}, expected `{known}`");
            return Err(invalid_key("output.compact_commands", problem));
        }
        let ranks = self.diff_rank.as_ref().is_some_and(|table| table.enabled);
        let crushes = self.crush.as_ref().is_some_and(|table| table.enabled);
        let rank = self.diff_rank.map(RankTable::check).transpose()?;
        let crush = self.crush.map(CrushTable::check).transpose()?;
        let mut folds = Settings::default();
        overlay!(folds, self: long_cell_bytes, repeat_min, bare_strings, wrapped_lists);
        folds.noise = PathPatterns::new(&self.noise_patterns)
            .map_err(|error| invalid_key("output.noise_patterns", error))?;
        folds.rank = rank.clone().filter(|_| ranks);
        folds.crush = crush.clone().filter(|_| crushes);
        let days = self.retrieve_keep_days as u64;
        Ok(Output {
            compact_for_agents: self.compact_for_agents,
            compact_commands: self.compact_commands,
            retrieve_max_age: (days > 0)
                .then(|| Duration::from_secs(days.saturating_mul(SECONDS_A_DAY))),
            folds,
            rank,
            crush,
        })
    }
}

impl RankTable {
    fn check(self) -> CliResult<RankSettings> {
        let mut rank = RankSettings::default();
        overlay!(rank, self: passthrough_lines, max_files, max_hunks_per_file, context_lines);
        if let Some(patterns) = self.priority_patterns {
            rank.priority = LinePatterns::regexes(&patterns)
                .map_err(|error| invalid_key("output.diff_rank.priority_patterns", error))?;
        }
        Ok(rank)
    }
}

impl CrushTable {
    fn check(self) -> CliResult<CrushSettings> {
        let mut crush = CrushSettings::default();
        overlay!(crush, self: min_items, size_threshold_bytes, max_kept, status_fields);
        overlay!(crush, self: first_fraction, last_fraction, variance_sigma);
        overlay!(crush, self: structural_outlier_fraction, rare_status_fraction);
        if let Some(words) = self.error_keywords {
            crush.error_keywords = LinePatterns::words(&words)
                .map_err(|error| invalid_key("output.crush.error_keywords", error))?;
        }
        let fractions = [
            ("first_fraction", crush.first_fraction),
            ("last_fraction", crush.last_fraction),
            ("structural_outlier_fraction", crush.structural_outlier_fraction),
            ("rare_status_fraction", crush.rare_status_fraction),
        ];
        let outside = fractions.iter().find(|(_, fraction)| !(0.0..=1.0).contains(fraction));
        let (key, problem) = match outside {
            Some((key, fraction)) => (*key, format!("{fraction} is not between 0 and 1")),
            None if crush.first_fraction + crush.last_fraction > 1.0 => {
                ("first_fraction", "together with last_fraction it is above 1".to_owned())
            }
            None if !(0.0..f64::INFINITY).contains(&crush.variance_sigma) => {
                ("variance_sigma", format!("{} is not a number from 0 up", crush.variance_sigma))
            }
            None => return Ok(crush),
        };
        Err(invalid_key(&format!("output.crush.{key}"), problem))
    }
}

fn invalid_key(key: &str, problem: impl std::fmt::Display) -> CliError {
    // serde names the Rust type where it means a count.
    let problem = problem
        .to_string()
        .replace("expected a nonzero usize", "expected a whole number from 1 up")
        .replace("expected u64", "expected a whole number from 0 up")
        .replace("expected usize", "expected a whole number from 0 up");
    invalid(&format!("{key}: {problem}"))
}

fn invalid(problem: &str) -> CliError {
    let hint = "Correct that setting, or remove it: every setting is optional.";
    CliError::new("invalid-config", format!("{FILE_NAME}: {problem}"), hint)
}
