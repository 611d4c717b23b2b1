//! Per-client rate limiting on a clock that the caller supplies.

mod bucket;

use std::collections::HashMap;

pub use bucket::Bucket;

pub struct Limiter {
    template: Bucket,
    clients: HashMap<String, Bucket>,
}

impl Limiter {
    pub fn new(capacity: u32, per_second: u32) -> Self {
        Self { template: Bucket::new(capacity, per_second), clients: HashMap::new() }
    }

    /// Whether `client` may make a request at `now`, in seconds.
    pub fn allow(&mut self, client: &str, now: u32) -> bool {
        let bucket: &mut Bucket = self.clients.entry(client.to_owned()).or_insert(self.template);
        bucket.refill(now);
        bucket.take()
    }
}
