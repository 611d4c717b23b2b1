//! From a file's bytes to its facts, or to the reason why it has none.

use crate::facts::{Bindings, Builder, Facts};
use crate::languages::{Language, Reader};
use crate::symbol::SkipReason;
use crate::syntax::{Node, Tree};
use crate::text::decode_text;

pub(crate) const MAX_FILE_BYTES: u64 = 4 << 20;
/// A file is minified when its lines average more than this, and it is long enough to tell.
const MAX_MEAN_LINE_BYTES: usize = 300;
const MIN_MINIFIED_BYTES: usize = 2000;

pub(crate) fn parse(language: &Language, bytes: &[u8]) -> Result<Facts, SkipReason> {
    let text = decode_text(bytes).ok_or(SkipReason::Binary)?;
    if let Reader::Manifest(read) = language.reader {
        return Ok(Facts { bindings: Bindings::from_settings(read(&text)), ..Facts::default() });
    }
    // Qt's translations are XML in `.ts` files, on which TypeScript's parser would spend a minute.
    if text.starts_with("<?xml") && language.name != "php" {
        return Err(SkipReason::NoGrammar);
    }
    let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    if text.len() >= MIN_MINIFIED_BYTES && text.len() / (breaks + 1) > MAX_MEAN_LINE_BYTES {
        return Err(SkipReason::Minified);
    }
    let lines = breaks + usize::from(!text.ends_with('\n'));
    let mut builder = Builder::new(lines as u32, language.rules.separator);
    let mut extract_from = |tree: Option<Tree>, extract: &dyn Fn(Node, &mut Builder)| {
        let tree = tree?;
        extract(tree.root()?, &mut builder);
        Some(tree.has_errors)
    };
    let has_errors = match language.reader {
        Reader::Code(grammar, extract) => extract_from(grammar.parse(&text), &extract),
        Reader::Prepared(prepare) => {
            let reading = prepare(&text);
            extract_from(reading.grammar.parse_as(&text, &reading.text), &reading.extract)
        }
        Reader::Manifest(_) => None,
    };
    let has_errors = has_errors.ok_or(SkipReason::TooComplex)?;
    builder.connect_implicit_methods(|name| language.rules.conventions.is_implicit(name));
    let mut facts = builder.finish(language.rules.members_in_scope);
    facts.outline.has_errors = has_errors;
    Ok(facts)
}
