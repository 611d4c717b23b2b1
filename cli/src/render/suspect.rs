//! How every format words a suspect.

use reckon_diagnose::{Changed, EvidenceKind, Strength, Suspect};

use super::words::{count, short_commit, symbol};

pub(super) fn name(suspect: &Suspect) -> &str {
    symbol(suspect.owner.as_ref())
        .unwrap_or_else(|| suspect.file.rsplit('/').next().unwrap_or_default())
}

/// A file that was never opened has no line to speak of.
pub(super) fn line(suspect: &Suspect) -> Option<u32> {
    (suspect.changed != Some(Changed::Untracked)).then_some(suspect.line)
}

/// For the first suspect of a set of failures, which is at position `at` of all.
pub(super) fn heading(suspect: &Suspect, at: usize) -> &'static str {
    match suspect.strength {
        _ if at > 0 => "Another cause",
        Strength::Strong => "Likely cause",
        Strength::Moderate => "Possible cause",
        Strength::Weak => "Best guess",
    }
}

/// How sure it is, and when it changed.
pub(super) fn verdict(suspect: &Suspect) -> String {
    let strength = match suspect.strength {
        Strength::Strong => "strong",
        Strength::Moderate => "moderate",
        Strength::Weak => "weak",
    };
    match (suspect.changed, &suspect.commit) {
        (None, _) => strength.to_owned(),
        (Some(Changed::Untracked), _) => format!("{strength}, untracked"),
        (Some(_), None) => format!("{strength}, uncommitted"),
        (Some(_), Some(commit)) => format!("{strength}, commit {}", short_commit(commit)),
    }
}

/// Its edit as the lines of a patch, without the indentation that they all share.
pub(super) fn diff_lines(suspect: &Suspect) -> Vec<String> {
    let Some(diff) = &suspect.diff else { return Vec::new() };
    let written = diff.old.iter().chain(&diff.new).filter(|line| !line.trim().is_empty());
    let margin = written.map(|line| line.len() - line.trim_ascii_start().len()).min().unwrap_or(0);
    let signed =
        (diff.old.iter().map(|line| ('-', line))).chain(diff.new.iter().map(|line| ('+', line)));
    let mut lines: Vec<_> = signed
        .map(|(sign, line)| format!("{sign} {}", line.get(margin..).unwrap_or_default()))
        .collect();
    lines.extend(
        (diff.omitted_lines > 0)
            .then(|| format!("  and {}", count(diff.omitted_lines, "more line"))),
    );
    lines
}

/// Its reasons, but for those that its diff and its call path show better.
pub(super) fn reasons_beside_details(suspect: &Suspect) -> Vec<&str> {
    let reasons = suspect.reasons.iter().filter(|reason| match reason.kind {
        EvidenceKind::Changed => suspect.diff.is_none(),
        EvidenceKind::Reached => suspect.via_steps.is_empty(),
        _ => true,
    });
    reasons.map(|reason| reason.detail.as_str()).collect()
}

/// Whether it changed, and its main other reason.
pub(super) fn brief_reason(suspect: &Suspect) -> String {
    let main = suspect.reasons.iter().find(|reason| reason.kind != EvidenceKind::Changed);
    let changed = suspect.changed.map(|it| match it {
        Changed::Untracked => "untracked",
        Changed::Earlier => "changed earlier",
        _ => "changed",
    });
    Vec::from_iter(changed.into_iter().chain(main.map(|reason| reason.detail.as_str())))
        .join(", and ")
}
