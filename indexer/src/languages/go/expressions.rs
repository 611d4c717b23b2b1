//! Statements and expressions: their values, and the calls in them.

use super::Extractor;
use crate::facts::{Builder, ExprId, Heading, Space, Unary};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::symbol::{SymbolKind, TestRole};
use crate::syntax::Node;

impl Walk for Extractor<'_> {
    fn facts(&mut self) -> &mut Builder {
        self.facts
    }

    fn type_of(&mut self, node: Node) -> ExprId {
        self.named_type(node)
    }

    /// A function literal states the types of its parameters.
    fn is_callback(_argument: Node) -> bool {
        false
    }

    fn walk(&mut self, node: Node) -> ExprId {
        match node.kind() {
            "identifier" | "selector_expression" => {
                let value = self.unread(node);
                self.facts.read(value, node)
            }
            "call_expression" => self.call(node),
            "func_literal" => self.function(node, Name::ANONYMOUS, None),
            "composite_literal" | "type_assertion_expression" | "type_conversion_expression" => {
                self.walk_some(node.field("body").or(node.field("operand")));
                let named = self.some_type(node.field("type"));
                self.facts.read(named, node.field("type").unwrap_or(node));
                self.facts.instance(named)
            }
            "keyed_element" => {
                // A bare key names a field.
                self.walk_some(
                    node.field("key")
                        .filter(|key| key.first().is_some_and(|it| it.kind() != "identifier")),
                );
                self.walk_field(node, "value")
            }
            "unary_expression" if node.has("<-") => {
                self.walk_unary(Unary::Element, node.field("operand"))
            }
            "index_expression" => {
                self.walk_field(node, "index");
                self.walk_unary(Unary::Index, node.field("operand"))
            }
            "unary_expression"
            | "slice_expression"
            | "binary_expression"
            | "parenthesized_expression" => {
                self.walk_all(node.children()).first().copied().unwrap_or_default()
            }
            "interpreted_string_literal" | "raw_string_literal" => {
                self.facts.builtin(Name::of("string"))
            }
            "int_literal" => self.facts.builtin(Name::of("int")),
            "nil" => Builder::NOTHING,
            "block"
            | "if_statement"
            | "for_statement"
            | "expression_switch_statement"
            | "expression_case"
            | "default_case"
            | "communication_case" => self.in_block(|this| this.walk_through(node)),
            _ => {
                self.statement(node);
                ExprId::UNKNOWN
            }
        }
    }
}

impl Extractor<'_> {
    fn statement(&mut self, node: Node) {
        match node.kind() {
            "import_spec" => self.import(node),
            "type_spec" | "type_alias" => self.type_spec(node),
            "function_declaration" | "method_declaration" => self.function_declaration(node),
            "var_spec" => self.variable_spec(node, node.field("type")),
            "const_declaration" => self.constants(node),
            "short_var_declaration" | "receive_statement" => {
                let values = self.spread(node.field("right"), node.items("left").count());
                self.declare_all(node, values);
            }
            "range_clause" => {
                let collection = self.walk_field(node, "right");
                let values = [Unary::Element, Unary::Index]
                    .map(|operation| self.facts.unary(operation, collection));
                self.declare_all(node, values);
            }
            "type_switch_statement" => self.in_block(|this| this.type_switch(node)),
            _ => _ = self.walk_children(node),
        }
    }

    fn declare_all(&mut self, node: Node, values: impl IntoIterator<Item = ExprId>) {
        for (name, value) in node.items("left").zip(values).filter(|_| node.has(":=")) {
            self.facts.variable(name.name(), value);
        }
    }

    /// In a case of one type, the variable has that type.
    fn type_switch(&mut self, node: Node) {
        self.walk_field(node, "initializer");
        let value = self.walk_field(node, "value");
        for case in node.children().filter(|child| child.kind().ends_with("_case")) {
            self.in_block(|this| {
                let narrowed = if case.fields("type").count() == 1 {
                    this.typed(case.field("type"))
                } else {
                    value
                };
                node.items("alias").for_each(|name| _ = this.facts.variable(name.name(), narrowed));
                this.walk_some(case.child("statement_list"));
            });
        }
    }

    /// The value of something that is about to be called, which is no mere use of it.
    fn unread(&mut self, node: Node) -> ExprId {
        match node.kind() {
            "identifier" => self.facts.name(node.name(), Space::Any),
            "selector_expression" => {
                let object = self.walk_field(node, "operand");
                self.facts.member(object, Name::of(node.field_text("field")), Space::Any)
            }
            _ => self.walk(node),
        }
    }

    fn call(&mut self, node: Node) -> ExprId {
        let Some(function) = node.field("function") else { return self.walk_through(node) };
        if matches!(function.text(), "new" | "make") {
            self.walk_all(node.items("arguments").skip(1));
            return self.typed(node.items("arguments").next());
        }
        let callee = self.unread(function);
        let callee = self.applied(callee, node.items("type_arguments"));
        let subtest = subtest(node, function).map(|heading| self.facts.open_symbol(heading));
        let arguments = self.walk_all(node.items("arguments"));
        if subtest.is_some() {
            self.facts.close_symbol();
        }
        self.facts.call(callee, &arguments, function.end_line())
    }
}

/// `t.Run("title", func…)`.
fn subtest<'t>(call: Node<'t>, function: Node) -> Option<Heading<'t>> {
    let mut arguments = call.items("arguments");
    let (title, body) = (arguments.next()?, arguments.next()?);
    let is_subtest = function.field_text("field") == "Run"
        && title.kind().ends_with("string_literal")
        && body.kind() == "func_literal";
    is_subtest.then(|| {
        Heading::new(SymbolKind::Test, title, call)
            .titled(title.text().trim_matches(['"', '`']))
            .test(Some(TestRole::Subtest))
    })
}
