//! The tests that a change may break, for a person.

use reckon_diagnose::affected::Affected;

use super::paint::{BOLD, DIM, PLAIN, Painter};
use super::words;

pub(super) fn render(answer: &Affected, painter: &Painter<'_>, full: bool) -> String {
    let headline = match answer.files.len() {
        0 => "No test seems to be affected".to_owned(),
        count => format!(
            "{count} of {} may be affected",
            words::count(answer.test_file_count, "test file")
        ),
    };
    let mut tests = Vec::new();
    for test in &answer.tests {
        let name = painter.symbol(BOLD, &words::one_line(&test.name, 120), &test.file, test.line);
        let place = painter.place(&test.file, Some(test.line), None);
        tests.push(format!(
            "{name}  {place}  {}",
            painter.text(DIM, &words::one_line(&test.reason, 200))
        ));
    }
    let list = |paths: &[String]| {
        let mut sorted: Vec<_> = paths.iter().map(String::as_str).collect();
        sorted.sort_unstable();
        words::file_list(&sorted, 0, full)
    };
    let change = answer.change.as_ref();
    let mut rest: Vec<_> = answer.notes.iter().map(|note| painter.text(PLAIN, note)).collect();
    for (label, text) in [
        ("Files", list(&answer.files)),
        ("Compared", change.map(|change| change.compared.clone())),
        ("Untracked, so not followed", change.and_then(|change| list(&change.untracked))),
    ] {
        rest.extend(text.map(|text| painter.labelled(label, &text)));
    }
    let sections = [vec![painter.text(BOLD, &headline)], tests, rest];
    let sections = sections.iter().filter(|lines| !lines.is_empty());
    Vec::from_iter(sections.map(|lines| lines.join("\n") + "\n")).join("\n")
}
