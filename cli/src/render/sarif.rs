//! SARIF 2.1.0, for code scanning services and viewers.

use reckon_diagnose::Diagnosis;
use serde_json::{Value, json};

use super::findings::{self, Finding, Place, Subject};
use super::{url_path, words};

pub(super) fn render(diagnosis: &Diagnosis) -> Value {
    let findings = findings::of(diagnosis, &diagnosis.suspects);
    let results: Vec<_> = findings.iter().filter_map(|it| Some(result(it, it.place?))).collect();
    // Code scanning rejects a whole file for one result without a location.
    let unplaced = findings.iter().filter(|it| it.place.is_none()).map(|it| ("error", it.text()));
    let caveats = words::caveats(diagnosis).into_iter().map(|caveat| ("note", caveat));
    let notifications: Vec<_> = (unplaced.chain(caveats))
        .map(|(level, text)| json!({ "level": level, "message": message(&text) }))
        .collect();
    let rules = [Subject::Failure, Subject::Suspect, Subject::Location].map(|subject| {
        let Rule { id, summary, description, help } = rule(subject);
        json!({
            "id": id,
            "shortDescription": { "text": summary },
            "fullDescription": { "text": description },
            "help": { "text": help },
        })
    });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": {
                "driver": { "name": "reckon", "version": env!("CARGO_PKG_VERSION"), "rules": rules },
            },
            "invocations": [{
                "executionSuccessful": true,
                "toolExecutionNotifications": notifications,
            }],
            "results": results,
            "properties": {
                "status": diagnosis.status,
                "reasons": diagnosis.reasons,
                "rerun": diagnosis.rerun,
                "compared": diagnosis.change.as_ref().map(|change| &change.compared),
                "omittedResults": findings::omitted(diagnosis),
            },
        }],
    })
}

struct Rule {
    id: &'static str,
    summary: &'static str,
    description: &'static str,
    help: &'static str,
}

fn rule(subject: Subject) -> Rule {
    match subject {
        Subject::Failure => Rule {
            id: "failure",
            summary: "A test, a compiler or a process failed here",
            description: "The log reports a failure, and this is its innermost line in the project.",
            help: "The cause may be elsewhere: see the first suspect.",
        },
        Subject::Suspect => Rule {
            id: "suspect",
            summary: "This code may have caused a failure",
            description: "The call graph, the change and the log's words tie this code to a failure.",
            help: "Read the suspects in the order of their numbers. None is proof.",
        },
        Subject::Location => Rule {
            id: "location",
            summary: "The log names this line",
            description: "This line is a frame of a failure, or is named elsewhere in the log.",
            help: "It is context for the failures, and needs no change by itself.",
        },
    }
}

fn result(finding: &Finding<'_>, place: Place<'_>) -> Value {
    // A log gives only where a thing starts, so the region is one character, or the whole line.
    let (start, end_line, end) = match place.column {
        Some(column) => (column, place.line, column.saturating_add(1)),
        None => (1, place.line.saturating_add(1), 1),
    };
    let mut result = json!({
        "ruleId": rule(finding.subject).id,
        "level": finding.severity.name(),
        "message": message(&finding.text()),
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": url_path(place.file), "uriBaseId": "%SRCROOT%" },
                "region": {
                    "startLine": place.line, "startColumn": start, "endLine": end_line, "endColumn": end,
                },
            },
        }],
        "partialFingerprints": { "reckon/v1": finding.fingerprint },
    });
    if let Some(is_old) = finding.is_old {
        result["baselineState"] = if is_old { "unchanged" } else { "new" }.into();
    }
    result
}

/// In a SARIF message, braces make placeholders and `[text](target)` makes a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "] (") })
}
