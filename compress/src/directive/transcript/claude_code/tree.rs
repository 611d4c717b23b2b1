//! Finds the live conversation among a session's branches.

use std::collections::{HashMap, HashSet};

use super::{is_message, is_meta, kind, reply_id, uuid};
use crate::directive::DirectiveError;
use crate::directive::transcript::anthropic;
use crate::directive::transcript::json::Line;

/// The live lines in the order a provider needs: each reply whole, then all of its results.
pub(super) fn live_lines<'a>(
    lines: &'a [Line<'a>],
    warnings: &mut Vec<String>,
) -> Result<Vec<&'a Line<'a>>, DirectiveError> {
    let main: Vec<&Line> = lines.iter().filter(|line| !is_aside(line)).collect();
    let path = path_to_leaf(lines, &main)?;
    if let Some(first) = path.first().filter(|line| parent(line).is_some() && !is_boundary(line)) {
        let line = first.number;
        warnings.push(format!(
            "the parent of line {line} is not in the file, so any history before it is left out"
        ));
    }
    let on_path: HashSet<usize> = path.iter().map(|line| line.number).collect();

    let mut replies: HashMap<&str, Vec<&Line>> = HashMap::new();
    let mut results: HashMap<&str, Vec<&Line>> = HashMap::new();
    let off_path = main.iter().filter(|line| !on_path.contains(&line.number));
    let mut uuids = HashSet::new();
    // A resumed session can repeat a line. The path comes first, so its copy and its results win.
    for &line in path.iter().chain(off_path).filter(|line| uuids.insert(uuid(line))) {
        if let Some(id) = reply_id(line) {
            replies.entry(id).or_default().push(line);
        }
        for id in anthropic::result_ids(&line.value["message"]) {
            results.entry(id).or_default().push(line);
        }
    }

    let mut live = Vec::with_capacity(path.len());
    let mut placed = HashSet::new();
    for &line in &path {
        if placed.contains(&line.number) {
            continue;
        }
        let mut reply = reply_id(line).and_then(|id| replies.remove(id)).unwrap_or(vec![line]);
        reply.sort_by_key(|part| part.number);
        let calls = reply.iter().flat_map(|part| anthropic::call_ids(&part.value["message"]));
        let mut answers: Vec<&Line> = calls
            .filter_map(|id| results.get(id)?.iter().find(|r| !placed.contains(&r.number)).copied())
            .collect();
        answers.sort_by_key(|result| result.number);
        live.extend(reply.into_iter().chain(answers).filter(|line| placed.insert(line.number)));
    }
    Ok(live)
}

/// The parent walk from the newest leaf, oldest line first.
fn path_to_leaf<'a>(
    lines: &'a [Line<'a>],
    main: &[&'a Line<'a>],
) -> Result<Vec<&'a Line<'a>>, DirectiveError> {
    let by_uuid: HashMap<&str, &Line> =
        lines.iter().filter_map(|line| Some((uuid(line)?, line))).collect();
    let last_child: HashMap<&str, &Line> =
        main.iter().filter_map(|&line| Some((parent(line)?, line))).collect();

    // Meta, progress and system lines hang off any message, so they cannot choose the branch.
    let chooses = |line: &&&Line| (is_message(line) && !is_meta(line)) || is_boundary(line);
    let Some(&newest) = main.iter().rfind(chooses) else { return Ok(Vec::new()) };
    let descent = std::iter::successors(Some(newest), |line| last_child.get(uuid(line)?).copied());
    let leaf = descent.take(lines.len()).last();
    let ascent = std::iter::successors(leaf, |line| {
        by_uuid.get(parent(line).filter(|_| !is_boundary(line))?).copied()
    });
    let mut path: Vec<&Line> = ascent.take(lines.len() + 1).collect();
    if path.len() > lines.len() {
        let problem = "its parents form a cycle".to_owned();
        return Err(DirectiveError::Malformed { line: newest.number, problem });
    }
    path.reverse();
    Ok(path)
}

fn parent<'a>(line: &'a Line) -> Option<&'a str> {
    line.value["parentUuid"].as_str()
}

fn is_boundary(line: &Line) -> bool {
    kind(line) == "system" && line.value["subtype"] == "compact_boundary"
}

/// Whether the line is another agent's, or no part of the tree.
fn is_aside(line: &Line) -> bool {
    line.value["isSidechain"] == true || line.value["teamName"].is_string() || uuid(line).is_none()
}
