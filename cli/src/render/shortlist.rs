//! Which parts of a diagnosis a person is shown unasked, so that nothing scrolls away.

use reckon_diagnose::{Diagnosis, Failure, Location, Strength, Suspect};

use super::standing;

/// How many suspects are listed, unless more have real evidence.
const SUSPECTS: usize = 5;
/// The same, behind a strong one: the others are for the day that it proves innocent.
const SUSPECTS_BEHIND_STRONG: usize = 3;

/// The changed files that no listed suspect is in.
pub(super) struct OtherFiles<'a> {
    pub(super) tracked: Vec<&'a str>,
    pub(super) untracked: Vec<&'a str>,
}

/// The head of the ranking.
pub(super) fn suspects(ranking: &[Suspect]) -> &[Suspect] {
    let least = match ranking.first().map(|first| first.strength) {
        Some(Strength::Strong) => SUSPECTS_BEHIND_STRONG,
        _ => SUSPECTS,
    };
    let last =
        (0..ranking.len()).rfind(|&at| ranking[at].strength > Strength::Weak || leads(ranking, at));
    &ranking[..last.map_or(0, |last| last + 1).max(least).min(ranking.len())]
}

/// Whether the suspect at this position is the first for its set of related failures.
pub(super) fn leads(ranking: &[Suspect], at: usize) -> bool {
    ranking[..at].iter().all(|earlier| earlier.group != ranking[at].group)
}

/// Whether a failure stands at this location.
pub(super) fn is_of_a_failure(diagnosis: &Diagnosis, location: &Location) -> bool {
    diagnosis.failures.iter().any(|failure| stands_at(failure, location))
}

pub(super) fn stands_at(failure: &Failure, location: &Location) -> bool {
    failure.file.as_ref() == Some(&location.file) && failure.line == location.line
}

/// The listed failures of each cause that the baseline lacks, in order. No group is empty.
pub(super) fn by_cause(failures: &[Failure]) -> Vec<Vec<&Failure>> {
    let mut groups: Vec<Vec<&Failure>> = Vec::new();
    for failure in failures.iter().filter(|failure| !standing::is_old(failure)) {
        match groups.iter_mut().find(|group| group[0].cause == failure.cause) {
            Some(group) => group.push(failure),
            None => groups.push(vec![failure]),
        }
    }
    groups
}

pub(super) fn other_changed_files<'a>(
    diagnosis: &'a Diagnosis,
    listed: &[Suspect],
) -> OtherFiles<'a> {
    let change = diagnosis.change.as_ref();
    let [tracked, untracked] =
        [change.map(|it| &it.files), change.map(|it| &it.untracked)].map(|files| {
            let files = files.into_iter().flatten().map(String::as_str);
            files
                .filter(|&file| !listed.iter().any(|it| it.file == file && it.changed.is_some()))
                .collect()
        });
    OtherFiles { tracked, untracked }
}
