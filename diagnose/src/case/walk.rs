//! How directly a test reaches each symbol: the product of the steps' weights on the best path.
//!
//! This is Dijkstra's search, for the greatest product instead of the least sum. A step is a call,
//! weighted by how sure its binding is, or one of the ways in which code runs with no call in the
//! graph: see [`Exits`].
//!
//! A call of a base method leads to every override, but at full weight only to those whose class
//! the same walk has used. That picks one parser, visitor or handler out of dozens.

use std::collections::BinaryHeap;
use std::rc::Rc;

use reckon_indexer::conventions::is_called_implicitly;
use reckon_indexer::{Confidence, Edge, EdgeKind, FileId, SymbolId, SymbolKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Frame;
use crate::project::{Definition, Graph};

/// A path fainter than this is not followed.
const FAINTEST: f32 = 0.000_5;
/// How much of what a class or a test's suite sets up bears on one of its members.
const SURROUNDINGS: f32 = 0.3;
/// The weight of a call well before the failing line.
const FAR_BEFORE: f32 = 0.3;
/// From a base method to an override whose class is in use.
const USED_OVERRIDE: f32 = 0.95;

/// The part of the graph that walks have needed so far.
pub(super) struct Walker<'a> {
    graph: &'a Graph<'a>,
    exits: FxHashMap<SymbolId, Rc<Exits>>,
    files: FxHashSet<FileId>,
    /// No walk opens a new file once this many are open.
    pub(super) file_limit: usize,
}

pub(super) struct Start {
    pub(super) symbol: SymbolId,
    pub(super) weight: f32,
}

/// Where one walk arrived.
#[derive(Default)]
pub(crate) struct Reach {
    arrivals: FxHashMap<SymbolId, Arrival>,
}

/// A symbol on a path, and the line at which it leads on, if that step is written in the source.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) symbol: SymbolId,
    pub(crate) line: Option<u32>,
}

#[derive(Clone, Copy, Default)]
struct Arrival {
    weight: f32,
    from: Option<Link>,
    /// The best base method whose call may be dispatched here.
    base: Option<SymbolId>,
    class_is_used: bool,
    is_settled: bool,
}

/// The steps that leave a symbol.
#[derive(Default)]
struct Exits {
    uses: Vec<(Step, u32)>,
    overriders: Vec<SymbolId>,
    /// The weight of the step to each of those, if its class is not in use.
    unused_override: f32,
    /// To its class, or to the suite or file that sets a test up.
    around: Option<Step>,
    /// To each member, with the chance that it runs although no call of it is in the graph.
    members: Vec<Step>,
}

#[derive(Clone, Copy)]
struct Step {
    to: SymbolId,
    weight: f32,
}

impl<'a> Walker<'a> {
    pub(super) fn new(graph: &'a Graph<'a>) -> Self {
        Self { graph, exits: FxHashMap::default(), files: FxHashSet::default(), file_limit: 0 }
    }

    pub(super) fn has_opened(&self, file: FileId) -> bool {
        self.files.contains(&file)
    }

    pub(super) fn opened_count(&self) -> usize {
        self.files.len()
    }

    /// For each symbol, how many of those walked so far use it.
    pub(super) fn caller_counts(&self) -> FxHashMap<SymbolId, u32> {
        let mut counts = FxHashMap::default();
        for exits in self.exits.values() {
            for callee in exits.uses.iter().map(|(step, _)| step.to).collect::<FxHashSet<_>>() {
                *counts.entry(callee).or_default() += 1;
            }
        }
        counts
    }

    /// Follows the calls of at most `max_symbols`. In a symbol that has `frames`, calls count by their
    /// distance from those lines.
    pub(super) fn walk(&mut self, starts: &[Start], frames: &[Frame], max_symbols: usize) -> Reach {
        let mut walk = Walk::default();
        walk.reach.arrivals.reserve(self.exits.len().min(max_symbols) * 4);
        for start in starts {
            self.files.insert(start.symbol.file());
            walk.offer(start.symbol, start.weight, None);
        }
        for _ in 0..max_symbols {
            let Some((symbol, weight)) = walk.settle_next() else { break };
            if let Some(exits) = self.exits(symbol) {
                walk.leave(symbol, weight, &exits, frames);
            }
        }
        walk.reach
    }

    fn exits(&mut self, symbol: SymbolId) -> Option<Rc<Exits>> {
        if let Some(known) = self.exits.get(&symbol) {
            return Some(known.clone());
        }
        if self.files.len() >= self.file_limit && !self.has_opened(symbol.file()) {
            return None;
        }
        self.files.insert(symbol.file());
        let exits = self.graph.get(symbol).map(|it| Exits::of(self.graph, &it)).unwrap_or_default();
        Some(self.exits.entry(symbol).or_insert(Rc::new(exits)).clone())
    }
}

impl Exits {
    fn of(graph: &Graph, symbol: &Definition) -> Self {
        let mut edges = graph.outgoing(symbol.id);
        edges.retain(|edge| edge.kind != EdgeKind::Override);
        let is_test_scope =
            matches!(symbol.kind, SymbolKind::File | SymbolKind::Suite) && symbol.is_test_code;
        if is_test_scope {
            // One test does not run its neighbours.
            edges.retain(|edge| {
                edge.to.file() != symbol.id.file()
                    || graph.get(edge.to).is_none_or(|it| it.test.is_none())
            });
        }
        let fan_out = edges.iter().map(|edge| edge.to).collect::<FxHashSet<_>>().len();
        let share =
            if symbol.kind.is_code() || !symbol.holds_methods() { 1.0 } else { SURROUNDINGS };
        let mut exits = Self::default();
        for edge in &edges {
            exits.uses.push((
                Step { to: edge.to, weight: share * edge_weight(edge, fan_out) },
                edge.line,
            ));
        }
        if symbol.kind.is_code()
            && !matches!(symbol.kind, SymbolKind::Function | SymbolKind::Constructor)
        {
            exits.overriders = graph.overriders(symbol.id);
            exits.unused_override = 0.7 / (exits.overriders.len() as f32).powf(0.7);
        }
        exits.around = symbol.enclosing().and_then(|around| {
            let sets_up_test = (symbol.is_test() || is_test_scope).then_some(SURROUNDINGS);
            Some(Step {
                to: around.id,
                weight: around.holds_methods().then_some(1.0).or(sets_up_test)?,
            })
        });
        if symbol.holds_methods() {
            for member in symbol.members().filter(|it| it.test.is_none() && it.kind.is_code()) {
                let weight =
                    if is_called_implicitly(symbol.path(), &member.name) { 0.3 } else { 0.05 };
                exits.members.push(Step { to: member.id, weight });
            }
        }
        exits
    }
}

impl Reach {
    pub(crate) fn weight(&self, symbol: SymbolId) -> f32 {
        self.arrivals.get(&symbol).map_or(0.0, |arrival| arrival.weight)
    }

    pub(crate) fn reached(&self) -> impl Iterator<Item = (SymbolId, f32)> {
        let weights = self.arrivals.iter().map(|(&symbol, arrival)| (symbol, arrival.weight));
        weights.filter(|&(_, weight)| weight > 0.0)
    }

    /// The best path to `symbol`, backwards: its caller first, the start of the walk last.
    pub(crate) fn callers(&self, symbol: SymbolId) -> impl Iterator<Item = Link> {
        std::iter::successors(self.before(symbol), |link| self.before(link.symbol))
    }

    fn before(&self, symbol: SymbolId) -> Option<Link> {
        self.arrivals.get(&symbol)?.from
    }
}

#[derive(Default)]
struct Walk {
    reach: Reach,
    /// The bits of a positive float sort as the float does.
    queue: BinaryHeap<(u32, SymbolId)>,
}

impl Walk {
    fn leave(&mut self, symbol: SymbolId, weight: f32, exits: &Exits, frames: &[Frame]) {
        let lines: Vec<u32> =
            frames.iter().filter(|it| it.symbol == symbol).map(|it| it.line).collect();
        // If the failing line calls nothing, the nearest call stands in for it.
        let uses = exits.uses.iter().filter(|_| !lines.is_empty());
        let nearest = uses.map(|&(_, line)| line_weight(line, &lines)).fold(FAR_BEFORE, f32::max);
        for &(step, line) in &exits.uses {
            let by_line = if lines.is_empty() { 1.0 } else { line_weight(line, &lines) / nearest };
            let weight = weight * step.weight * by_line;
            self.offer(step.to, weight, Some(Link { symbol, line: Some(line) }));
        }
        let unwritten = Some(Link { symbol, line: None });
        for &overrider in &exits.overriders {
            let arrival = self.reach.arrivals.entry(overrider).or_default();
            arrival.base.get_or_insert(symbol);
            let step = if arrival.class_is_used { USED_OVERRIDE } else { exits.unused_override };
            self.offer(overrider, weight * step, unwritten);
        }
        for member in &exits.members {
            let arrival = self.reach.arrivals.entry(member.to).or_default();
            arrival.class_is_used = true;
            let (step, from) = match arrival.base {
                Some(base) => (USED_OVERRIDE, Some(Link { symbol: base, line: None })),
                None => (member.weight, unwritten),
            };
            if arrival.improve(weight * step, from) {
                self.queue.push((arrival.weight.to_bits(), member.to));
            }
        }
        if let Some(around) = exits.around {
            self.offer(around.to, weight * around.weight, unwritten);
        }
    }

    fn offer(&mut self, symbol: SymbolId, weight: f32, from: Option<Link>) {
        if weight <= FAINTEST {
            return;
        }
        if self.reach.arrivals.entry(symbol).or_default().improve(weight, from) {
            self.queue.push((weight.to_bits(), symbol));
        }
    }

    fn settle_next(&mut self) -> Option<(SymbolId, f32)> {
        loop {
            let (_, symbol) = self.queue.pop()?;
            let arrival = self.reach.arrivals.get_mut(&symbol)?;
            if !std::mem::replace(&mut arrival.is_settled, true) {
                return Some((symbol, arrival.weight));
            }
        }
    }
}

impl Arrival {
    /// Takes this path if it is the best so far.
    fn improve(&mut self, weight: f32, from: Option<Link>) -> bool {
        let is_better = weight > self.weight.max(FAINTEST) && !self.is_settled;
        if is_better {
            (self.weight, self.from) = (weight, from);
        }
        is_better
    }
}

/// The more a function calls, the less likely it is to have run any one callee.
fn edge_weight(edge: &Edge, fan_out: usize) -> f32 {
    let confidence = match edge.confidence {
        Confidence::High => 1.0,
        Confidence::Medium => 0.8,
        Confidence::Low => 0.4,
    };
    let kind = if edge.kind == EdgeKind::Call { 0.95 } else { 0.8 };
    confidence * kind / (fan_out as f32).powf(0.1)
}

/// A call on a failing line counts most, and one well after it had not run yet.
fn line_weight(call: u32, failing_lines: &[u32]) -> f32 {
    let weights = failing_lines.iter().map(|&failing| match call.checked_sub(failing) {
        None => FAR_BEFORE + (1.0 - FAR_BEFORE) * 0.8_f32.powi((failing - call).min(50) as i32),
        Some(0) => 1.0,
        // The failing statement may go on for some lines.
        Some(1..=3) => 0.3,
        Some(_) => 0.05,
    });
    weights.reduce(f32::max).unwrap_or(1.0)
}
