//! What must hold for any text at all.

use super::super::input::{Input, InputKind, without_byte_order_mark};
use super::super::marker::{self, Markers};
use super::super::{ByteBudget, Settings, budget, indent_json, json};

pub(super) fn check(text: &str, settings: &Settings, budget_bytes: usize) {
    let input = Input::parse(text);
    check_json(without_byte_order_mark(text), input.kind());

    let folded = input.fold(settings, Markers::Allowed);
    if let Some(folded) = &folded {
        assert!(folded.text.len() < text.len() && input.kind() != InputKind::Broken);
        for (id, piece) in folded.pieces.sorted() {
            assert!(marker::scan(&folded.text).any(|named| named == id));
            assert!(input.kind() == InputKind::Json || text.contains(piece));
        }
    }
    // The guard is a safety net. Needing it on a patch that parsed would be a bug of its own.
    if input.kind() == InputKind::Diff && text.starts_with("diff --git a/x b/x\nindex 1..2\n") {
        assert!(input.fold_structure(settings, Markers::Allowed).is_some());
    }
    let unmarked = input.fold(settings, Markers::Forbidden);
    assert!(unmarked.is_none_or(|folded| folded.pieces.sorted().is_empty()));

    let budget = ByteBudget::new(budget_bytes).unwrap();
    assert!(budget::fit(&input, settings, Markers::Allowed, budget).0.text.len() <= budget_bytes);
}

/// serde_json is the second opinion on what is JSON. Skipping a value, it has no depth limit.
fn check_json(text: &str, kind: InputKind) {
    let is_json = serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    if text.matches(['[', '{']).count() <= 128 {
        assert_eq!(kind == InputKind::Json, is_json);
    }
    if let Ok(minified) = json::token::minify(text) {
        let indented: String = indent_json(text).unwrap().collect();
        assert_eq!(json::token::minify(&indented).unwrap(), minified);
        let value = |text| serde_json::from_str::<serde_json::Value>(text).ok();
        assert_eq!(value(&minified), value(text));
    }
}
