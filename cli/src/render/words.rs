//! Wording that the formats share.

use reckon_compress::log::{FailureKind, Outcome};
use reckon_diagnose::{
    Diagnosis, Evidence, EvidenceKind, Failure, PartialReason, Reported, Strength, Suspect,
    Unresolved,
};
use reckon_indexer::SymbolKind;
use reckon_indexer::git::Commit;
use reckon_resolver::{Owner, Reason};

use super::Report;

/// The digits of a commit or artifact id that people are shown.
const SHORT_ID: usize = 8;
/// In bytes. A longer name, as of a test in nested suites, is shown bare.
const QUALIFIED_NAME: usize = 60;

pub(super) const STALE_INDEX: &str = "The index is stale or missing: run `reckon index`.";

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn place(file: &str, line: Option<u32>) -> String {
    line.map_or_else(|| file.to_owned(), |line| format!("{file}:{line}"))
}

pub(super) fn reported(reported: &Reported) -> String {
    place(&reported.path, reported.line)
}

pub(super) fn short_commit(commit: &Commit) -> String {
    commit.id.to_string().chars().take(SHORT_ID).collect()
}

/// Text on one line of at most `width` characters.
pub(super) fn one_line(text: &str, width: usize) -> String {
    clip(&text.split_whitespace().collect::<Vec<_>>().join(" "), width)
}

pub(super) fn clip(line: &str, width: usize) -> String {
    if line.chars().nth(width).is_none() {
        return line.to_owned();
    }
    line.chars().take(width.saturating_sub(1)).chain(['…']).collect()
}

/// A symbol's name behind those that enclose it. `None` where a place is in no symbol but its file.
pub(super) fn symbol(owner: Option<&Owner>) -> Option<&str> {
    let owner = owner.filter(|owner| owner.kind != SymbolKind::File)?;
    Some(short_name(&owner.identity, &owner.symbol))
}

/// An identity is `file::Type.name`, then perhaps `(parameters)` and the `#number` of a namesake.
fn short_name<'a>(identity: &'a str, bare: &'a str) -> &'a str {
    let whole = identity.split_once("::").map_or(bare, |(_file, name)| name);
    let cut_at = |mark| {
        let mut starts = whole.match_indices(mark).map(|(at, _)| &whole[..at]);
        starts.find(|start| start.ends_with(bare))
    };
    let forms = [cut_at('#').or(Some(whole)), cut_at('(')];
    forms.into_iter().flatten().find(|name| name.len() <= QUALIFIED_NAME).unwrap_or(bare)
}

pub(super) fn suspect_name(suspect: &Suspect) -> &str {
    match &suspect.owner {
        Some(owner) => symbol(Some(owner)).unwrap_or("top level"),
        None => suspect.file.rsplit('/').next().unwrap_or_default(),
    }
}

/// The suspect's line, unless it is the mere start of a symbol that did not change.
pub(super) fn telling_line(suspect: &Suspect) -> Option<&str> {
    let is_cited = |reason: &Evidence| {
        matches!(reason.kind, EvidenceKind::Reported | EvidenceKind::Changed | EvidenceKind::Frame)
    };
    suspect.text.as_deref().filter(|_| suspect.reasons.iter().any(is_cited))
}

/// A failure's message, without a leading location that is shown beside it anyway.
pub(super) fn message(failure: &Failure) -> &str {
    let place = failure.file.as_deref().zip(failure.line);
    let rest = place.and_then(|(file, line)| after_place(&failure.message, file, line));
    rest.unwrap_or(&failure.message)
}

fn after_place<'a>(message: &'a str, file: &str, line: u32) -> Option<&'a str> {
    let (first_word, rest) = message.split_once(' ')?;
    let (folder, position) = first_word.rsplit_once(file.rsplit('/').next()?)?;
    let mut numbers = position.split([':', '(', ')', '[', ']', ',']).filter(|it| !it.is_empty());
    let is_place = (folder.is_empty() || folder.ends_with(['/', '\\']))
        && numbers.next()?.parse() == Ok(line)
        && numbers.all(|number| number.parse::<u32>().is_ok());
    is_place.then(|| rest.trim_start_matches(' '))
}

pub(super) fn strength(suspect: &Suspect) -> &'static str {
    match suspect.strength {
        Strength::Strong => "strong evidence",
        Strength::Moderate => "some evidence",
        Strength::Weak => "weak evidence",
    }
}

/// The failing test, or else what sort of failure it is.
pub(super) fn failure_title(failure: &Failure) -> &str {
    failure.name.as_deref().unwrap_or(match failure.kind {
        FailureKind::Test => "Test failure",
        FailureKind::Compile => "Compile error",
        FailureKind::Load => "Failed to load",
        FailureKind::Crash => "Crash",
        FailureKind::Timeout => "Timeout",
        FailureKind::Lint => "Lint error",
        _ => "Error",
    })
}

pub(super) fn headline(Report { diagnosis, exit, .. }: Report<'_>) -> String {
    let verdict = match (diagnosis.failures.len() + diagnosis.omitted.failures, diagnosis.outcome) {
        (0, Outcome::Passed) => "Nothing failed in this log".to_owned(),
        (0, Outcome::Failed) => "The run failed, but no failure was recognised".to_owned(),
        (0, _) => "No failure was recognised in this log".to_owned(),
        (failures, _) => count(failures, "failure"),
    };
    match (exit.code, &exit.signal) {
        (None, None) => verdict,
        (Some(code), None) => format!("{verdict} (exit code {code})"),
        (None, Some(signal)) => format!("{verdict} (signal {signal})"),
        (Some(code), Some(signal)) => format!("{verdict} (exit code {code}, signal {signal})"),
    }
}

/// The refusals that a reader may want to act on, which frames of dependencies are not.
pub(super) fn refusals(diagnosis: &Diagnosis) -> impl Iterator<Item = &Unresolved> {
    diagnosis.unresolved.iter().filter(|refusal| refusal.reason != Reason::External)
}

/// What a reader should know before trusting the diagnosis, a sentence each.
pub(super) fn caveats(diagnosis: &Diagnosis) -> Vec<String> {
    let reservations = diagnosis.reasons.iter().filter_map(|reason| match reason {
        PartialReason::OmittedInput => Some("The log says that a part of it is missing."),
        PartialReason::StaleGraph => Some(STALE_INDEX),
        PartialReason::ContextBudget => Some("Detail was left out to fit --max-output-bytes."),
        _ => None,
    });
    diagnosis.notes.iter().cloned().chain(reservations.map(str::to_owned)).collect()
}

/// The command that shows the retained log from a line on.
pub(super) fn read_command(diagnosis: &Diagnosis) -> Option<String> {
    let id = diagnosis.artifact_id.as_ref()?.prefix(SHORT_ID);
    let start = diagnosis.failures.first().map(|failure| failure.log_line).filter(|&line| line > 1);
    let start = start.map(|line| format!(" --start {line}")).unwrap_or_default();
    Some(format!("reckon compress read {id}{start}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_as_qualified_as_fits() {
        let long = "A.java::Entities.escape(Appendable,String,OutputSettings,boolean,boolean,int)";
        for (identity, bare, shown) in [
            ("a.py::Command.main#3", "main", "Command.main"),
            ("A.java::Tokeniser.emit(int[])", "emit", "Tokeniser.emit(int[])"),
            (long, "escape", "Entities.escape"),
            ("a.rs::Bucket::refill", "refill", "Bucket::refill"),
            ("a.ts::Cart > keeps #12 (again)", "keeps #12 (again)", "Cart > keeps #12 (again)"),
        ] {
            assert_eq!(short_name(identity, bare), shown);
        }
    }

    #[test]
    fn only_the_place_shown_beside_a_message_is_taken_from_it() {
        for (message, rest) in [
            ("a.ts:12: got 1", Some("got 1")),
            ("/app/src/a.ts(12,43): error TS2339", Some("error TS2339")),
            ("src/a.ts:[12,5] cannot find symbol", Some("cannot find symbol")),
            ("src/a.ts:120: elsewhere", None),
            ("src/data.ts:12: another file", None),
            ("expected a.ts:12: to exist", None),
        ] {
            assert_eq!(after_place(message, "src/a.ts", 12), rest);
        }
    }
}
