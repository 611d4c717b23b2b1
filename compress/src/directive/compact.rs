//! Replaces the middle of a conversation with one summary.

use std::ops::Range;

use super::caller::{Caller, WhenCutOff};
use super::job::Replacement;
use super::node::{self, Node, Role};
use super::{Config, DirectiveError, Prompt, manifest};

pub(super) const MAX_MIDDLE_CHARS: usize = 4_000_000;

/// The positions between the protected turns, if any lie there.
pub(super) fn middle(
    nodes: &[Node],
    config: &Config,
) -> Result<Option<Range<usize>>, DirectiveError> {
    let turns = || (0..nodes.len()).filter(|&position| nodes[position].is_utterance);
    let (Some(start), Some(end)) = (
        turns().nth(config.keep_head_users.get()),
        turns().nth_back(config.keep_tail_users.get() - 1),
    ) else {
        return Ok(None);
    };
    // A person can speak while a call is open. Both cuts then move so as to protect more.
    let can_cut = |&at: &usize| {
        let (before, after) = (&nodes[at - 1], &nodes[at]);
        let is_one_reply = before.role == Role::Assistant && after.role == Role::Assistant;
        !before.awaits_result && !is_one_reply
    };
    let (Some(start), Some(end)) = ((start..end).find(can_cut), (start..=end).rfind(can_cut))
    else {
        return Ok(None);
    };
    let middle = nodes.get(start..end).unwrap_or_default();
    match node::total_chars(middle) {
        chars if chars > MAX_MIDDLE_CHARS => Err(DirectiveError::MiddleTooLarge { chars }),
        _ => Ok((!middle.is_empty()).then_some(start..end)),
    }
}

/// `None` when the model declines to change anything.
pub(super) fn summarize<'a>(
    middle: &'a [Node],
    prompt: &Prompt,
    caller: &Caller,
    warnings: &mut Vec<String>,
) -> Result<Option<Replacement<'a>>, DirectiveError> {
    caller.watcher.progress(0, 1);
    let reply = caller.ask(prompt, WhenCutOff::Fail)?;
    caller.watcher.progress(1, 1);
    if reply.has_image {
        return Err(DirectiveError::UnusableSummary { problem: "contains an image" });
    }
    let content = node::unnumbered(&reply.text, middle);
    if content.is_empty() {
        return Err(DirectiveError::UnusableSummary { problem: "is empty" });
    }
    if manifest::is_no_change(&content) {
        return Ok(None);
    }
    let unquoted: Vec<String> = (middle.iter())
        .filter(|node| node.role == Role::User && !content.contains(node.redacted_body().trim()))
        .map(|node| node.seq.to_string())
        .collect();
    if !unquoted.is_empty() {
        let nodes = unquoted.join(", ");
        warnings.push(format!("the summary does not quote these user messages in full: {nodes}"));
    }
    Ok(Some(Replacement { replaced: middle.iter().collect(), content }))
}
