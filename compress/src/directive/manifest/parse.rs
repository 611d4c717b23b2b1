//! The syntax of a manifest.

use std::collections::HashSet;

use super::Invalid;

const OPEN: &str = "---content---";
const CLOSE: &str = "---end---";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    Delete(Span),
    DeleteText { node: usize, fragment: String },
    Rewrite { node: usize, content: String },
    Summarize { span: Span, content: String },
}

/// Node numbers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Span {
    pub(super) first: usize,
    pub(super) last: usize,
}

type Problem = &'static str;

/// The distinct operations of a reply, in order.
pub(super) fn operations(reply: &str) -> Result<Vec<Operation>, Invalid> {
    let mut lines = (1..).zip(reply.lines());
    let mut operations = Vec::new();
    while let Some((line, text)) = lines.find(|(_, text)| !text.trim().is_empty()) {
        let parsed = operation(text.trim_end(), &mut lines.by_ref().map(|(_, text)| text));
        operations.extend(parsed.map_err(|problem| Invalid::Syntax { line, problem })?);
    }
    let mut seen = HashSet::new();
    operations.retain(|operation| seen.insert(operation.clone()));
    Ok(operations)
}

fn operation<'a>(
    line: &str,
    following: &mut impl Iterator<Item = &'a str>,
) -> Result<Vec<Operation>, Problem> {
    if line.starts_with(char::is_whitespace) {
        return Err("is indented");
    }
    if line == OPEN || line == CLOSE {
        return Err("is a stray delimiter");
    }
    match line.split_once(':') {
        Some(("delete", list)) => list.split(',').map(|s| span(s).map(Operation::Delete)).collect(),
        Some(("delete-text", rest)) => {
            let (node, text) = rest.split_once(',').ok_or("has no fragment")?;
            Ok(vec![Operation::DeleteText { node: number(node)?, fragment: fragment(text)? }])
        }
        Some(("rewrite", node)) => {
            Ok(vec![Operation::Rewrite { node: number(node)?, content: content(following)? }])
        }
        Some(("summarize", range)) => {
            Ok(vec![Operation::Summarize { span: span(range)?, content: content(following)? }])
        }
        _ => Err("is not an operation"),
    }
}

fn number(text: &str) -> Result<usize, Problem> {
    let digits = Some(text.trim()).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
    digits.and_then(|digits| digits.parse().ok()).ok_or("has something else for a node's number")
}

fn span(text: &str) -> Result<Span, Problem> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let span = Span { first: number(first)?, last: number(last)? };
    if span.first > span.last { Err("has a backwards range") } else { Ok(span) }
}

fn fragment(text: &str) -> Result<String, Problem> {
    let text = text.trim_start();
    let bare = match text.strip_prefix('"') {
        Some(open) => open.strip_suffix('"').filter(|rest| !rest.ends_with('\\')).unwrap_or(open),
        None => text,
    };
    let fragment = bare.trim_start().replace("\\\"", "\"");
    if fragment.is_empty() { Err("has an empty fragment") } else { Ok(fragment) }
}

fn content<'a>(lines: &mut impl Iterator<Item = &'a str>) -> Result<String, Problem> {
    if lines.map(str::trim_end).find(|line| !line.is_empty()) != Some(OPEN) {
        return Err("has no content block");
    }
    let mut content = String::new();
    for line in lines {
        match line.trim_end() {
            CLOSE if content.trim().is_empty() => return Err("has an empty content block"),
            CLOSE => return Ok(content.trim_start_matches('\n').trim_end().to_owned()),
            OPEN => break,
            _ => content.extend([line, "\n"]),
        }
    }
    Err("has a content block that is not closed")
}
