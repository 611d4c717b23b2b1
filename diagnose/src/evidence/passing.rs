//! What the tests that passed reach too. Code that they all run is unlikely to be broken.
//!
//! Where the log names the tests that passed, only those count. Otherwise every test that did not
//! fail is taken to have passed.

use reckon_indexer::{FileId, SymbolId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Candidate, Reason, Sheet, Source, log_reach};
use crate::EvidenceKind;
use crate::case::Case;
use crate::project::{Definition, extension};
use crate::run::is_named;

const MAX_NEIGHBOURS: usize = 8;
const MAX_NEXT_DOOR: usize = 3;
const MAX_OTHER_FILES: usize = 6;
const MAX_TESTS_PER_OTHER_FILE: usize = 2;
const MAX_PASSED_NAMES: usize = 500;

pub(super) struct Passing<'a> {
    case: &'a Case<'a>,
    /// The tests right beside the first failing one, which tend to be about the same code.
    next_door: Sample,
    /// A spread of the tests in the same files.
    neighbours: Sample,
    /// A spread of the tests in other files.
    others: Sample,
}

/// The mean reach of some tests.
#[derive(Default)]
struct Sample {
    totals: FxHashMap<SymbolId, f32>,
    /// The reach of whichever test comes nearest.
    greatest: FxHashMap<SymbolId, f32>,
    test_count: usize,
}

impl<'a> Passing<'a> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        let neighbours = really_passed(case, case.texts.other_tests.iter().collect());
        let failing = case.symptoms.iter().find_map(|symptom| symptom.test.as_ref());
        let mut next_door: Vec<_> = neighbours
            .iter()
            .filter(|it| Some(it.path()) == failing.map(Definition::path))
            .collect();
        // In a short file, every test is next door.
        next_door.retain(|_| neighbours.len() > 2 * MAX_NEXT_DOOR);
        next_door.sort_by_key(|it| failing.map(|test| it.start_line.abs_diff(test.start_line)));
        Self {
            case,
            next_door: Sample::walk(case, next_door.iter().take(MAX_NEXT_DOOR).map(|it| it.id)),
            neighbours: Sample::walk(case, spread(&neighbours, MAX_NEIGHBOURS).map(|it| it.id)),
            others: Sample::walk(
                case,
                failing.map(|test| tests_elsewhere(case, test)).unwrap_or_default(),
            ),
        }
    }

    /// How directly the nearest of the passing tests reaches the candidate.
    fn nearest_reach(&self, candidate: &Candidate) -> f32 {
        let samples = [&self.next_door, &self.neighbours, &self.others];
        let reaches = samples.iter().filter_map(|it| it.greatest.get(&candidate.code()?.id));
        reaches.copied().fold(0.0, f32::max)
    }

    fn failing_reach(&self, candidate: &Candidate) -> f32 {
        candidate.code().filter(|it| !it.is_test_code).map_or(0.0, |it| self.case.calls.best(it.id))
    }

    /// How much more directly the failure reaches the candidate than the other tests do.
    fn contrast(&self, candidate: &Candidate, failure: usize, sample: &Sample) -> f32 {
        let reach =
            candidate.code().map_or(0.0, |it| self.case.calls.reaches[failure].weight(it.id));
        if sample.test_count == 0 {
            0.0
        } else {
            (log_reach(reach) - log_reach(sample.reach(candidate))).max(0.0)
        }
    }
}

impl Source for Passing<'_> {
    fn measure(&mut self, sheet: &mut Sheet) {
        sheet.add("next-tests-reach", |it| log_reach(self.next_door.reach(it)));
        sheet.add("neighbours-reach", |it| log_reach(self.neighbours.reach(it)));
        sheet.add("other-tests-reach", |it| log_reach(self.others.reach(it)));
        sheet.add("has-a-nearer-test", |it| self.nearest_reach(it) > 1.1 * self.failing_reach(it));
        sheet.add("reached-by-no-other-test", |it| {
            let reach = self.failing_reach(it);
            f32::from(self.nearest_reach(it) < reach / 4.0) * log_reach(reach)
        });
        sheet.add_mean("unlike-neighbours", |it, failure| {
            self.contrast(it, failure, &self.neighbours)
        });
        sheet
            .add_mean("unlike-other-tests", |it, failure| self.contrast(it, failure, &self.others));
    }

    fn explain(&self, candidate: &Candidate, _failures: &[usize]) -> Option<Reason> {
        let reach = self.case.calls.best(candidate.code().filter(|it| !it.is_test_code)?.id);
        let usual = self.others.reach(candidate).max(self.neighbours.reach(candidate));
        (reach >= 0.05
            && usual < reach / 10.0
            && self.neighbours.test_count + self.others.test_count >= 3)
            .then(|| Reason::new(EvidenceKind::Specific, "the other tests hardly reach it"))
    }
}

impl Sample {
    fn walk(case: &Case, tests: impl IntoIterator<Item = SymbolId>) -> Self {
        let mut sample = Self::default();
        for test in tests {
            sample.test_count += 1;
            for (symbol, weight) in case.calls.walk_test(test).reached() {
                *sample.totals.entry(symbol).or_default() += weight;
                let greatest = sample.greatest.entry(symbol).or_default();
                *greatest = greatest.max(weight);
            }
        }
        sample
    }

    fn reach(&self, candidate: &Candidate) -> f32 {
        let total = candidate.code().and_then(|function| self.totals.get(&function.id));
        total.map_or(0.0, |total| total / self.test_count as f32)
    }
}

fn really_passed<'t>(case: &Case, tests: Vec<&'t Definition>) -> Vec<&'t Definition> {
    let passed = &case.run.analysis.passed_tests;
    let names: FxHashSet<_> = passed.iter().map(|test| test.name.as_str()).collect();
    let mut named = tests.clone();
    named.retain(|test| {
        names.contains(&*test.name)
            || names.iter().take(MAX_PASSED_NAMES).any(|name| is_named(test, name))
    });
    if named.is_empty() { tests } else { named }
}

/// From other files in the failing test's language.
fn tests_elsewhere(case: &Case, failing: &Definition) -> Vec<SymbolId> {
    let graph = &case.project.graph;
    let failing_files: FxHashSet<FileId> =
        case.run.failing_tests().map(|test| test.id.file()).collect();
    let files = graph.test_files().iter().filter(|it| {
        extension(&it.path) == extension(failing.path()) && !failing_files.contains(&it.id)
    });
    let mut found = Vec::new();
    for file in spread(&Vec::from_iter(files), MAX_OTHER_FILES) {
        let tests: Vec<_> =
            graph.in_file(file.id).filter(Definition::is_test).map(|test| test.id).collect();
        found.extend(spread(&tests, MAX_TESTS_PER_OTHER_FILE));
    }
    found
}

/// At most `count` items, evenly spaced.
fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    let count = count.min(items.len());
    (0..count).map(move |number| items[number * items.len() / count])
}
