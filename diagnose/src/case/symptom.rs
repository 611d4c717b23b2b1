//! The failures that the ranking looks at, each reduced to its place in the graph.

use reckon_compress::log::{FailureKind, Outcome};
use reckon_indexer::SymbolId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Work;
use crate::project::{Definition, Project};
use crate::run::{Place, Run, RunFailure, is_static};

/// A flood of failures is sampled: more of them would cost time and change little.
const MAX_SYMPTOMS: usize = 16;
/// Of the tests that crash at one line, so many are enough.
const MAX_PER_CRASH: usize = 3;
const MAX_FRAMES: usize = 40;
/// How many of a linter's findings are checked against the change.
const MAX_CHECKED_FINDINGS: usize = 2_000;

/// One failure.
pub(crate) struct Symptom<'a> {
    /// `None` if the run failed and no failure was recognised.
    pub(crate) failure: Option<&'a RunFailure<'a>>,
    pub(crate) kind: FailureKind,
    pub(crate) test: Option<Definition>,
    /// Innermost first.
    pub(crate) frames: Vec<Frame<'a>>,
    /// The outermost file of test code on its stack. Tests that a helper generates have only this.
    outer_test_file: Option<&'a str>,
}

/// A line at which a symbol stood when the failure happened.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Frame<'a> {
    /// The file's top level, if the line is in no symbol or the file is not parsed.
    pub(crate) symbol: SymbolId,
    pub(crate) path: &'a str,
    pub(crate) line: u32,
}

impl Symptom<'_> {
    pub(crate) fn is_static(&self) -> bool {
        is_static(self.kind)
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.test.is_some() || !self.frames.is_empty()
    }

    /// The test's file, known even where its function is not.
    pub(crate) fn test_path(&self) -> Option<&str> {
        let named = self.test.as_ref().map(Definition::path).or_else(|| self.failure?.test_path());
        named.or(self.outer_test_file)
    }

    /// The line of the test at which it failed.
    pub(crate) fn test_line(&self) -> Option<u32> {
        let test = self.test.as_ref()?;
        let mut frames = self.frames.iter().filter(|frame| frame.path == test.path());
        frames.find(|frame| test.holds(frame.line)).map(|frame| frame.line)
    }
}

impl Work<'_> {
    /// The run's failures as a reader wants them: the first of each cause, then the second of each,
    /// and so on. Before all that come a tool's findings on lines that the change wrote, and
    /// after it the failures that the baseline has too.
    pub(crate) fn most_telling_first<'r>(&self, run: &'r Run) -> Vec<&'r RunFailure<'r>> {
        let mut ordered: Vec<_> = run.failures.iter().collect();
        ordered.sort_by_cached_key(|failure| {
            let is_on_change = failure.logged.kind == FailureKind::Lint
                && failure.number < MAX_CHECKED_FINDINGS
                && run.trace(failure).next().is_some_and(|place| {
                    place
                        .resolved
                        .line
                        .is_some_and(|line| self.wrote(place.resolved.file.path(), line))
                });
            (failure.is_old(), !is_on_change, failure.repeats)
        });
        ordered
    }
}

/// A spread of the run's distinct failures, but for those that the baseline has too.
pub(super) fn sample<'a>(project: &Project, run: &'a Run<'a>, work: &Work) -> Vec<Symptom<'a>> {
    let is_all_old = !run.failures.is_empty() && run.failures.iter().all(RunFailure::is_old);
    if run.outcome == Outcome::Passed || is_all_old {
        return Vec::new();
    }
    let mut seen = FxHashSet::default();
    let mut crashes = FxHashMap::default();
    let mut symptoms = Vec::new();
    let news = work.most_telling_first(run).into_iter().filter(|failure| !failure.is_old());
    for failure in news.take(MAX_CHECKED_FINDINGS) {
        let frames = frames(run.trace(failure));
        let mut files = frames.iter().map(|it| it.path).filter(|_| failure.logged.test.is_some());
        let symptom = Symptom {
            outer_test_file: files.rfind(|path| project.graph.is_test_code(path)),
            failure: Some(failure),
            kind: failure.logged.kind,
            test: failure.test_symbol().cloned(),
            frames,
        };
        let place = (symptom.test.as_ref().map(|test| test.id), symptom.frames.first().copied());
        let has_a_place = failure.logged.test.is_some() || !failure.logged.frames.is_empty();
        let is_known = symptom.is_placed() || (has_a_place && failure.repeats == 0);
        if !is_known || !seen.insert(place) {
            continue;
        }
        let innermost = place.1.and_then(|frame| project.graph.get(frame.symbol));
        if innermost.is_some_and(|symbol| !symbol.is_test_code) {
            let count = crashes.entry(place.1).or_insert(0);
            *count += 1;
            if *count > MAX_PER_CRASH {
                continue;
            }
        }
        symptoms.push(symptom);
    }
    if symptoms.is_empty() {
        return Vec::from_iter(unexplained(run));
    }
    // A compiler's first errors are the cause of its later ones, while tests come in no such order.
    if symptoms.iter().all(Symptom::is_static) {
        symptoms.truncate(MAX_SYMPTOMS);
    }
    let later = symptoms.split_off(symptoms.len().min(MAX_SYMPTOMS / 4));
    let stride = later.len().div_ceil(MAX_SYMPTOMS - symptoms.len()).max(1);
    symptoms.extend(later.into_iter().step_by(stride));
    symptoms
}

/// No failure is tied to the code: go by whatever else the log names.
fn unexplained<'a>(run: &'a Run<'a>) -> Option<Symptom<'a>> {
    let failure = run.failures.iter().find(|failure| !failure.is_old());
    let symptom = Symptom {
        failure,
        kind: failure.map_or(FailureKind::Other, |it| it.logged.kind),
        test: None,
        outer_test_file: None,
        frames: frames(run.places.places.iter().filter(|place| !place.is_warning())),
    };
    (symptom.is_placed() || run.outcome == Outcome::Failed).then_some(symptom)
}

fn frames<'a>(places: impl Iterator<Item = &'a Place<'a>>) -> Vec<Frame<'a>> {
    let mut frames: Vec<Frame> = Vec::new();
    for resolved in places.map(|place| &place.resolved).take(MAX_FRAMES) {
        let Some(line) = resolved.line else { continue };
        let owner = resolved.owner.as_ref();
        let symbol = owner.map_or(resolved.file.id().top_level(), |owner| owner.id);
        // A harness's wrapper around a function is reported at the function's head.
        let is_head = owner.is_some_and(|it| line <= it.start_line + 1);
        if !(is_head && frames.iter().any(|it| it.symbol == symbol)) {
            frames.push(Frame { symbol, path: resolved.file.path(), line });
        }
    }
    frames
}
