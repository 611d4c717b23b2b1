//! Namespaces, `using` directives and the names of types.

use super::{Extractor, LIBRARY};
use crate::facts::{DeclKind, ExprId, Header, ScopeId, Space};
use crate::languages::namespaces::{Namespaces, prefixes};
use crate::languages::walk::Walk;
use crate::languages::{Imports, Module};
use crate::link::{Project, Source};
use crate::name::Name;
use crate::syntax::Node;

const NAMESPACES: Namespaces = Namespaces(Name::of("<c# namespace>"));
const GLOBAL_USINGS: &str = "<c# global usings>";

pub(super) struct CSharpImports;

impl Imports for CSharpImports {
    fn resolve<'w>(
        &self,
        project: &mut Project<'w>,
        _from: &'w Source,
        specifier: &str,
    ) -> Option<Module<'w>> {
        NAMESPACES.find(project, specifier)
    }

    fn child<'w>(
        &self,
        project: &mut Project<'w>,
        parent: Module<'w>,
        name: Name,
    ) -> Option<Module<'w>> {
        Namespaces::child(project, parent, name)
    }

    /// The nearest come first, since those of the same project are the ones that count.
    fn shared_imports<'w>(&self, project: &mut Project<'w>, from: &'w Source) -> Vec<&'w Source> {
        const MAX_FILES: usize = 4;
        project.publishers(Name::of(GLOBAL_USINGS), from).into_iter().take(MAX_FILES).collect()
    }

    fn package(&self, _path: &str, declared: &str) -> Name {
        NAMESPACES.key(declared)
    }

    fn publish(&self, _path: &str, header: &Header, keys: &mut Vec<Name>) {
        NAMESPACES.publish(header, keys);
        keys.extend(header.setting(GLOBAL_USINGS).map(|_| Name::of(GLOBAL_USINGS)));
    }
}

impl Extractor<'_> {
    /// `namespace A.B` is `B` within `A`, and its code sees the types of both. Without a body, it runs to the end of the file.
    pub(super) fn namespace(&mut self, node: Node) {
        let outer = self.namespace.clone();
        let levels = prefixes(node.field_text("name")).map(|inner| {
            self.namespace =
                if outer.is_empty() { inner.to_owned() } else { format!("{outer}.{inner}") };
            self.facts.open_package(&self.namespace);
        });
        let levels = levels.count();
        self.walk_all(node.children().filter(|it| it.role() != "name"));
        if node.field("body").is_some() {
            (0..levels).for_each(|_| self.facts.close_scope());
            self.namespace = outer;
        }
    }

    pub(super) fn using(&mut self, node: Node) {
        let Some(target) = node.children().last() else { return };
        let alias = node.field("name").filter(|_| node.has("="));
        let value = if alias.is_some() || node.has("static") {
            self.type_of(target)
        } else {
            // Inside a namespace, the name may be relative to it.
            let written = target.text().trim_start_matches("global::");
            let relative = prefixes(&self.namespace)
                .filter(|outer| !outer.is_empty())
                .map(|outer| format!("{outer}.{written}"));
            for name in relative.collect::<Vec<_>>() {
                let namespace = self.facts.import(&name);
                self.facts.declare(Name::WILDCARD, DeclKind::Alias(namespace));
            }
            self.facts.import(written)
        };
        let scope = if node.has("global") { ScopeId::ROOT } else { self.facts.scope() };
        if node.has("global") {
            self.facts.setting(GLOBAL_USINGS, String::new());
        }
        self.facts.declare_in(
            scope,
            alias.map_or(Name::WILDCARD, Node::name),
            DeclKind::Alias(value),
        );
    }

    pub(super) fn named_type(&mut self, node: Node) -> ExprId {
        match node.kind() {
            "identifier" | "generic_name" => self.qualified(None, node, Space::Type),
            "qualified_name" => {
                let outer = self.some_type(node.field("qualifier"));
                node.field("name")
                    .map_or(outer, |name| self.qualified(Some(outer), name, Space::Type))
            }
            "predefined_type" => self.facts.builtin(node.name()),
            "array_type" => self.array_type(node.field("type")),
            "tuple_type" => self.tuple_type(node.children()),
            "alias_qualified_name" => self.some_type(node.field("name")),
            "nullable_type"
            | "ref_type"
            | "scoped_type"
            | "tuple_element"
            | "type_parameter_constraint"
            | "primary_constructor_base_type" => {
                self.some_type(node.field("type").or(node.first()))
            }
            _ => ExprId::UNKNOWN,
        }
    }

    /// A name, perhaps with type arguments, by itself or as a member of `outer`.
    pub(super) fn qualified(&mut self, outer: Option<ExprId>, node: Node, space: Space) -> ExprId {
        let arguments = node.child("type_argument_list").into_iter().flat_map(Node::children);
        let plain = node.first().unwrap_or(node).name();
        let name = if space == Space::Method {
            plain
        } else {
            with_arity(plain, arguments.clone().count())
        };
        // A delegate in a field or variable is called as a method is.
        let space = if space == Space::Method { Space::Any } else { space };
        let generic = match outer {
            Some(outer) => self.facts.member(outer, name, space),
            None => self.facts.name(name, space),
        };
        self.applied(generic, arguments)
    }
}

/// `Result` and `Result<T>` are different types. The library's tables know theirs by the plain name.
pub(super) fn with_arity(name: Name, arity: usize) -> Name {
    if arity == 0 || LIBRARY.shape(name).is_some() { name } else { name.with_number(arity as u64) }
}
