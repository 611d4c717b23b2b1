//! What the log says, in the repository's terms, and the lists of a diagnosis that follow from it.

use reckon_compress::log::{self, Analysis, Log, Mention, TestId};
use reckon_resolver::Resolved;
use rustc_hash::FxHashSet;

use crate::failing::{self, FoundTest};
use crate::places::{Place, Places};
use crate::project::{Project, shorten};
use crate::relations::Implicated;
use crate::{FailingTest, Failure, Location, Omitted, Reported, Unresolved};

/// Beyond the limit, no more failures than this have their test looked up.
const MAX_EXAMINED_FAILURES: usize = 500;
const MAX_MESSAGE_CHARS: usize = 600;
const MAX_NAME_CHARS: usize = 300;

pub(crate) struct Findings<'a> {
    project: &'a Project<'a>,
    pub(crate) log: &'a Log,
    pub(crate) analysis: &'a Analysis,
    pub(crate) places: Places<'a>,
    /// The test of each of the first failures.
    pub(crate) tests: Vec<FoundTest>,
    /// The first failure of each failing test.
    distinct_tests: Vec<usize>,
    /// The failures that have no frame in the project, once for each test file.
    frameless: Vec<usize>,
}

/// Why a location is listed.
enum Listing<'a> {
    Place(&'a Place<'a>),
    /// All that the log tells of this failure is its test's file.
    TestFile(usize, &'a Resolved),
}

impl<'a> Findings<'a> {
    pub(crate) fn new(project: &'a Project<'a>, log: &'a Log, analysis: &'a Analysis) -> Self {
        let places = Places::of(project, log, analysis);
        let examined = analysis
            .failures
            .iter()
            .enumerate()
            .take(project.options.limit.max(MAX_EXAMINED_FAILURES));
        let tests: Vec<FoundTest> = examined
            .map(|(number, failure)| {
                failing::find(project, failure, &places.trace(number).collect::<Vec<_>>())
            })
            .collect();

        let mut seen = FxHashSet::default();
        let mut is_new_test = |number: usize, test: &'a TestId| {
            let found = tests.get(number);
            let name = found.map_or(&*test.name, |found| found.name(test)).to_owned();
            match found.and_then(|found| found.symbol.as_ref().zip(found.path())) {
                Some((symbol, path)) => seen.insert((name, Ok((symbol.id, path.to_owned())))),
                None => seen.insert((name, Err((&test.suite, &test.file, &test.package)))),
            }
        };
        let failures = analysis.failures.iter().enumerate();
        let distinct_tests = failures
            .filter(|(number, failure)| {
                failure.test.as_ref().is_some_and(|test| is_new_test(*number, test))
            })
            .map(|(number, _)| number)
            .collect();

        let mut files: FxHashSet<_> =
            places.places.iter().map(|place| place.resolved.file.id()).collect();
        let frameless = (0..tests.len())
            .filter(|&number| places.traces[number].is_empty())
            .filter(|&number| {
                tests[number].printed_file.as_ref().is_some_and(|it| files.insert(it.file.id()))
            })
            .collect();
        Self { project, log, analysis, places, tests, distinct_tests, frameless }
    }

    pub(crate) fn has_location(&self) -> bool {
        self.location_count() > 0
    }

    pub(crate) fn location_paths(&self) -> Vec<String> {
        self.listings().iter().map(|listing| listing.resolved().file.path().to_owned()).collect()
    }

    /// The locations within the limit, in the order of [`Self::location_paths`].
    pub(crate) fn locations(&self) -> Vec<Location> {
        let frames = self.places.places.iter().filter(|place| place.in_failure());
        let owners = frames.filter_map(|place| Some(place.resolved.owner.as_ref()?.id));
        let tests = self.tests.iter().filter_map(|test| Some(test.symbol.as_ref()?.id));
        let implicated: Implicated = owners.chain(tests).collect();
        let describe = |listing: &Listing| {
            let (reported, in_failure) = match *listing {
                Listing::Place(place) => (self.reported(place.mention), place.in_failure()),
                Listing::TestFile(failure, _) => {
                    (self.reported_test_file(&self.analysis.failures[failure]), true)
                }
            };
            Location {
                in_failure,
                ..Location::new(self.project, reported, listing.resolved(), &implicated)
            }
        };
        self.listings().iter().map(describe).collect()
    }

    pub(crate) fn failures(&self) -> Vec<Failure> {
        let describe = |(number, (failure, test)): (usize, (&log::Failure, &FoundTest))| {
            let place = self.places.trace(number).next();
            let test_line = || test.own_symbol().map(|symbol| symbol.name_line);
            Failure {
                kind: failure.kind,
                name: failure.test.as_ref().map(|test| self.show(&full_name(test), MAX_NAME_CHARS)),
                message: self.show(&failure.message, MAX_MESSAGE_CHARS),
                file: place
                    .map(|place| place.resolved.file.path())
                    .or(test.path())
                    .map(str::to_owned),
                line: place.map_or_else(test_line, |place| place.resolved.line),
                column: place.and_then(|place| place.mention.frame.column),
                log_line: failure.first_line,
            }
        };
        let failures = self.analysis.failures.iter().zip(&self.tests);
        failures.enumerate().take(self.limit()).map(describe).collect()
    }

    pub(crate) fn failing_tests(&self) -> Vec<FailingTest> {
        let describe = |&number: &usize| {
            let (test, found) =
                (self.analysis.failures[number].test.as_ref()?, self.tests.get(number)?);
            Some(FailingTest {
                name: self.show(found.name(test), MAX_NAME_CHARS),
                file: found.path().map(str::to_owned),
                owner: found.own_symbol().map(|symbol| self.project.owner(symbol)),
            })
        };
        self.distinct_tests.iter().take(self.limit()).filter_map(describe).collect()
    }

    pub(crate) fn unresolved(&self) -> Vec<Unresolved> {
        let refused = self.places.refused.iter();
        refused
            .map(|(mention, refusal)| Unresolved {
                reported: self.reported(mention),
                reason: refusal.reason,
                candidates: refusal.candidates.clone(),
            })
            .collect()
    }

    pub(crate) fn omitted(&self) -> Omitted {
        let listed_tests =
            self.distinct_tests.iter().take(self.limit()).filter(|&&it| it < self.tests.len());
        Omitted {
            suspects: 0,
            failures: self.analysis.failures.len().saturating_sub(self.limit()),
            failing_tests: self.distinct_tests.len() - listed_tests.count(),
            locations: self.location_count().saturating_sub(self.limit()),
            unresolved: self.places.doubtful_count + self.places.external_count
                - self.places.refused.len(),
        }
    }

    /// External frames do not count: they were mapped as far as they can be.
    pub(crate) fn exceeds_limit(&self) -> bool {
        let counts =
            [self.analysis.failures.len(), self.location_count(), self.places.doubtful_count];
        counts.iter().any(|&count| count > self.limit())
    }

    fn limit(&self) -> usize {
        self.project.options.limit
    }

    fn location_count(&self) -> usize {
        self.places.places.len() + self.frameless.len()
    }

    fn listings(&self) -> Vec<Listing<'_>> {
        let ranked = self.places.ranked();
        let (frames, others) = ranked.split_at(ranked.partition_point(|place| place.in_failure()));
        let files = self
            .frameless
            .iter()
            .filter_map(|&it| Some(Listing::TestFile(it, self.tests[it].printed_file.as_ref()?)));
        let frames = frames.iter().map(|place| Listing::Place(place));
        frames
            .chain(files)
            .chain(others.iter().map(|place| Listing::Place(place)))
            .take(self.limit())
            .collect()
    }

    fn reported(&self, mention: &Mention) -> Reported {
        Reported {
            path: self.project.clean(&mention.frame.path),
            line: mention.frame.line,
            column: mention.frame.column,
            log_line: Some(mention.log_line),
            evidence: Some(self.log.evidence(mention, self.project.options.redact)),
        }
    }

    fn reported_test_file(&self, failure: &log::Failure) -> Reported {
        let path = failure.test.as_ref().and_then(|test| test.file.as_deref()).unwrap_or_default();
        let first_line = self.log.lines(failure.first_line..=failure.first_line).next();
        Reported {
            path: self.project.clean(path),
            line: None,
            column: None,
            log_line: Some(failure.first_line),
            evidence: first_line.map(|line| self.show(line.trim(), MAX_NAME_CHARS)),
        }
    }

    fn show(&self, text: &str, max_chars: usize) -> String {
        shorten(&self.project.clean(text), max_chars)
    }
}

impl Listing<'_> {
    fn resolved(&self) -> &Resolved {
        match self {
            Self::Place(place) => &place.resolved,
            Self::TestFile(_, file) => file,
        }
    }
}

fn full_name(test: &TestId) -> String {
    let name =
        test.suite.iter().chain([&test.name]).map(String::as_str).collect::<Vec<_>>().join(" > ");
    match &test.case {
        Some(case) if case.starts_with(['[', '(']) => format!("{name}{case}"),
        Some(case) => format!("{name} [{case}]"),
        None => name,
    }
}
