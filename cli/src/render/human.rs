//! The diagnosis for a person or an agent: what failed, the likely cause, and what to do next. For
//! one cause it takes about 25 lines. `--full` adds the other suspects, and the context of each place.

use reckon_compress::log::Outcome;
use reckon_diagnose::{Diagnosis, Failure, Strength, Suspect};

use super::location;
use super::paint::{ADDED, BOLD, DIM, FAILED, PASSED, PLAIN, Painter, REMOVED, SUSPECT};
use super::{shortlist, standing, suspect, words};

/// How many lines of its message each cause gets, in order. That of a later cause is put on one line.
const MESSAGE_LINES: [usize; 3] = [12, 6, 3];
const JOINED_MESSAGE_CHARS: usize = 150;
/// The rows of one table of cases fail at one line, each in its own words.
const CAUSES_PER_LINE: usize = 3;
const REFUSALS: usize = 3;
const USES: usize = 5;
/// A longer call path loses its middle.
const PATH_STEPS: usize = 5;

/// How the reader gets to the rest of the log.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Drill {
    Command,
    /// Of the MCP tool.
    Call,
}

pub(super) fn render(
    diagnosis: &Diagnosis,
    painter: &Painter<'_>,
    full: bool,
    drill: Drill,
) -> String {
    let page = Page { diagnosis, painter, full };
    let sections = [
        vec![page.headline()],
        page.causes(),
        page.suspects(),
        page.locations(),
        page.refusals(),
        page.excerpt(),
        page.next_steps(drill),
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
    fn headline(&self) -> String {
        let style = match self.diagnosis.outcome {
            Outcome::Failed => FAILED,
            Outcome::Passed => PASSED,
            Outcome::Unknown => BOLD,
        };
        self.painter.text(style, &words::headline(self.diagnosis))
    }

    fn causes(&self) -> Vec<String> {
        let Self { diagnosis, painter, full } = *self;
        let mut lines = Vec::new();
        let mut untold = standing::news_count(diagnosis);
        let causes = shortlist::by_cause(&diagnosis.failures);
        for (rank, alike) in causes.iter().enumerate() {
            let place = |failure: &Failure| failure.file.clone().zip(failure.line);
            let earlier = causes[..rank].iter().filter(|it| place(it[0]) == place(alike[0]));
            if !full && alike[0].file.is_some() && earlier.count() >= CAUSES_PER_LINE {
                continue;
            }
            let named = if full { alike.as_slice() } else { &alike[..1] };
            let first = alike[0];
            untold = untold.saturating_sub(first.count);
            lines.extend(named.iter().map(|failure| self.failure_title(failure)));
            if let Some((title, more)) =
                lines.last_mut().zip(words::more_alike(first.count - named.len()))
            {
                *title += &painter.text(DIM, &format!("  {more}"));
            }
            match MESSAGE_LINES.get(rank) {
                _ if full => lines.extend(self.message(first, usize::MAX)),
                Some(&most) => lines.extend(self.message(first, most)),
                None => lines.extend(self.joined_message(first)),
            }
            let source = words::failing_line(diagnosis, first).filter(|_| rank == 0 || full);
            lines.extend(source.map(|line| {
                format!("  {} {}", painter.text(DIM, ">"), painter.quote(PLAIN, line))
            }));
        }
        let advice =
            if full || diagnosis.omitted.failures > 0 { "raise --limit" } else { "give --full" };
        lines.extend(
            (untold > 0).then(|| painter.text(DIM, &format!("  and {untold} more: {advice}"))),
        );
        lines
    }

    fn failure_title(&self, failure: &Failure) -> String {
        let painter = self.painter;
        let title = words::one_line(words::failure_title(failure), 160);
        let (title, place) = match &failure.file {
            Some(file) => (
                painter.symbol(BOLD, &title, file, failure.line.unwrap_or(1)),
                painter.place(file, failure.line, failure.column),
            ),
            None => (
                painter.text(BOLD, &title),
                painter.text(DIM, &format!("log line {}", failure.log_line)),
            ),
        };
        let job = failure
            .job
            .as_ref()
            .map(|job| painter.text(DIM, &format!("  in {}", words::one_line(job, 60))));
        format!("{} {title}  {place}{}", painter.text(FAILED, "✗"), job.unwrap_or_default())
    }

    fn message(&self, failure: &Failure, most_lines: usize) -> Vec<String> {
        let painter = self.painter;
        let mut rest = words::message(failure).lines().filter(|line| !line.trim().is_empty());
        let mut lines: Vec<_> = rest
            .by_ref()
            .take(most_lines)
            .map(|line| format!("    {}", painter.quote(PLAIN, line)))
            .collect();
        if let (Some(last), Some(_)) = (lines.last_mut(), rest.next()) {
            last.push_str(&painter.text(DIM, " …"));
        }
        lines
    }

    /// A message's first line alone is often just a heading, such as `Difference:`.
    fn joined_message(&self, failure: &Failure) -> Option<String> {
        let line = words::one_line(words::message(failure), JOINED_MESSAGE_CHARS);
        (!line.is_empty()).then(|| format!("    {}", self.painter.quote(PLAIN, &line)))
    }

    /// Each group's best suspect in detail, then the runners-up on a line each.
    fn suspects(&self) -> Vec<String> {
        let Self { diagnosis, painter, full } = *self;
        let ranking = diagnosis.suspects.as_slice();
        let mut lines = Vec::new();
        let mut label = "Or";
        for (at, suspect) in self.listed_suspects().iter().enumerate() {
            if shortlist::leads(ranking, at) {
                let heading = painter.text(SUSPECT, suspect::heading(suspect, at));
                lines.push(format!("{heading}  {}", self.suspect_title(suspect)));
                lines.extend(self.details(suspect).iter().map(|line| format!("  {line}")));
                continue;
            }
            let start = painter.text(BOLD, std::mem::replace(&mut label, "  "));
            let is_rival = at == 1 && ranking[0].strength < Strength::Strong;
            if full || ((suspect.strength > Strength::Weak || is_rival) && suspect.diff.is_some()) {
                lines.push(format!("{start}  {}", self.suspect_title(suspect)));
                lines.extend(self.details(suspect).iter().map(|line| format!("      {line}")));
            } else {
                let reason = painter.text(DIM, &suspect::brief_reason(suspect));
                lines.push(
                    format!("{start}  {}  {reason}", self.suspect_place(suspect))
                        .trim_end()
                        .to_owned(),
                );
            }
        }
        lines.extend(self.more(if full { diagnosis.omitted.suspects } else { 0 }));
        lines
    }

    fn listed_suspects(&self) -> &[Suspect] {
        if self.full {
            &self.diagnosis.suspects
        } else {
            shortlist::suspects(&self.diagnosis.suspects)
        }
    }

    fn suspect_title(&self, suspect: &Suspect) -> String {
        format!(
            "{}  {}",
            self.suspect_place(suspect),
            self.painter.text(DIM, &format!("({})", suspect::verdict(suspect)))
        )
    }

    fn suspect_place(&self, suspect: &Suspect) -> String {
        let (painter, Suspect { file, line, .. }) = (self.painter, suspect);
        let place = painter.place(file, suspect::line(suspect), None);
        match words::symbol(suspect.owner.as_ref()) {
            Some(name) => format!(
                "{place}  in {}",
                painter.symbol(BOLD, &words::one_line(name, 80), file, *line)
            ),
            None => place,
        }
    }

    fn details(&self, suspect: &Suspect) -> Vec<String> {
        let painter = self.painter;
        let mut lines = Vec::new();
        for line in suspect::diff_lines(suspect) {
            let style = if line.starts_with('-') {
                REMOVED
            } else if line.starts_with('+') {
                ADDED
            } else {
                DIM
            };
            lines.push(painter.quote(style, &line));
        }
        lines.extend(
            suspect
                .snippet
                .iter()
                .flat_map(|it| location::snippet(it, None, painter))
                .map(|line| line.replacen("    ", "", 1)),
        );
        let reasons = suspect::reasons_beside_details(suspect).join("; ");
        lines.extend((!reasons.is_empty()).then(|| painter.text(PLAIN, &reasons)));
        lines.extend(self.call_path(suspect));
        let uses: Vec<_> = suspect
            .uses
            .iter()
            .take(if self.full { usize::MAX } else { USES })
            .map(|it| painter.place(&it.file, Some(it.line), None))
            .collect();
        let more = words::and_more(suspect.uses.len() - uses.len());
        lines.extend((!uses.is_empty()).then(|| format!("used at {}{more}", uses.join(", "))));
        lines
    }

    fn call_path(&self, suspect: &Suspect) -> Option<String> {
        let painter = self.painter;
        let mut path: Vec<String> = (suspect.via_steps.iter())
            .map(|step| {
                painter.symbol(PLAIN, &words::one_line(&step.name, 60), &step.file, step.line)
            })
            .collect();
        if path.len() > PATH_STEPS && !self.full {
            path.splice(1..path.len() - 3, ["…".to_owned()]);
        }
        (path.len() > 1).then(|| path.join(&painter.text(DIM, " → ")))
    }

    fn locations(&self) -> Vec<String> {
        let Diagnosis { locations, omitted, .. } = self.diagnosis;
        if !self.full || locations.is_empty() {
            return Vec::new();
        }
        let any_in_failure = locations.iter().any(|location| location.in_failure);
        let mut lines = vec![
            self.painter
                .text(BOLD, if any_in_failure { "Where" } else { "Places that the log names" }),
        ];
        for (rank, location) in locations.iter().enumerate() {
            lines.extend((rank > 0).then(String::new));
            lines.extend(
                location::lines(location, self.painter).iter().map(|line| format!("  {line}")),
            );
        }
        // Right under a location's details, the count would seem to be of those.
        lines.extend(
            self.more(omitted.locations).into_iter().flat_map(|more| [String::new(), more]),
        );
        lines
    }

    fn refusals(&self) -> Vec<String> {
        let refusals: Vec<_> = match self.full {
            true => self.diagnosis.unresolved.iter().collect(),
            false => words::refusals(self.diagnosis).take(REFUSALS).collect(),
        };
        if refusals.is_empty() {
            return Vec::new();
        }
        let told = refusals.iter().flat_map(|refusal| location::refusal(refusal, self.painter));
        let heading = self.painter.text(BOLD, "Not tied to the repository");
        let more = self.more(if self.full { self.diagnosis.omitted.unresolved } else { 0 });
        [heading].into_iter().chain(told.map(|line| format!("  {line}"))).chain(more).collect()
    }

    fn excerpt(&self) -> Vec<String> {
        let Some(excerpt) = &self.diagnosis.excerpt else { return Vec::new() };
        let gutter = self.painter.text(DIM, "│");
        let lines = excerpt.lines().map(|line| {
            format!("  {gutter} {}", self.painter.text(PLAIN, line)).trim_end().to_owned()
        });
        [self.painter.text(BOLD, "From the log")].into_iter().chain(lines).collect()
    }

    fn next_steps(&self, drill: Drill) -> Vec<String> {
        let Self { diagnosis, painter, full } = *self;
        let mut lines: Vec<_> =
            words::caveats(diagnosis).iter().map(|it| painter.text(PLAIN, it)).collect();
        for standing::Listing { label, names, more } in standing::listings(diagnosis) {
            lines.push(painter.labelled(label, &(names.join(", ") + &words::and_more(more))));
        }
        let change = diagnosis.change.as_ref();
        let others = shortlist::other_changed_files(diagnosis, self.listed_suspects());
        let labelled = [
            (
                "Flaky",
                (!diagnosis.flaky_tests.is_empty()).then(|| diagnosis.flaky_tests.join(", ")),
            ),
            ("Compared", change.map(|change| change.compared.clone())),
            (
                "Also changed",
                words::file_list(&others.tracked, diagnosis.omitted.changed_files, full),
            ),
            ("Untracked", words::file_list(&others.untracked, 0, full)),
            ("Rerun", diagnosis.rerun.clone()),
            ("The log", words::read_command(diagnosis, drill)),
        ];
        for (label, text) in labelled {
            lines.extend(text.map(|text| painter.labelled(label, &text)));
        }
        lines
    }

    fn more(&self, omitted: usize) -> Option<String> {
        (omitted > 0).then(|| {
            format!("  {}", self.painter.text(DIM, &format!("and {omitted} more: raise --limit")))
        })
    }
}
