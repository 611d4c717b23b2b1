//! The repository as one diagnosis sees it, and the cleaning of all text that leaves it.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use reckon_compress::redact;
use reckon_indexer::IndexError;
use reckon_indexer::git::{Commit, Snapshot};
use reckon_resolver::{Owner, Resolver, Snippet, TrackedFile};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::graph::{Definition, Graph};

/// Longer lines of source are cut when shown.
const MAX_LINE_CHARS: usize = 400;

pub(crate) struct Project<'a> {
    pub(crate) snapshot: &'a Snapshot,
    pub(crate) resolver: &'a Resolver<'a>,
    pub(crate) graph: Graph<'a>,
    pub(crate) options: &'a Options,
    sources: RefCell<FxHashMap<String, Rc<Source>>>,
    cleaned: RefCell<FxHashMap<String, Rc<Source>>>,
}

/// The text of a file, by line. It is empty if the file cannot be read as text.
#[derive(Default)]
pub(crate) struct Source {
    text: String,
    line_starts: Vec<usize>,
}

impl<'a> Project<'a> {
    pub(crate) fn new(
        snapshot: &'a Snapshot,
        resolver: &'a Resolver<'a>,
        graph: Graph<'a>,
        options: &'a Options,
    ) -> Self {
        Self {
            snapshot,
            resolver,
            graph,
            options,
            sources: RefCell::default(),
            cleaned: RefCell::default(),
        }
    }

    /// The text of a tracked file, not fit to be shown.
    pub(crate) fn source(&self, path: &str) -> Rc<Source> {
        let read = || {
            let text =
                self.resolver.tracked(path).ok().and_then(|file| self.resolver.source(&file));
            Rc::new(Source::new(text.unwrap_or_default()))
        };
        self.sources.borrow_mut().entry(path.to_owned()).or_insert_with(read).clone()
    }

    /// The path of the nearest manifest.
    pub(crate) fn manifest(&self, path: &str) -> Option<String> {
        Some(self.resolver.package(&self.resolver.tracked(path).ok()?)?.manifest)
    }

    pub(crate) fn snippet(&self, file: &TrackedFile, line: u32) -> Option<Snippet> {
        let start_line = line.saturating_sub(self.options.context).max(1);
        let source = self.cleaned_source(file.path());
        let lines = source.lines(start_line..=line.saturating_add(self.options.context)).lines();
        let lines: Vec<String> = lines.map(|line| shorten(line, MAX_LINE_CHARS)).collect();
        (!lines.is_empty()).then(|| Snippet { start_line, text: lines.join("\n") })
    }

    pub(crate) fn line_text(&self, path: &str, line: u32) -> Option<String> {
        let text = shorten(self.cleaned_source(path).lines(line..=line).trim(), MAX_LINE_CHARS);
        (!text.is_empty()).then_some(text)
    }

    pub(crate) fn clean(&self, text: &str) -> String {
        if self.options.redact {
            redact::clean(text)
        } else {
            redact::strip_controls(text).into_owned()
        }
    }

    pub(crate) fn clean_owner(&self, mut owner: Owner) -> Owner {
        for text in [&mut owner.identity, &mut owner.symbol, &mut owner.signature] {
            *text = self.clean(text);
        }
        owner
    }

    pub(crate) fn clean_commit(&self, commit: &Commit) -> Commit {
        let mut cleaned = commit.clone();
        cleaned.subject = self.clean(&commit.subject);
        cleaned
    }

    pub(crate) fn owner(&self, symbol: &Definition) -> Owner {
        self.clean_owner(Owner::from(&**symbol))
    }

    /// Fails if the index could not be read, in which case the answers so far are incomplete.
    pub(crate) fn verify(&self) -> Result<(), IndexError> {
        self.resolver.verify().and(self.graph.check())
    }

    /// The whole file is cleaned, since a few lines from the middle of a private key look harmless.
    pub(crate) fn cleaned_source(&self, path: &str) -> Rc<Source> {
        let clean = || Rc::new(Source::new(self.clean(&self.source(path).text)));
        self.cleaned.borrow_mut().entry(path.to_owned()).or_insert_with(clean).clone()
    }
}

impl Source {
    pub(crate) fn new(text: String) -> Self {
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, line_starts }
    }

    pub(crate) fn is_blank(&self, line: u32) -> bool {
        self.lines(line..=line).trim().is_empty()
    }

    /// As many of these lines, counted from 1, as there are.
    pub(crate) fn lines(&self, lines: RangeInclusive<u32>) -> &str {
        let start_of =
            |index: u32| self.line_starts.get(index as usize).copied().unwrap_or(self.text.len());
        self.text
            .get(start_of(lines.start().saturating_sub(1))..start_of(*lines.end()))
            .unwrap_or_default()
    }
}

/// At most `max_chars` of `text`, with a mark if there was more.
pub(crate) fn shorten(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
