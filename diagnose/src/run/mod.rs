//! What happened in the run, in the repository's terms. It knows nothing of suspects.

mod failing;
mod places;

use reckon_compress::log::compare::{Comparison, State, compare};
use reckon_compress::log::{self, Analysis, FailureKind, Log, Outcome};
use rustc_hash::FxHashMap;

pub(crate) use self::failing::{FoundTest, is_named};
use self::places::Places;
pub(crate) use self::places::{Place, references};
use crate::Inputs;
use crate::project::{Definition, Project};

/// Beyond the limit, no more failures than this have their test looked up, and as many again that
/// are the first of their cause.
const MAX_EXAMINED_FAILURES: usize = 500;

pub(crate) struct Run<'a> {
    pub(crate) log: &'a Log,
    pub(crate) analysis: &'a Analysis,
    pub(crate) outcome: Outcome,
    pub(crate) places: Places<'a>,
    /// In the order of the log.
    pub(crate) failures: Vec<RunFailure<'a>>,
    /// How many failures each cause has.
    pub(crate) cause_sizes: Vec<usize>,
    /// With the baseline, if there is one.
    pub(crate) comparison: Option<Comparison>,
}

/// A failure of the log, tied to the repository.
pub(crate) struct RunFailure<'a> {
    pub(crate) logged: &'a log::Failure,
    /// Its position in the log, from 0.
    pub(crate) number: usize,
    /// Causes are numbered as they first appear, from 0.
    pub(crate) cause: usize,
    /// How many earlier failures have the same cause.
    pub(crate) repeats: usize,
    /// `None` without a baseline.
    pub(crate) state: Option<State>,
    /// `None` if the failure was not examined.
    pub(crate) test: Option<FoundTest>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(project: &Project, inputs: &Inputs<'a>, analysis: &'a Analysis) -> Self {
        let places = Places::of(project, inputs.log, analysis);
        let most_examined = project.options.limit.max(MAX_EXAMINED_FAILURES);
        let mut causes = FxHashMap::default();
        let (mut failures, mut cause_sizes) = (Vec::new(), Vec::new());
        let comparison = inputs.baseline.map(|earlier| compare(analysis, &inputs.exit, earlier));
        let mut new_count = 0;
        for (number, logged) in analysis.failures.iter().enumerate() {
            let state = comparison.as_ref().map(|it| it.states[number]);
            new_count += usize::from(state == Some(State::New));
            let cause = *causes.entry((logged.cause, state)).or_insert(cause_sizes.len());
            cause_sizes.resize(causes.len(), 0);
            let repeats = cause_sizes[cause];
            cause_sizes[cause] += 1;
            let is_examined = number < most_examined
                || (repeats == 0 && cause < most_examined)
                || (state == Some(State::New) && new_count < most_examined);
            let test = is_examined
                .then(|| failing::find(project, logged, &places.trace(number).collect::<Vec<_>>()));
            failures.push(RunFailure { logged, number, cause, repeats, state, test });
        }
        let outcome = inputs.outcome(analysis.outcome);
        Self { log: inputs.log, analysis, outcome, places, failures, cause_sizes, comparison }
    }

    /// A failure's frames in the project, innermost first.
    pub(crate) fn trace(&self, failure: &RunFailure) -> impl Iterator<Item = &Place<'a>> {
        self.places.trace(failure.number)
    }

    /// The definitions of the failing tests, as often as they failed.
    pub(crate) fn failing_tests(&self) -> impl Iterator<Item = &Definition> {
        self.failures.iter().filter_map(RunFailure::test_symbol)
    }
}

impl RunFailure<'_> {
    /// Whether the baseline has it too, so that the change is not to blame.
    pub(crate) fn is_old(&self) -> bool {
        self.state.is_some_and(|state| state != State::New)
    }

    pub(crate) fn test_symbol(&self) -> Option<&Definition> {
        self.test.as_ref()?.symbol.as_ref()
    }

    pub(crate) fn test_path(&self) -> Option<&str> {
        self.test.as_ref()?.path()
    }
}

/// Whether a tool finds such a failure by reading the code, not by running it.
pub(crate) fn is_static(kind: FailureKind) -> bool {
    matches!(kind, FailureKind::Compile | FailureKind::Lint)
}
