//! A job summary or a pull-request comment.
//!
//! Escaping is not enough here, as GitHub and GitLab find mentions and URLs after rendering. Text
//! that could mean anything goes into code spans and blocks, which they leave alone.

use reckon_diagnose::{Diagnosis, Failure, Location, Strength, Suspect};
use reckon_indexer::git::Commit;

use super::forge::Forge;
use super::paint::Painter;
use super::{location, shortlist, standing, suspect, words};

/// How many locations come with their source.
const SNIPPETS: usize = 3;

pub(super) fn render(diagnosis: &Diagnosis) -> String {
    let page =
        Page { diagnosis, forge: diagnosis.remote_url.as_deref().and_then(Forge::of_remote) };
    let mut blocks = vec![format!("## {}", prose(&words::headline(diagnosis)))];
    let listed = shortlist::suspects(&diagnosis.suspects);
    let causes = shortlist::by_cause(&diagnosis.failures);
    let told: usize = causes.iter().map(|alike| alike[0].count).sum();
    let untold = standing::news_count(diagnosis).saturating_sub(told);
    let news = if diagnosis.baseline.is_some() { "New failures" } else { "What failed" };
    let sections = [
        (news, page.jobs(&causes), untold),
        ("Suspects", page.suspects(listed), 0),
        ("Against the baseline", page.baseline(), 0),
        ("The change", page.change(listed), 0),
        ("Rerun", diagnosis.rerun.iter().map(|it| code_block(it)).collect(), 0),
        ("Where", page.locations(), diagnosis.omitted.locations),
        ("Not tied to the repository", page.refusals(), 0),
        ("From the log", diagnosis.excerpt.iter().map(|it| code_block(it.trim_end())).collect(), 0),
    ];
    for (heading, body, omitted) in sections.into_iter().filter(|(_, body, _)| !body.is_empty()) {
        blocks.push(format!("### {heading}"));
        blocks.extend(body);
        blocks.extend((omitted > 0).then(|| format!("And {omitted} more.")));
    }
    blocks.extend(words::caveats(diagnosis).iter().map(|caveat| format!("> {}", prose(caveat))));
    blocks.join("\n\n") + "\n"
}

/// Each section is a list of Markdown blocks.
struct Page<'a> {
    diagnosis: &'a Diagnosis,
    forge: Option<Forge>,
}

impl Page<'_> {
    /// The causes, each under the job of its first failure.
    fn jobs(&self, causes: &[Vec<&Failure>]) -> Vec<String> {
        let mut jobs: Vec<(&Option<String>, Vec<String>)> = Vec::new();
        for alike in causes {
            match jobs.iter_mut().find(|(job, _)| **job == alike[0].job) {
                Some((_, blocks)) => blocks.extend(self.cause(alike)),
                None => jobs.push((&alike[0].job, self.cause(alike))),
            }
        }
        // A failure with no job must not seem to stand under another's heading.
        jobs.sort_by_key(|(job, _)| job.is_some());
        let with_heading = |(job, blocks): (&Option<String>, Vec<String>)| {
            job.as_ref().map(|job| format!("#### {}", code(job))).into_iter().chain(blocks)
        };
        jobs.into_iter().flat_map(with_heading).collect()
    }

    fn baseline(&self) -> Vec<String> {
        let items = standing::listings(self.diagnosis).into_iter().map(|listing| {
            let names = Vec::from_iter(listing.names.iter().map(|name| code(name))).join(", ");
            format!("- {}: {names}{}", listing.label, words::and_more(listing.more))
        });
        list(items).into_iter().collect()
    }

    fn cause(&self, alike: &[&Failure]) -> Vec<String> {
        let titles = alike.iter().map(|failure| {
            let title = code(words::failure_title(failure));
            let other_job = failure.job.as_ref().filter(|_| failure.job != alike[0].job);
            let job = other_job.map(|job| format!(", in {}", code(job))).unwrap_or_default();
            match &failure.file {
                Some(file) => format!("- {title} at {}{job}", self.place(file, failure.line)),
                None => format!("- {title} at line {} of the log{job}", failure.log_line),
            }
        });
        let more = words::more_alike(alike[0].count - alike.len()).map(|more| format!("- {more}"));
        let message = Some(words::message(alike[0]).trim_end()).filter(|it| !it.is_empty());
        list(titles.chain(more)).into_iter().chain(message.map(code_block)).collect()
    }

    fn suspects(&self, listed: &[Suspect]) -> Vec<String> {
        let mut items = Vec::new();
        for (at, suspect) in listed.iter().enumerate() {
            let (name, place) =
                (code(suspect::name(suspect)), self.place(&suspect.file, suspect::line(suspect)));
            let mut item = format!("{}. {name} at {place} ({})", at + 1, suspect::verdict(suspect));
            if shortlist::leads(listed, at) || suspect.strength > Strength::Weak {
                let diff = suspect::diff_lines(suspect).join("\n");
                let diff = (!diff.is_empty()).then(|| fenced("diff", &diff));
                item.extend(
                    diff.iter().flat_map(|block| block.lines()).map(|line| format!("\n    {line}")),
                );
                item.extend(self.reasons(suspect).iter().map(|reason| format!("\n    - {reason}")));
            }
            items.push(item);
        }
        list(items.into_iter()).into_iter().collect()
    }

    fn reasons(&self, suspect: &Suspect) -> Vec<String> {
        let path: Vec<_> = suspect.via_steps.iter().map(|step| code(&step.name)).collect();
        let uses: Vec<_> =
            suspect.uses.iter().map(|it| self.place(&it.file, Some(it.line))).collect();
        let commit = suspect.commit.as_ref().filter(|_| self.forge.is_some());
        (suspect::reasons_beside_details(suspect).into_iter().map(prose))
            .chain((path.len() > 1).then(|| path.join(" → ")))
            .chain((!uses.is_empty()).then(|| format!("used at {}", uses.join(", "))))
            .chain(commit.map(|commit| self.commit(commit)))
            .collect()
    }

    fn change(&self, listed: &[Suspect]) -> Vec<String> {
        let Some(change) = &self.diagnosis.change else { return Vec::new() };
        let others = shortlist::other_changed_files(self.diagnosis, listed);
        let mut blocks = vec![prose(&format!("Compared: {}.", change.compared))];
        for (label, files, omitted) in [
            ("Also changed", others.tracked, self.diagnosis.omitted.changed_files),
            ("Untracked", others.untracked, 0),
        ] {
            let files: Vec<_> = files.into_iter().map(code).collect();
            blocks.extend(
                (!files.is_empty())
                    .then(|| format!("{label}: {}{}", files.join(", "), words::and_more(omitted))),
            );
        }
        blocks
    }

    fn locations(&self) -> Vec<String> {
        let plain = Painter::new(false, None, &self.diagnosis.root);
        let mut locations = self.diagnosis.locations.iter();
        let mut blocks = Vec::new();
        for location in locations.by_ref().take(SNIPPETS) {
            blocks.push(self.location(location));
            blocks.extend(location.snippet.as_ref().map(|snippet| {
                code_block(&location::snippet(snippet, location.line, &plain).join("\n"))
            }));
        }
        blocks.extend(list(locations.map(|location| format!("- {}", self.location(location)))));
        blocks
    }

    fn location(&self, location: &Location) -> String {
        let mut text = self.place(&location.file, location.line);
        text.extend(
            words::symbol(location.owner.as_ref()).map(|name| format!(" in {}", code(name))),
        );
        if !location.code_owners.is_empty() {
            text += &format!(", owned by {}", code(&location.code_owners.join(" ")));
        }
        text
    }

    fn refusals(&self) -> Vec<String> {
        let items = words::refusals(self.diagnosis).map(|refusal| {
            format!(
                "- {}: {}",
                code(&words::reported(&refusal.reported)),
                refusal.reason.explanation()
            )
        });
        list(items).into_iter().collect()
    }

    fn place(&self, file: &str, line: Option<u32>) -> String {
        let label = code(&words::place(file, line));
        match (&self.forge, &self.diagnosis.freshness.current_head) {
            (Some(forge), Some(head)) if !self.diagnosis.uncommitted_files.contains(file) => {
                format!("[{label}]({})", forge.line(&head.to_string(), file, line.unwrap_or(1)))
            }
            _ => label,
        }
    }

    fn commit(&self, commit: &Commit) -> String {
        let label = code(&words::short_commit(commit));
        match &self.forge {
            Some(forge) => {
                format!("see the diff of [{label}]({})", forge.commit(&commit.id.to_string()))
            }
            None => label,
        }
    }
}

fn list(items: impl Iterator<Item = String>) -> Option<String> {
    items.reduce(|list, item| list + "\n" + &item)
}

fn code(text: &str) -> String {
    let text = words::one_line(text, 300);
    let ticks = "`".repeat(longest_tick_run(&text) + 1);
    let padding = if text.contains('`') || text.is_empty() { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// A block that no text in it can close.
pub(crate) fn code_block(text: &str) -> String {
    fenced("text", text)
}

fn fenced(language: &str, text: &str) -> String {
    let fence = "`".repeat(longest_tick_run(text).max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

fn longest_tick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// One of our sentences, which may quote a name or a commit's subject. Ordinary words stay as they
/// are, and all else becomes code.
fn prose(sentence: &str) -> String {
    let mut pieces = String::new();
    for (position, part) in sentence.split('`').enumerate() {
        if position % 2 == 1 {
            pieces += &code(part);
        } else {
            let words: Vec<_> = part.split(char::is_whitespace).map(word).collect();
            pieces += &words.join(" ");
        }
    }
    pieces
}

fn word(word: &str) -> String {
    let bare = word.trim_start_matches(['(', '"']).trim_end_matches([')', '"', ',', '.', ';', ':']);
    let is_ordinary = bare.chars().all(|c| c.is_alphanumeric() || "'-%".contains(c));
    if is_ordinary { word.to_owned() } else { word.replacen(bare, &code(bare), 1) }
}
