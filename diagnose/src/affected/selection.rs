//! Puts the reached tests in order, adds the packages that could not be followed, and words the reasons.

use std::collections::BTreeSet;

use reckon_indexer::{SymbolKind, TestFile};
use rustc_hash::{FxHashMap, FxHashSet};

use super::seeds::Found;
use super::spread::Spread;
use super::{AffectedTest, likeness};
use crate::project::{Definition, Project, folder_of};

/// What each likelier test of its file leaves of a test's score. Neighbours tend to pass or fail
/// together, so the head of the list should try other files too.
const SAME_FILE: f32 = 0.98;
/// How much the way through the graph counts beside the words. A step more says little.
const NEARNESS_POWER: f32 = 0.25;
/// A longer way to the change loses its middle.
const NAMED_STEPS: usize = 4;
const NAMED_FILES: usize = 3;

pub(super) struct Selection {
    /// The likeliest first, up to the limit, each with its reason.
    pub(super) tests: Vec<(Definition, String)>,
    pub(super) files: Vec<String>,
    pub(super) notes: Vec<String>,
}

impl Selection {
    pub(super) fn new(project: &Project, seeds: &Found, spread: &Spread) -> Self {
        let ranked = ranked(project, seeds, spread);
        let mut seen = FxHashSet::default();
        let reached = ranked.iter().map(Definition::path).filter(|path| seen.insert(*path));
        let mut selection = Self {
            files: reached.map(str::to_owned).collect(),
            tests: (ranked.iter().take(project.options.limit))
                .map(|test| (test.clone(), reason(project, seeds, spread, test)))
                .collect(),
            notes: Vec::new(),
        };
        if spread.is_cut {
            let paths: BTreeSet<_> =
                spread.files.iter().map(|&it| project.graph.path(it)).collect();
            selection.add_packages(project, &paths, "the change reaches much of its package");
            selection.notes.push(
                "The change reaches too much code to follow to the end, so all tests of those packages are named.".to_owned(),
            );
        }
        if !seeds.opaque.is_empty() {
            let mut names = Vec::from_iter(seeds.opaque.iter().take(NAMED_FILES).cloned());
            let more = seeds.opaque.len() - names.len();
            names.extend((more > 0).then(|| format!("{more} more")));
            let names = names.join(", ");
            selection.add_packages(project, &seeds.opaque, &format!("its package has {names}"));
            selection.notes.push(format!(
                "There is no telling which tests depend on {names}, so all tests of the package are named."
            ));
        }
        selection
    }

    pub(super) fn listed(&self, project: &Project) -> Vec<AffectedTest> {
        let listed = self.tests.iter().map(|(test, reason)| AffectedTest {
            name: project.clean(&test.name),
            file: test.path().to_owned(),
            line: test.name_line,
            reason: project.clean(reason),
        });
        listed.collect()
    }

    /// Adds all tests of the packages that these files are in.
    fn add_packages(&mut self, project: &Project, paths: &BTreeSet<String>, reason: &str) {
        let manifest =
            |path: &String| project.package(path).map(|it| it.manifest).unwrap_or_default();
        let folders: BTreeSet<_> =
            paths.iter().map(|it| folder_of(&manifest(it)).to_owned()).collect();
        let mut known: FxHashSet<_> = self.files.iter().cloned().collect();
        for file in folders.iter().flat_map(|folder| tests_of_package(project, folder)) {
            if !known.insert(file.path.clone()) {
                continue;
            }
            self.files.push(file.path.clone());
            let room = project.options.limit.saturating_sub(self.tests.len());
            if room > 0 {
                let tests = project.graph.in_file(file.id).filter(Definition::is_test).take(room);
                self.tests.extend(tests.map(|test| (test, reason.to_owned())));
            }
        }
    }
}

/// A package with no tests of its own, as is usual in .NET, has them in a neighbour.
fn tests_of_package<'a>(project: &Project<'a>, folder: &str) -> Vec<&'a TestFile> {
    let (all, start) = (project.graph.test_files(), format!("{folder}/"));
    let own: Vec<_> = all.iter().filter(|file| file.path.starts_with(&start)).collect();
    if own.is_empty() { all.iter().collect() } else { own }
}

fn ranked(project: &Project, seeds: &Found, spread: &Spread) -> Vec<Definition> {
    let likeness = likeness::of_tests(project, &seeds.symbols, spread);
    let nearness = |test: &Definition| spread.arrivals[&test.id].weight.powf(NEARNESS_POWER);
    let mut scored: Vec<_> = spread
        .tests
        .iter()
        .zip(likeness)
        .map(|(test, it)| ((1.0 + it) * nearness(test), test))
        .collect();
    let best_first = |a: &(f32, &Definition), b: &(f32, &Definition)| {
        b.0.total_cmp(&a.0)
            .then_with(|| (a.1.path(), a.1.name_line).cmp(&(b.1.path(), b.1.name_line)))
    };
    scored.sort_by(best_first);
    let mut shares = FxHashMap::default();
    for (score, test) in &mut scored {
        let share = shares.entry(test.id.file()).or_insert(1.0);
        *score *= *share;
        *share *= SAME_FILE;
    }
    scored.sort_by(best_first);
    scored.into_iter().map(|(_, test)| test.clone()).collect()
}

/// Such as `Cart.subtotal → bulk_discount, which changed`.
fn reason(project: &Project, seeds: &Found, spread: &Spread, test: &Definition) -> String {
    let arrival = spread.arrivals[&test.id];
    let tie = &seeds.symbols[arrival.seed].tie;
    let way = std::iter::successors(arrival.towards, |id| spread.arrivals.get(id)?.towards);
    let name = |symbol: Definition| match symbol.kind {
        SymbolKind::File if symbol.id.file() == test.id.file() => "its file".to_owned(),
        _ => symbol.qualified_name.clone(),
    };
    let mut names: Vec<_> = way.filter_map(|id| project.graph.get(id)).map(name).collect();
    if names.len() > NAMED_STEPS {
        names.splice(1..names.len() - 2, ["…".to_owned()]);
    }
    match names.is_empty() {
        true => format!("the test itself, {tie}"),
        false => format!("{}, {tie}", names.join(" → ")),
    }
}
