//! Gathers the symbols that might be at fault, and measures each against each failure.

use reckon_indexer::git::Changes;
use reckon_indexer::{FileId, SymbolId};
use rustc_hash::FxHashMap;

use super::baseline::Baseline;
use super::change::{self, Touch};
use super::constant::{self, Reader};
use super::model::{self, Signals};
use super::reach::{Node, Reach, Walker};
use super::resemblance;
use super::symptom::Symptom;
use super::words::{Vocabulary, Word};
use crate::findings::Findings;
use crate::graph::Definition;
use crate::project::Project;

/// The walks of all failures together open this many files, and those of other tests a few more.
const MAX_WALKED_FILES: usize = 64;
const MAX_BASELINE_FILES: usize = 12;
/// Only the best candidates by the graph have their source read.
const SHORTLIST: usize = 130;
const SHORTLIST_PER_SYMPTOM: usize = 5;

/// Everything that the ranking has measured.
pub(super) struct Survey<'a> {
    pub(super) candidates: Vec<Candidate<'a>>,
    pub(super) walker: Walker<'a>,
    /// One for each symptom.
    pub(super) reaches: Vec<Reach>,
    pub(super) vocabulary: Vocabulary,
    pub(super) baseline_tests: usize,
    pub(super) has_change: bool,
    pub(super) skipped_files: usize,
}

/// A symbol, or a file that is not parsed.
pub(super) struct Candidate<'a> {
    pub(super) id: SymbolId,
    pub(super) node: Node,
    pub(super) path: String,
    pub(super) symbol: Option<Definition>,
    pub(super) touch: Option<Touch<'a>>,
    pub(super) is_reached: bool,
    /// If what changed is a constant, the code that reads it. `node` is then the reader's.
    pub(super) reader: Option<Reader>,
    /// The mean reach of other tests.
    pub(super) baseline: f32,
    pub(super) neighbours: f32,
    /// One for each symptom.
    pub(super) signals: Vec<Signals>,
    /// The words that it shares with each symptom.
    pub(super) shared_words: Vec<Vec<Word>>,
}

pub(super) fn survey<'a>(
    project: &'a Project,
    findings: &Findings,
    symptoms: &[Symptom],
    changes: &'a Changes,
) -> Survey<'a> {
    let mut walker = Walker::new(&project.graph, 0);
    let depths: Vec<_> = symptoms.iter().map(|symptom| depths(project, symptom)).collect();
    let mut reaches = Vec::new();
    for (number, symptom) in symptoms.iter().enumerate() {
        // The first walk must leave files for the others, which may lead elsewhere.
        walker.file_limit =
            MAX_WALKED_FILES / 2 + MAX_WALKED_FILES / 2 * (number + 1) / symptoms.len();
        let frames = symptom.frames.iter().map(|it| {
            (
                it.symbol,
                model::start_weight(depths[number].get(&it.symbol).map_or(0, |&depth| depth)),
            )
        });
        let starts: Vec<_> = frames.chain(symptom.test.iter().map(|test| (test.id, 1.0))).collect();
        reaches.push(walker.walk(&starts, &symptom.frames));
    }

    let mut nearness = FxHashMap::<FileId, f32>::default();
    let mut nodes = Vec::new();
    for (node, weight) in reaches.iter().flat_map(Reach::reached) {
        let file = walker.symbol(node).file();
        nearness.entry(file).and_modify(|best| *best = best.max(weight)).or_insert(weight);
        nodes.extend(walker.has_opened(file).then_some(node));
    }
    let mut touched = change::touched(project, changes, &nearness);
    let has_change = !touched.symbols.is_empty();
    nodes.extend(touched.symbols.keys().map(|&symbol| walker.node(symbol)));
    nodes.sort_unstable();
    nodes.dedup();

    walker.file_limit = walker.opened_count() + MAX_BASELINE_FILES;
    let neighbours = Baseline::of_neighbours(project, findings, symptoms, &mut walker);
    let others = Baseline::of_others(project, findings, symptoms, &mut walker);
    let mut candidates = Vec::new();
    for node in nodes {
        let id = walker.symbol(node);
        let (symbol, touch) = (project.graph.get(id), touched.symbols.remove(&id));
        let is_frame = symptoms.iter().flat_map(|it| &it.frames).any(|stop| stop.symbol == id);
        if !(is_frame || touch.is_some() || symbol.as_ref().is_some_and(|it| it.kind.is_code())) {
            continue;
        }
        let path = project.graph.path(id.file());
        let mut candidate = Candidate {
            id,
            node,
            path,
            symbol,
            touch,
            is_reached: reaches.iter().any(|reach| reach.weight(node) > 0.0),
            reader: None,
            baseline: others.reach(node),
            neighbours: neighbours.reach(node),
            signals: Vec::new(),
            shared_words: Vec::new(),
        };
        candidate.signals = (0..symptoms.len())
            .map(|it| candidate.measure(&symptoms[it], &reaches[it], &depths[it]))
            .collect();
        candidates.push(candidate);
    }
    shortlist(&mut candidates, symptoms.len());
    constant::link(project, &mut candidates);
    let vocabulary = resemblance::compare(project, symptoms, &mut candidates);
    let baseline_tests = neighbours.test_count + others.test_count;
    Survey {
        candidates,
        walker,
        reaches,
        vocabulary,
        baseline_tests,
        has_change,
        skipped_files: touched.skipped_files,
    }
}

impl Candidate<'_> {
    /// Its mean score over some of the symptoms.
    pub(super) fn score(&self, symptoms: &[usize]) -> f32 {
        let signals = || symptoms.iter().map(|&it| self.signals[it]);
        // One fault may crash one test and merely mislead the others.
        let frame = signals().map(|it| it.frame).fold(0.0, f32::max);
        signals().map(|it| Signals { frame, ..it }.score()).sum::<f32>() / symptoms.len() as f32
    }

    /// Whether it is a file or a type, and no body of code.
    pub(super) fn holds_definitions(&self) -> bool {
        self.symbol.as_ref().is_some_and(|symbol| !symbol.kind.is_code())
    }

    fn measure(&self, symptom: &Symptom, reach: &Reach, depths: &Depths) -> Signals {
        let code = self.symbol.as_ref().filter(|symbol| symbol.kind.is_code());
        let is_reported = symptom.is_static()
            && symptom.frames.first().is_some_and(|stop| stop.symbol == self.id);
        Signals {
            changed: self.touch.as_ref().map_or(0.0, |touch| touch.recency),
            reported: if is_reported { model::report_weight(symptom.order) } else { 0.0 },
            frame: depths.get(&self.id).map_or(0.0, |&depth| model::frame_weight(depth)),
            reach: model::log_reach(reach.weight(self.node)),
            common: model::log_reach((self.baseline + self.neighbours) / 2.0),
            size: code
                .map_or(0.0, |it| (1.0 + it.end_line.saturating_sub(it.start_line) as f32).ln()),
            test_code: f32::from(
                !is_reported && self.symbol.as_ref().is_some_and(Definition::is_test_code),
            ),
            ..Signals::default()
        }
    }
}

/// How many other symbols lie between each frame outside the tests and the point of failure.
type Depths = FxHashMap<SymbolId, usize>;

fn depths(project: &Project, symptom: &Symptom) -> Depths {
    let mut depths = Depths::default();
    for stop in &symptom.frames {
        if !project.graph.get(stop.symbol).is_some_and(|symbol| symbol.is_test_code()) {
            let depth = depths.len();
            depths.entry(stop.symbol).or_insert(depth);
        }
    }
    depths
}

fn shortlist(candidates: &mut Vec<Candidate>, symptom_count: usize) {
    let mut is_kept = vec![false; candidates.len()];
    let mut keep_best = |symptoms: &[usize], count: usize| {
        let mut scores: Vec<_> =
            candidates.iter().map(|it| it.score(symptoms)).enumerate().collect();
        scores.sort_by(|a, b| b.1.total_cmp(&a.1));
        scores.iter().take(count).for_each(|&(number, _)| is_kept[number] = true);
    };
    keep_best(&Vec::from_iter(0..symptom_count), SHORTLIST);
    (0..symptom_count).for_each(|symptom| keep_best(&[symptom], SHORTLIST_PER_SYMPTOM));
    let mut is_kept = is_kept.into_iter();
    candidates.retain(|_| is_kept.next().unwrap_or_default());
}
