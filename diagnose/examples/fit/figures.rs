//! How well a model ranks.

use std::collections::BTreeMap;

use reckon_diagnose::rank::{Model, Thresholds};

use crate::cases::Case;

/// How often a strong first suspect must be right, on projects left out of the fit.
const STRONG_PRECISION: f32 = 0.95;

pub(crate) struct Outcome<'a> {
    group: &'a str,
    /// The fault's place in the order, from 1. `None` if it is no candidate.
    rank: Option<usize>,
    /// Of the first suspect. It is 0 if nothing leads there, since that is never strong.
    likelihood: f32,
    is_changed: bool,
}

impl<'a> Outcome<'a> {
    pub(crate) fn of(case: &'a Case, model: &Model) -> Self {
        let likelihoods =
            model.likelihoods(&model.scores(&case.table.features, case.table.candidates.len()));
        let (answers, mut ranked) = (case.answers(), Vec::from_iter(0..likelihoods.len()));
        ranked.sort_by(|&a, &b| likelihoods[b].total_cmp(&likelihoods[a]));
        Self {
            group: case.group(),
            rank: ranked.iter().position(|&candidate| answers[candidate]).map(|at| at + 1),
            likelihood: ranked
                .first()
                .filter(|&&first| case.table.features.is_tied(first))
                .map_or(0.0, |&first| likelihoods[first]),
            is_changed: ranked.first().is_some_and(|&first| case.table.features.is_changed(first)),
        }
    }

    fn is_strong(&self, thresholds: Thresholds) -> bool {
        self.likelihood >= thresholds.of(self.is_changed)
    }

    fn is_within(&self, places: usize) -> bool {
        self.rank.is_some_and(|rank| rank <= places)
    }
}

pub(crate) fn strong_thresholds(outcomes: &[Outcome]) -> Thresholds {
    let (changed, unchanged) = outcomes.iter().partition(|it| it.is_changed);
    Thresholds { changed: threshold(changed), unchanged: threshold(unchanged) }
}

/// The least likelihood at which the first suspects from there up are right often enough.
fn threshold(mut surest_first: Vec<&Outcome>) -> f32 {
    surest_first.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    let (mut threshold, mut right) = (1.0, 0.0);
    for (before, outcome) in surest_first.into_iter().enumerate() {
        right += f32::from(outcome.is_within(1));
        if right / (before + 1) as f32 >= STRONG_PRECISION {
            threshold = outcome.likelihood;
        }
    }
    threshold.max(0.5)
}

pub(crate) fn print(outcomes: &[Outcome], strong: Thresholds) {
    let mut groups = BTreeMap::<&str, Vec<&Outcome>>::new();
    for outcome in outcomes {
        groups.entry(outcome.group).or_default().push(outcome);
    }
    println!("{:20} cases  candidate  first  in five  strong  right if strong", "");
    for (group, all) in groups.into_iter().chain([("all", outcomes.iter().collect())]) {
        let sure: Vec<_> = all.iter().copied().filter(|it| it.is_strong(strong)).collect();
        println!(
            "{group:20} {:5} {:10.1} {:6.1} {:8.1} {:7.1} {:16.1}",
            all.len(),
            percent(&all, |it| it.rank.is_some()),
            percent(&all, |it| it.is_within(1)),
            percent(&all, |it| it.is_within(5)),
            percent(&all, |it| it.is_strong(strong)),
            percent(&sure, |it| it.is_within(1)),
        );
    }
}

fn percent(outcomes: &[&Outcome], holds: impl Fn(&Outcome) -> bool) -> f32 {
    100.0 * outcomes.iter().filter(|it| holds(it)).count() as f32 / outcomes.len().max(1) as f32
}
