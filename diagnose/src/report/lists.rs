//! The lists of a diagnosis that follow from the run alone: failures, tests, locations, refusals.

use reckon_compress::log::compare::{State, fingerprint};
use reckon_compress::log::{self, Mention, TestId};
use reckon_indexer::SymbolId;
use reckon_resolver::Resolved;
use rustc_hash::FxHashSet;

use super::relations::Implicated;
use crate::project::{Project, shorten};
use crate::run::{Place, Run, RunFailure};
use crate::{FailingTest, Failure, Fixed, Location, Omitted, Reported, Standing, Unresolved};

const MAX_MESSAGE_CHARS: usize = 1_200;
const MAX_NAME_CHARS: usize = 300;

pub(crate) struct Lists<'a> {
    project: &'a Project<'a>,
    run: &'a Run<'a>,
    /// The first failure of each failing test.
    distinct_tests: Vec<&'a RunFailure<'a>>,
    /// Every location, the most telling first.
    listings: Vec<Listing<'a>>,
}

/// Why a location is listed.
enum Listing<'a> {
    Place(&'a Place<'a>),
    /// All that the log tells of this failure is its test's file.
    TestFile(&'a log::Failure, &'a Resolved),
}

/// What makes two failing tests the same.
#[derive(PartialEq, Eq, Hash)]
enum TestKey<'a> {
    /// An inherited test has one symbol, but runs once for each file that inherits it.
    Found {
        name: &'a str,
        symbol: SymbolId,
        path: &'a str,
    },
    Printed {
        name: &'a str,
        suite: &'a [String],
        file: Option<&'a str>,
        package: Option<&'a str>,
    },
}

impl<'a> Lists<'a> {
    pub(crate) fn new(project: &'a Project<'a>, run: &'a Run<'a>) -> Self {
        let mut seen = FxHashSet::default();
        let mut distinct_tests: Vec<_> = run.failures.iter().collect();
        distinct_tests.sort_by_key(|failure| failure.is_old());
        distinct_tests.retain(|failure| TestKey::of(failure).is_some_and(|key| seen.insert(key)));
        Self { project, run, distinct_tests, listings: listings(run) }
    }

    pub(super) fn has_location(&self) -> bool {
        !self.listings.is_empty()
    }

    /// The files of the locations within the limit.
    pub(crate) fn location_paths(&self) -> Vec<String> {
        let listed = self.listings.iter().take(self.limit());
        listed.map(|listing| listing.resolved().file.path().to_owned()).collect()
    }

    /// The locations within the limit, in the order of [`Self::location_paths`].
    pub(crate) fn locations(&self, with_relations: bool) -> Vec<Location> {
        let frames = self.run.places.places.iter().filter(|place| place.in_failure());
        let owners = frames.filter_map(|place| Some(place.resolved.owner.as_ref()?.id));
        let implicated: Implicated =
            owners.chain(self.run.failing_tests().map(|it| it.id)).collect();
        let listings = self.listings.iter().take(self.limit());
        listings.map(|it| self.location(it, with_relations, &implicated)).collect()
    }

    /// The first failures of `order`, with their causes numbered as they appear in it.
    pub(super) fn failures(&self, order: &[&RunFailure]) -> Vec<Failure> {
        let mut causes = Vec::new();
        let mut failures = Vec::new();
        for failure in order.iter().take(self.limit()) {
            let known = causes.iter().position(|&cause| cause == failure.cause);
            let position = known.unwrap_or(causes.len());
            causes.extend(known.is_none().then_some(failure.cause));
            failures.push(self.failure(failure, position as u32 + 1));
        }
        failures
    }

    pub(super) fn failing_tests(&self) -> Vec<FailingTest> {
        self.distinct_tests
            .iter()
            .take(self.limit())
            .filter_map(|it| self.failing_test(it))
            .collect()
    }

    pub(super) fn flaky_tests(&self) -> Vec<String> {
        let flaky = self.run.analysis.flaky_tests.iter().take(self.limit());
        flaky.map(|test| self.show(&full_name(test), MAX_NAME_CHARS)).collect()
    }

    pub(super) fn standing(&self) -> Option<Standing> {
        self.run.comparison.as_ref().map(|comparison| Standing {
            new: comparison.count(State::New),
            known: comparison.count(State::Known),
            flaky: comparison.count(State::Flaky),
            fixed: comparison.fixed.len(),
            not_run: comparison.not_run,
            doubt: comparison.doubt,
        })
    }

    pub(super) fn fixed(&self, baseline: &log::Analysis) -> Vec<Fixed> {
        let positions = self.run.comparison.iter().flat_map(|it| &it.fixed).take(self.limit());
        let fixed = |failure: &log::Failure| {
            let name = printed_test(failure).map_or_else(|| failure.message.clone(), full_name);
            let name = self.show(&name, MAX_NAME_CHARS).lines().take(1).collect();
            Fixed { name, fingerprint: fingerprint(failure) }
        };
        positions.map(|&position| fixed(&baseline.failures[position])).collect()
    }

    pub(super) fn unresolved(&self) -> Vec<Unresolved> {
        let refused = self.run.places.refused.iter();
        refused
            .map(|(mention, refusal)| Unresolved {
                reported: self.reported(mention),
                reason: refusal.reason,
                candidates: refusal.candidates.clone(),
            })
            .collect()
    }

    pub(super) fn omitted(&self) -> Omitted {
        let places = &self.run.places;
        let listed_tests =
            self.distinct_tests.iter().take(self.limit()).filter(|it| it.test.is_some());
        Omitted {
            suspects: 0,
            failures: self.run.failures.len().saturating_sub(self.limit()),
            failing_tests: self.distinct_tests.len() - listed_tests.count(),
            locations: self.listings.len().saturating_sub(self.limit()),
            unresolved: places.doubtful_count + places.external_count - places.refused.len(),
            changed_files: 0,
        }
    }

    /// External frames do not count: they were mapped as far as they can be.
    pub(super) fn exceeds_limit(&self) -> bool {
        let counts = [self.run.failures.len(), self.listings.len(), self.run.places.doubtful_count];
        counts.iter().any(|&count| count > self.limit())
    }

    fn limit(&self) -> usize {
        self.project.options.limit
    }

    fn location(
        &self,
        listing: &Listing,
        with_relations: bool,
        implicated: &Implicated,
    ) -> Location {
        let (reported, in_failure) = match *listing {
            Listing::Place(place) => (self.reported(place.mention), place.in_failure()),
            Listing::TestFile(failure, _) => (self.reported_test_file(failure), true),
        };
        let resolved = listing.resolved();
        let owner = resolved.owner.as_ref().filter(|_| with_relations).map(|owner| owner.id);
        Location {
            in_failure,
            ..Location::of_symbols(self.project, reported, resolved, owner.as_slice(), implicated)
        }
    }

    fn failure(&self, failure: &RunFailure, cause: u32) -> Failure {
        let logged = failure.logged;
        let place = self.run.trace(failure).next();
        let test_symbol = failure.test.as_ref().and_then(|test| test.own_symbol());
        Failure {
            kind: logged.kind,
            name: printed_test(logged).map(|test| self.show(&full_name(test), MAX_NAME_CHARS)),
            message: self.show(&logged.message, MAX_MESSAGE_CHARS),
            file: place
                .map(|it| it.resolved.file.path())
                .or(failure.test_path())
                .map(str::to_owned),
            line: place.map_or(test_symbol.map(|it| it.name_line), |place| place.resolved.line),
            column: place.and_then(Place::column),
            log_line: logged.first_line,
            cause,
            count: self.run.cause_sizes[failure.cause],
            job: logged.job.as_ref().map(|job| self.show(job, MAX_NAME_CHARS)),
            state: failure.state,
            fingerprint: fingerprint(logged),
        }
    }

    fn failing_test(&self, failure: &RunFailure) -> Option<FailingTest> {
        let (test, found) = (failure.logged.test.as_ref()?, failure.test.as_ref()?);
        Some(FailingTest {
            name: self.show(found.name(test), MAX_NAME_CHARS),
            file: found.path().map(str::to_owned),
            owner: found.own_symbol().map(|symbol| self.project.owner(symbol)),
        })
    }

    fn reported(&self, mention: &Mention) -> Reported {
        Reported {
            path: self.project.clean(&mention.frame.path),
            line: mention.frame.line,
            column: mention.frame.column,
            log_line: Some(mention.log_line),
            evidence: Some(self.run.log.evidence(mention, self.project.options.redact)),
        }
    }

    fn reported_test_file(&self, failure: &log::Failure) -> Reported {
        let path = printed_test(failure).and_then(|test| test.file.as_deref()).unwrap_or_default();
        let first_line = self.run.log.lines(failure.first_line..=failure.first_line).next();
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

/// Frames, then the test files of failures that have no frame, then whatever else the log names.
fn listings<'a>(run: &'a Run<'a>) -> Vec<Listing<'a>> {
    let mut ranked = run.places.ranked();
    let others = ranked.split_off(ranked.partition_point(|place| place.in_failure()));
    let mut listings: Vec<_> = ranked.into_iter().map(Listing::Place).collect();
    let mut files: FxHashSet<_> =
        run.places.places.iter().map(|it| it.resolved.file.id()).collect();
    for failure in run.failures.iter().filter(|failure| run.trace(failure).next().is_none()) {
        let file = failure.test.as_ref().and_then(|test| test.printed_file.as_ref());
        let new_file = file.filter(|it| files.insert(it.file.id()));
        listings.extend(new_file.map(|file| Listing::TestFile(failure.logged, file)));
    }
    listings.extend(others.into_iter().map(Listing::Place));
    listings
}

impl Listing<'_> {
    fn resolved(&self) -> &Resolved {
        match self {
            Self::Place(place) => &place.resolved,
            Self::TestFile(_, file) => file,
        }
    }
}

impl<'a> TestKey<'a> {
    fn of(failure: &'a RunFailure) -> Option<Self> {
        let test = failure.logged.test.as_ref()?;
        let name = failure.test.as_ref().map_or(&*test.name, |found| found.name(test));
        Some(match failure.test_symbol().zip(failure.test_path()) {
            Some((symbol, path)) => Self::Found { name, symbol: symbol.id, path },
            None => Self::Printed {
                name,
                suite: &test.suite,
                file: test.file.as_deref(),
                package: test.package.as_deref(),
            },
        })
    }
}

/// The test, or else the file or class that failed as a whole.
fn printed_test(failure: &log::Failure) -> Option<&TestId> {
    failure.test.as_ref().or(failure.suite.as_ref())
}

fn full_name(test: &TestId) -> String {
    let name =
        test.suite.iter().chain([&test.name]).map(String::as_str).collect::<Vec<_>>().join(" > ");
    match &test.case {
        Some(case) if case.starts_with(['[', '(']) => format!("{name}{case}"),
        Some(case) => format!("{name} [{}]", case.trim()),
        None => name,
    }
}
