//! Turns operations into one fate for each node, or refuses them all.

use std::ops::Range;

use super::parse::{Operation, Span};
use super::{Edits, Fate, Invalid};
use crate::directive::node::{self, Node};

/// The one operation that a node ends up under.
#[derive(Clone, Debug, PartialEq)]
enum Claim<'a> {
    None,
    Delete,
    Rewrite(String),
    DeleteText(Vec<&'a str>),
    /// A part of the summary with this position among the operations.
    Summary(usize),
    /// An edit that was skipped. The node stays, and no repair may take it.
    Skipped,
}

/// Every operation that names a node.
#[derive(Clone, Default)]
struct Claims<'a> {
    delete: bool,
    rewrite: Option<&'a str>,
    fragments: Vec<&'a str>,
    summary: Option<usize>,
}

pub(super) fn edits(operations: &[Operation], chunk: &[Node]) -> Result<Edits, Invalid> {
    let mut warnings = Vec::new();
    let mut claims = (gather(operations, chunk)?.into_iter().zip(chunk))
        .map(|(claims, node)| gentlest(claims, node, &mut warnings))
        .collect::<Result<Vec<_>, _>>()?;
    let mut rest = claims.as_mut_slice();
    for group in node::call_groups(chunk) {
        let (own, later) = rest.split_at_mut(group.len());
        keep_together(group, own, &mut warnings)?;
        rest = later;
    }

    let mut summaries: Vec<_> = (operations.iter())
        .map(|operation| match operation {
            Operation::Summarize { content, .. } => Some(content),
            _ => None,
        })
        .collect();
    let fate = |(claim, node): (Claim, &Node)| match claim {
        Claim::None | Claim::Skipped => Fate::Kept,
        Claim::Delete => Fate::Removed,
        Claim::Rewrite(body) => Fate::Edited(body),
        Claim::DeleteText(fragments) => delete_text(node, &fragments, &mut warnings),
        Claim::Summary(position) => match summaries.get_mut(position).and_then(Option::take) {
            Some(content) => Fate::Summary(node::unnumbered(content, std::slice::from_ref(node))),
            None => Fate::Removed,
        },
    };
    let fates = claims.into_iter().zip(chunk).map(fate).collect();
    Ok(Edits { fates, warnings })
}

fn gather<'a>(operations: &'a [Operation], chunk: &[Node]) -> Result<Vec<Claims<'a>>, Invalid> {
    let mut all = vec![Claims::default(); chunk.len()];
    for (index, operation) in operations.iter().enumerate() {
        let span = match *operation {
            Operation::Delete(span) | Operation::Summarize { span, .. } => span,
            Operation::DeleteText { node, .. } | Operation::Rewrite { node, .. } => {
                Span { first: node, last: node }
            }
        };
        let range = positions(span, chunk)?;
        for (claims, node) in all[range.clone()].iter_mut().zip(&chunk[range]) {
            let is_second = match operation {
                Operation::Delete(_) => {
                    claims.delete = true;
                    false
                }
                Operation::DeleteText { fragment, .. } => {
                    claims.fragments.push(fragment);
                    false
                }
                Operation::Rewrite { content, .. } => claims.rewrite.replace(content).is_some(),
                Operation::Summarize { .. } => claims.summary.replace(index).is_some(),
            };
            if is_second {
                return Err(Invalid::Conflict(node.seq));
            }
        }
    }
    Ok(all)
}

fn position(seq: usize, nodes: &[Node]) -> Result<usize, Invalid> {
    nodes.binary_search_by_key(&seq, |node| node.seq).map_err(|_| Invalid::UnknownNode(seq))
}

fn positions(span: Span, chunk: &[Node]) -> Result<Range<usize>, Invalid> {
    Ok(position(span.first, chunk)?..position(span.last, chunk)? + 1)
}

/// The first repair: of several operations on one node, the one that loses least wins.
fn gentlest<'a>(
    claims: Claims<'a>,
    node: &Node,
    warnings: &mut Vec<String>,
) -> Result<Claim<'a>, Invalid> {
    let Claims { delete, rewrite, fragments, summary } = claims;
    let seq = node.seq;
    let rivals = [delete, rewrite.is_some(), !fragments.is_empty()].into_iter();
    let rivals = rivals.filter(|&claimed| claimed).count();
    if let Some(summary) = summary {
        return if rivals == 0 { Ok(Claim::Summary(summary)) } else { Err(Invalid::Conflict(seq)) };
    }
    if rivals > 1 {
        let winner = if fragments.is_empty() { "rewrite" } else { "delete-text" };
        warnings.push(format!("several operations claimed node {seq}; only {winner} was applied"));
    }
    Ok(match rewrite {
        _ if !fragments.is_empty() => Claim::DeleteText(fragments),
        Some(content) => {
            let text = node::unnumbered(content, std::slice::from_ref(node));
            let body = node::unlabelled(&text);
            if body.chars().count() * 10 > node.chars() * 11 {
                warnings
                    .push(format!("the rewrite of node {seq} is longer than it, and was skipped"));
                Claim::Skipped
            } else {
                Claim::Rewrite(body.to_owned())
            }
        }
        None if delete => Claim::Delete,
        None => Claim::None,
    })
}

/// The second repair: a removal or summary that would part a call from a result takes the group.
fn keep_together(
    group: &[Node],
    claims: &mut [Claim],
    warnings: &mut Vec<String>,
) -> Result<(), Invalid> {
    let is_gone = |claim: &Claim| matches!(claim, Claim::Delete | Claim::Summary(_));
    // Injected context may sit between a call and its result without belonging to them.
    let mut is_member = vec![false; group.len()];
    let mut parted = None;
    for (result, node) in group.iter().enumerate() {
        for &seq in &node.callers {
            let call = position(seq, group)?;
            (is_member[call], is_member[result]) = (true, true);
            let call_is_gone = is_gone(&claims[call]) || matches!(claims[call], Claim::Rewrite(_));
            if call_is_gone != is_gone(&claims[result]) {
                parted.get_or_insert(Invalid::PartedCall { call: seq, result: node.seq });
            }
        }
    }
    let Some(parted) = parted else { return Ok(()) };

    let Some((widened, _)) =
        claims.iter().zip(&is_member).find(|&(claim, &member)| member && is_gone(claim))
    else {
        return Err(parted);
    };
    let widened = widened.clone();
    for ((node, claim), _) in group.iter().zip(claims).zip(is_member).filter(|(_, member)| *member)
    {
        // What a person typed beside a result goes only when the manifest names it.
        if *claim == Claim::None && !node.is_utterance {
            warnings
                .push(format!("node {} went too, to keep calls and results together", node.seq));
            *claim = widened.clone();
        } else if *claim != widened {
            return Err(parted);
        }
    }
    Ok(())
}

/// Removes all the fragments at once, so that none hides another or joins text into a new match.
fn delete_text(node: &Node, fragments: &[&str], warnings: &mut Vec<String>) -> Fate {
    // A fragment can name a secret only by its placeholder, and then applies to what the model saw.
    let only_as_seen =
        |fragment: &&str| !node.body.contains(fragment) && node.redacted_body().contains(fragment);
    let body = if fragments.iter().any(only_as_seen) { node.redacted_body() } else { &node.body };
    let mut is_removed = vec![false; body.len()];
    for fragment in fragments {
        let mut starts = body.match_indices(fragment).map(|(start, _)| start).peekable();
        if starts.peek().is_none() {
            warnings
                .push(format!("a fragment was not found in node {}, and was skipped", node.seq));
        }
        starts.for_each(|start| is_removed[start..start + fragment.len()].fill(true));
    }
    if !is_removed.contains(&true) {
        return Fate::Kept;
    }
    Fate::Edited(body.char_indices().filter(|&(at, _)| !is_removed[at]).map(|(_, c)| c).collect())
}
