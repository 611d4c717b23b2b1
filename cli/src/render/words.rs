//! Wording that the formats share.

use std::collections::BTreeMap;

use reckon_compress::log::{FailureKind, Outcome};
use reckon_diagnose::{Diagnosis, Failure, Location, PartialReason, Reported, Unresolved};
use reckon_indexer::SymbolKind;
use reckon_indexer::git::Commit;
use reckon_resolver::{Owner, Reason};

use super::{Drill, shortlist, standing};

/// The digits of a commit or artifact id that people are shown.
const SHORT_ID: usize = 8;
/// In bytes. A longer name, as of a test in nested suites, is shown bare.
const QUALIFIED_NAME: usize = 60;

/// How many changed files are listed by their whole paths, and how many by name at all.
const PLAIN_FILES: usize = 6;
const NAMED_FILES: usize = 120;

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

pub(super) fn and_more(number: usize) -> String {
    if number == 0 { String::new() } else { format!(" and {number} more") }
}

pub(super) fn more_alike(number: usize) -> Option<String> {
    (number > 0).then(|| format!("and {number} more like it"))
}

/// Sorted paths on one line. Many are grouped by folder, as a shell would expand them. Unless `full`,
/// a very long list names the folders only.
pub(super) fn file_list(paths: &[&str], omitted: usize, full: bool) -> Option<String> {
    let mut by_folder = BTreeMap::<&str, Vec<&str>>::new();
    for path in paths {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        by_folder.entry(folder).or_default().push(name);
    }
    let entries = by_folder.iter().map(|(folder, names)| match names.len() {
        _ if folder.is_empty() => names.join(", "),
        2.. if paths.len() > NAMED_FILES && !full => {
            format!("{folder} ({})", count(names.len(), "file"))
        }
        2.. if paths.len() > PLAIN_FILES => format!("{folder}{{{}}}", names.join(",")),
        _ => Vec::from_iter(names.iter().map(|name| format!("{folder}{name}"))).join(", "),
    });
    (!paths.is_empty()).then(|| Vec::from_iter(entries).join(", ") + &and_more(omitted))
}

/// The line of source at which it failed, unless the message quotes that.
pub(super) fn failing_line<'a>(diagnosis: &'a Diagnosis, failure: &Failure) -> Option<&'a str> {
    let location = diagnosis.locations.iter().find(|it| shortlist::stands_at(failure, it))?;
    source_line(location)
        .filter(|line| line.contains(char::is_alphanumeric) && !failure.message.contains(line))
}

pub(super) fn source_line(location: &Location) -> Option<&str> {
    let snippet = location.snippet.as_ref()?;
    Some(snippet.text.lines().nth(location.line?.checked_sub(snippet.start_line)? as usize)?.trim())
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

pub(super) fn headline(diagnosis: &Diagnosis) -> String {
    let (failures, exit) = (diagnosis.failures.len() + diagnosis.omitted.failures, &diagnosis.exit);
    let verdict = match (failures, diagnosis.outcome, diagnosis.counts) {
        (0, Outcome::Passed, _) => "Nothing failed in this log".to_owned(),
        (0, Outcome::Failed, _) => "The run failed, but no failure was recognised".to_owned(),
        (0, ..) => "No failure was recognised in this log".to_owned(),
        // Some runners count no passes once a test has failed.
        (.., Some(counts)) if counts.failed > 0 && counts.passed == 0 => {
            format!("{} failed", counts.failed)
        }
        (.., Some(counts)) if counts.failed > 0 => {
            format!("{} failed, {} passed", counts.failed, counts.passed)
        }
        _ => count(failures, "failure"),
    };
    let verdict = match diagnosis.baseline {
        Some(baseline) => format!("{verdict}: {}", standing::tally(baseline)),
        None => verdict,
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
    let of_baseline = diagnosis.baseline.into_iter().flat_map(standing::caveats);
    of_baseline.chain(diagnosis.notes.clone()).chain(reservations.map(str::to_owned)).collect()
}

/// How to see the retained log from the first failure on.
pub(super) fn read_command(diagnosis: &Diagnosis, drill: Drill) -> Option<String> {
    let id = diagnosis.artifact_id.as_ref()?.prefix(SHORT_ID);
    let start = diagnosis.failures.first().map(|failure| failure.log_line).filter(|&line| line > 1);
    Some(match (drill, start) {
        (Drill::Command, None) => format!("reckon compress read {id}"),
        (Drill::Command, Some(line)) => format!("reckon compress read {id} --start {line}"),
        (Drill::Call, _) => {
            format!(
                r#"{{"operation":"read","artifactId":"{id}","startLine":{}}}"#,
                start.unwrap_or(1)
            )
        }
    })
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
