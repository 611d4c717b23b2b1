//! Renders a diagnosis, a format a file. Nothing here computes a result or prints.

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
mod words;

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use reckon_compress::log::Exit;
use reckon_diagnose::{Diagnosis, Ownership};
use serde::Serialize;
use serde_json::Value;

pub(crate) use self::editor::Editor;
use self::paint::Painter;
pub(crate) use self::words::count;
use crate::context::Context;
use crate::inert;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Human,
    Quickfix,
    Github,
    Sarif,
    Markdown,
}

/// A diagnosis with what only its caller knows. It serialises as the result that users see.
#[derive(Debug, Clone, Copy, Serialize)]
pub(crate) struct Report<'a> {
    #[serde(flatten)]
    pub(crate) diagnosis: &'a Diagnosis,
    pub(crate) exit: &'a Exit,
    /// The compressed log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) excerpt: Option<&'a str>,
    /// Why the log could not be retained, though that was asked for.
    #[serde(rename = "notRetained", skip_serializing_if = "Option::is_none")]
    pub(crate) not_retained: Option<&'a str>,
}

/// The text to print for a diagnosis. No log or repository can put a command into it.
pub(crate) fn diagnosis(
    report: Report<'_>,
    format: Format,
    editor: Option<&Editor>,
    context: &Context,
) -> String {
    let diagnosis = report.diagnosis;
    match format {
        Format::Human if context.json => json_line(&json(&report, &diagnosis.root, editor)),
        Format::Human => {
            let painter = Painter::new(context.color, editor, &diagnosis.root);
            inert::without_ci_commands(&human::render(report, &painter, context.full))
        }
        Format::Quickfix => inert::text(&quickfix::render(diagnosis, context.folder())),
        Format::Github => github::render(report),
        Format::Sarif => json_line(&sarif::render(diagnosis)),
        Format::Markdown => inert::text(&markdown::render(report)),
    }
}

pub(crate) fn ownership(answer: &Ownership, editor: Option<&Editor>, context: &Context) -> String {
    if context.json {
        return json_line(&json(answer, &answer.root, editor));
    }
    let painter = Painter::new(context.color, editor, &answer.root);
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
        editor.link(root, file, line, number("/column").or_else(|| number("/reported/column")))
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
