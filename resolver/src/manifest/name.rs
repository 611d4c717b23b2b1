//! Reading a name out of each format of manifest.

use super::ManifestProblem;

pub(super) fn json_name(text: &str) -> Result<Option<String>, ManifestProblem> {
    let manifest: serde_json::Value =
        serde_json::from_str(text).map_err(|_| ManifestProblem::Malformed)?;
    Ok(manifest["name"].as_str().map(str::to_owned))
}

/// The `name` in the first of `tables` that has one.
pub(super) fn toml_name(text: &str, tables: &[&[&str]]) -> Result<Option<String>, ManifestProblem> {
    let manifest = toml::Value::Table(text.parse().map_err(|_| ManifestProblem::Malformed)?);
    let name_in = |keys: &&[&str]| {
        keys.iter().try_fold(&manifest, |table, key| table.get(key))?.get("name")?.as_str()
    };
    Ok(tables.iter().find_map(name_in).map(str::to_owned))
}

/// The text of the first of `tags` that occurs `depth` levels below the root element.
pub(super) fn xml_text(
    text: &str,
    depth: usize,
    tags: &[&str],
) -> Result<Option<String>, ManifestProblem> {
    // Maven knows HTML's entities, such as `&oslash;`. No package has one in its name.
    let text = &text.replace('&', "&amp;");
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, options)
        .map_err(|_| ManifestProblem::Malformed)?;
    let at_depth =
        |node: &roxmltree::Node| node.ancestors().nth(depth) == Some(document.root_element());
    let text_of = |tag: &&str| {
        document.descendants().find(|node| node.tag_name().name() == *tag && at_depth(node))?.text()
    };
    Ok(tags.iter().find_map(text_of).map(|text| text.trim().to_owned()))
}

pub(super) fn go_module(text: &str) -> Option<String> {
    let mut words = text
        .lines()
        .flat_map(|line| line.split("//").next().unwrap_or_default().split_whitespace());
    words.find(|word| *word == "module")?;
    words.find(|word| *word != "(").map(|name| name.trim_matches(['"', '`']).to_owned())
}

/// The literal in the first `key = "literal"` of a build script.
pub(super) fn assigned_string(script: &str, key: &str) -> Option<String> {
    script.match_indices(key).find_map(|(start, _)| {
        let before = &script[..start];
        if before.ends_with(|c: char| c.is_alphanumeric() || c == '_') || ends_in_comment(before) {
            return None;
        }
        let value = script[start + key.len()..].trim_start().strip_prefix('=')?.trim_start();
        Some(value.strip_prefix(['"', '\''])?.split_once(['"', '\''])?.0.to_owned())
    })
}

fn ends_in_comment(script: &str) -> bool {
    let line = script.rsplit('\n').next().unwrap_or_default().trim_start();
    // A block comment starts a line, unlike the `/*` of a glob.
    let in_block = script.rsplit_once("/*").is_some_and(|(before, inside)| {
        !inside.contains("*/") && before.rsplit('\n').next().is_some_and(|it| it.trim().is_empty())
    });
    line.starts_with("//") || line.starts_with('#') || in_block
}

/// The `name` under `[metadata]` in a `setup.cfg`.
pub(super) fn setup_cfg_name(text: &str) -> Option<String> {
    let section = text.lines().skip_while(|line| line.trim() != "[metadata]").skip(1);
    let mut entries = section
        .take_while(|line| !line.starts_with('['))
        .filter_map(|line| line.split_once(['=', ':']));
    entries.find(|(key, _)| key.trim_end() == "name").map(|(_, name)| first_word(name))
}

/// The first argument of the `project(...)` that starts a line, in CMake and Meson.
pub(super) fn declared_project(script: &str) -> Option<String> {
    const COMMAND: &str = "project";
    let lower_case = script.to_ascii_lowercase();
    lower_case.match_indices(COMMAND).find_map(|(start, _)| {
        let before = script[..start].trim_end_matches([' ', '\t']);
        let arguments = script[start + COMMAND.len()..].trim_start().strip_prefix('(')?;
        (before.is_empty() || before.ends_with('\n')).then(|| first_word(arguments))
    })
}

/// The name after the first `key`, with or without quotes.
pub(super) fn word_after(script: &str, key: &str) -> Option<String> {
    script.split_once(key).map(|(_, rest)| first_word(rest))
}

fn first_word(text: &str) -> String {
    let letters = text.trim_start().trim_start_matches(['"', '\'']).chars();
    letters.take_while(|letter| letter.is_alphanumeric() || "_-.+".contains(*letter)).collect()
}
