//! What the folds may do. The caller builds these values: no fold reads a configuration file.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use regex::{RegexSet, RegexSetBuilder};

/// The settings of every fold. The default drops no row and ranks no hunk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// A string cell whose JSON literal is longer than this goes behind a marker.
    pub long_cell_bytes: usize,
    /// The shortest run of identical lines that may be collapsed.
    pub repeat_min: usize,
    /// Print unambiguous string cells without their quotes.
    pub bare_strings: bool,
    /// Also fold the lists that are members of a top-level object.
    pub wrapped_lists: bool,
    /// Files whose hunks go behind a marker.
    pub noise: PathPatterns,
    /// How to rank a long patch, if at all.
    pub rank: Option<RankSettings>,
    /// How to sample an oversized list, if at all.
    pub crush: Option<CrushSettings>,
}

/// Which files, hunks and context lines of a long patch stay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RankSettings {
    /// A patch of at most this many lines, after noise removal, is not ranked.
    pub passthrough_lines: usize,
    /// Files to keep. Zero turns ranking off.
    pub max_files: usize,
    /// Hunks to keep in each file. Zero turns ranking off.
    pub max_hunks_per_file: usize,
    /// Unchanged lines to keep on each side of a change. Zero keeps them all.
    pub context_lines: usize,
    /// A hunk with a changed line that matches outranks any hunk without one.
    pub priority: LinePatterns,
}

/// Which rows of an oversized list stay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CrushSettings {
    /// The fewest objects worth sampling. Zero turns crushing off.
    pub min_items: usize,
    /// A list whose best lossless form fits in this many bytes is left whole.
    pub size_threshold_bytes: usize,
    /// Ordinary rows to keep; unusual ones come on top. Zero turns crushing off.
    pub max_kept: usize,
    /// The share of `max_kept` taken from the start.
    pub first_fraction: f64,
    /// The share of `max_kept` taken from the end.
    pub last_fraction: f64,
    /// Keep a row whose length, or a number in it, is over this many deviations from the mean.
    pub variance_sigma: f64,
    /// Keep a row with a key found in under this share of the rows.
    pub structural_outlier_fraction: f64,
    /// Keep a row whose status is found in under this share of the rows that have one.
    pub rare_status_fraction: f64,
    /// Keys that may hold a status.
    pub status_fields: Vec<String>,
    /// Keep a row with a string value that matches.
    pub error_keywords: LinePatterns,
}

/// Globs. One with a `/` matches a whole path, any other the base name.
#[derive(Clone, Debug, Default)]
pub struct PathPatterns {
    whole: GlobSet,
    base_name: GlobSet,
}

/// Patterns that match anywhere in a text, in any case.
#[derive(Clone, Debug, Default)]
pub struct LinePatterns(RegexSet);

/// A glob or regular expression that does not compile.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(String);

impl Default for Settings {
    fn default() -> Self {
        Self {
            long_cell_bytes: 200,
            repeat_min: 3,
            bare_strings: false,
            wrapped_lists: false,
            noise: PathPatterns::default(),
            rank: None,
            crush: None,
        }
    }
}

impl Default for RankSettings {
    fn default() -> Self {
        // Without a boundary, `fix` is in every `prefix`. An ASCII one is faster to match.
        let priority =
            ["error", r"(?-u:\b)(todo|fixme|bug|fix)", r"(?-u:\b)(security|auth|secret)"];
        Self {
            passthrough_lines: 50,
            max_files: 20,
            max_hunks_per_file: 10,
            context_lines: 2,
            priority: LinePatterns::regexes(&priority).expect("the built-in patterns compile"),
        }
    }
}

impl Default for CrushSettings {
    fn default() -> Self {
        Self {
            min_items: 5,
            size_threshold_bytes: 8192,
            max_kept: 10,
            first_fraction: 0.3,
            last_fraction: 0.15,
            variance_sigma: 2.0,
            structural_outlier_fraction: 0.2,
            rare_status_fraction: 0.2,
            status_fields: vec!["status".to_owned()],
            error_keywords: LinePatterns::words(&["error", "failed", "panic", "fatal", "critical"])
                .expect("the built-in keywords compile"),
        }
    }
}

impl PathPatterns {
    /// Compiles `globs`, in which `*` stops at a `/` and `**` does not.
    pub fn new(globs: &[impl AsRef<str>]) -> Result<Self, PatternError> {
        let invalid = |error: globset::Error| PatternError(error.to_string());
        let (mut whole, mut base_name) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        for glob in globs.iter().map(AsRef::as_ref) {
            let set = if glob.contains('/') { &mut whole } else { &mut base_name };
            let mut builder = GlobBuilder::new(glob.trim_start_matches('/'));
            set.add(builder.literal_separator(true).build().map_err(invalid)?);
        }
        Ok(Self {
            whole: whole.build().map_err(invalid)?,
            base_name: base_name.build().map_err(invalid)?,
        })
    }

    pub(super) fn matches(&self, path: &str) -> bool {
        let base_name = path.rsplit('/').next().unwrap_or(path);
        self.whole.is_match(path) || self.base_name.is_match(base_name)
    }
}

impl LinePatterns {
    /// Compiles regular expressions.
    pub fn regexes(patterns: &[impl AsRef<str>]) -> Result<Self, PatternError> {
        let set = RegexSetBuilder::new(patterns).case_insensitive(true).build();
        set.map(Self).map_err(|error| PatternError(error.to_string()))
    }

    /// Matches any of `words` as a whole word.
    pub fn words(words: &[impl AsRef<str>]) -> Result<Self, PatternError> {
        let words = words.iter().map(AsRef::as_ref).filter(|word| !word.is_empty());
        let alternatives = words.map(regex::escape).collect::<Vec<_>>().join("|");
        if alternatives.is_empty() {
            return Ok(Self::default());
        }
        // A Unicode `\b` would take the regex engine off its fast path on any accented text.
        Self::regexes(&[format!(r"(?:^|\W)(?:{alternatives})(?:\W|$)")])
    }

    pub(super) fn matches(&self, text: &str) -> bool {
        self.0.is_match(text)
    }
}
