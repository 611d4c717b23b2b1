//! Dotted packages and namespaces, which files declare whatever folder they are in.

use super::Module;
use crate::facts::Header;
use crate::link::Project;
use crate::name::Name;

/// The namespaces of one language, by the key of their root.
pub(super) struct Namespaces(pub(super) Name);

impl Namespaces {
    pub(super) fn key(&self, dotted: &str) -> Name {
        self.0.with_all(dotted.split('.').map(str::trim))
    }

    pub(super) fn find<'w>(&self, project: &mut Project<'w>, dotted: &str) -> Option<Module<'w>> {
        at(project, self.key(dotted))
    }

    pub(super) fn child<'w>(
        project: &mut Project<'w>,
        parent: Module<'w>,
        name: Name,
    ) -> Option<Module<'w>> {
        if let Module::Package(key) = parent { at(project, key.with(name)) } else { None }
    }

    /// Publishes each namespace of the file, and those that it lies in.
    pub(super) fn publish(&self, header: &Header, keys: &mut Vec<Name>) {
        for (declared, _) in &header.packages {
            keys.extend(prefixes(declared).map(|prefix| self.key(prefix)));
        }
    }
}

/// `a`, `a.b` and `a.b.c` for `a.b.c`.
pub(super) fn prefixes(dotted: &str) -> impl Iterator<Item = &str> {
    const MAX_DEPTH: usize = 32;
    dotted
        .match_indices('.')
        .filter_map(|(end, _)| dotted.get(..end))
        .take(MAX_DEPTH)
        .chain([dotted])
}

fn at<'w>(project: &mut Project<'w>, key: Name) -> Option<Module<'w>> {
    project.is_published(key).then_some(Module::Package(key))
}
