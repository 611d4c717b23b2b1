//! Secrets that their own shape gives away: provider tokens, JWTs and credentials in URLs.

use std::ops::Range;

use super::{escape_len, run_end};

/// A token's prefix, and the least number of characters after it.
#[rustfmt::skip]
const PROVIDERS: &[(&str, usize)] = &[
    ("ghp_", 20), ("gho_", 20), ("ghu_", 20), ("ghs_", 20), ("ghr_", 20), ("github_pat_", 20),
    ("glpat-", 16), ("glrt-", 16), ("gldt-", 16), ("glptt-", 16), ("glcbt-", 16), ("glsa_", 20),
    ("xoxb-", 10), ("xoxp-", 10), ("xoxa-", 10), ("xoxr-", 10), ("xoxs-", 10), ("xapp-", 10),
    ("sk_live_", 10), ("sk_test_", 10), ("rk_live_", 10), ("rk_test_", 10), ("whsec_", 20),
    ("sk-", 20), ("gsk_", 30), ("xai-", 40), ("hf_", 30), ("r8_", 30), ("pplx-", 40),
    ("AIza", 30), ("ya29.", 20), ("GOCSPX-", 20), ("SG.", 40), ("AGE-SECRET-KEY-", 40),
    ("npm_", 30), ("pypi-", 40), ("rubygems_", 40), ("dckr_pat_", 20), ("dop_v1_", 40),
    ("shpat_", 30), ("shpss_", 30), ("hvs.", 24), ("sntrys_", 30), ("lin_api_", 30),
    ("ATATT", 40), ("PMAK-", 40), ("squ_", 40), ("sqp_", 40), ("bkua_", 30), ("CCIPAT_", 30),
];

/// What precedes the secret path of a webhook.
const WEBHOOKS: &[&str] = &["hooks.slack.com/services/", "discord.com/api/webhooks/"];

pub(super) fn find(text: &str, secrets: &mut Vec<Range<usize>>) {
    let bytes = text.as_bytes();
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if byte.is_ascii_alphanumeric() {
            let token = token_at(text, at);
            at = token.as_ref().map_or_else(|| word_end(text, at), |token| token.end);
            secrets.extend(token);
        } else {
            if bytes.get(at..at + 3) == Some(b"://") {
                secrets.extend(url_secret(text, at + 3));
            }
            // An escape such as `\n` or `%3D` is not part of the word after it.
            at += match (byte, bytes.get(at + 1)) {
                (b'\\', _) => escape_len(text, at).unwrap_or(1),
                (b'%', Some(b'2' | b'3')) => 3,
                _ => 1,
            };
        }
    }
}

fn is_token_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')
}

fn word_end(text: &str, start: usize) -> usize {
    run_end(text, start, |byte| byte.is_ascii_alphanumeric())
}

fn token_at(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = text.get(start..)?;
    // Judging by a bounded head keeps a line of near misses linear.
    let head = rest.get(..rest.floor_char_boundary(256))?;
    let dotted = |byte| is_token_byte(byte) || byte == b'.';
    let whole = |accept: &dyn Fn(u8) -> bool| {
        let token = rest.get(..run_end(rest, 0, accept))?.trim_end_matches('.');
        Some(start..start + token.len())
    };
    if head.starts_with("eyJ") {
        let token = head.get(..run_end(head, 0, dotted))?;
        let is_jwt = token.len() == 256 || token.len() >= 24 && token.split('.').count() >= 3;
        return if is_jwt { whole(&dotted) } else { None };
    }
    if head.starts_with("AKIA") || head.starts_with("ASIA") {
        let id = head.get(..word_end(head, 0))?;
        let is_key_id = id.len() == 20 && !id.bytes().any(|byte| byte.is_ascii_lowercase());
        return is_key_id.then_some(start..start + 20);
    }
    let first = head.as_bytes().first();
    let &(prefix, least) = PROVIDERS
        .iter()
        .find(|(prefix, _)| prefix.as_bytes().first() == first && head.starts_with(prefix))?;
    let accept = |byte| is_token_byte(byte) || byte == b'.' && prefix.ends_with('.');
    let body = head.get(prefix.len()..run_end(head, prefix.len(), accept))?;
    // Names such as `npm_config_user_agent_suffix` are made of short words.
    let has_long_run = body.split(['_', '-', '.']).any(|word| word.len() >= 16);
    let mixed =
        body.bytes().any(|b| b.is_ascii_digit()) && body.bytes().any(|b| b.is_ascii_uppercase());
    let distinctive = prefix.len() > 4 && prefix != "pypi-";
    if body.len() >= least && (has_long_run || mixed || distinctive) {
        whole(&accept)
    } else {
        None
    }
}

/// The secret in the URL whose authority starts at `start`.
fn url_secret(text: &str, start: usize) -> Option<Range<usize>> {
    let rest = text.get(start..)?;
    if let Some(hook) = WEBHOOKS.iter().find(|hook| rest.starts_with(**hook)) {
        let path = start + hook.len();
        let end = run_end(text, path, |byte| is_token_byte(byte) || byte == b'/');
        return (end > path).then_some(path..end);
    }
    let authority = rest.get(..run_end(rest, 0, |b| b > b' ' && !b"/\"'<>\\`".contains(&b)))?;
    let (user_info, _) = authority.rsplit_once('@')?;
    match user_info.split_once(':') {
        Some((user, password)) if user.len() < 32 => {
            let hidden = !super::assignment::is_placeholder(password);
            hidden.then(|| start + user.len() + 1..start + user_info.len())
        }
        // A token can stand in the place of the user.
        _ => (user_info.len() >= 20 && !super::assignment::is_placeholder(user_info))
            .then(|| start..start + user_info.len()),
    }
}
