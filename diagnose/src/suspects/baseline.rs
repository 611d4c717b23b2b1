//! What the tests that did not fail reach too. Code that they all run is unlikely to be broken.

use reckon_indexer::{FileId, Index, SymbolId};
use rustc_hash::FxHashSet;

use super::reach::{Node, Walker};
use super::symptom::Symptom;
use crate::findings::Findings;
use crate::project::Project;

const MAX_NEIGHBOURS: usize = 14;
const MAX_OTHER_FILES: usize = 8;
const MAX_TESTS_PER_OTHER_FILE: usize = 3;

/// The mean reach of a sample of other tests.
#[derive(Default)]
pub(super) struct Baseline {
    totals: Vec<f32>,
    pub(super) test_count: usize,
}

impl Baseline {
    /// The tests in the same files as the failing ones.
    pub(super) fn of_neighbours(
        project: &Project,
        findings: &Findings,
        symptoms: &[Symptom],
        walker: &mut Walker,
    ) -> Self {
        let tests = other_tests(project, findings, &failing_files(symptoms));
        Self::walk(walker, spread(&tests, MAX_NEIGHBOURS))
    }

    /// The tests in other files of the same language.
    pub(super) fn of_others(
        project: &Project,
        findings: &Findings,
        symptoms: &[Symptom],
        walker: &mut Walker,
    ) -> Self {
        let Some(start) = symptoms.iter().find_map(|it| it.test.as_ref()) else {
            return Self::default();
        };
        let extension = start.path().rsplit('.').next().unwrap_or_default();
        let paths = project
            .snapshot
            .files
            .iter()
            .filter(|file| file.size > 0)
            .map(|file| file.path.as_str());
        let paths: Vec<&str> = paths
            .filter(|path| path.ends_with(extension) && Index::looks_like_test_code(path))
            .collect();
        let failing = failing_files(symptoms);
        let files = spread(&paths, MAX_OTHER_FILES).filter_map(|path| project.graph.file(path));
        let tests = files.filter(|file| !failing.contains(file)).flat_map(|file| {
            spread(&other_tests(project, findings, &[file]), MAX_TESTS_PER_OTHER_FILE)
                .collect::<Vec<_>>()
        });
        Self::walk(walker, tests)
    }

    pub(super) fn reach(&self, node: Node) -> f32 {
        self.totals.get(node).map_or(0.0, |total| total / self.test_count as f32)
    }

    fn walk(walker: &mut Walker, tests: impl Iterator<Item = SymbolId>) -> Self {
        let mut baseline = Self::default();
        for test in tests {
            baseline.test_count += 1;
            for (node, weight) in walker.walk(&[(test, 1.0)], &[]).reached() {
                baseline.totals.resize(baseline.totals.len().max(node + 1), 0.0);
                baseline.totals[node] += weight;
            }
        }
        baseline
    }
}

fn failing_files(symptoms: &[Symptom]) -> Vec<FileId> {
    let mut files: Vec<_> =
        symptoms.iter().filter_map(|it| Some(it.test.as_ref()?.id.file())).collect();
    files.sort_unstable();
    files.dedup();
    files
}

fn other_tests(project: &Project, findings: &Findings, files: &[FileId]) -> Vec<SymbolId> {
    let failing: FxHashSet<_> =
        findings.tests.iter().filter_map(|test| Some(test.symbol.as_ref()?.id)).collect();
    let symbols = files.iter().flat_map(|&file| project.graph.in_file(file));
    symbols
        .filter(|symbol| symbol.is_test() && !failing.contains(&symbol.id))
        .map(|symbol| symbol.id)
        .collect()
}

/// At most `count` items, evenly spaced.
fn spread<T: Copy>(items: &[T], count: usize) -> impl Iterator<Item = T> {
    let count = count.min(items.len());
    (0..count).map(move |number| items[number * items.len() / count])
}
