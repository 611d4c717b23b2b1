//! `path:line:column: severity: message`, as compilers print it and editors read it.

use std::path::{Path, PathBuf};

use reckon_diagnose::Diagnosis;

use super::findings::{self, Place};
use super::words;

const MESSAGE_WIDTH: usize = 400;

pub(super) fn render(diagnosis: &Diagnosis, folder: &Path) -> String {
    let folder = folder.strip_prefix(&diagnosis.root).unwrap_or(Path::new(""));
    let mut text = String::new();
    for finding in findings::of(diagnosis, &diagnosis.suspects) {
        let message = words::one_line(&finding.text(), MESSAGE_WIDTH);
        let severity = finding.severity.name();
        text += &match finding.place {
            Some(Place { file, line, column }) => {
                let path =
                    relative(Path::new(file), folder).display().to_string().replace('\n', "?");
                format!(
                    "{path}:{line}:{}: {severity}: {}\n",
                    column.unwrap_or(1),
                    without_places(&message)
                )
            }
            None => format!("reckon: {severity}: {}\n", without_places(&message)),
        };
    }
    match findings::omitted(diagnosis) {
        0 => text,
        omitted => format!("{text}reckon: note: {omitted} more left out\n"),
    }
}

/// Editors search the whole line for `:12:`, `(12):` and `"name" 12:`, and would jump to where a
/// message says.
fn without_places(message: &str) -> String {
    let mut safe = String::with_capacity(message.len());
    let mut characters = message.chars().peekable();
    let mut has_quoted = false;
    while let Some(character) = characters.next() {
        has_quoted |= character == '"';
        if has_quoted && character == ':' && safe.ends_with(|last: char| last.is_ascii_digit()) {
            safe.push(' ');
        }
        safe.push(character);
        if ":(|".contains(character) && ends_like_a_place(characters.clone()) {
            safe.push(' ');
        }
    }
    safe
}

fn ends_like_a_place(mut rest: std::iter::Peekable<std::str::Chars<'_>>) -> bool {
    let digits = std::iter::from_fn(|| rest.next_if(char::is_ascii_digit)).count();
    digits > 0
        && matches!((rest.next(), rest.next()), (Some(':' | '|'), _) | (Some(')'), Some(':')))
}

/// `file` as seen from `folder`, both being relative to the repository's root.
fn relative(file: &Path, folder: &Path) -> PathBuf {
    let shared = file.iter().zip(folder).take_while(|(a, b)| a == b).count();
    folder
        .iter()
        .skip(shared)
        .map(|_| std::ffi::OsStr::new(".."))
        .chain(file.iter().skip(shared))
        .collect()
}
