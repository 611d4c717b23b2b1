//! Colour and links for a terminal. Text from a log or a repository is printed only through here.

use std::path::Path;

use anstyle::{AnsiColor, Style};

use super::{Editor, words};
use crate::inert;

pub(super) const PLAIN: Style = Style::new();
pub(super) const BOLD: Style = Style::new().bold();
pub(super) const DIM: Style = Style::new().dimmed();
pub(super) const FAILED: Style = AnsiColor::Red.on_default().bold();
pub(super) const PASSED: Style = AnsiColor::Green.on_default().bold();
pub(super) const SUSPECT: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const REMOVED: Style = AnsiColor::Red.on_default();
pub(super) const ADDED: Style = AnsiColor::Green.on_default();
const PLACE: Style = AnsiColor::Cyan.on_default();

/// The most characters of one line of source or of a message.
const LINE_WIDTH: usize = 300;

pub(super) struct Painter<'a> {
    /// `None` turns off colour too.
    editor: Option<Editor>,
    root: &'a Path,
}

impl<'a> Painter<'a> {
    pub(super) fn new(color: bool, editor: Option<&Editor>, root: &'a Path) -> Self {
        let detected = || Editor::of_terminal(|name| std::env::var(name).ok());
        Self { editor: color.then(|| editor.cloned().unwrap_or_else(detected)), root }
    }

    /// One line of text.
    pub(super) fn text(&self, style: Style, text: &str) -> String {
        let text = inert::without_controls(text).replace('\n', " ");
        if self.editor.is_some() { format!("{style}{text}{style:#}") } else { text }
    }

    /// A line of source or of a message, which may be of any length.
    pub(super) fn quote(&self, style: Style, line: &str) -> String {
        self.text(style, &words::clip(&line.trim_end().replace('\t', "    "), LINE_WIDTH))
    }

    /// A name that opens its line.
    pub(super) fn symbol(&self, style: Style, name: &str, file: &str, line: u32) -> String {
        self.link(self.text(style, name), file, line, None)
    }

    pub(super) fn labelled(&self, label: &str, text: &str) -> String {
        format!("{}  {}", self.text(BOLD, label), self.text(PLAIN, text))
    }

    /// `file:line`, which opens it.
    pub(super) fn place(&self, file: &str, line: Option<u32>, column: Option<u32>) -> String {
        self.link(self.text(PLACE, &words::place(file, line)), file, line.unwrap_or(1), column)
    }

    fn link(&self, label: String, file: &str, line: u32, column: Option<u32>) -> String {
        match &self.editor {
            Some(editor) => {
                let url = editor.link(self.root, file, line, column);
                format!("\x1b]8;;{url}\x1b\\{label}\x1b]8;;\x1b\\")
            }
            None => label,
        }
    }
}
