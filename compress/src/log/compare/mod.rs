//! Compares the failures of a run with those of an earlier one.
//!
//! Each doubt is settled against the run: a failure that matches nothing is new, and one that is
//! gone is fixed only if its test is known to have run.

mod fingerprint;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use serde::Serialize;

pub use self::fingerprint::fingerprint;
use self::fingerprint::{Signature, name_of, path_end};
use super::{Analysis, Exit, Failure, FailureKind, Outcome, TestId};

/// How many earlier failures of one subject are searched, which keeps a flood of them linear.
const MAX_COMPARED: usize = 200;
/// A shell reports death by a signal as this plus the signal's number.
const SIGNAL_STATUS: i64 = 128;

/// How a failure stands to the earlier run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// The earlier run did not fail in this way.
    New,
    /// It did.
    Known,
    /// In the earlier run, the test failed and then passed on a retry.
    Flaky,
}

/// Why a run may have failed for more than the failures that were read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// No failure was recognised, or one is an error of no known format.
    Unrecognised,
    /// The runner counts more failures than it reports.
    Uncounted,
    /// The log or the run stops early, or something other than a failure ends it.
    Incomplete,
}

/// The result of [`compare`].
#[derive(Debug, Clone)]
pub struct Comparison {
    /// One for each failure of the run.
    pub states: Vec<State>,
    /// The earlier run's failures, by position, that are gone although their tests ran.
    pub fixed: Vec<usize>,
    /// How many more are gone, with no proof that their tests ran.
    pub not_run: usize,
    pub doubt: Option<Doubt>,
}

impl Comparison {
    pub fn count(&self, state: State) -> usize {
        self.states.iter().filter(|&&it| it == state).count()
    }
}

/// `exit` is that of the command that wrote `run`.
pub fn compare(run: &Analysis, exit: &Exit, earlier: &Analysis) -> Comparison {
    let mut unmatched = Unmatched::new(earlier, run.adapters != earlier.adapters);
    let was_flaky = Tests::new(earlier.flaky_tests.iter());
    let states: Vec<_> = (run.failures.iter())
        .map(|failure| match &failure.test {
            _ if unmatched.take(failure) => State::Known,
            Some(test) if was_flaky.holds(test) => State::Flaky,
            _ => State::New,
        })
        .collect();

    let failing = Tests::new(run.failures.iter().filter_map(|failure| failure.test.as_ref()));
    let passed = Tests::new(run.passed_tests.iter().chain(&run.flaky_tests));
    let is_green = run.outcome == Outcome::Passed || exit.code == Some(0);
    let has_new = |kind| {
        run.failures.iter().zip(&states).any(|(it, &state)| it.kind == kind && state == State::New)
    };
    let has = |kind| run.failures.iter().any(|it| it.kind == kind);
    // A new error can hide the old ones, as a syntax error does those of types.
    let was_compiled = !has_new(FailureKind::Compile)
        && (is_green || run.counts.is_some() || has(FailureKind::Compile));
    let was_linted = has(FailureKind::Lint) || is_green && run.counts.is_none();
    let (mut fixed, mut not_run) = (Vec::new(), 0);
    for position in unmatched.positions() {
        let gone = &earlier.failures[position];
        let has_run = match (&gone.test, gone.kind) {
            (Some(test), _) if failing.holds(test) => continue,
            (Some(test), _) => passed.holds(test) || ran_the_same_tests(run, earlier),
            (None, FailureKind::Compile) => was_compiled && !run.cut_off,
            (None, FailureKind::Lint) => was_linted && !run.cut_off,
            (None, _) => is_green,
        };
        if has_run { fixed.push(position) } else { not_run += 1 }
    }
    Comparison { states, fixed, not_run, doubt: doubt(run, exit, earlier) }
}

/// Most runners do not name the tests that pass. Equal tallies are then the best proof there is.
fn ran_the_same_tests(run: &Analysis, earlier: &Analysis) -> bool {
    let tally = |analysis: &Analysis| {
        analysis.counts.map(|it| (u64::from(it.failed) + u64::from(it.passed), it.skipped))
    };
    let is_whole = !run.cut_off && !run.was_stopped;
    let names_all = run.counts.is_some_and(|it| run.passed_tests.len() >= it.passed as usize);
    is_whole && !names_all && tally(run).is_some() && tally(run) == tally(earlier)
}

fn doubt(run: &Analysis, exit: &Exit, earlier: &Analysis) -> Option<Doubt> {
    let failures = &run.failures;
    let is_green = exit.code.map_or(run.outcome == Outcome::Passed, |code| code == 0);
    let was_killed = exit.signal.is_some() || exit.code.is_some_and(|code| code > SIGNAL_STATUS);
    let lost_its_summary = run.counts.is_none() && earlier.counts.is_some() && !failures.is_empty();
    if run.cut_off || run.was_stopped || was_killed || lost_its_summary {
        Some(Doubt::Incomplete)
    } else if failures.iter().any(|it| it.kind == FailureKind::Other)
        || failures.is_empty() && (!is_green || run.outcome == Outcome::Failed)
    {
        Some(Doubt::Unrecognised)
    } else {
        run.counts.filter(|it| it.failed as usize > failures.len()).map(|_| Doubt::Uncounted)
    }
}

/// The earlier failures that no failure of the run has claimed. Each is claimed once, so a third
/// finding with the words of two earlier ones is new.
struct Unmatched<'a> {
    by_subject: FxHashMap<String, Vec<Earlier<'a>>>,
    /// A report and a log tell one failure at different lengths.
    is_other_format: bool,
}

struct Earlier<'a> {
    position: usize,
    failure: &'a Failure,
    lines: Vec<String>,
}

impl<'a> Unmatched<'a> {
    fn new(earlier: &'a Analysis, is_other_format: bool) -> Self {
        let mut by_subject = FxHashMap::<_, Vec<_>>::default();
        for (position, failure) in earlier.failures.iter().enumerate().rev() {
            let signature = Signature::of(failure);
            let key = key(failure, &signature);
            by_subject.entry(key).or_default().push(Earlier {
                position,
                failure,
                lines: signature.lines,
            });
        }
        Self { by_subject, is_other_format }
    }

    fn take(&mut self, failure: &Failure) -> bool {
        let signature = Signature::of(failure);
        let Some(earlier) = self.by_subject.get_mut(&key(failure, &signature)) else {
            return false;
        };
        let is_same = |it: &Earlier| {
            let tests = it.failure.test.as_ref().zip(failure.test.as_ref());
            tests.is_none_or(|(one, other)| agree(one, other))
                && (it.lines == signature.lines
                    || self.is_other_format && overlap(&it.lines, &signature.lines))
        };
        let found = earlier.iter().enumerate().rev().take(MAX_COMPARED).find(|(_, it)| is_same(it));
        found.map(|(at, _)| at).map(|at| earlier.remove(at)).is_some()
    }

    fn positions(&self) -> Vec<usize> {
        let mut positions: Vec<_> =
            self.by_subject.values().flatten().map(|it| it.position).collect();
        positions.sort_unstable();
        positions
    }
}

/// A file may have thousands of findings, so these are looked up by their message too.
fn key(failure: &Failure, signature: &Signature) -> String {
    match (&failure.test, signature.lines.first()) {
        (None, Some(headline)) => format!("{}\n{headline}", signature.subject),
        _ => signature.subject.clone(),
    }
}

/// Whether the longer message holds every line of the shorter.
fn overlap(one: &[String], other: &[String]) -> bool {
    let holds = |long: &[String], short: &[String]| {
        !short.is_empty() && short.iter().all(|part| long.iter().any(|line| line.ends_with(part)))
    };
    holds(one, other) || holds(other, one)
}

/// Tests, found however much of their names was printed.
struct Tests<'a>(FxHashMap<String, Vec<&'a TestId>>);

impl<'a> Tests<'a> {
    fn new(tests: impl Iterator<Item = &'a TestId>) -> Self {
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        tests.for_each(|test| by_name.entry(name_of(test)).or_default().push(test));
        Self(by_name)
    }

    fn holds(&self, test: &TestId) -> bool {
        let namesakes = self.0.get(&name_of(test));
        namesakes.is_some_and(|all| all.iter().take(MAX_COMPARED).any(|it| agree(it, test)))
    }
}

/// Whether nothing that both know tells two tests of one name apart.
fn agree(one: &TestId, other: &TestId) -> bool {
    let files = one.file.as_deref().map(path_end).zip(other.file.as_deref().map(path_end));
    let ends_like = |long: &str, short: &str| format!("/{long}").ends_with(&format!("/{short}"));
    files.is_none_or(|(one, other)| ends_like(&one, &other) || ends_like(&other, &one))
        && one.package.as_ref().zip(other.package.as_ref()).is_none_or(|(one, other)| one == other)
        && (one.suite.ends_with(&other.suite) || other.suite.ends_with(&one.suite))
}
