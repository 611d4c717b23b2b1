//! Compares the text of each candidate with the text of each failure.

use super::candidate::Candidate;
use super::symptom::Symptom;
use super::words::{Bag, Vocabulary, literals};
use crate::project::Project;

/// The lines above a failing line usually prepare it.
const LINES_BEFORE: u32 = 6;
const LINES_AFTER: u32 = 2;
const MAX_SHARED_WORDS: usize = 3;

struct FailureText {
    title: Bag,
    words: Bag,
    text: String,
}

/// Fills in the signals that come from text.
pub(super) fn compare(project: &Project, symptoms: &[Symptom], candidates: &mut [Candidate]) {
    let mut vocabulary = Vocabulary::default();
    let codes: Vec<String> =
        candidates.iter().map(|candidate| code_of(project, candidate)).collect();
    let bodies: Vec<Bag> = codes.iter().map(|code| vocabulary.document(code)).collect();
    let failures: Vec<_> = symptoms
        .iter()
        .map(|symptom| {
            let text = text_of(project, symptom);
            FailureText {
                title: vocabulary.bag(&symptom.title),
                words: vocabulary.bag(&text),
                text,
            }
        })
        .collect();
    for ((candidate, code), body) in candidates.iter_mut().zip(&codes).zip(&bodies) {
        if candidate.symbol.as_ref().is_some_and(|symbol| symbol.is_test_code()) {
            // A test resembles its own failure, which tells nothing.
            continue;
        }
        let name = vocabulary
            .bag(candidate.symbol.as_ref().map_or(&candidate.path, |it| &it.qualified_name));
        let literals = literals(code);
        for (signals, failure) in candidate.signals.iter_mut().zip(&failures) {
            signals.name = vocabulary.likeness(&name, &failure.title);
            signals.words = vocabulary.likeness(body, &failure.words);
            signals.literal =
                f32::from(literals.iter().any(|literal| failure.text.contains(literal)));
            let mut shared: Vec<_> =
                body.shared(&failure.words).filter(|&it| vocabulary.rarity(it) > 0.6).collect();
            shared.sort_by(|&a, &b| vocabulary.rarity(b).total_cmp(&vocabulary.rarity(a)));
            let spellings =
                shared.iter().take(MAX_SHARED_WORDS).map(|&it| vocabulary.spelling(it).to_owned());
            candidate.shared_words.push(spellings.collect());
        }
    }
}

/// A function's whole text, but only the changed lines of a class or a file.
pub(super) fn code_of(project: &Project, candidate: &Candidate) -> String {
    let source = project.source(&candidate.path);
    match (&candidate.symbol, &candidate.touch) {
        (Some(symbol), _) if symbol.kind.is_code() => {
            source.lines(symbol.start_line..=symbol.end_line).to_owned()
        }
        (_, Some(touch)) => touch.lines.iter().map(|&line| source.lines(line..=line)).collect(),
        _ => String::new(),
    }
}

/// The title, the message, and the test's code around where it failed.
fn text_of(project: &Project, symptom: &Symptom) -> String {
    let mut text = format!("{}\n{}\n", symptom.title, symptom.message);
    if let Some(test) = &symptom.test {
        let stop = symptom
            .frames
            .iter()
            .find(|it| it.symbol.file() == test.id.file() && test.holds(it.line));
        let lines = stop.map_or(test.start_line..=test.end_line, |stop| {
            stop.line.saturating_sub(LINES_BEFORE).max(test.start_line)
                ..=(stop.line + LINES_AFTER).min(test.end_line)
        });
        text.push_str(project.source(test.path()).lines(lines));
    }
    text
}
