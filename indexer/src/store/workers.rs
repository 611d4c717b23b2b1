//! Works on files in parallel, while the calling thread stores the results and reports progress.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use super::{Phase, Progress, Result};
use crate::error::IndexError;

/// Extraction and linking recurse to bounded depths, which this holds with room to spare.
const STACK_BYTES: usize = 64 << 20;
const MAX_WAITING_RESULTS: usize = 256;

pub(super) fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    (phase, progress): (Phase, &dyn Progress),
    work: impl Fn(&T) -> Result<R> + Sync,
    mut keep: impl FnMut(R) -> Result<()>,
) -> Result<()> {
    let next = AtomicUsize::new(0);
    let threads =
        if items.len() > 1 { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(MAX_WAITING_RESULTS);
        for _ in 0..threads.min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            // A worker stops when nobody is left to receive.
            let worker = move || {
                let mut mine =
                    std::iter::from_fn(|| items.get(next.fetch_add(1, Ordering::Relaxed)));
                mine.all(|item| sender.send(work(item)).is_ok())
            };
            let spawned =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker);
            spawned
                .map_err(|error| IndexError::Storage(format!("cannot start a thread: {error}")))?;
        }
        drop(sender);
        for (done, result) in (1..).zip(results) {
            keep(result?)?;
            progress.advance(phase, done, items.len());
            if progress.is_cancelled() {
                return Err(IndexError::Cancelled);
            }
        }
        Ok(())
    })
}
