//! The steps that every extractor takes on its way through a syntax tree.

use crate::facts::{Builder, ExprId, Unary};
use crate::name::Name;
use crate::syntax::Node;

pub(super) trait Walk: Sized {
    fn facts(&mut self) -> &mut Builder;

    /// Records all that a node declares and does, and gives its value.
    fn walk(&mut self, node: Node) -> ExprId;

    /// The type that a node names.
    fn type_of(&mut self, node: Node) -> ExprId;

    /// Whether an argument is an anonymous function.
    fn is_callback(argument: Node) -> bool;

    fn walk_some(&mut self, node: Option<Node>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.walk(node))
    }

    fn walk_field(&mut self, node: Node, field: &str) -> ExprId {
        self.walk_some(node.field(field))
    }

    /// Gives the value of the last child.
    fn walk_children(&mut self, node: Node) -> ExprId {
        node.children().fold(ExprId::UNKNOWN, |_, child| self.walk(child))
    }

    /// For a node that has no value of its own.
    fn walk_through(&mut self, node: Node) -> ExprId {
        self.walk_children(node);
        ExprId::UNKNOWN
    }

    fn walk_all<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> Vec<ExprId> {
        nodes.into_iter().map(|node| self.walk(node)).collect()
    }

    /// The value of any of the nodes.
    fn walk_either<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        let options = self.walk_all(nodes);
        self.facts().either(&options)
    }

    fn walk_array<'t>(&mut self, elements: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        let element = self.walk_either(elements);
        self.facts().unary(Unary::ArrayOf, element)
    }

    fn walk_tuple<'t>(&mut self, items: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        let items = self.walk_all(items);
        self.facts().tuple(&items)
    }

    fn walk_unary(&mut self, operation: Unary, operand: Option<Node>) -> ExprId {
        let operand = self.walk_some(operand);
        self.facts().unary(operation, operand)
    }

    fn walk_return(&mut self, value: Option<Node>) -> ExprId {
        let value = self.walk_some(value);
        self.facts().returned(value);
        ExprId::UNKNOWN
    }

    /// `condition ? consequence : alternative`, in any spelling.
    fn walk_ternary(&mut self, node: Node) -> ExprId {
        self.walk_field(node, "condition");
        self.walk_either(node.field("consequence").into_iter().chain(node.field("alternative")))
    }

    /// The values of a call's arguments. Anonymous functions among them learn their parameters from `callee`.
    fn walk_arguments<'t>(
        &mut self,
        callee: ExprId,
        arguments: impl Iterator<Item = Node<'t>> + Clone,
    ) -> Vec<ExprId> {
        let count = arguments.clone().count();
        let values = arguments.enumerate().map(|(position, argument)| {
            if Self::is_callback(argument) {
                self.facts().expect_callback(callee, position, count);
            }
            self.walk(argument)
        });
        values.collect()
    }

    fn in_block<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.facts().open_block();
        let result = inside(self);
        self.facts().close_scope();
        result
    }

    fn some_type(&mut self, node: Option<Node>) -> ExprId {
        node.map_or(ExprId::UNKNOWN, |node| self.type_of(node))
    }

    fn types_of<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> Vec<ExprId> {
        nodes.into_iter().map(|node| self.type_of(node)).collect()
    }

    fn either_type<'t>(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        let options = self.types_of(nodes);
        self.facts().either(&options)
    }

    fn tuple_type<'t>(&mut self, items: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        let items = self.types_of(items);
        self.facts().tuple(&items)
    }

    fn array_type(&mut self, element: Option<Node>) -> ExprId {
        let element = self.some_type(element);
        self.facts().builtin_of(Name::ARRAY, &[element])
    }

    /// `generic` with the types that the nodes name as its arguments.
    fn applied<'t>(
        &mut self,
        generic: ExprId,
        arguments: impl IntoIterator<Item = Node<'t>>,
    ) -> ExprId {
        let arguments = self.types_of(arguments);
        self.facts().apply(generic, &arguments)
    }

    /// A value of the type that the node names.
    fn typed(&mut self, node: Option<Node>) -> ExprId {
        let named = self.some_type(node);
        self.facts().instance(named)
    }
}
