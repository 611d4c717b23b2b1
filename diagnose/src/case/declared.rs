//! The names that an edit declares, going by the shape of its lines. The old version of a file is
//! not parsed, and a manifest has no grammar here, so this has to work on text.

use reckon_indexer::SymbolKind;

use super::{Edit, EditKind, Side, holds_word, identifiers, statement};
use crate::project::FileText;

const MAX_LINES: usize = 12;
/// How far above a line the head of its table is sought.
const MAX_TABLE_LINES: u32 = 300;
const MAX_VANISHED_CHECKS: usize = 60;
const MIN_NAME_BYTES: usize = 3;
/// Every manifest has these keys, and many a message has these words.
const UNTELLING_KEYS: [&str; 4] = ["version", "name", "source", "description"];
const OWN_OBJECTS: [&str; 5] = ["self", "this", "cls", "exports", "module.exports"];
const MODIFIERS: &str = "abstract async class const crate declare def default enum export exports \
    extends final from func function impl implements import interface internal let module mut \
    override package private protected pub public readonly require self static struct this trait \
    type use using val var void";

#[derive(Clone)]
pub(crate) struct Name {
    pub(crate) text: String,
    /// Whether the file no longer has it.
    pub(crate) is_gone: bool,
    /// Where it is declared, if not on an edited line.
    pub(crate) line: Option<u32>,
    /// A package's name is spelled in another case, or with `_` for `-`, where it is imported.
    is_key: bool,
}

impl Name {
    pub(crate) fn is_in(&self, text: &str) -> bool {
        holds_word(text, &self.text)
            || (self.is_key
                && holds_word(
                    &text.to_lowercase().replace('-', "_"),
                    &self.text.to_lowercase().replace('-', "_"),
                ))
    }
}

/// Whether it rewrites the head of a function that was there before.
pub(crate) fn is_signature(edit: &Edit) -> bool {
    edit.function().is_some_and(|function| {
        let head = statement(&edit.new.file, function.name_line);
        !function.is_test()
            && edit.new.lines.start <= *head.end()
            && edit.new.lines.end > *head.start()
            && (!edit.old.lines.is_empty() || edit.new.lines.start > *head.start())
    })
}

/// Those that vanished come first.
pub(crate) fn declared_by(edit: &Edit) -> Vec<Name> {
    let is_code = edit.owner.is_some() || edit.role.is_code();
    let mut found: Vec<(&str, Option<u32>)> = Vec::new();
    if is_code && edit.kind == EditKind::Lines {
        found.extend(vanished(edit).map(|name| (name, None)));
    }
    match edit.function() {
        Some(function) if is_signature(edit) => {
            found.push((&function.name, Some(function.name_line)))
        }
        Some(_) => {}
        None => {
            let name_of = if is_code { assigned_name } else { key };
            let lines = outermost_lines(&edit.new).chain(outermost_lines(&edit.old));
            found.extend(lines.filter_map(name_of).map(|name| (name, None)));
            found.extend(holder(edit, name_of).map(|(name, line)| (name, Some(line))));
        }
    }
    let names = found
        .into_iter()
        .filter(|(name, _)| is_name(name) && (is_code || !UNTELLING_KEYS.contains(name)));
    names
        .map(|(text, line)| Name {
            text: text.to_owned(),
            is_gone: is_gone(edit, text),
            line,
            is_key: !is_code,
        })
        .collect()
}

/// The names that the old lines declared and the file no longer has. In a function's body, that
/// is only a member of its own which it assigned: a call that is gone takes nothing away from anyone.
fn vanished<'e>(edit: &'e Edit) -> impl Iterator<Item = &'e str> {
    let old = edit.old.text();
    let is_body = edit.function().is_some() && !is_signature(edit);
    let members =
        old.lines().filter_map(|line| line.split_once(" = ")).filter_map(|(target, _)| {
            let (object, member) = target.trim_start().rsplit_once('.')?;
            identifiers(member).next().filter(|_| OWN_OBJECTS.contains(&object))
        });
    let names: Vec<_> = if is_body {
        members.collect()
    } else {
        // What follows a colon is a type or a value, which the line uses and does not declare.
        let parts = outermost_lines(&edit.old).flat_map(|line| line.split([',', '(']));
        parts.flat_map(|part| identifiers(part.split_once(": ").map_or(part, |it| it.0))).collect()
    };
    names.into_iter().take(MAX_VANISHED_CHECKS).filter(|name| is_gone(edit, name))
}

/// The table that an edited row is in, or else the type that an edited field or attribute belongs
/// to. A class is no such type: it is named far too often for that to say anything.
fn holder<'e>(edit: &'e Edit, name_of: fn(&str) -> Option<&str>) -> Option<(&'e str, u32)> {
    let text = &edit.new.file;
    let of_table =
        table_around(text, edit.line(), name_of).filter(|_| edit.kind == EditKind::Lines);
    let is_type = |kind| {
        matches!(
            kind,
            SymbolKind::Struct | SymbolKind::Enum | SymbolKind::Interface | SymbolKind::Trait
        )
    };
    of_table.or(edit
        .owner
        .as_ref()
        .filter(|it| is_type(it.kind))
        .map(|it| (&*it.name, it.name_line)))
}

/// A name that is still used, but declared nowhere in the file, is gone too. That is what breaks.
fn is_gone(edit: &Edit, name: &str) -> bool {
    if holds_word(edit.new.text(), name)
        || edit.owner.as_ref().is_some_and(|owner| owner.file_defines(name))
    {
        return false;
    }
    let text = edit.new.file.whole();
    let mut holders = text
        .match_indices(name)
        .take(MAX_VANISHED_CHECKS)
        .map(|(at, _)| edit.new.file.line(edit.new.file.line_at(at)));
    !holders.any(|line| {
        holds_word(line, name)
            && (edit.owner.is_none()
                || is_import(line)
                || (line.contains(['=', ':']) && assigned_name(line) == Some(name)))
    })
}

pub(crate) fn is_import(line: &str) -> bool {
    ["import ", "from ", "use ", "using "].iter().any(|word| line.trim_start().starts_with(word))
}

fn is_name(word: &str) -> bool {
    word.len() >= MIN_NAME_BYTES
        && !word.starts_with(|c: char| c.is_ascii_digit())
        && !is_modifier(word)
}

fn is_modifier(word: &str) -> bool {
    MODIFIERS.split_ascii_whitespace().any(|modifier| modifier == word)
}

/// The lines that are indented least: the others are the bodies of what these declare.
fn outermost_lines(side: &Side) -> impl Iterator<Item = &str> {
    let written = || side.lines.clone().filter(|&line| !side.file.is_blank(line));
    let least = written().map(|line| side.file.indentation(line)).min();
    let outermost = written().filter(move |&line| Some(side.file.indentation(line)) == least);
    outermost.take(MAX_LINES).map(|line| side.file.line(line))
}

/// The constant whose value holds this line of code.
pub(crate) fn constant_at(text: &FileText, line: u32) -> Option<&str> {
    let own = Some(text.line(line)).filter(|line| line.contains('=')).and_then(assigned_name);
    own.or_else(|| Some(table_around(text, line, assigned_name)?.0)).filter(|name| is_name(name))
}

fn table_around(
    text: &FileText,
    line: u32,
    name_of: fn(&str) -> Option<&str>,
) -> Option<(&str, u32)> {
    let mut assignments = heads_above(text, line).filter(|&head| text.line(head).contains('='));
    assignments.find_map(|head| Some((name_of(text.line(head))?, head)))
}

/// The lines that open the blocks around `line`, innermost first.
pub(crate) fn heads_above(text: &FileText, line: u32) -> impl Iterator<Item = u32> {
    let mut depth = text.indentation(line);
    (line.saturating_sub(MAX_TABLE_LINES).max(1)..line).rev().filter(move |&above| {
        // A line such as `}{` or `], [` goes on with a block that was opened further up.
        let is_start = text.line(above).trim_start().starts_with(|c: char| !")]}".contains(c));
        let opens = is_start && text.indentation(above) < depth;
        depth = if opens { text.indentation(above) } else { depth };
        opens
    })
}

/// The last name before `=`, `:` or a bracket, as in `static int limit = 1`, `row: u32` or
/// `def total(`. With none of those, the first name on the line, as in `count int`.
fn assigned_name(line: &str) -> Option<&str> {
    let line = line.trim_start().trim_start_matches("pub(crate)");
    if is_import(line) || line.starts_with(['#', '/', '*', '"', '\'', '@', '{', '[', '(']) {
        return None;
    }
    // A Go method starts with its receiver.
    let line =
        line.strip_prefix("func (").and_then(|rest| Some(rest.split_once(')')?.1)).unwrap_or(line);
    match line.split_once(['=', ':', '(', ';']) {
        Some((target, _)) => {
            identifiers(target.split('<').next()?).filter(|word| !is_modifier(word)).last()
        }
        None => identifiers(line).find(|word| !is_modifier(word)),
    }
}

/// The first word of a line in a manifest or a data file: `"left-pad": "^1"` has `left-pad`.
fn key(line: &str) -> Option<&str> {
    let mut words = line.split(|c: char| !c.is_alphanumeric() && !"_-./@".contains(c));
    words.find_map(|word| Some(word.trim_matches(['-', '.', '/'])).filter(|word| !word.is_empty()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_declares_a_name() {
        for (line, expected) in [
            ("LIMIT = 10", Some("LIMIT")),
            ("pub const LIMIT: u32 = 10;", Some("LIMIT")),
            ("  static final int limit = 10;", Some("limit")),
            ("\tcount map[string]bool", Some("count")),
            ("func (s *Shelf) Pick(n int) {", Some("Pick")),
            ("export type Side<T> = 'left'", Some("Side")),
            ("# limit = 10", None),
            ("  'a=b',", None),
        ] {
            assert_eq!(assigned_name(line), expected, "{line}");
        }
        assert_eq!(
            ["  \"left-pad\": \"^1\",", "  - Jinja2>=3"].map(key),
            [Some("left-pad"), Some("Jinja2")]
        );
    }
}
