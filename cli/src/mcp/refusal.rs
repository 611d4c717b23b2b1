//! An error as an agent needs it: short, free of secrets, and with a next step that is a call.

use reckon_compress::redact;

use crate::error::CliError;

/// A message may quote an argument, which may be a whole log.
const MESSAGE_CHARS: usize = 400;

pub(super) fn reply(error: CliError) -> String {
    let names_a_command = error.hint.contains("--") || error.hint.contains("reckon ");
    let own_hint = hint_for(error.code).filter(|_| names_a_command);
    let hint = own_hint.map_or_else(|| redact::clean(&error.hint), str::to_owned);
    CliError::new(error.code, without_middle(&redact::clean(&error.message)), hint).to_json()
}

/// The next step as a call, for the errors whose hint may be written for the command line.
fn hint_for(code: &str) -> Option<&'static str> {
    Some(match code {
        "no-artifact" | "artifact-not-found" => "Compress the log again to get its artifactId.",
        "invalid-id" => "Give all 64 digits of the artifactId.",
        "storage-io" => "Make .reckon/ writable, with free space, or pass retain: false.",
        "damaged-index" => r#"Call {"operation":"index","rebuild":true}."#,
        "not-a-repository" => "Start the server in the project's checkout.",
        "input-too-large" => {
            "Pass less. For a log, maxInputBytes goes up to 67108864; for a transcript, try the other directiveAction."
        }
        _ => return None,
    })
}

/// Both ends stay: one names the argument, and the other what was expected.
fn without_middle(message: &str) -> String {
    let mut starts = message.char_indices().map(|(at, _)| at);
    match (starts.nth(MESSAGE_CHARS / 2), starts.nth_back(MESSAGE_CHARS / 2)) {
        (Some(head), Some(tail)) => format!("{}…{}", &message[..head], &message[tail..]),
        _ => message.to_owned(),
    }
}
