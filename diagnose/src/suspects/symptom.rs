//! The failures that the ranking looks at, each reduced to its place in the graph.

use reckon_compress::log::{FailureKind, Outcome};
use reckon_indexer::SymbolId;
use rustc_hash::FxHashSet;

use crate::findings::Findings;
use crate::graph::Definition;
use crate::places::Place;

/// A flood of failures is sampled: more of them would cost time and change little.
const MAX_SYMPTOMS: usize = 16;
const MAX_FRAMES: usize = 40;

/// One failure.
pub(super) struct Symptom<'a> {
    pub(super) kind: FailureKind,
    /// Its position among the failures of the log.
    pub(super) order: usize,
    pub(super) test: Option<Definition>,
    /// The test's name and parameters.
    pub(super) title: String,
    pub(super) message: &'a str,
    /// Innermost first.
    pub(super) frames: Vec<Stop>,
}

/// A line at which a symbol stood when the failure happened.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Stop {
    pub(super) symbol: SymbolId,
    pub(super) line: u32,
}

/// A spread of the log's distinct failures. A green log has none.
pub(super) fn sample<'a>(findings: &Findings<'a>) -> Vec<Symptom<'a>> {
    if findings.analysis.outcome == Outcome::Passed {
        return Vec::new();
    }
    let failures = findings.analysis.failures.iter().zip(&findings.tests).enumerate();
    let mut symptoms: Vec<_> = failures
        .map(|(order, (failure, found))| Symptom {
            kind: failure.kind,
            order,
            test: found.symbol.clone(),
            title: failure
                .test
                .iter()
                .flat_map(|test| [&test.name].into_iter().chain(&test.case))
                .fold(String::new(), |title, part| title + part + " "),
            message: &failure.message,
            frames: stops(findings.places.trace(order)),
        })
        .collect();
    let mut seen = FxHashSet::default();
    symptoms.retain(|it| {
        it.is_placed()
            && seen.insert((it.test.as_ref().map(|test| test.id), it.frames.first().copied()))
    });
    if symptoms.is_empty() {
        return Vec::from_iter(unexplained(findings));
    }
    // A compiler's first errors are the cause of its later ones, while tests come in no such order.
    let stride = if symptoms.iter().all(Symptom::is_static) {
        1
    } else {
        symptoms.len().div_ceil(MAX_SYMPTOMS)
    };
    symptoms.into_iter().step_by(stride).take(MAX_SYMPTOMS).collect()
}

impl Symptom<'_> {
    /// Whether a tool found it by reading the code, not by running it.
    pub(super) fn is_static(&self) -> bool {
        matches!(self.kind, FailureKind::Compile | FailureKind::Lint)
    }

    pub(super) fn is_placed(&self) -> bool {
        self.test.is_some() || !self.frames.is_empty()
    }
}

/// No failure is tied to the code: go by whatever else the log names.
fn unexplained<'a>(findings: &Findings<'a>) -> Option<Symptom<'a>> {
    let frames = stops(findings.places.places.iter().filter(|place| !place.is_warning()));
    let message = findings.analysis.failures.first().map_or("", |failure| &failure.message);
    let symptom = Symptom {
        kind: FailureKind::Other,
        order: 0,
        test: None,
        title: String::new(),
        message,
        frames,
    };
    (symptom.is_placed() || findings.analysis.outcome == Outcome::Failed).then_some(symptom)
}

fn stops<'a>(places: impl Iterator<Item = &'a Place<'a>>) -> Vec<Stop> {
    let stop = |place: &Place| {
        let resolved = &place.resolved;
        let symbol =
            resolved.owner.as_ref().map_or(resolved.file.id().top_level(), |owner| owner.id);
        Some(Stop { symbol, line: resolved.line? })
    };
    let mut stops: Vec<Stop> = Vec::new();
    for (place, stop) in places.filter_map(|it| Some((it, stop(it)?))).take(MAX_FRAMES) {
        // A harness's wrapper around a function is reported at the function's head.
        let is_head =
            place.resolved.owner.as_ref().is_some_and(|it| stop.line <= it.start_line + 1);
        if !(is_head && stops.iter().any(|it| it.symbol == stop.symbol)) {
            stops.push(stop);
        }
    }
    stops
}
