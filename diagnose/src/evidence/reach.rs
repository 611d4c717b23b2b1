//! The call graph: how directly the failing tests and their frames lead to a candidate.

use reckon_indexer::SymbolId;
use rustc_hash::FxHashMap;

use super::{Candidate, Reason, Sheet, Site, Source, best_sites, how_many, log_reach};
use crate::EvidenceKind;
use crate::case::{Case, Link};

const QUOTA: usize = 120;
/// Besides those, so many for each failure, which may lead elsewhere than the others.
const QUOTA_PER_FAILURE: usize = 6;
/// A fainter path is too much of a guess to be given as a reason.
pub(crate) const MIN_REACH: f32 = 0.002;

pub(super) struct Reach<'a> {
    case: &'a Case<'a>,
}

impl<'a> Reach<'a> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        Self { case }
    }

    fn weight(&self, candidate: &Candidate, failure: usize) -> f32 {
        candidate
            .code()
            .or(candidate.symbol.as_ref())
            .map_or(0.0, |symbol| self.case.calls.reaches[failure].weight(symbol.id))
    }

    fn caller(&self, candidate: &Candidate, failure: usize) -> Option<Link> {
        self.case.calls.reaches[failure].callers(candidate.code()?.id).next()
    }

    /// Whether looking at the symbol opens no further file, and it is a body of code.
    fn is_function_at_hand(&self, symbol: SymbolId) -> bool {
        self.case.calls.has_opened(symbol.file())
            && self.case.project.graph.get(symbol).is_some_and(|it| it.kind.is_code())
    }

    fn is_test_code(&self, symbol: SymbolId) -> bool {
        self.case.project.graph.get(symbol).is_some_and(|it| it.is_test_code)
    }
}

impl Source for Reach<'_> {
    fn propose(&self) -> Vec<Site> {
        let mut totals = FxHashMap::<Site, f32>::default();
        let mut sites = Vec::new();
        // Failures mostly reach the same symbols.
        let mut known = FxHashMap::default();
        for reach in &self.case.calls.reaches {
            let functions = reach.reached().filter(|&(symbol, _)| {
                *known.entry(symbol).or_insert_with(|| self.is_function_at_hand(symbol))
            });
            let reached: Vec<_> =
                functions.map(|(symbol, weight)| (Site::Symbol(symbol), weight)).collect();
            for &(site, weight) in &reached {
                *totals.entry(site).or_default() += log_reach(weight);
            }
            sites.extend(best_sites(reached, QUOTA_PER_FAILURE));
        }
        sites.extend(best_sites(totals, QUOTA));
        sites
    }

    fn measure(&mut self, sheet: &mut Sheet) {
        let Case { calls, symptoms, project, .. } = self.case;
        sheet.tie(|it, failure| it.function().is_some() && self.weight(it, failure) >= MIN_REACH);
        sheet.add_mean("reach", |it, failure| log_reach(self.weight(it, failure)));
        sheet.add_max("best-reach", |it, failure| self.weight(it, failure));
        sheet.add_mean("reached", |it, failure| self.weight(it, failure) > 0.0);
        sheet.add_max("misses-a-failure", |it, failure| self.weight(it, failure) < MIN_REACH);
        sheet.add_mean("edited-helper-reach", |it, failure| {
            let is_helper = it.is_test_code() && it.function().is_none_or(|it| !it.is_test());
            let rewrites = it.edits.iter().any(|edit| !edit.old.lines.is_empty());
            f32::from(is_helper && rewrites) * it.changed() * log_reach(self.weight(it, failure))
        });
        sheet.add_mean("called-by-test", |it, failure| {
            !it.is_test_code()
                && self
                    .caller(it, failure)
                    .is_some_and(|link| link.line.is_some() && self.is_test_code(link.symbol))
        });
        sheet.add_mean("called-at-frame", |it, failure| {
            let mut frames = symptoms[failure].frames.iter();
            self.caller(it, failure).is_some_and(|link| {
                frames.any(|frame| frame.symbol == link.symbol && link.line == Some(frame.line))
            })
        });
        sheet.add_mean("no-call-in-sight", |it, failure| {
            self.caller(it, failure).is_some_and(|link| link.line.is_none())
        });
        sheet.add_mean("call-depth", |it, failure| {
            it.code().map_or(0.0, |it| {
                (calls.reaches[failure].callers(it.id).take(12).count() as f32).ln_1p() / 2.0
            })
        });
        sheet.add("file-reach", |it| {
            it.symbol.as_ref().map_or(0.0, |it| log_reach(calls.nearness(it.id.file())))
        });
        sheet.add("callers", |it| {
            it.function().map_or(0.0, |it| (calls.caller_count(it.id) as f32).ln_1p() / 3.0)
        });
        sheet.add("calls-nothing", |it| {
            it.function().is_some_and(|it| project.graph.outgoing(it.id).is_empty())
        });
        sheet.add("callees", |it| {
            it.function()
                .map_or(0.0, |it| (project.graph.outgoing(it.id).len() as f32).ln_1p() / 4.0)
        });
    }

    fn explain(&self, candidate: &Candidate, failures: &[usize]) -> Option<Reason> {
        candidate.function()?;
        let strongest = failures
            .iter()
            .rev()
            .max_by(|&&a, &&b| self.weight(candidate, a).total_cmp(&self.weight(candidate, b)));
        let failure =
            *strongest.filter(|&&failure| self.weight(candidate, failure) >= MIN_REACH)?;
        let link = self.caller(candidate, failure)?;
        let caller = self.case.project.graph.get(link.symbol)?;
        let how = match link.line {
            Some(_) if caller.is_test() => "directly".to_owned(),
            Some(_) => format!("through {}", caller.qualified_name),
            None if caller.kind.is_code() => format!("as an override of {}", caller.qualified_name),
            None => format!("as a member of {}, though no call is in sight", caller.qualified_name),
        };
        let count = how_many(failures, |failure| self.weight(candidate, failure) >= MIN_REACH);
        Some(Reason::new(EvidenceKind::Reached, format!("reached from {count}, {how}")))
    }
}
