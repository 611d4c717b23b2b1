//! Changed files that are used by name: templates, fixtures, snapshots, settings, and files that
//! were deleted, renamed or never added. The log, the test or the code that it reaches names them.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Candidate, Reason, Sheet, Source, log_reach};
use crate::EvidenceKind;
use crate::case::words::Bag;
use crate::case::{Case, EditKind, Field, Reader, holds_word};
use crate::project::{file_name, file_stem, folder_of};

const MAX_SEARCHED_FILES: usize = 80;
const MIN_STEM_BYTES: usize = 3;
/// These stand for their folder.
const FOLDER_FILES: [&str; 4] = ["index", "__init__", "mod", "main"];

pub(super) struct FileName<'a> {
    case: &'a Case<'a>,
    /// By path, as they are asked for.
    files: RefCell<FxHashMap<String, Rc<File>>>,
}

struct File {
    path: String,
    /// The name with its extension, and with its folder if other files have the same.
    name: String,
    stem: String,
    /// The words of its stem and its last folders.
    terms: Bag,
    /// The best-reached code that names it.
    reader: Option<Reader>,
    /// Whether an edit of another file names it.
    is_in_change: bool,
}

impl<'a> FileName<'a> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        Self { case, files: RefCell::default() }
    }

    /// `None` unless the candidate is such a file.
    fn file(&self, candidate: &Candidate) -> Option<Rc<File>> {
        let edit =
            candidate.lone_edit().filter(|it| !it.role.is_code() || it.kind != EditKind::Lines)?;
        let (mut files, path) = (self.files.borrow_mut(), edit.known_path());
        if !files.contains_key(path) {
            let file = self.describe(path, files.len() < MAX_SEARCHED_FILES);
            files.insert(path.to_owned(), Rc::new(file));
        }
        files.get(path).cloned()
    }

    /// Who names the candidate's file.
    fn named_by(&self, candidate: &Candidate, failures: &[usize]) -> Option<String> {
        let file = self.file(candidate)?;
        let stem_is_in =
            |field| failures.iter().any(|&it| self.has(candidate, it, field, |file| &file.stem));
        if failures.iter().any(|&it| self.is_in_log(candidate, it)) || stem_is_in(Field::Message) {
            Some("the log".to_owned())
        } else if failures.iter().any(|&it| self.is_in_test(candidate, it))
            || stem_is_in(Field::Test)
        {
            Some("the failing test".to_owned())
        } else {
            let reader = file.reader.as_ref().map(|reader| reader.symbol.qualified_name.clone());
            reader.or(file.is_in_change.then(|| "another edit".to_owned()))
        }
    }

    fn describe(&self, path: &str, may_search: bool) -> File {
        let Case { project, texts, edits, .. } = self.case;
        let (name, folder) = (file_name(path), file_name(folder_of(path)));
        let stem =
            Some(file_stem(path)).filter(|stem| !FOLDER_FILES.contains(stem)).unwrap_or(folder);
        // Every test names the project, and means no file that is called after it.
        let is_project = project.package(path).is_some_and(|it| it.name.as_deref() == Some(stem));
        let stem = if stem.len() < MIN_STEM_BYTES || is_project { name } else { stem };
        let has_namesake =
            project.snapshot.files.iter().any(|it| {
                it.path.ends_with(name) && it.path != path && file_name(&it.path) == name
            });
        let mut spellings = [name, stem].into_iter().filter(|_| may_search);
        let mut others = edits
            .all
            .iter()
            .filter(|edit| edit.weight > 0.0 && edit.path != path && edit.role.is_code());
        File {
            path: path.to_owned(),
            name: if has_namesake && !folder.is_empty() {
                format!("{folder}/{name}")
            } else {
                name.to_owned()
            },
            stem: stem.to_owned(),
            terms: texts.lexicon.find(
                &folder_of(path).rsplit('/').take(3).chain([stem]).collect::<Vec<_>>().join(" "),
            ),
            reader: spellings.find_map(|spelling| {
                self.case.best_reader(spelling, |file, line| {
                    file == path || !is_in_string_or_import(project.text(file).line(line))
                })
            }),
            is_in_change: others.any(|edit| holds_word(edit.new.text(), stem)),
        }
    }

    fn has(
        &self,
        candidate: &Candidate,
        failure: usize,
        field: Field,
        spelling: fn(&File) -> &str,
    ) -> bool {
        let text = self.case.texts.failures[failure].text(field);
        self.file(candidate).as_deref().is_some_and(|file| holds_word(text, spelling(file)))
    }

    fn is_in_log(&self, candidate: &Candidate, failure: usize) -> bool {
        self.has(candidate, failure, Field::Report, |file| &file.name)
            || self.file(candidate).as_deref().is_some_and(|file| self.has_frame(file, failure))
    }

    /// A frame in a file that git does not track, or no longer has, is refused, but still tells.
    fn has_frame(&self, file: &File, failure: usize) -> bool {
        let mut frames =
            self.case.symptoms[failure].failure.iter().flat_map(|it| &it.logged.frames);
        frames.any(|mention| {
            let printed = mention.frame.path.replace('\\', "/");
            let printed = printed.trim_start_matches("./");
            file_name(printed) == file_name(&file.path)
                && (printed.ends_with(&file.path) || file.path.ends_with(printed))
        })
    }

    fn is_in_test(&self, candidate: &Candidate, failure: usize) -> bool {
        self.has(candidate, failure, Field::Title, |file| &file.stem)
            || self.has(candidate, failure, Field::Test, |file| file_name(&file.path))
            || self.file(candidate).is_some_and(|file| {
                // pytest loads this file for all tests below it, though none names it.
                let folder = file.path.strip_suffix("conftest.py");
                let test = self.case.symptoms[failure].test_path();
                folder.zip(test).is_some_and(|(folder, test)| test.starts_with(folder))
            })
    }

    /// The feature's value for such a file, scaled by the weight of its change.
    fn value<V: Into<f32>>(&self, candidate: &Candidate, value: impl Fn(&File) -> V) -> f32 {
        self.file(candidate).as_deref().map_or(0.0, |file| value(file).into() * candidate.changed())
    }
}

impl Source for FileName<'_> {
    /// Working trees are full of stray files. One that nothing names, that no tool would pick up as
    /// its settings, and whose path has no word of the test's, is no suspect.
    fn rules_out(&self, candidate: &Candidate) -> bool {
        let failures = Vec::from_iter(0..self.case.symptoms.len());
        let stray = candidate
            .lone_edit()
            .filter(|it| it.kind == EditKind::Untracked && !it.role.configures());
        stray.and_then(|_| self.file(candidate)).is_some_and(|file| {
            self.named_by(candidate, &failures).is_none()
                && failures
                    .iter()
                    .all(|&it| self.case.texts.overlap(&file.terms, it, Field::Test) == 0.0)
        })
    }

    fn measure(&mut self, sheet: &mut Sheet) {
        let Case { texts, symptoms, .. } = self.case;
        sheet.tie(|it, failure| {
            self.is_in_log(it, failure)
                || self.is_in_test(it, failure)
                || self.value(it, |file| file.reader.is_some()) > 0.0
        });
        sheet.add_max("file-in-log", |it, failure| self.value(it, |_| self.is_in_log(it, failure)));
        sheet.add_max("frame-in-file", |it, failure| {
            self.value(it, |file| self.has_frame(file, failure))
        });
        sheet.add_max("line-in-log", |it, failure| {
            self.value(it, |_| it.edits.iter().any(|edit| self.case.names_line_of(edit, failure)))
        });
        sheet.add_max("file-in-test", |it, failure| {
            self.value(it, |_| self.is_in_test(it, failure))
        });
        sheet.add_max("stem-in-message", |it, failure| {
            self.value(it, |_| self.has(it, failure, Field::Message, |file| &file.stem))
        });
        sheet.add_max("stem-in-test", |it, failure| {
            self.value(it, |_| self.has(it, failure, Field::Test, |file| &file.stem))
        });
        sheet.add_mean("path-like-test", |it, failure| {
            let fields = [Field::Title, Field::Suite, Field::Test, Field::Message];
            self.value(it, |file| {
                fields
                    .iter()
                    .map(|&field| texts.overlap(&file.terms, failure, field))
                    .sum::<f32>()
                    .ln_1p()
            })
        });
        sheet.add_max("file-beside-test", |it, failure| {
            let folder =
                symptoms[failure].test_path().map(folder_of).filter(|folder| !folder.is_empty());
            self.value(it, |file| folder.is_some_and(|folder| file.path.starts_with(folder)))
        });
        sheet.add("file-reader-reach", |it| {
            self.value(it, |file| file.reader.as_ref().map_or(0.0, |it| log_reach(it.reach)))
        });
        sheet.add("file-named-by-change", |it| self.value(it, |file| file.is_in_change));
    }

    fn explain(&self, candidate: &Candidate, failures: &[usize]) -> Option<Reason> {
        Some(Reason::new(
            EvidenceKind::Named,
            format!("named by {}", self.named_by(candidate, failures)?),
        ))
    }
}

/// Elsewhere, a word that happens to be a file's stem is just a word.
fn is_in_string_or_import(line: &str) -> bool {
    line.contains(['"', '\'', '`'])
        || ["import", "mod", "use"].iter().any(|word| holds_word(line, word))
}
