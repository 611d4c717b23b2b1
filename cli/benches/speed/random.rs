//! A seeded generator, so that every run and every machine gets the same input.

const NOUNS: [&str; 24] = [
    "account", "batch", "cart", "coupon", "customer", "entry", "field", "invoice", "item",
    "ledger", "message", "order", "page", "parcel", "payment", "price", "query", "record",
    "refund", "report", "route", "session", "stock", "total",
];
const VERBS: [&str; 16] = [
    "add", "apply", "build", "check", "clean", "count", "find", "format", "load", "merge", "parse",
    "render", "resolve", "save", "split", "update",
];

pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: usize) -> Self {
        Self(seed as u64)
    }

    /// SplitMix64.
    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % limit as u64) as usize
    }

    pub(crate) fn noun(&mut self) -> &'static str {
        NOUNS[self.below(NOUNS.len())]
    }

    /// Such as `merge_invoice`. There are few enough that names collide, as they do in real code.
    pub(crate) fn name(&mut self) -> String {
        format!("{}_{}", VERBS[self.below(VERBS.len())], self.noun())
    }

    pub(crate) fn sentence(&mut self, words: usize) -> String {
        (0..words).map(|_| self.noun()).collect::<Vec<_>>().join(" ")
    }
}
