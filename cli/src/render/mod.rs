//! Renders a diagnosis, a format a file. Nothing here computes a result or prints.

mod affected;
mod editor;
mod findings;
mod forge;
mod github;
mod human;
mod location;
mod markdown;
mod paint;
mod quickfix;
mod sarif;
mod shortlist;
mod standing;
mod suspect;
mod words;

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reckon_diagnose::affected::Affected;
use reckon_diagnose::{Diagnosis, Ownership};
use serde::Serialize;
use serde_json::Value;

pub(crate) use self::editor::Editor;
pub(crate) use self::human::Drill;
pub(crate) use self::markdown::code_block;
use self::paint::Painter;
pub(crate) use self::words::count;
use crate::inert;
use crate::operations::diagnose::Report;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Human,
    Quickfix,
    Github,
    Sarif,
    Markdown,
}

/// What the reader of the output asked for, and can show.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Screen<'a> {
    pub(crate) json: bool,
    /// Whether it gets colour and links.
    pub(crate) color: bool,
    pub(crate) full: bool,
    /// The folder that the reader's relative paths start from.
    pub(crate) folder: &'a Path,
}

/// The text to print for a diagnosis. No log or repository can put a command into it.
pub(crate) fn diagnosis(
    report: Report<'_>,
    format: Format,
    editor: Option<&Editor>,
    screen: Screen<'_>,
) -> String {
    let diagnosis = report.diagnosis;
    match format {
        Format::Human if screen.json => json_line(&json(&report, &diagnosis.root, editor)),
        Format::Human => {
            let painter = Painter::new(screen.color, editor, &diagnosis.root);
            inert::without_ci_commands(&human::render(
                diagnosis,
                &painter,
                screen.full,
                Drill::Command,
            ))
        }
        Format::Quickfix => inert::text(&quickfix::render(diagnosis, screen.folder)),
        Format::Github => github::render(diagnosis),
        Format::Sarif => json_line(&sarif::render(diagnosis)),
        Format::Markdown => inert::text(&markdown::render(diagnosis)),
    }
}

/// The short text of a diagnosis for a model, which has no use for colour or links.
pub(crate) fn plain_diagnosis(diagnosis: &Diagnosis, full: bool, drill: Drill) -> String {
    human::render(diagnosis, &Painter::new(false, None, &diagnosis.root), full, drill)
}

pub(crate) fn affected(answer: &Affected, editor: Option<&Editor>, screen: Screen<'_>) -> String {
    if screen.json {
        return json_line(&json(answer, &answer.root, editor));
    }
    let painter = Painter::new(screen.color, editor, &answer.root);
    inert::without_ci_commands(&affected::render(answer, &painter, screen.full))
}

pub(crate) fn ownership(answer: &Ownership, editor: Option<&Editor>, screen: Screen<'_>) -> String {
    if screen.json {
        return json_line(&json(answer, &answer.root, editor));
    }
    let painter = Painter::new(screen.color, editor, &answer.root);
    inert::without_ci_commands(&location::ownership(answer, &painter))
}

/// A result as JSON. With an editor, each object that names a file also gets a `link`.
pub(crate) fn json(result: &impl Serialize, root: &Path, editor: Option<&Editor>) -> Value {
    let mut value = serde_json::json!(result);
    if let Some(editor) = editor {
        add_links(&mut value, root, editor);
    }
    value
}

fn add_links(value: &mut Value, root: &Path, editor: &Editor) {
    let number = |pointer| value.pointer(pointer)?.as_u64().and_then(|it| u32::try_from(it).ok());
    let link = value.get("file").and_then(Value::as_str).map(|file| {
        let line = number("/line").or_else(|| number("/owner/startLine")).unwrap_or(1);
        let reported_column = number("/reported/column").filter(|_| value["match"] != "source-map");
        editor.link(root, file, line, number("/column").or(reported_column))
    });
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| add_links(item, root, editor)),
        Value::Object(object) => {
            object.values_mut().for_each(|member| add_links(member, root, editor));
            object.extend(link.map(|link| ("link".to_owned(), link.into())));
        }
        _ => {}
    }
}

fn json_line(value: &Value) -> String {
    inert::json(&format!("{value}\n"))
}

/// A path with everything escaped that means something in a URL or in a Markdown link.
fn url_path(path: &str) -> String {
    const SPECIAL: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(path, SPECIAL).to_string()
}
