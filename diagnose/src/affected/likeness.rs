//! How much each reached test is about the edit that it reaches, going by their words.
//!
//! Hundreds of tests may reach one function through one entry point. What tells them apart is
//! their text, so the edit is a query and each test a document, scored by BM25.

use rustc_hash::{FxHashMap, FxHashSet};

use super::seeds::Seed;
use super::spread::Spread;
use crate::case::words::part_keys;
use crate::project::{Definition, Project, file_stem};

/// The bodies of tests are read from this much source, the nearest first. The others go by name.
const MAX_READ_BYTES: usize = 1 << 20;
/// The weights of a query's words: the edited lines, the lines near them, and the symbol's names.
const EDITED: f32 = 1.0;
const NEAR: f32 = 0.6;
const NAMES: f32 = 1.2;
/// A word in a test's name, or in that of its file, counts as this many in its body.
const TITLE_COUNT: f32 = 3.0;
/// BM25's constants: how soon repeats stop counting, and how much a long test is discounted.
const SATURATION: f32 = 1.2;
const LENGTH_SHARE: f32 = 0.3;

type Weights = FxHashMap<u64, f32>;

struct Document {
    /// Only of the words that some query has.
    counts: Weights,
    lines: f32,
}

/// A score from 0 for each of the spread's tests.
pub(super) fn of_tests(project: &Project, seeds: &[Seed], spread: &Spread) -> Vec<f32> {
    let seed_of = |test: &Definition| spread.arrivals[&test.id].seed;
    let mut queries = FxHashMap::default();
    for position in spread.tests.iter().map(seed_of) {
        queries.entry(position).or_insert_with(|| query(project, &seeds[position]));
    }
    let wanted: FxHashSet<u64> = queries.values().flat_map(|query| query.keys().copied()).collect();
    let documents = documents(project, &spread.tests, &wanted);

    let mut holders = Weights::default();
    for &word in documents.iter().flat_map(|document| document.counts.keys()) {
        *holders.entry(word).or_default() += 1.0;
    }
    let total = documents.len() as f32;
    let mean_lines = documents.iter().map(|document| document.lines).sum::<f32>() / total;
    let score = |(test, document): (&Definition, &Document)| {
        let damping =
            SATURATION * (1.0 - LENGTH_SHARE + LENGTH_SHARE * document.lines / mean_lines);
        let query = &queries[&seed_of(test)];
        let terms = document.counts.iter().filter_map(|(word, count)| {
            let rarity = ((total + 1.0) / (holders[word] + 0.5)).ln();
            Some(query.get(word)? * rarity * count / (count + damping))
        });
        terms.sum()
    };
    spread.tests.iter().zip(&documents).map(score).collect()
}

fn query(project: &Project, seed: &Seed) -> Weights {
    let symbol = project.graph.get(seed.symbol);
    let names = symbol.map(|it| format!("{} {}", it.qualified_name, file_stem(it.path())));
    let mut weights = Weights::default();
    for (text, weight) in
        [(&seed.edited_text, EDITED), (&seed.near_text, NEAR), (&names.unwrap_or_default(), NAMES)]
    {
        for word in part_keys(text) {
            let known = weights.entry(word).or_default();
            *known = known.max(weight);
        }
    }
    weights
}

fn documents(project: &Project, tests: &[Definition], wanted: &FxHashSet<u64>) -> Vec<Document> {
    let (mut read, mut bytes) = (FxHashSet::default(), 0);
    let mut documents = Vec::new();
    for test in tests {
        let mut counts = Weights::default();
        let mut add = |text: &str, count: f32| {
            for word in part_keys(text).into_iter().filter(|word| wanted.contains(word)) {
                *counts.entry(word).or_default() += count;
            }
        };
        add(&test.qualified_name, TITLE_COUNT);
        add(file_stem(test.path()), TITLE_COUNT);
        if bytes < MAX_READ_BYTES && read.insert(test.id.file()) {
            bytes += project.text(test.path()).whole().len();
        }
        if read.contains(&test.id.file()) {
            add(project.text(test.path()).lines(test.start_line..=test.end_line), 1.0);
        }
        documents.push(Document {
            counts,
            lines: (test.end_line.saturating_sub(test.start_line) + 1) as f32,
        });
    }
    documents
}
