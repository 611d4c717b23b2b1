//! Paths, types, and type parameters with their bounds.

use super::Extractor;
use crate::facts::{Expr, ExprId, ScopeId, ScopeKind, Space};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::syntax::Node;

/// Bounds that say nothing about which method a call means.
const MARKER_TRAITS: [&str; 9] =
    ["Send", "Sync", "Sized", "Copy", "Clone", "Debug", "Unpin", "Eq", "PartialEq"];

impl Extractor<'_> {
    /// What a path names. `space` is that of its last segment.
    pub(super) fn path(&mut self, node: Node, space: Space) -> ExprId {
        match node.kind() {
            "identifier" | "type_identifier" if node.text() == "Self" => self.facts.own_type(),
            "identifier" | "type_identifier" | "metavariable" if node.text() != "$crate" => {
                self.facts.name(node.name(), space)
            }
            "crate" | "metavariable" => self.facts.import("crate"),
            "self" => self.module_above(0),
            "super" => self.module_above(1),
            "scoped_identifier" | "scoped_type_identifier" => {
                match (node.field("path"), node.field("name")) {
                    (Some(_), Some(name)) if name.kind() == "super" => {
                        self.module_above(node.text().matches("super").count())
                    }
                    (Some(outer), Some(name)) => {
                        let outer = self.path(outer, Space::Type);
                        self.facts.member(outer, name.name(), space)
                    }
                    (_, name) => name.map_or(ExprId::UNKNOWN, |name| self.path(name, space)),
                }
            }
            _ => self.named_type(node),
        }
    }

    fn module_above(&mut self, levels: usize) -> ExprId {
        let modules: Vec<ScopeId> = self
            .facts
            .enclosing()
            .filter(|(_, kind)| *kind == ScopeKind::Module)
            .map(|(id, _)| id)
            .collect();
        match modules.get(levels) {
            Some(scope) => self.facts.expr(Expr::Scope(*scope)),
            None => self.facts.import(&vec!["super"; levels + 1 - modules.len()].join("/")),
        }
    }

    pub(super) fn named_type(&mut self, node: Node) -> ExprId {
        match node.kind() {
            "type_identifier" | "scoped_type_identifier" | "identifier" | "scoped_identifier" => {
                self.path(node, Space::Type)
            }
            "primitive_type" => self.facts.builtin(node.name()),
            "generic_type" | "generic_type_with_turbofish" => {
                let generic = self.some_type(node.field("type"));
                self.applied(generic, type_arguments(node))
            }
            "reference_type"
            | "pointer_type"
            | "type_binding"
            | "higher_ranked_trait_bound"
            | "qualified_type" => self.some_type(node.field("type")),
            "abstract_type" | "dynamic_type" => self.some_type(node.field("trait")),
            "bracketed_type" => self.some_type(node.first()),
            "bounded_type" | "trait_bounds" => {
                self.either_type(node.children().filter(|it| !MARKER_TRAITS.contains(&it.text())))
            }
            "array_type" => self.array_type(node.field("element")),
            "tuple_type" => self.tuple_type(node.children()),
            "function_type" => {
                let mut types =
                    self.types_of(node.items("parameters").map(|it| {
                        it.field("type").filter(|_| it.kind() == "parameter").unwrap_or(it)
                    }));
                types.push(self.some_type(node.field("return_type")));
                self.facts.builtin_of(Name::CALLABLE, &types)
            }
            _ => ExprId::UNKNOWN,
        }
    }

    /// Declares an item's type parameters, each with the bounds that it has there and in the `where` clause.
    pub(super) fn type_parameters(&mut self, item: Node) -> Vec<Name> {
        let parameters = item.items("type_parameters").filter(|it| it.kind() == "type_parameter");
        let predicates = item.child("where_clause").into_iter().flat_map(Node::children);
        let names = parameters.map(|parameter| {
            let name = parameter.field_text("name");
            let clauses =
                predicates.clone().filter(|predicate| predicate.field_text("left") == name);
            let bound = self.either_type(
                [parameter].into_iter().chain(clauses).filter_map(|it| it.field("bounds")),
            );
            self.facts.type_parameter(Name::of(name), bound);
            Name::of(name)
        });
        names.collect()
    }
}

pub(super) fn type_arguments(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.items("type_arguments").filter(|argument| argument.kind() != "lifetime")
}

/// `Cart` in `&'a shop::Cart<T>`.
pub(super) fn type_name(node: Node<'_>) -> Node<'_> {
    node.field("type").or(node.field("name")).or(node.field("trait")).map_or(node, type_name)
}
