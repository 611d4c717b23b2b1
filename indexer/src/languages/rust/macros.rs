//! Macros. The grammar leaves their input as tokens, so it is parsed again as code, which it mostly is.

use super::Extractor;
use super::types::type_name;
use crate::facts::{ExprId, Function, Space, Unary};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::symbol::SymbolKind;
use crate::syntax::Node;

/// Each level parses its input once more.
const MAX_MACRO_DEPTH: u32 = 4;
const BANG: Name = Name::of("!");
const FORMATTING: [&str; 8] =
    ["format", "print", "println", "eprintln", "write", "writeln", "panic", "format_args"];

impl Extractor<'_> {
    pub(super) fn macro_definition(&mut self, node: Node, name: Node) {
        let heading = self.heading(SymbolKind::Macro, name, node);
        let symbol = self.facts.open_symbol(heading);
        self.facts.open_function(name.name().with(BANG), Some(symbol));
        let outer = std::mem::replace(&mut self.is_template, true);
        for body in node.children().filter_map(|rule| rule.field("right")) {
            self.expand(body);
        }
        self.is_template = outer;
        self.facts.close_function(Function::default());
        self.facts.close_symbol();
    }

    pub(super) fn macro_invocation(&mut self, node: Node) -> ExprId {
        let Some(name) = node.field("macro").map(type_name) else { return ExprId::UNKNOWN };
        let definition = self.facts.name(name.name().with(BANG), Space::Any);
        self.facts.read(definition, name);
        self.attributes = super::Attributes::default();
        let arguments =
            node.child("token_tree").map(|input| self.expand(input)).unwrap_or_default();
        let first = arguments.first().copied().unwrap_or_default();
        match name.text() {
            "vec" => return self.facts.unary(Unary::ArrayOf, first),
            "dbg" => return first,
            "try" | "r#try" => return self.facts.nth(0, first),
            "assert_eq" | "assert_ne" => self.facts.implied(first, Name::of("eq"), node.line()),
            other if FORMATTING.contains(&other) => {
                arguments.iter().for_each(|argument| {
                    self.facts.implied(*argument, Name::of("fmt"), node.line())
                });
                return self.facts.builtin(Name::of("String"));
            }
            _ => {}
        }
        ExprId::UNKNOWN
    }

    /// Walks the input of a macro, and gives the values of its arguments. Items in it are declared where the macro stands.
    fn expand(&mut self, input: Node) -> Vec<ExprId> {
        let has_names = input.descendants().any(|it| matches!(it.kind(), "identifier" | "self"));
        let Some(tree) = Some(input)
            .filter(|_| has_names && self.macro_depth < MAX_MACRO_DEPTH)
            .and_then(Node::reparse)
        else {
            return Vec::new();
        };
        let is_wrapper = |node: &Node| {
            node.children().count() == 1
                && matches!(node.kind(), "source_file" | "expression_statement" | "")
        };
        let wrappers =
            std::iter::successors(tree.root(), |node| Some(*node).filter(is_wrapper)?.first());
        let Some(list) = wrappers.last() else { return Vec::new() };
        self.macro_depth += 1;
        let is_list = matches!(
            list.kind(),
            "tuple_expression" | "array_expression" | "parenthesized_expression" | "block"
        );
        let values = if is_list { self.walk_all(list.children()) } else { vec![self.walk(list)] };
        self.macro_depth -= 1;
        values
    }
}
