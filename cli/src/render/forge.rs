//! Permalinks into GitHub and GitLab.

use super::url_path;

/// A repository's page on a host whose URL layout is known.
#[derive(Debug)]
pub(super) struct Forge {
    /// Everything before `/blob/` and `/commit/`.
    base: String,
}

impl Forge {
    /// Reads any spelling of a git remote. Credentials in it never reach a link.
    pub(super) fn of_remote(remote: &str) -> Option<Self> {
        let (scheme, authority, path) = match remote.split_once("://") {
            Some((scheme, rest)) => {
                rest.split_once('/').map(|(host, path)| (scheme, host, path))?
            }
            None => remote.split_once(':').map(|(host, path)| ("ssh", host, path))?,
        };
        let address = authority.rsplit('@').next()?.to_ascii_lowercase();
        if !address.chars().all(|c| c.is_ascii_alphanumeric() || ".-:".contains(c)) {
            return None;
        }
        let host = address.split(':').next()?;
        let origin = match (scheme, host) {
            ("http" | "https", _) => format!("{scheme}://{address}"),
            (_, "ssh.github.com") => "https://github.com".to_owned(),
            (_, "altssh.gitlab.com") => "https://gitlab.com".to_owned(),
            _ => format!("https://{host}"),
        };
        let path = path.split(['?', '#']).next()?.trim_matches('/');
        let path = url_path(path.strip_suffix(".git").unwrap_or(path));
        let named = |label| host.contains('.') && host.split('.').any(|part| part == label);
        if named("github") || host.ends_with(".ghe.com") {
            Some(Self { base: format!("{origin}/{path}") })
        } else if named("gitlab") {
            Some(Self { base: format!("{origin}/{path}/-") })
        } else {
            None
        }
    }

    pub(super) fn line(&self, commit: &str, file: &str, line: u32) -> String {
        format!("{}/blob/{commit}/{}#L{line}", self.base, url_path(file))
    }

    pub(super) fn commit(&self, commit: &str) -> String {
        format!("{}/commit/{commit}", self.base)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remotes_in_every_spelling() {
        let links = [
            "git@github.com:acme/shop.git",
            "ssh://git@ssh.github.com:443/acme/shop",
            "https://someone:hunter2@github.example.com/acme/shop.git/",
            "https://gitlab.example.com:8443/acme/web/shop.git?key=1",
            "ssh://git@gitlab.com:2222/acme/shop.git",
            "https://bitbucket.org/acme/shop.git",
            "https://github.com)[x]/acme/shop",
            "/srv/github.com/shop.git",
        ]
        .map(|remote| {
            Forge::of_remote(remote).map_or("none".into(), |it| it.line("c0ffee", "a (1).py", 4))
        });
        insta::assert_snapshot!(links.join("\n"), @r"
        https://github.com/acme/shop/blob/c0ffee/a%20%281%29.py#L4
        https://github.com/acme/shop/blob/c0ffee/a%20%281%29.py#L4
        https://github.example.com/acme/shop/blob/c0ffee/a%20%281%29.py#L4
        https://gitlab.example.com:8443/acme/web/shop/-/blob/c0ffee/a%20%281%29.py#L4
        https://gitlab.com/acme/shop/-/blob/c0ffee/a%20%281%29.py#L4
        none
        none
        none
        ");
    }
}
