//! What several sources of evidence need, worked out once: the failures to explain, where their
//! calls lead, what was edited, and the words of all three. Nothing here judges a candidate.

mod calls;
mod declared;
mod edits;
mod literals;
mod phrases;
mod readers;
mod role;
mod symptom;
mod texts;
mod walk;
pub(crate) mod words;
mod work;

use reckon_indexer::coverage::Coverage;

pub(crate) use self::calls::Calls;
pub(crate) use self::declared::{Name, declared_by, heads_above, is_import, is_signature};
pub(crate) use self::edits::{Edit, EditKind, Edits, Side};
pub(crate) use self::literals::{holds_literal, literals};
pub(crate) use self::phrases::Phrases;
pub(crate) use self::readers::{Reader, holds_word, identifiers, stands_alone};
pub(crate) use self::role::Role;
pub(crate) use self::symptom::{Frame, Symptom};
pub(crate) use self::texts::{Document, Field, Texts, statement};
pub(crate) use self::walk::Link;
pub(crate) use self::work::Work;
use crate::project::{Project, file_name};
use crate::run::Run;

pub(crate) struct Case<'a> {
    pub(crate) project: &'a Project<'a>,
    pub(crate) run: &'a Run<'a>,
    pub(crate) work: &'a Work<'a>,
    pub(crate) coverage: Option<&'a Coverage>,
    /// The failures that the ranking looks at. A run that passed has none.
    pub(crate) symptoms: Vec<Symptom<'a>>,
    pub(crate) calls: Calls<'a>,
    pub(crate) edits: Edits<'a>,
    pub(crate) texts: Texts,
}

impl<'a> Case<'a> {
    /// `untracked` is asked as late as can be, since another thread is still looking.
    pub(crate) fn new(
        project: &'a Project<'a>,
        run: &'a Run<'a>,
        work: &'a Work<'a>,
        coverage: Option<&'a Coverage>,
        untracked: impl FnOnce() -> Vec<String>,
    ) -> Self {
        let symptoms = symptom::sample(project, run, work);
        let calls = Calls::walk(project, &symptoms);
        let mut edits = Edits::default();
        let texts = Texts::read(project, run, work, &symptoms, &calls, || {
            edits = Edits::collect(project, work, &symptoms, &calls, untracked());
        });
        Self { project, run, work, coverage, symptoms, calls, edits, texts }
    }

    /// The frames of all symptoms.
    pub(crate) fn frames(&self) -> impl Iterator<Item = &Frame<'a>> {
        self.symptoms.iter().flat_map(|symptom| &symptom.frames)
    }

    /// Whether a failure names the edit's file and one of its lines in prose, as parsers of data do:
    /// `settings.toml: expected a table (at line 7)`.
    pub(crate) fn names_line_of(&self, edit: &Edit, failure: usize) -> bool {
        let report = self.texts.failures[failure].text(Field::Report);
        let after_mark = report.split("line ").skip(1);
        let mut numbers =
            after_mark.filter_map(|rest| identifiers(rest).next()?.parse::<u32>().ok());
        !edit.role.is_code()
            && holds_word(report, file_name(&edit.path))
            && numbers.any(|line| (edit.new.lines.start..=edit.new.lines.end).contains(&line))
    }

    /// Whether an edit is part of the work in hand, and of a sort that can cause these failures.
    ///
    /// A comment, a page of prose or a CI workflow cannot fail an assertion. They can fail a linter
    /// or a doctest, but then the log points at them.
    pub(crate) fn may_matter(&self, edit: &Edit) -> bool {
        let can_matter = match edit.role {
            _ if edit.is_comment => false,
            Role::Prose => self.texts.failures.iter().any(|failure| {
                [Field::Message, Field::Near]
                    .iter()
                    .any(|&it| holds_word(failure.text(it), file_name(edit.known_path())))
            }),
            Role::Workflow => self.symptoms.iter().all(|symptom| !symptom.is_placed()),
            _ => true,
        };
        edit.weight > 0.0 && (can_matter || self.frames().any(|frame| edit.is_at(frame)))
    }
}
