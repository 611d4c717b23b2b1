//! Permalinks into GitHub and GitLab.

use reckon_indexer::git::{Hosting, Service};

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
        let Hosting { service, origin, path } = Hosting::of_remote(remote)?;
        let end = match service {
            Service::GitHub => "",
            Service::GitLab => "/-",
        };
        Some(Self { base: format!("{origin}/{}{end}", url_path(&path)) })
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
            "git@github.com-work:acme/shop",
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
