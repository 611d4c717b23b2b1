//! The one user message that stands in for what was replaced.

use super::Command;

const DELIBERATE: &str =
    "What is missing below was left out on purpose. Do not rebuild it or ask for it.";

pub(super) fn checkpoint(command: Command, directive: &str, content: &str) -> String {
    let text = format!("{} \"{directive}\"\n{DELIBERATE}\n\n{content}", opening(command));
    text.trim_end_matches('\n').to_owned()
}

pub(super) fn is_checkpoint(text: &str) -> bool {
    [Command::Compact, Command::Trim].into_iter().any(|command| text.starts_with(opening(command)))
}

fn opening(command: Command) -> &'static str {
    match command {
        Command::Compact => "Checkpoint by reckon compact-directive, under the directive:",
        Command::Trim => "Checkpoint by reckon trim-directive, under the directive:",
    }
}
