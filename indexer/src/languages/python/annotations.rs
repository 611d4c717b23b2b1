//! Type annotations, and the assignments that declare types.

use super::{Extractor, keyword_argument, last_name};
use crate::facts::{DeclKind, ExprId, Space};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::syntax::Node;

impl Extractor<'_> {
    pub(super) fn annotation(&mut self, node: Node) -> ExprId {
        match node.kind() {
            "identifier" | "attribute" if last_name(node) == "Self" => self.facts.own_type(),
            "identifier" => self.facts.name(node.name(), Space::Any),
            "attribute" | "member_type" => {
                let object = self.some_type(node.first());
                node.children()
                    .last()
                    .map_or(object, |name| self.facts.member(object, name.name(), Space::Any))
            }
            "subscript" => self.generic(node, node.fields("subscript").collect()),
            "generic_type" => self.generic(
                node,
                node.child("type_parameter").into_iter().flat_map(Node::children).collect(),
            ),
            "union_type" | "binary_operator" => self.either_type(node.children()),
            "string" => {
                let quoted = node
                    .child("string_content")
                    .filter(|text| !text.text().contains(['"', '\'']))
                    .and_then(Node::reparse);
                quoted
                    .as_ref()
                    .and_then(|tree| tree.root())
                    .map_or(ExprId::UNKNOWN, |root| self.type_of(root))
            }
            "type" | "module" | "expression_statement" | "parenthesized_expression" => {
                self.some_type(node.first())
            }
            _ => ExprId::UNKNOWN,
        }
    }

    fn generic(&mut self, node: Node, arguments: Vec<Node>) -> ExprId {
        if last_name(node) == "Literal" {
            return self.facts.builtin(Name::of("str"));
        }
        let generic = self.some_type(node.first());
        let is_open_tuple = arguments.last().is_some_and(|last| last.text() == "...");
        let mut types = Vec::new();
        for argument in arguments
            .into_iter()
            .map(|it| if it.kind() == "type" { it.first().unwrap_or(it) } else { it })
        {
            match argument.kind() {
                // The parameters of a `Callable`.
                "list" => {
                    types.extend(argument.children().map(|parameter| self.type_of(parameter)))
                }
                _ => types.push(self.type_of(argument)),
            }
        }
        if is_open_tuple {
            self.facts.builtin_of(Name::ARRAY, &types)
        } else {
            self.facts.apply(generic, &types)
        }
    }

    /// The `[T: Bound]` of a function or class.
    pub(super) fn type_parameters(&mut self, definition: Node) {
        for parameter in definition.items("type_parameters").filter_map(Node::first) {
            let mut parts = parameter.children();
            let (name, bound) = (parts.next().unwrap_or(parameter), parts.next());
            let bound = self.some_type(bound);
            self.facts.type_parameter(name.name(), bound);
        }
    }

    /// Declares `name` if the value is a type variable or reads as a type alias.
    pub(super) fn declare_type(&mut self, name: Node, value: Node) -> bool {
        let is_type_name = |name: &str| {
            name.trim_start_matches('_').starts_with(char::is_uppercase)
                && name.contains(char::is_lowercase)
        };
        let kind = match value.kind() {
            "call" if last_name(value) == "TypeVar" => {
                self.type_variables.insert(name.name());
                DeclKind::TypeParameter(
                    keyword_argument(value, "bound")
                        .map_or(ExprId::UNKNOWN, |bound| self.type_of(bound)),
                )
            }
            "subscript" | "binary_operator"
                if is_type_name(name.text())
                    && value.descendants().all(|it| it.kind() != "call") =>
            {
                DeclKind::TypeAlias(Vec::new(), self.type_of(value))
            }
            _ => return false,
        };
        self.facts.declare(name.name(), kind);
        true
    }
}
