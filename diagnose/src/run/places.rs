//! Resolves every location of a log once, and ranks them.

use std::cmp::Reverse;

use reckon_compress::log::{Analysis, Failure, Folder, Log, Mention};
use reckon_resolver::{Match, Reason, Reference, Refusal, Resolved, Scope};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::project::{Definition, Project};

/// The distinct places of a log, and what was refused.
pub(crate) struct Places<'a> {
    /// In the order in which they were met.
    pub(crate) places: Vec<Place<'a>>,
    /// For each failure, its frames in the project, innermost first.
    pub(crate) traces: Vec<Vec<usize>>,
    /// The first refusals, up to the limit: the project's own before external ones.
    pub(crate) refused: Vec<(&'a Mention, Refusal)>,
    /// How many distinct references were refused as external.
    pub(crate) external_count: usize,
    /// How many were refused for another reason.
    pub(crate) doubtful_count: usize,
}

/// One line of one tracked file.
pub(crate) struct Place<'a> {
    pub(crate) resolved: Resolved,
    /// Its most telling mention.
    pub(crate) mention: &'a Mention,
    role: Role,
    failure_count: u32,
}

/// What a place is to the log. The most telling sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// This far from the point of a failure.
    Frame(usize),
    Output,
    Warning,
}

/// Every reference of a log, for the resolver to learn checkout roots from.
pub(crate) fn references(analysis: &Analysis) -> impl Iterator<Item = Reference<'_>> {
    let frames = analysis
        .failures
        .iter()
        .flat_map(|failure| failure.frames.iter().map(move |it| reference(it, Some(failure))));
    frames.chain(analysis.mentions.iter().map(|mention| reference(mention, None)))
}

pub(crate) fn scope(folder: &Folder) -> Scope<'_> {
    match folder {
        Folder::Path(path) => Scope::Folder(path),
        Folder::GoPackage(path) => Scope::GoPackage(path),
        Folder::Workspace(name) => Scope::Workspace(name),
    }
}

impl<'a> Places<'a> {
    pub(crate) fn of(project: &Project, log: &Log, analysis: &'a Analysis) -> Self {
        let mut collector = Collector::new(project, log);
        let traces =
            analysis.failures.iter().map(|failure| collector.add_failure(failure)).collect();
        let (warnings, output): (Vec<_>, Vec<_>) =
            analysis.mentions.iter().partition(|it| it.is_warning);
        for mention in output.into_iter().chain(warnings) {
            let role = if mention.is_warning { Role::Warning } else { Role::Output };
            collector.add(mention, None, role);
        }
        let Collector { places, mut doubtful, external, .. } = collector;
        doubtful.first.extend(external.first);
        doubtful.first.truncate(project.options.limit);
        Self {
            places,
            traces,
            refused: doubtful.first,
            external_count: external.count,
            doubtful_count: doubtful.count,
        }
    }

    /// The most telling first: by depth, then by how many failures pass through.
    pub(crate) fn ranked(&self) -> Vec<&Place<'a>> {
        let mut ranked: Vec<_> = self.places.iter().collect();
        ranked.sort_by_key(|place| (place.role, Reverse(place.failure_count)));
        ranked
    }

    pub(crate) fn trace(&self, failure: usize) -> impl Iterator<Item = &Place<'a>> {
        self.traces[failure].iter().map(|&place| &self.places[place])
    }
}

impl Place<'_> {
    pub(crate) fn owner(&self, project: &Project) -> Option<Definition> {
        project.graph.get(self.resolved.owner.as_ref()?.id)
    }

    /// The column of a compiled file is not its source's.
    pub(crate) fn column(&self) -> Option<u32> {
        self.mention.frame.column.filter(|_| self.resolved.matched != Match::SourceMap)
    }

    pub(crate) fn in_failure(&self) -> bool {
        matches!(self.role, Role::Frame(_))
    }

    pub(crate) fn is_warning(&self) -> bool {
        self.role == Role::Warning
    }
}

fn reference<'a>(mention: &'a Mention, failure: Option<&'a Failure>) -> Reference<'a> {
    let folder = mention.folder.as_ref().or(failure.and_then(|failure| failure.folder.as_ref()));
    let frame = &mention.frame;
    let mut reference = Reference::new(&frame.path);
    (reference.line, reference.column) = (frame.line, frame.column);
    (reference.scope, reference.jvm_package) = (folder.map(scope), frame.package.as_deref());
    reference
}

fn last_word(path: &str) -> &str {
    path.rsplit([' ', '/', '\\']).next().unwrap_or(path)
}

struct Collector<'a, 'p> {
    project: &'p Project<'p>,
    log: &'p Log,
    /// The tracked paths that hold a space, which a log line does not delimit, by their [`last_word`].
    spaced_paths: FxHashMap<&'p str, Vec<&'p str>>,
    answers: FxHashMap<Reference<'a>, Option<usize>>,
    by_line: FxHashMap<(reckon_indexer::FileId, Option<u32>), usize>,
    places: Vec<Place<'a>>,
    doubtful: Refusals<'a>,
    external: Refusals<'a>,
}

#[derive(Default)]
struct Refusals<'a> {
    first: Vec<(&'a Mention, Refusal)>,
    count: usize,
}

impl<'a, 'p> Collector<'a, 'p> {
    fn new(project: &'p Project<'p>, log: &'p Log) -> Self {
        let paths = project.snapshot.files.iter().map(|file| file.path.as_str());
        let mut spaced_paths = FxHashMap::<_, Vec<_>>::default();
        for path in paths.filter(|path| path.contains(' ')) {
            spaced_paths.entry(last_word(path)).or_default().push(path);
        }
        Self {
            project,
            log,
            spaced_paths,
            answers: FxHashMap::default(),
            by_line: FxHashMap::default(),
            places: Vec::new(),
            doubtful: Refusals::default(),
            external: Refusals::default(),
        }
    }

    fn add_failure(&mut self, failure: &'a Failure) -> Vec<usize> {
        let (mut trace, mut seen) = (Vec::new(), FxHashSet::default());
        for mention in &failure.frames {
            let place = self.add(mention, Some(failure), Role::Frame(trace.len()));
            trace.extend(place.filter(|&place| seen.insert(place)));
        }
        trace.iter().for_each(|&place| self.places[place].failure_count += 1);
        // By depth alone, the test's own line would come last in a deep stack and miss the limit.
        if let Some(&outermost) = trace.last().filter(|_| failure.test.is_some()) {
            let role = &mut self.places[outermost].role;
            *role = (*role).min(Role::Frame(2));
        }
        trace
    }

    fn add(
        &mut self,
        mention: &'a Mention,
        failure: Option<&'a Failure>,
        role: Role,
    ) -> Option<usize> {
        let reference = reference(mention, failure);
        let answer = match self.answers.get(&reference) {
            Some(&answer) => answer,
            None => {
                let answer = self.add_new(mention, &reference, role);
                *self.answers.entry(reference).or_insert(answer)
            }
        };
        let place = &mut self.places[answer?];
        if role < place.role {
            (place.role, place.mention) = (role, mention);
        }
        answer
    }

    fn add_new(
        &mut self,
        mention: &'a Mention,
        reference: &Reference,
        role: Role,
    ) -> Option<usize> {
        match self.resolve(mention, reference) {
            Ok(resolved) => Some(
                *self.by_line.entry((resolved.file.id(), resolved.line)).or_insert_with(|| {
                    self.places.push(Place { resolved, mention, role, failure_count: 0 });
                    self.places.len() - 1
                }),
            ),
            Err(refusal) => {
                let refusals = if refusal.reason == Reason::External {
                    &mut self.external
                } else {
                    &mut self.doubtful
                };
                refusals.count += 1;
                if refusals.first.len() < self.project.options.limit {
                    refusals.first.push((mention, refusal));
                }
                None
            }
        }
    }

    fn resolve(&self, mention: &Mention, reference: &Reference) -> Result<Resolved, Refusal> {
        let path = self.whole_path(mention).unwrap_or(reference.path);
        let mut respelled = *reference;
        respelled.path = path;
        self.project.resolver.resolve(&respelled)
    }

    /// In `unit tests/a.py:1` the path seems to start after the space. The repository knows better.
    fn whole_path(&self, mention: &Mention) -> Option<&'p str> {
        let namesakes = self.spaced_paths.get(last_word(&mention.frame.path))?;
        if mention.frame.package.is_some() {
            return None;
        }
        let printed = mention.frame.path.replace('\\', "/");
        let ends_so =
            |path: &&str| path.strip_suffix(&printed).is_some_and(|start| start.ends_with(' '));
        let mut candidates = namesakes.iter().copied().filter(ends_so).peekable();
        candidates.peek()?;
        let line = self.log.evidence(mention, true).replace('\\', "/");
        // The log may leave out leading folders, but not a part of one.
        let shown = |path: &'p str| {
            &path[path[..path.len() - printed.len()].rfind('/').map_or(0, |slash| slash + 1)..]
        };
        candidates.map(shown).filter(|path| line.contains(path)).max_by_key(|path| path.len())
    }
}
