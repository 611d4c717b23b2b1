//! Rust, with the calls inside macro invocations.

mod attributes;
mod cargo;
mod expressions;
mod functions;
mod imports;
mod items;
mod macros;
mod patterns;
#[cfg(test)]
mod tests;
mod types;

use attributes::Attributes;

use super::comments::{Comments, Quote};
use super::conventions::{is_named_with, is_under, no_placeholders};
use super::library::{Callback, Library, Shape, Table, Yield};
use super::walk::Walk;
use super::{Conventions, Extensions, Language, Reader, Rules, TestPath};
use crate::facts::{Builder, ExprId, ScopeId};
use crate::name::Name;
use crate::syntax::{Grammar, Node};

static GRAMMAR: Grammar = Grammar::new(|| tree_sitter_rust::LANGUAGE.into());

pub(super) static RUST: Language = Language {
    name: "rust",
    claims: |_, extension| extension == "rs",
    reader: Reader::Code(&GRAMMAR, extract),
    rules: &RULES,
};

pub(super) static MANIFEST: Language = Language {
    name: "cargo",
    claims: |name, _| name == "Cargo.toml",
    reader: Reader::Manifest(cargo::settings),
    rules: &RULES,
};

static RULES: Rules = Rules {
    family: Name::of("rust"),
    separator: "::",
    members_in_scope: false,
    dynamic: false,
    overloads: true,
    constructor: None,
    call_operator: Name::CALL_OPERATOR,
    index_operator: Name::of("index"),
    iterators: &[Name::of("next"), Name::of("into_iter")],
    maps_yield_keys: false,
    extensions: Extensions::Blocks,
    conventions: &CONVENTIONS,
    library: &LIBRARY,
    imports: &imports::RustImports,
};

static CONVENTIONS: Conventions = Conventions {
    test_path: |path| {
        let is_test_target =
            is_under(path, &["tests", "benches"]) || is_named_with(path, &["tests"]);
        if is_test_target { TestPath::IfItHasTests } else { TestPath::Mixed }
    },
    placeholder_length: no_placeholders,
    implicit_methods: "fmt eq cmp partial_cmp hash from_str deref deref_mut drop next next_back into_iter from_iter from try_from index poll write_str serialize deserialize",
    comments: Comments {
        blocks_nest: true,
        strings: &[
            Quote::raw("r###\"", "\"###"),
            Quote::raw("r##\"", "\"##"),
            Quote::raw("r#\"", "\"#"),
            Quote::raw("r\"", "\""),
            Quote::multi_line("\""),
            // A `'` may start a lifetime, so this is the only character literal that is read as one.
            Quote::raw("'\"", "'"),
        ],
        directives: &["```"],
        ..Comments::C
    },
};

static LIBRARY: Library = Library {
    types: Table::new(&[
        (
            Shape::Transparent,
            "Box Rc Arc Pin Cow Ref RefMut MutexGuard RwLockReadGuard RwLockWriteGuard ManuallyDrop LazyLock LazyCell Lazy",
        ),
        (Shape::Awaitable, "Future BoxFuture"),
        (Shape::Map, "HashMap BTreeMap IndexMap FxHashMap"),
    ]),
    methods: Table::new(&[
        (
            Yield::Same,
            "clone cloned copied to_owned to_vec as_ref as_mut as_deref as_deref_mut as_slice as_mut_slice by_ref default rev \
             filter skip skip_while take take_while step_by chain peekable fuse inspect inspect_err ok ok_or ok_or_else or \
             or_else map_err context with_context replace lock try_lock upgrade transpose",
        ),
        (
            Yield::Item,
            "unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked borrow borrow_mut into_inner or_default \
             or_insert or_insert_with get_or_init get_or_insert_with swap_remove",
        ),
        (
            Yield::Items,
            "get get_mut first last first_mut last_mut pop pop_front pop_back front back values values_mut into_values entry",
        ),
        (
            Yield::Elements,
            "iter iter_mut into_iter drain next next_back nth peek find min max min_by max_by min_by_key max_by_key recv collect",
        ),
        (Yield::Keys, "keys into_keys"),
        (Yield::Enumerated, "enumerate"),
        (Yield::Zipped, "zip"),
        (Yield::Mapped, "map then"),
        (Yield::FlatMapped, "and_then filter_map find_map flat_map map_or map_or_else map_while"),
    ]),
    functions: Table::new(&[
        (
            Yield::Same,
            "Box.new Box.pin Box.leak Rc.new Arc.new Rc.clone Arc.clone Pin.new Cow.Borrowed Cow.Owned mem.take mem.replace",
        ),
        (Yield::Wrapped, "Some Ok RefCell.new Cell.new Mutex.new RwLock.new iter.once"),
        (
            Yield::Empty,
            "Vec.new Vec.with_capacity VecDeque.new HashMap.new HashSet.new BTreeMap.new BTreeSet.new",
        ),
    ]),
    callbacks: Table::new(&[
        (
            Callback::First,
            "map and_then filter filter_map find find_map flat_map for_each try_for_each any all position retain inspect map_or \
             map_or_else map_while take_while skip_while is_some_and is_none_or is_ok_and sort_by_key min_by_key max_by_key partition",
        ),
        (Callback::Second, "fold try_fold"),
        (Callback::Both, "sort_by sort_unstable_by min_by max_by dedup_by"),
    ]),
    common_methods: Table::new(&[(
        (),
        "all any as_bytes as_ptr as_str chars clear cmp contains contains_key count deref ends_with eq extend flush fmt from \
         from_str hash index insert into is_empty is_err is_none is_ok is_some join kind len lines new parse partial_cmp path \
         push push_str read remove send size_hint split split_once starts_with \
         strip_prefix strip_suffix to_string trim try_from try_into write write_all write_str \
         as_os_str as_path components display exists extension file_name file_stem is_dir is_file parent to_path_buf \
         to_str to_string_lossy with with_extension in_scope",
    )]),
};

/// The state of one walk over a file.
struct Extractor<'b> {
    facts: &'b mut Builder,
    /// What has been read of the attributes of the next item.
    attributes: Attributes,
    /// The inline modules that are open, each followed by `/`.
    inline_modules: String,
    /// The imports and modules that an ordinary build leaves out.
    inactive: Vec<(ScopeId, Name, ExprId)>,
    /// How many macro invocations are open.
    macro_depth: u32,
    /// In a `macro_rules!` body, a call happens only wherever the macro is used.
    is_template: bool,
}

fn extract(root: Node, facts: &mut Builder) {
    let (attributes, inline_modules, inactive) = Default::default();
    let mut extractor = Extractor {
        facts,
        attributes,
        inline_modules,
        inactive,
        macro_depth: 0,
        is_template: false,
    };
    extractor.walk(root);
    extractor.declare_inactive();
}
