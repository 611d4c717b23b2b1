//! Gives a resolved place its context.

use reckon_indexer::SymbolId;
use reckon_indexer::git::Recent;
use reckon_resolver::Resolved;

use super::relations::{self, Implicated};
use crate::project::Project;
use crate::{Location, OmittedRelations, Reported};

/// How many commits a location lists.
pub(crate) const RECENT_COMMITS: usize = 3;

impl Location {
    /// With the relations of all of `symbols`, but not the history, which one walk finds for all locations.
    pub(crate) fn of_symbols(
        project: &Project,
        reported: Reported,
        resolved: &Resolved,
        symbols: &[SymbolId],
        implicated: &Implicated,
    ) -> Self {
        let Resolved { file, line, matched, owner, .. } = resolved;
        let tests = relations::tests(project, symbols, implicated);
        let callers = relations::callers(project, symbols, implicated);
        let last_line = line.or(owner.as_ref().map(|owner| owner.end_line)).unwrap_or(0);
        let dependencies = relations::dependencies(project, symbols, last_line, implicated);
        let package = project.resolver.package(file).map(|mut package| {
            package.name = package.name.map(|name| project.clean(&name));
            package
        });
        Self {
            reported,
            file: file.path().to_owned(),
            line: *line,
            matched: *matched,
            in_failure: false,
            package,
            owner: owner.clone().map(|owner| project.clean_owner(owner)),
            code_owners: project
                .resolver
                .code_owners(file)
                .iter()
                .map(|name| project.clean(name))
                .collect(),
            omitted: OmittedRelations {
                tests: tests.more,
                tests_cut: tests.cut,
                callers: callers.more,
                dependencies: dependencies.more,
            },
            tests: tests.first,
            callers: callers.first,
            dependencies: dependencies.first,
            recent: Vec::new(),
            recent_cut: None,
            snippet: line.and_then(|line| {
                let context = project.options.context;
                project.snippet(
                    file.path(),
                    line.saturating_sub(context)..=line.saturating_add(context),
                )
            }),
        }
    }

    /// Follows the callers and the dependencies as deep as the options say.
    pub(crate) fn deepen(&mut self, project: &Project) {
        let (depth, none) = (project.options.depth, Implicated::default());
        relations::deepen(&mut self.callers, depth, |id| relations::callers(project, &[id], &none));
        relations::deepen(&mut self.dependencies, depth, |id| {
            relations::dependencies(project, &[id], 0, &none)
        });
    }

    pub(crate) fn set_recent(&mut self, project: &Project, recent: &Recent) {
        self.recent = recent.commits.iter().map(|commit| project.clean_commit(commit)).collect();
        self.recent_cut = recent.cut;
    }
}
