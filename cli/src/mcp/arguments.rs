//! The arguments of one call, checked as an operation takes them.

use std::fmt::Display;
use std::num::NonZeroUsize;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{CliError, CliResult};

const OTHER_SOURCES: [&str; 3] = ["artifactPath", "artifactId", "events"];
const TAKE_TEXT: [&str; 4] = ["diagnose", "compress", "compact", "directive"];

pub(super) struct Arguments {
    left: Map<String, Value>,
    /// The names asked for so far, which an error offers in place of an unknown one.
    known: Vec<&'static str>,
    /// A call of the operation that is known to be right.
    example: &'static str,
}

impl Arguments {
    /// Some clients send `null` or `""` for each argument that they do not use. An empty `text` is
    /// an empty log only if there is no other source.
    pub(super) fn new(mut given: Map<String, Value>) -> Self {
        given.retain(|name, value| !value.is_null() && (value != "" || name == "text"));
        let has_other_source = OTHER_SOURCES.iter().any(|name| given.contains_key(*name));
        let takes_text = given.get("operation").and_then(Value::as_str);
        let takes_text = takes_text.is_some_and(|name| TAKE_TEXT.contains(&name));
        given.retain(|_, value| value != "" || takes_text && !has_other_source);
        let example = r#"{"operation":"diagnose","artifactPath":"build.log"}"#;
        Self { left: given, known: Vec::new(), example }
    }

    /// Sets the call that errors hold up from here on.
    pub(super) fn like(&mut self, example: &'static str) {
        self.example = example;
    }

    pub(super) fn optional<T: DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> CliResult<Option<T>> {
        self.known.push(name);
        let read = |value: Value| {
            T::deserialize(&value).or_else(|error| {
                unquoted(&value).and_then(|inner| T::deserialize(inner).ok()).ok_or(error)
            })
        };
        let value = self.left.shift_remove(name).map(read).transpose();
        value.map_err(|error| self.refuse(format_args!("`{name}`: {}", in_json_terms(&error))))
    }

    pub(super) fn required<T: DeserializeOwned>(&mut self, name: &'static str) -> CliResult<T> {
        self.optional(name)?.ok_or_else(|| self.refuse(format_args!("`{name}` is missing")))
    }

    pub(super) fn positive(&mut self, name: &'static str) -> CliResult<Option<usize>> {
        Ok(self.optional(name)?.map(NonZeroUsize::get))
    }

    /// Refuses any argument that was not asked for, so that a misspelt one is never ignored.
    pub(super) fn finish(self) -> CliResult<()> {
        let Some(name) = self.left.keys().next() else { return Ok(()) };
        let hint = format!("This call takes only: {}.", self.known.join(", "));
        Err(CliError::usage(format!("`{name}` is not an argument of this call"), hint))
    }

    /// All remaining arguments, as a request that refuses unknown ones itself.
    pub(super) fn into_request<T: DeserializeOwned>(mut self) -> CliResult<T> {
        let mut rest = Value::Object(std::mem::take(&mut self.left));
        loop {
            let error = match serde_path_to_error::deserialize(&rest) {
                Ok(request) => return Ok(request),
                Err(error) => error,
            };
            let refused = rest.get_mut(error.path().to_string());
            match refused.and_then(|value| Some((unquoted(value)?, value))) {
                Some((inner, value)) => *value = inner,
                None => return Err(self.refuse(in_json_terms(&error))),
            }
        }
    }

    pub(super) fn refuse(&self, problem: impl Display) -> CliError {
        CliError::usage(problem, format!("Correct the call. For example: {}", self.example))
    }
}

/// Some clients send a number, a boolean or a list as a string that holds its JSON.
fn unquoted(value: &Value) -> Option<Value> {
    serde_json::from_str(value.as_str()?).ok().filter(|inner: &Value| !inner.is_string())
}

/// Serde's complaint, without the names of Rust's types.
fn in_json_terms(error: &impl Display) -> String {
    const TERMS: [(&str, &str); 6] = [
        ("expected a nonzero usize", "expected an integer from 1"),
        ("expected usize", "expected an integer from 0"),
        ("expected u64", "expected an integer from 0"),
        ("expected u32", "expected an integer from 0"),
        ("expected i64", "expected an integer"),
        ("unknown variant", "unknown value"),
    ];
    TERMS.iter().fold(error.to_string(), |text, (rust, json)| text.replace(rust, json))
}
