//! An error as an agent needs it: short, free of secrets, and with a next step that is a call.

use reckon_compress::redact;

use crate::error::{CliError, NextStep};

/// A message may quote an argument, which may be a whole log.
const MESSAGE_CHARS: usize = 400;

pub(super) fn reply(error: CliError) -> String {
    let hint = error.step.map_or(error.hint, as_a_call);
    let message = without_middle(&redact::clean(&error.message));
    CliError::new(error.code, message, redact::clean(&hint)).to_json()
}

fn as_a_call(step: NextStep) -> String {
    String::from(match step {
        NextStep::RetainLog => "Compress the log again to get its artifactId.",
        NextStep::GiveWholeId => "Give all 64 digits of the artifactId.",
        NextStep::CheckLineRange => "Give a startLine that the log has, or check the artifactId.",
        NextStep::FixStorage => "Make .reckon/ writable, with free space, or pass retain: false.",
        NextStep::RebuildIndex => r#"Call {"operation":"index","rebuild":true}."#,
        NextStep::EnterRepository => "Start the server in the project's checkout.",
        NextStep::ShrinkInput => {
            "Raise maxInputBytes, up to 67108864, or for a log pass anySize: true."
        }
        NextStep::TryOtherDirective => "Try the other directiveAction, or a shorter transcript.",
        NextStep::NameFileInside(root) => {
            return format!(
                "Name a regular file inside {}, with no symlink on the way, or pass its content as `text`.",
                root.display()
            );
        }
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
