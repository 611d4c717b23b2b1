//! Follows the graph backwards, from what changed to the tests that may run it.
//!
//! This is Dijkstra's search for the greatest product of weights, as in `case::walk`. A missed test
//! costs more here than a needless one, so it also takes faint steps: from a method that nothing
//! calls to the users of its class, and from a file's top level to all that the file holds.

use std::collections::BinaryHeap;

use reckon_indexer::conventions::is_called_implicitly;
use reckon_indexer::{Confidence, Edge, EdgeKind, FileId, SymbolId, SymbolKind, TestRole};
use rustc_hash::{FxHashMap, FxHashSet};

use super::seeds::Seed;
use crate::project::{Definition, Graph, Project, file_name, folder_of};

/// The search gives up with this many files opened, or this many symbols followed.
const MAX_FILES: usize = 150;
const MAX_SYMBOLS: usize = 12_000;
/// From an override to the method whose callers may be dispatched to it.
const DISPATCH: f32 = 0.7;
/// From a member that runs with no written call to its class.
const UNWRITTEN_CALL: f32 = 0.3;
/// From a file, a class or a suite to each thing in it.
const CONTAINED: f32 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) weight: f32,
    /// The next symbol on the way to the change.
    pub(super) towards: Option<SymbolId>,
    /// The position of the seed at the end of that way.
    pub(super) seed: usize,
    is_settled: bool,
}

#[derive(Default)]
pub(super) struct Spread {
    pub(super) arrivals: FxHashMap<SymbolId, Arrival>,
    /// The tests that were reached, the nearest first.
    pub(super) tests: Vec<Definition>,
    /// The files that were opened.
    pub(super) files: FxHashSet<FileId>,
    /// Whether the search gave up.
    pub(super) is_cut: bool,
    /// The bits of a positive float sort as the float does.
    queue: BinaryHeap<(u32, SymbolId)>,
}

pub(super) fn spread(project: &Project, seeds: &[Seed]) -> Spread {
    let mut spread = Spread::default();
    for (position, seed) in seeds.iter().enumerate() {
        spread.offer(seed.symbol, seed.weight, None, position);
    }
    let mut followed = 0;
    while let Some((id, Arrival { weight, seed, .. })) = spread.settle_next() {
        spread.files.insert(id.file());
        followed += 1;
        if spread.files.len() > MAX_FILES || followed > MAX_SYMBOLS {
            spread.is_cut = true;
            break;
        }
        let Some(symbol) = project.graph.get(id) else { continue };
        for (user, step) in users(&project.graph, &symbol) {
            spread.offer(user, (weight * step).max(f32::MIN_POSITIVE), Some(id), seed);
        }
        spread.tests.extend(symbol.is_test().then_some(symbol));
    }
    spread
}

impl Spread {
    fn offer(&mut self, symbol: SymbolId, weight: f32, towards: Option<SymbolId>, seed: usize) {
        if self.arrivals.get(&symbol).is_none_or(|it| !it.is_settled && weight > it.weight) {
            self.arrivals.insert(symbol, Arrival { weight, towards, seed, is_settled: false });
            self.queue.push((weight.to_bits(), symbol));
        }
    }

    fn settle_next(&mut self) -> Option<(SymbolId, Arrival)> {
        loop {
            let (_, symbol) = self.queue.pop()?;
            let arrival = self.arrivals.get_mut(&symbol)?;
            if !std::mem::replace(&mut arrival.is_settled, true) {
                return Some((symbol, *arrival));
            }
        }
    }
}

/// What may run `symbol`, each with the weight of that step.
fn users(graph: &Graph, symbol: &Definition) -> Vec<(SymbolId, f32)> {
    let mut edges = graph.incoming(symbol.id);
    // A file or a suite defines its tests and helpers, but only running them can fail.
    edges.retain(|edge| {
        edge.kind != EdgeKind::Override
            && edge.from != symbol.id
            && !(symbol.is_test_code
                && edge.kind == EdgeKind::Reference
                && symbol.parent == Some(edge.from)
                && symbol.enclosing().is_some_and(|it| !it.kind.is_code()))
    });
    let mut users: Vec<_> = edges.iter().map(|edge| (edge.from, step(edge))).collect();
    let bases = graph.outgoing(symbol.id).into_iter().filter(|it| it.kind == EdgeKind::Override);
    users.extend(bases.map(|edge| (edge.to, DISPATCH * step(&edge))));

    let is_unused = users.is_empty() && !symbol.is_test();
    if let Some(around) = symbol.enclosing().filter(|_| symbol.kind.is_code()) {
        let is_unwritten = is_unused || is_called_implicitly(symbol.path(), &symbol.name);
        if around.holds_methods() && is_unwritten && !symbol.is_test() {
            users.push((around.id, UNWRITTEN_CALL));
        } else if is_unused && (around.kind.is_code() || symbol.test.is_some()) {
            users.push((around.id, 1.0));
        }
    }
    if !symbol.kind.is_code() || symbol.holds_methods() {
        let inside = symbol.members().filter(|member| match symbol.holds_methods() {
            // A class is used by way of its constructors.
            true => member.kind == SymbolKind::Constructor || member.test.is_some(),
            false => true,
        });
        users.extend(inside.map(|member| (member.id, CONTAINED)));
    }
    let runs_unasked =
        symbol.kind == SymbolKind::File || symbol.test == Some(TestRole::Fixture) && is_unused;
    if runs_unasked && file_name(symbol.path()) == "conftest.py" {
        let folder = folder_of(symbol.path());
        let below = graph.test_files().iter().filter(|it| it.path.starts_with(folder));
        users.extend(below.map(|file| (file.id.top_level(), CONTAINED)));
    }
    users
}

fn step(edge: &Edge) -> f32 {
    let confidence = match edge.confidence {
        Confidence::High => 1.0,
        Confidence::Medium => 0.8,
        Confidence::Low => 0.3,
    };
    confidence * if edge.kind == EdgeKind::Call { 0.8 } else { 0.6 }
}
