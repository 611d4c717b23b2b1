//! Type annotations, aliases and type parameters.

use super::{Extractor, unquoted};
use crate::facts::{Builder, ClassForm, DeclKind, ExprId, Space, Unary};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::syntax::Node;

impl Extractor<'_> {
    pub(super) fn annotation(&mut self, node: Node) -> ExprId {
        match node.kind() {
            "type_identifier" | "identifier" => self.facts.name(node.name(), Space::Type),
            "nested_type_identifier" | "nested_identifier" | "member_expression" => {
                let module = self.some_type(node.first());
                node.children()
                    .last()
                    .map_or(module, |name| self.facts.member(module, name.name(), Space::Type))
            }
            "generic_type" => self.generic(node),
            "predefined_type" if matches!(node.text(), "any" | "unknown" | "never" | "object") => {
                ExprId::UNKNOWN
            }
            "predefined_type" if node.text() == "void" => Builder::NOTHING,
            "predefined_type" => self.facts.builtin(node.name()),
            "literal_type" => self.walk_some(node.first()),
            "template_literal_type" => self.facts.builtin(Name::of("string")),
            "type_predicate_annotation" => self.facts.builtin(Name::of("boolean")),
            "this_type" => self.facts.own_type(),
            "union_type" | "intersection_type" => {
                let mut members = Vec::new();
                flatten_union(node, &mut members);
                self.either_type(members)
            }
            "conditional_type" => {
                self.either_type(node.fields("consequence").chain(node.fields("alternative")))
            }
            "array_type" => self.array_type(node.first()),
            "tuple_type" => self.tuple_type(node.children()),
            "rest_type" => {
                let array = self.typed(node.first());
                let element = self.facts.unary(Unary::Element, array);
                self.facts.unary(Unary::TypeOf, element)
            }
            "function_type" => self.in_block(|this| this.function_type(node)),
            "constructor_type" => {
                let class = self.some_type(node.field("type"));
                self.facts.unary(Unary::TypeOf, class)
            }
            "object_type" => {
                let class = self.facts.open_class(Name::ANONYMOUS, ClassForm::Whole, &[]);
                self.members(node);
                self.facts.close_anonymous(class)
            }
            "type_query" => {
                let value = node.first().map_or(ExprId::UNKNOWN, |value| self.unread(value));
                self.facts.unary(Unary::TypeOf, value)
            }
            "lookup_type" => self.lookup(node),
            "required_parameter" | "optional_parameter" => self.some_type(node.field("type")),
            "type_annotation"
            | "parenthesized_type"
            | "readonly_type"
            | "optional_type"
            | "constraint"
            | "opting_type_annotation" => self.some_type(node.first()),
            _ => ExprId::UNKNOWN,
        }
    }

    fn generic(&mut self, node: Node) -> ExprId {
        match node.field_text("name") {
            "ReturnType" => {
                let function = self.typed(node.items("type_arguments").next());
                let result = self.facts.unwritten_call(function, &[]);
                self.facts.unary(Unary::TypeOf, result)
            }
            "InstanceType" => self.typed(node.items("type_arguments").next()),
            _ => {
                let generic = self.some_type(node.field("name"));
                self.applied(generic, node.items("type_arguments"))
            }
        }
    }

    fn function_type(&mut self, node: Node) -> ExprId {
        self.type_parameters(node);
        let mut types =
            self.types_of(node.items("parameters").filter(|it| it.field_text("pattern") != "this"));
        types.push(self.some_type(node.field("return_type")));
        self.facts.builtin_of(Name::CALLABLE, &types)
    }

    /// `T["key"]`, or `T[K]`.
    fn lookup(&mut self, node: Node) -> ExprId {
        let object = self.typed(node.first());
        let value = match node
            .children()
            .nth(1)
            .and_then(|key| key.child("string").filter(|_| key.kind() == "literal_type"))
        {
            Some(key) => self.facts.member(object, Name::of(unquoted(key)), Space::Any),
            None => self.facts.unary(Unary::Index, object),
        };
        self.facts.unary(Unary::TypeOf, value)
    }

    /// Declares the type parameters of the open function, class or block, and gives their names.
    pub(super) fn type_parameters(&mut self, node: Node) -> Vec<Name> {
        let names = node.items("type_parameters").map(|parameter| {
            let name = Name::of(parameter.field_text("name"));
            let bound = self.some_type(parameter.field("constraint"));
            self.facts.type_parameter(name, bound);
            name
        });
        names.collect()
    }

    pub(super) fn type_alias(&mut self, node: Node) {
        let (parameters, target) =
            self.in_block(|this| (this.type_parameters(node), this.some_type(node.field("value"))));
        self.facts
            .declare(Name::of(node.field_text("name")), DeclKind::TypeAlias(parameters, target));
    }
}

/// The grammar nests a union to the left, one level for each member.
fn flatten_union<'t>(node: Node<'t>, members: &mut Vec<Node<'t>>) {
    for child in node.children() {
        if child.kind() == node.kind() {
            flatten_union(child, members)
        } else {
            members.push(child)
        }
    }
}
