//! Where a repository is hosted.

use gix::bstr::ByteSlice;
use gix::url::Scheme;

use super::Repo;

/// A repository's page on GitHub or GitLab, or on a server that is named after one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Hosting {
    /// Whose rules and page layout it has.
    pub service: Service,
    /// The page's scheme and host, as in `https://github.com`.
    pub origin: String,
    /// As in `acme/shop`, not yet percent-encoded.
    pub path: String,
}

/// A host whose rules and page layout are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Service {
    /// Also GitHub Enterprise.
    GitHub,
    /// Also a self-managed GitLab.
    GitLab,
}

impl Repo {
    /// The URL of the current branch's remote, else of `origin`, else of the first remote, after
    /// `insteadOf`. A user name or token in an `http(s)` URL is left out.
    pub fn remote_url(&self) -> Option<String> {
        let git = self.git();
        let config = git.config_snapshot();
        let url_of = |remote: &str| config.string(format!("remote.{remote}.url").as_str());
        let branch = git.head_name().ok().flatten();
        let tracked = branch
            .and_then(|name| config.string(format!("branch.{}.remote", name.shorten()).as_str()));
        let sections = |name| config.plumbing().sections_by_name(name).into_iter().flatten();
        let written = tracked
            .and_then(|remote| url_of(&remote.to_str_lossy()))
            .or_else(|| url_of("origin"))
            .or_else(|| sections("remote").find_map(|section| section.value("url")))?;

        // gix applies these rules only from trusted sections, and is told to trust none.
        let mut rewrites = Vec::new();
        for section in sections("url") {
            let base = section.header().subsection_name().unwrap_or_default();
            let prefixes = section.values("insteadOf");
            let rests =
                prefixes.iter().filter_map(|prefix| written.strip_prefix(prefix.as_bytes()));
            rewrites.extend(rests.map(|rest| (base.as_bytes(), rest)));
        }
        let longest_match = rewrites.into_iter().min_by_key(|(_, rest)| rest.len());
        let (base, rest) = longest_match.unwrap_or((b"", written.as_bytes()));
        let mut url = gix::url::parse([base, rest].concat().as_bstr()).ok()?;
        if is_web(&url) {
            url.set_user(None);
            url.set_password(None);
        }
        Some(url.to_bstring().to_string())
    }
}

impl Hosting {
    /// Reads any spelling of a git remote.
    pub fn of_remote(remote: &str) -> Option<Self> {
        let url = gix::url::parse(remote.as_bytes().as_bstr()).ok()?;
        let host = url.host()?.to_ascii_lowercase();
        if !host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c)) {
            return None;
        }
        let service = match host.as_str() {
            name if name.contains("github") || name.ends_with(".ghe.com") => Service::GitHub,
            name if name.contains("gitlab") => Service::GitLab,
            _ => return None,
        };
        let origin = match (is_web(&url), url.port) {
            (true, Some(port)) => format!("{}://{host}:{port}", url.scheme),
            (true, None) => format!("{}://{host}", url.scheme),
            (false, _) => format!("https://{}", web_host(&host, service)),
        };
        let path = url.path.to_str_lossy();
        let path = path.split(['?', '#']).next()?.trim_matches('/');
        Some(Self { service, origin, path: path.strip_suffix(".git").unwrap_or(path).to_owned() })
    }
}

fn is_web(url: &gix::Url) -> bool {
    matches!(url.scheme, Scheme::Http | Scheme::Https)
}

/// People with several accounts give the public host an SSH alias, such as `github.com-work`,
/// `github-work` or `work.github.com`.
fn web_host(ssh_host: &str, service: Service) -> &str {
    let public = match service {
        Service::GitHub => "github.com",
        Service::GitLab => "gitlab.com",
    };
    let is_alias = !ssh_host.contains('.')
        || ssh_host.strip_prefix(public).is_some_and(|rest| rest.starts_with(['-', '_']))
        || ssh_host.strip_suffix(public).is_some_and(|rest| rest.ends_with(['.', '-']));
    if is_alias { public } else { ssh_host }
}
