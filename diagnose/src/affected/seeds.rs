//! The symbols that a change touches directly.

use std::collections::BTreeSet;

use reckon_indexer::git::Repo;
use reckon_indexer::{SymbolId, SymbolKind};

use super::mentions::{self, Mention, Wanted};
use crate::case::{Edit, EditKind, Role, declared_by, heads_above};
use crate::project::{Definition, Project, extension, file_name, file_stem, folder_of};

/// The weights of code that names what changed, and of code that only shares its file or folder.
const NAMES_IT: f32 = 0.8;
const NEAR_IT: f32 = 0.15;
/// A shorter name in lower case means the same thing only in its own folder, or where it is imported.
const DISTINCT_BYTES: usize = 8;
const NEAR_LINES: u32 = 4;
/// Files that stand for their folder.
const FOLDER_STEMS: [&str; 3] = ["__init__", "index", "mod"];

/// A symbol from which the search for tests starts.
pub(super) struct Seed {
    pub(super) symbol: SymbolId,
    pub(super) weight: f32,
    /// What ties it to the change. It follows the symbol's name, as in `total, which changed`.
    pub(super) tie: String,
    /// The edited lines, old and new. A test that shares their words is likelier to run them.
    pub(super) edited_text: String,
    /// The lines around them, which say when they run.
    pub(super) near_text: String,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) symbols: Vec<Seed>,
    /// The changed files whose effect cannot be followed.
    pub(super) opaque: BTreeSet<String>,
}

pub(super) struct Seeds<'a> {
    project: &'a Project<'a>,
    found: Found,
    wanted: Vec<Wanted>,
    /// One for each of `wanted`.
    purposes: Vec<Purpose>,
    /// The data files that are opaque unless some code names them.
    unread: BTreeSet<String>,
}

/// Why a name is sought.
struct Purpose {
    sort: Sort,
    /// The changed file.
    path: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    /// A constant, a field, or a function that is gone or has another signature.
    Declaration,
    /// A file of code, whose top level runs when it is imported.
    Module,
    /// The file of a declaration. Where it is imported, even a short name means that declaration.
    Home,
    DataFile,
    /// Code may read all the files of a folder without naming any.
    DataFolder,
}

impl<'a> Seeds<'a> {
    pub(super) fn new(project: &'a Project<'a>) -> Self {
        let (found, wanted, purposes, unread) = Default::default();
        Self { project, found, wanted, purposes, unread }
    }

    pub(super) fn add_edit(&mut self, edit: &Edit) {
        match (&edit.owner, &edit.kind) {
            _ if edit.is_comment => {}
            _ if !edit.role.is_code() => self.add_other_file(edit.known_path(), edit.role),
            (Some(owner), _) => {
                let names = declared_by(edit);
                let is_explained = !names.is_empty() && !owner.kind.is_code();
                let seed = Seed {
                    symbol: owner.id,
                    weight: if is_explained { NEAR_IT } else { 1.0 },
                    tie: "which changed".to_owned(),
                    edited_text: [edit.old.text(), edit.new.text()].concat(),
                    near_text: near_text(edit, owner),
                };
                self.found.symbols.push(seed);
                for name in names.iter().filter(|name| name.is_gone || !owner.kind.is_code()) {
                    self.want(&name.text, Sort::Declaration, &edit.path);
                    self.want(module_name(&edit.path), Sort::Home, &edit.path);
                }
                if owner.kind == SymbolKind::File {
                    self.want_module(&edit.path);
                }
            }
            (None, EditKind::Deleted | EditKind::Renamed { .. }) => {
                for name in declared_by(edit) {
                    self.want(&name.text, Sort::Declaration, edit.known_path());
                }
                self.want_module(edit.known_path());
                self.add_symbols(&edit.path, NEAR_IT);
            }
            (None, _) => self.add_file(&edit.path),
        }
    }

    /// Takes all of a file as changed.
    pub(super) fn add_file(&mut self, path: &str) {
        let role = Role::of(self.project, path);
        if !role.is_code() {
            self.add_other_file(path, role);
        } else if self.add_symbols(path, 1.0) {
            self.want_module(path);
        } else {
            self.found.opaque.insert(path.to_owned());
        }
    }

    /// Searches the source, once, for all the names that the edits led to.
    pub(super) fn finish(mut self, repo: &Repo) -> Found {
        let mentions = match self.wanted.is_empty() {
            true => Vec::new(),
            false => mentions::find(repo, self.project.snapshot, &self.wanted),
        };
        let imports = mentions.iter().filter(|it| it.is_import);
        let importers: BTreeSet<_> =
            imports.map(|it| (self.purposes[it.wanted].path.as_str(), it.path)).collect();
        for mention in &mentions {
            let changed = self.purposes[mention.wanted].path.as_str();
            let is_imported = importers.contains(&(changed, mention.path));
            if let Some(seed) = self.seed_at(mention, is_imported) {
                self.unread.remove(changed);
                self.found.symbols.push(seed);
            }
        }
        self.found.opaque.append(&mut self.unread);
        self.found
    }

    fn seed_at(&self, mention: &Mention, is_imported: bool) -> Option<Seed> {
        let (name, Purpose { sort, path }) =
            (&self.wanted[mention.wanted].text, &self.purposes[mention.wanted]);
        let is_distinct = name.len() >= DISTINCT_BYTES || name.contains(char::is_uppercase);
        let is_meant = is_distinct || is_imported || folder_of(path) == folder_of(mention.path);
        let (weight, tie) = match sort {
            Sort::Declaration if is_meant && mention.is_import => {
                (NEAR_IT, format!("which imports `{name}`"))
            }
            Sort::Declaration if is_meant => (NAMES_IT, format!("which uses `{name}`")),
            Sort::Module if mention.is_import => (NEAR_IT, format!("which imports {path}")),
            Sort::DataFile => (NAMES_IT, format!("which names {path}")),
            Sort::DataFolder if mention.is_in_path => {
                (NEAR_IT, format!("which names the folder of {path}"))
            }
            _ => return None,
        };
        let graph = &self.project.graph;
        let owner = graph.owner(graph.file(mention.path)?, mention.line)?;
        // The line that declares a name is no use of it.
        let is_own = mention.path == path && !owner.kind.is_code();
        (!is_own).then(|| Seed {
            symbol: owner.id,
            weight,
            tie,
            edited_text: name.clone(),
            near_text: String::new(),
        })
    }

    fn add_other_file(&mut self, path: &str, role: Role) {
        match role {
            Role::Workflow => {}
            Role::Prose => self.want(file_name(path), Sort::DataFile, path),
            Role::Data | Role::TestData if !self.add_owner_of_snapshot(path) => {
                self.want(file_name(path), Sort::DataFile, path);
                self.want(file_name(folder_of(path)), Sort::DataFolder, path);
                self.unread.insert(path.to_owned());
            }
            Role::Data | Role::TestData => {}
            _ => drop(self.found.opaque.insert(path.to_owned())),
        }
    }

    /// A snapshot lies in a folder beside its tests, and is named after their file.
    fn add_owner_of_snapshot(&mut self, path: &str) -> bool {
        let mut files = self.project.graph.test_files().iter();
        let owner = files.find(|file| {
            folder_of(&file.path) == folder_of(folder_of(path))
                && file_name(folder_of(path)).contains("snapshot")
                && file_stem(&file.path) == file_stem(path)
        });
        self.found.symbols.extend(owner.map(|file| Seed {
            symbol: file.id.top_level(),
            weight: 1.0,
            tie: format!("whose snapshot is {path}"),
            edited_text: String::new(),
            near_text: String::new(),
        }));
        owner.is_some()
    }

    /// False if the file has none, because it is not parsed.
    fn add_symbols(&mut self, path: &str, weight: f32) -> bool {
        let graph = &self.project.graph;
        let count = self.found.symbols.len();
        let seed = |symbol: Definition| Seed {
            symbol: symbol.id,
            weight: if symbol.kind.is_code() { weight } else { weight * NEAR_IT },
            tie: format!("in {path}"),
            edited_text: String::new(),
            near_text: String::new(),
        };
        self.found
            .symbols
            .extend(graph.file(path).into_iter().flat_map(|it| graph.in_file(it)).map(seed));
        self.found.symbols.len() > count
    }

    fn want_module(&mut self, path: &str) {
        self.want(module_name(path), Sort::Module, path);
    }

    fn want(&mut self, name: &str, sort: Sort, path: &str) {
        let mut known = self.wanted.iter().zip(&self.purposes);
        if name.is_empty()
            || known.any(|(it, why)| it.text == name && why.sort == sort && why.path == path)
        {
            return;
        }
        let is_code = matches!(sort, Sort::Declaration | Sort::Module | Sort::Home);
        let extension = is_code.then(|| extension(path).to_owned());
        self.wanted.push(Wanted { text: name.to_owned(), extension });
        self.purposes.push(Purpose { sort, path: path.to_owned() });
    }
}

/// The name by which a file is imported.
fn module_name(path: &str) -> &str {
    let stem = file_stem(path);
    if FOLDER_STEMS.contains(&stem) { file_name(folder_of(path)) } else { stem }
}

/// The lines that open the blocks around the edit, and its neighbours.
fn near_text(edit: &Edit, owner: &Definition) -> String {
    let text = &edit.new.file;
    let heads = heads_above(text, edit.line()).take_while(|&line| line > owner.name_line);
    heads.map(|line| text.line(line)).chain([edit.new.with_context(NEAR_LINES)]).collect()
}
