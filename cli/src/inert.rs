//! Keeps text from a log or a repository from acting on whatever displays it.
//!
//! No function but [`json`] makes its input longer, so a byte budget still holds afterwards.

/// Text that is safe both on a terminal and in the log of a CI job.
pub(crate) fn text(text: &str) -> String {
    without_ci_commands(&without_controls(text))
}

/// Replaces the control characters that a terminal would obey, and drops the CR of CRLF.
pub(crate) fn without_controls(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c: char| c.is_control() && c != '\n' && c != '\t', "?")
}

/// Breaks what GitHub Actions and Azure Pipelines would run: `::` at the start of a line, and
/// `##[` or `##vso[` anywhere.
pub(crate) fn without_ci_commands(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        if line.trim_start().starts_with("::") {
            safe.push_str(&line.replacen("::", ": ", 1));
        } else {
            safe.push_str(line);
        }
    }
    safe.replace("##[", "# [").replace("##vso[", "# vso[")
}

/// The same JSON value, spelled so that it holds no CI command.
pub(crate) fn json(json: &str) -> String {
    json.replace("##[", r"#\u0023[").replace("##vso[", r"#\u0023vso[")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_broken_and_ordinary_text_is_not() {
        let log = "::error::x\n \t::add-mask::y\nsee ##[group]z ###[a] ##vso[b]\nstd::io\x1b[2J\n";
        assert_eq!(
            text(log),
            ": error::x\n \t: add-mask::y\nsee # [group]z ## [a] # vso[b]\nstd::io?[2J\n"
        );
        assert_eq!(without_ci_commands("a\r::stop-commands::t"), "a\r: stop-commands::t");
    }

    #[test]
    fn json_keeps_its_value() {
        let value = serde_json::json!(["###[error]", "\\##vso[x]"]);
        let spelled = json(&value.to_string());
        assert!(!spelled.contains("##[") && !spelled.contains("##vso["));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&spelled).unwrap(), value);
    }
}
