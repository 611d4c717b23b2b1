//! The diagnosis for a person: the suspects, what failed, where, and then the small print.

use std::cell::Cell;

use reckon_compress::log::Outcome;
use reckon_diagnose::{Diagnosis, Failure, Location, Suspect};

use super::location::{self, Detail};
use super::paint::{BOLD, DIM, FAILED, PASSED, PLAIN, Painter, SUSPECT};
use super::{Report, shortlist, words};

// Without `--full`, a diagnosis keeps to about one screen.
const MESSAGES: usize = 3;
const FAILURES_PER_MESSAGE: usize = 2;
const FIRST_MESSAGE_LINES: usize = 6;
const LATER_MESSAGE_LINES: usize = 3;
const LOCATIONS: usize = 5;
const SNIPPETS: usize = 2;
/// A longer call path loses its middle.
const PATH_STEPS: usize = 4;

pub(super) fn render(report: Report<'_>, painter: &Painter<'_>, full: bool) -> String {
    let page = Page { diagnosis: report.diagnosis, painter, full, has_left_out: Cell::new(false) };
    let sections = [
        page.suspects(),
        page.failures(&words::headline(report)),
        page.locations(),
        page.refusals(),
        report.excerpt.map(|excerpt| page.excerpt(excerpt)).unwrap_or_default(),
        page.small_print(),
    ];
    let sections = sections.iter().filter(|lines| !lines.is_empty());
    sections.map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

struct Page<'a> {
    diagnosis: &'a Diagnosis,
    painter: &'a Painter<'a>,
    full: bool,
    has_left_out: Cell<bool>,
}

impl Page<'_> {
    fn failures(&self, headline: &str) -> Vec<String> {
        let Self { diagnosis, painter, .. } = self;
        let style = match diagnosis.outcome {
            _ if !diagnosis.failures.is_empty() => FAILED,
            Outcome::Passed => PASSED,
            _ => BOLD,
        };
        let mut lines = vec![painter.text(style, headline)];
        let mut untold = diagnosis.failures.len() + diagnosis.omitted.failures;
        let groups = shortlist::by_message(&diagnosis.failures);
        for (rank, alike) in groups.iter().take(self.most(MESSAGES)).enumerate() {
            let named = &alike[..alike.len().min(self.most(FAILURES_PER_MESSAGE))];
            untold -= named.len();
            lines.extend(named.iter().map(|failure| self.failure_title(failure)));
            let most = if rank == 0 { FIRST_MESSAGE_LINES } else { LATER_MESSAGE_LINES };
            lines
                .extend(named.first().into_iter().flat_map(|it| self.message(it, self.most(most))));
        }
        lines.extend(self.more(untold));
        lines
    }

    fn message(&self, failure: &Failure, most_lines: usize) -> Vec<String> {
        let painter = self.painter;
        let quote = |line| format!("    {} {}", painter.text(DIM, "│"), painter.quote(PLAIN, line));
        let mut rest = words::message(failure).lines().filter(|line| !line.trim().is_empty());
        let mut lines: Vec<_> = rest.by_ref().take(most_lines).map(quote).collect();
        if let (Some(last), Some(_)) = (lines.last_mut(), rest.next()) {
            last.push_str(&painter.text(DIM, " …"));
        }
        lines
    }

    fn failure_title(&self, failure: &Failure) -> String {
        let painter = self.painter;
        let (cross, title) = (painter.text(FAILED, "✗"), words::failure_title(failure));
        let title = words::one_line(title, 160);
        match &failure.file {
            Some(file) => format!(
                "  {cross} {}  {}",
                painter.symbol(BOLD, &title, file, failure.line.unwrap_or(1)),
                painter.place(file, failure.line, failure.column)
            ),
            None => format!(
                "  {cross} {}  {}",
                painter.text(BOLD, &title),
                painter.text(DIM, &format!("log line {}", failure.log_line))
            ),
        }
    }

    fn suspects(&self) -> Vec<String> {
        let Self { diagnosis, painter, full, .. } = *self;
        let ranking = diagnosis.suspects.as_slice();
        let listed = if full { ranking } else { shortlist::suspects(ranking) };
        if listed.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![painter.text(BOLD, "Suspects")];
        let width = listed.len().to_string().len();
        for (at, suspect) in listed.iter().enumerate() {
            let is_explained = full || shortlist::is_explained(ranking, at);
            let title = self.suspect_title(suspect, is_explained);
            lines.push(format!("  {:>width$}. {title}", at + 1));
            let style = if is_explained { BOLD } else { PLAIN };
            let source = words::telling_line(suspect)
                .map(|text| format!("{} {}", painter.text(DIM, "│"), painter.quote(style, text)));
            let reasons = if is_explained { self.reasons(suspect) } else { Vec::new() };
            let details = source.into_iter().chain(reasons);
            lines.extend(details.map(|line| format!("    {:width$}{line}", "")));
        }
        lines.extend(self.more(ranking.len() - listed.len() + diagnosis.omitted.suspects));
        lines
    }

    fn suspect_title(&self, suspect: &Suspect, is_explained: bool) -> String {
        let (painter, Suspect { file, line, .. }) = (self.painter, suspect);
        let style = if is_explained { SUSPECT } else { PLAIN };
        let name = painter.symbol(style, words::suspect_name(suspect), file, *line);
        let mut verdict = words::strength(suspect).to_owned();
        if self.diagnosis.suspects.iter().any(|other| other.group != suspect.group) {
            verdict += &format!(", cause {}", suspect.group);
        }
        format!(
            "{name}  {}  {}",
            painter.place(file, Some(*line), None),
            painter.text(DIM, &verdict)
        )
    }

    fn reasons(&self, suspect: &Suspect) -> Vec<String> {
        let painter = self.painter;
        let reasons =
            suspect.reasons.iter().map(|it| format!("- {}", painter.text(PLAIN, &it.detail)));
        let mut path: Vec<String> = (suspect.via_steps.iter())
            .map(|step| {
                painter.symbol(PLAIN, &words::one_line(&step.name, 60), &step.file, step.line)
            })
            .collect();
        if path.len() > PATH_STEPS && !self.full {
            path.splice(1..path.len() - 2, ["…".to_owned()]);
        }
        let path = (path.len() > 1).then(|| format!("- {}", path.join(&painter.text(DIM, " → "))));
        reasons.chain(path).collect()
    }

    fn locations(&self) -> Vec<String> {
        let Diagnosis { locations, omitted, .. } = self.diagnosis;
        if locations.is_empty() {
            return Vec::new();
        }
        let any_in_failure = locations.iter().any(|location| location.in_failure);
        let heading = if any_in_failure { "Where" } else { "Places that the log names" };
        let mut lines = vec![self.painter.text(BOLD, heading)];
        let mut previous = None;
        // A bare line adds nothing if it is a warning's, or stands beside a failure already.
        let is_telling = |&(rank, location): &(usize, &Location)| {
            (location.in_failure || !any_in_failure)
                && (rank < SNIPPETS || !shortlist::is_of_a_failure(self.diagnosis, location))
        };
        let telling = locations.iter().enumerate().filter(|it| self.full || is_telling(it));
        let listed: Vec<_> = telling.take(self.most(LOCATIONS)).collect();
        for &(rank, location) in &listed {
            let detail = match rank {
                _ if self.full => Detail::Everything,
                0 => Detail::Context,
                1..SNIPPETS => Detail::Snippet,
                _ => Detail::Heading,
            };
            if previous.replace(detail).is_some_and(|previous| previous != Detail::Heading) {
                lines.push(String::new());
            }
            let told = location::lines(location, detail, self.painter);
            lines.extend(told.iter().map(|line| format!("  {line}")));
        }
        let more = self.more(locations.len() - listed.len() + omitted.locations);
        // Right under a location's details, the count would seem to be of those.
        if more.is_some() && previous.is_some_and(|previous| previous != Detail::Heading) {
            lines.push(String::new());
        }
        lines.extend(more);
        lines
    }

    fn refusals(&self) -> Vec<String> {
        let refusals: Vec<_> = match self.full {
            true => self.diagnosis.unresolved.iter().collect(),
            false => words::refusals(self.diagnosis).collect(),
        };
        if refusals.is_empty() {
            return Vec::new();
        }
        let told = refusals.iter().flat_map(|refusal| location::refusal(refusal, self.painter));
        let heading = self.painter.text(BOLD, "Not tied to the repository");
        let more = self.more(if self.full { self.diagnosis.omitted.unresolved } else { 0 });
        [heading].into_iter().chain(told.map(|line| format!("  {line}"))).chain(more).collect()
    }

    fn excerpt(&self, excerpt: &str) -> Vec<String> {
        let gutter = self.painter.text(DIM, "│");
        let quote = |line| format!("  {gutter} {}", self.painter.text(PLAIN, line));
        let lines = excerpt.lines().map(|line| quote(line).trim_end().to_owned());
        [self.painter.text(BOLD, "From the log")].into_iter().chain(lines).collect()
    }

    fn small_print(&self) -> Vec<String> {
        let diagnosis = self.diagnosis;
        let mut sentences = words::caveats(diagnosis);
        let listed = words::refusals(diagnosis).count();
        let unlisted = diagnosis.unresolved.len() - listed + diagnosis.omitted.unresolved;
        if unlisted > 0 && !self.full && diagnosis.locations.is_empty() {
            let references = words::count(unlisted, "reference");
            sentences.push(format!("Not listed: {references} to dependencies or other files."));
        }
        if self.has_left_out.get() {
            let options = if self.full { "--limit N" } else { "--full --limit N" };
            sentences.push(format!("For more, add {options}."));
        }
        sentences.extend(words::read_command(diagnosis).map(|it| format!("The log: {it}")));
        sentences.iter().map(|sentence| self.painter.text(DIM, sentence)).collect()
    }

    fn most(&self, unless_full: usize) -> usize {
        if self.full { usize::MAX } else { unless_full }
    }

    fn more(&self, omitted: usize) -> Option<String> {
        self.has_left_out.set(self.has_left_out.get() || omitted > 0);
        (omitted > 0)
            .then(|| format!("  {}", self.painter.text(DIM, &format!("and {omitted} more"))))
    }
}
