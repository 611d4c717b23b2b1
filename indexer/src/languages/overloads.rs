//! Identities for methods that share a name.

use rustc_hash::FxHashSet;

use crate::name::Name;
use crate::syntax::Node;

/// The names that several members of one class body have.
#[derive(Default)]
pub(super) struct Overloaded(FxHashSet<Name>);

impl Overloaded {
    pub(super) fn among<'t>(members: impl Iterator<Item = Node<'t>>) -> Self {
        let mut seen = FxHashSet::default();
        Self(
            members
                .filter_map(|member| member.field("name"))
                .map(Node::name)
                .filter(|name| !seen.insert(*name))
                .collect(),
        )
    }

    /// The parameter types of an overloaded method, as in `(String,int)`. They survive reordering, as a position would not.
    pub(super) fn suffix(&self, method: Node, name: Node) -> String {
        if !self.0.contains(&name.name()) {
            return String::new();
        }
        let types = method.items("parameters").filter_map(|it| {
            it.field("type").or(it.first()).or(Some(it).filter(|_| it.role() == "type"))
        });
        let types: Vec<String> =
            types.map(|written| written.text().split_whitespace().collect()).collect();
        format!("({})", types.join(","))
    }
}
