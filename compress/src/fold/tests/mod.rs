mod budget;
mod crush;
mod damaged;
mod invariants;
mod noise;
mod pieces;
mod rank;
mod repeat;
mod table;

use super::input::Input;
use super::marker::{self, Markers};
use super::*;

/// What a user sees, and the text behind each of its markers in order.
struct Folded {
    text: String,
    pieces: Vec<String>,
}

fn fold(input: &str, settings: &Settings) -> Folded {
    let parsed = Input::parse(input);
    let Some(Rendering { text, pieces }) = parsed.fold(settings, Markers::Allowed) else {
        return Folded { text: input.to_owned(), pieces: Vec::new() };
    };
    let pieces = marker::scan(&text).filter_map(|id| pieces.get(id)).map(str::to_owned).collect();
    Folded { text, pieces }
}

impl Folded {
    /// The text with `HASH` for each hash, so that a snapshot shows only what matters.
    fn shown(&self) -> String {
        let hashes = regex::Regex::new("<<ccr:[0-9a-f]{24}").unwrap();
        hashes.replace_all(&self.text, "<<ccr:HASH").into_owned()
    }
}

/// Every stage on, with limits so low that small inputs reach them.
fn eager() -> Settings {
    Settings {
        long_cell_bytes: 20,
        wrapped_lists: true,
        noise: PathPatterns::new(&["*.lock"]).unwrap(),
        rank: Some(RankSettings {
            passthrough_lines: 0,
            max_files: 2,
            max_hunks_per_file: 3,
            context_lines: 1,
            ..RankSettings::default()
        }),
        crush: Some(CrushSettings { size_threshold_bytes: 0, max_kept: 3, ..Default::default() }),
        ..Settings::default()
    }
}

/// A git patch of one file. Each hunk is given as its body; they start 100 lines apart.
fn patch(path: &str, hunks: &[impl AsRef<str>]) -> String {
    let mut text = format!(
        "diff --git a/{path} b/{path}\nindex 1a2b3c4..5d6e7f8 100644\n--- a/{path}\n+++ b/{path}\n"
    );
    for (index, body) in hunks.iter().map(AsRef::as_ref).enumerate() {
        let count = |sign| body.lines().filter(|line| line.starts_with([' ', sign])).count();
        let start = 100 * index + 1;
        text += &format!("@@ -{start},{} +{start},{} @@ fn f()\n{body}", count('-'), count('+'));
    }
    text
}

/// Numbered lines, each long enough that two of them outweigh a marker.
fn long_lines(prefix: &str, count: usize) -> String {
    (1..=count).map(|number| format!("{prefix} {number} {}\n", ".".repeat(60))).collect()
}

fn array(rows: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", rows.into_iter().collect::<Vec<_>>().join(","))
}
