//! What the work in hand edited, and what sort of edit that was.

use reckon_compress::log::FailureKind;
use rustc_hash::FxHashMap;

use super::{Candidate, Reason, Sheet, Site, Source, best_sites};
use crate::case::{Case, Edit, EditKind, Field, Role};
use crate::{Changed, EvidenceKind};

const QUOTA: usize = 260;
/// Of a file's edits outside functions, so many are candidates: those most like the failure.
const QUOTA_PER_FILE: usize = 12;

pub(super) struct Change<'a> {
    case: &'a Case<'a>,
    /// The edits that may matter, with their positions among all.
    edits: Vec<(usize, &'a Edit<'a>)>,
}

impl<'a> Change<'a> {
    pub(super) fn new(case: &'a Case<'a>) -> Self {
        Self {
            case,
            edits: case
                .edits
                .all
                .iter()
                .enumerate()
                .filter(|(_, it)| case.may_matter(it))
                .collect(),
        }
    }

    /// Decides only who is left out of a very large change.
    fn priority(&self, edit: &Edit) -> f32 {
        let Case { calls, texts, .. } = self.case;
        let reach = edit
            .owner
            .as_ref()
            .map_or(0.0, |it| calls.best(it.id) + 0.1 * calls.nearness(it.id.file()));
        let terms =
            texts.lexicon.find(&[edit.new.with_context(2), edit.old.text(), &edit.path].concat());
        let likeness =
            texts.overlap(&terms, 0, Field::Report) + texts.overlap(&terms, 0, Field::Title);
        edit.weight
            * (0.1
                + f32::from(self.case.names_line_of(edit, 0))
                + reach.sqrt()
                + 0.1 * likeness.ln_1p()
                + if edit.old.lines.is_empty() { 0.0 } else { 0.1 })
    }

    fn is_failing_test(&self, candidate: &Candidate) -> bool {
        let mut around = candidate.symbol.iter().flat_map(|symbol| symbol.lineage());
        around.any(|it| it.is_test() && self.case.run.failing_tests().any(|test| test.id == it.id))
    }
}

impl Source for Change<'_> {
    fn propose(&self) -> Vec<Site> {
        let mut functions = FxHashMap::<Site, f32>::default();
        let mut by_file = FxHashMap::<&str, Vec<(Site, f32)>>::default();
        for &(position, edit) in &self.edits {
            match edit.function() {
                // Tests that did not fail are no candidates, and must not use up the quota.
                Some(function)
                    if function.is_test() && self.case.calls.best(function.id) == 0.0 => {}
                Some(function) => {
                    let best = functions.entry(Site::Symbol(function.id)).or_default();
                    *best = best.max(self.priority(edit));
                }
                None => by_file
                    .entry(&edit.path)
                    .or_default()
                    .push((Site::Edit(position), self.priority(edit))),
            }
        }
        let others = by_file.into_values().flat_map(|mut edits| {
            edits.sort_by(|a, b| b.1.total_cmp(&a.1));
            edits.into_iter().take(QUOTA_PER_FILE)
        });
        best_sites(functions.into_iter().chain(others), QUOTA)
    }

    fn measure(&mut self, sheet: &mut Sheet) {
        let mut edits_per_file = FxHashMap::<&str, f32>::default();
        for (_, edit) in &self.edits {
            *edits_per_file.entry(&edit.path).or_default() += 1.0;
        }
        let is_failing_test = sheet.for_each(|it| self.is_failing_test(it));
        sheet.add("changed", |it| it.changed());
        sheet.add("rewrites-lines", |it| weight_if(it, |edit| !edit.old.lines.is_empty()));
        sheet.add("new-function", |it| weight_if(it, is_whole_function));
        sheet.add("new-file", |it| {
            weight_if(it, |edit| edit.kind == EditKind::Lines && edit.old.file.whole().is_empty())
        });
        // A file with many edits is no likelier than another, so each of them is less likely.
        sheet.add("edits-in-file", |it| {
            it.changed() * edits_per_file.get(&*it.path).map_or(0.0, |count| count.ln() / 4.0)
        });
        sheet.add("edit-outside-functions", |it| {
            weight_if(it, |edit| edit.role.is_code() && edit.function().is_none())
        });
        sheet.add("edited-test-code", |it| f32::from(it.is_test_code()) * it.changed());
        sheet.add("edited-test-data", |it| weight_if(it, |edit| edit.role == Role::TestData));
        sheet.add("edited-data", |it| {
            weight_if(it, |edit| matches!(edit.role, Role::Data | Role::Prose))
        });
        sheet
            .add("edited-dependencies", |it| weight_if(it, |edit| edit.role == Role::Dependencies));
        sheet.add("edited-settings", |it| {
            weight_if(it, |edit| matches!(edit.role, Role::Settings | Role::Workflow))
        });
        // When no test got to fail, or a tool objects to code that nobody touched, look at the set-up.
        let is_set_up = self.case.symptoms.iter().all(|symptom| match symptom.frames.first() {
            Some(frame) if symptom.is_static() => self.case.work.edits(frame.path).is_empty(),
            _ => symptom.test.is_none() && symptom.kind != FailureKind::Test,
        });
        sheet.add("set-up-fails", |it| weight_if(it, |edit| is_set_up && edit.role.configures()));
        let is_on_old_line = Vec::from_iter(self.case.symptoms.iter().map(|symptom| {
            let frame = symptom.frames.first().filter(|_| symptom.is_static());
            frame.is_some_and(|frame| !self.case.work.wrote(frame.path, frame.line))
        }));
        sheet.add("untracked", |it| weight_if(it, |edit| edit.kind == EditKind::Untracked));
        sheet.add("removed-file", |it| {
            weight_if(it, |edit| matches!(edit.kind, EditKind::Deleted | EditKind::Renamed { .. }))
        });
        // A test that gained lines and fails reproduces a bug. One whose lines were rewritten may be wrong.
        sheet.add("failing-test-extended", |it| {
            f32::from(is_failing_test[it.number]) * it.changed()
        });
        sheet.add("failing-test-rewritten", |it| {
            f32::from(is_failing_test[it.number]) * weight_if(it, |edit| !edit.old.lines.is_empty())
        });
        let product_changed = self.case.edits.product_weight();
        // Amid other work, such a test is no reproduction.
        sheet.add("failing-line-rewritten", |it| {
            let is_at_frame = |edit: &Edit| self.case.frames().any(|frame| edit.is_at(frame));
            f32::from(it.is_test_code())
                * product_changed
                * weight_if(it, |edit| !edit.old.lines.is_empty() && is_at_frame(edit))
        });
        sheet.add("test-rewritten-amid-work", |it| {
            f32::from(it.is_test_code())
                * product_changed
                * weight_if(it, |edit| !edit.old.lines.is_empty())
        });
        sheet.add_mean("settings-of-a-finding", |it, failure| {
            weight_if(it, |edit| is_on_old_line[failure] && edit.role.configures())
        });
        sheet.add("product-changed", |_| product_changed);
    }

    fn explain(&self, candidate: &Candidate, failures: &[usize]) -> Option<Reason> {
        let (line, edit) = candidate.focus(self.case, failures);
        let edit = edit?;
        let written: usize = candidate.edits.iter().map(|edit| edit.new.lines.len()).sum();
        let what = match (&edit.kind, written) {
            (EditKind::Untracked, _) => {
                let detail =
                    "git does not track it, so it was not opened: `git add -N` it to have it read";
                return Some(Reason::new(EvidenceKind::Changed, detail));
            }
            (EditKind::Unknown, _) => "the file changed".to_owned(),
            (EditKind::Deleted, _) => "the file was deleted".to_owned(),
            (EditKind::Renamed { from }, _) => format!("renamed from {from}"),
            (EditKind::Lines, 0) => format!("lines were removed after line {line}"),
            (EditKind::Lines, 1) => format!("line {line} changed"),
            (EditKind::Lines, count) => format!("{count} lines changed"),
        };
        let change = edit.change?;
        let when = match Changed::of(change) {
            Changed::Branch => "on this branch".to_owned(),
            Changed::LastCommit => "in the last commit".to_owned(),
            Changed::Earlier => format!("{} commits ago", change.age + 1),
            Changed::Uncommitted | Changed::Untracked => "in the working tree".to_owned(),
        };
        Some(Reason::new(EvidenceKind::Changed, format!("{what} {when}")))
    }
}

/// The greatest weight among the candidate's edits of some sort.
fn weight_if(candidate: &Candidate, is_of_the_sort: impl Fn(&Edit) -> bool) -> f32 {
    candidate
        .edits
        .iter()
        .filter(|edit| is_of_the_sort(edit))
        .map(|edit| edit.weight)
        .fold(0.0, f32::max)
}

fn is_whole_function(edit: &Edit) -> bool {
    let lines = &edit.new.lines;
    edit.old.lines.is_empty()
        && edit
            .function()
            .is_some_and(|it| lines.contains(&it.name_line) && lines.end >= it.end_line)
}
