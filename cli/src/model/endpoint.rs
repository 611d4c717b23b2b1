//! Where a transcript is sent, and with which key. Only the user names either, never a repository.

use std::net::IpAddr;

use reckon_compress::redact::PLACEHOLDER;
use ureq::http::Uri;

use crate::error::{CliError, CliResult};

/// Shorter keys are the dummies that local servers ask for, and would match ordinary words.
const MIN_SECRET_CHARS: usize = 8;

/// The base URL of an API.
pub(crate) struct Endpoint(Uri);

/// It has no `Debug` or `Display`, so that it cannot be printed by accident.
pub(crate) struct ApiKey(String);

impl Endpoint {
    /// Errors never repeat the URL, which may hold a secret.
    pub(crate) fn parse(url: &str) -> CliResult<Self> {
        let is_web = |uri: &Uri| matches!(uri.scheme_str(), Some("http" | "https"));
        let Some(endpoint) = url.trim().parse().ok().filter(is_web).map(Self) else {
            let hint = "Give a base URL such as http://127.0.0.1:8080/v1.";
            return Err(CliError::usage("the endpoint is not an http or https URL", hint));
        };
        if endpoint.host().contains('@') {
            let hint = "Take it out of the URL, and put the key in RECKON_API_KEY.";
            return Err(CliError::usage("the endpoint holds a user name or password", hint));
        }
        Ok(endpoint)
    }

    /// The host and port, which are safe to show.
    pub(crate) fn host(&self) -> &str {
        self.0.authority().map_or("", |authority| authority.as_str())
    }

    /// Whether others on the network could read what is sent.
    pub(crate) fn is_exposed(&self) -> bool {
        self.0.scheme_str() == Some("http") && !self.is_loopback()
    }

    pub(super) fn is_loopback(&self) -> bool {
        let host = self.0.host().unwrap_or_default().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    /// The URL of `path` under the base, which may already end with it.
    pub(super) fn url(&self, path: &str) -> String {
        let scheme = self.0.scheme_str().unwrap_or_default();
        let base = self.0.path().trim_end_matches('/').trim_end_matches(path);
        let query = self.0.query().map(|query| format!("?{query}")).unwrap_or_default();
        format!("{scheme}://{}{base}{path}{query}", self.host())
    }
}

impl ApiKey {
    pub(crate) fn from_env() -> CliResult<Option<Self>> {
        let value = std::env::var_os("RECKON_API_KEY").unwrap_or_default();
        let key = value.to_string_lossy().trim().to_owned();
        if !key.bytes().all(|byte| byte.is_ascii_graphic()) {
            let message = "RECKON_API_KEY holds characters that no key has";
            return Err(CliError::usage(message, "Set it to the key alone."));
        }
        Ok((!key.is_empty()).then_some(Self(key)))
    }

    pub(super) fn expose(&self) -> &str {
        &self.0
    }

    pub(super) fn hide_in(&self, text: &str) -> String {
        if self.0.len() < MIN_SECRET_CHARS {
            text.to_owned()
        } else {
            text.replace(&self.0, PLACEHOLDER)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_joins_the_base_once() {
        let url = |base| Endpoint::parse(base).unwrap().url("/messages");
        assert_eq!(url("http://[::1]:80/v1/"), "http://[::1]:80/v1/messages");
        assert_eq!(url("https://example.com/v1/messages"), "https://example.com/v1/messages");
        assert_eq!(
            url("https://example.com/a?version=2"),
            "https://example.com/a/messages?version=2"
        );
    }

    #[test]
    fn only_plain_http_beyond_this_host_is_exposed() {
        let is_exposed = |base| Endpoint::parse(base).unwrap().is_exposed();
        assert!(is_exposed("http://example.com") && is_exposed("http://localhost.example.com"));
        assert!(
            !["https://example.com", "http://localhost:1", "http://[::1]"]
                .into_iter()
                .any(is_exposed)
        );
    }
}
