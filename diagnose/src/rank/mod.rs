//! From the table and the weights to an order. This is a pure function, and reads nothing else.

mod model;

use rustc_hash::FxHashSet;

pub use self::model::{Model, Term, Thresholds};
use crate::Strength;
use crate::table::{Features, Table};

const MAX_GROUPS: usize = 5;
/// A candidate this much less likely than the best of its group is noise.
const NEGLIGIBLE: f32 = 0.000_5;
/// The least likelihood of a runner-up that nothing leads to.
const LEAST_IF_UNTIED: f32 = 0.01;
/// The least likelihood of a moderate suspect.
const MODERATE: f32 = 0.15;
/// How far below a failure's own best candidate the winner must score, for the failure to get a
/// group of its own.
const UNRELATED: f32 = 3.0;

/// Failures that one fault could explain.
pub(crate) struct Group {
    pub(crate) failures: Vec<usize>,
    features: Features,
    /// For each candidate.
    pub(crate) likelihoods: Vec<f32>,
}

/// A candidate's place in the order.
pub(crate) struct Entry {
    pub(crate) candidate: usize,
    pub(crate) group: usize,
    pub(crate) strength: Strength,
    /// Whether anything but shared words leads from a failure to it.
    pub(crate) is_tied: bool,
}

pub(crate) struct Ranking<'a> {
    model: &'a Model,
    pub(crate) groups: Vec<Group>,
    /// The likeliest first.
    pub(crate) entries: Vec<Entry>,
}

pub(crate) fn rank<'a>(table: &Table, model: &'a Model) -> Ranking<'a> {
    let groups = groups(table, model);
    let mut leaders = Vec::new();
    let mut others = Vec::new();
    for (number, group) in groups.iter().enumerate() {
        let mut entries = group.order().into_iter().map(|candidate| {
            let is_tied = table.is_tied_to_any(candidate, &group.failures);
            let strong = model.strong.of(group.features.is_changed(candidate));
            let strength = match group.likelihoods[candidate] {
                // A lone edit is likely for want of rivals, which is no evidence.
                likelihood if is_tied && likelihood >= strong => Strength::Strong,
                MODERATE.. => Strength::Moderate,
                _ => Strength::Weak,
            };
            Entry { candidate, group: number, strength, is_tied }
        });
        leaders.extend(entries.next());
        others.extend(
            entries.filter(|it| it.is_tied || group.likelihoods[it.candidate] >= LEAST_IF_UNTIED),
        );
    }
    // Each group's best comes first, so that a flood of one failure cannot bury another.
    leaders.sort_by_key(|entry| std::cmp::Reverse(entry.strength));
    let likelihood = |entry: &Entry| groups[entry.group].likelihoods[entry.candidate];
    others.sort_by(|a, b| likelihood(b).total_cmp(&likelihood(a)));
    let mut seen = FxHashSet::default();
    let entries =
        leaders.into_iter().chain(others).filter(|it| seen.insert(it.candidate)).collect();
    Ranking { model, groups, entries }
}

impl Ranking<'_> {
    /// What each source of evidence adds to an entry's score.
    pub(crate) fn contributions(&self, table: &Table, entry: &Entry) -> Vec<f32> {
        let mut by_source = vec![0.0; table.columns.last().map_or(0, |column| column.source + 1)];
        let by_feature =
            self.model.contributions(&self.groups[entry.group].features, entry.candidate);
        for (column, contribution) in table.columns.iter().zip(by_feature) {
            by_source[column.source] += contribution;
        }
        by_source
    }
}

/// Ranks for all failures, then again for those that the winner cannot have caused, and so on.
fn groups(table: &Table, model: &Model) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut open = Vec::from_iter(0..table.failure_count);
    while !open.is_empty() && groups.len() < MAX_GROUPS {
        let whole = Group::new(table, model, open);
        let Some(&winner) = whole.order().first() else { break };
        let (rest, explained): (Vec<_>, Vec<_>) = whole
            .failures
            .iter()
            .partition(|&&failure| has_another_cause(table, model, winner, failure));
        if rest.is_empty() || explained.is_empty() {
            groups.push(whole);
            break;
        }
        groups.push(Group::new(table, model, explained));
        open = rest;
    }
    groups
}

/// A second cause needs more than words: nothing must lead from the failure to the winner, and
/// something must lead to a candidate that fits it far better.
fn has_another_cause(table: &Table, model: &Model, winner: usize, failure: usize) -> bool {
    if table.is_tied(winner, failure) {
        return false;
    }
    let scores = model.scores(&table.pooled(&[failure]), table.candidate_count);
    (0..scores.len())
        .any(|other| table.is_tied(other, failure) && scores[other] - scores[winner] >= UNRELATED)
}

impl Group {
    fn new(table: &Table, model: &Model, failures: Vec<usize>) -> Self {
        let features = table.pooled(&failures);
        let likelihoods = model.likelihoods(&model.scores(&features, table.candidate_count));
        Self { failures, features, likelihoods }
    }

    /// The candidates worth naming, the likeliest first.
    fn order(&self) -> Vec<usize> {
        let best = self.likelihoods.iter().copied().fold(0.0, f32::max);
        let mut order = Vec::from_iter(
            (0..self.likelihoods.len()).filter(|&it| self.likelihoods[it] >= best * NEGLIGIBLE),
        );
        order.sort_by(|&a, &b| self.likelihoods[b].total_cmp(&self.likelihoods[a]));
        order
    }
}
