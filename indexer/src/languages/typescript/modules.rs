//! Imports, exports and namespaces, in both ES modules and CommonJS.

use super::{Extractor, is_function, unquoted, unwrapped};
use crate::facts::{DeclKind, ExprId, Heading, ScopeId, Space};
use crate::languages::walk::Walk;
use crate::name::Name;
use crate::symbol::SymbolKind;
use crate::syntax::Node;

const DEFAULT: Name = Name::of("default");

impl Extractor<'_> {
    pub(super) fn import(&mut self, node: Node) {
        let required = node.child("import_require_clause");
        let Some(source) = required.unwrap_or(node).field("source") else { return };
        let module = self.facts.import(unquoted(source));
        if let Some(name) = required.and_then(Node::first) {
            self.facts.declare(name.name(), DeclKind::Alias(module));
        }
        for clause in node.child("import_clause").into_iter().flat_map(Node::children) {
            if clause.kind() == "identifier" {
                // The default of a CommonJS module is the module itself.
                let default = self.facts.member(module, DEFAULT, Space::Any);
                let value = self.facts.first_known(&[default, module]);
                self.facts.declare(clause.name(), DeclKind::Alias(value));
            }
            for imported in clause.children() {
                self.alias(self.facts.scope(), imported, Some(module));
            }
        }
    }

    /// Declares `name as alias`, or the name of a whole module. Without a module, the name is this file's.
    fn alias(&mut self, scope: ScopeId, specifier: Node, module: Option<ExprId>) {
        let original = specifier.field("name");
        let value = match (original.map(|it| Name::of(unquoted(it))), module) {
            (Some(name), Some(module)) => self.facts.member(module, name, Space::Any),
            (Some(name), None) => self.facts.name(name, Space::Any),
            (None, module) => module.unwrap_or_default(),
        };
        let name = specifier.field("alias").or(original).unwrap_or(specifier);
        self.facts.declare_in(scope, Name::of(unquoted(name)), DeclKind::Alias(value));
    }

    pub(super) fn export(&mut self, node: Node) {
        // All members of a namespace are found in it anyway.
        if self.facts.scope() != ScopeId::ROOT {
            self.walk_field(node, "declaration");
            return;
        }
        let module = node.field("source").map(|source| self.facts.import(unquoted(source)));
        if let Some(module) = module.filter(|_| node.has("*")) {
            self.facts.declare_in(self.exports, Name::WILDCARD, DeclKind::Alias(module));
        }
        for child in node.children().filter(|child| child.role() != "source") {
            match (child.kind(), child.role()) {
                ("export_clause" | "namespace_export", _) => {
                    child.children().for_each(|it| self.alias(self.exports, it, module))
                }
                (_, "declaration") => self.export_declaration(child, node.has("default")),
                (_, "value") => self.export_value(DEFAULT, child),
                _ if node.has("=") => self.export_value(Name::MODULE_VALUE, child),
                _ => _ = self.walk(child),
            }
        }
    }

    fn export_declaration(&mut self, declaration: Node, is_default: bool) {
        self.walk(declaration);
        let inner = declaration
            .first()
            .filter(|_| declaration.kind() == "ambient_declaration")
            .unwrap_or(declaration);
        let declarators = inner.children().filter(|child| child.kind() == "variable_declarator");
        for pattern in declarators.chain([inner]).filter_map(|it| it.field("name")) {
            for name in [pattern]
                .into_iter()
                .chain(pattern.descendants())
                .filter(|it| it.kind().contains("identifier"))
            {
                let exported = if is_default { DEFAULT } else { name.name() };
                if !self.facts.is_declared_in(self.exports, exported) {
                    let value = self.facts.name(name.name(), Space::Any);
                    self.facts.declare_in(self.exports, exported, DeclKind::Alias(value));
                }
            }
        }
    }

    pub(super) fn export_value(&mut self, name: Name, value: Node) {
        let function = Some(unwrapped(value)).filter(|it| is_function(*it));
        let value = match function {
            Some(function) => {
                let heading = Heading::new(
                    SymbolKind::Function,
                    function.field("name").unwrap_or(function),
                    function,
                );
                let heading = if function.field("name").is_some() {
                    heading
                } else {
                    heading.titled("default")
                };
                self.named_function(function, heading, self.facts.scope(), Name::ANONYMOUS)
            }
            None => self.walk(value),
        };
        self.facts.declare_in(self.exports, name, DeclKind::Alias(value));
    }

    /// Whether the expression is the object that CommonJS exports.
    pub(super) fn is_exports(node: Node) -> bool {
        matches!(node.text(), "exports" | "module.exports")
    }

    pub(super) fn namespace(&mut self, node: Node) {
        let Some(name) = node.field("name").filter(|name| name.kind() == "identifier") else {
            // `declare module "x"` describes code that is elsewhere.
            self.walk_field(node, "body");
            return;
        };
        self.facts.open_symbol(Heading::new(SymbolKind::Module, name, node));
        let scope = self.facts.open_module(name.name());
        self.walk_all(node.items("body"));
        self.facts.close_type();
        self.facts.declare(name.name(), DeclKind::Module(scope));
    }
}
