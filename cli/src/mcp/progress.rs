//! Carries progress from an indexing thread to the client, and cancellation the other way.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use reckon_indexer::{Phase, Progress};
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};

const INTERVAL: Duration = Duration::from_millis(200);

pub(super) struct Reporter {
    updates: UnboundedSender<String>,
    last_update: Mutex<Option<Instant>>,
    is_cancelled: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Reporter {
    /// The updates end when the reporter is dropped.
    pub(super) fn new(context: &RequestContext<RoleServer>) -> (Self, UnboundedReceiver<String>) {
        let (updates, receiver) = mpsc::unbounded_channel();
        let token = context.ct.clone();
        let is_cancelled = Box::new(move || token.is_cancelled());
        (Self { updates, last_update: Mutex::new(None), is_cancelled }, receiver)
    }
}

impl Progress for Reporter {
    fn advance(&self, phase: Phase, done: usize, total: usize) {
        let mut last_update = self.last_update.lock().unwrap_or_else(PoisonError::into_inner);
        if last_update.is_none_or(|last| last.elapsed() >= INTERVAL) {
            *last_update = Some(Instant::now());
            let doing = if phase == Phase::Parsing { "Parsing" } else { "Linking" };
            // With nobody listening, the work still goes on.
            let _ = self.updates.send(format!("{doing} {done}/{total} files"));
        }
    }

    fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }
}

/// Notifies a client that asked for progress, until the work ends or is cancelled. The protocol
/// wants a number that only grows, and each phase counts anew, so the number is that of the update.
pub(super) async fn forward(
    mut updates: UnboundedReceiver<String>,
    context: &RequestContext<RoleServer>,
) {
    let Some(token) = context.meta.get_progress_token() else { return };
    let mut count = 0.0;
    while let Some(message) = updates.recv().await {
        count += 1.0;
        let update = ProgressNotificationParam::new(token.clone(), count).with_message(message);
        if context.ct.is_cancelled() || context.peer.notify_progress(update).await.is_err() {
            return;
        }
    }
}
