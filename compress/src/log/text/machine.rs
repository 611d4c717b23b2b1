//! Messages for machines that carry a tool's ordinary output.

use std::borrow::Cow;

use serde::Deserialize;

use crate::log::adapter::test_report::teamcity;

/// The text in one message.
pub(super) struct Carried<'a> {
    /// It may be empty, hold several lines, or stop in the middle of one.
    pub(super) text: Cow<'a, str>,
    pub(super) go_package: Option<&'a str>,
    pub(super) go_test: Option<Cow<'a, str>>,
    /// Whether it says that the Go test, or else the package, has failed.
    pub(super) is_go_failure: bool,
}

/// Decodes a line of `go test -json`, `cargo --message-format json` or `rustc --error-format json`,
/// or TeamCity's word of a failed test.
pub(super) fn decode(line: &str) -> Option<Carried<'_>> {
    if let Some(attributes) = line.strip_prefix("##teamcity[testFailed") {
        let text = teamcity::failure(attributes)?.into();
        return Some(Carried { text, go_package: None, go_test: None, is_go_failure: false });
    }
    let key = line.strip_prefix("{\"")?;
    let starts = |keys: &[&str]| keys.iter().any(|first| key.starts_with(first));
    if starts(&["Time\"", "Action\"", "ImportPath\""]) {
        let event: GoEvent<'_> = serde_json::from_str(line).ok()?;
        let go_test = Some(event.test).filter(|test| !test.is_empty());
        let is_go_failure = event.action == "fail";
        Some(Carried { text: event.output, go_package: event.package, go_test, is_go_failure })
    } else if starts(&["reason\"", "$message_type\""]) {
        let text = match serde_json::from_str(line).ok()? {
            CargoLine { rendered: Some(text), .. } => text,
            CargoLine { reason: Some(reason), message, .. } => match reason {
                "compiler-message" => message?.get("rendered")?.as_str()?.to_owned(),
                "compiler-artifact" | "build-script-executed" => String::new(),
                _ => return None,
            },
            _ => return None,
        };
        Some(Carried { text: text.into(), go_package: None, go_test: None, is_go_failure: false })
    } else {
        None
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct GoEvent<'a> {
    action: &'a str,
    package: Option<&'a str>,
    #[serde(default, borrow)]
    test: Cow<'a, str>,
    #[serde(default, borrow)]
    output: Cow<'a, str>,
}

#[derive(Deserialize)]
struct CargoLine<'a> {
    reason: Option<&'a str>,
    message: Option<serde_json::Value>,
    rendered: Option<String>,
}
