//! Names and prose as comparable words.
//!
//! An identifier gives itself and its parts, all in lower case and without an ending, so that
//! `parseHTTPHeader` and `test_parsing_http_headers` share `pars`, `http` and `header`.
//!
//! Only the words of the failures get a number, as a [`Term`]. A megabyte of code is then searched
//! for those alone, which needs no allocation and skips most words by their first letters.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

/// Text past this adds little, and costs time.
const MAX_TEXT_BYTES: usize = 12_000;
const MAX_TERMS: usize = 4_000;
const MAX_WORD_BYTES: usize = 48;

/// A word's number in a [`Lexicon`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Term(u16);

/// The distinct terms of some text, sorted.
#[derive(Default, Clone)]
pub(crate) struct Bag(Vec<Term>);

/// The words that are worth looking for.
pub(crate) struct Lexicon {
    terms: FxHashMap<u64, Term>,
    /// Each term as it was first seen.
    spellings: Vec<String>,
    /// Whether any term has this [`opening`].
    openings: Vec<bool>,
}

impl Term {
    pub(crate) fn position(self) -> usize {
        self.0.into()
    }
}

impl Default for Lexicon {
    fn default() -> Self {
        Self { terms: FxHashMap::default(), spellings: Vec::new(), openings: vec![false; 1 << 15] }
    }
}

impl Lexicon {
    /// The terms of `text` as often as they occur, new ones included.
    pub(crate) fn add(&mut self, text: &str) -> Vec<Term> {
        let mut terms = Vec::new();
        for_each_word(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)], |word| {
            let key = stem_key(word);
            if self.spellings.len() < MAX_TERMS && !self.terms.contains_key(&key) {
                self.terms.insert(key, Term(self.spellings.len() as u16));
                self.spellings.push(word.to_owned());
                self.openings[opening(word)] = true;
            }
            terms.extend(self.terms.get(&key));
        });
        terms
    }

    /// Adds words that are given a number, but that a search of code need not find.
    pub(crate) fn add_unsought(&mut self, text: &str) {
        let sought = self.openings.clone();
        self.add(text);
        self.openings = sought;
    }

    /// Visits each occurrence of a known term, and tells how many words there were in all.
    pub(crate) fn search(&self, text: &str, mut visit: impl FnMut(Term)) -> u32 {
        let mut count = 0;
        for_each_word(text, |word| {
            count += 1;
            if self.openings[opening(word)]
                && let Some(term) = self.term(word)
            {
                visit(term);
            }
        });
        count
    }

    /// The known terms of `text`.
    pub(crate) fn find(&self, text: &str) -> Bag {
        let mut terms = Vec::new();
        self.search(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)], |term| terms.push(term));
        Bag::new(terms)
    }

    /// The term of a whole identifier.
    pub(crate) fn term(&self, word: &str) -> Option<Term> {
        self.terms.get(&stem_key(word)).copied()
    }

    pub(crate) fn spelling(&self, term: Term) -> &str {
        &self.spellings[term.position()]
    }

    pub(crate) fn len(&self) -> usize {
        self.spellings.len()
    }
}

impl Bag {
    pub(crate) fn new(mut terms: Vec<Term>) -> Self {
        terms.sort_unstable();
        terms.dedup();
        Self(terms)
    }

    pub(crate) fn has(&self, term: Term) -> bool {
        self.0.binary_search(&term).is_ok()
    }

    pub(crate) fn terms(&self) -> impl Iterator<Item = Term> {
        self.0.iter().copied()
    }

    pub(crate) fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Term> {
        let (few, many) = if self.0.len() < other.0.len() { (self, other) } else { (other, self) };
        few.terms().filter(|&term| many.has(term))
    }
}

/// Whether two names have a part in common.
pub(crate) fn share_a_word(one: &str, other: &str) -> bool {
    let keys = part_keys(one);
    part_keys(other).iter().any(|key| keys.contains(key))
}

/// The parts of the names in `text`, without the wholes.
pub(crate) fn parts(text: &str) -> impl Iterator<Item = &str> {
    let identifiers = text.split(|c: char| !c.is_alphanumeric());
    identifiers.flat_map(split_identifier).filter(|part| part.len() > 1)
}

/// The same, in a form that can be compared.
pub(crate) fn part_keys(text: &str) -> Vec<u64> {
    parts(text).map(stem_key).collect()
}

/// Visits each identifier of two or more characters, and the parts of those that have several.
fn for_each_word<'t>(text: &'t str, mut visit: impl FnMut(&'t str)) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        if !is_word_byte(bytes[at]) || bytes[at] == b'_' {
            at += 1;
            continue;
        }
        let start = at;
        let mut has_parts = false;
        at += 1;
        while at < bytes.len() && is_word_byte(bytes[at]) {
            has_parts |= bytes[at] == b'_' || bytes[at].is_ascii_uppercase();
            at += 1;
        }
        let whole = &text[start..at];
        if has_parts {
            let parts = whole.split('_').flat_map(split_identifier);
            parts.filter(|part| (2..whole.len()).contains(&part.len())).for_each(&mut visit);
        }
        if whole.len() > 1 {
            visit(whole);
        }
    }
}

/// Every byte of a character outside ASCII counts as a letter, so a word never ends inside one.
#[inline]
fn is_word_byte(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([true; 256], 0_u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// `parseHTTPHeader` has `parse`, `HTTP` and `Header`.
fn split_identifier(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let bytes = rest.as_bytes();
        let end = (1..bytes.len()).find(|&at| {
            let ends_acronym = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            bytes[at].is_ascii_uppercase() && (!bytes[at - 1].is_ascii_uppercase() || ends_acronym)
        });
        let part;
        (part, rest) = rest.split_at(end.unwrap_or(bytes.len()));
        (!part.is_empty()).then_some(part)
    })
}

/// Five bits of each of the first three letters. No ending is stripped from those.
fn opening(word: &str) -> usize {
    let letters = word.bytes().filter(|&byte| byte != b'_').take(3);
    letters.fold(0, |bits, byte| bits << 5 | usize::from(byte & 31))
}

/// The same for `parse`, `Parses`, `parsed` and `PARSING`.
fn stem_key(word: &str) -> u64 {
    let mut letters = [0; MAX_WORD_BYTES];
    let mut length = 0;
    for (slot, byte) in letters.iter_mut().zip(word.bytes().filter(|&byte| byte != b'_')) {
        *slot = byte.to_ascii_lowercase();
        length += 1;
    }
    let mut stem = &letters[..length];
    // Patterns, unlike `strip_suffix`, need no call of `memcmp`. Three letters always stay.
    if let [rest @ .., b's'] = stem
        && rest.len() >= 3
        && rest.last() != Some(&b's')
    {
        stem = rest;
    }
    if let [rest @ .., b'i', b'n', b'g'] = stem
        && rest.len() >= 3
    {
        stem = rest;
    }
    while let [rest @ .., b'e', b'd' | b'r'] | [rest @ .., b'e'] = stem
        && rest.len() >= 3
    {
        stem = rest;
    }
    let mut hasher = FxHasher::default();
    hasher.write(stem);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_their_words() {
        let mut lexicon = Lexicon::default();
        lexicon.add("test_parsing_http_headers Größe 404");
        let found = lexicon.find("parseHTTPHeader(größe, 404, other)");
        let shared: Vec<_> = found.terms().map(|term| lexicon.spelling(term)).collect();
        assert_eq!(shared, ["parsing", "http", "headers", "Größe", "404"]);
    }
}
