//! The fitted model: a candidate's score is a sum of terms, each a weight times some features.
//!
//! Its file is written by the fitter, and has one statement on a line:
//!
//! ```text
//! nothing 4.1            the score of "the fault is no candidate"
//! strong 0.8 0.95        the least likelihood of a strong suspect: one that changed, and any other
//! 2.5 changed            a feature's weight
//! 0.8 changed reach      the weight of a product
//! ```

use std::fmt;
use std::sync::LazyLock;

use crate::table::Features;

static FITTED: LazyLock<Model> = LazyLock::new(|| Model::parse(include_str!("weights.txt")));

/// The weights.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Model {
    /// The score of the chance that no candidate is the fault. It keeps a lone weak one from seeming sure.
    pub nothing: f32,
    /// The least likelihood of a strong suspect.
    pub strong: Thresholds,
    /// What is summed.
    pub terms: Vec<Term>,
}

/// A likelihood is less to be trusted with no change to go on, so each sort has its own.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Thresholds {
    /// For a candidate that the work in hand edited.
    pub changed: f32,
    /// For any other.
    pub unchanged: f32,
}

impl Thresholds {
    /// The one for a candidate of this sort.
    pub fn of(self, is_changed: bool) -> f32 {
        if is_changed { self.changed } else { self.unchanged }
    }
}

/// A weight times the product of some features.
#[derive(Debug, Clone, PartialEq)]
pub struct Term {
    /// The weight.
    pub weight: f32,
    /// The names of the features. If the table lacks one, the term is 0.
    pub features: Vec<String>,
}

impl Model {
    /// The model that reckon ranks by.
    pub fn fitted() -> &'static Self {
        &FITTED
    }

    /// Lines that are no statement, such as comments, are passed over.
    pub fn parse(text: &str) -> Self {
        let mut model = Self::default();
        for line in text.lines() {
            let mut words = line.split_ascii_whitespace();
            match words.next() {
                Some("nothing") => model.nothing = number(words.next()).unwrap_or_default(),
                Some("strong") => {
                    let [changed, unchanged] =
                        [(); 2].map(|()| number(words.next()).unwrap_or(1.0));
                    model.strong = Thresholds { changed, unchanged };
                }
                first => {
                    let features = words.map(str::to_owned).collect();
                    model.terms.extend(number(first).map(|weight| Term { weight, features }));
                }
            }
        }
        model
    }

    /// The score of each of `count` candidates.
    pub fn scores(&self, features: &Features, count: usize) -> Vec<f32> {
        let mut scores = vec![0.0; count];
        for term in &self.terms {
            let Some(columns) = term.columns(features) else { continue };
            let mut products = vec![term.weight; count];
            for column in columns {
                products
                    .iter_mut()
                    .zip(&features.columns[column])
                    .for_each(|(product, value)| *product *= value);
            }
            scores.iter_mut().zip(products).for_each(|(score, product)| *score += product);
        }
        scores
    }

    /// The chance that each candidate is the fault. They sum to less than 1.
    pub fn likelihoods(&self, scores: &[f32]) -> Vec<f32> {
        let best = scores.iter().copied().fold(self.nothing, f32::max);
        let total: f32 =
            scores.iter().chain([&self.nothing]).map(|score| (score - best).exp()).sum();
        scores.iter().map(|score| (score - best).exp() / total).collect()
    }

    /// What each feature adds to a candidate's score. A product is shared equally among its features.
    pub(super) fn contributions(&self, features: &Features, candidate: usize) -> Vec<f32> {
        let mut contributions = vec![0.0; features.names.len()];
        for term in &self.terms {
            let Some(columns) = term.columns(features) else { continue };
            let product: f32 =
                columns.iter().map(|&column| features.columns[column][candidate]).product();
            for &column in &columns {
                contributions[column] += term.weight * product / columns.len() as f32;
            }
        }
        contributions
    }
}

impl Term {
    fn columns(&self, features: &Features) -> Option<Vec<usize>> {
        self.features
            .iter()
            .map(|name| features.names.iter().position(|known| known == name))
            .collect()
    }
}

impl fmt::Display for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Thresholds { changed, unchanged } = self.strong;
        writeln!(formatter, "nothing {:.3}\nstrong {changed:.3} {unchanged:.3}", self.nothing)?;
        self.terms.iter().try_for_each(|term| {
            writeln!(formatter, "{:7.3} {}", term.weight, term.features.join(" "))
        })
    }
}

fn number(word: Option<&str>) -> Option<f32> {
    word?.parse().ok()
}
