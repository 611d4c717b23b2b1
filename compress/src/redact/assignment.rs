//! Secrets that their name gives away: `name=value`, options and authorization headers.
//!
//! Source code is full of the same names, so the looser the syntax, the more the value itself has
//! to look like a secret.

use std::ops::Range;

use super::value::Value;
use super::{escape_len, position, run_end};

/// Endings of names that always mean a credential, in lower case and without separators.
#[rustfmt::skip]
const CREDENTIALS: &[&str] = &[
    "password", "passwd", "passphrase", "secret", "apikey", "accesskey", "secretkey", "privatekey",
    "accountkey", "signingkey", "encryptionkey", "masterkey", "licensekey", "secretkeybase",
    "accesstoken", "authtoken", "apitoken", "refreshtoken", "sessiontoken", "privatetoken",
    "sonarlogin",
];
/// Endings that also have innocent meanings.
const DOUBTFUL: &[&str] = &["token", "credential", "credentials", "signature"];
/// The same, but only as a whole word of the name.
const DOUBTFUL_WORDS: &[&str] = &["pass", "pwd", "auth", "sig", "pat"];
const SCHEMES: &[&str] = &["bearer", "basic", "token", "digest", "negotiate", "ntlm", "apikey"];
#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "null", "none", "nil", "undefined", "true", "false", "str", "string", "bytes", "any", "required",
];

pub(super) fn find(text: &str, secrets: &mut Vec<Range<usize>>) {
    let mut at = 0;
    while at < text.len() {
        let end =
            run_end(text, at, |b| b.is_ascii_alphanumeric() || matches!(b, b'_' | b'-' | b'.'));
        let secret = text.get(at..end).and_then(|name| {
            let before = at.checked_sub(1).and_then(|before| text.as_bytes().get(before));
            match (before, name) {
                (_, "-u" | "--user") => position::curl_password(text, end),
                (_, "-p") => position::login_password(text, at..end),
                (_, "machine" | "default") => position::netrc_password(text, name, end),
                (Some(b'<'), _) if text.as_bytes().get(end) == Some(&b'>') => {
                    element_text(text, name, end + 1)
                }
                _ if name.len() >= 3 => secret_after(text, name, before.copied(), end),
                _ => None,
            }
        });
        at = secret.as_ref().map_or_else(|| end + escape_len(text, end).unwrap_or(1), |it| it.end);
        secrets.extend(secret);
    }
}

/// Whether a value only refers to a secret, or has been masked already.
pub(super) fn is_placeholder(value: &str) -> bool {
    let variable = value.strip_prefix('$').is_some_and(|name| {
        name.starts_with(['{', '(']) || name.bytes().all(|b| b.is_ascii_alphabetic() || b == b'_')
    });
    variable
        || value.starts_with(['<', '{', '[', '(', '%'])
            && (value.ends_with(['>', '}', ']', ')', '%']) || !looks_random(value))
        || value.bytes().all(|byte| b"*xX.#-".contains(&byte))
        || KEYWORDS.iter().any(|keyword| value.eq_ignore_ascii_case(keyword))
}

#[derive(Clone, Copy, PartialEq)]
enum Name {
    Credential,
    Doubtful,
    Header,
}

fn classify(name: &str) -> Option<Name> {
    let ends_with = |ending: &&str| {
        let mut letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
        ending.bytes().rev().all(|wanted| letters.next().map(|b| b | 0x20) == Some(wanted))
    };
    let last_word = name.rsplit(['_', '-', '.']).next()?;
    if ["authorization", "cookie"].iter().any(ends_with) {
        Some(Name::Header)
    } else if CREDENTIALS.iter().any(ends_with) {
        Some(Name::Credential)
    } else if DOUBTFUL.iter().any(ends_with)
        || DOUBTFUL_WORDS.iter().any(|word| last_word.eq_ignore_ascii_case(word))
            && !matches!(name, "PWD" | "PASS" | "pass")
        || name.ends_with("_KEY")
    {
        Some(Name::Doubtful)
    } else {
        None
    }
}

fn secret_after(text: &str, name: &str, before: Option<u8>, end: usize) -> Option<Range<usize>> {
    let rest = text.get(end..)?;
    let spaced = after_blanks(after_closers(rest));
    if name.eq_ignore_ascii_case("bearer") && rest.starts_with(' ') {
        let value = Value::at(text, text.len() - spaced.len())?;
        return (value.head.len() >= 16 && looks_random(value.head)).then(|| value.span(text));
    }
    let is_option = name.starts_with("--");
    let operator = match spaced.as_bytes() {
        [b'=', b'=', ..] | [b':', b':', ..] => return None,
        [b'=', b'>', ..] | [b':', b'=', ..] => 2,
        [b'=' | b':', ..] => 1,
        [next, ..] if is_option && *next != b'-' && rest.starts_with(' ') => 0,
        _ => return None,
    };
    let kind = classify(name)?;
    let operand = spaced.get(operator..)?;
    let start = text.len() - after_blanks(operand).len();
    let tight = rest.starts_with('=') && start == end + 1;
    let value = Value::at(text, start)?;
    if kind == Name::Header {
        return header_secret(text, name, &value);
    }
    let head = value.head;
    let is_code = value.quote.is_none() && value.is_code(text);
    let is_path = head.starts_with("./") || head.starts_with('/') && !looks_random(head);
    if is_placeholder(head) || is_code || is_path {
        return None;
    }
    let is_variable = !name.bytes().any(|byte| byte.is_ascii_lowercase());
    let is_setting = tight
        && (is_variable || name.starts_with('-') || matches!(before, Some(b'?' | b'&' | b';')));
    let is_number = head.bytes().all(|byte| byte.is_ascii_digit());
    let secret = match kind {
        // Compilers speak of a type's signature.
        _ if name == "signature" && !tight => false,
        Name::Credential if value.quote.is_some() || is_setting => true,
        Name::Credential if tight => looks_random(head) || !value.is_argument(text),
        Name::Credential => head.len() >= 6 && (is_variable || is_number || looks_random(head)),
        _ if name.ends_with("_KEY") => {
            head.len() >= 16 && looks_random(head) && !head.contains('-')
        }
        _ if is_setting || is_variable && name.contains('_') => head.len() >= 6 && !is_number,
        _ if head.len() >= 20 && head.bytes().all(|byte| byte.is_ascii_uppercase()) => true,
        _ => head.len() >= 12 && looks_random(head) && !head.contains(' '),
    };
    secret.then(|| value.span(text))
}

/// Skips the quotes and bracket that close a name.
fn after_closers(mut text: &str) -> &str {
    while !text.starts_with("\\t")
        && let Some(rest) = text.strip_prefix(['\\', '"', '\'', ']'])
    {
        text = rest;
    }
    text
}

/// Skips spaces and tabs, escaped or not.
fn after_blanks(mut text: &str) -> &str {
    while let Some(rest) = text.strip_prefix([' ', '\t']).or_else(|| text.strip_prefix("\\t")) {
        text = rest;
    }
    text
}

/// The text in `<password>text</password>`. Alone, such a tag is a placeholder in a usage message.
fn element_text(text: &str, name: &str, start: usize) -> Option<Range<usize>> {
    classify(name).filter(|&kind| kind == Name::Credential)?;
    let end = run_end(text, start, |byte| byte != b'<' && byte != b'\n');
    let is_closed = text.get(end..)?.strip_prefix("</")?.starts_with(name);
    (is_closed && !is_placeholder(text.get(start..end)?)).then_some(start..end)
}

fn header_secret(text: &str, name: &str, value: &Value<'_>) -> Option<Range<usize>> {
    let to_line_end = |start| start..run_end(text, start, |b| !b"\n\r\"'\\".contains(&b));
    if name.ends_with(['e', 'E']) {
        let is_cookie = value.head.contains('=') && (value.quote.is_some() || !value.is_code(text));
        return is_cookie.then(|| to_line_end(value.start));
    }
    let word = value.head.split(' ').next()?;
    if SCHEMES.iter().any(|scheme| word.eq_ignore_ascii_case(scheme)) {
        let start = run_end(text, value.start + word.len(), |byte| byte == b' ');
        let credential = Value::at(text, start).filter(|value| value.quote.is_none())?;
        let is_digest = word.eq_ignore_ascii_case("digest");
        let span = || if is_digest { to_line_end(start) } else { credential.span(text) };
        return (!is_placeholder(credential.head)).then(span);
    }
    (word.len() >= 12 && looks_random(word) && !is_placeholder(word)).then(|| value.span(text))
}

/// Letters mixed with digits, or with a case that changes too often for words.
pub(super) fn looks_random(value: &str) -> bool {
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let pairs = value.as_bytes().windows(2);
    let humps = pairs.filter(|p| p[0].is_ascii_lowercase() && p[1].is_ascii_uppercase()).count();
    let is_words = value.starts_with('/') || value.contains('(');
    !is_words && has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) || humps * 5 > value.len()
}
