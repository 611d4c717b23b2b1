//! Which parts of a diagnosis a person is shown unasked, so that the first suspect stays on screen.

use reckon_diagnose::{Diagnosis, Failure, Location, Strength, Suspect};

/// How many suspects are listed, unless more have real evidence.
const SUSPECTS: usize = 5;
/// The same, behind a strong one: the others are for the day that it proves innocent.
const SUSPECTS_BEHIND_STRONG: usize = 3;
const EXPLAINED_SUSPECTS: usize = 3;

/// The head of the ranking.
pub(super) fn suspects(ranking: &[Suspect]) -> &[Suspect] {
    let least = match ranking.first().map(|first| first.strength) {
        Some(Strength::Strong) => SUSPECTS_BEHIND_STRONG,
        _ => SUSPECTS,
    };
    let stands_out = |&at: &usize| ranking[at].strength > Strength::Weak || leads(ranking, at);
    let count = (0..ranking.len()).rfind(stands_out).map_or(0, |last| last + 1);
    &ranking[..count.max(least).min(ranking.len())]
}

/// Whether the suspect at this position comes with its reasons.
pub(super) fn is_explained(ranking: &[Suspect], at: usize) -> bool {
    leads(ranking, at) || (at < EXPLAINED_SUSPECTS && ranking[at].strength > Strength::Weak)
}

/// Whether it is the first for its set of related failures.
fn leads(ranking: &[Suspect], at: usize) -> bool {
    ranking[..at].iter().all(|earlier| earlier.group != ranking[at].group)
}

/// Whether a failure stands at this location.
pub(super) fn is_of_a_failure(diagnosis: &Diagnosis, location: &Location) -> bool {
    let mut failures = diagnosis.failures.iter();
    failures.any(|it| it.file.as_ref() == Some(&location.file) && it.line == location.line)
}

/// Failures that say the same thing, in order of first appearance.
pub(super) fn by_message(failures: &[Failure]) -> Vec<Vec<&Failure>> {
    let mut groups: Vec<Vec<&Failure>> = Vec::new();
    for failure in failures {
        let says_the_same = |other: &&Failure| other.message == failure.message;
        match groups.iter_mut().find(|group| group.first().is_some_and(says_the_same)) {
            Some(group) => group.push(failure),
            None => groups.push(vec![failure]),
        }
    }
    groups
}
