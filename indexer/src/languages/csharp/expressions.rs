//! Statements and expressions: their values, and the calls in them.

use super::Extractor;
use crate::facts::{Builder, ExprId, SiteKind, Space, Unary};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::syntax::Node;

impl Walk for Extractor<'_> {
    fn facts(&mut self) -> &mut Builder {
        self.facts
    }

    fn type_of(&mut self, node: Node) -> ExprId {
        self.named_type(node)
    }

    fn is_callback(argument: Node) -> bool {
        argument.has("lambda_expression")
    }

    fn walk(&mut self, node: Node) -> ExprId {
        match node.kind() {
            "identifier"
            | "generic_name"
            | "member_access_expression"
            | "conditional_access_expression" => {
                let value = self.access(node, Space::Any);
                self.facts.read(value, node)
            }
            "this" => self.facts.this(),
            "base" => self.facts.super_(),
            "predefined_type" | "qualified_name" | "alias_qualified_name" => self.type_of(node),
            "invocation_expression" => self.call(node),
            "object_creation_expression" | "implicit_object_creation_expression" => {
                self.creation(node)
            }
            "constructor_initializer" => {
                let class = if node.has("base") { self.superclass } else { self.facts.own_type() };
                self.construct(class, node.child("argument_list"), node.line())
            }
            "lambda_expression" | "anonymous_method_expression" => self.lambda(node),
            "cast_expression"
            | "array_creation_expression"
            | "default_expression"
            | "as_expression" => {
                let written = node.field("type").or(node.field("right"));
                self.walk_all(node.tokens().filter(|it| !matches!(it.role(), "type" | "right")));
                self.typed(written)
            }
            "element_access_expression" => {
                let collection = self.walk_field(node, "expression");
                self.subscript(collection, node.field("subscript"), node.line())
            }
            "assignment_expression" => self.assignment(node),
            "binary_expression" => self.binary(node),
            "conditional_expression" => self.walk_ternary(node),
            "await_expression" => self.walk_unary(Unary::Await, node.first()),
            "is_pattern_expression" => self.pattern_check(node),
            "query_expression" => self.query(node),
            "from_clause" => self.loop_variable(node),
            "foreach_statement" => self.in_block(|this| this.loop_variable(node)),
            "tuple_expression" => self.walk_tuple(node.children()),
            "collection_expression" | "initializer_expression" => self.walk_array(node.children()),
            "switch_expression" => {
                self.walk_some(node.first());
                self.walk_either(node.children().skip(1))
            }
            "with_expression" => {
                self.walk_all(node.children()).first().copied().unwrap_or_default()
            }
            "argument" | "with_initializer" => self.walk_some(node.tokens().last()),
            "arrow_expression_clause" | "return_statement" => {
                let value = self.expecting(self.result, node.tokens().last());
                self.facts.returned(value);
                value
            }
            "parenthesized_expression"
            | "postfix_unary_expression"
            | "prefix_unary_expression"
            | "checked_expression"
            | "implicit_array_creation_expression"
            | "select_clause"
            | "collection_element"
            | "expression_element" => self.walk_children(node),
            "switch_expression_arm" => self.in_block(|this| this.walk_children(node)),
            "block" | "for_statement" | "using_statement" | "catch_clause" | "switch_section" => {
                self.in_block(|this| this.walk_through(node))
            }
            "null_literal" => Builder::NOTHING,
            kind => match literal_type(kind) {
                Some(name) => {
                    self.walk_children(node);
                    self.facts.builtin(Name::of(name))
                }
                None => {
                    self.statement(node);
                    ExprId::UNKNOWN
                }
            },
        }
    }
}

impl Extractor<'_> {
    fn statement(&mut self, node: Node) {
        match (node.kind(), node.field("name")) {
            ("using_directive", _) => self.using(node),
            ("namespace_declaration" | "file_scoped_namespace_declaration", _) => {
                self.namespace(node)
            }
            (
                "class_declaration"
                | "struct_declaration"
                | "record_declaration"
                | "interface_declaration"
                | "enum_declaration",
                Some(name),
            ) => {
                self.class(node, name);
            }
            ("delegate_declaration", Some(name)) => self.delegate(node, name),
            (
                "method_declaration"
                | "constructor_declaration"
                | "destructor_declaration"
                | "property_declaration"
                | "indexer_declaration"
                | "event_declaration"
                | "operator_declaration"
                | "conversion_operator_declaration"
                | "local_function_statement",
                _,
            ) => self.method(node),
            ("variable_declaration", _) => self.variables(node),
            (
                "declaration_expression"
                | "declaration_pattern"
                | "recursive_pattern"
                | "var_pattern"
                | "catch_declaration",
                _,
            ) => {
                self.bind(node, ExprId::UNKNOWN);
            }
            ("let_clause", Some(name)) => {
                let value = self.walk_some(node.children().last());
                self.facts.variable(name.name(), value);
            }
            ("attribute_list" | "typeof_expression", _) => {}
            _ => _ = self.walk_children(node),
        }
    }

    /// A name or a member. [`Space::Method`] says that it is about to be called.
    fn access(&mut self, node: Node, space: Space) -> ExprId {
        match (node.kind(), node.field("name")) {
            ("identifier" | "generic_name", _) => self.qualified(None, node, space),
            ("member_access_expression", Some(name)) => {
                let object = self.walk_field(node, "expression");
                self.member(object, name, space)
            }
            ("conditional_access_expression", _) => {
                let object = self.walk_field(node, "condition");
                node.children()
                    .nth(1)
                    .map_or(object, |binding| self.bound_to(object, binding, space))
            }
            _ => self.walk(node),
        }
    }

    /// What follows a `?`, in which the leftmost `.name` or `[index]` applies to `object`.
    fn bound_to(&mut self, object: ExprId, node: Node, space: Space) -> ExprId {
        let inner = node
            .field("function")
            .or(node.field("expression"))
            .or(node.field("condition"))
            .or(node.first());
        match (node.kind(), node.field("name"), inner) {
            ("member_binding_expression", Some(name), _) => self.member(object, name, space),
            ("element_binding_expression", ..) => self.subscript(object, Some(node), node.line()),
            ("invocation_expression", _, Some(function)) => {
                let callee = self.bound_to(object, function, Space::Method);
                self.invoke(callee, node, function.end_line())
            }
            (_, name, Some(inner)) => {
                let value = self.bound_to(object, inner, Space::Any);
                self.facts.read(value, inner);
                match (node.kind(), name, node.children().nth(1)) {
                    ("member_access_expression", Some(name), _) => self.member(value, name, space),
                    ("conditional_access_expression", _, Some(rest)) => {
                        self.bound_to(value, rest, space)
                    }
                    ("element_access_expression", _, index) => {
                        self.subscript(value, index, node.line())
                    }
                    (.., rest) => {
                        self.walk_some(rest);
                        value
                    }
                }
            }
            _ => ExprId::UNKNOWN,
        }
    }

    /// The library's wrappers give up what they hold through properties, which its tables do not cover.
    fn member(&mut self, object: ExprId, name: Node, space: Space) -> ExprId {
        let member = self.qualified(Some(object), name, space);
        let held = match name.text() {
            "Value" | "Result" | "Current" | "Object" => self.facts.unary(Unary::Index, object),
            "Key" | "Item1" => self.facts.nth(0, object),
            "Item2" => self.facts.nth(1, object),
            "Values" => {
                let item = self.facts.unary(Unary::Index, object);
                self.facts.unary(Unary::ArrayOf, item)
            }
            _ => return member,
        };
        self.facts.read(member, name);
        self.facts.first_known(&[held, member])
    }

    fn subscript(&mut self, collection: ExprId, index: Option<Node>, line: u32) -> ExprId {
        self.walk_all(index.into_iter().flat_map(Node::children));
        self.facts.implied(collection, Name::INDEX_OPERATOR, line);
        self.facts.unary(Unary::Index, collection)
    }

    fn call(&mut self, node: Node) -> ExprId {
        match node.field("function") {
            Some(function) if function.text() == "nameof" => self.facts.builtin(Name::of("string")),
            Some(function) => {
                let callee = self.access(function, Space::Method);
                self.invoke(callee, node, function.end_line())
            }
            None => self.walk_through(node),
        }
    }

    fn invoke(&mut self, callee: ExprId, call: Node, line: u32) -> ExprId {
        let arguments = self.walk_arguments(callee, call.items("arguments"));
        // `out var x` has the type of its parameter, or for `TryGetValue` that of the map's values.
        for (position, argument) in call.items("arguments").enumerate() {
            if let Some(declaration) = argument.child("declaration_expression") {
                let value = self.facts.unary(Unary::Parameter(position as u16), callee);
                self.bind(declaration, value);
            }
        }
        self.facts.call(callee, &arguments, line)
    }

    fn creation(&mut self, node: Node) -> ExprId {
        let expected = std::mem::take(&mut self.expected);
        let class = node.field("type").map_or(expected, |written| self.type_of(written));
        let instance = self.construct(class, node.child("argument_list"), node.line());
        for entry in node.child("initializer_expression").into_iter().flat_map(Node::children) {
            match entry
                .field("left")
                .filter(|it| it.kind() == "identifier" && entry.kind() == "assignment_expression")
            {
                Some(property) => {
                    let member = self.facts.member(instance, property.name(), Space::Any);
                    self.facts.site(SiteKind::Read, member, property.line());
                    let expected = self.facts.unary(Unary::ClassOf, member);
                    self.expecting(expected, entry.field("right"));
                }
                None => {
                    self.facts.implied(instance, Name::of("Add"), entry.line());
                    self.walk(entry);
                }
            }
        }
        instance
    }

    pub(super) fn construct(
        &mut self,
        class: ExprId,
        arguments: Option<Node>,
        line: u32,
    ) -> ExprId {
        let arguments = self.walk_arguments(class, arguments.into_iter().flat_map(Node::children));
        self.facts.construct(class, &arguments, line)
    }

    fn assignment(&mut self, node: Node) -> ExprId {
        let Some(target) = node.field("left") else { return self.walk_through(node) };
        if matches!(target.kind(), "declaration_expression" | "tuple_expression") {
            let value = self.walk_field(node, "right");
            self.bind(target, value);
            return value;
        }
        let held = self.walk(target);
        let expected = self.facts.unary(Unary::ClassOf, held);
        self.expecting(expected, node.field("right"))
    }

    fn binary(&mut self, node: Node) -> ExprId {
        let (left, right) = (self.walk_field(node, "left"), self.walk_field(node, "right"));
        let operator = node.field_text("operator");
        if !matches!(operator, "??" | "&&" | "||") {
            self.facts.implied(left, Name::of(operator), node.line());
        }
        match operator {
            "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||" => {
                self.facts.builtin(Name::of("bool"))
            }
            _ => self.facts.first_known(&[left, right]),
        }
    }
}

fn literal_type(kind: &str) -> Option<&'static str> {
    match kind {
        "string_literal"
        | "verbatim_string_literal"
        | "raw_string_literal"
        | "interpolated_string_expression" => Some("string"),
        "integer_literal" => Some("int"),
        "real_literal" => Some("double"),
        "boolean_literal" => Some("bool"),
        "character_literal" => Some("char"),
        _ => None,
    }
}
