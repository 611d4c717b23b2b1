//! Finds the symbol of a failing test from what its runner printed.

use reckon_compress::log::{Failure, Folder, TestId};
use reckon_indexer::{SymbolKind, TestRole};
use reckon_resolver::{Reference, Resolved};

use crate::graph::Definition;
use crate::places::{Place, scope};
use crate::project::Project;

/// More namesakes than this are not told apart.
const MAX_NAMESAKES: usize = 200;

/// What could be proven about a failing test.
#[derive(Clone, Default)]
pub(crate) struct FoundTest {
    /// The file that the runner printed.
    pub(crate) printed_file: Option<Resolved>,
    /// Its definition, which for an inherited test is in another file.
    pub(crate) symbol: Option<Definition>,
}

pub(crate) fn find(project: &Project, failure: &Failure, trace: &[&Place]) -> FoundTest {
    let Some(test) = &failure.test else { return FoundTest::default() };
    let frames: Vec<Definition> = trace.iter().filter_map(|place| place.owner(project)).collect();
    let on_stack = || frames.iter().rev().flat_map(Definition::lineage);
    let printed_file = test.file.as_deref().and_then(|path| resolve(project, path, failure));

    let by_name = || {
        let in_file = printed_file.iter().flat_map(|file| project.graph.in_file(file.file.id()));
        let mut namesakes: Vec<_> = in_file.filter(|symbol| is_named(symbol, &test.name)).collect();
        // A title never belongs to another file, but a method may be inherited from one.
        if namesakes.is_empty() && (printed_file.is_none() || !test.suite.is_empty()) {
            let found = project.graph.named(&test.name).into_iter().take(MAX_NAMESAKES);
            namesakes.extend(found.filter_map(|it| project.graph.get(it.id)).filter(|symbol| {
                symbol.is_test_code()
                    && (printed_file.is_none() || symbol.kind == SymbolKind::Method)
            }));
        }
        best_fit(namesakes, |symbol| fit(project, symbol, test, failure))
    };
    let symbol = on_stack()
        .find(|symbol| symbol.is_test() && is_named(symbol, &test.name))
        .or_else(by_name)
        // A display name, or a title computed at run time.
        .or_else(|| on_stack().find(Definition::is_test));
    FoundTest { printed_file, symbol }
}

impl FoundTest {
    pub(crate) fn path(&self) -> Option<&str> {
        self.printed_file
            .as_ref()
            .map(|it| it.file.path())
            .or(self.symbol.as_ref().map(Definition::path))
    }

    /// The definition, if it lies in [`Self::path`].
    pub(crate) fn own_symbol(&self) -> Option<&Definition> {
        self.symbol.as_ref().filter(|symbol| Some(symbol.path()) == self.path())
    }

    /// A function goes by its own name, whatever the runner displays.
    pub(crate) fn name<'a>(&'a self, test: &'a TestId) -> &'a str {
        self.symbol
            .as_ref()
            .filter(|symbol| symbol.kind != SymbolKind::Test)
            .map_or(&test.name, |symbol| &symbol.name)
    }
}

fn resolve(project: &Project, path: &str, failure: &Failure) -> Option<Resolved> {
    let mut reference = Reference::new(path);
    reference.scope = failure.folder.as_ref().map(scope);
    project.resolver.resolve(&reference).ok()
}

fn is_named(symbol: &Definition, name: &str) -> bool {
    match symbol.kind {
        SymbolKind::Test => {
            symbol.test != Some(TestRole::Subtest) && fills_template(name, &symbol.name)
        }
        kind => kind.is_code() && symbol.name == name,
    }
}

/// The one that fits strictly better than all others.
fn best_fit<F: Ord>(
    symbols: Vec<Definition>,
    fit: impl Fn(&Definition) -> F,
) -> Option<Definition> {
    let mut ranked: Vec<_> = symbols.into_iter().map(|symbol| (fit(&symbol), symbol)).collect();
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    let (best, symbol) = ranked.pop()?;
    ranked.last().is_none_or(|(second, _)| *second < best).then_some(symbol)
}

/// How well a namesake agrees with the rest of what was printed. Greater is better.
fn fit(
    project: &Project,
    symbol: &Definition,
    test: &TestId,
    failure: &Failure,
) -> impl Ord + use<> {
    let file_name = symbol.path().rsplit('/').next().unwrap_or_default();
    let in_go_package = matches!(failure.folder, Some(Folder::GoPackage(_)))
        && resolve(project, file_name, failure).is_some_and(|it| it.file.path() == symbol.path());
    let around: Vec<_> =
        symbol.lineage().skip(1).filter(|it| it.kind != SymbolKind::File).collect();
    let suites = test
        .suite
        .iter()
        .filter(|suite| around.iter().any(|it| fills_template(suite, &it.name)))
        .count();

    let folder = failure
        .folder
        .as_ref()
        .map(|(Folder::Path(it) | Folder::GoPackage(it) | Folder::Workspace(it))| it);
    let printed =
        test.suite.iter().chain(&test.package).chain(folder).flat_map(|text| components(text));
    let in_path = printed.filter(|part| components(symbol.path()).any(|own| own == *part)).count();
    // Of two templates that both match, the one with more fixed text is meant.
    let literalness = if symbol.name == test.name {
        usize::MAX
    } else {
        literal_parts(&symbol.name).concat().len()
    };
    (symbol.is_test(), in_go_package, suites, in_path, literalness, std::cmp::Reverse(around.len()))
}

fn components(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|part| !part.is_empty())
}

/// Whether `title` can come from `template`, whose `%s`, `$name` and `${...}` stand for any text.
fn fills_template(title: &str, template: &str) -> bool {
    if title == template {
        return true;
    }
    let parts = literal_parts(template);
    let [first, middle @ .., last] = parts.as_slice() else { return false };
    let Some(mut rest) = title.strip_prefix(first).and_then(|rest| rest.strip_suffix(last)) else {
        return false;
    };
    middle.iter().all(|part| rest.split_once(part).map(|(_, after)| rest = after).is_some())
}

fn literal_parts(template: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let (mut start, mut from) = (0, 0);
    while let Some(at) = template[from..].find(['%', '$']).map(|at| from + at) {
        let length = placeholder_length(&template[at..]);
        if length > 0 {
            parts.push(&template[start..at]);
            start = at + length;
        }
        from = at + length.max(1);
    }
    parts.push(&template[start..]);
    parts
}

fn placeholder_length(text: &str) -> usize {
    match text.as_bytes() {
        [b'%', letter, ..] if b"sdifjopO#$%".contains(letter) => 2,
        [b'$', b'{', ..] => text.find('}').map_or(0, |end| end + 1),
        [b'$', name @ ..] => match name
            .iter()
            .take_while(|it| it.is_ascii_alphanumeric() || b"_.#".contains(it))
            .count()
        {
            0 => 0,
            length => length + 1,
        },
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::fills_template;

    #[test]
    fn titles_are_matched_to_their_templates() {
        for (title, template, expected) in [
            ("adds 1 and 2", "adds %i and %i", true),
            ("adds 1 to 2", "adds %i and %i", false),
            ("rejects é in north", "rejects ${item.name} in $shop.region", true),
            ("costs 5 $", "costs 5 $", true),
            ("50% off", "50% off today", false),
            ("aba", "ab%sba", false),
            ("", "%s", true),
        ] {
            assert_eq!(fills_template(title, template), expected, "{title} from {template}");
        }
    }
}
