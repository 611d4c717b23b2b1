//! Sheds the least telling detail until a diagnosis fits its output budget.

use crate::{DiagnoseError, Diagnosis, Location, PartialReason};

impl Diagnosis {
    /// Renders the fullest form of the diagnosis that takes at most `max_bytes`.
    pub fn fit(
        &self,
        max_bytes: usize,
        render: impl Fn(&Self) -> String,
    ) -> Result<String, DiagnoseError> {
        match self.fit_by_cuts(max_bytes, &render) {
            // An excerpt was asked for or is all that there is, so it goes only as a last resort.
            Err(_) if self.excerpt.is_some() => {
                let mut without_excerpt = Self { excerpt: None, ..self.clone() };
                without_excerpt.reserve(PartialReason::ContextBudget);
                without_excerpt.fit_by_cuts(max_bytes, &render)
            }
            fitted => fitted,
        }
    }

    /// Searches by halves for the fewest cuts that are enough.
    fn fit_by_cuts(
        &self,
        max_bytes: usize,
        render: &dyn Fn(&Self) -> String,
    ) -> Result<String, DiagnoseError> {
        let whole = render(self);
        if whole.len() <= max_bytes {
            return Ok(whole);
        }
        let cuts = self.cuts();
        let render_after = |count: usize| {
            let mut smaller = self.clone();
            cuts[..count].iter().for_each(|cut| cut.apply(&mut smaller));
            smaller.reserve(PartialReason::ContextBudget);
            render(&smaller)
        };
        let mut best = render_after(cuts.len());
        if best.len() > max_bytes {
            return Err(DiagnoseError::BudgetTooSmall {
                limit: max_bytes,
                needed: best.len().min(whole.len()),
            });
        }
        let (mut too_few, mut enough) = (0, cuts.len());
        while enough - too_few > 1 {
            let count = too_few.midpoint(enough);
            let text = render_after(count);
            if text.len() <= max_bytes {
                (enough, best) = (count, text);
            } else {
                too_few = count;
            }
        }
        Ok(best)
    }

    /// Every possible cut, the cheapest loss first.
    fn cuts(&self) -> Vec<Cut> {
        let each = |count: usize, cut: fn(usize) -> Cut| (0..count).map(cut);
        let mut cuts: Vec<Cut> = each(self.suspects.len(), Cut::Suspect)
            .chain(each(self.failures.len(), Cut::Failure))
            .chain(each(self.failing_tests.len(), Cut::FailingTest))
            .chain(each(self.unresolved.len(), Cut::Unresolved))
            .chain(each(self.locations.len(), Cut::Location))
            .chain(each(self.locations.len(), Cut::Snippet))
            .chain(each(self.locations.len(), Cut::Context))
            .chain(each(self.locations.len(), Cut::FurtherRelations))
            .chain(each(self.suspects.len(), Cut::SuspectDetail))
            .chain(each(
                self.change.as_ref().map_or(0, |it| it.files.len() / FILES_PER_CUT + 1),
                Cut::ChangedFiles,
            ))
            .chain([Cut::Notes, Cut::Extras])
            .collect();
        cuts.sort_by_key(|cut| std::cmp::Reverse(cut.remoteness()));
        cuts
    }
}

/// Something to shed, by the rank of its entry.
#[derive(Clone, Copy)]
enum Cut {
    Suspect(usize),
    Failure(usize),
    FailingTest(usize),
    Unresolved(usize),
    Location(usize),
    Snippet(usize),
    /// A location's relations and commits.
    Context(usize),
    /// All but the first few of each kind of relation.
    FurtherRelations(usize),
    /// A suspect's diff, snippet, uses and call path.
    SuspectDetail(usize),
    /// The changed files from this multiple of [`FILES_PER_CUT`] on.
    ChangedFiles(usize),
    Notes,
    /// What was compared, the rerun command, the counts, and the flaky and the fixed tests.
    Extras,
}

const FIRST_RELATIONS: usize = 3;
const FILES_PER_CUT: usize = 10;
/// The remoteness of the first location's callers and history.
const CONTEXT: usize = 60;

impl Cut {
    /// How far from the top of a reader's needs the thing is. An entry outlasts its own detail,
    /// and every suspect outlasts the callers and history of every location.
    fn remoteness(self) -> usize {
        match self {
            Self::Suspect(rank) => (4 * rank).min(CONTEXT - 2),
            Self::Failure(rank) => 1 + 5 * rank,
            Self::SuspectDetail(rank) => (2 + 8 * rank).min(CONTEXT - 1),
            Self::Location(rank) => 3 + 5 * rank,
            Self::FailingTest(rank) => 4 + 5 * rank,
            Self::Notes => 5,
            Self::Extras => 6,
            Self::ChangedFiles(part) => 7 + 10 * part,
            Self::Snippet(rank) => 9 + 10 * rank,
            Self::Unresolved(rank) => 14 + 15 * rank,
            Self::Context(rank) => CONTEXT + 20 * rank,
            Self::FurtherRelations(rank) => 2 * CONTEXT + 100 * rank,
        }
    }

    fn apply(self, diagnosis: &mut Diagnosis) {
        let Diagnosis {
            suspects,
            failures,
            failing_tests,
            locations,
            unresolved,
            omitted,
            notes,
            change,
            ..
        } = diagnosis;
        match self {
            Self::Suspect(rank) => omitted.suspects += keep(suspects, rank),
            Self::Failure(rank) => omitted.failures += keep(failures, rank),
            Self::FailingTest(rank) => omitted.failing_tests += keep(failing_tests, rank),
            Self::Unresolved(rank) => omitted.unresolved += keep(unresolved, rank),
            Self::Location(rank) => omitted.locations += keep(locations, rank),
            Self::Snippet(rank) => locations[rank].snippet = None,
            Self::Context(rank) => {
                keep_relations(&mut locations[rank], 0);
                locations[rank].recent.clear();
            }
            Self::FurtherRelations(rank) => keep_relations(&mut locations[rank], FIRST_RELATIONS),
            Self::SuspectDetail(rank) => {
                let suspect = &mut suspects[rank];
                (suspect.diff, suspect.snippet) = (None, None);
                suspect.uses.clear();
                suspect.via.clear();
                suspect.via_steps.clear();
            }
            Self::ChangedFiles(part) => {
                if let Some(change) = change {
                    omitted.changed_files += keep(&mut change.files, part * FILES_PER_CUT)
                        + keep(&mut change.untracked, part * FILES_PER_CUT);
                }
            }
            Self::Notes => notes.clear(),
            Self::Extras => {
                (diagnosis.change, diagnosis.rerun, diagnosis.counts) = (None, None, None);
                diagnosis.flaky_tests.clear();
                diagnosis.fixed.iter_mut().for_each(Vec::clear);
            }
        }
    }
}

fn keep_relations(location: &mut Location, count: usize) {
    location.omitted.tests += keep(&mut location.tests, count);
    location.omitted.callers += keep(&mut location.callers, count);
    location.omitted.dependencies += keep(&mut location.dependencies, count);
}

/// Keeps the first `count` entries, and tells how many went.
pub(super) fn keep<T>(list: &mut Vec<T>, count: usize) -> usize {
    let dropped = list.len().saturating_sub(count);
    list.truncate(count);
    dropped
}
