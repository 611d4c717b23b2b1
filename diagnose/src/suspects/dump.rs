use serde_json::json;
pub(super) fn dump(
    project: &crate::project::Project,
    findings: &crate::findings::Findings,
    symptoms: &[super::symptom::Symptom],
    survey: &super::candidate::Survey,
) {
    let Ok(out) = std::env::var("DUMP") else { return };
    let s: Vec<_> = symptoms.iter().map(|s| { let f = findings.analysis.failures.get(s.order); json!({"title": s.title, "message": s.message, "static": s.is_static(),
        "report": f.map(|f| findings.log.lines(f.first_line..=f.last_line.min(f.first_line+60)).collect::<Vec<_>>().join("\n")),
        "test": s.test.as_ref().map(|t| json!([t.path(), t.start_line, t.end_line, t.qualified_name])),
        "frames": s.frames.iter().map(|f| json!([project.graph.path(f.symbol.file()), f.line])).collect::<Vec<_>>()})}).collect();
    let c: Vec<_> = survey.candidates.iter().map(|c| json!({"path": c.path, "name": c.symbol.as_ref().map(|s| s.qualified_name.clone()), "kind": c.symbol.as_ref().map(|s| s.kind),
        "span": c.symbol.as_ref().map(|s| [s.start_line, s.end_line]), "lines": c.touch.as_ref().map(|t| t.lines.clone()), "others": c.baseline, "neigh": c.neighbours,
        "reach": survey.reaches.iter().map(|r| r.weight(c.node)).collect::<Vec<_>>(),
        "sig": c.signals.iter().map(|s| [s.changed, s.reported, s.frame, s.reach, s.common, s.name, s.words, s.literal, s.size, s.test_code]).collect::<Vec<_>>()})).collect();
    std::fs::write(out, json!({"s": s, "c": c, "nfail": findings.analysis.failures.len()}).to_string()).ok();
}
