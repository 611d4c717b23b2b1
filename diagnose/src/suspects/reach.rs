//! How directly a test reaches each symbol: the product of the steps' weights on the best path.
//!
//! A call of a base method leads to every override, but at full weight only to those whose class
//! the same walk has used. That picks one parser, visitor or handler out of dozens.

use std::collections::BinaryHeap;
use std::rc::Rc;

use reckon_indexer::{EdgeKind, FileId, SymbolId, SymbolKind};
use rustc_hash::{FxHashMap, FxHashSet};

use super::model::step;
use super::symptom::Stop;
use crate::graph::{Definition, Graph};

/// One walk follows the calls of this many symbols at most.
const MAX_WALKED_SYMBOLS: usize = 700;

/// A symbol's number within one [`Walker`].
pub(super) type Node = usize;

/// The part of the graph that walks have needed so far.
pub(super) struct Walker<'a> {
    graph: &'a Graph<'a>,
    nodes: FxHashMap<SymbolId, Node>,
    symbols: Vec<SymbolId>,
    exits: Vec<Option<Rc<Exits>>>,
    files: FxHashSet<FileId>,
    /// No walk opens a new file once this many are open.
    pub(super) file_limit: usize,
}

/// Where one walk arrived.
pub(super) struct Reach {
    arrivals: Vec<Arrival>,
}

#[derive(Clone, Copy, Default)]
struct Arrival {
    weight: f32,
    /// The node before, and the line there, if the step is written in the source.
    from: Option<(Node, Option<u32>)>,
    /// The best base method whose call may be dispatched here.
    base: Option<Node>,
    class_is_used: bool,
    is_settled: bool,
}

#[derive(Default)]
struct Exits {
    /// Target, weight and line.
    uses: Vec<(Node, f32, u32)>,
    overriders: Vec<Node>,
    /// Its class, or the suite or file that sets a test up.
    around: Option<(Node, f32)>,
    /// Each member, and the chance that it runs with no call in the graph.
    members: Vec<(Node, f32)>,
}

impl<'a> Walker<'a> {
    pub(super) fn new(graph: &'a Graph<'a>, file_limit: usize) -> Self {
        let (nodes, files) = Default::default();
        Self { graph, nodes, symbols: Vec::new(), exits: Vec::new(), files, file_limit }
    }

    pub(super) fn node(&mut self, symbol: SymbolId) -> Node {
        *self.nodes.entry(symbol).or_insert_with(|| {
            self.symbols.push(symbol);
            self.exits.push(None);
            self.symbols.len() - 1
        })
    }

    pub(super) fn symbol(&self, node: Node) -> SymbolId {
        self.symbols[node]
    }

    pub(super) fn has_opened(&self, file: FileId) -> bool {
        self.files.contains(&file)
    }

    pub(super) fn opened_count(&self) -> usize {
        self.files.len()
    }

    /// Walks from `starts`. In a symbol that has `stops`, calls count by their distance from those lines.
    pub(super) fn walk(&mut self, starts: &[(SymbolId, f32)], stops: &[Stop]) -> Reach {
        let mut walk = Walk::default();
        for &(symbol, weight) in starts {
            self.files.insert(symbol.file());
            walk.offer(self.node(symbol), weight, None);
        }
        for _ in 0..MAX_WALKED_SYMBOLS {
            let Some((node, weight)) = walk.settle_next() else { break };
            let Some(exits) = self.exits(node) else { continue };
            let lines: Vec<u32> = stops
                .iter()
                .filter(|it| it.symbol == self.symbols[node])
                .map(|it| it.line)
                .collect();
            let nearness = |line: u32| {
                lines
                    .iter()
                    .map(|&stop| step::from_line(line, stop))
                    .reduce(f32::max)
                    .unwrap_or(1.0)
            };
            // If the failing line calls nothing, the nearest call stands in for it.
            let nearest = exits.uses.iter().map(|it| nearness(it.2)).fold(step::FAR, f32::max);
            for &(to, step, line) in &exits.uses {
                walk.offer(to, weight * step * nearness(line) / nearest, Some((node, Some(line))));
            }
            for &overrider in &exits.overriders {
                let arrival = walk.arrival(overrider);
                arrival.base.get_or_insert(node);
                let step = step::dispatch(arrival.class_is_used, exits.overriders.len());
                walk.offer(overrider, weight * step, Some((node, None)));
            }
            for &(member, unseen_call) in &exits.members {
                let arrival = walk.arrival(member);
                arrival.class_is_used = true;
                match arrival.base {
                    Some(base) => {
                        walk.offer(member, weight * step::dispatch(true, 1), Some((base, None)))
                    }
                    None => walk.offer(member, weight * unseen_call, Some((node, None))),
                }
            }
            if let Some((around, step)) = exits.around {
                walk.offer(around, weight * step, Some((node, None)));
            }
        }
        Reach { arrivals: walk.arrivals }
    }

    fn exits(&mut self, node: Node) -> Option<Rc<Exits>> {
        if self.exits[node].is_none() {
            let symbol = self.symbols[node];
            if self.files.len() >= self.file_limit && !self.has_opened(symbol.file()) {
                return None;
            }
            self.files.insert(symbol.file());
            let exits = self.graph.get(symbol).map(|symbol| self.load(&symbol)).unwrap_or_default();
            self.exits[node] = Some(Rc::new(exits));
        }
        self.exits[node].clone()
    }

    fn load(&mut self, symbol: &Definition) -> Exits {
        let mut edges = self.graph.outgoing(symbol.id);
        edges.retain(|edge| edge.kind != EdgeKind::Override);
        let is_test_scope =
            matches!(symbol.kind, SymbolKind::File | SymbolKind::Suite) && symbol.is_test_code();
        if is_test_scope {
            // One test does not run its neighbours.
            let is_test = |id: SymbolId| self.graph.get(id).is_some_and(|it| it.test.is_some());
            edges.retain(|edge| edge.to.file() != symbol.id.file() || !is_test(edge.to));
        }
        let fan_out = edges.iter().map(|edge| edge.to).collect::<FxHashSet<_>>().len();
        let share =
            if symbol.kind.is_code() || !holds_methods(symbol) { 1.0 } else { step::SURROUNDINGS };
        let uses = edges
            .iter()
            .map(|edge| (self.node(edge.to), share * step::edge(edge, fan_out), edge.line))
            .collect();
        let mut exits = Exits { uses, ..Exits::default() };
        if !matches!(symbol.kind, SymbolKind::Function | SymbolKind::Constructor)
            && symbol.kind.is_code()
        {
            exits.overriders =
                self.graph.overriders(symbol.id).into_iter().map(|it| self.node(it)).collect();
        }
        exits.around = symbol.enclosing().and_then(|around| {
            let sets_up_test = (symbol.is_test() || is_test_scope).then_some(step::SURROUNDINGS);
            let weight = holds_methods(&around).then_some(1.0).or(sets_up_test)?;
            Some((self.node(around.id), weight))
        });
        if holds_methods(symbol) {
            let members =
                symbol.members().filter(|member| member.test.is_none() && member.kind.is_code());
            exits.members =
                members.map(|member| (self.node(member.id), step::unseen_call(member))).collect();
        }
        exits
    }
}

impl Reach {
    pub(super) fn weight(&self, node: Node) -> f32 {
        self.arrivals.get(node).map_or(0.0, |arrival| arrival.weight)
    }

    pub(super) fn reached(&self) -> impl Iterator<Item = (Node, f32)> {
        self.arrivals
            .iter()
            .map(|arrival| arrival.weight)
            .enumerate()
            .filter(|&(_, weight)| weight > 0.0)
    }

    /// The best path to `node`, each step with the line at which it leads on.
    pub(super) fn path_to(&self, node: Node) -> Vec<(Node, Option<u32>)> {
        let steps =
            std::iter::successors(Some((node, None)), |&(node, _)| self.arrivals.get(node)?.from);
        let mut path: Vec<_> = steps.collect();
        path.reverse();
        path
    }
}

/// Dijkstra's search for the greatest product.
#[derive(Default)]
struct Walk {
    arrivals: Vec<Arrival>,
    /// The bits of a positive float sort as the float does.
    queue: BinaryHeap<(u32, Node)>,
}

impl Walk {
    fn arrival(&mut self, node: Node) -> &mut Arrival {
        if node >= self.arrivals.len() {
            self.arrivals.resize(node + 1, Arrival::default());
        }
        &mut self.arrivals[node]
    }

    fn offer(&mut self, node: Node, weight: f32, from: Option<(Node, Option<u32>)>) {
        let arrival = self.arrival(node);
        if weight > arrival.weight.max(step::FAINTEST) && !arrival.is_settled {
            (arrival.weight, arrival.from) = (weight, from);
            self.queue.push((weight.to_bits(), node));
        }
    }

    fn settle_next(&mut self) -> Option<(Node, f32)> {
        loop {
            let (_, node) = self.queue.pop()?;
            let arrival = &mut self.arrivals[node];
            if !std::mem::replace(&mut arrival.is_settled, true) {
                return Some((node, arrival.weight));
            }
        }
    }
}

/// A variable counts for an object literal, or an enum constant with a body.
fn holds_methods(symbol: &Definition) -> bool {
    use SymbolKind::{Class, Enum, Interface, Struct, Trait, Variable};
    matches!(symbol.kind, Class | Struct | Enum | Interface | Trait | Variable)
}
