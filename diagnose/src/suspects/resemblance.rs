//! Compares the text of each candidate with the text of each failure.

use reckon_indexer::SymbolKind;

use super::candidate::Candidate;
use super::symptom::Symptom;
use super::words::{Bag, Vocabulary, Word};
use crate::graph::Definition;
use crate::project::Project;

/// The lines above a failing line usually prepare it.
const LINES_BEFORE: u32 = 6;
const LINES_AFTER: u32 = 2;
const MAX_SHARED_WORDS: usize = 3;
/// A word of more candidates than this is not worth citing.
const MIN_CITED_RARITY: f32 = 0.6;
const MIN_CITED_CHARS: usize = 4;
/// What runners and assertions say of any failure.
const UNTELLING: &str = "actual assert assertion await async equal error exception expect expected \
    fail failed false from left none null redacted right should test that then this throw true value want \
    when where with";

struct FailureText {
    /// What the test is about, going by its name, its suites and its file.
    subject: Bag,
    /// The title and the message.
    report: Bag,
    /// The report, and the test's code around where it failed.
    words: Bag,
}

/// Fills in the signals that come from text.
pub(super) fn compare(
    project: &Project,
    symptoms: &[Symptom],
    candidates: &mut [Candidate],
) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    let bodies: Vec<Bag> =
        candidates.iter().map(|it| vocabulary.document(&code_of(project, it))).collect();
    let failures: Vec<_> = symptoms
        .iter()
        .map(|symptom| {
            // Shared words are shown, and on its own a secret cannot be told from a name.
            let report = project.clean(&format!("{}\n{}\n", symptom.title, symptom.message));
            FailureText {
                subject: vocabulary.bag(&subject_of(symptom)),
                report: vocabulary.bag(&report),
                words: vocabulary.bag(&(report + &failing_code(project, symptom))),
            }
        })
        .collect();
    let untelling = vocabulary.bag(UNTELLING);
    for (candidate, body) in candidates.iter_mut().zip(&bodies) {
        let symbol = candidate.symbol.as_ref();
        if symbol.is_some_and(|symbol| symbol.is_test_code()) {
            // A test resembles its own failure, which tells nothing.
            continue;
        }
        let named = symbol.filter(|it| it.kind != SymbolKind::File);
        let name =
            vocabulary.bag(named.map_or(file_stem(&candidate.path), |it| &it.qualified_name));
        for (signals, failure) in candidate.signals.iter_mut().zip(&failures) {
            signals.subject = vocabulary.likeness(&name, &failure.subject);
            signals.name = vocabulary.likeness(&name, &failure.report);
            signals.words = vocabulary.likeness(body, &failure.words);
            let shared = body.shared(&failure.words).filter(|&word| !untelling.has(word));
            candidate.shared_words.push(shared.collect());
        }
    }
    pass_subject_down_the_stack(symptoms, candidates);
    vocabulary
}

/// A test is named after what it calls, but is as much about whatever that was running.
fn pass_subject_down_the_stack(symptoms: &[Symptom], candidates: &mut [Candidate]) {
    for (number, symptom) in symptoms.iter().enumerate().filter(|(_, it)| !it.is_static()) {
        let mut subject = 0.0_f32;
        for stop in symptom.frames.iter().rev() {
            if let Some(candidate) = candidates.iter_mut().find(|it| it.id == stop.symbol) {
                subject = subject.max(candidate.signals[number].subject);
                candidate.signals[number].subject = subject;
            }
        }
    }
}

/// The rarest of `words`, leaving out the parts of one that is cited whole.
pub(super) fn cite<'a>(vocabulary: &'a Vocabulary, words: &[Word]) -> Vec<&'a str> {
    let mut rare: Vec<_> =
        words.iter().map(|&it| (vocabulary.rarity(it), vocabulary.spelling(it))).collect();
    rare.retain(|&(rarity, word)| rarity > MIN_CITED_RARITY && word.len() >= MIN_CITED_CHARS);
    rare.sort_by(|a, b| b.0.total_cmp(&a.0));
    let is_part = |word: &str| {
        let word = word.to_lowercase();
        rare.iter().any(|(_, it)| it.len() > word.len() && it.to_lowercase().contains(&word))
    };
    rare.iter()
        .map(|&(_, word)| word)
        .filter(|word| !is_part(word))
        .take(MAX_SHARED_WORDS)
        .collect()
}

fn subject_of(symptom: &Symptom) -> String {
    let subject = |test: &Definition| format!("{} {}", test.qualified_name, file_stem(test.path()));
    symptom.test.as_ref().map(subject).unwrap_or_default()
}

fn file_stem(path: &str) -> &str {
    path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default()
}

/// A function's whole text, but only the changed lines of a class or a file.
fn code_of(project: &Project, candidate: &Candidate) -> String {
    let source = project.source(&candidate.path);
    match (&candidate.symbol, &candidate.touch) {
        (Some(symbol), _) if symbol.kind.is_code() => {
            source.lines(symbol.start_line..=symbol.end_line).to_owned()
        }
        (_, Some(touch)) => touch.lines.iter().map(|&line| source.lines(line..=line)).collect(),
        _ => String::new(),
    }
}

/// The test's lines around where it failed, or all of them.
fn failing_code(project: &Project, symptom: &Symptom) -> String {
    let Some(test) = &symptom.test else { return String::new() };
    let stop =
        symptom.frames.iter().find(|it| it.symbol.file() == test.id.file() && test.holds(it.line));
    let lines = stop.map_or(test.start_line..=test.end_line, |stop| {
        let first = stop.line.saturating_sub(LINES_BEFORE).max(test.start_line);
        first..=(stop.line + LINES_AFTER).min(test.end_line)
    });
    project.cleaned_source(test.path()).lines(lines).to_owned()
}
