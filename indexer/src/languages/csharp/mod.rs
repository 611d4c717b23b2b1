//! C#, with xUnit, NUnit and MSTest.

mod classes;
mod expressions;
mod imports;
mod members;
mod patterns;
#[cfg(test)]
mod tests;

use super::comments::{Comments, Quote};
use super::conventions::no_placeholders;
use super::library::{Callback, Library, Shape, Table, Yield};
use super::overloads::Overloaded;
use super::walk::Walk;
use super::{Conventions, Extensions, Language, Reader, Rules, TestPath};
use crate::facts::{Builder, ExprId};
use crate::name::Name;
use crate::syntax::{Grammar, Node};

static GRAMMAR: Grammar = Grammar::new(|| tree_sitter_c_sharp::LANGUAGE.into());

pub(super) static CSHARP: Language = Language {
    name: "c#",
    claims: |_, extension| extension == "cs",
    reader: Reader::Code(&GRAMMAR, extract),
    rules: &RULES,
};

static RULES: Rules = Rules {
    family: Name::of("c#"),
    separator: ".",
    members_in_scope: true,
    dynamic: false,
    overloads: true,
    constructor: Some(Name::CONSTRUCTOR),
    call_operator: Name::CALL_OPERATOR,
    index_operator: Name::INDEX_OPERATOR,
    iterators: &[Name::of("GetEnumerator"), Name::of("GetAsyncEnumerator")],
    maps_yield_keys: false,
    extensions: Extensions::Methods,
    conventions: &CONVENTIONS,
    library: &LIBRARY,
    imports: &imports::CSharpImports,
};

static CONVENTIONS: Conventions = Conventions {
    test_path: |_| TestPath::IfItHasTests,
    placeholder_length: no_placeholders,
    implicit_methods: "ToString Equals GetHashCode CompareTo Dispose DisposeAsync GetEnumerator MoveNext",
    comments: Comments {
        strings: &[
            Quote::raw("\"\"\"", "\"\"\""),
            Quote::raw("@\"", "\""),
            Quote::raw("@$\"", "\""),
            Quote::one_line("\""),
            Quote::one_line("'"),
        ],
        ..Comments::C
    },
};

static LIBRARY: Library = Library {
    types: Table::new(&[
        (Shape::Transparent, "Nullable Expression"),
        (Shape::Callable, "Func Action Predicate Comparison Converter EventHandler"),
        (Shape::Awaitable, "Task ValueTask"),
        (
            Shape::Map,
            "Dictionary IDictionary IReadOnlyDictionary SortedDictionary ConcurrentDictionary ImmutableDictionary FrozenDictionary KeyValuePair",
        ),
        (Shape::Anything, "object dynamic"),
    ]),
    methods: Table::new(&[
        (
            Yield::Same,
            "Where OrderBy OrderByDescending ThenBy ThenByDescending Distinct DistinctBy Skip SkipWhile Take TakeWhile Reverse \
             Concat Union Except Append Prepend AsReadOnly AsSpan ConfigureAwait GetAwaiter GetEnumerator",
        ),
        (Yield::Elements, "ToList ToArray ToHashSet AsEnumerable ToImmutableArray FindAll"),
        (
            Yield::Element,
            "First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt MinBy MaxBy Find Peek Pop Dequeue GetResult",
        ),
        (Yield::Item, "GetValueOrDefault GetOrAdd Invoke"),
        (Yield::Mapped, "Select ConvertAll"),
        (Yield::FlatMapped, "SelectMany"),
        (Yield::Zipped, "Zip"),
    ]),
    functions: Table::new(&[
        (Yield::Same, "Task.FromResult"),
        (Yield::Element, "Assert.Single"),
        (
            Yield::Instance,
            "Throws ThrowsAsync ThrowsException IsType IsAssignableFrom GetService GetRequiredService Deserialize Substitute.For",
        ),
    ]),
    callbacks: Table::new(&[
        (
            Callback::First,
            "Select SelectMany Where Any All Count Sum Min Max MinBy MaxBy Average First FirstOrDefault Last LastOrDefault Single \
             SingleOrDefault OrderBy OrderByDescending ThenBy ThenByDescending GroupBy ToDictionary ForEach Find FindAll \
             RemoveAll ConvertAll TakeWhile SkipWhile DistinctBy Exists Setup SetupGet SetupSequence Verify",
        ),
        (Callback::Second, "Aggregate"),
        (Callback::Both, "Sort"),
    ]),
    common_methods: Table::new(&[(
        (),
        "Add AddRange All Any Clear Close CompareTo Contains ContainsKey Count Dispose EndsWith Equals Flush Format GetHashCode \
         GetType IndexOf Insert Join Max Min MoveNext Parse Read Remove Replace Split StartsWith Substring Sum ToString Trim \
         TryGetValue TryParse Write WriteLine CopyTo CopyToAsync Create Delete Execute ExecuteAsync Exists Invoke Open \
         ReadAsync Run Slice Start Stop WriteAsync",
    )]),
};

/// The state of one walk over a file.
struct Extractor<'b> {
    facts: &'b mut Builder,
    /// The full name of the open namespace.
    namespace: String,
    /// Of the innermost class.
    superclass: ExprId,
    overloaded: Overloaded,
    /// The type that a `new()` or a lambda in the value being read is meant to have.
    expected: ExprId,
    /// The type that the innermost function returns.
    result: ExprId,
}

fn extract(root: Node, facts: &mut Builder) {
    facts.open_package("");
    let (superclass, expected, result) = Default::default();
    Extractor {
        facts,
        namespace: String::new(),
        superclass,
        overloaded: Overloaded::default(),
        expected,
        result,
    }
    .walk(root);
}
