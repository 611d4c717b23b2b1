//! Makes rows of lines whose prefixes are known.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Row;
use super::ci::{self, Mark};
use super::lines::Lines;
use super::machine::{self, Carried};
use super::scope::Scopes;
use crate::log::adapter::{Tone, tone};
use crate::redact::push_visible;

/// With the mark after it, a prefix must fit the byte that a row has for its length.
const MAX_SHOWN_PREFIX: usize = 240;

pub(super) struct Writer {
    pub(super) text: String,
    pub(super) rows: Vec<Row>,
    pub(super) scopes: Scopes,
    /// The test that printed last, in each scope of `go test -json`.
    go_tests: FxHashMap<u16, String>,
    /// The Go tests and packages whose output has said that they failed.
    told_failures: FxHashSet<(u16, Option<Box<str>>)>,
    /// The scope of the last row, if a message left that row unfinished.
    open_scope: Option<u16>,
}

/// What the rows of one line have in common.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub(super) line: u32,
    pub(super) scope: u16,
    /// What is shown before each row.
    pub(super) prefix: &'a str,
}

impl Writer {
    pub(super) fn with_capacity(bytes: usize, rows: usize) -> Self {
        Self {
            text: String::with_capacity(bytes),
            rows: Vec::with_capacity(rows),
            scopes: Scopes::new(),
            go_tests: FxHashMap::default(),
            told_failures: FxHashSet::default(),
            open_scope: None,
        }
    }

    pub(super) fn write(&mut self, lines: &Lines<'_>, index: usize) {
        let body = lines.body(index);
        let prefix = Some(lines.shown_prefix(index)).filter(|it| it.len() <= MAX_SHOWN_PREFIX);
        let origin = Origin {
            line: index as u32 + 1,
            scope: lines.scope(index),
            prefix: prefix.unwrap_or(""),
        };
        if let Some(carried) = machine::decode(body) {
            return self.write_carried(origin, &carried);
        }
        self.open_scope = None;
        if lines.may_be_redrawn(index) && body.contains('\r') {
            self.write_drafts(origin, lines.prefix(index), body);
        } else if !ci::is_framing(body) {
            self.push_row(origin, body);
        }
    }

    /// Adds the row that names a file, and gives the file's scope.
    pub(super) fn start_file(&mut self, line: u32, name: &str) -> u16 {
        let start = self.text.len();
        self.text.push_str(ci::FILE_MARK);
        push_visible(name, &mut self.text);
        let scope = self.scopes.task(0, &self.text[start + ci::FILE_MARK.len()..], || None);
        self.end_row(Origin { line, scope, prefix: "" }, start, 0, Mark::File);
        self.open_scope = None;
        scope
    }

    /// Keeps what was drawn last, and any error that it was drawn over.
    fn write_drafts(&mut self, origin: Origin<'_>, prefix: &str, body: &str) {
        let (mut last, mut is_framed) = (None::<&str>, false);
        for draft in body.split('\r').map(|draft| draft.strip_prefix(prefix).unwrap_or(draft)) {
            is_framed |= ci::is_framing(draft);
            if ci::is_framing(draft)
                || draft.is_empty()
                || last.is_some() && draft.trim_ascii().is_empty()
            {
                continue;
            }
            if let Some(error) = last.replace(draft).filter(|it| tone(it) == Tone::Error) {
                self.push_row(origin, error);
            }
        }
        if last.is_some() || !is_framed {
            self.push_row(origin, last.unwrap_or_default());
        }
    }

    fn write_carried(&mut self, mut origin: Origin<'_>, carried: &Carried<'_>) {
        if carried.text.is_empty() && !carried.is_go_failure {
            return;
        }
        if let Some(package) = carried.go_package {
            origin.scope = self.scopes.part(origin.scope, package);
        }
        let Some(text) = self.text_of(origin.scope, carried) else { return };
        if let Some(test) = &carried.go_test {
            self.switch_test(origin, test, &text);
        }
        for line in text.lines() {
            let is_open = self.open_scope.take() == Some(origin.scope);
            match self.rows.last_mut().filter(|_| is_open) {
                Some(open) => {
                    self.text.pop();
                    push_visible(line, &mut self.text);
                    (open.end, open.line) = (self.text.len() as u32, origin.line);
                    self.text.push('\n');
                }
                None => self.push_decoded(origin, line),
            }
        }
        let is_open = carried.go_package.is_some() && !text.ends_with('\n');
        self.open_scope = is_open.then_some(origin.scope);
    }

    /// A message's text. A failure that no output has told of gets the line that Go prints for it.
    fn text_of<'c>(&mut self, scope: u16, carried: &'c Carried<'_>) -> Option<Cow<'c, str>> {
        let failure = || (scope, carried.go_test.as_deref().map(Box::from));
        if !carried.is_go_failure {
            if carried.text.trim_ascii_start().trim_start_matches("--- ").starts_with("FAIL") {
                self.told_failures.insert(failure());
            }
            return Some(Cow::Borrowed(&carried.text));
        }
        let line = match &carried.go_test {
            Some(test) => format!("--- FAIL: {test}\n"),
            None => format!("FAIL\t{}\n", carried.go_package?),
        };
        (!self.told_failures.remove(&failure())).then_some(line.into())
    }

    /// `go test -v` names a parallel test when its output resumes; with `-json` only a field does.
    fn switch_test(&mut self, origin: Origin<'_>, test: &str, output: &str) {
        let last = self.go_tests.entry(origin.scope).or_default();
        if last == test {
            return;
        }
        test.clone_into(last);
        if !output.starts_with("=== ") && !output.trim_ascii_start().starts_with("--- ") {
            self.push_decoded(origin, &format!("=== NAME  {}", test.replace('\n', " ")));
            self.open_scope = None;
        }
    }

    /// Adds a row that a tool printed, which a CI service may have marked.
    fn push_row(&mut self, origin: Origin<'_>, body: &str) {
        let start = self.text.len();
        self.text.push_str(origin.prefix);
        self.text.push_str(body);
        let (mut mark, mut hidden) = ci::mark(body);
        if mark == Mark::None && origin.prefix.starts_with('#') {
            (mark, hidden) = (ci::mark(&self.text[start..]).0, 0);
        }
        self.end_row(origin, start, origin.prefix.len() + hidden, mark);
    }

    /// Adds a row that came out of a machine format, and so may still hold control codes.
    pub(super) fn push_decoded(&mut self, origin: Origin<'_>, body: &str) {
        let start = self.text.len();
        self.text.push_str(origin.prefix);
        push_visible(body, &mut self.text);
        self.end_row(origin, start, origin.prefix.len(), Mark::None);
    }

    fn end_row(&mut self, origin: Origin<'_>, start: usize, hidden: usize, mark: Mark) {
        let (start, end) = (start as u32, self.text.len() as u32);
        let prefix = hidden.try_into().unwrap_or(u8::MAX);
        self.rows.push(Row { start, end, line: origin.line, scope: origin.scope, prefix, mark });
        self.text.push('\n');
    }
}
