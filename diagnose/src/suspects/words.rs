//! The names and strings that a symbol shares with a failure.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

/// Text past this adds little, and costs time.
const MAX_TEXT_BYTES: usize = 12_000;

/// A word's number in a [`Vocabulary`].
pub(super) type Word = u32;

/// The distinct words of some text, sorted.
#[derive(Default)]
pub(super) struct Bag {
    words: Vec<Word>,
    mass: OnceCell<f32>,
}

/// Words, and in how many candidates each occurs.
#[derive(Default)]
pub(super) struct Vocabulary {
    numbers: FxHashMap<String, Word>,
    spellings: Vec<String>,
    counts: Vec<u32>,
    document_count: u32,
}

impl Vocabulary {
    pub(super) fn bag(&mut self, text: &str) -> Bag {
        let mut words = Vec::new();
        let mut stem = String::new();
        for word in split(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]) {
            stem.clear();
            if word.is_ascii() {
                word.split('_').for_each(|part| stem.push_str(part));
                stem.make_ascii_lowercase();
            } else {
                stem.extend(word.chars().flat_map(char::to_lowercase).filter(|&c| c != '_'));
            }
            strip_ending(&mut stem);
            words.push(self.numbers.get(&stem).copied().unwrap_or_else(|| self.add(&stem, word)));
        }
        words.sort_unstable();
        words.dedup();
        Bag { words, mass: OnceCell::new() }
    }

    /// A bag that counts towards how common its words are.
    pub(super) fn document(&mut self, text: &str) -> Bag {
        let bag = self.bag(text);
        bag.words.iter().for_each(|&word| self.counts[word as usize] += 1);
        self.document_count += 1;
        bag
    }

    /// From 0 for a word of every candidate to 1 for a word of only one.
    pub(super) fn rarity(&self, word: Word) -> f32 {
        let total = self.document_count as f32 + 2.0;
        (total / (self.counts[word as usize].max(1) as f32 + 1.0)).ln() / (total / 2.0).ln()
    }

    pub(super) fn spelling(&self, word: Word) -> &str {
        &self.spellings[word as usize]
    }

    /// The cosine of the two bags, with words weighted by rarity. Call it after the last [`Self::document`].
    pub(super) fn likeness(&self, a: &Bag, b: &Bag) -> f32 {
        let shared = self.mass(a.shared(b));
        if shared == 0.0 {
            return 0.0;
        }
        let size = |bag: &Bag| *bag.mass.get_or_init(|| 1.0 + self.mass(bag.words.iter().copied()));
        shared / (size(a) * size(b)).sqrt()
    }

    fn mass(&self, words: impl Iterator<Item = Word>) -> f32 {
        words.map(|word| self.rarity(word).powi(2)).sum()
    }

    fn add(&mut self, stem: &str, spelling: &str) -> Word {
        let word = self.counts.len() as Word;
        self.numbers.insert(stem.to_owned(), word);
        self.spellings.push(spelling.to_owned());
        self.counts.push(0);
        word
    }
}

impl Bag {
    pub(super) fn has(&self, word: Word) -> bool {
        self.words.binary_search(&word).is_ok()
    }

    pub(super) fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Word> {
        let (few, many) = if self.words.len() < other.words.len() {
            (&self.words, &other.words)
        } else {
            (&other.words, &self.words)
        };
        few.iter().copied().filter(|word| many.binary_search(word).is_ok())
    }
}

/// Each identifier, and the parts of those that have several.
fn split(text: &str) -> impl Iterator<Item = &str> {
    let identifiers =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').map(|it| it.trim_matches('_'));
    let words = identifiers
        .flat_map(|whole| parts(whole).filter(move |part| part.len() < whole.len()).chain([whole]));
    words.filter(|word| word.len() > 1 && !word.starts_with(|c: char| c.is_ascii_digit()))
}

/// `parseHTTPHeader_2` has `parse`, `HTTP`, `Header` and `2`.
fn parts(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches('_');
        let bytes = rest.as_bytes();
        let starts_part = |&at: &usize| {
            let ends_acronym = bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase);
            bytes[at] == b'_'
                || (bytes[at].is_ascii_uppercase()
                    && (!bytes[at - 1].is_ascii_uppercase() || ends_acronym))
        };
        let part;
        (part, rest) = rest.split_at((1..bytes.len()).find(starts_part).unwrap_or(bytes.len()));
        (!part.is_empty()).then_some(part)
    })
}

/// Makes `parse`, `parses`, `parsed` and `parsing` one word.
fn strip_ending(word: &mut String) {
    for ending in ["s", "ing", "ed", "e"] {
        if word.len() > ending.len() + 2 && word.ends_with(ending) && !word.ends_with("ss") {
            word.truncate(word.len() - ending.len());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_share_their_words() {
        let mut vocabulary = Vocabulary::default();
        let (code, title) = (
            vocabulary.bag("parseHTTPHeader(größe)"),
            vocabulary.bag("test_parsing_http_headers Größe"),
        );
        let shared: Vec<_> = code.shared(&title).map(|word| vocabulary.spelling(word)).collect();
        assert_eq!(shared, ["parse", "HTTP", "Header", "größe"]);
    }
}
