//! Which files are searched for the failures' words.
//!
//! A small project is searched whole, so a function that no call leads to can still be found by its
//! words. In a large one the budget goes to the files that the failures reach, and to those whose
//! path is like the failing test's.

use std::rc::Rc;

use reckon_indexer::FileId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{FailureText, Field};
use crate::case::words::{Bag, Lexicon, part_keys};
use crate::case::{Calls, Symptom};
use crate::project::{Definition, FileText, Project, extension, file_stem, folder_of};
use crate::run::Run;

const MAX_BYTES: u64 = 800_000;
const MAX_FILES: usize = 120;
/// How many other tests show which words are usual in the failing tests' files.
const MAX_OTHER_TESTS: usize = 80;

pub(crate) struct SearchedFile {
    pub(crate) id: FileId,
    pub(crate) path: String,
    pub(crate) text: Rc<FileText>,
}

pub(super) fn choose(
    project: &Project,
    symptoms: &[Symptom],
    failures: &[FailureText],
    lexicon: &Lexicon,
    calls: &Calls,
) -> Vec<SearchedFile> {
    let opened = calls.files().into_iter().filter(|&file| calls.has_opened(file));
    let nearness: FxHashMap<String, f32> =
        opened.map(|file| (project.graph.path(file), calls.nearness(file))).collect();
    let extensions: FxHashSet<_> = nearness.keys().map(|path| extension(path)).collect();
    let subject = Subject::of(symptoms, failures);

    let mut ranked = Vec::new();
    // Thousands of files share a few names, such as `models.py`.
    let mut by_stem = FxHashMap::default();
    for file in project
        .snapshot
        .files
        .iter()
        .filter(|it| it.size > 0 && extensions.contains(extension(&it.path)))
    {
        let near = nearness.get(&file.path).map_or(0.0, |near| 0.1 + near.sqrt());
        let stem = file_stem(&file.path);
        let by_name = *by_stem.entry(stem).or_insert_with(|| subject.likeness(stem, lexicon));
        ranked.push((near + by_name + 0.01 * subject.shared_folders(&file.path) as f32, file));
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));

    let (mut files, mut room) = (Vec::new(), MAX_BYTES);
    for (_, file) in ranked {
        if files.len() >= MAX_FILES || room < MAX_BYTES / 100 {
            break;
        }
        let is_test_code = project.graph.is_test_code(&file.path);
        if file.size > room || (is_test_code && !nearness.contains_key(&file.path)) {
            continue;
        }
        let Some(id) = project.graph.file(&file.path) else { continue };
        // Test code is kept for the names that it holds, but its words are not counted.
        room -= if is_test_code { 0 } else { file.size };
        files.push(SearchedFile { id, path: file.path.clone(), text: project.text(&file.path) });
    }
    files
}

/// A spread of the tests that did not fail, from the files of those that did.
pub(super) fn other_tests(project: &Project, run: &Run, symptoms: &[Symptom]) -> Vec<Definition> {
    let failing: FxHashSet<_> = run.failing_tests().map(|test| test.id).collect();
    let mut files: Vec<_> =
        symptoms.iter().filter_map(|it| Some(it.test.as_ref()?.id.file())).collect();
    files.sort_unstable();
    files.dedup();
    let symbols = files.into_iter().flat_map(|file| project.graph.in_file(file));
    let tests: Vec<_> = symbols.filter(|it| it.is_test() && !failing.contains(&it.id)).collect();
    let stride = tests.len().div_ceil(MAX_OTHER_TESTS).max(1);
    tests.into_iter().step_by(stride).collect()
}

/// What the failing tests are about, going by their paths and titles.
struct Subject<'a> {
    folders: Vec<&'a str>,
    path_parts: FxHashSet<u64>,
    title: Bag,
}

impl<'a> Subject<'a> {
    fn of(symptoms: &'a [Symptom], failures: &[FailureText]) -> Self {
        let mut paths: Vec<_> = symptoms.iter().filter_map(Symptom::test_path).collect();
        paths.dedup();
        let titles =
            failures.iter().flat_map(|it| [it.terms(Field::Title), it.terms(Field::Suite)]);
        Self {
            folders: paths.iter().map(|path| folder_of(path)).collect(),
            path_parts: paths.iter().flat_map(|path| part_keys(file_stem(path))).collect(),
            title: Bag::new(titles.flat_map(Bag::terms).collect()),
        }
    }

    fn likeness(&self, stem: &str, lexicon: &Lexicon) -> f32 {
        let parts = part_keys(stem);
        let in_path = parts.iter().filter(|part| self.path_parts.contains(part)).count();
        let in_title = lexicon.find(stem).shared(&self.title).count().min(parts.len());
        (in_path as f32 + 0.4 * in_title as f32) / parts.len().max(1) as f32
    }

    fn shared_folders(&self, path: &str) -> usize {
        let counts = self.folders.iter().map(|folder| {
            folder.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count()
        });
        counts.max().unwrap_or(0)
    }
}
