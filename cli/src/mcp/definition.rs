//! What an agent is told of the tool. It pays for this on every turn, so only the common path is
//! here, and a wrong call is answered with the rest.

use rmcp::model::{Tool, ToolAnnotations, object};
use serde_json::json;

pub(super) const NAME: &str = "reckon";

/// Clients that defer their tools show the model only this, and the tool's name.
pub(super) const INSTRUCTIONS: &str = "\
When a build or test run fails, do not read its whole log. Save it in the repository \
(cmd > build.log 2>&1) and call the tool reckon with {\"operation\":\"diagnose\",\"artifactPath\":\"build.log\"}. \
In about 25 lines it gives the failure, the likely faulty line with its edit, and a rerun command. \
The same tool says who calls a symbol (owner) and which tests a change may break (affected).";

const DESCRIPTION: &str = "\
Ties a failed build or test log to the code that broke it. A log is artifactPath (a file in the \
repository) or text.
diagnose: what failed, the likely cause and its edit. baseline (a path, an artifactId or \"last\") \
tells new failures from known ones.
read: lines of artifactId, or those matching grep.
affected: tests that the change, or paths, may break.
owner: callers and tests of location (a name, test id, file or PATH:LINE), depth calls deep, as \
[identity,symbol,file,kind,line,confidence].
compress: the log cut to lineBudget.
compact: fold a big JSON list or diff. retrieve: expand a <<ccr:hash>> marker.
directive: shrink a transcript by directive, directiveAction compact|trim. Start with page 1.
index: update the call graph (the others do so too).";

pub(super) fn tool() -> Tool {
    let (string, integer) = (json!({ "type": "string" }), json!({ "type": "integer" }));
    let one_of = |names: &[&str]| json!({ "type": "string", "enum": names });
    let operations = [
        "diagnose",
        "read",
        "affected",
        "owner",
        "compress",
        "compact",
        "retrieve",
        "directive",
        "index",
    ];
    let schema = json!({
        "type": "object",
        "properties": {
            "operation": one_of(&operations),
            "compressionAction": one_of(&["diagnose", "read", "delete"]),
            "artifactPath": string,
            "text": string,
            "artifactId": string,
            "exitCode": integer,
            "baseline": string,
            "lineBudget": integer,
            "compressionByteBudget": integer,
            "startLine": integer,
            "endLine": integer,
            "grep": string,
            "paths": { "type": "array", "items": string },
            "limit": integer,
            "contextLines": integer,
            "location": string,
            "depth": integer,
            "hash": string,
            "directive": string,
            "directiveAction": string,
            "page": integer,
            "detailLevel": one_of(&["compact", "standard"]),
        },
        "required": ["operation"],
        "additionalProperties": true,
    });
    // It writes, but only its own copies and caches under `.reckon/`.
    let annotations = ToolAnnotations::new().read_only(false).destructive(false).open_world(false);
    Tool::new(NAME, DESCRIPTION, object(schema)).with_annotations(annotations)
}
