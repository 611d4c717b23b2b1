//! Cuts a directive's plan into pages, since clients cut a long reply without asking.

use serde_json::{Map, Value, json};

use crate::error::{CliError, CliResult};

/// The bytes of prompt on a page. Escaped as JSON, that is still less than any client cuts at.
const PAGE_BYTES: usize = 20_000;

/// With no `page`, a plan stays whole, as programs expect. A long one then opens by saying how to
/// get it in pages, because the start is all that a client may pass on.
pub(super) fn of_plan(result: Value, page: Option<usize>) -> CliResult<Value> {
    let Some(prompts) = result["prompts"].as_array() else { return Ok(result) };
    let pages = paginate(prompts);
    let count = pages.len();
    let mut reply = Map::new();
    let Some(page) = page else {
        if count > 1 {
            reply.insert("pages".into(), count.into());
            let advice = format!("If this reply is cut, repeat the call with page 1 to {count}.");
            reply.insert("paging".into(), advice.into());
        }
        reply.extend(result.as_object().cloned().unwrap_or_default());
        return Ok(reply.into());
    };
    let parts = pages.into_iter().nth(page - 1).ok_or_else(|| {
        CliError::usage(
            format!("the plan has no page {page}"),
            format!("Ask for page 1 to {count}."),
        )
    })?;
    reply.extend([("page".into(), page.into()), ("pages".into(), count.into())]);
    reply.extend(result.as_object().cloned().unwrap_or_default());
    reply.insert("prompts".into(), parts.into());
    if page < count {
        let next =
            format!("Repeat this call with page {}. The parts of one id are one prompt.", page + 1);
        reply.insert("next".into(), next.into());
    }
    Ok(reply.into())
}

/// Each part of a prompt is the prompt with a piece of its text, and `continues` if more follows.
fn paginate(prompts: &[Value]) -> Vec<Vec<Value>> {
    let (mut pages, mut page, mut room) = (Vec::new(), Vec::new(), PAGE_BYTES);
    for prompt in prompts {
        let mut rest = prompt["text"].as_str().unwrap_or_default();
        while !rest.is_empty() {
            let (piece, later) = rest.split_at(rest.floor_char_boundary(room));
            let (id, max_tokens) = (&prompt["id"], &prompt["maxTokens"]);
            let part = json!({ "id": id, "maxTokens": max_tokens, "text": piece, "continues": !later.is_empty() });
            page.extend((!piece.is_empty()).then_some(part));
            (rest, room) = (later, room - piece.len());
            if !rest.is_empty() {
                pages.push(std::mem::take(&mut page));
                room = PAGE_BYTES;
            }
        }
    }
    pages.push(page);
    pages
}
