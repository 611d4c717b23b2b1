//! One place or symbol with its context, without a log.

mod by_name;
mod query;

use std::ops::RangeInclusive;
use std::path::Path;

use reckon_indexer::git::Recent;
use reckon_indexer::{Index, Progress, SymbolId, SymbolKind, Workspace};
use reckon_resolver::{Owner, Reason, Reference, Resolved, Resolver, Scope};

use self::by_name::Named;
use self::query::Query;
use crate::project::{Definition, Project};
use crate::report::{self, Implicated, RECENT_COMMITS};
use crate::{
    DiagnoseError, Location, Options, Ownership, Reported, SCHEMA_VERSION, Status, Unresolved,
};

/// How many of the symbols in a file, a class or a range are listed and searched from.
const MAX_SYMBOLS: usize = 200;

/// Looks up `PATH:LINE[:COLUMN]`, `PATH:LINE-LINE`, a file, a symbol's name or identity, or a
/// test's id. A path may be relative to `dir`.
pub fn owner(
    dir: &Path,
    location: &str,
    options: &Options,
    progress: &dyn Progress,
) -> Result<Ownership, DiagnoseError> {
    let query =
        Query::parse(location).ok_or_else(|| DiagnoseError::NotALocation(location.to_owned()))?;
    let folder = dir.canonicalize().ok().map(|dir| dir.to_string_lossy().into_owned());
    let scope = folder.as_deref().map(Scope::Folder);
    let workspace = Workspace::open(dir, options.refresh)?;
    workspace.with_index(progress, |index| look_up(&workspace, index, query, scope, options))
}

/// What a query was found to mean.
struct Target {
    place: Resolved,
    /// The lines whose history is wanted, or else that of the whole file.
    lines: Option<RangeInclusive<u32>>,
    /// The symbols that a file, a class or a range holds.
    held: Vec<Definition>,
}

struct Miss {
    reason: Reason,
    candidates: Vec<String>,
}

fn look_up(
    workspace: &Workspace,
    index: &Index,
    query: Query,
    scope: Option<Scope>,
    options: &Options,
) -> Result<Ownership, DiagnoseError> {
    let (repo, snapshot) = (workspace.repo(), workspace.snapshot());
    let mut reference = query.reference();
    reference.scope = scope;
    let mut resolving = reckon_resolver::Options::default();
    // A name has no line to carry over from another commit.
    resolving.at = options.at.as_deref().filter(|_| reference.line.is_some());
    let resolver = Resolver::new(repo, snapshot, index, resolving, [reference])?;
    let project = Project::new(snapshot, &resolver, index, options);
    let reported = Reported {
        path: project.clean(reference.path),
        line: reference.line,
        column: reference.column,
        log_line: None,
        evidence: None,
    };
    let mut answer = Ownership {
        schema_version: SCHEMA_VERSION,
        status: Status::Unresolved,
        freshness: resolver.freshness(),
        location: None,
        symbols: Vec::new(),
        unresolved: None,
        is_about_name: false,
        notes: Vec::from_iter(report::unstored_note(&project, index)),
        root: repo.root().to_owned(),
    };
    let found = match (resolver.resolve(&reference), query) {
        (Ok(place), _) => Ok(Target::at(&project, place, query)),
        (Err(refusal), Query::Name(name)) if by_name::is_no_path(name, refusal.reason) => {
            answer.is_about_name = true;
            Target::named(&project, name, scope)
        }
        (Err(refusal), _) => Err(Miss { reason: refusal.reason, candidates: refusal.candidates }),
    };
    match found {
        Ok(target) => {
            let mut location = Location::of_symbols(
                &project,
                reported,
                &target.place,
                &target.symbols(),
                &Implicated::default(),
            );
            location.deepen(&project);
            location.set_recent(&project, &target.history(workspace));
            answer.symbols = target.held.iter().map(|symbol| project.owner(symbol)).collect();
            (answer.status, answer.location) = (Status::Resolved, Some(location));
        }
        Err(Miss { reason, candidates }) => {
            let candidates = candidates.iter().map(|it| project.clean(it)).collect();
            answer.unresolved = Some(Unresolved { reported, reason, candidates });
        }
    }
    project.verify()?;
    Ok(answer)
}

impl Target {
    fn at(project: &Project, mut place: Resolved, query: Query) -> Self {
        let in_file =
            project.graph.in_file(place.file.id()).filter(|it| it.kind != SymbolKind::File);
        let (lines, held) = match (query, place.line) {
            (Query::Range { start, end, .. }, Some(line)) => {
                let last = line.saturating_add(end - start);
                let touched = in_file.filter(|it| it.start_line <= last && it.end_line >= line);
                let is_around = |it: &Definition| it.holds(line) && it.holds(last);
                let (around, held): (Vec<_>, Vec<_>) = touched.partition(is_around);
                place.owner = around.last().map(|symbol| Owner::from(&**symbol));
                (Some(line..=last), held)
            }
            (_, Some(_)) => {
                let symbol = place.owner.as_ref().filter(|owner| owner.kind != SymbolKind::File);
                (symbol.map(|it| it.start_line..=it.end_line), Vec::new())
            }
            (_, None) => (None, in_file.collect()),
        };
        Self { place, lines, held: held.into_iter().take(MAX_SYMBOLS).collect() }
    }

    fn named(project: &Project, name: &str, scope: Option<Scope>) -> Result<Self, Miss> {
        let symbol = match by_name::find(project, name, scope) {
            Named::One(symbol) => symbol,
            Named::Several(candidates) => {
                return Err(Miss { reason: Reason::Ambiguous, candidates });
            }
            Named::Nearest(candidates) => {
                return Err(Miss { reason: Reason::NotFound, candidates });
            }
        };
        let mut reference = Reference::new(symbol.path());
        reference.line = Some(symbol.name_line);
        let mut place = (project.resolver.resolve(&reference))
            .map_err(|refusal| Miss { reason: refusal.reason, candidates: refusal.candidates })?;
        place.owner = Some(Owner::from(&*symbol));
        let held = symbol.descendants().filter(|_| !symbol.kind.is_code()).take(MAX_SYMBOLS);
        Ok(Self { place, lines: Some(symbol.start_line..=symbol.end_line), held: held.collect() })
    }

    fn symbols(&self) -> Vec<SymbolId> {
        self.place.owner.iter().map(|it| it.id).chain(self.held.iter().map(|it| it.id)).collect()
    }

    fn history(&self, workspace: &Workspace) -> Recent {
        let (repo, snapshot, path) =
            (workspace.repo(), workspace.snapshot(), self.place.file.path());
        (self.lines.clone())
            .and_then(|lines| repo.line_history(snapshot, path, lines, RECENT_COMMITS))
            .or_else(|| repo.recent_commits(snapshot, &[path], RECENT_COMMITS).pop())
            .unwrap_or_default()
    }
}
