//! The work in hand, cut into edits that each lie in one symbol, or in none.

mod packages;
mod split;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use reckon_indexer::SymbolId;
use reckon_indexer::git::{self, Change, Removal};
use rustc_hash::FxHashMap;

use self::packages::Packages;
use super::{Calls, Frame, Role, Symptom, Work};
use crate::project::{Definition, FileText, Project};

/// Comparing versions is slow, so only this many files are: those nearest the failure.
const MAX_COMPARED_FILES: usize = 150;
const MAX_REMOVED_FILES: usize = 40;
/// Earlier commits are compared in so many of the nearest files that they touched.
const MAX_FILES_WITH_HISTORY: usize = 8;

#[derive(Default)]
pub(crate) struct Edits<'a> {
    pub(crate) all: Vec<Edit<'a>>,
    /// The positions in `all` of the edits inside each function.
    by_function: FxHashMap<SymbolId, Vec<usize>>,
    pub(crate) untracked: Vec<String>,
    /// How many changed files were not compared.
    pub(crate) skipped_files: usize,
}

pub(crate) struct Edit<'a> {
    pub(crate) path: String,
    pub(crate) role: Role,
    pub(crate) kind: EditKind,
    /// `None` for an untracked file.
    pub(crate) change: Option<&'a Change>,
    /// See [`Work::weight`]. An edit of weight 0 is history.
    pub(crate) weight: f32,
    /// The smallest symbol around it, in a file that is parsed.
    pub(crate) owner: Option<Definition>,
    pub(crate) new: Side,
    pub(crate) old: Side,
    /// Whether both sides hold nothing but comments and blank lines.
    pub(crate) is_comment: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum EditKind {
    Lines,
    /// The file changed, but it is binary, too large, or not in this clone.
    Unknown,
    Deleted,
    Renamed {
        from: String,
    },
    Untracked,
}

/// Some lines of one version of a file.
#[derive(Clone, Default)]
pub(crate) struct Side {
    pub(crate) file: Rc<FileText>,
    /// If there are none, this starts below the gap.
    pub(crate) lines: Range<u32>,
}

impl<'a> Edits<'a> {
    pub(super) fn collect(
        project: &Project,
        work: &Work<'a>,
        symptoms: &[Symptom],
        calls: &Calls,
        untracked: Vec<String>,
    ) -> Self {
        let mut edits = Self { untracked, ..Self::default() };
        if symptoms.is_empty() {
            return edits;
        }
        let mut packages = Packages::reached(project, calls);
        let in_hand: BTreeSet<&str> = work.in_hand().flat_map(Change::paths).collect();
        let paths = nearest_first(project, calls, work.changes.paths());
        let (own, history): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|it| in_hand.contains(it.path));

        let mut room = MAX_COMPARED_FILES;
        for file in &own {
            if room > 0 && packages.admit(file.path, file.nearness > 0.0) {
                room -= 1;
                edits.add_file(project, work, file.path, &work.edits(file.path));
            } else {
                edits.skipped_files += 1;
            }
        }
        let near =
            history.iter().filter(|it| it.nearness > 0.0 && !project.graph.is_test_code(it.path));
        for file in near.take(MAX_FILES_WITH_HISTORY) {
            edits.add_file(project, work, file.path, &work.changes.edits(file.path));
        }
        edits.add_removals(project, work, &mut packages);
        for path in edits.untracked.clone().into_iter().filter(|path| packages.admit(path, false)) {
            edits.all.push(Edit::of_file(project, &path, EditKind::Untracked, None, 1.0));
        }
        edits
    }

    /// The edits of the `own` changes in these files, and their removals, with no failure in mind.
    pub(crate) fn of_changes(
        project: &Project,
        work: &Work<'a>,
        own: &[&'a Change],
        paths: &[&str],
    ) -> Vec<Edit<'a>> {
        let is_own = |change: &Change| own.iter().any(|it| std::ptr::eq(*it, change));
        let mut edits = Self::default();
        for path in paths {
            edits.add_file(project, work, path, &work.changes.edits_while(path, is_own));
        }
        for &change in own {
            let removals = work.changes.removals(change);
            edits.all.extend(removals.map(|it| Edit::of_removal(project, work, change, &it)));
        }
        edits.all
    }

    /// How far the work in hand has changed anything but tests, comments and prose, from 0 to 1.
    pub(crate) fn product_weight(&self) -> f32 {
        let of_product = self.all.iter().filter(|edit| {
            !matches!(edit.role, Role::TestCode | Role::TestData | Role::Prose | Role::Workflow)
                && !edit.is_comment
                && edit.kind != EditKind::Untracked
                && (edit.role != Role::Data || !edit.old.lines.is_empty())
                && edit.owner.as_ref().is_none_or(|owner| !owner.is_test_code)
        });
        of_product.map(|edit| edit.weight).fold(0.0, f32::max)
    }

    /// The edits inside a function, the newest change's first.
    pub(crate) fn of_function(&self, symbol: SymbolId) -> impl Iterator<Item = &Edit<'a>> {
        self.by_function.get(&symbol).into_iter().flatten().map(|&position| &self.all[position])
    }

    fn add_file(&mut self, project: &Project, work: &Work, path: &str, found: &[git::Edit<'a>]) {
        for edit in found {
            let whole = Edit::of_file(
                project,
                path,
                EditKind::Unknown,
                Some(edit.change),
                work.weight(edit.change),
            );
            let parts = if edit.lines_known {
                split::by_symbol(project, &whole, edit)
            } else {
                vec![whole]
            };
            for part in parts {
                if let Some(function) = part.function() {
                    self.by_function.entry(function.id).or_default().push(self.all.len());
                }
                self.all.push(part);
            }
        }
    }

    fn add_removals(&mut self, project: &Project, work: &Work<'a>, packages: &mut Packages) {
        let removals = work
            .in_hand()
            .flat_map(|change| work.changes.removals(change).map(move |it| (change, it)));
        for (change, removal) in removals.take(MAX_REMOVED_FILES) {
            if packages.admit(removal.renamed_to.unwrap_or(removal.path), false) {
                self.all.push(Edit::of_removal(project, work, change, &removal));
            }
        }
    }
}

impl<'a> Edit<'a> {
    fn of_removal(project: &Project, work: &Work, change: &'a Change, removal: &Removal) -> Self {
        let (path, kind) = match removal.renamed_to {
            Some(path) => (path, EditKind::Renamed { from: removal.path.to_owned() }),
            None => (removal.path, EditKind::Deleted),
        };
        let mut edit = Self::of_file(project, path, kind, Some(change), work.weight(change));
        if edit.kind == EditKind::Deleted {
            let file = Rc::new(FileText::new(removal.old_text.to_string()));
            edit.old = Side { lines: 1..file.line_count() + 1, file };
        }
        edit
    }

    /// An edit of a file as a whole, with no lines.
    fn of_file(
        project: &Project,
        path: &str,
        kind: EditKind,
        change: Option<&'a Change>,
        weight: f32,
    ) -> Self {
        Self {
            path: path.to_owned(),
            role: Role::of(project, path),
            kind,
            change,
            weight,
            owner: None,
            new: Side { lines: 1..1, ..Side::default() },
            old: Side::default(),
            is_comment: false,
        }
    }

    /// The body of code that it lies in.
    pub(crate) fn function(&self) -> Option<&Definition> {
        self.owner.as_ref().filter(|owner| owner.kind.is_code())
    }

    /// The line to point at: its first that is not blank, or the last such line above a gap.
    pub(crate) fn line(&self) -> u32 {
        let Side { file, lines } = &self.new;
        let mut written = lines.clone().chain((1..lines.start).rev());
        written.find(|&line| !file.is_blank(line)).unwrap_or(1)
    }

    /// Whether the frame stands on one of its lines, or beside its gap.
    pub(crate) fn is_at(&self, frame: &Frame) -> bool {
        let lines = &self.new.lines;
        frame.path == self.path
            && (lines.contains(&frame.line)
                || (lines.is_empty() && [lines.start, self.line()].contains(&frame.line)))
    }

    /// The path by which other code may still know the file.
    pub(crate) fn known_path(&self) -> &str {
        match &self.kind {
            EditKind::Renamed { from } => from,
            _ => &self.path,
        }
    }
}

impl Side {
    pub(crate) fn text(&self) -> &str {
        self.file.lines(self.lines.start..=self.lines.end.saturating_sub(1))
    }

    /// With so many lines on each side.
    pub(crate) fn with_context(&self, count: u32) -> &str {
        self.file.lines(
            self.lines.start.saturating_sub(count)..=(self.lines.end + count).saturating_sub(1),
        )
    }
}

struct ChangedFile<'a> {
    path: &'a str,
    nearness: f32,
}

/// Among files that no failure reaches, those with uncommitted edits come first.
fn nearest_first<'a>(
    project: &Project,
    calls: &Calls,
    paths: Vec<&'a str>,
) -> Vec<ChangedFile<'a>> {
    let uncommitted: BTreeSet<_> = project.snapshot.uncommitted_paths().collect();
    let mut files = Vec::new();
    for path in paths {
        files.extend(
            project
                .graph
                .file(path)
                .map(|file| ChangedFile { path, nearness: calls.nearness(file) }),
        );
    }
    files.sort_by_key(|file| !uncommitted.contains(file.path));
    files.sort_by(|a, b| b.nearness.total_cmp(&a.nearness));
    files
}
