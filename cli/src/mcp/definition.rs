//! What an agent is told of the tool. It pays for this on every turn, so only the common path is
//! here, and a wrong call is answered with the rest.

use rmcp::model::{Tool, ToolAnnotations, object};
use serde_json::json;

pub(super) const NAME: &str = "reckon";

const DESCRIPTION: &str = "\
Use instead of reading a failed build or test log: save it in the repository (cmd > build.log 2>&1) \
and pass artifactPath, or pass text.
compress: the log cut to a budget, with an artifactId. With compressionAction diagnose: suspect \
functions, failing tests, locations with callers; read: lines of artifactId; delete.
owner: symbol, callers and tests of location.
index: update the call graph (diagnose and owner do so too).
compact: fold a big JSON list or diff. retrieve: expand a <<ccr:hash>> marker.
directive: shrink a transcript by directive, directiveAction compact|trim.
Tuples (named with detailLevel standard): owner [identity,symbol,kind,startLine,endLine,signature]; \
tests, callers, dependencies [identity,symbol,file,kind,line,confidence]; omitted \
[startLine,endLine,bytes]; fidelity [detected,preserved,lostIds].";

pub(super) fn tool() -> Tool {
    let (string, integer) = (json!({ "type": "string" }), json!({ "type": "integer" }));
    let one_of = |names: &[&str]| json!({ "type": "string", "enum": names });
    let schema = json!({
        "type": "object",
        "properties": {
            "operation": one_of(&["compress", "owner", "index", "compact", "retrieve", "directive"]),
            "compressionAction": one_of(&["diagnose", "read", "delete"]),
            "artifactPath": string,
            "text": string,
            "artifactId": string,
            "exitCode": integer,
            "lineBudget": integer,
            "compressionByteBudget": integer,
            "startLine": integer,
            "endLine": integer,
            "limit": integer,
            "contextLines": integer,
            "location": { "type": "string", "description": "PATH:LINE" },
            "hash": string,
            "directive": string,
            "directiveAction": string,
            "detailLevel": one_of(&["compact", "standard"]),
        },
        "required": ["operation"],
        "additionalProperties": true,
    });
    Tool::new(NAME, DESCRIPTION, object(schema))
        .with_annotations(ToolAnnotations::new().open_world(false))
}
