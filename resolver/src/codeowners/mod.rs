//! Who owns a file according to CODEOWNERS, by GitHub's rules or by GitLab's.
//!
//! They disagree on anchoring, folders, `!` and `[`.

mod pattern;
#[cfg(test)]
mod tests;

use reckon_indexer::git::{Hosting, Repo, Service, Snapshot};
use rustc_hash::FxHashMap;

use self::pattern::Pattern;
use crate::source::read_text;

/// GitHub does not load a file of this size.
const MAX_BYTES: u64 = 3 << 20;

/// The rules of one CODEOWNERS file. GitHub's has a single section.
#[derive(Default)]
pub(crate) struct CodeOwners {
    sections: Vec<Section>,
}

#[derive(Default)]
struct Section {
    rules: Vec<(Pattern, Vec<String>)>,
    exclusions: Vec<Pattern>,
}

impl CodeOwners {
    /// The remote's host decides, else the file's place, else whether it has sections.
    pub(crate) fn load(repo: &Repo, snapshot: &Snapshot) -> Self {
        let remote = repo.remote_url().and_then(|url| Some(Hosting::of_remote(&url)?.service));
        let folders: &[&str] = match remote {
            Some(Service::GitHub) => &[".github/", "", "docs/"],
            Some(Service::GitLab) => &["", "docs/", ".gitlab/"],
            None => &[".github/", "", "docs/", ".gitlab/"],
        };
        let file = folders.iter().find_map(|folder| snapshot.get(&format!("{folder}CODEOWNERS")));
        let Some(file) = file.filter(|file| file.size < MAX_BYTES) else { return Self::default() };
        let text = read_text(repo, file).unwrap_or_default();
        let looks_like_gitlab = || {
            file.path.starts_with(".gitlab/")
                || snapshot.get(".gitlab-ci.yml").is_some()
                || text.lines().any(|line| heading(line.trim()).is_some())
        };
        let by_content = || {
            if !file.path.starts_with(".github/") && looks_like_gitlab() {
                Service::GitLab
            } else {
                Service::GitHub
            }
        };
        Self::parse(&text, remote.unwrap_or_else(by_content))
    }

    /// The owners of the last matching rule in each section.
    pub(crate) fn of(&self, path: &str) -> Vec<String> {
        let mut seen = rustc_hash::FxHashSet::default();
        (self.sections.iter())
            .filter(|section| !section.exclusions.iter().any(|pattern| pattern.matches(path)))
            .filter_map(|section| section.rules.iter().rfind(|(pattern, _)| pattern.matches(path)))
            .flat_map(|(_, owners)| owners)
            .filter(|owner| seen.insert(*owner))
            .cloned()
            .collect()
    }

    fn parse(text: &str, host: Service) -> Self {
        let mut sections = vec![Section::default()];
        let mut places = FxHashMap::default();
        let (mut current, mut default_owners) = (0, Vec::new());
        for line in
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            if let (Service::GitLab, Some((name, owners))) = (host, heading(line)) {
                current = *places.entry(name.to_lowercase()).or_insert_with(|| {
                    sections.push(Section::default());
                    sections.len() - 1
                });
                default_owners = gitlab_owners(owners);
                continue;
            }
            let (pattern, owners) = split_rule(line);
            let section = &mut sections[current];
            match (host, pattern.strip_prefix('!')) {
                (Service::GitHub, _) => {
                    section.rules.extend(Pattern::github(pattern).zip(github_owners(owners)))
                }
                (Service::GitLab, Some(excluded)) => {
                    section.exclusions.push(Pattern::gitlab(excluded))
                }
                (Service::GitLab, None) if owners.is_empty() => {
                    section.rules.push((Pattern::gitlab(pattern), default_owners.clone()));
                }
                (Service::GitLab, None) => {
                    section.rules.push((Pattern::gitlab(pattern), gitlab_owners(owners)))
                }
            }
        }
        Self { sections }
    }
}

/// The name and default owners of `^[Name][2] @owner`.
fn heading(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.strip_prefix('^').unwrap_or(line).strip_prefix('[')?.split_once(']')?;
    let after_approvals = rest
        .strip_prefix('[')
        .and_then(|rest| rest.split_once(']'))
        .map_or(rest, |(_, owners)| owners);
    let ends_there = after_approvals.is_empty() || after_approvals.starts_with(char::is_whitespace);
    (ends_there && !name.trim().is_empty()).then_some((name.trim(), after_approvals))
}

/// Splits at the first space that no backslash escapes.
fn split_rule(line: &str) -> (&str, &str) {
    let mut escaped = false;
    let end = line.find(|c: char| !std::mem::replace(&mut escaped, c == '\\') && c.is_whitespace());
    line.split_at(end.unwrap_or(line.len()))
}

/// `None` if any word is not an owner: GitHub then skips the whole line.
fn github_owners(words: &str) -> Option<Vec<String>> {
    let words = words.split('#').next().unwrap_or_default().split_whitespace();
    words.map(|word| (is_owner(word) && !word.starts_with("@@")).then(|| word.to_owned())).collect()
}

/// GitLab passes over what is not an owner, and has no comments at the end of a line.
fn gitlab_owners(words: &str) -> Vec<String> {
    words.split([' ', '\t', ',']).filter(|word| is_owner(word)).map(str::to_owned).collect()
}

/// A user, team, role or e-mail address.
fn is_owner(word: &str) -> bool {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "@/._-+'".contains(c));
    is_plain && word.rsplit_once('@').is_some_and(|(_, name)| !name.is_empty())
}
