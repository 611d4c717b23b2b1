//! A diagnosis as a flat list of messages at lines, which is all that CI and editor formats hold.

use reckon_compress::store::ContentId;
use reckon_diagnose::{Diagnosis, Failure, Location, Strength, Suspect};
use reckon_resolver::Owner;

use super::{shortlist, standing, suspect, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Severity {
    Error,
    Warning,
    Note,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Failure,
    Suspect,
    Location,
}

pub(super) struct Finding<'a> {
    pub(super) subject: Subject,
    pub(super) severity: Severity,
    pub(super) place: Option<Place<'a>>,
    pub(super) title: String,
    /// May have several lines, or none.
    pub(super) message: String,
    /// The same in any run, wherever the lines have moved.
    pub(super) fingerprint: String,
    /// Whether the baseline has it too. `None` with no baseline.
    pub(super) is_old: Option<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub(super) file: &'a str,
    pub(super) line: u32,
    pub(super) column: Option<u32>,
}

/// Failures, then these suspects, then the locations that no failure stands at.
pub(super) fn of<'a>(diagnosis: &'a Diagnosis, suspects: &'a [Suspect]) -> Vec<Finding<'a>> {
    let Diagnosis { failures, locations, .. } = diagnosis;
    let is_told = |location| shortlist::is_of_a_failure(diagnosis, location);
    (failures.iter().map(failure))
        .chain((1..).zip(suspects).map(|(rank, it)| of_suspect(rank, it)))
        .chain(locations.iter().filter(|it| !is_told(it)).map(location))
        .collect()
}

/// How many entries the limit and the output budget kept from being findings.
pub(super) fn omitted(diagnosis: &Diagnosis) -> usize {
    diagnosis.omitted.failures + diagnosis.omitted.suspects + diagnosis.omitted.locations
}

impl Severity {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

impl Finding<'_> {
    /// The title and the message, for formats that have one field.
    pub(super) fn text(&self) -> String {
        match self.message.trim() {
            "" => self.title.clone(),
            message => format!("{}: {message}", self.title),
        }
    }
}

impl<'a> Place<'a> {
    /// Some tools print line or column 0, which no consumer accepts.
    fn new(file: &'a str, line: Option<u32>, column: Option<u32>) -> Self {
        Self { file, line: line.unwrap_or(1).max(1), column: column.filter(|&column| column > 0) }
    }
}

fn failure(failure: &Failure) -> Finding<'_> {
    let is_old = standing::is_old(failure);
    let lead = if is_old { "Known: " } else { "" };
    Finding {
        subject: Subject::Failure,
        severity: if is_old { Severity::Note } else { Severity::Error },
        place: failure.file.as_ref().map(|file| Place::new(file, failure.line, failure.column)),
        title: format!("{lead}{}", words::failure_title(failure)),
        message: words::message(failure).to_owned(),
        fingerprint: failure.fingerprint.clone(),
        is_old: failure.state.map(|_| is_old),
    }
}

fn of_suspect(rank: usize, suspect: &Suspect) -> Finding<'_> {
    let reasons: Vec<_> = suspect.reasons.iter().map(|reason| reason.detail.as_str()).collect();
    let uses: Vec<_> =
        suspect.uses.iter().map(|it| words::place(&it.file, Some(it.line))).collect();
    let mut lines = vec![reasons.join("; ")];
    lines.extend(suspect::diff_lines(suspect));
    lines.extend((!uses.is_empty()).then(|| format!("used at {}", uses.join(", "))));
    let stands_out = rank == 1 || suspect.strength > Strength::Weak;
    Finding {
        subject: Subject::Suspect,
        severity: if stands_out { Severity::Warning } else { Severity::Note },
        place: Some(Place::new(&suspect.file, Some(suspect.line), None)),
        title: format!(
            "Suspect {rank}, {} ({})",
            suspect::name(suspect),
            suspect::verdict(suspect)
        ),
        message: lines.join("\n"),
        fingerprint: fingerprint(&suspect.file, suspect.owner.as_ref(), suspect.text.as_deref()),
        is_old: None,
    }
}

fn location(location: &Location) -> Finding<'_> {
    let role = if location.in_failure { "Part of a failure" } else { "Named in the log" };
    let owner = words::symbol(location.owner.as_ref());
    Finding {
        subject: Subject::Location,
        severity: Severity::Note,
        place: Some(Place::new(&location.file, location.line, location.column())),
        title: owner.map_or_else(|| role.to_owned(), |owner| format!("{role}, in {owner}")),
        message: location.reported.evidence.clone().unwrap_or_default(),
        fingerprint: fingerprint(
            &location.file,
            location.owner.as_ref(),
            words::source_line(location),
        ),
        is_old: None,
    }
}

/// Of a line of source, by its symbol and its text.
fn fingerprint(file: &str, owner: Option<&Owner>, text: Option<&str>) -> String {
    let symbol = owner.map_or(file, |owner| &owner.identity);
    ContentId::of(format!("{symbol}\n{}", text.unwrap_or_default()).as_bytes()).prefix(16)
}
