//! A job summary or a pull-request comment.
//!
//! Escaping is not enough here, as GitHub and GitLab find mentions and URLs after rendering. Text
//! that could mean anything goes into code spans and blocks, which they leave alone.

use reckon_diagnose::{Diagnosis, Location, Suspect};
use reckon_indexer::git::Commit;

use super::forge::Forge;
use super::paint::Painter;
use super::{Report, location, shortlist, words};

/// How many locations come with their source.
const SNIPPETS: usize = 3;

pub(super) fn render(report: Report<'_>) -> String {
    let diagnosis = report.diagnosis;
    let page =
        Page { diagnosis, forge: diagnosis.remote_url.as_deref().and_then(Forge::of_remote) };
    let mut blocks = vec![format!("## {}", prose(&words::headline(report)))];
    let listed = shortlist::suspects(&diagnosis.suspects);
    let unlisted = diagnosis.suspects.len() - listed.len();
    let sections = [
        ("Suspects", page.suspects(listed), unlisted + diagnosis.omitted.suspects),
        ("What failed", page.failures(), diagnosis.omitted.failures),
        ("Where", page.locations(), diagnosis.omitted.locations),
        ("Not tied to the repository", page.refusals(), 0),
        ("From the log", report.excerpt.iter().map(|it| code_block(it.trim_end())).collect(), 0),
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
    fn failures(&self) -> Vec<String> {
        let mut blocks = Vec::new();
        for alike in shortlist::by_message(&self.diagnosis.failures) {
            blocks.extend(list(alike.iter().map(|failure| {
                let title = code(words::failure_title(failure));
                match &failure.file {
                    Some(file) => format!("- {title} at {}", self.place(file, failure.line)),
                    None => format!("- {title} at line {} of the log", failure.log_line),
                }
            })));
            let message =
                alike.first().map(|it| words::message(it).trim_end()).filter(|it| !it.is_empty());
            blocks.extend(message.map(code_block));
        }
        blocks
    }

    fn suspects(&self, listed: &[Suspect]) -> Vec<String> {
        let items = (1..).zip(listed).map(|(rank, suspect)| {
            let name = code(words::suspect_name(suspect));
            let place = self.place(&suspect.file, Some(suspect.line));
            let mut item = format!("{rank}. {name} at {place}, {}", words::strength(suspect));
            if shortlist::is_explained(listed, rank - 1) {
                item.extend(self.reasons(suspect).iter().map(|reason| format!("\n   - {reason}")));
            }
            item
        });
        list(items).into_iter().collect()
    }

    fn reasons(&self, suspect: &Suspect) -> Vec<String> {
        let path: Vec<_> = suspect.via_steps.iter().map(|step| code(&step.name)).collect();
        let commit = suspect.commit.as_ref().filter(|_| self.forge.is_some());
        (words::telling_line(suspect).into_iter().map(code))
            .chain(suspect.reasons.iter().map(|reason| prose(&reason.detail)))
            .chain((path.len() > 1).then(|| path.join(" → ")))
            .chain(commit.map(|commit| self.commit(commit)))
            .collect()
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

fn code_block(text: &str) -> String {
    let fence = "`".repeat(longest_tick_run(text).max(2) + 1);
    format!("{fence}text\n{text}\n{fence}")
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
