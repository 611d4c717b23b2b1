//! Edits of declarations: a signature, a constant, a field, a type, a key of a manifest.
//!
//! No call leads to most of these, and when one is wrong the error shows at its uses. So the edit
//! is tied to the failure by the names that it declares or takes away: in the message, on the lines
//! that the log points at, or in code that the failure reaches.

use super::difference::is_swap;
use super::{Candidate, Reason, Sheet, Source, how_many, log_reach};
use crate::case::{Case, Edit, Field, Name, Role, holds_word, is_signature};
use crate::{EvidenceKind, Use};

const MAX_USES: usize = 20;
/// A commoner word proves nothing by turning up in a message.
const MIN_RARITY: f32 = 0.25;

pub(super) struct Declaration<'a> {
    case: &'a Case<'a>,
}

impl<'a> Declaration<'a> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        Self { case }
    }

    /// The rarest of the candidate's names in a field of a failure, and its rarity.
    fn named_in<'c>(
        &self,
        candidate: &'c Candidate,
        failure: usize,
        field: Field,
    ) -> Option<(&'c Name, f32)> {
        // The line that the log points at names what it declares, which is no use of it.
        if field == Field::FrameLines && self.is_at_frame(candidate, failure) {
            return None;
        }
        let texts = &self.case.texts;
        let names = candidate.names.iter();
        let named = names.filter(|name| name.is_in(texts.failures[failure].text(field)));
        let rated = named
            .map(|name| (name, texts.lexicon.term(&name.text).map_or(1.0, |it| texts.rarity(it))));
        rated.filter(|&(_, rarity)| rarity >= MIN_RARITY).max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn rarity_in(&self, candidate: &Candidate, failure: usize, field: Field) -> f32 {
        self.named_in(candidate, failure, field)
            .map_or(0.0, |(_, rarity)| rarity * disturbance(candidate))
    }

    fn stumbles_on<'c>(&self, candidate: &'c Candidate, failure: usize) -> Option<&'c Name> {
        let mut fields = [Field::Message, Field::FrameLines].into_iter();
        fields.find_map(|field| Some(self.named_in(candidate, failure, field)?.0))
    }

    fn is_at_frame(&self, candidate: &Candidate, failure: usize) -> bool {
        let frame = self.case.symptoms[failure].frames.first();
        frame.is_some_and(|frame| candidate.edits.iter().any(|edit| edit.is_at(frame)))
    }

    /// Every place of the log, sampled or not, at which a failure stumbles on the name.
    fn uses(&self, candidate: &Candidate, name: &Name) -> Vec<Use> {
        let Case { project, run, .. } = self.case;
        let mut uses = Vec::new();
        for failure in &run.failures {
            let Some(place) = run.trace(failure).next() else { continue };
            let (file, Some(line)) = (place.resolved.file.path(), place.resolved.line) else {
                continue;
            };
            let is_use = name.is_in(&failure.logged.message)
                || holds_word(project.text(file).line(line), &name.text);
            let found = Use { file: file.to_owned(), line };
            if is_use
                && (file != candidate.path || candidate.may_use(name, file, line))
                && !uses.contains(&found)
                && uses.len() < MAX_USES
            {
                uses.push(found);
            }
        }
        uses
    }
}

impl Source for Declaration<'_> {
    fn measure(&mut self, sheet: &mut Sheet) {
        let Case { calls, symptoms, work, project, .. } = self.case;
        sheet.tie(|it, failure| it.reader.is_some() || self.stumbles_on(it, failure).is_some());
        sheet.add("signature-changed", |it| {
            f32::from(it.edits.iter().any(|edit| is_signature(edit))) * it.changed()
        });
        sheet.add_max("caller-not-updated", |it, failure| {
            let function =
                it.function().filter(|_| it.edits.iter().any(|edit| changes_parameters(edit)));
            let call =
                function.and_then(|function| calls.reaches[failure].callers(function.id).next());
            call.is_some_and(|call| {
                call.line
                    .is_some_and(|line| !work.wrote(&project.graph.path(call.symbol.file()), line))
            })
        });
        sheet.add("parameters-reordered", |it| {
            f32::from(it.edits.iter().any(|edit| is_signature(edit) && is_swap(edit)))
                * it.changed()
        });
        sheet.add_mean("declared-in-message", |it, failure| {
            self.rarity_in(it, failure, Field::Message)
        });
        sheet.add_mean("declared-in-report", |it, failure| {
            self.rarity_in(it, failure, Field::Report)
        });
        sheet.add_mean("declared-at-frame", |it, failure| {
            self.rarity_in(it, failure, Field::FrameLines)
        });
        sheet.add_mean("declared-in-test", |it, failure| self.rarity_in(it, failure, Field::Near));
        sheet.add_mean("vanished-name-fails", |it, failure| {
            f32::from(self.stumbles_on(it, failure).is_some_and(|name| name.is_gone)) * it.changed()
        });
        sheet.add("vanished-name-used", |it| {
            f32::from(it.reader.as_ref().is_some_and(|(name, _)| name.is_gone)) * it.changed()
        });
        sheet.add_max("dependency-named", |it, failure| {
            let is_dependency = it.edits.iter().any(|edit| edit.role == Role::Dependencies);
            f32::from(is_dependency) * self.rarity_in(it, failure, Field::Report)
        });
        sheet.add("read-by-function", |it| {
            f32::from(it.function().is_none() && it.code().is_some()) * it.changed()
        });
        sheet.add_max("reader-frame", |it, failure| {
            let reader = it.code().filter(|reader| it.function().is_none() && !reader.is_test_code);
            let depth = reader.and_then(|reader| {
                symptoms[failure].frames.iter().position(|frame| frame.symbol == reader.id)
            });
            depth.map_or(0.0, |depth| it.changed() / (1.0 + depth as f32))
        });
        sheet.add_mean("reader-reach", |it, failure| {
            it.reader.as_ref().map_or(0.0, |(_, reader)| {
                it.changed()
                    * log_reach(
                        calls.reaches[failure].weight(reader.symbol.id).max(0.1 * reader.reach),
                    )
            })
        });
        sheet.add_max("reader-file-on-stack", |it, failure| {
            let reader = it
                .reader
                .as_ref()
                .map(|(_, reader)| reader)
                .filter(|reader| !reader.symbol.is_test());
            let mut frames = symptoms[failure].frames.iter();
            f32::from(
                reader.is_some_and(|reader| frames.any(|frame| frame.path == reader.symbol.path())),
            ) * it.changed()
        });
    }

    fn explain(&self, candidate: &Candidate, failures: &[usize]) -> Option<Reason> {
        if let Some(name) =
            failures.iter().find_map(|&failure| self.stumbles_on(candidate, failure))
        {
            let count =
                how_many(failures, |failure| self.stumbles_on(candidate, failure).is_some());
            let verb = if name.is_gone { "takes away" } else { "declares" };
            let detail = format!("the edit {verb} `{}`, which is named in {count}", name.text);
            return Some(Reason {
                kind: EvidenceKind::Declared,
                detail,
                uses: self.uses(candidate, name),
            });
        }
        let (name, reader) = candidate.reader.as_ref()?;
        let used = if name.is_gone { "is gone, but still used" } else { "is read" };
        let detail =
            format!("`{}` {used} by {}, near the failure", name.text, reader.symbol.qualified_name);
        Some(Reason::new(EvidenceKind::Declared, detail))
    }
}

/// A declaration that was changed or removed has uses that may break. A new one rarely has any.
fn disturbance(candidate: &Candidate) -> f32 {
    let is_new =
        candidate.edits.iter().all(|edit| edit.old.lines.is_empty() && !is_signature(edit));
    candidate.changed() * if is_new { 0.4 } else { 1.0 }
}

/// An edit of annotations or defaults alone leaves the calls as they were.
fn changes_parameters(edit: &Edit) -> bool {
    is_signature(edit)
        && (is_swap(edit)
            || edit.new.text().matches(',').count() != edit.old.text().matches(',').count())
}
