//! Finds a symbol by its name, its identity, or the id that a runner prints for a test.

use reckon_indexer::SymbolKind;
use reckon_indexer::conventions::comment_lines;
use reckon_resolver::{Reason, Reference, Scope};

use crate::case::{holds_word, identifiers};
use crate::project::{Definition, Project};
use crate::run::is_named;

/// What parts a name from those around it, in any language or runner.
const SEPARATORS: [&str; 7] = [" > ", " › ", "::", "->", "#", "\\", "."];
const MAX_NEAREST: usize = 5;
/// The share of its letters that a name must have in common with the wanted one.
const MIN_LIKENESS: f64 = 0.5;

pub(super) enum Named {
    One(Definition),
    /// Their identities, up to the limit.
    Several(Vec<String>),
    /// None fits. These identities come nearest.
    Nearest(Vec<String>),
}

/// Whether a text that was refused as a path is rather a name.
pub(super) fn is_no_path(text: &str, refusal: Reason) -> bool {
    let has_file_and_name = text.contains("::") || text.contains(" > ");
    let is_source_file = text.contains(['/', '\\']) && comment_lines(text, "").is_some();
    has_file_and_name || matches!(refusal, Reason::NotFound | Reason::External) && !is_source_file
}

pub(super) fn find(project: &Project, text: &str, scope: Option<Scope>) -> Named {
    let graph = &project.graph;
    let in_file = ["::", " > ", " › "].into_iter().find_map(|separator| {
        let (path, rest) = text.split_once(separator)?;
        let mut reference = Reference::new(path);
        reference.scope = scope;
        let file = project.resolver.resolve(&reference).ok()?.file;
        Some((Vec::from_iter(graph.in_file(file.id())), rest))
    });
    let mut symbols = in_file.iter().flat_map(|(symbols, _)| symbols);
    if let Some(symbol) = symbols.find(|symbol| symbol.identity == text) {
        return Named::One(symbol.clone());
    }
    let name = in_file.as_ref().map_or(text, |(_, rest)| rest);
    let namesakes = |bare: &str| -> Vec<Definition> {
        match &in_file {
            Some((symbols, _)) => {
                symbols.iter().filter(|it| it.name == bare || is_named(it, bare)).cloned().collect()
            }
            None => graph.named(bare).iter().filter_map(|it| graph.get(it.id)).collect(),
        }
    };
    let mut fitting = readings(name).into_iter().map(|(around, bare)| {
        let mut found = namesakes(bare);
        found.retain(|symbol| stands_in(symbol, around));
        found
    });
    let found = fitting.find(|found| !found.is_empty()).unwrap_or_default();
    match &likeliest(found, name)[..] {
        [] => Named::Nearest(nearest(project, name, in_file.as_ref().map(|it| &it.0[..]))),
        [symbol] => Named::One(symbol.clone()),
        several => Named::Several(
            several.iter().take(project.options.limit).map(|it| it.identity.clone()).collect(),
        ),
    }
}

/// The ways to split a text into what is around a symbol and its bare name, the longest name first.
/// A title may hold any separator, so none of them is certain.
fn readings(text: &str) -> Vec<(&str, &str)> {
    // Parameters, a Go subtest, or the suffix of an identity.
    let ends = [text.find(['[', '(']), text.find('/'), text.rfind('#')];
    let mut readings = Vec::new();
    for whole in [text].into_iter().chain(ends.into_iter().flatten().map(|end| text[..end].trim()))
    {
        let splits = SEPARATORS.iter().flat_map(|separator| whole.match_indices(separator));
        let mut splits: Vec<_> =
            splits.map(|(at, it)| (&whole[..at], &whole[at + it.len()..])).collect();
        splits.sort_by_key(|(around, _)| around.len());
        readings.extend([("", whole)].into_iter().chain(splits));
    }
    readings
}

/// Whether each word of `around` is in the symbol's path or in a name around it. Of a package's
/// name only the end need be, since its start is seldom a folder.
fn stands_in(symbol: &Definition, around: &str) -> bool {
    let names = Vec::from_iter(symbol.lineage().map(|it| it.qualified_name.clone())).join(" ");
    let words: Vec<_> = identifiers(around).filter(|word| *word != "crate").collect();
    words.iter().rev().take(2).all(|word| holds_word(&names, word))
}

/// Narrows namesakes down by each rule that leaves some.
fn likeliest(mut found: Vec<Definition>, text: &str) -> Vec<Definition> {
    let spelled = format!("::{text}");
    let has_suffix = |symbol: &Definition| !symbol.identity.ends_with(&symbol.qualified_name);
    let rules: [&dyn Fn(&Definition) -> bool; 4] = [
        // A bare name must not pick a function over a method, or the first of its namesakes.
        &|symbol| {
            symbol.identity.ends_with(&spelled) && (text != symbol.name || has_suffix(symbol))
        },
        &|symbol| symbol.kind != SymbolKind::Constructor,
        &|symbol| !symbol.identity.ends_with("#declaration"),
        &|symbol| symbol.kind != SymbolKind::Suite,
    ];
    for rule in rules {
        if found.iter().any(rule) {
            found.retain(rule);
        }
    }
    found
}

/// Reads the outline of every file, which only a miss is worth.
fn nearest(project: &Project, text: &str, in_file: Option<&[Definition]>) -> Vec<String> {
    let graph = &project.graph;
    let bare = readings(text).into_iter().map(|(_, bare)| bare).min_by_key(|it| it.len());
    let wanted = bare.unwrap_or(text).to_lowercase();
    let files = project.snapshot.files.iter().filter(|_| in_file.is_none());
    let everywhere = files.filter_map(|it| graph.file(&it.path)).flat_map(|it| graph.in_file(it));
    let mut rated = Vec::new();
    for symbol in everywhere.chain(in_file.into_iter().flatten().cloned()) {
        if symbol.kind == SymbolKind::File
            || symbol.name.len().abs_diff(wanted.len()) > wanted.len()
        {
            continue;
        }
        let likeness = strsim::normalized_damerau_levenshtein(&symbol.name.to_lowercase(), &wanted);
        rated.extend((likeness >= MIN_LIKENESS).then_some((likeness, symbol)));
    }
    rated.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.is_test_code.cmp(&b.1.is_test_code)));
    rated.iter().take(MAX_NEAREST).map(|(_, symbol)| symbol.identity.clone()).collect()
}
