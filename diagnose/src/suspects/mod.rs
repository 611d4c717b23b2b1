//! Ranks the symbols that may hold the fault, from the change, the graph and the log.

mod baseline;
mod candidate;
mod change;
mod constant;
mod explain;
mod model;
mod reach;
mod resemblance;
mod symptom;
mod words;

use reckon_indexer::git::{Changes, Head, HistoryCut};
use rustc_hash::FxHashSet;

use crate::findings::Findings;
use crate::project::Project;
use crate::{Strength, Suspect};
use candidate::Survey;
pub(crate) use change::preload;
use symptom::Symptom;

const MAX_GROUPS: usize = 5;
/// A candidate this much less likely than the best of its group is noise.
const NEGLIGIBLE: f32 = 0.001;
/// The same, for one that was changed but that the failure does not lead to.
const NEGLIGIBLE_IF_UNTIED: f32 = 0.02;

/// Failures that one fault could explain, and the candidates for it.
struct Group {
    symptoms: Vec<usize>,
    /// Each candidate with its share of the likelihood, the likeliest first.
    ranking: Vec<(usize, f32)>,
}

/// The suspects within the limit, and notes on what the evidence lacked.
pub(crate) fn rank(
    project: &Project,
    findings: &Findings,
    changes: &Changes,
) -> (Vec<Suspect>, Vec<String>) {
    let symptoms = symptom::sample(findings);
    if symptoms.is_empty() {
        return Default::default();
    }
    let survey = candidate::survey(project, findings, &symptoms, changes);
    let groups = groups(&survey, &symptoms);

    // Each group's best comes first, so that a flood of one failure cannot bury another.
    let mut entries = Vec::new();
    for (number, group) in groups.iter().enumerate() {
        let weight = group.symptoms.len() as f32;
        let ranked = group.ranking.iter().enumerate();
        entries.extend(ranked.map(|(rank, &(candidate, share))| {
            (if rank == 0 { f32::INFINITY } else { share * weight }, number, candidate, share)
        }));
    }
    entries.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut seen = FxHashSet::default();
    entries.retain(|&(_, _, candidate, _)| seen.insert(candidate));
    let suspects =
        entries.into_iter().take(project.options.limit).map(|(_, number, candidate, share)| {
            let case = explain::Case {
                project,
                survey: &survey,
                symptoms: &symptoms,
                group: &groups[number].symptoms,
            };
            case.suspect(&survey.candidates[candidate], share, number as u32 + 1)
        });
    let suspects: Vec<_> = suspects.collect();
    let notes = notes(project, &survey, changes, &suspects);
    (suspects, notes)
}

/// Ranks for all failures, then again for those that the winner cannot have caused, and so on.
fn groups(survey: &Survey, symptoms: &[Symptom]) -> Vec<Group> {
    let mut groups = Vec::new();
    let mut open: Vec<usize> = (0..symptoms.len()).collect();
    while !open.is_empty() && groups.len() < MAX_GROUPS {
        let Some(&(best, _)) = ranking(survey, &open).first() else { break };
        let (mut explained, mut rest): (Vec<_>, Vec<_>) =
            open.iter().partition(|&&it| explains(survey, best, it));
        if explained.is_empty() {
            std::mem::swap(&mut explained, &mut rest);
        }
        groups.push(Group { ranking: ranking(survey, &explained), symptoms: explained });
        open = rest;
    }
    groups
}

/// Whether the candidate fits a failure nearly as well as that failure's own best does.
fn explains(survey: &Survey, candidate: usize, symptom: usize) -> bool {
    let best = survey.candidates.iter().map(|it| it.score(&[symptom])).fold(f32::MIN, f32::max);
    best - survey.candidates[candidate].score(&[symptom]) < model::UNRELATED
}

fn ranking(survey: &Survey, symptoms: &[usize]) -> Vec<(usize, f32)> {
    let candidates = &survey.candidates;
    let mut ranking: Vec<_> = candidates.iter().map(|it| it.score(symptoms)).enumerate().collect();
    let place = |number: usize| {
        (&candidates[number].path, candidates[number].symbol.as_ref().map(|it| it.start_line))
    };
    ranking.sort_by(|a, b| b.1.total_cmp(&a.1).then_with(|| place(a.0).cmp(&place(b.0))));
    let best = ranking.first().map_or(0.0, |&(_, score)| score);
    ranking.iter_mut().for_each(|(_, score)| *score = (*score - best).exp());
    let total: f32 = ranking.iter().map(|(_, odds)| odds).sum();
    let is_worth_naming = |&(number, odds): &(usize, f32)| {
        let candidate = &candidates[number];
        let is_tied = candidate.is_reached || candidate.reader.is_some();
        odds >= if is_tied { NEGLIGIBLE } else { NEGLIGIBLE_IF_UNTIED }
    };
    ranking.retain(is_worth_naming);
    ranking.into_iter().map(|(number, odds)| (number, odds / total)).collect()
}

fn notes(
    project: &Project,
    survey: &Survey,
    changes: &Changes,
    suspects: &[Suspect],
) -> Vec<String> {
    let mut notes = Vec::new();
    let is_settled = suspects.first().is_some_and(|it| it.strength == Strength::Strong);
    if !survey.has_change && !is_settled && !suspects.is_empty() {
        notes.push(
            "No change lies near the failure, so the suspects rest on the graph and the log alone."
                .to_owned(),
        );
    }
    notes.extend(changes.cut().map(|cut| match (cut, &project.snapshot.head) {
        (_, Head::Unreadable(cause)) => {
            format!("The history is not known: {}.", project.clean(cause))
        }
        (HistoryCut::Limit, _) => {
            "The change has too many commits: only the newest were read.".to_owned()
        }
        (HistoryCut::Shallow, _) => {
            "The clone is shallow: commits beyond its edge were not read.".to_owned()
        }
        _ => "The history cannot be read in full, so some changes are not known.".to_owned(),
    }));
    notes.extend(match survey.skipped_files {
        0 => None,
        1 => Some("1 changed file far from the failure was not compared.".to_owned()),
        count => Some(format!("{count} changed files far from the failure were not compared.")),
    });
    notes
}
