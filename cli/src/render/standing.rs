//! How every format words the comparison with a baseline.

use reckon_compress::log::compare::{Doubt, State};
use reckon_diagnose::{Diagnosis, Failure, Standing};

use super::words;

/// How many failures a line of known or fixed ones names.
const NAMED: usize = 5;

/// Whether the baseline has it too.
pub(super) fn is_old(failure: &Failure) -> bool {
    failure.state.is_some_and(|state| state != State::New)
}

/// Such as `1 new, 2 known, 1 fixed`.
pub(super) fn tally(standing: Standing) -> String {
    let others = [(standing.known, "known"), (standing.flaky, "flaky"), (standing.fixed, "fixed")];
    let others = others.iter().filter(|(count, _)| *count > 0);
    let new =
        if standing.new == 0 { "nothing new".to_owned() } else { format!("{} new", standing.new) };
    others.fold(new, |text, (count, state)| format!("{text}, {count} {state}"))
}

/// A label, some names, and how many more there are.
pub(super) struct Listing {
    pub(super) label: &'static str,
    pub(super) names: Vec<String>,
    pub(super) more: usize,
}

/// The failures that are no news, and those that are fixed.
pub(super) fn listings(diagnosis: &Diagnosis) -> Vec<Listing> {
    let Some(standing) = diagnosis.baseline else { return Vec::new() };
    let name = |failure: &Failure| match (&failure.name, &failure.file) {
        (None, Some(file)) => words::place(file, failure.line),
        _ => words::failure_title(failure).to_owned(),
    };
    let with_state = |state| {
        Vec::from_iter(diagnosis.failures.iter().filter(|it| it.state == Some(state)).map(name))
    };
    let fixed = diagnosis.fixed.iter().flatten().map(|fixed| fixed.name.clone()).collect();
    let all = [
        ("Known", with_state(State::Known), standing.known),
        ("Flaky before", with_state(State::Flaky), standing.flaky),
        ("Fixed", fixed, standing.fixed),
    ];
    let listing = |(label, names, count): (_, Vec<String>, usize)| {
        let names = Vec::from_iter(names.iter().take(NAMED).map(|name| words::one_line(name, 80)));
        (!names.is_empty()).then(|| Listing {
            label,
            more: count.saturating_sub(names.len()),
            names,
        })
    };
    all.into_iter().filter_map(listing).collect()
}

/// How many failures are new, listed or not. With no baseline, all are.
pub(super) fn news_count(diagnosis: &Diagnosis) -> usize {
    diagnosis.baseline.map_or(diagnosis.failures.len() + diagnosis.omitted.failures, |it| it.new)
}

pub(super) fn caveats(standing: Standing) -> impl Iterator<Item = String> {
    let doubt = standing.doubt.map(|doubt| match doubt {
        Doubt::Unrecognised => "The run's result is not understood, so it cannot count as known.",
        Doubt::Uncounted => {
            "The runner counts more failures than the log tells of, and those may be new."
        }
        Doubt::Incomplete => {
            "The run was stopped or refused, or its log is cut, so more may be new."
        }
    });
    let not_run = (standing.not_run > 0).then(|| {
        format!(
            "{} of the baseline did not recur, but may not have run.",
            words::count(standing.not_run, "failure")
        )
    });
    doubt.map(str::to_owned).into_iter().chain(not_run)
}
