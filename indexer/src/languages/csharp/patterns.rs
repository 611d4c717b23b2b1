//! Patterns, deconstruction, loops and queries, which declare variables in the middle of code.

use super::Extractor;
use crate::facts::{ExprId, Unary};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::syntax::Node;

impl Extractor<'_> {
    pub(super) fn bind(&mut self, pattern: Node, value: ExprId) {
        match pattern.kind() {
            "identifier" => _ = self.facts.variable(pattern.name(), value),
            "tuple_pattern" | "parenthesized_variable_designation" | "tuple_expression" => {
                for (position, part) in pattern.children().enumerate() {
                    let item = self.facts.nth(position, value);
                    self.bind(part, item);
                }
            }
            "argument" => pattern
                .children()
                .filter(|it| it.kind() != "identifier")
                .for_each(|inner| self.bind(inner, value)),
            "declaration_expression"
            | "declaration_pattern"
            | "recursive_pattern"
            | "var_pattern"
            | "catch_declaration" => {
                let declared = self.typed(pattern.field("type"));
                let value = self.facts.first_known(&[declared, value]);
                for part in pattern.children().filter(|it| it.role() != "type") {
                    self.bind(part, value);
                }
            }
            _ => _ = self.walk(pattern),
        }
    }

    /// `value is pattern`.
    pub(super) fn pattern_check(&mut self, node: Node) -> ExprId {
        let value = self.walk_field(node, "expression");
        node.fields("pattern").for_each(|pattern| self.bind(pattern, value));
        self.facts.builtin(Name::of("bool"))
    }

    /// `foreach (T x in xs)`, and `from x in xs`.
    pub(super) fn loop_variable(&mut self, node: Node) -> ExprId {
        let collection = self.walk_some(node.field("right").or(node.children().last()));
        self.facts.implied(collection, Name::of("GetEnumerator"), node.line());
        let options =
            [self.typed(node.field("type")), self.facts.unary(Unary::Element, collection)];
        let element = self.facts.first_known(&options);
        node.fields("left")
            .chain(node.fields("name"))
            .for_each(|pattern| self.bind(pattern, element));
        self.walk_field(node, "body")
    }

    pub(super) fn query(&mut self, node: Node) -> ExprId {
        let selected = self.in_block(|this| this.walk_children(node));
        self.facts.unary(Unary::ArrayOf, selected)
    }
}
