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
    /// How alike its qualified name and the names of the failing test, its suite and its file are.
    pub(super) subject: f32,
    /// How alike its qualified name and the failure's title and message are.
    pub(super) name: f32,
    /// How alike its code and the title, the message and the failing lines are.
    pub(super) words: f32,
    /// The logarithm of its length in lines: more code holds more faults.
    pub(super) size: f32,
    /// 1 for a test or a helper of tests.
    pub(super) test_code: f32,
}

impl Signals {
    pub(super) fn score(&self) -> f32 {
        7.5 * self.changed + 8.0 * self.reported + 3.0 * self.frame + 1.15 * self.reach
            - 0.9 * self.common
            + 13.0 * self.subject
            + 10.5 * self.name
            + 6.5 * self.words
            + 0.4 * self.size
            - 5.0 * self.test_code
    }
}

/// A failure is unrelated to a suspect whose score for it is this far below the best.
pub(super) const UNRELATED: f32 = 4.0;

/// How much of a change's weight a symbol gets when only its file is known to have changed.
pub(super) const UNKNOWN_LINES: f32 = 0.5;

/// How much of its reader's `frame` signal a constant gets.
pub(super) const READER_FRAME: f32 = 0.5;

/// The `changed` signal. With work of the user's own in hand, older commits are mere background.
pub(super) fn recency(change: &Change, has_own_work: bool) -> f32 {
    let age = (1.0 + change.age as f32).ln();
    // The more files a change touches, the less it says about each.
    let focus = (1.0 - 0.15 * (change.file_count as f32 / 20.0).ln()).clamp(0.4, 1.0);
    focus
        * match change.origin {
            Origin::Uncommitted => 1.0,
            Origin::Branch => (0.95 - 0.05 * age).max(0.7),
            Origin::Recent if has_own_work => (0.55 - 0.13 * age).max(0.1),
            Origin::Recent => (1.0 - 0.25 * age).max(0.1),
        }
}

/// The `frame` signal.
pub(super) fn frame_weight(depth: usize) -> f32 {
    1.0 / (1.0 + depth as f32)
}

/// The weight with which a walk starts at a frame.
pub(super) fn start_weight(depth: usize) -> f32 {
    frame_weight(depth).powf(0.35)
}

/// The `reported` signal: later errors are often the first one's cascade.
pub(super) fn report_weight(order: usize) -> f32 {
    0.8 + 0.2 / (1.0 + order as f32)
}

/// The `reach` and `common` signals. The floor allows for calls that the graph lacks.
pub(super) fn log_reach(weight: f32) -> f32 {
    (weight + 0.005).ln()
}

/// The weights of the steps of a walk.
pub(super) mod step {
    use reckon_indexer::{Confidence, Edge, EdgeKind, Symbol};

    /// A path fainter than this is not followed.
    pub(crate) const FAINTEST: f32 = 0.000_5;

    /// The more a function calls, the less likely it is to have run any one callee.
    pub(crate) fn edge(edge: &Edge, fan_out: usize) -> f32 {
        let confidence = match edge.confidence {
            Confidence::High => 1.0,
            Confidence::Medium => 0.8,
            Confidence::Low => 0.4,
        };
        let kind = if edge.kind == EdgeKind::Call { 0.95 } else { 0.8 };
        confidence * kind / (fan_out as f32).powf(0.1)
    }

    /// A call on the failing line counts most, and one well after it had not run yet.
    pub(crate) fn from_line(call: u32, stop: u32) -> f32 {
        match call.checked_sub(stop) {
            None => FAR + (1.0 - FAR) * 0.8_f32.powi((stop - call).min(50) as i32),
            Some(0) => 1.0,
            // The failing statement may go on for some lines.
            Some(1..=3) => 0.3,
            Some(_) => 0.05,
        }
    }

    /// How much of what a class or a test's suite sets up bears on one of its members.
    pub(crate) const SURROUNDINGS: f32 = 0.3;

    /// The weight of a call well before the failing line.
    pub(crate) const FAR: f32 = 0.3;

    /// From a base method to one of its overrides.
    pub(crate) fn dispatch(class_is_used: bool, overriders: usize) -> f32 {
        if class_is_used { 0.95 } else { 0.7 / (overriders as f32).powf(0.7) }
    }

    /// The chance that a member of a class in use runs with no call in the graph.
    pub(crate) fn unseen_call(member: &Symbol) -> f32 {
        #[rustfmt::skip]
        const CALLED_BY_THE_LANGUAGE: [&str; 24] = [
            "toString", "toJSON", "valueOf", "equals", "hashCode", "compareTo", "iterator", "close",
            "ToString", "Equals", "GetHashCode", "CompareTo", "Dispose", "String", "Error",
            "fmt", "eq", "cmp", "partial_cmp", "hash", "from_str", "deref", "drop", "next",
        ];
        let name = member.name.as_str();
        let is_hook = CALLED_BY_THE_LANGUAGE.contains(&name)
            || (name.starts_with("__") && name.ends_with("__"));
        if is_hook { 0.3 } else { 0.05 }
    }
}
