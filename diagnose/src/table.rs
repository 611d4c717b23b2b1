//! Candidate by failure by named feature: all that the ranking knows.

use serde::{Deserialize, Serialize};

/// The measurements of one diagnosis. Candidates and failures are known by their numbers.
pub(crate) struct Table {
    pub(crate) candidate_count: usize,
    pub(crate) failure_count: usize,
    pub(crate) columns: Vec<Column>,
    /// By failure, then by candidate: whether a frame, a call path or a name leads from one to the other.
    pub(crate) ties: Vec<bool>,
}

pub(crate) struct Column {
    pub(crate) name: &'static str,
    /// The number of the source of evidence that measured it.
    pub(crate) source: usize,
    pub(crate) pooling: Pooling,
    /// By failure, then by candidate. With [`Pooling::Same`], by candidate alone.
    pub(crate) values: Vec<f32>,
}

/// How the values of several failures become one.
#[derive(Clone, Copy)]
pub(crate) enum Pooling {
    /// The feature does not depend on the failure.
    Same,
    /// What all failures share counts most.
    Mean,
    /// One failure is enough: a fault may crash one test and merely mislead the others.
    Max,
}

/// The table for some failures taken together: one value for each feature and candidate.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Features {
    /// The names of the features.
    pub names: Vec<String>,
    /// For each name, the value of each candidate.
    pub columns: Vec<Vec<f32>>,
}

/// A table as `reckon diagnose --dump-table` writes it, pooled over all failures.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Dump {
    /// Where each candidate is.
    pub candidates: Vec<Span>,
    /// Their features.
    pub features: Features,
}

/// The place of a candidate, by which the fitter tells whether it is the fault.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Span {
    /// Its file.
    pub file: String,
    /// The line that a diagnosis would point at.
    pub line: u32,
    /// The name of its function, if it is one.
    pub function: Option<String>,
    /// The first line of that function, or else `line`.
    pub start_line: u32,
    /// The last.
    pub end_line: u32,
}

impl Features {
    /// Whether the work in hand edited the candidate.
    pub fn is_changed(&self, candidate: usize) -> bool {
        self.has("changed", candidate)
    }

    /// Whether anything but shared words leads from a failure to the candidate.
    pub fn is_tied(&self, candidate: usize) -> bool {
        self.has("tied", candidate)
    }

    fn has(&self, feature: &str, candidate: usize) -> bool {
        let column = self.names.iter().position(|name| name == feature);
        column.is_some_and(|column| self.columns[column][candidate] > 0.0)
    }
}

impl Table {
    pub(crate) fn new(candidate_count: usize, failure_count: usize) -> Self {
        let ties = vec![false; candidate_count * failure_count];
        Self { candidate_count, failure_count, columns: Vec::new(), ties }
    }

    /// That any source has found a way to a candidate says more than each of them can.
    pub(crate) fn add_ties_as_feature(&mut self) {
        let Some(source) = self.columns.last().map(|column| column.source + 1) else { return };
        let values = self.ties.iter().map(|&is_tied| f32::from(is_tied)).collect();
        self.columns.push(Column { name: "tied", source, pooling: Pooling::Mean, values });
    }

    pub(crate) fn is_tied(&self, candidate: usize, failure: usize) -> bool {
        self.ties[failure * self.candidate_count + candidate]
    }

    pub(crate) fn is_tied_to_any(&self, candidate: usize, failures: &[usize]) -> bool {
        failures.iter().any(|&failure| self.is_tied(candidate, failure))
    }

    pub(crate) fn pooled(&self, failures: &[usize]) -> Features {
        Features {
            names: self.columns.iter().map(|column| column.name.to_owned()).collect(),
            columns: self.columns.iter().map(|column| self.pool(column, failures)).collect(),
        }
    }

    fn pool(&self, column: &Column, failures: &[usize]) -> Vec<f32> {
        let count = self.candidate_count;
        let rows = failures.iter().map(|failure| &column.values[failure * count..][..count]);
        let mut pooled = vec![0.0; count];
        match column.pooling {
            Pooling::Same => pooled.copy_from_slice(&column.values),
            Pooling::Mean => rows.for_each(|row| {
                pooled
                    .iter_mut()
                    .zip(row)
                    .for_each(|(mean, value)| *mean += value / failures.len() as f32);
            }),
            Pooling::Max => rows.for_each(|row| {
                pooled.iter_mut().zip(row).for_each(|(max, &value)| *max = value.max(*max));
            }),
        }
        pooled
    }
}
