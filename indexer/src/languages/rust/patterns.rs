//! Gives the names in a pattern their share of the value.

use super::Extractor;
use super::types::type_name;
use crate::facts::{ExprId, Space, Unary};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::syntax::Node;

impl Extractor<'_> {
    pub(super) fn bind(&mut self, pattern: Node, value: ExprId) {
        match pattern.kind() {
            // By convention, a capitalised name is a constant or a variant.
            "identifier" if pattern.text().starts_with(char::is_uppercase) => {}
            "identifier" => _ = self.facts.variable(pattern.name(), value),
            "tuple_pattern" => {
                for (position, part) in pattern.tokens().enumerate() {
                    let item = self.facts.nth(position, value);
                    self.bind(part, item);
                }
            }
            "slice_pattern" => {
                let element = self.facts.unary(Unary::Element, value);
                pattern.children().for_each(|part| {
                    self.bind(part, if part.kind() == "captured_pattern" { value } else { element })
                });
            }
            "tuple_struct_pattern" | "struct_pattern" => self.bind_fields(pattern, value),
            "ref_pattern" | "mut_pattern" | "reference_pattern" | "captured_pattern"
            | "or_pattern" | "match_pattern" => {
                pattern
                    .children()
                    .filter(|it| it.role() != "condition")
                    .for_each(|inner| self.bind(inner, value));
                self.walk_field(pattern, "condition");
            }
            _ => {}
        }
    }

    fn bind_fields(&mut self, pattern: Node, value: ExprId) {
        let Some(constructor) = pattern.field("type") else { return };
        let object = self.typed(Some(constructor));
        for (position, part) in pattern.tokens().filter(|it| it.role() != "type").enumerate() {
            let field = part.field("name").filter(|_| part.kind() == "field_pattern");
            let held = match (type_name(constructor).text(), field) {
                ("Some" | "Ok", _) => self.facts.nth(0, value),
                ("Err", _) => self.facts.nth(1, value),
                (_, field) => self.facts.member(
                    object,
                    field.map_or_else(|| Name::of(&position.to_string()), Node::name),
                    Space::Field,
                ),
            };
            match (field, part.field("pattern")) {
                (Some(_), Some(inner)) => self.bind(inner, held),
                (Some(shorthand), None) => _ = self.facts.variable(shorthand.name(), held),
                (None, _) => self.bind(part, held),
            }
        }
    }
}
