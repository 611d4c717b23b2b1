//! The words of the failures, and where the code near them has those words.

mod document;
mod failure;
mod files;

use std::cell::RefCell;
use std::rc::Rc;

use rayon::prelude::*;
use reckon_indexer::SymbolId;
use rustc_hash::FxHashMap;

use self::document::BRANCHES;
pub(crate) use self::document::Document;
pub(crate) use self::failure::{FailureText, Field, statement};
use self::files::SearchedFile;
use super::words::{Bag, Lexicon, Term};
use super::{Calls, Symptom, Work};
use crate::project::{Definition, Project, extension, folder_of};
use crate::run::Run;

/// What runners, assertions and prose say of any failure.
const UNTELLING: &str = "actual assert assertion await async equal error exception expect expected \
    fail failed false from left none null redacted right should test that then this throw true value \
    want when where with the and not to be is in of it self return const let var new def fn func got";
/// So many functions are imagined besides those searched, so that in a tiny project a word of two
/// functions is not taken for common.
const IMAGINED_FUNCTIONS: f32 = 30.0;

const MAX_CITED_WORDS: usize = 3;
const FUNCTIONS_PER_THREAD: usize = 64;

pub(crate) struct Texts {
    pub(crate) lexicon: Lexicon,
    /// One for each symptom.
    pub(crate) failures: Vec<FailureText>,
    /// The files that were searched as a whole.
    pub(crate) files: Vec<SearchedFile>,
    /// Their functions outside the tests.
    pub(crate) functions: Vec<Definition>,
    /// A spread of the tests that did not fail, from the files of those that did.
    pub(crate) other_tests: Vec<Definition>,
    documents: RefCell<FxHashMap<SymbolId, Rc<Document>>>,
    /// For each term, from 0 if every function has it to 1 if none does.
    rarity: Vec<f32>,
    /// For each term, from 0 if every other test in the failing tests' files has it to 1 if none does.
    novelty: Vec<f32>,
}

impl Texts {
    /// `meanwhile` runs on this thread while others search the code.
    pub(super) fn read(
        project: &Project,
        run: &Run,
        work: &Work,
        symptoms: &[Symptom],
        calls: &Calls,
        meanwhile: impl FnOnce(),
    ) -> Self {
        let mut lexicon = Lexicon::default();
        lexicon.add(&BRANCHES.join(" "));
        lexicon.add_unsought(UNTELLING);
        let untelling_terms = lexicon.len();
        let failures: Vec<_> = symptoms
            .iter()
            .map(|it| FailureText::read(project, run, work, it, &mut lexicon))
            .collect();
        let files = files::choose(project, symptoms, &failures, &lexicon, calls);
        let mut texts = Self {
            lexicon,
            failures,
            files,
            functions: Vec::new(),
            other_tests: files::other_tests(project, run, symptoms),
            documents: RefCell::default(),
            rarity: Vec::new(),
            novelty: Vec::new(),
        };
        let symbols = texts.files.iter().flat_map(|file| project.graph.in_file(file.id));
        texts.functions = symbols.filter(|it| it.kind.is_code() && !it.is_test_code).collect();

        let total = texts.functions.len() as f32 + IMAGINED_FUNCTIONS;
        let counts = texts.count_terms(project, &texts.functions, meanwhile);
        texts.rarity =
            counts.iter().map(|&count| (total / (count + 1.0)).ln() / total.ln()).collect();
        texts.rarity[..untelling_terms].fill(0.0);
        for term in texts.project_words(project) {
            texts.rarity[term.position()] = 0.0;
        }

        let total = texts.other_tests.len() as f32 + 3.0;
        let counts = texts.count_terms(project, &texts.other_tests, || ());
        texts.novelty =
            counts.iter().map(|&count| (total / (count + 1.0)).ln() / total.ln()).collect();
        texts
    }

    /// A function's own lines, with the comment above it.
    pub(crate) fn document(&self, project: &Project, symbol: &Definition) -> Rc<Document> {
        let mut documents = self.documents.borrow_mut();
        let search =
            || Document::of(&project.text(symbol.path()), &symbol.own_lines(), &self.lexicon);
        documents.entry(symbol.id).or_insert_with(|| Rc::new(search())).clone()
    }

    pub(crate) fn rarity(&self, term: Term) -> f32 {
        self.rarity[term.position()]
    }

    /// How much it says that a failure and some code share the term: it should be rare in the code,
    /// and set the failing test apart from its neighbours.
    pub(crate) fn weight(&self, term: Term) -> f32 {
        self.rarity(term) * (0.25 + 0.75 * self.novelty[term.position()])
    }

    /// The summed weight of the terms that `bag` shares with a field of a failure.
    pub(crate) fn overlap(&self, bag: &Bag, failure: usize, field: Field) -> f32 {
        bag.shared(self.failures[failure].terms(field)).map(|term| self.weight(term).powi(2)).sum()
    }

    /// The weightiest of `terms`, to be cited, leaving out the parts of one that is cited whole.
    pub(crate) fn most_telling(&self, mut terms: Vec<Term>, least_weight: f32) -> Vec<&str> {
        terms.retain(|&term| self.weight(term) >= least_weight);
        terms.sort_by(|&a, &b| self.weight(b).total_cmp(&self.weight(a)).then(a.cmp(&b)));
        terms.dedup();
        let words: Vec<_> = terms
            .iter()
            .map(|&term| self.lexicon.spelling(term))
            .filter(|word| word.len() > 2)
            .collect();
        let wholes = words.iter().copied().filter(|word| {
            let word = word.to_lowercase();
            !words
                .iter()
                .any(|other| other.len() > word.len() && other.to_lowercase().contains(&word))
        });
        wholes.take(MAX_CITED_WORDS).collect()
    }

    /// The project's name and its folders are in every log and manifest, though in few functions.
    fn project_words(&self, project: &Project) -> Vec<Term> {
        let folders = self
            .files
            .iter()
            .map(|file| format!("{} {}", folder_of(&file.path), extension(&file.path)));
        let mut terms: Vec<_> =
            folders.flat_map(|folder| Vec::from_iter(self.lexicon.find(&folder).terms())).collect();
        terms.sort_unstable();
        let common = terms
            .chunk_by(|a, b| a == b)
            .filter(|run| run.len() * 2 > self.files.len())
            .map(|run| run[0]);
        let name = self
            .files
            .first()
            .and_then(|file| project.package(&file.path)?.name)
            .unwrap_or_default();
        common.chain(self.lexicon.find(&name).terms()).collect()
    }

    /// For each term, how many of `symbols` have it.
    fn count_terms(
        &self,
        project: &Project,
        symbols: &[Definition],
        meanwhile: impl FnOnce(),
    ) -> Vec<f32> {
        let texts: Vec<_> = symbols.iter().map(|symbol| project.text(symbol.path())).collect();
        let bodies: Vec<_> =
            texts.iter().zip(symbols).map(|(text, it)| (&**text, it.own_lines())).collect();
        let lexicon = &self.lexicon;
        let mut documents = Vec::new();
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                (bodies.par_iter().with_min_len(FUNCTIONS_PER_THREAD))
                    .map(|(text, lines)| Document::of(text, lines, lexicon))
                    .collect_into_vec(&mut documents);
            });
            meanwhile();
        });
        let mut counts = vec![0.0; lexicon.len()];
        for (symbol, document) in symbols.iter().zip(documents) {
            document.terms.iter().for_each(|(term, _)| counts[term.position()] += 1.0);
            self.documents.borrow_mut().insert(symbol.id, Rc::new(document));
        }
        counts
    }
}
