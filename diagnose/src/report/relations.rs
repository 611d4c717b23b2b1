//! The tests, callers and dependencies of a symbol, the most relevant to the failure first.

use std::cmp::Reverse;

use reckon_indexer::{Confidence, Edge, EdgeKind, SymbolId};
use rustc_hash::FxHashSet;

use super::budget::keep;
use crate::Relation;
use crate::case::words::share_a_word;
use crate::project::{Definition, Project, file_stem};

/// The search for tests ends with this many symbols seen, or this many files opened.
const MAX_SEARCHED_SYMBOLS: usize = 2_000;
const MAX_SEARCHED_FILES: usize = 40;
/// A tree of callers, or of dependencies, has this many entries at most.
const MAX_DEEP_RELATIONS: usize = 150;

/// The symbols that the log implicates: failing tests and the owners of frames.
pub(crate) type Implicated = FxHashSet<SymbolId>;

/// The first relations of one kind.
#[derive(Default)]
pub(crate) struct Related {
    pub(crate) first: Vec<Relation>,
    pub(crate) more: usize,
    /// Whether the search stopped at its bound.
    pub(crate) cut: bool,
}

/// What calls any of `symbols` from outside them.
pub(crate) fn callers(project: &Project, symbols: &[SymbolId], implicated: &Implicated) -> Related {
    let mut edges: Vec<_> = symbols.iter().flat_map(|&it| uses_of(project, it)).collect();
    edges.retain(|edge| !symbols.contains(&edge.from));
    edges.sort_by_key(|edge| {
        let is_elsewhere = edge.from.file() != symbols[0].file();
        (
            !implicated.contains(&edge.from),
            edge.confidence,
            edge.kind,
            is_elsewhere,
            edge.from.file(),
            edge.line,
        )
    });
    list(project, edges, |edge| edge.from, |edge, _| edge.line)
}

pub(crate) fn dependencies(
    project: &Project,
    symbols: &[SymbolId],
    line: u32,
    implicated: &Implicated,
) -> Related {
    let mut edges: Vec<_> = symbols.iter().flat_map(|&it| project.graph.outgoing(it)).collect();
    edges.retain(|edge| edge.kind != EdgeKind::Override && !symbols.contains(&edge.to));
    // What comes after the line had not run yet.
    edges.sort_by_key(|edge| {
        let is_guess = edge.confidence == Confidence::Low;
        (
            !implicated.contains(&edge.to),
            is_guess,
            edge.line > line,
            edge.line.abs_diff(line),
            edge.kind,
        )
    });
    list(project, edges, |edge| edge.to, |_, callee| callee.name_line)
}

/// Gives each relation those that `next` finds for it, level by level. A symbol is listed once.
pub(crate) fn deepen(relations: &mut [Relation], depth: usize, next: impl Fn(SymbolId) -> Related) {
    let mut seen: FxHashSet<_> = relations.iter().map(|relation| relation.id).collect();
    let mut level: Vec<_> = relations.iter_mut().collect();
    for _ in 1..depth.min(MAX_DEEP_RELATIONS) {
        let mut below = Vec::new();
        // Guesses on top of guesses would relate everything to everything.
        for relation in level.into_iter().filter(|it| it.confidence != Confidence::Low) {
            let room = MAX_DEEP_RELATIONS.saturating_sub(seen.len());
            let found = next(relation.id).first.into_iter();
            relation.further = found.filter(|it| seen.insert(it.id)).take(room).collect();
            below.extend(&mut relation.further);
        }
        level = below;
    }
}

/// The tests that reach any of `symbols`. Those that fail or are named after the first come first,
/// then the nearest.
pub(crate) fn tests(project: &Project, symbols: &[SymbolId], implicated: &Implicated) -> Related {
    let mut seen = FxHashSet::from_iter(symbols.iter().copied());
    let mut files = FxHashSet::default();
    let mut level = Vec::from_iter(symbols.iter().map(|&symbol| (symbol, Confidence::High)));
    let (mut found, mut cut) = (Vec::new(), false);
    while !level.is_empty() && !cut {
        let mut edges: Vec<Edge> = Vec::new();
        for (callee, so_far) in level.drain(..) {
            let uses = uses_of(project, callee).into_iter().map(|edge| edge.at_most(so_far));
            edges.extend(uses.filter(|edge| !seen.contains(&edge.from)));
            cut = seen.len() + edges.len() > MAX_SEARCHED_SYMBOLS;
            if cut {
                break;
            }
        }
        edges.sort_by_key(|edge| {
            (!implicated.contains(&edge.from), edge.confidence, edge.from.file(), edge.line)
        });
        for edge in edges {
            if files.len() >= MAX_SEARCHED_FILES && !files.contains(&edge.from.file()) {
                cut = true;
                continue;
            }
            files.insert(edge.from.file());
            let Some(caller) =
                seen.insert(edge.from).then(|| project.graph.get(edge.from)).flatten()
            else {
                continue;
            };
            if caller.is_test() {
                found.push(edge);
            } else if edge.confidence != Confidence::Low {
                // Guesses on top of guesses would relate every test to everything.
                level.push((edge.from, edge.confidence));
            }
        }
        let sure = found.iter().filter(|edge| edge.confidence != Confidence::Low);
        cut |= !level.is_empty() && sure.count() > project.options.limit;
    }
    let subject = symbols.first().and_then(|&symbol| project.graph.get(symbol));
    found.sort_by_cached_key(|edge| {
        let test = project.graph.get(edge.from);
        let aboutness = test.zip(subject.as_ref()).map(|(test, subject)| aboutness(&test, subject));
        (edge.confidence == Confidence::Low, !implicated.contains(&edge.from), Reverse(aboutness))
    });
    Related { cut, ..list(project, found, |edge| edge.from, |edge, _| edge.line) }
}

/// How clearly a test is about `subject`, going by their names and those of their files.
fn aboutness(test: &Definition, subject: &Definition) -> u8 {
    let is_in_name = share_a_word(&test.qualified_name, &subject.name);
    let is_in_file_name = share_a_word(file_stem(test.path()), file_stem(subject.path()));
    2 * u8::from(is_in_name) + u8::from(is_in_file_name)
}

/// The edges that may run `symbol`: its own, and those of the methods that it overrides.
fn uses_of(project: &Project, symbol: SymbolId) -> Vec<Edge> {
    let is_use = |edge: &Edge| edge.kind != EdgeKind::Override && edge.from != symbol;
    let mut uses = project.graph.incoming(symbol);
    uses.retain(is_use);
    for base in project.graph.outgoing(symbol).iter().filter(|edge| edge.kind == EdgeKind::Override)
    {
        let dispatched = project.graph.incoming(base.to).into_iter().filter(is_use);
        uses.extend(dispatched.map(|edge| edge.at_most(base.confidence.max(Confidence::Medium))));
    }
    uses
}

/// One relation for each symbol at the chosen end of `edges`, up to the limit.
fn list(
    project: &Project,
    mut edges: Vec<Edge>,
    end: impl Fn(&Edge) -> SymbolId,
    line: impl Fn(&Edge, &Definition) -> u32,
) -> Related {
    let mut seen = FxHashSet::default();
    edges.retain(|edge| seen.insert(end(edge)));
    let more = keep(&mut edges, project.options.limit);
    let relation = |edge: &Edge| {
        let symbol = project.graph.get(end(edge))?;
        Some(Relation {
            identity: project.clean(&symbol.identity),
            symbol: project.clean(&symbol.qualified_name),
            file: symbol.path().to_owned(),
            kind: edge.kind,
            line: line(edge, &symbol),
            confidence: edge.confidence,
            further: Vec::new(),
            id: symbol.id,
        })
    };
    Related { first: edges.iter().filter_map(relation).collect(), more, cut: false }
}

trait AtMost {
    /// The same edge, no surer than `confidence`.
    fn at_most(self, confidence: Confidence) -> Self;
}

impl AtMost for Edge {
    fn at_most(mut self, confidence: Confidence) -> Self {
        self.confidence = self.confidence.max(confidence);
        self
    }
}
