//! The one error type that reaches the user.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use crate::inert;

pub(crate) type CliResult<T> = Result<T, CliError>;

/// What went wrong and what to do next.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{message}")]
pub(crate) struct CliError {
    /// A stable kebab-case name for programs.
    pub(crate) code: &'static str,
    pub(crate) message: String,
    pub(crate) hint: String,
}

/// Lets `?` convert library errors, which all have `code()` and `hint()`.
macro_rules! from_library_error {
    ($($error:ty),+ $(,)?) => {$(
        impl From<$error> for $crate::error::CliError {
            fn from(error: $error) -> Self {
                Self::new(error.code(), &error, error.hint())
            }
        }
    )+};
}
pub(crate) use from_library_error;

const CLOSED_PIPE: &str = "closed-pipe";

impl CliError {
    pub(crate) fn new(code: &'static str, message: impl Display, hint: impl Display) -> Self {
        Self { code, message: message.to_string(), hint: hint.to_string() }
    }

    /// Arguments that cannot be used as given.
    pub(crate) fn usage(message: impl Display, hint: impl Display) -> Self {
        Self::new("invalid-argument", message, hint)
    }

    /// A failure to `verb` ("read", "write") a file that the user named.
    pub(crate) fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        let hint = match error.kind() {
            io::ErrorKind::NotFound => "Check the path. A relative one starts at -C, if given.",
            io::ErrorKind::IsADirectory => "Name a file, not a folder.",
            io::ErrorKind::StorageFull => "Free some disk space and try again.",
            _ => "Check the path and its permissions.",
        };
        Self::new("io", format!("cannot {verb} {}: {error}", path.display()), hint)
    }

    /// A failure to write to stdout. A reader that has seen enough, like `head`, is no error.
    pub(crate) fn stdout(error: io::Error) -> Self {
        let code = if error.kind() == io::ErrorKind::BrokenPipe { CLOSED_PIPE } else { "io" };
        Self::new(code, format!("cannot write the output: {error}"), "Check where it is sent.")
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::json!({ "error": self }).to_string()
    }

    /// Shows the error and gives the exit status.
    pub(crate) fn report(&self, json: bool) -> ExitCode {
        if self.code == CLOSED_PIPE {
            return ExitCode::SUCCESS;
        }
        // With the stream itself broken, the status is all that is left to report with.
        let _ = if json {
            writeln!(io::stdout(), "{}", inert::json(&self.to_json()))
        } else {
            let (red, bold) = (AnsiColor::Red.on_default().bold(), Style::new().bold());
            let (message, hint) = (inert::text(&self.message), inert::text(&self.hint));
            writeln!(anstream::stderr(), "{red}error:{red:#} {message}\n{bold}hint:{bold:#} {hint}")
        };
        ExitCode::from(2)
    }
}

impl From<clap::Error> for CliError {
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        Self::usage(cause, "Run the command with --help to see its options.")
    }
}
