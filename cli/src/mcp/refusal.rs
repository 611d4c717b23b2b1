//! An error as an agent needs it: short, free of secrets, and with a next step that is a call.

use reckon_compress::redact;

use crate::error::CliError;

/// A message may quote an argument, which may be a whole log.
const MESSAGE_CHARS: usize = 400;

/// The hints are written for the command line. These are the same steps as arguments.
const SPELLINGS: [(&str, &str); 8] = [
    ("`reckon compress list` shows the retained logs", "compress the log again to get its id"),
    (", as `reckon compress list` shows them", " of the artifactId"),
    ("Run `reckon index --rebuild`", r#"Call {"operation":"index","rebuild":true}"#),
    ("Run reckon inside", "Start the server inside"),
    ("--max-input-bytes", "maxInputBytes"),
    ("--max-output-bytes", "maxOutputBytes"),
    ("--no-retain", "retain: false"),
    ("--context-window", "contextWindow"),
];

pub(super) fn reply(error: CliError) -> String {
    let respell = |text: String, (flag, argument): &(&str, &str)| text.replace(flag, argument);
    let hint = redact::clean(&SPELLINGS.iter().fold(error.hint, respell));
    CliError::new(error.code, without_middle(&redact::clean(&error.message)), hint).to_json()
}

/// Both ends stay: one names the argument, and the other what was expected.
fn without_middle(message: &str) -> String {
    let mut starts = message.char_indices().map(|(at, _)| at);
    match (starts.nth(MESSAGE_CHARS / 2), starts.nth_back(MESSAGE_CHARS / 2)) {
        (Some(head), Some(tail)) => format!("{}…{}", &message[..head], &message[tail..]),
        _ => message.to_owned(),
    }
}
