//! The words that a function's body and comment share with the failure and its test.
//!
//! The measure is BM25, as search engines use it: a word counts by its weight, a repeat counts less
//! than the first occurrence, and a long function needs more of them than a short one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Candidate, Reason, Sheet, Site, Source, best_sites, quoted};
use crate::EvidenceKind;
use crate::case::words::Bag;
use crate::case::{Case, Document, Field};

const QUOTA: usize = 60;
const SATURATION: f32 = 1.2;
const LENGTH_PENALTY: f32 = 0.6;
const USUAL_LENGTH: f32 = 90.0;
const PASSAGE_LINES: u32 = 4;
const MAX_PASSAGE_TERMS: usize = 40;
const MIN_CITED_WEIGHT: f32 = 0.45;

/// Each field, with its feature and the feature of its score as a share of the best candidate's.
const FIELDS: [(Field, &str, &str); 8] = [
    (Field::Title, "body-like-title", "best-like-title"),
    (Field::Suite, "body-like-suite", "best-like-suite"),
    (Field::Message, "body-like-message", "best-like-message"),
    (Field::Difference, "body-like-difference", "best-like-difference"),
    (Field::Statement, "body-like-statement", "best-like-statement"),
    (Field::Added, "body-like-added-tests", "best-like-added-tests"),
    (Field::Accessors, "body-like-accessors", "best-like-accessors"),
    (Field::Test, "body-like-test", "best-like-test"),
];

type Scores = [f32; FIELDS.len()];

pub(super) struct Text<'a> {
    case: &'a Case<'a>,
    /// For each failure and term, a bit for each of [`FIELDS`] that has the term.
    fields_of_terms: Vec<Vec<u8>>,
}

impl<'a> Text<'a> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        let mut fields_of_terms = Vec::new();
        for failure in &case.texts.failures {
            let mut fields = vec![0; case.texts.lexicon.len()];
            for (bit, &(field, ..)) in FIELDS.iter().enumerate() {
                failure.terms(field).terms().for_each(|term| fields[term.position()] |= 1 << bit);
            }
            fields_of_terms.push(fields);
        }
        Self { case, fields_of_terms }
    }

    fn document(&self, candidate: &Candidate) -> Option<Rc<Document>> {
        let function = candidate.code().filter(|function| !function.is_test_code)?;
        Some(self.case.texts.document(self.case.project, function))
    }

    /// The most that a few adjacent lines share with the first failure. In a long function, words
    /// that stand together say more than the same words far apart.
    fn best_passage(&self, candidate: &Candidate) -> f32 {
        let texts = &self.case.texts;
        let Some(document) = self.document(candidate) else { return 0.0 };
        let mut found = document.places.clone();
        found.retain(|&(_, term)| {
            self.fields_of_terms[0][term.position()] != 0 && texts.weight(term) > 0.2
        });
        let passages = found.iter().enumerate().map(|(at, &(first, _))| {
            let terms = found[at..]
                .iter()
                .take_while(|(line, _)| *line < first + PASSAGE_LINES)
                .map(|&(_, term)| term);
            Bag::new(terms.take(MAX_PASSAGE_TERMS).collect())
                .terms()
                .map(|term| texts.weight(term).powi(2))
                .sum::<f32>()
        });
        passages.fold(0.0, f32::max)
    }

    fn scores(&self, document: &Document, failure: usize) -> Scores {
        let damping = SATURATION
            * (1.0 - LENGTH_PENALTY + LENGTH_PENALTY * document.length as f32 / USUAL_LENGTH);
        let mut scores = Scores::default();
        for &(term, count) in &document.terms {
            let fields = self.fields_of_terms[failure][term.position()];
            if fields == 0 {
                continue;
            }
            let count = f32::from(count);
            let score = self.case.texts.weight(term).powi(2) * count * (SATURATION + 1.0)
                / (count + damping);
            for (bit, total) in scores.iter_mut().enumerate() {
                *total += score * f32::from(fields >> bit & 1);
            }
        }
        scores
    }
}

impl Source for Text<'_> {
    fn propose(&self) -> Vec<Site> {
        let Case { texts, project, .. } = self.case;
        let scored = texts.functions.iter().map(|function| {
            let document = texts.document(project, function);
            let scores = (0..texts.failures.len().min(4))
                .flat_map(|failure| self.scores(&document, failure));
            (Site::Symbol(function.id), scores.map(f32::sqrt).sum::<f32>())
        });
        best_sites(scored, QUOTA)
    }

    fn measure(&mut self, sheet: &mut Sheet) {
        let documents = sheet.for_each(|it| self.document(it));
        let failures = 0..self.case.symptoms.len();
        let scores: Vec<Vec<Scores>> = failures
            .map(|failure| {
                documents
                    .iter()
                    .map(|it| it.as_ref().map(|it| self.scores(it, failure)).unwrap_or_default())
                    .collect()
            })
            .collect();
        for (field, &(_, name, relative_name)) in FIELDS.iter().enumerate() {
            let best: Vec<f32> = scores
                .iter()
                .map(|all| all.iter().map(|it| it[field]).fold(0.3, f32::max))
                .collect();
            sheet.add_mean(name, |it, failure| scores[failure][it.number][field].ln_1p());
            sheet.add_mean(relative_name, |it, failure| {
                scores[failure][it.number][field] / best[failure]
            });
        }
        sheet.add("passage-like-failure", |it| self.best_passage(it).ln_1p());
        sheet.add_mean("caller-like-failure", |it, failure| {
            let caller =
                it.code().and_then(|it| self.case.calls.reaches[failure].callers(it.id).next());
            let caller = caller.and_then(|link| self.case.project.graph.get(link.symbol));
            caller.filter(|it| it.kind.is_code() && !it.is_test_code).map_or(0.0, |caller| {
                let document = self.case.texts.document(self.case.project, &caller);
                self.scores(&document, failure).iter().sum::<f32>().ln_1p() / 3.0
            })
        });
        let totals: FxHashMap<_, f32> = (sheet
            .for_each(|it| it.function().map(|function| (function.id, it.number))))
        .into_iter()
        .flatten()
        .map(|(symbol, number)| (symbol, scores[0][number].iter().sum::<f32>().ln_1p() / 3.0))
        .collect();
        sheet.add("callee-like-failure", |it| {
            let calls = it
                .function()
                .filter(|it| !it.is_test_code)
                .map(|it| self.case.project.graph.outgoing(it.id));
            calls
                .iter()
                .flatten()
                .filter(|call| call.to != call.from)
                .filter_map(|call| totals.get(&call.to).copied())
                .fold(0.0, f32::max)
        });
        // The fault is often beside the function that has the words.
        let mut by_file = FxHashMap::<&str, f32>::default();
        for (path, number) in sheet.for_each(|it| (it.path.as_str(), it.number)) {
            let total = scores.iter().flat_map(|all| all[number]).map(f32::sqrt).sum::<f32>();
            let best = by_file.entry(path).or_default();
            *best = best.max(total);
        }
        let best = by_file.values().copied().fold(1.0, f32::max);
        sheet.add("file-like-failure", |it| {
            by_file.get(&*it.path).map_or(0.0, |total| total / best)
        });
    }

    fn explain(&self, candidate: &Candidate, failures: &[usize]) -> Option<Reason> {
        candidate.function()?;
        let (document, texts) = (self.document(candidate)?, &self.case.texts);
        let failure =
            &texts.failures[*failures.iter().find(|&&it| !self.case.symptoms[it].is_static())?];
        let fields = [Field::Title, Field::Message, Field::Statement];
        let shared = document
            .terms
            .iter()
            .map(|&(term, _)| term)
            .filter(|&term| fields.iter().any(|&it| failure.terms(it).has(term)));
        let words = texts.most_telling(shared.collect(), MIN_CITED_WEIGHT);
        (!words.is_empty()).then(|| {
            Reason::new(
                EvidenceKind::Mentioned,
                format!("shares {} with the failure", quoted(words)),
            )
        })
    }
}
