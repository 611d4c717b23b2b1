//! Every weight of the ranking. A score is a log-odds: the weighted sum of a few signals.

use reckon_indexer::git::{Change, Origin};

/// What is known about one symbol, for one failure or as the mean over several.
#[derive(Clone, Copy, Default)]
pub(super) struct Signals {
    /// How recently it was edited, from 0 for never to 1.
    pub(super) changed: f32,
    /// 1 if a compiler or linter points into it.
    pub(super) reported: f32,
    /// 1 for the innermost frame outside the tests, and less for each further one.
    pub(super) frame: f32,
    /// The logarithm of how directly the failure reaches it.
    pub(super) reach: f32,
    /// The logarithm of how directly the other tests reach it.
    pub(super) common: f32,
    /// How alike its name and the failing test's name are.
    pub(super) name: f32,
    /// How alike its code and the failing line and message are.
    pub(super) words: f32,
    /// 1 if the message or the test quotes one of its strings.
    pub(super) literal: f32,
    /// The logarithm of its length in lines: more code holds more faults.
    pub(super) size: f32,
    /// 1 for a test or a helper of tests.
    pub(super) test_code: f32,
}

impl Signals {
    pub(super) fn score(&self) -> f32 {
        5.0 * self.changed + 8.0 * self.reported + 3.0 * self.frame + 0.8 * self.reach
            - 0.4 * self.common
            + 3.0 * self.name
            + 4.0 * self.words
            + 0.5 * self.literal
            + 0.5 * self.size
            - 6.0 * self.test_code
    }
}

/// How much of a change's weight a symbol gets when only its file is known to have changed.
pub(super) const UNKNOWN_LINES: f32 = 0.5;

/// The `changed` signal. With work of the user's own in hand, older commits are mere background.
pub(super) fn recency(change: &Change, has_own_work: bool) -> f32 {
    let age = (1.0 + change.age as f32).ln();
    match change.origin {
        Origin::Uncommitted => 1.0,
        Origin::Branch => (0.95 - 0.05 * age).max(0.7),
        Origin::Recent if has_own_work => (0.55 - 0.13 * age).max(0.1),
        Origin::Recent => (1.0 - 0.25 * age).max(0.1),
    }
}

/// The `frame` signal, and the weight with which a walk starts at that frame.
pub(super) fn frame_weight(depth: usize) -> f32 {
    1.0 / (1.0 + depth as f32).powf(knob("FD", 0.7))
}

/// The `reported` signal: later errors are often the first one's cascade.
pub(super) fn report_weight(order: usize) -> f32 {
    0.8 + 0.2 / (1.0 + order as f32)
}

/// The `reach` and `common` signals. The floor allows for calls that the graph lacks.
pub(super) fn log_reach(weight: f32) -> f32 {
    (weight + 0.002).ln()
}

pub(super) fn knob(name: &'static str, default: f32) -> f32 {
    thread_local!(static K: rustc_hash::FxHashMap<String, f32> = std::env::vars().filter_map(|(k, v)| Some((k.strip_prefix("K_")?.to_owned(), v.parse().ok()?))).collect());
    K.with(|k| k.get(name).copied().unwrap_or(default))
}

/// The weights of the steps of a walk.
pub(super) mod step {
    use super::knob;
    use reckon_indexer::{Confidence, Edge, EdgeKind, Symbol};

    /// A path fainter than this is not followed.
    pub(in super::super) const FAINTEST: f32 = 0.000_5;

    /// The more a function calls, the less likely it is to have run any one callee.
    pub(in super::super) fn edge(edge: &Edge, fan_out: usize) -> f32 {
        let confidence = match edge.confidence {
            Confidence::High => 1.0,
            Confidence::Medium => 0.8,
            Confidence::Low => knob("LOW", 0.4),
        };
        let kind = if edge.kind == EdgeKind::Call { knob("CALL", 0.95) } else { knob("REF", 0.8) };
        confidence * kind / (fan_out as f32).powf(knob("FAN", 0.1))
    }

    /// A call on the failing line counts most, and one well after it had not run yet.
    pub(in super::super) fn from_line(call: u32, stop: u32) -> f32 {
        let far = knob("FAR", 0.3);
        match call.checked_sub(stop) {
            None => far + (1.0 - far) * 0.8_f32.powi((stop - call).min(50) as i32),
            Some(0) => 1.0,
            // The failing statement may go on for some lines.
            Some(1..=3) => knob("NEXT", 0.3),
            Some(_) => knob("AFTER", 0.05),
        }
    }

    pub(in super::super) fn dispatch(class_is_used: bool, overriders: usize) -> f32 {
        if class_is_used {
            0.95
        } else {
            knob("DISP", 0.7) / (overriders as f32).powf(knob("DISPE", 1.0))
        }
    }

    /// The chance that a member of a class in use runs with no call in the graph.
    pub(in super::super) fn unseen_call(member: &Symbol) -> f32 {
        #[rustfmt::skip]
        const CALLED_BY_THE_LANGUAGE: [&str; 24] = [
            "toString", "toJSON", "valueOf", "equals", "hashCode", "compareTo", "iterator", "close",
            "ToString", "Equals", "GetHashCode", "CompareTo", "Dispose", "String", "Error",
            "fmt", "eq", "cmp", "partial_cmp", "hash", "from_str", "deref", "drop", "next",
        ];
        let name = member.name.as_str();
        let is_hook = CALLED_BY_THE_LANGUAGE.contains(&name)
            || (name.starts_with("__") && name.ends_with("__"));
        if is_hook { knob("HOOK", 0.3) } else { knob("MEMBER", 0.03) }
    }
}
