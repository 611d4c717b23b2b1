#[derive(Clone, Copy)]
pub struct Bucket {
    capacity: u32,
    per_second: u32,
    tokens: u32,
    refilled_at: u32,
}

impl Bucket {
    pub fn new(capacity: u32, per_second: u32) -> Self {
        Self { capacity, per_second, tokens: capacity, refilled_at: 0 }
    }

    pub fn refill(&mut self, now: u32) {
        let elapsed = now - self.refilled_at;
        self.tokens = self.capacity.min(self.tokens + elapsed * self.per_second);
        self.refilled_at = now;
    }

    pub fn take(&mut self) -> bool {
        let available = self.tokens > 0;
        self.tokens = self.tokens.saturating_sub(1);
        available
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_empty_bucket_refuses() {
        let mut bucket = Bucket::new(1, 1);
        assert!(bucket.take());
        assert!(!bucket.take());
    }
}
