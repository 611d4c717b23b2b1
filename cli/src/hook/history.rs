//! The last failing run of each command, kept under a cap.

use std::path::Path;

use reckon_compress::log::compare::{State, compare};
use reckon_compress::log::{Adapter, InputLimit, Log, Source, analyze};
use reckon_compress::store::{ContentId, Retention};

use super::Failed;
use super::command::Command;
use crate::operations::retained::hook_store;

const MAX_BYTES: u64 = 32 << 20;
const MAX_AGE: std::time::Duration = std::time::Duration::from_hours(7 * 24);

/// After a run that passed, the next failure has nothing to be compared with.
pub(super) fn forget(command: &Command, root: &Path) {
    let _ = hook_store(root).set_label(&command.key, None);
}

/// Retains the log if it can, and words what changed since the command last failed.
pub(super) fn record(command: &Command, failed: &Failed) -> (Option<ContentId>, Option<String>) {
    // Outside a repository, nobody would expect a folder of ours.
    if !failed.root.join(".git").exists() {
        return (None, None);
    }
    let store = hook_store(&failed.root);
    let earlier = store.labelled(&command.key).and_then(|id| store.get(&id).ok());
    let earlier = earlier.and_then(|bytes| Source::new(bytes, InputLimit::MAX).ok());
    let id = store.put(failed.output.source.bytes()).ok();
    let mut retention = Retention::default();
    (retention.max_total_bytes, retention.max_age) = (Some(MAX_BYTES), Some(MAX_AGE));
    // A full disk costs the comparison, not the answer.
    let _ = store.set_label(&command.key, id.as_ref()).and_then(|()| store.prune(retention));
    (id, earlier.and_then(|earlier| since(&earlier, failed)))
}

fn since(earlier: &Source, failed: &Failed) -> Option<String> {
    let earlier = analyze(&Log::new(earlier), Adapter::Auto);
    let found = compare(&failed.analysis, &failed.exit(), &earlier);
    let new = found.count(State::New);
    let counts = [
        (new, "new"),
        (found.states.len() - new, "failing as before"),
        (found.fixed.len(), "fixed"),
    ];
    let told = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"));
    let told = told.reduce(|line, part| line + ", " + &part)?;
    Some(format!("Since the last run of this command: {told}."))
}
