//! The diagnosis for a person: the suspects, what failed, where, and then the small print.

use reckon_compress::log::Outcome;
use reckon_diagnose::{Diagnosis, Failure, Strength, Suspect};

use super::location::{self, Detail};
use super::paint::{BOLD, DIM, FAILED, PASSED, PLAIN, Painter, SUSPECT};
use super::{Report, words};

/// How many entries of a section are told in full. The rest get a line each, unless `--full`.
const DETAILED: usize = 3;
const MESSAGE_LINES: usize = 6;
/// A longer call path loses its middle.
const PATH_STEPS: usize = 6;

pub(super) fn render(report: Report<'_>, painter: &Painter<'_>, full: bool) -> String {
    let page = Page { diagnosis: report.diagnosis, painter, full };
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
        for (rank, alike) in by_message(&diagnosis.failures).into_iter().enumerate() {
            lines.extend(alike.iter().map(|failure| self.failure_title(failure)));
            let message = alike.first().map_or("", |failure| &failure.message);
            let shown = match (self.full, rank < DETAILED) {
                (true, _) => usize::MAX,
                (false, true) => MESSAGE_LINES,
                (false, false) => 1,
            };
            let gutter = painter.text(DIM, "│");
            let quote = |line| format!("    {gutter} {}", painter.quote(PLAIN, line));
            let mut message = message.lines().filter(|line| !line.trim().is_empty());
            lines.extend(message.by_ref().take(shown).map(quote));
            if let (Some(last), Some(_)) = (lines.last_mut(), message.next()) {
                last.push_str(&painter.text(DIM, " …"));
            }
        }
        lines.extend(self.more(diagnosis.omitted.failures));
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
        let suspects = &self.diagnosis.suspects;
        if suspects.is_empty() {
            return Vec::new();
        }
        let mut lines = vec![self.painter.text(BOLD, "Suspects")];
        let width = suspects.len().to_string().len();
        for (rank, suspect) in suspects.iter().enumerate() {
            // Behind a strong suspect, weak ones are for the day that it proves innocent.
            let mut rivals = suspects.iter().take(rank).filter(|it| it.group == suspect.group);
            let leads = rivals.clone().next().is_none();
            let outclassed = suspect.strength == Strength::Weak
                && rivals.any(|rival| rival.strength == Strength::Strong);
            let detailed = self.full || leads || (rank < DETAILED && !outclassed);
            lines.push(format!(
                "  {:>width$}. {}",
                rank + 1,
                self.suspect_title(suspect, detailed)
            ));
            if detailed {
                let details = self.suspect_details(suspect).into_iter();
                lines.extend(details.map(|line| format!("    {:width$}{line}", "")));
            }
        }
        lines.extend(self.more(self.diagnosis.omitted.suspects));
        lines
    }

    fn suspect_title(&self, suspect: &Suspect, detailed: bool) -> String {
        let (painter, Suspect { file, line, .. }) = (self.painter, suspect);
        let style = if detailed { SUSPECT } else { PLAIN };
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

    fn suspect_details(&self, suspect: &Suspect) -> Vec<String> {
        let painter = self.painter;
        let gutter = painter.text(DIM, "│");
        let source =
            suspect.text.iter().map(|text| format!("{gutter} {}", painter.quote(BOLD, text)));
        let reasons =
            suspect.reasons.iter().map(|it| format!("- {}", painter.text(PLAIN, &it.detail)));
        let mut path: Vec<String> = (suspect.via_steps.iter())
            .map(|step| {
                painter.symbol(PLAIN, &words::one_line(&step.name, 60), &step.file, step.line)
            })
            .collect();
        if path.len() > PATH_STEPS && !self.full {
            path.splice(2..path.len() - 3, ["…".to_owned()]);
        }
        let path = (path.len() > 1).then(|| format!("- {}", path.join(&painter.text(DIM, " → "))));
        source.chain(reasons).chain(path).collect()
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
        for (rank, location) in locations.iter().enumerate() {
            let detail = match rank {
                _ if self.full => Detail::Everything,
                _ if any_in_failure && !location.in_failure => Detail::Heading,
                0 => Detail::Context,
                1..DETAILED => Detail::Snippet,
                _ => Detail::Heading,
            };
            if previous.replace(detail).is_some_and(|previous| previous != Detail::Heading) {
                lines.push(String::new());
            }
            let told = location::lines(location, detail, self.painter);
            lines.extend(told.iter().map(|line| format!("  {line}")));
        }
        lines.extend(self.more(omitted.locations));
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
        [heading].into_iter().chain(told.map(|line| format!("  {line}"))).collect()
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
        let listed =
            if self.full { diagnosis.unresolved.len() } else { words::refusals(diagnosis).count() };
        let unlisted = diagnosis.unresolved.len() - listed + diagnosis.omitted.unresolved;
        if unlisted > 0 {
            let references = words::count(unlisted, "reference");
            sentences.push(format!("Not listed: {references} to dependencies or other files."));
        }
        sentences
            .extend(words::read_command(diagnosis).map(|command| format!("The log: {command}")));
        sentences.iter().map(|sentence| self.painter.text(DIM, sentence)).collect()
    }

    fn more(&self, omitted: usize) -> Option<String> {
        (omitted > 0)
            .then(|| format!("  {}", self.painter.text(DIM, &format!("and {omitted} more"))))
    }
}

/// Failures that say the same thing, in order of first appearance.
pub(super) fn by_message(failures: &[Failure]) -> Vec<Vec<&Failure>> {
    let mut groups: Vec<Vec<&Failure>> = Vec::new();
    for failure in failures {
        let says_the_same = |other: &&Failure| other.message == failure.message;
        match groups.iter_mut().find(|group| group.first().is_some_and(says_the_same)) {
            Some(group) => group.push(failure),
            None => groups.push(vec![failure]),
        }
    }
    groups
}
