//! Secrets that their place gives away: in a known command, or in a `.netrc` entry.

use std::ops::Range;

use super::assignment::{is_placeholder, looks_random};
use super::value::{JUDGED_BYTES, Value};
use super::{escape_len, run_end};

/// The words before a `login` whose `-p` is a password.
const LOGIN_TOOLS: &[&str] =
    &["docker", "podman", "buildah", "skopeo", "nerdctl", "oras", "registry", "az", "acr", "oc"];

/// The password in `curl -u name:password`. To other programs, that is a user and a group.
pub(super) fn curl_password(text: &str, option_end: usize) -> Option<Range<usize>> {
    let command = text_before(text, option_end)?;
    let value = Value::at(text, option_end + 1).filter(|_| command.contains("curl "))?;
    let (user, password) = value.head.split_once(':')?;
    (!is_placeholder(password)).then(|| value.start + user.len() + 1..value.span(text).end)
}

/// The password in `docker login -p password`. To most programs, that is a port or a package.
pub(super) fn login_password(text: &str, option: Range<usize>) -> Option<Range<usize>> {
    let before = text_before(text, option.start)?;
    let is_login = before.rsplit_once(" login ").is_some_and(|(tool, options)| {
        let is_one_command = !options.contains(['\n', ';', '&', '|']) && !options.contains("\\n");
        is_one_command && LOGIN_TOOLS.iter().any(|name| tool.ends_with(name))
    });
    if !is_login || !text.get(option.end..)?.starts_with([' ', '=']) {
        return None;
    }
    let value = Value::at(text, option.end + 1)?;
    (!is_placeholder(value.head) && !value.head.starts_with('-')).then(|| value.span(text))
}

/// The password in `machine HOST login USER password SECRET`, whose `opener` ends at `at`.
pub(super) fn netrc_password(text: &str, opener: &str, mut at: usize) -> Option<Range<usize>> {
    let has_host = opener == "machine";
    if has_host {
        take_word(text, &mut at)?;
    }
    let (mut keyword, mut user) = (take_word(text, &mut at)?, None);
    if keyword == "login" {
        user = take_word(text, &mut at);
        keyword = take_word(text, &mut at)?;
    }
    if keyword != "password" {
        return None;
    }
    let value = Value::at(text, next_word_start(text, at)?)?;
    // Prose has these words too: "the default login and password are wrong".
    let is_whole_entry =
        has_host && user.is_some_and(|user| !matches!(user, "and" | "or" | "with"));
    let is_secret = is_whole_entry || looks_random(value.head);
    (is_secret && !is_placeholder(value.head)).then(|| value.span(text))
}

fn text_before(text: &str, end: usize) -> Option<&str> {
    text.get(text.ceil_char_boundary(end.saturating_sub(JUDGED_BYTES))..end)
}

fn take_word<'a>(text: &'a str, at: &mut usize) -> Option<&'a str> {
    let start = next_word_start(text, *at)?;
    *at = run_end(text, start, |byte| byte > b' ' && byte != b'\\');
    text.get(start..*at)
}

/// `None` unless some whitespace, escaped or not, comes first.
fn next_word_start(text: &str, word_end: usize) -> Option<usize> {
    let mut at = word_end;
    loop {
        at = run_end(text, at, |byte| byte.is_ascii_whitespace());
        match escape_len(text, at) {
            Some(length) => at += length,
            None => return (at > word_end).then_some(at),
        }
    }
}
