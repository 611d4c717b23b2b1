//! The sources of evidence, one file each.
//!
//! A source proposes candidates within a quota of its own, measures its features for the candidates
//! of all sources, and can word what it found. It knows neither the weights nor the other sources,
//! so a refit never changes who is a candidate.

mod candidate;
mod change;
mod coverage;
mod declaration;
mod difference;
mod edit_words;
mod file_name;
mod history;
mod literal;
mod passing;
mod reach;
mod shape;
mod stack;
mod subject;
mod text;

use self::candidate::Site;
pub(crate) use self::candidate::{Candidate, line_likeness};
pub(crate) use self::reach::MIN_REACH;
use crate::case::Case;
use crate::table::{Column, Dump, Pooling, Table};
use crate::{EvidenceKind, Use};

/// A new source is one file and one line here.
fn sources<'a>(case: &'a Case<'a>) -> Vec<Box<dyn Source + 'a>> {
    vec![
        Box::new(change::Change::new(case)),
        Box::new(stack::Stack::new(case)),
        Box::new(declaration::Declaration::new(case)),
        Box::new(file_name::FileName::new(case)),
        Box::new(edit_words::EditWords::new(case)),
        Box::new(difference::Difference::new(case)),
        Box::new(reach::Reach::new(case)),
        Box::new(passing::Passing::new(case)),
        Box::new(subject::Subject::new(case)),
        Box::new(literal::Literal::new(case)),
        Box::new(text::Text::new(case)),
        Box::new(coverage::Coverage::new(case)),
        Box::new(history::History::new(case)),
        Box::new(shape::Shape::new(case)),
    ]
}

pub(crate) trait Source {
    /// The places that this source would look at.
    fn propose(&self) -> Vec<Site> {
        Vec::new()
    }

    /// Whether it has proof that the candidate is not the fault.
    fn rules_out(&self, _candidate: &Candidate) -> bool {
        false
    }

    /// Adds its features. Each should be 0 where it has nothing to say, and about 1 at its greatest.
    fn measure(&mut self, sheet: &mut Sheet);

    /// What it has against a candidate, as an explanation of these failures.
    fn explain(&self, _candidate: &Candidate, _failures: &[usize]) -> Option<Reason> {
        None
    }

    /// What the reader should know of its input, in a sentence.
    fn note(&self) -> Option<&str> {
        None
    }
}

/// A source's finding in plain words. It is not redacted yet.
pub(crate) struct Reason {
    pub(crate) kind: EvidenceKind,
    pub(crate) detail: String,
    pub(crate) uses: Vec<Use>,
}

/// The table, as one source fills it in. Failures are numbered as [`Case::symptoms`] are.
pub(crate) struct Sheet<'s, 'a> {
    candidates: &'s [Candidate<'a>],
    table: &'s mut Table,
    source: usize,
}

/// The candidates, their table, and the sources that can explain it.
pub(crate) struct Gathered<'a> {
    case: &'a Case<'a>,
    pub(crate) candidates: Vec<Candidate<'a>>,
    pub(crate) table: Table,
    pub(crate) sources: Vec<Box<dyn Source + 'a>>,
}

pub(crate) fn gather<'a>(case: &'a Case<'a>) -> Gathered<'a> {
    let mut sources = if case.symptoms.is_empty() { Vec::new() } else { sources(case) };
    let sites = sources.iter().flat_map(|source| source.propose());
    let candidates =
        Candidate::at(case, sites, |it| sources.iter().any(|source| source.rules_out(it)));
    let mut table = Table::new(candidates.len(), case.symptoms.len());
    for (number, source) in sources.iter_mut().enumerate() {
        source.measure(&mut Sheet { candidates: &candidates, table: &mut table, source: number });
    }
    table.add_ties_as_feature();
    Gathered { case, candidates, table, sources }
}

impl Gathered<'_> {
    pub(crate) fn dump(&self) -> Dump {
        let failures = Vec::from_iter(0..self.table.failure_count);
        Dump {
            candidates: self.candidates.iter().map(|it| it.span(self.case, &failures)).collect(),
            features: self.table.pooled(&failures),
        }
    }
}

impl<'s, 'a> Sheet<'s, 'a> {
    /// Something worked out for each candidate, to be looked up by [`Candidate::number`].
    fn for_each<T>(&self, work: impl FnMut(&'s Candidate<'a>) -> T) -> Vec<T> {
        self.candidates.iter().map(work).collect()
    }

    /// A feature that is the same for every failure.
    fn add<V: Into<f32>>(&mut self, name: &'static str, value: impl Fn(&Candidate) -> V) {
        let values = self.for_each(|candidate| value(candidate).into());
        self.table.columns.push(Column {
            name,
            source: self.source,
            pooling: Pooling::Same,
            values,
        });
    }

    /// A feature whose values are averaged over the failures.
    fn add_mean<V: Into<f32>>(
        &mut self,
        name: &'static str,
        value: impl Fn(&Candidate, usize) -> V,
    ) {
        self.add_pooled(name, Pooling::Mean, &|candidate, failure| {
            value(candidate, failure).into()
        });
    }

    /// A feature whose greatest value over the failures counts.
    fn add_max<V: Into<f32>>(
        &mut self,
        name: &'static str,
        value: impl Fn(&Candidate, usize) -> V,
    ) {
        self.add_pooled(name, Pooling::Max, &|candidate, failure| value(candidate, failure).into());
    }

    /// Records where the source can show a way from a failure to a candidate. Shared words are none.
    fn tie(&mut self, is_tied: impl Fn(&Candidate, usize) -> bool) {
        let pairs = (0..self.table.failure_count)
            .flat_map(|failure| self.candidates.iter().map(move |it| (it, failure)));
        for (tie, (candidate, failure)) in self.table.ties.iter_mut().zip(pairs) {
            *tie |= is_tied(candidate, failure);
        }
    }

    fn add_pooled(
        &mut self,
        name: &'static str,
        pooling: Pooling,
        value: &dyn Fn(&Candidate, usize) -> f32,
    ) {
        let failures = 0..self.table.failure_count;
        let values = failures
            .flat_map(|failure| self.candidates.iter().map(move |it| value(it, failure)))
            .collect();
        self.table.columns.push(Column { name, source: self.source, pooling, values });
    }
}

impl Reason {
    fn new(kind: EvidenceKind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into(), uses: Vec::new() }
    }
}

/// The sites of the greatest scores above 0, at most `quota` of them.
fn best_sites(scored: impl IntoIterator<Item = (Site, f32)>, quota: usize) -> Vec<Site> {
    let mut scored: Vec<_> = scored.into_iter().filter(|&(_, score)| score > 0.0).collect();
    let best_first = |a: &(Site, f32), b: &(Site, f32)| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0));
    if scored.len() > quota {
        scored.select_nth_unstable_by(quota, best_first);
        scored.truncate(quota);
    }
    scored.sort_unstable_by(best_first);
    scored.into_iter().map(|(site, _)| site).collect()
}

/// A reach from 0 to 1 on a logarithmic scale. The floor allows for calls that the graph lacks.
fn log_reach(weight: f32) -> f32 {
    const FLOOR: f32 = 0.005;
    (weight / FLOOR).ln_1p() / (1.0 / FLOOR).ln_1p()
}

/// For how many of the failures something holds, in words.
fn how_many(failures: &[usize], holds: impl Fn(usize) -> bool) -> String {
    let (count, total) = (failures.iter().filter(|&&it| holds(it)).count(), failures.len());
    match (count, total) {
        (_, 1) => "the failure".to_owned(),
        (2, 2) => "both failures".to_owned(),
        _ if count == total => format!("all {total} failures examined"),
        _ => format!("{count} of {total} failures examined"),
    }
}

/// Names in backticks, joined by commas.
fn quoted<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
